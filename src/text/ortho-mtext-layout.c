/* ortho-mtext-layout.c: each paragraph is cut into words, which are measured and gathered into
 * lines. Words that then lie side by side in one format become one run. */
#include "ortho-mtext-layout.h"

#define TAB_WIDTH 4.0  /* in text heights, where no stops are set */
#define STACK_GAP 0.4  /* between the halves of a stack, in their height */
#define STACK_SIZE 0.7 /* the usual height of those halves, against the text around them */
#define SLASH_RISE 0.6 /* of the upper half of a slanted fraction */
#define SLASH_WIDTH 0.4
#define VERTICAL_PITCH 1.2     /* from one column of vertical text to the next */
#define COLUMN_SPACES 1.75     /* between those columns, in an outline font */
#define VERTICAL_GAP (1 / 3.0) /* between its characters */

/* A line may overrun by this share: a stand-in font must not add lines to the author's. */
#define WRAP_SLACK 0.01

/* Text in a stand-in font is narrowed in these steps, down to the last, to take the author's room.
 */
static const double squeezes[] = { 0.96, 0.92, 0.86, 0.8, 0.72, 0.64 };

/* A word with the spaces after it, a stack or a tab. */
typedef struct
{
  guint piece;
  bool may_end_line;
  const char *text;
  gsize length;
  double width;  /* with the spaces */
  double spaces; /* their width */
  double x;      /* once its line is known */
} Word;

typedef struct
{
  guint end_mark;
  OrthoJustification justification;
  double start, end; /* x of its text */
  double right;      /* its paragraph's margin */
  double height;     /* from its baseline, with any stacks */
  double drop;       /* from the baseline before it */
  bool starts_column;
} Line;

typedef struct
{
  const OrthoMText *mtext;
  OrthoArena *arena;
  OrthoMTextParser parser;
  GArray *marks, *lines;
  GArray *pieces, *words; /* of the paragraph at hand */
  double width;           /* of a column; 0 if lines do not wrap */
  double squeeze;         /* a factor on the width of every character */
  double last_height;     /* of the text in the line before */
  double gap;             /* extra room above the next line */
  bool starts_column, continues_paragraph;
} Setter;

static const OrthoPiece *
piece_of (const Setter *self, const Word *word)
{
  return &g_array_index (self->pieces, OrthoPiece, word->piece);
}

static double
measure (const OrthoCharacterFormat *format, const char *text, gsize length)
{
  return ortho_font_measure (format->font, text, length) * format->height * format->width_factor
         * format->tracking;
}

/* Ideographs and the like, between which a line may end. */
static bool
is_wide (const char *text)
{
  return (guchar) *text >= 0xE3 && g_unichar_iswide (g_utf8_get_char (text));
}

/* Adds a piece of text word by word, or else @whole. */
static void
add_words (Setter *self, guint index, bool whole)
{
  const OrthoPiece *piece = &g_array_index (self->pieces, OrthoPiece, index);
  const char *end = piece->text + piece->length;

  for (const char *next = piece->text; next < end;)
    {
      Word word = { .piece = index, .text = next };

      if (whole)
        for (next = end; next > word.text && next[-1] == ' ';)
          next--;
      else if ((word.may_end_line = is_wide (next)))
        {
          /* Closing punctuation stays with its character. */
          do
            next = g_utf8_next_char (next);
          while (next < end && is_wide (next) && g_unichar_ispunct (g_utf8_get_char (next)));
        }
      else
        while (next < end && *next != ' ' && !(word.may_end_line = is_wide (next)))
          next++;

      const char *spaces = next;

      while (next < end && *next == ' ')
        next++;
      word.length = next - word.text;
      word.may_end_line = word.may_end_line || next > spaces;
      word.spaces = measure (&piece->format, spaces, next - spaces);
      word.width = measure (&piece->format, word.text, spaces - word.text) + word.spaces;
      g_array_append_val (self->words, word);
    }
}

static double
stack_width (const OrthoPiece *piece)
{
  double upper = measure (&piece->format, piece->text, piece->length);
  double lower = measure (&piece->format, piece->lower, piece->lower_length);

  return piece->divider == '#' ? upper + lower + SLASH_WIDTH * piece->format.height
                               : MAX (upper, lower);
}

/* A superscript or subscript, which leaves the line as tall as it is. */
static bool
is_script (const OrthoPiece *piece)
{
  return piece->kind == ORTHO_PIECE_STACK && piece->divider == '^'
         && (piece->length == 0 || piece->lower_length == 0);
}

