/* ortho-build-leader.c: LEADER and MULTILEADER. */
#include <glib/gi18n-lib.h>

#include "ortho-drafter.h"

/* The attribute definitions of a leader's block are looked for among this many entities. */
#define MAX_BLOCK_SEARCH 10000

typedef struct
{
  const OrthoBlock *arrowhead;
  double arrow_size; /* 0 for no arrowhead */
  bool is_spline;
  OrthoPoint end_tangent; /* of a spline; zero to follow its last chord */
} Path;

static OrthoVector
lift (const OrthoDrafter *drafter, OrthoPoint direction)
{
  return ortho_space_vector (&drafter->own, ortho_vector_at (direction, 0));
}

static void
add_spline (OrthoDrafter *drafter, const Path *path, const OrthoPoint *points, guint count)
{
  g_autofree OrthoVector *fit_points = g_new (OrthoVector, count);
  OrthoPoint last = ortho_point_length (path->end_tangent) > 0
                        ? path->end_tangent
                        : ortho_point_sub (points[count - 1], points[count - 2]);

  for (guint i = 0; i < count; i++)
    fit_points[i] = ortho_space_point (&drafter->own, ortho_vector_at (points[i], 0));
  ortho_builder_add_nurbs (
      &drafter->builder,
      &(OrthoNurbs){ .fit_points = fit_points,
                     .n_fit_points = count,
                     .degree = 3,
                     .start_tangent =
                         lift (drafter, ortho_point_unit (ortho_point_sub (points[1], points[0]))),
                     .end_tangent = lift (drafter, ortho_point_unit (last)) });
}

/* @points start at the tip of the arrow. The first may be moved back to the arrow's base. */
static void
add_path (OrthoDrafter *drafter, const Path *path, OrthoPoint *points, guint count)
{
  if (count < 2)
    return;

  OrthoPoint direction = ortho_point_unit (ortho_point_sub (points[0], points[1]));

  /* AutoCAD leaves out an arrowhead that would take up most of its segment. */
  if (path->arrow_size > 0 && ortho_point_distance (points[0], points[1]) >= 2 * path->arrow_size)
    {
      ortho_drafter_add_arrowhead (drafter, path->arrowhead, points[0], direction,
                                   path->arrow_size);
      if (!ortho_arrowhead_is_tick (path->arrowhead))
        points[0] = ortho_point_step (points[0], direction, -path->arrow_size);
    }

  OrthoCurve line = ortho_curve_polyline (points, NULL, count, false);

  if (path->is_spline)
    add_spline (drafter, path, points, count);
  else
    ortho_builder_add_curve (&drafter->builder, &drafter->plane, &line);
}

/* With room for one more. */
static OrthoPoint *
flatten_points (const OrthoDrafter *drafter, const OrthoVector *points, guint count)
{
  OrthoPoint *flat = g_new (OrthoPoint, count + 1);

  for (guint i = 0; i < count; i++)
    flat[i] = ortho_drafter_flatten (drafter, points[i]);
  return flat;
}

void
ortho_build_leader (OrthoBuilder *builder, const OrthoLeader *leader)
{
  const OrthoDimStyle *style = leader->style;
  double scale = ortho_dim_style_scale (style);
  OrthoDrafter drafter;

  if (leader->count < 2)
    return;
  ortho_drafter_init (&drafter, builder, leader->points[0]);
  ortho_drafter_set_pen (&drafter, style->clrd, NULL, style->lwd);

  g_autofree OrthoPoint *points = flatten_points (&drafter, leader->points, leader->count);
  OrthoPoint end = points[leader->count - 1];
  OrthoPoint level = ortho_point_unit (ortho_drafter_flatten (&drafter, leader->horizontal));
  double heading = ortho_point_dot (level, ortho_point_sub (end, points[leader->count - 2]));

  add_path (&drafter,
            &(Path){ style->ldrblk, leader->has_arrow ? style->asz * scale : 0, leader->is_spline },
            points, leader->count);

  /* Text that stands above the line is underlined by it. */
  if (leader->annotation == 0 && style->tad != 0 && leader->text_size.x > 0)
    ortho_drafter_add_line (
        &drafter, end,
        ortho_point_step (end, level,
                          copysign (leader->text_size.x + fabs (style->gap) * scale, heading)));
}

