#include "ortho-draft.h"
#include "ortho-store.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

static char *data_folder;

/* Each test has a drawing of its own. */
static OrthoStore *
open_store (void)
{
  g_autoptr (GFile) drawing = g_file_new_build_filename ("/plans", g_test_get_path (), NULL);
  OrthoStore *store = ortho_store_new (data_folder, drawing);

  g_assert_true (ortho_store_sync (store, NULL));
  return store;
}

static bool
put_note (OrthoStore *store, const char *id, const char *text)
{
  g_autoptr (OrthoMemo) note = ortho_memo_new (ORTHO_MEMO_NOTE, id, text, NULL);

  ortho_store_put (store, note);
  return ortho_store_sync (store, NULL);
}

/* What a restart would find. */
static void
assert_stored (const char *expected)
{
  g_autoptr (OrthoStore) store = open_store ();
  g_autoptr (GString) texts = g_string_new (NULL);
  const GPtrArray *memos = ortho_store_get_memos (store);

  for (guint i = 0; i < memos->len; i++)
    g_string_append_printf (texts, "%s;", ((const OrthoMemo *) memos->pdata[i])->text);
  g_assert_cmpstr (texts->str, ==, expected);
}

static void
overwrite (OrthoStore *store, const char *text)
{

  g_assert_true (g_file_set_contents (ortho_store_get_path (store), text, -1, NULL));
}

/* Every later release must read this. */
static const char version_1[] =
    "{\"format\":\"orthoscope-notes\",\"version\":1,\"entries\":{"
    "\"n\":{\"kind\":\"note\",\"text\":\"Tür "
    "\\ud83d\\udeaa\",\"sheet\":\"\",\"point\":[1.5,2],\"entity\":\"2F\",\"likeness\":\"LINE "
    "0\",\"share\":[0.5,0]},"
    "\"m\":{\"kind\":\"measurement\",\"text\":\"=wall\",\"sheet\":\"\",\"measure\":\"distance\","
    "\"on-paper\":false,\"length\":5,\"area\":0,"
    "\"angle\":0,\"vector\":[-5,0],\"shape\":[[5400005.125,0,5400000.125,0]]},"
    "\"v\":{\"kind\":\"view\",\"text\":\"Hall\",\"sheet\":\"A3\",\"center\":[3,4],\"angle\":0.5,"
    "\"half-extent\":9},"
    "\"layers\":{\"kind\":\"layers\",\"text\":\"\",\"sheet\":\"\",\"shown\":[],\"off\":[\"A\"],"
    "\"frozen\":[\"B\"]},"
    "\"units\":{\"kind\":\"units\",\"text\":\"\",\"sheet\":\"\",\"unit\":\"in\",\"notation\":"
    "\"feet-and-inches\",\"calibration\":2},"
    "\"x\":{\"kind\":\"hologram\"}}}";

static void
test_version_1_is_read_and_written_whole (void)
{
  g_autoptr (OrthoStore) store = open_store ();
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();
  g_autofree char *written = NULL;

  overwrite (store, version_1);
  g_assert_true (ortho_store_sync (store, NULL));

  g_autoptr (GPtrArray) memos = g_ptr_array_ref (ortho_store_get_memos (store));

  for (guint i = 0; i < memos->len; i++)
    ortho_store_put (store, memos->pdata[i]);
  g_assert_true (ortho_store_sync (store, NULL));
  ortho_draft_load (draft);

  g_autoptr (OrthoStore) again = open_store ();
  g_autofree char *csv = ortho_memos_to_csv (ortho_store_get_memos (again), draft->scene,
                                             &(OrthoUnits){ ORTHO_UNIT_METRE });

  g_assert_cmpstr (ortho_store_lookup (again, "n")->text, ==, "Tür 🚪");
  g_assert_cmpuint (ortho_store_lookup (again, "n")->note.entity, ==, 0x2f);
  g_assert_cmpfloat (ortho_store_lookup (again, "m")->measurement.shape.points[1].x, ==,
                     5400000.125);
  g_assert_cmpfloat (ortho_store_lookup (again, "v")->view.half_extent, ==, 9);
  g_assert_cmpstr (ortho_store_lookup (again, "layers")->layers.names[ORTHO_LAYER_FROZEN][0], ==,
                   "B");
  g_assert_cmpfloat (ortho_units_get_metres (&ortho_store_lookup (again, "units")->units), ==,
                     2 * 0.0254);
  g_assert_true (g_str_has_suffix (csv, "\r\n'=wall,Distance,Model,5 m,5,,0,-5,0,m\r\n"));
  g_assert_true (g_file_get_contents (ortho_store_get_path (store), &written, NULL, NULL));
  g_assert_nonnull (strstr (written, "hologram"));
}

