#include "ortho-gl-offscreen.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>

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
  GLuint framebuffer, renderbuffer;

  if (!start_context (self, use_gles))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("EGL offers no OpenGL context on this system"));
      return NULL;
    }

  /* Both go with the context. */
  glGenRenderbuffers (1, &renderbuffer);
  glBindRenderbuffer (GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
  if (glCheckFramebufferStatus (GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                   _ ("The graphics driver cannot make a picture of %d × %d pixels"), width,
                   height);
      return NULL;
    }
  glViewport (0, 0, width, height);
  return g_steal_pointer (&self);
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

cairo_surface_t *
ortho_gl_read_pixels (int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  g_autofree guint8 *rgba = g_new0 (guint8, (gsize) 4 * width * height);

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    return surface;

  /* The one format that every GLES must read. */
  glReadPixels (0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  for (int y = 0; y < height; y++)
    {
      const guint8 *from = rgba + (gsize) 4 * width * (height - 1 - y);
      guint32 *to = (guint32 *) (cairo_image_surface_get_data (surface)
                                 + (gsize) y * cairo_image_surface_get_stride (surface));

      for (int x = 0; x < width; x++, from += 4)
        to[x] = 0xff000000 | from[0] << 16 | from[1] << 8 | from[2];
    }
  cairo_surface_mark_dirty (surface);
  return surface;
}
