/* ortho-load.h: from a file to a scene, the same way for the window and the command line. */
#pragma once

#include "ortho-read.h"
#include "ortho-scene.h"

/* Any field may be NULL. */
typedef struct
{
  const char *encoding;
  const char *const *folders; /* that the user pointed to, besides the drawing's own */
  const char *font_folder;
  OrthoJob *job;
} OrthoLoadOptions;

/* Blocks, so the window calls it on a worker. Messages name the cause; the caller adds the file. */
OrthoScene *ortho_load (GFile *file, const OrthoLoadOptions *options, GError **error);
