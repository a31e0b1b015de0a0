/* The tools that take snapped points: the measurements, notes, levelling and calibration. */
#include "ortho-area.h"
#include "ortho-inspector.h"
#include "ortho-snap.h"

#include <glib/gi18n-lib.h>

#define SNAP_RADIUS 11      /* pixels */
#define MAX_REACH_LABEL 160 /* pixels from the pointer */
#define HINT_HEIGHT                                                                                \
  44 /* pixels above the lower edge, clear of the banner and the grid's numbers                    \
      */

typedef struct OrthoMeasuring
{
  OrthoInspector *inspector;
  guint tool;
  guint last_measure; /* the tool that M takes up */
  bool snapping;

  /* What has been clicked. */
  OrthoOutline points;
  const OrthoSheet *sheet;
  const OrthoPrimitive *viewport; /* through which all of them are seen, or NULL */

  /* What is under the pointer. */
  const OrthoCell *cell; /* NULL if the pointer is away */
  OrthoSnap snap;
  OrthoPoint center; /* of the last arc that it passed over */
  bool has_center;
  OrthoPoint reached[4]; /* the nearest lines right, up, left and down; NAN where there is none */
  bool has_reach;

  GCancellable *finding_area;
} OrthoMeasuring;

static const char *
get_tool_id (guint tool)
{
  static const char *const ids[] = { "note", "level", "calibrate", "select" };

  return tool < ORTHO_N_MEASURE_KINDS ? ortho_measure_kind_get_id (tool)
                                      : ids[tool - ORTHO_N_MEASURE_KINDS];
}

static const char *
get_hint (const OrthoMeasuring *self)
{
  guint count = self->points.n_points;

  switch (self->tool)
    {
    case ORTHO_MEASURE_DISTANCE:
      return count ? _ ("Distance: click the second point") : _ ("Distance: click the first point");
    case ORTHO_MEASURE_PATH:
      return count < 2
                 ? _ ("Path: click each corner")
                 : _ ("Path: click the last corner again to finish, or the first to close it");
    case ORTHO_MEASURE_ANGLE:
      return count == 0   ? _ ("Angle: click a point on one leg")
             : count == 1 ? _ ("Angle: click the vertex")
                          : _ ("Angle: click a point on the other leg");
    case ORTHO_MEASURE_RADIUS:
      return _ ("Radius: click a circle or an arc");
    case ORTHO_MEASURE_AREA:
      return _ ("Area: click inside a room or part");
    case ORTHO_MEASURE_POINT:
      return _ ("Coordinates: click a point");
    case ORTHO_TOOL_NOTE:
      return _ ("Note: click an entity or a point");
    case ORTHO_TOOL_LEVEL:
      return _ ("Level: click the line that should lie level");
    default:
      return count ? _ ("Calibrate: click the other end")
                   : _ ("Calibrate: click one end of a known length");
    }
}

static bool
is_on_paper (const OrthoMeasuring *self, const OrthoSheet *sheet, const OrthoPrimitive *viewport)
{
  return !viewport && sheet != ortho_page_get_scene (self->inspector->page)->sheets;
}

static OrthoUnits
get_units (const OrthoMeasuring *self, bool on_paper)
{
  return on_paper ? ortho_units_of_paper (self->cell->sheet)
                  : *ortho_page_get_units (self->inspector->page);
}

static void
forget_points (OrthoMeasuring *self)
{
  ortho_outline_reset (&self->points);
  ortho_canvas_redraw (self->inspector->canvas);
}

/* Keeps the new point level with the last one, or straight above it, on the screen. */
static void
square_up (OrthoMeasuring *self, const OrthoCamera *camera, OrthoPoint last)
{
  OrthoPoint way = ortho_point_sub (self->snap.point, last), axis = ortho_camera_right (camera);

  if (fabs (ortho_point_cross (axis, way)) > fabs (ortho_point_dot (axis, way)))
    axis = ortho_camera_up (camera);
  self->snap.point = ortho_point_step (last, axis, ortho_point_dot (axis, way));
}

