#include "ortho-pieces.h"

#include "ortho-contact.h"

#include <stdlib.h>

#define MAX_CLIP_CUTS 64 /* of one segment */

typedef struct
{
  OrthoTransform transform;
  OrthoBox window;
  OrthoPieceFunc func;
  gpointer data;
} Visit;

/* A test that costs less than making the segment. @window is in the curve's coordinates. */
static bool
may_touch (const OrthoCurve *curve, guint index, OrthoBox window)
{
  if (curve->kind == ORTHO_CURVE_BEZIERS)
    return ortho_box_overlaps (
        window, ortho_box_of_points (curve->points + index * curve->degree, curve->degree + 1));

  OrthoBox box = ortho_box_between (curve->points[index],
                                    curve->points[index + 1 < curve->count ? index + 1 : 0]);

  if (curve->bulges)
    box = ortho_box_grow (box, fabs (curve->bulges[index]) * ortho_box_span (box));
  return ortho_box_overlaps (window, box);
}

static bool
visit_curve (const Visit *visit, const OrthoCurve *curve)
{
  guint count = ortho_curve_n_segments (curve);
  OrthoTransform inverse;
  bool cull = count > 1 && ortho_transform_invert (&visit->transform, &inverse);
  OrthoBox window = cull ? ortho_transform_box (&inverse, visit->window) : ORTHO_BOX_ALL;
  OrthoPiece piece;

  piece.curve = curve;
  piece.cut[0] = piece.cut[1] = false;
  for (piece.index = 0; piece.index < count; piece.index++)
    if (!cull || may_touch (curve, piece.index, window))
      {
        ortho_curve_get_segment (curve, piece.index, &piece.segment);
        ortho_segment_transform (&piece.segment, &visit->transform);
        if (!visit->func (&piece, visit->data))
          return false;
      }
  return true;
}

/* Its start for @end 0, and its end for 1. The curve has at least one point. */
static OrthoPoint
get_curve_end (const OrthoCurve *curve, int end)
{
  if (curve->kind == ORTHO_CURVE_ARC)
    return ortho_arc_at_angle (curve->arc, curve->arc->start + end * curve->arc->sweep);
  return curve->points[end && !curve->closed ? curve->count - 1 : 0];
}

static bool
visit_bridge (const Visit *visit, const OrthoCurve *before, const OrthoCurve *after)
{
  OrthoPiece piece;

  if ((before->kind != ORTHO_CURVE_ARC && !before->count)
      || (after->kind != ORTHO_CURVE_ARC && !after->count))
    return true;

  OrthoPoint from = ortho_transform_point (&visit->transform, get_curve_end (before, 1));
  OrthoPoint to = ortho_transform_point (&visit->transform, get_curve_end (after, 0));

  if (ortho_point_equal (from, to)
      || !ortho_box_overlaps (visit->window, ortho_box_between (from, to)))
    return true;
  piece = (OrthoPiece){ .segment = { ORTHO_SEGMENT_LINE, from, to } };
  return visit->func (&piece, visit->data);
}

static bool
visit_region (const Visit *visit, const OrthoRegion *region)
{
  for (const OrthoLoop *loop = region->loops;
       region->n_loops && loop < region->loops + region->n_loops; loop++)
    for (guint i = 0; i < loop->n_curves; i++)
      if (!visit_curve (visit, &loop->curves[i])
          || !visit_bridge (visit, &loop->curves[i], &loop->curves[(i + 1) % loop->n_curves]))
        return false;
  return true;
}

static bool
visit_endless (const Visit *visit, const OrthoEndlessLine *line)
{
  OrthoPoint origin = ortho_transform_point (&visit->transform, line->origin);
  OrthoPoint direction = ortho_transform_vector (&visit->transform, line->direction);
  double from = line->both_ways ? -INFINITY : 0, to = INFINITY;

  if (!ortho_box_clip_line (visit->window, origin, direction, &from, &to) || !isfinite (to - from))
    return true;

  OrthoPiece piece = { .cut = { line->both_ways || from > 0, true },
                       .segment = { ORTHO_SEGMENT_LINE, ortho_point_step (origin, direction, from),
                                    ortho_point_step (origin, direction, to) } };

  return visit->func (&piece, visit->data);
}

