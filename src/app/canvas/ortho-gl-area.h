/* ortho-gl-area.h: a GtkGLArea that is also fast where GL is software.
 * There, GTK's GL renderer spends tens of milliseconds on shading each frame of a large window,
 * and its cairo renderer is slow only at fetching a GL texture. So windows use cairo, and this
 * area hands it ready pixels. With a real GPU it is a plain GtkGLArea. */
#pragma once

#include <gtk/gtk.h>

#define ORTHO_TYPE_GL_AREA (ortho_gl_area_get_type ())
G_DECLARE_FINAL_TYPE (OrthoGlArea, ortho_gl_area, ORTHO, GL_AREA, GtkGLArea)
