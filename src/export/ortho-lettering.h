/* ortho-lettering.h: our own words on a page, in the default font of drawings. Any thread may
 * use it. Lengths are pixels, and @height is that of a capital. */
#pragma once

#include "ortho-printout.h"

typedef struct OrthoLettering OrthoLettering;

OrthoLettering *ortho_lettering_new (void);
void ortho_lettering_free (OrthoLettering *self);

/* From @origin on its baseline. */
void ortho_lettering_paint_line (OrthoLettering *self, const char *text, OrthoPoint origin,
                                 double height, OrthoRgba color, const OrthoPageView *page,
                                 OrthoSink *sink);

/* Wrapped, on a plate beside @anchor that stays on the page. */
void ortho_lettering_paint_label (OrthoLettering *self, const char *text, OrthoPoint anchor,
                                  double height, OrthoRgba color, const OrthoPageView *page,
                                  OrthoSink *sink);
