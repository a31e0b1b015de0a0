#include "ortho-describe.h"
#include "ortho-draft.h"
#include "ortho-layers.h"

static OrthoHandle
get_handle (const OrthoItems *items, guint index)
{
  g_assert_cmpuint (index, <, items->list->len);
  return ortho_item_get_entity (ortho_items_get (items, index))->handle;
}

static OrthoItems *
pick (OrthoDraft *draft, double x, double y)
{
  return ortho_pick (draft->visibility, draft->model, ortho_point (x, y), 0.5);
}

static OrthoItems *
pick_box (OrthoDraft *draft, OrthoBox box, bool touching)
{
  return ortho_pick_within (draft->visibility, draft->model, &ORTHO_TRANSFORM_IDENTITY, box,
                            touching);
}

static void
test_pick_steps_through_overlaps_and_into_blocks (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "INNER");
  OrthoHandle circle = ortho_draft_circle (draft, 0, 0, 5);
  ortho_draft_block (draft, "OUTER");
  OrthoHandle inner = ortho_draft_insert (draft, "INNER", 0, 0, 2, 2, 0);
  ortho_draft_block (draft, NULL);
  OrthoHandle line = ortho_draft_line (draft, 10.3, -5, 10.3, 5);
  draft->layer = "PARTS";
  OrthoHandle outer = ortho_draft_insert (draft, "OUTER", 0, 0, 1, 1, 0);
  ortho_draft_load (draft);

  g_autoptr (OrthoItems) hits = pick (draft, 10, 0);
  g_autoptr (OrthoItems) none = pick (draft, 5, 0);

  g_assert_cmpuint (hits->list->len, ==, 4);
  g_assert_cmpuint (get_handle (hits, 0), ==, outer);
  g_assert_cmpuint (get_handle (hits, 1), ==, inner);
  g_assert_cmpuint (get_handle (hits, 2), ==, circle);
  g_assert_cmpuint (get_handle (hits, 3), ==, line);
  g_assert_cmpstr (ortho_item_get_layer (ortho_items_get (hits, 2))->record.name, ==, "PARTS");
  g_assert_cmpuint (none->list->len, ==, 0);
}

static void
test_box_takes_what_is_inside_or_touched (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();
  OrthoHandle inside = ortho_draft_line (draft, 1, 1, 2, 2);
  OrthoHandle crossing = ortho_draft_line (draft, -5, 3, 15, 3);

  ortho_draft_circle (draft, 5, 5, 50);
  ortho_draft_load (draft);

  g_autoptr (OrthoItems) enclosed = pick_box (draft, (OrthoBox){ 0, 0, 10, 10 }, false);
  g_autoptr (OrthoItems) touched = pick_box (draft, (OrthoBox){ 0, 0, 10, 10 }, true);

  g_assert_cmpuint (enclosed->list->len, ==, 1);
  g_assert_cmpuint (get_handle (enclosed, 0), ==, inside);
  g_assert_cmpuint (touched->list->len, ==, 2);
  g_assert_cmpuint (get_handle (touched, 1), ==, crossing);
}

static void
test_a_turned_block_is_as_large_as_it_looks (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "DISC");
  ortho_draft_circle (draft, 0, 0, 10);
  ortho_draft_block (draft, NULL);
  ortho_draft_insert (draft, "DISC", 0, 0, 1, 1, 45);
  ortho_draft_load (draft);

  g_autoptr (OrthoItems) items = pick_box (draft, (OrthoBox){ -11, -11, 11, 11 }, false);

  g_assert_cmpuint (items->list->len, ==, 1);
  ortho_assert_close (ortho_item_get_tight_box (ortho_items_get (items, 0), draft->visibility,
                                                &ORTHO_TRANSFORM_IDENTITY)
                          .x1,
                      10);
}

static void
test_similar_means_type_layer_and_block (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "A");
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_block (draft, "B");
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_block (draft, NULL);
  for (int i = 0; i < 6; i++)
    {
      draft->layer = i == 4 ? "OTHER" : "0";
      ortho_draft_insert (draft, i == 2 ? "B" : "A", 10 * i, 0, 1, 1, 0);
    }
  ortho_draft_load (draft);

  g_autoptr (OrthoItems) example = pick_box (draft, (OrthoBox){ -2, -2, 2, 2 }, false);
  g_autoptr (OrthoItems) similar = ortho_pick_similar (draft->visibility, example);

  g_assert_cmpuint (similar->list->len, ==, 4);
}

static OrthoTotals
get_innermost_totals (OrthoDraft *draft, double x, double y)
{
  g_autoptr (OrthoItems) hits = pick (draft, x, y);

  g_assert_cmpuint (hits->list->len, >, 0);
  return ortho_item_get_totals (ortho_items_get (hits, hits->list->len - 1));
}

