/* ortho-picture.h: the retained picture of one view. Workers paint it in tiles, and GL shows
 * whatever is ready through the camera of the moment, so a frame costs pixels, not entities.
 * For the main thread only. */
#pragma once

#include "ortho-camera.h"
#include "ortho-paint.h"

typedef struct OrthoPicture OrthoPicture;

/* A change of any field makes the picture be painted again. */
typedef struct
{
  OrthoLook look;          /* the picture keeps a reference to its visibility, which may be NULL */
  const OrthoSheet *sheet; /* NULL for no drawing */
  bool grid;

  /* If set, the picture calls these on look.tint_data to keep it alive for its workers. */
  GBoxedCopyFunc ref_tint;
  GDestroyNotify unref_tint;
} OrthoPictureContent;

/* @changed, which may be NULL, is called in the default main context when there is more to show. */
OrthoPicture *ortho_picture_new (void (*changed) (gpointer data), gpointer data);

/* Its GL objects must have been released. */
void ortho_picture_free (OrthoPicture *self);

/* Says what to show, and starts painting what is missing. Needs no GL context, so call it as
 * soon as the camera moves. @device_scale is device pixels for each logical one. */
void ortho_picture_request (OrthoPicture *self, const OrthoPictureContent *content,
                            const OrthoCamera *camera, double device_scale);

/* The requested camera, moved by less than a device pixel so that a pan can reuse tiles.
 * Overlays use this one, to lie exactly on the picture. */
const OrthoCamera *ortho_picture_get_camera (const OrthoPicture *self);

/* Fills the current GL viewport, which must be the camera's in device pixels. Leaves the
 * framebuffer, viewport and scissor as they are, and blending off. */
bool ortho_picture_draw (OrthoPicture *self, GError **error);

/* Whether the last draw showed the exact picture. */
bool ortho_picture_is_settled (const OrthoPicture *self);

/* Blocks until the next draw will be settled, for screenshots and exports. */
void ortho_picture_wait (OrthoPicture *self);

/* Call with the context current before it goes away. The next draw starts afresh. */
void ortho_picture_release_gl (OrthoPicture *self);
