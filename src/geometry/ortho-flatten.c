#include "ortho-flatten.h"

/* An arc that needs more chords than this is halved, to find the parts outside the window. */
#define MAX_ARC_CHORDS 48

/* Past this, halving runs out of digits. */
#define MAX_DEPTH 48

/* Bounds the work on a segment whose numbers are too large for its halves to get any flatter. */
#define MAX_SPLITS 20000

OrthoPoint *
ortho_outline_extend (OrthoOutline *self, guint count)
{
  if (count > self->point_room - self->n_points)
    {
      self->point_room = MAX (2 * self->point_room, self->n_points + count + 64);
      self->points = g_renew (OrthoPoint, self->points, self->point_room);
    }
  self->n_points += count;
  return self->points + self->n_points - count;
}

void
ortho_outline_end_ring (OrthoOutline *self)
{
  if (self->n_points == ortho_outline_ring_start (self, self->n_rings))
    return;
  if (self->n_rings == self->ring_room)
    {
      self->ring_room = 2 * self->ring_room + 16;
      self->ends = g_renew (guint, self->ends, self->ring_room);
    }
  self->ends[self->n_rings++] = self->n_points;
}

void
ortho_outline_clear (OrthoOutline *self)
{
  g_free (self->points);
  g_free (self->ends);
  *self = (OrthoOutline){ 0 };
}

