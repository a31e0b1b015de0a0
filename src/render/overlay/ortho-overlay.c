/* The overlay's life, and its lines, boxes and markers. */
#include "ortho-overlay-private.h"

/* Pixels. */
#define WINDOW_MARGIN 32
#define CHORD_TOLERANCE 0.1
#define DASH 6
#define DASH_PERIOD 11
#define MARKER_LINE_WIDTH 1.75f

OrthoPalette
ortho_palette_for_background (OrthoRgba background)
{
  if (ortho_rgba_is_dark (background))
    return (OrthoPalette){ background, .text = 0xfff2f4f7, .dim_text = 0xff98a1ad,
                           .accent = 0xff62a0ea };
  return (OrthoPalette){ background, .text = 0xff1d2128, .dim_text = 0xff5e6672,
                         .accent = 0xff1c71d8 };
}

OrthoOverlay *
ortho_overlay_new (const char *font)
{
  OrthoOverlay *self = g_new0 (OrthoOverlay, 1);

  self->batches = ortho_batches_new ();
  self->shape_batch = ORTHO_BATCH_SHAPES;
  self->atlas = ortho_atlas_new ();
  self->captions[false] = ortho_captions_new (font, false);
  self->captions[true] = ortho_captions_new (font, true);
  self->taken = ortho_occupancy_new ();
  self->labels = g_array_new (false, false, sizeof (OrthoLabel));
  self->texts = g_string_chunk_new (1024);
  self->label_lists = g_array_new (false, false, sizeof (OrthoLabelList));
  ortho_overlay_sink_init (&self->sink, self);
  return self;
}

void
ortho_overlay_free (OrthoOverlay *self)
{
  ortho_batches_free (self->batches);
  ortho_atlas_free (self->atlas);
  ortho_captions_free (self->captions[false]);
  ortho_captions_free (self->captions[true]);
  ortho_occupancy_free (self->taken);
  g_array_unref (self->labels);
  g_string_chunk_free (self->texts);
  g_array_unref (self->label_lists);
  ortho_overlay_sink_clear (&self->sink);
  ortho_outline_clear (&self->outline);
  g_free (self);
}

void
ortho_overlay_release_gl (OrthoOverlay *self)
{
  ortho_batches_release_gl (self->batches);
  ortho_atlas_release_gl (self->atlas);
}

void
ortho_overlay_begin (OrthoOverlay *self, const OrthoOverlayCell *cell)
{
  self->cell = *cell;
  self->palette = ortho_palette_for_background (cell->background);
  self->to_pixels = ortho_camera_transform (&cell->camera);
  self->window = ortho_box_grow (ortho_camera_pixel_box (&cell->camera), WINDOW_MARGIN);
  self->n_shaped = 0;
  self->complete = true;
  ortho_occupancy_reset (self->taken, cell->camera.viewport);
}

void
ortho_overlay_flush (OrthoOverlay *self)
{
  ortho_batches_draw (self->batches,
                      ortho_point_scale (self->cell.camera.viewport, self->cell.device_scale),
                      ortho_atlas_get_texture (self->atlas), self->error ? NULL : &self->error);
}

bool
ortho_overlay_end (OrthoOverlay *self, GError **error)
{
  ortho_overlay_draw_labels (self);
  ortho_overlay_flush (self);
  if (!self->error)
    return true;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return false;
}

bool
ortho_overlay_is_complete (const OrthoOverlay *self)
{
  return self->complete;
}

const OrthoCamera *
ortho_overlay_get_camera (const OrthoOverlay *self)
{
  return &self->cell.camera;
}

const OrthoPalette *
ortho_overlay_get_palette (const OrthoOverlay *self)
{
  return &self->palette;
}

OrthoPoint
ortho_overlay_snap (const OrthoOverlay *self, OrthoPoint pixel)
{
  double scale = self->cell.device_scale;

  return ortho_point (round (pixel.x * scale) / scale, round (pixel.y * scale) / scale);
}

