/* ortho-drafter.h: draws the lines and arrowheads of a dimension or leader in its own plane. */
#pragma once

#include "ortho-lettering.h"

typedef struct
{
  OrthoBuilder builder;      /* a copy, whose traits are the current pen */
  const OrthoTraits *traits; /* the entity's */
  OrthoSpace own;            /* from the plane to the block, without the builder's space */
  OrthoTransform plane;      /* the same from the top, with it */
} OrthoDrafter;

/* The plane passes through @point. */
void ortho_drafter_init (OrthoDrafter *self, const OrthoBuilder *builder, OrthoVector point);

/* A point or direction of the block, in the plane. */
OrthoPoint ortho_drafter_flatten (const OrthoDrafter *self, OrthoVector point);

/* Whatever is BYBLOCK, or a NULL @linetype, is the entity's. */
void ortho_drafter_set_pen (OrthoDrafter *self, OrthoColor color, const OrthoLinetype *linetype,
                            int lineweight);
void ortho_drafter_add_line (OrthoDrafter *self, OrthoPoint from, OrthoPoint to);

/* The factor on all sizes of @style. */
static inline double
ortho_dim_style_scale (const OrthoDimStyle *style)
{
  return style->scale > 0 ? style->scale : 1;
}

/* An arrowhead is a block: one that the file defines, or one of AutoCAD's that it only names.
 * NULL is the closed, filled arrow. @direction is a unit vector that points at the tip. */
void ortho_drafter_add_arrowhead (OrthoDrafter *self, const OrthoBlock *arrowhead, OrthoPoint tip,
                                  OrthoPoint direction, double size);

/* Whether the line runs right up to the tip, as with a tick, and does not stop one size short. */
bool ortho_arrowhead_is_tick (const OrthoBlock *arrowhead);

/* @text as MTEXT in the font and height that @style gives to labels. */
OrthoMText ortho_builder_styled_text (const OrthoBuilder *builder, const OrthoDimStyle *style,
                                      const char *text);
