/* dwg-writer.h: writes small DWG files for the tests, in every version.
 *
 * Fields are words such as "bs=3", "bd=1,2,0" (three of them), "tv=Hello", "h=0x10" or "b*4=0",
 * named by the specification's codes. "bl=1@2004-" is written from 2004 on, "b=1@-2000" up to
 * 2000, and "rl=0@2000-2007" in between. A tilde in a text is a space. */
#pragma once

#include "ortho-dwg-file.h"

/* Handles of the sample's tables. */
#define DWG_LAYER_0 0x10
#define DWG_MODEL_SPACE 0x1f

typedef struct
{
  OrthoDwgVersion version;
  GByteArray *objects;
  GArray *map;
  bool packed;          /* whether pages are compressed */
  guint64 exaggeration; /* added to the size that each section claims, from 2004 on */
} DwgWriter;

DwgWriter *dwg_writer_new (OrthoDwgVersion version);
void dwg_writer_free (DwgWriter *self);

/* The bits of some fields, followed by ORTHO_DWG_SLACK zeros that its length includes. */
GByteArray *dwg_encode (OrthoDwgVersion version, const char *fields);

/* Handles must rise. @fields follow the common ones. An entity is on layer 0, in the block or
 * entity @owner, and is followed by the one with the next handle. */
void dwg_writer_object (DwgWriter *self, guint type, guint handle, guint owner, const char *fields);
void dwg_writer_entity (DwgWriter *self, guint type, guint handle, guint owner, const char *fields);

/* @fields are all that follows its own handle. The word "size" marks where R13 and R14 have it. */
void dwg_writer_raw (DwgWriter *self, guint type, guint handle, const char *fields);

/* Tables, a sheet, and one entity of most types. */
void dwg_writer_add_sample (DwgWriter *self);

GBytes *dwg_writer_finish (DwgWriter *self);

/* In dwg-container.c. */
GByteArray *dwg_pack_2004 (const guint8 *bytes, gsize size);
GByteArray *dwg_pack_2007 (const guint8 *bytes, gsize size);
void dwg_append_number (GByteArray *out, guint64 value, guint size);

/* Where the objects start in a file of 2000 or earlier, from whose start their offsets count. */
#define DWG_FLAT_OBJECTS_AT 0x60

GBytes *dwg_wrap (const DwgWriter *writer, GByteArray *const *sections);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwgWriter, dwg_writer_free)
