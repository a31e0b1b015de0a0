/* ortho-items.h: entities as they are placed, in lists such as a selection. */
#pragma once

#include "ortho-pieces.h"

typedef struct
{
  const OrthoPlacement *placement; /* owned by the list; it leads to the sheet's coordinates */
  guint entity;                    /* its index in the block of the placement's group */
} OrthoItem;

/* Reference-counted, and unchanged once it is shared. */
typedef struct
{
  OrthoVisibility *visibility; /* with which they were found */
  const OrthoSheet *sheet;
  GArray *list; /* OrthoItem */
  OrthoArena placements;
} OrthoItems;

OrthoItems *ortho_items_new (OrthoVisibility *visibility, const OrthoSheet *sheet);
OrthoItems *ortho_items_ref (OrthoItems *self);
void ortho_items_unref (OrthoItems *self);

/* Copies @placement. Does nothing if that entity is the last in the list already. */
void ortho_items_add (OrthoItems *self, const OrthoPlacement *placement, guint entity);

static inline const OrthoItem *
ortho_items_get (const OrthoItems *self, guint index)
{
  return &g_array_index (self->list, OrthoItem, index);
}

/* The item's index, or -1. */
int ortho_items_find (const OrthoItems *self, const OrthoItem *item);

/* A new list: @self without @item if it holds it, else with it. */
OrthoItems *ortho_items_toggle (const OrthoItems *self, const OrthoItem *item);

/* In the sheet's coordinates, like an item's. */
OrthoBox ortho_items_get_box (const OrthoItems *self);

/* Equal entities in the same copy of a block. */
guint ortho_item_hash (gconstpointer item);
gboolean ortho_item_equal (gconstpointer a, gconstpointer b);

const OrthoEntity *ortho_item_get_entity (const OrthoItem *self);

/* The first of its primitives, which lie together. */
const OrthoPrimitive *ortho_item_get_primitives (const OrthoItem *self, guint *count);

/* Quick, but loose around a block that is turned. */
OrthoBox ortho_item_get_box (const OrthoItem *self);

/* Around what shows of it, after @transform. Empty for a very large block or an endless line. */
OrthoBox ortho_item_get_tight_box (const OrthoItem *self, const OrthoVisibility *visibility,
                                   const OrthoTransform *transform);

/* The item itself or the reference around it that lies directly on the sheet, or directly in
 * model space if it is seen through a viewport. */
OrthoItem ortho_item_get_outermost (const OrthoItem *self);

/* The layer that it is on, with layer 0 in a block resolved. */
const OrthoLayer *ortho_item_get_layer (const OrthoItem *self);

/* The name that people know the block of a reference by; NULL for other entities. */
const char *ortho_entity_get_block_name (const OrthoEntity *entity);

/* What lies within @radius of @point, nearest first, each followed by its parts inside blocks. */
OrthoItems *ortho_pick (OrthoVisibility *visibility, const OrthoSheet *sheet, OrthoPoint point,
                        double radius);

/* The outermost entities that lie wholly in @box or, with @touching, reach into it. @to_box maps
 * the sheet to the coordinates of @box. */
OrthoItems *ortho_pick_within (OrthoVisibility *visibility, const OrthoSheet *sheet,
                               const OrthoTransform *to_box, OrthoBox box, bool touching);

/* All that have the type, layer and block of one of @examples, and lie as deep in blocks. */
OrthoItems *ortho_pick_similar (OrthoVisibility *visibility, const OrthoItems *examples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoItems, ortho_items_unref)
