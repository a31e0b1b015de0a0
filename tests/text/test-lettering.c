#include "one-entity.h"
#include "ortho-annotate.h"

/* "HH" at a height of 3 has ink 5 wide. */
static void
assert_text (Sample *self, OrthoText text, const char *box)
{
  text.text = "HH";
  text.style = self->font;
  text.height = 3;
  sample_build (self, &text.entity, ORTHO_ENTITY_TEXT);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, box);
}

static void
test_text_is_aligned_on_its_anchor (Sample *self, gconstpointer data)
{
  assert_text (self, (OrthoText){ .position = { 1, 2 }, .anchor = { 50, 50 } }, "1,2,6,5");
  assert_text (self, (OrthoText){ .horizontal = ORTHO_ALIGN_CENTER }, "-2.5,0,2.5,3");
  assert_text (self, (OrthoText){ .horizontal = ORTHO_ALIGN_MIDDLE }, "-2.5,-1.5,2.5,1.5");
  assert_text (self,
               (OrthoText){ .horizontal = ORTHO_ALIGN_RIGHT,
                            .vertical = ORTHO_VALIGN_TOP,
                            .anchor = { 100, 0 } },
               "95,-3,100,0");
  assert_text (self, (OrthoText){ .vertical = ORTHO_VALIGN_BOTTOM }, "0,1,5,4");
  assert_text (self, (OrthoText){ .horizontal = ORTHO_ALIGN_FIT, .anchor = { 10, 0 } }, "0,0,10,3");
  assert_text (self, (OrthoText){ .horizontal = ORTHO_ALIGN_ALIGNED, .anchor = { 0, 10 } },
               "-6,0,0,10");
}

static void
test_text_is_stretched_slanted_and_mirrored (Sample *self, gconstpointer data)
{
  assert_text (self, (OrthoText){ .width_factor = 2, .oblique = G_PI_4 }, "0,0,13,3");
  assert_text (self, (OrthoText){ .backward = true }, "-5,0,0,3");
  assert_text (self, (OrthoText){ .upside_down = true, .rotation = G_PI_2 }, "0,0,3,5");
  self->traits.extrusion.z = -1;
  assert_text (self, (OrthoText){ .position = { 10, 0 } }, "-15,0,-10,3");
}

static void
test_stand_in_takes_the_stored_width (Sample *self, gconstpointer data)
{
  assert_text (self, (OrthoText){ .horizontal = ORTHO_ALIGN_CENTER, .position = { -2, 0 } },
               "-2,0,2,3");

  /* A start that the text cannot have had is stale. */
  assert_text (self, (OrthoText){ .horizontal = ORTHO_ALIGN_CENTER, .position = { -2, 9 } },
               "-2.5,0,2.5,3");
  assert_text (self, (OrthoText){ .horizontal = ORTHO_ALIGN_CENTER, .position = { -40, 0 } },
               "-2.5,0,2.5,3");
}

static void
test_codes_underline_part_of_a_text (Sample *self, gconstpointer data)
{
  OrthoText text = { .text = "A%%uBB%%U %%c8", .style = self->font, .height = 3 };

  sample_build (self, &text.entity, ORTHO_ENTITY_TEXT);
  g_assert_cmpstr (sample_caption (self), ==, "ABB Ø8");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE, "3,-0.6,9,-0.6");
  g_assert_cmpint (self->group->primitives[1].flags, ==, ORTHO_PRIMITIVE_OF_TEXT);
}

static void
test_mask_lies_behind_its_text (Sample *self, gconstpointer data)
{
  OrthoMText mtext = { .text = "HH",
                       .style = self->font,
                       .height = 3,
                       .direction = { 0, 1, 0 },
                       .mask_scale = 2,
                       .mask = ORTHO_COLOR_BACKGROUND };

  sample_build (self, &mtext.entity, ORTHO_ENTITY_MTEXT);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "0,0,3,5");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_FILL, "-3,-3,6,8");
  g_assert_cmphex (self->group->primitives[0].traits->color, ==, ORTHO_COLOR_BACKGROUND);
}

