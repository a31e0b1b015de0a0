#include "ortho-typeface.h"

#include <pango/pangocairo.h>

/* The size at which glyphs are traced. Cairo keeps a path to 1/256 of a pixel. */
#define EM 2048.0

struct OrthoTypeface
{
  OrthoArena *arena;
  PangoLayout *layout;
  cairo_t *cairo;
  GHashTable *forms; /* Form to OrthoGlyph */
  char *family;
  OrthoTransform to_glyph; /* from pixels */
  double ideograph_width;
};

/* A glyph of a font as shaping placed it. */
typedef struct
{
  PangoFont *font;
  PangoGlyph glyph;
  PangoGlyphGeometry geometry;
} Form;

static guint
form_hash (gconstpointer key)
{
  const Form *form = key;

  return g_direct_hash (form->font) + form->glyph * 31 + (guint) form->geometry.x_offset;
}

static gboolean
form_equal (gconstpointer first, gconstpointer second)
{
  const Form *a = first, *b = second;

  return a->font == b->font && a->glyph == b->glyph
         && memcmp (&a->geometry, &b->geometry, sizeof a->geometry) == 0;
}

static void
form_free (gpointer data)
{
  Form *form = data;

  g_clear_object (&form->font);
  g_free (form);
}

static PangoLayout *
create_layout (PangoFontMap *map, const OrthoTypefaceRequest *request)
{
  PangoContext *context = pango_font_map_create_context (map);
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();
  g_autofree char *families = g_strjoin (",", request->family, request->fallback, NULL);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);

  pango_font_description_set_family (description, families);
  pango_font_description_set_weight (description,
                                     request->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style (description,
                                    request->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  pango_font_description_set_absolute_size (description, EM * PANGO_SCALE);
  pango_context_set_font_description (context, description);

  PangoLayout *layout = pango_layout_new (context);

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  g_object_unref (context);
  return layout;
}

/* A list of PangoGlyphItem from left to right, which lasts until the next call. */
static const GSList *
shape (OrthoTypeface *self, const char *text, gsize length, bool *missing)
{
  pango_layout_set_text (self->layout, text, (int) length);
  *missing = pango_layout_get_unknown_glyphs_count (self->layout) > 0;
  return pango_layout_get_line_readonly (self->layout, 0)->runs;
}

OrthoTypeface *
ortho_typeface_new (PangoFontMap *map, const OrthoTypefaceRequest *request, OrthoArena *arena)
{
  OrthoTypeface *self = g_new0 (OrthoTypeface, 1);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  double cap_height = 0.72 * EM, width = 1;
  bool missing;

  self->arena = arena;
  self->layout = create_layout (map, request);
  self->cairo = cairo_create (surface);
  self->forms = g_hash_table_new_full (form_hash, form_equal, form_free, NULL);
  self->ideograph_width = request->ideograph_width;
  cairo_surface_destroy (surface);

  const PangoGlyphItem *capital = shape (self, "H", 1, &missing)->data;

  if (!missing)
    {
      PangoFont *font = capital->item->analysis.font;
      g_autoptr (PangoFontDescription) found = pango_font_describe (font);
      PangoRectangle ink;

      pango_glyph_string_extents (capital->glyphs, font, &ink, NULL);
      if (-ink.y > 0.3 * EM * PANGO_SCALE)
        cap_height = (double) -ink.y / PANGO_SCALE;
      self->family = g_strdup (pango_font_description_get_family (found));
    }
  if (!self->family)
    self->family = g_strdup ("");

  /* Even a font with the same advances differs in cap height, and so in the width of a text. */
  if (g_ascii_strcasecmp (self->family, request->family) != 0 && request->sample_width > 0)
    {
      int sample_width;

      shape (self, "HEnos 0", 7, &missing);
      pango_layout_get_size (self->layout, &sample_width, NULL);
      width = CLAMP (request->sample_width * cap_height * PANGO_SCALE / MAX (sample_width, 1), 0.6,
                     1.3);
    }
  self->to_glyph =
      ortho_transform_place (ortho_point (0, 0), 0, width / cap_height, -1 / cap_height);
  return self;
}

void
ortho_typeface_free (OrthoTypeface *self)
{
  g_hash_table_unref (self->forms);
  g_object_unref (self->layout);
  cairo_destroy (self->cairo);
  g_free (self->family);
  g_free (self);
}

const char *
ortho_typeface_get_family (const OrthoTypeface *self)
{
  return self->family;
}

static OrthoPoint
path_point (const cairo_path_data_t *data, const OrthoTransform *transform)
{
  return ortho_transform_point (transform, ortho_point (data->point.x, data->point.y));
}

static void
add_straight_cubic (GArray *points, OrthoPoint to)
{
  OrthoPoint from = g_array_index (points, OrthoPoint, points->len - 1);
  const OrthoPoint rest[] = { ortho_point_mix (from, to, 1 / 3.0),
                              ortho_point_mix (from, to, 2 / 3.0), to };

  if (!ortho_point_equal (from, to))
    g_array_append_vals (points, rest, 3);
}

/* Turns the cubics in @points into a closed curve: a polygon, unless one of them is @curved. */
static void
end_contour (GArray *points, bool curved, GArray *curves, OrthoArena *arena)
{
  if (points->len > 1)
    {
      add_straight_cubic (points, g_array_index (points, OrthoPoint, 0));

      guint count = curved ? points->len : points->len / 3;
      OrthoPoint *copy = ortho_arena_new (arena, OrthoPoint, count);
      OrthoCurve curve = ortho_curve_polyline (copy, NULL, count, true);

      for (guint i = 0; i < count; i++)
        copy[i] = g_array_index (points, OrthoPoint, curved ? i : 3 * i);
      if (curved)
        {
          curve.kind = ORTHO_CURVE_BEZIERS;
          curve.degree = 3;
        }
      g_array_append_val (curves, curve);
    }
  g_array_set_size (points, 0);
}

/* Takes the current path. @advance is in Pango's units. */
static OrthoGlyph *
take_path (OrthoTypeface *self, const OrthoTransform *transform, int advance)
{
  cairo_path_t *path = cairo_copy_path (self->cairo);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (OrthoPoint));
  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (OrthoCurve));
  OrthoGlyph *glyph = ortho_arena_new (self->arena, OrthoGlyph, 1);
  bool curved = false;

  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    {
      const cairo_path_data_t *data = &path->data[i];

      if (data->header.type == CAIRO_PATH_MOVE_TO)
        {
          end_contour (points, curved, curves, self->arena);
          curved = false;
        }
      if (data->header.type == CAIRO_PATH_LINE_TO)
        add_straight_cubic (points, path_point (data + 1, transform));
      else
        for (int j = 1; j < data->header.length; j++)
          {
            OrthoPoint point = path_point (data + j, transform);

            g_array_append_val (points, point);
          }
      curved = curved || data->header.type == CAIRO_PATH_CURVE_TO;
    }
  end_contour (points, curved, curves, self->arena);
  cairo_path_destroy (path);
  cairo_new_path (self->cairo);

  *glyph = (OrthoGlyph){ .curves = ortho_arena_copy (self->arena, curves->data,
                                                     curves->len * sizeof (OrthoCurve)),
                         .n_curves = curves->len,
                         .filled = true,
                         .advance = transform->x_axis.x * advance / PANGO_SCALE,
                         .box = ORTHO_BOX_EMPTY };
  for (guint i = 0; i < glyph->n_curves; i++)
    glyph->box = ortho_box_union (glyph->box, ortho_curve_box (&glyph->curves[i], NULL));
  return glyph;
}

