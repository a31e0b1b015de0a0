#include "ortho-test.h"

#include <sys/stat.h>
#include <unistd.h>

static void
test_info_gives_facts_as_json (void)
{
  const char *path =
      ortho_test_write ("facts.dxf", "$INSUNITS 70=4\nLAYER 2=Off 62=-1\nLINE 10=1.5,2 "
                                     "11=7,9\n3DLINE 8=Off 11=50,50\nINSERT 2=Lost\nPOINT 67=1");
  g_auto (OrthoTestRun) run = ortho_test_run ("info", "--json", path, NULL);
  g_autoptr (JsonObject) info = ortho_test_run_parse (&run);
  JsonObject *entities = json_object_get_object_member (info, "entities");
  JsonArray *extents = json_object_get_array_member (info, "extents");

  g_assert_cmpint (run.status, ==, 0);
  g_assert_cmpstr (json_object_get_string_member (info, "units"), ==, "mm");
  g_assert_cmpfloat (json_array_get_double_element (extents, 0), ==, 1.5);
  g_assert_cmpfloat (json_array_get_double_element (extents, 3), ==, 9);
  g_assert_cmpuint (json_object_get_size (entities), ==, 3);
  g_assert_cmpint (json_object_get_int_member (entities, "3DLINE"), ==, 1);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (info, "layers")), ==, 2);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (info, "layouts")), ==, 2);
  g_assert_nonnull (strstr (
      json_array_get_string_element (json_object_get_array_member (info, "warnings"), 0), "Lost"));
  g_assert_nonnull (strstr (run.errors, "Lost"));
}

static void
test_text_prints_what_a_reader_sees (void)
{
  const char *path = ortho_test_write (
      "text.dxf", "LAYER 2=Off 62=-1\n"
                  "BLOCK 2=B\nTEXT 40=1 1=inside\nATTDEF 40=1 1=template 2=T\nENDBLK\n"
                  "INSERT 2=B 70=2 44=10\n"
                  "TEXT 8=Off 40=1 1=hidden\n"
                  "MTEXT 40=1 1={\\C1;two}\\Plines\n"
                  "TEXT 67=1 40=1 1=title\n");
  g_auto (OrthoTestRun) model = ortho_test_run ("text", path, NULL);
  g_auto (OrthoTestRun) sheet = ortho_test_run ("text", path, "--layout", "layout1", NULL);
  g_auto (OrthoTestRun) missing = ortho_test_run ("text", path, "--layout", "Plan", NULL);

  g_assert_cmpstr (model.output, ==, "inside\ninside\ntwo lines\n");
  g_assert_cmpstr (sheet.output, ==, "title\n");
  g_assert_cmpint (missing.status, ==, 2);
  g_assert_nonnull (strstr (missing.errors, "Layout1"));
}

static void
test_encoding_and_units_can_be_overridden (void)
{
  const char *path = ortho_test_write ("options.dxf", "TEXT 40=1 1=\xe9");
  g_auto (OrthoTestRun) text = ortho_test_run ("text", "--encoding", "CP1251", path, NULL);
  g_auto (OrthoTestRun) info = ortho_test_run ("info", "--units", "m", path, NULL);

  g_assert_cmpstr (text.output, ==, "й\n");
  g_assert_nonnull (strstr (info.output, "Units: Metres"));
}

static void
test_drawing_cannot_drive_the_terminal (void)
{
  const char *path = ortho_test_write (
      "escapes.dxf", "INSERT 8=%n\033[2J\\U+009B\\U+202E 2=\033]0;x\a\nTEXT 40=1 1=\\U+009B2J");
  g_auto (OrthoTestRun) plain = ortho_test_run ("info", path, NULL);
  g_auto (OrthoTestRun) json = ortho_test_run ("info", "--json", path, NULL);
  g_auto (OrthoTestRun) text = ortho_test_run ("text", path, NULL);
  g_autofree char *all = g_strconcat (plain.output, plain.errors, json.output, text.output, NULL);
  g_autoptr (JsonObject) info = ortho_test_run_parse (&json);
  JsonObject *layer =
      json_array_get_object_element (json_object_get_array_member (info, "layers"), 1);

  g_assert_false (
      g_regex_match_simple ("[\\x00-\\x09\\x0b-\\x1f\\x{80}-\\x{9f}\\x{202e}]", all, 0, 0));
  g_assert_true (
      g_str_has_prefix (json_object_get_string_member (layer, "name"), "%n\033[2J\xc2\x9b"));
}

