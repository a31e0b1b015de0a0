/* ortho-count.h: how many copies of each block a sheet shows, and how much line on each layer. */
#pragma once

#include "ortho-units.h"
#include "ortho-walk.h"

/* Strings and layers are the scene's. */
typedef struct
{
  const char *name;
  const char *value; /* of the attribute that splits the count; empty if it has none */
  double copies;     /* a whole number, which nesting can take past any integer type */
} OrthoBlockCount;

typedef struct
{
  const OrthoLayer *layer;
  double length;
} OrthoLayerLength;

typedef struct
{
  OrthoScene *scene;
  char *tag;        /* that splits the count, or NULL */
  GArray *blocks;   /* OrthoBlockCount, by name and value */
  GArray *layers;   /* OrthoLayerLength, by name */
  GPtrArray *tags;  /* of all the attributes that were met, in order */
  bool approximate; /* too many stretched or clipped copies: some lengths are estimates */
} OrthoCount;

/* Counts the sheet's own content, not what its viewports show. Lengths leave out text,
 * dimensions, leaders and hatches. NULL if @job is cancelled. */
OrthoCount *ortho_count_new (const OrthoVisibility *visibility, const OrthoSheet *sheet,
                             const char *tag, OrthoJob *job);
void ortho_count_free (OrthoCount *self);

char *ortho_count_to_csv (const OrthoCount *self, const OrthoUnits *units);

/* The value of the attribute @tag of a block reference; empty if it has none or @tag is NULL. */
const char *ortho_insert_get_attribute (const OrthoInsert *insert, const char *tag);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoCount, ortho_count_free)