static double
piece_height (const OrthoPiece *piece)
{
  if (piece->kind != ORTHO_PIECE_STACK)
    return piece->format.height;
  return piece->format.height
         * (is_script (piece)       ? 1 / STACK_SIZE
            : piece->divider == '#' ? 1 + SLASH_RISE
                                    : 2 + STACK_GAP);
}

static void
add_rule (Setter *self, OrthoColor color, OrthoPoint from, OrthoPoint along)
{
  OrthoMTextMark mark = { .run.transform = { .x_axis = along, .origin = from }, .color = color };

  g_array_append_val (self->marks, mark);
}

/* Returns the gap between its ink and the end of its advance. */
static double
add_run (Setter *self, const OrthoCharacterFormat *format, const char *text, gsize length,
         OrthoPoint origin)
{
  OrthoMTextMark mark = { ortho_font_spell (format->font, text, length, self->arena),
                          format->color };
  double x_scale = format->height * format->width_factor;

  if (mark.run.n_glyphs == 0)
    return 0;
  mark.run.transform = (OrthoTransform){ { x_scale, 0 },
                                         { format->slant * format->height, format->height },
                                         origin };
  mark.run.text = ortho_arena_string (self->arena, text, length);
  mark.run.tracking = (float) format->tracking;
  mark.run.width *= mark.run.tracking;
  g_array_append_val (self->marks, mark);
  return ortho_text_run_trailing_gap (&mark.run) * x_scale;
}

static void
add_stack (Setter *self, const OrthoPiece *piece, double width, OrthoPoint origin)
{
  const OrthoCharacterFormat *format = &piece->format;
  double height = format->height;
  double upper = measure (format, piece->text, piece->length);
  double lower = measure (format, piece->lower, piece->lower_length);
  OrthoPoint top = { origin.x, origin.y + (1 + STACK_GAP) * height }, bottom = origin;

  if (is_script (piece))
    {
      double sink = (2 + STACK_GAP - 1 / STACK_SIZE) / 2 * height;

      top.y -= sink;
      bottom.y -= sink;
    }
  else if (piece->divider == '#')
    {
      top.y = origin.y + SLASH_RISE * height;
      bottom.x += width - lower;
    }
  else if (piece->divider == '/')
    {
      top.x += (width - upper) / 2;
      bottom.x += (width - lower) / 2;
    }
  add_run (self, format, piece->text, piece->length, top);

  double gap = add_run (self, format, piece->lower, piece->lower_length, bottom);

  if (piece->divider == '/')
    add_rule (self, format->color,
              ortho_point (origin.x - gap / 4, origin.y + (1 + STACK_GAP / 2) * height),
              ortho_point (width - gap / 2, 0));
  else if (piece->divider == '#')
    add_rule (self, format->color, ortho_point (origin.x + upper - 0.35 * height, origin.y),
              ortho_point (0.9 * height, (1 + SLASH_RISE) * height));
}

/* Adds the words from @first to @last, which are of one piece. Returns where they end. */
static double
add_marks (Setter *self, const Word *first, const Word *last, bool ends_line, double line_height)
{
  const OrthoPiece *piece = piece_of (self, first);
  const OrthoCharacterFormat *format = &piece->format;
  OrthoPoint origin = { first->x, (line_height - piece_height (piece)) * format->lift };
  double end = last->x + last->width - (ends_line ? last->spaces : 0), gap = 0;

  if (piece->kind == ORTHO_PIECE_STACK)
    add_stack (self, piece, first->width, origin);
  else if (piece->kind == ORTHO_PIECE_TEXT)
    {
      gsize length = last->text + last->length - first->text;

      while (ends_line && last->spaces > 0 && length > 0 && first->text[length - 1] == ' ')
        length--;
      gap = add_run (self, format, first->text, length, origin);
    }
  if (ends_line)
    end -= gap;
  for (OrthoRules rule = ORTHO_RULE_UNDER; rule <= format->rules && end > origin.x; rule <<= 1)
    if (format->rules & rule)
      add_rule (self, format->color,
                ortho_point (origin.x, origin.y + ortho_rule_level (rule) * format->height),
                ortho_point (end - origin.x, 0));
  return end;
}

