/* ortho-dxf-scanner.h: bytes to records. A record is a tag with group code 0, which names it, and
 * the tags up to the next such. Each thread has its own scanner over the same file. */
#pragma once

#include "ortho-dxf-tag.h"
#include "ortho-source.h"

#define DXF_NOWHERE G_MAXUINT64

/* One record, which has to be in memory whole, may be so large. */
#define DXF_MAX_RECORD_MIB 512
#define DXF_MAX_RECORD_TAGS 32000000

typedef enum
{
  DXF_FORM_TEXT,
  DXF_FORM_BINARY,
  DXF_FORM_OLD_BINARY, /* group codes have one byte, as before R13 */
} DxfForm;

/* What the scanners of one file share. */
typedef struct
{
  const OrthoSource *source;
  OrthoJob *job;
  DxfForm form;
  char line_end;
  bool marked_utf8; /* by a byte order mark */
  guint start;      /* of the first group code */
  gsize bytes_read; /* atomic, like the rest */
  gint read_errno;
  gint oversized; /* a record is past the limits */
} DxfInput;

/* Records that were passed over because they are not well formed. */
typedef struct
{
  guint64 count, first_offset;
} DxfDamage;

typedef struct
{
  DxfSpan record; /* valid until the next step */
  DxfDamage damage;

  /* The rest is private. */
  DxfInput *input;
  char *buffer;
  gsize size, capacity;
  guint64 offset;       /* of the buffer in the file */
  guint64 expected_end; /* little is read past this at a time */
  bool at_end;          /* the buffer reaches the end of the file */
  DxfTag *tags;
  guint32 *starts; /* indices into @tags */
  gsize n_tags, tag_capacity, n_starts, next_start;
} DxfScanner;

/* Sets the form, the line end and the start. False if this is not DXF. */
bool dxf_input_detect (DxfInput *self, const guint8 *head, gsize size);

/* Whether reading has to stop: it failed or was cancelled. @error may be NULL. */
bool dxf_input_failed (DxfInput *self, GError **error);

bool dxf_input_is_utf8 (const DxfInput *self);

/* The number of the line that holds the byte at @offset. */
guint64 dxf_input_line_at (const DxfInput *self, guint64 offset);

void dxf_scanner_init (DxfScanner *self, DxfInput *input);
void dxf_scanner_clear (DxfScanner *self);

/* The next record will be the one at @offset, where a group code starts. */
void dxf_scanner_seek (DxfScanner *self, guint64 offset, guint64 expected_end);

/* The same for any @offset in a text file: the next record is the first that starts after it.
 * False if none starts before @expected_end. */
bool dxf_scanner_seek_near (DxfScanner *self, guint64 offset, guint64 expected_end);

/* False at the end. The file's last record may be cut short, so it counts only if it is an end
 * marker. */
bool dxf_scanner_next (DxfScanner *self);

/* Where the current record starts. */
guint64 dxf_scanner_tell (const DxfScanner *self);

/* Whether the current record starts at @offset or later. */
static inline bool
dxf_scanner_has_reached (const DxfScanner *self, guint64 offset)
{
  return self->offset + self->size > offset && dxf_scanner_tell (self) >= offset;
}

/* @later was found further on in the file. */
static inline void
dxf_damage_add (DxfDamage *self, DxfDamage later)
{
  if (self->count == 0)
    self->first_offset = later.first_offset;
  self->count += later.count;
}
