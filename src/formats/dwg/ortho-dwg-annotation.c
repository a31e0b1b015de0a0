/* Dimensions, leaders and tolerance frames. */
#include "ortho-dwg-decode.h"

#define LEADER_WITHOUT_ANNOTATION 3

/* A leader that meets its text more steeply than this ends in a hook. */
#define HOOK_ANGLE (15 * ORTHO_DEGREE)

/* The fields that follow the common ones. A letter is a point: d definition, f first, s second,
 * v vertex, e extra. A capital is a number: A angle, O oblique, L leader length; or X, the axis. */
static const struct
{
  OrthoDwgKind stored;
  OrthoDimensionKind kind;
  const char *fields;
} dimension_layouts[] = {
  { ORTHO_DWG_DIMENSION_LINEAR, ORTHO_DIMENSION_LINEAR, "fsdOA" },
  { ORTHO_DWG_DIMENSION_ALIGNED, ORTHO_DIMENSION_ALIGNED, "fsdO" },
  { ORTHO_DWG_DIMENSION_2_LINE, ORTHO_DIMENSION_ANGULAR, "efsvd" },
  { ORTHO_DWG_DIMENSION_DIAMETER, ORTHO_DIMENSION_DIAMETER, "vdL" },
  { ORTHO_DWG_DIMENSION_RADIUS, ORTHO_DIMENSION_RADIUS, "dvL" },
  { ORTHO_DWG_DIMENSION_3_POINT, ORTHO_DIMENSION_ANGULAR_3_POINT, "dfsv" },
  { ORTHO_DWG_DIMENSION_ORDINATE, ORTHO_DIMENSION_ORDINATE, "dfsX" },
  { ORTHO_DWG_DIMENSION_ARC, ORTHO_DIMENSION_ARC_LENGTH, "dfsv" },
  { ORTHO_DWG_DIMENSION_JOGGED, ORTHO_DIMENSION_JOGGED_RADIUS, "dvLfs" },
};

static void
read_dimension_field (OrthoDwgBits *in, OrthoDimension *dimension, char field)
{
  switch (field)
    {
    case 'd':
      dimension->definition = ortho_dwg_3bd (in);
      break;
    case 'f':
      dimension->first = ortho_dwg_3bd (in);
      break;
    case 's':
      dimension->second = ortho_dwg_3bd (in);
      break;
    case 'v':
      dimension->vertex = ortho_dwg_3bd (in);
      break;
    case 'e':
      dimension->extra = ortho_vector_at (ortho_dwg_2rd (in), dimension->text_middle.z);
      break;
    case 'A':
      dimension->angle = ortho_dwg_bd (in);
      break;
    case 'O':
      dimension->oblique = ortho_dwg_bd (in);
      break;
    case 'L':
      dimension->leader_length = ortho_dwg_bd (in);
      break;
    default:
      dimension->ordinate_is_x = ortho_dwg_rc (in) & 1;
    }
}

gpointer
ortho_dwg_decode_dimension (OrthoDwgObject *object)
{
  OrthoDimension *dimension = ortho_dwg_new_entity (object, OrthoDimension, ORTHO_ENTITY_DIMENSION);
  OrthoDwgBits *in = &object->data;
  OrthoPoint text_middle;
  guint layout = 0;

  if (object->version >= ORTHO_DWG_2010)
    ortho_dwg_rc (in); /* version */
  object->traits.extrusion = ortho_dwg_3bd (in);
  text_middle = ortho_dwg_2rd (in);
  dimension->text_middle = ortho_vector_at (text_middle, ortho_dwg_bd (in));
  dimension->has_text_middle = true;
  dimension->text_moved = !(ortho_dwg_rc (in) & 1);
  dimension->text = ortho_dwg_text (object);
  dimension->text_rotation = ortho_dwg_bd (in);
  dimension->horizontal_direction = ortho_dwg_bd (in);
  ortho_dwg_bits_skip (in, "3d"); /* the scale and rotation of its block, which DXF lacks too */

  dimension->attachment = 5;
  dimension->measurement = NAN;
  if (object->version >= ORTHO_DWG_2000)
    {
      guint attachment = ortho_dwg_bs (in);

      if (attachment >= 1 && attachment <= 9)
        dimension->attachment = attachment;
      ortho_dwg_bits_skip (in, "sd"); /* line spacing */
      dimension->measurement = ortho_dwg_bd (in);
    }
  if (object->version >= ORTHO_DWG_2007)
    ortho_dwg_bits_skip (in, "bbb"); /* flipped arrows */
  dimension->block_offset = ortho_vector_at (ortho_dwg_2rd (in), 0);

  while (dimension_layouts[layout].stored != object->kind)
    layout++;
  dimension->kind = dimension_layouts[layout].kind;
  for (const char *field = dimension_layouts[layout].fields; *field; field++)
    read_dimension_field (in, dimension, *field);

  dimension->style = ortho_dwg_dim_style (object);
  dimension->block = ortho_dwg_reference (object, ORTHO_DWG_BLOCK_RECORD);
  return dimension;
}

