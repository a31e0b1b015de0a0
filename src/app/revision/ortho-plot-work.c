#include "ortho-plot-work.h"

#include "ortho-export.h"

typedef struct
{
  OrthoPrintout *printout;
  OrthoPrintSubject subject;
  OrthoPlotSetup setup;
  OrthoBox window;
  guint page;
  double pixels;
} Work;

static void
free_work (gpointer data)
{
  g_autofree Work *self = data;

  ortho_printout_unref (self->printout);
  g_clear_pointer (&self->subject.visibility, ortho_visibility_unref);
  g_clear_pointer (&self->subject.comparison, ortho_comparison_unref);
}

static void
start (GTask *new_task, const Work *work, GTaskThreadFunc func)
{
  g_autoptr (GTask) task = new_task;

  ortho_printout_ref (work->printout);
  g_task_set_task_data (task, g_memdup2 (work, sizeof *work), free_work);
  g_task_run_in_thread (task, func);
}

static void
lay_out (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *self = data;
  GError *error = NULL;

  if (self->setup.window)
    self->setup.window = &self->window;
  if (ortho_printout_add_plots (self->printout, &self->subject, &self->setup, &error))
    g_task_return_pointer (task, ortho_printout_ref (self->printout),
                           (GDestroyNotify) ortho_printout_unref);
  else
    g_task_return_error (task, error);
}

void
ortho_lay_out_async (gpointer source, OrthoPrintout *printout, const OrthoPrintSubject *subject,
                     const OrthoPlotSetup *setup, GCancellable *cancellable,
                     GAsyncReadyCallback callback)
{
  Work work = { printout, *subject, *setup, setup->window ? *setup->window : ORTHO_BOX_EMPTY };

  ortho_visibility_ref (subject->visibility);
  if (subject->comparison)
    ortho_comparison_ref (subject->comparison);
  start (g_task_new (source, cancellable, callback, NULL), &work, lay_out);
}

/* White paper would not show on a light window. */
static void
draw_edge (cairo_surface_t *surface)
{
  cairo_t *cr = cairo_create (surface);

  cairo_rectangle (cr, 0, 0, cairo_image_surface_get_width (surface),
                   cairo_image_surface_get_height (surface));
  cairo_set_source_rgb (cr, 0.7, 0.7, 0.7);
  cairo_set_line_width (cr, 4);
  cairo_stroke (cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
}

static void
draw_preview (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Work *self = data;
  OrthoPoint paper = ortho_printout_get_plot (self->printout, self->page)->paper;
  GError *error = NULL;
  cairo_surface_t *surface =
      ortho_export_rasterize (self->printout, self->page, self->pixels / MAX (paper.x, paper.y),
                              &(OrthoJob){ cancellable }, &error);

  if (!surface)
    {
      g_task_return_error (task, error);
      return;
    }
  draw_edge (surface);

  int height = cairo_image_surface_get_height (surface),
      stride = cairo_image_surface_get_stride (surface);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);
  g_autoptr (GBytes) bytes = g_bytes_new_with_free_func (
      pixels, (gsize) height * stride, (GDestroyNotify) cairo_surface_destroy, surface);

  /* Cairo leaves the fourth byte of an opaque picture undefined. */
  for (gsize i = 0; i < (gsize) height * stride / 4; i++)
    pixels[i] |= 0xff000000;
  g_task_return_pointer (task,
                         gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                                 GDK_MEMORY_DEFAULT, bytes, stride),
                         g_object_unref);
}

void
ortho_preview_async (gpointer source, OrthoPrintout *printout, guint page, double pixels,
                     GCancellable *cancellable, GAsyncReadyCallback callback)
{
  start (g_task_new (source, cancellable, callback, NULL),
         &(Work){ .printout = printout, .page = page, .pixels = pixels }, draw_preview);
}
