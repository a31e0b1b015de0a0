#include "ortho-pdf-fonts.h"

#include "ortho-arena.h"

#define GLYPHS_PER_FONT 256

/* Whole numbers to the height of a capital, in a glyph's description. */
#define GLYPH_STEPS 1000.

/* The height of a capital in ems. Readers take the em for the height of a line. */
#define CAP_HEIGHT 0.7

/* The pen is part of a glyph. So many widths to each doubling are told apart. */
#define WEIGHTS_PER_OCTAVE 4

/* In glyph units. A thicker pen would leave only a blot, however far the reader zooms in. */
#define THICKEST_PEN 0.25

typedef struct
{
  const OrthoGlyph *glyph;
  gunichar character; /* 0 if it stands for none or several */
  int weight;         /* the logarithm of the pen's width */
  float tracking;     /* part of its width, since readers take gaps for the ends of words */
  guint number;
} Letter;

struct OrthoPdfFonts
{
  GHashTable *known; /* a set of Letters */
  GPtrArray *letters;
  OrthoArena arena;
};

static guint
hash_letter (gconstpointer data)
{
  const Letter *letter = data;

  return g_direct_hash (letter->glyph) + 31 * letter->character + 8191 * (guint) letter->weight
         + (guint) (int) fmin (4096 * fabs (letter->tracking), 1e9);
}

static gboolean
equal_letters (gconstpointer first, gconstpointer second)
{
  const Letter *a = first, *b = second;

  return a->glyph == b->glyph && a->character == b->character && a->weight == b->weight
         && a->tracking == b->tracking;
}

OrthoPdfFonts *
ortho_pdf_fonts_new (void)
{
  OrthoPdfFonts *self = g_new0 (OrthoPdfFonts, 1);

  self->known = g_hash_table_new (hash_letter, equal_letters);
  self->letters = g_ptr_array_new ();
  return self;
}

void
ortho_pdf_fonts_free (OrthoPdfFonts *self)
{
  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->letters);
  ortho_arena_clear (&self->arena);
  g_free (self);
}

static guint
number_letter (OrthoPdfFonts *self, Letter wanted)
{
  Letter *letter = g_hash_table_lookup (self->known, &wanted);

  if (!letter)
    {
      wanted.number = self->letters->len;
      letter = ortho_arena_copy (&self->arena, &wanted, sizeof wanted);
      g_hash_table_add (self->known, letter);
      g_ptr_array_add (self->letters, letter);
    }
  return letter->number;
}

static int
weigh (double width)
{
  return (int) lround (WEIGHTS_PER_OCTAVE * log2 (fmin (fmax (width, 1e-3), 1e6)));
}

static void
put_letters (OrthoPdfFonts *self, GString *content, const OrthoTextRun *run, bool one_by_one,
             double pen_width)
{
  /* A shape may be far larger than its nominal height. */
  double size = run->n_glyphs == 1 ? fmax (ortho_box_span (run->glyphs[0]->box), 1) : 1;
  int weight = weigh (fmin (pen_width, THICKEST_PEN * size));
  const char *spelt = run->text;
  guint font = G_MAXUINT;

  for (guint i = 0; i < run->n_glyphs; i++)
    {
      const OrthoGlyph *glyph = run->glyphs[i];
      guint number = number_letter (self, (Letter){ glyph, one_by_one ? g_utf8_get_char (spelt) : 0,
                                                    glyph->filled ? 0 : weight, run->tracking });

      if (one_by_one)
        spelt = g_utf8_next_char (spelt);
      if (number / GLYPHS_PER_FONT != font)
        {
          font = number / GLYPHS_PER_FONT;
          g_string_append_printf (content, "%s/F%u 1 Tf <", i > 0 ? "> Tj " : "", font);
        }
      g_string_append_c (content, "0123456789abcdef"[number / 16 % 16]);
      g_string_append_c (content, "0123456789abcdef"[number % 16]);
    }
  g_string_append (content, "> Tj ");
}

void
ortho_pdf_fonts_show (OrthoPdfFonts *self, GString *content, const OrthoTextRun *run,
                      const OrthoTransform *transform, double pen_width)
{
  double height = sqrt (fabs (ortho_transform_determinant (transform)));
  bool one_by_one = g_utf8_strlen (run->text, -1) == run->n_glyphs;
  OrthoTransform matrix = { ortho_point_scale (transform->x_axis, ORTHO_PDF_STEPS / CAP_HEIGHT),
                            ortho_point_scale (transform->y_axis, ORTHO_PDF_STEPS / CAP_HEIGHT),
                            ortho_point_scale (transform->origin, ORTHO_PDF_STEPS) };

  if (run->n_glyphs == 0 || !(height > 0))
    return;
  g_string_append (content, "BT ");
  ortho_pdf_put_matrix (content, &matrix);
  g_string_append (content, "Tm ");
  if (!one_by_one)
    {
      g_string_append (content, "/Span << /ActualText ");
      ortho_pdf_put_text (content, run->text, true);
      g_string_append (content, ">> BDC ");
    }
  put_letters (self, content, run, one_by_one, pen_width / height);
  g_string_append (content, one_by_one ? "ET\n" : "EMC ET\n");
}

