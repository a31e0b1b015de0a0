#include "ortho-pdf.h"

#include "ortho-pdf-fonts.h"

#define POINTS_PER_MM (72 / 25.4)

/* Bytes of a page's content that are compressed and written at a time. */
#define CONTENT_CHUNK (1 << 20)

/* Lines of one pen share a path, up to this many: readers slow down on longer ones. */
#define MAX_STRANDS 64

#define UNKNOWN G_MAXUINT32

/* What the content has set. */
typedef struct
{
  guint32 stroke, fill, alpha;
  float width;
} State;

struct OrthoPdf
{
  OrthoSink sink;
  OrthoPdfFile file;
  OrthoPdfFonts *fonts;
  guint tree, resources, info;          /* object numbers */
  GString *pages, *shadings, *pictures; /* their references, as they will be listed */
  guint n_pages;
  GHashTable *bitmaps; /* to their object numbers */
  bool alphas[256];

  /* The page at hand. */
  GString *content, *chunks;
  OrthoTracer tracer;
  OrthoPoint size; /* points */
  State state;
  guint n_strands; /* in the path that is yet to be stroked */
};

static void
forget_state (OrthoPdf *self)
{
  self->state = (State){ UNKNOWN, UNKNOWN, UNKNOWN, -1 };
}

static void
write_content (OrthoPdf *self)
{
  g_string_append_printf (
      self->chunks, "%u 0 R ",
      ortho_pdf_file_add_stream (&self->file, "", self->content->str, self->content->len));
  g_string_truncate (self->content, 0);
}

static void
finish_path (OrthoPdf *self)
{
  if (self->n_strands > 0)
    g_string_append (self->content, "S\n");
  self->n_strands = 0;
  if (self->content->len >= CONTENT_CHUNK)
    write_content (self);
}

static void
set_alpha (OrthoPdf *self, guint32 alpha)
{
  if (self->state.alpha != alpha)
    g_string_append_printf (self->content, "/A%u gs\n", alpha);
  self->state.alpha = alpha;
  self->alphas[alpha] = true;
}

static void
set_color (OrthoPdf *self, guint32 *current, OrthoRgba color, const char *operation)
{
  set_alpha (self, color >> 24);
  if (*current == (color & 0xffffff))
    return;
  *current = color & 0xffffff;
  ortho_pdf_put_color (self->content, color);
  g_string_append (self->content, operation);
}

static void
take_pen (OrthoPdf *self, const OrthoPen *pen)
{
  if (self->n_strands > 0 && self->n_strands < MAX_STRANDS && self->state.width == pen->width
      && (self->state.alpha << 24 | self->state.stroke) == pen->color)
    return;
  finish_path (self);
  set_color (self, &self->state.stroke, pen->color, "RG\n");
  if (self->state.width != pen->width)
    {
      self->state.width = pen->width;
      ortho_pdf_put_real (self->content, ceil (pen->width * ORTHO_PDF_STEPS - 0.01));
      g_string_append (self->content, "w\n");
    }
}

static void
stroke (OrthoSink *sink, const OrthoPoint *points, guint count, const OrthoPen *pen)
{
  OrthoPdf *self = (OrthoPdf *) sink;

  take_pen (self, pen);
  ortho_trace_points (&self->tracer, points, count);
  self->n_strands++;
}

static void
stroke_curve (OrthoSink *sink, const OrthoCurve *curve, const OrthoTransform *transform,
              const OrthoPen *pen)
{
  OrthoPdf *self = (OrthoPdf *) sink;

  take_pen (self, pen);
  ortho_trace_curve (&self->tracer, curve, transform);
  self->n_strands++;
}

static void
speck (OrthoSink *sink, OrthoPoint center, double area, OrthoRgba color)
{
  stroke (sink, &center, 1, &(OrthoPen){ color, area > 2 ? 2 : 1 });
}

