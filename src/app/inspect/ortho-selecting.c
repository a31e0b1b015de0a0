/* The tool that is in hand when no other is, and the panel of what it selects. */
#include "ortho-describe.h"
#include "ortho-inspector.h"

#include <glib/gi18n-lib.h>

#define MAX_TRACED_ITEMS 60
#define SAME_PLACE 4 /* pixels */

typedef struct OrthoSelecting
{
  OrthoInspector *inspector;
  OrthoItems *hovered;
  OrthoPoint last_click;
  const OrthoCell *dragged_in; /* NULL unless a box is being drawn */
  OrthoPoint corners[2];       /* in its pixels */
  GCancellable *picking, *describing;
  GArray *properties;
  char *caption;
  OrthoBox box;
  GtkStack *stack;
  GtkGrid *grid;
} OrthoSelecting;

typedef struct
{
  GArray *properties;
  GHashTable *set; /* of the items, if they are many */
  OrthoBox box;
  char *caption;
} Description;

static void
free_description (gpointer data)
{
  Description *description = data;

  g_clear_pointer (&description->properties, g_array_unref);
  g_clear_pointer (&description->set, g_hash_table_unref);
  g_free (description->caption);
  g_free (description);
}

static gpointer
describe (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  GArray *properties = ortho_describe (order->items, &order->units, job);
  const OrthoItem *first = ortho_items_get (order->items, 0);
  guint count = order->items->list->len;

  if (!properties)
    return NULL;

  Description description = { properties, .box = ortho_items_get_box (order->items) };
  g_autofree char *title = ortho_item_get_title (first);

  description.caption =
      count == 1 ? g_strconcat (title, " · ", ortho_item_get_layer (first)->record.name, NULL)
                 : g_strdup_printf (ngettext ("%u entity", "%u entities", count), count);
  if (count > MAX_TRACED_ITEMS)
    description.set = g_hash_table_new (ortho_item_hash, ortho_item_equal);
  for (guint i = 0; description.set && i < count; i++)
    g_hash_table_add (description.set, (gpointer) (first + i));
  return g_memdup2 (&description, sizeof description);
}

static void
add_property (GtkGrid *grid, int row, const OrthoProperty *property)
{
  GtkWidget *name =
      g_object_new (GTK_TYPE_LABEL, "label", property->name, "xalign", 0., "yalign", 0., "wrap",
                    TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 12, "width-chars",
                    10, "margin-top", property->value ? 0 : 10, NULL);

  gtk_widget_add_css_class (name, property->value ? "dim-label" : "heading");
  gtk_grid_attach (grid, name, 0, row, property->value ? 1 : 2, 1);
  if (!property->value)
    return;

  GtkWidget *value = g_object_new (GTK_TYPE_LABEL, "label", property->value, "xalign", 0., "yalign",
                                   0., "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "max-width-chars", 1, "hexpand", TRUE, "selectable", TRUE, NULL);

  gtk_widget_set_visible (name, *property->name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (value), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  property->name, -1);
  gtk_grid_attach (grid, value, *property->name ? 1 : 0, row, *property->name ? 1 : 2, 1);
}

static void
update_panel (OrthoSelecting *self)
{
  GtkWidget *child;

  if (!ortho_inspector_shows (self->inspector, self->stack))
    return;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->grid))))
    gtk_grid_remove (self->grid, child);
  for (guint i = 0; self->properties && i < self->properties->len; i++)
    add_property (self->grid, (int) i, &g_array_index (self->properties, OrthoProperty, i));
  gtk_stack_set_visible_child_name (self->stack, self->properties ? "properties" : "placeholder");
}

