#include "ortho-count.h"
#include "ortho-csv.h"
#include "ortho-draft.h"

static double
get_copies (const OrthoCount *count, const char *name, const char *value)
{
  for (guint i = 0; i < count->blocks->len; i++)
    {
      const OrthoBlockCount *row = &g_array_index (count->blocks, OrthoBlockCount, i);

      if (g_str_equal (row->name, name) && g_str_equal (row->value, value))
        return row->copies;
    }
  return 0;
}

static double
get_length (const OrthoCount *count, const char *layer)
{
  for (guint i = 0; i < count->layers->len; i++)
    if (g_str_equal (g_array_index (count->layers, OrthoLayerLength, i).layer->record.name, layer))
      return g_array_index (count->layers, OrthoLayerLength, i).length;
  return 0;
}

static void
test_nested_copies_arrays_and_inherited_layers (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "CHAIR");
  ortho_draft_line (draft, 0, 0, 3, 4);
  draft->layer = "HOLES";
  ortho_draft_circle (draft, 0, 0, 1);
  draft->layer = "0";
  ortho_draft_block (draft, "ROW");
  ortho_draft_entity (draft, "INSERT", "2=CHAIR 10=0,0 70=3 71=2 44=10 45=10");
  ortho_draft_block (draft, NULL);
  draft->layer = "A";
  ortho_draft_insert (draft, "ROW", 0, 0, -2, 2, 30);
  ortho_draft_entity (draft, "DIMENSION", "70=1 10=0,30 13=0 23=0 14=123 24=0");
  draft->layer = "B";
  ortho_draft_insert (draft, "ROW", 500000, 5400000, 2, 1, 45);
  ortho_draft_load (draft);

  g_autoptr (OrthoCount) all = ortho_count_new (draft->visibility, draft->model, NULL, NULL);

  g_assert_cmpuint (all->blocks->len, ==, 2);
  g_assert_cmpfloat (get_copies (all, "CHAIR", ""), ==, 12);
  ortho_assert_close (get_length (all, "A"), 60);
  ortho_assert_close (get_length (all, "B"), 6 * hypot (6, 4));
  ortho_assert_close (get_length (all, "HOLES"), 6 * (4 * G_PI + 9.688448220547676));
  ortho_draft_hide (draft, "B");

  g_autoptr (OrthoCount) shown = ortho_count_new (draft->visibility, draft->model, NULL, NULL);

  g_assert_cmpfloat (get_copies (shown, "CHAIR", ""), ==, 6);
}

static void
test_ten_billion_copies_are_not_expanded (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "N");
  ortho_draft_line (draft, 0, 0, 2, 0);
  for (int level = 1; level <= 10; level++)
    {
      g_autofree char *name = g_strnfill (level + 1, 'N');

      ortho_draft_block (draft, name);
      for (int i = 0; i < 10; i++)
        ortho_draft_insert (draft, name + 1, i, level, 1, 1, 7 * i);
    }
  ortho_draft_block (draft, NULL);
  ortho_draft_insert (draft, "NNNNNNNNNNN", 0, 0, 1, 1, 0);
  ortho_draft_load (draft);

  g_autoptr (OrthoCount) count = ortho_count_new (draft->visibility, draft->model, NULL, NULL);

  g_assert_cmpfloat (get_copies (count, "N", ""), ==, 1e10);
  ortho_assert_close (get_length (count, "0"), 2e10);
  g_assert_false (count->approximate);
}

static void
test_split_by_attribute_even_without_geometry (void)
{
  static const char *const sizes[] = { "M8", "M10", "M8" };
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "BOLT");
  ortho_draft_entity (draft, "ATTDEF", "10=0,0 40=1 1=? 3=Size 2=SIZE 70=0");
  ortho_draft_block (draft, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      ortho_draft_entity (draft, "INSERT", "66=1 2=BOLT 10=%u,0", i);
      ortho_draft_entity (draft, "ATTRIB", "10=0,2 40=1 1=%s 2=SIZE 70=0\nSEQEND", sizes[i]);
    }
  ortho_draft_load (draft);

  g_autoptr (OrthoCount) count = ortho_count_new (draft->visibility, draft->model, "size", NULL);
  g_autofree char *csv = ortho_count_to_csv (count, &(OrthoUnits){ 0 });

  g_assert_cmpfloat (get_copies (count, "BOLT", "M8"), ==, 2);
  g_assert_cmpstr (count->tags->pdata[0], ==, "SIZE");
  g_assert_cmpstr (
      csv, ==,
      "\xef\xbb\xbfKind,Name,size,Quantity,Unit\r\nBlock,BOLT,M10,1,\r\nBlock,BOLT,M8,2,\r\n");
}

static void
test_csv_cells_stay_text (void)
{
  g_autoptr (GString) csv =
      ortho_csv_new ("=1+1", "+x", "-x", "@x", "\t=x", "a,\"b\"", "a;=b", "\033[2J", NULL);

  ortho_csv_add_number (csv, -1.5);
  ortho_csv_add_number (csv, NAN);
  ortho_csv_end_row (csv);
  g_assert_cmpstr (csv->str + 3, ==,
                   "'=1+1,'+x,'-x,'@x,' =x,\"a,\"\"b\"\"\",\"a;=b\", [2J\r\n-1.5,\r\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/count/nested-copies-arrays-and-inherited-layers",
                   test_nested_copies_arrays_and_inherited_layers);
  g_test_add_func ("/count/ten-billion-copies-are-not-expanded",
                   test_ten_billion_copies_are_not_expanded);
  g_test_add_func ("/count/split-by-attribute-even-without-geometry",
                   test_split_by_attribute_even_without_geometry);
  g_test_add_func ("/count/csv-cells-stay-text", test_csv_cells_stay_text);
  return g_test_run ();
}
