/* ortho-overlay.h: what is drawn over the picture, anew in each frame: lines, fills, markers and
 * text. They are collected in batches, so fills lie under lines, and lines under text.
 * Pixels are logical ones from the cell's top left corner, y down. Widths are always in pixels. */
#pragma once

#include "ortho-camera.h"
#include "ortho-label.h"
#include "ortho-sink.h"

typedef struct OrthoOverlay OrthoOverlay;

/* Colours that are legible on the background of the cell at hand. */
typedef struct
{
  OrthoRgba background, text, dim_text, accent;
} OrthoPalette;

typedef enum
{
  ORTHO_MARKER_DOT,
  ORTHO_MARKER_CIRCLE,
  ORTHO_MARKER_SQUARE,
  ORTHO_MARKER_TRIANGLE,
  ORTHO_MARKER_DIAMOND,
  ORTHO_MARKER_CROSS, /* × */
  ORTHO_MARKER_PLUS,
  ORTHO_MARKER_RIGHT_ANGLE,
  ORTHO_MARKER_HOURGLASS,
} OrthoMarker;

typedef struct
{
  OrthoRgba color;
  OrthoRgba halo; /* 0 for none */
  float size;     /* pixels to the em */
  bool bold;
} OrthoTextLook;

static inline OrthoRgba
ortho_rgba_with_alpha (OrthoRgba color, double alpha)
{
  return (color & 0xffffff) | (guint32) lround (alpha * 255) << 24;
}

/* The camera through which the picture was drawn. */
const OrthoCamera *ortho_overlay_get_camera (const OrthoOverlay *self);
const OrthoPalette *ortho_overlay_get_palette (const OrthoOverlay *self);

/* In drawing units, at any depth of zoom. */

void ortho_overlay_line (OrthoOverlay *self, OrthoPoint from, OrthoPoint to, OrthoPen pen);
void ortho_overlay_dashed_line (OrthoOverlay *self, OrthoPoint from, OrthoPoint to, OrthoPen pen);

/* @transform leads to drawing units, and may be NULL. */
void ortho_overlay_curve (OrthoOverlay *self, const OrthoCurve *curve,
                          const OrthoTransform *transform, OrthoPen pen);
void ortho_overlay_region (OrthoOverlay *self, const OrthoRegion *region,
                           const OrthoTransform *transform, OrthoRgba fill, OrthoPen outline);

/* @size is its width in pixels. */
void ortho_overlay_marker (OrthoOverlay *self, OrthoPoint point, OrthoMarker marker, double size,
                           OrthoRgba color);

/* Copies @label and its text. It is placed once all have been added, clear of the others. */
void ortho_overlay_label (OrthoOverlay *self, const OrthoLabel *label);

/* The same for any number, which are borrowed until the frame is done. */
void ortho_overlay_labels (OrthoOverlay *self, const OrthoLabel *labels, guint count);

/* In pixels. */

void ortho_overlay_pixel_line (OrthoOverlay *self, OrthoPoint from, OrthoPoint to, OrthoPen pen);

/* A box with round corners. @fill or the colour of @border may be 0. */
void ortho_overlay_pixel_box (OrthoOverlay *self, OrthoBox box, double radius, OrthoRgba fill,
                              OrthoPen border);
void ortho_overlay_pixel_marker (OrthoOverlay *self, OrthoPoint pixel, OrthoMarker marker,
                                 double size, OrthoRgba color);

/* Plain text, which wraps and ends in an ellipsis if it is very long. */
OrthoPoint ortho_overlay_measure_text (OrthoOverlay *self, const char *text,
                                       const OrthoTextLook *look);
void ortho_overlay_pixel_text (OrthoOverlay *self, OrthoPoint top_left, const char *text,
                               const OrthoTextLook *look);

/* Keeps labels and grid annotations out of @box. */
void ortho_overlay_reserve (OrthoOverlay *self, OrthoBox box);

/* Takes pixels, so that the code which paints the drawing can paint highlights too.
 * A gradient gets its first colour, and an image a translucent wash of the accent colour. */
OrthoSink *ortho_overlay_get_sink (OrthoOverlay *self);
