#include "ortho-captions.h"

#include <pango/pangocairo.h>
#include <string.h>

/* A drawing may hold any string. */
#define MAX_WIDTH (24 * ORTHO_ATLAS_EM)
#define MAX_HEIGHT (8 * ORTHO_ATLAS_EM)
#define MAX_BYTES 1000

/* When the recent ones number this many they become the older ones, and those are dropped. */
#define GENERATION 2048

struct OrthoCaptions
{
  PangoLayout *layout;
  GHashTable *recent, *older; /* from text to OrthoCaption */
  double digit_height;        /* 0 until it is asked for */
};

static void
caption_glyph_clear (gpointer data)
{
  g_object_unref (((OrthoCaptionGlyph *) data)->font);
}

static void
caption_free (gpointer data)
{
  OrthoCaption *caption = data;

  g_array_unref (caption->glyphs);
  g_free (caption);
}

static GHashTable *
new_generation (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, caption_free);
}

static PangoLayout *
new_unhinted_layout (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, false);
  cairo_font_options_destroy (options);

  PangoLayout *layout = pango_layout_new (context);

  g_object_unref (context);
  return layout;
}

OrthoCaptions *
ortho_captions_new (const char *font, bool bold)
{
  OrthoCaptions *self = g_new0 (OrthoCaptions, 1);
  PangoFontDescription *description = pango_font_description_from_string (font);
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_font_description_unset_fields (description, ~PANGO_FONT_MASK_FAMILY);
  pango_font_description_set_absolute_size (description, ORTHO_ATLAS_EM * PANGO_SCALE);
  pango_font_description_set_weight (description, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);

  /* Digits of one width, so that a changing number does not wobble. */
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));

  self->layout = new_unhinted_layout ();
  pango_layout_set_font_description (self->layout, description);
  pango_layout_set_attributes (self->layout, attributes);
  pango_layout_set_width (self->layout, MAX_WIDTH * PANGO_SCALE);
  pango_layout_set_height (self->layout, MAX_HEIGHT * PANGO_SCALE);
  pango_layout_set_wrap (self->layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
  pango_font_description_free (description);
  pango_attr_list_unref (attributes);
  self->recent = new_generation ();
  self->older = new_generation ();
  return self;
}

void
ortho_captions_free (OrthoCaptions *self)
{
  g_hash_table_unref (self->recent);
  g_hash_table_unref (self->older);
  g_object_unref (self->layout);
  g_free (self);
}

static void
add_run (OrthoCaption *caption, PangoLayoutIter *iter, int left)
{
  PangoLayoutRun *run = pango_layout_iter_get_run_readonly (iter);
  PangoRectangle extents;

  if (!run || !run->item->analysis.font)
    return;
  pango_layout_iter_get_run_extents (iter, NULL, &extents);
  for (int i = 0, x = extents.x - left; i < run->glyphs->num_glyphs; i++)
    {
      const PangoGlyphInfo *info = &run->glyphs->glyphs[i];

      if (info->glyph != PANGO_GLYPH_EMPTY)
        {
          OrthoCaptionGlyph glyph = {
            .font = g_object_ref (run->item->analysis.font),
            .index = info->glyph,
            .x = pango_units_to_double (x + info->geometry.x_offset),
            .rise = -pango_units_to_double (info->geometry.y_offset),
            .baseline = pango_units_to_double (pango_layout_iter_get_baseline (iter)),
          };

          g_array_append_val (caption->glyphs, glyph);
        }
      x += info->geometry.width;
    }
}

static OrthoCaption *
shape (OrthoCaptions *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, strnlen (text, MAX_BYTES));
  OrthoCaption *caption = g_new (OrthoCaption, 1);
  PangoRectangle extents;

  pango_layout_set_text (self->layout, valid, -1);
  pango_layout_get_extents (self->layout, NULL, &extents);
  caption->size =
      ortho_point (pango_units_to_double (extents.width), pango_units_to_double (extents.height));
  caption->glyphs = g_array_new (false, false, sizeof (OrthoCaptionGlyph));
  g_array_set_clear_func (caption->glyphs, caption_glyph_clear);

  PangoLayoutIter *iter = pango_layout_get_iter (self->layout);

  do
    add_run (caption, iter, extents.x);
  while (pango_layout_iter_next_run (iter));
  pango_layout_iter_free (iter);
  return caption;
}

static const OrthoCaption *
keep (OrthoCaptions *self, char *text, OrthoCaption *caption)
{
  if (g_hash_table_size (self->recent) >= GENERATION)
    {
      g_hash_table_unref (self->older);
      self->older = self->recent;
      self->recent = new_generation ();
    }
  g_hash_table_insert (self->recent, text, caption);
  return caption;
}

const OrthoCaption *
ortho_captions_find (OrthoCaptions *self, const char *text)
{
  gpointer key, caption = g_hash_table_lookup (self->recent, text);

  if (!caption && g_hash_table_steal_extended (self->older, text, &key, &caption))
    keep (self, key, caption);
  return caption;
}

const OrthoCaption *
ortho_captions_get (OrthoCaptions *self, const char *text)
{
  const OrthoCaption *caption = ortho_captions_find (self, text);

  return caption ? caption : keep (self, g_strdup (text), shape (self, text));
}

double
ortho_captions_get_digit_height (OrthoCaptions *self)
{
  PangoRectangle ink;

  if (self->digit_height == 0)
    {
      pango_layout_set_text (self->layout, "7", -1); /* flat at the top and at the bottom */
      pango_layout_get_extents (self->layout, &ink, NULL);
      self->digit_height = MAX (pango_units_to_double (ink.height), 1);
    }
  return self->digit_height;
}
