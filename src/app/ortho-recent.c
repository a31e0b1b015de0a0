#include "ortho-recent.h"

#define KEY "recent-drawings"
#define MAX_RECORDS 200

GVariantDict *
ortho_recent_lookup (GSettings *settings, GFile *file)
{
  g_autoptr (GVariant) records = g_settings_get_value (settings, KEY);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GVariant) record = g_variant_lookup_value (records, uri, G_VARIANT_TYPE_VARDICT);

  return g_variant_dict_new (record);
}

void
ortho_recent_store (GSettings *settings, GFile *file, GVariantDict *record)
{
  g_autoptr (GVariant) records = g_settings_get_value (settings, KEY);
  g_autofree char *uri = g_file_get_uri (file);
  GVariantBuilder builder;

  g_variant_builder_init (&builder, g_variant_get_type (records));
  g_variant_builder_add (&builder, "{s@a{sv}}", uri, g_variant_dict_end (record));
  for (gsize i = 0; i < MIN (g_variant_n_children (records), MAX_RECORDS - 1); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (records, i);
      const char *other;

      g_variant_get_child (entry, 0, "&s", &other);
      if (!g_str_equal (other, uri))
        g_variant_builder_add_value (&builder, entry);
    }
  g_settings_set_value (settings, KEY, g_variant_builder_end (&builder));
}

GPtrArray *
ortho_recent_list (GSettings *settings)
{
  g_autoptr (GVariantIter) records = NULL;
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  const char *uri;

  g_settings_get (settings, KEY, "a{sa{sv}}", &records);
  while (g_variant_iter_next (records, "{&sa{sv}}", &uri, NULL))
    g_ptr_array_add (files, g_file_new_for_uri (uri));
  return files;
}

void
ortho_recent_clear (GSettings *settings)
{
  g_settings_reset (settings, KEY);
}

char *
ortho_file_get_title (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_strdelimit (g_filename_display_name (name ? name : ""), "\n\r\t", ' ');
}
