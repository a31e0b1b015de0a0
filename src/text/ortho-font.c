/* ortho-font.c: most text is one glyph for each character, from a table. Only a stretch whose
 * letters join, combine or run from right to left is shaped. */
#include <glib/gi18n-lib.h>

#include "ortho-font-private.h"

#define FIRST_MARK 0x300 /* no character below this needs shaping */
#define MAX_STRETCH 1024 /* bytes that are shaped at once */

/* The glyphs of a text, one by one. */
typedef struct
{
  OrthoFont *font;
  const char *next, *end;
  const OrthoGlyph *const *shaped; /* what is left of the current stretch, or NULL */
} Speller;

static OrthoTypeface *
ensure_typeface (OrthoFont *self)
{
  OrthoTypefaceRequest request = { .family = "Arial",
                                   .fallback = "sans-serif",

                                   .ideograph_width = self->ideograph_width };

  if (!self->typeface)
    self->typeface = ortho_fonts_open_typeface (self->owner, &request);
  return self->typeface;
}

static void
report_missing (OrthoFont *self)
{
  ortho_report_add (self->owner->report, ORTHO_REMARK_SUBSTITUTED, 0,
                    _ ("Characters that no installed font has are shown as boxes"));
}

static const OrthoGlyph *
make_shx_glyph (OrthoFont *self, const OrthoShx *shx, gunichar character)
{
  g_auto (OrthoSketch) sketch = { 0 };

  if (!shx || !ortho_shx_sketch (shx, ortho_shx_find_character (shx, character), &sketch))
    return NULL;
  return ortho_sketch_to_glyph (&sketch, 1 / ortho_shx_get_above (shx), &self->owner->arena);
}

static const OrthoGlyph *
make_glyph (OrthoFont *self, gunichar character)
{
  g_auto (OrthoSketch) sketch = { 0 };
  const OrthoGlyph *glyph;
  bool missing;

  if (ortho_fonts_are_full (self->owner))
    return &ortho_missing_glyph;
  if (character == 0xA0)
    character = ' ';
  if ((glyph = make_shx_glyph (self, self->shx, character))
      || (glyph = make_shx_glyph (self, self->big_shx, character)))
    return glyph;
  if (character >= 127 && character <= 129) /* the old numbers of three signs */
    return make_glyph (self, (const gunichar[]){ 0xB0, 0xB1, 0xD8 }[character - 127]);
  if (g_unichar_iscntrl (character))
    return make_glyph (self, ' ');
  if (self->is_gdt)
    character = ortho_gdt_symbol (character);
  if (self->strokes && ortho_hershey_sketch (self->strokes, character, &sketch))
    return ortho_sketch_to_glyph (&sketch, 1 / ORTHO_HERSHEY_HEIGHT, &self->owner->arena);

  glyph = ortho_typeface_get_glyph (ensure_typeface (self), character, &missing);
  if (missing)
    report_missing (self);
  return glyph;
}

G_GNUC_NO_INLINE static const OrthoGlyph *
add_glyph (OrthoFont *self, gunichar character)
{
  const OrthoGlyph ***page = &self->pages[character / ORTHO_FONT_PAGE];

  g_mutex_lock (&self->owner->lock);
  if (!*page)
    g_atomic_pointer_set (
        page, ortho_arena_new (&self->owner->arena, const OrthoGlyph *, ORTHO_FONT_PAGE));

  const OrthoGlyph **slot = *page + character % ORTHO_FONT_PAGE;

  if (!*slot)
    g_atomic_pointer_set (slot, make_glyph (self, character));
  g_mutex_unlock (&self->owner->lock);
  return *slot;
}

static inline const OrthoGlyph *
get_glyph (OrthoFont *self, gunichar character)
{
  const OrthoGlyph **page = g_atomic_pointer_get (&self->pages[character / ORTHO_FONT_PAGE]);
  const OrthoGlyph *glyph = page ? g_atomic_pointer_get (&page[character % ORTHO_FONT_PAGE]) : NULL;

  return G_LIKELY (glyph) ? glyph : add_glyph (self, character);
}

static const OrthoGlyph *const *
get_stretch (OrthoFont *self, const char *text, gsize length)
{
  static const OrthoGlyph *const one_box[] = { &ortho_missing_glyph, NULL };
  g_autofree char *key = g_strndup (text, length);
  bool missing;

  g_mutex_lock (&self->owner->lock);

  const OrthoGlyph *const *glyphs = g_hash_table_lookup (self->stretches, key);

  if (!glyphs && ortho_fonts_are_full (self->owner))
    glyphs = one_box;
  else if (!glyphs)
    {
      glyphs = ortho_typeface_shape (ensure_typeface (self), text, length, &missing);
      g_hash_table_insert (self->stretches, ortho_arena_string (&self->owner->arena, text, length),
                           (gpointer) glyphs);
      if (missing)
        report_missing (self);
    }
  g_mutex_unlock (&self->owner->lock);
  return glyphs;
}

