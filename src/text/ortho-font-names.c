#include "ortho-font-names.h"

#define SANS "Arial,Liberation Sans,sans-serif"
#define NARROW "Liberation Sans Narrow," SANS
#define SERIF "Times New Roman,Liberation Serif,serif"
#define MONO "Liberation Mono,monospace"
#define BOLD_WIDTH 1.045
#define SLANT 0.27 /* 15° */

/* The first pattern that matches counts. */
static const struct
{
  const char *pattern;
  OrthoStrokeStyle style;
} stroke_fonts[] = {
  { "", { "rowmans", ORTHO_SPACING_TXT, 1 } },
  { "txt", { "rowmans", ORTHO_SPACING_TXT, 1 } },
  { "monotxt*", { "rowmans", ORTHO_SPACING_MONO, 1 } },
  { "simplex*", { "rowmans", ORTHO_SPACING_SIMPLEX, 1 } },
  { "romans*", { "rowmans", ORTHO_SPACING_ROMAN, 1 } },
  { "romand", { "rowmand", ORTHO_SPACING_ROMAN, 1 } },
  { "romanc", { "timesr", ORTHO_SPACING_ROMAN, 1 } },
  { "complex", { "timesr", ORTHO_SPACING_ROMAN, 1 } },
  { "romant", { "rowmant", ORTHO_SPACING_ROMAN, 1 } },
  { "italic", { "timesi", ORTHO_SPACING_ROMAN, 1 } },
  { "italic?", { "timesi", ORTHO_SPACING_ROMAN, 1 } },
  { "script?", { "scripts", ORTHO_SPACING_ROMAN, 1 } },
  { "gothic?", { "gothiceng", ORTHO_SPACING_ROMAN, 1 } },
  { "iso", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.8 } },
  { "iso?", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.8 } },
  { "iso3098*", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.8 } },
  { "isoc?", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.8 } },
  { "isoc??", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.8 } },
  { "standard", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.8 } }, /* of LibreCAD and QCAD */
  { "unicode", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.8 } },
  { "gbenor", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.66 } },
  { "gbeitc", { "rowmans", ORTHO_SPACING_SIMPLEX, 0.66, SLANT } },
  { "*gdt", { "rowmans", ORTHO_SPACING_ROMAN, 1 } },
};

/* AutoCAD too puts simplex in the place of a font that it cannot find. */
static const OrthoStrokeStyle unknown_stroke_font = { "rowmans", ORTHO_SPACING_SIMPLEX, 1 };

/* The files of Windows' common families: a stem, then a few letters for bold and italic. */
static const struct
{
  const char *stem, *family;
} outline_files[] = {
  { "arialn", "Arial Narrow" },   { "ariblk", "Arial Black" }, { "arial", "Arial" },
  { "times", "Times New Roman" }, { "cour", "Courier New" },   { "calibri", "Calibri" },
  { "consola", "Consolas" },      { "tahoma", "Tahoma" },      { "verdana", "Verdana" },
  { "segoeui", "Segoe UI" },      { "isocpeu", "ISOCPEUR" },   { "simsun", "SimSun" },
  { "simhei", "SimHei" },         { "msgothic", "MS Gothic" }, { "malgun", "Malgun Gothic" },
};

/* Each width is that of a regular weight, as OrthoTypefaceRequest measures it. */
static const struct
{
  const char *pattern, *fallback;
  double width;
} outline_kinds[] = {
  { "*narrow*", NARROW, 4.39 },   { "*condensed*", NARROW, 4.39 }, { "*cn *", NARROW, 4.39 },
  { "isoc*", SANS, 4.7 },         { "osifont*", SANS, 4.7 },       { "*gost*", SANS, 4.5 },
  { "* mono*", MONO, 6 },         { "consolas", MONO, 6.03 },      { "courier*", MONO, 7.36 },
  { "calibri*", SANS, 5.1 },      { "tahoma", SANS, 5 },           { "verdana", SANS, 5.68 },
  { "*sans*", SANS, 5.356 },      { "*serif*", SERIF, 5.245 },     { "times*", SERIF, 5.245 },
  { "*garamond*", SERIF, 5.245 }, { "georgia", SERIF, 5.5 },       { "cambria*", SERIF, 5.245 },
  { "*simsun", SERIF, 5.1 },      { "*mincho", SERIF, 5.1 },       { "*", SANS, 5.356 },
};

char *
ortho_font_file_stem (const char *file)
{
  for (const char *divider; (divider = strpbrk (file, "/\\"));)
    file = divider + 1;

  const char *dot = strrchr (file, '.');

  return g_strstrip (g_utf8_strdown (file, dot ? dot - file : -1));
}

static const OrthoStrokeStyle *
find_strokes (const char *stem)
{
  for (gsize i = 0; i < G_N_ELEMENTS (stroke_fonts); i++)
    if (g_pattern_match_simple (stroke_fonts[i].pattern, stem))
      return &stroke_fonts[i].style;
  return NULL;
}

const OrthoStrokeStyle *
ortho_font_stem_get_strokes (const char *stem)
{
  const OrthoStrokeStyle *style = find_strokes (stem);

  return style ? style : &unknown_stroke_font;
}

static bool
find_outline_file (const char *stem, OrthoTypefaceRequest *request)
{
  for (gsize i = 0; i < G_N_ELEMENTS (outline_files); i++)
    if (g_str_has_prefix (stem, outline_files[i].stem))
      {
        const char *rest = stem + strlen (outline_files[i].stem);

        if (rest[strspn (rest, "bdirz")] != '\0')
          continue;
        request->family = outline_files[i].family;
        request->bold = request->bold || strpbrk (rest, "bz");
        request->italic = request->italic || strpbrk (rest, "iz");
        return true;
      }
  return false;
}

bool
ortho_font_name_get_typeface (const OrthoFontName *name, const char *stem,
                              OrthoTypefaceRequest *request)
{
  g_autofree char *file = g_ascii_strdown (name->file, -1);
  bool is_outline_file = g_pattern_match_simple ("*.tt?", file) || g_str_has_suffix (file, ".otf");

  *request = (OrthoTypefaceRequest){ .family = stem, .bold = name->bold, .italic = name->italic };
  if (g_str_has_suffix (file, ".shx"))
    return false;
  if (*name->family)
    request->family = name->family + (*name->family == '@'); /* Windows' mark of a vertical font */
  else if (!find_outline_file (stem, request) && !is_outline_file)
    return false;

  g_autofree char *family = g_ascii_strdown (request->family, -1);

  /* AutoCAD installs its stroke fonts as outline fonts too. */
  if (find_strokes (g_strchomp (g_strdelimit (family, "_", ' '))))
    return false;
  for (gsize i = 0; !request->fallback; i++)
    if (g_pattern_match_simple (outline_kinds[i].pattern, family))
      {
        request->fallback = outline_kinds[i].fallback;
        request->sample_width =
            outline_kinds[i].width
            * (request->bold && !g_str_equal (request->fallback, MONO) ? BOLD_WIDTH : 1);
      }
  return true;
}

bool
ortho_font_stem_is_gdt (const char *stem)
{
  return g_str_has_suffix (stem, "gdt");
}

gunichar
ortho_gdt_symbol (gunichar character)
{
  static const char symbols[] = "∠⟂⏥⌓○∥⌭↗⌯⌖⌒ⓁⓂ⌀□Ⓟ℄◎Ⓢ⌰⏤⌴⌵↧⌲⌳";

  if (character < 'a' || character > 'z')
    return character;
  return g_utf8_get_char (g_utf8_offset_to_pointer (symbols, character - 'a'));
}
