/* ortho-dxf-annotations.c: dimensions, leaders and tolerance frames. */
#include "ortho-dxf-private.h"

static const OrthoDimStyle *
read_style (DxfReader *reader)
{
  const OrthoDimStyle *style = dxf_table_record (reader, ORTHO_TABLE_DIM_STYLES, 3, NULL);

  return style ? style
               : ortho_drawing_ensure (reader->file->drawing, ORTHO_TABLE_DIM_STYLES, "Standard");
}

static OrthoDimensionKind
read_dimension_kind (const DxfReader *reader, int type)
{
  if (dxf_record_is (reader, "ARC_DIMENSION"))
    return ORTHO_DIMENSION_ARC_LENGTH;
  if (dxf_record_is (reader, "LARGE_RADIAL_DIMENSION"))
    return ORTHO_DIMENSION_JOGGED_RADIUS;
  return type <= ORTHO_DIMENSION_ORDINATE ? type : ORTHO_DIMENSION_LINEAR;
}

void
dxf_read_dimension (DxfReader *reader, OrthoEntity *entity)
{
  enum
  {
    TYPE = 15,
    ORDINATE_IS_X = 64,
    TEXT_MOVED = 128,
    MIDDLE_CENTER = 5
  };
  OrthoDimension *dimension = (OrthoDimension *) entity;
  int flags = dxf_integer (reader, 70, 0), attachment = dxf_integer (reader, 71, MIDDLE_CENTER);

  dimension->kind = read_dimension_kind (reader, flags & TYPE);
  dimension->block = dxf_table_record (reader, ORTHO_TABLE_BLOCKS, 2, NULL);
  dimension->style = read_style (reader);
  dimension->text = dxf_string (reader, 1);
  dimension->definition = dxf_position (reader, 10);
  dimension->text_middle = dxf_position (reader, 11);
  dimension->block_offset = dxf_vector (reader, 12, DXF_ZERO);
  dimension->first = dxf_position (reader, 13);
  dimension->second = dxf_position (reader, 14);
  dimension->vertex = dxf_position (reader, 15);
  dimension->extra = dxf_position (reader, 16);
  dimension->angle = dxf_angle (reader, 50);
  dimension->horizontal_direction = dxf_angle (reader, 51);
  dimension->oblique = dxf_angle (reader, 52);
  dimension->text_rotation = dxf_angle (reader, 53);
  dimension->leader_length = dxf_real (reader, 40, 0);
  dimension->measurement = dxf_real (reader, 42, NAN);
  dimension->attachment = attachment >= 1 && attachment <= 9 ? attachment : MIDDLE_CENTER;
  dimension->has_text_middle = dxf_find (reader, 11);
  dimension->text_moved = flags & TEXT_MOVED;
  dimension->ordinate_is_x = flags & ORDINATE_IS_X;
}

void
dxf_read_leader (DxfReader *reader, OrthoEntity *entity)
{
  OrthoLeader *leader = (OrthoLeader *) entity;

  leader->style = read_style (reader);
  leader->points = dxf_vectors (reader, 10, &leader->count);
  leader->horizontal = dxf_vector (reader, 211, DXF_RIGHT);
  leader->text_size = ortho_point (dxf_real (reader, 41, 0), dxf_real (reader, 40, 0));
  leader->has_arrow = dxf_integer (reader, 71, 1);
  leader->is_spline = dxf_integer (reader, 72, 0);
  leader->annotation = dxf_integer (reader, 73, 3);
  leader->hook_along_horizontal = dxf_integer (reader, 74, 0);
  leader->has_hook = dxf_integer (reader, 75, 0);
}

void
dxf_read_tolerance (DxfReader *reader, OrthoEntity *entity)
{
  OrthoTolerance *tolerance = (OrthoTolerance *) entity;

  tolerance->style = read_style (reader);
  tolerance->text = dxf_string (reader, 1);
  tolerance->position = dxf_position (reader, 10);
  tolerance->direction = dxf_vector (reader, 11, DXF_RIGHT);
}

static OrthoColor
read_packed_color (const DxfReader *reader, guint code)
{
  return dxf_find (reader, code) ? ortho_color_from_packed (dxf_integer (reader, code, 0))
                                 : ORTHO_COLOR_BY_BLOCK;
}

static void
read_branch (DxfReader *reader, DxfSpan span, OrthoLeaderBranch *branch)
{
  DxfSpan rest = { dxf_span_find (span, 304), span.end }, part;
  OrthoLeaderLine *line;

  dxf_focus (reader, span);
  branch->attached_vertically = dxf_integer (reader, 271, 0);
  reader->focus.end = rest.begin;
  branch->has_landing = dxf_integer (reader, 290, 0) || dxf_find (reader, 10);
  branch->landing = dxf_position (reader, 10);
  branch->dogleg_direction = dxf_vector (reader, 11, DXF_RIGHT);
  branch->dogleg_length = dxf_real (reader, 40, 0);

  branch->n_lines = dxf_span_count (rest, 304);
  branch->lines = line = ortho_arena_new (&reader->arena, OrthoLeaderLine, branch->n_lines);
  for (; dxf_span_split (&rest, 304, &part); line++)
    {
      dxf_focus (reader, part);
      line->points = dxf_vectors (reader, 10, &line->count);
    }
}

