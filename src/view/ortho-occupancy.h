/* ortho-occupancy.h: the boxes of a cell that text already takes up. In pixels. */
#pragma once

#include "ortho-box.h"

typedef struct OrthoOccupancy OrthoOccupancy;

OrthoOccupancy *ortho_occupancy_new (void);
void ortho_occupancy_free (OrthoOccupancy *self);

/* Empties it, for a cell of @size. */
void ortho_occupancy_reset (OrthoOccupancy *self, OrthoPoint size);

void ortho_occupancy_take (OrthoOccupancy *self, OrthoBox box);
bool ortho_occupancy_is_free (const OrthoOccupancy *self, OrthoBox box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoOccupancy, ortho_occupancy_free)