/* Widens the gaps between @words so that they reach the right margin. */
static void
spread (Word *words, guint count, double right)
{
  const Word *last = &words[count - 1];
  double spare = right - (last->x + last->width - last->spaces), shift = 0;
  guint gaps = 0;

  for (guint i = 0; i + 1 < count; i++)
    gaps += words[i].may_end_line;
  for (guint i = 0; i < count && gaps > 0; i++)
    {
      words[i].x += shift;
      shift += words[i].may_end_line ? spare / gaps : 0;
    }
}

/* @height is for a line with no text. */
static void
add_line (Setter *self, Word *words, guint count, double height, bool is_last)
{
  const OrthoParagraphFormat *paragraph = &self->parser.paragraph;
  Line line = { .justification = paragraph->justification,
                .right = paragraph->right,
                .starts_column = self->starts_column };
  bool is_spread = self->width > 0 && count > 0
                   && (line.justification == ORTHO_JUSTIFY_DISTRIBUTED
                       || (line.justification == ORTHO_JUSTIFY_BOTH && !is_last));
  double tallest = 0;

  for (guint i = 0; i < count; i++)
    {
      const OrthoPiece *piece = piece_of (self, &words[i]);

      line.height = MAX (line.height, piece_height (piece));
      tallest = MAX (tallest, piece->format.height);
    }
  height = count > 0 ? tallest : height;
  line.height = MAX (line.height, height);

  if (is_spread)
    spread (words, count, self->width - paragraph->right);
  line.start = line.end = count > 0 ? words[0].x : 0;
  for (guint first = 0, i = 0; i < count; i++)
    if (is_spread || i + 1 == count || words[i + 1].piece != words[i].piece)
      {
        line.end = add_marks (self, &words[first], &words[i], i + 1 == count, line.height);
        first = i + 1;
      }

  double factor = paragraph->spacing > 0 ? paragraph->spacing : self->mtext->line_spacing;

  /* The line before has its share of the pitch, for its descenders. */
  if (self->mtext->exact_spacing)
    line.drop = factor * ORTHO_LINE_PITCH * self->mtext->height;
  else
    line.drop =
        factor * ((ORTHO_LINE_PITCH - ORTHO_DESCENT) * height + ORTHO_DESCENT * self->last_height)
        + line.height - height;
  line.drop += self->gap;
  line.end_mark = self->marks->len;
  g_array_append_val (self->lines, line);
  self->last_height = height;
  self->gap = 0;
  self->starts_column = false;
}

/* The width of the tab at the start of @words, if it lies at @x. */
static double
tab_width (const Setter *self, const Word *words, guint count, double x)
{
  const OrthoParagraphFormat *paragraph = &self->parser.paragraph;
  double step = TAB_WIDTH * self->mtext->height, past = x + 1e-6 * step, following = 0;
  OrthoTabStop stop = { (floor (past / step) + 1) * step };

  for (guint i = paragraph->n_tabs; i-- > 0;)
    if (paragraph->tabs[i].position > past)
      stop = paragraph->tabs[i];

  /* A hanging indent is a stop too. */
  if (paragraph->left > past && paragraph->left < stop.position)
    stop = (OrthoTabStop){ paragraph->left };
  for (guint i = 1;
       stop.share > 0 && i < count && piece_of (self, &words[i])->kind != ORTHO_PIECE_TAB; i++)
    following += words[i].width;
  return MAX (0, stop.position - stop.share * following - x);
}

/* Places the first of @words from @x on, and returns how many fit in the line. A word that is
 * longer than the line overruns it, as in AutoCAD. */
static guint
fill_line (const Setter *self, Word *words, guint count, double x)
{
  double limit =
      self->width > 0 ? self->width * (1 + WRAP_SLACK) - self->parser.paragraph.right : INFINITY;
  guint fitting = 0;

  for (guint i = 0; i < count; i++)
    {
      Word *word = &words[i];
      const OrthoPiece *piece = piece_of (self, word);

      if (piece->kind == ORTHO_PIECE_TAB)
        word->width = tab_width (self, word, count - i, x);
      word->x = x;
      x += word->width;

      /* Stroke fonts end each character with a gap, which need not fit. */
      double gap = ortho_font_is_stroked (piece->format.font)
                       ? piece->format.height * piece->format.width_factor / 3
                       : 0;

      if (fitting > 0 && word->width > word->spaces && x - word->spaces - gap > limit)
        return fitting;
      if (word->may_end_line)
        fitting = i + 1;
    }
  return count;
}

