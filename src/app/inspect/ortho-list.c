#include "ortho-list.h"

#include "ortho-blanks.h"

#include "ortho-page.h"

#include <glib/gi18n-lib.h>

/* The view builds 200 rows at once if it has them, which would make typing stutter. So a list
 * that grows shows a screenful first, and the rest after a pause. */
#define FIRST_ROWS 30
#define GROWTH_DELAY 400 /* ms */

#define MAX_CHARS 300 /* of a label; laying out a megabyte of text would take seconds */

struct _OrthoList
{
  AdwBin parent_instance;
  GtkStack *stack;
  GtkWidget *view;
  GtkLabel *placeholder;
  GtkSingleSelection *selection;
  OrthoBlanks *blanks;
  const OrthoListFuncs *funcs; /* NULL once it is disposed */
  gpointer data;
  guint count, growth; /* the rows that there are, and the timeout until the model has them all */
  GHashTable *bound;   /* a set of Line */
};

G_DEFINE_FINAL_TYPE (OrthoList, ortho_list, ADW_TYPE_BIN)

/* The widgets of one row. */
typedef struct
{
  OrthoList *list;
  GtkListItem *item;
  GtkWidget *box, *check, *swatch, *title, *subtitle, *value, *buttons[2];
} Line;

static void
point_at (OrthoList *self, guint position)
{
  if (self->funcs && self->funcs->point)
    self->funcs->point (position < self->blanks->count ? (int) position : -1, self->data);
}

static void
call (OrthoList *self, OrthoRowFunc func, guint position)
{
  if (func && position < self->blanks->count)
    func (position, self->data);
}

/* Takes @text. */
static void
set_label (GtkWidget *label, char *text)
{
  g_autofree char *owned = text;

  if (text && g_utf8_strlen (text, -1) > MAX_CHARS)
    *g_utf8_offset_to_pointer (text, MAX_CHARS) = '\0';
  gtk_label_set_text (GTK_LABEL (label), text ? text : "");
  gtk_widget_set_visible (label, text && *text);
}

static void
fill_line (Line *line)
{
  OrthoList *self = line->list;
  guint position = gtk_list_item_get_position (line->item);
  g_autoptr (PangoAttrList) color = pango_attr_list_new ();
  OrthoRow row = { 0 };

  if (!self->funcs || position >= self->blanks->count)
    return;
  self->funcs->fill (position, &row, self->data);
  set_label (line->title, row.title);
  set_label (line->subtitle, row.subtitle);
  set_label (line->value, row.value);
  if (row.swatch != ORTHO_SWATCH_TEXT)
    pango_attr_list_insert (color, pango_attr_foreground_new ((row.swatch >> 16 & 0xff) * 257,
                                                              (row.swatch >> 8 & 0xff) * 257,
                                                              (row.swatch & 0xff) * 257));
  gtk_label_set_attributes (GTK_LABEL (line->swatch), color);
  gtk_widget_set_visible (line->swatch, row.swatch != 0);
  gtk_widget_set_visible (line->check, row.has_check);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (line->check), row.checked);
  gtk_accessible_update_property (GTK_ACCESSIBLE (line->check), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_label_get_text (GTK_LABEL (line->title)), -1);
  (row.is_heading ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (line->title,
                                                                             "heading");
  for (guint i = 0; i < G_N_ELEMENTS (line->buttons) && line->buttons[i]; i++)
    gtk_widget_set_visible (line->buttons[i], !row.is_heading);
}

static void
on_line_entered (Line *line)
{
  point_at (line->list, gtk_list_item_get_position (line->item));
}

/* The view itself activates a row on the second click. A click leaves the keys to the drawing. */
static void
on_line_released (Line *line, int n_press)
{
  gtk_widget_grab_focus (gtk_widget_get_ancestor (line->box, ORTHO_TYPE_PAGE));
  if (n_press == 1)
    call (line->list, line->list->funcs->activate, gtk_list_item_get_position (line->item));
}

