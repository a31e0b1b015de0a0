/* ortho-dxf-objects.c: the few kinds in the OBJECTS section that change the picture. */
#include "ortho-dxf-private.h"

/* Reactors have the same code, but stand between braces. */
static OrthoHandle
read_owner (const DxfReader *reader)
{
  bool in_braces = false;

  for (const DxfTag *tag = reader->focus.begin; tag < reader->focus.end && tag->code != 100; tag++)
    if (tag->code == 102)
      in_braces = !dxf_tag_is (tag, "}");
    else if (tag->code == 330 && !in_braces)
      return dxf_tag_handle (tag);
  return dxf_handle (reader, 330);
}

/* False if the record has no such part, and then the focus stays. */
static bool
focus_subclass (DxfReader *reader, const char *name)
{
  DxfSpan part = { dxf_span_find_named (reader->focus, 100, name), reader->focus.end };

  if (part.begin < part.end)
    dxf_focus (reader, part);
  return part.begin < part.end;
}

static void
read_dictionary (DxfReader *reader)
{
  ortho_links_add_dictionary (reader->file->links, dxf_handle (reader, 5), read_owner (reader));
}

static void
read_xrecord (DxfReader *reader)
{
  const GArray *tags;

  /* Most are of no concern, and some are large. A layer override names a viewport. */
  if (!dxf_find (reader, 335)
      && dxf_span_find_named (reader->focus, 102, "ACAD_INVERTEDCLIP_ROUNDTRIP")
             == reader->focus.end)
    return;
  tags = dxf_convert_tags (reader, reader->focus);
  ortho_links_add_xrecord (reader->file->links, read_owner (reader), (OrthoTag *) tags->data,
                           tags->len);
}

static void
read_spatial_filter (DxfReader *reader)
{
  guint n_points, n_numbers;
  const OrthoPoint *points = dxf_points (reader, 10, &n_points);
  const double *numbers = dxf_reals (reader, 40, &n_numbers);

  /* The two matrices come last; the front clipping distance before them has the same code. */
  if (dxf_integer (reader, 71, 1) && n_numbers >= 24)
    ortho_links_add_clip (reader->file->links, dxf_handle (reader, 5), read_owner (reader), points,
                          n_points, numbers + n_numbers - 24, numbers + n_numbers - 12);
}

static void
read_draw_order (DxfReader *reader)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (OrthoSortEntry));

  if (!focus_subclass (reader, "AcDbSortentsTable"))
    return;
  for (const DxfTag *tag = reader->focus.begin; tag + 1 < reader->focus.end; tag++)
    if (tag[0].code == 331 && tag[1].code == 5)
      g_array_append_vals (entries,
                           &(OrthoSortEntry){ dxf_tag_handle (tag), dxf_tag_handle (tag + 1) }, 1);
  ortho_links_add_draw_order (reader->file->links, dxf_handle (reader, 330),
                              (OrthoSortEntry *) entries->data, entries->len);
}

static void
read_image_definition (DxfReader *reader)
{
  ortho_links_add_image_definition (reader->file->links, dxf_handle (reader, 5),
                                    dxf_name (reader, dxf_find (reader, 1)));
}

static void
read_raster_variables (DxfReader *reader)
{
  reader->file->drawing->header.image_frames = dxf_integer (reader, 70, 1);
}

static void
read_wipeout_variables (DxfReader *reader)
{
  reader->file->drawing->header.wipeout_frames = dxf_integer (reader, 70, 0);
}