static double
first_line_start (const Setter *self)
{
  const OrthoParagraphFormat *paragraph = &self->parser.paragraph;

  return paragraph->left + (self->continues_paragraph ? 0 : paragraph->indent);
}

static void
cut_into_words (Setter *self, bool whole_pieces)
{
  guint n_pieces = self->pieces->len;

  g_array_set_size (self->words, 0);
  for (guint i = 0; i < n_pieces; i++)
    {
      const OrthoPiece *piece = &g_array_index (self->pieces, OrthoPiece, i);
      Word word = { .piece = i, .may_end_line = piece->kind == ORTHO_PIECE_TAB };

      if (piece->kind == ORTHO_PIECE_TEXT)
        {
          add_words (self, i, whole_pieces);
          continue;
        }
      if (piece->kind == ORTHO_PIECE_STACK)
        word.width = stack_width (piece);
      g_array_append_val (self->words, word);
    }
}

/* @height is for a paragraph with no text. */
static void
end_paragraph (Setter *self, double height)
{
  const OrthoParagraphFormat *paragraph = &self->parser.paragraph;
  double x = first_line_start (self);

  /* Most paragraphs are one line, and need not be cut at their spaces. */
  cut_into_words (self, true);

  Word *words = (Word *) self->words->data;
  guint count = self->words->len;

  if (self->width > 0 && count > 0
      && (fill_line (self, words, count, x) < count
          || words[count - 1].x + words[count - 1].width > self->width - paragraph->right
          || paragraph->justification == ORTHO_JUSTIFY_DISTRIBUTED))
    {
      cut_into_words (self, false);
      words = (Word *) self->words->data;
      count = self->words->len;
    }
  if (!self->continues_paragraph)
    self->gap += paragraph->before;
  for (guint fitting; (fitting = fill_line (self, words, count, x)) < count;)
    {
      add_line (self, words, fitting, height, false);
      words += fitting;
      count -= fitting;
      x = paragraph->left;
    }
  add_line (self, words, count, height, true);
  g_array_set_size (self->pieces, 0);
}

static bool
is_same_format (const OrthoCharacterFormat *a, const OrthoCharacterFormat *b)
{
  return a->font == b->font && a->height == b->height && a->width_factor == b->width_factor
         && a->tracking == b->tracking && a->slant == b->slant && a->lift == b->lift
         && a->color == b->color && a->rules == b->rules;
}

/* Text that only an escape divides stays one piece, and so becomes one run. */
static void
add_piece (Setter *self, const OrthoPiece *piece)
{
  OrthoPiece *last =
      self->pieces->len ? &g_array_index (self->pieces, OrthoPiece, self->pieces->len - 1) : NULL;

  if (last && last->kind == ORTHO_PIECE_TEXT && piece->kind == ORTHO_PIECE_TEXT
      && last->text + last->length == piece->text && is_same_format (&last->format, &piece->format))
    last->length += piece->length;
  else
    g_array_append_val (self->pieces, *piece);
}

static void
set_lines (Setter *self)
{
  OrthoPiece piece = { 0 };

  while (ortho_mtext_parser_next (&self->parser, &piece))
    if (piece.kind <= ORTHO_PIECE_TAB)
      {
        piece.format.width_factor *= self->squeeze;
        add_piece (self, &piece);
      }
    else if (self->mtext->vertical)
      {
        /* AutoCAD sets the columns of vertical text in an outline font as level lines, side by
         * side. */
        piece.kind = ORTHO_PIECE_TEXT;
        piece.format.width_factor *= COLUMN_SPACES;
        add_piece (self, &piece);
      }
    else
      {
        end_paragraph (self, piece.format.height);
        self->continues_paragraph = piece.kind == ORTHO_PIECE_NEW_LINE;
        self->starts_column = piece.kind == ORTHO_PIECE_NEW_COLUMN;
        self->gap = self->continues_paragraph ? 0 : self->parser.paragraph.after;
      }
  if (self->pieces->len > 0)
    end_paragraph (self, self->mtext->height);
}

static void
move_marks (GArray *marks, guint first, guint end, OrthoPoint offset)
{
  for (guint i = first; i < end; i++)
    {
      OrthoPoint *origin = &g_array_index (marks, OrthoMTextMark, i).run.transform.origin;

      *origin = ortho_point_add (*origin, offset);
    }
}