static OrthoMText *
read_leader_text (DxfReader *reader, const OrthoEntity *leader)
{
  enum
  {
    TOP_TO_BOTTOM = 3,
    EXACT = 2
  };
  OrthoMText *text = ortho_arena_new (&reader->arena, OrthoMText, 1);
  int attachment = dxf_integer (reader, 171, 1);

  text->entity = (OrthoEntity){ .traits = leader->traits,
                                .handle = leader->handle,
                                .type = ORTHO_ENTITY_MTEXT };
  text->text = dxf_string (reader, 304);
  text->style = reader->file->standard_style;
  ortho_links_refer (reader->file->links, ORTHO_TABLE_TEXT_STYLES, dxf_handle (reader, 340),
                     &text->style);
  text->position = dxf_position (reader, 12);
  text->direction = dxf_vector (reader, 13, DXF_ZERO);
  text->rotation = dxf_real (reader, 42, 0);
  text->height = dxf_real (reader, 41, 0);
  text->width = dxf_real (reader, 43, 0);
  text->line_spacing = dxf_real (reader, 45, 1);
  text->exact_spacing = dxf_integer (reader, 170, 0) == EXACT;
  text->attachment = attachment >= 1 && attachment <= 9 ? attachment : 1;
  text->vertical = dxf_integer (reader, 172, 0) == TOP_TO_BOTTOM;
  text->mask_scale = dxf_real (reader, 141, 1.5);
  text->mask = ORTHO_COLOR_NONE;
  if (dxf_integer (reader, 291, 0))
    text->mask =
        dxf_integer (reader, 292, 0) ? ORTHO_COLOR_BACKGROUND : read_packed_color (reader, 91);
  return text;
}

static void
read_leader_attributes (DxfReader *reader, DxfSpan rest, OrthoMultiLeader *leader)
{
  OrthoLeaderAttribute *attribute;
  DxfSpan part;

  leader->n_attributes = dxf_span_count (rest, 330);
  leader->attributes = attribute =
      ortho_arena_new (&reader->arena, OrthoLeaderAttribute, leader->n_attributes);
  while (dxf_span_split (&rest, 330, &part))
    {
      dxf_focus (reader, part);
      *attribute++ = (OrthoLeaderAttribute){ dxf_handle (reader, 330), dxf_string (reader, 302) };
    }
}

/* Its parts nest, and each uses the same codes anew: 300 context { 302 branch { 304 line { 305 }
 * 303 } 301 }, and then what the whole leader has. */
void
dxf_read_multileader (DxfReader *reader, OrthoEntity *entity)
{
  OrthoMultiLeader *leader = (OrthoMultiLeader *) entity;
  OrthoLinks *links = reader->file->links;
  DxfSpan whole = dxf_from (reader, 300);
  DxfSpan common = { dxf_span_find (whole, 301), whole.end };
  DxfSpan branches = { dxf_span_find ((DxfSpan){ whole.begin, common.begin }, 302), common.begin },
          part;
  OrthoLeaderBranch *branch;
  OrthoMText *text = NULL;

  entity->other_name = dxf_record_is (reader, "MLEADER");
  dxf_focus (reader, (DxfSpan){ whole.begin, branches.begin });
  leader->scale = dxf_real (reader, 40, 1);
  leader->arrow_size = dxf_real (reader, 140, 0);
  leader->landing_gap = dxf_real (reader, 145, 0);
  leader->left_attachment = dxf_integer (reader, 174, 1);
  leader->right_attachment = dxf_integer (reader, 175, 1);
  leader->text_color = read_packed_color (reader, 90);
  if (dxf_integer (reader, 290, 0))
    leader->text = text = read_leader_text (reader, entity);
  ortho_links_refer (links, ORTHO_TABLE_BLOCKS, dxf_handle (reader, 341), &leader->block);
  leader->block_normal = dxf_vector (reader, 14, ORTHO_VECTOR_UP);
  leader->block_position = dxf_position (reader, 15);
  leader->block_scale = dxf_vector (reader, 16, (OrthoVector){ 1, 1, 1 });
  leader->block_rotation = dxf_real (reader, 46, 0);
  leader->block_color = read_packed_color (reader, 93);

  leader->n_branches = dxf_span_count (branches, 302);
  leader->branches = branch =
      ortho_arena_new (&reader->arena, OrthoLeaderBranch, leader->n_branches);
  while (dxf_span_split (&branches, 302, &part))
    read_branch (reader, part, branch++);

  dxf_focus (reader, common);
  leader->path = dxf_integer (reader, 170, 1);
  leader->line_color = read_packed_color (reader, 91);
  leader->lineweight = ortho_lineweight_from_value (dxf_integer (reader, 171, ORTHO_BY_BLOCK));
  leader->has_dogleg = dxf_integer (reader, 291, 1);
  ortho_links_refer (links, ORTHO_TABLE_LINETYPES, dxf_handle (reader, 341), &leader->linetype);
  ortho_links_refer (links, ORTHO_TABLE_BLOCKS, dxf_handle (reader, 342), &leader->arrow);
  if (text)
    text->framed = dxf_integer (reader, 292, 0);
  read_leader_attributes (reader, common, leader);
}
