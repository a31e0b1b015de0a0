/* ortho-proxy.h: proxy graphics, the list of drawing commands that a program stores with an entity
 * that others may not know. The Open Design Specification for .dwg files describes the format. */
#pragma once

#include "ortho-build.h"

/* Reads little-endian values. Past the end it yields zeros, and sets @failed. */
typedef struct
{
  const guint8 *data;
  gsize size, bit; /* bytes in all, and bits read */
  bool failed;
} OrthoProxyCursor;

static inline gsize
ortho_proxy_bytes_left (const OrthoProxyCursor *self)
{
  return self->size - (self->bit + 7) / 8;
}

guint32 ortho_proxy_read_long (OrthoProxyCursor *self);
double ortho_proxy_read_double (OrthoProxyCursor *self);
OrthoVector ortho_proxy_read_vector (OrthoProxyCursor *self);

/* @count of them, which the caller frees; NULL if there are none. */
OrthoVector *ortho_proxy_read_vectors (OrthoProxyCursor *self, guint64 count);

/* As UTF-8 from @arena. It is stored in @encoding, or if that is NULL in UTF-16. */
const char *ortho_proxy_read_string (OrthoProxyCursor *self, const char *encoding,
                                     OrthoArena *arena);

/* The one command that is packed in bits, as in a DWG file. False if it is damaged. */
bool ortho_proxy_read_polyline (OrthoProxyCursor *self, OrthoArena *arena, OrthoPolyline *polyline,
                                OrthoVector *extrusion);
