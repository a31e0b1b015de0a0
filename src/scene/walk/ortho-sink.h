/* ortho-sink.h: the few calls that a renderer answers. Coordinates are its pixels, y down. */
#pragma once

#include "ortho-flatten.h"
#include "ortho-primitive.h"

/* 0xAARRGGBB, not premultiplied. */
typedef guint32 OrthoRgba;

typedef struct
{
  OrthoRgba color;
  float width; /* pixels; ends and joins are round */
} OrthoPen;

typedef struct
{
  OrthoRgba color;
  bool nonzero; /* the fill rule; else even-odd */

  /* If set, the fill runs from @color to @second_color. */
  bool is_gradient;
  OrthoGradientShape shape;
  OrthoTransform to_shape; /* from pixels */
  OrthoRgba second_color;
} OrthoBrush;

typedef struct OrthoSink OrthoSink;

/* Points never lie far outside the picture, however deep the zoom. */
struct OrthoSink
{
  void (*stroke) (OrthoSink *self, const OrthoPoint *points, guint count, const OrthoPen *pen);
  void (*fill) (OrthoSink *self, const OrthoOutline *outline, const OrthoBrush *brush);

  /* Something smaller than a pixel or two, whose ink covers @area pixels. */
  void (*speck) (OrthoSink *self, OrthoPoint center, double area, OrthoRgba color);

  /* Covers the current clip. @to_bitmap maps pixels to those of @bitmap. */
  void (*image) (OrthoSink *self, const OrthoBitmap *bitmap, const OrthoTransform *to_bitmap,
                 double opacity);

  /* Clips nest, and use the even-odd rule. */
  void (*push_clip) (OrthoSink *self, const OrthoOutline *outline);
  void (*pop_clip) (OrthoSink *self);

  /* Optional, for vector output. Each is offered geometry that needs no cutting, in place of
   * its flattened form. @transform maps it to pixels. */
  void (*stroke_curve) (OrthoSink *self, const OrthoCurve *curve, const OrthoTransform *transform,
                        const OrthoPen *pen);
  void (*fill_region) (OrthoSink *self, const OrthoRegion *region, const OrthoTransform *transform,
                       const OrthoBrush *brush);

  /* Optional likewise, in place of the glyphs of @run. @transform maps glyph units to pixels. */
  void (*text) (OrthoSink *self, const OrthoTextRun *run, const OrthoTransform *transform,
                const OrthoPen *pen);
};
