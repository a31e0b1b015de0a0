#include "ortho-coordinates.h"
#include "ortho-history.h"
#include "ortho-split.h"

#define ROUNDS 2000

#define assert_near(A, B, EPSILON) g_assert_cmpfloat (ortho_point_distance (A, B), <=, EPSILON)

static OrthoCamera
random_camera (GRand *rand)
{
  double reach = pow (10, g_rand_double_range (rand, 0, 7));

  return (OrthoCamera){
    .center = { g_rand_double_range (rand, -reach, reach),
                g_rand_double_range (rand, -reach, reach) },
    .angle = g_rand_double_range (rand, 0, ORTHO_TAU),
    .half_extent = pow (10, g_rand_double_range (rand, -2, 6)),
    .viewport = { g_rand_int_range (rand, 200, 3000), g_rand_int_range (rand, 200, 2000) },
  };
}

static OrthoPoint
random_pixel (GRand *rand, const OrthoCamera *camera)
{
  return ortho_point (g_rand_double (rand) * camera->viewport.x,
                      g_rand_double (rand) * camera->viewport.y);
}

static void
test_initial_values (void)
{
  OrthoCamera camera = ortho_camera_initial (ortho_point (900, 600));
  OrthoBox bounds = ortho_camera_bounds (&camera);

  g_assert_cmpfloat (bounds.y1, ==, 2);
  g_assert_cmpfloat (bounds.x0, ==, -3);
  g_assert_cmpfloat_with_epsilon (ortho_camera_pan_step (&camera), 0.3, 1e-15);
  assert_near (ortho_camera_to_pixel (&camera, ortho_point (1, 1)), ortho_point (600, 150), 0);

  ortho_camera_zoom_at (&camera, ortho_point (450, 300), 1 / 1.1);
  g_assert_cmpfloat_with_epsilon (ortho_camera_bounds (&camera).y1, 2.2, 1e-15);
  g_assert_cmpfloat_with_epsilon (ortho_camera_pan_step (&camera), 0.33, 1e-15);
}

static void
test_growing_angle_turns_counter_clockwise (void)
{
  OrthoCamera camera = ortho_camera_initial (ortho_point (400, 400));

  ortho_camera_turn (&camera, 90 * ORTHO_DEGREE);
  assert_near (ortho_camera_up (&camera), ortho_point (1, 0), 0);
  assert_near (ortho_camera_to_pixel (&camera, ortho_point (1, 0)), ortho_point (200, 100), 0);
  for (int i = 0; i < 270; i++)
    ortho_camera_turn (&camera, ORTHO_DEGREE);
  g_assert_cmpfloat (camera.angle, ==, 0);
}

static void
test_screen_to_drawing_and_back (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int i = 0; i < ROUNDS; i++)
    {
      OrthoCamera camera = random_camera (rand);
      OrthoTransform transform = ortho_camera_transform (&camera);
      OrthoPoint pixel = random_pixel (rand, &camera),
                 point = ortho_camera_to_drawing (&camera, pixel);

      assert_near (ortho_camera_to_pixel (&camera, point), pixel, 1e-3);
      assert_near (ortho_transform_point (&transform, point), pixel, 1e-3);
      g_assert_true (ortho_transform_is_conformal (&transform));
    }
}

static void
test_gestures_hold_their_anchor (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int i = 0; i < ROUNDS; i++)
    {
      OrthoCamera camera = random_camera (rand), before = camera;
      OrthoPoint pixel = random_pixel (rand, &camera),
                 point = ortho_camera_to_drawing (&camera, pixel);
      OrthoPoint target = random_pixel (rand, &camera);

      ortho_camera_zoom_at (&camera, pixel, 1.1);
      assert_near (ortho_camera_to_pixel (&camera, point), pixel, 1e-3);
      ortho_camera_zoom_at (&camera, pixel, 1 / 1.1);
      g_assert_cmpfloat_with_epsilon (camera.half_extent / before.half_extent, 1, 1e-15);

      ortho_camera_turn_at (&camera, pixel, g_rand_double_range (rand, -4, 4));
      assert_near (ortho_camera_to_pixel (&camera, point), pixel, 1e-3);

      ortho_camera_drag (&camera, ortho_point_sub (target, pixel));
      assert_near (ortho_camera_to_pixel (&camera, point), target, 1e-3);
    }
}

