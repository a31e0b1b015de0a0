#include "ortho-segment.h"

/* Below this a bulge strays less from its chord than its far-off centre would from the truth. */
#define LEAST_BULGE 1e-8

#define INTEGRAL_TOLERANCE 1e-13 /* relative */
#define MAX_INTEGRAL_DEPTH 12
#define MAX_BOX_DEPTH 18

bool
ortho_arc_is_circular (const OrthoArc *self)
{
  return ortho_transform_is_conformal (&(OrthoTransform){ self->u, self->v });
}

/* Widens @box by the points of @self that lie furthest along and against an axis, where @u and @v
 * are the arc's components on that axis. */
static OrthoBox
include_arc_extremes (const OrthoArc *self, OrthoBox box, double u, double v)
{
  double reach = sqrt (u * u + v * v), sweep = fabs (self->sweep);

  if (!(reach > 0))
    return box;

  OrthoPoint out = ortho_point_step (ortho_point_scale (self->u, u / reach), self->v, v / reach);
  double turn =
      sweep < ORTHO_TAU ? ortho_angle_wrap (atan2 (v, u) - self->start - MIN (self->sweep, 0)) : 0;

  if (turn <= sweep)
    box = ortho_box_include (box, ortho_point_add (self->center, out));
  if (turn + (turn < G_PI ? G_PI : -G_PI) <= sweep)
    box = ortho_box_include (box, ortho_point_sub (self->center, out));
  return box;
}

OrthoBox
ortho_arc_box (const OrthoArc *self)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  if (fabs (self->sweep) < ORTHO_TAU || (self->u.x == 0 && self->u.y == 0))
    box = ortho_box_between (ortho_arc_at_angle (self, self->start),
                             ortho_arc_at_angle (self, self->start + self->sweep));
  box = include_arc_extremes (self, box, self->u.x, self->v.x);
  return include_arc_extremes (self, box, self->u.y, self->v.y);
}

/* One round of de Casteljau's rule, which leaves @count points in @work. */
static void
blend (OrthoBezier *work, guint count, double t)
{
  for (guint i = 0; i < count; i++)
    {
      double share = t;

      if (work->rational)
        {
          work->weights[i] += (work->weights[i + 1] - work->weights[i]) * t;
          share = t * work->weights[i + 1] / work->weights[i];
        }
      work->points[i] = ortho_point_mix (work->points[i], work->points[i + 1], share);
    }
}

/* Copies only the points in use. */
static void
copy_bezier (OrthoBezier *to, const OrthoBezier *from)
{
  to->degree = from->degree;
  to->rational = from->rational;
  for (guint i = 0; i <= from->degree; i++)
    {
      to->points[i] = from->points[i];
      to->weights[i] = from->rational ? from->weights[i] : 1;
    }
}

void
ortho_bezier_split (const OrthoBezier *self, double t, OrthoBezier *before, OrthoBezier *after)
{
  guint degree = self->degree;

  copy_bezier (after, self);
  copy_bezier (before, after);
  for (guint round = 1; round <= degree; round++)
    {
      blend (after, degree - round + 1, t);
      before->points[round] = after->points[0];
      before->weights[round] = after->weights[0];
    }
}

static OrthoPoint
bezier_at (const OrthoBezier *self, double t, OrthoPoint *tangent)
{
  OrthoBezier work;

  g_assert (self->degree > 0);
  copy_bezier (&work, self);
  for (guint count = self->degree; count > 1; count--)
    blend (&work, count, t);

  double weight = work.weights[0] + (work.weights[1] - work.weights[0]) * t;

  *tangent =
      ortho_point_scale (ortho_point_sub (work.points[1], work.points[0]),
                         self->degree * work.weights[0] * work.weights[1] / (weight * weight));
  blend (&work, 1, t);
  return work.points[0];
}

/* Widens @box by the turning points of a plain cubic whose control values on one axis are given. */
static OrthoBox
include_cubic_extremes (const OrthoBezier *self, OrthoBox box, double p0, double p1, double p2,
                        double p3)
{
  double a = (p3 - p0) + 3 * (p1 - p2), b = (p2 - p1) - (p1 - p0), c = p1 - p0;
  double q = -(b + copysign (sqrt (b * b - a * c), b));
  const double roots[] = { q / a, c / q };
  OrthoPoint tangent;

  for (int i = 0; i < 2; i++)
    if (roots[i] > 0 && roots[i] < 1)
      box = ortho_box_include (box, bezier_at (self, roots[i], &tangent));
  return box;
}

