#include "ortho-glyph.h"

static const OrthoPoint corners[] = { { 0.1, 0 }, { 0.7, 0 }, { 0.7, 1 }, { 0.1, 1 } };
static const OrthoCurve frame = {
  .kind = ORTHO_CURVE_POLYLINE, .closed = true, .count = 4, .points = corners
};

const OrthoGlyph ortho_missing_glyph = {
  .curves = &frame, .n_curves = 1, .advance = 0.8, .box = { 0.1, 0, 0.7, 1 }
};

OrthoBox
ortho_text_run_box (const OrthoTextRun *self)
{
  OrthoBox box = ORTHO_BOX_EMPTY;
  double x = 0;

  for (guint i = 0; i < self->n_glyphs; i++)
    {
      const OrthoGlyph *glyph = self->glyphs[i];
      OrthoBox ink = glyph->box;

      box = ortho_box_union (box, (OrthoBox){ x + ink.x0, ink.y0, x + ink.x1, ink.y1 });
      x += glyph->advance * self->tracking;
    }
  return box;
}
