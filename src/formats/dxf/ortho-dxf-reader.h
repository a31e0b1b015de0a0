/* ortho-dxf-reader.h: one thread's view of a file. It has some tags in focus, at first a whole
 * record, and answers for the first of them that has a given group code. */
#pragma once

#include "ortho-decoder.h"
#include "ortho-dxf-scanner.h"
#include "ortho-links.h"
#include "ortho-parallel.h"

typedef struct DxfReader DxfReader;

/* Entities that follow each other in one block. */
typedef struct
{
  OrthoBlock *block;
  const OrthoEntity **entities;
  guint count;
} DxfRun;

/* What the readers of one file share. */
typedef struct
{
  DxfInput input;
  OrthoDrawing *drawing;
  OrthoLinks *links;
  OrthoTraits default_traits;
  const OrthoTextStyle *standard_style;
  DxfReader *readers[ORTHO_MAX_WORKERS]; /* each made when it is first needed */

  const char *code_page;
  bool encoding_is_given; /* by the user */
  GMutex encoding_lock;
  const char *encoding; /* NULL until it is known or needed */

  /* For the thread that leads. */
  GHashTable *blocks_by_handle;
  GHashTable *defined_blocks;
  GHashTable *sheet_blocks; /* those that have a layout */
  GArray *runs;             /* DxfRun, in the order of the file */
  DxfDamage damage;
  bool has_entities_section;
} DxfFile;

/* What a name in the file stands for. */
typedef struct
{
  gconstpointer meaning;
  guint32 kind, length;
  char bytes[112];
} DxfKnownName;

struct DxfReader
{
  DxfFile *file;
  DxfScanner scanner;
  bool has_record;
  DxfSpan focus;
  DxfSpan embedded, extended; /* the ends of the record, which are out of focus */
  double elevation;           /* the z of an old entity's points */
  double default_widths[2];   /* of the vertices of a POLYLINE */

  OrthoArena arena;      /* passes to the drawing */
  OrthoArena spare;      /* freed with the reader */
  OrthoDecoder *decoder; /* NULL until a string is not ASCII */
  OrthoDecoder *utf8_decoder;
  GString *joined, *decoded, *tag_texts;
  GArray *tags, *vertices, *numbers;
  GPtrArray *attributes, *entities;
  OrthoTraitsCache traits;
  DxfKnownName names[512];
  gconstpointer long_name; /* stands in for a name too long to remember */

  /* By group code, an index into @focus. Old entries stay, and are told by not leading to the code.
   */
  guint32 first[DXF_N_CODES];
};

DxfReader *dxf_file_get_reader (DxfFile *self, guint worker);
void dxf_reader_free (DxfReader *self);

/* Steps to the next record and sets has_record, which it returns. */
static inline bool
dxf_next (DxfReader *self)
{
  return self->has_record = dxf_scanner_next (&self->scanner);
}

static inline bool
dxf_record_is (const DxfReader *self, const char *name)
{
  return self->has_record && dxf_tag_is (self->scanner.record.begin, name);
}

void dxf_focus (DxfReader *self, DxfSpan span);

/* The record without its embedded object and extended data. */
void dxf_focus_record (DxfReader *self);

/* NULL if no tag in focus has @code. */
static inline const DxfTag *
dxf_find (const DxfReader *self, guint code)
{
  guint32 index = self->first[code];

  return index < (gsize) (self->focus.end - self->focus.begin)
                 && self->focus.begin[index].code == code
             ? &self->focus.begin[index]
             : NULL;
}

/* The part of the focus from the first tag with @code on; empty if there is none. */
static inline DxfSpan
dxf_from (const DxfReader *self, guint code)
{
  const DxfTag *tag = dxf_find (self, code);

  return (DxfSpan){ tag ? tag : self->focus.end, self->focus.end };
}

static inline double
dxf_real (const DxfReader *self, guint code, double absent)
{
  const DxfTag *tag = dxf_find (self, code);

  return tag ? dxf_tag_real (tag) : absent;
}

/* Files state degrees. */
static inline double
dxf_angle (const DxfReader *self, guint code)
{
  return dxf_real (self, code, 0) * ORTHO_DEGREE;
}

static inline int
dxf_integer (const DxfReader *self, guint code, int absent)
{
  const DxfTag *tag = dxf_find (self, code);

  return tag ? (int) dxf_tag_integer (tag) : absent;
}

static inline OrthoHandle
dxf_handle (const DxfReader *self, guint code)
{
  const DxfTag *tag = dxf_find (self, code);

  return tag ? dxf_tag_handle (tag) : 0;
}

/* @code is that of x. */
static inline OrthoPoint
dxf_point (const DxfReader *self, guint code)
{
  return ortho_point (dxf_real (self, code, 0), dxf_real (self, code + 10, 0));
}

static inline OrthoVector
dxf_position (const DxfReader *self, guint code)
{
  return ortho_vector_at (dxf_point (self, code), dxf_real (self, code + 20, self->elevation));
}

static inline OrthoVector
dxf_vector (const DxfReader *self, guint code, OrthoVector absent)
{
  if (!dxf_find (self, code) && !dxf_find (self, code + 10) && !dxf_find (self, code + 20))
    return absent;
  return ortho_vector_at (dxf_point (self, code), dxf_real (self, code + 20, 0));
}

#define DXF_ZERO ((OrthoVector){ 0, 0, 0 })
#define DXF_RIGHT ((OrthoVector){ 1, 0, 0 })

/* The true colour under @rgb_code, or else the index under @index_code. */
OrthoColor dxf_color (const DxfReader *self, guint index_code, guint rgb_code, OrthoColor absent);

/* All values in focus that have @code, in the arena. */
double *dxf_reals (DxfReader *self, guint code, guint *count);
OrthoPoint *dxf_points (DxfReader *self, guint code, guint *count);
OrthoVector *dxf_vectors (DxfReader *self, guint code, guint *count);

/* In the arena. Empty if @tag is NULL, or the code is absent. */
const char *dxf_keep_string (DxfReader *self, const DxfTag *tag);
const char *dxf_string (DxfReader *self, guint code);

/* Without padding, and valid until the next string is read. */
const char *dxf_name (DxfReader *self, const DxfTag *tag);

/* The name of a block, with R12's names for the two spaces replaced by today's. */
const char *dxf_block_name (DxfReader *self, const DxfTag *tag);

/* The record of @table that the tag with @code names, or @absent. */
gconstpointer dxf_table_record (DxfReader *self, OrthoTable table, guint code,
                                gconstpointer absent);

/* A place to remember what @tag means as a name of this @kind; it holds NULL if that is not known.
 * The kinds below ORTHO_N_TABLES are taken. Valid until the next call. */
gconstpointer *dxf_recall (DxfReader *self, guint kind, const DxfTag *tag);

/* The OrthoTags for @span, valid until the next call. */
const GArray *dxf_convert_tags (DxfReader *self, DxfSpan span);
