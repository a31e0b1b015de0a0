/* ortho-cairo-sink.h: a sink that draws with cairo, for files and printers. */
#pragma once

#include "ortho-sink.h"

#include <cairo.h>

typedef struct
{
  OrthoSink sink;
  cairo_t *cr; /* borrowed; its user space is the sink's pixels */
  OrthoPen pen;
  guint n_strands; /* in the path that is yet to be stroked with @pen */
} OrthoCairoSink;

/* With @vector, curves stay curves and nothing is moved onto whole pixels. */
OrthoCairoSink ortho_cairo_sink_new (cairo_t *cr, bool vector);

/* Draws what it has held back. */
void ortho_cairo_sink_finish (OrthoCairoSink *self);
