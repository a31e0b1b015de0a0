/* A wide polyline is filled as a ring for each segment and joint. They all turn the same way, so
 * the non-zero rule unites them without seams. */
#include "ortho-painter.h"

/* In half widths: a joint whose point would reach further is cut off flat. */
#define MITER_LIMIT 4

/* The side of a tapering arc is a spiral, which so many arcs stand in for. */
#define SPIRAL_PIECES 8

typedef struct
{
  OrthoPainter *painter;
  OrthoFlattener flattener;

  /* The segment at hand, in the band's plane. */
  OrthoSegment segment;
  double half_widths[2], start, length;
} Banding;

static OrthoPoint
left_normal (const OrthoSegment *segment, double t)
{
  return ortho_point_perp (ortho_point_unit (ortho_segment_tangent (segment, t)));
}

/* @side is 1 for the left edge and -1 for the right. */
static OrthoPoint
edge_at (const Banding *self, double t, double side)
{
  double half_width = self->half_widths[0] + (self->half_widths[1] - self->half_widths[0]) * t;

  return ortho_point_step (ortho_segment_at (&self->segment, t), left_normal (&self->segment, t),
                           side * half_width);
}

static void
add_edge (Banding *self, double from, double to, double side)
{
  bool is_arc = self->segment.kind == ORTHO_SEGMENT_ARC;
  guint pieces = is_arc && self->half_widths[0] != self->half_widths[1] ? SPIRAL_PIECES : 1;
  OrthoPoint points[SPIRAL_PIECES + 1];
  double bulges[SPIRAL_PIECES + 1];

  for (guint i = 0; i <= pieces; i++)
    {
      points[i] = edge_at (self, from + (to - from) * i / pieces, side);
      bulges[i] = is_arc ? tan (self->segment.arc.sweep * (to - from) / pieces / 4) : 0;
    }

  OrthoCurve edge = ortho_curve_polyline (points, is_arc ? bulges : NULL, pieces + 1, false);

  ortho_flatten_curve (&self->flattener, &edge, &self->painter->outline);
}

static void
add_stretch (double from, double to, gpointer data)
{
  Banding *self = data;
  double t0 = (from - self->start) / self->length, t1 = (to - self->start) / self->length;

  add_edge (self, t0, t1, -1);
  add_edge (self, t1, t0, 1);
  ortho_outline_end_ring (&self->painter->outline);
}

/* The wedge on the outside of the turn at @corner, between two left normals. */
static void
add_joint (Banding *self, OrthoPoint corner, OrthoPoint before, OrthoPoint after, double half_width)
{
  bool turns_left = ortho_point_cross (before, after) > 0;
  double reach = turns_left ? -half_width : half_width;
  double miter = 1 / (1 + ortho_point_dot (before, after));
  OrthoPoint points[] = {
    corner,
    ortho_point_step (corner, turns_left ? before : after, reach),
    ortho_point_step (corner, ortho_point_add (before, after),
                      reach * (miter > 0 && 2 * miter <= MITER_LIMIT * MITER_LIMIT ? miter : 0.5)),
    ortho_point_step (corner, turns_left ? after : before, reach),
  };
  OrthoCurve wedge = ortho_curve_polyline (points, NULL, 4, false);

  ortho_flatten_curve (&self->flattener, &wedge, &self->painter->outline);
  ortho_outline_end_ring (&self->painter->outline);
}

static void
load_segment (Banding *self, const OrthoBand *band, guint index)
{
  ortho_curve_get_segment (&band->spine, index, &self->segment);
  self->length = ortho_segment_length (&self->segment);
  for (guint end = 0; end < 2; end++)
    self->half_widths[end] = fabs (band->widths ? band->widths[2 * index + end] : band->width) / 2;
}

static void
note_dash (double from, double to, gpointer data)
{
  *(bool *) data = true;
}

static void
add_segment (Banding *self, const OrthoDasher *dasher, OrthoBox window)
{
  double from = 0, to = self->length;

  if (!dasher)
    add_stretch (self->start, self->start + self->length, self);
  else if (self->segment.kind == ORTHO_SEGMENT_ARC
           || ortho_box_clip_line (window, self->segment.start,
                                   ortho_point_unit (ortho_segment_tangent (&self->segment, 0)),
                                   &from, &to))
    ortho_dasher_run (dasher, self->start + from, self->start + to, add_stretch, self);
}

void
ortho_paint_band (OrthoPainter *self, const OrthoBand *band, const OrthoTransform *transform,
                  const OrthoDasher *dasher, bool restart, OrthoRgba color)
{
  Banding banding = { .painter = self, .flattener = ortho_painter_flattener (self, transform) };
  const OrthoStretch *stretches =
      band->widths ? NULL : ortho_stretches_of_curve (self->stretches, &band->spine);
  guint n_segments = ortho_curve_n_segments (&band->spine);
  OrthoPoint last_normal = { 0, 0 };
  double last_half_width = -1;
  OrthoDasher in_plane = { 0 }, fitted = { 0 };
  OrthoTransform inverse;

  if (n_segments == 0 || !ortho_transform_invert (transform, &inverse))
    return;
  if (dasher)
    {
      in_plane =
          ortho_dasher_new (dasher->pattern, dasher->scale / ortho_transform_stretch (transform));
      fitted =
          ortho_dasher_fit (in_plane,
                            stretches ? ortho_stretch_length_through (stretches, n_segments - 1)
                                      : ortho_curve_length (&band->spine, NULL),
                            band->spine.closed);
    }
  for (guint i = n_segments; band->spine.closed && last_half_width < 0 && i-- > 0;)
    {
      load_segment (&banding, band, i);
      last_normal = left_normal (&banding.segment, 1);
      last_half_width = banding.length > 0 ? banding.half_widths[1] : -1;
    }

  OrthoBox window = ortho_transform_box (&inverse, self->window);

  ortho_outline_reset (&self->outline);
  for (guint i = 0; i < n_segments; i++)
    {
      guint hidden = ortho_stretch_skip (stretches, i, n_segments, &ORTHO_TRANSFORM_IDENTITY,
                                         ortho_box_grow (window, MITER_LIMIT * fabs (band->width)));

      if (hidden)
        {
          banding.start = ortho_stretch_length_through (stretches, i);
          i += hidden - 1;
          continue;
        }
      load_segment (&banding, band, i);
      if (!(banding.length > 0))
        continue;
      if (dasher && restart)
        {
          fitted = ortho_dasher_fit (in_plane, banding.length, false);
          banding.start = 0;
        }

      OrthoBox reach = ortho_box_grow (
          window, MITER_LIMIT * MAX (banding.half_widths[0], banding.half_widths[1]));
      bool inked = !dasher;

      if (ortho_box_overlaps (reach, ortho_segment_box (&banding.segment)))
        {
          if (dasher)
            ortho_dasher_run (&fitted, banding.start, banding.start + banding.length * 1e-9,
                              note_dash, &inked);
          if (inked && last_half_width == banding.half_widths[0])
            add_joint (&banding, banding.segment.start, last_normal,
                       left_normal (&banding.segment, 0), last_half_width);
          add_segment (&banding, dasher ? &fitted : NULL, reach);
        }
      last_normal = left_normal (&banding.segment, 1);
      last_half_width = banding.half_widths[1];
      banding.start += banding.length;
    }
  if (self->scene->drawing->header.fill)
    ortho_painter_fill (self, &self->outline, &(OrthoBrush){ .color = color, .nonzero = true });
  else
    ortho_painter_stroke_rings (self, &self->outline, &(OrthoPen){ color, self->look->hairline });
}
