/* ortho-dxf-text.c: TEXT, MTEXT, attributes and shapes. */
#include "ortho-dxf-private.h"

#define MAX_COLUMNS 1000

static const OrthoTextStyle *
read_style (DxfReader *reader)
{
  return dxf_table_record (reader, ORTHO_TABLE_TEXT_STYLES, 7, reader->file->standard_style);
}

static double
read_height (const DxfReader *reader)
{
  return dxf_real (reader, 40, reader->file->drawing->header.text_size);
}

static guint8
read_choice (const DxfReader *reader, guint code, int first, int last)
{
  int value = dxf_integer (reader, code, first);

  return value >= first && value <= last ? value : first;
}

void
dxf_read_text (DxfReader *reader, OrthoEntity *entity)
{
  enum
  {
    BACKWARD = 2,
    UPSIDE_DOWN = 4
  };
  OrthoText *text = (OrthoText *) entity;
  int flags = dxf_integer (reader, 71, 0);

  text->text = dxf_string (reader, 1);
  text->style = read_style (reader);
  text->position = dxf_point (reader, 10);
  text->anchor = dxf_find (reader, 11) ? dxf_point (reader, 11) : text->position;
  text->elevation = dxf_real (reader, 30, reader->elevation);
  text->height = read_height (reader);
  text->rotation = dxf_angle (reader, 50);
  text->width_factor = dxf_real (reader, 41, 1);
  text->oblique = dxf_angle (reader, 51);
  text->horizontal = read_choice (reader, 72, ORTHO_ALIGN_LEFT, ORTHO_ALIGN_FIT);
  text->vertical = read_choice (reader, 73, ORTHO_VALIGN_BASELINE, ORTHO_VALIGN_TOP);
  text->backward = flags & BACKWARD;
  text->upside_down = flags & UPSIDE_DOWN;
}

/* A long text is cut into tags without regard for characters or escapes. */
static const char *
read_long_string (DxfReader *reader)
{
  GString *joined = reader->joined;

  if (!dxf_find (reader, 3))
    return dxf_string (reader, 1);
  g_string_truncate (joined, 0);
  for (const DxfTag *tag = reader->focus.begin; tag < reader->focus.end; tag++)
    if (tag->code == 3 || tag->code == 1)
      g_string_append_len (joined, tag->value, tag->length);
  return dxf_keep_string (reader, &(DxfTag){ .value = joined->str, .length = joined->len });
}

static void
read_paragraphs (DxfReader *reader, OrthoMText *mtext)
{
  enum
  {
    MASK = 1,
    MASK_IN_BACKGROUND = 2,
    FRAME = 16,
    TOP_TO_BOTTOM = 3,
    EXACT = 2
  };
  int mask = dxf_integer (reader, 90, 0);

  mtext->text = read_long_string (reader);
  mtext->style = read_style (reader);
  mtext->position = dxf_position (reader, 10);
  mtext->direction = dxf_vector (reader, 11, DXF_ZERO);
  mtext->height = read_height (reader);
  mtext->width = dxf_real (reader, 41, 0);
  mtext->stored_size = ortho_point (dxf_real (reader, 42, 0), dxf_real (reader, 43, 0));
  mtext->line_spacing = dxf_real (reader, 44, 1);
  mtext->exact_spacing = dxf_integer (reader, 73, 0) == EXACT;
  mtext->attachment = read_choice (reader, 71, 1, 9);
  mtext->vertical = dxf_integer (reader, 72, 0) == TOP_TO_BOTTOM;
  mtext->framed = mask & FRAME;
  mtext->mask_scale = dxf_real (reader, 45, 1.5);
  if (mask & MASK_IN_BACKGROUND)
    mtext->mask = ORTHO_COLOR_BACKGROUND;
  else
    mtext->mask =
        mask & MASK ? dxf_color (reader, 63, 421, ORTHO_COLOR_BACKGROUND) : ORTHO_COLOR_NONE;

  /* After the start of the columns, this code is their heights. */
  reader->focus.end = dxf_from (reader, 75).begin;
  mtext->rotation = dxf_angle (reader, 50);
}

static const OrthoMTextColumns *
read_columns (DxfReader *reader)
{
  OrthoMTextColumns columns = {
    .width = dxf_real (reader, 44, 0),
    .gutter = dxf_real (reader, 45, 0),
    .height = dxf_real (reader, 41, 0),
    .reversed = dxf_integer (reader, 74, 0),
  };
  double count = dxf_integer (reader, 72, 0);
  guint n_heights;
  const double *heights = dxf_reals (reader, 46, &n_heights);

  /* Columns of automatic height are not counted, but their whole width is given. */
  if (count <= 0)
    count = round ((dxf_real (reader, 42, 0) + columns.gutter) / (columns.width + columns.gutter));
  if (!dxf_integer (reader, 71, 0) || !(count >= 1 && count <= MAX_COLUMNS && columns.width > 0))
    return NULL;
  columns.count = count;
  columns.heights = n_heights >= columns.count ? heights : NULL;
  return ortho_arena_copy (&reader->arena, &columns, sizeof columns);
}

void
dxf_read_mtext (DxfReader *reader, OrthoEntity *entity)
{
  OrthoMText *mtext = (OrthoMText *) entity;

  read_paragraphs (reader, mtext);
  if (reader->embedded.begin < reader->embedded.end)
    {
      dxf_focus (reader, reader->embedded);
      mtext->columns = read_columns (reader);
    }
}

void
dxf_read_attribute (DxfReader *reader, OrthoEntity *entity)
{
  enum
  {
    INVISIBLE = 1,
    CONSTANT = 2
  };
  OrthoAttribute *attribute = (OrthoAttribute *) entity;
  int flags = dxf_integer (reader, 70, 0);
  guint8 vertical = read_choice (reader, 74, ORTHO_VALIGN_BASELINE, ORTHO_VALIGN_TOP);
  const DxfTag *own_part = dxf_span_find_named (
      reader->focus, 100,
      entity->type == ORTHO_ENTITY_ATTRIB ? "AcDbAttribute" : "AcDbAttributeDefinition");

  attribute->tag = dxf_string (reader, 2);
  attribute->invisible = flags & INVISIBLE;
  attribute->constant = flags & CONSTANT;

  /* From 2018 on the attribute's own part uses codes of the text's for other things. */
  if (strcmp (reader->file->drawing->header.version, "AC1032") >= 0
      && dxf_from (reader, 1).begin < own_part)
    reader->focus.end = own_part;
  dxf_read_text (reader, entity);
  attribute->text.vertical = vertical;

  if (reader->embedded.begin < reader->embedded.end)
    {
      OrthoMText *mtext = ortho_arena_new (&reader->arena, OrthoMText, 1);

      mtext->entity = (OrthoEntity){ .traits = entity->traits,
                                     .handle = entity->handle,
                                     .type = ORTHO_ENTITY_MTEXT };
      dxf_focus (reader, reader->embedded);
      read_paragraphs (reader, mtext);
      if (!dxf_find (reader, 7))
        mtext->style = attribute->text.style;
      attribute->mtext = mtext;
    }
}

void
dxf_read_shape (DxfReader *reader, OrthoEntity *entity)
{
  OrthoShape *shape = (OrthoShape *) entity;

  shape->name = dxf_string (reader, 2);
  shape->position = dxf_position (reader, 10);
  shape->size = dxf_real (reader, 40, 1);
  shape->rotation = dxf_angle (reader, 50);
  shape->width_factor = dxf_real (reader, 41, 1);
  shape->oblique = dxf_angle (reader, 51);
}
