/* How notes and measurements look on the canvas. */
#include "ortho-markup.h"

#include "ortho-inspector.h"

#define ANGLE_ARC 32 /* pixels */

static OrthoPoint
get_label_anchor (const OrthoMeasurement *measurement)
{
  const OrthoPoint *points = measurement->shape.points;

  switch (measurement->kind)
    {
    case ORTHO_MEASURE_DISTANCE:
    case ORTHO_MEASURE_RADIUS:
      return ortho_point_mix (points[0], points[1], 0.5);
    case ORTHO_MEASURE_ANGLE:
      return points[1];
    case ORTHO_MEASURE_AREA:
      return measurement->vector;
    default:
      return points[measurement->shape.n_points - 1];
    }
}

static char *
get_label (const OrthoMeasurement *measurement, const OrthoUnits *units, const char *name,
           bool details)
{
  g_autofree char *value = ortho_measurement_format (measurement, units);
  g_autofree char *rest = details || measurement->area > 0
                              ? ortho_measurement_format_details (measurement, units)
                              : NULL;

  return g_strconcat (name, *name ? ": " : "", value, rest && *rest ? "\n" : NULL, rest, NULL);
}

static void
draw_area (OrthoOverlay *overlay, const OrthoOutline *shape, OrthoPen pen)
{
  g_autofree OrthoCurve *curves = g_new (OrthoCurve, shape->n_rings);
  g_autofree OrthoLoop *loops = g_new (OrthoLoop, shape->n_rings);

  for (guint i = 0, start = 0; i < shape->n_rings; start = shape->ends[i++])
    {
      curves[i] = ortho_curve_polyline (shape->points + start, NULL, shape->ends[i] - start, true);
      loops[i] = (OrthoLoop){ &curves[i], 1 };
    }
  ortho_overlay_region (overlay, &(OrthoRegion){ loops, shape->n_rings }, NULL,
                        ortho_rgba_with_alpha (pen.color, 0.25), pen);
}

static void
draw_angle_arc (OrthoOverlay *overlay, const OrthoPoint *points, OrthoPen pen)
{
  OrthoPoint a = ortho_point_sub (points[0], points[1]), b = ortho_point_sub (points[2], points[1]);
  double radius = fmin (ANGLE_ARC / ortho_camera_scale (ortho_overlay_get_camera (overlay)),
                        fmin (ortho_point_length (a), ortho_point_length (b)));
  OrthoArc arc = ortho_arc_circular (points[1], radius, ortho_point_angle (a),
                                     atan2 (ortho_point_cross (a, b), ortho_point_dot (a, b)));
  OrthoCurve curve = ortho_curve_arc (&arc);

  ortho_overlay_curve (overlay, &curve, NULL, pen);
}

void
ortho_draw_measurement (OrthoOverlay *overlay, const OrthoMeasurement *measurement,
                        const OrthoUnits *units, const char *name, guint32 id, bool details)
{
  const OrthoOutline *shape = &measurement->shape;
  OrthoPen pen = { ORTHO_RGBA_MEASURE, 2 };
  g_autofree char *label = get_label (measurement, units, name, details);

  if (measurement->area > 0)
    draw_area (overlay, shape, pen);
  for (guint i = 0; measurement->kind != ORTHO_MEASURE_AREA && i < shape->n_points; i++)
    {
      ortho_overlay_marker (overlay, shape->points[i], ORTHO_MARKER_DOT, 7, pen.color);
      if (i > 0)
        ortho_overlay_line (overlay, shape->points[i - 1], shape->points[i], pen);
    }
  if (measurement->kind == ORTHO_MEASURE_ANGLE)
    draw_angle_arc (overlay, shape->points, pen);
  ortho_overlay_label (overlay, &(OrthoLabel){ ortho_box_around (get_label_anchor (measurement), 0),
                                               label, id, ORTHO_RGBA_MEASURE, details,
                                               ORTHO_LABEL_MEASUREMENT, .filled = true });
}

static void
draw (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  OrthoInspector *inspector = data;

  if (!inspector->store || !ortho_inspector_owns (inspector, cell, cell->sheet))
    return;

  const GPtrArray *memos = ortho_store_get_memos (inspector->store);
  OrthoBox visible = ortho_camera_visible_box (ortho_overlay_get_camera (overlay));
  bool measuring = ortho_canvas_get_tool (inspector->canvas) != NULL;

  for (guint i = 0; i < memos->len; i++)
    {
      const OrthoMemo *memo = memos->pdata[i];
      const OrthoOutline *shape = &memo->measurement.shape;
      OrthoUnits units =
          ortho_memo_get_units (memo, cell->scene, ortho_page_get_units (inspector->page));
      OrthoPoint pin = ortho_inspector_locate (inspector, memo)->point;

      if (ortho_memo_get_sheet (memo, cell->scene) != cell->sheet)
        continue;
      if (memo->kind == ORTHO_MEMO_MEASUREMENT
          && ortho_box_overlaps (visible, ortho_box_of_points (shape->points, shape->n_points)))
        ortho_draw_measurement (overlay, &memo->measurement, &units, memo->text,
                                g_str_hash (memo->id), measuring && i + 1 == memos->len);
      else if (memo->kind == ORTHO_MEMO_NOTE && ortho_box_contains (visible, pin))
        {
          ortho_overlay_marker (overlay, pin, ORTHO_MARKER_DOT, 10, ORTHO_RGBA_NOTE);
          ortho_overlay_marker (overlay, pin, ORTHO_MARKER_CIRCLE, 11,
                                ortho_overlay_get_palette (overlay)->text);
          ortho_overlay_label (overlay,
                               &(OrthoLabel){ ortho_box_around (pin, 0), memo->text,
                                              g_str_hash (memo->id), ORTHO_RGBA_NOTE,
                                              .priority = ORTHO_LABEL_NOTE, .filled = true });
        }
    }
}

void
ortho_inspect_foreach_markup (OrthoPage *page, OrthoMarkupFunc func, gpointer data)
{
  OrthoInspector *inspector = ortho_inspector_of (page);
  const GPtrArray *memos = inspector->store ? ortho_store_get_memos (inspector->store) : NULL;

  for (guint i = 0; memos && i < memos->len; i++)
    {
      const OrthoMemo *memo = memos->pdata[i];
      const OrthoOutline *shape = &memo->measurement.shape;
      const OrthoSheet *sheet = ortho_memo_get_sheet (memo, ortho_page_get_scene (page));
      OrthoUnits units =
          ortho_memo_get_units (memo, ortho_page_get_scene (page), ortho_page_get_units (page));

      if (sheet && memo->kind == ORTHO_MEMO_NOTE)
        func (sheet, NULL, 0, ortho_inspector_locate (inspector, memo)->point, memo->text, data);
      for (guint ring = 0, start = 0; sheet && ring < shape->n_rings; start = shape->ends[ring++])
        {
          g_autofree char *label =
              ring ? g_strdup ("") : get_label (&memo->measurement, &units, memo->text, false);

          func (sheet, shape->points + start, shape->ends[ring] - start,
                get_label_anchor (&memo->measurement), label, data);
        }
    }
}

void
ortho_markup_attach (OrthoInspector *inspector)
{
  ortho_canvas_add_overlay (inspector->canvas, draw, inspector);
}
