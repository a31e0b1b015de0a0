/* The records of tables, apart from blocks. */
#include "ortho-dwg-decode.h"

enum
{
  LAYER_FROZEN = 1,
  LAYER_OFF = 2,
  LAYER_LOCKED = 8,
  LAYER_PLOTTED = 16,
  LAYER_LINEWEIGHT_SHIFT = 5,
};

enum
{
  DASH_ABSOLUTE_ROTATION = 1,
  DASH_HAS_TEXT = 2,
  DASH_HAS_SHAPE = 4,
};

/* Characters in the area that holds a linetype's texts. */
#define LINETYPE_TEXT_LENGTH 256

#define LINETYPE_INDEX_BY_BLOCK 32766

const char *
ortho_dwg_read_record_name (OrthoDwgObject *object)
{
  const char *name = ortho_dwg_text (object);

  /* Which external reference it came from. */
  ortho_dwg_bits_skip (&object->data, object->version >= ORTHO_DWG_2007 ? "s" : "bsb");
  ortho_dwg_handle (object);
  return name;
}

gpointer
ortho_dwg_finish_record (OrthoDwgObject *object, OrthoTable table, gpointer record)
{
  guint count = ortho_dwg_read_extended_data (object);

  ortho_links_add_record_data (object->worker->reader->links, table, record,
                               (OrthoTag *) object->worker->tags->data, count);
  return record;
}

static gpointer
declare (OrthoDwgObject *object, OrthoTable table, const char *name)
{
  return ortho_drawing_declare (object->worker->reader->drawing, table, name, object->handle);
}

/* Multiline styles know linetypes by their place in the table. */
gpointer
ortho_dwg_decode_linetype_control (OrthoDwgObject *object)
{
  GArray *order = object->worker->reader->linetype_order;

  g_array_set_size (order, ortho_dwg_expect_handles (object, ortho_dwg_bl (&object->data)));
  for (guint i = 0; i < order->len; i++)
    g_array_index (order, OrthoHandle, i) = ortho_dwg_handle (object);
  return NULL;
}

gpointer
ortho_dwg_decode_appid (OrthoDwgObject *object)
{
  return (gpointer) ortho_dwg_text (object);
}

gpointer
ortho_dwg_decode_style (OrthoDwgObject *object)
{
  const char *name = ortho_dwg_read_record_name (object);
  OrthoDwgBits *in = &object->data;
  bool is_shape_file = ortho_dwg_b (in);
  OrthoTextStyle *style;

  if (is_shape_file || !*name)
    {
      style = ortho_drawing_append (object->worker->reader->drawing, ORTHO_TABLE_TEXT_STYLES, name);
      style->record.handle = object->handle;
      style->record.declared = true;
    }
  else
    style = declare (object, ORTHO_TABLE_TEXT_STYLES, name);

  style->is_shape_file = is_shape_file;
  style->vertical = ortho_dwg_b (in);
  style->height = ortho_dwg_bd (in);
  style->width_factor = ortho_dwg_bd (in);
  style->oblique = ortho_dwg_bd (in);
  ortho_dwg_bits_skip (in, "cd"); /* mirroring, and the height last used */
  style->font_file = ortho_dwg_text (object);
  style->big_font_file = ortho_dwg_text (object);
  return ortho_dwg_finish_record (object, ORTHO_TABLE_TEXT_STYLES, style);
}

/* An element with a text has the offset of that in place of a shape's number. */
static void
read_linetype_texts (OrthoDwgObject *object, OrthoLinetypeElement *elements, guint count)
{
  guint unit = object->version >= ORTHO_DWG_2007 ? 2 : 1, size = LINETYPE_TEXT_LENGTH * unit;

  for (guint i = 0; i < count; i++)
    if (elements[i].text && elements[i].shape < size)
      {
        OrthoDwgBits at = object->data;
        const GString *text;

        at.at += 8 * elements[i].shape;
        text = ortho_dwg_characters (object, &at, (size - elements[i].shape) / unit);
        elements[i].text = ortho_arena_string (object->arena, text->str, text->len);
        elements[i].shape = 0;
      }
}

gpointer
ortho_dwg_decode_linetype (OrthoDwgObject *object)
{
  OrthoLinetype *linetype =
      declare (object, ORTHO_TABLE_LINETYPES, ortho_dwg_read_record_name (object));
  OrthoDwgBits *in = &object->data;
  OrthoLinetypeElement *elements;

  linetype->description = ortho_dwg_text (object);
  ortho_dwg_bits_skip (in, "dc"); /* its length and alignment */
  linetype->n_elements = ortho_dwg_bits_expect (in, ortho_dwg_rc (in), 138);
  linetype->elements = elements =
      ortho_arena_new (object->arena, OrthoLinetypeElement, linetype->n_elements);
  for (guint i = 0; i < linetype->n_elements; i++)
    {
      OrthoLinetypeElement *element = &elements[i];
      guint flags;

      element->length = ortho_dwg_bd (in);
      element->shape = ortho_dwg_bs (in);
      element->offset = ortho_dwg_2rd (in);
      element->scale = ortho_dwg_bd (in);
      element->rotation = ortho_dwg_bd (in);
      flags = ortho_dwg_bs (in);
      element->absolute_rotation = flags & DASH_ABSOLUTE_ROTATION;
      element->text = flags & DASH_HAS_TEXT ? "" : NULL;
      if (flags & (DASH_HAS_TEXT | DASH_HAS_SHAPE))
        element->style = ortho_dwg_text_style (object);
      else
        ortho_dwg_handle (object);
    }
  read_linetype_texts (object, elements, linetype->n_elements);
  return linetype;
}

