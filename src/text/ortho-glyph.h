/* ortho-glyph.h: laid-out text as geometry. Glyph units put the baseline at y = 0 and the top of
 * a capital letter at y = 1. */
#pragma once

#include "ortho-curve.h"

/* One character, or in a script whose letters join, one shaped form. */
typedef struct
{
  const OrthoCurve *curves;
  guint n_curves;
  bool filled; /* the curves are contours, filled by the non-zero rule; else pen strokes */
  double advance;
  OrthoBox box; /* empty for a space */
} OrthoGlyph;

/* An empty box, for a character that cannot be shown. */
extern const OrthoGlyph ortho_missing_glyph;

/* Glyphs of one font, size and colour along one baseline. */
typedef struct
{
  OrthoTransform transform; /* from glyph units, with the origin where the run starts */
  const OrthoGlyph *const *glyphs;
  const char *text; /* what these glyphs spell */

  /* On the first run of an entity, all of its text as one plain line. NULL on the others. */
  const char *caption;

  float width;    /* glyph units */
  float tracking; /* a factor on each advance */
  guint n_glyphs;
} OrthoTextRun;

/* In glyph units: around all of its ink. */
OrthoBox ortho_text_run_box (const OrthoTextRun *self);
