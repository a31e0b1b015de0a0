/* ortho-batches.h: the overlay's quads, collected by kind and drawn in a few GL calls.
 * Everything here is in device pixels from the top left corner of the GL viewport. */
#pragma once

#include "ortho-sink.h"

#include <epoxy/gl.h>

/* In the order in which they are drawn. */
typedef enum
{
  ORTHO_BATCH_FILLS,   /* plain colour */
  ORTHO_BATCH_LEADERS, /* shapes too, which pass under the others */
  ORTHO_BATCH_SHAPES,  /* antialiased boxes with round corners; a line is a long, thin one */
  ORTHO_BATCH_HALOS,
  ORTHO_BATCH_GLYPHS,
  ORTHO_N_BATCHES,
} OrthoBatch;

typedef struct
{
  OrthoPoint corners[4]; /* in the order of ortho_box_corner() */

  /* At those corners. A shape: pixels from its centre. A glyph: texture coordinates. */
  OrthoBox inner;

  /* A shape: half its width and height, its corners' radius and its border's width.
   * A glyph: the factor and the offset that turn the distance field into coverage. */
  float parameters[4];

  OrthoRgba color, border;
} OrthoQuadSpec;

typedef struct OrthoBatches OrthoBatches;

OrthoBatches *ortho_batches_new (void);

/* Its GL objects must have been released. */
void ortho_batches_free (OrthoBatches *self);
void ortho_batches_release_gl (OrthoBatches *self);

void ortho_batches_add (OrthoBatches *self, OrthoBatch batch, const OrthoQuadSpec *quad);

/* Draws and forgets all quads, in a viewport of @size, with glyphs from @texture.
 * Leaves blending off. */
bool ortho_batches_draw (OrthoBatches *self, OrthoPoint size, GLuint texture, GError **error);