static void
reach_out (OrthoMeasuring *self, const OrthoPointer *pointer)
{
  const OrthoCell *cell = pointer->cell;
  OrthoPoint direction = ortho_camera_right (&cell->camera);
  double limit =
      2 * ortho_point_length (cell->camera.viewport) / ortho_camera_scale (&cell->camera);

  for (guint i = 0; i < 4; i++, direction = ortho_point_perp (direction))
    self->reached[i] = ortho_point_step (
        pointer->point, direction,
        ortho_reach (cell->visibility, cell->sheet, pointer->point, direction, limit));
}

static void
on_hover (const OrthoPointer *pointer, gpointer data)
{
  OrthoMeasuring *self = data;

  ortho_canvas_redraw (self->inspector->canvas);
  self->cell =
      pointer && ortho_inspector_owns (self->inspector, pointer->cell, pointer->cell->sheet)
          ? pointer->cell
          : NULL;
  if (!self->cell)
    return;

  const OrthoCell *cell = self->cell;
  guint count = self->sheet == cell->sheet ? self->points.n_points : 0;
  OrthoSnapRequest request = { pointer->point, SNAP_RADIUS / ortho_camera_scale (&cell->camera),
                               count ? &self->points.points[count - 1] : NULL,
                               self->has_center ? &self->center : NULL };
  bool takes_points = self->tool != ORTHO_MEASURE_AREA && self->tool != ORTHO_MEASURE_RADIUS
                      && self->tool != ORTHO_TOOL_LEVEL;

  ortho_snap (cell->visibility, cell->sheet, &request, &self->snap);
  if (self->snap.has_segment && self->snap.segment.kind == ORTHO_SEGMENT_ARC)
    {
      self->center = self->snap.segment.arc.center;
      self->has_center = true;
    }
  if (!takes_points || self->snapping == !!(pointer->modifiers & GDK_CONTROL_MASK))
    {
      self->snap.kind = ORTHO_SNAP_NONE;
      self->snap.point = pointer->point;
      self->snap.viewport = ortho_find_viewport (cell->visibility, cell->sheet, pointer->point);
    }
  if (count && pointer->modifiers & GDK_SHIFT_MASK)
    square_up (self, &cell->camera, *request.from);
  self->has_reach =
      self->tool == ORTHO_MEASURE_AREA
      || (self->tool == ORTHO_MEASURE_DISTANCE && !count && self->snap.kind == ORTHO_SNAP_NONE);
  if (self->has_reach)
    reach_out (self, pointer);
}

/* What a click now would give: the clicked points, and the one under the pointer. False if that
 * is no measurement yet. */
static bool
preview (const OrthoMeasuring *self, OrthoMeasurement *measurement)
{
  const OrthoSnap *snap = &self->snap;
  guint count = self->sheet == self->cell->sheet ? self->points.n_points : 0;
  const OrthoPrimitive *viewport =
      !count || self->viewport == snap->viewport ? snap->viewport : NULL;

  measurement->kind = self->tool == ORTHO_TOOL_CALIBRATE ? ORTHO_MEASURE_DISTANCE : self->tool;
  if (measurement->kind >= ORTHO_N_MEASURE_KINDS || measurement->kind == ORTHO_MEASURE_AREA)
    return false;
  if (measurement->kind == ORTHO_MEASURE_RADIUS)
    {
      if (!snap->has_segment || snap->segment.kind != ORTHO_SEGMENT_ARC
          || !ortho_arc_is_circular (&snap->segment.arc))
        return false;
      viewport = snap->segment_viewport;
      ortho_outline_add (&measurement->shape, snap->segment.arc.center);
      ortho_outline_add (&measurement->shape, ortho_segment_at (&snap->segment, snap->t));
    }
  else
    {
      for (guint i = 0; i < count; i++)
        ortho_outline_add (&measurement->shape, self->points.points[i]);
      ortho_outline_add (&measurement->shape, snap->point);
    }
  ortho_outline_end_ring (&measurement->shape);
  if (measurement->shape.n_points < ortho_measure_kind_count_points (measurement->kind))
    return false;

  OrthoTransform to_model = ortho_viewport_to_model (viewport);

  measurement->on_paper = is_on_paper (self, self->cell->sheet, viewport);
  ortho_measurement_evaluate (measurement, &to_model);
  return true;
}

