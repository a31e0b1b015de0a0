/* ortho-gl-offscreen.h: a GL context and framebuffer without a display, through EGL. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

typedef struct OrthoGlOffscreen OrthoGlOffscreen;

/* Makes it current, with the framebuffer bound and the viewport set. */
OrthoGlOffscreen *ortho_gl_offscreen_new (int width, int height, bool use_gles, GError **error);
void ortho_gl_offscreen_free (OrthoGlOffscreen *self);

/* A framebuffer of the current context. All zeros until it is first bound. */
typedef struct
{
  guint framebuffer, renderbuffer;
  int width, height;
} OrthoGlTarget;

/* Gives it this size, and sets the viewport. */
bool ortho_gl_target_bind (OrthoGlTarget *self, int width, int height, GError **error);
void ortho_gl_target_release (OrthoGlTarget *self);

/* A new image surface with the pixels of the bound framebuffer, in any context. */
cairo_surface_t *ortho_gl_read_pixels (int width, int height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoGlOffscreen, ortho_gl_offscreen_free)
