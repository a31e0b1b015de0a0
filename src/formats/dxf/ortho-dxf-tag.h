/* ortho-dxf-tag.h: a group code with its value, which is converted only if someone asks. */
#pragma once

#include "ortho-traits.h"

#define DXF_N_CODES 10000

/* So many bytes may be read past the end of a value, the first of which is no digit. */
#define DXF_PADDING 128

/* What a group code holds, and how binary files store it. */
typedef enum
{
  DXF_TEXT, /* handles too, and every value of a text file */
  DXF_REAL,
  DXF_INT8,
  DXF_INT16,
  DXF_INT32,
  DXF_INT64,
  DXF_BYTES,
} DxfStorage;

typedef struct
{
  const char *value; /* in the scanner's buffer; not terminated */
  guint32 length;
  guint16 code;
  guint16 storage; /* DxfStorage */
} DxfTag;

/* Tags that lie together. */
typedef struct
{
  const DxfTag *begin, *end;
} DxfSpan;

DxfStorage dxf_code_storage (guint code);
bool dxf_code_is_handle (guint code);

/* Correctly rounded. NAN if it is no number. */
double dxf_tag_real (const DxfTag *self);
gint64 dxf_tag_integer (const DxfTag *self);
OrthoHandle dxf_tag_handle (const DxfTag *self);

/* Without white space at either end. */
DxfTag dxf_tag_trim (const DxfTag *self);

/* Whether its value is @name, whatever the letter case and padding. @self may be NULL. */
bool dxf_tag_is (const DxfTag *self, const char *name);

void dxf_tag_append_bytes (const DxfTag *self, GByteArray *bytes);

/* The first tag with @code, or the span's end. */
static inline const DxfTag *
dxf_span_find (DxfSpan span, guint code)
{
  while (span.begin < span.end && span.begin->code != code)
    span.begin++;
  return span.begin;
}

static inline guint
dxf_span_count (DxfSpan span, guint code)
{
  guint count = 0;

  for (; span.begin < span.end; span.begin++)
    count += span.begin->code == code;
  return count;
}

/* Cuts from @rest the next @part that starts with @code, up to where that code comes again. */
static inline bool
dxf_span_split (DxfSpan *rest, guint code, DxfSpan *part)
{
  part->begin = dxf_span_find (*rest, code);
  if (part->begin == rest->end)
    return false;
  rest->begin = part->end = dxf_span_find ((DxfSpan){ part->begin + 1, rest->end }, code);
  return true;
}

/* The first tag with @code and the value @name, or the span's end. */
const DxfTag *dxf_span_find_named (DxfSpan span, guint code, const char *name);
