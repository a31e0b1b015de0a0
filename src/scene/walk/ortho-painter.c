#include "ortho-painter.h"

/* Shorter lines are left where they are: moving them would bend small shapes. */
#define LEAST_SHARPENED 2.5

/* Tiles must agree on a line that lies exactly between two pixels, whatever they round to. */
#define SHARPEN_BIAS (1. / 64)

static inline bool
all_within (OrthoBox box, const OrthoPoint *points, guint count)
{
  bool inside = true;

  for (guint i = 0; i < count; i++)
    inside &= (box.x0 <= points[i].x) & (points[i].x <= box.x1) & (box.y0 <= points[i].y)
              & (points[i].y <= box.y1);
  return inside;
}

static void
flush_strand (OrthoPainter *self, OrthoOutline *strand, const OrthoPen *pen)
{
  if (strand->n_points > 0 && all_within (self->guard, strand->points, strand->n_points))
    self->sink->stroke (self->sink, strand->points, strand->n_points, pen);
  ortho_outline_reset (strand);
}

void
ortho_painter_stroke (OrthoPainter *self, const OrthoPoint *points, guint count,
                      const OrthoPen *pen)
{
  OrthoOutline *strand = &self->cut[0];

  if (count > 0 && all_within (self->guard, points, count))
    {
      self->sink->stroke (self->sink, points, count, pen);
      return;
    }

  ortho_outline_reset (strand);
  for (guint i = 1; i < count; i++)
    {
      OrthoPoint a = points[i - 1], b = points[i], middle = ortho_box_center (self->window);
      double from = 0, to = 1;

      if (!ortho_box_overlaps (ortho_box_between (a, b), self->window))
        continue;

      /* Measured from the end that is nearer, and so has more digits to spare. */
      bool reversed = ortho_point_distance (b, middle) < ortho_point_distance (a, middle);
      OrthoPoint near = reversed ? b : a, direction = ortho_point_sub (reversed ? a : b, near);

      if (!ortho_box_clip_line (self->window, near, direction, &from, &to))
        continue;
      if (!ortho_box_contains (self->window, a) || strand->n_points == 0)
        {
          flush_strand (self, strand, pen);
          ortho_outline_add (strand, ortho_point_step (near, direction, reversed ? to : from));
        }
      ortho_outline_add (strand, ortho_point_step (near, direction, reversed ? from : to));
    }
  flush_strand (self, strand, pen);
}

void
ortho_painter_stroke_rings (OrthoPainter *self, const OrthoOutline *outline, const OrthoPen *pen)
{
  for (guint ring = 0; ring < outline->n_rings; ring++)
    {
      guint first = ortho_outline_ring_start (outline, ring), count = outline->ends[ring] - first;
      OrthoPoint closing[] = { outline->points[first + count - 1], outline->points[first] };

      ortho_painter_stroke (self, outline->points + first, count, pen);
      if (!ortho_point_equal (closing[0], closing[1]))
        ortho_painter_stroke (self, closing, 2, pen);
    }
}

void
ortho_sink_sharpen (const OrthoSink *sink, OrthoPoint *points, guint count, const OrthoPen *pen)
{
  if (sink->stroke_curve || count < 2)
    return;

  /* An odd width is sharp on the middle of a pixel, and an even one on its edge. */
  double phase = (int) (pen->width + 0.5F) % 2 ? 0.5 : 0, shift = 0.5 - phase + SHARPEN_BIAS;
  bool closed = ortho_point_equal (points[0], points[count - 1]);
  OrthoPoint before = points[0];

  for (guint i = 1; i < count; i++)
    {
      double width = fabs (points[i].x - before.x), height = fabs (points[i].y - before.y);
      OrthoPoint at = before = points[i];
      OrthoPoint *also = closed && i == count - 1 ? &points[0] : &points[i];

      if (width < 1e-3 && height >= LEAST_SHARPENED)
        points[i - 1].x = points[i].x = also->x = floor (at.x + shift) + phase;
      else if (height < 1e-3 && width >= LEAST_SHARPENED)
        points[i - 1].y = points[i].y = also->y = floor (at.y + shift) + phase;
    }
  if (closed)
    points[count - 1] = points[0];
}

