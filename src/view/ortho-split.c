#include "ortho-split.h"

#define DIVIDER_WIDTH 2
#define GRAB_DISTANCE 5 /* from the middle of a divider */
#define MIN_CELL_SIZE 80

/* Where the divider starts, along an axis of @length. */
static double
divider_start (double length, double share)
{
  double least = MIN (MIN_CELL_SIZE, floor ((length - DIVIDER_WIDTH) / 2));

  return CLAMP (round (length * share - DIVIDER_WIDTH / 2.0), least,
                length - DIVIDER_WIDTH - least);
}

/* How far @pixel lies right of and below the middle of the dividers. */
static OrthoPoint
past_dividers (const OrthoSplit *self, OrthoPoint pixel)
{
  return ortho_point (pixel.x - divider_start (self->size.x, self->share.x) - DIVIDER_WIDTH / 2.0,
                      pixel.y - divider_start (self->size.y, self->share.y) - DIVIDER_WIDTH / 2.0);
}

static guint
count_columns (const OrthoSplit *self)
{
  return self->kind & ORTHO_SPLIT_SIDE_BY_SIDE ? 2 : 1;
}

guint
ortho_split_count (const OrthoSplit *self)
{
  return count_columns (self) * (self->kind & ORTHO_SPLIT_STACKED ? 2 : 1);
}

static void
take_side (double *start, double *end, double share, bool second)
{
  double divider = divider_start (*end, share);

  if (second)
    *start = divider + DIVIDER_WIDTH;
  else
    *end = divider;
  *end = MAX (*end, *start + 1);
}

OrthoBox
ortho_split_cell_box (const OrthoSplit *self, guint cell)
{
  OrthoBox box = { 0, 0, self->size.x, self->size.y };

  if (self->kind & ORTHO_SPLIT_SIDE_BY_SIDE)
    take_side (&box.x0, &box.x1, self->share.x, cell % 2);
  if (self->kind & ORTHO_SPLIT_STACKED)
    take_side (&box.y0, &box.y1, self->share.y, cell >= count_columns (self));
  return box;
}

guint
ortho_split_cell_at (const OrthoSplit *self, OrthoPoint pixel)
{
  OrthoPoint past = past_dividers (self, pixel);
  guint column = (self->kind & ORTHO_SPLIT_SIDE_BY_SIDE) && past.x >= 0;
  guint row = (self->kind & ORTHO_SPLIT_STACKED) && past.y >= 0;

  return row * count_columns (self) + column;
}

OrthoSplitKind
ortho_split_dividers_at (const OrthoSplit *self, OrthoPoint pixel)
{
  OrthoPoint past = past_dividers (self, pixel);

  return self->kind
         & ((fabs (past.x) <= GRAB_DISTANCE ? ORTHO_SPLIT_SIDE_BY_SIDE : 0)
            | (fabs (past.y) <= GRAB_DISTANCE ? ORTHO_SPLIT_STACKED : 0));
}

void
ortho_split_move_dividers (OrthoSplit *self, OrthoSplitKind dividers, OrthoPoint pixel)
{
  if (dividers & ORTHO_SPLIT_SIDE_BY_SIDE)
    self->share.x = CLAMP (pixel.x / self->size.x, 0, 1);
  if (dividers & ORTHO_SPLIT_STACKED)
    self->share.y = CLAMP (pixel.y / self->size.y, 0, 1);
}
