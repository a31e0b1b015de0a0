/* ortho-gl-program.h: shaders that serve GL 3.3 and GLES 3.0 from one source. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>
#include <stdbool.h>

/* Compiles and links two sources, which have no #version line or default precision, for the
 * current context. Returns 0 on failure. */
GLuint ortho_gl_program_new (const char *vertex, const char *fragment, GError **error);

/* Whether the current context draws on the processor. */
bool ortho_gl_is_software (void);
