/* ortho-dxf-tables.c: the HEADER and TABLES sections. */
#include "ortho-dxf-private.h"

#include "ortho-dim-variables.h"

#define FIRST_UTF8_VERSION "AC1021"

static void
set_dim_variable (DxfReader *reader, OrthoDimStyle *style, int code, const DxfTag *value)
{
  OrthoTag tag =
      g_array_index (dxf_convert_tags (reader, (DxfSpan){ value, value + 1 }), OrthoTag, 0);

  tag.code = code;
  ortho_links_set_dim_variable (reader->file->links, style, &tag);
}

/* The variable's name and values are in focus. */
static void
read_variable (DxfReader *reader, const DxfTag *value)
{
  DxfFile *file = reader->file;
  OrthoHeader *header = &file->drawing->header;
  const DxfTag *name = reader->focus.begin;
  int dim_code = ortho_dim_variable_code (dxf_name (reader, name));

  if (dim_code)
    set_dim_variable (reader, &header->dimensions, dim_code, value);
  else if (dxf_tag_is (name, "$ACADVER"))
    {
      char *version = g_ascii_strup (dxf_name (reader, value), -1);

      header->version = ortho_arena_string (&reader->arena, version, strlen (version));
      if (!file->encoding && g_str_has_prefix (version, "AC10")
          && strcmp (version, FIRST_UTF8_VERSION) >= 0)
        file->encoding = "UTF-8";
      g_free (version);
    }
  else if (dxf_tag_is (name, "$DWGCODEPAGE"))
    file->code_page = ortho_code_page_from_name (dxf_name (reader, value));
  else if (dxf_tag_is (name, "$INSUNITS"))
    header->units = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$LUNITS"))
    header->length_format = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$LUPREC"))
    header->length_precision = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$MEASUREMENT"))
    header->metric = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$INSBASE"))
    header->base = dxf_vector (reader, 10, DXF_ZERO);
  else if (dxf_tag_is (name, "$LTSCALE"))
    header->linetype_scale = dxf_tag_real (value);
  else if (dxf_tag_is (name, "$TEXTSIZE"))
    header->text_size = dxf_tag_real (value);
  else if (dxf_tag_is (name, "$PDMODE"))
    header->point_mode = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$PDSIZE"))
    header->point_size = dxf_tag_real (value);
  else if (dxf_tag_is (name, "$ATTMODE"))
    header->attribute_mode = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$FILLMODE"))
    header->fill = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$LWDISPLAY"))
    header->show_lineweights = dxf_tag_integer (value);
  else if (dxf_tag_is (name, "$XCLIPFRAME"))
    header->clip_frames = dxf_tag_integer (value);
}

void
dxf_read_header (DxfReader *reader)
{
  DxfSpan rest = reader->scanner.record, variable;

  while (dxf_span_split (&rest, 9, &variable))
    if (variable.end - variable.begin > 1)
      {
        dxf_focus (reader, variable);
        read_variable (reader, variable.begin + 1);
      }
}

static void
read_layer (DxfReader *reader, gpointer record)
{
  enum
  {
    FROZEN = 1,
    LOCKED = 4
  };
  OrthoLayer *layer = record;
  int flags = dxf_integer (reader, 70, 0);
  OrthoColor color = dxf_color (reader, 62, 420, ORTHO_COLOR_FOREGROUND);
  const OrthoLinetype *linetype =
      dxf_table_record (reader, ORTHO_TABLE_LINETYPES, 6, layer->linetype);
  gint16 lineweight = ortho_lineweight_from_value (dxf_integer (reader, 370, -1));

  /* A layer has nothing to inherit from. */
  if (color != ORTHO_COLOR_BY_LAYER && color != ORTHO_COLOR_BY_BLOCK)
    layer->color = color;
  if (linetype->record.index > ORTHO_LINETYPE_BY_BLOCK)
    layer->linetype = linetype;
  if (lineweight >= 0)
    layer->lineweight = lineweight;
  layer->off = dxf_integer (reader, 62, 0) < 0;
  layer->frozen = flags & FROZEN;
  layer->locked = flags & LOCKED;
  layer->unplotted = !dxf_integer (reader, 290, !dxf_tag_is (dxf_find (reader, 2), "Defpoints"));
}