/* @box already holds both ends. */
static OrthoBox
include_bezier (const OrthoBezier *self, OrthoBox box, guint depth)
{
  const OrthoPoint *p = self->points;
  OrthoBezier before, after;

  if (depth == MAX_BOX_DEPTH || !ortho_point_is_finite (p[1])
      || ortho_box_encloses (ortho_box_grow (box, 1e-11 * ortho_box_span (box)),
                             ortho_box_of_points (p, self->degree + 1)))
    return box;
  if (self->degree == 3 && !self->rational)
    {
      box = include_cubic_extremes (self, box, p[0].x, p[1].x, p[2].x, p[3].x);
      return include_cubic_extremes (self, box, p[0].y, p[1].y, p[2].y, p[3].y);
    }
  ortho_bezier_split (self, 0.5, &before, &after);
  box = include_bezier (&before, ortho_box_include (box, after.points[0]), depth + 1);
  return include_bezier (&after, box, depth + 1);
}

void
ortho_segment_init_bulge (OrthoSegment *self, OrthoPoint start, OrthoPoint end, double bulge)
{
  self->kind = ORTHO_SEGMENT_LINE;
  self->start = start;
  self->end = end;
  if (fabs (bulge) < LEAST_BULGE || ortho_point_equal (start, end))
    return;

  OrthoPoint half_chord = ortho_point_scale (ortho_point_sub (end, start), 0.5);
  OrthoPoint to_center =
      ortho_point_step (half_chord, ortho_point_perp (half_chord), (1 / bulge - bulge) / 2);
  OrthoPoint u = ortho_point_scale (to_center, -1);

  self->kind = ORTHO_SEGMENT_ARC;
  self->arc = (OrthoArc){ ortho_point_add (start, to_center), u, ortho_point_perp (u), 0,
                          4 * atan (bulge) };
}

void
ortho_segment_init_arc (OrthoSegment *self, const OrthoArc *arc)
{
  self->kind = ORTHO_SEGMENT_ARC;
  self->arc = *arc;
  self->start = ortho_arc_at_angle (arc, arc->start);
  self->end = fabs (arc->sweep) == ORTHO_TAU ? self->start
                                             : ortho_arc_at_angle (arc, arc->start + arc->sweep);
}

void
ortho_segment_transform (OrthoSegment *self, const OrthoTransform *transform)
{
  self->start = ortho_transform_point (transform, self->start);
  self->end = ortho_transform_point (transform, self->end);
  if (self->kind == ORTHO_SEGMENT_ARC)
    self->arc = ortho_arc_transform (&self->arc, transform);
  else if (self->kind == ORTHO_SEGMENT_BEZIER)
    for (guint i = 0; i <= self->bezier.degree; i++)
      self->bezier.points[i] = ortho_transform_point (transform, self->bezier.points[i]);
}

void
ortho_segment_trim (OrthoSegment *self, double from, double to)
{
  OrthoPoint start = ortho_segment_at (self, from), end = ortho_segment_at (self, to);
  OrthoBezier rest;

  self->start = start;
  self->end = end;
  if (self->kind == ORTHO_SEGMENT_ARC)
    {
      self->arc.start += self->arc.sweep * from;
      self->arc.sweep *= to - from;
    }
  else if (self->kind == ORTHO_SEGMENT_BEZIER)
    {
      ortho_bezier_split (&self->bezier, to, &self->bezier, &rest);
      ortho_bezier_split (&self->bezier, to > 0 ? from / to : 0, &rest, &self->bezier);
    }
}

OrthoPoint
ortho_segment_at (const OrthoSegment *self, double t)
{
  OrthoPoint tangent;

  if (t == 0 || t == 1)
    return t == 0 ? self->start : self->end;
  if (self->kind == ORTHO_SEGMENT_ARC)
    return ortho_arc_at_angle (&self->arc, self->arc.start + self->arc.sweep * t);
  if (self->kind == ORTHO_SEGMENT_BEZIER)
    return bezier_at (&self->bezier, t, &tangent);
  return ortho_point_mix (self->start, self->end, t);
}

