/* ortho-plot.h: how one sheet or model space is laid out on paper. Lengths are millimetres from
 * the top left corner of a page, y down. */
#pragma once

#include "ortho-walk.h"

#define ORTHO_PLOT_ERROR (ortho_plot_error_quark ())

typedef enum
{
  ORTHO_PLOT_ERROR_NO_UNITS, /* a true scale needs them */
  ORTHO_PLOT_ERROR_LIMIT,
} OrthoPlotError;

GQuark ortho_plot_error_quark (void);

#define ORTHO_MAX_TILES 1000

/* What neighbouring tiles both show. Their marks lie in the middle of it. */
#define ORTHO_TILE_OVERLAP 10

/* For a scale: as large as the paper allows. */
#define ORTHO_SCALE_FIT (-1.)

typedef enum
{
  ORTHO_ORIENTATION_AUTO, /* whichever needs fewer pages, or gives the larger picture */
  ORTHO_ORIENTATION_PORTRAIT,
  ORTHO_ORIENTATION_LANDSCAPE,
} OrthoOrientation;

/* All zeros gives a sheet on its own paper, and model space fitted to A3. */
typedef struct
{
  OrthoPoint paper; /* if 0, a true scale gets the smallest A size that holds it */
  OrthoOrientation orientation;
  double scale;           /* on paper for a real 1, or for 1 on a sheet; or ORTHO_SCALE_FIT */
  double metres_per_unit; /* of model space; 0 if unknown */
  double angle;           /* turns the picture counter-clockwise */

  /* The part to show, in coordinates that have been turned by @angle; NULL for everything. */
  const OrthoBox *window;
} OrthoPlotSetup;

typedef struct
{
  const OrthoSheet *sheet;
  OrthoPoint paper;
  OrthoBox area;            /* what is drawn on, of each page */
  OrthoTransform transform; /* from the sheet to the first page */
  OrthoBox content;         /* nothing shows outside it; from the first page on */
  guint columns, rows;      /* of pages */
  double scale;             /* as the setup's; 0 if the units are unknown */
  bool is_picture;          /* it fills its page, as on a screen */
  bool leaves_out;          /* a far-off stray, or what lies off a sheet's own paper */
} OrthoPlot;

bool ortho_plot_init (OrthoPlot *self, const OrthoVisibility *visibility, const OrthoSheet *sheet,
                      const OrthoPlotSetup *setup, GError **error);

/* The size on paper of a picture's pixel, as in CSS. */
#define ORTHO_PIXELS_PER_MM (96 / 25.4)

/* One page without margins, of @size pixels, or for 0 of the shape of what it shows. @window is
 * in the sheet's coordinates, and is turned about its centre. NULL fits everything. */
void ortho_plot_init_picture (OrthoPlot *self, const OrthoVisibility *visibility,
                              const OrthoSheet *sheet, OrthoPoint size, const OrthoBox *window,
                              double angle);

/* From one tile to the next, across and down. */
OrthoPoint ortho_plot_step (const OrthoPlot *self);

/* Translated: "A3 landscape at 1:100, tiled on 2 × 3 pages". */
char *ortho_plot_describe (const OrthoPlot *self);

/* @visibility without the layers that are not to be plotted. */
OrthoVisibility *ortho_visibility_for_paper (const OrthoVisibility *visibility);
