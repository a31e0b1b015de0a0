#include "ortho-render.h"

#include "ortho-grid.h"
#include "ortho-painter.h"

/* How far each kind of line goes from the background to the foreground. The faintest line of a
 * drawing goes 0.22 of the way. */
#define MINOR_STRENGTH 0.035
#define MAJOR_STRENGTH 0.08
#define AXIS_STRENGTH 0.18

/* The lines that cross the x axis of @to_pixels, given the box of what shows. */
static void
paint_grid_lines (const OrthoLook *look, OrthoGrid grid, const OrthoTransform *to_pixels,
                  OrthoBox shown, OrthoBox window, OrthoSink *sink)
{
  OrthoRgba foreground = ortho_look_color (look, ORTHO_COLOR_FOREGROUND);
  OrthoPoint along = ortho_point_unit (to_pixels->y_axis);

  if (!(MAX (fabs (shown.x0), fabs (shown.x1)) / grid.spacing < 1e15))
    return;
  for (gint64 i = (gint64) ceil (shown.x0 / grid.spacing);
       i <= (gint64) floor (shown.x1 / grid.spacing); i++)
    {
      OrthoPoint origin =
          ortho_transform_point (to_pixels, ortho_point (i * grid.spacing, shown.y0));
      double strength = i % grid.major_every ? MINOR_STRENGTH : MAJOR_STRENGTH;
      OrthoPen pen = { ortho_rgba_fade (foreground, i == 0 ? AXIS_STRENGTH : strength),
                       look->hairline };
      double from = -INFINITY, to = INFINITY;

      if (ortho_box_clip_line (window, origin, along, &from, &to))
        {
          OrthoPoint ends[] = { ortho_point_step (origin, along, from),
                                ortho_point_step (origin, along, to) };

          ortho_sink_sharpen (sink, ends, 2, &pen);
          sink->stroke (sink, ends, 2, &pen);
        }
    }
}

static void
paint_grid (const OrthoLook *look, const OrthoFrame *frame, OrthoSink *sink)
{
  const OrthoTransform *transform = &frame->transform;
  OrthoGrid grid = ortho_grid_for_scale (ortho_transform_stretch (transform) / look->hairline);
  OrthoBox window = ortho_box_grow (frame->window, look->hairline + 1);
  OrthoTransform inverse;

  if (!ortho_transform_invert (transform, &inverse))
    return;

  OrthoBox shown = ortho_transform_box (&inverse, window);

  paint_grid_lines (look, grid, transform, shown, window, sink);
  paint_grid_lines (look, grid,
                    &(OrthoTransform){ transform->y_axis, transform->x_axis, transform->origin },
                    (OrthoBox){ shown.y0, shown.x0, shown.y1, shown.x1 }, window, sink);
}

void
ortho_render_frame (const OrthoLook *look, const OrthoSheet *sheet, bool grid,
                    const OrthoFrame *frame, OrthoSink *sink)
{
  ortho_paint_backdrop (look, sheet, frame, sink);
  if (grid)
    paint_grid (look, frame, sink);
  if (sheet)
    ortho_paint_sheet (look, sheet, frame, sink);
}
