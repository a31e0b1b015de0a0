#include "ortho-flatten.h"
#include "ortho-visibility-private.h"

#define DEFAULT_BUDGET 500000

/* In a group past ORTHO_MAX_WEIGHT, instances heavier than this share the budget. */
#define HEAVY_WEIGHT 1e5

/* The smallest share of a budget: enough to get down to some geometry. */
#define LEAST_SHARE 200

typedef struct
{
  const OrthoWalk *walk;
  const guint8 *states;
  double root_weight;
  double spent; /* primitives looked at */
  bool stopped;
} Walker;

/* The walk within one placement. */
typedef struct
{
  Walker *walker;
  OrthoPlacement placement;
  const OrthoLayerOverride *const *overrides;
  double limit;  /* on the walker's spending; infinite unless a budget applies */
  double copies; /* that this one stands for, in a thinned array */
  bool all_inside;
} Level;

static void walk_range (Level *level, guint first, guint end);

/* What is inherited outside any block. */
static OrthoResolved
outermost_traits (const OrthoScene *scene)
{
  return (OrthoResolved){
    scene->layers->pdata[0],
    scene->drawing->tables[ORTHO_TABLE_LINETYPES]->pdata[ORTHO_LINETYPE_CONTINUOUS],
    ORTHO_COLOR_FOREGROUND, ORTHO_LINEWEIGHT_DEFAULT, 255
  };
}

static inline OrthoLayerState
resolve (const Level *level, const OrthoTraits *traits, const OrthoResolved *inherited,
         OrthoResolved *out)
{
  const OrthoLayer *layer = traits->layer->record.index ? traits->layer : inherited->layer;
  OrthoLayerState state = level->walker->states[layer->record.index];
  const OrthoLayerOverride *override =
      level->overrides ? level->overrides[layer->record.index] : NULL;
  OrthoResolved by_layer = { layer, layer->linetype, layer->color, layer->lineweight,
                             layer->opacity < 0 ? 255 : layer->opacity };

  if (G_UNLIKELY (override))
    {
      state = override->frozen ? ORTHO_LAYER_FROZEN : state;
      by_layer.linetype = override->linetype ? override->linetype : by_layer.linetype;
      by_layer.color = override->color != ORTHO_COLOR_BY_LAYER ? override->color : by_layer.color;
      by_layer.lineweight =
          override->lineweight != ORTHO_BY_LAYER ? override->lineweight : by_layer.lineweight;
      by_layer.opacity = override->opacity >= 0 ? override->opacity : by_layer.opacity;
    }

  *out = by_layer;
  if (traits->linetype->record.index != ORTHO_LINETYPE_BY_LAYER)
    out->linetype = traits->linetype->record.index == ORTHO_LINETYPE_BY_BLOCK ? inherited->linetype
                                                                              : traits->linetype;
  if (traits->color != ORTHO_COLOR_BY_LAYER)
    out->color = traits->color == ORTHO_COLOR_BY_BLOCK ? inherited->color : traits->color;
  if (traits->lineweight != ORTHO_BY_LAYER)
    out->lineweight =
        traits->lineweight == ORTHO_BY_BLOCK ? inherited->lineweight : traits->lineweight;
  if (traits->opacity != ORTHO_BY_LAYER)
    out->opacity = traits->opacity == ORTHO_BY_BLOCK ? inherited->opacity : traits->opacity;
  return traits->invisible ? ORTHO_LAYER_FROZEN : state;
}

static OrthoLayerState
resolve_attached (const Level *level, const OrthoPrimitive *primitive, OrthoResolved *out)
{
  const OrthoGroup *group = level->placement.group;
  const OrthoTraits *owner = primitive->traits;
  OrthoResolved inherited;

  /* The traits of an external reference's entities name its own layers, not the scene's. */
  if (group->drawing == level->walker->walk->visibility->scene->drawing)
    owner = ortho_group_get_entity (group, primitive)->traits;
  else
    for (const OrthoPrimitive *before = primitive;
         before > group->primitives && before[-1].entity == primitive->entity; before--)
      owner = before[-1].traits;
  if (resolve (level, owner, &level->placement.inherited, &inherited) == ORTHO_LAYER_FROZEN)
    return ORTHO_LAYER_FROZEN;
  return resolve (level, primitive->traits, &inherited, out);
}

