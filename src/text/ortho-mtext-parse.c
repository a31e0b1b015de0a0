#include "ortho-mtext-parse.h"

#define MAX_ARGUMENT 512 /* bytes in the argument of a code */
#define MAX_SCALE 1e6    /* of a height or an indent, against the entity's height */

void
ortho_mtext_parser_init (OrthoMTextParser *self, const OrthoMText *mtext, OrthoFonts *fonts,
                         OrthoArena *arena)
{
  const OrthoTextStyle *style = mtext->style;

  self->paragraph = (OrthoParagraphFormat){ 0 };
  self->caption = self->written = ortho_arena_alloc (arena, strlen (mtext->text) + 1);
  self->mtext = mtext;
  self->fonts = fonts;
  self->next = mtext->text;
  self->format =
      (OrthoCharacterFormat){ .font =
                                  ortho_fonts_get_for_style (fonts, style, mtext->entity.handle),
                              .height = mtext->height,
                              .width_factor = style->width_factor > 0 ? style->width_factor : 1,
                              .tracking = 1,
                              .slant = tan (style->oblique),
                              .color = ORTHO_COLOR_NONE };
  self->depth = 0;
  self->paragraph_unit = 1;
}

/* Reads up to the semicolon, which some programs leave out after a number. */
static void
read_argument (OrthoMTextParser *self, bool is_number, char *argument)
{
  gsize length = is_number ? strspn (self->next, "0123456789+-.") : strcspn (self->next, ";");
  gsize whole = is_number ? length + strspn (self->next + length, "0123456789+-eExX") : length;

  if (self->next[whole] == ';')
    length = whole;
  else if (g_ascii_tolower (self->next[length]) == 'x')
    length++;

  gsize kept = length < MAX_ARGUMENT ? length : 0;

  memcpy (argument, self->next, kept);
  argument[kept] = '\0';
  self->next += length + (self->next[length] == ';');
}

/* A value, or with an x a factor on @current. Nonsense changes nothing. */
static double
parse_size (const char *argument, double current, double least, double most)
{
  char *end;
  double value = fabs (g_ascii_strtod (argument, &end));

  if (g_ascii_tolower (*end) == 'x')
    value *= current;
  return value > 0 ? CLAMP (value, least, most) : current;
}

/* \fFamily|b1|i0|c0|p34; or \Ffile,bigfile|c0; though programs mix the two letters up. */
static void
apply_font (OrthoMTextParser *self, char code, char *argument)
{
  const OrthoTextStyle *style = self->mtext->style;
  OrthoFontName name = { "", "", "", strstr (argument, "|b1") != NULL,
                         strstr (argument, "|i1") != NULL };
  bool is_file = code == 'F' && !strstr (argument, "|b");

  argument[strcspn (argument, "|")] = '\0';

  char *comma = strchr (argument, ',');
  const char *dot = strrchr (argument, '.');

  if (!*argument)
    name = (OrthoFontName){ style->font_file, style->big_font_file, style->family, name.bold,
                            name.italic };
  else if (is_file || (dot && strlen (dot) == 4 && g_ascii_isalpha (dot[1])))
    {
      name.file = argument;
      name.big_file = comma ? comma + 1 : style->big_font_file;
      if (comma)
        *comma = '\0';
    }
  else
    name.family = argument;
  self->format.font = ortho_fonts_get (self->fonts, &name, self->mtext->entity.handle);
}

/* 0 for a "*", which resets. */
static double
parse_length (const OrthoMTextParser *self, char **text)
{
  double value = g_ascii_strtod (*text, text) * self->paragraph_unit;

  return fabs (value) < MAX_SCALE * self->mtext->height ? value : 0;
}

