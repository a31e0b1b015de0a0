#include "ortho-nurbs.h"

/* Each round at least halves the error, so this reaches the precision of a double. */
#define MAX_ROUNDS 56

typedef struct
{
  OrthoPoint point; /* times @weight */
  double weight;
} Weighted;

/* A B-spline whose knots are known to be good. Control points past the last start over. */
typedef struct
{
  const OrthoNurbs *nurbs;
  const OrthoSpace *space;
  const double *knots, *weights;
  guint degree, n_controls;
} Basis;

static OrthoPoint
project (const OrthoSpace *space, OrthoVector point)
{
  return ortho_vector_xy (ortho_space_point (space, point));
}

static Weighted
mix (Weighted a, Weighted b, double t)
{
  return (Weighted){ ortho_point_mix (a.point, b.point, t), a.weight + (b.weight - a.weight) * t };
}

static OrthoCurve
beziers (const OrthoPoint *points, const double *weights, guint count, guint degree)
{
  double size = ortho_box_span (ortho_box_of_points (points, count));

  return (OrthoCurve){
    .kind = degree == 1 ? ORTHO_CURVE_POLYLINE : ORTHO_CURVE_BEZIERS,
    .closed = degree > 1 && ortho_point_distance (points[0], points[count - 1]) <= 1e-9 * size,
    .degree = degree,
    .count = count,
    .points = points,
    .weights = degree == 1 ? NULL : weights,
  };
}

/* The Bézier points of the span that ends at knot @end, by inserting both of its knots until they
 * have full multiplicity. */
static void
extract_span (const Basis *basis, guint end, Weighted *piece)
{
  guint degree = basis->degree;
  const double *knots = basis->knots + end - degree;
  double from = basis->knots[end - 1], to = basis->knots[end];

  for (guint j = 0; j <= degree; j++)
    {
      guint control = (end - 1 - degree + j) % basis->nurbs->n_controls;
      double weight = basis->weights ? basis->weights[control] : 1;

      piece[j] = (Weighted){
        ortho_point_scale (project (basis->space, basis->nurbs->controls[control]), weight), weight
      };
    }
  for (guint r = 1; r <= degree; r++)
    for (guint j = 0; j + r <= degree; j++)
      piece[j] = mix (piece[j], piece[j + 1],
                      (from - knots[j + r - 1]) / (knots[j + degree] - knots[j + r - 1]));
  for (guint r = 1; r <= degree; r++)
    for (guint j = degree; j >= r; j--)
      piece[j] = mix (piece[j - 1], piece[j], (to - from) / (knots[degree + j - r] - from));
}

static OrthoCurve
basis_to_curve (const Basis *basis, OrthoArena *arena)
{
  guint degree = basis->degree, count = 1;

  for (guint end = degree + 1; end <= basis->n_controls; end++)
    count += basis->knots[end] > basis->knots[end - 1] ? degree : 0;

  OrthoPoint *points = ortho_arena_new (arena, OrthoPoint, count);
  double *weights = basis->weights ? ortho_arena_new (arena, double, count) : NULL;

  for (guint end = degree + 1, at = 0; end <= basis->n_controls; end++)
    if (basis->knots[end] > basis->knots[end - 1])
      {
        Weighted piece[ORTHO_MAX_DEGREE + 1];

        extract_span (basis, end, piece);

        /* Neighbours share a weight, and scaling all weights of a piece leaves it as it is. */
        double factor = weights && at > 0 ? weights[at] / piece[0].weight : 1;

        for (guint j = at > 0; j <= degree; j++)
          {
            points[at + j] = ortho_point_scale (piece[j].point, 1 / piece[j].weight);
            if (weights)
              weights[at + j] = piece[j].weight * factor;
          }
        at += degree;
      }
  return beziers (points, weights, count, degree);
}

/* Whether @knots never fall, and rise from index @first to index @last. */
static bool
knots_are_valid (const double *knots, guint count, guint first, guint last)
{
  for (guint i = 1; i < count; i++)
    if (!(knots[i] >= knots[i - 1]))
      return false;
  return knots[last] > knots[first] && isfinite (knots[count - 1] - knots[0]);
}

/* False if a weight cannot be used. Weights that are all equal are left out too. */
static bool
choose_weights (Basis *basis)
{
  const double *weights = basis->nurbs->weights;
  bool differ = false;

  for (guint i = 0; weights && i < basis->nurbs->n_controls; i++)
    {
      if (!(weights[i] > 1e-15 && weights[i] < 1e15))
        return false;
      differ |= weights[i] != weights[0];
    }
  basis->weights = differ ? weights : NULL;
  return true;
}