static const OrthoGlyph *
get_form (OrthoTypeface *self, PangoFont *font, PangoGlyphInfo info)
{
  if (!font || info.glyph & PANGO_GLYPH_UNKNOWN_FLAG)
    return &ortho_missing_glyph;

  Form form = { font, info.glyph, info.geometry };
  OrthoGlyph *glyph = g_hash_table_lookup (self->forms, &form);

  if (!glyph)
    {
      cairo_move_to (self->cairo, 0, 0);
      pango_cairo_glyph_string_path (self->cairo, font,
                                     &(PangoGlyphString){ .num_glyphs = 1, .glyphs = &info });
      glyph = take_path (self, &self->to_glyph, info.geometry.width);
      g_object_ref (font);
      g_hash_table_insert (self->forms, g_memdup2 (&form, sizeof form), glyph);
    }
  return glyph;
}

const OrthoGlyph *const *
ortho_typeface_shape (OrthoTypeface *self, const char *text, gsize length, bool *missing)
{
  const GSList *runs = shape (self, text, length, missing);
  gsize count = 0;

  for (const GSList *run = runs; run; run = run->next)
    count += ((const PangoGlyphItem *) run->data)->glyphs->num_glyphs;

  const OrthoGlyph **glyphs = ortho_arena_new (self->arena, const OrthoGlyph *, count + 1);

  for (count = 0; runs; runs = runs->next)
    {
      const PangoGlyphItem *run = runs->data;

      for (int i = 0; i < run->glyphs->num_glyphs; i++)
        glyphs[count++] = get_form (self, run->item->analysis.font, run->glyphs->glyphs[i]);
    }
  return glyphs;
}

const OrthoGlyph *
ortho_typeface_get_glyph (OrthoTypeface *self, gunichar character, bool *missing)
{
  char text[8];
  const GSList *runs = shape (self, text, g_unichar_to_utf8 (character, text), missing);

  if (*missing || !runs)
    return &ortho_missing_glyph;

  const PangoGlyphItem *run = runs->data;
  OrthoTransform transform = self->to_glyph;

  /* The square of an ideograph reaches about a tenth of its size below the baseline. */
  if (self->ideograph_width > 0 && g_unichar_iswide (character))
    transform =
        ortho_transform_place (ortho_point (0, 0.1), 0, self->ideograph_width / EM, -1.08 / EM);
  cairo_move_to (self->cairo, 0, 0);
  pango_cairo_glyph_string_path (self->cairo, run->item->analysis.font, run->glyphs);
  return take_path (self, &transform, pango_glyph_string_get_width (run->glyphs));
}
