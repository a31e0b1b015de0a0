/* ortho-fonts.h: the fonts of one drawing. They own every glyph that they hand out.
 * Any thread may use them. */
#pragma once

#include "ortho-report.h"

typedef struct OrthoFonts OrthoFonts;

/* SHX files are looked for in @folders, a NULL-terminated list of paths, in any letter case.
 * Substitutions go to @report, which is borrowed. Loads nothing until text needs it. */
OrthoFonts *ortho_fonts_new (const char *const *folders, OrthoReport *report);
void ortho_fonts_free (OrthoFonts *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoFonts, ortho_fonts_free)
