/* Times comparing against loading, with one entity in 100,000 edited and all of them shuffled.
 * Takes a drawing, or makes one of a million entities. */
#include <glib/gstdio.h>
#include <stdlib.h>

#include "editing.h"
#include "ortho-load.h"

#define N_ENTITIES 1000000
#define ENTITIES_PER_EDIT 100000

static char *
make_drawing (void)
{
  g_autoptr (GString) text = g_string_new (
      "0\nSECTION\n2\nBLOCKS\n0\nBLOCK\n2\nDOOR\n0\nLINE\n11\n900\n"
      "0\nARC\n40\n900\n50\n0\n51\n90\n0\nENDBLK\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char *path = NULL;

  for (guint i = 0; i < N_ENTITIES; i++)
    {
      static const char *const types[] = {
        "LINE", "LINE", "LINE", "LINE", "LINE", "CIRCLE", "TEXT\n1\nOffice", "INSERT\n2\nDOOR"
      };
      double x = g_rand_double_range (random, 0, 1e6), y = g_rand_double_range (random, 0, 1e6);
      double size = g_rand_double_range (random, 100, 3000);

      g_string_append_printf (
          text, "0\n%s\n5\n%X\n100\nAcDbEntity\n8\nLAYER-%u\n10\n%.4f\n20\n%.4f\n30\n0.0\n",
          types[i % 8], i + 256, i % 35, x, y);
      if (i % 8 < 5)
        g_string_append_printf (text, "11\n%.4f\n21\n%.4f\n31\n0.0\n", x + size, y + i % 2 * size);
      else if (i % 8 < 7)
        g_string_append_printf (text, "40\n%.4f\n", size / 10);
    }
  g_string_append (text, "0\nENDSEC\n0\nEOF\n");
  g_close (g_file_open_tmp ("compare-XXXXXX.dxf", &path, NULL), NULL);
  g_file_set_contents (path, text->str, (gssize) text->len, NULL);
  return path;
}

int
main (int argc, char **argv)
{
  g_autofree char *made = argc > 1 ? NULL : make_drawing ();
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (made ? made : argv[1]);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GError) error = NULL;
  clock_t start = clock ();
  g_autoptr (OrthoScene) scene = ortho_load (file, &(OrthoLoadOptions){ 0 }, &error);

  g_assert_no_error (error);

  g_autoptr (OrthoVisibility) old = ortho_visibility_new (scene, NULL);
  double loading = 2 * g_timer_elapsed (timer, NULL),
         loading_cpu = 2. * (clock () - start) / CLOCKS_PER_SEC;
  g_autoptr (OrthoDrawing) edited = ortho_read_file (file, NULL, NULL, NULL);
  g_autoptr (GArray) edits = edit_drawing (
      edited, old, MAX (edited->model_space->n_entities / ENTITIES_PER_EDIT, 1), random);
  g_autoptr (OrthoScene) edited_scene = ortho_scene_new (edited, NULL, NULL);
  g_autoptr (OrthoVisibility) new = ortho_visibility_new (edited_scene, NULL);

  g_timer_start (timer);
  start = clock ();

  g_autoptr (OrthoComparison) comparison =
      ortho_comparison_new (old, new, &(OrthoCompareOptions){ 0 }, NULL);

  g_print ("loading both: %.2f s (%.2f s of CPU)\ncomparing:    %.2f s (%.2f s of CPU)\n", loading,
           loading_cpu, g_timer_elapsed (timer, NULL),
           (double) (clock () - start) / CLOCKS_PER_SEC);
  g_print ("%u changes found for %u edits\n", comparison->sheets->changes->len, edits->len);
  if (made)
    g_unlink (made);
  return check_edits (edits, comparison->sheets) ? EXIT_SUCCESS : EXIT_FAILURE;
}
