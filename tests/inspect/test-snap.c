#include "ortho-draft.h"
#include "ortho-measurement.h"
#include "ortho-snap.h"

static OrthoSnap
snap_on (OrthoDraft *draft, const OrthoSheet *sheet, double x, double y, const OrthoPoint *from)
{
  OrthoSnap snap;

  ortho_snap (draft->visibility, sheet, &(OrthoSnapRequest){ { x, y }, 0.5, from }, &snap);
  return snap;
}

/* Points a little beside where the snap should land. */
static void
assert_snap (OrthoDraft *draft, OrthoSnapKind kind, double x, double y, const OrthoPoint *from)
{
  OrthoSnap snap = snap_on (draft, draft->model, x + 0.2, y - 0.1, from);

  g_assert_cmpint (snap.kind, ==, kind);
  ortho_assert_at (snap.point, x, y);
}

static void
test_each_kind (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_line (draft, 0, 3, 40, 3);
  ortho_draft_circle (draft, 10, 0, 5);
  ortho_draft_arc (draft, 60, 0, 5, 0, 60);
  ortho_draft_load (draft);
  assert_snap (draft, ORTHO_SNAP_END, 40, 3, NULL);
  assert_snap (draft, ORTHO_SNAP_MIDDLE, 20, 3, NULL);
  assert_snap (draft, ORTHO_SNAP_MIDDLE, 60 + 2.5 * sqrt (3), 2.5, NULL);
  assert_snap (draft, ORTHO_SNAP_CENTER, 10, 0, NULL);
  assert_snap (draft, ORTHO_SNAP_QUADRANT, 15, 0, NULL);
  assert_snap (draft, ORTHO_SNAP_INTERSECTION, 14, 3, NULL);
  assert_snap (draft, ORTHO_SNAP_PERPENDICULAR, 30, 3, &(OrthoPoint){ 30, 50 });
  assert_snap (draft, ORTHO_SNAP_PERPENDICULAR, 13, -4, &(OrthoPoint){ 16, -8 });
  g_assert_cmpint (snap_on (draft, draft->model, 33, 3.3, NULL).kind, ==, ORTHO_SNAP_NEAREST);
  ortho_assert_at (snap_on (draft, draft->model, 33, 3.3, NULL).point, 33, 3);
  g_assert_cmpint (snap_on (draft, draft->model, 33, 4, NULL).kind, ==, ORTHO_SNAP_NONE);
}

static void
test_true_curves_in_nested_stretched_and_mirrored_blocks (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_block (draft, "RING");
  ortho_draft_circle (draft, 1, 0, 5);
  ortho_draft_block (draft, "OUTER");
  ortho_draft_insert (draft, "RING", 0, 0, 1, 1, 90);
  ortho_draft_block (draft, NULL);
  ortho_draft_insert (draft, "OUTER", 100, 0, -4, 2, 0);
  ortho_draft_line (draft, 112, 0, 112, 50);
  ortho_draft_load (draft);

  /* An ellipse about (100, 2), with radii 20 and 10. */
  assert_snap (draft, ORTHO_SNAP_CENTER, 100, 2, NULL);
  assert_snap (draft, ORTHO_SNAP_QUADRANT, 80, 2, NULL);
  assert_snap (draft, ORTHO_SNAP_INTERSECTION, 112, 10, NULL);
  assert_snap (draft, ORTHO_SNAP_PERPENDICULAR, 88, -6, &(OrthoPoint){ 85, -14 });
}

static void
test_never_on_what_is_hidden_or_clipped (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_line (draft, 0, 0, 1002, 0);
  ortho_draft_viewport (draft);
  draft->layer = "GONE";
  ortho_draft_line (draft, 0, 20, 10, 20);
  ortho_draft_load (draft);
  assert_snap (draft, ORTHO_SNAP_END, 10, 20, NULL);
  ortho_draft_hide (draft, "GONE");
  g_assert_cmpint (snap_on (draft, draft->model, 10, 20, NULL).kind, ==, ORTHO_SNAP_NONE);

  /* The line ends at 250.2 on the paper, just outside the viewport. */
  OrthoSnap snap = snap_on (draft, &draft->scene->sheets[1], 250.2, 100, NULL);

  g_assert_cmpfloat (snap.point.x, <=, 250 + 1e-9);
}

