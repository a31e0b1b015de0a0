/* Strokes and fills of any shape, cut to nested clips, and the sink that leads to them. */
#include "ortho-overlay-private.h"
#include "ortho-trapezoids.h"

#include <string.h>

#define SHORTEST_CHORD 0.75 /* pixels; shorter ones are joined */
#define IMAGE_WASH 0.25

typedef struct
{
  OrthoOverlay *overlay;
  OrthoRgba color;
} Filling;

static bool
passes_clips (const GArray *clips, OrthoPoint pixel)
{
  for (guint i = 0; i < clips->len; i++)
    if (!ortho_outline_contains (&g_array_index (clips, OrthoOutline, i), pixel))
      return false;
  return true;
}

/* The first share of @run past @after where it crosses @clip, if that is less than @nearest. */
static double
next_crossing (const OrthoOutline *clip, OrthoPoint from, OrthoPoint run, double after,
               double nearest)
{
  for (guint ring = 0; ring < clip->n_rings; ring++)
    for (guint i = ortho_outline_ring_start (clip, ring), before = clip->ends[ring] - 1;
         i < clip->ends[ring]; before = i++)
      {
        OrthoPoint a = ortho_point_sub (clip->points[before], from),
                   b = ortho_point_sub (clip->points[i], from);
        double a_side = ortho_point_cross (run, a), b_side = ortho_point_cross (run, b);

        if ((a_side > 0) == (b_side > 0))
          continue;

        double share = ortho_point_cross (a, b) / (b_side - a_side);

        if (share > after && share < nearest)
          nearest = share;
      }
  return nearest;
}

static void
add_clipped_line (OrthoOverlay *self, OrthoPoint from, OrthoPoint to, OrthoPen pen)
{
  const GArray *clips = self->sink.clips;
  OrthoPoint run = ortho_point_sub (to, from);
  double start = 0;

  while (start < 1)
    {
      double end = 1;

      for (guint i = 0; i < clips->len; i++)
        end = next_crossing (&g_array_index (clips, OrthoOutline, i), from, run, start, end);
      if (passes_clips (clips, ortho_point_step (from, run, (start + end) / 2)))
        ortho_overlay_pixel_line (self, ortho_point_step (from, run, start),
                                  ortho_point_step (from, run, end), pen);
      start = end;
    }
}

void
ortho_overlay_stroke (OrthoOverlay *self, const OrthoPoint *pixels, guint count, OrthoPen pen)
{
  if (count == 1)
    add_clipped_line (self, pixels[0], pixels[0], pen);
  for (guint i = 1, from = 0; i < count; i++)
    if (i == count - 1 || ortho_point_distance (pixels[from], pixels[i]) >= SHORTEST_CHORD)
      {
        add_clipped_line (self, pixels[from], pixels[i], pen);
        from = i;
      }
}

void
ortho_overlay_stroke_rings (OrthoOverlay *self, const OrthoOutline *outline, OrthoPen pen)
{
  for (guint ring = 0; ring < outline->n_rings; ring++)
    {
      guint first = ortho_outline_ring_start (outline, ring), last = outline->ends[ring] - 1;

      ortho_overlay_stroke (self, outline->points + first, last - first + 1, pen);
      if (!ortho_point_equal (outline->points[last], outline->points[first]))
        add_clipped_line (self, outline->points[last], outline->points[first], pen);
    }
}

static void
add_trapezoid (const OrthoPoint corners[4], gpointer data)
{
  const Filling *filling = data;
  OrthoQuadSpec quad = { .color = filling->color };

  memcpy (quad.corners, corners, sizeof quad.corners);
  ortho_batches_add (filling->overlay->batches, ORTHO_BATCH_FILLS, &quad);
}

void
ortho_overlay_fill (OrthoOverlay *self, const OrthoOutline *outline, bool nonzero, OrthoRgba color)
{
  const GArray *clips = self->sink.clips;
  double scale = self->cell.device_scale;

  if (color)
    ortho_cut_trapezoids (outline, nonzero, (const OrthoOutline *) clips->data, clips->len, scale,
                          (int) ceil (self->cell.camera.viewport.y * scale), add_trapezoid,
                          &(Filling){ self, color });
}

static OrthoOverlay *
overlay_of (OrthoSink *sink)
{
  return ((OrthoOverlaySink *) sink)->overlay;
}

static void
sink_stroke (OrthoSink *sink, const OrthoPoint *points, guint count, const OrthoPen *pen)
{
  ortho_overlay_stroke (overlay_of (sink), points, count, *pen);
}

static void
sink_fill (OrthoSink *sink, const OrthoOutline *outline, const OrthoBrush *brush)
{
  ortho_overlay_fill (overlay_of (sink), outline, brush->nonzero, brush->color);

  /* A hairline smooths the edge, and keeps thin glyphs whole. */
  ortho_overlay_stroke_rings (overlay_of (sink), outline, (OrthoPen){ brush->color, 0 });
}

static void
sink_speck (OrthoSink *sink, OrthoPoint center, double area, OrthoRgba color)
{
  ortho_overlay_stroke (overlay_of (sink), &center, 1, (OrthoPen){ color, 2 });
}

static void
sink_image (OrthoSink *sink, const OrthoBitmap *bitmap, const OrthoTransform *to_bitmap,
            double opacity)
{
  OrthoOverlay *self = overlay_of (sink);
  OrthoPoint corners[4];
  OrthoOutline everything = { corners, (guint[]){ 4 }, .n_points = 4, .n_rings = 1 };

  for (guint i = 0; i < 4; i++)
    corners[i] = ortho_box_corner (self->window, i);
  ortho_overlay_fill (self, &everything, false,
                      ortho_rgba_with_alpha (self->palette.accent, IMAGE_WASH));
}

static void
sink_push_clip (OrthoSink *sink, const OrthoOutline *outline)
{
  OrthoOutline copy = { 0 };

  for (guint ring = 0, i = 0; ring < outline->n_rings; ring++)
    {
      while (i < outline->ends[ring])
        ortho_outline_add (&copy, outline->points[i++]);
      ortho_outline_end_ring (&copy);
    }
  g_array_append_val (((OrthoOverlaySink *) sink)->clips, copy);
}

static void
sink_pop_clip (OrthoSink *sink)
{
  GArray *clips = ((OrthoOverlaySink *) sink)->clips;

  g_array_remove_index (clips, clips->len - 1);
}

void
ortho_overlay_sink_init (OrthoOverlaySink *self, OrthoOverlay *overlay)
{
  self->sink = (OrthoSink){ .stroke = sink_stroke,
                            .fill = sink_fill,
                            .speck = sink_speck,
                            .image = sink_image,
                            .push_clip = sink_push_clip,
                            .pop_clip = sink_pop_clip };
  self->overlay = overlay;
  self->clips = g_array_new (false, false, sizeof (OrthoOutline));
  g_array_set_clear_func (self->clips, (GDestroyNotify) ortho_outline_clear);
}

void
ortho_overlay_sink_clear (OrthoOverlaySink *self)
{
  g_clear_pointer (&self->clips, g_array_unref);
}

OrthoSink *
ortho_overlay_get_sink (OrthoOverlay *self)
{
  return &self->sink.sink;
}
