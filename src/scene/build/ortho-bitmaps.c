#include "ortho-bitmaps.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

/* An A0 sheet scanned at 300 dpi has 140. */
#define MAX_MEGAPIXELS 150
#define MAX_TOTAL_MEGAPIXELS 400

typedef struct
{
  OrthoBitmap levels[32]; /* their pixels lie in one allocation */
  GError *error;
} Entry;

struct OrthoBitmaps
{
  GMutex lock;
  GHashTable *entries; /* by adjustments and path */
  double megapixels;
};

static void
entry_free (gpointer data)
{
  Entry *self = data;

  g_free ((gpointer) self->levels[0].pixels);
  g_clear_error (&self->error);
  g_free (self);
}

OrthoBitmaps *
ortho_bitmaps_new (void)
{
  OrthoBitmaps *self = g_new0 (OrthoBitmaps, 1);

  g_mutex_init (&self->lock);
  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, entry_free);
  return self;
}

void
ortho_bitmaps_free (OrthoBitmaps *self)
{
  g_hash_table_unref (self->entries);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static void
convert (GdkPixbuf *pixbuf, const OrthoImage *image, guint32 *out)
{
  int width = gdk_pixbuf_get_width (pixbuf), channels = gdk_pixbuf_get_n_channels (pixbuf);
  bool has_alpha = image->use_transparency && gdk_pixbuf_get_has_alpha (pixbuf);
  double gain = CLAMP (image->contrast, 0, 100) / 50.0;
  double lift = (CLAMP (image->brightness, 0, 100) - 50) / 50.0 * 255;
  guint32 tone[256];

  for (int i = 0; i < 256; i++)
    tone[i] = lround (CLAMP ((i - 127.5) * gain + 127.5 + lift, 0, 255));

  for (int y = 0; y < gdk_pixbuf_get_height (pixbuf); y++)
    {
      const guint8 *in =
          gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

      for (int x = 0; x < width; x++, in += channels)
        {
          guint32 alpha = has_alpha ? in[3] : 255;

          *out++ = alpha << 24 | tone[in[0]] * alpha / 255 << 16 | tone[in[1]] * alpha / 255 << 8
                   | tone[in[2]] * alpha / 255;
        }
    }
}

static guint32
average (guint32 a, guint32 b, guint32 c, guint32 d)
{
  const guint32 mask = 0x00ff00ff, half = 0x00020002;
  guint32 even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
  guint32 odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;

  return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

static void
halve (const OrthoBitmap *from, guint32 *out)
{
  for (int y = 0; y < from->height; y += 2)
    {
      const guint32 *above = from->pixels + (gsize) y * from->width;
      const guint32 *below = y + 1 < from->height ? above + from->width : above;

      for (int x = 0; x < from->width; x += 2)
        {
          int next = MIN (x + 1, from->width - 1);

          *out++ = average (above[x], above[next], below[x], below[next]);
        }
    }
}

static bool
fill_levels (OrthoBitmap *levels, GdkPixbuf *pixbuf, const OrthoImage *image)
{
  gsize total = 1;
  guint32 *pixels;

  levels->width = gdk_pixbuf_get_width (pixbuf);
  levels->height = gdk_pixbuf_get_height (pixbuf);
  for (OrthoBitmap *level = levels; level->width > 1 || level->height > 1; level++)
    {
      total += (gsize) level->width * level->height;
      level->halved = level + 1;
      level[1] = (OrthoBitmap){ NULL, (level->width + 1) / 2, (level->height + 1) / 2, NULL };
    }
  if (!(levels->pixels = pixels = g_try_new (guint32, total)))
    return false;

  convert (pixbuf, image, pixels);
  for (OrthoBitmap *level = levels; level->halved; level++)
    {
      level[1].pixels = pixels += (gsize) level->width * level->height;
      halve (level, pixels);
    }
  return true;
}

static void
load (OrthoBitmaps *self, Entry *entry, const char *path, const OrthoImage *image)
{
  int width = 0, height = 0;
  GdkPixbufFormat *format = gdk_pixbuf_get_file_info (path, &width, &height);
  double megapixels = 1e-6 * width * height;
  g_autoptr (GdkPixbuf) pixbuf = NULL;

  /* CAD programs attach no vector images, and those could name further files. */
  if (!format || gdk_pixbuf_format_is_scalable (format))
    g_set_error_literal (&entry->error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE,
                         _ ("Its format is not known"));
  else if (megapixels > MAX_MEGAPIXELS || self->megapixels + megapixels > MAX_TOTAL_MEGAPIXELS)
    g_set_error (&entry->error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY,
                 _ ("The limit is %d megapixels for one image and %d for all"), MAX_MEGAPIXELS,
                 MAX_TOTAL_MEGAPIXELS);
  else if ((pixbuf = gdk_pixbuf_new_from_file (path, &entry->error)))
    {
      self->megapixels += megapixels;
      if (!fill_levels (entry->levels, pixbuf, image))
        g_set_error_literal (&entry->error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY,
                             _ ("There is not enough memory"));
    }
}

const OrthoBitmap *
ortho_bitmaps_get (OrthoBitmaps *self, const char *path, const OrthoImage *image, GError **error)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  g_autofree char *key = g_strdup_printf ("%d %d %d %s", image->brightness, image->contrast,
                                          image->use_transparency, path);
  Entry *entry = g_hash_table_lookup (self->entries, key);

  if (!entry)
    {
      entry = g_new0 (Entry, 1);
      g_hash_table_insert (self->entries, g_steal_pointer (&key), entry);
      load (self, entry, path, image);
    }
  if (!entry->error)
    return entry->levels;
  g_propagate_error (error, g_error_copy (entry->error));
  return NULL;
}
