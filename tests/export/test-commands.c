/* The export and diff commands, run as a user would. */
#include <cairo.h>

#include "ortho-test.h"

#define PLAN "$INSUNITS 70=4\nLWPOLYLINE 8=Walls 90=4 70=1 10=0,0 10=100,0 10=100,50 10=0,50\n"
#define HOLE "CIRCLE 8=Holes 10=20,25 40=10\n"

#define assert_status(expected, ...)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_auto (OrthoTestRun) run_ = ortho_test_run (__VA_ARGS__, NULL);                               \
    g_assert_cmpint (run_.status, ==, expected);                                                   \
  }                                                                                                \
  G_STMT_END

static bool
exists (const char *name)
{
  return g_file_test (ortho_test_path (name), G_FILE_TEST_IS_REGULAR);
}

static bool
is_inked (const char *path, int x, int y)
{
  cairo_surface_t *picture = cairo_image_surface_create_from_png (path);

  g_assert_cmpint (cairo_image_surface_get_width (picture), ==, 200);
  g_assert_cmpint (cairo_image_surface_get_height (picture), ==, 200);

  guint32 pixel = ((guint32 *) cairo_image_surface_get_data (picture))[y * 200 + x];

  cairo_surface_destroy (picture);
  return (pixel & 0xff) < 0x80;
}

static void
test_window_fills_the_picture_and_turns_about_its_centre (void)
{
  const char *drawing = ortho_test_write (
      "corner.dxf", "SOLID 8=Ink 10=5400000,0 11=5400001,0 12=5400000,1 13=5400001,1\n");
  const char *png = ortho_test_path ("corner.png");

#define CORNER "export", drawing, "-o", png, "--size", "200x200", "--window=5400000,0,5400002,2"
  assert_status (0, CORNER);
  g_assert_true (is_inked (png, 0, 199) && is_inked (png, 98, 101));
  g_assert_false (is_inked (png, 102, 150) || is_inked (png, 50, 97));
  assert_status (0, CORNER, "--rotate", "90");
  g_assert_true (is_inked (png, 150, 150));
  assert_status (0, CORNER, "--hide-layer", "i*");
  g_assert_false (is_inked (png, 50, 150));
}

static void
test_folder_export_goes_on_past_a_bad_file (void)
{
  const char *bad = ortho_test_path ("bad.dxf");

  g_file_set_contents (bad, "<html>", -1, NULL);

  g_auto (OrthoTestRun) run = ortho_test_run (
      "export", ortho_test_write ("plan.dxf", PLAN), bad, ortho_test_write ("plan.DXF", PLAN HOLE),
      "--output-dir", ortho_test_path ("."), "--format", "svg", NULL);

  g_assert_cmpint (run.status, ==, 1);
  g_assert_nonnull (strstr (run.errors, "bad.dxf"));
  g_assert_true (exists ("plan.svg") && exists ("plan(2).svg"));
  g_assert_false (exists ("bad.svg"));
}

static void
test_tiles_of_a_png_are_numbered_and_announced (void)
{
  g_auto (OrthoTestRun) run = ortho_test_run ("export", ortho_test_write ("plan.dxf", PLAN), "-o",
                                              ortho_test_path ("tile.png"), "--paper", "A5",
                                              "--scale", "2:1", "--dpi", "30", NULL);

  g_assert_nonnull (strstr (run.errors, "tiled"));
  g_assert_true (exists ("tile-1.png") && exists ("tile-2.png"));
}

static void
test_wrong_options_are_refused (void)
{
  static const char *const options[] = { "--size=0x5",     "--size=99999x5",   "--window=0,0,0,1",
                                         "--window=1,2,3", "--rotate=nan",     "--paper=A9",
                                         "--scale=big",    "--background=red", "--dpi=0",
                                         "--layout=None",  "--renderer=gl" };
  const char *drawing = ortho_test_write ("plan.dxf", PLAN),
             *target = ortho_test_path ("refused.pdf");

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    assert_status (2, "export", drawing, "-o", target, options[i]);
  assert_status (2, "export", drawing);
  assert_status (2, "export", drawing, "-o", drawing);
  assert_status (1, "export", drawing, "-o", drawing, "--format", "pdf");
  assert_status (1, "export", ortho_test_write ("bare.dxf", HOLE), "-o", target, "--scale", "1:1");
  g_assert_false (exists ("refused.pdf"));
  assert_status (0, "export", ortho_test_write ("bare.dxf", HOLE), "-o", target, "--scale", "1:1",
                 "--units", "mm");
}

static void
test_diff_answers_as_diff_does (void)
{
  const char *old = ortho_test_write ("old.dxf", PLAN),
             *new = ortho_test_write ("new.dxf", PLAN HOLE);

  assert_status (0, "diff", old, old);
  assert_status (1, "diff", old, new, "-o", ortho_test_path ("changes.pdf"));
  g_assert_true (exists ("changes.pdf"));
  assert_status (0, "diff", old, new, "--hide-layer", "holes");
  assert_status (2, "diff", old, ortho_test_path ("missing.dxf"));
  assert_status (0, "diff", ortho_test_write ("moved.dxf", "CIRCLE 8=Holes 10=0,0 40=10\n"), new,
                 "--layer", "Holes", "--align=0,0,20,25");
}

static void
test_diff_gives_json (void)
{
  g_auto (OrthoTestRun) run = ortho_test_run (
      "diff", ortho_test_write ("old.dxf", PLAN HOLE "TEXT 10=60,20 40=3 1=A\n"),
      ortho_test_write ("new.dxf", PLAN "TEXT 10=60,20 40=3 1='\"B\"'\n"), "--json", NULL);
  g_autoptr (JsonObject) result = ortho_test_run_parse (&run);
  JsonObject *removed =
      json_array_get_object_element (json_object_get_array_member (result, "removed"), 0);
  JsonObject *changed =
      json_array_get_object_element (json_object_get_array_member (result, "changed"), 0);
  JsonObject *detail =
      json_array_get_object_element (json_object_get_array_member (changed, "details"), 0);

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (result, "added")), ==, 0);
  g_assert_cmpstr (json_object_get_string_member (removed, "type"), ==, "CIRCLE");
  g_assert_cmpstr (json_object_get_string_member (removed, "layer"), ==, "Holes");
  g_assert_cmpfloat_with_epsilon (
      json_array_get_double_element (json_object_get_array_member (removed, "box"), 3), 35, 1e-9);
  g_assert_cmpstr (json_object_get_string_member (detail, "new"), ==, "\"B\"");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/window-fills-the-picture-and-turns-about-its-centre",
                   test_window_fills_the_picture_and_turns_about_its_centre);
  g_test_add_func ("/commands/folder-export-goes-on-past-a-bad-file",
                   test_folder_export_goes_on_past_a_bad_file);
  g_test_add_func ("/commands/tiles-of-a-png-are-numbered-and-announced",
                   test_tiles_of_a_png_are_numbered_and_announced);
  g_test_add_func ("/commands/wrong-options-are-refused", test_wrong_options_are_refused);
  g_test_add_func ("/commands/diff-answers-as-diff-does", test_diff_answers_as_diff_does);
  g_test_add_func ("/commands/diff-gives-json", test_diff_gives_json);
  return g_test_run ();
}
