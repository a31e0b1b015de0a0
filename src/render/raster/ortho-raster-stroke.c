/* A hairline shares each step's ink between the two pixels nearest to it. A wider line covers
 * each pixel by its distance from it. */
#include "ortho-raster-private.h"

#define MAX_HAIRLINE 1.2F

/* How far a hairline runs past its ends, as a round cap would. */
#define CAP 0.4

#define COVERAGE_BITS 9
#define FIXED_ONE 65536.

typedef struct
{
  OrthoRaster *raster;
  guint32 packed;
  guint alpha;
  double width;
} Ink;

/* 65536 / (256 - i): for the alpha that takes a pixel from one coverage to a higher one. */
static guint32 reciprocals[257];

static inline int
floor_to_int (double value)
{
  return (int) (value + 2 * SIDE) - 2 * SIDE; /* for no value below -2 × SIDE */
}

/* Raises the coverage that this stroke gives a pixel: by @coverage if @add, else to it. */
static inline void
cover (OrthoRaster *raster, Ink ink, int at, guint coverage, bool add)
{
  guint before = raster->stroked[at] - raster->stroke;

  before = before <= 256 ? before : 0;

  guint after = add ? MIN (before + coverage, 256) : MAX (before, coverage);
  guint from = before * ink.alpha >> 8, to = after * ink.alpha >> 8;

  raster->stroked[at] = raster->stroke + after;
  ortho_raster_blend (raster, at, ink.packed, (to - from) * reciprocals[from] >> 8);
}

/* Along the axis on which the line is longer, from @start to @end, at first @across on the other.
 * The strides lead from a pixel to its neighbour along each. */
G_ALWAYS_INLINE static inline void
step_hairline (Ink ink, double start, double end, double across, double slope, int along_stride,
               int across_stride, bool joined)
{
  OrthoRaster *raster = ink.raster;
  int first = floor_to_int (start), last = floor_to_int (end);
  int position = (int) ((across + (first + 0.5 - start) * slope - 0.5 + BORDER) * FIXED_ONE) + 128;
  int step = (int) (slope * FIXED_ONE);

  /* A slanted line is longer than its steps. */
  double full = 256 * ink.width * (1 + 0.3 * slope * slope) * (joined ? 1 : ink.alpha / 256.);
  guint amount = (guint) (full * ((first < last ? first + 1 : end) - start));
  guint most = joined ? 256 : ink.alpha;

  for (int i = first; i <= last; i++, position += step)
    {
      int at = (i + BORDER) * along_stride + (position >> 16) * across_stride;
      guint second = amount * (position >> 8 & 255) >> 8, nearer = MIN (amount - second, most);

      second = MIN (second, most);
      if (joined)
        {
          cover (raster, ink, at, nearer, true);
          cover (raster, ink, at + across_stride, second, true);
        }
      else
        {
          ortho_raster_blend (raster, at, ink.packed, nearer);
          ortho_raster_blend (raster, at + across_stride, ink.packed, second);
        }
      amount = (guint) (i + 1 < last ? full : full * (end - last));
    }
}

G_ALWAYS_INLINE static inline void
draw_hairline (Ink ink, OrthoPoint a, OrthoPoint b, double cap_a, double cap_b, bool joined)
{
  const OrthoBox tile = { -2, -2, SIDE + 2, SIDE + 2 };
  OrthoBox box = ortho_box_between (a, b);
  OrthoPoint direction = ortho_point_sub (b, a);

  if (G_UNLIKELY (!ortho_box_encloses (tile, box)))
    {
      double from = 0, to = 1;

      if (!ortho_box_overlaps (tile, box) || !ortho_box_clip_line (tile, a, direction, &from, &to))
        return;
      b = ortho_point_step (a, direction, to);
      a = ortho_point_step (a, direction, from);
    }

  bool steep = fabs (direction.y) > fabs (direction.x);
  double run = steep ? direction.y : direction.x,
         slope = run != 0 ? (steep ? direction.x : direction.y) / run : 0;
  OrthoPoint low = run < 0 ? b : a, high = run < 0 ? a : b;
  double before = run < 0 ? cap_b : cap_a, after = run < 0 ? cap_a : cap_b;

  step_hairline (ink, (steep ? low.y : low.x) - before, (steep ? high.y : high.x) + after,
                 (steep ? low.x : low.y) - before * slope, slope, steep ? STRIDE : 1,
                 steep ? 1 : STRIDE, joined);
}

