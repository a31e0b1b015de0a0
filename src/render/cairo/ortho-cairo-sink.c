#include "ortho-cairo-sink.h"

/* For the splines that PDF and SVG have no form for, in the sink's pixels. */
#define VECTOR_TOLERANCE 0.005

/* A cubic strays from an eighth of a circle by 4e-6 of the radius. */
#define MAX_CUBIC_SWEEP (ORTHO_TAU / 8)

/* In vector output, lines of one pen share a path, up to this many. */
#define MAX_STRANDS 64

static double
channel (OrthoRgba color, int shift)
{
  return (color >> shift & 255) / 255.;
}

static void
set_color (cairo_t *cr, OrthoRgba color, double opacity)
{
  cairo_set_source_rgba (cr, channel (color, 16), channel (color, 8), channel (color, 0),
                         channel (color, 24) * opacity);
}

static void
add_stop (cairo_pattern_t *pattern, double offset, OrthoRgba color)
{
  cairo_pattern_add_color_stop_rgba (pattern, offset, channel (color, 16), channel (color, 8),
                                     channel (color, 0), channel (color, 24));
}

/* Takes over @pattern. */
static void
set_pattern (cairo_t *cr, cairo_pattern_t *pattern, const OrthoTransform *from_pixels)
{
  cairo_matrix_t matrix = { from_pixels->x_axis.x, from_pixels->x_axis.y, from_pixels->y_axis.x,
                            from_pixels->y_axis.y, from_pixels->origin.x, from_pixels->origin.y };

  cairo_pattern_set_matrix (pattern, &matrix);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_PAD);

  /* A pattern in error would spoil the whole context. */
  if (cairo_pattern_status (pattern) == CAIRO_STATUS_SUCCESS)
    cairo_set_source (cr, pattern);
  cairo_pattern_destroy (pattern);
}

