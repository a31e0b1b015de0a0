/* ortho-split.h: how the canvas is divided into cells. In whole logical pixels, y down. */
#pragma once

#include "ortho-box.h"

#define ORTHO_MAX_CELLS 4

/* Flags: each stands for a divider. Cells count in reading order. */
typedef enum
{
  ORTHO_SPLIT_NONE = 0,
  ORTHO_SPLIT_SIDE_BY_SIDE = 1,
  ORTHO_SPLIT_STACKED = 2,
  ORTHO_SPLIT_FOUR = 3,
} OrthoSplitKind;

typedef struct
{
  OrthoSplitKind kind;
  OrthoPoint size;  /* of the canvas */
  OrthoPoint share; /* where the dividers lie, from 0 to 1 */
} OrthoSplit;

guint ortho_split_count (const OrthoSplit *self);
OrthoBox ortho_split_cell_box (const OrthoSplit *self, guint cell);

/* The nearest cell, for a pixel that is in none. */
guint ortho_split_cell_at (const OrthoSplit *self, OrthoPoint pixel);

/* The dividers that are near enough to @pixel to be grabbed. */
OrthoSplitKind ortho_split_dividers_at (const OrthoSplit *self, OrthoPoint pixel);

/* Every cell keeps a size that can be used. */
void ortho_split_move_dividers (OrthoSplit *self, OrthoSplitKind dividers, OrthoPoint pixel);