/* @along is the direction of the shape's width, of length 1. */
static void
add_shape (OrthoOverlay *self, OrthoPoint center, OrthoPoint along, OrthoPoint half, double radius,
           OrthoRgba fill, OrthoPen border)
{
  double scale = self->cell.device_scale;
  OrthoTransform place = { along, ortho_point_perp (along), ortho_point_scale (center, scale) };
  OrthoQuadSpec quad = {
    .inner = ortho_box_grow (
        (OrthoBox){ -half.x * scale, -half.y * scale, half.x * scale, half.y * scale }, 0.5),
    .parameters = { half.x * scale, half.y * scale, MIN (radius, MIN (half.x, half.y)) * scale,
                    border.color ? border.width * scale : 0 },
    .color = fill,
    .border = border.color,
  };

  for (guint i = 0; i < 4; i++)
    quad.corners[i] = ortho_transform_point (&place, ortho_box_corner (quad.inner, i));
  ortho_batches_add (self->batches, self->shape_batch, &quad);
}

void
ortho_overlay_pixel_line (OrthoOverlay *self, OrthoPoint from, OrthoPoint to, OrthoPen pen)
{
  OrthoPoint run = ortho_point_sub (to, from);
  double start = 0, end = 1, radius = MAX (pen.width, 1 / self->cell.device_scale) / 2;

  if (!pen.color || !ortho_point_is_finite (run)
      || !ortho_box_clip_line (ortho_box_grow (self->window, radius), from, run, &start, &end))
    return;
  add_shape (self, ortho_point_step (from, run, (start + end) / 2), ortho_point_unit (run),
             ortho_point (ortho_point_length (run) * (end - start) / 2 + radius, radius), radius,
             pen.color, (OrthoPen){ 0 });
}

/* Plain fill and four lines: on software GL that is much cheaper than one large shape. */
static void
add_square_box (OrthoOverlay *self, OrthoBox box, OrthoRgba fill, OrthoPen border)
{
  OrthoBox edge = ortho_box_grow (box, -border.width / 2.0);
  OrthoBox inside = ortho_box_intersection (box, self->window);
  OrthoQuadSpec quad = { .color = fill };

  for (guint i = 0; i < 4; i++)
    {
      quad.corners[i] = ortho_point_scale (ortho_box_corner (inside, i), self->cell.device_scale);
      ortho_overlay_pixel_line (self, ortho_box_corner (edge, i),
                                ortho_box_corner (edge, (i + 1) % 4), border);
    }
  if (fill)
    ortho_batches_add (self->batches, ORTHO_BATCH_FILLS, &quad);
}

void
ortho_overlay_pixel_box (OrthoOverlay *self, OrthoBox box, double radius, OrthoRgba fill,
                         OrthoPen border)
{
  if (ortho_box_is_empty (box) || !ortho_box_overlaps (box, self->window))
    return;
  box = ortho_box_intersection (box, ortho_box_grow (self->window, radius));
  box = ortho_box_between (ortho_overlay_snap (self, ortho_box_corner (box, 0)),
                           ortho_overlay_snap (self, ortho_box_corner (box, 2)));
  if (radius > 0)
    add_shape (self, ortho_box_center (box), ortho_point (1, 0),
               ortho_point_scale (ortho_box_size (box), 0.5), radius, fill, border);
  else
    add_square_box (self, box, fill, border);
}