static void
on_button_clicked (Line *line, GtkWidget *button)
{
  gtk_widget_grab_focus (gtk_widget_get_ancestor (line->box, ORTHO_TYPE_PAGE));
  call (line->list, line->list->funcs->buttons[button == line->buttons[1]].func,
        gtk_list_item_get_position (line->item));
}

static gboolean
on_query_tooltip (Line *line, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (GTK_LABEL (line->title)));
  return pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (line->title)));
}

static void
on_setup (OrthoList *self, GtkListItem *item)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (ORTHO_INSPECT_RESOURCES "/row.ui");
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  Line *line = g_new0 (Line, 1);

#define GET(name) GTK_WIDGET (gtk_builder_get_object (builder, name))
  *line = (Line){ self,           item,          GET ("box"),      GET ("check"),
                  GET ("swatch"), GET ("title"), GET ("subtitle"), GET ("value") };
  for (guint i = 0; i < G_N_ELEMENTS (line->buttons) && self->funcs->buttons[i].func; i++)
    {
      const OrthoRowButton *button = &self->funcs->buttons[i];

      line->buttons[i] = g_object_new (GTK_TYPE_BUTTON, "icon-name", button->icon_name,
                                       "tooltip-text", _ (button->tooltip), "has-frame", FALSE,
                                       "focusable", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (line->buttons[i]),
                                      GTK_ACCESSIBLE_PROPERTY_LABEL, _ (button->tooltip), -1);
      g_signal_connect_swapped (line->buttons[i], "clicked", G_CALLBACK (on_button_clicked), line);
      gtk_box_append (GTK_BOX (line->box), line->buttons[i]);
    }
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_line_entered), line);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_line_released), line);
  g_signal_connect_swapped (line->title, "query-tooltip", G_CALLBACK (on_query_tooltip), line);
  gtk_widget_add_controller (line->box, motion);
  gtk_widget_add_controller (line->box, GTK_EVENT_CONTROLLER (click));
  g_object_set_data_full (G_OBJECT (item), "line", line, g_free);
  gtk_list_item_set_child (item, line->box);
}

static void
on_bind (OrthoList *self, GObject *item)
{
  g_hash_table_add (self->bound, g_object_get_data (item, "line"));
  fill_line (g_object_get_data (item, "line"));
}

static void
on_unbind (OrthoList *self, GObject *item)
{
  g_hash_table_remove (self->bound, g_object_get_data (item, "line"));
}

static void
on_activate (OrthoList *self, guint position)
{
  call (self, self->funcs->activate, position);
}

static void
on_selected (OrthoList *self)
{
  if (self->funcs && gtk_widget_get_focus_child (self->view))
    point_at (self, gtk_single_selection_get_selected (self->selection));
}

static void
on_left (OrthoList *self)
{
  point_at (self, GTK_INVALID_LIST_POSITION);
}

static guint
get_focused_position (OrthoList *self)
{
  GHashTableIter iter;
  gpointer line;

  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &line, NULL);)
    if (gtk_widget_get_parent (((Line *) line)->box) == gtk_widget_get_focus_child (self->view))
      return gtk_list_item_get_position (((Line *) line)->item);
  return GTK_INVALID_LIST_POSITION;
}

static gboolean
on_key_pressed (OrthoList *self, guint keyval, guint keycode, GdkModifierType state)
{
  OrthoRowFunc func = keyval == GDK_KEY_space ? self->funcs->activate : NULL;

  if (keyval == GDK_KEY_Escape)
    return gtk_widget_grab_focus (gtk_widget_get_ancestor (self->view, ORTHO_TYPE_PAGE));

  /* Tab leaves the list instead of stepping through all of its rows. */
  if (keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab)
    {
      gtk_widget_set_can_focus (self->view, FALSE);
      g_signal_emit_by_name (gtk_widget_get_root (self->view), "move-focus",
                             keyval == GDK_KEY_Tab ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD);
      gtk_widget_set_can_focus (self->view, TRUE);
      return TRUE;
    }
  for (guint i = 0; i < G_N_ELEMENTS (self->funcs->buttons); i++)
    if (self->funcs->buttons[i].keyval == gdk_keyval_to_lower (keyval)
        && !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
      func = self->funcs->buttons[i].func;
  call (self, func, get_focused_position (self));
  return func != NULL;
}

void
ortho_list_set_funcs (OrthoList *self, const OrthoListFuncs *funcs, gpointer data)
{
  self->funcs = funcs;
  self->data = data;
}

static gboolean
on_entry_key (OrthoList *self, guint keyval)
{
  GHashTableIter iter;
  gpointer line;

  if (keyval != GDK_KEY_Down || !self->blanks->count)
    return FALSE;
  ortho_list_select (self, 0);
  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &line, NULL);)
    if (gtk_list_item_get_position (((Line *) line)->item) == 0)
      gtk_widget_grab_focus (gtk_widget_get_parent (((Line *) line)->box));
  point_at (self, 0);
  return TRUE;
}

