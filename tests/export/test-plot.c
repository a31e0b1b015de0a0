#include "drafting.h"
#include "ortho-paper-sizes.h"
#include "ortho-printout.h"

static const OrthoPoint a4 = { 210, 297 };

static const OrthoSheet *
sheet_of (const OrthoVisibility *visibility, guint index)
{
  return &ortho_visibility_get_scene (visibility)->sheets[index];
}

static OrthoPlot
plot_of (const OrthoVisibility *visibility, guint sheet, OrthoPlotSetup setup)
{
  OrthoPlot plot;

  g_assert_true (ortho_plot_init (&plot, visibility, sheet_of (visibility, sheet), &setup, NULL));
  return plot;
}

static void
test_scales_are_read_as_people_write_them (void)
{
  static const struct
  {
    const char *text;
    double ratio; /* 0 if it is refused */
  } cases[] = {
    { "1:100", 0.01 },
    { " 2 : 1 ", 2 },
    { "1/50", 0.02 },
    { "1:2,5", 0.4 },
    { "1/4\" = 1'-0\"", 1. / 48 },
    { "1\"=20'", 1. / 240 },
    { "1 cm = 2 m", 0.005 },
    { "1:1,000", 0 },
    { "1:0", 0 },
    { "-1:5", 0 },
    { "100", 0 },
    { "1 = 5", 0 },
    { "1:nan", 0 },
    { "", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double ratio = 0;

      g_assert_cmpint (ortho_scale_parse (cases[i].text, &ratio, NULL), ==, cases[i].ratio > 0);
      g_assert_cmpfloat_with_epsilon (ratio, cases[i].ratio, 1e-12);
    }
}

static void
test_papers_go_by_name_or_size (void)
{
  OrthoPoint size;

  g_assert_true (ortho_paper_parse ("arch-d", &size, NULL));
  g_assert_cmpfloat_with_epsilon (size.y, 914.4, 1e-9);
  g_assert_true (ortho_paper_parse ("600x900", &size, NULL));
  g_assert_cmpfloat (size.x, ==, 600);
  g_assert_false (ortho_paper_parse ("A9", &size, NULL));
  g_assert_false (ortho_paper_parse ("100x90000", &size, NULL));
}

static void
test_true_scale_takes_the_smallest_paper_that_holds_it (void)
{
  g_autoptr (OrthoVisibility) drawing = draft (ENTITIES (LINE (0, 0, 10000, 35000)));
  OrthoPlot plot =
      plot_of (drawing, 0, (OrthoPlotSetup){ .scale = 0.01, .metres_per_unit = 0.001 });
  g_autofree char *text = ortho_plot_describe (&plot);

  g_assert_cmpstr (text, ==, "A3 portrait, scale 1:100");
}

static void
test_impossible_plots_are_refused (void)
{
  g_autoptr (OrthoVisibility) drawing = draft (ENTITIES (LINE (0, 0, 1e9, 1e9)));
  g_autoptr (GError) no_units = NULL;
  g_autoptr (GError) too_many = NULL;
  OrthoPlot plot;

  ortho_plot_init (&plot, drawing, sheet_of (drawing, 0), &(OrthoPlotSetup){ .scale = 1 },
                   &no_units);
  g_assert_error (no_units, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_NO_UNITS);
  ortho_plot_init (&plot, drawing, sheet_of (drawing, 0),
                   &(OrthoPlotSetup){ .scale = 1, .metres_per_unit = 1 }, &too_many);
  g_assert_error (too_many, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_LIMIT);
}

static guint
count_pages_showing (const OrthoPrintout *printout, OrthoPoint point)
{
  guint count = 0;

  for (guint page = 0; page < ortho_printout_count_pages (printout); page++)
    {
      OrthoFrame frame = ortho_printout_view_page (printout, page, 1).frame;

      g_assert_cmpfloat_with_epsilon (ortho_transform_stretch (&frame.transform), 1, 1e-12);
      count += ortho_box_contains (frame.window, ortho_transform_point (&frame.transform, point));
    }
  return count;
}

static void
test_tiles_neither_cut_nor_shrink (void)
{
  for (guint round = 0; round < 40; round++)
    {
      OrthoPoint end = { g_test_rand_double_range (1, 900), g_test_rand_double_range (1, 900) };
      g_autoptr (OrthoVisibility) drawing =
          draft (ENTITIES ("0|LINE|11|%.17g|21|%.17g|"), end.x, end.y);
      g_autoptr (OrthoPrintout) printout = ortho_printout_new ("", &(OrthoPrintStyle){ 0 });
      OrthoPlotSetup setup = { .paper = a4,
                               .scale = 1,
                               .metres_per_unit = 0.001,
                               .angle = round % 2 * g_test_rand_double () };

      g_assert_true (
          ortho_printout_add_plots (printout, &(OrthoPrintSubject){ drawing }, &setup, NULL));
      for (guint i = 0; i <= 100; i++)
        g_assert_cmpuint (count_pages_showing (printout, ortho_point_scale (end, i / 100.)), >=, 1);
    }
}

static void
test_sheet_keeps_its_paper_and_size (void)
{
  g_autoptr (OrthoVisibility) example = load_example ();
  OrthoPlot own = plot_of (example, 1, (OrthoPlotSetup){ 0 });
  OrthoPlot same = plot_of (example, 1, (OrthoPlotSetup){ .paper = { 297, 420 } });
  OrthoPlot tiled = plot_of (example, 1, (OrthoPlotSetup){ .paper = a4 });
  OrthoPlot fitted =
      plot_of (example, 1, (OrthoPlotSetup){ .paper = a4, .scale = ORTHO_SCALE_FIT });

  g_assert_cmpfloat_with_epsilon (own.paper.x, 420, 0.1);
  g_assert_cmpfloat_with_epsilon (own.paper.y, 297, 0.1);
  g_assert_cmpfloat (own.scale, ==, 1);
  g_assert_false (own.leaves_out);
  g_assert_cmpuint (same.columns * same.rows, ==, 1);
  g_assert_cmpfloat (tiled.scale, ==, 1);
  g_assert_cmpuint (tiled.columns * tiled.rows, >, 1);
  g_assert_cmpuint (fitted.columns * fitted.rows, ==, 1);
}

/* Many files have a title block on a page setup that nobody touched. */
static void
test_sheet_is_not_cut_by_a_wrong_paper (void)
{
  g_autoptr (OrthoVisibility) drawing = draft (ENTITIES (LINE (0, 0, 800, 570) "67|1|"));
  OrthoSheet sheet = *sheet_of (drawing, 1);
  OrthoPlot plot;

  sheet.mm_per_unit = 1;
  sheet.paper = (OrthoBox){ 0, 0, 297, 210 };
  g_assert_true (ortho_plot_init (&plot, drawing, &sheet, &(OrthoPlotSetup){ 0 }, NULL));
  g_assert_cmpfloat (plot.paper.x, >, 800);
  g_assert_false (plot.leaves_out);

  sheet.paper = (OrthoBox){ 0, 0, 780, 570 };
  g_assert_true (ortho_plot_init (&plot, drawing, &sheet, &(OrthoPlotSetup){ 0 }, NULL));
  g_assert_cmpfloat (plot.paper.x, ==, 780);
  g_assert_true (plot.leaves_out);
}

static void
test_stray_is_left_out_with_a_warning (void)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (lines, "0|LINE|10|%u|11|%u|21|100|", i, i);

  g_autoptr (OrthoVisibility) clean = draft (ENTITIES ("%s"), lines->str);
  g_autoptr (OrthoVisibility) stray = draft (ENTITIES ("%s" CIRCLE (1e20, 0, 1)), lines->str);

  g_assert_false (plot_of (clean, 0, (OrthoPlotSetup){ 0 }).leaves_out);
  g_assert_true (plot_of (stray, 0, (OrthoPlotSetup){ 0 }).leaves_out);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plot/scales-are-read-as-people-write-them",
                   test_scales_are_read_as_people_write_them);
  g_test_add_func ("/plot/papers-go-by-name-or-size", test_papers_go_by_name_or_size);
  g_test_add_func ("/plot/true-scale-takes-the-smallest-paper-that-holds-it",
                   test_true_scale_takes_the_smallest_paper_that_holds_it);
  g_test_add_func ("/plot/impossible-plots-are-refused", test_impossible_plots_are_refused);
  g_test_add_func ("/plot/tiles-neither-cut-nor-shrink", test_tiles_neither_cut_nor_shrink);
  g_test_add_func ("/plot/sheet-keeps-its-paper-and-size", test_sheet_keeps_its_paper_and_size);
  g_test_add_func ("/plot/sheet-is-not-cut-by-a-wrong-paper",
                   test_sheet_is_not_cut_by_a_wrong_paper);
  g_test_add_func ("/plot/stray-is-left-out-with-a-warning", test_stray_is_left_out_with_a_warning);
  return g_test_run ();
}
