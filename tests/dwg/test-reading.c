/* Whole files, sound and damaged, in every version. */
#include "dwg-writer.h"
#include "ortho-dwg-index.h"
#include "ortho-dwg.h"

#define SAMPLE_ENTITIES 16

#define entity_at(Type, block, index) ((const Type *) (block)->entities[index])

static DwgWriter *
write_sample (OrthoDwgVersion version)
{
  DwgWriter *writer = dwg_writer_new (version);

  dwg_writer_add_sample (writer);
  return writer;
}

static OrthoDrawing *
read_bytes (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  OrthoDrawing *drawing = ortho_dwg_read (bytes, NULL, NULL, &error);

  g_assert_no_error (error);
  return drawing;
}

static OrthoDrawing *
read_written (DwgWriter *writer)
{
  g_autoptr (GBytes) bytes = dwg_writer_finish (writer);

  return read_bytes (bytes);
}

static OrthoDrawing *
read_sample (OrthoDwgVersion version)
{
  g_autoptr (DwgWriter) writer = write_sample (version);
  OrthoDrawing *drawing = read_written (writer);

  g_assert_false (ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED));
  g_assert_cmpuint (drawing->model_space->n_entities, ==, SAMPLE_ENTITIES);
  return drawing;
}

static GByteArray *
sample_bytes (OrthoDwgVersion version)
{
  g_autoptr (DwgWriter) writer = write_sample (version);

  return g_bytes_unref_to_array (dwg_writer_finish (writer));
}

