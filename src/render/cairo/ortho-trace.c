#include "ortho-trace.h"

#define TOLERANCE 0.05
#define MAX_HALVINGS 8

/* How far the cubic for a quarter of the unit circle strays. It goes with the sweep to the 6th. */
#define QUARTER_ERROR 2.8e-4

void
ortho_trace_points (const OrthoTracer *self, const OrthoPoint *points, guint count)
{
  self->move (self->target, points[0]);
  for (guint i = count > 1; i < count; i++)
    self->line (self->target, points[i]);
}

void
ortho_trace_outline (const OrthoTracer *self, const OrthoOutline *outline)
{
  for (guint ring = 0; ring < outline->n_rings; ring++)
    {
      guint first = ortho_outline_ring_start (outline, ring);

      ortho_trace_points (self, outline->points + first, outline->ends[ring] - first);
      self->close (self->target);
    }
}

static void
trace_arc (const OrthoTracer *self, const OrthoSegment *segment)
{
  double radius = MAX (ortho_point_length (segment->arc.u), ortho_point_length (segment->arc.v));
  double per_quarter = MAX (1, pow (radius * QUARTER_ERROR / TOLERANCE, 1. / 6));
  double wanted = ceil (fabs (segment->arc.sweep) / G_PI_2 * per_quarter - 1e-9);
  guint count = wanted >= 1 ? (guint) MIN (wanted, 256) : 1;
  double sweep = segment->arc.sweep;
  double handle = sweep != 0 ? 4. / 3 * tan (sweep / count / 4) / sweep : 0;
  OrthoPoint from = segment->start, leaving = ortho_segment_tangent (segment, 0);

  for (guint i = 1; i <= count; i++)
    {
      OrthoPoint to = i < count ? ortho_segment_at (segment, (double) i / count) : segment->end;
      OrthoPoint arriving = ortho_segment_tangent (segment, (double) i / count);

      self->cubic (self->target, ortho_point_step (from, leaving, handle),
                   ortho_point_step (to, arriving, -handle), to);
      from = to;
      leaving = arriving;
    }
}

/* The cubic with the same ends and derivatives, which up to degree 3 is the curve itself. */
static void
trace_bezier (const OrthoTracer *self, const OrthoSegment *segment, double from, double to,
              guint halvings)
{
  OrthoPoint start = ortho_segment_at (segment, from), end = ortho_segment_at (segment, to);
  OrthoPoint first =
      ortho_point_step (start, ortho_segment_tangent (segment, from), (to - from) / 3);
  OrthoPoint second = ortho_point_step (end, ortho_segment_tangent (segment, to), (from - to) / 3);
  bool close_enough = true;

  for (guint i = 1; i < 4 && (segment->bezier.rational || segment->bezier.degree > 3); i++)
    {
      double t = i / 4.;
      OrthoPoint middle = ortho_point_mix (first, second, t);
      OrthoPoint on_cubic =
          ortho_point_mix (ortho_point_mix (ortho_point_mix (start, first, t), middle, t),
                           ortho_point_mix (middle, ortho_point_mix (second, end, t), t), t);

      close_enough &=
          ortho_point_distance (on_cubic, ortho_segment_at (segment, from + t * (to - from)))
          <= TOLERANCE;
    }
  if (close_enough)
    self->cubic (self->target, first, second, end);
  else if (halvings == MAX_HALVINGS)
    self->line (self->target, end);
  else
    {
      trace_bezier (self, segment, from, (from + to) / 2, halvings + 1);
      trace_bezier (self, segment, (from + to) / 2, to, halvings + 1);
    }
}

/* Returns whether the path has been started. */
static bool
trace_segments (const OrthoTracer *self, const OrthoCurve *curve, const OrthoTransform *transform,
                bool started)
{
  guint count = ortho_curve_n_segments (curve);

  for (guint i = 0; i < count; i++)
    {
      OrthoSegment segment;

      ortho_curve_get_segment (curve, i, &segment);
      ortho_segment_transform (&segment, transform);
      if (i == 0)
        (started ? self->line : self->move) (self->target, segment.start);
      if (segment.kind == ORTHO_SEGMENT_LINE)
        self->line (self->target, segment.end);
      else if (segment.kind == ORTHO_SEGMENT_ARC)
        trace_arc (self, &segment);
      else
        trace_bezier (self, &segment, 0, 1, 0);
    }
  return started || count > 0;
}

void
ortho_trace_curve (const OrthoTracer *self, const OrthoCurve *curve,
                   const OrthoTransform *transform)
{
  if (trace_segments (self, curve, transform, false))
    {
      if (curve->closed)
        self->close (self->target);
    }
  else if (curve->kind == ORTHO_CURVE_POLYLINE && curve->count == 1)
    ortho_trace_points (self, (OrthoPoint[]){ ortho_transform_point (transform, *curve->points) },
                        1);
}

void
ortho_trace_region (const OrthoTracer *self, const OrthoRegion *region,
                    const OrthoTransform *transform)
{
  for (guint i = 0; i < region->n_loops; i++)
    {
      bool started = false;

      for (guint j = 0; j < region->loops[i].n_curves; j++)
        started = trace_segments (self, &region->loops[i].curves[j], transform, started);
      if (started)
        self->close (self->target);
    }
}