static double
pen_of (const Letter *letter)
{
  return letter->glyph->filled ? 0 : exp2 ((double) letter->weight / WEIGHTS_PER_OCTAVE);
}

static OrthoBox
ink_of (const Letter *letter)
{
  if (ortho_box_is_empty (letter->glyph->box))
    return (OrthoBox){ 0, 0, 0, 0 };
  return ortho_box_grow (letter->glyph->box, pen_of (letter) / 2 + 0.01);
}

static void
put_box (GString *out, OrthoBox box)
{
  ortho_pdf_put_real (out, floor (box.x0 * GLYPH_STEPS));
  ortho_pdf_put_real (out, floor (box.y0 * GLYPH_STEPS));
  ortho_pdf_put_real (out, ceil (box.x1 * GLYPH_STEPS));
  ortho_pdf_put_real (out, ceil (box.y1 * GLYPH_STEPS));
}

static guint
write_letter (OrthoPdfFile *file, const Letter *letter)
{
  const OrthoGlyph *glyph = letter->glyph;
  g_autoptr (GString) body = g_string_new (NULL);
  OrthoTracer tracer = ortho_pdf_tracer (body);
  double scale = GLYPH_STEPS / ORTHO_PDF_STEPS;
  OrthoTransform enlarged = ortho_transform_place (ortho_point (0, 0), 0, scale, scale);

  ortho_pdf_put_real (body, glyph->advance * letter->tracking * GLYPH_STEPS);
  g_string_append (body, "0 ");
  put_box (body, ink_of (letter));
  g_string_append (body, "d1\n");
  if (!glyph->filled)
    {
      ortho_pdf_put_real (body, pen_of (letter) * GLYPH_STEPS);
      g_string_append (body, "w 1 J 1 j\n");
    }

  gsize before = body->len;

  for (guint i = 0; i < glyph->n_curves; i++)
    ortho_trace_curve (&tracer, &glyph->curves[i], &enlarged);
  if (body->len > before)
    g_string_append (body, glyph->filled ? "f\n" : "S\n");
  return ortho_pdf_file_add_stream (file, "", body->str, body->len);
}

static guint
write_characters (OrthoPdfFile *file, Letter *const *letters, guint count)
{
  g_autoptr (GString) map =
      g_string_new ("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
                    "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
                    "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
                    "1 begincodespacerange <00> <ff> endcodespacerange\n");

  for (guint i = 0; i < count; i++)
    {
      char character[8] = { 0 };

      g_unichar_to_utf8 (letters[i]->character ? letters[i]->character : 0xfffd, character);
      g_string_append_printf (map, "1 beginbfchar <%02x> ", i);
      ortho_pdf_put_text (map, character, false);
      g_string_append (map, "endbfchar\n");
    }
  g_string_append (map, "endcmap CMapName currentdict /CMap defineresource pop end end\n");
  return ortho_pdf_file_add_stream (file, "", map->str, map->len);
}

static guint
write_font (OrthoPdfFile *file, Letter *const *letters, guint count)
{
  g_autoptr (GString) font = g_string_new ("<< /Type /Font /Subtype /Type3 /Resources << >>\n");
  double scale = CAP_HEIGHT / GLYPH_STEPS;
  OrthoBox ink = { 0, 0, 1, 1 };

  g_string_append (font, "/CharProcs << ");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (font, "/glyph%u %u 0 R ", i, write_letter (file, letters[i]));
  g_string_append (font, ">>\n/Encoding << /Differences [0");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (font, "/glyph%u", i);
  g_string_append_printf (font, "] >>\n/FirstChar 0 /LastChar %u /Widths [", count - 1);
  for (guint i = 0; i < count; i++)
    {
      ortho_pdf_put_real (font, letters[i]->glyph->advance * letters[i]->tracking * GLYPH_STEPS);
      ink = ortho_box_union (ink, ink_of (letters[i]));
    }
  g_string_append (font, "]\n/FontBBox [");
  put_box (font, ink);
  g_string_append (font, "] /FontMatrix [");
  ortho_pdf_put_matrix (font, &(OrthoTransform){ { scale, 0 }, { 0, scale } });
  g_string_append_printf (font, "] /ToUnicode %u 0 R >>", write_characters (file, letters, count));
  return ortho_pdf_file_add (file, 0, font->str);
}

void
ortho_pdf_fonts_write (OrthoPdfFonts *self, OrthoPdfFile *file, GString *names)
{
  for (guint first = 0; first < self->letters->len; first += GLYPHS_PER_FONT)
    g_string_append_printf (names, "/F%u %u 0 R ", first / GLYPHS_PER_FONT,
                            write_font (file, (Letter **) self->letters->pdata + first,
                                        MIN (self->letters->len - first, GLYPHS_PER_FONT)));
}
