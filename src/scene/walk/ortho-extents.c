#include "ortho-visibility-private.h"

#include <stdlib.h>

#define SAMPLES 1024

/* An array that expands to more is measured by its bounds, not copy by copy. */
#define MAX_ARRAY_WEIGHT 1e5

typedef struct
{
  OrthoBox found;
  OrthoBox neighborhood; /* in the coordinates of the outermost group */
} Extents;

static OrthoWalkStep
include_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                   const OrthoResolved *resolved, gpointer data)
{
  Extents *extents = data;
  OrthoBox bounds =
      ortho_bounds_to_box (placement->group->bounds[primitive - placement->group->primitives]);
  OrthoBox box = ortho_transform_box (&placement->transform, bounds);
  bool is_endless = ortho_box_span (bounds) >= ORTHO_FAR;

  if (ortho_box_is_empty (bounds) || ortho_box_encloses (extents->found, box)
      || (!placement->parent && !is_endless && !ortho_box_encloses (extents->neighborhood, bounds)))
    return ORTHO_WALK_SKIP;
  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
    {
      const OrthoInstance *instance = primitive->instance;
      bool is_array = ortho_instance_count_copies (instance) > 1;

      if (is_endless
          || ortho_instance_weight (instance) <= (is_array ? MAX_ARRAY_WEIGHT : ORTHO_MAX_WEIGHT))
        return ORTHO_WALK_ON;
    }

  if (primitive->kind == ORTHO_PRIMITIVE_ENDLESS)
    box = ortho_box_include (
        ORTHO_BOX_EMPTY, ortho_transform_point (&placement->transform, primitive->endless->origin));
  else
    box = ortho_primitive_box (primitive, &placement->transform);
  for (const OrthoPlacement *above = placement; above->clipped; above = above->parent)
    {
      const OrthoInstanceExtras *extras = above->instance->instance->extras;

      if (extras && extras->clip && !extras->clip->inverted)
        box = ortho_box_intersection (
            box, ortho_region_box (&extras->clip->region, &above->parent->transform));
    }
  if (!ortho_box_is_empty (box) && ortho_box_encloses (ORTHO_BOX_ALL, box))
    extents->found = ortho_box_union (extents->found, box);
  return ORTHO_WALK_SKIP;
}

static OrthoBox
measure (const OrthoVisibility *visibility, const OrthoGroup *group,
         const OrthoTransform *transform, OrthoBox neighborhood)
{
  Extents extents = { ORTHO_BOX_EMPTY, neighborhood };
  OrthoWalk walk = { .visibility = visibility,
                     .transform = transform ? *transform : ORTHO_TRANSFORM_IDENTITY,
                     .window = ORTHO_BOX_ALL,
                     .data = &extents,
                     .primitive = include_primitive };

  if (!group->index || group->count < 16 * SAMPLES)
    {
      ortho_walk (&walk, group);
      return extents.found;
    }

  /* A sample spans nearly everything, and the index finds the few that reach past it. */
  for (guint i = 0, last = ORTHO_ALL_ENTITIES; i < SAMPLES; i++)
    {
      guint entity = group->primitives[(guint64) i * group->count / SAMPLES].entity;

      if (entity != last)
        ortho_walk_entity (&walk, group, entity);
      last = entity;
    }

  OrthoBox all = ortho_transform_box (&walk.transform, group->box);

  for (guint side = 0; side < 4; side++)
    {
      OrthoBox found = extents.found;
      const OrthoBox beyond[] = {
        { all.x0, all.y0, MIN (found.x0, all.x1), all.y1 },
        { MAX (found.x1, all.x0), all.y0, all.x1, all.y1 },
        { all.x0, all.y0, all.x1, MIN (found.y0, all.y1) },
        { all.x0, MAX (found.y1, all.y0), all.x1, all.y1 },
      };

      walk.window = beyond[side];
      ortho_walk (&walk, group);
    }
  return extents.found;
}

OrthoBox
ortho_visible_extents (const OrthoVisibility *visibility, const OrthoGroup *group,
                       const OrthoTransform *transform)
{
  return measure (visibility, group, transform, ortho_box_grow (ORTHO_BOX_ALL, ORTHO_FAR));
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* The box that holds all but @tail of the sorted @edges on each side, widened @reach times. */
static OrthoBox
around_core (double edges[4][SAMPLES], guint count, guint tail, double reach)
{
  OrthoBox core = { edges[0][tail], edges[1][tail], edges[2][count - 1 - tail],
                    edges[3][count - 1 - tail] };

  return ortho_box_span (core) > 0 ? ortho_box_grow (core, reach * ortho_box_span (core))
                                   : ORTHO_BOX_ALL;
}

OrthoBox
ortho_group_neighborhood (const OrthoGroup *group)
{
  guint count = MIN (group->count, SAMPLES);
  double edges[4][SAMPLES];

  if (count < 3)
    return ORTHO_BOX_ALL;
  for (guint i = 0; i < count; i++)
    {
      OrthoBounds bounds = group->bounds[(guint64) i * group->count / count];

      edges[0][i] = bounds.x0;
      edges[1][i] = bounds.y0;
      edges[2][i] = bounds.x1;
      edges[3][i] = bounds.y1;
    }
  for (guint side = 0; side < 4; side++)
    qsort (edges[side], count, sizeof (double), compare_doubles);

  /* A stray would shrink 96% of the drawing to a few pixels, or a third of it to nothing. */
  return ortho_box_intersection (around_core (edges, count, count / 50, 100),
                                 around_core (edges, count, count / 3, 1e7));
}

OrthoBox
ortho_fitting_box (const OrthoVisibility *visibility, const OrthoSheet *sheet,
                   const OrthoTransform *transform)
{
  OrthoBox box =
      measure (visibility, sheet->group, transform, ortho_group_neighborhood (sheet->group));

  if (ortho_box_is_empty (box))
    box = ortho_visible_extents (visibility, sheet->group, transform);
  if (!ortho_box_is_empty (sheet->paper))
    box = ortho_box_union (box, transform ? ortho_transform_box (transform, sheet->paper)
                                          : sheet->paper);
  return box;
}
