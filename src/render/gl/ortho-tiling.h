/* ortho-tiling.h: the drawing at one scale and angle, cut into tiles that workers paint.
 * Tile (0, 0) starts at the drawing's origin, so a tile does not depend on where the camera is.
 * For the main thread only. */
#pragma once

#include "ortho-picture.h"
#include "ortho-raster.h"

typedef struct OrthoTiling OrthoTiling;

/* From the first to the last, both included. */
typedef struct
{
  gint64 x0, y0, x1, y1;
} OrthoTileRange;

typedef struct
{
  gint64 x, y;
  guint8 *pixels; /* until they are taken for @texture */
  guint texture;  /* or 0 */
} OrthoTile;

/* What decides the pixels of every tile. */
typedef struct
{
  OrthoPictureContent content;
  OrthoTransform transform; /* to device pixels, with no shift */
  double view_height;       /* device pixels */
} OrthoTilingKey;

/* Workers wake @news by its ready time. The textures of dropped tiles go to @spare_textures. */
OrthoTiling *ortho_tiling_new (const OrthoTilingKey *key, GSource *news, GArray *spare_textures);

/* Does not wait for the workers. */
void ortho_tiling_free (OrthoTiling *self);

const OrthoTilingKey *ortho_tiling_get_key (const OrthoTiling *self);

/* Starts the tiles of @shown from its middle outwards, then those up to @margin tiles around it.
 * Drops those that are far away. */
void ortho_tiling_want (OrthoTiling *self, OrthoTileRange shown, int margin);

/* Whether every shown tile is painted, waiting until the monotonic time @deadline at the most. */
bool ortho_tiling_wait (OrthoTiling *self, gint64 deadline);

/* The monotonic time at which the latest tile was done. */
gint64 ortho_tiling_get_painted_at (OrthoTiling *self);

/* Stops painting, and keeps the tiles that are done. */
void ortho_tiling_halt (OrthoTiling *self);

/* The OrthoTiles that are painted. Valid until the tiling is next changed. */
GPtrArray *ortho_tiling_list_painted (OrthoTiling *self);
