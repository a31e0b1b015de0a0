#include "ortho-export.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

#include "ortho-cairo-sink.h"
#include "ortho-gl-offscreen.h"
#include "ortho-parallel.h"
#include "ortho-pdf.h"
#include "ortho-picture.h"

/* Rows of a picture that one thread paints at a time. */
#define BAND_HEIGHT 256

static const char *const endings[ORTHO_N_FORMATS] = { "pdf", "svg", "png" };

char *
ortho_format_rename (OrthoFormat format, const char *name, const char *suffix)
{
  const char *dot = strrchr (name, '.');
  int length = (int) (dot && dot > name ? (gsize) (dot - name) : strlen (name));

  return g_strdup_printf ("%.*s%s.%s", length, name, suffix, endings[format]);
}

bool
ortho_format_from_name (const char *name, OrthoFormat *format)
{
  const char *dot = strrchr (name, '.');

  for (OrthoFormat each = 0; each < ORTHO_N_FORMATS; each++)
    if (g_ascii_strcasecmp (dot ? dot + 1 : name, endings[each]) == 0)
      {
        *format = each;
        return true;
      }
  return false;
}

static bool
check_status (cairo_status_t status, GError **error)
{
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

static OrthoPoint
count_pixels (OrthoPoint paper, double pixels_per_mm)
{
  return ortho_point (fmax (round (paper.x * pixels_per_mm), 1),
                      fmax (round (paper.y * pixels_per_mm), 1));
}

bool
ortho_export_check_pixels (OrthoPoint paper, double pixels_per_mm, GError **error)
{
  OrthoPoint size = count_pixels (paper, pixels_per_mm);

  if (MAX (size.x, size.y) <= ORTHO_MAX_PICTURE_SIDE && size.x * size.y <= ORTHO_MAX_PICTURE_PIXELS)
    return true;
  g_set_error (
      error, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_LIMIT,
      _ ("A picture of %.0f × %.0f pixels is past the limit of %d on a side and %d million "
         "in all"),
      size.x, size.y, ORTHO_MAX_PICTURE_SIDE, ORTHO_MAX_PICTURE_PIXELS / 1000000);
  return false;
}

typedef struct
{
  const OrthoPrintout *printout;
  guint page;
  double pixels_per_mm;
  OrthoJob *job;
  guchar *pixels;
  int width, height, stride;
} Bands;

static void
paint_band (guint index, guint worker, gpointer data)
{
  const Bands *self = data;
  int top = (int) index * BAND_HEIGHT, height = MIN (BAND_HEIGHT, self->height - top);
  cairo_surface_t *band =
      cairo_image_surface_create_for_data (self->pixels + (gsize) top * self->stride,
                                           CAIRO_FORMAT_RGB24, self->width, height, self->stride);
  cairo_t *cr = cairo_create (band);
  OrthoCairoSink sink = ortho_cairo_sink_new (cr, false);

  cairo_translate (cr, 0, -top);
  ortho_printout_paint (self->printout, self->page, self->pixels_per_mm,
                        (OrthoBox){ 0, top, self->width, top + height },
                        self->job ? self->job->cancellable : NULL, &sink.sink);
  ortho_cairo_sink_finish (&sink);
  cairo_destroy (cr);
  cairo_surface_destroy (band);
}

cairo_surface_t *
ortho_export_rasterize (const OrthoPrintout *printout, guint page, double pixels_per_mm,
                        OrthoJob *job, GError **error)
{
  OrthoPoint paper = ortho_printout_get_plot (printout, page)->paper;
  OrthoPoint size = count_pixels (paper, pixels_per_mm);

  if (!ortho_export_check_pixels (paper, pixels_per_mm, error))
    return NULL;

  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, size.x, size.y);
  Bands bands = { printout,
                  page,
                  pixels_per_mm,
                  job,
                  cairo_image_surface_get_data (surface),
                  size.x,
                  size.y,
                  cairo_image_surface_get_stride (surface) };

  if (check_status (cairo_surface_status (surface), error))
    {
      ortho_parallel_for ((bands.height + BAND_HEIGHT - 1) / BAND_HEIGHT, paint_band, &bands);
      cairo_surface_mark_dirty (surface);
      if (!ortho_job_is_cancelled (job, error))
        return surface;
    }
  cairo_surface_destroy (surface);
  return NULL;
}

