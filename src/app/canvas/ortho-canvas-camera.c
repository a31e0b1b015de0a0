/* How cameras move: at once or in a flight, together when linked, and back through history. */
#include "ortho-canvas-private.h"

#include <adwaita.h>

/* Shares of the cell, on each side. Between them, the margin is what clears the banner. */
#define LEAST_FIT_MARGIN 0.05
#define MOST_FIT_MARGIN 0.12
#define BANNER_REACH 40 /* pixels */

/* µs. Moves that follow each other more closely than the pause make one view in the history. */
#define FLIGHT_TIME 280000.0
#define HISTORY_PAUSE 800000

void
ortho_cell_journey_init (OrthoCellState *cell)
{
  cell->journey.whole = cell->journey.fitted = ORTHO_BOX_EMPTY;
  cell->journey.sheet_cameras = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

void
ortho_cell_journey_clear (OrthoCellState *cell)
{
  g_clear_pointer (&cell->journey.sheet_cameras, g_hash_table_unref);
}

void
ortho_cell_forget_views (OrthoCellState *cell)
{
  cell->journey.history = (OrthoHistory){ 0 };
  cell->journey.last_move = 0;
  g_hash_table_remove_all (cell->journey.sheet_cameras);
}

static void
set_view (OrthoCellState *cell, const OrthoCamera *camera)
{
  OrthoPoint viewport = cell->public.camera.viewport;

  cell->public.camera = *camera;
  cell->public.camera.viewport = viewport;
  ortho_camera_constrain (&cell->public.camera);
}

void
ortho_cell_copy_view (OrthoCellState *cell, const OrthoCellState *from)
{
  ortho_cell_forget_views (cell);
  set_view (cell, &from->public.camera);
  cell->journey.whole = from->journey.whole;
  cell->journey.fitted = from->journey.fitted;
}

static void
fit_turned (OrthoCamera *camera, OrthoBox box)
{
  ortho_camera_fit_turned (
      camera, box, CLAMP (BANNER_REACH / camera->viewport.y, LEAST_FIT_MARGIN, MOST_FIT_MARGIN));
}

void
ortho_cell_set_viewport (OrthoCellState *cell, OrthoPoint viewport)
{
  cell->public.camera.viewport = viewport;
  fit_turned (&cell->public.camera, cell->journey.fitted);
}

static OrthoCamera
fit_upright (const OrthoCellState *cell)
{
  OrthoCamera camera = ortho_camera_initial (cell->public.camera.viewport);

  fit_turned (&camera, cell->journey.whole);
  return camera;
}

double
ortho_cell_get_zoom (const OrthoCellState *cell)
{
  return fit_upright (cell).half_extent / cell->public.camera.half_extent;
}

void
ortho_cell_measure_sheet (OrthoCellState *cell)
{
  const OrthoSheet *sheet = cell->public.sheet;

  cell->journey.whole =
      sheet ? ortho_fitting_box (cell->public.visibility, sheet, NULL) : ORTHO_BOX_EMPTY;
}

void
ortho_cell_enter_sheet (OrthoCellState *cell)
{
  const OrthoSheet *sheet = cell->public.sheet;
  const OrthoCamera *last =
      sheet ? g_hash_table_lookup (cell->journey.sheet_cameras, sheet->layout->name) : NULL;
  OrthoCamera fitted = fit_upright (cell);

  set_view (cell, last ? last : &fitted);
  cell->journey.fitted = last ? ORTHO_BOX_EMPTY : cell->journey.whole;
}

static OrthoView
current_view (OrthoCanvas *self)
{
  return (OrthoView){ self->active->public.camera, ortho_canvas_get_sheet_index (self) };
}

static void
record_view (OrthoCanvas *self)
{
  OrthoView view = current_view (self);

  ortho_history_record (&self->active->journey.history, &view);
  self->active->journey.last_move = 0;
}

void
ortho_canvas_leave_sheet (OrthoCanvas *self)
{
  OrthoCellState *cell = self->active;
  const char *name = cell->public.sheet->layout->name;

  ortho_canvas_land (self);
  record_view (self);
  if (ortho_canvas_is_fitted (self) && cell->public.camera.angle == 0)
    g_hash_table_remove (cell->journey.sheet_cameras, name);
  else
    g_hash_table_insert (cell->journey.sheet_cameras, g_strdup (name),
                         g_memdup2 (&cell->public.camera, sizeof (OrthoCamera)));
}

static void
follow_active (OrthoCanvas *self, OrthoCellState *cell)
{
  const OrthoCellState *leader = self->active;

  set_view (cell, &leader->public.camera);
  cell->public.camera.half_extent *=
      ortho_camera_scale (&cell->public.camera) / ortho_camera_scale (&leader->public.camera);
  cell->journey.fitted = ORTHO_BOX_EMPTY;
}

void
ortho_canvas_view_changed (OrthoCanvas *self)
{
  for (EACH_CELL (cell, self))
    if (self->linked && cell != self->active && ortho_cells_share_coordinates (cell, self->active))
      follow_active (self, cell);
  ortho_canvas_request_pictures (self);
  ortho_canvas_refresh_pointer (self);
  ortho_canvas_update_actions (self);
  ortho_canvas_describe_soon (self);
  g_signal_emit_by_name (self, "view-changed");
}

void
ortho_canvas_land (OrthoCanvas *self)
{
  if (!self->flight.tick)
    return;
  gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->flight.tick);
  self->flight.tick = 0;
  set_view (self->active, &self->flight.to);
  ortho_canvas_view_changed (self);
}

