#include "ortho-area.h"
#include "ortho-draft.h"

static OrthoArea *
find_area (OrthoDraft *draft, double x, double y, GError **error)
{
  if (!draft->scene)
    ortho_draft_load (draft);
  return ortho_area_find (draft->visibility, draft->model, ortho_point (x, y), -1, NULL, error);
}

/* A @perimeter of 0 is not checked. */
static void
assert_area (OrthoDraft *draft, double x, double y, double expected, double perimeter)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoArea) area = find_area (draft, x, y, &error);

  g_assert_no_error (error);
  ortho_assert_close (area->area, expected);
  if (perimeter > 0)
    ortho_assert_close (area->perimeter, perimeter);
}

static void
assert_open (OrthoDraft *draft, double x, double y)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoArea) area = find_area (draft, x, y, &error);

  g_assert_null (area);
  g_assert_error (error, ORTHO_AREA_ERROR, ORTHO_AREA_ERROR_OPEN);
}

static void
test_loose_lines_that_cross (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_line (draft, -3, 0, 14, 0);
  ortho_draft_line (draft, 10, 9, 10, -0.01);
  ortho_draft_line (draft, -1, 6, 10.01, 6);
  ortho_draft_line (draft, 0, -5, 0, 7);
  ortho_draft_line (draft, 2, 0, 7, 0);
  ortho_draft_line (draft, 5, -1, 5, 2);
  assert_area (draft, 3, 3, 60, 32);
  assert_open (draft, 12, 3);
  assert_open (draft, 100, 3);
}

static void
test_islands_are_taken_off_once (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_box (draft, 0, 0, 100, 50);
  ortho_draft_circle (draft, 20, 25, 10);
  ortho_draft_circle (draft, 20, 25, 4);
  ortho_draft_box (draft, 60, 10, 10, 10);
  ortho_draft_box (draft, 65, 15, 10, 10);
  ortho_draft_line (draft, 75, 20, 100, 20);
  ortho_draft_text (draft, 40, 40, "ROOM 808");
  assert_area (draft, 50, 5, 5000 - 100 * G_PI - 175, 300);
  assert_area (draft, 27, 25, 84 * G_PI, 20 * G_PI);
  assert_area (draft, 20, 25, 16 * G_PI, 8 * G_PI);
  assert_area (draft, 67, 17, 25, 20);
}

static void
test_curves_that_touch_or_cross (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_box (draft, -1, -1, 2, 2);
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_circle (draft, 10, 0, 1);
  ortho_draft_circle (draft, 11, 0, 1);
  ortho_draft_circle (draft, 20, 0, 2);
  ortho_draft_circle (draft, 20, 1, 1);
  assert_area (draft, 0.95, 0.95, 1 - G_PI / 4, 2 + G_PI / 2);
  assert_area (draft, 0.2, 0.1, G_PI, 2 * G_PI);
  assert_area (draft, 10.5, 0, 2 * G_PI / 3 - sqrt (3) / 2, 4 * G_PI / 3);
  assert_area (draft, 20, -1, 3 * G_PI, 0);
}

static void
test_ellipses_and_splines (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_entity (draft, "ELLIPSE", "10=0,0 11=3,4 40=0.4 41=0 42=%.17g", ORTHO_TAU);
  ortho_draft_line (draft, -9, 1, 9, -1);

  /* The parabola y = 1 - (x - 20)², cut off at y = 0. */
  ortho_draft_entity (
      draft, "SPLINE",
      "70=8 71=2 72=6 73=3 40=0 40=0 40=0 40=1 40=1 40=1 10=18,-3 10=20,5 10=22,-3");
  ortho_draft_line (draft, 15, 0, 25, 0);
  ortho_draft_entity (draft, "ELLIPSE", "10=40,0 11=2,0 40=0.5 41=0 42=%.17g", ORTHO_TAU);
  ortho_draft_entity (draft, "ELLIPSE", "10=40,0 11=0,2 40=0.5 41=0 42=%.17g", ORTHO_TAU);
  assert_area (draft, 1, 2, G_PI * 5 * 2 / 2, 0);
  assert_area (draft, 20, 0.5, 4. / 3, 2 + sqrt (5) + asinh (2) / 2);
  assert_area (draft, 40, 0, 4 * 2 * atan (0.5), 0);
}

