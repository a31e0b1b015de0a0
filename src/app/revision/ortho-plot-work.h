/* ortho-plot-work.h: laying pages out and drawing their previews, on workers. Results come with
 * g_task_propagate_pointer(). */
#pragma once

#include <gtk/gtk.h>

#include "ortho-printout.h"

/* Gives @printout, with the pages of @subject added. */
void ortho_lay_out_async (gpointer source, OrthoPrintout *printout,
                          const OrthoPrintSubject *subject, const OrthoPlotSetup *setup,
                          GCancellable *cancellable, GAsyncReadyCallback callback);

/* Gives a GdkTexture with @pixels on its longer side. */
void ortho_preview_async (gpointer source, OrthoPrintout *printout, guint page, double pixels,
                          GCancellable *cancellable, GAsyncReadyCallback callback);
