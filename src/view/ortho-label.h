/* ortho-label.h: a text that follows an object, upright and at a constant size. */
#pragma once

#include "ortho-box.h"

/* Where there is no room for both, the higher one shows. */
typedef enum
{
  ORTHO_LABEL_BLOCK,
  ORTHO_LABEL_MARK, /* search hits, findings and changes */
  ORTHO_LABEL_NOTE,
  ORTHO_LABEL_MEASUREMENT,
  ORTHO_LABEL_SELECTION,
  ORTHO_LABEL_TOOL, /* what the tool in hand has to say */
  ORTHO_N_LABEL_PRIORITIES,
} OrthoLabelPriority;

typedef struct
{
  OrthoBox box;     /* of the object, in drawing units; a point is a box of no size */
  const char *text; /* plain UTF-8, never markup; it may have several lines */
  guint32 id;       /* the same in every frame, and unique within its priority */
  guint32 color;    /* 0xAARRGGBB; 0 for the usual colour of text */
  float weight;     /* within a priority, the heavier one is placed first */
  guint8 priority;  /* OrthoLabelPriority */
  bool filled;      /* on a plate of its colour, instead of in that colour with a halo */
  bool hidden;
} OrthoLabel;
