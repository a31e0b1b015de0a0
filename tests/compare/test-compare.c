#include "drafting.h"
#include "ortho-compare.h"

#define FRAME LINE (-100, -100, 300, -100) LINE (300, -100, 300, 200) CIRCLE (-50, 150, 20)
#define DOOR LINE (0, 0, 0, 9) "0|ARC|10|0|20|0|40|9|50|0|51|90|"
#define TAGGED(x, value)                                                                           \
  INSERT ("D", x, 0) "66|1|0|ATTRIB|10|" #x "|20|-5|40|2|2|MARK|1|" value "|0|SEQEND|"

/* Takes over both. */
static OrthoComparison *
compare_with (OrthoVisibility *old, OrthoVisibility *new, OrthoCompareOptions options)
{
  OrthoComparison *comparison = ortho_comparison_new (old, new, &options, NULL);

  ortho_visibility_unref (old);
  ortho_visibility_unref (new);
  return comparison;
}

/* The changes in model space, a line each. */
static void
assert_listing (OrthoComparison *comparison, const char *expected)
{
  const OrthoSheetComparison *model = comparison->sheets;
  g_autoptr (GString) listing = g_string_new (NULL);

  for (guint i = 0; i < model->changes->len; i++)
    {
      const OrthoChange *change = &g_array_index (model->changes, OrthoChange, i);
      g_autofree char *details = ortho_change_describe_details (change, model->tolerance);

      g_string_append_printf (listing, "%c%s%s%s\n", "+-~"[change->kind], change -> type,
                              *details ? " " : "", details);
    }
  g_assert_cmpstr (listing->str, ==, expected);
  ortho_comparison_unref (comparison);
}

static void
assert_changes (const char *old, const char *new, const char *expected)
{
  assert_listing (compare_with (draft ("%s", old), draft ("%s", new), (OrthoCompareOptions){ 0 }),
                  expected);
}

#define assert_edit(old, new, expected)                                                            \
  assert_changes (ENTITIES (FRAME old), ENTITIES (FRAME new), expected)

static void
test_order_and_direction_do_not_count (void)
{
  assert_edit (LINE (0, 0, 10, 5) CIRCLE (3, 3, 2), CIRCLE (3, 3, 2) LINE (10, 5, 0, 0), "");
  assert_edit ("0|LWPOLYLINE|90|3|70|1|10|0|20|0|42|0.5|10|10|20|0|10|10|20|8|",
               "0|LWPOLYLINE|90|3|70|1|10|10|20|8|10|10|20|0|42|-0.5|10|0|20|0|", "");
  assert_edit ("0|ELLIPSE|10|5|20|5|11|6|21|8|40|0.5|41|0|42|6.283185307179586|",
               "0|ELLIPSE|10|5|20|5|11|-6|21|-8|40|0.5|41|0|42|6.283185|", "");
}

static void
test_other_forms_of_the_same_ink_do_not_count (void)
{
  assert_edit ("0|LWPOLYLINE|90|3|10|0|20|0|10|10|20|0|42|1|10|10|20|8|",
               LINE (0, 0, 10, 0) "0|ARC|10|10|20|4|40|4|50|270|51|90|", "");
  assert_changes (BLOCKS (BLOCK ("D", DOOR)) ENTITIES (FRAME INSERT ("D", 0, 0)),
                  ENTITIES (FRAME DOOR), "");
  assert_changes (BLOCKS (BLOCK ("D", DOOR)) ENTITIES (FRAME INSERT ("D", 7, 0)),
                  BLOCKS (BLOCK ("E", DOOR)) ENTITIES (FRAME INSERT ("E", 7, 0)), "");
}

static void
test_what_an_old_version_cannot_hold_does_not_count (void)
{
  const char *newer = VERSION_IS ("AC1027") ENTITIES (
      FRAME "0|LWPOLYLINE|8|Outer wall|370|50|62|1|420|16646657|90|2|10|0|20|0|10|10|20|0|");

  assert_changes (VERSION_IS ("AC1009")
                      ENTITIES (FRAME "0|POLYLINE|8|OUTER_WALL|62|1|66|1|0|VERTEX|10|0|20|0|"
                                      "0|VERTEX|10|10|20|0|0|SEQEND|"),
                  newer, "");
  assert_changes (VERSION_IS ("AC1027")
                      ENTITIES (FRAME LINE (0, 0, 10, 0) "8|Outer wall|62|1|420|16646657|"),
                  newer, "-LINE\n+LWPOLYLINE\n");
}