static void
assert_refused (const void *data, gsize size, OrthoReadError code, const char *words)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;

  g_assert_null (ortho_dwg_read (bytes, NULL, NULL, &error));
  g_assert_error (error, ORTHO_READ_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_header_and_tables_are_read (OrthoDwgVersion version)
{
  g_autoptr (OrthoDrawing) drawing = read_sample (version);
  const OrthoHeader *header = &drawing->header;
  const OrthoLayer *layer = ortho_drawing_find (drawing, ORTHO_TABLE_LAYERS, "Wände");
  const OrthoLinetypeElement *gap = &layer->linetype->elements[1];

  g_assert_true (header->metric && header->fill);
  g_assert_cmpint (header->units, ==, version >= ORTHO_DWG_2000 ? 4 : 0);
  g_assert_cmpint (header->point_mode, ==, 34);
  g_assert_cmpfloat (header->linetype_scale, ==, 2.5);
  g_assert_cmpfloat (header->base.y, ==, 8);
  g_assert_cmpfloat (header->dimensions.asz, ==, 3.5);

  g_assert_cmphex (layer->color, ==, ORTHO_COLOR_INDEX | 3);
  g_assert_cmpint (layer->lineweight, ==,
                   version >= ORTHO_DWG_2000 ? 50 : ORTHO_LINEWEIGHT_DEFAULT);
  g_assert_cmpfloat (gap->length, ==, -1);
  g_assert_cmpstr (gap->text, ==, "G");
  g_assert_cmpstr (gap->style->font_file, ==, "romans.shx");
}

static void
test_geometry_is_read (OrthoDwgVersion version)
{
  g_autoptr (OrthoDrawing) drawing = read_sample (version);
  const OrthoBlock *model = drawing->model_space;
  const OrthoLine *line = entity_at (OrthoLine, model, 0);
  const OrthoPolyline *light = entity_at (OrthoPolyline, model, 4);
  const OrthoPolyline *heavy = entity_at (OrthoPolyline, model, 5);
  const OrthoHatch *hatch = entity_at (OrthoHatch, model, 7);
  const OrthoTraits *traits = line->entity.traits;

  g_assert_cmpfloat (line->ends[1].x, ==, 5400000.125);
  g_assert_cmpstr (traits->layer->record.name, ==, "Wände");
  g_assert_cmphex (traits->color, ==,
                   version >= ORTHO_DWG_2004 ? ORTHO_COLOR_RGB | 0x102030 : ORTHO_COLOR_INDEX | 1);
  g_assert_cmpint (traits->opacity, ==, version >= ORTHO_DWG_2004 ? 128 : ORTHO_BY_LAYER);
  g_assert_cmpstr (ortho_drawing_get_extended_data (drawing, &line->entity), ==,
                   "SURVEY\n  Peg\n  42");

  g_assert_cmpfloat (entity_at (OrthoCircle, model, 1)->end, ==, 1.5);
  g_assert_true (light->closed);
  g_assert_cmpfloat (light->points[2].y, ==, 5);
  g_assert_cmpfloat (light->bulges[1], ==, 1);
  g_assert_cmpuint (heavy->count, ==, 2);
  g_assert_cmpmem (heavy->widths, 4 * sizeof (double), ((double[]){ 2, 2, 1, 3 }),
                   4 * sizeof (double));
  g_assert_cmpfloat (hatch->loops[0].edges[1].arc.end, ==, 3.125);
  g_assert_cmpfloat (hatch->lines[0].dashes[1], ==, -0.25);
  g_assert_cmpfloat (entity_at (OrthoSpline, model, 8)->nurbs.weights[1], ==, 0.5);
  g_assert_cmpfloat (entity_at (OrthoEllipse, model, 10)->ratio, ==, 0.5);
  g_assert_cmpuint (entity_at (OrthoImage, model, 12)->n_clip, ==, 3);
  g_assert_cmpuint (entity_at (OrthoMesh, model, 14)->n_edges, ==, 3);
  g_assert_cmpstr (ortho_entity_type_name (model->entities[15]), ==, "TEST_WALL");
}

static void
test_text_and_annotations_are_read (OrthoDwgVersion version)
{
  g_autoptr (OrthoDrawing) drawing = read_sample (version);
  const OrthoBlock *model = drawing->model_space;
  const OrthoText *text = entity_at (OrthoText, model, 2);
  const OrthoDimension *dimension = entity_at (OrthoDimension, model, 9);
  const OrthoLeader *hooked = entity_at (OrthoLeader, model, 11);
  const OrthoMultiLeader *leader = entity_at (OrthoMultiLeader, model, 13);

  g_assert_cmpstr (text->text, ==, "Größe ⌀");
  g_assert_cmpstr (text->style->record.name, ==, "Notes");
  g_assert_cmpfloat (text->rotation, ==, 0.5);
  g_assert_cmpstr (entity_at (OrthoMText, model, 3)->text, ==, "One\\PTwo");
  g_assert_cmpfloat (dimension->second.x, ==, 10);
  g_assert_cmpfloat (dimension->angle, ==, 0.25);
  g_assert_true (hooked->has_arrow);
  g_assert_cmpfloat (hooked->text_size.x, ==, 12);
  g_assert_cmpuint (hooked->count, ==, 3);
  g_assert_cmpfloat (hooked->points[1].x, ==, hooked->points[2].x - drawing->header.dimensions.asz);
  g_assert_cmpfloat (leader->branches[0].lines[0].points[0].y, ==, 2);
  g_assert_cmpstr (leader->text->text, ==, "Valve");
  g_assert_true (leader->text->framed);
}

static void
test_blocks_and_sheets_are_read (OrthoDwgVersion version)
{
  g_autoptr (OrthoDrawing) drawing = read_sample (version);
  const OrthoInsert *insert = entity_at (OrthoInsert, drawing->model_space, 6);
  const OrthoLayout *sheet = drawing->layouts->pdata[1];
  const OrthoViewport *viewport = entity_at (OrthoViewport, sheet->block, 0);

  g_assert_cmpstr (insert->block->record.name, ==, "*U7");
  g_assert_cmpuint (insert->block->entities[0]->type, ==, ORTHO_ENTITY_SOLID); /* by draw order */
  g_assert_cmpfloat (insert->scale.y, ==, 2);
  g_assert_cmpstr (insert->extras->attributes[0]->tag, ==, "DOOR");
  g_assert_cmpfloat (insert->extras->clip->points[1].y, ==, 4);

  g_assert_cmpstr (sheet->name, ==, "Plan");
  g_assert_cmpfloat (sheet->paper_size.x, ==, 420);
  if (version < ORTHO_DWG_2000) /* whose views are in extended data */
    return;
  g_assert_true (entity_at (OrthoViewport, sheet->block, 1)->is_paper);
  g_assert_false (viewport->is_paper);
  g_assert_cmpstr (viewport->overrides[0].layer->record.name, ==, "Wände");
}

static void
test_layer_can_be_off (OrthoDwgVersion version)
{
  g_autoptr (DwgWriter) writer = write_sample (version);
  g_autoptr (OrthoDrawing) drawing = NULL;
  const OrthoLayer *layer;

  dwg_writer_object (writer, ORTHO_DWG_LAYER, 0x80, 0,
                     "tv=Dark b=0@-2004 bs=0 b=0@-2004 b=0,1,0,0@-14 bs=0x3f2@2000- cmc=5");
  drawing = read_written (writer);
  layer = ortho_drawing_find (drawing, ORTHO_TABLE_LAYERS, "Dark");
  g_assert_true (layer->off && !layer->frozen);
}

static void
test_array_of_an_external_reference_is_read (OrthoDwgVersion version)
{
  g_autoptr (DwgWriter) writer = write_sample (version);
  g_autoptr (OrthoDrawing) drawing = NULL;
  const OrthoInsert *array;

  dwg_writer_object (writer, ORTHO_DWG_BLOCK_RECORD, 0x80, 0,
                     "tv=Site b=0@-2004 bs=0 b=0@-2004 b=0,0,1,0 b=0@2000- bd*3=0 tv=..\\site.dwg "
                     "rc=0@2000- tv=@2000- bl=0@2000- bs=0@2007-");
  dwg_writer_entity (writer, ORTHO_DWG_MINSERT, 0x81, DWG_MODEL_SPACE,
                     "bd*3=0 bd*3=1@-14 bb=3@2000- bd=0,0,0,1 b=0 bs=4,3 bd=10,20 h=0x80");
  drawing = read_written (writer);
  array = entity_at (OrthoInsert, drawing->model_space, SAMPLE_ENTITIES);
  g_assert_cmpstr (array->block->xref_path, ==, "..\\site.dwg");
  g_assert_cmpuint (array->extras->columns, ==, 4);
  g_assert_cmpfloat (array->extras->spacing.y, ==, 20);
}

static void
test_layer_has_its_own_color_in_a_viewport (void)
{
  g_autoptr (DwgWriter) writer = write_sample (ORTHO_DWG_2010);
  g_autoptr (OrthoDrawing) drawing = NULL;
  const OrthoLayout *sheet;

  dwg_writer_object (writer, ORTHO_DWG_DICTIONARY, 0x80, 0x14, "bl=0");
  dwg_writer_object (writer, ORTHO_DWG_XRECORD, 0x81, 0x80,
                     "bl=74 rs=102 text={ADSK_LYR_COLOR_OVERRIDE rs=335 rl=0x30,0 rs=420 "
                     "rl=0xc3000005 rs=102 text=}");
  drawing = read_written (writer);
  sheet = drawing->layouts->pdata[1];
  g_assert_cmphex (entity_at (OrthoViewport, sheet->block, 0)->overrides[0].color, ==,
                   ORTHO_COLOR_INDEX | 5);
}

static void
test_damaged_object_is_skipped_and_named (OrthoDwgVersion version)
{
  g_autoptr (DwgWriter) writer = write_sample (version);
  g_autoptr (OrthoDrawing) drawing = NULL;
  g_autoptr (GArray) remarks = NULL;

  dwg_writer_entity (writer, ORTHO_DWG_RAY, 0x80, DWG_MODEL_SPACE, "bd*6=0.5");
  writer->objects->data[writer->objects->len - 20] ^= 4;
  dwg_writer_entity (writer, ORTHO_DWG_LWPOLYLINE, 0x81, DWG_MODEL_SPACE, "bs=0 bl=4000000000");
  dwg_writer_entity (writer, ORTHO_DWG_RAY, 0x82, DWG_MODEL_SPACE, "bd*6=0.5");
  drawing = read_written (writer);

  /* No list names the last one, but it says where it belongs. */
  g_assert_cmpuint (drawing->model_space->n_entities, ==, SAMPLE_ENTITIES + 1);
  remarks = ortho_report_list (drawing->report);
  g_assert_cmpuint (remarks->len, ==, 1);
  g_assert_cmpuint (g_array_index (remarks, OrthoRemark, 0).count, ==, 2);
  g_assert_cmphex (g_array_index (remarks, OrthoRemark, 0).handle, ==, 0x80);
}

static void
test_no_damage_goes_unnoticed (OrthoDwgVersion version)
{
  g_autoptr (GByteArray) file = sample_bytes (version);

  for (guint at = 0; at < file->len; at += g_test_rand_int_range (1, 40))
    for (guint cut = 0; cut < 2; cut++)
      {
        guint8 *copy = g_memdup2 (file->data, file->len);
        g_autoptr (GBytes) bytes = NULL;
        g_autoptr (GError) error = NULL;
        g_autoptr (OrthoDrawing) drawing = NULL;

        copy[at] ^= g_test_rand_int_range (1, 256);
        bytes = g_bytes_new_take (copy, cut ? at : file->len);
        drawing = ortho_dwg_read (bytes, NULL, NULL, &error);
        if (!drawing)
          g_assert_cmpuint (error->domain, ==, ORTHO_READ_ERROR);
        else if (!ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED))
          g_assert_cmpuint (drawing->model_space->n_entities, ==, SAMPLE_ENTITIES);
      }
}