static void
fill_path (cairo_t *cr, const OrthoBrush *brush)
{
  set_color (cr, brush->color, 1);
  if (brush->is_gradient)
    {
      cairo_pattern_t *pattern = brush->shape == ORTHO_GRADIENT_SPHERE
                                     ? cairo_pattern_create_radial (0, 0, 1, 0, 0, 0)
                                     : cairo_pattern_create_linear (-1, 0, 1, 0);

      add_stop (pattern, 0, brush->color);
      if (brush->shape == ORTHO_GRADIENT_CYLINDER)
        add_stop (pattern, 0.5, brush->second_color);
      add_stop (pattern, 1,
                brush->shape == ORTHO_GRADIENT_CYLINDER ? brush->color : brush->second_color);
      set_pattern (cr, pattern, &brush->to_shape);
    }
  cairo_set_fill_rule (cr, brush->nonzero ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
  cairo_fill (cr);
}

void
ortho_cairo_sink_finish (OrthoCairoSink *self)
{
  if (self->n_strands == 0)
    return;
  set_color (self->cr, self->pen.color, 1);
  cairo_set_line_width (self->cr, self->pen.width);
  cairo_stroke (self->cr);
  self->n_strands = 0;
}

/* With no path under way. */
static cairo_t *
context (OrthoSink *sink)
{
  ortho_cairo_sink_finish ((OrthoCairoSink *) sink);
  return ((OrthoCairoSink *) sink)->cr;
}

static cairo_t *
begin_strand (OrthoSink *sink, const OrthoPen *pen)
{
  OrthoCairoSink *self = (OrthoCairoSink *) sink;

  if (!sink->stroke_curve || self->n_strands == MAX_STRANDS || self->pen.color != pen->color
      || self->pen.width != pen->width)
    ortho_cairo_sink_finish (self);
  self->pen = *pen;
  self->n_strands++;
  cairo_new_sub_path (self->cr);
  return self->cr;
}

static void
trace_points (cairo_t *cr, const OrthoPoint *points, guint count)
{
  for (guint i = 0; i < count; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
}

static void
trace_outline (cairo_t *cr, const OrthoOutline *outline)
{
  for (guint ring = 0; ring < outline->n_rings; ring++)
    {
      guint first = ortho_outline_ring_start (outline, ring);

      cairo_new_sub_path (cr);
      trace_points (cr, outline->points + first, outline->ends[ring] - first);
      cairo_close_path (cr);
    }
}

/* From the current point, which is the start of @segment. */
static void
trace_segment (cairo_t *cr, const OrthoSegment *segment)
{
  bool is_arc = segment->kind == ORTHO_SEGMENT_ARC;

  if (segment->kind == ORTHO_SEGMENT_LINE)
    trace_points (cr, &segment->end, 1);
  else if (is_arc || (!segment->bezier.rational && segment->bezier.degree <= 3))
    {
      double sweep = is_arc ? MIN (fabs (segment->arc.sweep), ORTHO_TAU) : 0;
      guint pieces = (guint) (sweep / MAX_CUBIC_SWEEP * 0.999) + 1;
      double handle = sweep > 0 ? 4. / 3 * tan (sweep / pieces / 4) / sweep : 1. / 3;

      for (guint i = 0; i < pieces; i++)
        {
          double from = (double) i / pieces, to = (i + 1.) / pieces;
          OrthoPoint end = ortho_segment_at (segment, to);
          OrthoPoint a = ortho_point_step (ortho_segment_at (segment, from),
                                           ortho_segment_tangent (segment, from), handle);
          OrthoPoint b = ortho_point_step (end, ortho_segment_tangent (segment, to), -handle);

          cairo_curve_to (cr, a.x, a.y, b.x, b.y, end.x, end.y);
        }
    }
  else
    {
      g_auto (OrthoOutline) chords = { 0 };

      ortho_flatten_segment (
          &(OrthoFlattener){ .tolerance = VECTOR_TOLERANCE, .window = ORTHO_BOX_ALL }, segment,
          &chords);
      trace_points (cr, chords.points, chords.n_points);
    }
}

static void
trace_curve (cairo_t *cr, const OrthoCurve *curve, const OrthoTransform *transform)
{
  OrthoSegment segment;

  for (guint i = 0, n = ortho_curve_n_segments (curve); i < n; i++)
    {
      ortho_curve_get_segment (curve, i, &segment);
      ortho_segment_transform (&segment, transform);
      if (i == 0)
        trace_points (cr, &segment.start, 1);
      trace_segment (cr, &segment);
    }
}

static void
stroke (OrthoSink *sink, const OrthoPoint *points, guint count, const OrthoPen *pen)
{
  cairo_t *cr = begin_strand (sink, pen);

  trace_points (cr, points, count);
  if (count == 1)
    trace_points (cr, points, 1);
}

static void
stroke_curve (OrthoSink *sink, const OrthoCurve *curve, const OrthoTransform *transform,
              const OrthoPen *pen)
{
  trace_curve (begin_strand (sink, pen), curve, transform);
}

static void
fill (OrthoSink *sink, const OrthoOutline *outline, const OrthoBrush *brush)
{
  trace_outline (context (sink), outline);
  fill_path (context (sink), brush);
}

static void
fill_region (OrthoSink *sink, const OrthoRegion *region, const OrthoTransform *transform,
             const OrthoBrush *brush)
{
  for (guint i = 0; i < region->n_loops; i++)
    {
      cairo_new_sub_path (context (sink));
      for (guint j = 0; j < region->loops[i].n_curves; j++)
        trace_curve (context (sink), &region->loops[i].curves[j], transform);
      cairo_close_path (context (sink));
    }
  fill_path (context (sink), brush);
}

static void
speck (OrthoSink *sink, OrthoPoint center, double area, OrthoRgba color)
{
  cairo_t *cr = context (sink);
  bool in_one_pixel = area <= 1 && !sink->stroke_curve;
  double side = sqrt (area);

  set_color (cr, color, in_one_pixel ? area : 1);
  if (in_one_pixel)
    cairo_rectangle (cr, floor (center.x), floor (center.y), 1, 1);
  else
    cairo_rectangle (cr, center.x - side / 2, center.y - side / 2, side, side);
  cairo_fill (cr);
}

static void
image (OrthoSink *sink, const OrthoBitmap *bitmap, const OrthoTransform *to_bitmap, double opacity)
{
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data ((guchar *) bitmap->pixels, CAIRO_FORMAT_ARGB32,
                                           bitmap->width, bitmap->height, 4 * bitmap->width);

  set_color (context (sink), 0, 0);
  set_pattern (context (sink), cairo_pattern_create_for_surface (surface), to_bitmap);
  cairo_paint_with_alpha (context (sink), opacity);
  cairo_surface_destroy (surface);
}

static void
push_clip (OrthoSink *sink, const OrthoOutline *outline)
{
  cairo_save (context (sink));
  trace_outline (context (sink), outline);
  cairo_set_fill_rule (context (sink), CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip (context (sink));
}

static void
pop_clip (OrthoSink *sink)
{
  cairo_restore (context (sink));
}

OrthoCairoSink
ortho_cairo_sink_new (cairo_t *cr, bool vector)
{
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  return (OrthoCairoSink){
    .sink = {
      .stroke = stroke,
      .fill = fill,
      .speck = speck,
      .image = image,
      .push_clip = push_clip,
      .pop_clip = pop_clip,
      .stroke_curve = vector ? stroke_curve : NULL,
      .fill_region = vector ? fill_region : NULL,
    },
    .cr = cr,
  };
}