/* Where the branch meets the content. */
static OrthoPoint
branch_end (const OrthoDrafter *drafter, const OrthoLeaderBranch *branch)
{
  OrthoPoint direction =
      ortho_point_unit (ortho_drafter_flatten (drafter, branch->dogleg_direction));

  return ortho_point_step (ortho_drafter_flatten (drafter, branch->landing), direction,
                           branch->attached_vertically ? 0 : branch->dogleg_length);
}

static void
add_branch (OrthoDrafter *drafter, const OrthoMultiLeader *leader, const OrthoLeaderBranch *branch)
{
  OrthoPoint landing = ortho_drafter_flatten (drafter, branch->landing),
             end = branch_end (drafter, branch);
  Path path = { leader->arrow, leader->arrow_size, leader->path == 2 };
  bool has_dogleg = leader->has_dogleg && !path.is_spline;

  if (!branch->attached_vertically)
    path.end_tangent = ortho_drafter_flatten (drafter, branch->dogleg_direction);
  for (guint i = 0; i < branch->n_lines; i++)
    {
      const OrthoLeaderLine *line = &branch->lines[i];
      g_autofree OrthoPoint *points = flatten_points (drafter, line->points, line->count);

      points[line->count] = has_dogleg ? landing : end;
      add_path (drafter, &path, points, line->count + branch->has_landing);
    }
  if (has_dogleg && branch->has_landing && branch->n_lines > 0)
    ortho_drafter_add_line (drafter, landing, end);
}

/* Some ways of attaching a landing run it on under the text, to its far side. */
static void
add_underline (OrthoDrafter *drafter, const OrthoMultiLeader *leader,
               const OrthoLeaderBranch *branch, OrthoBox text_box)
{
  const OrthoMText *text = leader->text;
  OrthoPoint level = ortho_vector_dot (text->direction, text->direction) > 0
                         ? ortho_point_unit (ortho_drafter_flatten (drafter, text->direction))
                         : ortho_point_polar (text->rotation, 1);
  OrthoPoint start = branch_end (drafter, branch);
  double x = ortho_point_dot (
      level, ortho_point_sub (start, ortho_drafter_flatten (drafter, text->position)));
  bool is_left = x < ortho_box_center (text_box).x;
  int attachment = is_left ? leader->left_attachment : leader->right_attachment;

  if (branch->has_landing && !branch->attached_vertically
      && (attachment == 5 || attachment == 6 || attachment == 8))
    ortho_drafter_add_line (
        drafter, start, ortho_point_step (start, level, (is_left ? text_box.x1 : text_box.x0) - x));
}

static void
add_text_content (OrthoDrafter *drafter, const OrthoMultiLeader *leader)
{
  OrthoBuilder *builder = &drafter->builder;
  g_auto (OrthoMTextLayout) layout = { 0 };
  OrthoMText text = *leader->text;
  OrthoTransform plane = ortho_builder_mtext_plane (builder, &text);

  text.height = ortho_builder_text_height (builder, text.style, text.height);
  ortho_mtext_layout_init (&layout, &text, builder->fonts, builder->arena);
  if (layout.marks->len == 0)
    return;
  for (guint i = 0; i < leader->n_branches && leader->path != 0; i++)
    add_underline (drafter, leader, &leader->branches[i], layout.box);
  if (text.mask != ORTHO_COLOR_NONE)
    ortho_builder_add_mask (builder, &plane,
                            ortho_box_grow (layout.box, ortho_mtext_border (&text)), text.mask);
  layout.box.y0 = layout.area.y0;
  if (text.framed)
    ortho_builder_add_box (builder, &plane, ortho_box_grow (layout.box, leader->landing_gap));
  ortho_drafter_set_pen (drafter, leader->text_color, NULL, ORTHO_BY_BLOCK);
  ortho_builder_add_layout (builder, &plane, &layout);
}