/* Also across the edges of the cells in which marks are looked up. */
static void
test_tolerance_divides_rounding_from_change (void)
{
  for (int i = 0; i < 200; i++)
    {
      double x = 5400000 + g_test_rand_double_range (0, 1), slip = i % 2 ? 0.0009 : 0.0011;
      g_autoptr (OrthoComparison) comparison =
          compare_with (draft (ENTITIES ("0|CIRCLE|10|%.9f|20|%.9f|40|3|"), x, x),
                        draft (ENTITIES ("0|CIRCLE|10|%.9f|20|%.9f|40|3|"), x + slip, x - slip),
                        (OrthoCompareOptions){ .tolerance = 0.001 });

      g_assert_cmpuint (comparison->sheets->changes->len, ==, i % 2 ? 0 : 1);
    }
}

static void
test_segments_shorter_than_the_tolerance_keep_their_twins (void)
{
  g_autoptr (GString) points = g_string_new (NULL);

  for (guint i = 0; i < 500; i++)
    g_string_append_printf (points, "10|%g|20|0|", 1 - i * 0.003);
#define CRUMBS BLOCKS (BLOCK ("D", "0|LWPOLYLINE|90|500|%s")) ENTITIES (INSERT ("D", 0, 0))
  assert_listing (compare_with (draft (CRUMBS, points->str), draft (CRUMBS, points->str),
                                (OrthoCompareOptions){ .tolerance = 0.01 }),
                  "");
}

static void
test_small_change_in_an_enlarged_block_counts (void)
{
  assert_listing (compare_with (draft (BLOCKS (BLOCK ("D", CIRCLE (0, 0, 1)))
                                           ENTITIES (INSERT ("D", 0, 0) "41|1000|42|1000|")),
                                draft (BLOCKS (BLOCK ("D", CIRCLE (0, 0, 1.001)))
                                           ENTITIES (INSERT ("D", 0, 0) "41|1000|42|1000|")),
                                (OrthoCompareOptions){ .tolerance = 0.01 }),
                  "~INSERT its block was redrawn\n");
}

static void
test_changes_give_old_and_new_values (void)
{
  assert_edit (LINE (0, 0, 10, 5), LINE (30, -2.5, 40, 2.5), "~LINE moved by 30, -2.5\n");
  assert_edit (LINE (0, 0, 10, 0), LINE (0, 0, 14, 0), "~LINE length 10 → length 14\n");
  assert_edit (CIRCLE (0, 0, 5), CIRCLE (0, 0, 6), "~CIRCLE radius 5 → radius 6\n");
  assert_edit (TEXT (0, 0, "Hall"), TEXT (0, 0, "Lobby"), "~TEXT text “Hall” → “Lobby”\n");
  assert_edit (LINE (0, 0, 10, 5) "8|A|", LINE (0, 0, 10, 5) "8|B|", "~LINE layer A → B\n");
  assert_edit (LINE (0, 0, 10, 5) "62|1|", LINE (0, 0, 10, 5) "62|3|", "~LINE colour 1 → 3\n");
  assert_edit (LINE (0, 0, 10, 5), CIRCLE (5, 90, 4), "+CIRCLE\n-LINE\n");
  assert_edit (LINE (0, 0, 10, 5) LINE (0, 0, 10, 5), LINE (0, 0, 10, 5), "-LINE\n");
}

static void
test_block_reference_changes_as_one (void)
{
#define WITH_DOOR(entities) BLOCKS (BLOCK ("D", DOOR)) ENTITIES (FRAME entities)
  assert_changes (WITH_DOOR (INSERT ("D", 0, 0)), WITH_DOOR (INSERT ("D", 50, 0)),
                  "~INSERT moved by 50, 0\n");
  assert_changes (WITH_DOOR (INSERT ("D", 0, 0)), WITH_DOOR (INSERT ("D", 0, 0) "50|90|"),
                  "~INSERT angle 0°, scale 1 × 1 → angle 90°, scale 1 × 1\n");
  assert_changes (WITH_DOOR (TAGGED (0, "D1")), WITH_DOOR (TAGGED (0, "D12")),
                  "~INSERT attribute MARK “D1” → “D12”\n");
  assert_changes (WITH_DOOR (TAGGED (0, "")), WITH_DOOR (TAGGED (0, "D1")),
                  "~INSERT attribute MARK “” → “D1”\n");
  assert_changes (WITH_DOOR (), WITH_DOOR (TAGGED (0, "D1")), "+INSERT\n");
}