/* Takes the shape of @measurement. */
static void
keep (OrthoMeasuring *self, const OrthoSheet *sheet, OrthoMeasurement measurement)
{
  OrthoMemo *memo = ortho_memo_new (ORTHO_MEMO_MEASUREMENT, NULL, "", sheet);

  memo->measurement = measurement;
  forget_points (self);
  ortho_inspector_keep (self->inspector, memo);
}

static void
finish_path (OrthoMeasuring *self)
{
  OrthoTransform to_model = ortho_viewport_to_model (self->viewport);
  OrthoMeasurement path = { ORTHO_MEASURE_PATH, self->points,
                            is_on_paper (self, self->sheet, self->viewport) };

  self->points = (OrthoOutline){ 0 };
  ortho_outline_end_ring (&path.shape);
  ortho_measurement_evaluate (&path, &to_model);
  keep (self, self->sheet, path);
}

static gpointer
find_area (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  return ortho_area_find (order->visibility, order->sheet, order->point, -1, job, error);
}

static void
on_area_found (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  OrthoMeasuring *self = part;
  g_autoptr (OrthoArea) area = result;

  if (!area)
    {
      if (error->domain == ORTHO_AREA_ERROR)
        ortho_page_toast (self->inspector->page, error->message, NULL, NULL);
      return;
    }

  bool on_paper = is_on_paper (self, order->sheet, area->viewport);
  OrthoUnits units = on_paper ? ortho_units_of_paper (order->sheet) : order->units;
  g_autofree char *gap = ortho_units_format_length (&units, area->widest_gap);
  g_autofree char *message =
      g_strdup_printf (_ ("The outline has gaps of up to %s, which were bridged"), gap);

  if (area->widest_gap > 0)
    ortho_page_toast (self->inspector->page, message, NULL, NULL);
  keep (self, order->sheet,
        (OrthoMeasurement){ ORTHO_MEASURE_AREA, area->outline, on_paper, area->perimeter, 0,
                            area->area, order->point, area->islands });
  area->outline = (OrthoOutline){ 0 };
}

static bool
is_near (const OrthoMeasuring *self, OrthoPoint point)
{
  return ortho_point_distance (self->snap.point, point) * ortho_camera_scale (&self->cell->camera)
         < (self->snap.kind < ORTHO_SNAP_NEAREST ? 1e-6 : 4);
}

static void
add_point (OrthoMeasuring *self)
{
  OrthoMeasurement measurement = { 0 };
  guint count = self->points.n_points;

  if (count && is_near (self, self->points.points[count - 1]))
    {
      if (self->tool == ORTHO_MEASURE_PATH && count > 1)
        finish_path (self);
    }
  else if (self->tool == ORTHO_MEASURE_PATH && count > 2 && is_near (self, self->points.points[0]))
    {
      ortho_outline_add (&self->points, self->points.points[0]);
      finish_path (self);
    }
  else if (self->tool == ORTHO_MEASURE_PATH || !preview (self, &measurement))
    {
      self->viewport = !count || self->viewport == self->snap.viewport ? self->snap.viewport : NULL;
      if (self->tool != ORTHO_MEASURE_RADIUS)
        ortho_outline_add (&self->points, self->snap.point);
    }
  else if (self->tool != ORTHO_TOOL_CALIBRATE)
    {
      keep (self, self->sheet, measurement);
      return;
    }
  else if (measurement.on_paper)
    {
      forget_points (self);
      ortho_page_toast (self->inspector->page, _ ("Calibrate in the model or inside one viewport"),
                        NULL, NULL);
    }
  else
    {
      ortho_inspector_use_tool (self->inspector, ORTHO_TOOL_SELECT);
      ortho_inspector_calibrate (self->inspector, measurement.length);
    }
  ortho_outline_clear (&measurement.shape);
}

