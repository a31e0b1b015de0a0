#include "sketch.h"

/* A line from (0, 0) to (2, 1). */
static OrthoBlock *
add_tick (Sketch *sketch)
{
  OrthoBlock *block = sketch_open_block (sketch, "Tick");

  sketch_line (sketch, 0, 0, 2, 1);
  sketch_close_block (sketch);
  return block;
}

static void
test_only_placed_blocks_are_built_and_each_once (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoBlock *tick = add_tick (&sketch);

  sketch_open_block (&sketch, "Unused");
  sketch_insert (&sketch, tick, 0, 0);
  sketch_close_block (&sketch);
  tick->base = (OrthoVector){ 2, 0, 0 };
  sketch_insert (&sketch, tick, 0, 0);
  sketch_insert (&sketch, tick, 10, 0)->scale.x = -3;
  g_assert_cmpuint (sketch_build (&sketch, NULL)->number, ==, 1);
  g_assert_cmpuint (sketch.scene->groups->len, ==, 2);
  assert_extents (&sketch, -2, 0, 16, 1);
}

static void
test_array_turns_with_its_block_but_is_not_scaled (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoInsert *insert = sketch_insert (&sketch, add_tick (&sketch), 0, 0);

  insert->scale = (OrthoVector){ 2, 2, 2 };
  insert->rotation = G_PI_2;
  insert->extras = &(OrthoInsertExtras){ .columns = 3, .rows = 2, .spacing = { 10, 20 } };
  g_assert_cmpuint (sketch_build (&sketch, NULL)->count, ==, 1);
  assert_extents (&sketch, -22, 0, 0, 24);
}

static void
test_clip_moves_with_its_block (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoInsertClip clip = { (OrthoPoint[]){ { -1, -1 }, { 1, 2 } }, 2, ORTHO_SPACE_IDENTITY };

  sketch_insert (&sketch, add_tick (&sketch), 10, 0)->extras =
      &(OrthoInsertExtras){ .clip = &clip, .columns = 1, .rows = 1 };
  for (int inverted = 0; inverted < 2; inverted++)
    {
      clip.inverted = inverted;
      sketch_build (&sketch, NULL);
      g_assert_cmpint (sketch_has_ink (&sketch, 0, 10.5, 0.25), !=, inverted);
      g_assert_cmpint (sketch_has_ink (&sketch, 0, 11.5, 0.75), ==, inverted);
    }
}

static void
test_tilted_block_shows_the_height_of_its_content (void)
{
  for (int upward = 0; upward < 2; upward++)
    {
      g_auto (Sketch) sketch = sketch_begin ();
      OrthoBlock *post = sketch_open_block (&sketch, "Post"), *outer;

      sketch_add (&sketch, LINE, OrthoLine, .z = { 0, 5 });
      outer = sketch_open_block (&sketch, "Outer");
      sketch_insert (&sketch, post, 0, 0)->scale.z = 2;
      sketch_close_block (&sketch);
      sketch.traits.extrusion = (OrthoVector){ 3, 0, 4 * upward };
      sketch_insert (&sketch, outer, 0, 0);
      sketch_build (&sketch, NULL);
      assert_extents (&sketch, 0, 0, upward ? 6 : 10, 0);
    }
}

static void
test_block_inside_itself_is_drawn_once (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoBlock *tick = add_tick (&sketch), *other = sketch_open_block (&sketch, "Other");

  sketch_insert (&sketch, tick, 5, 0);
  sketch_open_block (&sketch, "Tick");
  sketch_insert (&sketch, other, 5, 0);
  sketch_close_block (&sketch);
  sketch_insert (&sketch, tick, 0, 0);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, 0, 0, 2, 1);
  g_assert_cmpuint (sketch_find_remark (&sketch, "“Tick” contains itself").handle, ==, 2);
}

static guint
get_depth (const OrthoGroup *group)
{
  guint depth = 0;

  for (guint i = 0; i < group->count; i++)
    if (group->primitives[i].kind == ORTHO_PRIMITIVE_INSTANCE)
      {
        guint inner = 1 + get_depth (group->primitives[i].instance->group);

        depth = MAX (depth, inner);
      }
  return depth;
}

