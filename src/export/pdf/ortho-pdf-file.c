#include "ortho-pdf-file.h"

/* Higher levels take twice the time, to save a tenth of the size. */
#define COMPRESSION_LEVEL 1

void
ortho_pdf_file_init (OrthoPdfFile *self, GString *out)
{
  *self = (OrthoPdfFile){ out, g_array_new (FALSE, TRUE, sizeof (guint64)) };
  ortho_pdf_file_reserve (self);
  g_string_append_printf (self->out, "%%PDF-1.6\n%%\xb5\xed\xae\xfb\n");
}

void
ortho_pdf_file_clear (OrthoPdfFile *self)
{
  g_array_unref (self->offsets);
  g_clear_error (&self->error);
}

guint
ortho_pdf_file_reserve (OrthoPdfFile *self)
{
  return g_array_set_size (self->offsets, self->offsets->len + 1)->len - 1;
}

static guint
begin_object (OrthoPdfFile *self, guint number)
{
  if (number == 0)
    number = ortho_pdf_file_reserve (self);
  g_array_index (self->offsets, guint64, number) = self->out->len;
  g_string_append_printf (self->out, "%u 0 obj\n", number);
  return number;
}

guint
ortho_pdf_file_add (OrthoPdfFile *self, guint number, const char *body)
{
  number = begin_object (self, number);
  g_string_append_printf (self->out, "%s\nendobj\n", body);
  return number;
}

guint
ortho_pdf_file_add_stream (OrthoPdfFile *self, const char *entries, const void *data, gsize size)
{
  g_autoptr (GZlibCompressor) compressor =
      g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, COMPRESSION_LEVEL);
  gsize room = size + size / 4 + 128, read = 0, length = 0; /* more than zlib can need */
  g_autofree char *packed = g_malloc (room);
  guint number = begin_object (self, 0);

  if (!self->error)
    g_converter_convert (G_CONVERTER (compressor), data, size, packed, room,
                         G_CONVERTER_INPUT_AT_END, &read, &length, &self->error);
  g_string_append_printf (self->out,
                          "<< %s/Filter /FlateDecode /Length %" G_GSIZE_FORMAT " >>\nstream\n",
                          entries, length);
  g_string_append_len (self->out, packed, (gssize) length);
  g_string_append_printf (self->out, "\nendstream\nendobj\n");
  return number;
}

void
ortho_pdf_file_end (OrthoPdfFile *self, guint catalog, guint info)
{
  guint64 start = self->out->len;

  g_string_append_printf (self->out, "xref\n0 %u\n0000000000 65535 f \n", self->offsets->len);
  for (guint i = 1; i < self->offsets->len; i++)
    g_string_append_printf (self->out, "%010" G_GUINT64_FORMAT " 00000 n \n",
                            g_array_index (self->offsets, guint64, i));
  g_string_append_printf (
      self->out,
      "trailer\n<< /Size %u /Root %u 0 R /Info %u 0 R >>\nstartxref\n%" G_GUINT64_FORMAT
      "\n%%%%EOF\n",
      self->offsets->len, catalog, info, start);
}

/* Writes backwards, ending before @end, and returns the start. */
static inline char *
format_whole (char *end, guint64 value)
{
  do
    *--end = (char) ('0' + value % 10);
  while ((value /= 10) > 0);
  return end;
}

/* Seven digits or more. PDF has no exponents, and its readers' integers have 32 bits. */
void
ortho_pdf_put_real (GString *out, double value)
{
  char text[40], *end = text + sizeof text, *start = end;
  double size = fmin (fabs (value), 2e9);
  int decimals = 0;

  for (; decimals < 12 && size < 1e6; decimals++)
    size *= 10;

  guint64 digits = (guint64) llrint (size);

  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;
  *--start = ' ';
  for (int i = 0; i < decimals; i++, digits /= 10)
    *--start = (char) ('0' + digits % 10);
  if (decimals > 0)
    *--start = '.';
  start = format_whole (start, digits);
  if (value < 0)
    *--start = '-';
  g_string_append_len (out, start, end - start);
}

void
ortho_pdf_put_matrix (GString *out, const OrthoTransform *matrix)
{
  const OrthoPoint rows[] = { matrix->x_axis, matrix->y_axis, matrix->origin };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      ortho_pdf_put_real (out, rows[i].x);
      ortho_pdf_put_real (out, rows[i].y);
    }
}

void
ortho_pdf_put_color (GString *out, guint32 rgb)
{
  for (int shift = 16; shift >= 0; shift -= 8)
    ortho_pdf_put_real (out, round ((rgb >> shift & 0xff) / 0.255) / 1000);
}

void
ortho_pdf_put_text (GString *out, const char *text, bool with_byte_order_mark)
{
  g_autofree gunichar2 *units = g_utf8_to_utf16 (text, -1, NULL, NULL, NULL);

  g_string_append (out, with_byte_order_mark ? "<FEFF" : "<");
  for (guint i = 0; units && units[i]; i++)
    g_string_append_printf (out, "%04X", units[i]);
  g_string_append (out, "> ");
}

static inline char *
format_coordinate (char *end, double value)
{
  double steps = fmin (fabs (value) * ORTHO_PDF_STEPS, 2e9);

  *--end = ' ';
  end = format_whole (end, (guint64) lrint (steps));
  if (value < 0)
    *--end = '-';
  return end;
}

static inline void
put_operation (GString *out, const OrthoPoint *points, guint count, char operation)
{
  char text[80], *end = text + sizeof text, *start = end;

  *--start = '\n';
  *--start = operation;
  while (count-- > 0)
    start = format_coordinate (format_coordinate (start, points[count].y), points[count].x);
  g_string_append_len (out, start, end - start);
}

static void
put_move (void *out, OrthoPoint to)
{
  put_operation (out, &to, 1, 'm');
}

static void
put_line (void *out, OrthoPoint to)
{
  put_operation (out, &to, 1, 'l');
}

static void
put_cubic (void *out, OrthoPoint first, OrthoPoint second, OrthoPoint to)
{
  put_operation (out, (OrthoPoint[]){ first, second, to }, 3, 'c');
}

static void
put_close (void *out)
{
  put_operation (out, NULL, 0, 'h');
}

OrthoTracer
ortho_pdf_tracer (GString *out)
{
  return (OrthoTracer){ put_move, put_line, put_cubic, put_close, out };
}
