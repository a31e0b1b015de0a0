/* Known edits to the example drawing, or to the drawings that are named on the command line. */
#include "editing.h"
#include "ortho-load.h"

#define N_ROUNDS 5
#define N_EDITS 8

static OrthoVisibility *
show (OrthoDrawing *drawing)
{
  g_autoptr (OrthoScene) scene = ortho_scene_new (drawing, NULL, NULL);

  return ortho_visibility_new (scene, NULL);
}

static void
test_edits_come_back_exactly (gconstpointer path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (OrthoDrawing) original = ortho_read_file (file, NULL, NULL, NULL);

  g_assert_nonnull (original);

  g_autoptr (OrthoVisibility) old = show (original);

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (round);
      g_autoptr (OrthoDrawing) edited = ortho_read_file (file, NULL, NULL, NULL);
      g_autoptr (GArray) edits = edit_drawing (edited, old, round ? N_EDITS : 0, random);
      g_autoptr (OrthoVisibility) new = show (edited);
      g_autoptr (OrthoComparison) comparison =
          ortho_comparison_new (old, new, &(OrthoCompareOptions){ 0 }, NULL);

      if (!check_edits (edits, comparison->sheets))
        g_test_fail_printf ("round %u", round);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *example =
      g_test_build_filename (G_TEST_DIST, "..", "data", "examples", "garden-house.dxf", NULL);

  for (int i = argc > 1; i < argc; i++)
    {
      g_autofree char *base = g_path_get_basename (i > 0 ? argv[i] : example);
      g_autofree char *name = g_strdup_printf ("/edits/come-back-exactly/%d/%s", i, base);

      g_test_add_data_func (name, i > 0 ? argv[i] : example, test_edits_come_back_exactly);
    }
  return g_test_run ();
}
