/* ortho-read.h: bytes to model. The content tells the format, never the name. */
#pragma once

#include "ortho-drawing.h"
#include "ortho-job.h"

#define ORTHO_READ_ERROR (ortho_read_error_quark ())

typedef enum
{
  ORTHO_READ_ERROR_NOT_A_DRAWING,
  ORTHO_READ_ERROR_UNSUPPORTED, /* its version, or a password */
  ORTHO_READ_ERROR_DAMAGED,     /* so badly that there is nothing to show */
  ORTHO_READ_ERROR_ENCODING,
  ORTHO_READ_ERROR_LIMIT,
} OrthoReadError;

GQuark ortho_read_error_quark (void);

/* @encoding overrides the file's own and may be NULL, like @job. A partly damaged file still
 * gives a drawing, whose report says so. Messages name the cause; the caller adds the file. */
OrthoDrawing *ortho_read_file (GFile *file, const char *encoding, OrthoJob *job, GError **error);
OrthoDrawing *ortho_read_bytes (GBytes *bytes, const char *encoding, OrthoJob *job, GError **error);
