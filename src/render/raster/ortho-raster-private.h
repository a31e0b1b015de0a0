/* ortho-raster-private.h: what the rasteriser's strokes and fills share.
 * Coverage and alpha run from 0 to 256. */
#pragma once

#include "ortho-raster.h"

#define SIDE ORTHO_TILE_SIZE

/* Each plane has a border, so that a line near the edge needs no test for each pixel. */
#define BORDER 8
#define STRIDE (SIDE + 2 * BORDER)
#define PLANE (STRIDE * STRIDE)
#define AT(x, y) (((y) + BORDER) * STRIDE + (x) + BORDER)

struct OrthoRaster
{
  OrthoSink sink;
  const guint8 *mask; /* the innermost of @masks, or NULL */
  GPtrArray *masks;
  guint32 stroke; /* the number of the stroke at hand, shifted up by 9 bits */

  guint32 pixels[PLANE]; /* 0xAABBGGRR */

  /* A stroke's number plus the coverage that it has given the pixel so far, so that its joints
   * are as dark as the rest of it. */
  guint32 stroked[PLANE];

  float winding[PLANE]; /* for a fill, the change from the pixel on the left; else all zero */
};

/* Opaque, in the order of the pixels. */
static inline guint32
ortho_raster_pack (OrthoRgba color)
{
  return 0xff000000 | (color & 0xff) << 16 | (color & 0xff00) | (color >> 16 & 0xff);
}

/* From 0 to 255, to 0 to 256. */
static inline guint
ortho_raster_widen (guint byte)
{
  return byte + (byte >> 7);
}

/* Two channels at a time. */
static inline guint32
ortho_raster_mix (guint32 under, guint32 over, guint alpha)
{
  guint32 even = (over & 0xff00ff) * alpha + (under & 0xff00ff) * (256 - alpha) + 0x800080;
  guint32 odd = (over >> 8 & 0xff00ff) * alpha + (under >> 8 & 0xff00ff) * (256 - alpha) + 0x800080;

  return (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

static inline void
ortho_raster_blend (OrthoRaster *self, int at, guint32 packed, guint alpha)
{
  if (G_UNLIKELY (self->mask))
    alpha = alpha * ortho_raster_widen (self->mask[at]) >> 8;
  self->pixels[at] = ortho_raster_mix (self->pixels[at], packed, alpha);
}

void ortho_raster_stroke (OrthoSink *sink, const OrthoPoint *points, guint count,
                          const OrthoPen *pen);
void ortho_raster_speck (OrthoSink *sink, OrthoPoint center, double area, OrthoRgba color);
void ortho_raster_fill (OrthoSink *sink, const OrthoOutline *outline, const OrthoBrush *brush);
void ortho_raster_push_clip (OrthoSink *sink, const OrthoOutline *outline);
void ortho_raster_pop_clip (OrthoSink *sink);
