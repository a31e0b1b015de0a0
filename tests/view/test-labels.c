#include "label-crowd.h"
#include "ortho-grid-annotations.h"

#define BANNER ((OrthoBox){ 500, 520, 790, 570 })

typedef struct
{
  OrthoLabelPlacer *placer;
  OrthoOccupancy *taken;
  OrthoCamera camera;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  /* 10 pixels to the unit, with (100, 50) at pixel (400, 300). */
  *fixture = (Fixture){ ortho_label_placer_new (),
                        ortho_occupancy_new (),
                        { { 100, 50 }, 0, 30, { 800, 600 } } };
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  ortho_label_placer_free (fixture->placer);
  ortho_occupancy_free (fixture->taken);
}

static const GArray *
place_around (Fixture *fixture, const OrthoLabel *labels, guint count)
{
  return ortho_label_placer_place (fixture->placer, &fixture->camera,
                                   &(OrthoLabelList){ labels, count }, 1, fixture->taken,
                                   label_crowd_measure, NULL);
}

static const GArray *
place (Fixture *fixture, const OrthoLabel *labels, guint count)
{
  ortho_occupancy_reset (fixture->taken, fixture->camera.viewport);
  return place_around (fixture, labels, count);
}

static const OrthoPlacedLabel *
find (const GArray *placed, const OrthoLabel *label)
{
  for (guint i = 0; i < placed->len; i++)
    if (g_array_index (placed, OrthoPlacedLabel, i).label == label)
      return &g_array_index (placed, OrthoPlacedLabel, i);
  return NULL;
}

static void
test_label_stands_above_its_object (Fixture *fixture, gconstpointer data)
{
  /* The object runs from 4 to 10 right of the centre, and from 2 to 6 above it. With c = cos θ
   * and s = sin θ its middle is at x = 400 + 10 (7c - 4s), and its top at
   * y = 300 - 10 (7s + 4c + 3|s| + 2|c|). */
  static const struct
  {
    double degrees;
    OrthoPoint top;
  } cases[] = { { 0, { 470, 240 } },
                { 30, { 440.622, 198.038 } },
                { 90, { 360, 200 } },
                { 215, { 365.602, 339.326 } } };
  OrthoLabel label = { .box = { 104, 52, 110, 56 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      fixture->camera.angle = cases[i].degrees * ORTHO_DEGREE;

      const OrthoPlacedLabel *placed = find (place (fixture, &label, 1), &label);

      g_assert_cmpfloat_with_epsilon (ortho_box_center (placed->box).x, cases[i].top.x, 1e-3);
      g_assert_cmpfloat_with_epsilon (placed->box.y1, cases[i].top.y - ORTHO_LABEL_LIFT, 1e-3);
      g_assert_cmpfloat_with_epsilon (ortho_box_size (placed->box).x, 40, 1e-9);
      g_assert_false (placed->has_leader);
    }
}

static void
test_only_objects_in_view_have_labels (Fixture *fixture, gconstpointer data)
{
  OrthoLabel labels[] = {
    { .box = { 0, 60, 61, 900 }, .id = 0 }, /* pokes in at the top left */
    { .box = { 141, 50, 150, 51 }, .id = 1 },
    { .box = { 100, 50, 100, 50 }, .id = 2, .hidden = true },
    { .box = ORTHO_BOX_EMPTY, .id = 3 },
  };
  const GArray *placed = place (fixture, labels, G_N_ELEMENTS (labels));

  g_assert_cmpuint (placed->len, ==, 1);
  g_assert_true (ortho_box_encloses ((OrthoBox){ 0, 0, 50, 25 }, find (placed, &labels[0])->box));

  labels[2].hidden = false;
  g_assert_nonnull (find (place (fixture, labels, G_N_ELEMENTS (labels)), &labels[2]));
}

static void
test_crowded_label_gives_way_before_it_hides (Fixture *fixture, gconstpointer data)
{
  OrthoLabel labels[30];

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    labels[i] = (OrthoLabel){ .box = { 100, 50, 100, 50 }, .id = i };
  g_assert_false (find (place (fixture, labels, 1), &labels[0])->has_leader);

  /* Priority beats having been there first. */
  labels[1].priority = ORTHO_LABEL_SELECTION;

  const GArray *placed = place (fixture, labels, G_N_ELEMENTS (labels));

  g_assert_false (find (placed, &labels[1])->has_leader);
  g_assert_true (find (placed, &labels[0])->has_leader);
  g_assert_true (ortho_point_equal (find (placed, &labels[0])->anchor, ortho_point (400, 300)));
  g_assert_cmpuint (placed->len, >=, 5);
  g_assert_cmpuint (placed->len, <, G_N_ELEMENTS (labels));
}

static OrthoPoint
measure_annotation (const char *text, gpointer data)
{
  return ortho_point (40, 14);
}

static void
test_nothing_overlaps (Fixture *fixture, gconstpointer data)
{
  const guint count = 100000;
  g_autofree OrthoLabel *labels = label_crowd_new (count, 1);
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < count; i += 50)
    labels[i].priority = i / 50 % ORTHO_N_LABEL_PRIORITIES;
  for (int frame = 0; frame < 60; frame++)
    {
      g_autoptr (GArray) boxes = g_array_new (false, false, sizeof (OrthoBox));

      if (frame % 3 == 0)
        fixture->camera.half_extent = pow (10, g_rand_double_range (rand, 1.3, 3.2));
      if (frame % 5 == 0)
        fixture->camera.angle = g_rand_double_range (rand, 0, ORTHO_TAU);
      ortho_camera_drag (&fixture->camera, ortho_point_polar (frame, 13.7));
      ortho_occupancy_reset (fixture->taken, fixture->camera.viewport);
      ortho_occupancy_take (fixture->taken, BANNER);
      g_array_append_vals (boxes, &BANNER, 1);

      g_autoptr (GArray) annotations =
          ortho_grid_annotate (&fixture->camera, fixture->taken, measure_annotation, NULL);
      const GArray *placed = place_around (fixture, labels, count);

      g_assert_cmpuint (placed->len, >, 20);
      for (guint i = 0; i < annotations->len; i++)
        g_array_append_val (boxes, g_array_index (annotations, OrthoGridAnnotation, i).box);
      for (guint i = 0; i < placed->len; i++)
        g_array_append_val (boxes, g_array_index (placed, OrthoPlacedLabel, i).box);
      for (guint i = 0; i < boxes->len; i++)
        {
          OrthoBox box = g_array_index (boxes, OrthoBox, i);

          g_assert_true (ortho_box_encloses (ortho_camera_pixel_box (&fixture->camera), box));
          for (guint j = 0; j < i; j++)
            g_assert_false (ortho_box_overlaps (box, g_array_index (boxes, OrthoBox, j)));
        }
    }
}

