/* Searching as you type. The index is built when the panel is first seen. */
#include "ortho-find.h"
#include "ortho-inspector.h"
#include "ortho-list.h"

#include <glib/gi18n-lib.h>

#define MAX_MARKS 400 /* in one frame; of more, an even share is marked */

typedef struct
{
  OrthoInspector *inspector;
  OrthoList *list;
  GtkEditable *entry;
  GtkLabel *summary;
  OrthoSearchIndex *index;
  GCancellable *indexing;
  GPtrArray *matches; /* or NULL */
  int current;        /* or -1 */
  bool step_when_ready;
} FindPanel;

static guint
count_matches (const FindPanel *self)
{
  return self->matches ? self->matches->len : 0;
}

static void
fill_row (guint index, OrthoRow *row, gpointer data)
{
  static const char *const kinds[] = { N_ ("Text"), N_ ("Attribute"), N_ ("Dimension"),
                                       N_ ("Block"), N_ ("Layer") };
  FindPanel *self = data;
  const OrthoMatch *match = self->matches->pdata[index];
  GString *place = g_string_new (_ (kinds[match->kind]));

  if (match->sheet)
    g_string_append_printf (
        place, " · %s",
        ortho_page_get_scene (self->inspector->page)->sheets[match->sheet].layout->name);
  if (match->kind != ORTHO_MATCH_LAYER)
    g_string_append_printf (place, " · %s", match->layer->record.name);
  *row = (OrthoRow){ g_strdup (match->text), g_string_free (place, FALSE) };
}

static void
update_summary (FindPanel *self)
{
  guint count = count_matches (self);
  g_autofree char *text = self->current >= 0
                              ? g_strdup_printf (_ ("%d of %u"), self->current + 1, count)
                              : g_strdup_printf (ngettext ("%u match", "%u matches", count), count);
  bool partial = self->index && ortho_search_index_is_partial (self->index);
  g_autofree char *whole = g_strconcat (text, partial ? "\n" : NULL,
                                        _ ("Some blocks repeat too often to search in full"), NULL);

  gtk_label_set_text (self->summary, whole);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->summary)), count > 0);
  ortho_canvas_redraw (self->inspector->canvas);
}

static void
go_to_match (guint index, gpointer data)
{
  FindPanel *self = data;
  const OrthoMatch *match = self->matches->pdata[index];
  const OrthoSheet *sheet = &ortho_page_get_scene (self->inspector->page)->sheets[match->sheet];
  OrthoPoint size = ortho_box_size (match->box);

  /* A short text is shown with its surroundings, not as large as a long one. */
  OrthoBox view = ortho_box_union (
      match->box, ortho_box_around (ortho_box_center (match->box), 20 * MIN (size.x, size.y)));

  self->current = (int) index;
  if (match->kind >= ORTHO_MATCH_BLOCK)
    ortho_inspector_go_to (self->inspector, sheet, match->box,
                           match->kind == ORTHO_MATCH_LAYER ? 0.9 : 0.25);
  else
    ortho_inspector_go_to (self->inspector, sheet, view, 0.9);
  ortho_list_select (self->list, self->current);
  update_summary (self);
}

static void
step (FindPanel *self, int by)
{
  int count = (int) count_matches (self);

  self->step_when_ready = self->indexing != NULL;
  if (count)
    go_to_match (self->current < 0 && by < 0 ? count - 1 : (self->current + by + count) % count,
                 self);
}

static void
search (FindPanel *self)
{
  const char *query = gtk_editable_get_text (self->entry);

  if (self->inspector->closed)
    return;
  g_clear_pointer (&self->matches, g_ptr_array_unref);
  self->matches = self->index ? ortho_search_index_find (self->index, query) : NULL;
  self->current = -1;
  ortho_list_update (self->list, count_matches (self),
                     !*query ? _ ("Searches text, attributes, dimensions, and the names of blocks "
                                  "and layers, on every sheet")
                     : self->index ? _ ("Nothing that is shown matches")
                                   : "");
  ortho_list_select (self->list, -1);
  ortho_inspector_enable (self->inspector, "find-next", count_matches (self) > 0);
  ortho_inspector_enable (self->inspector, "find-previous", count_matches (self) > 0);
  update_summary (self);
}

static gpointer
build_index (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  return ortho_search_index_new (order->visibility, job);
}

static void
on_indexed (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  FindPanel *self = part;

  self->index = result;
  search (self);
  if (self->step_when_ready)
    step (self, 1);
}