static double
column_height (const OrthoMTextColumns *columns, guint column)
{
  double height =
      columns->heights && columns->heights[column] > 0 ? columns->heights[column] : columns->height;

  return height > 0 ? height * (1 + 1e-6) : INFINITY;
}

/* Moves each line to its place, counted from the top left corner. */
static void
place_lines (Setter *self, double attached_share, OrthoMTextLayout *layout)
{
  const OrthoMTextColumns *columns = self->mtext->columns;
  guint n_columns = columns ? MAX (columns->count, 1) : 1, column = 0, first_mark = 0;
  double width = self->width, y = 0;

  for (guint i = 0; i < self->lines->len && self->width == 0; i++)
    width = MAX (width, g_array_index (self->lines, Line, i).end);

  double pitch = width + (columns ? columns->gutter : 0);

  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = &g_array_index (self->lines, Line, i);
      bool moves_on = i > 0 && column + 1 < n_columns
                      && (line->starts_column || line->drop - y > column_height (columns, column));
      double share = line->justification == ORTHO_JUSTIFY_AS_ATTACHED ? attached_share
                     : line->justification == ORTHO_JUSTIFY_CENTER
                         ? 0.5
                         : line->justification == ORTHO_JUSTIFY_RIGHT;

      column += moves_on;
      y = i == 0 || moves_on ? -line->height : y - line->drop;

      double x = pitch * (columns && columns->reversed ? n_columns - 1 - column : column)
                 + share * (width - line->right - line->end);

      move_marks (self->marks, first_mark, line->end_mark, ortho_point (x, y));
      first_mark = line->end_mark;
      layout->box = ortho_box_union (
          layout->box, (OrthoBox){ x + line->start, y, x + line->end, y + line->height });
    }
  layout->area = (OrthoBox){ 0, MIN (layout->box.y0, 0), width + pitch * (n_columns - 1), 0 };
}

/* Puts the middle of the top of its ink at @top, and returns the room that it takes. */
static double
hang_character (Setter *self, const OrthoCharacterFormat *format, const char *letter,
                OrthoPoint top)
{
  guint first = self->marks->len;

  add_run (self, format, letter, g_utf8_next_char (letter) - letter, ortho_point (0, 0));

  const OrthoTextRun *run =
      self->marks->len > first ? &g_array_index (self->marks, OrthoMTextMark, first).run : NULL;
  OrthoBox ink = run ? ortho_text_run_box (run) : ORTHO_BOX_EMPTY;

  if (!run || ortho_box_is_empty (ink))
    return format->height;
  ink = ortho_transform_box (&run->transform, ink);
  move_marks (self->marks, first, first + 1,
              ortho_point (top.x - ortho_box_center (ink).x, top.y - ink.y1));
  return ink.y1 - ink.y0;
}

/* Upright characters, one below the other, and each paragraph to the right of the one before. */
static void
set_vertically (Setter *self, OrthoMTextLayout *layout)
{
  OrthoPiece piece;
  OrthoPoint top = { self->mtext->height / 3, 0 };

  while (ortho_mtext_parser_next (&self->parser, &piece))
    {
      const OrthoCharacterFormat *format = &piece.format;

      if (piece.kind > ORTHO_PIECE_TAB)
        top = ortho_point (top.x + VERTICAL_PITCH * self->mtext->line_spacing * format->height, 0);
      if (piece.kind >= ORTHO_PIECE_TAB)
        continue;

      const char *end = piece.kind == ORTHO_PIECE_STACK ? piece.lower + piece.lower_length
                                                        : piece.text + piece.length;

      for (const char *letter = piece.text; letter < end; letter = g_utf8_next_char (letter))
        {
          double height = hang_character (self, format, letter, top);

          layout->box =
              ortho_box_union (layout->box, (OrthoBox){ top.x - format->height / 3, top.y - height,
                                                        top.x + format->height / 3, top.y });
          top.y -= height + VERTICAL_GAP * format->height;
        }
    }
  layout->area = ortho_box_include (layout->box, ortho_point (0, 0));
}

static OrthoBox
move_box (OrthoBox box, OrthoPoint offset)
{
  return (OrthoBox){ box.x0 + offset.x, box.y0 + offset.y, box.x1 + offset.x, box.y1 + offset.y };
}

