#include "ortho-dxf-test.h"

static OrthoDrawing *sample;

/* The sample's entity of @type that has @skip such before it. */
static gconstpointer
find (OrthoEntityType type, guint skip)
{
  for (guint i = 0; i < sample->model_space->n_entities; i++)
    if (sample->model_space->entities[i]->type == type && skip-- == 0)
      return sample->model_space->entities[i];
  g_assert_not_reached ();
}

static void
test_palette_has_the_known_colours (void)
{
  static const guint32 known[][2] = { { 1, 0xff0000 },   { 11, 0xff7f7f },  { 30, 0xff7f00 },
                                      { 42, 0xcc9900 },  { 94, 0x009900 },  { 140, 0x00bfff },
                                      { 171, 0x7f7fff }, { 240, 0xff003f }, { 252, 0x848484 } };

  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    g_assert_cmphex (ortho_color_to_rgb (ortho_color_from_index (known[i][0])), ==, known[i][1]);
}

static void
test_layers_keep_their_state (void)
{
  const OrthoLayer *walls = ortho_drawing_find (sample, ORTHO_TABLE_LAYERS, "WALLS");
  const OrthoLayer *hidden = ortho_drawing_find (sample, ORTHO_TABLE_LAYERS, "Hidden");

  g_assert_cmpuint (walls->linetype->n_elements, ==, 4);
  g_assert_cmpint (walls->lineweight, ==, 50);
  g_assert_cmpint (walls->opacity, ==, 127);
  g_assert_true (hidden->off && hidden->frozen && !walls->off);
  g_assert_cmphex (hidden->color, ==, ORTHO_COLOR_INDEX | 3);
}

static void
test_traits_are_read_and_shared (void)
{
  const OrthoEntity *circle = find (ORTHO_ENTITY_CIRCLE, 0), *solid = find (ORTHO_ENTITY_SOLID, 0),
                    *ray = find (ORTHO_ENTITY_RAY, 0);

  g_assert_cmpfloat (circle->traits->extrusion.z, ==, -1);
  g_assert_cmpfloat (circle->traits->thickness, ==, 3);
  g_assert_cmpstr (circle->traits->linetype->elements[1].style->record.name, ==, "Notes");
  g_assert_cmphex (((OrthoEntity *) find (ORTHO_ENTITY_POINT, 0))->traits->color, ==,
                   ORTHO_COLOR_RGB | 0xff8000);
  g_assert_true (solid->traits == ray->traits);
}

static void
test_column_width_is_no_linetype_scale (void)
{
  g_autoptr (OrthoDrawing) drawing =
      ortho_test_drawing ("MTEXT 1=a 90=1 63=1 420=255 75=1 76=2 48=30 50=12");
  const OrthoMText *text = entity_at (drawing, 0, ORTHO_ENTITY_MTEXT);

  g_assert_cmpfloat (text->entity.traits->linetype_scale, ==, 1);
  g_assert_cmphex (text->entity.traits->color, ==, ORTHO_COLOR_BY_LAYER);
  g_assert_cmpfloat (text->rotation, ==, 0);
}

static void
test_polylines_have_bulges_and_widths_per_point (void)
{
  const OrthoPolyline *light = find (ORTHO_ENTITY_LWPOLYLINE, 0),
                      *heavy = find (ORTHO_ENTITY_POLYLINE, 0);

  g_assert_cmpmem (light->bulges, light->count * sizeof (double), ((double[]){ 0.5, 0, -1 }),
                   3 * sizeof (double));
  g_assert_cmpfloat (light->widths[0], ==, 1);
  g_assert_true (light->closed);
  g_assert_cmpuint (heavy->count, ==, 3);
  g_assert_cmpfloat (heavy->width, ==, 0.5);
  g_assert_null (heavy->widths);
}

static void
test_meshes_give_their_visible_edges (void)
{
  const OrthoMesh *polyface = find (ORTHO_ENTITY_POLYFACE, 0), *mesh = find (ORTHO_ENTITY_MESH, 0);
  const OrthoPolyline3d *grid = find (ORTHO_ENTITY_POLYGON_MESH, 0);

  g_assert_cmpmem (polyface->edges, polyface->n_edges * 8, ((guint32[]){ 0, 1, 0, 2 }), 16);
  g_assert_cmpuint (mesh->n_edges, ==, 3);
  g_assert_true (grid->rows == 2 && grid->columns == 2 && grid->closed_across_rows);
}