static void
test_lengths_and_areas_match_closed_forms (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "RING");
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_block (draft, NULL);
  ortho_draft_insert (draft, "RING", 500000, 5400000, -2, 1, 0);
  ortho_draft_entity (draft, "LWPOLYLINE", "90=2 70=1 10=500100,5400000 42=1 10=500110,5400000");
  ortho_draft_entity (draft, "HATCH",
                      "2=SOLID 70=1 71=0 91=2 92=3 72=0 73=1 93=4 10=0,0 10=10,0 10=10,10 10=0,10 "
                      "97=0 92=0 93=1 72=2 10=5,5 40=2 50=0 51=360 73=1 97=0 75=0 76=1");
  ortho_draft_load (draft);

  /* The perimeter of an ellipse with radii 2 and 1 is 8 E(3/4). */
  ortho_assert_close (get_innermost_totals (draft, 500002, 5400000).length, 9.688448220547676);
  ortho_assert_close (get_innermost_totals (draft, 500002, 5400000).area, 2 * G_PI);
  ortho_assert_close (get_innermost_totals (draft, 500105, 5400000).length, 10 + 5 * G_PI);
  ortho_assert_close (get_innermost_totals (draft, 500105, 5400000).area, 12.5 * G_PI);
  ortho_assert_close (get_innermost_totals (draft, 1.5, 1.5).area, 100 - 4 * G_PI);
}

static void
assert_described (const OrthoItems *items, const char *const *lines)
{
  g_autoptr (GArray) properties =
      ortho_describe (items, &(OrthoUnits){ ORTHO_UNIT_MILLIMETRE }, NULL);
  g_autofree char *text = ortho_properties_to_text (properties);

  for (; *lines; lines++)
    if (!strstr (text, *lines))
      g_error ("“%s” is missing from:\n%s", *lines, text);
}

static void
test_properties_of_one_and_totals_of_several (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  draft->layer = "CUT";
  ortho_draft_entity (draft, "LINE",
                      "62=1 10=0.12345678,0 11=3.12345678,4 1001=SHOP 1000='batch 7'");
  ortho_draft_box (draft, 10, 0, 2, 3);
  ortho_draft_load (draft);

  g_autoptr (OrthoItems) one = pick (draft, 1.6, 2);
  g_autoptr (OrthoItems) both = pick_box (draft, (OrthoBox){ -1, -1, 20, 20 }, false);

  assert_described (one, (const char *[]){ "Type\tLINE\n", "Handle\t101\n", "Layer\tCUT\n",
                                           "#FF0000", "Length\t5 mm\n", "Start\t0.12345678, 0\n",
                                           "batch 7", NULL });
  assert_described (both, (const char *[]){ "Entities\t2\n", "Total length\t15 mm\n",
                                            "Total area\t6 mm²\n", NULL });
}

static void
test_isolating_a_reference_keeps_its_content_in_sight (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  draft->layer = "SWING";
  ortho_draft_block (draft, "DOOR");
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_block (draft, NULL);
  draft->layer = "DOORS";
  ortho_draft_insert (draft, "DOOR", 0, 0, 1, 1, 0);
  draft->layer = "WALLS";
  ortho_draft_line (draft, 5, 0, 50, 0);
  ortho_draft_load (draft);

  g_autoptr (OrthoItems) door = pick_box (draft, (OrthoBox){ -2, -2, 2, 2 }, false);
  g_autofree bool *chosen = ortho_items_flag_layers (door);
  g_autoptr (OrthoVisibility) isolated = ortho_layers_isolate (draft->visibility, chosen);
  OrthoLayerChanges changes = ortho_layer_changes_from_visibility (isolated);
  g_autoptr (OrthoVisibility) again = ortho_layer_changes_apply (&changes, draft->scene);

  g_assert_cmpfloat (ortho_visible_extents (again, draft->model->group, NULL).x1, ==, 1);
  ortho_layer_changes_clear (&changes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/select/pick-steps-through-overlaps-and-into-blocks",
                   test_pick_steps_through_overlaps_and_into_blocks);
  g_test_add_func ("/select/box-takes-what-is-inside-or-touched",
                   test_box_takes_what_is_inside_or_touched);
  g_test_add_func ("/select/a-turned-block-is-as-large-as-it-looks",
                   test_a_turned_block_is_as_large_as_it_looks);
  g_test_add_func ("/select/similar-means-type-layer-and-block",
                   test_similar_means_type_layer_and_block);
  g_test_add_func ("/select/lengths-and-areas-match-closed-forms",
                   test_lengths_and_areas_match_closed_forms);
  g_test_add_func ("/select/properties-of-one-and-totals-of-several",
                   test_properties_of_one_and_totals_of_several);
  g_test_add_func ("/select/isolating-a-reference-keeps-its-content-in-sight",
                   test_isolating_a_reference_keeps_its_content_in_sight);
  return g_test_run ();
}
