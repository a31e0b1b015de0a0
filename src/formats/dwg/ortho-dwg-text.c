/* Text, attributes and shapes. */
#include "ortho-dwg-decode.h"

/* From 2000 on, the fields of a text that are left out. */
enum
{
  NO_ELEVATION = 1,
  NO_ANCHOR = 2,
  NO_OBLIQUE = 4,
  NO_ROTATION = 8,
  NO_WIDTH_FACTOR = 16,
  NO_MIRROR = 32,
  NO_HORIZONTAL = 64,
  NO_VERTICAL = 128,
};

enum
{
  MASK_USED = 1,
  MASK_BACKGROUND = 2,
  MASK_FRAME = 16,
};

#define FLOW_VERTICAL 3
#define SPACING_EXACT 2
#define COLUMNS_DYNAMIC 2
#define ATTRIBUTE_SINGLE_LINE 1

static void
read_text_r13 (OrthoDwgObject *object, OrthoText *text)
{
  OrthoDwgBits *in = &object->data;

  text->elevation = ortho_dwg_bd (in);
  text->position = ortho_dwg_2rd (in);
  text->anchor = ortho_dwg_2rd (in);
  ortho_dwg_extrusion (object);
  ortho_dwg_thickness (object);
  text->oblique = ortho_dwg_bd (in);
  text->rotation = ortho_dwg_bd (in);
  text->height = ortho_dwg_bd (in);
  text->width_factor = ortho_dwg_bd (in);
}

static void
read_text_2000 (OrthoDwgObject *object, OrthoText *text, guint absent)
{
  OrthoDwgBits *in = &object->data;

  text->elevation = absent & NO_ELEVATION ? 0 : ortho_dwg_rd (in);
  text->position = ortho_dwg_2rd (in);
  text->anchor = absent & NO_ANCHOR ? ortho_point (0, 0) : ortho_dwg_2dd (in, text->position);
  ortho_dwg_extrusion (object);
  ortho_dwg_thickness (object);
  text->oblique = absent & NO_OBLIQUE ? 0 : ortho_dwg_rd (in);
  text->rotation = absent & NO_ROTATION ? 0 : ortho_dwg_rd (in);
  text->height = ortho_dwg_rd (in);
  text->width_factor = absent & NO_WIDTH_FACTOR ? 1 : ortho_dwg_rd (in);
}

static void
read_text (OrthoDwgObject *object, OrthoText *text)
{
  OrthoDwgBits *in = &object->data;
  guint absent = object->version >= ORTHO_DWG_2000 ? ortho_dwg_rc (in) : 0;
  guint mirror, horizontal, vertical;

  if (object->version >= ORTHO_DWG_2000)
    read_text_2000 (object, text, absent);
  else
    read_text_r13 (object, text);
  text->text = ortho_dwg_text (object);
  mirror = absent & NO_MIRROR ? 0 : ortho_dwg_bs (in);
  horizontal = absent & NO_HORIZONTAL ? 0 : ortho_dwg_bs (in);
  vertical = absent & NO_VERTICAL ? 0 : ortho_dwg_bs (in);
  text->style = ortho_dwg_text_style (object);

  text->backward = mirror & 2;
  text->upside_down = mirror & 4;
  text->horizontal = horizontal <= ORTHO_ALIGN_FIT ? horizontal : ORTHO_ALIGN_LEFT;
  text->vertical = vertical <= ORTHO_VALIGN_TOP ? vertical : ORTHO_VALIGN_BASELINE;
  if (!text->horizontal && !text->vertical)
    text->anchor = text->position;
}

gpointer
ortho_dwg_decode_text (OrthoDwgObject *object)
{
  OrthoText *text = ortho_dwg_new_entity (object, OrthoText, ORTHO_ENTITY_TEXT);

  read_text (object, text);
  return text;
}

static void
read_mask (OrthoDwgObject *object, OrthoMText *mtext)
{
  guint flags = ortho_dwg_bl (&object->data);
  OrthoColor color;

  mtext->framed = flags & MASK_FRAME;
  if (!(flags & MASK_USED) && !(mtext->framed && object->version >= ORTHO_DWG_2018))
    return;
  mtext->mask_scale = ortho_dwg_bd (&object->data);
  color = ortho_dwg_color (object);
  ortho_dwg_bl (&object->data); /* transparency */
  if (flags & MASK_USED)
    mtext->mask = flags & MASK_BACKGROUND ? ORTHO_COLOR_BACKGROUND : color;
}

/* From 2018 on. They follow a second copy of the text's place and size. */
static const OrthoMTextColumns *
read_columns (OrthoDwgObject *object, double height)
{
  OrthoMTextColumns columns = { .height = height };
  OrthoDwgBits *in = &object->data;
  double *heights = NULL;
  bool equal_heights;
  guint kind;

  ortho_dwg_handle (object);
  ortho_dwg_bits_skip (in, "sbl33dddd");
  kind = ortho_dwg_bs (in);
  if (kind == 0)
    return NULL;

  columns.count = ortho_dwg_bl (in);
  columns.width = ortho_dwg_bd (in);
  columns.gutter = ortho_dwg_bd (in);
  equal_heights = ortho_dwg_b (in);
  columns.reversed = ortho_dwg_b (in);
  if (kind == COLUMNS_DYNAMIC && !equal_heights)
    columns.heights = heights = ortho_dwg_doubles (object, columns.count);
  for (guint i = 0; heights && i < columns.count; i++)
    heights[i] = MAX (heights[i], 0); /* the last may be negative, for no limit */
  return ortho_arena_copy (object->arena, &columns, sizeof columns);
}