static void
test_file_cut_short_shows_what_is_left (OrthoDwgVersion version)
{
  g_autoptr (GByteArray) file = sample_bytes (version);
  g_autoptr (GBytes) bytes = g_bytes_new (file->data, file->len * 7 / 10);
  g_autoptr (OrthoDrawing) drawing = NULL;

  if (version == ORTHO_DWG_2007) /* whose pages do not say what they are */
    {
      assert_refused (file->data, file->len * 7 / 10, ORTHO_READ_ERROR_DAMAGED, "cut short");
      return;
    }
  drawing = read_bytes (bytes);
  g_assert_true (ortho_report_has (drawing->report, ORTHO_REMARK_DAMAGED));
  g_assert_cmpuint (drawing->model_space->n_entities, >=, 3);
  g_assert_cmpfloat (entity_at (OrthoLine, drawing->model_space, 0)->ends[1].y, ==, 4);
}

static void
test_many_pages_keep_their_order (OrthoDwgVersion version)
{
  g_autoptr (DwgWriter) writer = write_sample (version);
  g_autoptr (OrthoDrawing) drawing = NULL;

  for (guint i = 0; i < 4500; i++)
    {
      g_autofree char *fields = g_strdup_printf ("bd=%u,0,0,1,0,0", i);

      dwg_writer_entity (writer, ORTHO_DWG_RAY, 0x100 + i, DWG_MODEL_SPACE, fields);
    }
  drawing = read_written (writer);
  g_assert_cmpuint (drawing->model_space->n_entities, ==, SAMPLE_ENTITIES + 4500);
  for (guint i = 0; i < 4500; i++)
    g_assert_cmpfloat (entity_at (OrthoRay, drawing->model_space, SAMPLE_ENTITIES + i)->origin.x,
                       ==, i);
}

