/* ortho-fonts.c: finds the font for a name. */
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <pango/pangocairo.h>

#include "ortho-font-private.h"

OrthoFonts *
ortho_fonts_new (const char *const *folders, OrthoReport *report)
{
  OrthoFonts *self = g_new0 (OrthoFonts, 1);

  g_mutex_init (&self->lock);
  self->folders = g_strdupv ((char **) folders);
  self->files =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) ortho_shx_free);
  self->shapes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->report = report;
  return self;
}

void
ortho_fonts_free (OrthoFonts *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->slots); i++)
    if (self->slots[i])
      {
        g_clear_pointer (&self->slots[i]->typeface, ortho_typeface_free);
        g_hash_table_unref (self->slots[i]->stretches);
        g_free (self->slots[i]);
      }
  g_clear_object (&self->font_map);
  g_clear_pointer (&self->paths, g_hash_table_unref);
  g_hash_table_unref (self->files);
  g_hash_table_unref (self->shapes);
  g_strfreev (self->folders);
  ortho_arena_clear (&self->arena);
  g_mutex_clear (&self->lock);
  g_free (self);
}

bool
ortho_fonts_are_full (OrthoFonts *self)
{
  if (self->arena.reserved < ORTHO_MAX_GLYPH_MEMORY)
    return false;
  ortho_report_add (
      self->report, ORTHO_REMARK_SIMPLIFIED, 0,
      _ ("The drawing's characters need more than %d MB, so the rest are shown as boxes"),
      ORTHO_MAX_GLYPH_MEMORY >> 20);
  return true;
}

OrthoTypeface *
ortho_fonts_open_typeface (OrthoFonts *self, const OrthoTypefaceRequest *request)
{
  /* Our own, since the default one belongs to the thread of the window. */
  if (!self->font_map)
    self->font_map = pango_cairo_font_map_new ();
  return ortho_typeface_new (self->font_map, request, &self->arena);
}

static void
list_folder (OrthoFonts *self, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *entry; dir && (entry = g_dir_read_name (dir));)
    {
      const char *ending = strrchr (entry, '.');

      if (!ending || g_ascii_strcasecmp (ending, ".shx") != 0)
        continue;

      g_autofree char *name = g_filename_display_name (entry);
      g_autofree char *stem = ortho_font_file_stem (name);

      if (!g_hash_table_contains (self->paths, stem))
        g_hash_table_insert (self->paths, g_steal_pointer (&stem),
                             g_build_filename (folder, entry, NULL));
    }
}

/* Only a plain file is read: a link could lead out of the folder, or to a device. */
static OrthoShx *
read_shx (const char *path)
{
  GStatBuf status;
  char *contents;
  gsize size;

  if (g_lstat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > ORTHO_SHX_MAX_SIZE || !g_file_get_contents (path, &contents, &size, NULL))
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_take (contents, size);

  return ortho_shx_new (bytes);
}

static const OrthoShx *
find_shx (OrthoFonts *self, const char *stem)
{
  if (!*stem)
    return NULL;
  if (!self->paths)
    {
      self->paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      for (char **folder = self->folders; folder && *folder; folder++)
        list_folder (self, *folder);
    }

  const char *path = g_hash_table_lookup (self->paths, stem);

  if (path && !g_hash_table_contains (self->files, stem))
    g_hash_table_insert (self->files, g_strdup (stem), read_shx (path));
  return g_hash_table_lookup (self->files, stem);
}

static const OrthoShx *
find_shx_font (OrthoFonts *self, const char *stem, OrthoHandle handle)
{
  const OrthoShx *shx = find_shx (self, stem);

  if (!shx && g_hash_table_contains (self->files, stem))
    ortho_report_add (self->report, ORTHO_REMARK_SUBSTITUTED, handle,
                      _ ("The file of the font “%s” is a link, too large or no SHX font, so a "
                         "built-in font stands in"),
                      stem);
  else if (!shx && *stem)
    ortho_report_add (self->report, ORTHO_REMARK_SUBSTITUTED, handle,
                      _ ("The font “%s” was not found, so a built-in font stands in"), stem);
  return shx;
}

static void
load_font (OrthoFonts *self, OrthoFont *font, OrthoHandle handle)
{
  g_autofree char *stem =
      ortho_font_file_stem (*font->name.file ? font->name.file : font->name.family);
  g_autofree char *big_stem = ortho_font_file_stem (font->name.big_file);
  OrthoTypefaceRequest request;

  if (ortho_font_name_get_typeface (&font->name, stem, &request))
    {
      font->typeface = ortho_fonts_open_typeface (self, &request);

      const char *family = ortho_typeface_get_family (font->typeface);

      font->is_stand_in = g_ascii_strcasecmp (family, request.family) != 0;
      if (font->is_stand_in)
        ortho_report_add (self->report, ORTHO_REMARK_SUBSTITUTED, handle,
                          _ ("The font “%s” is not installed, so “%s” stands in"), request.family,
                          family);
      return;
    }

  /* The outline twin of txt.shx is txt_____.ttf. */
  if (!find_shx (self, stem))
    for (gsize length = strlen (stem); length > 0 && stem[length - 1] == '_';)
      stem[--length] = '\0';
  font->shx = find_shx_font (self, stem, handle);
  font->big_shx = find_shx_font (self, big_stem, handle);
  font->strokes = ortho_font_stem_get_strokes (stem);
  font->is_gdt = ortho_font_stem_is_gdt (stem);
  font->is_stand_in = !font->shx || (*big_stem && !font->big_shx);
  font->ideograph_width = g_str_equal (big_stem, "gbcbig") ? 0.75 : 1;
}

