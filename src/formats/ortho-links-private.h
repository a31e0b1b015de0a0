/* ortho-links-private.h: shared by the files that implement ortho-links.h. */
#pragma once

#include "ortho-links.h"

struct OrthoLinks
{
  OrthoDrawing *drawing;
  GMutex lock;      /* over all below */
  OrthoArena kept;  /* passes to the drawing */
  OrthoArena spare; /* freed with the links */
  GArray *references, *dim_overrides, *clips, *inversions, *layer_changes, *draw_orders, *images,
      *outlines;

  /* All keyed by handle. */
  GHashTable *owners; /* of dictionaries */
  GHashTable *image_paths;
  GHashTable *records[ORTHO_N_TABLES]; /* NULL until ortho_links_finish() */
};

/* One thing that differs about a layer in a viewport. Either is known by address or by handle. */
typedef struct
{
  OrthoViewport *viewport;
  OrthoHandle viewport_handle, layer_handle, layer_dictionary, linetype;
  OrthoLayerOverride override;
} OrthoLayerChange;

#define ORTHO_LAYER_UNCHANGED                                                                      \
  {                                                                                                \
    .lineweight = ORTHO_BY_LAYER, .opacity = ORTHO_BY_LAYER                                        \
  }

/* Zero for a number that is out of range. */
static inline gint64
ortho_tag_integer (const OrthoTag *self)
{
  return fabs (self->number) <= G_MAXUINT32 ? (gint64) self->number : 0;
}

const char *ortho_links_keep_string (OrthoLinks *self, const char *text);
void ortho_links_add_layer_change (OrthoLinks *self, const OrthoLayerChange *change);

/* @field points to an entity's style. @tags have the codes of DIM variables. */
void ortho_links_add_dim_overrides (OrthoLinks *self, const OrthoDimStyle **field,
                                    const OrthoTag *tags, guint count);
