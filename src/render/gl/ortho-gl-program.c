#include "ortho-gl-program.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define DESKTOP_PREAMBLE "#version 330 core\n"
#define ES_PREAMBLE "#version 300 es\nprecision highp float;\nprecision highp int;\n"

/* Appends to @log if it does not compile. */
static void
attach_shader (GLuint program, GLenum stage, const char *source, GString *log)
{
  const char *parts[] = { epoxy_is_desktop_gl () ? DESKTOP_PREAMBLE : ES_PREAMBLE, source };
  GLuint shader = glCreateShader (stage);
  char message[1024] = "";

  glShaderSource (shader, G_N_ELEMENTS (parts), parts, NULL);
  glCompileShader (shader);
  glGetShaderInfoLog (shader, sizeof message, NULL, message);
  g_string_append (log, message);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

GLuint
ortho_gl_program_new (const char *vertex, const char *fragment, GError **error)
{
  if (epoxy_gl_version () < (epoxy_is_desktop_gl () ? 33 : 30))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("OpenGL 3.3 or OpenGL ES 3.0 is needed, but the graphics driver offers %s"),
                   (const char *) glGetString (GL_VERSION));
      return 0;
    }

  g_autoptr (GString) log = g_string_new (NULL);
  GLuint program = glCreateProgram ();
  GLint linked = GL_FALSE;
  char message[1024] = "";

  attach_shader (program, GL_VERTEX_SHADER, vertex, log);
  attach_shader (program, GL_FRAGMENT_SHADER, fragment, log);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  if (linked)
    return program;

  glGetProgramInfoLog (program, sizeof message, NULL, message);
  glDeleteProgram (program);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The graphics driver refused a shader: %s"),
               g_string_append (log, message)->str);
  return 0;
}

bool
ortho_gl_is_software (void)
{
  const char *name = (const char *) glGetString (GL_RENDERER);

  return name && (g_str_has_prefix (name, "llvmpipe") || g_str_has_prefix (name, "softpipe"));
}
