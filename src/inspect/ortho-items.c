#include "ortho-items.h"

#define MAX_TIGHT_WEIGHT 1e5

OrthoItems *
ortho_items_new (OrthoVisibility *visibility, const OrthoSheet *sheet)
{
  OrthoItems *self = g_atomic_rc_box_new0 (OrthoItems);

  self->visibility = ortho_visibility_ref (visibility);
  self->sheet = sheet;
  self->list = g_array_new (FALSE, FALSE, sizeof (OrthoItem));
  return self;
}

OrthoItems *
ortho_items_ref (OrthoItems *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_items (gpointer data)
{
  OrthoItems *self = data;

  g_array_unref (self->list);
  ortho_arena_clear (&self->placements);
  ortho_visibility_unref (self->visibility);
}

void
ortho_items_unref (OrthoItems *self)
{
  g_atomic_rc_box_release_full (self, clear_items);
}

static bool
is_same_placement (const OrthoPlacement *a, const OrthoPlacement *b)
{
  for (; a && b && a != b; a = a->parent, b = b->parent)
    if (a->group != b->group || a->instance != b->instance || a->column != b->column
        || a->row != b->row)
      return false;
  return a == b;
}

/* Shares what it can with @recent, a placement that the list owns. */
static const OrthoPlacement *
keep_placement (OrthoItems *self, const OrthoPlacement *placement, const OrthoPlacement *recent)
{
  if (!placement)
    return NULL;
  for (const OrthoPlacement *kept = recent; kept; kept = kept->parent)
    if (is_same_placement (kept, placement))
      return kept;

  OrthoPlacement *copy = ortho_arena_copy (&self->placements, placement, sizeof *placement);

  copy->parent = keep_placement (self, placement->parent, recent);
  copy->window = ORTHO_BOX_ALL;
  if (placement->viewport)
    copy->viewport = placement->viewport == placement ? copy : copy->parent->viewport;
  return copy;
}

void
ortho_items_add (OrthoItems *self, const OrthoPlacement *placement, guint entity)
{
  const OrthoItem *last = self->list->len ? ortho_items_get (self, self->list->len - 1) : NULL;
  OrthoItem item = { keep_placement (self, placement, last ? last->placement : NULL), entity };

  if (!last || !ortho_item_equal (last, &item))
    g_array_append_val (self->list, item);
}

int
ortho_items_find (const OrthoItems *self, const OrthoItem *item)
{
  for (guint i = 0; i < self->list->len; i++)
    if (ortho_item_equal (ortho_items_get (self, i), item))
      return (int) i;
  return -1;
}

OrthoItems *
ortho_items_toggle (const OrthoItems *self, const OrthoItem *item)
{
  OrthoItems *result = ortho_items_new (self->visibility, self->sheet);
  int found = ortho_items_find (self, item);

  for (guint i = 0; i < self->list->len; i++)
    if ((int) i != found)
      ortho_items_add (result, ortho_items_get (self, i)->placement,
                       ortho_items_get (self, i)->entity);
  if (found < 0)
    ortho_items_add (result, item->placement, item->entity);
  return result;
}

OrthoBox
ortho_items_get_box (const OrthoItems *self)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (guint i = 0; i < self->list->len; i++)
    box = ortho_box_union (box, ortho_item_get_box (ortho_items_get (self, i)));
  return box;
}

guint
ortho_item_hash (gconstpointer item)
{
  guint hash = ((const OrthoItem *) item)->entity;

  for (const OrthoPlacement *at = ((const OrthoItem *) item)->placement; at->parent;
       at = at->parent)
    hash = ((hash * 31 + at->instance->entity) * 8191 + at->column) * 8191 + at->row;
  return hash;
}

gboolean
ortho_item_equal (gconstpointer a, gconstpointer b)
{
  const OrthoItem *first = a, *second = b;

  return first->entity == second->entity && is_same_placement (first->placement, second->placement);
}

const OrthoEntity *
ortho_item_get_entity (const OrthoItem *self)
{
  return self->placement->group->block->entities[self->entity];
}

