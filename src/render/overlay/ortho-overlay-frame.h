/* ortho-overlay-frame.h: for the overlay's owner. One overlay serves every cell in turn, so they
 * share its glyphs and shaped strings. */
#pragma once

#include "ortho-label-placer.h"
#include "ortho-overlay.h"

typedef struct
{
  OrthoCamera camera;
  double device_scale;
  OrthoRgba background;
  OrthoLabelPlacer *placer; /* the cell's own */
  bool annotate_grid;
  bool at_once; /* shape every new label in this frame, however long that takes */
} OrthoOverlayCell;

OrthoPalette ortho_palette_for_background (OrthoRgba background);

/* @font is a Pango description, of which only the family counts. */
OrthoOverlay *ortho_overlay_new (const char *font);

/* Its GL objects must have been released. */
void ortho_overlay_free (OrthoOverlay *self);

/* Call with the context current before it goes away. The next frame starts afresh. */
void ortho_overlay_release_gl (OrthoOverlay *self);

/* From here to the end, the GL context must be current, with the cell as viewport and scissor. */
void ortho_overlay_begin (OrthoOverlay *self, const OrthoOverlayCell *cell);

/* Places the grid's annotations and the labels, and draws everything. */
bool ortho_overlay_end (OrthoOverlay *self, GError **error);

/* False if the last frame put off some labels, so that another is needed. */
bool ortho_overlay_is_complete (const OrthoOverlay *self);
