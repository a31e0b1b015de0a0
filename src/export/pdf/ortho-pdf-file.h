/* ortho-pdf-file.h: the syntax of PDF 1.6: numbered objects, compressed streams and paths. */
#pragma once

#include <gio/gio.h>

#include "ortho-trace.h"

typedef struct
{
  GString *out;
  GArray *offsets; /* guint64, by object number */
  GError *error;   /* the first one */
} OrthoPdfFile;

void ortho_pdf_file_init (OrthoPdfFile *self, GString *out);
void ortho_pdf_file_clear (OrthoPdfFile *self);

/* A number for an object that is yet to be written. */
guint ortho_pdf_file_reserve (OrthoPdfFile *self);

/* @number is a reserved one, or 0 for a new one. Both return the object's number. */
guint ortho_pdf_file_add (OrthoPdfFile *self, guint number, const char *body);
guint ortho_pdf_file_add_stream (OrthoPdfFile *self, const char *entries, const void *data,
                                 gsize size);
void ortho_pdf_file_end (OrthoPdfFile *self, guint catalog, guint info);

/* Each of these is followed by a space. */
void ortho_pdf_put_real (GString *out, double value);
void ortho_pdf_put_matrix (GString *out, const OrthoTransform *matrix);
void ortho_pdf_put_color (GString *out, guint32 rgb);

/* UTF-16 in hexadecimal, so that no text can be taken for syntax. */
void ortho_pdf_put_text (GString *out, const char *text, bool with_byte_order_mark);

/* Path coordinates are written as whole numbers, so many to a unit of the tracer. */
#define ORTHO_PDF_STEPS 50

OrthoTracer ortho_pdf_tracer (GString *out);