static void
on_described (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  static const char *const actions[] = { "zoom-to-selection", "copy-properties" };
  OrthoSelecting *self = part;
  Description *description = result;

  g_clear_pointer (&self->properties, g_array_unref);
  g_clear_pointer (&self->caption, g_free);
  if (description)
    {
      self->properties = g_steal_pointer (&description->properties);
      self->caption = g_steal_pointer (&description->caption);
      self->box = description->box;
    }
  if (description && description->set)
    ortho_inspector_tint_items (self->inspector, order->items, description->set);
  else
    ortho_inspector_tint_items (self->inspector, NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    ortho_inspector_enable (self->inspector, actions[i], description != NULL);
  g_clear_pointer (&description, free_description);
  ortho_canvas_describe_selection (self->inspector->canvas, self->caption);
  ortho_canvas_redraw (self->inspector->canvas);
  update_panel (self);
}

static void
describe_selection (OrthoSelecting *self)
{
  static const OrthoErrand errand = { N_ ("Adding up the selection"), describe, free_description,
                                      on_described };
  OrthoInspector *inspector = self->inspector;

  ortho_errand_call_off (&self->describing);
  if (inspector->selection)
    ortho_inspector_run (inspector, &self->describing, &errand,
                         (OrthoOrder){ .items = ortho_items_ref (inspector->selection) }, self);
  else
    on_described (self, NULL, NULL, NULL);
}

void
ortho_inspector_select (OrthoInspector *inspector, OrthoItems *items)
{
  static const char *const actions[] = { "select-similar", "isolate", "hide" };

  if (items && items->list->len == 0)
    g_clear_pointer (&items, ortho_items_unref);
  ortho_errand_call_off (&inspector->selecting->picking);
  g_clear_pointer (&inspector->selection, ortho_items_unref);
  inspector->selection = items;
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    ortho_inspector_enable (inspector, actions[i], items != NULL);
  describe_selection (inspector->selecting);
  ortho_canvas_redraw (inspector->canvas);

  /* A closed sidebar stays closed: opening it would move the drawing under the pointer. */
  for (guint i = 0; items && i < inspector->panels->len; i++)
    if (gtk_widget_get_mapped (inspector->panels->pdata[i]))
      {
        ortho_page_show_panel (inspector->page, "properties");
        break;
      }
}

static OrthoItems *
pick_at (OrthoSelecting *self, const OrthoPointer *pointer)
{
  if (!pointer || !ortho_inspector_owns (self->inspector, pointer->cell, pointer->cell->sheet))
    return NULL;
  return ortho_pick (pointer->cell->visibility, pointer->cell->sheet, pointer->point,
                     ORTHO_PICK_RADIUS / ortho_camera_scale (&pointer->cell->camera));
}

static void
on_hover (const OrthoPointer *pointer, gpointer data)
{
  OrthoSelecting *self = data;
  g_autoptr (OrthoItems) before = g_steal_pointer (&self->hovered);

  self->hovered = pick_at (self, pointer);
  if (self->hovered && self->hovered->list->len == 0)
    g_clear_pointer (&self->hovered, ortho_items_unref);
  if (before && self->hovered
          ? !ortho_item_equal (ortho_items_get (before, 0), ortho_items_get (self->hovered, 0))
          : before != self->hovered)
    ortho_canvas_redraw (self->inspector->canvas);
}

static void
on_click (const OrthoPointer *pointer, int count, gpointer data)
{
  OrthoSelecting *self = data;
  const OrthoItems *selection = self->inspector->selection;
  g_autoptr (OrthoItems) hits = pick_at (self, pointer);
  bool adds = selection && selection->sheet == pointer->cell->sheet
              && pointer->modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK);
  bool again = selection && selection->list->len == 1
               && ortho_point_distance (pointer->pixel, self->last_click) <= SAME_PLACE;

  self->last_click = pointer->pixel;
  g_clear_pointer (&self->hovered, ortho_items_unref);
  if (!hits || hits->list->len == 0)
    {
      if (!adds)
        ortho_inspector_select (self->inspector, NULL);
      return;
    }

  guint next =
      again && !adds
          ? (guint) (ortho_items_find (hits, ortho_items_get (selection, 0)) + 1) % hits->list->len
          : 0;
  g_autoptr (OrthoItems) none = ortho_items_new (hits->visibility, hits->sheet);

  ortho_inspector_select (
      self->inspector, ortho_items_toggle (adds ? selection : none, ortho_items_get (hits, next)));
}

static bool
on_drag_begin (const OrthoPointer *pointer, gpointer data)
{
  OrthoSelecting *self = data;

  if (!(pointer->modifiers & GDK_SHIFT_MASK)
      || !ortho_inspector_owns (self->inspector, pointer->cell, pointer->cell->sheet))
    return false;
  g_clear_pointer (&self->hovered, ortho_items_unref);
  self->dragged_in = pointer->cell;
  self->corners[0] = self->corners[1] = pointer->pixel;
  return true;
}

static void
on_drag_update (const OrthoPointer *pointer, gpointer data)
{
  OrthoSelecting *self = data;

  self->corners[1] = pointer->pixel;
  ortho_canvas_redraw (self->inspector->canvas);
}

/* As in CAD programs, a box that is drawn leftwards also takes what it touches. */
static bool
takes_touched (const OrthoSelecting *self)
{
  return self->corners[1].x < self->corners[0].x;
}

static gpointer
pick_many (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  if (!order->items)
    return ortho_pick_within (order->visibility, order->sheet, &order->transform, order->box,
                              order->flag);
  return ortho_pick_similar (order->visibility, order->items);
}

static void
on_picked (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  if (result)
    ortho_inspector_select (((OrthoSelecting *) part)->inspector, result);
}

static const OrthoErrand picking = { N_ ("Selecting"), pick_many,
                                     (GDestroyNotify) ortho_items_unref, on_picked };

static void
on_drag_end (const OrthoPointer *pointer, gpointer data)
{
  OrthoSelecting *self = data;
  const OrthoCell *cell = g_steal_pointer (&self->dragged_in);

  ortho_canvas_redraw (self->inspector->canvas);
  if (!pointer || !cell || !ortho_inspector_owns (self->inspector, cell, cell->sheet))
    return;
  self->corners[1] = pointer->pixel;
  ortho_inspector_run (self->inspector, &self->picking, &picking,
                       (OrthoOrder){ .sheet = cell->sheet,
                                     .transform = ortho_camera_transform (&cell->camera),
                                     .box = ortho_box_between (self->corners[0], self->corners[1]),
                                     .flag = takes_touched (self) },
                       self);
}

