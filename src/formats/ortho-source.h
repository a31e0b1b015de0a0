/* ortho-source.h: the bytes of a drawing, which any thread may read from any place.
 * A file is read piece by piece and never mapped, since a CAD program may rewrite it meanwhile. */
#pragma once

#include "ortho-job.h"

/* How much of its start is enough to tell a file's format. */
#define ORTHO_SOURCE_HEAD 65536

typedef struct
{
  GBytes *bytes;  /* or NULL */
  int descriptor; /* or -1 */
  guint64 size;
} OrthoSource;

#define ORTHO_SOURCE_NONE ((OrthoSource){ .descriptor = -1 })

/* Whether a file that starts with these bytes is worth reading; else it says why not. */
typedef bool (*OrthoHeadCheck) (const guint8 *head, gsize size, GError **error);

/* What cannot be read in place (a pipe, a remote file, UTF-16 text) goes through a temporary file
 * without a name. @self is to be cleared even after a failure. */
bool ortho_source_open_file (OrthoSource *self, GFile *file, OrthoHeadCheck check, OrthoJob *job,
                             GError **error);
bool ortho_source_open_bytes (OrthoSource *self, GBytes *bytes, OrthoHeadCheck check,
                              GError **error);
void ortho_source_clear (OrthoSource *self);

/* Returns less than @size only at the end, and -1 with errno set on failure. */
gssize ortho_source_read (const OrthoSource *self, guint64 offset, void *buffer, gsize size);

/* All of it in memory, if it is no larger than @limit. */
GBytes *ortho_source_read_all (const OrthoSource *self, guint64 limit, GError **error);

void ortho_source_set_error (GError **error, int number);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrthoSource, ortho_source_clear)
