/* What is written, as poppler and cairo read it back. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "drafting.h"
#include "ortho-compare-view.h"
#include "ortho-export.h"
#include "ortho-test.h"

#define WHITE 0xffffffff
#define A4                                                                                         \
  {                                                                                                \
    210, 297                                                                                       \
  }

static OrthoPrintout *
lay_out (OrthoVisibility *drawing, OrthoInk ink, OrthoPlotSetup setup)
{
  OrthoPrintout *printout =
      ortho_printout_new ("a (title\\", &(OrthoPrintStyle){ .background = WHITE, .ink = ink });

  g_assert_true (
      ortho_printout_add_plots (printout, &(OrthoPrintSubject){ drawing }, &setup, NULL));
  ortho_visibility_unref (drawing);
  return printout;
}

static const char *
export_to (OrthoPrintout *printout, const char *name)
{
  const char *path = ortho_test_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  OrthoExportOptions options = { .pixels_per_mm = 4 };

  g_assert_true (ortho_format_from_name (name, &options.format));
  ortho_export (printout, file, &options, &error);
  g_assert_no_error (error);
  return path;
}

/* Returns what it prints. Poppler complains of any fault in a file. */
static char *
run_poppler (const char *const *arguments)
{
  g_autofree char *complaints = NULL;
  char *output;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &output, &complaints, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  g_assert_null (strstr (complaints, "Syntax"));
  return output;
}

static bool
lacks_poppler (void)
{
  g_autofree char *program = g_find_program_in_path ("pdftoppm");

  if (!program)
    g_test_skip ("needs poppler's programs");
  return !program;
}

static cairo_surface_t *
rasterize_pdf (OrthoPrintout *printout, const char *dots_per_inch)
{
  const char *pdf = export_to (printout, "out.pdf");
  const char *stem = ortho_test_path ("page");
  const char *png = ortho_test_path ("page.png");

  g_free (run_poppler (
      (const char *[]){ "pdftoppm", "-png", "-singlefile", "-r", dots_per_inch, pdf, stem, NULL }));
  return cairo_image_surface_create_from_png (png);
}

static guint32
pixel_at (cairo_surface_t *picture, int x, int y)
{
  return ((guint32 *) cairo_image_surface_get_data (
             picture))[y * cairo_image_surface_get_width (picture) + x]
         & 0xffffff;
}

static guint
count_pixels (cairo_surface_t *picture, guint32 rgb)
{
  guint count = 0;

  for (int y = 0; y < cairo_image_surface_get_height (picture); y++)
    for (int x = 0; x < cairo_image_surface_get_width (picture); x++)
      count += pixel_at (picture, x, y) == (rgb & 0xffffff);
  return count;
}

/* Pixels between the centres of the ink on either side of the middle, on a line through it. */
static double
measure_across (cairo_surface_t *picture, bool upright)
{
  int width = cairo_image_surface_get_width (picture),
      height = cairo_image_surface_get_height (picture);
  int length = upright ? height : width;
  double ink[2] = { 0, 0 }, moment[2] = { 0, 0 };

  for (int i = 0; i < length; i++)
    {
      double amount =
          255 - (pixel_at (picture, upright ? width / 2 : i, upright ? i : height / 2) & 0xff);

      ink[i > length / 2] += amount;
      moment[i > length / 2] += amount * i;
    }
  return moment[1] / ink[1] - moment[0] / ink[0];
}

static void
test_pdf_is_true_to_scale (void)
{
  static const struct
  {
    double metres_per_unit, side, scale, millimetres;
  } cases[] = { { 0.001, 10000, 0.01, 100 }, { 0.0254, 240, 1. / 48, 127 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases) && !lacks_poppler (); i++)
    {
      g_autoptr (OrthoPrintout) printout =
          lay_out (draft (ENTITIES ("0|CIRCLE|10|500000|20|5400000|40|%g|"), cases[i].side / 2),
                   ORTHO_INK_COLOR,
                   (OrthoPlotSetup){ .paper = { 160, 170 },
                                     .scale = cases[i].scale,
                                     .metres_per_unit = cases[i].metres_per_unit });
      cairo_surface_t *page = rasterize_pdf (printout, "508");

      for (guint upright = 0; upright < 2; upright++)
        g_assert_cmpfloat_with_epsilon (measure_across (page, upright) / 20, cases[i].millimetres,
                                        cases[i].millimetres / 1000);
      cairo_surface_destroy (page);
    }
}