static void
test_changed_block_shows_at_each_copy (void)
{
#define COPIES ENTITIES (FRAME INSERT ("D", 0, 0) INSERT ("D", 100, 0) "70|2|44|100|")
  g_autoptr (OrthoComparison) comparison = compare_with (
      draft (BLOCKS (BLOCK ("D", DOOR)) COPIES),
      draft (BLOCKS (BLOCK ("D", DOOR CIRCLE (4, 4, 1))) COPIES), (OrthoCompareOptions){ 0 });
  const GArray *changes = comparison->sheets->changes;

  g_assert_cmpuint (changes->len, ==, 3);
  for (guint i = 0; i < changes->len; i++)
    {
      const OrthoChange *change = &g_array_index (changes, OrthoChange, i);

      g_assert_cmpint (change->kind, ==, ORTHO_CHANGE_ADDED);
      g_assert_cmpstr (change->block, ==, "D");
      g_assert_cmpfloat_with_epsilon (change->box.x0, 100 * i + 3, 1e-9);
    }
}

static void
test_edited_polyline_is_boxed_where_it_differs (void)
{
#define ZIGZAG(y)                                                                                  \
  ENTITIES (FRAME "0|LWPOLYLINE|90|5|10|0|20|0|10|50|20|0|10|100|20|9|10|110|20|" #y               \
                  "|10|120|20|0|")
  g_autoptr (OrthoComparison) comparison =
      compare_with (draft (ZIGZAG (0)), draft (ZIGZAG (20)), (OrthoCompareOptions){ 0 });
  const OrthoChange *change = &g_array_index (comparison->sheets->changes, OrthoChange, 0);

  g_assert_cmpuint (comparison->sheets->changes->len, ==, 1);
  g_assert_cmpint (change->kind, ==, ORTHO_CHANGE_CHANGED);
  g_assert_cmpfloat (change->box.x0, ==, 100);
  g_assert_cmpuint (comparison->sheets->differences[ORTHO_NEW]->count, ==, 2);
}

static void
test_nearby_changes_share_a_region (void)
{
  g_autoptr (OrthoComparison) comparison =
      compare_with (draft (ENTITIES (FRAME)),
                    draft (ENTITIES (FRAME CIRCLE (0, 0, 2) CIRCLE (200, 100, 2) CIRCLE (5, 0, 2)
                                         LINE (-90, -90, 290, 190))),
                    (OrthoCompareOptions){ 0 });
  const GArray *regions = comparison->sheets->regions;

  g_assert_cmpuint (regions->len, ==, 3);
  g_assert_cmpuint (g_array_index (regions, OrthoChangeRegion, 1).count, ==, 1);
  g_assert_cmpuint (g_array_index (regions, OrthoChangeRegion, 2).count, ==, 2);
  g_assert_cmpfloat (g_array_index (regions, OrthoChangeRegion, 2).box.x1, ==, 7);
}

static void
test_alignment_undoes_a_moved_origin (void)
{
  const OrthoPoint old[] = { { 0, 0 }, { 10, 0 } }, new[] = { { 1000, 500 }, { 1000, 520 } };
  OrthoTransform alignment;

  g_assert_false (
      ortho_alignment_from_points ((OrthoPoint[]){ old[0], old[0] }, new, 2, &alignment));
  g_assert_true (ortho_alignment_from_points (old, new, 2, &alignment));
  assert_listing (compare_with (draft (ENTITIES (LINE (0, 0, 10, 0) CIRCLE (10, 5, 1))),
                                draft (ENTITIES (LINE (1000, 500, 1000, 520) CIRCLE (990, 520, 2)
                                                     TEXT (990, 500, "new"))),
                                (OrthoCompareOptions){ .alignment = &alignment }),
                  "+TEXT\n");
}