OrthoPoint
ortho_segment_tangent (const OrthoSegment *self, double t)
{
  OrthoPoint tangent = ortho_point_sub (self->end, self->start);

  if (self->kind == ORTHO_SEGMENT_ARC)
    {
      const OrthoArc *arc = &self->arc;
      double angle = arc->start + arc->sweep * t;

      tangent = ortho_point_step (ortho_point_scale (arc->u, -sin (angle) * arc->sweep), arc->v,
                                  cos (angle) * arc->sweep);
    }
  else if (self->kind == ORTHO_SEGMENT_BEZIER)
    bezier_at (&self->bezier, t, &tangent);
  return tangent;
}

OrthoBox
ortho_segment_box (const OrthoSegment *self)
{
  OrthoBox box = ortho_box_between (self->start, self->end);

  if (self->kind == ORTHO_SEGMENT_ARC)
    {
      box = include_arc_extremes (&self->arc, box, self->arc.u.x, self->arc.v.x);
      return include_arc_extremes (&self->arc, box, self->arc.u.y, self->arc.v.y);
    }
  return self->kind == ORTHO_SEGMENT_BEZIER ? include_bezier (&self->bezier, box, 0) : box;
}

typedef double (*Integrand) (const OrthoSegment *segment, double t);

static double
speed (const OrthoSegment *segment, double t)
{
  return ortho_point_length (ortho_segment_tangent (segment, t));
}

/* The rate at which a line from the origin sweeps area. */
static double
sweep_rate (const OrthoSegment *segment, double t)
{
  return ortho_point_cross (ortho_segment_at (segment, t), ortho_segment_tangent (segment, t)) / 2;
}

/* Gauss-Legendre with five points. */
static double
quadrature (const OrthoSegment *segment, Integrand f, double from, double to)
{
  static const double nodes[] = { 0.5384693101056831, 0.9061798459386640 };
  static const double weights[] = { 0.4786286704993665, 0.2369268850561891 };
  double middle = (from + to) / 2, half = (to - from) / 2;
  double sum = 128. / 225 * f (segment, middle);

  for (int i = 0; i < 2; i++)
    sum += weights[i]
           * (f (segment, middle - half * nodes[i]) + f (segment, middle + half * nodes[i]));
  return sum * half;
}

static double
refine (const OrthoSegment *segment, Integrand f, double from, double to, double estimate,
        double tolerance, guint depth)
{
  double middle = (from + to) / 2;
  double before = quadrature (segment, f, from, middle),
         after = quadrature (segment, f, middle, to);

  if (depth == MAX_INTEGRAL_DEPTH || !(fabs (before + after - estimate) > tolerance))
    return before + after;
  return refine (segment, f, from, middle, before, tolerance, depth + 1)
         + refine (segment, f, middle, to, after, tolerance, depth + 1);
}

/* Over the segment moved to start at the origin, so that its place costs no digits.
 * The result is a length if @dimensions is 1, and an area if 2. */
static double
integrate (const OrthoSegment *self, Integrand f, int dimensions)
{
  OrthoSegment moved = *self;
  OrthoTransform shift = { { 1, 0 }, { 0, 1 }, ortho_point_scale (self->start, -1) };

  ortho_segment_transform (&moved, &shift);

  double size = quadrature (&moved, speed, 0, 1);

  return refine (&moved, f, 0, 1, quadrature (&moved, f, 0, 1),
                 INTEGRAL_TOLERANCE * pow (size, dimensions), 0);
}

double
ortho_segment_length (const OrthoSegment *self)
{
  if (self->kind == ORTHO_SEGMENT_LINE)
    return ortho_point_distance (self->start, self->end);
  if (self->kind == ORTHO_SEGMENT_ARC && ortho_arc_is_circular (&self->arc))
    return ortho_point_length (self->arc.u) * fabs (self->arc.sweep);
  return integrate (self, speed, 1);
}

double
ortho_segment_area (const OrthoSegment *self, OrthoPoint pole)
{
  double triangle =
      ortho_point_cross (ortho_point_sub (self->start, pole), ortho_point_sub (self->end, pole))
      / 2;

  if (self->kind == ORTHO_SEGMENT_ARC)
    return triangle
           + ortho_point_cross (self->arc.u, self->arc.v)
                 * (self->arc.sweep - sin (self->arc.sweep)) / 2;
  return self->kind == ORTHO_SEGMENT_BEZIER ? triangle + integrate (self, sweep_rate, 2) : triangle;
}