static bool
is_right_to_left (gunichar c)
{
  return (c >= 0x590 && c < 0x900) || (c >= 0xFB1D && c < 0xFE00) || (c >= 0xFE70 && c < 0xFEFF);
}

/* Marks, the scripts from Hebrew to Mongolian (but Georgian and Ethiopic), joiners, and all that
 * lies beyond the glyph table. */
static bool
needs_shaping (gunichar c)
{
  if (c < FIRST_MARK || (c >= 0x370 && c < 0x483) || (c >= 0x30A0 && c < 0xA000))
    return false;
  return is_right_to_left (c) || (c >= 0x900 && c < 0x10A0) || (c >= 0x1100 && c < 0x1200)
         || (c >= 0x1700 && c < 0x1C80) || (c >= 0xA800 && c < 0xAC00) || c == 0x200C || c == 0x200D
         || c > 0xFFFF || g_unichar_ismark (c);
}

/* Spaces and signs between right-to-left words, and numbers after them, are reordered with them. */
static const char *
find_stretch_end (const char *text, const char *end)
{
  const char *stretch_end = g_utf8_next_char (text);
  bool reversed = is_right_to_left (g_utf8_get_char (text));

  for (const char *next = stretch_end; next < end && next - text < MAX_STRETCH;)
    {
      gunichar character = g_utf8_get_char (next);

      next = g_utf8_next_char (next);
      if (needs_shaping (character) || (reversed && g_unichar_isdigit (character)))
        stretch_end = next;
      else if (!reversed || g_unichar_isalpha (character))
        break;
    }
  return stretch_end;
}

static const OrthoGlyph *
next_glyph_slowly (Speller *self)
{
  while (!self->shaped || !*self->shaped)
    {
      const char *start = self->next;

      self->shaped = NULL;
      if (start >= self->end)
        return NULL;

      gunichar character = g_utf8_get_char (start), following = 0;

      for (self->next = g_utf8_next_char (start); self->next < self->end;
           self->next = g_utf8_next_char (self->next))
        {
          gunichar composed;

          following = g_utf8_get_char (self->next);
          if (following < FIRST_MARK || !needs_shaping (following)
              || !g_unichar_compose (character, following, &composed))
            break;
          character = composed;
          following = 0;
        }
      if (!needs_shaping (character)
          && !(needs_shaping (following) && g_unichar_ismark (following)))
        return get_glyph (self->font, character);
      if (self->font->shx && character <= 0xFFFF
          && ortho_shx_find_character (self->font->shx, character))
        return get_glyph (self->font, character);
      self->next = find_stretch_end (start, self->end);
      self->shaped = get_stretch (self->font, start, self->next - start);
    }
  return *self->shaped++;
}

/* NULL at the end. */
static inline const OrthoGlyph *
next_glyph (Speller *self)
{
  const char *next = self->next;

  /* An ASCII character, with no mark after it. */
  if (G_LIKELY (!self->shaped && next < self->end && (guchar) next[0] < 0x80
                && (next + 1 == self->end || (guchar) next[1] < 0x80)))
    {
      self->next++;
      return get_glyph (self->font, (guchar) *next);
    }
  return next_glyph_slowly (self);
}

double
ortho_font_measure (OrthoFont *self, const char *text, gsize length)
{
  Speller speller = { self, text, text + length };
  double width = 0;

  for (const OrthoGlyph *glyph; (glyph = next_glyph (&speller));)
    width += glyph->advance;
  return width;
}

OrthoTextRun
ortho_font_spell (OrthoFont *self, const char *text, gsize length, OrthoArena *arena)
{
  Speller speller = { self, text, text + length };
  const OrthoGlyph **glyphs = ortho_arena_new (arena, const OrthoGlyph *, length);
  double width = 0;
  guint count = 0;

  /* What needs shaping has two or three bytes a character, so its glyphs fit too. */
  for (const OrthoGlyph *glyph; count < length && (glyph = next_glyph (&speller));)
    {
      glyphs[count++] = glyph;
      width += glyph->advance;
    }
  return (OrthoTextRun){ .transform = ORTHO_TRANSFORM_IDENTITY,
                         .glyphs = glyphs,
                         .width = (float) width,
                         .tracking = 1,
                         .n_glyphs = count };
}

bool
ortho_font_is_stroked (const OrthoFont *self)
{
  return self->strokes != NULL;
}

bool
ortho_font_is_stand_in (const OrthoFont *self)
{
  return self->is_stand_in;
}

double
ortho_font_get_descent (const OrthoFont *self)
{
  return self->shx ? ortho_shx_get_below (self->shx) / ortho_shx_get_above (self->shx)
                   : ORTHO_DESCENT;
}

double
ortho_text_run_trailing_gap (const OrthoTextRun *run)
{
  const OrthoGlyph *last = run->n_glyphs ? run->glyphs[run->n_glyphs - 1] : NULL;

  return last && !last->filled && last->n_curves ? last->advance * run->tracking - last->box.x1 : 0;
}