static void
test_spline_weights_of_one_may_be_left_out (void)
{
  g_autoptr (OrthoDrawing) drawing = ortho_test_drawing ("SPLINE 71=2 10=0,0 10=1,1 41=0.5 10=2,0");
  const OrthoSpline *spline = entity_at (drawing, 0, ORTHO_ENTITY_SPLINE);

  g_assert_cmpmem (spline->nurbs.weights, 24, ((double[]){ 1, 0.5, 1 }), 24);
}

static void
test_hatch_loops_end_before_pattern_and_seeds (void)
{
  const OrthoHatch *hatch = find (ORTHO_ENTITY_HATCH, 0), *shaded = find (ORTHO_ENTITY_HATCH, 1),
                   *polygon = find (ORTHO_ENTITY_MPOLYGON, 0);

  g_assert_cmpuint (hatch->n_loops, ==, 2);
  g_assert_cmpuint (hatch->loops[0].n_edges, ==, 4);
  g_assert_cmpuint (hatch->loops[0].edges[2].spline->n_controls, ==, 2);
  g_assert_cmpuint (hatch->loops[1].edges[0].polyline.count, ==, 2);
  g_assert_cmpuint (hatch->lines[0].n_dashes, ==, 2);
  g_assert_cmphex (shaded->gradient->colors[0], ==, ORTHO_COLOR_INDEX | 1);
  g_assert_cmphex (shaded->gradient->colors[1], ==, ORTHO_COLOR_RGB | 255);
  g_assert_cmpfloat (polygon->offset.x, ==, 45);
}

static void
test_stated_counts_reserve_nothing (void)
{
  g_autoptr (OrthoDrawing) drawing = ortho_test_drawing (
      "LWPOLYLINE 90=2147483647 10=1,1\nHATCH 91=2147483647 92=0 93=2147483647");

  g_assert_cmpuint (((OrthoPolyline *) entity_at (drawing, 0, ORTHO_ENTITY_LWPOLYLINE))->count, ==,
                    1);
  g_assert_cmpuint (((OrthoHatch *) entity_at (drawing, 1, ORTHO_ENTITY_HATCH))->n_loops, ==, 1);
}

static void
test_strings_lose_escapes_but_keep_formatting (void)
{
  g_autoptr (OrthoDrawing) drawing =
      ortho_test_drawing ("MTEXT 3=\\U+00 1=E9\\\\U+0041\\U+D83D\\U+DE00\\M+5D2BB\\Sa^b;");

  g_assert_cmpstr (((OrthoText *) find (ORTHO_ENTITY_TEXT, 0))->text, ==, "Café %%c12 %%ux^2");
  g_assert_cmpstr (((OrthoMText *) find (ORTHO_ENTITY_MTEXT, 0))->text, ==,
                   "{\\C1;\\H1.5x;Plant} room\\P\\S1^2; \\Llevel\\l\ttwo");
  g_assert_cmpstr (((OrthoMText *) entity_at (drawing, 0, ORTHO_ENTITY_MTEXT))->text, ==,
                   "é\\\\U+0041😀一\\Sa^b;");
}

static void
test_automatic_columns_are_counted_from_their_width (void)
{
  g_assert_cmpuint (((OrthoMText *) find (ORTHO_ENTITY_MTEXT, 1))->columns->count, ==, 2);
}

static void
test_reference_has_its_attributes_and_clip (void)
{
  const OrthoInsert *door = find (ORTHO_ENTITY_INSERT, 0), *array = find (ORTHO_ENTITY_INSERT, 1);

  g_assert_cmpstr (door->extras->attributes[0]->text.text, ==, "D12");
  g_assert_cmpfloat (door->extras->clip->points[1].x, ==, 8);
  g_assert_true (array->extras->columns == 2 && array->extras->spacing.y == 4
                 && !array->extras->clip);
}

