/* ortho-find.h: searching what a drawing says, whatever its case, accents and formatting. */
#pragma once

#include "ortho-walk.h"

typedef enum
{
  ORTHO_MATCH_TEXT,
  ORTHO_MATCH_ATTRIBUTE, /* shown or invisible */
  ORTHO_MATCH_DIMENSION,
  ORTHO_MATCH_BLOCK,
  ORTHO_MATCH_LAYER,
} OrthoMatchKind;

typedef struct
{
  const char *text; /* the scene's */
  const OrthoLayer *layer;
  OrthoHandle handle;
  OrthoBox box;   /* on its sheet */
  guint32 folded; /* private */
  guint16 sheet;  /* an index into the scene's */
  guint8 kind;    /* OrthoMatchKind */
} OrthoMatch;

/* All that can be found on every sheet with some layers shown. It never changes, so any thread
 * may search it. Model space is not listed again for each viewport. */
typedef struct OrthoSearchIndex OrthoSearchIndex;

/* NULL if @job is cancelled. */
OrthoSearchIndex *ortho_search_index_new (OrthoVisibility *visibility, OrthoJob *job);
OrthoSearchIndex *ortho_search_index_ref (OrthoSearchIndex *self);
void ortho_search_index_unref (OrthoSearchIndex *self);

/* Whether blocks expand to more text than it holds. */
bool ortho_search_index_is_partial (const OrthoSearchIndex *self);

/* The OrthoMatches, owned by the index, that contain @query: first the texts that are @query and
 * no more, then the other texts, then blocks and layers. */
GPtrArray *ortho_search_index_find (const OrthoSearchIndex *self, const char *query);

/* @text as it is compared: lower case, without accents, and with single spaces. */
char *ortho_fold (const char *text);

/* By group number, whether it holds text at any depth. */
bool *ortho_flag_groups_with_text (const OrthoScene *scene);

/* "text", "attribute" and so on. */
const char *ortho_match_kind_get_id (OrthoMatchKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoSearchIndex, ortho_search_index_unref)
