/* Exactly what the canvas shows, to the clipboard or to a PNG file. */
#include "ortho-canvas-private.h"
#include "ortho-gl-offscreen.h"

#include <glib/gi18n-lib.h>

cairo_surface_t *
ortho_canvas_take_screenshot (OrthoCanvas *self, GError **error)
{
  int width = lround (self->split.size.x * self->device_scale),
      height = lround (self->split.size.y * self->device_scale);
  cairo_surface_t *surface = NULL;
  OrthoGlTarget target = { 0 };

  if (self->gl_error || !self->has_size || !gtk_widget_get_realized (GTK_WIDGET (self->area)))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_INITIALIZED,
                           _ ("Nothing is being shown."));
      return NULL;
    }

  /* GTK may still be showing the area's own texture, so the frame is drawn again into another. */
  gtk_gl_area_make_current (self->area);
  if (ortho_gl_target_bind (&target, width, height, error)
      && ortho_canvas_render (self, true, error))
    surface = ortho_gl_read_pixels (width, height);
  ortho_gl_target_release (&target);
  return surface;
}

static void
report_failure (OrthoCanvas *self, const GError *error)
{
  g_autofree char *text = g_strdup_printf (_ ("The screenshot failed: %s"), error->message);

  g_signal_emit_by_name (self, "notice", text);
}

static GdkTexture *
take_texture (OrthoCanvas *self)
{
  g_autoptr (GError) error = NULL;
  cairo_surface_t *surface = ortho_canvas_take_screenshot (self, &error);

  if (!surface)
    {
      report_failure (self, error);
      return NULL;
    }

  int height = cairo_image_surface_get_height (surface),
      stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), (gsize) height * stride,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}

void
ortho_canvas_copy_screenshot (OrthoCanvas *self)
{
  g_autoptr (GdkTexture) texture = take_texture (self);

  if (!texture)
    return;
  gdk_clipboard_set_texture (gtk_widget_get_clipboard (GTK_WIDGET (self)), texture);
  g_signal_emit_by_name (self, "notice", _ ("Screenshot copied"));
}

static void
on_saved (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrthoCanvas) self = data;
  g_autoptr (GError) error = NULL;

  if (g_file_replace_contents_finish (G_FILE (file), result, NULL, &error))
    g_signal_emit_by_name (self, "notice", _ ("Screenshot saved"));
  else
    report_failure (self, error);
}

typedef struct
{
  OrthoCanvas *canvas;
  GdkTexture *texture;
} Saving;

static void
on_file_chosen (GtkFileChooser *chooser, int response, Saving *saving)
{
  if (response == GTK_RESPONSE_ACCEPT)
    {
      g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);
      g_autoptr (GBytes) png = gdk_texture_save_to_png_bytes (saving->texture);

      g_file_replace_contents_bytes_async (file, png, NULL, false, G_FILE_CREATE_NONE, NULL,
                                           on_saved, g_object_ref (saving->canvas));
    }
  g_object_unref (saving->canvas);
  g_object_unref (saving->texture);
  g_free (saving);
  g_object_unref (chooser);
}

void
ortho_canvas_save_screenshot (OrthoCanvas *self)
{
  GdkTexture *texture = take_texture (self);

  if (!texture)
    return;

  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _ ("Save Screenshot"), GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
      GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  g_autofree char *name = g_strconcat (*self->title ? self->title : _ ("Screenshot"), ".png", NULL);
  Saving saving = { g_object_ref (self), texture };

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), true);
  g_signal_connect (chooser, "response", G_CALLBACK (on_file_chosen),
                    g_memdup2 (&saving, sizeof saving));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
