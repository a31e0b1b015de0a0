/* ortho-entity-text.h: text entities. Their strings are UTF-8 with \U+ and \M+ escapes
 * resolved, and still hold their %% and MTEXT formatting codes. */
#pragma once

#include "ortho-entity.h"

typedef enum
{
  ORTHO_ALIGN_LEFT,
  ORTHO_ALIGN_CENTER,
  ORTHO_ALIGN_RIGHT,
  ORTHO_ALIGN_ALIGNED,
  ORTHO_ALIGN_MIDDLE,
  ORTHO_ALIGN_FIT,
} OrthoHorizontalAlign;

typedef enum
{
  ORTHO_VALIGN_BASELINE,
  ORTHO_VALIGN_BOTTOM,
  ORTHO_VALIGN_MIDDLE,
  ORTHO_VALIGN_TOP,
} OrthoVerticalAlign;

typedef struct
{
  OrthoEntity entity;
  const char *text;
  const OrthoTextStyle *style;
  OrthoPoint position, anchor; /* own coordinates; @anchor is @position if not stated */
  double elevation, height, rotation, width_factor, oblique;
  guint8 horizontal; /* OrthoHorizontalAlign */
  guint8 vertical;   /* OrthoVerticalAlign */
  bool backward, upside_down;
} OrthoText;

typedef struct
{
  guint count;
  double width, gutter;
  double height;         /* of each column, where @heights has none; 0 if not stated */
  const double *heights; /* @count of them, or NULL */
  bool reversed;
} OrthoMTextColumns;

typedef struct
{
  OrthoEntity entity;
  const char *text;
  const OrthoTextStyle *style;
  const OrthoMTextColumns *columns; /* NULL too where each column is an entity of its own */
  OrthoVector position;
  OrthoVector direction; /* of a line of text; zero if the file gives @rotation instead */
  double rotation;       /* in own coordinates */
  double height;
  double width;           /* to wrap at; 0 for none */
  OrthoPoint stored_size; /* of its text in the author's font; 0 if not stated */
  double line_spacing;    /* a factor */
  double mask_scale;      /* the mask's border is (this - 1) × height */
  OrthoColor mask;        /* NONE, BACKGROUND or a colour */
  guint8 attachment;      /* 1 top left, 2 top centre, to 9 bottom right */
  bool exact_spacing, framed, vertical;
} OrthoMText;

typedef struct
{
  OrthoText text;
  const char *tag;
  const OrthoMText *mtext; /* takes the place of @text in a multi-line attribute; or NULL */
  bool invisible, constant;
} OrthoAttribute;

typedef struct
{
  OrthoEntity entity;
  const char *name;            /* DXF names the shape, */
  const OrthoTextStyle *style; /* and DWG gives its file (else NULL) */
  guint number;                /* and number */
  OrthoVector position;        /* own coordinates */
  double size, rotation, width_factor, oblique;
} OrthoShape;
