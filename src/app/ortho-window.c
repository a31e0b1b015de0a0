#include "ortho-window.h"

#include "ortho-application.h"
#include "ortho-choose.h"
#include "ortho-page-private.h"
#include "ortho-recent.h"
#include "ortho-shortcuts.h"

#include <glib/gi18n-lib.h>

#define EXAMPLE_URI "resource://" ORTHO_RESOURCES "/examples/garden-house.dxf"
#define RECENT_ITEMS 10

struct _OrthoWindow
{
  AdwApplicationWindow parent_instance;
  AdwTabView *tabs;
  AdwBin *page_start, *page_end;
  GtkMenuButton *recent_button, *view_button, *main_button;
  OrthoPage *page; /* the one in front */
  GBinding *title_binding;
  bool has_shortcuts;
};

G_DEFINE_FINAL_TYPE (OrthoWindow, ortho_window, ADW_TYPE_APPLICATION_WINDOW)

static OrthoPage *
get_nth_page (OrthoWindow *self, int position)
{
  return ORTHO_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (self->tabs, position)));
}

static void
on_abandoned (OrthoPage *page)
{
  AdwTabView *tabs = ADW_TAB_VIEW (gtk_widget_get_ancestor (GTK_WIDGET (page), ADW_TYPE_TAB_VIEW));

  adw_tab_view_close_page (tabs, adw_tab_view_get_page (tabs, GTK_WIDGET (page)));
}

static OrthoPage *
add_page (OrthoWindow *self)
{
  OrthoPage *page = ortho_page_new ();
  AdwTabPage *tab = adw_tab_view_append (self->tabs, GTK_WIDGET (page));

  g_object_bind_property (page, "title", tab, "title", G_BINDING_SYNC_CREATE);
  g_signal_connect (page, "abandoned", G_CALLBACK (on_abandoned), NULL);
  adw_tab_view_set_selected_page (self->tabs, tab);
  return page;
}

OrthoPage *
ortho_window_add_empty_page (OrthoWindow *self)
{
  OrthoPage *page = add_page (self);

  ortho_page_show_welcome (page);
  return page;
}

OrthoPage *
ortho_window_open (OrthoWindow *self, GFile *file)
{
  OrthoPage *page = NULL;

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs) && !page; i++)
    if (get_nth_page (self, i)->file && g_file_equal (get_nth_page (self, i)->file, file))
      page = get_nth_page (self, i);
  if (!page)
    page = self->page && ortho_page_is_vacant (self->page) ? self->page : add_page (self);
  if (ortho_page_is_vacant (page))
    ortho_page_open (page, file);

  AdwTabPage *tab = adw_tab_view_get_page (self->tabs, GTK_WIDGET (page));
  g_autofree char *path = g_file_is_native (file) ? g_file_get_parse_name (file) : g_strdup ("");
  g_autofree char *tooltip = g_markup_escape_text (path, -1);

  adw_tab_page_set_tooltip (tab, tooltip);
  adw_tab_view_set_selected_page (self->tabs, tab);
  gtk_widget_grab_focus (GTK_WIDGET (page));
  return page;
}

static void
lend_actions (OrthoWindow *self, bool lend)
{
  GHashTableIter groups;
  gpointer prefix, actions;

  g_hash_table_iter_init (&groups, self->page->action_groups);
  while (g_hash_table_iter_next (&groups, &prefix, &actions))
    gtk_widget_insert_action_group (GTK_WIDGET (self), prefix, lend ? actions : NULL);
}

static void
set_page (OrthoWindow *self, OrthoPage *page)
{
  if (self->page)
    {
      lend_actions (self, false);
      g_clear_pointer (&self->title_binding, g_binding_unbind);
    }
  g_set_object (&self->page, page);
  adw_bin_set_child (self->page_start, page ? page->header_boxes[GTK_PACK_START] : NULL);
  adw_bin_set_child (self->page_end, page ? page->header_boxes[GTK_PACK_END] : NULL);
  if (!page)
    return;

  lend_actions (self, true);
  self->title_binding =
      g_object_bind_property (page, "title", self, "title", G_BINDING_SYNC_CREATE);
  gtk_widget_grab_focus (GTK_WIDGET (page));

  /* Every page has the same ones. */
  if (!self->has_shortcuts)
    ortho_shortcuts_install (GTK_WIDGET (self), page->shortcut_groups);
  self->has_shortcuts = true;
}

static void
on_tab_selected (OrthoWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  set_page (self, tab ? ORTHO_PAGE (adw_tab_page_get_child (tab)) : NULL);
}

