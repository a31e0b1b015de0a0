/* ortho-dwg-file.h: the container of a DWG file, opened to give the sections that a viewer needs.
 */
#pragma once

#include "ortho-dwg-bits.h"
#include "ortho-read.h"

typedef enum
{
  ORTHO_DWG_R13,
  ORTHO_DWG_R14,
  ORTHO_DWG_2000,
  ORTHO_DWG_2004,
  ORTHO_DWG_2007,
  ORTHO_DWG_2010,
  ORTHO_DWG_2013,
  ORTHO_DWG_2018,
} OrthoDwgVersion;

typedef enum
{
  ORTHO_DWG_SECTION_VARIABLES,
  ORTHO_DWG_SECTION_CLASSES,
  ORTHO_DWG_SECTION_MAP,
  ORTHO_DWG_SECTION_OBJECTS,
  ORTHO_DWG_SECTION_TEMPLATE,
  ORTHO_DWG_N_SECTIONS,
} OrthoDwgSectionId;

/* Empty if the file lacks it. ORTHO_DWG_SLACK bytes after it can be read. */
typedef struct
{
  const guint8 *bytes;
  gsize size;
  guint8 *owned; /* NULL where @bytes points into the file */
} OrthoDwgSection;

typedef struct
{
  const guint8 *bytes; /* borrowed */
  gsize size;
  OrthoDwgVersion version;
  const char *version_name; /* such as "AC1015" */
  guint code_page;          /* AutoCAD's own number for it */
  OrthoDwgSection sections[ORTHO_DWG_N_SECTIONS];
  bool damaged; /* some of the sections' bytes are lost or wrong */
} OrthoDwgFile;

/* @self must be all zeros, and needs clearing even if this fails. */
bool ortho_dwg_file_open (OrthoDwgFile *self, GBytes *bytes, OrthoJob *job, GError **error);
void ortho_dwg_file_clear (OrthoDwgFile *self);

/* Sets @error to say that nothing can be found in it, and returns false. */
bool ortho_dwg_file_refuse (const OrthoDwgFile *self, GError **error);
