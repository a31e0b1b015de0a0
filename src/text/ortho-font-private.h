/* ortho-font-private.h: what a font and the set that owns it share. */
#pragma once

#include "ortho-font.h"
#include "ortho-shx.h"

#define ORTHO_FONT_PAGE 256 /* characters */

struct OrthoFonts
{
  /* An open-addressed table that only grows, so it is read without the lock. */
  OrthoFont *slots[2 * ORTHO_MAX_FONTS];

  GMutex lock; /* over the rest, and over all that a font makes on demand */
  guint n_fonts;
  GStrv folders;
  GHashTable *paths;  /* the stem of each SHX file in the folders to its path, once listed */
  GHashTable *files;  /* stem to OrthoShx, or to NULL if it cannot be read */
  GHashTable *shapes; /* "stem number" to OrthoGlyph */
  PangoFontMap *font_map;
  OrthoArena arena;
  OrthoReport *report;
};

struct OrthoFont
{
  OrthoFonts *owner;
  OrthoFontName name;

  /* Where a glyph is looked for, in this order. Each may be NULL. */
  const OrthoShx *shx, *big_shx;
  const OrthoStrokeStyle *strokes;
  OrthoTypeface *typeface; /* in a stroke font, made only for a character that it lacks */

  double ideograph_width;
  bool is_gdt, is_stand_in;

  /* The glyphs seen so far in the Basic Multilingual Plane. Read without the lock. */
  const OrthoGlyph **pages[0x10000 / ORTHO_FONT_PAGE];
  GHashTable *stretches; /* text that needs shaping to its list of glyphs */
};

/* Whether the glyphs made so far have used up their memory, which it then reports. Call with the
 * lock held. */
bool ortho_fonts_are_full (OrthoFonts *self);

/* Starts Pango if need be. Call with the lock held. */
OrthoTypeface *ortho_fonts_open_typeface (OrthoFonts *self, const OrthoTypefaceRequest *request);