static void
test_nesting_is_cut_whichever_path_finds_a_block_first (void)
{
  for (int with_shortcuts = 0; with_shortcuts < 2; with_shortcuts++)
    {
      g_auto (Sketch) sketch = sketch_begin ();
      const OrthoBlock *inner = add_tick (&sketch);

      for (guint i = 0; i < 300; i++)
        {
          g_autofree char *name = g_strdup_printf ("Level %u", i);
          const OrthoBlock *outer = sketch_open_block (&sketch, name);

          sketch_insert (&sketch, inner, 0, 0);
          sketch_close_block (&sketch);
          if (with_shortcuts || i == 299)
            sketch_insert (&sketch, outer, 0, 0);
          inner = outer;
        }
      g_assert_cmpuint (get_depth (sketch_build (&sketch, NULL)), ==, ORTHO_MAX_NESTING - 2);
      g_assert_cmpuint (sketch_find_remark (&sketch, "nested").count, >, 0);
    }
}

static void
test_huge_array_and_missing_block_are_reported (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch_insert (&sketch, add_tick (&sketch), 0, 0)->extras =
      &(OrthoInsertExtras){ .columns = 32767, .rows = 32767, .spacing = { 1, 1 } };
  sketch_insert (&sketch, ortho_drawing_ensure (sketch.drawing, ORTHO_TABLE_BLOCKS, "Lost"), 0, 0);
  g_assert_cmpfloat (sketch_build (&sketch, NULL)->weight, >, 1e9);
  g_assert_cmpuint (sketch_find_remark (&sketch, "only in part").handle, ==, 2);
  g_assert_cmpint (sketch_find_remark (&sketch, "Lost").kind, ==, ORTHO_REMARK_MISSING);
}

/* A sheet with a viewport of 40 × 40 about (100, 100), which shows the tick ten times as large. */
static OrthoViewport *
add_sheet (Sketch *sketch)
{
  sketch_insert (sketch, add_tick (sketch), 50, 50);
  ortho_drawing_add_layout (sketch->drawing, "Plan", sketch_open_block (sketch, "*Paper_Space"));
  return sketch_add (sketch, VIEWPORT, OrthoViewport, .center = { 100, 100 }, .size = { 40, 40 },
                     .view_target = { 50, 50, 0 }, .view_direction = { 0, 0, 1 }, .view_height = 4);
}

static void
test_viewport_scales_twists_and_clips (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoViewport *viewport = add_sheet (&sketch);

  viewport->twist = G_PI_2;
  viewport->view_center = ortho_point (0, -1);
  sketch_build (&sketch, NULL);
  g_assert_true (sketch_has_ink (&sketch, 1, 97.5, 115));
  g_assert_false (sketch_has_ink (&sketch, 1, 92.5, 125));
  g_assert_true (sketch_has_ink (&sketch, 1, 80, 100));
}

static void
test_viewport_takes_the_outline_of_its_clip_entity (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoViewport *viewport = add_sheet (&sketch);

  viewport->clip =
      &sketch_add (&sketch, CIRCLE, OrthoCircle, .center = { 100, 100 }, .radius = 10)->entity;
  sketch_build (&sketch, NULL);
  g_assert_true (sketch_has_ink (&sketch, 1, 108, 104));
  g_assert_false (sketch_has_ink (&sketch, 1, 109.6, 104.8));
  g_assert_false (sketch_has_ink (&sketch, 1, 80, 100));
}

static void
test_viewport_freezes_layers (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoLayerOverride frozen = { ortho_drawing_ensure (sketch.drawing, ORTHO_TABLE_LAYERS, "Walls"),
                                .frozen = true };

  sketch.traits.layer = frozen.layer;

  OrthoViewport *viewport = add_sheet (&sketch);

  viewport->overrides = &frozen;
  for (viewport->n_overrides = 0; viewport->n_overrides < 2; viewport->n_overrides++)
    {
      sketch_build (&sketch, NULL);
      g_assert_cmpint (sketch_has_ink (&sketch, 1, 110, 105), ==, viewport->n_overrides == 0);
    }
}

static void
test_viewport_from_the_front_shows_heights (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch_add (&sketch, LINE, OrthoLine, .ends = { { 49, 7 }, { 49, 7 } }, .z = { 0, 1 });
  add_sheet (&sketch)->view_direction = (OrthoVector){ 0, -1, 0 };
  sketch_build (&sketch, NULL);
  g_assert_true (sketch_has_ink (&sketch, 1, 90, 109));
  g_assert_true (sketch_has_ink (&sketch, 1, 110, 100));
}