static void
test_distance_through_a_viewport_is_in_model_units (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();
  g_auto (OrthoOutline) shape = { 0 };

  ortho_draft_line (draft, 0, 0, 300, 400);
  ortho_draft_viewport (draft);
  ortho_draft_load (draft);

  OrthoSnap from = snap_on (draft, &draft->scene->sheets[1], 150.1, 100, NULL);
  OrthoSnap to = snap_on (draft, &draft->scene->sheets[1], 180, 140.1, NULL);
  OrthoTransform to_model = ortho_viewport_to_model (to.viewport);

  ortho_outline_add (&shape, from.point);
  ortho_outline_add (&shape, to.point);

  OrthoMeasurement distance = { ORTHO_MEASURE_DISTANCE, shape };

  ortho_measurement_evaluate (&distance, &to_model);
  ortho_assert_close (distance.length, 500);
  ortho_assert_at (distance.vector, 300, 400);
  ortho_assert_close (distance.angle, atan2 (4, 3));
}

static void
test_paths_and_angles (void)
{
  OrthoPoint square[] = { { 0, 0 }, { 2, 0 }, { 2, 2 }, { 0, 2 }, { 0, 0 } };
  OrthoPoint bow[] = { { 0, 0 }, { 3, 3 }, { 3, 0 }, { 0, 2 }, { 0, 0 } };
  OrthoMeasurement closed = { ORTHO_MEASURE_PATH, { square, .n_points = 5 } };
  OrthoMeasurement crossed = { ORTHO_MEASURE_PATH, { bow, .n_points = 5 } };
  OrthoMeasurement angle = { ORTHO_MEASURE_ANGLE, { bow, .n_points = 3 } };

  ortho_measurement_evaluate (&closed, &ORTHO_TRANSFORM_IDENTITY);
  ortho_measurement_evaluate (&crossed, &ORTHO_TRANSFORM_IDENTITY);
  ortho_measurement_evaluate (&angle, &ORTHO_TRANSFORM_IDENTITY);
  g_assert_cmpfloat (closed.length, ==, 8);
  g_assert_cmpfloat (closed.area, ==, 4);
  g_assert_cmpfloat (crossed.area, ==, 0);
  ortho_assert_close (angle.angle, G_PI / 4);
}

static void
test_reach_finds_the_first_line_in_any_direction (void)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  ortho_draft_circle (draft, 0, 0, 10);
  ortho_draft_line (draft, 4, -20, 4, 20);
  ortho_draft_text (draft, -5, -0.5, "HALL");
  ortho_draft_load (draft);
  ortho_assert_close (ortho_reach (draft->visibility, draft->model, ortho_point (0, 0),
                                   ortho_point (0.8, 0.6), 100),
                      5);
  ortho_assert_close (
      ortho_reach (draft->visibility, draft->model, ortho_point (0, 0), ortho_point (-1, 0), 100),
      10);
  g_assert_true (isinf (
      ortho_reach (draft->visibility, draft->model, ortho_point (11, 0), ortho_point (1, 0), 100)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/snap/each-kind", test_each_kind);
  g_test_add_func ("/snap/true-curves-in-nested-stretched-and-mirrored-blocks",
                   test_true_curves_in_nested_stretched_and_mirrored_blocks);
  g_test_add_func ("/snap/never-on-what-is-hidden-or-clipped",
                   test_never_on_what_is_hidden_or_clipped);
  g_test_add_func ("/snap/distance-through-a-viewport-is-in-model-units",
                   test_distance_through_a_viewport_is_in_model_units);
  g_test_add_func ("/snap/paths-and-angles", test_paths_and_angles);
  g_test_add_func ("/snap/reach-finds-the-first-line-in-any-direction",
                   test_reach_finds_the_first_line_in_any_direction);
  return g_test_run ();
}
