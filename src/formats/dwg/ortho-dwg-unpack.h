/* ortho-dwg-unpack.h: DWG's two kinds of LZ77 compression.
 * Both stop when @target is full or the data ends, and return false if the data is malformed. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Of 2004, 2010 and later. */
bool ortho_dwg_unpack_2004 (const guint8 *source, gsize size, guint8 *target, gsize room);

bool ortho_dwg_unpack_2007 (const guint8 *source, gsize size, guint8 *target, gsize room);
