/* Under a locale with decimal commas, files read and write exactly as under C. */
#include "ortho-csv.h"
#include "ortho-export.h"
#include "ortho-store.h"
#include "ortho-test.h"

#include <locale.h>

#define GERMAN "de_DE.UTF-8"

static GFile *
get_example (void)
{
  return g_file_new_build_filename (g_test_get_dir (G_TEST_DIST),
                                    "../data/examples/garden-house.dxf", NULL);
}

static char *
read_and_export (void)
{
  g_autoptr (GFile) file = get_example ();
  g_autoptr (GFile) target = g_file_new_for_path (ortho_test_path ("sheet.svg"));
  g_autoptr (OrthoScene) scene = ortho_load (file, &(OrthoLoadOptions){ 0 }, NULL);
  g_autoptr (OrthoVisibility) visibility = ortho_visibility_new (scene, NULL);
  g_autoptr (OrthoPrintout) printout =
      ortho_printout_new ("", &(OrthoPrintStyle){ .background = 0xffffffff });
  g_autoptr (GRegex) serial = g_regex_new ("(surface|image|source-)[0-9]+", 0, 0, NULL);
  g_autofree char *svg = NULL;

  ortho_printout_add_picture (printout, &(OrthoPrintSubject){ visibility, &scene->sheets[1] },
                              ortho_point (801, 601), NULL, 0.5);
  g_assert_true (
      ortho_export (printout, target, &(OrthoExportOptions){ .format = ORTHO_FORMAT_SVG }, NULL));
  g_assert_true (g_file_load_contents (target, NULL, &svg, NULL, NULL, NULL));

  /* cairo numbers its surfaces through the whole process. */
  return g_regex_replace (serial, svg, -1, 0, "\\1", 0, NULL);
}

/* Text with numbers in its formatting codes, and a dimension whose label is worked out. */
static char *
measure_annotations (void)
{
  g_autoptr (OrthoScene) scene =
      ortho_test_scene ("MTEXT 10=0.5,0.5 40=2.5 1='{\\H1.5x;\\W0.75;Wide}'\n"
                        "DIMENSION 70=32 10=0,9.5 11=1,9.5 13=0,8 14=1.25,8\n");
  OrthoBox box = scene->sheets[0].group->box;

  return g_strdup_printf ("%ld %ld %ld %ld", lround (box.x0 * 1e6), lround (box.y0 * 1e6),
                          lround (box.x1 * 1e6), lround (box.y1 * 1e6));
}

static char *
store_a_view (void)
{
  g_autoptr (GFile) file = get_example ();
  g_autoptr (OrthoStore) first = ortho_store_new (ortho_test_path ("first"), file);
  g_autoptr (OrthoStore) second = ortho_store_new (ortho_test_path ("second"), file);
  g_autoptr (OrthoMemo) memo = ortho_memo_new (ORTHO_MEMO_VIEW, "view", "Entrance", NULL);

  memo->view.half_extent = 2.25;
  ortho_store_put (first, memo);

  g_autofree char *json = ortho_store_export (first);
  g_autoptr (GBytes) bytes = g_bytes_new (json, strlen (json));

  g_assert_cmpint (ortho_store_import (second, bytes, NULL), ==, 1);
  g_assert_cmpfloat (ortho_store_lookup (second, "view")->view.half_extent, ==, 2.25);
  return g_steal_pointer (&json);
}

static char *
write_csv (void)
{
  GString *csv = ortho_csv_new ("Length", NULL);

  ortho_csv_add_number (csv, 1234.5);
  return g_string_free (csv, FALSE);
}

static char *
run_command_line (void)
{
  g_autoptr (GFile) file = get_example ();
  g_auto (OrthoTestRun) info = ortho_test_run ("info", g_file_peek_path (file), "--json", NULL);
  g_auto (OrthoTestRun) area =
      ortho_test_run ("area", g_file_peek_path (file), "--at=9000.5,4000.5", "--json", NULL);

  g_assert_cmpint (area.status, ==, 0);
  return g_strconcat (info.output, area.output, NULL);
}

/* Messages stay English: they are meant to differ. */
static void
use_numbers_of (const char *locale)
{
  g_setenv ("LC_NUMERIC", locale, TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, ""));
}

static void
test_same_in_german (gconstpointer data)
{
  char *(*produce) (void) = (char *(*) (void) ) data;

  use_numbers_of ("C");
  g_autofree char *plain = produce ();
  use_numbers_of (GERMAN);
  g_autofree char *german = produce ();

  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  g_assert_cmpmem (german, strlen (german), plain, strlen (plain));
}

/* Few machines have it installed, so it is compiled for the test. */
static bool
make_german (void)
{
  const char *place = ortho_test_path (GERMAN);
  const char *argv[] = { "localedef", "--inputfile=de_DE", "--charmap=UTF-8", place, NULL };
  g_autoptr (GSubprocess) localedef = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_NONE, NULL);
  g_autofree char *folder = g_path_get_dirname (place);

  g_setenv ("LOCPATH", folder, TRUE);
  g_setenv ("LANG", "C.UTF-8", TRUE);
  g_unsetenv ("LC_ALL");
  return localedef && g_subprocess_wait_check (localedef, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (!make_german ())
    {
      g_print ("1..0 # SKIP the sources of the German locale are not installed\n");
      return EXIT_SUCCESS;
    }
  g_test_add_data_func ("/locale/drawing-exports-the-same", read_and_export, test_same_in_german);
  g_test_add_data_func ("/locale/annotations-measure-the-same", measure_annotations,
                        test_same_in_german);
  g_test_add_data_func ("/locale/notes-store-the-same", store_a_view, test_same_in_german);
  g_test_add_data_func ("/locale/csv-is-the-same", write_csv, test_same_in_german);
  g_test_add_data_func ("/locale/command-line-prints-the-same", run_command_line,
                        test_same_in_german);
  return g_test_run ();
}