OrthoCamera
ortho_canvas_begin_move (OrthoCanvas *self)
{
  gint64 now = g_get_monotonic_time ();

  ortho_canvas_land (self);
  if (!self->active->journey.last_move || now - self->active->journey.last_move > HISTORY_PAUSE)
    record_view (self);
  self->active->journey.last_move = now;
  return self->active->public.camera;
}

void
ortho_canvas_set_camera (OrthoCanvas *self, const OrthoCamera *camera)
{
  OrthoCamera wanted = *camera; /* it may be the cell's own */

  ortho_canvas_land (self);
  set_view (self->active, &wanted);
  self->active->journey.fitted = ORTHO_BOX_EMPTY;
  ortho_canvas_view_changed (self);
}

static gboolean
fly_on (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  OrthoCanvas *self = ORTHO_CANVAS (widget);
  double t = (gdk_frame_clock_get_frame_time (clock) - self->flight.start) / FLIGHT_TIME;

  if (t >= 1)
    {
      ortho_canvas_land (self);
      return G_SOURCE_REMOVE;
    }
  self->active->public.camera = ortho_camera_between (
      &self->flight.from, &self->flight.to, adw_easing_ease (ADW_EASE_IN_OUT_SINE, MAX (t, 0)));
  ortho_canvas_view_changed (self);
  return G_SOURCE_CONTINUE;
}

/* @fitted is as in OrthoCellJourney. */
static void
take_off (OrthoCanvas *self, OrthoCamera to, OrthoBox fitted)
{
  GtkWidget *widget = GTK_WIDGET (self);
  OrthoCamera from = self->active->public.camera;

  to.viewport = from.viewport;
  ortho_camera_constrain (&to);
  self->active->journey.fitted = fitted;
  if (gtk_widget_get_mapped (widget) && adw_get_enable_animations (widget)
      && !ortho_camera_same_view (&from, &to))
    self->flight = (OrthoFlight){ gtk_widget_add_tick_callback (widget, fly_on, NULL, NULL),
                                  g_get_monotonic_time (), from, to };
  else
    set_view (self->active, &to);
  ortho_canvas_view_changed (self);
}

static OrthoCamera
begin_flight (OrthoCanvas *self)
{
  ortho_canvas_land (self);
  record_view (self);
  return self->active->public.camera;
}

void
ortho_canvas_fly_to (OrthoCanvas *self, const OrthoCamera *camera)
{
  OrthoCamera wanted = *camera;

  begin_flight (self);
  take_off (self, wanted, ORTHO_BOX_EMPTY);
}

void
ortho_canvas_fly_to_box (OrthoCanvas *self, OrthoBox box, double share)
{
  g_return_if_fail (share > 0);

  OrthoCamera camera = begin_flight (self);

  ortho_camera_fit (&camera, box, (1 - share) / 2);
  take_off (self, camera, ORTHO_BOX_EMPTY);
}

void
ortho_canvas_level (OrthoCanvas *self, OrthoPoint direction)
{
  OrthoCamera camera = begin_flight (self);

  ortho_camera_level (&camera, direction);
  take_off (self, camera, ORTHO_BOX_EMPTY);
}

void
ortho_canvas_fit (OrthoCanvas *self)
{
  const OrthoCell *cell = &self->active->public;
  OrthoCamera camera = ortho_camera_initial (cell->camera.viewport);

  camera.angle = begin_flight (self).angle;

  OrthoTransform rotation = ortho_camera_rotation (&camera);
  OrthoBox box =
      cell->sheet ? ortho_fitting_box (cell->visibility, cell->sheet, &rotation) : ORTHO_BOX_EMPTY;

  if (camera.angle == 0)
    self->active->journey.whole = box; /* layers may have been switched since */
  fit_turned (&camera, box);
  take_off (self, camera, box);
}

bool
ortho_canvas_is_fitted (OrthoCanvas *self)
{
  return !ortho_box_is_empty (self->active->journey.fitted);
}

void
ortho_canvas_step_history (OrthoCanvas *self, bool forward)
{
  OrthoCellState *cell = self->active;

  ortho_canvas_land (self);

  OrthoHistory history = cell->journey.history;
  OrthoView view = current_view (self);
  bool same_sheet = true;

  if (!ortho_history_step (&history, &view, forward))
    return;
  if (cell->public.scene && !cell->has_content && view.sheet < cell->public.scene->n_sheets)
    {
      same_sheet = view.sheet == ortho_canvas_get_sheet_index (self);
      ortho_canvas_set_sheet (self, &cell->public.scene->sheets[view.sheet]);
    }

  /* Set only now, as the change of sheet records a view of its own. */
  cell->journey.history = history;
  cell->journey.last_move = 0;
  if (same_sheet)
    take_off (self, view.camera, ORTHO_BOX_EMPTY);
  else
    ortho_canvas_set_camera (self, &view.camera);
}