const OrthoPrimitive *
ortho_item_get_primitives (const OrthoItem *self, guint *count)
{
  const OrthoGroup *group = self->placement->group;
  guint first = 0, end = group->count;

  while (first < end)
    {
      guint middle = first + (end - first) / 2;

      if (group->primitives[middle].entity < self->entity)
        first = middle + 1;
      else
        end = middle;
    }
  while (end < group->count && group->primitives[end].entity == self->entity)
    end++;
  *count = end - first;
  return *count ? group->primitives + first : NULL;
}

OrthoBox
ortho_item_get_box (const OrthoItem *self)
{
  const OrthoTransform *transform = &self->placement->transform;
  OrthoBox box = ORTHO_BOX_EMPTY;
  guint count;
  const OrthoPrimitive *primitives = ortho_item_get_primitives (self, &count);

  for (guint i = 0; i < count; i++)
    if (primitives[i].kind == ORTHO_PRIMITIVE_ENDLESS)
      box =
          ortho_box_include (box, ortho_transform_point (transform, primitives[i].endless->origin));
    else
      box = ortho_box_union (box, ortho_primitive_box (&primitives[i], transform));
  return box;
}

typedef struct
{
  const OrthoTransform *transform;
  OrthoBox box;
} Enclosure;

static bool
enclose_piece (const OrthoPiece *piece, gpointer data)
{
  Enclosure *enclosure = data;
  OrthoSegment segment = piece->segment;

  ortho_segment_transform (&segment, enclosure->transform);
  enclosure->box = ortho_box_union (enclosure->box, ortho_segment_box (&segment));
  return true;
}

static OrthoWalkStep
enclose (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
         const OrthoResolved *resolved, gpointer data)
{
  Enclosure *enclosure = data;
  OrthoTransform transform = ortho_transform_compose (enclosure->transform, &placement->transform);

  if (primitive->kind == ORTHO_PRIMITIVE_ENDLESS)
    return ORTHO_WALK_STOP;
  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE && !ortho_is_viewport (primitive))
    return ortho_instance_weight (primitive->instance) > MAX_TIGHT_WEIGHT ? ORTHO_WALK_STOP
                                                                          : ORTHO_WALK_ON;
  if (placement->clipped && placement->viewport != placement
      && primitive->kind != ORTHO_PRIMITIVE_TEXT)
    ortho_visit_pieces (placement, primitive, ORTHO_BOX_ALL, enclose_piece, enclosure);
  else
    enclosure->box = ortho_box_union (enclosure->box, ortho_primitive_box (primitive, &transform));
  return ORTHO_WALK_SKIP;
}

OrthoBox
ortho_item_get_tight_box (const OrthoItem *self, const OrthoVisibility *visibility,
                          const OrthoTransform *transform)
{
  Enclosure enclosure = { transform, ORTHO_BOX_EMPTY };
  OrthoWalk walk = ortho_plain_walk (visibility, ORTHO_BOX_ALL, enclose, &enclosure);

  return ortho_walk_placed (&walk, self->placement, self->entity) ? enclosure.box : ORTHO_BOX_EMPTY;
}

OrthoItem
ortho_item_get_outermost (const OrthoItem *self)
{
  OrthoItem item = *self;

  while (item.placement->parent && item.placement != item.placement->viewport)
    item = (OrthoItem){ item.placement->parent, item.placement->instance->entity };
  return item;
}

const OrthoLayer *
ortho_item_get_layer (const OrthoItem *self)
{
  const OrthoPlacement *placement = self->placement;
  guint count;
  const OrthoPrimitive *first = ortho_item_get_primitives (self, &count);
  const OrthoPlacement *root = placement;

  while (root->parent)
    root = root->parent;

  /* The entity of an external reference knows only the layers of its own file. */
  bool foreign = count && placement->group->drawing != root->group->drawing;
  const OrthoLayer *layer = (foreign ? first->traits : ortho_item_get_entity (self)->traits)->layer;

  return layer->record.index == 0 && placement->parent && placement != placement->viewport
             ? placement->inherited.layer
             : layer;
}

const char *
ortho_entity_get_block_name (const OrthoEntity *entity)
{
  if (entity->type != ORTHO_ENTITY_INSERT)
    return NULL;

  const OrthoBlock *block = ((const OrthoInsert *) entity)->block;

  return (block->dynamic ? block->dynamic : block)->record.name;
}