static void
test_flipped_mtext_keeps_the_world_x_axis (Sample *self, gconstpointer data)
{
  OrthoMText mtext = { .text = "HH", .style = self->font, .height = 3, .mask = ORTHO_COLOR_NONE };

  self->traits.extrusion.z = -1;
  sample_build (self, &mtext.entity, ORTHO_ENTITY_MTEXT);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "0,0,5,3");
}

static void
test_vertical_style_runs_downwards (Sample *self, gconstpointer data)
{
  self->font->vertical = true;
  assert_text (self, (OrthoText){ .rotation = -G_PI_2 }, "-1,-3,1,0 -1,-7,1,-4");
}

static void
test_attributes_show_as_the_header_says (Sample *self, gconstpointer data)
{
  OrthoAttribute attribute = { .text = { .text = "value", .style = self->font, .height = 3 },
                               .tag = "TAG",
                               .invisible = true };

  sample_build (self, &attribute.text.entity, ORTHO_ENTITY_ATTDEF);
  g_assert_cmpstr (sample_caption (self), ==, "TAG");
  sample_build (self, &attribute.text.entity, ORTHO_ENTITY_ATTRIB);
  g_assert_null (sample_caption (self));
  self->drawing->header.attribute_mode = 2;
  sample_build (self, &attribute.text.entity, ORTHO_ENTITY_ATTRIB);
  g_assert_cmpstr (sample_caption (self), ==, "value");
}

static void
test_shape_is_drawn_or_reported (Sample *self, gconstpointer data)
{
  OrthoShape shape = { .name = "BOX", .size = 2, .position = { 1, 0 } };

  sample_build (self, &shape.entity, ORTHO_ENTITY_SHAPE);
  g_assert_true (ortho_report_has (self->scene->report, ORTHO_REMARK_MISSING));
  self->font->font_file = "ltypeshp.shx";
  self->font->is_shape_file = true;
  sample_build (self, &shape.entity, ORTHO_ENTITY_SHAPE);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE, "1,-2,5,2");
}

static void
test_linetype_has_its_text_where_the_element_ends (Sample *self, gconstpointer data)
{
  const OrthoLinetypeElement elements[] = {
    { 5 }, { -2, self->font, "GAS", .offset = { -1, -0.5 }, .scale = 2 }, { -3 }
  };
  g_autoptr (OrthoFonts) fonts = ortho_fonts_new (NULL, self->drawing->report);
  g_auto (OrthoArena) arena = { 0 };
  OrthoDashes dashes =
      ortho_build_dashes (&(OrthoLinetype){ .elements = elements, .n_elements = 3 }, fonts,
                          self->drawing->report, &arena);

  g_assert_cmpuint (dashes.n_lengths, ==, 3);
  g_assert_cmpuint (dashes.n_ornaments, ==, 1);
  g_assert_cmpfloat (dashes.ornaments[0].at, ==, 7);
  g_assert_cmpfloat (dashes.ornaments[0].run.transform.origin.x, ==, -1);
  g_assert_cmpfloat (dashes.ornaments[0].run.transform.y_axis.y, ==, 2);
  g_assert_false (ortho_report_has (self->drawing->report, ORTHO_REMARK_MISSING));

  OrthoTextStyle absent = {
    .font_file = "fences.shx", .big_font_file = "", .family = "", .is_shape_file = true
  };
  OrthoLinetypeElement post = { .length = -2, .style = &absent, .shape = 7 };

  dashes = ortho_build_dashes (
      &(OrthoLinetype){ .record.name = "Fence", .elements = &post, .n_elements = 1 }, fonts,
      self->drawing->report, &arena);
  g_assert_cmpuint (dashes.n_ornaments, ==, 0);
  g_assert_true (ortho_report_has (self->drawing->report, ORTHO_REMARK_MISSING));
}

