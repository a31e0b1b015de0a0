/* ortho-pdf-fonts.h: the drawing's glyphs as Type 3 fonts that say which characters they spell,
 * so that even text in stroke fonts can be searched and copied. */
#pragma once

#include "ortho-glyph.h"
#include "ortho-pdf-file.h"

typedef struct OrthoPdfFonts OrthoPdfFonts;

OrthoPdfFonts *ortho_pdf_fonts_new (void);
void ortho_pdf_fonts_free (OrthoPdfFonts *self);

/* Appends a text object to @content. @transform leads from glyph units to those of the page's
 * tracer, in which @pen_width is given too. */
void ortho_pdf_fonts_show (OrthoPdfFonts *self, GString *content, const OrthoTextRun *run,
                           const OrthoTransform *transform, double pen_width);

/* Writes the fonts that were used, and appends the entries of a font dictionary to @names. */
void ortho_pdf_fonts_write (OrthoPdfFonts *self, OrthoPdfFile *file, GString *names);