/* Maps a space of its own to pixels, from here to the next Q. */
static void
put_space (OrthoPdf *self, const OrthoTransform *to_pixels)
{
  OrthoTransform steps = { { ORTHO_PDF_STEPS, 0 }, { 0, ORTHO_PDF_STEPS } };
  OrthoTransform matrix = ortho_transform_compose (&steps, to_pixels);

  ortho_pdf_put_matrix (self->content, &matrix);
  g_string_append (self->content, "cm ");
}

static void
put_blend (GString *out, OrthoRgba from, OrthoRgba to)
{
  g_string_append (out, "<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [");
  ortho_pdf_put_color (out, from);
  g_string_append (out, "] /C1 [");
  ortho_pdf_put_color (out, to);
  g_string_append (out, "] >> ");
}

static guint
write_shading (OrthoPdf *self, const OrthoBrush *brush)
{
  g_autoptr (GString) body = g_string_new ("<< /ColorSpace /DeviceRGB /Extend [true true] ");

  g_string_append (body, brush->shape == ORTHO_GRADIENT_SPHERE
                             ? "/ShadingType 3 /Coords [0 0 0 0 0 1] /Function "
                             : "/ShadingType 2 /Coords [-1 0 1 0] /Function ");
  if (brush->shape == ORTHO_GRADIENT_LINEAR)
    put_blend (body, brush->color, brush->second_color);
  else if (brush->shape == ORTHO_GRADIENT_SPHERE)
    put_blend (body, brush->second_color, brush->color);
  else
    {
      g_string_append (
          body, "<< /FunctionType 3 /Domain [0 1] /Bounds [0.5] /Encode [0 1 0 1] /Functions [");
      put_blend (body, brush->color, brush->second_color);
      put_blend (body, brush->second_color, brush->color);
      g_string_append (body, "] >> ");
    }
  g_string_append (body, ">>");
  return ortho_pdf_file_add (&self->file, 0, body->str);
}

static void
begin_fill (OrthoPdf *self, const OrthoBrush *brush)
{
  finish_path (self);
  set_color (self, &self->state.fill, brush->color, "rg\n");
  if (brush->is_gradient)
    g_string_append (self->content, "q ");
}

static void
end_fill (OrthoPdf *self, const OrthoBrush *brush)
{
  OrthoTransform from_shape;

  if (brush->is_gradient && ortho_transform_invert (&brush->to_shape, &from_shape))
    {
      guint shading = write_shading (self, brush);

      g_string_append_printf (self->shadings, "/S%u %u 0 R ", shading, shading);
      g_string_append (self->content, brush->nonzero ? "W n " : "W* n ");
      put_space (self, &from_shape);
      g_string_append_printf (self->content, "/S%u sh\n", shading);
    }
  else
    g_string_append (self->content, brush->nonzero ? "f\n" : "f*\n");
  if (brush->is_gradient)
    g_string_append (self->content, "Q\n");
}

static void
fill (OrthoSink *sink, const OrthoOutline *outline, const OrthoBrush *brush)
{
  OrthoPdf *self = (OrthoPdf *) sink;

  begin_fill (self, brush);
  ortho_trace_outline (&self->tracer, outline);
  end_fill (self, brush);
}

static void
fill_region (OrthoSink *sink, const OrthoRegion *region, const OrthoTransform *transform,
             const OrthoBrush *brush)
{
  OrthoPdf *self = (OrthoPdf *) sink;

  begin_fill (self, brush);
  ortho_trace_region (&self->tracer, region, transform);
  end_fill (self, brush);
}

static guint
write_samples (OrthoPdf *self, const OrthoBitmap *bitmap, const guint8 *samples, guint channels,
               guint mask)
{
  g_autoptr (GString) entries = g_string_new (NULL);

  g_string_printf (entries,
                   "/Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /ColorSpace /%s ",
                   bitmap->width, bitmap->height, channels == 1 ? "DeviceGray" : "DeviceRGB");
  if (mask)
    g_string_append_printf (entries, "/SMask %u 0 R ", mask);
  return ortho_pdf_file_add_stream (&self->file, entries->str, samples,
                                    (gsize) bitmap->width * bitmap->height * channels);
}

