#include "ortho-glyph.h"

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
