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

  /* Not the painter's outline, which the ornaments need. */
  g_auto (OrthoOutline) chords = { 0 };
  OrthoFlattener flattener = ortho_painter_flattener (self->painter, self->transform);
  double total = 0;

  flattener.window = ORTHO_BOX_ALL;
  ortho_outline_add (&chords, segment->start);
  ortho_flatten_segment (&flattener, segment, &chords);
  for (guint i = 1; i < chords.n_points; i++)
    total += ortho_point_distance (chords.points[i - 1], chords.points[i]);
  for (guint i = 1; i < chords.n_points; i++)
    {
      double share = ortho_point_distance (chords.points[i - 1], chords.points[i]) * length / total;

      dash_chord (self, chords.points[i - 1], chords.points[i], start, share);
      start += share;
    }
}

void
ortho_paint_dashed (OrthoPainter *self, const OrthoCurve *curve, const OrthoTransform *transform,
                    const OrthoDasher *dasher, bool restart, const OrthoPen *pen)
{
  Dashing dashing = { .painter = self, .pen = pen, .transform = transform, .window = self->window };
  OrthoSegment segment;
  double start = 0;

  if (dasher->pattern->n_ornaments > 0)
    dashing.window = ortho_box_grow (self->window, dasher->period);
  if (!restart)
    dashing.dasher =
        ortho_dasher_fit (*dasher, ortho_curve_length (curve, transform), curve->closed);
  ortho_outline_reset (&self->spare);
  for (guint i = 0, n = ortho_curve_n_segments (curve); i < n; i++)
    {
      ortho_curve_get_segment (curve, i, &segment);
      ortho_segment_transform (&segment, transform);

      double length = ortho_segment_length (&segment);

      if (restart)
        {
          dashing.dasher = ortho_dasher_fit (*dasher, length, false);
          dashing.dash_end -= start;
          start = 0;
        }
      dash_segment (&dashing, &segment, start, length, 0);
      start += length;
    }
  flush_dash (&dashing);
}
