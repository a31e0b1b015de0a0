/* ortho-pdf.h: a sink that writes PDF, with real curves and text that can be searched.
 * It does not go through cairo, whose PDF surface takes several times as long (docs/printing.md).
 */
#pragma once

#include "ortho-sink.h"

typedef struct OrthoPdf OrthoPdf;

/* Writes into @out, which is empty and borrowed. */
OrthoPdf *ortho_pdf_new (GString *out, const char *title);
void ortho_pdf_free (OrthoPdf *self);

/* Ends the page before, if any. @size is in the sink's pixels. The glyphs and bitmaps that the
 * sink is given must live until the document is finished. */
OrthoSink *ortho_pdf_add_page (OrthoPdf *self, OrthoPoint size, double pixels_per_mm);

/* Reports the first error in any writing so far. */
bool ortho_pdf_finish (OrthoPdf *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoPdf, ortho_pdf_free)