static void
test_bulges_in_stretched_and_mirrored_blocks (void)
{
  for (int round = 0; round < 20; round++)
    {
      g_autoptr (OrthoDraft) draft = ortho_draft_new ();
      double x_scale = g_test_rand_double_range (0.5, 3) * (round % 2 ? -1 : 1);
      double y_scale = round % 4 < 2 ? fabs (x_scale) : g_test_rand_double_range (0.5, 3);
      OrthoPoint at = round < 10 ? ortho_point (3, 4) : ortho_point (500000.125, 5400000.75);

      ortho_draft_block (draft, "SLOT");
      ortho_draft_entity (draft, "LWPOLYLINE",
                          "90=4 70=1 10=-20,-10 10=20,-10 42=1 10=20,10 10=-20,10 42=1");
      ortho_draft_block (draft, "OUTER");
      ortho_draft_insert (draft, "SLOT", 0, 0, 2, 2, g_test_rand_double_range (0, 360));
      ortho_draft_block (draft, NULL);
      ortho_draft_insert (draft, "OUTER", at.x, at.y, x_scale, y_scale,
                          g_test_rand_double_range (0, 360));
      assert_area (draft, at.x, at.y, (800 + 100 * G_PI) * 4 * fabs (x_scale) * y_scale,
                   round % 4 < 2 ? (80 + 20 * G_PI) * 2 * y_scale : 0);
    }
}

/* Random lines cut a square down to the polygon that clipping gives. */
static void
test_random_cuts_match_clipping (void)
{
  for (int round = 0; round < 40; round++)
    {
      g_autoptr (OrthoDraft) draft = ortho_draft_new ();
      OrthoPoint polygon[64] = { { -50, -50 }, { 50, -50 }, { 50, 50 }, { -50, 50 } }, clipped[64];
      guint count = 4;
      double expected = 0;

      ortho_draft_box (draft, -50, -50, 100, 100);
      for (int cut = 0; cut < 12; cut++)
        {
          OrthoPoint normal = ortho_point_polar (g_test_rand_double_range (0, ORTHO_TAU), 1);
          double away = g_test_rand_double_range (5, 60);
          OrthoPoint foot = ortho_point_scale (normal, away),
                     along = ortho_point_scale (ortho_point_perp (normal), 200);
          guint kept = 0;

          ortho_draft_line (draft, foot.x - along.x, foot.y - along.y, foot.x + along.x,
                            foot.y + along.y);
          for (guint i = 0; i < count; i++)
            {
              OrthoPoint a = polygon[i], b = polygon[(i + 1) % count];
              double over_a = ortho_point_dot (a, normal) - away,
                     over_b = ortho_point_dot (b, normal) - away;

              if (over_a < 0)
                clipped[kept++] = a;
              if ((over_a < 0) != (over_b < 0))
                clipped[kept++] = ortho_point_mix (a, b, over_a / (over_a - over_b));
            }
          memcpy (polygon, clipped, kept * sizeof (OrthoPoint));
          count = kept;
        }
      for (guint i = 0; i < count; i++)
        expected += ortho_point_cross (polygon[i], polygon[(i + 1) % count]) / 2;
      assert_area (draft, 0, 0, expected, 0);
    }
}

