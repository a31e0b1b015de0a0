/* The same drawing, saved in the ways that programs and people save it, reads the same. */
#include "ortho-dxf-test.h"

/* What would be drawn, as text. */
static char *
describe (OrthoDrawing *drawing)
{
  g_autoptr (OrthoScene) scene = ortho_scene_new (drawing, NULL, NULL);
  GString *text = g_string_new (NULL);

  g_assert_false (ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED));
  for (guint i = 0; i < scene->groups->len; i++)
    {
      const OrthoGroup *group = scene->groups->pdata[i];

      for (guint k = 0; k < group->count; k++)
        {
          const OrthoPrimitive *p = &group->primitives[k];
          OrthoBox box = ortho_primitive_box (p, NULL);

          g_string_append_printf (text, "%d %u %x %a %a %a %a %s\n", p->kind,
                                  p->traits->layer->record.index, p->traits->color, box.x0, box.y0,
                                  box.x1, box.y1,
                                  p->kind == ORTHO_PRIMITIVE_TEXT ? p->text->text : "");
        }
    }
  return g_string_free (text, FALSE);
}

static void
assert_reads_as_sample (const void *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoDrawing) clean = ortho_test_drawing (ortho_test_sample ());
  g_autoptr (OrthoDrawing) varied = read_data (data, size, NULL, &error);
  g_autofree char *expected = describe (clean), *got = NULL;

  g_assert_no_error (error);
  got = describe (varied);
  g_assert_cmpuint (strlen (expected), >, 5000);
  g_assert_cmpstr (got, ==, expected);
}

static void
assert_replacement_changes_nothing (const char *pattern, const char *replacement)
{
  g_autofree char *clean = ortho_test_dxf (ortho_test_sample ());
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *varied = g_regex_replace (regex, clean, -1, 0, replacement, 0, NULL);

  g_assert_cmpstr (varied, !=, clean);
  assert_reads_as_sample (varied, strlen (varied));
}

static void
test_line_ends (void)
{
  assert_replacement_changes_nothing ("\n", "\r\n");
  assert_replacement_changes_nothing ("\n", "\r\r\n");
  assert_replacement_changes_nothing ("\n", "\r");
  assert_replacement_changes_nothing ("(.*)\n(.*)\n", "\\1\r\n\\2\n");
}

static void
test_padding (void)
{
  assert_replacement_changes_nothing ("^ +", "");
  assert_replacement_changes_nothing ("(.*)\n(.*)\n", "\t \\1  \n\\2\n");
  assert_replacement_changes_nothing ("^(  [0268]| [1-9][0-9])\n(.*)\n", "\\1\n  \\2  \n");
  assert_replacement_changes_nothing ("^  0\n", "\n  0\n");
}

static void
test_letter_case (void)
{
  assert_replacement_changes_nothing ("^(  [069]|  8)\n(.*)\n(?<!GAS\n)", "\\1\n\\L\\2\\E\n");
}

static void
test_comments_and_decimal_commas (void)
{
  assert_replacement_changes_nothing ("(.*\n.*\n)", "999\n0\n\\1");
  assert_replacement_changes_nothing ("^(-?[0-9]+)\\.([0-9]+)$", "\\1,\\2");
}

static void
test_start_and_end_of_file (void)
{
  assert_replacement_changes_nothing ("\\A", "\xef\xbb\xbf");
  assert_replacement_changes_nothing ("\\A", "\n\n");
  assert_replacement_changes_nothing ("EOF\n", "EOF");
  assert_replacement_changes_nothing ("EOF\n", "EOF\x1a");
  assert_replacement_changes_nothing ("EOF\n", "EOF\n\nSent from my phone\n  0\nLINE\n  0\nEOF\n");
  assert_replacement_changes_nothing ("  0\nEOF\n", "");
  assert_replacement_changes_nothing ("  0\nENDSEC\n", "");
  assert_replacement_changes_nothing ("  0\nSEQEND\n", "");
}