static void
copy_properties (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoSelecting *self = data;
  g_autofree char *text = ortho_properties_to_text (self->properties);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self->inspector->page)), text);
  ortho_page_toast (self->inspector->page, _ ("Properties copied"), NULL, NULL);
}

static bool
on_key (guint keyval, GdkModifierType modifiers, gpointer data)
{
  OrthoSelecting *self = data;

  if (keyval == GDK_KEY_Escape && self->inspector->selection)
    ortho_inspector_select (self->inspector, NULL);
  else if (keyval == GDK_KEY_c
           && (modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) == GDK_CONTROL_MASK
           && self->properties)
    copy_properties (NULL, NULL, self);
  else
    return false;
  return true;
}

static void
draw (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  OrthoSelecting *self = data;
  const OrthoItems *selection = self->inspector->selection;
  OrthoRgba accent = ortho_overlay_get_palette (overlay)->accent;

  if (selection && ortho_inspector_owns (self->inspector, cell, selection->sheet))
    {
      for (guint i = 0; selection->list->len <= MAX_TRACED_ITEMS && i < selection->list->len; i++)
        ortho_draw_item (cell, overlay, ortho_items_get (selection, i), (OrthoPen){ accent, 3 });
      if (self->caption && !self->describing && !ortho_box_is_empty (self->box))
        ortho_overlay_label (overlay,
                             &(OrthoLabel){ self->box, self->caption, .color = accent,
                                            .priority = ORTHO_LABEL_SELECTION, .filled = true });
    }
  if (self->hovered && !ortho_canvas_get_tool (self->inspector->canvas)
      && ortho_inspector_owns (self->inspector, cell, self->hovered->sheet))
    ortho_draw_item (cell, overlay, ortho_items_get (self->hovered, 0),
                     (OrthoPen){ ortho_rgba_with_alpha (accent, 0.6), 4 });
  if (self->dragged_in == cell)
    {
      OrthoRgba color = takes_touched (self) ? ORTHO_RGBA_MEASURE : accent;

      ortho_overlay_pixel_box (overlay, ortho_box_between (self->corners[0], self->corners[1]), 0,
                               ortho_rgba_with_alpha (color, 0.15), (OrthoPen){ color, 1 });
    }
}

static void
select_similar (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoSelecting *self = data;

  ortho_inspector_run (self->inspector, &self->picking, &picking,
                       (OrthoOrder){ .items = ortho_items_ref (self->inspector->selection) }, self);
}

static void
zoom_to_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoSelecting *self = data;

  ortho_inspector_go_to (self->inspector, self->inspector->selection->sheet, self->box, 0.7);
}

static void
on_scene_changed (OrthoSelecting *self)
{
  g_clear_pointer (&self->hovered, ortho_items_unref);
  ortho_inspector_select (self->inspector, NULL);
}

static GtkWidget *
build_panel (gpointer data)
{
  OrthoSelecting *self = data;
  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("properties");

  self->stack = GTK_STACK (gtk_builder_get_object (builder, "panel"));
  self->grid = GTK_GRID (gtk_builder_get_object (builder, "grid"));
  g_signal_connect_swapped (self->stack, "map", G_CALLBACK (update_panel), self);
  return ortho_inspector_adopt_panel (self->inspector, builder);
}

static void
clear_selecting (gpointer data)
{
  OrthoSelecting *self = data;

  g_clear_pointer (&self->hovered, ortho_items_unref);
  g_clear_pointer (&self->properties, g_array_unref);
  g_free (self->caption);
}

void
ortho_selecting_attach (OrthoInspector *inspector)
{
  static const OrthoTool tool = { NULL,           on_hover,    on_click, on_drag_begin,
                                  on_drag_update, on_drag_end, on_key };
  static const GActionEntry entries[] = {
    { "select-similar", select_similar },
    { "zoom-to-selection", zoom_to_selection },
    { "copy-properties", copy_properties },
  };
  OrthoSelecting *self = inspector->selecting =
      ortho_inspector_add_part (inspector, sizeof *self, clear_selecting);

  self->inspector = inspector;
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    ortho_inspector_enable (inspector, entries[i].name, false);
  ortho_canvas_set_default_tool (inspector->canvas, &tool, self);
  ortho_canvas_add_overlay (inspector->canvas, draw, self);
  ortho_page_add_panel (inspector->page, "properties", _ ("Properties"),
                        "ortho-properties-symbolic", build_panel, self);
  g_signal_connect_swapped (inspector->page, "scene-changed", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_swapped (inspector->page, "units-changed", G_CALLBACK (describe_selection),
                            self);
}
