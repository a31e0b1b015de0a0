/* ortho-dxf-references.c: entities that show something stored elsewhere, and unknown ones. */
#include "ortho-dxf-private.h"

#define OTHER_TYPE_NAMES (ORTHO_N_TABLES + 1)

static const OrthoBlock *
read_block (DxfReader *reader)
{
  const OrthoBlock *block = dxf_table_record (reader, ORTHO_TABLE_BLOCKS, 2, NULL);

  return block ? block : ortho_drawing_ensure (reader->file->drawing, ORTHO_TABLE_BLOCKS, "");
}

static OrthoInsertExtras *
ensure_extras (DxfReader *reader, OrthoInsert *insert)
{
  if (!insert->extras)
    insert->extras =
        ortho_arena_copy (&reader->arena, &(OrthoInsertExtras){ .columns = 1, .rows = 1 },
                          sizeof (OrthoInsertExtras));
  return (OrthoInsertExtras *) insert->extras;
}

void
dxf_read_insert (DxfReader *reader, OrthoEntity *entity)
{
  OrthoInsert *insert = (OrthoInsert *) entity;
  int columns = dxf_integer (reader, 70, 1), rows = dxf_integer (reader, 71, 1);

  insert->block = read_block (reader);
  insert->position = dxf_position (reader, 10);
  insert->scale =
      (OrthoVector){ dxf_real (reader, 41, 1), dxf_real (reader, 42, 1), dxf_real (reader, 43, 1) };
  insert->rotation = dxf_angle (reader, 50);
  if (columns > 1 || rows > 1)
    {
      OrthoInsertExtras *extras = ensure_extras (reader, insert);

      extras->columns = MAX (columns, 1);
      extras->rows = MAX (rows, 1);
      extras->spacing = ortho_point (dxf_real (reader, 44, 0), dxf_real (reader, 45, 0));
    }
}

void
dxf_read_attributes (DxfReader *reader, OrthoEntity *entity)
{
  GPtrArray *attributes = reader->attributes;
  OrthoInsertExtras *extras;
  const DxfType *type;

  while (reader->has_record && (type = dxf_record_type (reader))->type == ORTHO_ENTITY_ATTRIB)
    {
      dxf_focus_record (reader);
      g_ptr_array_add (attributes, dxf_read_entity (reader, type));
    }
  if (attributes->len == 0)
    return;
  extras = ensure_extras (reader, (OrthoInsert *) entity);
  extras->attributes =
      ortho_arena_copy (&reader->arena, attributes->pdata, attributes->len * sizeof (gpointer));
  extras->n_attributes = attributes->len;
  g_ptr_array_set_size (attributes, 0);
}

void
dxf_read_table (DxfReader *reader, OrthoEntity *entity)
{
  OrthoInsert *table = (OrthoInsert *) entity;
  OrthoSpace own = ortho_space_from_extrusion (entity->traits->extrusion);
  OrthoVector direction = dxf_vector (reader, 11, own.x_axis);

  table->block = read_block (reader);
  if (!dxf_find (reader, 2))
    ortho_links_refer (reader->file->links, ORTHO_TABLE_BLOCKS, dxf_handle (reader, 343),
                       &table->block);
  table->position = dxf_position (reader, 10);
  table->scale = (OrthoVector){ 1, 1, 1 };
  table->rotation =
      atan2 (ortho_vector_dot (direction, own.y_axis), ortho_vector_dot (direction, own.x_axis));
}

void
dxf_read_viewport (DxfReader *reader, OrthoEntity *entity)
{
  enum
  {
    PERSPECTIVE = 1,
    CLIPPED = 0x10000,
    OFF = 0x20000
  };
  OrthoViewport *viewport = (OrthoViewport *) entity;
  int flags = dxf_integer (reader, 90, CLIPPED), number = dxf_integer (reader, 69, 2);

  viewport->center = dxf_point (reader, 10);
  viewport->size = ortho_point (dxf_real (reader, 40, 0), dxf_real (reader, 41, 0));
  viewport->view_center = dxf_point (reader, 12);
  viewport->view_direction = dxf_vector (reader, 16, ORTHO_VECTOR_UP);
  viewport->view_target = dxf_vector (reader, 17, DXF_ZERO);
  viewport->view_height = dxf_real (reader, 45, viewport->size.y);
  viewport->twist = dxf_angle (reader, 51);
  viewport->perspective = flags & PERSPECTIVE;

  /* On a sheet that was not open, every viewport has number 0 and status 0. dxf_fill_blocks()
   * leaves only the first of each sheet as the paper's. */
  viewport->is_paper = number == 0 || number == 1;
  viewport->off = (flags & OFF) || (number != 0 && dxf_integer (reader, 68, 1) == 0);

  if (flags & CLIPPED)
    ortho_links_set_viewport_clip (reader->file->links, viewport, dxf_handle (reader, 340));
  for (const DxfTag *tag = reader->focus.begin; tag < reader->focus.end; tag++)
    if (tag->code == 331 || tag->code == 341)
      ortho_links_freeze_in_viewport (reader->file->links, viewport, dxf_tag_handle (tag));
}