bool
ortho_outline_contains (const OrthoOutline *self, OrthoPoint point)
{
  bool inside = false;

  for (guint ring = 0; ring < self->n_rings; ring++)
    {
      OrthoPoint a = self->points[self->ends[ring] - 1];

      for (guint i = ortho_outline_ring_start (self, ring); i < self->ends[ring]; i++)
        {
          OrthoPoint b = self->points[i];

          if ((a.y > point.y) != (b.y > point.y)
              && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
          a = b;
        }
    }
  return inside;
}

typedef struct
{
  const OrthoFlattener *flattener;
  OrthoOutline *outline;
  guint splits;
} Job;

static bool
may_split (Job *job, OrthoBox hull, guint depth)
{
  return depth < MAX_DEPTH && ortho_box_overlaps (hull, job->flattener->window)
         && job->splits++ < MAX_SPLITS;
}

/* @radius is the arc's largest, and @chords how many it would need if all of it were visible. */
static void
flatten_arc (Job *job, const OrthoArc *arc, OrthoPoint start, OrthoPoint end, double radius,
             double chords, guint depth)
{
  OrthoBox hull =
      ortho_box_grow (ortho_box_between (start, end), radius * arc->sweep * arc->sweep / 4);

  if (chords <= MAX_ARC_CHORDS && ortho_box_overlaps (hull, job->flattener->window))
    {
      guint count = (guint) chords + 1;
      OrthoPoint *points = ortho_outline_extend (job->outline, count);

      if (count > 1)
        {
          OrthoPoint turn = ortho_point_polar (arc->sweep / count, 1);
          OrthoPoint at = arc->start == 0 ? ortho_point (1, 0) : ortho_point_polar (arc->start, 1);

          for (guint i = 0; i + 1 < count; i++)
            {
              at = ortho_point_step (ortho_point_scale (at, turn.x), ortho_point_perp (at), turn.y);
              points[i] =
                  ortho_point_step (ortho_point_step (arc->center, arc->u, at.x), arc->v, at.y);
            }
        }
      points[count - 1] = end;
    }
  else if (may_split (job, hull, depth))
    {
      OrthoArc half = *arc;

      half.sweep /= 2;

      OrthoPoint middle = ortho_arc_at_angle (arc, half.start + half.sweep);

      flatten_arc (job, &half, start, middle, radius, chords / 2, depth + 1);
      half.start += half.sweep;
      flatten_arc (job, &half, middle, end, radius, chords / 2, depth + 1);
    }
  else
    ortho_outline_add (job->outline, end);
}

/* Whether every control point is within @tolerance of the chord. */
static bool
is_flat (const OrthoBezier *bezier, double tolerance)
{
  OrthoPoint chord = ortho_point_sub (bezier->points[bezier->degree], bezier->points[0]);
  double squared = ortho_point_dot (chord, chord);

  for (guint i = 1; i < bezier->degree; i++)
    {
      OrthoPoint offset = ortho_point_sub (bezier->points[i], bezier->points[0]);
      double t = squared > 0 ? ortho_point_dot (offset, chord) / squared : 0;
      OrthoPoint away = ortho_point_step (offset, chord, -CLAMP (t, 0, 1));

      if (ortho_point_dot (away, away) > tolerance * tolerance)
        return false;
    }
  return true;
}

static void
flatten_bezier (Job *job, const OrthoBezier *bezier, guint depth)
{
  OrthoBezier before, after;

  if (is_flat (bezier, job->flattener->tolerance)
      || !may_split (job, ortho_box_of_points (bezier->points, bezier->degree + 1), depth))
    {
      ortho_outline_add (job->outline, bezier->points[bezier->degree]);
      return;
    }
  ortho_bezier_split (bezier, 0.5, &before, &after);
  flatten_bezier (job, &before, depth + 1);
  flatten_bezier (job, &after, depth + 1);
}

void
ortho_flatten_segment (const OrthoFlattener *self, const OrthoSegment *segment,
                       OrthoOutline *outline)
{
  Job job = { self, outline, 0 };

  if (segment->kind == ORTHO_SEGMENT_ARC)
    {
      const OrthoArc *arc = &segment->arc;
      double radius = ortho_transform_stretch (&(OrthoTransform){ arc->u, arc->v });
      double per_radian = sqrt (radius / (8 * self->tolerance));

      /* At least one chord to a third of a turn, so that a tiny circle keeps an inside. */
      flatten_arc (&job, arc, segment->start, segment->end, radius,
                   fabs (arc->sweep) * MAX (per_radian, 0.5), 0);
    }
  else if (segment->kind == ORTHO_SEGMENT_BEZIER)
    flatten_bezier (&job, &segment->bezier, 0);
  else
    ortho_outline_add (outline, segment->end);
}

void
ortho_flatten_curve (const OrthoFlattener *self, const OrthoCurve *curve, OrthoOutline *outline)
{
  const OrthoStretch *stretches = curve->count > ORTHO_STRETCH_SEGMENTS
                                      ? ortho_stretches_of_curve (self->stretches, curve)
                                      : NULL;
  guint n_segments = ortho_curve_n_segments (curve);
  OrthoSegment segment;

  if (n_segments == 0 || (curve->kind == ORTHO_CURVE_POLYLINE && !curve->bulges && !stretches))
    {
      OrthoTransform transform = self->transform;
      OrthoPoint *points = ortho_outline_extend (outline, curve->count ? n_segments + 1 : 0);

      for (guint i = 0; i < curve->count; i++)
        points[i] = ortho_transform_point (&transform, curve->points[i]);
      if (n_segments && n_segments == curve->count)
        points[n_segments] = points[0];
      return;
    }
  for (guint i = 0; i < n_segments; i++)
    {
      guint hidden = ortho_stretch_skip (stretches, i, n_segments, &self->transform, self->window);

      if (i == 0 && hidden)
        ortho_outline_add (outline, ortho_transform_point (&self->transform, curve->points[0]));

      /* The last segment of a hidden stretch stands for all of it. */
      i += hidden ? hidden - 1 : 0;
      ortho_curve_get_segment (curve, i, &segment);
      ortho_segment_transform (&segment, &self->transform);
      if (i == 0 && !hidden)
        ortho_outline_add (outline, segment.start);
      ortho_flatten_segment (self, &segment, outline);
    }
}

void
ortho_flatten_region (const OrthoFlattener *self, const OrthoRegion *region, OrthoOutline *outline)
{
  const OrthoStretch *stretches = ortho_stretches_of_region (self->stretches, region);

  for (guint i = 0; i < region->n_loops; i++)
    {
      if (stretches
          && !ortho_box_overlaps (ortho_transform_box (&self->transform, stretches[i].box),
                                  self->window))
        continue;
      for (guint j = 0; j < region->loops[i].n_curves; j++)
        ortho_flatten_curve (self, &region->loops[i].curves[j], outline);
      ortho_outline_end_ring (outline);
    }
}