/* The last drawing leaves the empty grid behind. */
static gboolean
on_close_tab (OrthoWindow *self, AdwTabPage *tab)
{
  ortho_page_close (ORTHO_PAGE (adw_tab_page_get_child (tab)));
  if (adw_tab_view_get_n_pages (self->tabs) == 1)
    ortho_window_add_empty_page (self);
  adw_tab_view_close_page_finish (self->tabs, tab, TRUE);
  return GDK_EVENT_STOP;
}

/* A tab was dropped outside any window. */
static AdwTabView *
on_create_window (OrthoWindow *self)
{
  OrthoWindow *window = ortho_window_new (gtk_window_get_application (GTK_WINDOW (self)));

  gtk_window_present (GTK_WINDOW (window));
  return window->tabs;
}

static void
open_file (GFile *file, GtkWidget *self)
{
  ortho_window_open (ORTHO_WINDOW (self), file);
}

static gboolean
on_drop (OrthoWindow *self, const GValue *value)
{
  g_autoptr (GSList) files = gdk_file_list_get_files (g_value_get_boxed (value));

  g_slist_foreach (files, (GFunc) open_file, self);
  return TRUE;
}

static void
on_open (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GFile *current = ORTHO_WINDOW (widget)->page->file;
  g_autoptr (GFile) start = current ? g_file_get_parent (current) : NULL;

  ortho_choose_drawings (widget, start, open_file);
}

static void
on_open_uri (GtkWidget *widget, const char *name, GVariant *uri)
{
  g_autoptr (GFile) file =
      g_file_new_for_uri (uri ? g_variant_get_string (uri, NULL) : EXAMPLE_URI);

  open_file (file, widget);
}

static void
on_new_tab (GtkWidget *widget, const char *name, GVariant *parameter)
{
  ortho_window_add_empty_page (ORTHO_WINDOW (widget));
}

static void
on_close (GtkWidget *widget, const char *name, GVariant *parameter)
{
  OrthoWindow *self = ORTHO_WINDOW (widget);

  if (adw_tab_view_get_n_pages (self->tabs) == 1 && !self->page->file)
    gtk_window_close (GTK_WINDOW (self));
  else
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

static void
on_show_shortcuts (GtkWidget *widget, const char *name, GVariant *parameter)
{
  ortho_shortcuts_show (GTK_WINDOW (widget), ORTHO_WINDOW (widget)->page->shortcut_groups);
}

static void
on_leave_fullscreen (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_window_unfullscreen (GTK_WINDOW (widget));
}

static void
on_fullscreen_changed (GtkWindow *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "window.leave-fullscreen",
                                 gtk_window_is_fullscreen (self));
}

/* Menus are made when they are opened: building their popovers would delay the first picture. */

static void
focus_page (OrthoWindow *self)
{
  if (self->page)
    gtk_widget_grab_focus (GTK_WIDGET (self->page));
}

static gboolean
take_focus_from_menu_button (gpointer self)
{
  GtkWidget *focus = gtk_window_get_focus (self);

  if (focus && gtk_widget_get_ancestor (focus, GTK_TYPE_MENU_BUTTON))
    focus_page (self);
  return G_SOURCE_REMOVE;
}

/* Current GTK goes on to focus the menu's button, unless the chosen item focuses something. */
static void
on_menu_closed (OrthoWindow *self)
{
  focus_page (self);
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, take_focus_from_menu_button, g_object_ref (self),
                   g_object_unref);
}

/* Afterwards the keys go to the drawing again. */
static void
set_menu (OrthoWindow *self, GtkMenuButton *button, GMenuModel *menu)
{
  gtk_menu_button_set_menu_model (button, menu);
  g_signal_connect_object (gtk_menu_button_get_popover (button), "closed",
                           G_CALLBACK (on_menu_closed), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
create_recent_menu (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GPtrArray) files = ortho_recent_list (ortho_get_settings ());
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) recent = g_menu_new ();
  g_autoptr (GMenu) rest = g_menu_new ();

  for (guint i = 0; i < MIN (files->len, RECENT_ITEMS); i++)
    {
      g_autofree char *title = ortho_file_get_title (files->pdata[i]);
      g_autofree char *uri = g_file_get_uri (files->pdata[i]);
      g_autoptr (GString) label = g_string_new (title);

      g_string_replace (label, "_", "__", 0); /* or it would mark a mnemonic */

      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

      g_menu_item_set_action_and_target (item, "window.open-uri", "s", uri);
      g_menu_append_item (recent, item);
    }
  g_menu_append (rest, _ ("Open the _Example"), "window.open-example");
  if (files->len)
    {
      g_menu_append_section (menu, NULL, G_MENU_MODEL (recent));
      g_menu_append (rest, _ ("_Clear Recent Drawings"), "app.clear-recent");
    }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (rest));
  set_menu (self, button, G_MENU_MODEL (menu));
}

