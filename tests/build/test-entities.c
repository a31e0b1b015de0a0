#include "sketch.h"

static void
test_arc_is_mirrored_by_a_downward_extrusion (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch.traits.extrusion.z = -1;
  sketch_add (&sketch, ARC, OrthoCircle, .center = { 10, 0 }, .radius = 2, .end = G_PI_2);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, -12, 0, -10, 2);
}

static void
test_bulge_is_mirrored_with_its_polyline (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch.traits.extrusion.z = -1;
  sketch_add (&sketch, LWPOLYLINE, OrthoPolyline, .points = (OrthoPoint[]){ { 0, 0 }, { 2, 0 } },
              .bulges = (double[]){ 1, 0 }, .count = 2);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, -2, -1, 0, 0);
}

static void
test_tilted_bulge_is_part_of_an_ellipse (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch.traits.extrusion = (OrthoVector){ 0, -sqrt (3), 1 }; /* y is seen at half its length */
  sketch_add (&sketch, LWPOLYLINE, OrthoPolyline, .points = (OrthoPoint[]){ { -5, 0 }, { 5, 0 } },
              .bulges = (double[]){ 1, 0 }, .count = 2, .closed = true);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, -5, -2.5, 5, 0);
  g_assert_true (sketch_has_ink (&sketch, 0, 3, -2));
  g_assert_true (sketch_has_ink (&sketch, 0, 1, 0));
}

static void
test_thickness_shows_only_at_a_tilt (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch.traits.thickness = 4;
  sketch_add (&sketch, CIRCLE, OrthoCircle, .radius = 1);
  g_assert_cmpuint (sketch_build (&sketch, NULL)->count, ==, 1);

  sketch.traits.extrusion = (OrthoVector){ 1, 0, 0 };
  sketch_add (&sketch, CIRCLE, OrthoCircle, .radius = 1);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, -1, -1, 4, 1);
  g_assert_true (sketch_has_ink (&sketch, 0, 2, 1));
  g_assert_false (sketch_has_ink (&sketch, 0, 2, 0));
}

static void
test_solid_is_filled_unless_fills_are_off (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch_add (&sketch, SOLID, OrthoQuad, .corners = { { 0, 0 }, { 4, 0 }, { 0, 4 }, { 4, 4 } });
  sketch_build (&sketch, NULL);
  g_assert_true (sketch_has_ink (&sketch, 0, 0.5, 2));

  sketch.drawing->header.fill = false;
  sketch_build (&sketch, NULL);
  g_assert_false (sketch_has_ink (&sketch, 0, 0.5, 2));
  g_assert_true (sketch_has_ink (&sketch, 0, 0, 2));
}

static void
test_meshes_and_faces_show_only_their_visible_edges (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch_add (&sketch, 3DFACE, OrthoQuad, .corners = { { 0, 0 }, { 4, 0 }, { 4, 4 }, { 0, 4 } },
              .hidden_edges = 2);
  sketch_add (&sketch, POLYFACE, OrthoMesh,
              .points = (OrthoVector[]){ { 10, 0 }, { 14, 0 }, { 14, 4 }, { 10, 4 } },
              .n_points = 4, .edges = (guint32[]){ 0, 1, 1, 2, 3, 0 }, .n_edges = 3);
  sketch_build (&sketch, NULL);
  g_assert_true (sketch_has_ink (&sketch, 0, 2, 4));
  g_assert_false (sketch_has_ink (&sketch, 0, 4, 2));
  g_assert_true (sketch_has_ink (&sketch, 0, 14, 2));
  g_assert_true (sketch_has_ink (&sketch, 0, 10, 2));
  g_assert_false (sketch_has_ink (&sketch, 0, 12, 4));
}

static void
test_mline_has_breaks_and_outward_caps (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  const OrthoMLineParameters elements[] = { { (double[]){ 1, 0, 4, 6 }, 4 },
                                            { (double[]){ -1, 0 }, 2 } };
  const OrthoMLineVertex vertices[] = { { { 0, 0 }, { 1, 0 }, { 0, 1 }, elements },
                                        { { 10, 0 }, { 1, 0 }, { 0, 1 }, elements } };
  OrthoMLineStyle style = { .fill = ORTHO_COLOR_NONE,
                            .start_cap.round = true,
                            .end_cap.round = true };

  sketch_add (&sketch, MLINE, OrthoMLine, .style = &style, .vertices = vertices, .n_vertices = 2,
              .n_elements = 2);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, -1, -1, 11, 1);
  g_assert_true (sketch_has_ink (&sketch, 0, 8, 1));
  g_assert_false (sketch_has_ink (&sketch, 0, 5, 1));
  g_assert_true (sketch_has_ink (&sketch, 0, 5, -1));

  style.fill = ORTHO_COLOR_INDEX | 1;
  sketch_build (&sketch, NULL);
  g_assert_true (sketch_has_ink (&sketch, 0, -0.5, 0));
  g_assert_true (sketch_has_ink (&sketch, 0, 10.5, 0));
}

static void
test_wipeout_fills_its_clip_with_the_background (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch_add (&sketch, WIPEOUT, OrthoImage, .path = "", .position = { 10, 20 }, .u = { 4, 0 },
              .v = { 0, 4 }, .size = { 1, 1 }, .clip = (OrthoPoint[]){ { -0.5, 0.5 }, { 0, 0.25 } },
              .n_clip = 2);
  g_assert_cmphex (sketch_build (&sketch, NULL)->primitives->traits->color, ==,
                   ORTHO_COLOR_BACKGROUND);
  assert_extents (&sketch, 10, 20, 12, 21);
}

