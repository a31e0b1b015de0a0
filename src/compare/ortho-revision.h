/* ortho-revision.h: one of the two drawings, with its layers, linetypes and blocks reduced to
 * keys that mean the same in the other. */
#pragma once

#include "ortho-compare.h"
#include "ortho-marks.h"

typedef struct
{
  guint64 key;      /* equal for blocks that draw the same, whatever they are called */
  double n_marks;   /* with all its instances expanded */
  double tolerance; /* in its own units, where it is largest; INFINITY if it is never placed */
} OrthoDefinition;

typedef struct
{
  const OrthoVisibility *visibility;
  const OrthoScene *scene;
  guint64 *layer_keys, *linetype_keys; /* by record.index */
  OrthoDefinition *definitions;        /* by group number */

  /* What the formats of both drawings can hold. */
  bool has_lineweights, has_true_colors;
} OrthoRevision;

void ortho_revisions_init (OrthoRevision revisions[ORTHO_N_SIDES],
                           OrthoVisibility *const visibilities[ORTHO_N_SIDES]);

/* Fills in the definitions, once those of the sheets' groups have been given their tolerance. */
void ortho_revisions_match_blocks (OrthoRevision revisions[ORTHO_N_SIDES], OrthoJob *job);
void ortho_revision_clear (OrthoRevision *self);

guint32 ortho_revision_color_key (const OrthoRevision *self, OrthoColor color);
guint32 ortho_revision_lineweight_key (const OrthoRevision *self, int lineweight);
guint64 ortho_revision_linetype_key (const OrthoRevision *self, const OrthoLinetype *linetype);

/* Covers only what shows on a primitive of this @kind. */
guint32 ortho_revision_style_key (const OrthoRevision *self, const OrthoResolved *resolved,
                                  OrthoPrimitiveKind kind);

/* Appends the marks of @primitive in @style. If @whole, an instance's stand for its content. */
void ortho_revision_add_marks (const OrthoRevision *self, GArray *marks,
                               const OrthoPrimitive *primitive, const OrthoTransform *transform,
                               guint32 style, bool whole, double tolerance);

/* How many marks all copies of @instance break into. */
double ortho_revision_weigh (const OrthoRevision *self, const OrthoInstance *instance);

static inline bool
ortho_primitive_is_viewport (const OrthoPrimitive *self)
{
  return self->kind == ORTHO_PRIMITIVE_INSTANCE && self->instance->extras
         && self->instance->extras->viewport;
}
