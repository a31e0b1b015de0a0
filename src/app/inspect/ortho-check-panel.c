/* The findings of a check, listed and marked in the drawing while the panel shows. */
#include "ortho-check.h"
#include "ortho-inspector.h"
#include "ortho-list.h"

#include <glib/gi18n-lib.h>

#define MAX_MARKS 1000 /* in one frame; of more, an even share is marked */

typedef struct
{
  OrthoInspector *inspector;
  OrthoList *list;
  GtkLabel *summary;
  OrthoCheck *check;
  GCancellable *checking;
  int current; /* or -1 */
} CheckPanel;

static const OrthoFinding *
get_finding (const CheckPanel *self, guint index)
{
  return &g_array_index (self->check->findings, OrthoFinding, index);
}

static void
fill_row (guint index, OrthoRow *row, gpointer data)
{
  CheckPanel *self = data;
  const OrthoFinding *finding = get_finding (self, index);
  OrthoUnits units =
      ortho_inspector_get_units (self->inspector, ortho_page_get_sheet (self->inspector->page));
  g_autofree char *place = ortho_units_format_point (&units, finding->point);

  *row = (OrthoRow){ g_strconcat (ortho_finding_kind_get_name (finding->kind), " · ",
                                  ortho_entity_type_name (finding->entity), NULL),
                     g_strconcat (place, " · ", finding->layer->record.name, NULL) };
}

static void
go_to_finding (guint index, gpointer data)
{
  CheckPanel *self = data;
  const OrthoFinding *finding = get_finding (self, index);

  self->current = (int) index;
  ortho_canvas_fly_to_box (self->inspector->canvas,
                           ortho_box_around (finding->point, ortho_box_span (finding->box) / 2),
                           0.5);
  ortho_canvas_redraw (self->inspector->canvas);
}

static void
show_findings (CheckPanel *self)
{
  g_autofree char *summary = self->check ? ortho_check_summarize (self->check) : NULL;
  guint count = self->check ? self->check->findings->len : 0;

  if (!self->list)
    return;
  gtk_label_set_text (self->summary, summary ? summary : "");
  gtk_widget_set_visible (GTK_WIDGET (self->summary), count > 0);
  ortho_list_update (self->list, count, summary ? summary : "");
  ortho_canvas_redraw (self->inspector->canvas);
}

static gpointer
check (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  return ortho_check_new (order->visibility, order->sheet, &order->units, 0, job);
}

static void
on_checked (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  ((CheckPanel *) part)->check = result;
  show_findings (part);
}

static void
update (CheckPanel *self)
{
  static const OrthoErrand errand = { N_ ("Checking"), check, (GDestroyNotify) ortho_check_free,
                                      on_checked };

  if (!self->check && !self->checking && ortho_inspector_shows (self->inspector, self->list))
    ortho_inspector_run (self->inspector, &self->checking, &errand, (OrthoOrder){ 0 }, self);
  if (!self->inspector->closed)
    ortho_canvas_redraw (self->inspector->canvas);
}

static void
check_again (CheckPanel *self)
{
  self->current = -1;
  ortho_errand_call_off (&self->checking);
  g_clear_pointer (&self->check, ortho_check_free);
  show_findings (self);
  if (self->list)
    update (self);
}

static void
draw (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  static const OrthoMarker markers[] = { ORTHO_MARKER_CIRCLE, ORTHO_MARKER_SQUARE,
                                         ORTHO_MARKER_DIAMOND, ORTHO_MARKER_CROSS,
                                         ORTHO_MARKER_TRIANGLE };
  CheckPanel *self = data;
  guint in_view = 0;
  OrthoBox visible = ortho_camera_visible_box (ortho_overlay_get_camera (overlay));

  if (!self->check || !ortho_inspector_shows (self->inspector, self->list)
      || !ortho_inspector_owns (self->inspector, cell,
                                ortho_page_get_sheet (self->inspector->page)))
    return;
  for (guint i = 0; i < self->check->findings->len; i++)
    in_view += ortho_box_contains (visible, get_finding (self, i)->point);
  for (guint i = 0, seen = 0; i < self->check->findings->len; i++)
    if (ortho_box_contains (visible, get_finding (self, i)->point)
        && seen++ % (1 + in_view / MAX_MARKS) == 0)
      ortho_overlay_marker (overlay, get_finding (self, i)->point,
                            markers[get_finding (self, i)->kind], 12, ORTHO_RGBA_FAULT);
  if (self->current < 0)
    return;

  const OrthoFinding *finding = get_finding (self, self->current);
  OrthoBox box =
      finding->kind == ORTHO_FINDING_OPEN_END ? ortho_box_around (finding->point, 0) : finding->box;

  ortho_draw_mark (overlay, box, ORTHO_RGBA_FAULT, true);
  ortho_overlay_label (overlay, &(OrthoLabel){ ortho_box_around (finding->point, 0),
                                               ortho_finding_kind_get_name (finding->kind),
                                               .color = ORTHO_RGBA_FAULT,
                                               .priority = ORTHO_LABEL_MARK, .filled = true });
}

static GtkWidget *
build_panel (gpointer data)
{
  static const OrthoListFuncs funcs = { fill_row, go_to_finding };
  CheckPanel *self = data;
  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("check");

  self->list = ORTHO_LIST (gtk_builder_get_object (builder, "list"));
  self->summary = GTK_LABEL (gtk_builder_get_object (builder, "summary"));
  ortho_list_set_funcs (self->list, &funcs, self);
  g_signal_connect_swapped (self->list, "map", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->list, "unmap", G_CALLBACK (update), self);
  return ortho_inspector_adopt_panel (self->inspector, builder);
}

static void
clear_panel (gpointer data)
{
  g_clear_pointer (&((CheckPanel *) data)->check, ortho_check_free);
}

void
ortho_check_panel_attach (OrthoInspector *inspector)
{
  static const char *const signals[] = { "visibility-changed", "sheet-changed", "units-changed" };
  CheckPanel *self = ortho_inspector_add_part (inspector, sizeof *self, clear_panel);

  self->inspector = inspector;
  self->current = -1;
  ortho_canvas_add_overlay (inspector->canvas, draw, self);
  ortho_page_add_panel (inspector->page, "check", _ ("Check"), "ortho-check-symbolic", build_panel,
                        self);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_swapped (inspector->page, signals[i], G_CALLBACK (check_again), self);
}
