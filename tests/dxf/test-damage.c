/* Files that are cut short, damaged or no drawings: the good part shows, and the rest is named. */
#include "ortho-dxf-test.h"

#include "ortho-dxf.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define LINES_BEFORE_ENTITIES 22
#define LINES_IN_ENTITY 10

/* Line i runs from (i, 1) to (i, 2). */
static GString *
make_lines (guint count)
{
  g_autoptr (GString) compact = g_string_new (NULL);
  g_autofree char *text = NULL;

  for (guint i = 0; i < count; i++)
    g_string_append_printf (compact, "LINE 10=%u,1 11=%u,2\n", i, i);
  text = ortho_test_dxf (compact->str);
  return g_string_new (text);
}

static void
assert_lines_are_whole (const OrthoDrawing *drawing)
{
  for (guint i = 0; i < drawing->model_space->n_entities; i++)
    {
      const OrthoLine *line = entity_at (drawing, i, ORTHO_ENTITY_LINE);

      g_assert_true (line->ends[0].x == line->ends[1].x && line->ends[0].y == 1
                     && line->ends[1].y == 2);
    }
}

static void
test_any_cut_is_named_and_leaves_only_whole_entities (void)
{
  g_autoptr (GString) text = make_lines (4);
  g_autoptr (GBytes) binary = ortho_test_binary_dxf (text->str, false);
  const char *files[] = { text->str, g_bytes_get_data (binary, NULL) };
  const gsize sizes[] = { text->len, g_bytes_get_size (binary) };

  for (int form = 0; form < 2; form++)
    for (gsize size = 0; size < sizes[form]; size++)
      {
        g_autoptr (GError) error = NULL;
        g_autoptr (OrthoDrawing) drawing = read_data (files[form], size, NULL, &error);

        g_assert_true (!drawing != !error);
        if (!drawing)
          continue;
        assert_lines_are_whole (drawing);
        g_assert_true (drawing->model_space->n_entities == 4
                       || ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED));
      }
}

static gsize
offset_of_line (const GString *text, guint number)
{
  const char *line = text->str;

  while (--number > 0)
    line = strchr (line, '\n') + 1;
  return line - text->str;
}

static void
test_lost_line_costs_little_and_is_named (void)
{
  for (guint lost = 3; lost <= LINES_IN_ENTITY; lost++)
    {
      g_autoptr (GString) text = make_lines (9);
      guint number = LINES_BEFORE_ENTITIES + 4 * LINES_IN_ENTITY + lost;
      gsize start = offset_of_line (text, number);
      g_autoptr (OrthoDrawing) drawing =
          read_text (g_string_erase (text, start, offset_of_line (text, number + 1) - start)->str);

      g_assert_cmpuint (drawing->model_space->n_entities, ==, 8);
      assert_lines_are_whole (drawing);
      g_assert_true (ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED));
    }
}

static void
test_damage_in_a_large_file_is_named_by_line (void)
{
  g_autoptr (GString) text = make_lines (60000);
  guint number = LINES_BEFORE_ENTITIES + 40000 * LINES_IN_ENTITY + 5;
  g_autoptr (OrthoDrawing) drawing =
      read_text (g_string_insert (text, offset_of_line (text, number), "@#!\n")->str);
  g_autofree char *remarks = list_remarks (drawing, ORTHO_REMARK_DAMAGED),
                  *place = g_strdup_printf ("line %u;", number);

  g_assert_cmpuint (drawing->model_space->n_entities, ==, 59999);
  g_assert_nonnull (strstr (remarks, place));
}

static void
test_zeroed_stretch_is_passed_over (void)
{
  g_autoptr (GString) text = make_lines (90000);
  g_autoptr (OrthoDrawing) drawing = NULL;
  const OrthoLine *last;

  memset (text->str + 200000, 0, 2500000);
  drawing = read_data (text->str, text->len, NULL, NULL);
  last = entity_at (drawing, drawing->model_space->n_entities - 1, ORTHO_ENTITY_LINE);
  g_assert_cmpfloat (last->ends[0].x, ==, 89999);
  g_assert_true (ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED));
}