/* DXF states this, but DWG leaves it to follow from the last segment. */
static bool
has_hook (const OrthoLeader *leader)
{
  OrthoVector last;

  if (leader->count < 2 || leader->annotation == LEADER_WITHOUT_ANNOTATION)
    return false;
  last =
      ortho_vector_step (leader->points[leader->count - 1], leader->points[leader->count - 2], -1);
  return fabs (ortho_vector_dot (ortho_vector_unit (last), ortho_vector_unit (leader->horizontal)))
         < cos (HOOK_ANGLE);
}

void
ortho_dwg_add_hooks (OrthoDwgWorker *worker)
{
  for (guint i = 0; i < worker->hooked_leaders->len; i++)
    {
      OrthoLeader *leader = worker->hooked_leaders->pdata[i];
      OrthoVector *points = ortho_arena_new (&worker->arena, OrthoVector, leader->count + 1);
      double length = leader->style->asz * (leader->style->scale > 0 ? leader->style->scale : 1);
      guint last = leader->count++;

      memcpy (points, leader->points, last * sizeof *points);
      points[last] = points[last - 1];
      points[last - 1] = ortho_vector_step (points[last], ortho_vector_unit (leader->horizontal),
                                            leader->hook_along_horizontal ? length : -length);
      leader->points = points;
    }
}

/* From 2010 on, only the text knows its size. */
static void
measure_annotation (OrthoDwgObject *object, OrthoLeader *leader, OrthoHandle annotation)
{
  OrthoDwgSlot *slot = ortho_dwg_find (object->worker, annotation);
  OrthoDwgObject text;

  if (!ortho_dwg_slot_claim (slot, ORTHO_DWG_CLAIM_ANNOTATION) || slot->kind != ORTHO_DWG_MTEXT)
    return;
  ortho_dwg_open_entity (&text, object->worker, slot);
  leader->text_size = ortho_dwg_read_mtext_extents (&text);
}

gpointer
ortho_dwg_decode_leader (OrthoDwgObject *object)
{
  OrthoLeader *leader = ortho_dwg_new_entity (object, OrthoLeader, ORTHO_ENTITY_LEADER);
  OrthoHandle annotation = ortho_dwg_handle (object);
  OrthoDwgBits *in = &object->data;

  ortho_dwg_b (in);
  leader->annotation = ortho_dwg_bs (in);
  leader->is_spline = ortho_dwg_bs (in) & 1;
  leader->count = ortho_dwg_bl (in);
  leader->points = ortho_dwg_vectors (object, leader->count);
  ortho_dwg_3bd (in); /* the origin of its plane */
  object->traits.extrusion = ortho_dwg_3bd (in);
  leader->horizontal = ortho_dwg_3bd (in);
  ortho_dwg_bits_skip (in, object->version >= ORTHO_DWG_R14 ? "33" : "3"); /* to its annotation */
  if (object->version < ORTHO_DWG_2000)
    ortho_dwg_bd (in); /* DIMGAP */
  if (object->version <= ORTHO_DWG_2007)
    {
      leader->text_size.y = ortho_dwg_bd (in);
      leader->text_size.x = ortho_dwg_bd (in);
    }
  else
    measure_annotation (object, leader, annotation);
  leader->hook_along_horizontal = ortho_dwg_b (in);
  leader->has_arrow = ortho_dwg_b (in);
  leader->has_hook = !ortho_dwg_failed (object) && has_hook (leader);

  leader->style = ortho_dwg_dim_style (object);
  if (leader->has_hook)
    g_ptr_array_add (object->worker->hooked_leaders, leader);
  return leader;
}

gpointer
ortho_dwg_decode_tolerance (OrthoDwgObject *object)
{
  OrthoTolerance *tolerance = ortho_dwg_new_entity (object, OrthoTolerance, ORTHO_ENTITY_TOLERANCE);
  OrthoDwgBits *in = &object->data;

  if (object->version < ORTHO_DWG_2000)
    ortho_dwg_bits_skip (in, "sdd"); /* copies of its style's sizes */
  tolerance->position = ortho_dwg_3bd (in);
  tolerance->direction = ortho_dwg_3bd (in);
  object->traits.extrusion = ortho_dwg_3bd (in);
  tolerance->text = ortho_dwg_text (object);
  tolerance->style = ortho_dwg_dim_style (object);
  return tolerance;
}