static void
update (FindPanel *self)
{
  static const OrthoErrand errand = { N_ ("Reading the text"), build_index,
                                      (GDestroyNotify) ortho_search_index_unref, on_indexed };

  if (!self->index && !self->indexing && ortho_inspector_shows (self->inspector, self->list))
    ortho_inspector_run (self->inspector, &self->indexing, &errand, (OrthoOrder){ 0 }, self);
  if (!self->inspector->closed)
    ortho_canvas_redraw (self->inspector->canvas);
}

static void
on_changed (FindPanel *self)
{
  update (self);
  search (self);
}

static void
forget_index (FindPanel *self)
{
  ortho_errand_call_off (&self->indexing);
  g_clear_pointer (&self->index, ortho_search_index_unref);
  if (self->list)
    on_changed (self);
}

static void
draw (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  FindPanel *self = data;

  if (!count_matches (self) || !ortho_inspector_owns (self->inspector, cell, cell->sheet))
    return;

  OrthoBox visible = ortho_camera_visible_box (ortho_overlay_get_camera (overlay));
  bool all = ortho_inspector_shows (self->inspector, self->list);
  guint sheet = cell->sheet - cell->scene->sheets;
  g_autoptr (GPtrArray) in_view = g_ptr_array_new ();

  for (guint i = 0; all && i < self->matches->len; i++)
    {
      OrthoMatch *match = self->matches->pdata[i];

      if (match->sheet == sheet && match->kind != ORTHO_MATCH_LAYER
          && ortho_box_overlaps (match->box, visible))
        g_ptr_array_add (in_view, &match->box);
    }
  for (guint i = 0; i < in_view->len; i += 1 + in_view->len / MAX_MARKS)
    ortho_draw_mark (overlay, *(OrthoBox *) in_view->pdata[i], ORTHO_RGBA_MARK, false);
  if (self->current >= 0
      && ((const OrthoMatch *) self->matches->pdata[self->current])->sheet == sheet)
    ortho_draw_mark (overlay, ((const OrthoMatch *) self->matches->pdata[self->current])->box,
                     ORTHO_RGBA_MARK, true);
}

static void
on_enter (FindPanel *self)
{
  step (self, 1);
}

static void
on_stop (FindPanel *self)
{
  gtk_editable_set_text (self->entry, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->inspector->canvas));
}

static GtkWidget *
build_panel (gpointer data)
{
  static const OrthoListFuncs funcs = { fill_row, go_to_match };
  FindPanel *self = data;
  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("find");

  self->list = ORTHO_LIST (gtk_builder_get_object (builder, "list"));
  self->entry = GTK_EDITABLE (gtk_builder_get_object (builder, "entry"));
  self->summary = GTK_LABEL (gtk_builder_get_object (builder, "summary"));
  ortho_list_set_funcs (self->list, &funcs, self);
  ortho_list_follow_entry (self->list, GTK_WIDGET (self->entry));
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_enter), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (on_stop), self);
  g_signal_connect_swapped (self->list, "map", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->list, "unmap", G_CALLBACK (update), self);
  search (self);
  return ortho_inspector_adopt_panel (self->inspector, builder);
}

static void
find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  FindPanel *self = data;

  ortho_page_show_panel (self->inspector->page, "find");
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

static void
find_next (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  step (data, 1);
}

static void
find_previous (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  step (data, -1);
}

static void
clear_panel (gpointer data)
{
  FindPanel *self = data;

  g_clear_pointer (&self->matches, g_ptr_array_unref);
  g_clear_pointer (&self->index, ortho_search_index_unref);
}

void
ortho_find_panel_attach (OrthoInspector *inspector)
{
  static const GActionEntry entries[] = { { "find", find },
                                          { "find-next", find_next },
                                          { "find-previous", find_previous } };
  FindPanel *self = ortho_inspector_add_part (inspector, sizeof *self, clear_panel);

  self->inspector = inspector;
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), self);
  ortho_inspector_enable (inspector, "find-next", false);
  ortho_inspector_enable (inspector, "find-previous", false);
  ortho_canvas_add_overlay (inspector->canvas, draw, self);
  ortho_page_add_panel (inspector->page, "find", _ ("Find"), "edit-find-symbolic", build_panel,
                        self);
  g_signal_connect_swapped (inspector->page, "visibility-changed", G_CALLBACK (forget_index), self);
}