static void
test_inverted_clip_has_its_true_outline (void)
{
  g_autofree char *compact = g_strconcat (
      ortho_test_sample (),
      "\nDICTIONARY 5=54 330=53\nXRECORD 330=54 100=AcDbXrecord 102=ACAD_INVERTEDCLIP_ROUNDTRIP "
      "10=1,2,0 10=3,4,0 102=ACAD_INVERTEDCLIP_ROUNDTRIP_COMPARE 10=0,0,0",
      NULL);
  g_autoptr (OrthoDrawing) drawing = ortho_test_drawing (compact);
  const OrthoEntity **entity = drawing->model_space->entities;
  const OrthoInsertClip *clip;

  while ((*entity)->type != ORTHO_ENTITY_INSERT)
    entity++;
  clip = ((const OrthoInsert *) *entity)->extras->clip;
  g_assert_true (clip->inverted && clip->count == 2 && clip->points[1].y == 4);
}

static void
test_draw_order_table_is_applied (void)
{
  const OrthoBlock *door = ortho_drawing_find (sample, ORTHO_TABLE_BLOCKS, "door");

  g_assert_cmpint (door->entities[1]->type, ==, ORTHO_ENTITY_ARC);
}

static void
test_dimension_overrides_leave_the_style_alone (void)
{
  const OrthoDimension *overridden = find (ORTHO_ENTITY_DIMENSION, 0),
                       *plain = find (ORTHO_ENTITY_DIMENSION, 1);

  g_assert_cmpint (overridden->style->dec, ==, 2);
  g_assert_cmpstr (overridden->style->txsty->record.name, ==, "Notes");
  g_assert_cmpint (plain->style->dec, ==, 1);
  g_assert_cmpint (plain->style->tfillclr, ==, ORTHO_COLOR_BY_BLOCK);
}

static void
test_undefined_dimension_style_is_the_header (void)
{
  g_autoptr (OrthoDrawing) drawing =
      ortho_test_drawing ("$DIMTXT 40=7\n$DIMBLK 1=Dot\nBLOCK 2=_Dot\nENDBLK\nDIMENSION 3=Lost");
  const OrthoDimension *dimension = entity_at (drawing, 0, ORTHO_ENTITY_DIMENSION);

  g_assert_cmpfloat (dimension->style->txt, ==, 7);
  g_assert_cmpstr (dimension->style->blk->record.name, ==, "_Dot");
}

static void
test_multileader_parts_do_not_mix (void)
{
  const OrthoMultiLeader *leader = find (ORTHO_ENTITY_MULTILEADER, 0);

  g_assert_cmpstr (leader->text->text, ==, "Valve");
  g_assert_cmpfloat (leader->scale, ==, 1);
  g_assert_cmpfloat (leader->branches[0].dogleg_length, ==, 3);
  g_assert_cmpfloat (leader->branches[0].landing.x, ==, 65);
  g_assert_cmpfloat (leader->branches[0].lines[0].points[0].x, ==, 58);
}

static void
test_sheet_has_viewports_with_overrides (void)
{
  const OrthoLayout *sheet = sample->layouts->pdata[1];
  const OrthoViewport *paper = (gconstpointer) sheet->block->entities[0],
                      *view = (gconstpointer) sheet->block->entities[1];

  g_assert_cmpstr (sheet->name, ==, "Sheet");
  g_assert_cmpfloat (sheet->paper_size.x, ==, 210);
  g_assert_true (paper->is_paper && !view->is_paper && view->clip == sheet->block->entities[2]);
  g_assert_cmpuint (view->n_overrides, ==, 2);
  g_assert_cmphex (view->overrides[0].color, ==, ORTHO_COLOR_INDEX | 5);
  g_assert_true (!view->overrides[0].frozen && view->overrides[1].frozen);
}

static void
test_r12_viewport_takes_its_view_from_extended_data (void)
{
  g_autoptr (OrthoDrawing) drawing =
      ortho_test_drawing ("VIEWPORT 67=1 69=2 1001=ACAD 1000=MVIEW 1002={ 1070=16 1010=1,2,0 "
                          "1010=0,0,1 1040=90 1040=250 1040=7 1040=8 1040=50 1040=0 1040=0 1070=0 "
                          "1070=100 1070=1 1070=3 1002={ 1003=Grid 1002=} 1002=}");
  const OrthoLayout *sheet = drawing->layouts->pdata[1];
  const OrthoViewport *view = (gconstpointer) sheet->block->entities[0];

  g_assert_true (view->view_height == 250 && view->view_center.y == 8 && view->view_target.y == 2);
  g_assert_cmpstr (view->overrides[0].layer->record.name, ==, "Grid");
}