/* The caption goes on a run that shows, since one that does not may be dropped. */
static void
attach_caption (GArray *marks, const char *caption)
{
  for (guint i = 0; i < marks->len; i++)
    {
      OrthoTextRun *run = &g_array_index (marks, OrthoMTextMark, i).run;

      for (guint j = 0; j < run->n_glyphs; j++)
        if (run->glyphs[j]->n_curves > 0)
          {
            run->caption = caption;
            return;
          }
    }
}

static void
lay_out (OrthoMTextLayout *self, const OrthoMText *mtext, OrthoFonts *fonts, OrthoArena *arena,
         double squeeze)
{
  guint attachment = CLAMP (mtext->attachment, 1, 9) - 1, row = attachment / 3;
  OrthoPoint share = { attachment % 3 / 2.0, row / 2.0 };
  double width = mtext->columns && mtext->columns->width > 0 ? mtext->columns->width : mtext->width;
  Setter setter = { .mtext = mtext,
                    .squeeze = squeeze,
                    .arena = arena,
                    .marks = g_array_sized_new (FALSE, FALSE, sizeof (OrthoMTextMark), 4),
                    .lines = g_array_sized_new (FALSE, FALSE, sizeof (Line), 4),
                    .pieces = g_array_sized_new (FALSE, FALSE, sizeof (OrthoPiece), 4),
                    .words = g_array_sized_new (FALSE, FALSE, sizeof (Word), 8),
                    /* Programs write a tiny width to mean none. */
                    .width = width > 1e-3 * mtext->height && !mtext->vertical ? width : 0 };

  *self = (OrthoMTextLayout){ .marks = setter.marks, .box = ORTHO_BOX_EMPTY };
  ortho_mtext_parser_init (&setter.parser, mtext, fonts, arena);

  /* Only stroke fonts have a vertical form. */
  if (mtext->vertical
      && ortho_font_is_stroked (
          ortho_fonts_get_for_style (fonts, mtext->style, mtext->entity.handle)))
    set_vertically (&setter, self);
  else
    {
      set_lines (&setter);
      place_lines (&setter, share.x, self);
    }

  /* The stated width of vertical text is the length of its columns. */
  if (mtext->vertical && width > 0)
    self->area.y0 = MIN (self->area.y0, -width);

  OrthoPoint offset = { -share.x * self->area.x1, -share.y * self->area.y0 };

  move_marks (self->marks, 0, self->marks->len, offset);
  self->box = move_box (self->box, offset);
  self->area = move_box (self->area, offset);
  attach_caption (self->marks, g_strstrip (setter.parser.caption));
  g_array_unref (setter.lines);
  g_array_unref (setter.pieces);
  g_array_unref (setter.words);
}

/* Whether it has more lines, or longer ones, than the entity says that its author saw. */
static bool
overflows (const OrthoMTextLayout *self, const OrthoMText *mtext)
{
  OrthoPoint size = ortho_box_size (self->box), stored = mtext->stored_size;

  return size.x > 1.03 * MAX (stored.x, mtext->width) || size.y > stored.y + mtext->height;
}

static bool
fits_when_squeezed (const OrthoMText *mtext, OrthoFonts *fonts, double squeeze)
{
  g_auto (OrthoArena) scratch = { 0 };
  g_auto (OrthoMTextLayout) trial = { 0 };

  lay_out (&trial, mtext, fonts, &scratch, squeeze);
  return !overflows (&trial, mtext);
}

void
ortho_mtext_layout_init (OrthoMTextLayout *self, const OrthoMText *mtext, OrthoFonts *fonts,
                         OrthoArena *arena)
{
  lay_out (self, mtext, fonts, arena, 1);
  if (!(mtext->stored_size.x > 0 && mtext->stored_size.y > 0) || mtext->columns || mtext->vertical
      || !overflows (self, mtext)
      || !ortho_font_is_stand_in (
          ortho_fonts_get_for_style (fonts, mtext->style, mtext->entity.handle)))
    return;

  /* If even the last step is not enough, the stored size is stale. */
  if (!fits_when_squeezed (mtext, fonts, squeezes[G_N_ELEMENTS (squeezes) - 1]))
    return;

  gsize step = 0;

  while (step + 1 < G_N_ELEMENTS (squeezes) && !fits_when_squeezed (mtext, fonts, squeezes[step]))
    step++;
  ortho_mtext_layout_clear (self);
  lay_out (self, mtext, fonts, arena, squeezes[step]);
}

void
ortho_mtext_layout_clear (OrthoMTextLayout *self)
{
  g_clear_pointer (&self->marks, g_array_unref);
}
