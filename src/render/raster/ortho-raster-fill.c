/* Each edge leaves, in the pixels that it crosses, the signed area by which it changes the
 * winding from the pixel on their left. Summing along a row then gives exact coverage. */
#include "ortho-raster-private.h"

/* What to do with a run of pixels that have the same coverage. */
typedef void (*SpanFunc) (OrthoRaster *self, int x, int y, int length, guint coverage,
                          gconstpointer data);

/* The part of an edge within one row: between @left and @right, and @height tall. */
static inline void
add_crossing (float *row, double left, double right, double height)
{
  if (left >= SIDE)
    return;
  if (right <= 0)
    {
      row[0] += height;
      return;
    }

  int x = left > 0 ? (int) left : 0;

  if (left >= 0 && right <= x + 1)
    {
      double beyond = height * ((left + right) / 2 - x);

      row[x] += height - beyond;
      row[x + 1] += beyond;
      return;
    }

  double rise = height / (right - left);

  if (left < 0)
    {
      row[0] -= rise * left;
      left = 0;
    }
  for (; x < SIDE && x < right; x++)
    {
      double end = MIN (right, x + 1), part = rise * (end - left),
             beyond = part * ((left + end) / 2 - x);

      row[x] += part - beyond;
      row[x + 1] += beyond;
      left = end;
    }
}

static void
add_edge (OrthoRaster *self, OrthoPoint a, OrthoPoint b)
{
  double top = MAX (MIN (a.y, b.y), 0), bottom = MIN (MAX (a.y, b.y), SIDE);

  if (!(bottom - top > 1e-9))
    return;

  double sign = a.y < b.y ? 1 : -1, lean = (b.x - a.x) / (b.y - a.y), x = a.x + (top - a.y) * lean;

  for (int y = (int) top; y < bottom; y++)
    {
      double height = MIN (bottom, y + 1) - MAX (top, y), next = x + height * lean;

      add_crossing (&self->winding[AT (0, y)], MIN (x, next), MAX (x, next), sign * height);
      x = next;
    }
}

static inline guint
to_coverage (float winding, bool nonzero)
{
  guint amount = (guint) (fabsf (winding) * 256 + 0.5F);

  if (nonzero)
    return MIN (amount, 256);
  amount %= 512;
  return amount > 256 ? 512 - amount : amount;
}

/* The first column from @x on where the winding changes, or @end. */
static inline int
next_change (const float *row, int x, int end)
{
  static const float steady[8];

  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): -0 only ends the skip early. */
  while (x + 8 <= end && memcmp (row + x, steady, sizeof steady) == 0)
    x += 8;
  while (x < end && row[x] == 0)
    x++;
  return x;
}

G_ALWAYS_INLINE static inline void
scan (OrthoRaster *self, const OrthoOutline *outline, bool nonzero, SpanFunc func,
      gconstpointer data)
{
  OrthoBox box = ortho_box_intersection (
      ortho_box_grow (ortho_box_of_points (outline->points, outline->n_points), 0.01),
      (OrthoBox){ 0, 0, SIDE, SIDE });

  if (ortho_box_is_empty (box))
    return;
  for (guint ring = 0; ring < outline->n_rings; ring++)
    for (guint i = ortho_outline_ring_start (outline, ring), before = outline->ends[ring] - 1;
         i < outline->ends[ring]; before = i++)
      add_edge (self, outline->points[before], outline->points[i]);

  int end = MIN ((int) box.x1 + 2, SIDE);

  for (int y = (int) box.y0; y < box.y1; y++)
    {
      float *row = &self->winding[AT (0, y)], winding = 0;

      for (int x = (int) box.x0, next; x < end; x = next)
        {
          winding += row[x];
          row[x] = 0;
          next = next_change (row, x + 1, end);

          guint coverage = to_coverage (winding, nonzero);

          if (coverage > 0)
            func (self, x, y, next - x, coverage, data);
        }
      row[SIDE] = 0;
    }
}

static inline void
paint_span (OrthoRaster *self, int x, int y, int length, guint coverage, gconstpointer data)
{
  const OrthoBrush *brush = data;
  guint32 packed = ortho_raster_pack (brush->color), *pixels = &self->pixels[AT (x, y)];
  guint alpha = coverage * ortho_raster_widen (brush->color >> 24) >> 8;

  if (self->mask)
    for (int i = 0; i < length; i++)
      ortho_raster_blend (self, AT (x + i, y), packed, alpha);
  else if (alpha == 256)
    for (int i = 0; i < length; i++)
      pixels[i] = packed;
  else
    for (int i = 0; i < length; i++)
      pixels[i] = ortho_raster_mix (pixels[i], packed, alpha);
}

/* How much of the second colour there is at @at, in the coordinates of @shape. */
static double
gradient_share (OrthoGradientShape shape, OrthoPoint at)
{
  if (shape == ORTHO_GRADIENT_LINEAR)
    return (at.x + 1) / 2;
  return 1 - (shape == ORTHO_GRADIENT_CYLINDER ? fabs (at.x) : ortho_point_length (at));
}

static void
paint_gradient_span (OrthoRaster *self, int x, int y, int length, guint coverage,
                     gconstpointer data)
{
  const OrthoBrush *brush = data;

  for (int i = x; i < x + length; i++)
    {
      double share = gradient_share (
          brush->shape, ortho_transform_point (&brush->to_shape, ortho_point (i + 0.5, y + 0.5)));
      OrthoRgba color = ortho_raster_mix (brush->color, brush->second_color,
                                          share > 0 ? (guint) (256 * MIN (share, 1)) : 0);

      ortho_raster_blend (self, AT (i, y), ortho_raster_pack (color),
                          coverage * ortho_raster_widen (color >> 24) >> 8);
    }
}

void
ortho_raster_fill (OrthoSink *sink, const OrthoOutline *outline, const OrthoBrush *brush)
{
  if (brush->is_gradient)
    scan ((OrthoRaster *) sink, outline, brush->nonzero, paint_gradient_span, brush);
  else
    scan ((OrthoRaster *) sink, outline, brush->nonzero, paint_span, brush);
}

static void
mask_span (OrthoRaster *self, int x, int y, int length, guint coverage, gconstpointer data)
{
  guint8 *mask = (guint8 *) data;

  for (int at = AT (x, y); at < AT (x + length, y); at++)
    mask[at] = (self->mask ? self->mask[at] : 255) * coverage >> 8;
}

void
ortho_raster_push_clip (OrthoSink *sink, const OrthoOutline *outline)
{
  OrthoRaster *self = (OrthoRaster *) sink;
  guint8 *mask = g_new0 (guint8, PLANE);

  scan (self, outline, false, mask_span, mask);
  g_ptr_array_add (self->masks, mask);
  self->mask = mask;
}

void
ortho_raster_pop_clip (OrthoSink *sink)
{
  OrthoRaster *self = (OrthoRaster *) sink;

  g_ptr_array_set_size (self->masks, (int) self->masks->len - 1);
  self->mask = self->masks->len ? self->masks->pdata[self->masks->len - 1] : NULL;
}