/* The window of @placement in the coordinates of its group. */
static OrthoBox
local_window (const OrthoPlacement *placement)
{
  OrthoTransform inverse;

  if (ortho_box_span (placement->window) >= ORTHO_FAR
      || !ortho_transform_invert (&placement->transform, &inverse))
    return ORTHO_BOX_ALL;
  return ortho_transform_box (&inverse, placement->window);
}

/* Copies @first to @last of an array's row or column, in steps of @stride. */
typedef struct
{
  double first, last, stride;
} Span;

/* The i below @count for which @origin + i × @step lies in @box. */
static Span
span_within (OrthoBox box, OrthoPoint origin, OrthoPoint step, guint count, double stride)
{
  double from = 0, to = count - 1;

  if (!ortho_box_clip_line (box, origin, step, &from, &to))
    return (Span){ 0, -1, 1 };
  return (Span){ ceil (from / stride) * stride, floor (to), stride };
}

static void
walk_copy (Level *inner, const OrthoTransform *outer, const OrthoInstance *instance,
           OrthoPoint offset)
{
  OrthoTransform transform = instance->transform;

  transform.origin = ortho_point_add (transform.origin, offset);
  inner->placement.transform = ortho_transform_compose (outer, &transform);
  inner->placement.stretch = ortho_transform_stretch (&inner->placement.transform);
  inner->walker->spent++;
  if (isfinite (inner->placement.stretch)
      && ortho_point_is_finite (inner->placement.transform.origin))
    walk_range (inner, 0, instance->group->count);
}

/* How many copies to step over so that they come no closer than specks can show. */
static double
thinning (const Level *level, OrthoPoint step, guint count)
{
  const OrthoWalk *walk = level->walker->walk;
  double pitch = ortho_point_length (ortho_transform_vector (&level->placement.transform, step));

  return walk->speck ? CLAMP (floor (walk->speck_size / pitch), 1, count) : 1;
}

static void
walk_array (const Level *level, Level *inner, const OrthoInstance *instance)
{
  const OrthoInstanceExtras *array = instance->extras;
  Walker *walker = level->walker;
  OrthoPlacement outer = level->placement;
  OrthoPoint across = array->column_step, zero = { 0, 0 };

  /* A copy can show if its offset lies in this box. */
  outer.window = inner->placement.window;
  OrthoBox window = local_window (&outer),
           first = ortho_transform_box (&instance->transform, instance->group->box);
  OrthoBox offsets = { window.x0 - first.x1, window.y0 - first.y1, window.x1 - first.x0,
                       window.y1 - first.y0 };

  /* Seen along a row, a row is one point. */
  OrthoTransform along_row = { { -across.y, 0 }, { across.x, 0 } };
  OrthoPoint row_step = ortho_transform_vector (&along_row, array->row_step);
  Span rows = span_within (ortho_transform_box (&along_row, offsets), zero, row_step, array->rows,
                           thinning (level, array->row_step, array->rows));
  double column_stride = thinning (level, across, array->columns);

  if (isfinite (inner->limit))
    {
      double n_rows = (rows.last - rows.first) / rows.stride + 1;
      double n_columns =
          MIN (array->columns, ortho_box_span (offsets) / ortho_point_length (across) + 1)
          / column_stride;
      double excess = ceil (sqrt (n_rows * n_columns * (instance->group->weight + 1)
                                  / MAX (inner->limit - walker->spent, 1)));

      rows.stride *= MAX (excess, 1);
      column_stride *= MAX (excess, 1);
    }
  inner->copies *= MIN (rows.stride, array->rows) * MIN (column_stride, array->columns);

  for (gint64 row = rows.first; row <= (gint64) rows.last;
       row += (gint64) MIN (rows.stride, array->rows))
    {
      OrthoPoint start = ortho_point_scale (array->row_step, row);
      Span columns =
          span_within (offsets, start, across, array->columns, MIN (column_stride, array->columns));

      for (gint64 column = columns.first; column <= (gint64) columns.last;
           column += (gint64) columns.stride)
        {
          if (walker->stopped || walker->spent >= inner->limit)
            return;
          inner->placement.row = row;
          inner->placement.column = column;
          walk_copy (inner, &level->placement.transform, instance,
                     ortho_point_step (start, across, column));
        }
    }
}