gpointer
ortho_dwg_decode_layer (OrthoDwgObject *object)
{
  OrthoLayer *layer = declare (object, ORTHO_TABLE_LAYERS, ortho_dwg_read_record_name (object));
  OrthoDwgBits *in = &object->data, ahead;
  const OrthoLinetype *linetype;
  OrthoColor color;

  if (object->version < ORTHO_DWG_2000)
    {
      layer->frozen = ortho_dwg_b (in);
      layer->off = ortho_dwg_b (in);
      ortho_dwg_b (in); /* frozen in new viewports */
      layer->locked = ortho_dwg_b (in);
      layer->unplotted = g_ascii_strcasecmp (layer->record.name, "Defpoints") == 0;
    }
  else
    {
      guint flags = ortho_dwg_bs (in);

      layer->frozen = flags & LAYER_FROZEN;
      layer->off = flags & LAYER_OFF;
      layer->locked = flags & LAYER_LOCKED;
      layer->unplotted = !(flags & LAYER_PLOTTED);
      layer->lineweight = ortho_dwg_lineweight (flags >> LAYER_LINEWEIGHT_SHIFT & 31);
      ortho_dwg_skip_handles (object,
                              object->version >= ORTHO_DWG_2007 ? 2 : 1); /* plot style, material */
    }

  ahead = *in;
  layer->off |= (gint16) ortho_dwg_bs (&ahead) < 0;
  color = ortho_dwg_color (object);
  if (ORTHO_COLOR_KIND (color) == ORTHO_COLOR_INDEX || ORTHO_COLOR_KIND (color) == ORTHO_COLOR_RGB)
    layer->color = color;
  if (layer->lineweight < 0)
    layer->lineweight = ORTHO_LINEWEIGHT_DEFAULT;
  if ((linetype = ortho_dwg_reference (object, ORTHO_DWG_LINETYPE)))
    layer->linetype = linetype;
  return ortho_dwg_finish_record (object, ORTHO_TABLE_LAYERS, layer);
}

gpointer
ortho_dwg_decode_dimstyle (OrthoDwgObject *object)
{
  OrthoDimStyle *style =
      declare (object, ORTHO_TABLE_DIM_STYLES, ortho_dwg_read_record_name (object));

  ortho_dwg_read_dim_variables (object, style);
  return ortho_dwg_finish_record (object, ORTHO_TABLE_DIM_STYLES, style);
}

static const OrthoLinetype *
read_element_linetype (OrthoDwgObject *object)
{
  const OrthoDwgReader *reader = object->worker->reader;
  const OrthoLinetype *linetype = NULL;
  guint place;

  if (object->version >= ORTHO_DWG_2018)
    linetype = ortho_dwg_reference (object, ORTHO_DWG_LINETYPE);
  else if ((place = ortho_dwg_bs (&object->data)) == LINETYPE_INDEX_BY_BLOCK)
    linetype = reader->standing_linetypes[ORTHO_LINETYPE_BY_BLOCK];
  else if (place < reader->linetype_order->len)
    linetype = ortho_dwg_find_value (object->worker,
                                     g_array_index (reader->linetype_order, OrthoHandle, place),
                                     ORTHO_DWG_LINETYPE);
  return linetype ? linetype : reader->standing_linetypes[ORTHO_LINETYPE_BY_LAYER];
}

static OrthoMLineCap
cap_from_flags (guint flags)
{
  return (OrthoMLineCap){ .square = flags & 1, .inner_arcs = flags & 2, .round = flags & 4 };
}

gpointer
ortho_dwg_decode_mlinestyle (OrthoDwgObject *object)
{
  OrthoMLineStyle *style = declare (object, ORTHO_TABLE_MLINE_STYLES, ortho_dwg_text (object));
  OrthoDwgBits *in = &object->data;
  OrthoMLineElement *elements;
  OrthoColor fill;
  guint flags;

  ortho_dwg_skip_text (object); /* description */
  flags = ortho_dwg_bs (in);
  fill = ortho_dwg_color (object);
  style->fill = flags & 1 ? fill : ORTHO_COLOR_NONE;
  style->show_miters = flags & 2;
  style->start_cap = cap_from_flags (flags >> 4);
  style->end_cap = cap_from_flags (flags >> 8);
  ortho_dwg_bits_skip (in, "dd"); /* the angles of the ends */

  style->n_elements = ortho_dwg_bits_expect (in, ortho_dwg_rc (in), 4);
  style->elements = elements =
      ortho_arena_new (object->arena, OrthoMLineElement, style->n_elements);
  for (guint i = 0; i < style->n_elements; i++)
    {
      elements[i].offset = ortho_dwg_bd (in);
      elements[i].color = ortho_dwg_color (object);
      elements[i].linetype = read_element_linetype (object);
    }
  return style;
}
