/* Lines and circles have closed forms. Other curves are sampled, and each root is then refined
 * on the true curve to the last digit. */
#include "ortho-contact.h"

#define SAMPLES 32
#define END_SLACK 1e-9 /* of t, so that nothing slips through the joint of two segments */
#define NEWTON_ROUNDS 24

static bool
is_circle (const OrthoSegment *segment)
{
  return segment->kind == ORTHO_SEGMENT_ARC && ortho_arc_is_circular (&segment->arc);
}

static bool
is_within (double t)
{
  return t >= -END_SLACK && t <= 1 + END_SLACK;
}

double
ortho_segment_find_angle (const OrthoSegment *self, double angle)
{
  double sweep = fabs (self->arc.sweep);
  double turn =
      ortho_angle_wrap (self->arc.sweep < 0 ? self->arc.start - angle : angle - self->arc.start);

  if (ORTHO_TAU - turn < END_SLACK * sweep)
    return 0;
  return sweep > 0 ? turn / sweep : INFINITY;
}

/* The t of the place on a circular arc that lies in @direction from its centre. */
static double
find_direction (const OrthoSegment *circle, OrthoPoint direction)
{
  return ortho_segment_find_angle (circle, atan2 (ortho_point_dot (direction, circle->arc.v),
                                                  ortho_point_dot (direction, circle->arc.u)));
}

/* Negative while the curve nears @point. */
static double
departure (const OrthoSegment *segment, OrthoPoint point, double t)
{
  /* A spline's tangent may vanish at its very ends. */
  OrthoPoint tangent = ortho_segment_tangent (segment, CLAMP (t, 1e-12, 1 - 1e-12));

  return ortho_point_dot (ortho_point_sub (ortho_segment_at (segment, t), point), tangent);
}

static guint
find_feet_by_sampling (const OrthoSegment *segment, OrthoPoint point, double *feet)
{
  bool nearing = departure (segment, point, 0) < 0;
  guint count = 0;

  for (guint i = 1; i <= SAMPLES && count < ORTHO_MAX_CONTACTS; i++)
    {
      double low = (i - 1.) / SAMPLES, high = (double) i / SAMPLES;

      if ((departure (segment, point, high) < 0) == nearing)
        continue;
      for (int round = 0; round < 48; round++)
        {
          double middle = (low + high) / 2;

          *((departure (segment, point, middle) < 0) == nearing ? &low : &high) = middle;
        }
      feet[count++] = (low + high) / 2;
      nearing = !nearing;
    }
  return count;
}

guint
ortho_segment_find_feet (const OrthoSegment *self, OrthoPoint point, double *feet)
{
  guint count = 0;

  if (self->kind == ORTHO_SEGMENT_LINE)
    {
      OrthoPoint along = ortho_point_sub (self->end, self->start);

      feet[0] = ortho_point_dot (ortho_point_sub (point, self->start), along)
                / ortho_point_dot (along, along);
      return feet[0] >= 0 && feet[0] <= 1;
    }
  if (!is_circle (self))
    return find_feet_by_sampling (self, point, feet);
  for (int side = 1; side >= -1; side -= 2)
    {
      feet[count] = find_direction (
          self, ortho_point_scale (ortho_point_sub (point, self->arc.center), side));
      count += feet[count] <= 1;
    }
  return count;
}

double
ortho_segment_distance (const OrthoSegment *self, OrthoPoint point, double *t)
{
  double places[ORTHO_MAX_CONTACTS + 2] = { 0, 1 }, least = INFINITY, nearest = 0;
  guint count = 2 + ortho_segment_find_feet (self, point, places + 2);

  for (guint i = 0; i < count; i++)
    {
      double distance = ortho_point_distance (ortho_segment_at (self, places[i]), point);

      if (distance < least)
        {
          least = distance;
          nearest = places[i];
        }
    }
  if (t)
    *t = nearest;
  return least;
}

/* Returns 1 if the place lies on both segments, else 0. */
static guint
keep_crossing (const OrthoSegment *a, double on_a, double on_b, OrthoCrossing *crossing)
{
  if (!is_within (on_a) || !is_within (on_b))
    return 0;
  *crossing = (OrthoCrossing){ { CLAMP (on_a, 0, 1), CLAMP (on_b, 0, 1) } };
  crossing->point = ortho_segment_at (a, crossing->t[0]);
  return 1;
}

/* Solves s × @a - t × @b = @offset. False if the two are parallel. */
static bool
solve (OrthoPoint a, OrthoPoint b, OrthoPoint offset, double *s, double *t)
{
  double determinant = ortho_point_cross (a, b);

  if (!(determinant * determinant > 1e-24 * ortho_point_dot (a, a) * ortho_point_dot (b, b)))
    return false;
  *s = ortho_point_cross (offset, b) / determinant;
  *t = ortho_point_cross (offset, a) / determinant;
  return true;
}

static guint
cross_lines (const OrthoSegment *a, const OrthoSegment *b, OrthoCrossing *crossings)
{
  double s, t;

  return solve (ortho_point_sub (a->end, a->start), ortho_point_sub (b->end, b->start),
                ortho_point_sub (b->start, a->start), &s, &t)
             ? keep_crossing (a, s, t, crossings)
             : 0;
}