static void
test_later_objects_complete_entities (void)
{
  g_assert_cmpstr (((OrthoImage *) find (ORTHO_ENTITY_IMAGE, 0))->path, ==, "C:\\Scans\\site.png");
  g_assert_true (((OrthoMLine *) find (ORTHO_ENTITY_MLINE, 0))->style->end_cap.round);
}

static void
test_unknown_entity_keeps_name_and_picture (void)
{
  const OrthoOther *other = find (ORTHO_ENTITY_OTHER, 0);

  g_assert_cmpstr (ortho_entity_type_name (&other->entity), ==, "ACME_WALL");
  g_assert_cmpuint (other->proxy_size, ==, 44);
  g_assert_cmphex (other->proxy_graphics[0], ==, 0x2c);
}

static void
test_extended_data_reads_as_text (void)
{
  g_assert_cmpstr (ortho_drawing_get_extended_data (sample, find (ORTHO_ENTITY_LINE, 0)), ==,
                   "SURVEY\n  north\n  1, 2, 3\n  7\n  30");
  g_assert_null (ortho_drawing_get_extended_data (sample, find (ORTHO_ENTITY_LINE, 1)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample = ortho_test_drawing (ortho_test_sample ());
  g_test_add_func ("/entities/palette-has-the-known-colours", test_palette_has_the_known_colours);
  g_test_add_func ("/entities/layers-keep-their-state", test_layers_keep_their_state);
  g_test_add_func ("/entities/traits-are-read-and-shared", test_traits_are_read_and_shared);
  g_test_add_func ("/entities/column-width-is-no-linetype-scale",
                   test_column_width_is_no_linetype_scale);
  g_test_add_func ("/entities/polylines-have-bulges-and-widths-per-point",
                   test_polylines_have_bulges_and_widths_per_point);
  g_test_add_func ("/entities/meshes-give-their-visible-edges",
                   test_meshes_give_their_visible_edges);
  g_test_add_func ("/entities/spline-weights-of-one-may-be-left-out",
                   test_spline_weights_of_one_may_be_left_out);
  g_test_add_func ("/entities/hatch-loops-end-before-pattern-and-seeds",
                   test_hatch_loops_end_before_pattern_and_seeds);
  g_test_add_func ("/entities/stated-counts-reserve-nothing", test_stated_counts_reserve_nothing);
  g_test_add_func ("/entities/strings-lose-escapes-but-keep-formatting",
                   test_strings_lose_escapes_but_keep_formatting);
  g_test_add_func ("/entities/automatic-columns-are-counted-from-their-width",
                   test_automatic_columns_are_counted_from_their_width);
  g_test_add_func ("/entities/reference-has-its-attributes-and-clip",
                   test_reference_has_its_attributes_and_clip);
  g_test_add_func ("/entities/inverted-clip-has-its-true-outline",
                   test_inverted_clip_has_its_true_outline);
  g_test_add_func ("/entities/draw-order-table-is-applied", test_draw_order_table_is_applied);
  g_test_add_func ("/entities/dimension-overrides-leave-the-style-alone",
                   test_dimension_overrides_leave_the_style_alone);
  g_test_add_func ("/entities/undefined-dimension-style-is-the-header",
                   test_undefined_dimension_style_is_the_header);
  g_test_add_func ("/entities/multileader-parts-do-not-mix", test_multileader_parts_do_not_mix);
  g_test_add_func ("/entities/sheet-has-viewports-with-overrides",
                   test_sheet_has_viewports_with_overrides);
  g_test_add_func ("/entities/r12-viewport-takes-its-view-from-extended-data",
                   test_r12_viewport_takes_its_view_from_extended_data);
  g_test_add_func ("/entities/later-objects-complete-entities",
                   test_later_objects_complete_entities);
  g_test_add_func ("/entities/unknown-entity-keeps-name-and-picture",
                   test_unknown_entity_keeps_name_and_picture);
  g_test_add_func ("/entities/extended-data-reads-as-text", test_extended_data_reads_as_text);
  return g_test_run ();
}
