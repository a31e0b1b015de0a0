/* Distances along a curve are exact lengths, not sums of chords, so tiles that see different
 * parts of it agree on where its dashes are. */
#include "ortho-painter.h"

/* A larger curved segment is halved, to find its visible parts. */
#define MAX_PIECE_SPAN 1024
#define MAX_DEPTH 40

typedef struct
{
  OrthoPainter *painter;
  const OrthoPen *pen;
  const OrthoTransform *transform;
  OrthoFlattener whole; /* with no window */
  OrthoDasher dasher;
  OrthoBox window; /* with room for the ornaments */

  /* The chord at hand: distance d along the curve lies at origin + (d - start) × direction. */
  OrthoPoint origin, direction;
  double start;

  double dash_end; /* of the dash being gathered in the painter's spare outline */
} Dashing;

static void
flush_dash (Dashing *self)
{
  OrthoOutline *dash = &self->painter->spare;

  if (dash->n_points > 0)
    ortho_painter_stroke (self->painter, dash->points, dash->n_points, self->pen);
  ortho_outline_reset (dash);
}

static void
add_dash (double from, double to, gpointer data)
{
  Dashing *self = data;
  OrthoOutline *dash = &self->painter->spare;

  if (dash->n_points == 0 || fabs (from - self->dash_end) > 1e-6)
    {
      flush_dash (self);
      ortho_outline_add (dash,
                         ortho_point_step (self->origin, self->direction, from - self->start));
    }
  ortho_outline_add (dash, ortho_point_step (self->origin, self->direction, to - self->start));
  self->dash_end = to;
}

static void
paint_ornaments (Dashing *self, double from, double to)
{
  const OrthoDasher *dasher = &self->dasher;

  from = MAX (from, dasher->solid_before);
  to = MIN (to, dasher->solid_after);
  for (guint i = 0; i < dasher->pattern->n_ornaments && from < to; i++)
    {
      const OrthoOrnament *ornament = &dasher->pattern->ornaments[i];
      double phase = dasher->start + ornament->at * dasher->scale;
      double first = phase + ceil ((from - phase) / dasher->period) * dasher->period;
      OrthoPoint along =
          ortho_point_unit (ornament->upright ? self->transform->x_axis : self->direction);

      /* Pixels count downwards, so up is a quarter turn the other way. */
      OrthoTransform place = { ortho_point_scale (along, dasher->scale),
                               ortho_point_scale (ortho_point_perp (along), -dasher->scale) };

      for (guint n = 0; n < ceil ((to - first) / dasher->period); n++)
        {
          place.origin = ortho_point_step (self->origin, self->direction,
                                           first + n * dasher->period - self->start);
          ortho_paint_text (self->painter, &ornament->run, &place, self->pen);
        }
    }
}

/* From @a to @b, which are @start and @start + @length along the curve. */
static void
dash_chord (Dashing *self, OrthoPoint a, OrthoPoint b, double start, double length)
{
  double from = 0, to = length;

  self->origin = a;
  self->start = start;
  self->direction = ortho_point_scale (ortho_point_sub (b, a), 1 / length);
  if (!isnormal (length))
    return;
  if (self->dasher.pattern->n_ornaments > 0
      && ortho_box_clip_line (self->window, a, self->direction, &from, &to))
    paint_ornaments (self, start + from,
                     start + MIN (to, from + ortho_box_span (self->painter->guard)));
  if (ortho_box_clip_line (self->painter->window, a, self->direction, &from, &to))
    ortho_dasher_run (&self->dasher, start + from, start + to, add_dash, self);
}

static double
chords_length (const OrthoOutline *chords)
{
  double length = 0;

  for (guint i = 1; i < chords->n_points; i++)
    length += ortho_point_distance (chords->points[i - 1], chords->points[i]);
  return length;
}

/* The painter's chords, from @start along the curve, each counting @factor times its length. */
static void
dash_chords (Dashing *self, double start, double factor)
{
  const OrthoOutline *chords = &self->painter->chords;

  for (guint i = 1; i < chords->n_points; i++)
    {
      double length = ortho_point_distance (chords->points[i - 1], chords->points[i]) * factor;

      dash_chord (self, chords->points[i - 1], chords->points[i], start, length);
      start += length;
    }
}

