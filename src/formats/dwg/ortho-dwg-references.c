/* The entities that show something stored elsewhere, and those that are not decoded. */
#include "ortho-dwg-decode.h"

#define VIEWPORT_PERSPECTIVE 1
#define VIEWPORT_CLIPPED 0x10000
#define VIEWPORT_OFF 0x20000

enum
{
  IMAGE_SHOWN = 1,

  IMAGE_CLIPPED = 4,
  IMAGE_TRANSPARENT = 8,
};

#define CLIP_RECTANGLE 1

static OrthoVector
read_scale (OrthoDwgObject *object)
{
  OrthoDwgBits *in = &object->data;
  OrthoVector scale;
  guint form;

  if (object->version < ORTHO_DWG_2000)
    return ortho_dwg_3bd (in);

  /* The low bit says that x is 1, and the high one that y and z equal x. */
  form = ortho_dwg_bb (in);
  scale.x = form & 1 ? 1 : ortho_dwg_rd (in);
  scale.y = form & 2 ? scale.x : ortho_dwg_dd (in, scale.x);
  scale.z = form & 2 ? scale.x : ortho_dwg_dd (in, scale.x);
  return scale;
}

static void
read_attributes (OrthoDwgObject *object, guint count, OrthoInsertExtras *extras)
{
  OrthoDwgMembers members = ortho_dwg_members (object, count);
  GPtrArray *attributes = object->worker->members;
  OrthoDwgObject member;

  g_ptr_array_set_size (attributes, 0);
  while (ortho_dwg_members_open_next (&members, object->worker, &member))
    {
      OrthoEntity *attribute;

      if (member.kind != ORTHO_DWG_ATTRIB)
        continue;
      attribute = ortho_dwg_decode_attribute (&member);
      if (ortho_dwg_failed (&member))
        ortho_dwg_report_damaged (object->worker, member.handle);
      else
        {
          ortho_dwg_finish_entity (&member, attribute);
          g_ptr_array_add (attributes, attribute);
        }
    }
  extras->n_attributes = attributes->len;
  extras->attributes =
      ortho_arena_copy (object->arena, attributes->pdata, attributes->len * sizeof (gpointer));
}

/* A table starts as a reference to the block that holds its picture. */
gpointer
ortho_dwg_decode_insert (OrthoDwgObject *object)
{
  OrthoInsert *insert = ortho_dwg_new_entity (
      object, OrthoInsert,
      object->kind == ORTHO_DWG_TABLE ? ORTHO_ENTITY_TABLE : ORTHO_ENTITY_INSERT);
  OrthoInsertExtras extras = { .columns = 1, .rows = 1 };
  OrthoDwgBits *in = &object->data;
  bool has_attributes;
  guint count;

  insert->position = ortho_dwg_3bd (in);
  insert->scale = read_scale (object);
  insert->rotation = ortho_dwg_bd (in);
  object->traits.extrusion = ortho_dwg_3bd (in);
  has_attributes = ortho_dwg_b (in);
  count = has_attributes && object->version >= ORTHO_DWG_2004 ? ortho_dwg_bl (in) : 0;
  if (object->kind == ORTHO_DWG_MINSERT)
    {
      guint columns = ortho_dwg_bs (in), rows = ortho_dwg_bs (in);

      extras.columns = MAX (columns, 1);
      extras.rows = MAX (rows, 1);
      extras.spacing = ortho_dwg_2bd (in);
    }

  insert->block = ortho_dwg_reference (object, ORTHO_DWG_BLOCK_RECORD);
  if (!insert->block)
    insert->block = ortho_drawing_ensure (object->worker->reader->drawing, ORTHO_TABLE_BLOCKS, "");
  if (has_attributes)
    read_attributes (object, count, &extras);
  if (extras.n_attributes > 0 || extras.columns > 1 || extras.rows > 1)
    insert->extras = ortho_arena_copy (object->arena, &extras, sizeof extras);
  return insert;
}

/* Before 2000, the view is in its extended data. */
gpointer
ortho_dwg_decode_viewport (OrthoDwgObject *object)
{
  OrthoViewport *viewport = ortho_dwg_new_entity (object, OrthoViewport, ORTHO_ENTITY_VIEWPORT);
  OrthoLinks *links = object->worker->reader->links;
  OrthoDwgBits *in = &object->data;
  guint frozen, flags;

  viewport->center = ortho_vector_xy (ortho_dwg_3bd (in));
  viewport->size = ortho_dwg_2bd (in);
  viewport->view_direction = ORTHO_VECTOR_UP;
  viewport->is_paper = g_atomic_int_get (&ortho_dwg_find (object->worker, object->handle)->claims)
                       & ORTHO_DWG_CLAIM_PAPER_VIEW;
  if (object->version < ORTHO_DWG_2000)
    return viewport;

  viewport->view_target = ortho_dwg_3bd (in);
  viewport->view_direction = ortho_dwg_3bd (in);
  viewport->twist = ortho_dwg_bd (in);
  viewport->view_height = ortho_dwg_bd (in);
  ortho_dwg_bits_skip (in, "dddd"); /* lens, clipping planes and snap angle */
  viewport->view_center = ortho_dwg_2rd (in);
  ortho_dwg_bits_skip (in,
                       object->version >= ORTHO_DWG_2007 ? "222ss" : "222s"); /* snap and grid */
  frozen = ortho_dwg_expect_handles (object, ortho_dwg_bl (in));
  flags = ortho_dwg_bl (in);
  viewport->perspective = flags & VIEWPORT_PERSPECTIVE;
  viewport->off = flags & VIEWPORT_OFF;

  for (guint i = 0; i < frozen; i++)
    ortho_links_freeze_in_viewport (links, viewport, ortho_dwg_handle (object));
  if (flags & VIEWPORT_CLIPPED)
    ortho_links_set_viewport_clip (links, viewport, ortho_dwg_handle (object));
  return viewport;
}

