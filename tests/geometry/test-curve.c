#include "ortho-flatten.h"
#include "ortho-space.h"

static const OrthoPoint survey = { 500000.25, 5400000.5 };

static OrthoPoint
random_point (GRand *rand)
{
  double x = g_rand_double_range (rand, -100, 100);

  return ortho_point (x, g_rand_double_range (rand, -100, 100));
}

static void
random_segment (GRand *rand, OrthoSegment *segment)
{
  if (g_rand_boolean (rand))
    {
      OrthoArc arc = { .start = g_rand_double_range (rand, -7, 7) };

      arc.sweep = g_rand_double_range (rand, -ORTHO_TAU, ORTHO_TAU);
      arc.center = random_point (rand);
      arc.u = random_point (rand);
      arc.v = random_point (rand);
      ortho_segment_init_arc (segment, &arc);
      return;
    }

  OrthoPoint points[8];
  double weights[8];
  OrthoCurve curve = { .kind = ORTHO_CURVE_BEZIERS,
                       .degree = g_rand_int_range (rand, 2, 8),
                       .points = points };

  for (guint i = 0; i < 8; i++)
    {
      points[i] = random_point (rand);
      weights[i] = g_rand_double_range (rand, 0.3, 3);
    }
  curve.count = curve.degree + 1;
  curve.weights = g_rand_boolean (rand) ? weights : NULL;
  ortho_curve_get_segment (&curve, 0, segment);
}

static void
test_measures_agree_with_fine_sampling (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < 100; round++)
    {
      OrthoSegment segment;
      double length = 0, area = 0;

      random_segment (rand, &segment);

      OrthoPoint last = segment.start;
      OrthoBox sampled = ortho_box_between (last, last), box = ortho_segment_box (&segment);

      for (int i = 1; i <= 4000; i++)
        {
          OrthoPoint at = ortho_segment_at (&segment, i / 4000.);

          sampled = ortho_box_include (sampled, at);
          length += ortho_point_distance (last, at);
          area += ortho_point_cross (last, at) / 2;
          last = at;
        }
      g_assert_true (ortho_box_encloses (ortho_box_grow (box, 1e-7), sampled));
      g_assert_true (ortho_box_encloses (ortho_box_grow (sampled, 1e-3), box));
      g_assert_cmpfloat_with_epsilon (ortho_segment_length (&segment), length, 1e-3);
      g_assert_cmpfloat_with_epsilon (ortho_segment_area (&segment, ortho_point (0, 0)), area, 0.1);
    }
}

static void
test_trimming_keeps_the_shape (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int round = 0; round < 100; round++)
    {
      OrthoSegment whole, part;

      random_segment (rand, &whole);
      part = whole;
      ortho_segment_trim (&part, 0.2, 0.7);
      g_assert_cmpfloat (
          ortho_point_distance (ortho_segment_at (&part, 0.4), ortho_segment_at (&whole, 0.4)), <,
          1e-9);
    }
}

static void
test_slot_matches_closed_form_at_survey_coordinates (void)
{
  OrthoPoint points[] = { { 0, 0 }, { 6, 0 }, { 6, 4 }, { 0, 4 } };
  const double bulges[] = { 0, 1, 0, 1 };
  OrthoCurve slot = ortho_curve_polyline (points, bulges, 4, true);
  OrthoSegment segment;
  double area = 0;

  for (guint i = 0; i < 4; i++)
    points[i] = ortho_point_add (points[i], survey);
  for (guint i = 0; i < ortho_curve_n_segments (&slot); i++)
    {
      ortho_curve_get_segment (&slot, i, &segment);
      area += ortho_segment_area (&segment, survey);
    }
  g_assert_cmpfloat_with_epsilon (area, 24 + 4 * G_PI, 1e-12);
  g_assert_cmpfloat_with_epsilon (ortho_curve_length (&slot, NULL), 12 + 4 * G_PI, 1e-12);
  g_assert_cmpfloat_with_epsilon (ortho_curve_box (&slot, NULL).x0, survey.x - 2, 1e-9);
}

static void
test_ellipse_has_its_known_perimeter (void)
{
  OrthoArc circle = ortho_arc_circular (survey, 1, 0, ORTHO_TAU);
  OrthoCurve curve = ortho_curve_arc (&circle);
  OrthoTransform stretch = ortho_transform_place (survey, 0.5, -2, 1);

  g_assert_cmpfloat_with_epsilon (ortho_curve_length (&curve, &stretch), 9.688448220547676, 1e-11);
}

static void
test_deep_zoom_is_smooth_and_cheap (void)
{
  const double radius = 1e11;
  OrthoArc circle = ortho_arc_circular (ortho_point_polar (1, -radius), radius, 0, ORTHO_TAU);
  OrthoCurve curve = ortho_curve_arc (&circle);
  OrthoFlattener flattener = { ORTHO_TRANSFORM_IDENTITY, 0.1, { -500, -500, 500, 500 } };
  g_auto (OrthoOutline) outline = { 0 };

  ortho_flatten_curve (&flattener, &curve, &outline);
  ortho_outline_end_ring (&outline);
  g_assert_cmpuint (outline.n_points, <, 300);
  g_assert_true (ortho_outline_contains (&outline, ortho_point_polar (1, -0.15)));
  g_assert_false (ortho_outline_contains (&outline, ortho_point_polar (1, 0.15)));
}

static void
test_downward_extrusion_mirrors_x (void)
{
  OrthoSpace space = ortho_space_from_extrusion ((OrthoVector){ 0, 0, -2 });
  OrthoVector at = ortho_space_point (&space, (OrthoVector){ 3, 4, 5 });

  g_assert_cmpfloat (at.x, ==, -3);
  g_assert_cmpfloat (at.y, ==, 4);
  g_assert_cmpfloat (at.z, ==, -5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/curve/measures-agree-with-fine-sampling",
                   test_measures_agree_with_fine_sampling);
  g_test_add_func ("/curve/trimming-keeps-the-shape", test_trimming_keeps_the_shape);
  g_test_add_func ("/curve/slot-matches-closed-form-at-survey-coordinates",
                   test_slot_matches_closed_form_at_survey_coordinates);
  g_test_add_func ("/curve/ellipse-has-its-known-perimeter", test_ellipse_has_its_known_perimeter);
  g_test_add_func ("/curve/deep-zoom-is-smooth-and-cheap", test_deep_zoom_is_smooth_and_cheap);
  g_test_add_func ("/curve/downward-extrusion-mirrors-x", test_downward_extrusion_mirrors_x);
  return g_test_run ();
}