static void
test_chain_that_loops_ends (void)
{
  g_autoptr (DwgWriter) writer = write_sample (ORTHO_DWG_2000);
  g_autoptr (OrthoDrawing) drawing = NULL;

  dwg_writer_entity (writer, ORTHO_DWG_POLYLINE_3D, 0x80, DWG_MODEL_SPACE, "rc=0,0 h=0x81,0x99");
  dwg_writer_raw (
      writer, ORTHO_DWG_VERTEX_3D, 0x81,
      "bs=0 b=0 bb=0 bl=0 b=0 h=0x80,0,0,0x81,0 bs=256 bd=1 bb=0,0 bs=0 rc=29,0 bd=1,2,3");
  drawing = read_written (writer);
  g_assert_cmpuint (entity_at (OrthoPolyline3d, drawing->model_space, SAMPLE_ENTITIES)->columns, ==,
                    1);
}

static void
test_chain_without_an_end_takes_no_other_entity (void)
{
  g_autoptr (DwgWriter) writer = write_sample (ORTHO_DWG_2000);
  g_autoptr (OrthoDrawing) drawing = NULL;

  dwg_writer_entity (writer, ORTHO_DWG_POLYLINE_3D, 0x80, DWG_MODEL_SPACE, "rc=0,0 h=0x81,0");
  dwg_writer_entity (writer, ORTHO_DWG_VERTEX_3D, 0x81, 0x80, "rc=0 bd=1,2,3");
  dwg_writer_entity (writer, ORTHO_DWG_RAY, 0x82, DWG_MODEL_SPACE, "bd*6=1");
  drawing = read_written (writer);
  g_assert_cmpuint (drawing->model_space->n_entities, ==, SAMPLE_ENTITIES + 2);
}

static void
test_flood_of_points_is_refused (void)
{
  g_autoptr (DwgWriter) writer = write_sample (ORTHO_DWG_2018);
  g_autoptr (GByteArray) file = NULL;

  for (guint i = 0; i < 50; i++)
    dwg_writer_entity (writer, ORTHO_DWG_SPLINE, 0x80 + i, DWG_MODEL_SPACE,
                       "bl=1,0,15,3 b*3=0 bd=0,0 bl=120000,0 b=0 rl*7500=0xaaaaaaaa");
  file = g_bytes_unref_to_array (dwg_writer_finish (writer));
  assert_refused (file->data, file->len, ORTHO_READ_ERROR_LIMIT, "points and numbers");
}

