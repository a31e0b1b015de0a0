#include "sketch.h"

static OrthoHatchEdge
line_edge (double x0, double y0, double x1, double y1)
{
  return (OrthoHatchEdge){ ORTHO_HATCH_EDGE_LINE, .line = { { x0, y0 }, { x1, y1 } } };
}

static OrthoHatchEdge
arc_edge (double radius, double ratio, double start, double end, bool clockwise)
{
  return (OrthoHatchEdge){
    ORTHO_HATCH_EDGE_ARC,
    .arc = { { 0, 0 }, { radius, 0 }, ratio, start * ORTHO_DEGREE, end * ORTHO_DEGREE, clockwise }
  };
}

/* Each loop takes @per_loop of the @edges. */
static OrthoHatch *
add_hatch (Sketch *sketch, const OrthoHatchEdge *edges, guint n_loops, guint per_loop)
{
  OrthoHatchLoop *loops = ortho_arena_new (&sketch->arena, OrthoHatchLoop, n_loops);

  for (guint i = 0; i < n_loops; i++)
    loops[i] = (OrthoHatchLoop){ edges + i * per_loop, per_loop };
  return sketch_add (sketch, HATCH, OrthoHatch, .pattern_name = "TEST", .loops = loops,
                     .n_loops = n_loops, .fill_color = ORTHO_COLOR_NONE, .solid = true);
}

static void
test_clockwise_arc_has_negated_angles (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoHatchEdge edges[] = { arc_edge (2, 1, 0, 90, true), line_edge (0, -2, 2, 0) };

  add_hatch (&sketch, edges, 1, 2);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, 0, -2, 2, 0);
}

static void
test_elliptical_edge_goes_by_true_angles (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoHatchEdge edge = arc_edge (5, 0.75, 0, 45, false);

  add_hatch (&sketch, &edge, 1, 1);
  sketch_build (&sketch, NULL);
  assert_extents (&sketch, 3, 0, 5, 3);
}

static void
test_edges_in_any_order_and_direction_bound_the_same_area (void)
{
  for (guint round = 0; round < 50; round++)
    {
      g_auto (Sketch) sketch = sketch_begin ();
      OrthoHatchEdge edges[] = { line_edge (-2, 0, -2, -4), line_edge (-2, -4, 2, -4),
                                 line_edge (2, -4, 2, 0), arc_edge (2, 1, 0, 180, false) };

      for (guint i = 0; i < 4; i++)
        {
          guint other = g_test_rand_int_range ((int) i, 4);
          OrthoHatchEdge edge = edges[other];

          edges[other] = edges[i];
          if (g_test_rand_bit ())
            edge = edge.kind == ORTHO_HATCH_EDGE_ARC
                       ? arc_edge (2, 1, 180, 360, true)
                       : line_edge (edge.line[1].x, edge.line[1].y, edge.line[0].x, edge.line[0].y);
          edges[i] = edge;
        }
      add_hatch (&sketch, edges, 1, 4);
      sketch_build (&sketch, NULL);
      for (guint i = 0; i < 8; i++)
        g_assert_true (
            sketch_has_ink (&sketch, 0, 1.7 * cos (i * 0.8), -1.9 + 1.7 * sin (i * 0.8)));
      g_assert_true (sketch_has_ink (&sketch, 0, 0.1, 1));
    }
}

static void
test_island_styles_go_by_nesting (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoHatchEdge rings[] = { arc_edge (2, 1, 0, 360, false), arc_edge (3, 1, 0, 360, false),
                             arc_edge (1, 1, 0, 360, true) };
  OrthoHatch *hatch = add_hatch (&sketch, rings, 3, 1);

  for (hatch->islands = 0; hatch->islands <= ORTHO_ISLANDS_IGNORED; hatch->islands++)
    {
      sketch_build (&sketch, NULL);
      g_assert_true (sketch_has_ink (&sketch, 0, 2.5, 0.1));
      g_assert_cmpint (sketch_has_ink (&sketch, 0, 1.5, 0.1), ==,
                       hatch->islands == ORTHO_ISLANDS_IGNORED);
      g_assert_cmpint (sketch_has_ink (&sketch, 0, 0.5, 0.1), ==,
                       hatch->islands != ORTHO_ISLANDS_OUTER);
    }
}

static void
test_pattern_lies_over_its_backdrop_and_is_mirrored (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoHatchEdge circle = arc_edge (1, 1, 0, 360, false);
  OrthoPatternLine line = { .angle = G_PI_4, .offset = { 0, 1e-9 } };

  sketch.traits.extrusion.z = -1;

  OrthoHatch *hatch = add_hatch (&sketch, &circle, 1, 1);

  hatch->solid = false;
  hatch->lines = &line;
  hatch->n_lines = 1;
  hatch->fill_color = ORTHO_COLOR_INDEX | 3;

  const OrthoGroup *group = sketch_build (&sketch, NULL);

  g_assert_cmpuint (group->count, ==, 2);
  g_assert_cmphex (group->primitives[0].traits->color, ==, hatch->fill_color);
  g_assert_cmphex (group->primitives[1].traits->color, ==, ORTHO_COLOR_BY_LAYER);
  g_assert_cmpfloat_with_epsilon (
      ortho_point_angle (group->primitives[1].fill->hatchings->direction), 3 * G_PI_4, 1e-9);
  g_assert_cmpuint (sketch_find_remark (&sketch, "as a tone").count, ==, 1);
}

static void
test_gradient_spans_its_region_at_its_angle (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoHatchEdge ellipse = arc_edge (4, 0.5, 0, 360, false);
  OrthoHatchGradient stated = {
    "LINEAR", { ORTHO_COLOR_RGB | 0x0000ff }, .angle = G_PI_2, .tint = 1, .one_color = true
  };

  add_hatch (&sketch, &ellipse, 1, 1)->gradient = &stated;

  const OrthoGradient *gradient = sketch_build (&sketch, NULL)->primitives->fill->gradient;
  OrthoPoint end = ortho_transform_point (&gradient->transform, ortho_point (1, 0));

  g_assert_cmpfloat (ortho_point_distance (end, ortho_point (0, 2)), <, 1e-9);
  g_assert_cmphex (gradient->colors[1], ==, ORTHO_COLOR_RGB | 0xffffff);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hatches/clockwise-arc-has-negated-angles",
                   test_clockwise_arc_has_negated_angles);
  g_test_add_func ("/hatches/elliptical-edge-goes-by-true-angles",
                   test_elliptical_edge_goes_by_true_angles);
  g_test_add_func ("/hatches/edges-in-any-order-and-direction-bound-the-same-area",
                   test_edges_in_any_order_and_direction_bound_the_same_area);
  g_test_add_func ("/hatches/island-styles-go-by-nesting", test_island_styles_go_by_nesting);
  g_test_add_func ("/hatches/pattern-lies-over-its-backdrop-and-is-mirrored",
                   test_pattern_lies_over_its_backdrop_and_is_mirrored);
  g_test_add_func ("/hatches/gradient-spans-its-region-at-its-angle",
                   test_gradient_spans_its_region_at_its_angle);
  return g_test_run ();
}