static void
read_linetype (DxfReader *reader, gpointer record)
{
  enum
  {
    ABSOLUTE_ROTATION = 1,
    TEXT = 2,
    SHAPE = 4
  };
  OrthoLinetype *linetype = record;
  DxfSpan rest = reader->focus, part;
  OrthoLinetypeElement *element;

  linetype->description = dxf_string (reader, 3);
  linetype->n_elements = dxf_span_count (rest, 49);
  linetype->elements = element =
      ortho_arena_new (&reader->arena, OrthoLinetypeElement, linetype->n_elements);
  for (; dxf_span_split (&rest, 49, &part); element++)
    {
      int flags;

      dxf_focus (reader, part);
      flags = dxf_integer (reader, 74, 0);
      element->length = dxf_real (reader, 49, 0);
      if (!(flags & (TEXT | SHAPE)))
        continue;
      element->style = flags & TEXT ? reader->file->standard_style : NULL;
      ortho_links_refer (reader->file->links, ORTHO_TABLE_TEXT_STYLES, dxf_handle (reader, 340),
                         &element->style);
      element->text = flags & TEXT ? dxf_string (reader, 9) : NULL;
      element->shape = dxf_integer (reader, 75, 0);
      element->offset = ortho_point (dxf_real (reader, 44, 0), dxf_real (reader, 45, 0));
      element->scale = dxf_real (reader, 46, 1);
      element->rotation = dxf_angle (reader, 50);
      element->absolute_rotation = flags & ABSOLUTE_ROTATION;
    }
}

static const char *
read_file_name (DxfReader *reader, guint code)
{
  const char *name = dxf_name (reader, dxf_find (reader, code));

  return ortho_arena_string (&reader->arena, name, strlen (name));
}

static void
read_text_style (DxfReader *reader, gpointer record)
{
  enum
  {
    SHAPE_FILE = 1,
    VERTICAL = 4
  };
  OrthoTextStyle *style = record;
  int flags = dxf_integer (reader, 70, 0);

  style->font_file = read_file_name (reader, 3);
  style->big_font_file = read_file_name (reader, 4);
  style->height = dxf_real (reader, 40, 0);
  style->width_factor = dxf_real (reader, 41, 1);
  style->oblique = dxf_angle (reader, 50);
  style->is_shape_file = flags & SHAPE_FILE;
  style->vertical = flags & VERTICAL;
}

static void
read_dim_style (DxfReader *reader, gpointer record)
{
  const DxfTag *flags = dxf_find (reader, 70);

  /* Codes 5 and 70 are variables too, once the record's handle and flags are past. */
  for (const DxfTag *tag = dxf_from (reader, 2).begin; tag < reader->focus.end; tag++)
    if (tag != flags)
      set_dim_variable (reader, record, tag->code, tag);
}

static void
read_block_record (DxfReader *reader, gpointer record)
{
  OrthoBlock *block = record;
  OrthoHandle handle = block->record.handle;

  block->units = dxf_integer (reader, 70, 0);
  g_hash_table_insert (reader->file->blocks_by_handle,
                       ortho_arena_copy (&reader->spare, &handle, sizeof handle), block);
}

void
dxf_read_table_record (DxfReader *reader)
{
  static const struct
  {
    const char *name;
    OrthoTable table;
    void (*read) (DxfReader *reader, gpointer record);
  } kinds[] = {
    { "LAYER", ORTHO_TABLE_LAYERS, read_layer },
    { "LTYPE", ORTHO_TABLE_LINETYPES, read_linetype },
    { "STYLE", ORTHO_TABLE_TEXT_STYLES, read_text_style },
    { "DIMSTYLE", ORTHO_TABLE_DIM_STYLES, read_dim_style },
    { "BLOCK_RECORD", ORTHO_TABLE_BLOCKS, read_block_record },
  };
  OrthoDrawing *drawing = reader->file->drawing;
  OrthoRecord *record;
  OrthoHandle handle;
  const GArray *tags;
  const char *name;
  OrthoTable table;
  guint kind = 0;

  while (!dxf_record_is (reader, kinds[kind].name))
    if (++kind == G_N_ELEMENTS (kinds))
      return;
  table = kinds[kind].table;
  dxf_focus_record (reader);
  handle = dxf_handle (reader, table == ORTHO_TABLE_DIM_STYLES ? 105 : 5);
  name = table == ORTHO_TABLE_BLOCKS ? dxf_block_name (reader, dxf_find (reader, 2))
                                     : dxf_name (reader, dxf_find (reader, 2));

  if (*name)
    record = ortho_drawing_declare (drawing, table, name, handle);
  else if (table == ORTHO_TABLE_TEXT_STYLES) /* shape files have no name */
    (record = ortho_drawing_append (drawing, table, name))->handle = handle;
  else
    return;

  kinds[kind].read (reader, record);
  tags = dxf_convert_tags (reader, reader->extended);
  ortho_links_add_record_data (reader->file->links, table, record, (OrthoTag *) tags->data,
                               tags->len);
}
