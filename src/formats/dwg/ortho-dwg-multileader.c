/* A multileader stores its geometry and content first, and then its settings. */
#include "ortho-dwg-decode.h"

#define SPACING_EXACT 2
#define FLOW_VERTICAL 3

static void
skip_breaks (OrthoDwgObject *object)
{
  for (guint count = ortho_dwg_count (object, 12); count > 0; count--)
    ortho_dwg_bits_skip (&object->data, "33");
}

static void
read_line (OrthoDwgObject *object, OrthoLeaderLine *line)
{
  OrthoDwgBits *in = &object->data;

  line->count = ortho_dwg_bl (in);
  line->points = ortho_dwg_vectors (object, line->count);
  for (guint segments = ortho_dwg_count (object, 4); segments > 0; segments--)
    {
      ortho_dwg_bl (in);
      skip_breaks (object);
    }
  ortho_dwg_bl (in); /* its index */

  if (object->version >= ORTHO_DWG_2010) /* how it differs from the other lines */
    {
      ortho_dwg_bs (in);
      ortho_dwg_color (object);
      ortho_dwg_bits_skip (in, "ldl");
      ortho_dwg_skip_handles (object, 2);
    }
}

static void
read_branch (OrthoDwgObject *object, OrthoLeaderBranch *branch)
{
  OrthoDwgBits *in = &object->data;
  OrthoLeaderLine *lines;

  branch->has_landing = ortho_dwg_b (in);
  ortho_dwg_b (in);
  branch->landing = ortho_dwg_3bd (in);
  branch->dogleg_direction = ortho_dwg_3bd (in);
  skip_breaks (object);
  ortho_dwg_bl (in); /* its index */
  branch->dogleg_length = ortho_dwg_bd (in);

  branch->n_lines = ortho_dwg_count (object, 6);
  branch->lines = lines = ortho_arena_new (object->arena, OrthoLeaderLine, branch->n_lines);
  for (guint i = 0; i < branch->n_lines; i++)
    read_line (object, &lines[i]);
  if (object->version >= ORTHO_DWG_2010)
    branch->attached_vertically = ortho_dwg_bs (in);
}

static OrthoMText *
read_text (OrthoDwgObject *object, OrthoMultiLeader *leader, double height)
{
  OrthoMText *text = ortho_dwg_new_entity (object, OrthoMText, ORTHO_ENTITY_MTEXT);
  OrthoDwgBits *in = &object->data;
  guint alignment;
  bool masked;

  text->height = height;
  text->text = ortho_dwg_text (object);
  object->traits.extrusion = ortho_dwg_3bd (in);
  text->style = ortho_dwg_text_style (object);
  text->position = ortho_dwg_3bd (in);
  text->direction = ortho_dwg_3bd (in);
  text->rotation = ortho_dwg_bd (in);
  text->width = ortho_dwg_bd (in);
  ortho_dwg_bd (in); /* the height of its box */
  text->line_spacing = ortho_dwg_bd (in);
  text->exact_spacing = ortho_dwg_bs (in) == SPACING_EXACT;
  leader->text_color = ortho_dwg_color (object);
  alignment = ortho_dwg_bs (in);
  text->attachment = alignment >= 1 && alignment <= 9 ? alignment : 1;
  text->vertical = ortho_dwg_bs (in) == FLOW_VERTICAL;

  text->mask = ortho_dwg_color (object);
  text->mask_scale = ortho_dwg_bd (in);
  ortho_dwg_bl (in); /* transparency */
  masked = ortho_dwg_b (in);
  if (ortho_dwg_b (in))
    text->mask = ORTHO_COLOR_BACKGROUND;
  if (!masked)
    text->mask = ORTHO_COLOR_NONE;

  ortho_dwg_bits_skip (in, "sbddb"); /* columns */
  ortho_dwg_doubles (object, ortho_dwg_bl (in));
  ortho_dwg_bits_skip (in, "bb");
  text->entity.traits = ortho_traits_intern (&object->worker->traits, &object->traits);
  return text;
}