static void
pin_note (OrthoMeasuring *self, const OrthoCell *cell)
{
  g_autoptr (OrthoItems) hits = ortho_pick (cell->visibility, cell->sheet, self->snap.point,
                                            ORTHO_PICK_RADIUS / ortho_camera_scale (&cell->camera));
  OrthoAnchor anchor =
      ortho_anchor_at (self->snap.point, hits->list->len ? ortho_items_get (hits, 0) : NULL);

  ortho_inspector_use_tool (self->inspector, ORTHO_TOOL_SELECT);
  ortho_inspector_ask_note (self->inspector, cell->sheet, anchor);
}

static void
on_click (const OrthoPointer *pointer, int count, gpointer data)
{
  static const OrthoErrand area = { N_ ("Finding the outline"), find_area,
                                    (GDestroyNotify) ortho_area_free, on_area_found };
  OrthoMeasuring *self = data;

  /* The second click of a double one would only repeat the first, except that it ends a path. */
  if (count > 1 && self->tool != ORTHO_MEASURE_PATH && !pointer->by_keyboard)
    return;
  on_hover (pointer, self);
  if (!self->cell)
    return;
  if (self->sheet != pointer->cell->sheet)
    forget_points (self);
  self->sheet = pointer->cell->sheet;
  if (self->tool == ORTHO_MEASURE_AREA)
    ortho_inspector_run (self->inspector, &self->finding_area, &area,
                         (OrthoOrder){ .sheet = self->sheet, .point = pointer->point }, self);
  else if (self->tool == ORTHO_TOOL_NOTE)
    pin_note (self, pointer->cell);
  else if (self->tool != ORTHO_TOOL_LEVEL)
    add_point (self);
  else if (self->snap.has_segment)
    {
      ortho_canvas_level (self->inspector->canvas,
                          ortho_segment_tangent (&self->snap.segment, self->snap.t));
      ortho_inspector_use_tool (self->inspector, ORTHO_TOOL_SELECT);
    }
  self->has_reach &= self->points.n_points == 0;
}

static bool
on_key (guint keyval, GdkModifierType modifiers, gpointer data)
{
  OrthoMeasuring *self = data;

  if (!self->points.n_points || (keyval != GDK_KEY_Escape && keyval != GDK_KEY_BackSpace))
    return false;
  if (keyval == GDK_KEY_BackSpace)
    self->points.n_points--;
  else if (self->tool == ORTHO_MEASURE_PATH && self->points.n_points > 1)
    finish_path (self);
  else
    forget_points (self);
  ortho_canvas_redraw (self->inspector->canvas);
  return true;
}

static void
set_tool (OrthoMeasuring *self, guint tool)
{
  self->tool = tool;
  self->cell = NULL;
  forget_points (self);
  ortho_inspector_set_state (self->inspector, "tool", g_variant_new_string (get_tool_id (tool)));
}

static void
on_leave (gpointer data)
{
  set_tool (data, ORTHO_TOOL_SELECT);
}

void
ortho_inspector_use_tool (OrthoInspector *inspector, guint tool)
{
  static const OrthoTool canvas_tool = { "crosshair", on_hover, on_click, .key = on_key,
                                         .leave = on_leave };
  OrthoMeasuring *self = inspector->measuring;

  ortho_canvas_set_tool (inspector->canvas, tool == ORTHO_TOOL_SELECT ? NULL : &canvas_tool, self);
  set_tool (self, tool);
  if (tool == ORTHO_TOOL_SELECT)
    return;
  if (tool < ORTHO_N_MEASURE_KINDS && tool != ORTHO_MEASURE_AREA)
    self->last_measure = tool;
  gtk_widget_grab_focus (GTK_WIDGET (inspector->canvas));
  on_hover (ortho_canvas_get_pointer (inspector->canvas), self);
}

static OrthoPoint
get_hint_place (const OrthoOverlay *overlay, int line)
{
  OrthoPoint size = ortho_overlay_get_camera (overlay)->viewport;

  return ortho_point (size.x / 2, size.y - HINT_HEIGHT - 28 * line);
}