static void
add_block_attributes (OrthoBuilder builder, const OrthoMultiLeader *leader, OrthoSpace placement)
{
  const OrthoBlock *block = leader->block;
  g_autoptr (GHashTable) values = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (guint i = 0; i < leader->n_attributes; i++)
    g_hash_table_insert (values, (gpointer) &leader->attributes[i].definition,
                         (gpointer) leader->attributes[i].text);
  placement.origin =
      ortho_vector_step (placement.origin, ortho_space_vector (&placement, block->base), -1);
  builder.space = ortho_space_compose (&builder.space, &placement);
  builder.flags |= ORTHO_PRIMITIVE_ATTACHED;
  for (guint i = 0; i < MIN (block->n_entities, MAX_BLOCK_SEARCH) && g_hash_table_size (values) > 0;
       i++)
    {
      const OrthoEntity *entity = block->entities[i];
      const char *value = entity->type == ORTHO_ENTITY_ATTDEF
                              ? g_hash_table_lookup (values, &entity->handle)
                              : NULL;

      if (!value)
        continue;

      OrthoAttribute attribute = *(const OrthoAttribute *) entity;
      OrthoMText mtext = attribute.mtext ? *attribute.mtext : (OrthoMText){ 0 };

      attribute.text.entity.type = ORTHO_ENTITY_ATTRIB;
      attribute.text.text = mtext.text = value;
      if (attribute.text.horizontal != ORTHO_ALIGN_ALIGNED
          && attribute.text.horizontal != ORTHO_ALIGN_FIT
          && (attribute.text.horizontal != ORTHO_ALIGN_LEFT
              || attribute.text.vertical != ORTHO_VALIGN_BASELINE))
        attribute.text.position = attribute.text.anchor; /* it told the width of the tag */
      attribute.mtext = attribute.mtext ? &mtext : NULL;
      builder.traits = entity->traits;
      ortho_build_attribute (&builder, &attribute, false);
      g_hash_table_remove (values, &entity->handle);
    }
  if (g_hash_table_size (values) > 0)
    ortho_report_add (
        builder.report, ORTHO_REMARK_MISSING, leader->entity.handle,
        _ ("An attribute of a MULTILEADER is left out, because its definition was not found"));
}

static void
add_block_content (OrthoDrafter *drafter, const OrthoMultiLeader *leader)
{
  OrthoSpace own = ortho_space_from_extrusion (leader->block_normal);
  OrthoTransform turn = ortho_transform_place (ortho_point (0, 0), leader->block_rotation,
                                               leader->block_scale.x, leader->block_scale.y);
  OrthoSpace lifted = ortho_space_from_transform (&turn, 0);
  OrthoSpace placement = ortho_space_compose (&own, &lifted);

  placement.origin = leader->block_position;
  ortho_drafter_set_pen (drafter, leader->block_color, NULL, ORTHO_BY_BLOCK);
  ortho_builder_add_block (&drafter->builder, leader->block, &placement);
  if (leader->n_attributes > 0)
    add_block_attributes (drafter->builder, leader, placement);
}

void
ortho_build_multileader (OrthoBuilder *builder, const OrthoMultiLeader *leader)
{
  OrthoDrafter drafter;

  ortho_drafter_init (&drafter, builder,
                      leader->n_branches > 0 ? leader->branches[0].landing
                                             : leader->block_position);
  ortho_drafter_set_pen (&drafter, leader->line_color, leader->linetype, leader->lineweight);
  for (guint i = 0; i < leader->n_branches && leader->path != 0; i++)
    add_branch (&drafter, leader, &leader->branches[i]);
  if (leader->text)
    add_text_content (&drafter, leader);
  else if (leader->block)
    add_block_content (&drafter, leader);
}
