/* ortho-captions.h: the overlay's strings, each shaped once by Pango and then kept.
 * Lengths are in the atlas's texels, y down. */
#pragma once

#include "ortho-atlas.h"

typedef struct OrthoCaptions OrthoCaptions;

typedef struct
{
  PangoFont *font;
  PangoGlyph index;
  float x, rise;  /* of its origin: from the caption's left edge, and above the baseline */
  float baseline; /* of its line, from the caption's top */
} OrthoCaptionGlyph;

typedef struct
{
  OrthoPoint size;
  GArray *glyphs;
} OrthoCaption;

/* @font is a Pango description, of which only the family counts. */
OrthoCaptions *ortho_captions_new (const char *font, bool bold);
void ortho_captions_free (OrthoCaptions *self);

/* The results last until the next call of either. _find returns NULL rather than shape. */
const OrthoCaption *ortho_captions_find (OrthoCaptions *self, const char *text);
const OrthoCaption *ortho_captions_get (OrthoCaptions *self, const char *text);

double ortho_captions_get_digit_height (OrthoCaptions *self);
