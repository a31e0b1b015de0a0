/* ortho-dwg.h: the DWG reader, for R13 to 2018. */
#pragma once

#include "ortho-read.h"

/* Whether a file that starts with these bytes is a DWG of any version. */
bool ortho_dwg_recognise (const guint8 *head, gsize size);

/* As ortho_read_bytes(). The drawing does not keep @bytes. */
OrthoDrawing *ortho_dwg_read (GBytes *bytes, const char *encoding, OrthoJob *job, GError **error);
