#include "ortho-nurbs.h"

#define MAX_CONTROLS 16

static OrthoVector
random_vector (void)
{
  return (OrthoVector){ g_test_rand_double_range (-100, 100), g_test_rand_double_range (-100, 100),
                        0 };
}

static OrthoPoint
curve_at (const OrthoCurve *curve, guint piece, double t)
{
  OrthoSegment segment;

  ortho_curve_get_segment (curve, piece, &segment);
  return ortho_segment_at (&segment, t);
}

static void
assert_near (OrthoPoint a, OrthoPoint b)
{
  g_assert_cmpfloat (ortho_point_distance (a, b), <, 1e-6);
}

/* The textbook recursion, which shares nothing with the code under test. */
static double
basis (const double *knots, guint i, guint degree, double u)
{
  if (degree == 0)
    return knots[i] <= u && u < knots[i + 1];

  double left = knots[i + degree] - knots[i], right = knots[i + degree + 1] - knots[i + 1];

  return (left > 0 ? (u - knots[i]) / left * basis (knots, i, degree - 1, u) : 0)
         + (right > 0 ? (knots[i + degree + 1] - u) / right * basis (knots, i + 1, degree - 1, u)
                      : 0);
}

static OrthoPoint
evaluate (const OrthoNurbs *nurbs, double u)
{
  OrthoPoint sum = { 0, 0 };
  double total = 0;

  for (guint i = 0; i < nurbs->n_controls; i++)
    {
      double share = basis (nurbs->knots, i, nurbs->degree, u) * nurbs->weights[i];

      sum = ortho_point_step (sum, ortho_vector_xy (nurbs->controls[i]), share);
      total += share;
    }
  return ortho_point_scale (sum, 1 / total);
}

static void
test_pieces_follow_any_rational_unclamped_spline (void)
{
  for (guint round = 0; round < 200; round++)
    {
      g_auto (OrthoArena) arena = { 0 };
      OrthoVector controls[MAX_CONTROLS];
      double knots[2 * MAX_CONTROLS], weights[MAX_CONTROLS];
      guint degree = 2 + round % 5, count = g_test_rand_int_range ((int) degree + 1, MAX_CONTROLS);
      OrthoNurbs nurbs = { knots,
                           controls,
                           weights,
                           .degree = degree,
                           .n_controls = count,
                           .n_knots = count + degree + 1 };
      OrthoCurve curve;
      guint piece = 0;

      for (guint i = 0; i < MAX_CONTROLS; i++)
        {
          controls[i] = random_vector ();
          weights[i] = g_test_rand_double_range (0.2, 5);
        }
      knots[0] = -3;
      for (guint i = 1; i < G_N_ELEMENTS (knots); i++)
        knots[i] =
            knots[i - 1] + (i % 4 == 0 && i != degree + 1 ? 0 : g_test_rand_double_range (0.1, 2));

      g_assert_true (ortho_nurbs_to_curve (&nurbs, &ORTHO_SPACE_IDENTITY, &arena, &curve));
      for (guint i = degree; i < count; i++)
        if (knots[i + 1] > knots[i])
          assert_near (curve_at (&curve, piece++, 0.3),
                       evaluate (&nurbs, knots[i] + 0.3 * (knots[i + 1] - knots[i])));
      g_assert_cmpuint (ortho_curve_n_segments (&curve), ==, piece);
    }
}

static void
test_one_period_of_knots_closes_the_spline (void)
{
  g_auto (OrthoArena) arena = { 0 };
  const OrthoVector square[] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
  const double knots[] = { 0, 1, 2, 3, 4 };
  OrthoNurbs nurbs = {
    knots, square, .degree = 2, .n_controls = 4, .n_knots = 5, .periodic = true
  };
  OrthoCurve curve;

  g_assert_true (ortho_nurbs_to_curve (&nurbs, &ORTHO_SPACE_IDENTITY, &arena, &curve));
  g_assert_true (curve.closed);
  g_assert_cmpuint (ortho_curve_n_segments (&curve), ==, 4);
  assert_near (curve_at (&curve, 0, 0), ortho_point (0, -1));
  assert_near (curve_at (&curve, 0, 0.5), ortho_point (0.75, -0.75));
}

