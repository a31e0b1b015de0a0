/* The actions under the prefix "page". */
#include "ortho-choose.h"
#include "ortho-page-private.h"

#include <glib/gi18n-lib.h>

/* By their names in iconv. */
static const struct
{
  const char *name, *script;
} encodings[] = {
  { "UTF-8", N_ ("Unicode") },
  { "CP1252", N_ ("Western European") },
  { "CP850", N_ ("Western European") },
  { "CP1250", N_ ("Central European") },
  { "CP1257", N_ ("Baltic") },
  { "CP1251", N_ ("Cyrillic") },
  { "CP866", N_ ("Cyrillic") },
  { "CP1253", N_ ("Greek") },
  { "CP1254", N_ ("Turkish") },
  { "CP1255", N_ ("Hebrew") },
  { "CP1256", N_ ("Arabic") },
  { "CP874", N_ ("Thai") },
  { "CP1258", N_ ("Vietnamese") },
  { "CP932", N_ ("Japanese") },
  { "CP949", N_ ("Korean") },
  { "GB18030", N_ ("Simplified Chinese") },
  { "CP950", N_ ("Traditional Chinese") },
};

GMenuModel *
ortho_encoding_menu_new (void)
{
  GMenu *menu = g_menu_new ();

  g_menu_append (menu, _ ("As the File Says"), "page.encoding::");
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autofree char *label =
          g_strdup_printf ("%s (%s)", _ (encodings[i].script), encodings[i].name);
      g_autofree char *action = g_strconcat ("page.encoding::", encodings[i].name, NULL);

      g_menu_append (menu, label, action);
    }
  return G_MENU_MODEL (menu);
}

static void
on_encoding (GSimpleAction *action, GVariant *name, gpointer data)
{
  OrthoPage *self = data;

  if (*g_variant_get_string (name, NULL))
    g_variant_dict_insert_value (self->record, "encoding", name);
  else
    g_variant_dict_remove (self->record, "encoding");
  ortho_page_reload (self);
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ortho_page_reload (self);
}

static void
on_folder_chosen (GFile *folder, GtkWidget *owner)
{
  OrthoPage *self = ORTHO_PAGE (owner);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree const char **known = NULL;
  const char *path = g_file_peek_path (folder);

  if (!path || self->closed)
    return;
  g_strv_builder_add (builder, path);
  g_variant_dict_lookup (self->record, "folders", "^a&ay", &known);
  for (guint i = 0; known && known[i]; i++)
    if (!g_str_equal (known[i], path))
      g_strv_builder_add (builder, known[i]);

  g_auto (GStrv) folders = g_strv_builder_end (builder);

  g_variant_dict_insert (self->record, "folders", "^aay", folders);
  ortho_page_reload (self);
}

static void
on_add_folder (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoPage *self = data;
  g_autoptr (GFile) start = g_file_get_parent (self->file);

  ortho_choose_folder (data, _ ("Folder With References, Images or Fonts"), start,
                       on_folder_chosen);
}

static void
on_forget_folders (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoPage *self = data;

  g_variant_dict_remove (self->record, "folders");
  ortho_page_reload (self);
}

static void
on_show_remarks (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ortho_status_bar_show_remarks (ORTHO_PAGE (self)->status_bar);
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GPtrArray *works = ORTHO_PAGE (data)->works;

  if (works->len)
    g_cancellable_cancel (((OrthoWork *) works->pdata[works->len - 1])->job.cancellable);
}

static void
on_close_notice (GSimpleAction *action, GVariant *id, gpointer self)
{
  g_autoptr (GVariant) held = g_variant_ref (id); /* the notice's button owns it */

  ortho_page_withdraw_notice (self, g_variant_get_string (held, NULL));
}

/* The keyboard follows: into the sidebar as it opens, and back to the drawing. */
static void
on_sidebar (GSimpleAction *action, GVariant *state, gpointer data)
{
  OrthoPage *self = data;

  if (g_variant_get_boolean (state))
    ortho_sidebar_open (self->sidebar);
  else
    {
      gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
      gtk_widget_set_visible (GTK_WIDGET (self->sidebar), FALSE);
    }
}

static GSimpleAction *
get_action (OrthoPage *self, const char *name)
{
  return G_SIMPLE_ACTION (
      g_action_map_lookup_action (g_hash_table_lookup (self->action_groups, "page"), name));
}

void
ortho_page_update_actions (OrthoPage *self)
{
  const char *encoding = "";

  if (self->closed)
    return;
  if (self->record)
    g_variant_dict_lookup (self->record, "encoding", "&s", &encoding);
  g_simple_action_set_state (get_action (self, "encoding"), g_variant_new_string (encoding));
  g_simple_action_set_state (
      get_action (self, "sidebar"),
      g_variant_new_boolean (gtk_widget_get_visible (GTK_WIDGET (self->sidebar))));
  g_simple_action_set_enabled (get_action (self, "encoding"), self->file != NULL);
  g_simple_action_set_enabled (get_action (self, "reload"), self->file != NULL);
  g_simple_action_set_enabled (get_action (self, "sidebar"), self->visibility != NULL);
  g_simple_action_set_enabled (get_action (self, "show-remarks"), self->visibility != NULL);
  g_simple_action_set_enabled (get_action (self, "add-folder"), self->visibility != NULL);
  g_simple_action_set_enabled (get_action (self, "forget-folders"),
                               self->record && g_variant_dict_contains (self->record, "folders"));
}

void
ortho_page_init_actions (OrthoPage *self)
{
  static const GActionEntry entries[] = {
    { "encoding", NULL, "s", "''", on_encoding },
    { "sidebar", NULL, NULL, "false", on_sidebar },
    { "reload", on_reload },
    { "add-folder", on_add_folder },
    { "forget-folders", on_forget_folders },
    { "show-remarks", on_show_remarks },
    { "cancel", on_cancel },
    { "close-notice", on_close_notice, "s" },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  ortho_page_add_actions (self, "page", G_ACTION_GROUP (actions));
  g_signal_connect_object (self->sidebar, "notify::visible", G_CALLBACK (ortho_page_update_actions),
                           self, G_CONNECT_SWAPPED);
  ortho_page_update_actions (self);
}