static void
test_keys_follow_the_screen_and_return (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int i = 0; i < ROUNDS; i++)
    {
      OrthoCamera before = random_camera (rand), camera = before;
      OrthoPoint middle = ortho_point_scale (camera.viewport, 0.5);
      double step = 0.15 * MIN (middle.x, middle.y);

      ortho_camera_step (&camera, -1, 0);
      assert_near (ortho_camera_to_pixel (&before, camera.center),
                   ortho_point (middle.x - step, middle.y), 1e-3);
      ortho_camera_step (&camera, 1, 0);
      assert_near (ortho_camera_to_pixel (&before, camera.center), middle, 1e-3);
      ortho_camera_step (&camera, 0, 1);
      assert_near (ortho_camera_to_pixel (&before, camera.center),
                   ortho_point (middle.x, middle.y - step), 1e-3);
    }
}

static void
test_zoom_stops_where_doubles_run_out (void)
{
  OrthoCamera camera = { { 500000, 5400000 }, 0.5, 100, { 1600, 1000 } }, limit;
  OrthoPoint pixel = { 1200, 300 };

  for (int i = 0; i < 1000; i++)
    ortho_camera_zoom_at (&camera, pixel, 1.1);
  g_assert_cmpfloat_with_epsilon (log2 (ortho_camera_scale (&camera) * 5400000), 44, 0.01);
  assert_near (ortho_camera_to_pixel (&camera, ortho_camera_to_drawing (&camera, pixel)), pixel,
               0.01);
  limit = camera;
  ortho_camera_zoom_at (&camera, pixel, 1.1);
  g_assert_true (ortho_camera_same_view (&camera, &limit));

  for (int i = 0; i < 10000; i++)
    ortho_camera_zoom_at (&camera, pixel, 1 / 1.1);
  g_assert_true (ortho_box_encloses (ORTHO_BOX_ALL, ortho_camera_visible_box (&camera)));
  limit = camera;
  ortho_camera_zoom_at (&camera, pixel, 1 / 1.1);
  g_assert_true (ortho_camera_same_view (&camera, &limit));
}

static void
test_nonsense_is_constrained (void)
{
  OrthoCamera camera = { { NAN, INFINITY }, NAN, -1, { 800, 600 } };

  ortho_camera_constrain (&camera);
  g_assert_true (ortho_box_encloses (ORTHO_BOX_ALL, ortho_camera_visible_box (&camera)));
  g_assert_cmpfloat (ortho_camera_scale (&camera), >, 0);
}

static void
test_fit_respects_the_angle (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int i = 0; i < ROUNDS; i++)
    {
      OrthoCamera camera = random_camera (rand);
      OrthoBox box = ortho_box_between (random_pixel (rand, &camera), random_pixel (rand, &camera));

      ortho_camera_fit (&camera, box, 0.05);

      OrthoTransform transform = ortho_camera_transform (&camera);
      OrthoBox shown = ortho_transform_box (&transform, box);
      OrthoPoint size = ortho_box_size (shown);

      assert_near (ortho_box_center (shown), ortho_point_scale (camera.viewport, 0.5), 1e-6);
      g_assert_cmpfloat_with_epsilon (MAX (size.x / camera.viewport.x, size.y / camera.viewport.y),
                                      0.9, 1e-9);
    }
}

static void
test_box_zoom_fills_the_view (void)
{
  OrthoCamera camera = { { 3, 4 }, 1, 10, { 800, 600 } };
  OrthoPoint corner = ortho_camera_to_drawing (&camera, ortho_point (100, 100));

  ortho_camera_zoom_to_pixels (&camera, (OrthoBox){ 100, 100, 300, 150 });
  assert_near (ortho_camera_to_pixel (&camera, corner), ortho_point (0, 200), 1e-9);
}

static void
test_levelling_takes_the_shorter_turn (void)
{
  OrthoCamera camera = ortho_camera_initial (ortho_point (800, 600));

  ortho_camera_level (&camera, ortho_point_polar (200 * ORTHO_DEGREE, 7));
  g_assert_cmpfloat_with_epsilon (camera.angle / ORTHO_DEGREE, 340, 1e-9);
}

static void
test_flight_joins_its_ends (void)
{
  OrthoCamera from = { { 0, 0 }, 350 * ORTHO_DEGREE, 1, { 800, 600 } };
  OrthoCamera to = { { 1000, 0 }, 10 * ORTHO_DEGREE, 1, { 800, 600 } };
  OrthoCamera start = ortho_camera_between (&from, &to, 0),
              middle = ortho_camera_between (&from, &to, 0.5),
              end = ortho_camera_between (&from, &to, 1);

  g_assert_true (ortho_camera_same_view (&start, &from));
  g_assert_true (ortho_camera_same_view (&end, &to));
  g_assert_cmpfloat (middle.angle, ==, 0);
  g_assert_true (ortho_box_contains (ortho_camera_visible_box (&middle), from.center));
  g_assert_true (ortho_box_contains (ortho_camera_visible_box (&middle), to.center));
}