static void
create_view_menu (GtkMenuButton *button, gpointer data)
{
  OrthoWindow *self = data;

  set_menu (self, button, ortho_canvas_get_menu (self->page->canvas));
}

static void
create_main_menu (GtkMenuButton *button, gpointer data)
{
  OrthoWindow *self = data;
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ORTHO_RESOURCES "/menu.ui");
  g_autoptr (GMenuModel) encodings = ortho_encoding_menu_new ();

  g_menu_append_section (G_MENU (gtk_builder_get_object (builder, "file")), NULL,
                         G_MENU_MODEL (self->page->menus[ORTHO_MENU_FILE]));
  g_menu_append_section (G_MENU (gtk_builder_get_object (builder, "tools")), NULL,
                         G_MENU_MODEL (self->page->menus[ORTHO_MENU_TOOLS]));
  g_menu_append_section (G_MENU (gtk_builder_get_object (builder, "encodings")), NULL, encodings);
  set_menu (self, button, G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
}

static gboolean
ortho_window_close_request (GtkWindow *window)
{
  OrthoWindow *self = ORTHO_WINDOW (window);
  int width, height;

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    ortho_page_close (get_nth_page (self, i));
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (ortho_get_settings (), "window-state", "(iib)", width, height,
                  gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (ortho_window_parent_class)->close_request (window);
}

static void
ortho_window_dispose (GObject *object)
{
  OrthoWindow *self = ORTHO_WINDOW (object);

  if (self->page)
    {
      g_signal_handlers_disconnect_by_data (self->tabs, self);
      set_page (self, NULL);
    }
  G_OBJECT_CLASS (ortho_window_parent_class)->dispose (object);
}

static void
ortho_window_class_init (OrthoWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ortho_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = ortho_window_close_request;

  gtk_widget_class_install_action (widget_class, "window.open", NULL, on_open);
  gtk_widget_class_install_action (widget_class, "window.open-uri", "s", on_open_uri);
  gtk_widget_class_install_action (widget_class, "window.open-example", NULL, on_open_uri);
  gtk_widget_class_install_action (widget_class, "window.new-tab", NULL, on_new_tab);
  gtk_widget_class_install_action (widget_class, "window.close-tab", NULL, on_close);
  gtk_widget_class_install_action (widget_class, "window.show-shortcuts", NULL, on_show_shortcuts);
  gtk_widget_class_install_action (widget_class, "window.leave-fullscreen", NULL,
                                   on_leave_fullscreen);
  gtk_widget_class_install_property_action (widget_class, "window.fullscreen", "fullscreened");

  gtk_widget_class_set_template_from_resource (widget_class, ORTHO_RESOURCES "/window.ui");
  gtk_widget_class_bind_template_child (widget_class, OrthoWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, OrthoWindow, page_start);
  gtk_widget_class_bind_template_child (widget_class, OrthoWindow, page_end);
  gtk_widget_class_bind_template_child (widget_class, OrthoWindow, recent_button);
  gtk_widget_class_bind_template_child (widget_class, OrthoWindow, view_button);
  gtk_widget_class_bind_template_child (widget_class, OrthoWindow, main_button);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_close_tab);
  gtk_widget_class_bind_template_callback (widget_class, on_create_window);
  gtk_widget_class_bind_template_callback (widget_class, on_fullscreen_changed);
}

static void
ortho_window_init (OrthoWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  on_fullscreen_changed (GTK_WINDOW (self));
  gtk_menu_button_set_create_popup_func (self->recent_button, create_recent_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->view_button, create_view_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->main_button, create_main_menu, self, NULL);

  /* Text fields and lists need these for themselves. */
  adw_tab_view_remove_shortcuts (self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME
                                                 | ADW_TAB_VIEW_SHORTCUT_CONTROL_END
                                                 | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME
                                                 | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);

  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}

OrthoWindow *
ortho_window_new (GtkApplication *application)
{
  gboolean maximized;
  int width, height;

  g_settings_get (ortho_get_settings (), "window-state", "(iib)", &width, &height, &maximized);
  return g_object_new (ORTHO_TYPE_WINDOW, "application", application, "default-width", width,
                       "default-height", height, "maximized", maximized, NULL);
}