typedef struct
{
  const OrthoPlacement *placement;
  OrthoPieceFunc func;
  gpointer data;
  const OrthoSegment *segment; /* the one that is being cut */
  double cuts[MAX_CLIP_CUTS + 2];
  guint n_cuts;
} Cutter;

static bool
add_cuts (const OrthoPiece *edge, gpointer data)
{
  Cutter *cutter = data;
  OrthoCrossing crossings[ORTHO_MAX_CONTACTS];
  guint count = ortho_segment_cross (cutter->segment, &edge->segment, 0, crossings);

  for (guint i = 0; i < count && cutter->n_cuts < G_N_ELEMENTS (cutter->cuts); i++)
    cutter->cuts[cutter->n_cuts++] = crossings[i].t[0];
  return true;
}

static bool
cut_to_clips (const OrthoPiece *piece, gpointer data)
{
  Cutter *cutter = data;
  OrthoBox box = ortho_segment_box (&piece->segment);

  cutter->segment = &piece->segment;
  cutter->cuts[0] = 0;
  cutter->cuts[1] = 1;
  cutter->n_cuts = 2;
  for (const OrthoPlacement *at = cutter->placement; at->parent; at = at->parent)
    {
      const OrthoInstanceExtras *extras = at->instance->instance->extras;

      if (extras && extras->clip)
        visit_region (&(Visit){ at->parent->transform, box, add_cuts, cutter },
                      &extras->clip->region);
    }
  qsort (cutter->cuts, cutter->n_cuts, sizeof (double), ortho_compare_doubles);
  for (guint i = 1; i < cutter->n_cuts; i++)
    {
      double from = cutter->cuts[i - 1], to = cutter->cuts[i];

      if (to - from < 1e-12
          || ortho_placement_hides (cutter->placement,
                                    ortho_segment_at (&piece->segment, (from + to) / 2)))
        continue;

      OrthoPiece part = *piece;

      ortho_segment_trim (&part.segment, from, to);
      part.cut[0] |= from > 1e-12;
      part.cut[1] |= to < 1 - 1e-12;
      if (!cutter->func (&part, cutter->data))
        return false;
    }
  return true;
}

static bool
visit_primitive (Visit *visit, const OrthoPrimitive *primitive)
{
  switch (primitive->kind)
    {
    case ORTHO_PRIMITIVE_STROKE:
      return visit_curve (visit, &primitive->stroke);
    case ORTHO_PRIMITIVE_BAND:
      visit->transform = ortho_transform_compose (&visit->transform, &primitive->band->plane);
      return visit_curve (visit, &primitive->band->spine);
    case ORTHO_PRIMITIVE_FILL:
      return visit_region (visit, &primitive->fill->region);
    case ORTHO_PRIMITIVE_IMAGE:
      return visit_region (visit, &primitive->image->clip.region);
    case ORTHO_PRIMITIVE_ENDLESS:
      return visit_endless (visit, primitive->endless);
    default:
      return true;
    }
}

bool
ortho_visit_pieces (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                    OrthoBox window, OrthoPieceFunc func, gpointer data)
{
  if (!placement->clipped)
    return visit_primitive (&(Visit){ placement->transform, window, func, data }, primitive);

  Cutter cutter = { placement, func, data };

  return visit_primitive (&(Visit){ placement->transform, window, cut_to_clips, &cutter },
                          primitive);
}

bool
ortho_is_viewport (const OrthoPrimitive *primitive)
{
  return primitive->kind == ORTHO_PRIMITIVE_INSTANCE && primitive->instance->extras
         && primitive->instance->extras->viewport;
}

