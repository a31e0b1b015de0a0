/* Pattern lines are generated for the visible part of a hatch only. Lines too close to tell
 * apart become the tone that they would add up to. */
#include "ortho-painter.h"

#include <stdlib.h>

/* A family that inks this share of the area, with lines under two widths apart, is a tone. */
#define TONE_COVERAGE 0.5

/* Short of opaque, so that what lies under a dense pattern can still be made out. */
#define MAX_TONE 0.8

/* In hairlines. Closer lines are a tone however sparse their dashes; a shorter period is a line. */
#define LEAST_SPACING 0.05
#define LEAST_PERIOD 2

/* One family in pixels. Line i starts at base + i × offset. */
typedef struct
{
  OrthoPainter *painter;
  OrthoPen pen;
  OrthoPoint base, offset, along;
  OrthoPoint across; /* times a point's offset from @base gives its line number */
  const OrthoDasher *dasher;
  OrthoPoint line_start; /* of the line at hand */
} Family;

static void
stroke_stretch (double from, double to, gpointer data)
{
  Family *self = data;
  OrthoPoint ends[] = { ortho_point_step (self->line_start, self->along, from),
                        ortho_point_step (self->line_start, self->along, to) };

  ortho_painter_stroke (self->painter, ends, 2, &self->pen);
}

static double
line_number (const Family *self, OrthoPoint point)
{
  /* The bias puts a line that runs along an edge on the same side of it in every tile. */
  return ortho_point_dot (ortho_point_sub (point, self->base), self->across) + 1e-5;
}

/* Counts each line's crossings with @outline in @next or, given @crossings, stores them there. */
static void
cross_edges (const Family *self, const OrthoOutline *outline, guint n_lines, guint *next,
             double *crossings)
{
  for (guint ring = 0; ring < outline->n_rings; ring++)
    {
      OrthoPoint a = outline->points[outline->ends[ring] - 1];

      for (guint i = ortho_outline_ring_start (outline, ring); i < outline->ends[ring];
           a = outline->points[i++])
        {
          OrthoPoint b = outline->points[i];
          double at_a = line_number (self, a), at_b = line_number (self, b);
          double low = MIN (at_a, at_b), high = MAX (at_a, at_b);

          for (guint line = (guint) ceil (CLAMP (low, 0, n_lines)); line < high && line < n_lines;
               line++)
            {
              if (crossings)
                {
                  OrthoPoint at = ortho_point_mix (a, b, (line - at_a) / (at_b - at_a));

                  crossings[next[line]] = ortho_point_dot (
                      ortho_point_sub (at, ortho_point_step (self->base, self->offset, line)),
                      self->along);
                }
              next[line]++;
            }
        }
    }
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
stroke_line (Family *self, double *crossings, guint count)
{
  if (count > 2)
    qsort (crossings, count, sizeof (double), compare_doubles);
  for (guint i = 0; i + 1 < count; i += 2)
    {
      double from = MIN (crossings[i], crossings[i + 1]), to = MAX (crossings[i], crossings[i + 1]);

      if (to - from < 1e-6)
        continue;
      if (self->dasher)
        ortho_dasher_run (self->dasher, from, to, stroke_stretch, self);
      else
        stroke_stretch (from, to, self);
    }
}

static void
stroke_family (Family *self, const OrthoOutline *outline, OrthoBox box)
{
  OrthoTransform numbering = { { self->across.x, 0 },
                               { self->across.y, 0 },
                               { -ortho_point_dot (self->base, self->across), 0 } };
  OrthoBox numbers = ortho_transform_box (&numbering, box);
  double first = floor (numbers.x0) - 1;

  /* Past this, line numbers have no digits left. */
  if (!(fabs (first) < 1e15))
    return;

  guint n_lines = (guint) (numbers.x1 - first) + 2, total = 0;

  g_array_set_size (self->painter->line_starts, 0);
  guint *next = (guint *) g_array_set_size (self->painter->line_starts, n_lines)->data;

  self->base = ortho_point_step (self->base, self->offset, first);
  cross_edges (self, outline, n_lines, next, NULL);
  for (guint line = 0; line < n_lines; line++)
    {
      total += next[line];
      next[line] = total - next[line];
    }

  double *crossings = (double *) g_array_set_size (self->painter->crossings, total + 1)->data;

  cross_edges (self, outline, n_lines, next, crossings);
  for (guint line = 0, start = 0; line < n_lines; start = next[line++])
    {
      self->line_start = ortho_point_step (self->base, self->offset, line);
      stroke_line (self, crossings + start, next[line] - start);
    }
}

void
ortho_paint_hatchings (OrthoPainter *self, const OrthoFill *fill, const OrthoTransform *transform,
                       const OrthoPen *pen)
{
  OrthoFlattener flattener = ortho_painter_flattener (self, transform);
  double hairline = self->look->hairline, clear = 1;

  ortho_outline_reset (&self->outline);
  ortho_flatten_region (&flattener, &fill->region, &self->outline);

  /* Stroking reuses only the other of the two cut outlines. */
  const OrthoOutline *outline = ortho_painter_cut (self, &self->outline);
  OrthoBox box = ortho_box_of_points (outline->points, outline->n_points);

  for (guint i = 0; i < fill->n_hatchings && outline->n_rings > 0; i++)
    {
      const OrthoHatching *hatching = &fill->hatchings[i];
      OrthoPoint unit = ortho_transform_vector (transform, hatching->direction);
      OrthoDashes pattern = { .lengths = hatching->dashes, .n_lengths = hatching->n_dashes };
      OrthoDasher dasher = ortho_dasher_new (&pattern, ortho_point_length (unit));
      Family family = {
        .painter = self,
        .pen = *pen,
        .base = ortho_transform_point (transform, hatching->base),
        .offset = ortho_transform_vector (transform, hatching->offset),
        .along = ortho_point_unit (unit),
      };
      double spacing = ortho_point_cross (family.along, family.offset);
      double duty = ortho_dasher_duty (&dasher, hairline / 2);
      double coverage = duty * hairline / fabs (spacing);

      if (!isnormal (spacing))
        continue;
      if (coverage >= TONE_COVERAGE || fabs (spacing) < LEAST_SPACING * hairline)
        {
          clear *= 1 - MIN (coverage, 1);
          continue;
        }
      if (dasher.period >= LEAST_PERIOD * hairline)
        family.dasher = &dasher;
      else
        family.pen.color = ortho_rgba_fade (pen->color, duty);
      family.across = ortho_point_scale (ortho_point_perp (family.along), 1 / spacing);
      stroke_family (&family, outline, box);
    }
  if (clear < 1)
    ortho_painter_fill (
        self, &self->outline,
        &(OrthoBrush){ .color = ortho_rgba_fade (pen->color, MIN (1 - clear, MAX_TONE)) });
}
