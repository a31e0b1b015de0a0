/* ortho-mtext-layout.h: MTEXT broken into lines and columns. Coordinates are drawing units from
 * the entity's position, with x along its lines. */
#pragma once

#include "ortho-mtext-parse.h"

/* The distance between baselines, in text heights, at a line spacing of 1. */
#define ORTHO_LINE_PITCH (5 / 3.0)

/* A run of text, or if it has no glyphs a rule from the run's origin along its x axis. */
typedef struct
{
  OrthoTextRun run;
  OrthoColor color; /* NONE for the entity's */
} OrthoMTextMark;

typedef struct
{
  GArray *marks; /* OrthoMTextMark */
  OrthoBox box;  /* around the lines, from the top of the first to the baseline of the last */
  OrthoBox area; /* the same, but as wide as the entity if it states a width */
} OrthoMTextLayout;

/* Glyph lists and strings are allocated from @arena. The height of @mtext must be positive. */
void ortho_mtext_layout_init (OrthoMTextLayout *self, const OrthoMText *mtext, OrthoFonts *fonts,
                              OrthoArena *arena);
void ortho_mtext_layout_clear (OrthoMTextLayout *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrthoMTextLayout, ortho_mtext_layout_clear)
