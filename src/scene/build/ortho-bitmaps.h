/* ortho-bitmaps.h: the decoded image files of one scene. Any thread may use them. */
#pragma once

#include "ortho-primitive.h"

typedef struct OrthoBitmaps OrthoBitmaps;

OrthoBitmaps *ortho_bitmaps_new (void);
void ortho_bitmaps_free (OrthoBitmaps *self);

/* The file at @path with the brightness, contrast and transparency of @image. Owned by @self. */
const OrthoBitmap *ortho_bitmaps_get (OrthoBitmaps *self, const char *path, const OrthoImage *image,
                                      GError **error);