static guint
write_bitmap (OrthoPdf *self, const OrthoBitmap *bitmap)
{
  gsize count = (gsize) bitmap->width * bitmap->height;
  g_autofree guint8 *colors = g_malloc (3 * count);
  g_autofree guint8 *alphas = g_malloc (count);
  bool opaque = true;

  for (gsize i = 0; i < count; i++)
    {
      guint32 pixel = bitmap->pixels[i], alpha = pixel >> 24;

      alphas[i] = alpha;
      opaque &= alpha == 255;
      for (int channel = 0; channel < 3; channel++)
        colors[3 * i + channel] = (pixel >> (16 - 8 * channel) & 0xff) * 255 / MAX (alpha, 1);
    }
  return write_samples (self, bitmap, colors, 3,
                        opaque ? 0 : write_samples (self, bitmap, alphas, 1, 0));
}

static void
image (OrthoSink *sink, const OrthoBitmap *bitmap, const OrthoTransform *to_bitmap, double opacity)
{
  OrthoPdf *self = (OrthoPdf *) sink;
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->bitmaps, bitmap));
  OrthoTransform from_square = { { bitmap->width, 0 },
                                 { 0, -bitmap->height },
                                 { 0, bitmap->height } };
  OrthoTransform from_bitmap;

  if (!ortho_transform_invert (to_bitmap, &from_bitmap))
    return;
  if (number == 0)
    {
      number = write_bitmap (self, bitmap);
      g_hash_table_insert (self->bitmaps, (gpointer) bitmap, GUINT_TO_POINTER (number));
      g_string_append_printf (self->pictures, "/I%u %u 0 R ", number, number);
    }
  from_square = ortho_transform_compose (&from_bitmap, &from_square);
  finish_path (self);
  set_alpha (self, (guint32) lround (255 * CLAMP (opacity, 0, 1)));
  g_string_append (self->content, "q ");
  put_space (self, &from_square);
  g_string_append_printf (self->content, "/I%u Do Q\n", number);
}

static void
push_clip (OrthoSink *sink, const OrthoOutline *outline)
{
  OrthoPdf *self = (OrthoPdf *) sink;

  finish_path (self);
  g_string_append (self->content, outline->n_rings > 0 ? "q " : "q 0 0 0 0 re ");
  ortho_trace_outline (&self->tracer, outline);
  g_string_append (self->content, "W* n\n");
}

static void
pop_clip (OrthoSink *sink)
{
  OrthoPdf *self = (OrthoPdf *) sink;

  finish_path (self);
  g_string_append (self->content, "Q\n");
  forget_state (self);
}

/* Readers differ on which colour the strokes of a glyph get, so both are set. */
static void
text (OrthoSink *sink, const OrthoTextRun *run, const OrthoTransform *transform,
      const OrthoPen *pen)
{
  OrthoPdf *self = (OrthoPdf *) sink;

  finish_path (self);
  set_color (self, &self->state.fill, pen->color, "rg\n");
  set_color (self, &self->state.stroke, pen->color, "RG\n");
  ortho_pdf_fonts_show (self->fonts, self->content, run, transform, pen->width);
}

OrthoPdf *
ortho_pdf_new (GString *out, const char *title)
{
  OrthoPdf *self = g_new0 (OrthoPdf, 1);
  g_autoptr (GString) info = g_string_new ("<< /Producer (Orthoscope) /Title ");

  self->sink = (OrthoSink){ .stroke = stroke,
                            .fill = fill,
                            .speck = speck,
                            .image = image,
                            .push_clip = push_clip,
                            .pop_clip = pop_clip,
                            .stroke_curve = stroke_curve,
                            .fill_region = fill_region,
                            .text = text };
  ortho_pdf_file_init (&self->file, out);
  self->fonts = ortho_pdf_fonts_new ();
  self->tree = ortho_pdf_file_reserve (&self->file);
  self->resources = ortho_pdf_file_reserve (&self->file);
  self->pages = g_string_new (NULL);
  self->shadings = g_string_new (NULL);
  self->pictures = g_string_new (NULL);
  self->bitmaps = g_hash_table_new (NULL, NULL);
  self->content = g_string_new (NULL);
  self->chunks = g_string_new (NULL);
  self->tracer = ortho_pdf_tracer (self->content);

  ortho_pdf_put_text (info, title, true);
  g_string_append (info, ">>");
  self->info = ortho_pdf_file_add (&self->file, 0, info->str);
  return self;
}