static void
dash_segment (Dashing *self, const OrthoSegment *segment, double start, double length, guint depth)
{
  if (segment->kind == ORTHO_SEGMENT_LINE)
    {
      OrthoPoint ends[] = { segment->start, segment->end };

      ortho_sink_sharpen (self->painter->sink, ends, 2, self->pen);
      dash_chord (self, ends[0], ends[1], start, length);
      return;
    }

  /* No part of a curve is further from its ends than half its length. */
  if (!ortho_box_overlaps (
          ortho_box_grow (ortho_box_between (segment->start, segment->end), length / 2),
          self->painter->window)
      || depth > MAX_DEPTH)
    return;
  if (length > MAX_PIECE_SPAN)
    {
      OrthoSegment half = *segment;

      ortho_segment_trim (&half, 0, 0.5);

      double first_length = ortho_segment_length (&half);

      dash_segment (self, &half, start, first_length, depth + 1);
      half = *segment;
      ortho_segment_trim (&half, 0.5, 1);
      dash_segment (self, &half, start + first_length, length - first_length, depth + 1);
      return;
    }

  ortho_outline_reset (&self->painter->chords);
  ortho_outline_add (&self->painter->chords, segment->start);
  ortho_flatten_segment (&self->whole, segment, &self->painter->chords);
  dash_chords (self, start, length / chords_length (&self->painter->chords));
}

/* Every tile flattens all of a small curve alike, so its chords can be its measure. */
static void
dash_small_curve (Dashing *self, const OrthoCurve *curve)
{
  OrthoOutline *chords = &self->painter->chords;

  ortho_outline_reset (chords);
  ortho_flatten_curve (&self->whole, curve, chords);
  self->dasher = ortho_dasher_fit (self->dasher, chords_length (chords), curve->closed);
  dash_chords (self, 0, 1);
}

static void
dash_segments (Dashing *self, const OrthoCurve *curve, bool restart)
{
  const OrthoTransform *transform = self->transform;
  const OrthoStretch *stretches = ortho_transform_is_conformal (transform)
                                      ? ortho_stretches_of_curve (self->painter->stretches, curve)
                                      : NULL;
  guint n_segments = ortho_curve_n_segments (curve);
  double scale = ortho_transform_stretch (transform), start = 0;
  OrthoDasher unfitted = self->dasher;
  OrthoSegment segment;

  if (!restart)
    self->dasher = ortho_dasher_fit (
        unfitted,
        stretches ? scale * ortho_stretch_length_through (stretches, n_segments - 1)
                  : ortho_curve_length (curve, transform),
        curve->closed);
  for (guint i = 0; i < n_segments; i++)
    {
      guint hidden = ortho_stretch_skip (stretches, i, n_segments, transform, self->window);

      if (hidden)
        {
          start = scale * ortho_stretch_length_through (stretches, i);
          i += hidden - 1;
          continue;
        }
      ortho_curve_get_segment (curve, i, &segment);
      ortho_segment_transform (&segment, transform);

      double length = ortho_segment_length (&segment);

      if (restart)
        {
          self->dasher = ortho_dasher_fit (unfitted, length, false);
          self->dash_end -= start;
          start = 0;
        }
      dash_segment (self, &segment, start, length, 0);
      start += length;
    }
}

void
ortho_paint_dashed (OrthoPainter *self, const OrthoCurve *curve, const OrthoTransform *transform,
                    const OrthoDasher *dasher, bool restart, const OrthoPen *pen)
{
  Dashing dashing = {
    .painter = self,
    .pen = pen,
    .transform = transform,
    .whole = ortho_painter_flattener (self, transform),
    .dasher = *dasher,
    .window = ortho_box_grow (self->window, dasher->pattern->n_ornaments > 0 ? dasher->period : 0),
  };

  dashing.whole.window = ORTHO_BOX_ALL;
  ortho_outline_reset (&self->spare);
  if (curve->kind != ORTHO_CURVE_POLYLINE && !restart && curve->count < ORTHO_STRETCH_SEGMENTS
      && ortho_box_span (ortho_curve_box (curve, transform)) < MAX_PIECE_SPAN)
    dash_small_curve (&dashing, curve);
  else
    dash_segments (&dashing, curve, restart);
  flush_dash (&dashing);
}