/* The most that the walker may have spent after the instance @primitive. */
static double
instance_limit (const Level *level, const OrthoPrimitive *primitive)
{
  const Walker *walker = level->walker;
  const OrthoGroup *group = level->placement.group;

  if (primitive->instance->extras && primitive->instance->extras->viewport)
    return INFINITY;
  if (walker->walk->budget_for_each)
    return isfinite (level->limit) ? level->limit : walker->spent + walker->walk->budget;
  if (walker->root_weight <= ORTHO_MAX_WEIGHT)
    return INFINITY;

  double weight = ortho_instance_weight (primitive->instance);
  double share =
      (level->limit - walker->spent) / (group->count - (guint) (primitive - group->primitives));

  if (weight <= (isfinite (level->limit) ? LEAST_SHARE : HEAVY_WEIGHT))
    return INFINITY;
  if (!isfinite (level->limit))
    share = (walker->walk->budget ? walker->walk->budget : DEFAULT_BUDGET)
            * (weight < walker->root_weight ? weight / walker->root_weight : 1);
  return walker->spent + MAX (share, LEAST_SHARE);
}

static void
walk_instance (const Level *level, const OrthoPrimitive *primitive, const OrthoResolved *resolved,
               bool all_inside)
{
  const OrthoInstance *instance = primitive->instance;
  const OrthoInstanceExtras *extras = instance->extras;
  Level inner = *level;

  inner.limit = instance_limit (level, primitive);
  inner.all_inside = all_inside;
  inner.placement.parent = &level->placement;
  inner.placement.instance = primitive;
  inner.placement.column = inner.placement.row = 0;
  inner.placement.group = instance->group;
  inner.placement.inherited = *resolved;
  if (extras && extras->viewport)
    {
      inner.placement.inherited = outermost_traits (level->walker->walk->visibility->scene);
      inner.placement.viewport = &inner.placement;
      inner.overrides = extras->overrides;
    }
  if (extras && extras->clip)
    {
      inner.placement.clipped = true;
      if (!extras->clip->inverted)
        {
          inner.all_inside = false;
          inner.placement.window = ortho_box_intersection (
              inner.placement.window,
              ortho_region_box (&extras->clip->region, &level->placement.transform));
        }
    }

  if (instance->group->count == 0 || ortho_box_is_empty (inner.placement.window))
    return;
  if (ortho_instance_count_copies (instance) > 1)
    walk_array (level, &inner, instance);
  else
    walk_copy (&inner, &level->placement.transform, instance, ortho_point (0, 0));
}

/* False if @primitive is too large to be a speck, or of a kind that cannot be one. */
static inline bool
offer_speck (const Level *level, const OrthoPrimitive *primitive, OrthoBounds bounds,
             const OrthoResolved *resolved)
{
  const OrthoWalk *walk = level->walker->walk;
  const OrthoPlacement *placement = &level->placement;
  double size = MAX (bounds.x1 - bounds.x0, bounds.y1 - bounds.y0) * placement->stretch;
  OrthoResolved of_content;
  OrthoInkAmount ink;

  if (!(size >= 0 && size < 2 * walk->speck_size))
    return false;
  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
    {
      const OrthoInstance *instance = primitive->instance;
      const OrthoGroupSummary *summary = &walk->visibility->summaries[instance->group->number];

      if (!walk->instances_as_specks || level->overrides || !summary->traits.layer
          || (instance->extras && instance->extras->clip))
        return false;
      resolve (level, &summary->traits, resolved, &of_content);
      resolved = &of_content;
      ink = ortho_ink_amount_scale (summary->ink, ortho_transform_stretch (&instance->transform),
                                    ortho_instance_count_copies (instance));
    }
  else if (size < walk->speck_size && primitive->kind != ORTHO_PRIMITIVE_POINT)
    ink = ortho_primitive_estimate_ink (primitive, bounds);
  else
    return false;

  OrthoSpeck speck = { ortho_transform_point (&placement->transform,
                                              ortho_box_center (ortho_bounds_to_box (bounds))),
                       ortho_ink_amount_scale (ink, placement->stretch, level->copies) };

  walk->speck (placement, primitive, resolved, &speck, walk->data);
  return true;
}

