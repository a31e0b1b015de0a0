/* ortho-raster.h: a sink that paints one tile on the processor. For the short lines that drawings
 * are made of, that is many times faster than cairo or software GL. */
#pragma once

#include "ortho-sink.h"

/* Pixels on a side: a tile and its scratch planes stay within a core's own cache. */
#define ORTHO_TILE_SIZE 256

/* Belongs to one thread at a time, and can paint any number of tiles. */
typedef struct OrthoRaster OrthoRaster;

OrthoRaster *ortho_raster_new (void);
void ortho_raster_free (OrthoRaster *self);

/* Starts a tile, whose first call must cover it with an opaque fill. */
OrthoSink *ortho_raster_begin (OrthoRaster *self);

/* The tile as GL wants it: R, G, B and A bytes, bottom row first. The caller frees it. */
guint8 *ortho_raster_copy_pixels (const OrthoRaster *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoRaster, ortho_raster_free)
