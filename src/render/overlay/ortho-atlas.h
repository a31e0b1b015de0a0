/* ortho-atlas.h: one texture with the signed distance field of each glyph that labels use.
 * All calls but _new and _free need the GL context. */
#pragma once

#include "ortho-box.h"

#include <epoxy/gl.h>
#include <pango/pango.h>

/* Texels to the em. Fonts are loaded at this size, whatever size they are shown at. */
#define ORTHO_ATLAS_EM 32

/* The field is 1/2 on the outline, and falls to 0 this many texels outside it. */
#define ORTHO_ATLAS_SPREAD 8

typedef struct OrthoAtlas OrthoAtlas;

typedef struct
{
  OrthoBox box;     /* texels from the glyph's origin, y down; empty if it has no ink */
  OrthoBox texture; /* the same in texture coordinates */
} OrthoAtlasGlyph;

OrthoAtlas *ortho_atlas_new (void);

/* Its texture must have been released. */
void ortho_atlas_free (OrthoAtlas *self);
void ortho_atlas_release_gl (OrthoAtlas *self);

/* Adds the glyph if it is new. NULL if the atlas is full: draw what uses it, then clear it. */
const OrthoAtlasGlyph *ortho_atlas_get (OrthoAtlas *self, PangoFont *font, PangoGlyph glyph);
void ortho_atlas_clear (OrthoAtlas *self);

/* 0 until there is a glyph. */
GLuint ortho_atlas_get_texture (const OrthoAtlas *self);
