/* ortho-builder.h: what the code for one entity type uses to add its primitives.
 * One builder serves one thread. */
#pragma once

#include "ortho-scene.h"

typedef struct
{
  const OrthoDrawing *drawing;
  OrthoFonts *fonts;
  OrthoReport *report;
  OrthoArena *arena; /* lives as long as the scene */
  const OrthoEntity *entity;

  /* These three apply to whatever is added, and are reset before each entity. */
  const OrthoTraits *traits; /* the entity's */
  OrthoPrimitiveFlags flags; /* none */
  OrthoSpace space; /* from the block's coordinates; the identity unless the block is tilted */

  struct OrthoBuilderState *state; /* private */
} OrthoBuilder;

/* The lasting copy of @traits, to assign to the builder's. */
const OrthoTraits *ortho_builder_intern (OrthoBuilder *self, const OrthoTraits *traits);

/* How the entity's own plane at @elevation looks from the top, the builder's space included. */
OrthoTransform ortho_builder_own_plane (const OrthoBuilder *self, double elevation);

/* Each of these maps its geometry through @plane, which must already include the builder's
 * space, and copies it. What is not finite is reported and left out. */
void ortho_builder_add_curve (OrthoBuilder *self, const OrthoTransform *plane,
                              const OrthoCurve *curve);
void ortho_builder_add_polygon (OrthoBuilder *self, const OrthoTransform *plane,
                                const OrthoPoint *points, guint count);
void ortho_builder_add_region (OrthoBuilder *self, const OrthoTransform *plane,
                               const OrthoRegion *region);

/* Copies @run, but not its glyph list or strings, which must live as long as the scene. */
void ortho_builder_add_text (OrthoBuilder *self, const OrthoTransform *plane,
                             const OrthoTextRun *run);

/* These two apply the builder's space themselves. */
void ortho_builder_add_nurbs (OrthoBuilder *self, const OrthoNurbs *nurbs);

/* Places @block with its base point at the origin of @placement. */
void ortho_builder_add_block (OrthoBuilder *self, const OrthoBlock *block,
                              const OrthoSpace *placement);
