/* ortho-check.h: what would go wrong if a sheet's lines were sent to a cutter. */
#pragma once

#include "ortho-units.h"
#include "ortho-walk.h"

/* Of each kind, so many are listed. All are counted. */
#define ORTHO_MAX_FINDINGS 50000

typedef enum
{
  ORTHO_FINDING_OPEN_END,  /* of a curve, which touches no other */
  ORTHO_FINDING_DUPLICATE, /* it repeats segments of an earlier curve */
  ORTHO_FINDING_OVERLAP,   /* it runs along part of one */
  ORTHO_FINDING_ZERO_LENGTH,
  ORTHO_FINDING_STRAY, /* far from the rest */
  ORTHO_N_FINDING_KINDS,
} OrthoFindingKind;

typedef struct
{
  OrthoFindingKind kind;
  OrthoPoint point;
  OrthoBox box; /* for an open end, of the segment that it ends */
  const OrthoEntity *entity;
  const OrthoEntity *other; /* the one that is repeated or overlapped, or NULL */
  const OrthoLayer *layer;
} OrthoFinding;

typedef struct
{
  OrthoScene *scene;
  GArray *findings; /* OrthoFinding, by kind */
  guint totals[ORTHO_N_FINDING_KINDS];
  double tolerance; /* points so near are one */
  OrthoBox body;    /* around all but the strays */
  bool partial;     /* there was too much to check all of it */
} OrthoCheck;

/* Checks the sheet's own lines, not text, dimensions, hatches or what viewports show. A
 * @tolerance of 0 follows from @units and the size of the drawing. NULL if @job is cancelled. */
OrthoCheck *ortho_check_new (const OrthoVisibility *visibility, const OrthoSheet *sheet,
                             const OrthoUnits *units, double tolerance, OrthoJob *job);
void ortho_check_free (OrthoCheck *self);

/* The totals, and on further lines what was left out. */
char *ortho_check_summarize (const OrthoCheck *self);

/* Translated, such as "Open end". */
const char *ortho_finding_kind_get_name (OrthoFindingKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoCheck, ortho_check_free)