void
ortho_painter_stroke_curve (OrthoPainter *self, const OrthoCurve *curve,
                            const OrthoTransform *transform, const OrthoPen *pen)
{
  if (self->sink->stroke_curve
      && ortho_box_encloses (self->guard, ortho_curve_box (curve, transform)))
    {
      self->sink->stroke_curve (self->sink, curve, transform, pen);
      return;
    }

  OrthoFlattener flattener = ortho_painter_flattener (self, transform);

  ortho_outline_reset (&self->outline);
  ortho_flatten_curve (&flattener, curve, &self->outline);
  if (curve->kind == ORTHO_CURVE_POLYLINE)
    ortho_sink_sharpen (self->sink, self->outline.points, self->outline.n_points, pen);
  ortho_painter_stroke (self, self->outline.points, self->outline.n_points, pen);
}

/* Keeps what lies where @normal · point is at most @limit; @normal is along an axis. */
static void
cut_side (const OrthoOutline *from, OrthoOutline *to, OrthoPoint normal, double limit)
{
  ortho_outline_reset (to);
  for (guint ring = 0; ring < from->n_rings; ring++)
    {
      OrthoPoint a = from->points[from->ends[ring] - 1];
      double past_a = ortho_point_dot (a, normal) - limit;

      for (guint i = ortho_outline_ring_start (from, ring); i < from->ends[ring]; i++)
        {
          OrthoPoint b = from->points[i];
          double past_b = ortho_point_dot (b, normal) - limit;

          if ((past_a <= 0) != (past_b <= 0))
            {
              OrthoPoint at = fabs (past_a) < fabs (past_b)
                                  ? ortho_point_mix (a, b, past_a / (past_a - past_b))
                                  : ortho_point_mix (b, a, past_b / (past_b - past_a));

              if (ortho_point_is_finite (at))
                ortho_outline_add (to, normal.x != 0 ? ortho_point (limit * normal.x, at.y)
                                                     : ortho_point (at.x, limit * normal.y));
            }
          if (past_b <= 0)
            ortho_outline_add (to, b);
          a = b;
          past_a = past_b;
        }
      ortho_outline_end_ring (to);
    }
}

const OrthoOutline *
ortho_painter_cut (OrthoPainter *self, const OrthoOutline *outline)
{
  if (all_within (self->window, outline->points, outline->n_points))
    return outline;
  cut_side (outline, &self->cut[0], ortho_point (1, 0), self->window.x1);
  cut_side (&self->cut[0], &self->cut[1], ortho_point (-1, 0), -self->window.x0);
  cut_side (&self->cut[1], &self->cut[0], ortho_point (0, 1), self->window.y1);
  cut_side (&self->cut[0], &self->cut[1], ortho_point (0, -1), -self->window.y0);
  return &self->cut[1];
}

void
ortho_painter_fill (OrthoPainter *self, const OrthoOutline *outline, const OrthoBrush *brush)
{
  outline = ortho_painter_cut (self, outline);
  if (outline->n_rings > 0)
    self->sink->fill (self->sink, outline, brush);
}

void
ortho_painter_push_clip (OrthoPainter *self, const OrthoClip *clip, const OrthoTransform *transform)
{
  OrthoFlattener flattener = ortho_painter_flattener (self, transform);

  ortho_outline_reset (&self->outline);
  ortho_flatten_region (&flattener, &clip->region, &self->outline);
  for (guint corner = 0; clip->inverted && corner < 4; corner++)
    ortho_outline_add (&self->outline, ortho_box_corner (self->window, corner));
  ortho_outline_end_ring (&self->outline);
  self->sink->push_clip (self->sink, ortho_painter_cut (self, &self->outline));
}
