/* ortho-dxf.h: the DXF reader, for text and binary files of every version. */
#pragma once

#include "ortho-read.h"
#include "ortho-source.h"

/* Whether a file that starts with these bytes is DXF. */
bool ortho_dxf_recognise (const guint8 *head, gsize size);

/* As ortho_read_file(). */
OrthoDrawing *ortho_dxf_read (const OrthoSource *source, const char *encoding, OrthoJob *job,
                              GError **error);