static void
test_any_file_name_works (void)
{
  static const char *const names[] = { "with space.DXF", "latin-\xe9.dxf", "no-ending",
                                       "really-dxf.dwg", "a:b#c%20.dxf" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_auto (OrthoTestRun) run =
          ortho_test_run ("text", ortho_test_write (names[i], "TEXT 40=1 1=here"), NULL);

      g_assert_cmpstr (run.output, ==, "here\n");
    }
}

static void
assert_run (OrthoTestRun run, int status, const char *complaint)
{
  g_assert_cmpint (run.status, ==, status);
  if (!strstr (run.errors, complaint))
    g_error ("“%s” is not in: %s", complaint, run.errors);
  ortho_test_run_clear (&run);
}

static void
test_refusals_name_the_cause (void)
{
  const char *folder = ortho_test_path ("folder.dxf"), *empty = ortho_test_path ("empty.dxf"),
             *pdf = ortho_test_path ("pdf.dxf");

  g_assert_no_errno (mkdir (folder, 0700));
  g_assert_true (g_file_set_contents (empty, "", -1, NULL)
                 && g_file_set_contents (pdf, "%PDF-1.7\n", -1, NULL));
  assert_run (ortho_test_run ("info", folder, NULL), 1, "folder, not a drawing");
  assert_run (ortho_test_run ("info", empty, NULL), 1, "is empty");
  assert_run (ortho_test_run ("info", pdf, NULL), 1, "not a DXF or DWG drawing");
  assert_run (ortho_test_run ("info", ortho_test_path ("absent.dxf"), NULL), 1, "No such file");
}

static void
test_cut_file_gives_status_3 (void)
{
  const char *path = ortho_test_write ("cut.dxf", "LINE 11=1,1\nLINE 11=2,2");
  struct stat status;

  g_assert_no_errno (stat (path, &status));
  g_assert_no_errno (truncate (path, status.st_size - 60));
  assert_run (ortho_test_run ("info", path, NULL), 3, "cut short at line");
}

static void
test_wrong_usage_gives_status_2 (void)
{
  const char *path = ortho_test_write ("usage.dxf", "POINT");

  assert_run (ortho_test_run (NULL, NULL), 2, "--help");
  assert_run (ortho_test_run ("frob", NULL), 2, "frob");
  assert_run (ortho_test_run ("info", NULL), 2, "FILE");
  assert_run (ortho_test_run ("info", path, "--frob", NULL), 2, "--frob");
  assert_run (ortho_test_run ("info", path, "--encoding", "Klingon", NULL), 2, "Klingon");
  assert_run (ortho_test_run ("info", path, "--units", "cubit", NULL), 2, "cubit");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/info-gives-facts-as-json", test_info_gives_facts_as_json);
  g_test_add_func ("/cli/text-prints-what-a-reader-sees", test_text_prints_what_a_reader_sees);
  g_test_add_func ("/cli/encoding-and-units-can-be-overridden",
                   test_encoding_and_units_can_be_overridden);
  g_test_add_func ("/cli/drawing-cannot-drive-the-terminal",
                   test_drawing_cannot_drive_the_terminal);
  g_test_add_func ("/cli/any-file-name-works", test_any_file_name_works);
  g_test_add_func ("/cli/refusals-name-the-cause", test_refusals_name_the_cause);
  g_test_add_func ("/cli/cut-file-gives-status-3", test_cut_file_gives_status_3);
  g_test_add_func ("/cli/wrong-usage-gives-status-2", test_wrong_usage_gives_status_2);
  return g_test_run ();
}
