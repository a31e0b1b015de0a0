#include "ortho-painter.h"

/* In hairlines: lower capitals have no shape to show, and a run of them is a line. */
#define LEAST_HEIGHT 2.2

static void
paint_as_line (OrthoPainter *self, const OrthoTextRun *run, const OrthoTransform *to_pixels,
               double height, const OrthoPen *pen)
{
  OrthoPoint ends[] = { ortho_transform_point (to_pixels, ortho_point (0, 0.5)),
                        ortho_transform_point (to_pixels, ortho_point (run->width, 0.5)) };
  OrthoPen faint = { ortho_rgba_fade (pen->color, 0.45 + 0.5 * height / LEAST_HEIGHT),
                     self->look->hairline };

  ortho_painter_stroke (self, ends, 2, &faint);
}

static void
paint_glyph (OrthoPainter *self, const OrthoGlyph *glyph, const OrthoFlattener *flattener,
             const OrthoPen *pen)
{
  OrthoOutline *outline = &self->outline;

  ortho_outline_reset (outline);
  for (guint i = 0; i < glyph->n_curves; i++)
    {
      ortho_flatten_curve (flattener, &glyph->curves[i], outline);
      if (glyph->filled)
        ortho_outline_end_ring (outline);
      else
        {
          ortho_painter_stroke (self, outline->points, outline->n_points, pen);
          ortho_outline_reset (outline);
        }
    }
  if (glyph->filled)
    ortho_painter_fill (self, outline, &(OrthoBrush){ .color = pen->color, .nonzero = true });
}

void
ortho_paint_text (OrthoPainter *self, const OrthoTextRun *run, const OrthoTransform *transform,
                  const OrthoPen *pen)
{
  OrthoTransform to_pixels = ortho_transform_compose (transform, &run->transform);
  OrthoFlattener flattener = ortho_painter_flattener (self, &to_pixels);
  double height = ortho_point_length (to_pixels.y_axis) / self->look->hairline, x = 0;

  if (self->sink->text && run->n_glyphs > 0 && !ortho_box_is_empty (ortho_text_run_box (run))
      && ortho_box_encloses (self->guard,
                             ortho_transform_box (&to_pixels, ortho_text_run_box (run))))
    {
      self->sink->text (self->sink, run, &to_pixels, pen);
      return;
    }

  /* A shape may be far larger than its nominal height, and a reader can enlarge vectors. */
  if (!self->sink->stroke_curve && height < LEAST_HEIGHT && run->n_glyphs > 0
      && (run->n_glyphs > 1 || height * ortho_box_span (run->glyphs[0]->box) < LEAST_HEIGHT))
    {
      paint_as_line (self, run, &to_pixels, height, pen);
      return;
    }
  for (guint i = 0; i < run->n_glyphs; i++)
    {
      const OrthoGlyph *glyph = run->glyphs[i];

      flattener.transform.origin = ortho_point_step (to_pixels.origin, to_pixels.x_axis, x);
      x += glyph->advance * run->tracking;
      if (!ortho_box_is_empty (glyph->box)
          && ortho_box_overlaps (ortho_transform_box (&flattener.transform, glyph->box),
                                 self->window))
        paint_glyph (self, glyph, &flattener, pen);
    }
}
