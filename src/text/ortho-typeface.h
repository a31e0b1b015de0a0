/* ortho-typeface.h: an installed outline font, with Pango's fallback and shaping, as exact
 * contours. Typefaces that share a font map belong to one thread at a time. */
#pragma once

#include <pango/pango.h>

#include "ortho-arena.h"
#include "ortho-glyph.h"

typedef struct OrthoTypeface OrthoTypeface;

typedef struct
{
  const char *family;
  const char *fallback; /* families, divided by commas, for when @family is not installed */
  double sample_width;  /* of "HEnos 0" in @family, in cap heights, to fit a stand-in to; or 0 */
  bool bold, italic;

  /* If not 0, the advance of an ideograph, which is then made to stand on the baseline as in a
   * big font. */
  double ideograph_width;
} OrthoTypefaceRequest;

/* Its glyphs are allocated from @arena. */
OrthoTypeface *ortho_typeface_new (PangoFontMap *map, const OrthoTypefaceRequest *request,
                                   OrthoArena *arena);
void ortho_typeface_free (OrthoTypeface *self);

/* The family that was found. */
const char *ortho_typeface_get_family (const OrthoTypeface *self);

/* The glyphs of the first @length bytes of @text from left to right, ending with NULL.
 * Sets @missing if no installed font has one of its characters, which then shows as a box. */
const OrthoGlyph *const *ortho_typeface_shape (OrthoTypeface *self, const char *text, gsize length,
                                               bool *missing);

/* One glyph for @character, however many the font makes it of. */
const OrthoGlyph *ortho_typeface_get_glyph (OrthoTypeface *self, gunichar character, bool *missing);