gpointer
ortho_dwg_decode_image (OrthoDwgObject *object)
{
  OrthoImage *image = ortho_dwg_new_entity (object, OrthoImage,
                                            object->kind == ORTHO_DWG_IMAGE ? ORTHO_ENTITY_IMAGE
                                                                            : ORTHO_ENTITY_WIPEOUT);
  OrthoDwgBits *in = &object->data;
  guint flags, count;
  bool clipped;

  image->path = "";
  ortho_dwg_bl (in); /* version */
  image->position = ortho_dwg_3bd (in);
  image->u = ortho_dwg_3bd (in);
  image->v = ortho_dwg_3bd (in);
  image->size = ortho_dwg_2rd (in);
  flags = ortho_dwg_bs (in);
  image->hidden = !(flags & IMAGE_SHOWN);
  image->use_transparency = flags & IMAGE_TRANSPARENT;
  clipped = ortho_dwg_b (in) && flags & IMAGE_CLIPPED;
  image->brightness = ortho_dwg_rc (in);
  image->contrast = ortho_dwg_rc (in);
  image->fade = ortho_dwg_rc (in);
  image->clip_inverted = object->version >= ORTHO_DWG_2010 && ortho_dwg_b (in);

  count = ortho_dwg_bs (in) == CLIP_RECTANGLE ? 2 : ortho_dwg_bl (in);
  if (clipped || object->kind == ORTHO_DWG_WIPEOUT)
    {
      image->n_clip = count;
      image->clip = ortho_dwg_raw_points (object, count);
    }
  if (object->kind == ORTHO_DWG_IMAGE)
    ortho_links_set_image_definition (object->worker->reader->links, image,
                                      ortho_dwg_handle (object));
  return image;
}

gpointer
ortho_dwg_decode_other (OrthoDwgObject *object)
{
  OrthoOther *other = ortho_dwg_new_entity (object, OrthoOther, ORTHO_ENTITY_OTHER);

  other->type_name = ortho_dwg_index_type_name (&object->worker->reader->index, object->type);
  other->frame = ORTHO_BOX_EMPTY;
  other->proxy_size = ortho_dwg_bits_left (&object->picture) / 8;
  if (other->proxy_size > 0)
    {
      guint8 *picture = ortho_arena_alloc (object->arena, other->proxy_size);

      ortho_dwg_bits_copy (&object->picture, picture, other->proxy_size);
      other->proxy_graphics = picture;
    }
  return other;
}

/* Only a clipped one says where it lies. */
gpointer
ortho_dwg_decode_underlay (OrthoDwgObject *object)
{
  OrthoOther *underlay = ortho_dwg_decode_other (object);
  OrthoDwgBits *in = &object->data;
  OrthoVector position, scale;
  OrthoTransform place;
  double rotation;

  object->traits.extrusion = ortho_dwg_3bd (in);
  position = ortho_dwg_3bd (in);
  rotation = ortho_dwg_bd (in);
  scale = ortho_dwg_3bd (in);
  ortho_dwg_bits_skip (in, "ccc"); /* flags, contrast and fade */

  place = ortho_transform_place (ortho_vector_xy (position), rotation, scale.x, scale.y);
  for (guint count = ortho_dwg_count (object, 128); count > 0; count--)
    underlay->frame =
        ortho_box_include (underlay->frame, ortho_transform_point (&place, ortho_dwg_2rd (in)));
  return underlay;
}

/* Its data starts with a version and the four corners. */
gpointer
ortho_dwg_decode_ole (OrthoDwgObject *object)
{
  OrthoOther *ole = ortho_dwg_decode_other (object);
  OrthoDwgBits *in = &object->data, data;

  ortho_dwg_bits_skip (in, object->version >= ORTHO_DWG_2000 ? "ss" : "s");
  data = ortho_dwg_bits_split (in, ortho_dwg_bl (in));
  ortho_dwg_rs (&data);
  for (guint i = 0; i < 4 && ortho_dwg_bits_expect (&data, 3, 64); i++)
    ole->frame = ortho_box_include (ole->frame, ortho_vector_xy (ortho_dwg_3rd (&data)));
  return ole;
}