static void
parse_tabs (OrthoMTextParser *self, char *text)
{
  OrthoParagraphFormat *format = &self->paragraph;

  for (format->n_tabs = 0; text && format->n_tabs < ORTHO_MTEXT_MAX_TABS; text = strchr (text, ','))
    {
      text += *text == ',';

      double share = *text == 'c' ? 0.5 : *text == 'r' ? 1 : 0;

      while (g_ascii_isalpha (*text))
        text++;

      double position = parse_length (self, &text);

      if (position > 0)
        format->tabs[format->n_tabs++] = (OrthoTabStop){ position, share };
    }
}

/* Such as \pxi-3,l4,qj,t4,c8; Lengths are drawing units until an x makes them text heights. */
static void
apply_paragraph (OrthoMTextParser *self, char *text)
{
  static const char justifications[] = "lcrjd";
  OrthoParagraphFormat *format = &self->paragraph;

  while (*text)
    switch (*text++)
      {
      case 'x':
        self->paragraph_unit = self->mtext->height;
        break;
      case 'i':
        format->indent = parse_length (self, &text);
        break;
      case 'l':
        format->left = parse_length (self, &text);
        break;
      case 'r':
        format->right = parse_length (self, &text);
        break;
      case 'b':
        format->before = parse_length (self, &text);
        break;
      case 'a':
        format->after = parse_length (self, &text);
        break;
      case 'q':
        {
          const char *found = *text ? strchr (justifications, *text++) : NULL;

          format->justification =
              found ? ORTHO_JUSTIFY_LEFT + (found - justifications) : ORTHO_JUSTIFY_AS_ATTACHED;
          break;
        }
      case 's':
        format->spacing = g_ascii_isalpha (*text) ? parse_size (++text, 0, 0.25, 4) : 0;
        break;
      case 't':
        parse_tabs (self, text);
        return;
      default:
        break;
      }
}

static void
apply_code (OrthoMTextParser *self, char code)
{
  OrthoCharacterFormat *format = &self->format;
  char argument[MAX_ARGUMENT];

  read_argument (self, !strchr ("fFp", code), argument);

  gint64 whole = g_ascii_strtoll (argument, NULL, 10);

  switch (code)
    {
    case 'A':
      format->lift = (double) CLAMP (whole, 0, 2) / 2;
      break;
    case 'C':
      format->color = ortho_color_from_index ((int) CLAMP (whole, 0, 256));
      break;
    case 'c': /* blue in the high byte */
      format->color = ORTHO_COLOR_RGB | GUINT32_SWAP_LE_BE ((guint32) whole) >> 8;
      break;
    case 'H':
      format->height = parse_size (argument, format->height, self->mtext->height / MAX_SCALE,
                                   self->mtext->height * MAX_SCALE);
      break;
    case 'W':
      format->width_factor = parse_size (argument, format->width_factor, 0.01, 100);
      break;
    case 'T':
      format->tracking = parse_size (argument, format->tracking, 0.1, 10);
      break;
    case 'Q':
      format->slant =
          CLAMP (tan (fmod (g_ascii_strtod (argument, NULL), 180) * ORTHO_DEGREE), -12, 12);
      break;
    case 'p':
      apply_paragraph (self, argument);
      break;
    default:
      apply_font (self, code, argument);
    }
}

/* Reads a brace or a code that changes the format. False if none comes next. */
static bool
read_format (OrthoMTextParser *self)
{
  static const char toggles[] = "LlOoKk";
  const char *next = self->next, *toggle;

  if (*next == '{')
    {
      if (self->depth < ORTHO_MTEXT_MAX_DEPTH)
        self->outer[self->depth] = self->format;
      self->depth++;
      self->next++;
    }
  else if (*next == '}')
    {
      if (self->depth > 0 && --self->depth < ORTHO_MTEXT_MAX_DEPTH)
        self->format = self->outer[self->depth];
      self->next++;
    }
  else if (next[0] == '\\' && next[1] && (toggle = strchr (toggles, next[1])))
    {
      OrthoRules rule = 1 << (toggle - toggles) / 2;

      self->format.rules =
          g_ascii_isupper (*toggle) ? self->format.rules | rule : self->format.rules & ~rule;
      self->next += 2;
    }
  else if (next[0] == '\\' && next[1] && strchr ("ACcHWTQpfF", next[1]))
    {
      self->next += 2;
      apply_code (self, next[1]);
    }
  else
    return false;
  return true;
}

