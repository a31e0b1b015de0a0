/* ortho-tables.h: the named things that entities refer to.
 * In all of the model, strings are UTF-8 and never NULL unless marked, and angles are radians. */
#pragma once

#include "ortho-traits.h"

typedef struct OrthoEntity OrthoEntity;
typedef struct OrthoBlock OrthoBlock;

/* The start of every table record. */
typedef struct
{
  const char *name;
  OrthoHandle handle;
  guint index;   /* its place in its table */
  bool declared; /* false if the file only refers to it, and it holds defaults */
} OrthoRecord;

struct OrthoLayer
{
  OrthoRecord record; /* layer 0 has index 0 */
  const OrthoLinetype *linetype;
  OrthoColor color;
  gint16 lineweight;
  gint16 opacity;
  bool off, frozen, locked, unplotted;
};

typedef struct
{
  OrthoRecord record;
  const char *font_file, *big_font_file;
  const char *family; /* of an outline font; may be empty */
  double height;      /* 0 if each text has its own */
  double width_factor, oblique;
  bool bold, italic, vertical, is_shape_file;
} OrthoTextStyle;

typedef struct
{
  double length; /* positive a dash, negative a gap, 0 a dot */

  /* A text or shape that is placed where this element ends, if @style is not NULL. */
  const OrthoTextStyle *style;
  const char *text; /* NULL for a shape */
  guint shape;
  OrthoPoint offset;
  double scale, rotation;
  bool absolute_rotation;
} OrthoLinetypeElement;

/* The indices of the linetypes that every drawing has. */
enum
{
  ORTHO_LINETYPE_BY_LAYER,
  ORTHO_LINETYPE_BY_BLOCK,
  ORTHO_LINETYPE_CONTINUOUS,
};

struct OrthoLinetype
{
  OrthoRecord record;
  const char *description;
  const OrthoLinetypeElement *elements;
  guint n_elements;
};

/* Fields are named after the DIM variables, without that prefix. */
typedef struct
{
  OrthoRecord record;
  const char *post, *apost;
  double scale, asz, exo, dli, exe, rnd, dle, tp, tm, fxl, jogang, txt, cen, tsz;
  double altf, lfac, tvp, tfac, gap, altrnd;
  int tol, lim, tih, toh, se1, se2, tad, zin, azin, arcsym, alt, altd, tofl, sah, tix, soxd;
  int adec, dec, tdec, altu, alttd, aunit, frac, lunit, dsep, tmove, just, sd1, sd2, tolj, tzin;
  int altz, alttz, atfit, fxlon, tfill, lwd, lwe;
  OrthoColor clrd, clre, clrt, tfillclr;
  const OrthoTextStyle *txsty;
  const OrthoBlock *ldrblk, *blk, *blk1, *blk2; /* NULL is the closed, filled arrow */
  const OrthoLinetype *ltype, *ltex1, *ltex2;   /* NULL is BYBLOCK */
} OrthoDimStyle;

typedef struct
{
  double offset;
  OrthoColor color;
  const OrthoLinetype *linetype;
} OrthoMLineElement;

typedef struct
{
  bool square, inner_arcs, round;
} OrthoMLineCap;

typedef struct
{
  OrthoRecord record;
  const OrthoMLineElement *elements;
  guint n_elements;
  OrthoColor fill; /* or ORTHO_COLOR_NONE */
  bool show_miters;
  OrthoMLineCap start_cap, end_cap;
} OrthoMLineStyle;

struct OrthoBlock
{
  OrthoRecord record; /* its handle is that of the block record */
  OrthoVector base;
  const OrthoEntity **entities; /* in draw order, with any draw-order table applied */
  guint n_entities;
  const char *xref_path;     /* NULL unless it is an external reference */
  bool is_overlay;           /* an external reference that is not passed on when nested */
  const OrthoBlock *dynamic; /* the dynamic block that this anonymous one is a state of, or NULL */
  int units;                 /* as OrthoHeader's */
};

/* Model space, or a sheet of paper. */
typedef struct
{
  const char *name;
  const OrthoBlock *block;
  int tab_order;
  OrthoPoint paper_size; /* mm, before @quarter_turns; 0 if not stated */
  double margin_left, margin_bottom, margin_right, margin_top; /* mm */
  OrthoPoint plot_origin;                                      /* mm */
  int quarter_turns;
  bool in_inches;
  double paper_units, drawing_units; /* the plot scale: so many mm or inches for so many units */
  OrthoBox limits;                   /* may be empty */
  bool scale_linetypes_on_paper;     /* PSLTSCALE */
} OrthoLayout;