void
dxf_read_image (DxfReader *reader, OrthoEntity *entity)
{
  enum
  {
    SHOWN = 1,
    CLIPPED = 4,
    TRANSPARENT = 8
  };
  OrthoImage *image = (OrthoImage *) entity;
  int flags = dxf_integer (reader, 70, SHOWN | CLIPPED);

  image->path = "";
  if (entity->type == ORTHO_ENTITY_IMAGE)
    ortho_links_set_image_definition (reader->file->links, image, dxf_handle (reader, 340));
  image->position = dxf_position (reader, 10);
  image->u = dxf_vector (reader, 11, DXF_RIGHT);
  image->v = dxf_vector (reader, 12, (OrthoVector){ 0, 1, 0 });
  image->size = ortho_point (dxf_real (reader, 13, 1), dxf_real (reader, 23, 1));
  image->brightness = dxf_integer (reader, 281, 50);
  image->contrast = dxf_integer (reader, 282, 50);
  image->fade = dxf_integer (reader, 283, 0);
  image->hidden = !(flags & SHOWN);
  image->use_transparency = flags & TRANSPARENT;
  image->clip_inverted = dxf_integer (reader, 290, 0);
  if (entity->type == ORTHO_ENTITY_WIPEOUT || ((flags & CLIPPED) && dxf_integer (reader, 280, 0)))
    image->clip = dxf_points (reader, 14, &image->n_clip);
  if (image->n_clip > 3 && ortho_point_equal (image->clip[0], image->clip[image->n_clip - 1]))
    image->n_clip--;
}

/* The first binary data that follows its size directly. */
static void
read_proxy_graphics (DxfReader *reader, OrthoOther *other)
{
  DxfSpan data = dxf_from (reader, 310);
  g_autoptr (GByteArray) bytes = NULL;

  if (data.begin == data.end || (data.begin[-1].code != 92 && data.begin[-1].code != 160))
    return;
  bytes = g_byte_array_new ();
  for (; data.begin < data.end && data.begin->code == 310; data.begin++)
    dxf_tag_append_bytes (data.begin, bytes);
  other->proxy_graphics = ortho_arena_copy (&reader->arena, bytes->data, bytes->len);
  other->proxy_size = bytes->len;
}

/* An underlay's size is in the file that it shows, but its clip is here. */
static OrthoBox
read_underlay_frame (DxfReader *reader)
{
  OrthoPoint position = dxf_point (reader, 10),
             along = ortho_point_polar (dxf_angle (reader, 50), 1);
  OrthoPoint scale = ortho_point (dxf_real (reader, 41, 1), dxf_real (reader, 42, 1));
  OrthoBox frame = ORTHO_BOX_EMPTY;
  guint count;
  const OrthoPoint *clip = dxf_points (reader, 11, &count);

  for (guint i = 0; i < count; i++)
    frame = ortho_box_include (
        frame, ortho_point_step (ortho_point_step (position, along, clip[i].x * scale.x),
                                 ortho_point_perp (along), clip[i].y * scale.y));
  return frame;
}

void
dxf_read_other (DxfReader *reader, OrthoEntity *entity)
{
  OrthoOther *other = (OrthoOther *) entity;
  gconstpointer *name = dxf_recall (reader, OTHER_TYPE_NAMES, reader->focus.begin);

  if (!*name)
    {
      g_autofree char *upper = g_ascii_strup (dxf_name (reader, reader->focus.begin), -1);

      *name = ortho_arena_string (&reader->arena, upper, strlen (upper));
    }
  other->type_name = *name;
  other->frame = ORTHO_BOX_EMPTY;
  read_proxy_graphics (reader, other);
  if (strcmp (other->type_name, "OLE2FRAME") == 0 && dxf_find (reader, 11))
    other->frame = ortho_box_between (dxf_point (reader, 10), dxf_point (reader, 11));
  else if (g_str_has_suffix (other->type_name, "UNDERLAY"))
    other->frame = read_underlay_frame (reader);
}