static cairo_surface_t *
rasterize_with_gl (const OrthoPrintout *printout, guint page, double pixels_per_mm, GError **error)
{
  OrthoPoint paper = ortho_printout_get_plot (printout, page)->paper;
  OrthoPoint size = count_pixels (paper, pixels_per_mm);
  OrthoPageView view = ortho_printout_view_page (printout, page, pixels_per_mm);
  OrthoTransform to_sheet = ORTHO_TRANSFORM_IDENTITY;
  cairo_surface_t *surface = NULL;

  if (!ortho_export_check_pixels (paper, pixels_per_mm, error))
    return NULL;

  g_autoptr (OrthoGlOffscreen) offscreen = ortho_gl_offscreen_new (size.x, size.y, false, error);

  if (!offscreen)
    return NULL;
  ortho_transform_invert (&view.frame.transform, &to_sheet);

  OrthoCamera camera = {
    .center = ortho_transform_point (&to_sheet, ortho_point_scale (size, 0.5)),
    .angle = -ortho_point_angle (view.frame.transform.x_axis),
    .half_extent = MIN (size.x, size.y) / 2 * ortho_transform_stretch (&to_sheet),
    .viewport = size,
  };
  OrthoPicture *picture = ortho_picture_new (NULL, NULL);

  ortho_picture_request (picture, &(OrthoPictureContent){ view.look, view.sheet, view.grid },
                         &camera, 1);
  ortho_picture_wait (picture);
  if (ortho_picture_draw (picture, error))
    surface = ortho_gl_read_pixels (size.x, size.y);
  ortho_picture_release_gl (picture);
  ortho_picture_free (picture);
  return surface;
}

static void
paint_vectors (const OrthoPrintout *printout, guint page, OrthoJob *job, OrthoSink *sink)
{
  OrthoPoint size = ortho_printout_view_page (printout, page, ORTHO_VECTOR_PIXELS_PER_MM).size;

  ortho_printout_paint (printout, page, ORTHO_VECTOR_PIXELS_PER_MM,
                        (OrthoBox){ 0, 0, size.x, size.y }, job ? job->cancellable : NULL, sink);
}

void
ortho_export_draw (const OrthoPrintout *printout, guint page, cairo_t *cr, OrthoJob *job)
{
  cairo_save (cr);
  cairo_scale (cr, 1. / ORTHO_VECTOR_PIXELS_PER_MM, 1. / ORTHO_VECTOR_PIXELS_PER_MM);

  OrthoCairoSink sink = ortho_cairo_sink_new (cr, true);

  paint_vectors (printout, page, job, &sink.sink);
  ortho_cairo_sink_finish (&sink);
  cairo_restore (cr);
}

