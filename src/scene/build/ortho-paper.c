#include "ortho-paper.h"

/* Page sizes are stored rounded, and differ between plotters. */
#define SIZE_TOLERANCE 0.005

static double
plot_scale (const OrthoLayout *layout)
{
  double ratio = layout->paper_units / layout->drawing_units;

  return (layout->in_inches ? 25.4 : 1) * (isnormal (ratio) && ratio > 0 ? ratio : 1);
}

static bool
is_close (double a, double b)
{
  return fabs (a - b) <= SIZE_TOLERANCE * b;
}

void
ortho_sheet_init_paper (OrthoSheet *self, bool is_model_space)
{
  const OrthoLayout *layout = self->layout;
  const double stored[] = { layout->margin_left, layout->margin_bottom, layout->margin_right,
                            layout->margin_top };
  guint turns = (guint) layout->quarter_turns % 4;
  OrthoPoint size = layout->paper_size, limits = ortho_box_size (layout->limits), corner;
  OrthoPoint offset = layout->plot_origin;
  double margins[4], scale = plot_scale (layout);

  self->paper = self->printable = ORTHO_BOX_EMPTY;
  self->mm_per_unit = is_model_space ? 0 : scale;
  if (is_model_space || !(size.x > 0 && size.y > 0))
    return;

  if (turns % 2)
    {
      size = ortho_point (size.y, size.x);
      offset = ortho_point (offset.y, offset.x);
    }
  for (guint side = 0; side < 4; side++)
    margins[side] = stored[(side + turns) % 4];

  /* The origin is the corner of the printable area, moved by the plot offset. AutoCAD keeps the
   * limits on the paper, which also covers plots of a window and centred ones. */
  corner = ortho_point (-(margins[0] + offset.x) / scale, -(margins[1] + offset.y) / scale);
  if (is_close (limits.x * scale, size.x) && is_close (limits.y * scale, size.y))
    corner = ortho_box_corner (layout->limits, 0);

  OrthoBox paper = { corner.x, corner.y, corner.x + size.x / scale, corner.y + size.y / scale };
  OrthoBox printable = { paper.x0 + margins[0] / scale, paper.y0 + margins[1] / scale,
                         paper.x1 - margins[2] / scale, paper.y1 - margins[3] / scale };

  if (ortho_box_is_empty (paper) || !ortho_box_encloses (ORTHO_BOX_ALL, paper))
    return;
  self->paper = paper;
  self->printable =
      ortho_box_encloses (paper, printable) && !ortho_box_is_empty (printable) ? printable : paper;
}
