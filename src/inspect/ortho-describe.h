/* ortho-describe.h: what there is to say about selected entities. */
#pragma once

#include "ortho-items.h"
#include "ortho-units.h"

/* Plain, translated text. */
typedef struct
{
  char *name;
  char *value; /* NULL for a heading */
} OrthoProperty;

/* In model units if the items are seen through a viewport. A block reference has neither. */
typedef struct
{
  double length;
  double area; /* of closed curves and fills */
} OrthoTotals;

OrthoTotals ortho_item_get_totals (const OrthoItem *item);

/* Such as "CIRCLE" or "INSERT Door". */
char *ortho_item_get_title (const OrthoItem *item);

/* OrthoProperty: everything about one item, or the totals of several. @units are the model's.
 * NULL if @job is cancelled. */
GArray *ortho_describe (const OrthoItems *items, const OrthoUnits *units, OrthoJob *job);

/* A line for each, with a tab between name and value. */
char *ortho_properties_to_text (const GArray *properties);