void
ortho_list_follow_entry (OrthoList *self, GtkWidget *entry)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_entry_key), self, G_CONNECT_SWAPPED);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (entry, keys);
}

static void
set_model_size (OrthoList *self, guint count)
{
  guint before = self->blanks->count, kept = MIN (before, count);

  g_clear_handle_id (&self->growth, g_source_remove);
  self->blanks->count = count;
  if (count != before)
    g_list_model_items_changed (G_LIST_MODEL (self->blanks), kept, before - kept, count - kept);
}

static void
on_growth_due (gpointer data)
{
  OrthoList *self = data;

  self->growth = 0;
  set_model_size (self, self->count);
}

void
ortho_list_update (OrthoList *self, guint count, const char *placeholder)
{
  GHashTableIter iter;
  gpointer line;

  self->count = count;
  set_model_size (self, self->blanks->count > FIRST_ROWS ? count : MIN (count, FIRST_ROWS));
  if (self->blanks->count < count)
    self->growth = g_timeout_add_once (GROWTH_DELAY, on_growth_due, self);

  /* The rows that stay are filled again in place, which keeps the focus and the scroll. */
  for (g_hash_table_iter_init (&iter, self->bound); g_hash_table_iter_next (&iter, &line, NULL);)
    fill_line (line);
  gtk_label_set_text (self->placeholder, placeholder);
  gtk_stack_set_visible_child_name (self->stack, count ? "rows" : "placeholder");
}

void
ortho_list_select (OrthoList *self, int index)
{
  if (index >= (int) self->blanks->count)
    set_model_size (self, self->count);
  gtk_single_selection_set_selected (self->selection,
                                     index < 0 ? GTK_INVALID_LIST_POSITION : (guint) index);
  if (self->blanks->count)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", MAX (index, 0));
}

static void
ortho_list_dispose (GObject *object)
{
  ORTHO_LIST (object)->funcs = NULL;
  g_clear_handle_id (&ORTHO_LIST (object)->growth, g_source_remove);
  G_OBJECT_CLASS (ortho_list_parent_class)->dispose (object);
}

static void
ortho_list_finalize (GObject *object)
{
  g_hash_table_unref (ORTHO_LIST (object)->bound);
  g_object_unref (ORTHO_LIST (object)->blanks);
  G_OBJECT_CLASS (ortho_list_parent_class)->finalize (object);
}

static void
ortho_list_class_init (OrthoListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  G_OBJECT_CLASS (klass)->dispose = ortho_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = ortho_list_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ORTHO_INSPECT_RESOURCES "/list.ui");
  gtk_widget_class_bind_template_child (widget_class, OrthoList, stack);
  gtk_widget_class_bind_template_child (widget_class, OrthoList, view);
  gtk_widget_class_bind_template_child (widget_class, OrthoList, placeholder);
  gtk_widget_class_bind_template_child (widget_class, OrthoList, selection);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
  gtk_widget_class_bind_template_callback (widget_class, on_unbind);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_left);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_css_provider_load_from_resource (style, ORTHO_INSPECT_RESOURCES "/list.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
ortho_list_init (OrthoList *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  self->blanks = g_object_new (ORTHO_TYPE_BLANKS, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_accessible_update_relation (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  self, NULL, -1);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->blanks));
  g_signal_connect (self, "unmap", G_CALLBACK (on_left), NULL);
}