static bool
visit (guint index, gpointer data)
{
  const Level *level = data;
  const OrthoPlacement *placement = &level->placement;
  const OrthoPrimitive *primitive = &placement->group->primitives[index];
  OrthoBounds bounds = placement->group->bounds[index];
  Walker *walker = level->walker;
  const OrthoWalk *walk = walker->walk;
  bool all_inside = level->all_inside;
  OrthoResolved resolved;

  if (++walker->spent > level->limit)
    return false;
  if (!all_inside && bounds.x0 <= bounds.x1)
    {
      OrthoBox box = ortho_transform_box (&placement->transform, ortho_bounds_to_box (bounds));

      if (!ortho_box_overlaps (box, placement->window))
        return true;
      all_inside = ortho_box_encloses (placement->window, box);
    }

  OrthoLayerState state =
      G_UNLIKELY (primitive->flags & ORTHO_PRIMITIVE_ATTACHED)
          ? resolve_attached (level, primitive, &resolved)
          : resolve (level, primitive->traits, &placement->inherited, &resolved);
  bool is_instance = primitive->kind == ORTHO_PRIMITIVE_INSTANCE;

  if (G_UNLIKELY (state != ORTHO_LAYER_SHOWN))
    {
      if (!is_instance
          || (state == ORTHO_LAYER_FROZEN
              && !(primitive->instance->extras && primitive->instance->extras->viewport)))
        return true;
      resolve (level, primitive->traits, &placement->inherited, &resolved);
    }
  else if (walk->speck && offer_speck (level, primitive, bounds, &resolved))
    return true;

  OrthoWalkStep step = walk->primitive (placement, primitive, &resolved, walk->data);

  if (step == ORTHO_WALK_STOP)
    walker->stopped = true;
  else if (step == ORTHO_WALK_ON && is_instance)
    {
      walk_instance (level, primitive, &resolved, all_inside);
      if (walk->leave)
        walk->leave (placement, primitive, walk->data);
    }
  return !walker->stopped;
}

static void
walk_range (Level *level, guint first, guint end)
{
  const OrthoGroup *group = level->placement.group;

  if (group->index && !level->all_inside && end - first == group->count)
    ortho_index_search (group->index, local_window (&level->placement), visit, level);
  else
    for (guint i = first; i < end; i++)
      if (!visit (i, level))
        break;
}

/* The first primitive of @entity or of a later one. */
static guint
find_entity (const OrthoGroup *group, guint entity)
{
  guint low = 0, high = group->count;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (group->primitives[middle].entity < entity)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

bool
ortho_walk_placed (const OrthoWalk *self, const OrthoPlacement *placement, guint entity)
{
  const OrthoGroup *group = placement->group;
  Walker walker = { .walk = self,
                    .states = self->visibility->states,
                    .root_weight = group->weight };
  Level level = {
    .walker = &walker,
    .placement = *placement,
    .overrides =
        placement->viewport ? placement->viewport->instance->instance->extras->overrides : NULL,
    .limit = INFINITY,
    .copies = 1,
    .all_inside = ortho_box_encloses (self->window, ORTHO_BOX_ALL),
  };

  level.placement.window = self->window;
  if (entity == ORTHO_ALL_ENTITIES)
    walk_range (&level, 0, group->count);
  else
    walk_range (&level, find_entity (group, entity), find_entity (group, entity + 1));
  return !walker.stopped;
}

bool
ortho_walk_entity (const OrthoWalk *self, const OrthoGroup *group, guint entity)
{
  OrthoPlacement root = {
    .group = group,
    .transform = self->transform,
    .stretch = ortho_transform_stretch (&self->transform),
    .inherited = outermost_traits (self->visibility->scene),
  };

  return ortho_walk_placed (self, &root, entity);
}

bool
ortho_walk (const OrthoWalk *self, const OrthoGroup *group)
{
  return ortho_walk_entity (self, group, ORTHO_ALL_ENTITIES);
}

bool
ortho_placement_hides (const OrthoPlacement *self, OrthoPoint point)
{
  g_auto (OrthoOutline) outline = { 0 };

  for (; self->clipped; self = self->parent)
    {
      const OrthoInstanceExtras *extras = self->instance->instance->extras;

      if (!extras || !extras->clip)
        continue;

      /* With a window of one point, a fine tolerance costs next to nothing. */
      OrthoFlattener flattener = { .transform = self->parent->transform,
                                   .window = ortho_box_between (point, point) };

      flattener.tolerance =
          1e-10 * ortho_box_span (ortho_region_box (&extras->clip->region, &flattener.transform));
      ortho_outline_reset (&outline);
      ortho_flatten_region (&flattener, &extras->clip->region, &outline);
      if (ortho_outline_contains (&outline, point) == extras->clip->inverted)
        return true;
    }
  return false;
}