static cairo_status_t
append_bytes (void *string, const unsigned char *data, unsigned int length)
{
  g_string_append_len (string, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static bool
write_png (const OrthoPrintout *printout, guint page, const OrthoExportOptions *options,
           GString *out, GError **error)
{
  cairo_surface_t *surface =
      options->use_gl
          ? rasterize_with_gl (printout, page, options->pixels_per_mm, error)
          : ortho_export_rasterize (printout, page, options->pixels_per_mm, options->job, error);

  if (!surface)
    return false;

  cairo_status_t status = cairo_surface_write_to_png_stream (surface, append_bytes, out);

  cairo_surface_destroy (surface);
  return check_status (status, error);
}

static bool
write_svg (const OrthoPrintout *printout, guint page, const OrthoExportOptions *options,
           GString *out, GError **error)
{
  OrthoPoint paper = ortho_printout_get_plot (printout, page)->paper;
  cairo_surface_t *surface =
      cairo_svg_surface_create_for_stream (append_bytes, out, paper.x, paper.y);

  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_MM);

  cairo_t *cr = cairo_create (surface);

  ortho_export_draw (printout, page, cr, options->job);
  cairo_destroy (cr);
  cairo_surface_finish (surface);

  cairo_status_t status = cairo_surface_status (surface);

  cairo_surface_destroy (surface);
  return check_status (status, error);
}

static bool
write_pdf (const OrthoPrintout *printout, guint first, const OrthoExportOptions *options,
           GString *out, GError **error)
{
  g_autoptr (OrthoPdf) pdf = ortho_pdf_new (out, ortho_printout_get_title (printout));
  guint n_pages = ortho_printout_count_pages (printout);

  for (guint page = first; page < n_pages && !ortho_job_is_cancelled (options->job, NULL); page++)
    {
      OrthoPoint size = ortho_printout_view_page (printout, page, ORTHO_VECTOR_PIXELS_PER_MM).size;

      paint_vectors (printout, page, options->job,
                     ortho_pdf_add_page (pdf, size, ORTHO_VECTOR_PIXELS_PER_MM));
      ortho_job_set_progress (options->job, (page + 1.) / n_pages);
    }
  return ortho_pdf_finish (pdf, error);
}

static char *
identify (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  return info ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

/* Also under another name, or behind a link. */
static bool
check_not_input (GFile *file, const GPtrArray *inputs, GError **error)
{
  g_autofree char *id = identify (file);

  for (guint i = 0; id && inputs && i < inputs->len; i++)
    {
      g_autofree char *other = identify (inputs->pdata[i]);

      if (g_strcmp0 (id, other) == 0)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                               _ ("That is the drawing itself, which is never written to"));
          return false;
        }
    }
  return true;
}

/* GIO's own replacing writes in place if the file is new or has other links. */
static bool
save (GFile *file, const GString *content, GError **error)
{
  const char *path = g_file_peek_path (file);

  return path ? g_file_set_contents_full (
             path, content->str, (gssize) content->len,
             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error)
              : g_file_replace_contents (file, content->str, content->len, NULL, FALSE,
                                         G_FILE_CREATE_NONE, NULL, NULL, error);
}

static guint
count_files (const OrthoPrintout *printout, OrthoFormat format)
{
  return format == ORTHO_FORMAT_PDF ? 1 : ortho_printout_count_pages (printout);
}

static GFile *
name_page (const OrthoPrintout *printout, GFile *target, OrthoFormat format, guint page)
{
  g_autoptr (GFile) folder = g_file_get_parent (target);
  g_autofree char *name = g_file_get_basename (target);
  g_autofree char *suffix = g_strdup_printf ("-%u", page + 1);
  g_autofree char *numbered = ortho_format_rename (format, name, suffix);

  return count_files (printout, format) > 1 && folder ? g_file_get_child (folder, numbered)
                                                      : g_object_ref (target);
}

bool
ortho_export (const OrthoPrintout *printout, GFile *target, const OrthoExportOptions *options,
              GError **error)
{
  static bool (*const writers[ORTHO_N_FORMATS]) (const OrthoPrintout *, guint,
                                                 const OrthoExportOptions *, GString *,
                                                 GError **) = { write_pdf, write_svg, write_png };
  guint n_files = count_files (printout, options->format);

  for (guint i = 0; i < n_files; i++)
    {
      g_autoptr (GFile) file = name_page (printout, target, options->format, i);
      g_autoptr (GString) content = g_string_new (NULL);

      if (!check_not_input (file, options->inputs, error)
          || !writers[options->format](printout, i, options, content, error)
          || ortho_job_is_cancelled (options->job, error) || !save (file, content, error))
        {
          g_autofree char *name = g_file_get_parse_name (file);

          g_prefix_error (error, _ ("Cannot write %s: "), name);
          return false;
        }
      ortho_job_set_progress (options->job, (i + 1.) / n_files);
    }
  return true;
}
