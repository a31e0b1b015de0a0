#include "ortho-grid-annotations.h"

static OrthoPoint
measure (const char *text, gpointer data)
{
  return ortho_point (7.0 * g_utf8_strlen (text, -1), 14);
}

static GArray *
annotate (const OrthoCamera *camera)
{
  g_autoptr (OrthoOccupancy) taken = ortho_occupancy_new ();

  ortho_occupancy_reset (taken, camera->viewport);
  return ortho_grid_annotate (camera, taken, measure, NULL);
}

static void
test_spacing_follows_the_zoom (void)
{
  for (int step = -4000; step <= 4000; step++)
    {
      double scale = pow (10, step / 250.0);
      OrthoGrid grid = ortho_grid_for_scale (scale);
      double major = grid.spacing * grid.major_every;

      g_assert_cmpfloat (grid.spacing * scale, >, 19.99);
      g_assert_cmpfloat (grid.spacing * scale, <, 50.01);
      g_assert_cmpfloat_with_epsilon (ortho_round_down_125 (grid.spacing) / grid.spacing, 1, 1e-12);
      g_assert_cmpfloat_with_epsilon (ortho_round_down_125 (major) / major, 1, 1e-12);
    }
}

static void
test_numbers_have_only_the_digits_needed (void)
{
  static const struct
  {
    double value, step;
    const char *text;
  } cases[] = {
    { 0.1 + 0.2, 0.1, "0.3" }, { 1500, 500, "1500" },
    { -1e-17, 0.5, "0.0" },    { 5400000.002, 0.002, "5400000.002" },
    { -0.15, 0.05, "-0.15" },  { 1.5e20, 5e19, "1.5e+20" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = ortho_format_to_step (cases[i].value, cases[i].step);

      g_assert_cmpstr (text, ==, cases[i].text);
    }
}

static void
test_upright_view_is_annotated_at_bottom_and_left (void)
{
  OrthoCamera camera = ortho_camera_initial (ortho_point (900, 600));
  g_autoptr (GArray) annotations = annotate (&camera);
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < annotations->len; i++)
    {
      const OrthoGridAnnotation *annotation = &g_array_index (annotations, OrthoGridAnnotation, i);

      g_assert_cmpfloat_with_epsilon (
          annotation->is_y ? annotation->box.x0 : 600 - annotation->box.y1, 4, 1e-9);
      g_string_append_printf (all, "%s ", annotation->text);
    }
  g_assert_cmpstr (all->str, ==, "−2 −1 0 1 2 −1 0 1 ");
}

static void
check_annotations (const OrthoCamera *camera)
{
  g_autoptr (GArray) annotations = annotate (camera);
  OrthoBox view = ortho_camera_pixel_box (camera);
  guint counts[2] = { 0 };

  for (guint i = 0; i < annotations->len; i++)
    {
      const OrthoGridAnnotation *annotation = &g_array_index (annotations, OrthoGridAnnotation, i);
      OrthoPoint under = ortho_camera_to_drawing (camera, ortho_box_center (annotation->box));
      double off_its_line = (annotation->is_y ? under.y : under.x) - annotation->value;

      g_assert_cmpfloat (fabs (off_its_line) * ortho_camera_scale (camera), <, 0.05);
      g_assert_true (ortho_box_encloses (view, annotation->box));
      g_assert_false (ortho_box_encloses (view, ortho_box_grow (annotation->box, 4.1)));
      for (guint j = 0; j < i; j++)
        g_assert_false (ortho_box_overlaps (
            annotation->box, g_array_index (annotations, OrthoGridAnnotation, j).box));
      counts[annotation->is_y]++;
    }
  g_assert_cmpuint (MIN (counts[0], counts[1]), >=, 2);
}

static void
test_annotations_sit_on_their_lines_at_every_angle (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int degrees = 0; degrees < 360; degrees++)
    {
      OrthoCamera camera = { { degrees % 2 * 500000.0, degrees % 2 * 5400000.0 },
                             degrees * ORTHO_DEGREE,
                             pow (10, g_rand_double_range (rand, -3, 8)),
                             { g_rand_int_range (rand, 800, 2000),
                               g_rand_int_range (rand, 800, 2000) } };

      check_annotations (&camera);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grid/spacing-follows-the-zoom", test_spacing_follows_the_zoom);
  g_test_add_func ("/grid/numbers-have-only-the-digits-needed",
                   test_numbers_have_only_the_digits_needed);
  g_test_add_func ("/grid/upright-view-is-annotated-at-bottom-and-left",
                   test_upright_view_is_annotated_at_bottom_and_left);
  g_test_add_func ("/grid/annotations-sit-on-their-lines-at-every-angle",
                   test_annotations_sit_on_their_lines_at_every_angle);
  return g_test_run ();
}