static void
draw_wide (Ink ink, OrthoPoint a, OrthoPoint b)
{
  double reach = ink.width / 2 + 0.5;
  OrthoBox box = ortho_box_intersection (ortho_box_grow (ortho_box_between (a, b), reach),
                                         (OrthoBox){ 0, 0, SIDE, SIDE });

  if (ortho_box_is_empty (box))
    return;

  double length = ortho_point_distance (a, b);
  OrthoPoint along = ortho_point_unit (ortho_point_sub (b, a));
  bool is_level = fabs (along.y) < 1e-3;
  double lean = is_level ? 0 : along.x / along.y,
         half_span = is_level ? INFINITY : reach / fabs (along.y);

  for (int y = (int) (box.y0 + 0.5); y < (int) (box.y1 + 0.5); y++)
    {
      double middle = a.x + (y + 0.5 - a.y) * lean;
      int first = (int) (CLAMP (middle - half_span, box.x0, box.x1) + 0.5);
      int end = (int) (CLAMP (middle + half_span, box.x0, box.x1) + 0.5);

      for (int x = first; x < end; x++)
        {
          OrthoPoint offset = ortho_point (x + 0.5 - a.x, y + 0.5 - a.y);
          double aside = fabs (ortho_point_cross (along, offset));
          double beyond = fabs (ortho_point_dot (along, offset) - length / 2) - length / 2;
          double coverage = reach - (beyond > 0 ? sqrt (aside * aside + beyond * beyond) : aside);

          if (coverage > 0)
            cover (ink.raster, ink, AT (x, y), (guint) (256 * MIN (coverage, 1)), false);
        }
    }
}

static void
begin_joined_stroke (OrthoRaster *self)
{
  static gsize ready;

  if (g_once_init_enter (&ready))
    {
      for (guint i = 0; i < 256; i++)
        reciprocals[i] = 65536 / (256 - i);
      g_once_init_leave (&ready, 1);
    }
  self->stroke += 1 << COVERAGE_BITS;
  if (self->stroke == 0)
    {
      memset (self->stroked, 0, sizeof self->stroked);
      self->stroke = 1 << COVERAGE_BITS;
    }
}

void
ortho_raster_stroke (OrthoSink *sink, const OrthoPoint *points, guint count, const OrthoPen *pen)
{
  Ink ink = { (OrthoRaster *) sink, ortho_raster_pack (pen->color),
              ortho_raster_widen (pen->color >> 24), pen->width };
  bool is_hairline = pen->width <= MAX_HAIRLINE;
  OrthoPoint from = points[0];

  if (is_hairline && count <= 2)
    {
      draw_hairline (ink, from, points[count - 1], CAP, CAP, false);
      return;
    }

  double start_cap = CAP, least_step = is_hairline ? 0.7 : 0.5;

  begin_joined_stroke (ink.raster);
  for (guint i = count > 1; i < count; i++)
    {
      bool is_last = i == count - 1;

      /* Vertices within a pixel of each other add work but no shape. */
      if (!is_last && MAX (fabs (points[i].x - from.x), fabs (points[i].y - from.y)) < least_step)
        continue;
      if (is_hairline)
        draw_hairline (ink, from, points[i], start_cap, is_last ? CAP : 0, true);
      else
        draw_wide (ink, from, points[i]);
      from = points[i];
      start_cap = 0;
    }
}

void
ortho_raster_speck (OrthoSink *sink, OrthoPoint center, double area, OrthoRgba color)
{
  OrthoRaster *self = (OrthoRaster *) sink;
  guint32 packed = ortho_raster_pack (color);
  guint alpha = ortho_raster_widen (color >> 24);

  if (area > 3)
    ortho_raster_stroke (sink, &center, 1, &(OrthoPen){ color, sqrt (area * 4 / G_PI) });
  else if (!ortho_box_contains ((OrthoBox){ -1, -1, SIDE + 1, SIDE + 1 }, center))
    return;
  else if (area <= 1)
    ortho_raster_blend (self, AT (floor_to_int (center.x), floor_to_int (center.y)), packed,
                        (guint) (alpha * area));
  else
    {
      int x = floor_to_int (center.x - 0.5), y = floor_to_int (center.y - 0.5);
      double right = center.x - 0.5 - x, below = center.y - 0.5 - y;

      for (int corner = 0; corner < 4; corner++)
        {
          double share = area * (corner & 1 ? right : 1 - right) * (corner & 2 ? below : 1 - below);

          ortho_raster_blend (self, AT (x + (corner & 1), y + corner / 2), packed,
                              (guint) (alpha * MIN (share, 1)));
        }
    }
}