static void
read_mline_style (DxfReader *reader)
{
  enum
  {
    FILL = 1,
    MITERS = 2,
    SQUARE = 1,
    INNER_ARCS = 2,
    ROUND = 4,
    START_SHIFT = 4,
    END_SHIFT = 8
  };
  OrthoMLineStyle *style =
      ortho_drawing_declare (reader->file->drawing, ORTHO_TABLE_MLINE_STYLES,
                             dxf_name (reader, dxf_find (reader, 2)), dxf_handle (reader, 5));
  guint flags = dxf_integer (reader, 70, 0), start = flags >> START_SHIFT, end = flags >> END_SHIFT;
  DxfSpan rest = dxf_from (reader, 49), part;
  const OrthoLinetype *by_layer = reader->file->default_traits.linetype;
  OrthoMLineElement *element;

  reader->focus.end = rest.begin;
  style->fill = flags & FILL ? dxf_color (reader, 62, 420, ORTHO_COLOR_BY_LAYER) : ORTHO_COLOR_NONE;
  style->show_miters = flags & MITERS;
  style->start_cap = (OrthoMLineCap){ start & SQUARE, start & INNER_ARCS, start & ROUND };
  style->end_cap = (OrthoMLineCap){ end & SQUARE, end & INNER_ARCS, end & ROUND };
  style->n_elements = dxf_span_count (rest, 49);
  style->elements = element =
      ortho_arena_new (&reader->arena, OrthoMLineElement, style->n_elements);
  while (dxf_span_split (&rest, 49, &part))
    {
      dxf_focus (reader, part);
      *element++ =
          (OrthoMLineElement){ dxf_real (reader, 49, 0),
                               dxf_color (reader, 62, 420, ORTHO_COLOR_BY_LAYER),
                               dxf_table_record (reader, ORTHO_TABLE_LINETYPES, 6, by_layer) };
    }
}

/* Where the handle leads nowhere, a sheet takes the paper space if that is free, or stays empty. */
static const OrthoBlock *
find_layout_block (DxfReader *reader)
{
  DxfFile *file = reader->file;
  OrthoHandle handle = dxf_handle (reader, 330);
  OrthoBlock *block = g_hash_table_lookup (file->blocks_by_handle, &handle);

  if (dxf_tag_is (dxf_find (reader, 1), "Model"))
    return file->drawing->model_space;
  if (!block || block == file->drawing->model_space)
    block = ortho_drawing_declare (file->drawing, ORTHO_TABLE_BLOCKS, "*Paper_Space", 0);
  if (!g_hash_table_add (file->sheet_blocks, block))
    block = ortho_drawing_append (file->drawing, ORTHO_TABLE_BLOCKS, "*Paper_Space");
  return block;
}

static void
read_layout (DxfReader *reader)
{
  DxfSpan plot = reader->focus;
  const OrthoBlock *block;
  OrthoLayout *layout;

  plot.end = focus_subclass (reader, "AcDbLayout") ? reader->focus.begin : plot.begin;
  block = find_layout_block (reader);
  layout = ortho_drawing_add_layout (reader->file->drawing, dxf_name (reader, dxf_find (reader, 1)),
                                     block);
  layout->tab_order = dxf_integer (reader, 71, layout->tab_order);
  layout->scale_linetypes_on_paper = dxf_integer (reader, 70, 1) & 1;
  if (dxf_find (reader, 11))
    layout->limits = ortho_box_between (dxf_point (reader, 10), dxf_point (reader, 11));

  dxf_focus (reader, plot);
  layout->margin_left = dxf_real (reader, 40, 0);
  layout->margin_bottom = dxf_real (reader, 41, 0);
  layout->margin_right = dxf_real (reader, 42, 0);
  layout->margin_top = dxf_real (reader, 43, 0);
  layout->paper_size = ortho_point (dxf_real (reader, 44, 0), dxf_real (reader, 45, 0));
  layout->plot_origin = ortho_point (dxf_real (reader, 46, 0), dxf_real (reader, 47, 0));
  layout->paper_units = dxf_real (reader, 142, 1);
  layout->drawing_units = dxf_real (reader, 143, 1);
  layout->in_inches = dxf_integer (reader, 72, 1) == 0;
  layout->quarter_turns = dxf_integer (reader, 73, 0) & 3;
}

void
dxf_read_object (DxfReader *reader)
{
  static const struct
  {
    const char *name;
    void (*read) (DxfReader *reader);
  } kinds[] = {
    { "DICTIONARY", read_dictionary },
    { "XRECORD", read_xrecord },
    { "IMAGEDEF", read_image_definition },
    { "LAYOUT", read_layout },
    { "MLINESTYLE", read_mline_style },
    { "RASTERVARIABLES", read_raster_variables },
    { "SORTENTSTABLE", read_draw_order },
    { "SPATIAL_FILTER", read_spatial_filter },
    { "WIPEOUTVARIABLES", read_wipeout_variables },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (dxf_record_is (reader, kinds[i].name))
      {
        dxf_focus_record (reader);
        kinds[i].read (reader);
        return;
      }
}
