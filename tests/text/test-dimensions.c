#include "one-entity.h"

static void
build (Sample *self, OrthoDimension *dimension)
{
  dimension->style = &self->style;
  dimension->text = dimension->text ? dimension->text : "";
  sample_build (self, &dimension->entity, ORTHO_ENTITY_DIMENSION);
}

static void
assert_label (Sample *self, OrthoDimension dimension, const char *expected)
{
  build (self, &dimension);
  g_assert_cmpstr (sample_caption (self), ==, expected);
}

static void
assert_length (Sample *self, double length, const char *expected)
{
  assert_label (self, (OrthoDimension){ .second = { length, 0 } }, expected);
}

static void
test_lengths_follow_their_unit_format (Sample *self, gconstpointer data)
{
  static const struct
  {
    int unit, decimals, zeros;
    double length;
    const char *label;
  } cases[] = {
    { 2, 2, 0, 0.5, "0.50" },       { 2, 2, 12, 0.5, ".5" },      { 2, 2, 8, 100, "100" },
    { 2, 2, 12, 0, "0" },           { 2, 2, 0, 1.005, "1.01" },   { 1, 2, 0, 1550, "1.55E+03" },
    { 3, 2, 0, 15.5, "1'-3.50\"" }, { 4, 4, 3, 696, "58'-0\"" },  { 4, 4, 0, 696, "58'" },
    { 4, 4, 1, 3.5, "0'-3 1/2\"" }, { 4, 4, 3, 0.25, "1/4\"" },   { 4, 4, 3, 12.25, "1'-0 1/4\"" },
    { 4, 2, 3, 23.95, "2'-0\"" },   { 5, 3, 0, 15.63, "15 5/8" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      self->style.lunit = cases[i].unit;
      self->style.dec = cases[i].decimals;
      self->style.zin = cases[i].zeros;
      assert_length (self, cases[i].length, cases[i].label);
    }
}

static void
test_label_has_factor_affixes_and_override (Sample *self, gconstpointer data)
{
  self->style.lfac = 10;
  self->style.rnd = 0.25;
  self->style.dec = 2;
  self->style.dsep = ',';
  self->style.post = "L=<> mm";
  assert_length (self, 1.23, "L=12,25 mm");
  assert_label (self, (OrthoDimension){ .second = { 1, 0 }, .text = "(<>)" }, "(L=10,00 mm)");
  assert_label (self, (OrthoDimension){ .second = { 1, 0 }, .text = " " }, NULL);
}

static void
test_label_has_tolerances_and_alternate_units (Sample *self, gconstpointer data)
{
  self->style.tol = 1;
  self->style.tdec = 1;
  self->style.tp = self->style.tm = 0.1;
  assert_length (self, 10, "10±0.1");
  self->style.tm = 0.2;
  assert_length (self, 10, "10+0.1/-0.2");
  self->style.lim = 1;
  assert_length (self, 10, "10.1/9.8");
  self->style.lim = self->style.tol = 0;
  self->style.alt = 1;
  assert_length (self, 10, "10 [254.00]");
}

static void
test_each_kind_measures_its_own_thing (Sample *self, gconstpointer data)
{
  assert_label (self, (OrthoDimension){ .second = { 30, 40 }, .angle = G_PI_2 }, "40");
  assert_label (self, (OrthoDimension){ .kind = ORTHO_DIMENSION_ALIGNED, .second = { 30, 40 } },
                "50");
  assert_label (self, (OrthoDimension){ .kind = ORTHO_DIMENSION_RADIUS, .vertex = { 30, 40 } },
                "R50");
  assert_label (
      self,
      (OrthoDimension){ .kind = ORTHO_DIMENSION_RADIUS, .vertex = { 3, 4 }, .text = "2X R<>" },
      "2X R5");
  assert_label (self, (OrthoDimension){ .kind = ORTHO_DIMENSION_DIAMETER, .vertex = { 30, 40 } },
                "Ø50");
  assert_label (self,
                (OrthoDimension){ .kind = ORTHO_DIMENSION_JOGGED_RADIUS,
                                  .vertex = { 90, 0 },
                                  .first = { 40, 5 },
                                  .second = { 60, 2 } },
                "R90");
  assert_label (self,
                (OrthoDimension){ .kind = ORTHO_DIMENSION_ORDINATE,
                                  .definition = { 5, 5 },
                                  .first = { 30, 40 },
                                  .second = { 50, 40 } },
                "35");
  assert_label (self,
                (OrthoDimension){ .kind = ORTHO_DIMENSION_ARC_LENGTH,
                                  .first = { 20, 0 },
                                  .second = { 0, 20 },
                                  .definition = { 20, 20 } },
                "⌒31");
}

static void
test_angle_is_the_one_that_holds_the_arc (Sample *self, gconstpointer data)
{
  OrthoDimension lines = { .kind = ORTHO_DIMENSION_ANGULAR,
                           .second = { 10, 0 },
                           .definition = { 10, 10 },
                           .extra = { 30, 5 } };
  OrthoDimension points = { .kind = ORTHO_DIMENSION_ANGULAR_3_POINT,
                            .first = { 10, 0 },
                            .second = { 4, 3 },
                            .definition = { -20, 0 } };

  assert_label (self, lines, "45°");
  lines.extra.y = -5;
  assert_label (self, lines, "135°");
  assert_label (self, points, "323°");
  self->style.aunit = 1;
  self->style.adec = 4;
  assert_label (self, points, "323°7'48\"");
}

static void
test_line_breaks_for_its_label (Sample *self, gconstpointer data)
{
  OrthoDimension dimension = { .second = { 40, 0 }, .definition = { 40, 10 }, .text = "HH" };

  build (self, &dimension);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE,
                       "0,1,0,11 40,1,40,11 2,10,16.5,10 23.5,10,38,10");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_FILL, "0,9.7,2,10.3 38,9.7,40,10.3");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "17.5,8.5,22.5,11.5");
}