static bool
is_same_name (const OrthoFontName *a, const OrthoFontName *b)
{
  return a->bold == b->bold && a->italic == b->italic && g_str_equal (a->file, b->file)
         && g_str_equal (a->family, b->family) && g_str_equal (a->big_file, b->big_file);
}

/* The font called @name; or NULL, with @slot the free place for it. */
static OrthoFont *
find_font (OrthoFonts *self, const OrthoFontName *name, guint *slot)
{
  for (guint hash = g_str_hash (name->file) + g_str_hash (name->family);; hash++)
    {
      *slot = hash % G_N_ELEMENTS (self->slots);

      OrthoFont *font = g_atomic_pointer_get (&self->slots[*slot]);

      if (!font || is_same_name (&font->name, name))
        return font;
    }
}

static const char *
keep_string (OrthoFonts *self, const char *text)
{
  return ortho_arena_string (&self->arena, text, strlen (text));
}

static OrthoFont *
ensure_font (OrthoFonts *self, const OrthoFontName *name, OrthoHandle handle)
{
  static const OrthoFontName default_name = { "", "", "" };
  guint slot;
  OrthoFont *font = find_font (self, name, &slot);

  if (font)
    return font;
  if (self->n_fonts >= ORTHO_MAX_FONTS && name != &default_name)
    {
      ortho_report_add (
          self->report, ORTHO_REMARK_SUBSTITUTED, handle,
          _ ("The drawing uses more than %d fonts, so a built-in font stands in for the rest"),
          ORTHO_MAX_FONTS);
      return ensure_font (self, &default_name, handle);
    }
  font = g_new0 (OrthoFont, 1);
  font->owner = self;
  font->name = (OrthoFontName){ keep_string (self, name->file), keep_string (self, name->big_file),
                                keep_string (self, name->family), name->bold, name->italic };
  font->stretches = g_hash_table_new (g_str_hash, g_str_equal);
  load_font (self, font, handle);
  self->n_fonts++;
  g_atomic_pointer_set (&self->slots[slot], font);
  return font;
}

OrthoFont *
ortho_fonts_get (OrthoFonts *self, const OrthoFontName *name, OrthoHandle handle)
{
  guint slot;
  OrthoFont *font = find_font (self, name, &slot);

  if (G_UNLIKELY (!font))
    {
      g_mutex_lock (&self->lock);
      font = ensure_font (self, name, handle);
      g_mutex_unlock (&self->lock);
    }
  return font;
}

OrthoFont *
ortho_fonts_get_for_style (OrthoFonts *self, const OrthoTextStyle *style, OrthoHandle handle)
{
  OrthoFontName name = { style->font_file, style->big_font_file, style->family, style->bold,
                         style->italic };

  return ortho_fonts_get (self, &name, handle);
}

/* The number of a shape of ltypeshp.shx, which the usual linetypes are made of; or 0. */
static guint
find_linetype_shape (const char *name)
{
  static const char *const names[] = { "TRACK1", "ZIG", "BOX", "CIRC1", "BAT" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (name, names[i]) == 0)
      return 130 + i;
  return 0;
}

static const OrthoGlyph *
make_shape (OrthoFonts *self, const OrthoShx *shx, guint number)
{
  static const OrthoStrokeStyle plain = { "rowmans", ORTHO_SPACING_ROMAN, 1 };
  g_auto (OrthoSketch) sketch = { 0 };

  if (ortho_fonts_are_full (self))
    return &ortho_missing_glyph;
  if (shx ? ortho_shx_sketch (shx, number, &sketch)
          : number < 256 && ortho_hershey_sketch (&plain, ORTHO_HERSHEY_SHAPES + number, &sketch))
    return ortho_sketch_to_glyph (&sketch, shx ? 1 : 1 / ORTHO_HERSHEY_HEIGHT, &self->arena);
  return NULL;
}

const OrthoGlyph *
ortho_fonts_get_shape (OrthoFonts *self, const OrthoTextStyle *style, const char *name,
                       guint number)
{
  g_autofree char *stem = ortho_font_file_stem (style->font_file);
  const OrthoGlyph *glyph = NULL;

  g_mutex_lock (&self->lock);

  const OrthoShx *shx = find_shx (self, stem);

  if (shx || g_str_equal (stem, "ltypeshp"))
    {
      if (*name)
        number = shx ? ortho_shx_find_name (shx, name) : find_linetype_shape (name);

      g_autofree char *key = g_strdup_printf ("%s %u", stem, number);

      if (!g_hash_table_contains (self->shapes, key))
        g_hash_table_insert (self->shapes, g_strdup (key),
                             (gpointer) make_shape (self, shx, number));
      glyph = g_hash_table_lookup (self->shapes, key);
    }
  g_mutex_unlock (&self->lock);
  return glyph;
}
