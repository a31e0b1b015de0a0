#include "ortho-shortcuts.h"

#include "ortho-page-private.h"

#include <glib/gi18n-lib.h>

/* The canvas and the tabs take most of these keys themselves. Those without an action are only
 * listed, and may name several keys. */
static const OrthoShortcut navigation[] = {
  { "plus", "canvas.zoom-in", N_ ("Zoom in") },
  { "minus", "canvas.zoom-out", N_ ("Zoom out") },
  { "f", "canvas.fit", N_ ("Fit the drawing") },
  { "a d w s", NULL, N_ ("Pan left, right, up or down") },
  { "q", "canvas.turn-left", N_ ("Turn counter-clockwise") },
  { "e", "canvas.turn-right", N_ ("Turn clockwise") },
  { "<Shift>q <Shift>e", NULL, N_ ("Turn by 15°") },
  { "r", "canvas.upright", N_ ("Turn upright") },
  { "<Alt>Left", "canvas.previous-view", N_ ("Previous view") },
  { "<Alt>Right", "canvas.next-view", N_ ("Next view") },
  { "<Control>g", "canvas.go-to", N_ ("Go to coordinates") },
  { "Page_Up", "canvas.previous-sheet", N_ ("Previous sheet") },
  { "Page_Down", "canvas.next-sheet", N_ ("Next sheet") },
  { "k", "canvas.keyboard-pointer", N_ ("Point with the arrow keys") },
  { "space", NULL, N_ ("Click with the keyboard’s pointer") },
  { "Escape", NULL, N_ ("Leave the tool") },
};

static const OrthoShortcut view[] = {
  { "g", "canvas.show-grid", N_ ("Grid") },
  { "l", "canvas.show-labels", N_ ("Labels") },
  { "<Shift>l", "canvas.choose-label-tag", N_ ("Choose what labels show") },
  { "<Control>backslash", "canvas.split-side-by-side", N_ ("Split side by side") },
  { "<Control><Shift>backslash", "canvas.split-stacked", N_ ("Split above and below") },
  { "F6", "canvas.next-cell", N_ ("Next cell") },
  { "<Control><Shift>c", "canvas.copy-screenshot", N_ ("Copy a screenshot") },
  { "<Control><Shift>s", "canvas.save-screenshot", N_ ("Save a screenshot") },
  { "F9", "page.sidebar", N_ ("Sidebar") },
  { "<Control>i", "page.show-remarks", N_ ("Remarks on the drawing") },
  { "F11", "window.fullscreen", N_ ("Full screen") },
};

static const OrthoShortcut general[] = {
  { "<Control>o", "window.open", N_ ("Open a drawing") },
  { "<Control>r", "page.reload", N_ ("Read the file again") },
  { "<Control>t", "window.new-tab", N_ ("New tab") },
  { "<Control>Page_Up <Control>Page_Down", NULL, N_ ("Previous or next tab") },
  { "<Control>w", "window.close-tab", N_ ("Close the tab") },
  { "<Control>n", "app.new-window", N_ ("New window") },
  { "F10", NULL, N_ ("Main menu") },
  { "<Control>comma", "app.preferences", N_ ("Preferences") },
  { "<Control>question", "window.show-shortcuts", N_ ("Keyboard shortcuts") },
  { "<Control>q", "app.quit", N_ ("Quit") },
};

static GArray *
list_groups (const GArray *added)
{
  static const OrthoShortcutGroup own[] = {
    { N_ ("Navigation"), navigation, G_N_ELEMENTS (navigation) },
    { N_ ("View"), view, G_N_ELEMENTS (view) },
    { N_ ("General"), general, G_N_ELEMENTS (general) },
  };
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (OrthoShortcutGroup));

  g_array_append_vals (groups, own, G_N_ELEMENTS (own));
  return g_array_insert_vals (groups, groups->len - 1, added->data, added->len);
}

static void
add_shortcut (GtkEventController *controller, const char *trigger, const char *detailed_action)
{
  g_autofree char *action = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (detailed_action, &action, &target, NULL);

  GtkShortcut *shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), gtk_named_action_new (action));

  gtk_shortcut_set_arguments (shortcut, target);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
}

void
ortho_shortcuts_install (GtkWidget *window, const GArray *added)
{
  g_autoptr (GArray) groups = list_groups (added);
  GtkEventController *global = gtk_shortcut_controller_new ();

  /* This one never runs. It tells the menus which keys the canvas takes. */
  GtkEventController *shown = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (shown, GTK_PHASE_NONE);
  gtk_widget_add_controller (window, global);
  gtk_widget_add_controller (window, shown);
  for (guint i = 0; i < groups->len; i++)
    {
      const OrthoShortcutGroup *group = &g_array_index (groups, OrthoShortcutGroup, i);

      for (const OrthoShortcut *key = group->shortcuts; key < group->shortcuts + group->count;
           key++)
        if (key->action && (key->title || ortho_shortcut_is_global (key)))
          add_shortcut (ortho_shortcut_is_global (key) ? global : shown, key->trigger, key->action);
    }
  add_shortcut (global, "Escape", "window.leave-fullscreen");
}

static AdwPreferencesGroup *
create_section (const OrthoShortcutGroup *group)
{
  g_autofree char *heading = g_markup_escape_text (_ (group->heading), -1);
  AdwPreferencesGroup *section = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", heading, NULL);

  for (const OrthoShortcut *key = group->shortcuts; key < group->shortcuts + group->count; key++)
    if (key->title)
      {
        g_autofree char *title = g_markup_escape_text (_ (key->title), -1);
        GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, NULL);
        GtkWidget *keys = gtk_shortcut_label_new (key->trigger);

        gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
        adw_action_row_add_suffix (ADW_ACTION_ROW (row), keys);
        adw_preferences_group_add (section, row);
      }
  return section;
}

void
ortho_shortcuts_show (GtkWindow *parent, const GArray *added)
{
  g_autoptr (GArray) groups = list_groups (added);
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, NULL);
  AdwPreferencesWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "transient-for",
                    parent, "destroy-with-parent", TRUE, "default-width", 560, NULL);

  for (guint i = 0; i < groups->len; i++)
    adw_preferences_page_add (page,
                              create_section (&g_array_index (groups, OrthoShortcutGroup, i)));
  gtk_widget_add_css_class (GTK_WIDGET (window), "key-list");
  adw_preferences_window_add (window, page);
  gtk_window_present (GTK_WINDOW (window));
}