static bool
accept_any (const guint8 *head, gsize size, GError **error)
{
  return true;
}

static void
test_file_that_shrinks_is_cut_short (void)
{
  g_autoptr (GString) text = make_lines (90000);
  g_autoptr (GFile) file = g_file_new_for_path (ortho_test_path ("shrinks.dxf"));
  g_auto (OrthoSource) source = ORTHO_SOURCE_NONE;
  g_autoptr (OrthoDrawing) drawing = NULL;

  g_assert_true (g_file_set_contents_full (g_file_peek_path (file), text->str, text->len,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_true (ortho_source_open_file (&source, file, accept_any, NULL, NULL));
  g_assert_no_errno (truncate (g_file_peek_path (file), text->len / 2));
  drawing = ortho_dxf_read (&source, NULL, NULL, NULL);
  g_assert_cmpuint (drawing->model_space->n_entities, >, 40000);
  assert_lines_are_whole (drawing);
  g_assert_true (ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED));
}

static gpointer
fill_pipe (gpointer path)
{
  g_autoptr (GString) text = make_lines (9000);
  FILE *pipe = fopen (path, "w");

  g_assert_cmpuint (fwrite (text->str, 1, text->len, pipe), ==, text->len);
  g_assert_no_errno (fclose (pipe));
  return NULL;
}

static void
test_pipe_reads_like_a_file (void)
{
  const char *path = ortho_test_path ("pipe");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (OrthoDrawing) drawing = NULL;
  GThread *writer;

  g_assert_no_errno (mkfifo (path, 0600));
  writer = g_thread_new (NULL, fill_pipe, (char *) path);
  drawing = ortho_read_file (file, NULL, NULL, NULL);
  g_thread_join (writer);
  g_assert_cmpuint (drawing->model_space->n_entities, ==, 9000);
}

static void
test_other_files_are_no_drawings (void)
{
  static const char *const files[] = { "", "%PDF-1.7\n", "<!DOCTYPE html>\n<html>", "0\n1\n2\n3\n",
                                       "\n\n\n" };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_data (files[i], strlen (files[i]), NULL, &error));
      g_assert_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_NOT_A_DRAWING);
    }
}

static void
test_oversized_file_is_refused_unread (void)
{
  const char *path = ortho_test_write ("sparse.dxf", "POINT");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (truncate (path, (off_t) 17 << 30));
  g_assert_null (ortho_read_file (file, NULL, NULL, &error));
  g_assert_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_LIMIT);
}

static void
test_job_shows_progress_and_cancels (void)
{
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (make_lines (10000));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  OrthoJob job = { cancellable };
  g_autoptr (OrthoDrawing) drawing = ortho_read_bytes (bytes, NULL, &job, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (drawing);
  g_assert_cmpint (job.permille, >, 900);
  g_cancellable_cancel (cancellable);
  g_assert_null (ortho_read_bytes (bytes, NULL, &job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/damage/any-cut-is-named-and-leaves-only-whole-entities",
                   test_any_cut_is_named_and_leaves_only_whole_entities);
  g_test_add_func ("/damage/lost-line-costs-little-and-is-named",
                   test_lost_line_costs_little_and_is_named);
  g_test_add_func ("/damage/damage-in-a-large-file-is-named-by-line",
                   test_damage_in_a_large_file_is_named_by_line);
  g_test_add_func ("/damage/zeroed-stretch-is-passed-over", test_zeroed_stretch_is_passed_over);
  g_test_add_func ("/damage/file-that-shrinks-is-cut-short", test_file_that_shrinks_is_cut_short);
  g_test_add_func ("/damage/pipe-reads-like-a-file", test_pipe_reads_like_a_file);
  g_test_add_func ("/damage/other-files-are-no-drawings", test_other_files_are_no_drawings);
  g_test_add_func ("/damage/oversized-file-is-refused-unread",
                   test_oversized_file_is_refused_unread);
  g_test_add_func ("/damage/job-shows-progress-and-cancels", test_job_shows_progress_and_cancels);
  return g_test_run ();
}