static void
test_pdf_text_can_be_searched (void)
{
  if (lacks_poppler ())
    return;

  g_autoptr (OrthoPrintout) printout = lay_out (
      draft (VERSION_IS ("AC1027") ENTITIES (TEXT (0, 0, "Boiler room 12") TEXT (
          0, 20, "Кухня %%%%c20") TEXT (0, 40, "a) Tj <b> (c") TEXT (90, 0, "Upright") "50|90|")),
      ORTHO_INK_COLOR, (OrthoPlotSetup){ .paper = A4 });

  ortho_printout_add_markup (printout,
                             &(OrthoMarkup){ ortho_printout_get_plot (printout, 0)->sheet,
                                             .anchor = { 50, 10 }, .text = "Check this" });

  const char *pdf = export_to (printout, "out.pdf");
  g_autofree char *text = run_poppler ((const char *[]){ "pdftotext", pdf, "-", NULL });

  g_assert_nonnull (strstr (text, "Boiler room 12"));
  g_assert_nonnull (strstr (text, "Кухня"));
  g_assert_nonnull (strstr (text, "a) Tj <b> (c"));
  g_assert_nonnull (strstr (text, "Upright"));
  g_assert_nonnull (strstr (text, "Check this"));
}

/* The share of the ink of @a that @b has none near. */
static double
share_missing (cairo_surface_t *a, cairo_surface_t *b)
{
  int width = MIN (cairo_image_surface_get_width (a), cairo_image_surface_get_width (b));
  int height = MIN (cairo_image_surface_get_height (a), cairo_image_surface_get_height (b));
  guint inked = 0, missing = 0;

  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++)
      if ((pixel_at (a, x, y) & 0xff) < 0xa0)
        {
          bool found = false;

          for (int i = 0; i < 9; i++)
            found |= (pixel_at (b, x + i % 3 - 1, y + i / 3 - 1) & 0xff) < 0xe0;
          inked++;
          missing += !found;
        }
  g_assert_cmpuint (inked, >, 10000);
  return (double) missing / inked;
}

static void
test_pdf_shows_what_png_does (void)
{
  if (lacks_poppler ())
    return;

  g_autoptr (OrthoPrintout) printout =
      lay_out (load_example (), ORTHO_INK_MONOCHROME, (OrthoPlotSetup){ 0 });
  cairo_surface_t *pdf = rasterize_pdf (printout, "127");
  cairo_surface_t *png = ortho_export_rasterize (printout, 0, 5, NULL, NULL);

  g_assert_cmpfloat (share_missing (pdf, png), <, 0.002);
  g_assert_cmpfloat (share_missing (png, pdf), <, 0.002);
  cairo_surface_destroy (pdf);
  cairo_surface_destroy (png);
}

static void
test_pdf_keeps_gradients_and_transparency (void)
{
#define SQUARE(x)                                                                                  \
  "91|1|92|2|72|0|73|1|93|4|10|" #x "|20|0|10|" #x                                                 \
  "|20|90|10|90|20|90|10|90|20|0|97|0|75|0|76|1|98|0|"
  if (lacks_poppler ())
    return;

  g_autoptr (OrthoPrintout) printout =
      lay_out (draft (VERSION_IS ("AC1027") ENTITIES ("0|HATCH|2|SOLID|70|1|" SQUARE (
                   0) "450|1|453|2|463|0|421|16711680|463|1|421|255|470|CYLINDER|"
                      "0|HATCH|62|3|440|33554559|2|SOLID|70|1|" SQUARE (60))),
               ORTHO_INK_COLOR, (OrthoPlotSetup){ .paper = A4 });
  cairo_surface_t *pdf = rasterize_pdf (printout, "25.4");
  cairo_surface_t *png = ortho_export_rasterize (printout, 0, 1, NULL, NULL);

  g_assert_cmphex (pixel_at (png, 70, 100), !=, pixel_at (png, 140, 100));
  for (int x = 70; x < 230; x += 20)
    for (int shift = 0; shift < 24; shift += 8)
      g_assert_cmpint (ABS ((int) (pixel_at (pdf, x, 100) >> shift & 0xff)
                            - (int) (pixel_at (png, x, 100) >> shift & 0xff)),
                       <, 10);
  cairo_surface_destroy (pdf);
  cairo_surface_destroy (png);
}

static void
test_svg_has_true_size_and_real_curves (void)
{
  g_autoptr (OrthoPrintout) printout =
      lay_out (draft (ENTITIES (CIRCLE (0, 0, 50) TEXT (0, 0, "<script>"))), ORTHO_INK_COLOR,
               (OrthoPlotSetup){ .paper = A4 });
  const char *path = export_to (printout, "out.SVG");
  g_autofree char *svg = NULL;

  g_assert_true (g_file_get_contents (path, &svg, NULL, NULL));
  g_assert_nonnull (strstr (svg, "width=\"297mm\""));
  g_assert_nonnull (strstr (svg, " C "));
  g_assert_null (strstr (svg, "<script"));
}