static void
test_hidden_layers_are_left_out (void)
{
#define HIDDEN "0|SECTION|2|TABLES|0|TABLE|2|LAYER|0|LAYER|2|H|62|-1|0|ENDTAB|0|ENDSEC|"
  assert_changes (HIDDEN BLOCKS (BLOCK ("D", DOOR)) ENTITIES (FRAME INSERT ("D", 0, 0)),
                  HIDDEN BLOCKS (BLOCK ("D", DOOR CIRCLE (0, 0, 1) "8|H|"))
                      ENTITIES (FRAME INSERT ("D", 0, 0) LINE (0, 0, 1, 1) "8|H|"),
                  "");
  assert_changes (
      BLOCKS (BLOCK ("D", DOOR CIRCLE (0, 0, 1) "8|H|")) ENTITIES (FRAME INSERT ("D", 0, 0)),
      HIDDEN BLOCKS (BLOCK ("D", DOOR CIRCLE (0, 0, 1) "8|H|")) ENTITIES (FRAME INSERT ("D", 0, 0)),
      "-CIRCLE\n");
}

static void
test_sheets_see_model_changes_only_on_request (void)
{
#define SHEET                                                                                      \
  "0|VIEWPORT|67|1|10|100|20|100|40|400|41|300|68|1|69|1|45|300|"                                  \
  "0|VIEWPORT|67|1|10|100|20|100|40|100|41|100|68|2|69|2|12|0|22|0|45|50|"
  for (guint through = 0; through < 2; through++)
    {
      g_autoptr (OrthoComparison) comparison =
          compare_with (draft (VERSION_IS ("AC1015") ENTITIES (FRAME SHEET)),
                        draft (VERSION_IS ("AC1015") ENTITIES (FRAME CIRCLE (0, 0, 5) CIRCLE (
                            90, 0, 5) SHEET TEXT (10, 10, "Rev B") "67|1|")),
                        (OrthoCompareOptions){ .through_viewports = through });

      g_assert_cmpuint (comparison->sheets[0].changes->len, ==, 2);
      g_assert_cmpuint (comparison->sheets[1].changes->len, ==, 1 + through);
    }
}

static void
test_billion_copies_compare_as_a_whole (void)
{
#define ARRAY(radius)                                                                              \
  BLOCKS (BLOCK ("D", CIRCLE (0, 0, radius)))                                                      \
  ENTITIES (FRAME INSERT ("D", 0, 0) "70|32767|71|32767|44|5|45|5|")
  OrthoComparison *comparison =
      compare_with (draft (ARRAY (1)), draft (ARRAY (2)), (OrthoCompareOptions){ 0 });

  g_assert_true (comparison->sheets->coarse);
  assert_listing (comparison, "~INSERT its block was redrawn\n");
  assert_changes (ARRAY (1), ARRAY (1), "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compare/order-and-direction-do-not-count",
                   test_order_and_direction_do_not_count);
  g_test_add_func ("/compare/other-forms-of-the-same-ink-do-not-count",
                   test_other_forms_of_the_same_ink_do_not_count);
  g_test_add_func ("/compare/what-an-old-version-cannot-hold-does-not-count",
                   test_what_an_old_version_cannot_hold_does_not_count);
  g_test_add_func ("/compare/tolerance-divides-rounding-from-change",
                   test_tolerance_divides_rounding_from_change);
  g_test_add_func ("/compare/small-change-in-an-enlarged-block-counts",
                   test_small_change_in_an_enlarged_block_counts);
  g_test_add_func ("/compare/changes-give-old-and-new-values",
                   test_changes_give_old_and_new_values);
  g_test_add_func ("/compare/block-reference-changes-as-one", test_block_reference_changes_as_one);
  g_test_add_func ("/compare/changed-block-shows-at-each-copy",
                   test_changed_block_shows_at_each_copy);
  g_test_add_func ("/compare/edited-polyline-is-boxed-where-it-differs",
                   test_edited_polyline_is_boxed_where_it_differs);
  g_test_add_func ("/compare/nearby-changes-share-a-region", test_nearby_changes_share_a_region);
  g_test_add_func ("/compare/alignment-undoes-a-moved-origin",
                   test_alignment_undoes_a_moved_origin);
  g_test_add_func ("/compare/hidden-layers-are-left-out", test_hidden_layers_are_left_out);
  g_test_add_func ("/compare/sheets-see-model-changes-only-on-request",
                   test_sheets_see_model_changes_only_on_request);
  g_test_add_func ("/compare/billion-copies-compare-as-a-whole",
                   test_billion_copies_compare_as_a_whole);
  g_test_add_func ("/compare/segments-shorter-than-the-tolerance-keep-their-twins",
                   test_segments_shorter_than_the_tolerance_keep_their_twins);
  return g_test_run ();
}
