/* ortho-entity-reference.h: entities that show something stored elsewhere. */
#pragma once

#include "ortho-entity-text.h"

/* XCLIP. Only present while clipping is switched on. */
typedef struct
{
  const OrthoPoint *points; /* two are opposite corners of a rectangle */
  guint count;
  OrthoSpace to_block; /* from @points to the coordinates of the block's entities */
  bool inverted;       /* the inside is hidden */
} OrthoInsertClip;

/* What few references have. */
typedef struct
{
  const OrthoAttribute **attributes;
  const OrthoInsertClip *clip; /* or NULL */
  guint n_attributes;
  guint columns, rows; /* at least 1 */
  OrthoPoint spacing;
} OrthoInsertExtras;

typedef struct
{
  OrthoEntity entity;
  const OrthoBlock *block;
  const OrthoInsertExtras *extras; /* or NULL */
  OrthoVector position;            /* own coordinates */
  OrthoVector scale;
  double rotation;
} OrthoInsert;

/* How one layer differs in one viewport. */
typedef struct
{
  const OrthoLayer *layer;
  const OrthoLinetype *linetype; /* NULL if unchanged */
  OrthoColor color;              /* BYLAYER if unchanged, like the next two */
  gint16 lineweight, opacity;
  bool frozen;
} OrthoLayerOverride;

typedef struct
{
  OrthoEntity entity;
  OrthoPoint center, size; /* on the paper */
  OrthoPoint view_center;  /* from the target, in the view's plane */
  OrthoVector view_target, view_direction;
  double view_height, twist;
  const OrthoEntity *clip; /* its outline if that is no rectangle, or NULL */
  const OrthoLayerOverride *overrides;
  guint n_overrides;
  bool is_paper; /* the sheet's own view, which is not drawn */
  bool off, perspective;
} OrthoViewport;

typedef struct
{
  OrthoEntity entity;
  const char *path;               /* as stored; empty for a wipeout */
  OrthoVector position;           /* of the lower left corner */
  OrthoVector u, v;               /* one pixel along the bottom and up the side */
  OrthoPoint size;                /* pixels */
  const OrthoPoint *clip;         /* pixels, y down, with (-0.5, -0.5) at the top left corner */
  guint n_clip;                   /* 0 if clipping is off; 2 for opposite corners */
  int brightness, contrast, fade; /* 0 to 100; neutral are 50, 50 and 0 */
  bool hidden, clip_inverted, use_transparency;
} OrthoImage;
