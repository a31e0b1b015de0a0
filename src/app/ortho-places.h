/* ortho-places.h: where in a drawing the subjects of its remarks lie. */
#pragma once

#include "ortho-scene.h"

typedef struct
{
  const OrthoSheet *sheet; /* NULL if it has no place */
  OrthoBox box;
} OrthoPlace;

/* One place for each of @remarks: that of its entity, in one copy of the block that holds it.
 * For an entity that is not drawn, that copy as a whole. Passes over the scene twice. */
OrthoPlace *ortho_places_find (const OrthoScene *scene, const GArray *remarks);