static void
test_utf16 (void)
{
  g_autofree char *clean = ortho_test_dxf (ortho_test_sample ());
  gsize size;
  g_autofree char *wide = g_convert (clean, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  assert_reads_as_sample (wide, size);
}

static void
test_binary (void)
{
  g_autofree char *clean = ortho_test_dxf (ortho_test_sample ());

  for (int old = 0; old < 2; old++)
    {
      g_autoptr (GBytes) binary = ortho_test_binary_dxf (clean, old);

      assert_reads_as_sample (g_bytes_get_data (binary, NULL), g_bytes_get_size (binary));
    }
}

static void
test_entities_without_sections (void)
{
  g_autoptr (OrthoDrawing) drawing = read_text ("0\nCIRCLE\n40\n2\n0\nEOF\n");

  g_assert_cmpfloat (((OrthoCircle *) entity_at (drawing, 0, ORTHO_ENTITY_CIRCLE))->radius, ==, 2);
}

static void
test_raw_line_break_in_text (void)
{
  g_autoptr (OrthoDrawing) drawing =
      read_text ("0\r\nMTEXT\r\n1\r\nfirst\r\nsecond\r\n40\r\n3\r\n0\r\nEOF\r\n");
  const OrthoMText *text = entity_at (drawing, 0, ORTHO_ENTITY_MTEXT);

  g_assert_cmpstr (text->text, ==, "first\nsecond");
  g_assert_cmpfloat (text->height, ==, 3);
}

static void
assert_first_text (const char *compact, const char *encoding, const char *expected)
{
  g_autofree char *file = ortho_test_dxf (compact);
  g_autoptr (OrthoDrawing) drawing = read_data (file, strlen (file), encoding, NULL);

  g_assert_cmpstr (((OrthoText *) entity_at (drawing, 0, ORTHO_ENTITY_TEXT))->text, ==, expected);
  g_assert_cmpint (ortho_report_has (drawing->report, ORTHO_REMARK_SUBSTITUTED), ==,
                   strstr (expected, "�") != NULL);
}

static void
test_encoding_follows_version_content_and_code_page (void)
{
  assert_first_text ("TEXT 1=\xe9", NULL, "é");
  assert_first_text ("$DWGCODEPAGE 3=ansi_1251\nTEXT 1=\xe9", NULL, "й");
  assert_first_text ("$DWGCODEPAGE 3=ANSI_1251\nTEXT 1=\xe9", "CP1253", "ι");
  assert_first_text ("$DWGCODEPAGE 3=ANSI_1251\nTEXT 1=é", NULL, "é");
  assert_first_text ("$DWGCODEPAGE 3=ANSI_1255\nTEXT 1=\xe0\xe1", NULL, "אב");
  assert_first_text ("$ACADVER 1=AC1021\n$DWGCODEPAGE 3=ANSI_1251\nTEXT 1=\xe9", NULL, "�");
}

static void
test_word_that_is_utf8_by_chance_follows_the_file (void)
{
  assert_first_text ("$DWGCODEPAGE 3=ANSI_936\nTEXT 1=\xcd\xbc\nTEXT 1=\xb2\xe3", NULL, "图");
}

static void
test_second_byte_is_no_escape (void)
{
  assert_first_text ("$DWGCODEPAGE 3=ANSI_932\nTEXT 1=\x83\x5eI\x95\x5cU+0041", NULL,
                     "タI表U+0041");
}

/* Several megabytes, so that blocks, polylines and references straddle the cuts between threads. */
static char *
make_large_file (void)
{
  g_autoptr (GString) compact = g_string_new (NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int i = 0; i < 2400; i++)
    {
      int vertices = i == 1500 ? 90000 : g_rand_int_range (random, 2, 40);

      if (i < 1200 && i % 400 == 0)
        g_string_append_printf (compact, "BLOCK 2=B%d\n", i / 400);
      g_string_append_printf (compact, "POLYLINE 8=L%d 66=1\n", g_rand_int_range (random, 0, 900));
      while (vertices-- > 0)
        g_string_append_printf (compact, "VERTEX 10=%d,0\n", vertices % 7);
      g_string_append (compact, "SEQEND\nINSERT 2=None 66=1\n");
      for (int k = 0; k < 12; k++)
        g_string_append_printf (compact, "ATTRIB 10=%d,0 1=0 2=LINE\n", i);
      g_string_append_printf (compact, "SEQEND\nPOINT 67=%d 10=%d,0\n", i >= 1200 && i % 5 == 0, i);
      if (i < 1200 && i % 400 == 399)
        g_string_append (compact, "ENDBLK\n");
    }
  return ortho_test_dxf (g_string_append (compact, "LAYOUT 100=AcDbLayout 1=Last")->str);
}

static void
test_threads_read_as_one_does (void)
{
  g_autofree char *text = make_large_file ();
  g_autoptr (GBytes) binary = ortho_test_binary_dxf (text, false); /* which one thread reads */
  g_autoptr (OrthoDrawing) pieced = read_text (text);
  g_autoptr (OrthoDrawing) straight = ortho_read_bytes (binary, NULL, NULL, NULL);
  g_autofree char *got = describe (pieced), *expected = describe (straight);

  g_assert_cmpuint (strlen (text), >, 4 << 20);
  g_assert_cmpuint (pieced->model_space->n_entities, ==, 3 * 1200 - 240);
  g_assert_cmpstr (((OrthoLayout *) pieced->layouts->pdata[1])->name, ==, "Last");
  g_assert_true (g_str_equal (got, expected));
}

static void
test_objects_that_threads_run_into_add_no_layers (void)
{
  g_autoptr (GString) compact = g_string_new (NULL);
  g_autoptr (OrthoDrawing) drawing = NULL;

  for (int i = 0; i < 40000; i++)
    g_string_append (compact, "LINE 11=1,1\nXRECORD 100=AcDbXrecord 8=Ghost 1='of a layer that a "
                              "saved state still lists'\n");
  drawing = ortho_test_drawing (compact->str);
  g_assert_cmpuint (drawing->model_space->n_entities, ==, 40000);
  g_assert_null (ortho_drawing_find (drawing, ORTHO_TABLE_LAYERS, "Ghost"));
}

static void
test_paper_space_that_no_layout_names_is_not_lost (void)
{
  g_autoptr (OrthoDrawing) drawing = ortho_test_drawing (
      "BLOCK_RECORD 5=A 2=Other\nPOINT 67=1\nLAYOUT 100=AcDbLayout 1=Plan 330=A");

  g_assert_cmpuint (drawing->layouts->len, ==, 2);
  g_assert_cmpuint (((OrthoLayout *) drawing->layouts->pdata[1])->block->n_entities, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/variety/line-ends", test_line_ends);
  g_test_add_func ("/variety/padding", test_padding);
  g_test_add_func ("/variety/letter-case", test_letter_case);
  g_test_add_func ("/variety/comments-and-decimal-commas", test_comments_and_decimal_commas);
  g_test_add_func ("/variety/start-and-end-of-file", test_start_and_end_of_file);
  g_test_add_func ("/variety/utf16", test_utf16);
  g_test_add_func ("/variety/binary", test_binary);
  g_test_add_func ("/variety/entities-without-sections", test_entities_without_sections);
  g_test_add_func ("/variety/raw-line-break-in-text", test_raw_line_break_in_text);
  g_test_add_func ("/variety/encoding-follows-version-content-and-code-page",
                   test_encoding_follows_version_content_and_code_page);
  g_test_add_func ("/variety/word-that-is-utf8-by-chance-follows-the-file",
                   test_word_that_is_utf8_by_chance_follows_the_file);
  g_test_add_func ("/variety/second-byte-is-no-escape", test_second_byte_is_no_escape);
  g_test_add_func ("/variety/threads-read-as-one-does", test_threads_read_as_one_does);
  g_test_add_func ("/variety/objects-that-threads-run-into-add-no-layers",
                   test_objects_that_threads_run_into_add_no_layers);
  g_test_add_func ("/variety/paper-space-that-no-layout-names-is-not-lost",
                   test_paper_space_that_no_layout_names_is_not_lost);
  return g_test_run ();
}
