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
      dimension->attachment = ortho_dwg_bs (in);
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

gpointer
ortho_dwg_decode_leader (OrthoDwgObject *object)
{
  OrthoLeader *leader = ortho_dwg_new_entity (object, OrthoLeader, ORTHO_ENTITY_LEADER);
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
  leader->hook_along_horizontal = ortho_dwg_b (in);
  leader->has_arrow = ortho_dwg_b (in);
  leader->has_hook = !ortho_dwg_failed (object) && has_hook (leader);

  ortho_dwg_handle (object); /* its annotation */
  leader->style = ortho_dwg_dim_style (object);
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