static void
test_two_windows_keep_each_others_changes (void)
{
  g_autoptr (OrthoStore) first = open_store ();
  g_autoptr (OrthoStore) second = open_store ();

  put_note (first, "a", "one");
  put_note (second, "b", "two");
  ortho_store_remove (first, "a");
  put_note (first, "c", "three");
  put_note (second, "d", "four");
  assert_stored ("two;three;four;");
}

static void
test_a_full_disk_loses_nothing (void)
{
  g_autoptr (OrthoStore) store = open_store ();
  struct rlimit usual;

  put_note (store, "a", "old");
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 10, usual.rlim_max });

  bool saved = put_note (store, "b", "new");

  setrlimit (RLIMIT_FSIZE, &usual);
  g_assert_false (saved);
  assert_stored ("old;");
  g_assert_true (ortho_store_sync (store, NULL));
  assert_stored ("old;new;");
}

static void
test_a_killed_process_loses_nothing (void)
{
  int ready[2];
  guint saved = 0;

  g_assert_cmpint (pipe (ready), ==, 0);

  pid_t child = fork ();

  for (OrthoStore *store = child ? NULL : open_store (); !child;)
    if (!put_note (store, NULL, "again") || write (ready[1], "", 1) != 1)
      _exit (1);
  close (ready[1]);
  for (char byte; read (ready[0], &byte, 1) == 1;)
    if (++saved == 5)
      kill (child, SIGKILL);
  waitpid (child, NULL, 0);
  close (ready[0]);

  g_autoptr (OrthoStore) store = open_store ();

  g_assert_cmpuint (saved, >=, 5);
  g_assert_cmpuint (ortho_store_get_memos (store)->len, >=, saved);
  g_assert_null (ortho_store_take_warning (store));
}

static void
test_a_damaged_file_is_kept_and_restored (void)
{
  g_autofree char *brackets = g_strnfill (1000000, '['),
                  *deep = g_strconcat ("{\"a\":", brackets, NULL);
  const char *const damages[] = { "", "{\"format\":\"orthoscope-notes\",\"version\":1,\"entr",
                                  "{}{}", "{\"\\ud800\":1}", deep };
  g_autoptr (OrthoStore) store = open_store ();
  guint kept = 0;

  put_note (store, "a", "precious");
  for (guint i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      overwrite (store, damages[i]);
      assert_stored ("precious;");
    }

  g_autoptr (GDir) folder = g_dir_open (data_folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder));)
    kept += strstr (name, ".damaged-") != NULL;
  g_assert_cmpuint (kept, ==, G_N_ELEMENTS (damages));
}

static void
test_a_newer_file_is_never_written (void)
{
  static const char newer[] = "{\"format\":\"orthoscope-notes\",\"version\":2,\"entries\":{\"a\":{"
                              "\"kind\":\"note\",\"text\":\"theirs\"}}}";
  g_autoptr (OrthoStore) store = open_store ();
  g_autofree char *path = g_strdup (ortho_store_get_path (store)), *after = NULL;

  overwrite (store, newer);
  put_note (store, "b", "ours");

  g_autofree char *warning = ortho_store_take_warning (store);

  g_assert_nonnull (warning);
  assert_stored ("theirs;ours;");
  g_assert_true (g_file_get_contents (path, &after, NULL, NULL));
  g_assert_cmpstr (after, ==, newer);
}

