/* ortho-printout.h: the pages of one print or export, ready to be painted into any sink.
 * Once it has been filled, any thread may paint it. */
#pragma once

#include "ortho-compare.h"
#include "ortho-paint.h"
#include "ortho-plot.h"

typedef struct OrthoPrintout OrthoPrintout;

/* What the sinks for PDF, SVG and printers take as a pixel, and so as the thinnest line. */
#define ORTHO_VECTOR_PIXELS_PER_MM 10

typedef struct
{
  OrthoRgba background;
  OrthoInk ink;
  bool no_lineweights, no_linetypes, no_text, grid;
} OrthoPrintStyle;

/* A note or a measurement. */
typedef struct
{
  const OrthoSheet *sheet;
  const OrthoPoint *points; /* a line through them */
  guint n_points;
  OrthoPoint anchor;
  const char *text;
} OrthoMarkup;

/* One page, in the pixels of a sink. */
typedef struct
{
  OrthoPoint size;
  OrthoLook look;
  const OrthoSheet *sheet;
  OrthoFrame frame; /* its window is the part that shows the drawing */
  bool grid;
} OrthoPageView;

OrthoPrintout *ortho_printout_new (const char *title, const OrthoPrintStyle *style);
OrthoPrintout *ortho_printout_ref (OrthoPrintout *self);
void ortho_printout_unref (OrthoPrintout *self);

/* What is to go on paper. */
typedef struct
{
  OrthoVisibility *visibility;
  const OrthoSheet *sheet; /* NULL for every sheet that is not blank, or else model space */

  /* If set, shown as an overlay, and the two above are those of its new drawing. */
  OrthoComparison *comparison;
  bool clouds;
} OrthoPrintSubject;

/* These three keep what they need. Layers that are not to be plotted stay off paper. */
bool ortho_printout_add_plots (OrthoPrintout *self, const OrthoPrintSubject *subject,
                               const OrthoPlotSetup *setup, GError **error);

/* As ortho_plot_init_picture() says, with every layer that a screen shows. */
void ortho_printout_add_picture (OrthoPrintout *self, const OrthoPrintSubject *subject,
                                 OrthoPoint size, const OrthoBox *window, double angle);
void ortho_printout_add_markup (OrthoPrintout *self, const OrthoMarkup *markup);

const char *ortho_printout_get_title (const OrthoPrintout *self);
guint ortho_printout_count_pages (const OrthoPrintout *self);

/* A translated warning about what the pages leave out, or NULL. */
char *ortho_printout_describe_loss (const OrthoPrintout *self);

/* Pages count from 0. */
const OrthoPlot *ortho_printout_get_plot (const OrthoPrintout *self, guint page);
OrthoPageView ortho_printout_view_page (const OrthoPrintout *self, guint page,
                                        double pixels_per_mm);

/* Paints at least the pixels in @window, background and all. Ends soon after @cancellable, which
 * may be NULL, is cancelled. */
void ortho_printout_paint (const OrthoPrintout *self, guint page, double pixels_per_mm,
                           OrthoBox window, GCancellable *cancellable, OrthoSink *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoPrintout, ortho_printout_unref)
