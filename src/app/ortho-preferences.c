/* Each control has the name of its key, and a list has the key's choices in the schema's order. */
#include "ortho-preferences.h"

#include "ortho-application.h"
#include "ortho-choose.h"

#include <glib/gi18n-lib.h>

static gboolean
choice_to_position (GValue *position, GVariant *choice, gpointer data)
{
  GStrv choices = data;

  for (guint i = 0; choices[i]; i++)
    if (g_str_equal (choices[i], g_variant_get_string (choice, NULL)))
      g_value_set_uint (position, i);
  return TRUE;
}

static GVariant *
position_to_choice (const GValue *position, const GVariantType *type, gpointer data)
{
  GStrv choices = data;
  guint index = g_value_get_uint (position);

  return index < g_strv_length (choices) ? g_variant_new_string (choices[index]) : NULL;
}

static void
bind_choice (GSettings *settings, const char *name, GObject *row)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  g_object_get (settings, "settings-schema", &schema, NULL);

  g_autoptr (GSettingsSchemaKey) key = g_settings_schema_get_key (schema, name);
  g_autoptr (GVariant) range = g_settings_schema_key_get_range (key);
  g_autoptr (GVariant) choices = NULL;

  g_variant_get (range, "(&sv)", NULL, &choices);
  g_settings_bind_with_mapping (settings, name, row, "selected", G_SETTINGS_BIND_DEFAULT,
                                choice_to_position, position_to_choice,
                                g_variant_dup_strv (choices, NULL), (GDestroyNotify) g_strfreev);
}

static gboolean
folder_to_subtitle (GValue *subtitle, GVariant *folder, gpointer data)
{
  const char *path = g_variant_get_bytestring (folder);
  g_autofree char *name = *path ? g_filename_display_basename (path)
                                : g_strdup (_ ("For SHX fonts that do not lie beside a drawing"));

  g_value_take_string (subtitle, g_markup_escape_text (name, -1));
  return TRUE;
}

static gboolean
folder_is_set (GValue *is_set, GVariant *folder, gpointer data)
{
  g_value_set_boolean (is_set, *g_variant_get_bytestring (folder) != '\0');
  return TRUE;
}

static void
on_folder_chosen (GFile *folder, GtkWidget *owner)
{
  if (g_file_peek_path (folder))
    g_settings_set (ortho_get_settings (), "font-folder", "^ay", g_file_peek_path (folder));
}

static void
on_choose_folder (GtkWidget *button)
{
  ortho_choose_folder (button, _ ("Font Folder"), NULL, on_folder_chosen);
}

static void
on_clear_folder (GtkWidget *button)
{
  g_settings_reset (ortho_get_settings (), "font-folder");
}

void
ortho_preferences_show (GtkWindow *parent)
{
  static const char *const choices[] = { "style", "background", "scroll-mode", "units" };
  static const char *const switches[] = { "show-grid", "invert-zoom" };
  g_autoptr (GtkBuilder) ui = gtk_builder_new_from_resource (ORTHO_RESOURCES "/preferences.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (ui, "window"));
  GObject *clear = gtk_builder_get_object (ui, "clear-folder");
  GSettings *settings = ortho_get_settings ();

  for (guint i = 0; i < G_N_ELEMENTS (choices); i++)
    bind_choice (settings, choices[i], gtk_builder_get_object (ui, choices[i]));
  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    g_settings_bind (settings, switches[i], gtk_builder_get_object (ui, switches[i]), "active",
                     G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "zoom-factor", gtk_builder_get_object (ui, "zoom-factor"), "value",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind_with_mapping (settings, "font-folder", gtk_builder_get_object (ui, "font-folder"),
                                "subtitle", G_SETTINGS_BIND_GET, folder_to_subtitle, NULL, NULL,
                                NULL);
  g_settings_bind_with_mapping (settings, "font-folder", clear, "visible", G_SETTINGS_BIND_GET,
                                folder_is_set, NULL, NULL, NULL);
  g_signal_connect (clear, "clicked", G_CALLBACK (on_clear_folder), NULL);
  g_signal_connect (gtk_builder_get_object (ui, "choose-folder"), "clicked",
                    G_CALLBACK (on_choose_folder), NULL);

  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