/* Each way's length on its line, and the whole width and height above the hint. */
static void
draw_reach (const OrthoMeasuring *self, OrthoOverlay *overlay)
{
  static const OrthoPoint least[] = { { 50, -14 }, { 0, -24 }, { -50, -14 }, { 0, 30 } };
  OrthoTransform to_model = ortho_viewport_to_model (self->snap.viewport);
  OrthoUnits units = get_units (self, is_on_paper (self, self->cell->sheet, self->snap.viewport));
  OrthoPoint from = self->snap.point,
             pixel = ortho_camera_to_pixel (ortho_overlay_get_camera (overlay), from);
  double scale = ortho_camera_scale (ortho_overlay_get_camera (overlay)),
         stretch = ortho_transform_stretch (&to_model);
  double step =
      pow (10, floor (log10 (stretch / scale))); /* finer digits than a pixel would mean nothing */
  g_autoptr (GString) spans = g_string_new (NULL);

  for (guint i = 0; i < 4; i++)
    {
      double length = ortho_point_distance (from, self->reached[i]);
      double span = ortho_point_distance (self->reached[i], self->reached[i ^ 2]);

      if (!isfinite (length))
        continue;

      g_autofree char *text =
          ortho_units_format_length (&units, round (length * stretch / step) * step);
      g_autofree char *whole =
          i < 2 && isfinite (span) ? ortho_units_format_length (&units, span * stretch) : NULL;
      double out = MIN (length * scale / 2, MAX_REACH_LABEL);
      OrthoPoint offset =
          i % 2
              ? ortho_point (0, copysign (MAX (out, fabs (least[i].y)) + (i == 1) * 14, least[i].y))
              : ortho_point (copysign (MAX (out, fabs (least[i].x)), least[i].x), least[i].y);

      ortho_overlay_dashed_line (overlay, from, self->reached[i],
                                 (OrthoPen){ ORTHO_RGBA_MEASURE, 1.5F });
      ortho_overlay_marker (overlay, self->reached[i], ORTHO_MARKER_DOT, 6, ORTHO_RGBA_MEASURE);
      ortho_draw_plate (overlay, ortho_point_add (pixel, offset), text, false);
      if (whole)
        g_string_append_printf (spans, "%s%s %s", spans->len ? "   " : "", i ? "↕" : "↔", whole);
    }
  if (spans->len)
    ortho_draw_plate (overlay, get_hint_place (overlay, 1), spans->str, true);
}

static void
draw_snap (const OrthoMeasuring *self, OrthoOverlay *overlay)
{
  static const OrthoMarker markers[] = { ORTHO_MARKER_SQUARE,   ORTHO_MARKER_CROSS,
                                         ORTHO_MARKER_CIRCLE,   ORTHO_MARKER_TRIANGLE,
                                         ORTHO_MARKER_DIAMOND,  ORTHO_MARKER_RIGHT_ANGLE,
                                         ORTHO_MARKER_HOURGLASS };
  const OrthoSnap *snap = &self->snap;

  if (snap->has_segment
      && (self->tool == ORTHO_TOOL_LEVEL
          || (self->tool == ORTHO_MEASURE_RADIUS && snap->segment.kind == ORTHO_SEGMENT_ARC)))
    ortho_draw_segment (overlay, &snap->segment, (OrthoPen){ ORTHO_RGBA_MEASURE, 3 });
  if (self->has_center && self->snapping && self->tool != ORTHO_MEASURE_AREA
      && self->tool != ORTHO_TOOL_LEVEL)
    ortho_overlay_marker (overlay, self->center, ORTHO_MARKER_PLUS, 8, ORTHO_RGBA_MARK);
  if (snap->kind == ORTHO_SNAP_NONE)
    return;
  ortho_overlay_marker (overlay, snap->point, markers[snap->kind], 15, ORTHO_RGBA_MARK);
  ortho_overlay_label (
      overlay,
      &(OrthoLabel){ ortho_box_around (snap->point, 9 / ortho_camera_scale (&self->cell->camera)),
                     ortho_snap_kind_get_name (snap->kind), 5, ORTHO_RGBA_MARK,
                     .priority = ORTHO_LABEL_TOOL });
}