void
ortho_overlay_pixel_marker (OrthoOverlay *self, OrthoPoint pixel, OrthoMarker marker, double size,
                            OrthoRgba color)
{
  /* Pairs of points, in half sizes. */
  static const struct
  {
    guint count;
    OrthoPoint ends[8];
  } lines[] = {
    [ORTHO_MARKER_SQUARE] = { 8,
                              { { -1, -1 },
                                { 1, -1 },
                                { 1, -1 },
                                { 1, 1 },
                                { 1, 1 },
                                { -1, 1 },
                                { -1, 1 },
                                { -1, -1 } } },
    [ORTHO_MARKER_TRIANGLE] = { 6,
                                { { 0, -1.1 },
                                  { 1.1, 0.8 },
                                  { 1.1, 0.8 },
                                  { -1.1, 0.8 },
                                  { -1.1, 0.8 },
                                  { 0, -1.1 } } },
    [ORTHO_MARKER_DIAMOND] = { 8,
                               { { 0, -1.2 },
                                 { 1.2, 0 },
                                 { 1.2, 0 },
                                 { 0, 1.2 },
                                 { 0, 1.2 },
                                 { -1.2, 0 },
                                 { -1.2, 0 },
                                 { 0, -1.2 } } },
    [ORTHO_MARKER_CROSS] = { 4, { { -1, -1 }, { 1, 1 }, { 1, -1 }, { -1, 1 } } },
    [ORTHO_MARKER_PLUS] = { 4, { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } } },
    [ORTHO_MARKER_RIGHT_ANGLE] = { 8,
                                   { { -1, -1 },
                                     { -1, 1 },
                                     { -1, 1 },
                                     { 1, 1 },
                                     { -1, 0 },
                                     { 0, 0 },
                                     { 0, 0 },
                                     { 0, 1 } } },
    [ORTHO_MARKER_HOURGLASS] = { 8,
                                 { { -1, -1 },
                                   { 1, -1 },
                                   { 1, -1 },
                                   { -1, 1 },
                                   { -1, 1 },
                                   { 1, 1 },
                                   { 1, 1 },
                                   { -1, -1 } } },
  };
  OrthoPen pen = { color, MARKER_LINE_WIDTH };
  double half = size / 2;

  if (!ortho_box_contains (ortho_box_grow (self->window, half), pixel))
    return;
  if (marker == ORTHO_MARKER_DOT)
    add_shape (self, pixel, ortho_point (1, 0), ortho_point (half, half), half, color,
               (OrthoPen){ 0 });
  else if (marker == ORTHO_MARKER_CIRCLE)
    add_shape (self, pixel, ortho_point (1, 0), ortho_point (half + 1, half + 1), half + 1, 0, pen);
  for (guint i = 0; i < lines[marker].count; i += 2)
    ortho_overlay_pixel_line (self, ortho_point_step (pixel, lines[marker].ends[i], half),
                              ortho_point_step (pixel, lines[marker].ends[i + 1], half), pen);
}

static OrthoPoint
to_pixel (const OrthoOverlay *self, OrthoPoint point)
{
  return ortho_transform_point (&self->to_pixels, point);
}

void
ortho_overlay_marker (OrthoOverlay *self, OrthoPoint point, OrthoMarker marker, double size,
                      OrthoRgba color)
{
  ortho_overlay_pixel_marker (self, to_pixel (self, point), marker, size, color);
}

void
ortho_overlay_line (OrthoOverlay *self, OrthoPoint from, OrthoPoint to, OrthoPen pen)
{
  ortho_overlay_pixel_line (self, to_pixel (self, from), to_pixel (self, to), pen);
}

void
ortho_overlay_dashed_line (OrthoOverlay *self, OrthoPoint from, OrthoPoint to, OrthoPen pen)
{
  OrthoPoint origin = to_pixel (self, from), run = ortho_point_sub (to_pixel (self, to), origin);
  OrthoPoint along = ortho_point_unit (run);
  double start = 0, end = ortho_point_length (run);

  if (!isfinite (end) || !ortho_box_clip_line (self->window, origin, along, &start, &end))
    return;
  start -= fmod (start, DASH_PERIOD);
  origin = ortho_point_step (origin, along, start);

  /* Rounding can stretch the visible part of an absurdly long line. */
  double length = MIN (end - start, 2 * ortho_box_span (self->window));

  for (int at = 0; at < length; at += DASH_PERIOD)
    ortho_overlay_pixel_line (self, ortho_point_step (origin, along, at),
                              ortho_point_step (origin, along, MIN (at + DASH, length)), pen);
}

static OrthoFlattener
start_flattening (OrthoOverlay *self, const OrthoTransform *transform)
{
  ortho_outline_reset (&self->outline);
  return (OrthoFlattener){
    .transform =
        transform ? ortho_transform_compose (&self->to_pixels, transform) : self->to_pixels,
    .tolerance = CHORD_TOLERANCE / self->cell.device_scale,
    .window = self->window,
  };
}

void
ortho_overlay_curve (OrthoOverlay *self, const OrthoCurve *curve, const OrthoTransform *transform,
                     OrthoPen pen)
{
  OrthoFlattener flattener = start_flattening (self, transform);

  ortho_flatten_curve (&flattener, curve, &self->outline);
  ortho_overlay_stroke (self, self->outline.points, self->outline.n_points, pen);
}

void
ortho_overlay_region (OrthoOverlay *self, const OrthoRegion *region,
                      const OrthoTransform *transform, OrthoRgba fill, OrthoPen outline)
{
  OrthoFlattener flattener = start_flattening (self, transform);

  ortho_flatten_region (&flattener, region, &self->outline);
  ortho_overlay_fill (self, &self->outline, false, fill);
  ortho_overlay_stroke_rings (self, &self->outline, outline);
}
