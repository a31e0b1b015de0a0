/* ortho-overlay-private.h: shared by the files that make up the overlay. */
#pragma once

#include "ortho-batches.h"
#include "ortho-captions.h"
#include "ortho-overlay-frame.h"

typedef struct
{
  OrthoSink sink;
  OrthoOverlay *overlay;
  GArray *clips; /* OrthoOutline */
} OrthoOverlaySink;

struct OrthoOverlay
{
  OrthoBatches *batches;
  OrthoAtlas *atlas;
  OrthoCaptions *captions[2]; /* regular and bold */
  OrthoBatch shape_batch;     /* where lines, boxes and markers go */
  OrthoOverlaySink sink;
  OrthoOutline outline; /* scratch */

  /* Of the cell at hand. */
  OrthoOverlayCell cell;
  OrthoPalette palette;
  OrthoTransform to_pixels;
  OrthoBox window; /* pixels: the cell and a margin, within which geometry is kept */
  OrthoOccupancy *taken;
  GArray *labels;      /* OrthoLabel: those added one by one */
  GStringChunk *texts; /* theirs */
  GArray *label_lists; /* OrthoLabelList */
  guint n_shaped;      /* new labels */
  bool complete;
  GError *error;
};

/* Draws what has been collected so far. */
void ortho_overlay_flush (OrthoOverlay *self);

/* To the nearest corner of a device pixel. */
OrthoPoint ortho_overlay_snap (const OrthoOverlay *self, OrthoPoint pixel);

void ortho_overlay_draw_labels (OrthoOverlay *self);

void ortho_overlay_sink_init (OrthoOverlaySink *self, OrthoOverlay *overlay);
void ortho_overlay_sink_clear (OrthoOverlaySink *self);

/* Both are cut to the sink's clips. */
void ortho_overlay_stroke (OrthoOverlay *self, const OrthoPoint *pixels, guint count, OrthoPen pen);
void ortho_overlay_fill (OrthoOverlay *self, const OrthoOutline *outline, bool nonzero,
                         OrthoRgba color);
void ortho_overlay_stroke_rings (OrthoOverlay *self, const OrthoOutline *outline, OrthoPen pen);

static inline bool
ortho_rgba_is_dark (OrthoRgba color)
{
  return 0.299 * (color >> 16 & 255) + 0.587 * (color >> 8 & 255) + 0.114 * (color & 255) < 140;
}
