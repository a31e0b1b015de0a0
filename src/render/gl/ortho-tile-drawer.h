/* ortho-tile-drawer.h: puts painted tiles into the current GL viewport. */
#pragma once

#include "ortho-gl-program.h"
#include "ortho-tiling.h"

/* All zeros but @spare_textures until it is first used. */
typedef struct
{
  GArray *spare_textures; /* GLuint; borrowed */
  GLuint program, vertex_array, corners, framebuffer;
  GLint matrix_location, filter;
} OrthoTileDrawer;

bool ortho_tile_drawer_prepare (OrthoTileDrawer *self, GError **error);
void ortho_tile_drawer_release (OrthoTileDrawer *self);

/* Fills the viewport. */
void ortho_tile_drawer_clear (OrthoTileDrawer *self, OrthoRgba color);

/* Copies the tiles pixel for pixel, with that of the drawing's origin @shift whole pixels from the
 * viewport's top left corner. */
void ortho_tile_drawer_copy (OrthoTileDrawer *self, OrthoTiling *tiling, OrthoPoint shift);

/* Draws them as they look through @to_viewport, from the drawing to the viewport's pixels. */
void ortho_tile_drawer_project (OrthoTileDrawer *self, OrthoTiling *tiling,
                                const OrthoTransform *to_viewport);
