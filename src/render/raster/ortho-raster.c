#include "ortho-raster-private.h"

/* Between the four nearest pixels; premultiplied. */
static guint32
sample (const OrthoBitmap *bitmap, OrthoPoint at)
{
  double x = at.x > 0.5 ? MIN (at.x - 0.5, bitmap->width - 1) : 0;
  double y = at.y > 0.5 ? MIN (at.y - 0.5, bitmap->height - 1) : 0;
  int column = (int) x, row = (int) y, right = column + 1 < bitmap->width;
  const guint32 *above = bitmap->pixels + (gsize) row * bitmap->width + column;
  const guint32 *below = row + 1 < bitmap->height ? above + bitmap->width : above;
  guint across = (guint) ((x - column) * 256);

  return ortho_raster_mix (ortho_raster_mix (above[0], above[right], across),
                           ortho_raster_mix (below[0], below[right], across),
                           (guint) ((y - row) * 256));
}

static void
paint_image (OrthoSink *sink, const OrthoBitmap *bitmap, const OrthoTransform *to_bitmap,
             double opacity)
{
  OrthoRaster *self = (OrthoRaster *) sink;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (!self->mask || self->mask[AT (x, y)])
        {
          guint32 color =
              sample (bitmap, ortho_transform_point (to_bitmap, ortho_point (x + 0.5, y + 0.5)));
          guint32 under = self->pixels[AT (x, y)], over = ortho_raster_pack (color);

          /* In a premultiplied pixel no channel exceeds alpha, so the sum cannot carry. */
          for (guint shift = 0; color >> 24 != 255 && shift < 24; shift += 8)
            over += (under >> shift & 255) * (255 - (color >> 24)) / 255 << shift;
          ortho_raster_blend (self, AT (x, y), over, (guint) (opacity * 256));
        }
}

OrthoRaster *
ortho_raster_new (void)
{
  OrthoRaster *self = g_new0 (OrthoRaster, 1);

  self->sink = (OrthoSink){
    .stroke = ortho_raster_stroke,
    .fill = ortho_raster_fill,
    .speck = ortho_raster_speck,
    .image = paint_image,
    .push_clip = ortho_raster_push_clip,
    .pop_clip = ortho_raster_pop_clip,
  };
  self->masks = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
ortho_raster_free (OrthoRaster *self)
{
  g_ptr_array_unref (self->masks);
  g_free (self);
}

OrthoSink *
ortho_raster_begin (OrthoRaster *self)
{
  g_ptr_array_set_size (self->masks, 0);
  self->mask = NULL;
  return &self->sink;
}

guint8 *
ortho_raster_copy_pixels (const OrthoRaster *self)
{
  guint32 *copy = g_new (guint32, SIDE * SIDE);

  for (int y = 0; y < SIDE; y++)
    {
      guint32 *row = copy + (SIDE - 1 - y) * SIDE;

      for (int x = 0; x < SIDE; x++)
        row[x] = GUINT32_TO_LE (self->pixels[AT (x, y)]);
    }
  return (guint8 *) copy;
}