static void
test_falling_knots_are_replaced (void)
{
  g_auto (OrthoArena) arena = { 0 };
  const OrthoVector controls[] = { { 0, 0 }, { 1, 2 }, { 2, 0 } };
  const double knots[] = { 5, 4, 3, NAN, 1, 0 };
  OrthoNurbs nurbs = { knots, controls, .degree = 2, .n_controls = 3, .n_knots = 6 };
  OrthoCurve curve;

  g_assert_false (ortho_nurbs_to_curve (&nurbs, &ORTHO_SPACE_IDENTITY, &arena, &curve));
  assert_near (curve_at (&curve, 0, 0.5), ortho_point (1, 1));
}

/* Of a cubic at the end that is point @end, whose other points lie @step apart. */
static double
curvature (const OrthoPoint *end, ptrdiff_t step)
{
  OrthoPoint first = ortho_point_sub (end[step], *end),
             second = ortho_point_sub (end[2 * step], end[step]);

  return step * ortho_point_cross (first, second) / pow (ortho_point_length (first), 3);
}

static void
test_fit_points_are_met_with_continuous_curvature (void)
{
  for (guint round = 0; round < 60; round++)
    {
      g_auto (OrthoArena) arena = { 0 };
      OrthoVector points[7];
      OrthoNurbs nurbs = { .fit_points = points,
                           .n_fit_points = 7,
                           .closed = round % 2,
                           .knot_spacing = (int) round % 3 };
      OrthoCurve curve;

      for (guint i = 0; i < 7; i++)
        points[i] = ortho_vector_step (ortho_vector_at (ortho_point_polar (0.8 * i, 900), 0),
                                       random_vector (), 1);
      ortho_nurbs_to_curve (&nurbs, &ORTHO_SPACE_IDENTITY, &arena, &curve);
      g_assert_cmpuint (ortho_curve_n_segments (&curve), ==, 6 + nurbs.closed);
      for (guint i = 0; i < 7; i++)
        assert_near (curve.points[3 * i], ortho_vector_xy (points[i]));
      for (guint i = 3; i + 1 < curve.count; i += 3)
        g_assert_cmpfloat_with_epsilon (curvature (curve.points + i, 1),
                                        curvature (curve.points + i, -1), 1e-9);
      g_assert_cmpfloat_with_epsilon (
          curvature (curve.points, 1),
          nurbs.closed ? curvature (curve.points + curve.count - 1, -1) : 0, 1e-9);
    }
}

static void
test_fit_spline_leaves_along_its_tangents (void)
{
  g_auto (OrthoArena) arena = { 0 };
  const OrthoVector points[] = { { 0, 0 }, { 0, 0 }, { 3, 0 } };
  OrthoNurbs nurbs = {
    .fit_points = points, .n_fit_points = 3, .start_tangent = { 0, 5 }, .end_tangent = { 0, -1 }
  };
  OrthoCurve curve;

  ortho_nurbs_to_curve (&nurbs, &ORTHO_SPACE_IDENTITY, &arena, &curve);
  g_assert_cmpuint (curve.count, ==, 4);
  assert_near (curve.points[1], ortho_point (0, 1));
  assert_near (curve.points[2], ortho_point (3, 1));
}

static void
test_fit_points_outrank_control_points_without_knots (void)
{
  g_auto (OrthoArena) arena = { 0 };
  const OrthoVector points[] = { { 0, 0 }, { 3, 0 }, { 3, 3 }, { 0, 0 } };
  OrthoNurbs nurbs = { .controls = points,
                       .fit_points = points,
                       .degree = 3,
                       .n_controls = 4,
                       .n_fit_points = 4,
                       .start_tangent = { 0, -1 },
                       .end_tangent = { 0, -1 },
                       .closed = true };
  OrthoCurve curve;

  ortho_nurbs_to_curve (&nurbs, &ORTHO_SPACE_IDENTITY, &arena, &curve);
  assert_near (curve.points[1], ortho_point (0, -1));
  assert_near (curve.points[3], ortho_point (3, 0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/splines/pieces-follow-any-rational-unclamped-spline",
                   test_pieces_follow_any_rational_unclamped_spline);
  g_test_add_func ("/splines/one-period-of-knots-closes-the-spline",
                   test_one_period_of_knots_closes_the_spline);
  g_test_add_func ("/splines/falling-knots-are-replaced", test_falling_knots_are_replaced);
  g_test_add_func ("/splines/fit-points-are-met-with-continuous-curvature",
                   test_fit_points_are_met_with_continuous_curvature);
  g_test_add_func ("/splines/fit-spline-leaves-along-its-tangents",
                   test_fit_spline_leaves_along_its_tangents);
  g_test_add_func ("/splines/fit-points-outrank-control-points-without-knots",
                   test_fit_points_outrank_control_points_without_knots);
  return g_test_run ();
}
