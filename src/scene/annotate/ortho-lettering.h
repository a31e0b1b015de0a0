/* ortho-lettering.h: what the builders of text share with those of dimensions and leaders. */
#pragma once

#include "ortho-annotate.h"
#include "ortho-mtext-layout.h"

/* From the coordinates of @mtext's layout to those of the block. */
OrthoTransform ortho_builder_mtext_plane (const OrthoBuilder *builder, const OrthoMText *mtext);

void ortho_builder_add_box (OrthoBuilder *builder, const OrthoTransform *plane, OrthoBox box);

/* These belong to text: they are hidden with it, and never dashed. */
void ortho_builder_add_rule (OrthoBuilder *builder, const OrthoTransform *plane, OrthoPoint from,
                             OrthoPoint to);
void ortho_builder_add_mask (OrthoBuilder *builder, const OrthoTransform *plane, OrthoBox box,
                             OrthoColor color);

void ortho_builder_add_layout (OrthoBuilder *builder, const OrthoTransform *plane,
                               const OrthoMTextLayout *layout);

/* The builder's traits with no dashes, or in @color. */
const OrthoTraits *ortho_builder_solid_pen (OrthoBuilder *builder);
const OrthoTraits *ortho_builder_recolor (OrthoBuilder *builder, OrthoColor color);

/* The height of a text that states @height, which some programs leave at 0. */
double ortho_builder_text_height (const OrthoBuilder *builder, const OrthoTextStyle *style,
                                  double height);

/* A run of one shape. Its units are those of the shape's file. */
OrthoTextRun ortho_shape_run (const OrthoGlyph *shape, OrthoArena *arena);

/* @text without its %% codes, which is @text itself if it has none. */
const char *ortho_plain_text (const char *text, OrthoArena *arena);

/* How far the mask or frame of @mtext lies from its text. */
static inline double
ortho_mtext_border (const OrthoMText *mtext)
{
  return (CLAMP (mtext->mask_scale, 1, 5) - 1) * mtext->height;
}
