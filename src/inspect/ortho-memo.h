/* ortho-memo.h: one thing that the user keeps about a drawing, and its form in JSON. */
#pragma once

#include "ortho-anchor.h"
#include "ortho-layers.h"
#include "ortho-measurement.h"

#include <json-glib/json-glib.h>

/* The ids of the memos that a drawing has only one of. */
#define ORTHO_MEMO_ID_UNITS "units"
#define ORTHO_MEMO_ID_LAYERS "layers"

typedef enum
{
  ORTHO_MEMO_NOTE,
  ORTHO_MEMO_MEASUREMENT,
  ORTHO_MEMO_VIEW,
  ORTHO_MEMO_LAYERS,
  ORTHO_MEMO_UNITS,
  ORTHO_N_MEMO_KINDS,
} OrthoMemoKind;

/* Only the field that is named after its kind is in use. */
typedef struct
{
  OrthoMemoKind kind;
  char *id;
  char *text;  /* what a note says, or a name; may be empty */
  char *sheet; /* by name; empty for model space */
  OrthoAnchor note;
  OrthoMeasurement measurement;
  struct
  {
    OrthoPoint center;
    double angle, half_extent;
  } view;
  OrthoLayerChanges layers;
  OrthoUnits units;
} OrthoMemo;

/* A NULL @id makes a new one, and a NULL @sheet is model space. */
OrthoMemo *ortho_memo_new (OrthoMemoKind kind, const char *id, const char *text,
                           const OrthoSheet *sheet);
OrthoMemo *ortho_memo_copy (const OrthoMemo *self);
void ortho_memo_free (OrthoMemo *self);

/* NULL if @scene has none of that name. */
const OrthoSheet *ortho_memo_get_sheet (const OrthoMemo *self, const OrthoScene *scene);

/* Those that a measurement is written in, given the @model's. */
OrthoUnits ortho_memo_get_units (const OrthoMemo *self, const OrthoScene *scene,
                                 const OrthoUnits *model);

JsonNode *ortho_memo_to_json (const OrthoMemo *self);

/* NULL if @node is not a memo of a known kind. */
OrthoMemo *ortho_memo_from_json (const char *id, JsonNode *node);

/* A row for each measurement among @memos. */
char *ortho_memos_to_csv (const GPtrArray *memos, const OrthoScene *scene, const OrthoUnits *units);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoMemo, ortho_memo_free)