void
ortho_pdf_free (OrthoPdf *self)
{
  ortho_pdf_file_clear (&self->file);
  ortho_pdf_fonts_free (self->fonts);
  g_string_free (self->pages, TRUE);
  g_string_free (self->shadings, TRUE);
  g_string_free (self->pictures, TRUE);
  g_hash_table_unref (self->bitmaps);
  g_string_free (self->content, TRUE);
  g_string_free (self->chunks, TRUE);
  g_free (self);
}

static void
end_page (OrthoPdf *self)
{
  g_autoptr (GString) page = g_string_new (NULL);

  if (self->n_pages == 0)
    return;
  finish_path (self);
  g_string_append (self->content, "Q\n");
  write_content (self);
  g_string_printf (page, "<< /Type /Page /Parent %u 0 R /Resources %u 0 R /Contents [%s] ",
                   self->tree, self->resources, self->chunks->str);
  g_string_append (page, "/MediaBox [0 0 ");
  ortho_pdf_put_real (page, self->size.x);
  ortho_pdf_put_real (page, self->size.y);
  g_string_append (page, "] >>");
  g_string_append_printf (self->pages, "%u 0 R ", ortho_pdf_file_add (&self->file, 0, page->str));
  g_string_truncate (self->chunks, 0);
}

OrthoSink *
ortho_pdf_add_page (OrthoPdf *self, OrthoPoint size, double pixels_per_mm)
{
  double step = POINTS_PER_MM / pixels_per_mm / ORTHO_PDF_STEPS;

  end_page (self);
  self->n_pages++;
  self->size = ortho_point_scale (size, POINTS_PER_MM / pixels_per_mm);
  forget_state (self);
  g_string_append (self->content, "q ");
  ortho_pdf_put_matrix (self->content,
                        &(OrthoTransform){ { step, 0 }, { 0, -step }, { 0, self->size.y } });
  g_string_append (self->content, "cm 1 J 1 j\n");
  return &self->sink;
}

static void
write_resources (OrthoPdf *self)
{
  g_autoptr (GString) body = g_string_new ("<< /Font << ");

  ortho_pdf_fonts_write (self->fonts, &self->file, body);
  g_string_append_printf (body, ">>\n/Shading << %s>>\n/XObject << %s>>\n/ExtGState << ",
                          self->shadings->str, self->pictures->str);
  for (guint alpha = 0; alpha < G_N_ELEMENTS (self->alphas); alpha++)
    if (self->alphas[alpha])
      {
        g_string_append_printf (body, "/A%u << /CA ", alpha);
        ortho_pdf_put_real (body, alpha / 255.);
        g_string_append (body, "/ca ");
        ortho_pdf_put_real (body, alpha / 255.);
        g_string_append (body, ">> ");
      }
  g_string_append (body, ">> >>");
  ortho_pdf_file_add (&self->file, self->resources, body->str);
}

bool
ortho_pdf_finish (OrthoPdf *self, GError **error)
{
  end_page (self);
  write_resources (self);

  g_autofree char *tree =
      g_strdup_printf ("<< /Type /Pages /Count %u /Kids [%s] >>", self->n_pages, self->pages->str);

  /* Asks readers not to shrink the page when they print it, which would spoil its scale. */
  g_autofree char *catalog = g_strdup_printf (
      "<< /Type /Catalog /Pages %u 0 R /ViewerPreferences << /PrintScaling /None >> >>",
      self->tree);

  ortho_pdf_file_add (&self->file, self->tree, tree);
  ortho_pdf_file_end (&self->file, ortho_pdf_file_add (&self->file, 0, catalog), self->info);
  if (!self->file.error)
    return true;
  g_propagate_error (error, g_steal_pointer (&self->file.error));
  return false;
}
