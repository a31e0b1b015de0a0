/* ortho-block-labels.h: a label for each block reference that shows on a sheet, also through its
 * viewports. Gathered once, on a worker, and shared by the cells that show that sheet. */
#pragma once

#include "ortho-overlay.h"
#include "ortho-tint.h"

#include <gtk/gtk.h>

typedef struct OrthoBlockLabels OrthoBlockLabels;

/* They show the attribute @tag, or if that is empty the block's name. The data of @owner is held
 * on to, as it may own @sheet. @widget is redrawn when they are ready. */
OrthoBlockLabels *ortho_block_labels_new (OrthoVisibility *visibility, const OrthoSheet *sheet,
                                          const OrthoTint *owner, const char *tag,
                                          GtkWidget *widget);
OrthoBlockLabels *ortho_block_labels_ref (OrthoBlockLabels *self);
void ortho_block_labels_unref (OrthoBlockLabels *self);

bool ortho_block_labels_are_for (const OrthoBlockLabels *self, const OrthoVisibility *visibility,
                                 const OrthoSheet *sheet, const char *tag);

/* Adds none until they are ready. */
void ortho_block_labels_draw (const OrthoBlockLabels *self, OrthoOverlay *overlay);

/* The attribute tags of the references on all sheets, sorted. They belong to @scene. */
GPtrArray *ortho_block_labels_list_tags (const OrthoScene *scene);
