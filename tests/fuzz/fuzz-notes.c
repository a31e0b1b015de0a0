/* A file of notes, as a colleague might send it: imported, shown, exported and imported again. */
#include "ortho-fuzz.h"
#include "ortho-store.h"
#include "ortho-test.h"

static void
use_memo (OrthoMemo *memo, OrthoScene *scene)
{
  g_autoptr (GPtrArray) anchors = g_ptr_array_new ();

  g_free (ortho_measurement_format_details (&memo->measurement, &memo->units));
  g_free (ortho_units_format_area (&memo->units, 1234.5));
  g_free (ortho_units_format_length (&memo->units, ortho_units_round_down (&memo->units, 1234.5)));
  ortho_visibility_unref (ortho_layer_changes_apply (&memo->layers, scene));
  ortho_memo_free (ortho_memo_copy (memo));
  g_ptr_array_add (anchors, &memo->note);
  ortho_anchors_follow (anchors, scene, scene->sheets);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static OrthoScene *scene;
  g_autoptr (GFile) drawing = g_file_new_for_path ("drawing.dxf");

  /* Never synced, so nothing is written. */
  g_autoptr (OrthoStore) store = ortho_store_new ("notes", drawing);
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);

  if (!scene)
    scene = ortho_test_scene ("LINE 5=2F 10=0,0 11=3,4\n");
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  if (ortho_store_import (store, bytes, NULL) <= 0)
    return 0;

  const GPtrArray *memos = ortho_store_get_memos (store);
  char *text = ortho_store_export (store);
  g_autoptr (GBytes) exported = g_bytes_new_take (text, strlen (text));

  for (guint i = 0; i < memos->len; i++)
    use_memo (memos->pdata[i], scene);
  g_free (ortho_memos_to_csv (memos, scene,
                              &(OrthoUnits){ ORTHO_UNIT_INCH, ORTHO_NOTATION_FEET_AND_INCHES }));
  g_assert_cmpint (ortho_store_import (store, exported, NULL), >=, 0);
  return 0;
}