static void
test_history_steps_like_a_browser (void)
{
  OrthoHistory history = { 0 };
  OrthoView view = { 0 };
  guint steps = 0;

  for (; view.sheet < 100; view.sheet++)
    ortho_history_record (&history, &view);
  g_assert_false (ortho_history_step (&history, &view, true));
  while (ortho_history_step (&history, &view, false))
    {
      steps++;
      g_assert_cmpuint (view.sheet, ==, 100 - steps);
    }
  g_assert_cmpuint (steps, ==, ORTHO_HISTORY_LENGTH - 1);
  while (ortho_history_step (&history, &view, true))
    steps--;
  g_assert_cmpuint (steps, ==, 0);
  g_assert_cmpuint (view.sheet, ==, 100);

  ortho_history_step (&history, &view, false);
  ortho_history_record (&history, &view);
  g_assert_false (ortho_history_step (&history, &view, true));
}

static void
test_cells_share_the_canvas (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (int i = 0; i < ROUNDS; i++)
    {
      OrthoSplit split = {
        i % 4, { g_rand_int_range (rand, 200, 2000), g_rand_int_range (rand, 200, 2000) }
      };
      OrthoBox all = ORTHO_BOX_EMPTY;

      ortho_split_move_dividers (
          &split, split.kind,
          ortho_point (g_rand_int_range (rand, -99, 2100), g_rand_int_range (rand, -99, 2100)));
      for (guint cell = 0; cell < ortho_split_count (&split); cell++)
        {
          OrthoBox box = ortho_split_cell_box (&split, cell);

          g_assert_cmpfloat (MIN (ortho_box_size (box).x, ortho_box_size (box).y), >=, 80);
          g_assert_cmpuint (ortho_split_cell_at (&split, ortho_box_center (box)), ==, cell);
          g_assert_cmpint (ortho_split_dividers_at (&split, ortho_box_center (box)), ==,
                           ORTHO_SPLIT_NONE);
          for (guint other = 0; other < cell; other++)
            g_assert_false (ortho_box_overlaps (box, ortho_split_cell_box (&split, other)));
          all = ortho_box_union (all, box);
        }
      assert_near (ortho_box_size (all), split.size, 0);
      g_assert_cmpint (
          ortho_split_dividers_at (&split, ortho_box_corner (ortho_split_cell_box (&split, 0), 2)),
          ==, split.kind);
    }
}

static void
test_typed_coordinates (void)
{
  static const struct
  {
    const char *text;
    OrthoPoint point;
  } good[] = {
    { "1,2", { 1, 2 } },
    { "1.5, -2.5", { 1.5, -2.5 } },
    { " (3 4) ", { 3, 4 } },
    { "1,5; 2,5", { 1.5, 2.5 } },
    { "1,5 2", { 1.5, 2 } },
    { "1,5, 2,5", { 1.5, 2.5 } },
    { "X=5e5 Y: −.5", { 5e5, -0.5 } },
    { "１２，３", { 12, 3 } },
  };
  static const char *const bad[] = { "", "1", "1,2,3", "1 2 3", "nan 1", "1e999 0", "one two" };
  OrthoPoint point;

  for (guint i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (ortho_parse_coordinates (good[i].text, &point));
      assert_near (point, good[i].point, 0);
    }
  for (guint i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (ortho_parse_coordinates (bad[i], &point));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/camera/initial-values", test_initial_values);
  g_test_add_func ("/camera/growing-angle-turns-counter-clockwise",
                   test_growing_angle_turns_counter_clockwise);
  g_test_add_func ("/camera/screen-to-drawing-and-back", test_screen_to_drawing_and_back);
  g_test_add_func ("/camera/gestures-hold-their-anchor", test_gestures_hold_their_anchor);
  g_test_add_func ("/camera/keys-follow-the-screen-and-return",
                   test_keys_follow_the_screen_and_return);
  g_test_add_func ("/camera/zoom-stops-where-doubles-run-out",
                   test_zoom_stops_where_doubles_run_out);
  g_test_add_func ("/camera/nonsense-is-constrained", test_nonsense_is_constrained);
  g_test_add_func ("/camera/fit-respects-the-angle", test_fit_respects_the_angle);
  g_test_add_func ("/camera/box-zoom-fills-the-view", test_box_zoom_fills_the_view);
  g_test_add_func ("/camera/levelling-takes-the-shorter-turn",
                   test_levelling_takes_the_shorter_turn);
  g_test_add_func ("/camera/flight-joins-its-ends", test_flight_joins_its_ends);
  g_test_add_func ("/history/steps-like-a-browser", test_history_steps_like_a_browser);
  g_test_add_func ("/split/cells-share-the-canvas", test_cells_share_the_canvas);
  g_test_add_func ("/coordinates/typed", test_typed_coordinates);
  return g_test_run ();
}