static OrthoPoint
read_extents (OrthoDwgBits *in)
{
  double height = ortho_dwg_bd (in);

  return ortho_point (ortho_dwg_bd (in), height);
}

gpointer
ortho_dwg_decode_mtext (OrthoDwgObject *object)
{
  OrthoMText *mtext = ortho_dwg_new_entity (object, OrthoMText, ORTHO_ENTITY_MTEXT);
  OrthoDwgBits *in = &object->data;
  double box_height;
  guint attachment;

  mtext->position = ortho_dwg_3bd (in);
  object->traits.extrusion = ortho_dwg_3bd (in);
  mtext->direction = ortho_dwg_3bd (in);
  mtext->width = ortho_dwg_bd (in);
  box_height = object->version >= ORTHO_DWG_2007 ? ortho_dwg_bd (in) : 0;
  mtext->height = ortho_dwg_bd (in);
  attachment = ortho_dwg_bs (in);
  mtext->attachment = attachment >= 1 && attachment <= 9 ? attachment : 1;
  mtext->vertical = ortho_dwg_bs (in) == FLOW_VERTICAL;
  mtext->stored_size = read_extents (in);

  /* AutoCAD's DXF lacks the extents. They are kept only where a stand-in font could otherwise wrap
   * differently, so that other text looks the same from either format. */
  if (mtext->width <= 0)
    mtext->stored_size = ortho_point (0, 0);
  mtext->text = ortho_dwg_text (object);
  mtext->style = ortho_dwg_text_style (object);

  mtext->line_spacing = 1;
  mtext->mask_scale = 1.5;
  mtext->mask = ORTHO_COLOR_NONE;
  if (object->version >= ORTHO_DWG_2000)
    {
      mtext->exact_spacing = ortho_dwg_bs (in) == SPACING_EXACT;
      mtext->line_spacing = ortho_dwg_bd (in);
      ortho_dwg_b (in);
    }
  if (object->version >= ORTHO_DWG_2004)
    read_mask (object, mtext);
  if (object->version >= ORTHO_DWG_2018 && ortho_dwg_b (in))
    mtext->columns = read_columns (object, box_height);
  return mtext;
}

OrthoPoint
ortho_dwg_read_mtext_extents (OrthoDwgObject *object)
{
  ortho_dwg_bits_skip (&object->data, object->version >= ORTHO_DWG_2007 ? "333dddss" : "333ddss");
  return read_extents (&object->data);
}

/* It has traits of its own, but shows with those of the attribute. */
static const OrthoMText *
read_embedded_mtext (OrthoDwgObject *object)
{
  OrthoTraits traits = object->traits;
  OrthoMText *mtext;
  guint size;

  ortho_dwg_read_traits (object);
  mtext = ortho_dwg_decode_mtext (object);
  object->traits = traits;
  mtext->entity.traits = ortho_traits_intern (&object->worker->traits, &traits);

  size = ortho_dwg_bs (&object->data); /* of its data for other scales */
  if (size > 0)
    {
      ortho_dwg_bits_split (&object->data, size);
      ortho_dwg_bs (&object->data);
    }
  return mtext;
}

gpointer
ortho_dwg_decode_attribute (OrthoDwgObject *object)
{
  OrthoAttribute *attribute = ortho_dwg_new_entity (
      object, OrthoAttribute,
      object->kind == ORTHO_DWG_ATTRIB ? ORTHO_ENTITY_ATTRIB : ORTHO_ENTITY_ATTDEF);
  OrthoDwgBits *in = &object->data;
  guint flags;

  read_text (object, &attribute->text);
  if (object->version >= ORTHO_DWG_2010)
    ortho_dwg_rc (in); /* version */
  if (object->version >= ORTHO_DWG_2018 && ortho_dwg_rc (in) > ATTRIBUTE_SINGLE_LINE)
    attribute->mtext = read_embedded_mtext (object);

  attribute->tag = ortho_dwg_text (object);
  ortho_dwg_bs (in); /* field length */
  flags = ortho_dwg_rc (in);
  attribute->invisible = flags & 1;
  attribute->constant = flags & 2;
  return attribute;
}

gpointer
ortho_dwg_decode_shape (OrthoDwgObject *object)
{
  OrthoShape *shape = ortho_dwg_new_entity (object, OrthoShape, ORTHO_ENTITY_SHAPE);
  OrthoDwgBits *in = &object->data;

  shape->name = "";
  shape->position = ortho_dwg_3bd (in);
  shape->size = ortho_dwg_bd (in);
  shape->rotation = ortho_dwg_bd (in);
  shape->width_factor = ortho_dwg_bd (in);
  shape->oblique = ortho_dwg_bd (in);
  object->traits.thickness = ortho_dwg_bd (in);
  shape->number = ortho_dwg_bs (in);
  object->traits.extrusion = ortho_dwg_3bd (in);
  shape->style = ortho_dwg_reference (object, ORTHO_DWG_STYLE);
  return shape;
}
