/* The find, count, area and check commands, as a script sees them. */
#include "ortho-test.h"

static const char plate[] = "$INSUNITS 70=4\n"
                            "BLOCK 2==Hole\n"
                            "CIRCLE 10=0,0 40=1\n"
                            "ENDBLK\n"
                            "LWPOLYLINE 8=Cut 70=1 10=0,0 10=40,0 10=40,10 10=0,10\n"
                            "INSERT 8=Holes 2==Hole 10=10,5 70=3 71=1 44=10\n"
                            "TEXT 5=2A 8=Mark 10=1,1 40=1 1='Pièce \033[2J'\n";

static void
assert_status (OrthoTestRun run, int status)
{
  g_assert_cmpint (run.status, ==, status);
  ortho_test_run_clear (&run);
}

static void
test_find_answers_as_grep_does (void)
{
  const char *path = ortho_test_write ("plate.dxf", plate);
  g_auto (OrthoTestRun) json = ortho_test_run ("find", path, "PIECE", "--json", NULL);
  g_auto (OrthoTestRun) plain = ortho_test_run ("find", path, "pièce", NULL);
  g_autoptr (JsonObject) result = ortho_test_run_parse (&json);
  JsonObject *match =
      json_array_get_object_element (json_object_get_array_member (result, "matches"), 0);

  g_assert_cmpint (json.status, ==, 0);
  g_assert_cmpstr (json_object_get_string_member (match, "handle"), ==, "2A");
  g_assert_cmpstr (json_object_get_string_member (match, "layer"), ==, "Mark");
  g_assert_cmpstr (json_object_get_string_member (match, "layout"), ==, "Model");
  g_assert_nonnull (strstr (plain.output, "Pièce"));
  g_assert_null (strchr (plain.output, '\033'));
  assert_status (ortho_test_run ("find", path, "kitchen", NULL), 1);
  assert_status (ortho_test_run ("find", ortho_test_path ("absent.dxf"), "kitchen", NULL), 2);
}

static void
test_count_as_json_and_csv (void)
{
  const char *path = ortho_test_write ("plate.dxf", plate);
  g_auto (OrthoTestRun) json = ortho_test_run ("count", path, "--json", NULL);
  g_auto (OrthoTestRun) csv = ortho_test_run ("count", path, "--csv", "--units", "in", NULL);
  g_autoptr (JsonObject) result = ortho_test_run_parse (&json);
  JsonObject *cut =
      json_object_get_object_member (json_object_get_object_member (result, "layers"), "Cut");

  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (result, "blocks"), "=Hole"), ==,
      3);
  g_assert_cmpfloat (json_object_get_double_member (cut, "length"), ==, 100);
  g_assert_nonnull (strstr (csv.output, "\r\nBlock,'=Hole,,3,\r\nLayer,Cut,,100,in\r\n"));
}

static void
test_area_gives_a_number_or_a_message (void)
{
  const char *path = ortho_test_write ("plate.dxf", plate);
  g_auto (OrthoTestRun) inside = ortho_test_run ("area", path, "--at=2.5,5", "--json", NULL);
  g_auto (OrthoTestRun) outside = ortho_test_run ("area", path, "--at=-2.5,5", "--json", NULL);
  g_autoptr (JsonObject) result = ortho_test_run_parse (&inside);

  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (result, "area"), 400 - 3 * G_PI,
                                  1e-9);
  g_assert_cmpfloat (json_object_get_double_member (result, "perimeter"), ==, 100);
  g_assert_cmpint (outside.status, ==, 1);
  g_assert_cmpstr (outside.output, ==, "");
  g_assert_nonnull (strstr (outside.errors, "No closed outline"));
  assert_status (ortho_test_run ("area", path, "--at=2,5,5", NULL), 2);
}

static void
test_check_gives_1_for_findings (void)
{
  g_autofree char *faulty =
      g_strconcat (plate, "LINE 10=0,0 11=40,0\nLINE 10=40,10 11=45,12\n", NULL);
  g_auto (OrthoTestRun) run =
      ortho_test_run ("check", ortho_test_write ("faulty.dxf", faulty), "--json", NULL);
  g_autoptr (JsonObject) result = ortho_test_run_parse (&run);
  JsonArray *ends = json_object_get_array_member (result, "open_ends");

  g_assert_cmpint (run.status, ==, 1);
  g_assert_cmpuint (json_array_get_length (ends), ==, 1);
  g_assert_cmpfloat (json_array_get_double_element (json_array_get_array_element (ends, 0), 0), ==,
                     45);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (result, "duplicates")), ==,
                    1);
  assert_status (ortho_test_run ("check", ortho_test_write ("plate.dxf", plate), NULL), 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/find-answers-as-grep-does", test_find_answers_as_grep_does);
  g_test_add_func ("/commands/count-as-json-and-csv", test_count_as_json_and_csv);
  g_test_add_func ("/commands/area-gives-a-number-or-a-message",
                   test_area_gives_a_number_or_a_message);
  g_test_add_func ("/commands/check-gives-1-for-findings", test_check_gives_1_for_findings);
  return g_test_run ();
}