static void
test_label_stands_above_a_line_with_ticks (Sample *self, gconstpointer data)
{
  OrthoDimension dimension = {
    .second = { 0, 40 }, .definition = { 10, 0 }, .angle = G_PI_2, .text = "HH"
  };

  self->style.tad = self->style.se1 = self->style.se2 = 1;
  self->style.tih = 0;
  self->style.tsz = 1;
  build (self, &dimension);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE, "9,-1,11,1 9,39,11,41 10,0,10,40");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "6,17.5,9,22.5");
}

static void
test_ordinate_label_stands_on_its_leader (Sample *self, gconstpointer data)
{
  OrthoDimension dimension = { .kind = ORTHO_DIMENSION_ORDINATE,
                               .first = { 0, 5 },
                               .second = { 20, 5 },
                               .text_middle = { 23.5, 5 },
                               .has_text_middle = true,
                               .text = "HH" };

  self->style.tad = 1;
  build (self, &dimension);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE, "1,5,26,5");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "21,6,26,9");
}

static void
test_what_does_not_fit_goes_outside (Sample *self, gconstpointer data)
{
  OrthoDimension dimension = { .second = { 3, 0 }, .definition = { 3, 10 }, .text = "HH" };

  build (self, &dimension);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_FILL, "-2,9.7,0,10.3 3,9.7,5,10.3");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "8,8.5,13,11.5");
}

static void
test_default_sizes_grow_only_where_illegible (Sample *self, gconstpointer data)
{
  OrthoDimension dimension = { .second = { 20, 0 }, .text = "H" };

  self->style.txt = 0.18;
  build (self, &dimension);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "9.9,-0.1,10.1,0.1");
  dimension.second.x = 360;
  build (self, &dimension);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "178,-3,182,3");
}

static void
test_stored_block_wins_over_the_points (Sample *self, gconstpointer data)
{
  OrthoBlock *block = ortho_drawing_ensure (self->drawing, ORTHO_TABLE_BLOCKS, "*D1");
  const OrthoLine line = { { &self->traits, .type = ORTHO_ENTITY_LINE }, { { 1, 2 }, { 3, 4 } } };
  const OrthoEntity *entities[] = { &line.entity };
  OrthoDimension dimension = { .second = { 40, 0 }, .block = block };

  block->entities = entities;
  block->n_entities = 1;
  block->record.declared = true;
  build (self, &dimension);
  g_assert_cmpuint (self->group->count, ==, 1);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_INSTANCE, "1,2,3,4");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/dimensions/lengths-follow-their-unit-format",
                   test_lengths_follow_their_unit_format);
  sample_add_test ("/dimensions/label-has-factor-affixes-and-override",
                   test_label_has_factor_affixes_and_override);
  sample_add_test ("/dimensions/label-has-tolerances-and-alternate-units",
                   test_label_has_tolerances_and_alternate_units);
  sample_add_test ("/dimensions/each-kind-measures-its-own-thing",
                   test_each_kind_measures_its_own_thing);
  sample_add_test ("/dimensions/angle-is-the-one-that-holds-the-arc",
                   test_angle_is_the_one_that_holds_the_arc);
  sample_add_test ("/dimensions/line-breaks-for-its-label", test_line_breaks_for_its_label);
  sample_add_test ("/dimensions/label-stands-above-a-line-with-ticks",
                   test_label_stands_above_a_line_with_ticks);
  sample_add_test ("/dimensions/what-does-not-fit-goes-outside",
                   test_what_does_not_fit_goes_outside);
  sample_add_test ("/dimensions/stored-block-wins-over-the-points",
                   test_stored_block_wins_over_the_points);
  sample_add_test ("/dimensions/default-sizes-grow-only-where-illegible",
                   test_default_sizes_grow_only_where_illegible);
  sample_add_test ("/dimensions/ordinate-label-stands-on-its-leader",
                   test_ordinate_label_stands_on_its_leader);
  return g_test_run ();
}
