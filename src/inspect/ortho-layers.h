/* ortho-layers.h: what is on each layer, and showing only some. */
#pragma once

#include "ortho-items.h"

/* By layer index, how many entities the drawing and the definitions of its blocks hold. */
guint *ortho_count_layer_entities (const OrthoScene *scene);

/* Whether a primitive goes when @layer is hidden: it is on it, or in a reference that is. */
bool ortho_is_on_layer (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                        const OrthoLayer *layer);

/* Each of these returns a new visibility. @chosen has a flag for each layer. */

OrthoVisibility *ortho_layers_show (const OrthoVisibility *visibility, const bool *chosen,
                                    bool shown);

/* What the chosen layers have inside references on other layers stays in sight. */
OrthoVisibility *ortho_layers_isolate (const OrthoVisibility *visibility, const bool *chosen);

/* Flags the layers of @items, and of what they show inside their blocks. */
bool *ortho_items_flag_layers (const OrthoItems *items);

/* How @visibility differs from the file: for each OrthoLayerState, the names that it was given to.
 */
typedef struct
{
  GStrv names[ORTHO_LAYER_FROZEN + 1];
} OrthoLayerChanges;

OrthoLayerChanges ortho_layer_changes_from_visibility (const OrthoVisibility *visibility);
OrthoVisibility *ortho_layer_changes_apply (const OrthoLayerChanges *self, OrthoScene *scene);
guint ortho_layer_changes_count (const OrthoLayerChanges *self);
void ortho_layer_changes_clear (OrthoLayerChanges *self);
