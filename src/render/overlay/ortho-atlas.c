#include "ortho-atlas.h"

#include <pango/pangocairo.h>

/* Texels. Every GLES 3.0 has textures of this size, which hold about 1700 Chinese glyphs. */
#define SIDE 2048

/* The widest ligatures take some 10 em. */
#define MAX_GLYPH_SIZE (16 * ORTHO_ATLAS_EM)

#define FAR_AWAY 1e6f

typedef struct
{
  PangoFont *font; /* owned */
  PangoGlyph index;
  OrthoAtlasGlyph glyph;
} Entry;

/* Glyphs stand side by side on shelves. */
struct OrthoAtlas
{
  GHashTable *entries;
  GLuint texture;
  int x, shelf_top, shelf_bottom;
};

static guint
entry_hash (gconstpointer key)
{
  const Entry *entry = key;

  return g_direct_hash (entry->font) + entry->index;
}

static gboolean
entry_equal (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return first->font == second->font && first->index == second->index;
}

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_object_unref (entry->font);
  g_free (entry);
}

OrthoAtlas *
ortho_atlas_new (void)
{
  OrthoAtlas *self = g_new0 (OrthoAtlas, 1);

  self->entries = g_hash_table_new_full (entry_hash, entry_equal, entry_free, NULL);
  return self;
}

void
ortho_atlas_free (OrthoAtlas *self)
{
  g_hash_table_unref (self->entries);
  g_free (self);
}

void
ortho_atlas_clear (OrthoAtlas *self)
{
  g_hash_table_remove_all (self->entries);
  self->x = self->shelf_top = self->shelf_bottom = 0;
}

void
ortho_atlas_release_gl (OrthoAtlas *self)
{
  ortho_atlas_clear (self);
  glDeleteTextures (1, &self->texture);
  self->texture = 0;
}

GLuint
ortho_atlas_get_texture (const OrthoAtlas *self)
{
  return self->texture;
}

/* Lowers each squared distance along one row or column to the least that a neighbour offers.
 * The field ends at the spread, so no further neighbour matters. */
static void
spread_along (float *squares, int count, int stride)
{
  float line[MAX_GLYPH_SIZE + 4 * ORTHO_ATLAS_SPREAD];
  float *middle = line + ORTHO_ATLAS_SPREAD;

  for (int i = -ORTHO_ATLAS_SPREAD; i < count + ORTHO_ATLAS_SPREAD; i++)
    middle[i] = i >= 0 && i < count ? squares[i * stride] : FAR_AWAY;
  for (int i = 0; i < count; i++)
    {
      float least = middle[i];

      for (int step = 1; step <= ORTHO_ATLAS_SPREAD && step * step < least; step++)
        least = MIN (least, MIN (middle[i - step], middle[i + step]) + step * step);
      squares[i * stride] = least;
    }
}

/* For each texel, the square of the distance to the nearest one that has ink, or if @to_ink is
 * false, that lacks some. A partly covered texel says how far the outline is from its centre. */
static float *
measure_distances (cairo_surface_t *mask, bool to_ink)
{
  int width = cairo_image_surface_get_width (mask), height = cairo_image_surface_get_height (mask);
  const guint8 *row = cairo_image_surface_get_data (mask);
  float *squares = g_new0 (float, (gsize) width *height);

  for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride (mask))
    for (int x = 0; x < width; x++)
      {
        int amount = to_ink ? row[x] : 255 - row[x];
        float distance = MAX (0.5f - amount / 255.f, 0);

        squares[y * width + x] = amount ? distance * distance : FAR_AWAY;
      }
  for (int x = 0; x < width; x++)
    spread_along (squares + x, height, width);
  for (int y = 0; y < height; y++)
    spread_along (squares + y * width, width, 1);
  return squares;
}

static guint8 *
make_field (PangoFont *font, PangoGlyph index, const PangoRectangle *area)
{
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, area->width, area->height);
  cairo_t *cr = cairo_create (mask);
  PangoGlyphString glyphs = { .num_glyphs = 1, .glyphs = &(PangoGlyphInfo){ .glyph = index } };
  guint8 *field = g_new (guint8, area->width * area->height);

  cairo_move_to (cr, -area->x, -area->y);
  pango_cairo_show_glyph_string (cr, font, &glyphs);
  cairo_destroy (cr);
  cairo_surface_flush (mask);

  g_autofree float *outside = measure_distances (mask, true);
  g_autofree float *inside = measure_distances (mask, false);

  for (int i = 0; i < area->width * area->height; i++)
    {
      float value = 128 + (sqrtf (inside[i]) - sqrtf (outside[i])) * 127.5f / ORTHO_ATLAS_SPREAD;

      field[i] = CLAMP (value, 0, 255);
    }
  cairo_surface_destroy (mask);
  return field;
}

static void
bind_texture (OrthoAtlas *self)
{
  bool is_new = !self->texture;

  if (is_new)
    glGenTextures (1, &self->texture);
  glBindTexture (GL_TEXTURE_2D, self->texture);
  if (!is_new)
    return;
  glTexImage2D (GL_TEXTURE_2D, 0, GL_R8, SIDE, SIDE, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static bool
upload (OrthoAtlas *self, Entry *entry, PangoRectangle ink)
{
  PangoRectangle area = { ink.x - ORTHO_ATLAS_SPREAD, ink.y - ORTHO_ATLAS_SPREAD,
                          MIN (ink.width, MAX_GLYPH_SIZE) + 2 * ORTHO_ATLAS_SPREAD,
                          MIN (ink.height, MAX_GLYPH_SIZE) + 2 * ORTHO_ATLAS_SPREAD };

  if (self->x + area.width > SIDE)
    {
      self->x = 0;
      self->shelf_top = self->shelf_bottom;
    }
  if (self->shelf_top + area.height > SIDE)
    return false;

  g_autofree guint8 *field = make_field (entry->font, entry->index, &area);
  double left = self->x, top = self->shelf_top;

  bind_texture (self);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D (GL_TEXTURE_2D, 0, self->x, self->shelf_top, area.width, area.height, GL_RED,
                   GL_UNSIGNED_BYTE, field);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);

  /* The outermost texels are left out, so that filtering never reaches a neighbour. */
  entry->glyph.box =
      ortho_box_grow ((OrthoBox){ area.x, area.y, area.x + area.width, area.y + area.height }, -1);
  entry->glyph.texture = ortho_box_grow (
      (OrthoBox){ left / SIDE, top / SIDE, (left + area.width) / SIDE, (top + area.height) / SIDE },
      -1.0 / SIDE);
  self->x += area.width;
  self->shelf_bottom = MAX (self->shelf_bottom, self->shelf_top + area.height);
  return true;
}

const OrthoAtlasGlyph *
ortho_atlas_get (OrthoAtlas *self, PangoFont *font, PangoGlyph glyph)
{
  Entry wanted = { font, glyph, { ORTHO_BOX_EMPTY } };
  Entry *entry = g_hash_table_lookup (self->entries, &wanted);
  PangoRectangle ink;

  if (entry)
    return &entry->glyph;

  pango_font_get_glyph_extents (font, glyph, &ink, NULL);
  pango_extents_to_pixels (&ink, NULL);
  if (ink.width > 0 && ink.height > 0 && !upload (self, &wanted, ink))
    return NULL;

  entry = g_memdup2 (&wanted, sizeof wanted);
  g_object_ref (font);
  g_hash_table_add (self->entries, entry);
  return &entry->glyph;
}
