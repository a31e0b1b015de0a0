#include "ortho-draft.h"
#include "ortho-find.h"

static GPtrArray *
assert_found (const OrthoSearchIndex *index, const char *query, guint count)
{
  GPtrArray *matches = ortho_search_index_find (index, query);

  g_assert_cmpuint (matches->len, ==, count);
  return matches;
}

static void
assert_kind (const OrthoSearchIndex *index, const char *query, OrthoMatchKind kind)
{
  g_autoptr (GPtrArray) matches = assert_found (index, query, 1);

  g_assert_cmpint (((const OrthoMatch *) matches->pdata[0])->kind, ==, kind);
}

static void
test_case_accents_and_codes_are_ignored (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_text (draft, 0, 0, "KÜCHE");
  ortho_draft_text (draft, 0, 5, "Straße  %%uŁódź");
  ortho_draft_text (draft, 0, 10, "Спальня");
  ortho_draft_entity (draft, "MTEXT", "10=0,20 40=1 1={\\C1;Bed}{\\H2x;room}\\Ptwo");
  ortho_draft_load (draft);

  g_autoptr (OrthoSearchIndex) index = ortho_search_index_new (draft->visibility, NULL);

  assert_kind (index, "kuche", ORTHO_MATCH_TEXT);
  assert_kind (index, "STRASSE ", ORTHO_MATCH_TEXT);
  assert_kind (index, "lodz", ORTHO_MATCH_TEXT);
  assert_kind (index, "спаль", ORTHO_MATCH_TEXT);
  assert_kind (index, "bedroom two", ORTHO_MATCH_TEXT);
  g_ptr_array_unref (assert_found (index, "C1", 0));
  g_ptr_array_unref (assert_found (index, "kuche strasse", 0));
  g_ptr_array_unref (assert_found (index, " ", 0));
}

static void
test_every_kind_on_every_sheet (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "Valve");
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_block (draft, NULL);
  ortho_draft_entity (draft, "INSERT", "66=1 2=Valve 10=0,0");
  ortho_draft_entity (draft, "ATTRIB", "10=0,2 40=1 1=V-17 2=TAG 70=0");
  ortho_draft_entity (draft, "ATTRIB", "10=0,4 40=1 1=brass 2=MATERIAL 70=1\nSEQEND");
  ortho_draft_entity (draft, "DIMENSION", "70=1 10=0,30 13=0 23=0 14=123 24=0");
  ortho_draft_entity (draft, "TEXT", "67=1 10=0,0 40=1 1=Title");
  ortho_draft_viewport (draft);
  draft->layer = "Piping";
  ortho_draft_line (draft, 0, 0, 1, 1);
  ortho_draft_load (draft);

  g_autoptr (OrthoSearchIndex) index = ortho_search_index_new (draft->visibility, NULL);
  g_autoptr (GPtrArray) title = assert_found (index, "title", 1);

  assert_kind (index, "valve", ORTHO_MATCH_BLOCK);
  assert_kind (index, "v-17", ORTHO_MATCH_ATTRIBUTE);
  assert_kind (index, "brass", ORTHO_MATCH_ATTRIBUTE);
  assert_kind (index, "123", ORTHO_MATCH_DIMENSION);
  assert_kind (index, "piping", ORTHO_MATCH_LAYER);
  g_assert_cmpuint (((const OrthoMatch *) title->pdata[0])->sheet, ==, 1);
}

static void
test_each_shown_copy_is_found_in_its_place (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_text (draft, -50, 0, "Fire exit");
  ortho_draft_block (draft, "SIGN");
  ortho_draft_text (draft, 0, 0, "Exit");
  ortho_draft_block (draft, NULL);
  ortho_draft_entity (draft, "INSERT", "2=SIGN 10=100,0 70=2 71=1 44=50 45=0");
  draft->layer = "OLD";
  ortho_draft_insert (draft, "SIGN", 0, 0, 1, 1, 0);
  ortho_draft_load (draft);
  ortho_draft_hide (draft, "OLD");

  g_autoptr (OrthoSearchIndex) index = ortho_search_index_new (draft->visibility, NULL);
  g_autoptr (GPtrArray) matches = assert_found (index, "exit", 3);

  g_assert_true (
      ortho_box_contains (((const OrthoMatch *) matches->pdata[1])->box, ortho_point (151, 0.5)));
  g_assert_cmpstr (((const OrthoMatch *) matches->pdata[2])->text, ==, "Fire exit");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/find/case-accents-and-codes-are-ignored",
                   test_case_accents_and_codes_are_ignored);
  g_test_add_func ("/find/every-kind-on-every-sheet", test_every_kind_on_every_sheet);
  g_test_add_func ("/find/each-shown-copy-is-found-in-its-place",
                   test_each_shown_copy_is_found_in_its_place);
  return g_test_run ();
}