static void
test_leader_has_an_arrow_and_underlines_its_text (Sample *self, gconstpointer data)
{
  const OrthoVector points[] = { { 0, 0 }, { 0, 10 }, { -2, 10 } };
  OrthoLeader leader = { .style = &self->style,
                         .points = points,
                         .count = 3,
                         .text_size = { 9, 3 },
                         .has_arrow = true,
                         .has_hook = true };

  self->style.tad = 1;
  sample_build (self, &leader.entity, ORTHO_ENTITY_LEADER);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_FILL, "-0.3,0,0.3,2");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE, "-2,2,0,10 -12,10,-2,10");
}

static void
test_multileader_lands_at_its_text (Sample *self, gconstpointer data)
{
  const OrthoLeaderBranch branch = {
    &(OrthoLeaderLine){ &(OrthoVector){ 0, 0 }, 1 }, 1, { 0, 10 }, { 1, 0 }, 4, true
  };
  const OrthoMText text = {
    .text = "HH", .style = self->font, .height = 3, .position = { 5, 14 }, .mask = ORTHO_COLOR_NONE
  };
  OrthoMultiLeader leader = { .branches = &branch,
                              .n_branches = 1,
                              .path = 1,
                              .has_dogleg = true,
                              .arrow_size = 2,
                              .left_attachment = 6,
                              .text = &text };

  sample_build (self, &leader.entity, ORTHO_ENTITY_MULTILEADER);
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE, "0,2,0,10 0,10,4,10 4,10,10,10");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_TEXT, "5,11,10,14");
}

static void
test_tolerance_has_a_box_for_each_cell (Sample *self, gconstpointer data)
{
  OrthoTolerance tolerance = { .style = &self->style, .text = "{\\Fgdt;e}%%vHH%%v%%v\nA" };

  sample_build (self, &tolerance.entity, ORTHO_ENTITY_TOLERANCE);
  g_assert_cmpstr (sample_caption (self), ==, "○ HH A");
  sample_assert_boxes (self, ORTHO_PRIMITIVE_STROKE, "0,-3,6.3,3 6.3,-3,14.3,3 0,-9,6,-3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/lettering/text-is-aligned-on-its-anchor", test_text_is_aligned_on_its_anchor);
  sample_add_test ("/lettering/text-is-stretched-slanted-and-mirrored",
                   test_text_is_stretched_slanted_and_mirrored);
  sample_add_test ("/lettering/stand-in-takes-the-stored-width",
                   test_stand_in_takes_the_stored_width);
  sample_add_test ("/lettering/codes-underline-part-of-a-text",
                   test_codes_underline_part_of_a_text);
  sample_add_test ("/lettering/mask-lies-behind-its-text", test_mask_lies_behind_its_text);
  sample_add_test ("/lettering/attributes-show-as-the-header-says",
                   test_attributes_show_as_the_header_says);
  sample_add_test ("/lettering/shape-is-drawn-or-reported", test_shape_is_drawn_or_reported);
  sample_add_test ("/lettering/linetype-has-its-text-where-the-element-ends",
                   test_linetype_has_its_text_where_the_element_ends);
  sample_add_test ("/lettering/leader-has-an-arrow-and-underlines-its-text",
                   test_leader_has_an_arrow_and_underlines_its_text);
  sample_add_test ("/lettering/multileader-lands-at-its-text", test_multileader_lands_at_its_text);
  sample_add_test ("/lettering/tolerance-has-a-box-for-each-cell",
                   test_tolerance_has_a_box_for_each_cell);
  sample_add_test ("/lettering/flipped-mtext-keeps-the-world-x-axis",
                   test_flipped_mtext_keeps_the_world_x_axis);
  sample_add_test ("/lettering/vertical-style-runs-downwards", test_vertical_style_runs_downwards);
  return g_test_run ();
}
