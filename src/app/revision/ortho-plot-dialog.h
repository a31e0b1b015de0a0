/* ortho-plot-dialog.h: chooses what goes on which paper at what scale, beside a preview. */
#pragma once

#include "ortho-comparer.h"

#define ORTHO_TYPE_PLOT_DIALOG (ortho_plot_dialog_get_type ())
G_DECLARE_FINAL_TYPE (OrthoPlotDialog, ortho_plot_dialog, ORTHO, PLOT_DIALOG, AdwWindow)

/* Leads on to the print dialog, or if not @printing to a file. While @comparer has a comparison,
 * that is what it shows. */
void ortho_plot_dialog_present (OrthoPage *page, OrthoComparer *comparer, bool printing);