static void
test_other_versions_are_named (void)
{
  g_assert_true (ortho_dwg_recognise ((const guint8 *) "AC2.10", 6));
  g_assert_false (ortho_dwg_recognise ((const guint8 *) "ACME 1", 6));
  assert_refused ("AC1009\0\0", 8, ORTHO_READ_ERROR_UNSUPPORTED, "AC1009, from AutoCAD R12");
  assert_refused ("AC2.10\0\0", 8, ORTHO_READ_ERROR_UNSUPPORTED, "AC2.10, from AutoCAD R12");
  assert_refused ("AC1040\0\0", 8, ORTHO_READ_ERROR_UNSUPPORTED, "AC1040, which is newer");
  assert_refused ("AC1015", 6, ORTHO_READ_ERROR_DAMAGED, "AC1015");
}

static void
test_password_is_named (void)
{
  g_autoptr (GByteArray) file = sample_bytes (ORTHO_DWG_2010);

  file->data[0x18] = 1;
  assert_refused (file->data, file->len, ORTHO_READ_ERROR_UNSUPPORTED, "AC1024) is protected");
}

static void
test_huge_unpacked_size_is_refused (void)
{
  g_autoptr (DwgWriter) writer = write_sample (ORTHO_DWG_2018);
  g_autoptr (GByteArray) file = NULL;

  writer->exaggeration = 1 << 30;
  file = g_bytes_unref_to_array (dwg_writer_finish (writer));
  assert_refused (file->data, file->len, ORTHO_READ_ERROR_LIMIT, "limit");
}

static void
test_encoding_overrides_the_code_page (void)
{
  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (sample_bytes (ORTHO_DWG_2004));
  g_autoptr (OrthoDrawing) drawing = ortho_dwg_read (bytes, "CP1251", NULL, NULL);

  g_assert_nonnull (ortho_drawing_find (drawing, ORTHO_TABLE_LAYERS, "Wдnde"));
}

static void
test_reading_can_be_cancelled (void)
{
  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (sample_bytes (ORTHO_DWG_2000));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (ortho_dwg_read (bytes, NULL, &(OrthoJob){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

typedef void VersionTest (OrthoDwgVersion version);

static void
run_for_each_version (gconstpointer test)
{
  for (OrthoDwgVersion version = ORTHO_DWG_R13; version <= ORTHO_DWG_2018; version++)
    {
      g_test_message ("Version %d", version);
      ((VersionTest *) test) (version);
    }
}

static void
add_for_each_version (const char *path, VersionTest *test)
{
  g_test_add_data_func (path, test, run_for_each_version);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_for_each_version ("/dwg/header-and-tables-are-read", test_header_and_tables_are_read);
  add_for_each_version ("/dwg/geometry-is-read", test_geometry_is_read);
  add_for_each_version ("/dwg/text-and-annotations-are-read", test_text_and_annotations_are_read);
  add_for_each_version ("/dwg/blocks-and-sheets-are-read", test_blocks_and_sheets_are_read);
  add_for_each_version ("/dwg/layer-can-be-off", test_layer_can_be_off);
  add_for_each_version ("/dwg/array-of-an-external-reference-is-read",
                        test_array_of_an_external_reference_is_read);
  add_for_each_version ("/dwg/many-pages-keep-their-order", test_many_pages_keep_their_order);
  add_for_each_version ("/dwg/damaged-object-is-skipped-and-named",
                        test_damaged_object_is_skipped_and_named);
  add_for_each_version ("/dwg/no-damage-goes-unnoticed", test_no_damage_goes_unnoticed);
  add_for_each_version ("/dwg/file-cut-short-shows-what-is-left",
                        test_file_cut_short_shows_what_is_left);
  g_test_add_func ("/dwg/layer-has-its-own-color-in-a-viewport",
                   test_layer_has_its_own_color_in_a_viewport);
  g_test_add_func ("/dwg/chain-that-loops-ends", test_chain_that_loops_ends);
  g_test_add_func ("/dwg/chain-without-an-end-takes-no-other-entity",
                   test_chain_without_an_end_takes_no_other_entity);
  g_test_add_func ("/dwg/flood-of-points-is-refused", test_flood_of_points_is_refused);
  g_test_add_func ("/dwg/other-versions-are-named", test_other_versions_are_named);
  g_test_add_func ("/dwg/password-is-named", test_password_is_named);
  g_test_add_func ("/dwg/huge-unpacked-size-is-refused", test_huge_unpacked_size_is_refused);
  g_test_add_func ("/dwg/encoding-overrides-the-code-page", test_encoding_overrides_the_code_page);
  g_test_add_func ("/dwg/reading-can-be-cancelled", test_reading_can_be_cancelled);
  return g_test_run ();
}
