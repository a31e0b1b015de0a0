/* ortho-shx.h: compiled AutoCAD shape files: plain shapes and fonts, Unicode fonts and big fonts.
 */
#pragma once

#include "ortho-sketch.h"

/* In bytes. The largest big fonts have a tenth of this. */
#define ORTHO_SHX_MAX_SIZE (32 << 20)

typedef struct OrthoShx OrthoShx;

/* Keeps a reference to @bytes. NULL if they are no shape file. */
OrthoShx *ortho_shx_new (GBytes *bytes);
void ortho_shx_free (OrthoShx *self);

/* The height of a capital and the depth of a descender, in the units of the sketches.
 * For shapes that are no font, 1 and 0. */
double ortho_shx_get_above (const OrthoShx *self);
double ortho_shx_get_below (const OrthoShx *self);

/* Shape numbers. These give 0 if there is no such shape. */
guint ortho_shx_find_character (const OrthoShx *self, gunichar character);
guint ortho_shx_find_name (const OrthoShx *self, const char *name);

/* Draws a shape on the empty @sketch. False if it is absent, or past the limits on its size. */
bool ortho_shx_sketch (const OrthoShx *self, guint number, OrthoSketch *sketch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoShx, ortho_shx_free)
