/* ortho-drawing.h: a drawing as its file states it. A reader fills it, and after that it never
 * changes, so any thread may read it. */
#pragma once

#include "ortho-arena.h"
#include "ortho-entity-annotation.h"
#include "ortho-entity-hatch.h"
#include "ortho-entity-reference.h"
#include "ortho-report.h"

typedef struct
{
  const char *format;   /* "DXF", "binary DXF" or "DWG" */
  const char *version;  /* such as "AC1015"; empty if not stated */
  const char *encoding; /* the one that was used, as iconv names it */
  int units;            /* INSUNITS: 0 none, 1 inches, 2 feet, 4 mm, 5 cm, 6 m and so on */
  int length_format, length_precision; /* LUNITS, LUPREC */
  bool metric;                         /* MEASUREMENT */
  OrthoVector base;                    /* INSBASE */
  double linetype_scale;
  double text_size;
  int point_mode;     /* PDMODE */
  double point_size;  /* PDSIZE */
  int attribute_mode; /* ATTMODE: 0 none shown, 1 as each says, 2 all */
  bool fill;          /* FILLMODE */
  bool show_lineweights;
  bool wipeout_frames, image_frames, clip_frames;
  OrthoDimStyle dimensions; /* the header's DIM variables */
} OrthoHeader;

typedef enum
{
  ORTHO_TABLE_LAYERS,       /* OrthoLayer */
  ORTHO_TABLE_LINETYPES,    /* OrthoLinetype */
  ORTHO_TABLE_TEXT_STYLES,  /* OrthoTextStyle */
  ORTHO_TABLE_DIM_STYLES,   /* OrthoDimStyle */
  ORTHO_TABLE_MLINE_STYLES, /* OrthoMLineStyle */
  ORTHO_TABLE_BLOCKS,       /* OrthoBlock */
  ORTHO_N_TABLES,
} OrthoTable;

typedef struct
{
  OrthoHeader header;
  GPtrArray *tables[ORTHO_N_TABLES];
  OrthoBlock *model_space;
  GPtrArray *layouts; /* OrthoLayout: model space, then the sheets in tab order */
  OrthoReport *report;
  OrthoTraitsTable *traits;
  struct OrthoDrawingStore *store; /* private */
} OrthoDrawing;

/* With default settings, layer 0, the three standing linetypes, the text style Standard and an
 * empty model space, which is the block *Model_Space. */
OrthoDrawing *ortho_drawing_new (void);
OrthoDrawing *ortho_drawing_ref (OrthoDrawing *self);
void ortho_drawing_unref (OrthoDrawing *self);

/* The record called @name in any letter case, or NULL. */
gconstpointer ortho_drawing_find (const OrthoDrawing *self, OrthoTable table, const char *name);

/* Text for people: each application's name on a line, then its values, indented. Or NULL. */
const char *ortho_drawing_get_extended_data (const OrthoDrawing *self, const OrthoEntity *entity);

/* For readers, which may call these from several threads. */

/* Finds the record, or adds an undeclared one with default values. */
gpointer ortho_drawing_ensure (OrthoDrawing *self, OrthoTable table, const char *name);

/* The same for a record that the file defines, which then has this spelling and @handle. */
gpointer ortho_drawing_declare (OrthoDrawing *self, OrthoTable table, const char *name,
                                OrthoHandle handle);

/* Declares a record even if @name is empty or taken, as for shape files and anonymous blocks. */
gpointer ortho_drawing_append (OrthoDrawing *self, OrthoTable table, const char *name);

/* Borrows @text, and returns the value for OrthoEntity's extended_data. */
guint32 ortho_drawing_add_extended_data (OrthoDrawing *self, const char *text);

/* A sheet with default settings, owned by the drawing. Model space always has its layout already,
 * which is returned. */
OrthoLayout *ortho_drawing_add_layout (OrthoDrawing *self, const char *name,
                                       const OrthoBlock *block);

/* Keeps what a reader allocated from @arena for as long as the drawing lives. */
void ortho_drawing_adopt (OrthoDrawing *self, OrthoArena *arena);

/* A reader's last step: puts the sheets in tab order, and undeclared records in an order that does
 * not depend on which thread met them first. */
void ortho_drawing_sort (OrthoDrawing *self);

/* Layer 0 and everything BYLAYER. */
OrthoTraits ortho_drawing_default_traits (const OrthoDrawing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoDrawing, ortho_drawing_unref)
