/* ortho-banner.h: the plate beside the compass, with the names of the drawing and sheet, the zoom,
 * the angle and a scale bar. It is at the top because a drawing's title block is at the bottom. */
#pragma once

#include "ortho-overlay.h"

typedef struct
{
  const char *title;
  const char *sheet;       /* NULL with no drawing */
  double zoom;             /* 1 when fitted */
  const char *unit_symbol; /* or NULL */
  double unit_factor;      /* so many of those in a drawing unit */
} OrthoBanner;

void ortho_banner_draw (const OrthoBanner *self, OrthoOverlay *overlay);

char *ortho_banner_format_zoom (double zoom);
char *ortho_banner_format_angle (double angle);