static bool
controls_to_curve (const OrthoNurbs *nurbs, const OrthoSpace *space, OrthoArena *arena,
                   OrthoCurve *curve)
{
  guint n = nurbs->n_controls, degree = CLAMP (nurbs->degree, 1, MIN (n - 1, ORTHO_MAX_DEGREE));
  Basis basis = { nurbs, space, nurbs->knots, NULL, degree, n };
  bool valid = choose_weights (&basis) && degree == nurbs->degree;
  bool wraps = nurbs->closed || nurbs->periodic;
  g_autofree double *knots = NULL;

  if (nurbs->n_knots != n + degree + 1
      || !knots_are_valid (nurbs->knots, n + degree + 1, degree, n))
    {
      /* A periodic spline may state one period only. */
      bool one_period =
          wraps && nurbs->n_knots == n + 1 && knots_are_valid (nurbs->knots, n + 1, 0, n);

      valid = valid && (one_period || nurbs->n_knots == 0);
      basis.n_controls = wraps ? n + degree : n;
      basis.knots = knots = g_new0 (double, (gsize) basis.n_controls + degree + 1);
      for (guint i = 0; i < basis.n_controls + degree + 1; i++)
        {
          guint shifted = i + n - degree, periods = shifted / n;

          if (one_period)
            knots[i] = nurbs->knots[shifted % n] + periods * (nurbs->knots[n] - nurbs->knots[0]);
          else
            knots[i] = wraps ? i : CLAMP (i, degree, n);
        }
    }
  *curve = basis_to_curve (&basis, arena);
  return valid;
}

/* A fit point, and the stretch from it to the next. */
typedef struct
{
  OrthoPoint point;
  OrthoPoint slope; /* of the chord */
  OrthoPoint speed; /* the curve's derivative */
  double step;      /* of the parameter */
} Station;

static double
distance (OrthoVector a, OrthoVector b)
{
  OrthoVector chord = ortho_vector_step (a, b, -1);

  return sqrt (ortho_vector_dot (chord, chord));
}

/* Leaves out repeated points. A closed spline gets its first point again at the end. */
static guint
place_stations (const OrthoNurbs *nurbs, const OrthoSpace *space, bool closed, Station *stations)
{
  OrthoVector last = nurbs->fit_points[0];
  guint count = 1;

  stations[0].point = project (space, last);
  for (guint i = 1; i < nurbs->n_fit_points + closed; i++)
    {
      OrthoVector next = nurbs->fit_points[i % nurbs->n_fit_points];
      double chord = distance (last, next);
      Station *from = &stations[count - 1];

      if (chord <= 1e-12 * (fabs (last.x) + fabs (last.y)))
        continue;
      from->step = nurbs->knot_spacing == 2 ? 1 : nurbs->knot_spacing == 1 ? sqrt (chord) : chord;
      stations[count].point = project (space, next);
      from->slope =
          ortho_point_scale (ortho_point_sub (stations[count].point, from->point), 1 / from->step);
      from->speed = from->slope;
      last = next;
      count++;
    }
  return count;
}

/* The speed at @at that makes the curvature the same on both sides of it. */
static OrthoPoint
smooth_speed (const Station *before, const Station *at, const Station *after)
{
  OrthoPoint from_before = ortho_point_sub (ortho_point_scale (before->slope, 3), before->speed);
  OrthoPoint from_after = ortho_point_sub (ortho_point_scale (at->slope, 3), after->speed);

  return ortho_point_scale (
      ortho_point_mix (from_before, from_after, before->step / (before->step + at->step)), 0.5);
}

/* The stated @tangent, or without one the speed that leaves the end of @stretch with no curvature.
 * Along a parameter that counts chord lengths, a tangent is only a direction. */
static OrthoPoint
end_speed (const OrthoNurbs *nurbs, const OrthoSpace *space, OrthoVector tangent,
           const Station *stretch, OrthoPoint other)
{
  if (ortho_vector_dot (tangent, tangent) > 0)
    return ortho_vector_xy (ortho_space_vector (
        space, nurbs->knot_spacing == 0 ? ortho_vector_unit (tangent) : tangent));
  return ortho_point_scale (ortho_point_sub (ortho_point_scale (stretch->slope, 3), other), 0.5);
}

/* The cubic through the fit points with continuous curvature. Its equations are diagonally
 * dominant, so that relaxing solves open and closed splines alike. */
