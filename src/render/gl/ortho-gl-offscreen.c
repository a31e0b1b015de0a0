#include "ortho-gl-offscreen.h"

#include "ortho-parallel.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

/* Read at a time: few enough to be converted while they are still in the cache. */
#define STRIP_ROWS 32

struct OrthoGlOffscreen
{
  EGLDisplay display;
  EGLContext context;
};

/* The first device that EGL can start. Mesa lists its software renderer last. */
static EGLDisplay
open_display (void)
{
  EGLDeviceEXT devices[16];
  EGLint count = 0;

  if (!epoxy_has_egl () || !epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_EXT_platform_device")
      || !eglQueryDevicesEXT (G_N_ELEMENTS (devices), devices, &count))
    return EGL_NO_DISPLAY;
  for (EGLint i = 0; i < count; i++)
    {
      EGLDisplay display = eglGetPlatformDisplayEXT (EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);

      if (display != EGL_NO_DISPLAY && eglInitialize (display, NULL, NULL))
        return display;
    }
  return EGL_NO_DISPLAY;
}

static bool
start_context (OrthoGlOffscreen *self, bool use_gles)
{
  static const EGLint desktop[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                    EGL_NONE };
  static const EGLint es[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };

  self->display = open_display ();
  if (self->display == EGL_NO_DISPLAY
      || !eglBindAPI (use_gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
    return false;
  self->context =
      eglCreateContext (self->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, use_gles ? es : desktop);
  return self->context != EGL_NO_CONTEXT
         && eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context);
}

OrthoGlOffscreen *
ortho_gl_offscreen_new (int width, int height, bool use_gles, GError **error)
{
  g_autoptr (OrthoGlOffscreen) self = g_new0 (OrthoGlOffscreen, 1);

  if (!start_context (self, use_gles))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("EGL offers no OpenGL context on this system"));
      return NULL;
    }

  /* The target goes with the context. */
  return ortho_gl_target_bind (&(OrthoGlTarget){ 0 }, width, height, error)
             ? g_steal_pointer (&self)
             : NULL;
}

void
ortho_gl_offscreen_free (OrthoGlOffscreen *self)
{
  if (self->context != EGL_NO_CONTEXT)
    {
      eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext (self->display, self->context);
    }
  g_free (self);
}

bool
ortho_gl_target_bind (OrthoGlTarget *self, int width, int height, GError **error)
{
  if (!self->framebuffer)
    {
      glGenFramebuffers (1, &self->framebuffer);
      glGenRenderbuffers (1, &self->renderbuffer);
    }
  glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffer);
  if (width != self->width || height != self->height)
    {
      self->width = width;
      self->height = height;
      glBindRenderbuffer (GL_RENDERBUFFER, self->renderbuffer);
      glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, width, height);
      glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                 self->renderbuffer);
    }
  if (glCheckFramebufferStatus (GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                   _ ("The graphics driver cannot make a picture of %d × %d pixels"), width,
                   height);
      return false;
    }
  glViewport (0, 0, width, height);
  return true;
}

void
ortho_gl_target_release (OrthoGlTarget *self)
{
  if (self->framebuffer)
    {
      glDeleteFramebuffers (1, &self->framebuffer);
      glDeleteRenderbuffers (1, &self->renderbuffer);
    }
  *self = (OrthoGlTarget){ 0 };
}

/* From GL's bytes to opaque pixels of cairo's. */
ORTHO_VECTORISED static void
convert_row (guint32 *restrict to, const guint32 *restrict from, int width)
{
  for (int x = 0; x < width; x++)
    to[x] = 0xff000000 | GUINT32_SWAP_LE_BE (GUINT32_FROM_LE (from[x])) >> 8;
}

cairo_surface_t *
ortho_gl_read_pixels (int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  guchar *data = cairo_image_surface_get_data (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autofree guint32 *strip = g_new0 (guint32, (gsize) width * STRIP_ROWS);

  for (int first = 0; data && first < height; first += STRIP_ROWS)
    {
      int rows = MIN (STRIP_ROWS, height - first);

      /* The one format that every GLES must read. */
      glReadPixels (0, first, width, rows, GL_RGBA, GL_UNSIGNED_BYTE, strip);
      for (int row = 0; row < rows; row++)
        convert_row ((guint32 *) (data + stride * (height - 1 - first - row)),
                     strip + (gsize) row * width, width);
    }
  cairo_surface_mark_dirty (surface);
  return surface;
}