/* In the frame where the arc is part of the unit circle, so ellipses need no more. */
static guint
cross_line_with_arc (const OrthoSegment *line, const OrthoSegment *arc, double tolerance,
                     OrthoCrossing *crossings)
{
  OrthoTransform axes = { arc->arc.u, arc->arc.v }, to_unit;
  guint count = 0;

  if (!ortho_transform_invert (&axes, &to_unit))
    return 0;

  OrthoPoint from =
      ortho_transform_vector (&to_unit, ortho_point_sub (line->start, arc->arc.center));
  OrthoPoint along = ortho_transform_vector (&to_unit, ortho_point_sub (line->end, line->start));
  double square = ortho_point_dot (along, along), foot = -ortho_point_dot (from, along) / square;
  double depth = 1 - ortho_point_length (ortho_point_step (from, along, foot));
  bool grazes = fabs (depth) * ortho_transform_stretch (&axes) <= tolerance;
  double half = grazes ? 0 : sqrt (depth * (2 - depth) / square);

  for (int side = grazes ? 1 : -1; side <= 1 && !isnan (half); side += 2)
    {
      double t = foot + side * half;
      double angle = ortho_point_angle (ortho_point_step (from, along, t));

      count += keep_crossing (line, t, ortho_segment_find_angle (arc, angle), crossings + count);
    }
  return count;
}

static guint
cross_circles (const OrthoSegment *a, const OrthoSegment *b, double tolerance,
               OrthoCrossing *crossings)
{
  OrthoPoint between = ortho_point_sub (b->arc.center, a->arc.center),
             axis = ortho_point_unit (between);
  double apart = ortho_point_length (between);
  double r = ortho_point_length (a->arc.u), s = ortho_point_length (b->arc.u);
  double depth = MIN (r + s - apart, apart - fabs (r - s));
  guint count = 0;

  if (apart <= tolerance || !(depth >= -tolerance))
    return 0;

  double along = (apart + (r - s) * (r + s) / apart) / 2;
  double across = depth <= tolerance ? 0 : sqrt (MAX (0, (r - along) * (r + along)));

  for (int side = across > 0 ? -1 : 1; side <= 1; side += 2)
    {
      OrthoPoint out = ortho_point_step (ortho_point_scale (axis, along), ortho_point_perp (axis),
                                         side * across);

      count +=
          keep_crossing (a, find_direction (a, out),
                         find_direction (b, ortho_point_sub (out, between)), crossings + count);
    }
  return count;
}

/* Newton's method from a guess. False if it leads nowhere. */
static bool
refine_crossing (const OrthoSegment *a, const OrthoSegment *b, double *s, double *t)
{
  for (int round = 0; round < NEWTON_ROUNDS; round++)
    {
      OrthoPoint at = ortho_segment_at (a, *s),
                 offset = ortho_point_sub (ortho_segment_at (b, *t), at);
      OrthoPoint tangent = ortho_segment_tangent (a, *s);
      double noise = 8 * DBL_EPSILON * (ortho_point_length (at) + ortho_point_length (tangent)), ds,
             dt;

      if (!solve (tangent, ortho_segment_tangent (b, *t), offset, &ds, &dt))
        return false;
      if (ortho_point_length (offset) <= noise || fabs (ds) + fabs (dt) < 1e-14)
        return true;
      *s = CLAMP (*s + ds, 0, 1);
      *t = CLAMP (*t + dt, 0, 1);
    }
  return false;
}

/* Returns the number of chords. */
static guint
sample (const OrthoSegment *segment, OrthoPoint *points)
{
  guint count = segment->kind == ORTHO_SEGMENT_LINE ? 1 : SAMPLES;

  for (guint i = 0; i <= count; i++)
    points[i] = ortho_segment_at (segment, (double) i / count);
  return count;
}

/* Around all that a curve can reach between two samples. */
static OrthoBox
get_chord_box (const OrthoPoint *ends)
{
  OrthoBox box = ortho_box_between (ends[0], ends[1]);

  return ortho_box_grow (box, ortho_box_span (box) / 8);
}

static bool
is_known (const OrthoCrossing *crossings, guint count, double s)
{
  for (guint i = 0; i < count; i++)
    if (fabs (crossings[i].t[0] - s) < 1e-7)
      return true;
  return false;
}

static guint
cross_by_sampling (const OrthoSegment *a, const OrthoSegment *b, OrthoCrossing *crossings)
{
  OrthoPoint p[SAMPLES + 1], q[SAMPLES + 1];
  guint m = sample (a, p), n = sample (b, q), count = 0;

  for (guint i = 0; i < m; i++)
    for (guint j = 0; j < n && count < ORTHO_MAX_CONTACTS; j++)
      {
        double s, t;

        if (!ortho_box_overlaps (get_chord_box (p + i), get_chord_box (q + j))
            || !solve (ortho_point_sub (p[i + 1], p[i]), ortho_point_sub (q[j + 1], q[j]),
                       ortho_point_sub (q[j], p[i]), &s, &t)
            || fabs (s - 0.5) > 1.5 || fabs (t - 0.5) > 1.5)
          continue;
        s = (i + CLAMP (s, 0, 1)) / m;
        t = (j + CLAMP (t, 0, 1)) / n;
        if (refine_crossing (a, b, &s, &t) && !is_known (crossings, count, s))
          count += keep_crossing (a, s, t, crossings + count);
      }
  return count;
}

guint
ortho_segment_cross (const OrthoSegment *a, const OrthoSegment *b, double tolerance,
                     OrthoCrossing *crossings)
{
  if (a->kind > b->kind)
    {
      guint count = ortho_segment_cross (b, a, tolerance, crossings);

      for (guint i = 0; i < count; i++)
        crossings[i] =
            (OrthoCrossing){ { crossings[i].t[1], crossings[i].t[0] }, crossings[i].point };
      return count;
    }
  if (b->kind == ORTHO_SEGMENT_LINE)
    return cross_lines (a, b, crossings);
  if (a->kind == ORTHO_SEGMENT_LINE && b->kind == ORTHO_SEGMENT_ARC)
    return cross_line_with_arc (a, b, tolerance, crossings);
  if (is_circle (a) && is_circle (b))
    return cross_circles (a, b, tolerance, crossings);
  return cross_by_sampling (a, b, crossings);
}