static OrthoCurve
fit_points_to_curve (const OrthoNurbs *nurbs, const OrthoSpace *space, OrthoArena *arena)
{
  bool closed = (nurbs->closed || nurbs->periodic) && nurbs->n_fit_points > 2;
  g_autofree Station *stations = g_new0 (Station, nurbs->n_fit_points + 1);
  guint last = place_stations (nurbs, space, closed, stations) - 1;
  OrthoPoint *points = ortho_arena_new (arena, OrthoPoint, 3 * last + 1);
  bool wraps = closed && ortho_vector_dot (nurbs->start_tangent, nurbs->start_tangent) == 0;
  double change = last > 0;

  for (guint round = 0; round < MAX_ROUNDS && change > 0; round++)
    {
      const Station *final = &stations[last - 1];

      change = 0;
      for (guint i = 0; i <= last; i++)
        {
          OrthoPoint speed;

          if (i > 0 && i < last)
            speed = smooth_speed (&stations[i - 1], &stations[i], &stations[i + 1]);
          else if (wraps)
            speed = i == 0 ? smooth_speed (final, stations, stations + 1) : stations->speed;
          else if (i == 0)
            speed = end_speed (nurbs, space, nurbs->start_tangent, stations, stations[1].speed);
          else
            speed = end_speed (nurbs, space, nurbs->end_tangent, final, final->speed);

          OrthoPoint moved = ortho_point_sub (speed, stations[i].speed);

          change =
              MAX (change, ortho_point_dot (moved, moved) - 1e-24 * ortho_point_dot (speed, speed));
          stations[i].speed = speed;
        }
    }

  points[0] = stations[0].point;
  for (guint i = 0; i < last; i++)
    {
      const Station *from = &stations[i], *to = from + 1;

      points[3 * i + 1] = ortho_point_step (from->point, from->speed, from->step / 3);
      points[3 * i + 2] = ortho_point_step (to->point, to->speed, -from->step / 3);
      points[3 * i + 3] = to->point;
    }
  return beziers (points, NULL, 3 * last + 1, last > 0 ? 3 : 1);
}

bool
ortho_nurbs_to_curve (const OrthoNurbs *nurbs, const OrthoSpace *space, OrthoArena *arena,
                      OrthoCurve *curve)
{
  /* Without knots, fit points say more than control points do. */
  if (nurbs->n_controls >= 2 && (nurbs->n_knots > 0 || nurbs->n_fit_points < 2))
    return controls_to_curve (nurbs, space, arena, curve);
  *curve = nurbs->n_fit_points > 0 ? fit_points_to_curve (nurbs, space, arena)
                                   : ortho_curve_polyline (NULL, NULL, 0, false);
  return nurbs->n_fit_points > 0;
}

OrthoCurve
ortho_bulges_to_beziers (const OrthoCurve *polyline, const OrthoTransform *transform,
                         OrthoArena *arena)
{
  guint n_segments = ortho_curve_n_segments (polyline), count = 1;
  OrthoPoint *points = ortho_arena_new (arena, OrthoPoint, 8 * (gsize) n_segments + 1);
  double *weights = ortho_arena_new (arena, double, 8 * (gsize) n_segments + 1);

  if (polyline->count == 0)
    return *polyline;
  points[0] = ortho_transform_point (transform, polyline->points[0]);
  weights[0] = 1;
  for (guint i = 0; i < n_segments; i++)
    {
      OrthoSegment segment;

      ortho_curve_get_segment (polyline, i, &segment);
      ortho_segment_transform (&segment, transform);

      double sweep = segment.kind == ORTHO_SEGMENT_ARC ? fabs (segment.arc.sweep) : 0;
      guint n_pieces = 1 + (sweep > G_PI_2) + (sweep > G_PI) + (sweep > 3 * G_PI_2);
      double weight = cos (sweep / n_pieces / 2);

      for (guint piece = 0; piece < n_pieces; piece++, count += 2)
        {
          OrthoPoint middle = ortho_segment_at (&segment, (piece + 0.5) / n_pieces);

          /* The tangents at the ends of the piece meet beyond its middle. */
          points[count] =
              sweep > 0 ? ortho_point_mix (segment.arc.center, middle, 1 / weight) : middle;
          points[count + 1] = ortho_segment_at (&segment, (piece + 1.0) / n_pieces);
          weights[count] = weight;
          weights[count + 1] = 1;
        }
    }
  return beziers (points, weights, count, n_segments > 0 ? 2 : 1);
}