static void
read_block (OrthoDwgObject *object, OrthoMultiLeader *leader)
{
  OrthoDwgBits *in = &object->data;

  leader->block = ortho_dwg_reference (object, ORTHO_DWG_BLOCK_RECORD);
  leader->block_normal = ortho_dwg_3bd (in);
  leader->block_position = ortho_dwg_3bd (in);
  leader->block_scale = ortho_dwg_3bd (in);
  leader->block_rotation = ortho_dwg_bd (in);
  leader->block_color = ortho_dwg_color (object);
  for (guint i = 0; i < 4; i++) /* the same as a matrix */
    ortho_dwg_bits_skip (in, "dddd");
}

/* Returns its text, if it has one. */
static OrthoMText *
read_context (OrthoDwgObject *object, OrthoMultiLeader *leader)
{
  OrthoDwgBits *in = &object->data;
  OrthoLeaderBranch *branches;
  OrthoMText *text = NULL;
  double text_height;

  leader->n_branches = ortho_dwg_count (object, 22);
  leader->branches = branches =
      ortho_arena_new (object->arena, OrthoLeaderBranch, leader->n_branches);
  for (guint i = 0; i < leader->n_branches; i++)
    read_branch (object, &branches[i]);

  leader->scale = ortho_dwg_bd (in);
  ortho_dwg_3bd (in); /* the content's base */
  text_height = ortho_dwg_bd (in);
  leader->arrow_size = ortho_dwg_bd (in);
  leader->landing_gap = ortho_dwg_bd (in);
  leader->left_attachment = ortho_dwg_bs (in);
  leader->right_attachment = ortho_dwg_bs (in);
  ortho_dwg_bits_skip (in, "ss");

  if (ortho_dwg_b (in))
    text = read_text (object, leader, text_height);
  else if (ortho_dwg_b (in))
    read_block (object, leader);
  ortho_dwg_bits_skip (in, object->version >= ORTHO_DWG_2010 ? "333bss" : "333b"); /* its plane */
  return text;
}

static void
read_attributes (OrthoDwgObject *object, OrthoMultiLeader *leader)
{
  OrthoLeaderAttribute *attributes;

  leader->n_attributes = ortho_dwg_count (object, 4);
  leader->attributes = attributes =
      ortho_arena_new (object->arena, OrthoLeaderAttribute, leader->n_attributes);
  for (guint i = 0; i < leader->n_attributes; i++)
    {
      attributes[i].definition = ortho_dwg_handle (object);
      attributes[i].text = ortho_dwg_text (object);
      ortho_dwg_bits_skip (&object->data, "sd");
    }
}

gpointer
ortho_dwg_decode_multileader (OrthoDwgObject *object)
{
  OrthoMultiLeader *leader =
      ortho_dwg_new_entity (object, OrthoMultiLeader, ORTHO_ENTITY_MULTILEADER);
  OrthoDwgBits *in = &object->data;
  OrthoMText *text;
  bool framed;

  leader->text_color = leader->block_color = ORTHO_COLOR_BY_BLOCK;
  leader->block_scale = (OrthoVector){ 1, 1, 1 };
  leader->block_normal = ORTHO_VECTOR_UP;
  if (object->version >= ORTHO_DWG_2010)
    ortho_dwg_bs (in); /* version */
  leader->text = text = read_context (object, leader);

  ortho_dwg_handle (object); /* its style, and the flags of what differs from that */
  ortho_dwg_bl (in);
  leader->path = ortho_dwg_bs (in);
  leader->line_color = ortho_dwg_color (object);
  leader->linetype = ortho_dwg_reference (object, ORTHO_DWG_LINETYPE);
  leader->lineweight = ortho_lineweight_from_value ((gint32) ortho_dwg_bl (in));
  ortho_dwg_b (in);
  leader->has_dogleg = ortho_dwg_b (in);
  leader->arrow = ortho_dwg_reference (object, ORTHO_DWG_BLOCK_RECORD);

  /* Most of the rest repeats the context. */
  ortho_dwg_bits_skip (in, "ddsssss");
  ortho_dwg_color (object);
  framed = ortho_dwg_b (in);
  if (text)
    text->framed = framed;
  ortho_dwg_color (object);
  ortho_dwg_bits_skip (in, "3dsb");
  ortho_dwg_skip_handles (object, 2);

  if (object->version < ORTHO_DWG_2010)
    {
      guint arrows = ortho_dwg_count (object, 1);

      in->at += arrows;
      ortho_dwg_skip_handles (object, arrows);
    }
  read_attributes (object, leader);
  return leader;
}