static void
test_numbers_out_of_range_are_reported_and_left_out (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch_line (&sketch, 0, 0, 1, 1);
  sketch_line (&sketch, 0, 0, NAN, 1);
  sketch_line (&sketch, 0, 0, 1e200, 1);
  sketch_add (&sketch, ARC, OrthoCircle, .radius = 1, .end = INFINITY);
  sketch_add (&sketch, LWPOLYLINE, OrthoPolyline, .points = (OrthoPoint[]){ { 0, 0 }, { 2, 0 } },
              .count = 2, .width = NAN);
  g_assert_cmpuint (sketch_build (&sketch, NULL)->count, ==, 1);
  g_assert_cmpuint (sketch_find_remark (&sketch, "LINE with").count, ==, 2);
  g_assert_cmpuint (sketch_find_remark (&sketch, "ARC with").handle, ==, 4);
  g_assert_cmpuint (sketch_find_remark (&sketch, "LWPOLYLINE with").handle, ==, 5);
}

static void
test_strays_and_absurd_dashes_are_reported (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoLinetype *tiny = ortho_drawing_ensure (sketch.drawing, ORTHO_TABLE_LINETYPES, "Tiny");

  tiny->elements = (OrthoLinetypeElement[]){ { 1e-6 }, { -1e-6 } };
  tiny->n_elements = 2;
  for (guint i = 0; i < 100; i++)
    sketch_line (&sketch, i, 0, i, 100);
  sketch_line (&sketch, 1e20, 1e20, 2e20, 1e20);
  sketch.traits.linetype = tiny;
  sketch_line (&sketch, 0, 0, 1e-3, 0);
  sketch_line (&sketch, 0, 0, 100, 0);
  sketch_build (&sketch, NULL);
  g_assert_cmpuint (sketch_find_remark (&sketch, "far from").handle, ==, 101);
  g_assert_cmpuint (sketch_find_remark (&sketch, "Tiny").handle, ==, 103);
}

static void
test_large_block_keeps_its_draw_order (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  const OrthoGroup *group;

  for (guint i = 0; i < 50000; i++)
    sketch_add (&sketch, 3DFACE, OrthoQuad, .corners = { { i, 0 }, { i, 1 }, { i, 2 }, { i, 3 } },
                .hidden_edges = 5);
  group = sketch_build (&sketch, NULL);
  g_assert_cmpuint (group->count, ==, 100000);
  g_assert_nonnull (group->index);
  for (guint i = 0; i < group->count; i++)
    {
      guint entity = i / 2;

      g_assert_cmpuint (group->primitives[i].entity, ==, entity);
      g_assert_cmpfloat (group->bounds[i].x0, ==, entity);
    }
}

static void
test_cancelling_gives_no_scene (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 5000; i++)
    sketch_line (&sketch, i, 0, i, 1);
  g_cancellable_cancel (cancellable);
  g_assert_null (ortho_scene_new (
      sketch.drawing, &(OrthoSceneOptions){ .job = &(OrthoJob){ cancellable } }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_rounded_whole_turn_closes_an_ellipse (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  sketch_add (&sketch, ELLIPSE, OrthoEllipse, .major_axis = { 0, 4 }, .ratio = 0.5, .end = 6.2832);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, -2, -4, 2, 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/entities/arc-is-mirrored-by-a-downward-extrusion",
                   test_arc_is_mirrored_by_a_downward_extrusion);
  g_test_add_func ("/entities/bulge-is-mirrored-with-its-polyline",
                   test_bulge_is_mirrored_with_its_polyline);
  g_test_add_func ("/entities/tilted-bulge-is-part-of-an-ellipse",
                   test_tilted_bulge_is_part_of_an_ellipse);
  g_test_add_func ("/entities/thickness-shows-only-at-a-tilt", test_thickness_shows_only_at_a_tilt);
  g_test_add_func ("/entities/solid-is-filled-unless-fills-are-off",
                   test_solid_is_filled_unless_fills_are_off);
  g_test_add_func ("/entities/meshes-and-faces-show-only-their-visible-edges",
                   test_meshes_and_faces_show_only_their_visible_edges);
  g_test_add_func ("/entities/mline-has-breaks-and-outward-caps",
                   test_mline_has_breaks_and_outward_caps);
  g_test_add_func ("/entities/wipeout-fills-its-clip-with-the-background",
                   test_wipeout_fills_its_clip_with_the_background);
  g_test_add_func ("/entities/numbers-out-of-range-are-reported-and-left-out",
                   test_numbers_out_of_range_are_reported_and_left_out);
  g_test_add_func ("/entities/strays-and-absurd-dashes-are-reported",
                   test_strays_and_absurd_dashes_are_reported);
  g_test_add_func ("/entities/large-block-keeps-its-draw-order",
                   test_large_block_keeps_its_draw_order);
  g_test_add_func ("/entities/cancelling-gives-no-scene", test_cancelling_gives_no_scene);
  g_test_add_func ("/entities/rounded-whole-turn-closes-an-ellipse",
                   test_rounded_whole_turn_closes_an_ellipse);
  return g_test_run ();
}