static void
draw (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  OrthoMeasuring *self = data;
  OrthoMeasurement measurement = { 0 };
  const OrthoOutline *shape = &self->points;

  if (self->tool == ORTHO_TOOL_SELECT || !ortho_inspector_owns (self->inspector, cell, cell->sheet))
    return;
  if (cell == ortho_canvas_get_active_cell (self->inspector->canvas))
    ortho_draw_plate (overlay, get_hint_place (overlay, 0), get_hint (self), false);
  if (self->cell && self->cell->sheet == cell->sheet)
    {
      draw_snap (self, overlay);
      if (self->has_reach && self->cell == cell)
        draw_reach (self, overlay);
      if (preview (self, &measurement)
          && !(shape->n_points == 1 && is_near (self, shape->points[0])))
        {
          OrthoUnits units = get_units (self, measurement.on_paper);

          ortho_draw_measurement (overlay, &measurement, &units, "", 0, true);
        }
      else if (measurement.shape.n_points > 1)
        shape = &measurement.shape;
    }
  for (guint i = 0; cell->sheet == self->sheet && i < shape->n_points; i++)
    {
      ortho_overlay_marker (overlay, shape->points[i], ORTHO_MARKER_DOT, 7, ORTHO_RGBA_MEASURE);
      ortho_overlay_line (overlay, shape->points[i ? i - 1 : 0], shape->points[i],
                          (OrthoPen){ ORTHO_RGBA_MEASURE, 2 });
    }
  ortho_outline_clear (&measurement.shape);
}

/* Choosing the tool in hand puts it down. */
static void
choose_tool (GSimpleAction *action, GVariant *id, gpointer data)
{
  OrthoMeasuring *self = data;
  guint tool = 0;

  while (tool < ORTHO_TOOL_SELECT
         && !g_str_equal (get_tool_id (tool), g_variant_get_string (id, NULL)))
    tool++;
  ortho_inspector_use_tool (self->inspector, tool == self->tool ? ORTHO_TOOL_SELECT : tool);
}

static void
measure (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoMeasuring *self = data;
  guint next = (self->tool + 1 + (self->tool + 1 == ORTHO_MEASURE_AREA)) % ORTHO_N_MEASURE_KINDS;

  ortho_inspector_use_tool (self->inspector,
                            self->tool == self->last_measure ? next : self->last_measure);
}

static void
set_snapping (GSimpleAction *action, GVariant *state, gpointer data)
{
  ((OrthoMeasuring *) data)->snapping = g_variant_get_boolean (state);
  g_simple_action_set_state (action, state);
}

static void
on_sheet_changed (OrthoMeasuring *self)
{
  self->cell = NULL;
  self->has_center = false;
}

static void
on_scene_changed (OrthoMeasuring *self)
{
  ortho_errand_call_off (&self->finding_area);
  forget_points (self);
}

static void
clear_measuring (gpointer data)
{
  ortho_outline_clear (&((OrthoMeasuring *) data)->points);
}

void
ortho_measuring_attach (OrthoInspector *inspector)
{
  static const GActionEntry entries[] = {
    { "tool", choose_tool, "s", "'select'" },
    { "measure", measure },
    { "snap", NULL, NULL, "true", set_snapping },
  };
  OrthoMeasuring *self = inspector->measuring =
      ortho_inspector_add_part (inspector, sizeof *self, clear_measuring);

  self->inspector = inspector;
  self->tool = ORTHO_TOOL_SELECT;
  self->snapping = true;
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), self);
  ortho_canvas_add_overlay (inspector->canvas, draw, self);
  g_signal_connect_swapped (inspector->page, "scene-changed", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_swapped (inspector->page, "sheet-changed", G_CALLBACK (on_sheet_changed), self);
}
