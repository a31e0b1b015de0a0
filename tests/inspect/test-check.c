#include "ortho-check.h"
#include "ortho-draft.h"

/* @expected has the total of each kind, in their order. */
static OrthoCheck *
assert_findings (OrthoDraft *draft, const char *expected)
{
  ortho_draft_load (draft);

  OrthoCheck *check = ortho_check_new (draft->visibility, draft->model,
                                       &(OrthoUnits){ ORTHO_UNIT_MILLIMETRE }, 0, NULL);
  const guint *totals = check->totals;
  g_autofree char *actual =
      g_strdup_printf ("%u %u %u %u %u", totals[0], totals[1], totals[2], totals[3], totals[4]);

  g_assert_cmpstr (actual, ==, expected);
  return check;
}

static OrthoPoint
get_point (const OrthoCheck *check, guint index)
{
  return g_array_index (check->findings, OrthoFinding, index).point;
}

/* A plate with a rounded corner and a hole, whose bottom edge stops @gap short. */
static OrthoDraft *
draw_plate (double gap)
{
  OrthoDraft *draft = ortho_draft_new ();

  ortho_draft_line (draft, 0, 0, 100 - gap, 0);
  ortho_draft_line (draft, 100, 0, 100, 40);
  ortho_draft_arc (draft, 90, 40, 10, 0, 90);
  ortho_draft_entity (draft, "LWPOLYLINE", "90=3 70=0 10=0,0 10=0,50 10=90,50");
  ortho_draft_circle (draft, 20, 20, 5);
  ortho_draft_text (draft, 40, 20, "PLATE");
  return draft;
}

static void
test_rounding_in_the_file_is_no_finding (void)
{
  g_autoptr (OrthoDraft) draft = draw_plate (1e-5);

  ortho_draft_entity (draft, "DIMENSION", "70=1 10=0,-10 13=0 23=0 14=100 24=0");
  ortho_check_free (assert_findings (draft, "0 0 0 0 0"));
}

static void
test_a_hairline_gap_has_two_open_ends (void)
{
  g_autoptr (OrthoDraft) draft = draw_plate (0.01);
  g_autoptr (OrthoCheck) check = assert_findings (draft, "2 0 0 0 0");

  ortho_assert_at (get_point (check, 0), 99.99, 0);
  ortho_assert_at (get_point (check, 1), 100, 0);
}

static void
test_duplicates_in_any_direction_or_form (void)
{
  g_autoptr (OrthoDraft) draft = draw_plate (0);

  ortho_draft_line (draft, 100, 0, 0, 0);
  ortho_draft_entity (draft, "LWPOLYLINE", "90=2 70=0 10=90,50 42=%.17g 10=100,40",
                      -tan (G_PI / 8));
  ortho_draft_block (draft, "HOLE");
  ortho_draft_circle (draft, 0, 0, 1);
  ortho_draft_block (draft, NULL);
  ortho_draft_insert (draft, "HOLE", 20, 20, -5, 5, 33);
  ortho_draft_box (draft, 50, 10, 5, 5);
  ortho_draft_box (draft, 50, 10, 5, 5);
  ortho_check_free (assert_findings (draft, "0 4 0 0 0"));
}

static void
test_overlaps_are_placed_where_they_are (void)
{
  g_autoptr (OrthoDraft) draft = draw_plate (0);

  ortho_draft_box (draft, 90, -10, 30, 10);
  ortho_draft_arc (draft, 20, 20, 5, 60, 120);

  g_autoptr (OrthoCheck) check = assert_findings (draft, "0 0 2 0 0");

  ortho_assert_at (get_point (check, 0), 95, 0);
  ortho_assert_at (get_point (check, 1), 20, 25);
}

static void
test_a_line_is_not_closed_by_its_double (void)
{
  g_autoptr (OrthoDraft) draft = draw_plate (0);

  ortho_draft_line (draft, 40, 5, 60, 5);
  ortho_draft_line (draft, 60, 5, 40, 5);
  ortho_check_free (assert_findings (draft, "2 1 0 0 0"));
}

static void
test_zero_lengths_and_strays (void)
{
  g_autoptr (OrthoDraft) draft = draw_plate (0);

  ortho_draft_line (draft, 5, 5, 5, 5);
  ortho_draft_circle (draft, 7, 7, 0);
  ortho_draft_box (draft, 250, 0, 50, 50);
  ortho_draft_circle (draft, 9000, 9000, 3);
  ortho_draft_entity (draft, "POINT", "10=1e20,0");
  ortho_check_free (assert_findings (draft, "0 0 0 2 2"));
}

static void
test_a_huge_array_is_left_out_and_said_to_be (void)
{
  g_autoptr (OrthoDraft) draft = draw_plate (1);

  ortho_draft_block (draft, "DOT");
  ortho_draft_line (draft, 0, 0, 0.2, 0.2);
  ortho_draft_block (draft, NULL);
  ortho_draft_entity (draft, "INSERT", "2=DOT 10=0,0 70=32767 71=32767 44=1 45=1");

  g_autoptr (OrthoCheck) check = assert_findings (draft, "2 0 0 0 0");

  g_assert_true (check->partial);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/check/rounding-in-the-file-is-no-finding",
                   test_rounding_in_the_file_is_no_finding);
  g_test_add_func ("/check/a-hairline-gap-has-two-open-ends",
                   test_a_hairline_gap_has_two_open_ends);
  g_test_add_func ("/check/duplicates-in-any-direction-or-form",
                   test_duplicates_in_any_direction_or_form);
  g_test_add_func ("/check/overlaps-are-placed-where-they-are",
                   test_overlaps_are_placed_where_they_are);
  g_test_add_func ("/check/a-line-is-not-closed-by-its-double",
                   test_a_line_is_not_closed_by_its_double);
  g_test_add_func ("/check/zero-lengths-and-strays", test_zero_lengths_and_strays);
  g_test_add_func ("/check/a-huge-array-is-left-out-and-said-to-be",
                   test_a_huge_array_is_left_out_and_said_to_be);
  return g_test_run ();
}
