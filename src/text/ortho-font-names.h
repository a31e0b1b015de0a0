/* ortho-font-names.h: what the name of a font says about it, and so what can stand in for it. */
#pragma once

#include "ortho-hershey.h"
#include "ortho-typeface.h"

/* A font as a text style or an MTEXT code names it. Any string may be empty. */
typedef struct
{
  const char *file, *big_file;
  const char *family;
  bool bold, italic;
} OrthoFontName;

/* The name of a file without its folders and ending, in lower case. */
char *ortho_font_file_stem (const char *file);

/* False if @name means a stroke font. @request borrows from @name and its file's @stem. */
bool ortho_font_name_get_typeface (const OrthoFontName *name, const char *stem,
                                   OrthoTypefaceRequest *request);

const OrthoStrokeStyle *ortho_font_stem_get_strokes (const char *stem);

/* Whether the font shows small letters as the symbols of geometric tolerancing. */
bool ortho_font_stem_is_gdt (const char *stem);

/* The symbol that such a font shows for @character, or else @character. */
gunichar ortho_gdt_symbol (gunichar character);
