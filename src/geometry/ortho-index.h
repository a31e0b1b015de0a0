/* ortho-index.h: finds the boxes that touch a window, in the order in which they were given,
 * which for a drawing is its draw order. A packed R-tree; any number of threads may search it. */
#pragma once

#include "ortho-box.h"

/* A box in half the memory, rounded outwards. Good for culling, never for measuring. */
typedef struct
{
  float x0, y0, x1, y1;
} OrthoBounds;

typedef struct OrthoIndex OrthoIndex;

/* Return false to end the search. */
typedef bool (*OrthoIndexFunc) (guint item, gpointer data);

/* Clamped to ORTHO_FAR. */
OrthoBounds ortho_bounds_from_box (OrthoBox box);

static inline OrthoBox
ortho_bounds_to_box (OrthoBounds bounds)
{
  return (OrthoBox){ bounds.x0, bounds.y0, bounds.x1, bounds.y1 };
}

/* Borrows @bounds. */
OrthoIndex *ortho_index_new (const OrthoBounds *bounds, guint count);
void ortho_index_free (OrthoIndex *self);

/* False if @func ended the search. */
bool ortho_index_search (const OrthoIndex *self, OrthoBox window, OrthoIndexFunc func,
                         gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoIndex, ortho_index_free)