static void
test_import_adds_and_never_replaces (void)
{
  g_autoptr (OrthoStore) store = open_store ();
  g_autoptr (GBytes) rubbish = g_bytes_new_static ("0\nSECTION", 9);
  g_autoptr (GError) error = NULL;

  put_note (store, "a", "first wording");
  put_note (store, "b", "same");

  g_autofree char *text = ortho_store_export (store);
  g_autoptr (GBytes) exported = g_bytes_new (text, strlen (text));

  put_note (store, "a", "second wording");
  g_assert_null (strstr (text, "plans"));
  g_assert_cmpint (ortho_store_import (store, exported, NULL), ==, 1);
  g_assert_cmpint (ortho_store_import (store, exported, NULL), ==, 0);
  g_assert_cmpint (ortho_store_import (store, rubbish, &error), ==, -1);
  g_assert_true (ortho_store_sync (store, NULL));
  assert_stored ("second wording;same;first wording;");
}

static void
test_a_note_follows_its_entity_into_a_newer_save (void)
{
  g_autoptr (OrthoDraft) old = ortho_draft_new ();
  g_autoptr (OrthoDraft) moved = ortho_draft_new ();
  g_autoptr (OrthoDraft) renumbered = ortho_draft_new ();
  g_autoptr (GPtrArray) anchors = g_ptr_array_new ();

  ortho_draft_circle (old, 0, 0, 5);
  ortho_draft_circle (moved, 100, 50, 10);
  ortho_draft_line (renumbered, 0, 0, 1, 1);
  ortho_draft_load (old);
  ortho_draft_load (moved);
  ortho_draft_load (renumbered);

  g_autoptr (OrthoItems) hits = ortho_pick (old->visibility, old->model, ortho_point (3, 4), 0.1);
  OrthoAnchor anchor = ortho_anchor_at (ortho_point (3, 4), ortho_items_get (hits, 0));

  g_ptr_array_add (anchors, &anchor);
  ortho_anchors_follow (anchors, moved->scene, moved->model);
  ortho_assert_at (anchor.point, 106, 58);
  g_assert_false (anchor.lost);
  ortho_anchors_follow (anchors, renumbered->scene, renumbered->model);
  ortho_assert_at (anchor.point, 106, 58);
  g_assert_true (anchor.lost);
  g_free (anchor.likeness);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  data_folder = g_dir_make_tmp ("orthoscope-test-XXXXXX", NULL);
  g_test_add_func ("/store/version-1-is-read-and-written-whole",
                   test_version_1_is_read_and_written_whole);
  g_test_add_func ("/store/two-windows-keep-each-others-changes",
                   test_two_windows_keep_each_others_changes);
  g_test_add_func ("/store/a-full-disk-loses-nothing", test_a_full_disk_loses_nothing);
  g_test_add_func ("/store/a-killed-process-loses-nothing", test_a_killed_process_loses_nothing);
  g_test_add_func ("/store/a-damaged-file-is-kept-and-restored",
                   test_a_damaged_file_is_kept_and_restored);
  g_test_add_func ("/store/a-newer-file-is-never-written", test_a_newer_file_is_never_written);
  g_test_add_func ("/store/import-adds-and-never-replaces", test_import_adds_and_never_replaces);
  g_test_add_func ("/store/a-note-follows-its-entity-into-a-newer-save",
                   test_a_note_follows_its_entity_into_a_newer_save);

  int status = g_test_run ();
  g_autoptr (GDir) folder = g_dir_open (data_folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder));)
    {
      g_autofree char *path = g_build_filename (data_folder, name, NULL);

      g_unlink (path);
    }
  g_rmdir (data_folder);
  return status;
}