static void
test_small_gaps_are_bridged_and_large_ones_not (void)
{
  static const double gaps[] = { 1e-7, 1e-3, 0.5, 3, 40 };

  for (guint i = 0; i < G_N_ELEMENTS (gaps); i++)
    {
      g_autoptr (OrthoDraft) draft = ortho_draft_new ();

      ortho_draft_line (draft, 0, 0, 50, 0);
      ortho_draft_line (draft, 50 + gaps[i], 0, 120, 0);
      ortho_draft_line (draft, 100, gaps[i], 100, 100);
      ortho_draft_line (draft, 100, 100, 0, 100);
      ortho_draft_line (draft, 0, 0, 0, 100);
      ortho_draft_line (draft, 1e20, 1e20, 1.0001e20, 1e20);
      if (gaps[i] < 1)
        assert_area (draft, 2, 2, 10000, gaps[i] > 1e-6 ? 400 : 0);
      else
        assert_open (draft, 2, 2);
    }
}

static void
test_hidden_lines_and_dimensions_bound_nothing (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_box (draft, 0, 0, 100, 50);
  ortho_draft_entity (draft, "DIMENSION", "70=1 10=100,30 13=0 23=0 14=100 24=0");
  draft->layer = "PARTITION";
  ortho_draft_line (draft, 40, 0, 40, 50);
  assert_area (draft, 10, 10, 2000, 180);
  ortho_draft_hide (draft, "PARTITION");
  assert_area (draft, 10, 10, 5000, 300);
}

static void
test_viewport_gives_model_units (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();
  g_autoptr (GError) error = NULL;

  ortho_draft_box (draft, -100, -100, 300, 200);
  ortho_draft_box (draft, 800, -100, 900, 200);
  ortho_draft_viewport (draft);
  ortho_draft_load (draft);

  g_autoptr (OrthoArea) whole = ortho_area_find (draft->visibility, &draft->scene->sheets[1],
                                                 ortho_point (150, 100), -1, NULL, NULL);
  g_autoptr (OrthoArea) cut = ortho_area_find (draft->visibility, &draft->scene->sheets[1],
                                               ortho_point (240, 100), -1, NULL, &error);

  ortho_assert_close (whole->area, 60000);
  ortho_assert_close (whole->perimeter, 1000);
  g_assert_null (cut);
  g_assert_error (error, ORTHO_AREA_ERROR, ORTHO_AREA_ERROR_OPEN);
}

static void
test_huge_array_gives_no_number (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();
  g_autoptr (GError) error = NULL;

  ortho_draft_block (draft, "DOT");
  ortho_draft_circle (draft, 0, 0, 0.1);
  ortho_draft_block (draft, NULL);
  ortho_draft_entity (draft, "INSERT", "2=DOT 10=0,0 70=32767 71=32767 44=1 45=1");
  ortho_draft_box (draft, -10, -10, 40000, 40000);
  g_assert_null (find_area (draft, -5, -5, &error));
  g_assert_error (error, ORTHO_AREA_ERROR, ORTHO_AREA_ERROR_TOO_COMPLEX);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/area/loose-lines-that-cross", test_loose_lines_that_cross);
  g_test_add_func ("/area/islands-are-taken-off-once", test_islands_are_taken_off_once);
  g_test_add_func ("/area/curves-that-touch-or-cross", test_curves_that_touch_or_cross);
  g_test_add_func ("/area/ellipses-and-splines", test_ellipses_and_splines);
  g_test_add_func ("/area/bulges-in-stretched-and-mirrored-blocks",
                   test_bulges_in_stretched_and_mirrored_blocks);
  g_test_add_func ("/area/random-cuts-match-clipping", test_random_cuts_match_clipping);
  g_test_add_func ("/area/small-gaps-are-bridged-and-large-ones-not",
                   test_small_gaps_are_bridged_and_large_ones_not);
  g_test_add_func ("/area/hidden-lines-and-dimensions-bound-nothing",
                   test_hidden_lines_and_dimensions_bound_nothing);
  g_test_add_func ("/area/viewport-gives-model-units", test_viewport_gives_model_units);
  g_test_add_func ("/area/huge-array-gives-no-number", test_huge_array_gives_no_number);
  return g_test_run ();
}
