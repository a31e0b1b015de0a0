#include "ortho-cairo-sink.h"

#include "ortho-trace.h"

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

static void
move (void *cr, OrthoPoint to)
{
  cairo_move_to (cr, to.x, to.y);
}

static void
line (void *cr, OrthoPoint to)
{
  cairo_line_to (cr, to.x, to.y);
}

static void
cubic (void *cr, OrthoPoint first, OrthoPoint second, OrthoPoint to)
{
  cairo_curve_to (cr, first.x, first.y, second.x, second.y, to.x, to.y);
}

static void
close_path (void *cr)
{
  cairo_close_path (cr);
}

#define TRACER(cr) (&(OrthoTracer){ move, line, cubic, close_path, (cr) })

static cairo_t *
begin_strand (OrthoSink *sink, const OrthoPen *pen)
{
  OrthoCairoSink *self = (OrthoCairoSink *) sink;

  if (!sink->stroke_curve || self->n_strands == MAX_STRANDS || self->pen.color != pen->color
      || self->pen.width != pen->width)
    ortho_cairo_sink_finish (self);
  self->pen = *pen;
  self->n_strands++;
  return self->cr;
}

static void
stroke (OrthoSink *sink, const OrthoPoint *points, guint count, const OrthoPen *pen)
{
  ortho_trace_points (TRACER (begin_strand (sink, pen)), points, count);
}

static void
stroke_curve (OrthoSink *sink, const OrthoCurve *curve, const OrthoTransform *transform,
              const OrthoPen *pen)
{
  ortho_trace_curve (TRACER (begin_strand (sink, pen)), curve, transform);
}

static void
fill (OrthoSink *sink, const OrthoOutline *outline, const OrthoBrush *brush)
{
  ortho_trace_outline (TRACER (context (sink)), outline);
  fill_path (context (sink), brush);
}

static void
fill_region (OrthoSink *sink, const OrthoRegion *region, const OrthoTransform *transform,
             const OrthoBrush *brush)
{
  ortho_trace_region (TRACER (context (sink)), region, transform);
  fill_path (context (sink), brush);
}

/* With its curves kept, which the painter's own glyphs lose. */
static void
text (OrthoSink *sink, const OrthoTextRun *run, const OrthoTransform *transform,
      const OrthoPen *pen)
{
  OrthoTransform placed = *transform;

  for (guint i = 0; i < run->n_glyphs; i++)
    {
      const OrthoGlyph *glyph = run->glyphs[i];
      cairo_t *cr = glyph->filled ? context (sink) : begin_strand (sink, pen);

      for (guint j = 0; j < glyph->n_curves; j++)
        ortho_trace_curve (TRACER (cr), &glyph->curves[j], &placed);
      if (glyph->filled)
        fill_path (cr, &(OrthoBrush){ .color = pen->color, .nonzero = true });
      placed.origin =
          ortho_point_step (placed.origin, placed.x_axis, glyph->advance * run->tracking);
    }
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
  ortho_trace_outline (TRACER (context (sink)), outline);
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
      .text = vector ? text : NULL,
    },
    .cr = cr,
  };
}
