/* ortho-build-tolerance.c: a feature control frame: rows of cells, each in its box. */
#include "ortho-drafter.h"

#define SYMBOL_CODE "{\\Fgdt;"

/* @text with a line feed between rows, and its symbols as the characters that they show. */
static GString *
spell_out (const char *text)
{
  GString *spelled = g_string_new (NULL);
  const gsize code_length = strlen (SYMBOL_CODE);

  while (*text)
    if (g_ascii_strncasecmp (text, SYMBOL_CODE, code_length) == 0
        && g_ascii_isalpha (text[code_length]))
      {
        g_string_append (spelled, SYMBOL_CODE);
        g_string_append_unichar (spelled, ortho_gdt_symbol (text[code_length]));
        text += code_length + 1;
      }
    else if (g_str_has_prefix (text, "\\P"))
      {
        g_string_append_c (spelled, '\n');
        text += 2;
      }
    else if (g_ascii_strncasecmp (text, "%%v", 3) == 0)
      {
        g_string_append_c (spelled, '\t');
        text += 3;
      }
    else
      g_string_append_c (spelled, *text++);
  return spelled;
}

static char *
make_caption (OrthoBuilder *builder, const OrthoMText *whole)
{
  OrthoMTextParser parser;
  OrthoPiece piece;

  ortho_mtext_parser_init (&parser, whole, builder->fonts, builder->arena);
  while (ortho_mtext_parser_next (&parser, &piece))
    continue;

  /* Empty cells leave a space each. */
  char *end = parser.caption;

  for (const char *next = parser.caption; *next; next++)
    if (next[0] != ' ' || next[1] != ' ')
      *end++ = *next;
  *end = '\0';
  return g_strstrip (parser.caption);
}

/* @corner is the middle of the cell's left side. Returns the cell's width. The first cell that
 * shows anything takes *@caption. */
static double
add_cell (OrthoDrafter *drafter, const OrthoDimStyle *style, const OrthoMText *text,
          const OrthoTransform *plane, OrthoPoint corner, const char **caption)
{
  OrthoBuilder *builder = &drafter->builder;
  g_auto (OrthoMTextLayout) layout = { 0 };

  ortho_mtext_layout_init (&layout, text, builder->fonts, builder->arena);
  if (layout.marks->len == 0)
    return 0;
  for (guint i = 0; i < layout.marks->len; i++)
    {
      OrthoTextRun *run = &g_array_index (layout.marks, OrthoMTextMark, i).run;

      if (run->caption)
        run->caption = g_steal_pointer (caption);
    }

  double height = text->height, width = MAX (ortho_box_size (layout.box).x + height, 2 * height);
  OrthoTransform centered = *plane;

  centered.origin = ortho_transform_point (plane, ortho_point (corner.x + width / 2, corner.y));
  ortho_drafter_set_pen (drafter, style->clrd, NULL, style->lwd);
  builder->traits = ortho_builder_solid_pen (builder);

  ortho_builder_add_box (builder, &centered, (OrthoBox){ -width / 2, -height, width / 2, height });
  ortho_drafter_set_pen (drafter, style->clrt, NULL, ORTHO_BY_BLOCK);
  ortho_builder_add_layout (builder, &centered, &layout);
  return width;
}

void
ortho_build_tolerance (OrthoBuilder *builder, const OrthoTolerance *tolerance)
{
  g_autoptr (GString) spelled = spell_out (tolerance->text);
  OrthoMText text = ortho_builder_styled_text (builder, tolerance->style, spelled->str);
  const char *caption = make_caption (builder, &text);
  OrthoPoint corner = { 0, 0 };
  OrthoDrafter drafter;

  text.position = tolerance->position;
  text.direction = tolerance->direction;
  text.attachment = 5;

  OrthoTransform plane = ortho_builder_mtext_plane (builder, &text);

  ortho_drafter_init (&drafter, builder, tolerance->position);
  for (char *cell = spelled->str, divider = '\t'; divider; cell += strlen (cell) + 1)
    {
      char *end = cell + strcspn (cell, "\t\n");

      divider = *end;
      *end = '\0';
      text.text = cell;
      corner.x += add_cell (&drafter, tolerance->style, &text, &plane, corner, &caption);
      if (divider == '\n' && corner.x > 0)
        corner = ortho_point (0, corner.y - 2 * text.height);
    }
}
