/* The actions, keys and menu items of these features. */
#include "ortho-revision-tools.h"

#include <glib/gi18n-lib.h>

#include "ortho-align-tool.h"
#include "ortho-changes-panel.h"
#include "ortho-choose.h"
#include "ortho-follower.h"
#include "ortho-plot-dialog.h"

#define TOOLS_KEY "ortho-revision"

typedef struct
{
  OrthoPage *page;
  GSimpleActionGroup *actions;
  OrthoComparer *comparer;
  OrthoFollower *follower;
  OrthoAlignTool *align;
} Tools;

static const OrthoShortcut shortcuts[] = {
  { "<Control>p", "revision.print", N_ ("Print") },
  { "<Control>e", "revision.export", N_ ("Export") },
  { "<Control>d", "revision.compare", N_ ("Compare with an older revision") },
  { "F3", "revision.next-change", N_ ("Next change") },
  { "<Shift>F3", "revision.previous-change", N_ ("Previous change") },
  { "<Control><Shift>d", "revision.stop", N_ ("Stop comparing") },
};

void
ortho_revision_compare_with (OrthoPage *page, GFile *old)
{
  Tools *self = g_object_get_data (G_OBJECT (page), TOOLS_KEY);

  if (self)
    ortho_comparer_read (self->comparer, old);
}

static void
on_old_chosen (GFile *file, GtkWidget *page)
{
  ortho_revision_compare_with (ORTHO_PAGE (page), file);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tools *self = data;
  g_autoptr (GFile) folder = g_file_get_parent (ortho_page_get_file (self->page));

  ortho_choose_drawing (GTK_WIDGET (self->page), _ ("Choose the Older Revision"), folder,
                        on_old_chosen);
}

static void
on_show_changes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tools *self = data;

  ortho_comparer_start (self->comparer, ortho_follower_get_previous (self->follower), NULL);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ortho_comparer_stop (((Tools *) data)->comparer);
}

static void
on_next_change (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ortho_comparer_step (((Tools *) data)->comparer, 1);
}

static void
on_previous_change (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ortho_comparer_step (((Tools *) data)->comparer, -1);
}

static void
on_align (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ortho_align_tool_start (((Tools *) data)->align);
}

static void
on_reset_alignment (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ortho_comparer_align (((Tools *) data)->comparer, NULL);
}

static void
on_layout (GSimpleAction *action, GVariant *state, gpointer data)
{
  ortho_comparer_set_side_by_side (
      ((Tools *) data)->comparer, g_str_equal (g_variant_get_string (state, NULL), "side-by-side"));
}

static void
on_clouds (GSimpleAction *action, GVariant *state, gpointer data)
{
  ortho_comparer_set_clouds (((Tools *) data)->comparer, g_variant_get_boolean (state));
}

static void
on_print (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tools *self = data;

  ortho_plot_dialog_present (self->page, self->comparer, true);
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Tools *self = data;

  ortho_plot_dialog_present (self->page, self->comparer, false);
}

static GSimpleAction *
get_action (Tools *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

static void
update_actions (Tools *self)
{
  const OrthoCompareState *state = ortho_comparer_get_state (self->comparer);
  bool has_drawing = ortho_page_get_scene (self->page);
  bool has_changes = state->sheet && state->sheet->changes->len > 0;
  const struct
  {
    const char *name;
    bool enabled;
  } actions[] = {
    { "print", has_drawing },
    { "export", has_drawing },
    { "compare", has_drawing },
    { "show-changes", ortho_follower_get_previous (self->follower) },
    { "stop", state->old_title },
    { "next-change", has_changes },
    { "previous-change", has_changes },
    { "align", state->comparison },
    { "reset-alignment", state->aligned },
    { "layout", state->comparison },
    { "clouds", state->comparison },
  };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (get_action (self, actions[i].name), actions[i].enabled);
  g_simple_action_set_state (
      get_action (self, "layout"),
      g_variant_new_string (state->side_by_side ? "side-by-side" : "overlay"));
  g_simple_action_set_state (get_action (self, "clouds"), g_variant_new_boolean (state->clouds));
}

static GtkWidget *
build_panel (gpointer data)
{
  return ortho_changes_panel_new (((Tools *) data)->comparer);
}

static void
on_closing (Tools *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self->actions));

  for (guint i = 0; names[i]; i++)
    g_action_map_remove_action (G_ACTION_MAP (self->actions), names[i]);
  g_signal_handlers_disconnect_by_data (self->page, self);
  g_signal_handlers_disconnect_by_data (self->comparer, self);
  g_object_set_data (G_OBJECT (self->page), TOOLS_KEY, NULL);
  ortho_align_tool_free (self->align);
  g_object_run_dispose (G_OBJECT (self->follower));
  g_object_run_dispose (G_OBJECT (self->comparer));
  g_object_unref (self->follower);
  g_object_unref (self->comparer);
  g_object_unref (self->actions);
  g_free (self);
}

static void
add_menu (OrthoPage *page)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenuItem) changes =
      g_menu_item_new (_ ("Show _What Changed"), "revision.show-changes");

  g_menu_item_set_attribute (changes, "hidden-when", "s", "action-disabled");
  g_menu_append (menu, _ ("_Print…"), "revision.print");
  g_menu_append (menu, _ ("_Export…"), "revision.export");
  g_menu_append (menu, _ ("Co_mpare With…"), "revision.compare");
  g_menu_append_item (menu, changes);
  ortho_page_add_menu_section (page, ORTHO_MENU_FILE, G_MENU_MODEL (menu));
}

void
ortho_revision_attach (OrthoPage *page)
{
  static const GActionEntry entries[] = {
    { "print", on_print },
    { "export", on_export },
    { "compare", on_compare },
    { "show-changes", on_show_changes },
    { "stop", on_stop },
    { "next-change", on_next_change },
    { "previous-change", on_previous_change },
    { "align", on_align },
    { "reset-alignment", on_reset_alignment },
    { "layout", NULL, "s", "'overlay'", on_layout },
    { "clouds", NULL, NULL, "true", on_clouds },
  };
  Tools *self = g_new0 (Tools, 1);

  self->page = page;
  self->actions = g_simple_action_group_new ();
  self->comparer = ortho_comparer_new (page);
  self->follower = ortho_follower_new (page);
  self->align = ortho_align_tool_new (page, self->comparer);
  g_object_set_data (G_OBJECT (page), TOOLS_KEY, self);
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  update_actions (self);

  ortho_page_add_actions (page, "revision", G_ACTION_GROUP (self->actions));
  ortho_page_add_shortcuts (page, N_ ("Printing and Comparing"), shortcuts,
                            G_N_ELEMENTS (shortcuts));
  ortho_page_add_panel (page, "changes", _ ("Changes"), "ortho-changes-symbolic", build_panel,
                        self);
  add_menu (page);
  g_signal_connect_swapped (page, "scene-changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (self->comparer, "changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (page, "closing", G_CALLBACK (on_closing), self);
}
