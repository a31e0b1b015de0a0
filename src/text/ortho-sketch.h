/* ortho-sketch.h: the pen strokes of a glyph while it is being put together. */
#pragma once

#include "ortho-arena.h"
#include "ortho-glyph.h"

typedef struct
{
  OrthoPoint point;
  double bulge; /* of the segment that starts here */
  bool starts;  /* the pen is lifted on its way here */
} OrthoSketchVertex;

/* All zeros is an empty sketch. */
typedef struct
{
  OrthoSketchVertex *vertices;
  guint count, room;
  double advance;
} OrthoSketch;

/* Continues the last stroke if that ends at @from. */
void ortho_sketch_draw (OrthoSketch *self, OrthoPoint from, OrthoPoint to, double bulge);

/* Maps the vertices from @first on. Arcs stay circular. */
void ortho_sketch_transform (OrthoSketch *self, guint first, const OrthoTransform *transform);

/* Around the vertices, so without the swell of arcs. */
OrthoBox ortho_sketch_box (const OrthoSketch *self);

/* The glyph, scaled by @scale and allocated from @arena. */
OrthoGlyph *ortho_sketch_to_glyph (const OrthoSketch *self, double scale, OrthoArena *arena);
void ortho_sketch_clear (OrthoSketch *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrthoSketch, ortho_sketch_clear)