bool
ortho_is_annotation (const OrthoPlacement *placement, const OrthoPrimitive *primitive)
{
  if (primitive->kind == ORTHO_PRIMITIVE_TEXT || primitive->kind == ORTHO_PRIMITIVE_ENDLESS
      || primitive->flags & ORTHO_PRIMITIVE_OF_TEXT)
    return true;
  switch (ortho_group_get_entity (placement->group, primitive)->type)
    {
    case ORTHO_ENTITY_DIMENSION:
    case ORTHO_ENTITY_LEADER:
    case ORTHO_ENTITY_MULTILEADER:
    case ORTHO_ENTITY_TOLERANCE:
    case ORTHO_ENTITY_TABLE:
    case ORTHO_ENTITY_WIPEOUT:
    case ORTHO_ENTITY_IMAGE:
    case ORTHO_ENTITY_MTEXT:
      return true;
    case ORTHO_ENTITY_VIEWPORT:
    case ORTHO_ENTITY_INSERT: /* its own lines are the frame of a clip, or mark a missing block */
      return primitive->kind != ORTHO_PRIMITIVE_INSTANCE;
    default:
      return false;
    }
}

bool
ortho_is_linework (const OrthoPlacement *placement, const OrthoPrimitive *primitive)
{
  return (primitive->kind == ORTHO_PRIMITIVE_STROKE || primitive->kind == ORTHO_PRIMITIVE_BAND)
         && !ortho_is_annotation (placement, primitive);
}

const OrthoPrimitive *
ortho_placement_get_viewport (const OrthoPlacement *placement)
{
  return placement->viewport ? placement->viewport->instance : NULL;
}

typedef struct
{
  OrthoPoint point;
  const OrthoPrimitive *found;
} ViewportSearch;

static OrthoWalkStep
note_viewport (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
               const OrthoResolved *resolved, gpointer data)
{
  ViewportSearch *search = data;
  OrthoPlacement inside = {
    .parent = placement, .instance = primitive, .window = ORTHO_BOX_ALL, .clipped = true
  };

  if (ortho_is_viewport (primitive) && !ortho_placement_hides (&inside, search->point))
    search->found = primitive;
  return ORTHO_WALK_SKIP;
}

const OrthoPrimitive *
ortho_find_viewport (const OrthoVisibility *visibility, const OrthoSheet *sheet, OrthoPoint point)
{
  ViewportSearch search = { point };
  OrthoWalk walk =
      ortho_plain_walk (visibility, ortho_box_around (point, 0), note_viewport, &search);

  ortho_walk (&walk, sheet->group);
  return search.found;
}

OrthoTransform
ortho_viewport_to_model (const OrthoPrimitive *viewport)
{
  OrthoTransform inverse = ORTHO_TRANSFORM_IDENTITY;

  if (viewport)
    ortho_transform_invert (&viewport->instance->transform, &inverse);
  return inverse;
}

OrthoCurve
ortho_segment_borrow (const OrthoSegment *segment)
{
  const OrthoBezier *bezier = &segment->bezier;

  if (segment->kind == ORTHO_SEGMENT_ARC)
    return ortho_curve_arc (&segment->arc);
  return (OrthoCurve){ .kind = ORTHO_CURVE_BEZIERS,
                       .degree = bezier->degree,
                       .count = bezier->degree + 1,
                       .points = bezier->points,
                       .weights = bezier->rational ? bezier->weights : NULL };
}

OrthoCurve
ortho_segment_keep (const OrthoSegment *segment, OrthoArena *arena)
{
  const OrthoPoint ends[] = { segment->start, segment->end };

  if (segment->kind == ORTHO_SEGMENT_LINE)
    return ortho_curve_polyline (ortho_arena_copy (arena, ends, sizeof ends), NULL, 2, false);
  if (segment->kind == ORTHO_SEGMENT_ARC)
    return ortho_curve_arc (ortho_arena_copy (arena, &segment->arc, sizeof (OrthoArc)));

  OrthoCurve curve = ortho_segment_borrow (segment);

  curve.points = ortho_arena_copy (arena, curve.points, curve.count * sizeof (OrthoPoint));
  curve.weights = ortho_arena_copy (arena, curve.weights, curve.count * sizeof (double));
  return curve;
}