static void
write_character (OrthoMTextParser *self, gunichar character)
{
  if (character)
    self->written += g_unichar_to_utf8 (character < ' ' ? ' ' : character, self->written);
}

/* Copies one half of a stack, up to one of @ends, and returns its length. */
static gsize
read_stack_half (OrthoMTextParser *self, const char *ends)
{
  const char *start = self->written;

  while (!strchr (ends, *self->next))
    if (self->next[0] == '\\' && self->next[1] && strchr ("\\;/#^{}", self->next[1]))
      {
        write_character (self, self->next[1]);
        self->next += 2;
      }
    else
      write_character (self, ortho_text_read_character (&self->next, &self->format.rules));
  return self->written - start;
}

static void
read_stack (OrthoMTextParser *self, OrthoPiece *piece)
{
  /* So that 1 and a stacked 1/2 do not read as 11/2. */
  if (self->written > self->caption && g_ascii_isdigit (self->written[-1])
      && g_ascii_isdigit (*self->next))
    write_character (self, ' ');
  piece->text = self->written;
  piece->length = read_stack_half (self, ";/#^");
  piece->kind = ORTHO_PIECE_TEXT;
  if (*self->next && *self->next != ';')
    {
      piece->kind = ORTHO_PIECE_STACK;
      piece->divider = *self->next++;
      self->next += piece->divider == '^' && self->next[0] == ' ' && self->next[1] == ';';
      if (piece->length > 0 && *self->next != ';')
        write_character (self, '/');
      piece->lower = self->written;
      piece->lower_length = read_stack_half (self, ";");
    }
  self->next += *self->next == ';';
}

/* Reads a tab or a break. False if none comes next. */
static bool
read_break (OrthoMTextParser *self, OrthoPiece *piece)
{
  const char *next = self->next;

  if (next[0] == '\\' && (next[1] == 'P' || next[1] == 'X'))
    piece->kind = ORTHO_PIECE_NEW_PARAGRAPH;
  else if (next[0] == '\\' && next[1] == 'N')
    piece->kind = ORTHO_PIECE_NEW_COLUMN;
  else if (next[0] == '\n')
    piece->kind = ORTHO_PIECE_NEW_LINE;
  else if (next[0] == '\t')
    piece->kind = ORTHO_PIECE_TAB;
  else
    return false;
  self->next += next[0] < ' ' ? 1 : 2;
  piece->text = self->written;
  piece->length = 1;
  write_character (self, ' ');
  return true;
}

/* Reads the code or escape that comes next, and the plain text after it. */
static void
read_text (OrthoMTextParser *self, OrthoPiece *piece)
{
  const char *next = self->next;

  piece->kind = ORTHO_PIECE_TEXT;
  piece->text = self->written;
  if (next[0] == '\\' && next[1] && strchr ("\\{}~", next[1]))
    {
      write_character (self, next[1] == '~' ? 0xA0 : next[1]);
      self->next += 2;
    }
  else
    write_character (self, ortho_text_read_character (&self->next, &self->format.rules));

  char *written = self->written;

  for (next = self->next;
       (guchar) *next >= ' ' && *next != '\\' && *next != '{' && *next != '}' && *next != '%';)
    *written++ = *next++;
  self->next = next;
  self->written = written;
  piece->length = written - piece->text;
}

bool
ortho_mtext_parser_next (OrthoMTextParser *self, OrthoPiece *piece)
{
  while (read_format (self))
    continue;
  if (!*self->next)
    return false;
  if (self->next[0] == '\\' && self->next[1] == 'S')
    {
      self->next += 2;
      read_stack (self, piece);
    }
  else if (!read_break (self, piece))
    read_text (self, piece);
  piece->format = self->format;
  return true;
}
