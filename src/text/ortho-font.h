/* ortho-font.h: one font of a drawing, which turns text into glyphs. Any thread may use it, and
 * none waits for a lock once the characters that it asks for have been seen. */
#pragma once

#include "ortho-font-names.h"
#include "ortho-fonts.h"
#include "ortho-tables.h"

/* So many fonts of different names are kept. Any more are drawn in the default one. */
#define ORTHO_MAX_FONTS 512

/* In bytes, for all glyphs of a drawing: tens of thousands of ideographs. Any more are boxes. */
#define ORTHO_MAX_GLYPH_MEMORY (256 << 20)

/* The depth of a descender below the baseline, in glyph units, of all fonts but SHX files. */
#define ORTHO_DESCENT (1 / 3.0)

typedef struct OrthoFont OrthoFont;

/* These never fail, and @self owns the font. @handle is for the remark on a substitution. */
OrthoFont *ortho_fonts_get (OrthoFonts *self, const OrthoFontName *name, OrthoHandle handle);
OrthoFont *ortho_fonts_get_for_style (OrthoFonts *self, const OrthoTextStyle *style,
                                      OrthoHandle handle);

/* A shape from the file that @style names, by its @name or if that is empty its @number.
 * Its units are those of the file. NULL if it cannot be found. */
const OrthoGlyph *ortho_fonts_get_shape (OrthoFonts *self, const OrthoTextStyle *style,
                                         const char *name, guint number);

/* Whether it draws with a pen, as opposed to filling outlines. */
bool ortho_font_is_stroked (const OrthoFont *self);

/* Whether it is not the font that was asked for. */
bool ortho_font_is_stand_in (const OrthoFont *self);
double ortho_font_get_descent (const OrthoFont *self);

/* The sum of the advances of the first @length bytes of @text. */
double ortho_font_measure (OrthoFont *self, const char *text, gsize length);

/* A run of those bytes in glyph units, without its strings. Its glyph list comes from @arena. */
OrthoTextRun ortho_font_spell (OrthoFont *self, const char *text, gsize length, OrthoArena *arena);

/* The part of the width of @run that alignment leaves out: AutoCAD measures a stroke font to the
 * end of its ink, and an outline font to the end of its advance. */
double ortho_text_run_trailing_gap (const OrthoTextRun *run);