static void
test_inks_lineweights_and_unplotted_layers (void)
{
  static const guint32 reds[] = {
    [ORTHO_INK_COLOR] = 0xff0000, [ORTHO_INK_GREY] = 0x4c4c4c, [ORTHO_INK_MONOCHROME] = 0
  };

  for (OrthoInk ink = 0; ink < G_N_ELEMENTS (reds); ink++)
    {
      g_autoptr (OrthoPrintout) printout =
          lay_out (draft (VERSION_IS ("AC1015") "0|SECTION|2|TABLES|0|TABLE|2|LAYER|0|LAYER|2|AID|"
                                                "62|1|290|0|0|ENDTAB|0|ENDSEC|" ENTITIES (
                                                    LINE (0, 0, 100, 0) "62|1|370|200|" LINE (
                                                        0, 20, 100, 20) "8|AID|370|200|")),
                   ink, (OrthoPlotSetup){ .paper = A4, .scale = 1, .metres_per_unit = 0.001 });
      cairo_surface_t *page = ortho_export_rasterize (printout, 0, 4, NULL, NULL);

      /* 100 mm by 2 mm, less what is blended at the edges. */
      g_assert_cmpfloat_with_epsilon (count_pixels (page, reds[ink]), 400 * 8, 450);
      cairo_surface_destroy (page);
    }
}

static void
test_comparison_shows_both_sides_in_their_colours (void)
{
  g_autoptr (OrthoVisibility) old =
      draft (ENTITIES (CIRCLE (0, 0, 50) "62|1|" LINE (-200, 0, -100, 0) "370|100|"));
  g_autoptr (OrthoVisibility) new =
      draft (ENTITIES (CIRCLE (0, 0, 50) "62|1|" CIRCLE (0, 0, 10) "370|100|"));
  g_autoptr (OrthoComparison) comparison =
      ortho_comparison_new (old, new, &(OrthoCompareOptions){ 0 }, NULL);
  g_autoptr (OrthoPrintout) printout =
      ortho_printout_new ("", &(OrthoPrintStyle){ .background = WHITE });

  ortho_printout_add_plots (printout, &(OrthoPrintSubject){ new, NULL, comparison, true },
                            &(OrthoPlotSetup){ .paper = A4 }, NULL);

  cairo_surface_t *page = ortho_export_rasterize (printout, 0, 4, NULL, NULL);

  g_assert_cmpuint (count_pixels (page, ortho_change_kind_color (ORTHO_CHANGE_REMOVED, false)), >,
                    1000);
  g_assert_cmpuint (count_pixels (page, ortho_change_kind_color (ORTHO_CHANGE_ADDED, false)), >,
                    600);
  g_assert_cmpuint (count_pixels (page, ortho_change_kind_color (ORTHO_CHANGE_CHANGED, false)), >,
                    50);
  g_assert_cmpuint (count_pixels (page, 0xff0000), ==, 0);
  cairo_surface_destroy (page);
}

static void
assert_kept (const char *path, const OrthoExportOptions *options)
{
  g_autoptr (OrthoPrintout) printout =
      lay_out (draft (ENTITIES (CIRCLE (0, 0, 5))), ORTHO_INK_COLOR, (OrthoPlotSetup){ 0 });
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autofree char *content = NULL;

  g_assert_false (ortho_export (printout, file, options, &error));
  g_assert_nonnull (strstr (error->message, path));
  g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
  g_assert_cmpstr (content, ==, "precious");
}

static void
test_input_is_never_replaced (void)
{
  const char *input = ortho_test_path ("drawing.pdf");
  const char *soft = ortho_test_path ("soft.pdf");
  const char *hard = ortho_test_path ("hard.pdf");
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);

  g_file_set_contents (input, "precious", -1, NULL);
  g_assert_no_errno (symlink (input, soft));
  g_assert_no_errno (link (input, hard));
  g_ptr_array_add (inputs, g_file_new_for_path (input));
  assert_kept (input, &(OrthoExportOptions){ .inputs = inputs });
  assert_kept (soft, &(OrthoExportOptions){ .inputs = inputs });
  assert_kept (hard, &(OrthoExportOptions){ .inputs = inputs });
}

static void
test_failure_leaves_the_target_whole (void)
{
  const char *target = ortho_test_path ("target");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_file_set_contents (target, "precious", -1, NULL);
  assert_kept (target, &(OrthoExportOptions){ .format = ORTHO_FORMAT_PNG, .pixels_per_mm = 1000 });
  g_cancellable_cancel (cancellable);
  assert_kept (target, &(OrthoExportOptions){ .job = &(OrthoJob){ cancellable } });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/files/pdf-is-true-to-scale", test_pdf_is_true_to_scale);
  g_test_add_func ("/files/pdf-text-can-be-searched", test_pdf_text_can_be_searched);
  g_test_add_func ("/files/pdf-shows-what-png-does", test_pdf_shows_what_png_does);
  g_test_add_func ("/files/svg-has-true-size-and-real-curves",
                   test_svg_has_true_size_and_real_curves);
  g_test_add_func ("/files/inks-lineweights-and-unplotted-layers",
                   test_inks_lineweights_and_unplotted_layers);
  g_test_add_func ("/files/comparison-shows-both-sides-in-their-colours",
                   test_comparison_shows_both_sides_in_their_colours);
  g_test_add_func ("/files/input-is-never-replaced", test_input_is_never_replaced);
  g_test_add_func ("/files/failure-leaves-the-target-whole", test_failure_leaves_the_target_whole);
  g_test_add_func ("/files/pdf-keeps-gradients-and-transparency",
                   test_pdf_keeps_gradients_and_transparency);
  return g_test_run ();
}