static void
test_empty_model_space_opens_on_a_sheet_with_its_paper (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  ortho_drawing_add_layout (sketch.drawing, "Blank", sketch_open_block (&sketch, "*Paper_Space"));

  OrthoLayout *layout = ortho_drawing_add_layout (sketch.drawing, "Étage",
                                                  sketch_open_block (&sketch, "*Paper_Space0"));

  layout->paper_size = ortho_point (254, 508);
  layout->quarter_turns = 1;
  layout->in_inches = true;
  layout->plot_origin.y = 50.8;
  layout->margin_left = layout->margin_right = 25.4;
  sketch_line (&sketch, 0, 0, 1, 1);
  sketch_build (&sketch, NULL);

  const OrthoSheet *sheet = ortho_scene_first_sheet (sketch.scene);

  g_assert_true (sheet == ortho_scene_find_sheet (sketch.scene, "éTAGE"));
  g_assert_cmpfloat (sheet->mm_per_unit, ==, 25.4);
  g_assert_cmpfloat_with_epsilon (sheet->paper.x1, 18, 1e-9);
  g_assert_cmpfloat_with_epsilon (sheet->paper.y0, -1, 1e-9);
  g_assert_cmpfloat_with_epsilon (sheet->printable.y1, 8, 1e-9);
}

static void
test_definition_points_of_a_dimension_are_left_out (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  const OrthoBlock *picture = sketch_open_block (&sketch, "*D7");

  sketch.traits.layer = ortho_drawing_ensure (sketch.drawing, ORTHO_TABLE_LAYERS, "DEFPOINTS");
  sketch_line (&sketch, 0, 0, 1, 1);
  sketch_add (&sketch, POINT, OrthoPointEntity, .position = { 9, 9 });
  sketch_close_block (&sketch);
  sketch_insert (&sketch, picture, 0, 0);
  sketch_add (&sketch, POINT, OrthoPointEntity, .position = { -2, -2 });
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, -2, -2, 1, 1);
}

static void
test_attributes_repeat_with_an_array_unless_it_is_huge (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoAttribute mark = { .text = { .entity.traits = &sketch.traits,
                                    .text = "A",
                                    .height = 1,
                                    .width_factor = 1,
                                    .style =
                                        sketch.drawing->tables[ORTHO_TABLE_TEXT_STYLES]->pdata[0] },
                          .tag = "MARK" };
  OrthoInsertExtras array = { (const OrthoAttribute *[]){ &mark }, NULL, 1, 3, 2, { 10, 20 } };

  sketch_insert (&sketch, add_tick (&sketch), 0, 0)->extras = &array;

  const OrthoGroup *group = sketch_build (&sketch, NULL);

  g_assert_cmpuint (group->count, ==, 7);
  g_assert_true (group->primitives[6].flags & ORTHO_PRIMITIVE_ATTACHED);
  g_assert_true (
      ortho_point_equal (group->primitives[6].text->transform.origin, ortho_point (20, 20)));

  array.rows = array.columns = 1000;
  g_assert_cmpuint (sketch_build (&sketch, NULL)->count, ==, 2);
  g_assert_cmpuint (sketch_find_remark (&sketch, "first copy only").count, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/blocks/only-placed-blocks-are-built-and-each-once",
                   test_only_placed_blocks_are_built_and_each_once);
  g_test_add_func ("/blocks/array-turns-with-its-block-but-is-not-scaled",
                   test_array_turns_with_its_block_but_is_not_scaled);
  g_test_add_func ("/blocks/clip-moves-with-its-block", test_clip_moves_with_its_block);
  g_test_add_func ("/blocks/tilted-block-shows-the-height-of-its-content",
                   test_tilted_block_shows_the_height_of_its_content);
  g_test_add_func ("/blocks/block-inside-itself-is-drawn-once",
                   test_block_inside_itself_is_drawn_once);
  g_test_add_func ("/blocks/nesting-is-cut-whichever-path-finds-a-block-first",
                   test_nesting_is_cut_whichever_path_finds_a_block_first);
  g_test_add_func ("/blocks/huge-array-and-missing-block-are-reported",
                   test_huge_array_and_missing_block_are_reported);
  g_test_add_func ("/blocks/viewport-scales-twists-and-clips",
                   test_viewport_scales_twists_and_clips);
  g_test_add_func ("/blocks/viewport-takes-the-outline-of-its-clip-entity",
                   test_viewport_takes_the_outline_of_its_clip_entity);
  g_test_add_func ("/blocks/viewport-freezes-layers", test_viewport_freezes_layers);
  g_test_add_func ("/blocks/viewport-from-the-front-shows-heights",
                   test_viewport_from_the_front_shows_heights);
  g_test_add_func ("/blocks/empty-model-space-opens-on-a-sheet-with-its-paper",
                   test_empty_model_space_opens_on_a_sheet_with_its_paper);
  g_test_add_func ("/blocks/definition-points-of-a-dimension-are-left-out",
                   test_definition_points_of_a_dimension_are_left_out);
  g_test_add_func ("/blocks/attributes-repeat-with-an-array-unless-it-is-huge",
                   test_attributes_repeat_with_an_array_unless_it_is_huge);
  return g_test_run ();
}
