#include "ortho-gl-area.h"

#include "ortho-gl-offscreen.h"

#include "ortho-gl-program.h"

#include <malloc.h>

struct _OrthoGlArea
{
  GtkGLArea parent_instance;
  OrthoGlTarget target;
};

G_DEFINE_FINAL_TYPE (OrthoGlArea, ortho_gl_area, GTK_TYPE_GL_AREA)

static bool
has_software_gl (GdkDisplay *display)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);

  if (!context || !gdk_gl_context_realize (context, NULL))
    return false;
  gdk_gl_context_make_current (context);

  bool is_software = ortho_gl_is_software ();

  gdk_gl_context_clear_current ();
  return is_software;
}

static void
choose_window_renderer (GdkDisplay *display)
{
  /* GSK reads this key before its variable, which is not safe to set while workers run. */
  if (g_getenv ("GSK_RENDERER") || !has_software_gl (display))
    return;
  g_object_set_data (G_OBJECT (display), "gsk-renderer", (gpointer) "cairo");

#ifdef __GLIBC__
  /* Each frame allocates a few copies of the window. Keep those pages, not fault them in anew. */
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 64 << 20);
#endif
}

static void
ortho_gl_area_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  OrthoGlArea *self = ORTHO_GL_AREA (widget);
  GtkGLArea *area = GTK_GL_AREA (widget);
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  int width = gtk_widget_get_width (widget) * gtk_widget_get_scale_factor (widget);
  int height = gtk_widget_get_height (widget) * gtk_widget_get_scale_factor (widget);
  gboolean handled;

  gtk_gl_area_make_current (area);
  if (gtk_gl_area_get_error (area)
      || !GSK_IS_CAIRO_RENDERER (gtk_native_get_renderer (gtk_widget_get_native (widget)))
      || !ortho_gl_target_bind (&self->target, width, height, NULL))
    {
      GTK_WIDGET_CLASS (ortho_gl_area_parent_class)->snapshot (widget, snapshot);
      return;
    }
  g_signal_emit_by_name (self, "resize", width, height);
  g_signal_emit_by_name (self, "render", gtk_gl_area_get_context (area), &handled);

  /* Not a memory texture: GTK 4.8 takes each of its pixels through floats. */
  cairo_surface_t *pixels = ortho_gl_read_pixels (width, height);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);

  cairo_surface_set_device_scale (pixels, gtk_widget_get_scale_factor (widget),
                                  gtk_widget_get_scale_factor (widget));
  cairo_set_source_surface (cr, pixels, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (pixels);
}

static void
ortho_gl_area_unrealize (GtkWidget *widget)
{
  gtk_gl_area_make_current (GTK_GL_AREA (widget));
  ortho_gl_target_release (&ORTHO_GL_AREA (widget)->target);
  GTK_WIDGET_CLASS (ortho_gl_area_parent_class)->unrealize (widget);
}

static void
ortho_gl_area_class_init (OrthoGlAreaClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = ortho_gl_area_snapshot;
  GTK_WIDGET_CLASS (klass)->unrealize = ortho_gl_area_unrealize;

  /* The first area is made before its window is shown, which is when GTK picks a renderer. */
  choose_window_renderer (gdk_display_get_default ());
}

static void
ortho_gl_area_init (OrthoGlArea *self)
{
}