static void
test_labels_hold_still_in_a_pan (Fixture *fixture, gconstpointer data)
{
  const guint count = 20000;
  g_autofree OrthoLabel *labels = label_crowd_new (count, 3);
  OrthoBox inside = { 130, 80, 670, 520 }; /* where no edge pushes a label about */
  guint checked = 0;

  fixture->camera.half_extent = 300;
  fixture->camera.angle = 0.3;
  for (int frame = 0; frame < 100; frame++)
    {
      g_autoptr (GArray) before = g_array_copy ((GArray *) place (fixture, labels, count));
      OrthoPoint shift = ortho_point_polar (frame * 0.05, 7.3);

      ortho_camera_drag (&fixture->camera, shift);

      const GArray *after = place (fixture, labels, count);

      for (guint i = 0; i < before->len; i++)
        {
          const OrthoPlacedLabel *was = &g_array_index (before, OrthoPlacedLabel, i),
                                 *is = find (after, was->label);

          if (!ortho_box_encloses (inside, ortho_box_include (was->box, was->anchor)))
            continue;
          g_assert_nonnull (is);
          g_assert_cmpfloat_with_epsilon (is->box.x0, was->box.x0 + shift.x, 1e-6);
          g_assert_cmpfloat_with_epsilon (is->box.y0, was->box.y0 + shift.y, 1e-6);
          checked++;
        }
    }
  g_assert_cmpuint (checked, >, 2000);
}

static void
test_still_view_keeps_its_labels (Fixture *fixture, gconstpointer data)
{
  const guint count = 5000;
  g_autofree OrthoLabel *labels = label_crowd_new (count, 4);

  for (int frame = 0; frame < 40; frame++)
    {
      fixture->camera.half_extent *= 1.1;

      g_autoptr (GArray) before = g_array_copy ((GArray *) place (fixture, labels, count));
      const GArray *after = place (fixture, labels, count);

      g_assert_cmpuint (after->len, ==, before->len);
      for (guint i = 0; i < before->len; i++)
        {
          const OrthoPlacedLabel *was = &g_array_index (before, OrthoPlacedLabel, i);

          g_assert_cmpmem (&find (after, was->label)->box, sizeof (OrthoBox), &was->box,
                           sizeof (OrthoBox));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/labels/label-stands-above-its-object", Fixture, NULL, set_up,
              test_label_stands_above_its_object, tear_down);
  g_test_add ("/labels/only-objects-in-view-have-labels", Fixture, NULL, set_up,
              test_only_objects_in_view_have_labels, tear_down);
  g_test_add ("/labels/crowded-label-gives-way-before-it-hides", Fixture, NULL, set_up,
              test_crowded_label_gives_way_before_it_hides, tear_down);
  g_test_add ("/labels/nothing-overlaps", Fixture, NULL, set_up, test_nothing_overlaps, tear_down);
  g_test_add ("/labels/hold-still-in-a-pan", Fixture, NULL, set_up, test_labels_hold_still_in_a_pan,
              tear_down);
  g_test_add ("/labels/still-view-keeps-its-labels", Fixture, NULL, set_up,
              test_still_view_keeps_its_labels, tear_down);
  return g_test_run ();
}
