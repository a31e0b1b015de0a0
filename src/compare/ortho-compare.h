/* ortho-compare.h: what differs between two revisions of a drawing. What is drawn counts, within
 * a tolerance; order, direction, block names and handles do not.
 *
 * Entities that are plainly the same on both sides cancel by their fingerprints. The rest is
 * broken into marks (ortho-marks.h), which are matched one by one. Entities with marks left over
 * are then paired into changes (ortho-pairing.c). */
#pragma once

#include "ortho-walk.h"

typedef enum
{
  ORTHO_OLD,
  ORTHO_NEW,
  ORTHO_N_SIDES,
} OrthoSide;

typedef enum
{
  ORTHO_CHANGE_ADDED,
  ORTHO_CHANGE_REMOVED,
  ORTHO_CHANGE_CHANGED,
  ORTHO_N_CHANGE_KINDS,
} OrthoChangeKind;

typedef enum
{
  ORTHO_ASPECT_POSITION,
  ORTHO_ASPECT_SHAPE,
  ORTHO_ASPECT_TEXT,
  ORTHO_ASPECT_ATTRIBUTE,
  ORTHO_ASPECT_BLOCK,
  ORTHO_ASPECT_LAYER,
  ORTHO_ASPECT_COLOR,
  ORTHO_ASPECT_LINETYPE,
  ORTHO_ASPECT_LINEWEIGHT,
} OrthoAspect;

/* One way in which an entity changed. */
typedef struct
{
  OrthoAspect aspect;
  const char *tag;                   /* of an attribute; else NULL */
  const char *values[ORTHO_N_SIDES]; /* for people; both NULL if no short value shows it */
} OrthoDetail;

/* Names are those of the new drawing, unless the entity was removed. */
typedef struct
{
  OrthoChangeKind kind;
  guint n_details;
  const OrthoDetail *details;
  const char *type, *layer;
  const char *label; /* its text or its block's name; or NULL */
  const char *block; /* the block that it is part of; or NULL */
  OrthoHandle handle;
  OrthoBox box;     /* around what differs, old and new, in the new sheet's coordinates */
  OrthoBox place;   /* the same, without the old place of something that moved far */
  OrthoPoint shift; /* how far it moved */
} OrthoChange;

/* Changes that lie close together. */
typedef struct
{
  OrthoBox box;
  guint first, count; /* among the sheet's changes */
} OrthoChangeRegion;

typedef struct
{
  const OrthoSheet *sheets[ORTHO_N_SIDES]; /* one is NULL if the sheet was added or removed */
  OrthoTransform alignment;                /* from the old sheet's coordinates to the new one's */
  double tolerance;
  GArray *changes; /* OrthoChange, region by region */
  GArray *regions; /* OrthoChangeRegion, from the top down */
  guint counts[ORTHO_N_CHANGE_KINDS];
  bool coarse; /* there was too much to look into, so large blocks were compared as wholes */

  /* Cut down to what differs, to be drawn like a sheet's group. NULL if that is nothing. */
  const OrthoGroup *differences[ORTHO_N_SIDES];
} OrthoSheetComparison;

/* Never changes once made, so any thread may read it. */
typedef struct
{
  OrthoVisibility *visibilities[ORTHO_N_SIDES];
  OrthoSheetComparison *sheets; /* model space first */
  guint n_sheets;
  OrthoArena arena;   /* private */
  GPtrArray *indices; /* private */
} OrthoComparison;

/* All zeros gives the defaults. */
typedef struct
{
  const OrthoTransform *alignment; /* from the old model space to the new; or NULL */
  double tolerance;                /* drawing units; 0 to derive it from each sheet */
  bool through_viewports;          /* changes in model space count again on each sheet */
  OrthoJob *job;
} OrthoCompareOptions;

/* Entities on one sheet that are not plainly the same in both. Each takes about a kilobyte. */
#define ORTHO_MAX_DIFFERING 3000000

/* Hidden layers are left out. Blocks, and fails only if it is cancelled or past that limit. */
OrthoComparison *ortho_comparison_new (OrthoVisibility *old, OrthoVisibility *new,
                                       const OrthoCompareOptions *options, GError **error);
OrthoComparison *ortho_comparison_ref (OrthoComparison *self);
void ortho_comparison_unref (OrthoComparison *self);

/* For a sheet of either drawing; NULL for any other. */
const OrthoSheetComparison *ortho_comparison_find_sheet (const OrthoComparison *self,
                                                         const OrthoSheet *sheet);

/* The index of the region that holds a change. */
guint ortho_sheet_comparison_find_region (const OrthoSheetComparison *sheet, guint change);

/* The new sheet, or the old one if it was removed. */
static inline const OrthoSheet *
ortho_sheet_comparison_latest (const OrthoSheetComparison *self)
{
  return self->sheets[self->sheets[ORTHO_NEW] ? ORTHO_NEW : ORTHO_OLD];
}

/* Takes @old[i] onto @new[i]. One pair moves; two also turn and scale. False if the two points
 * of a side coincide. */
bool ortho_alignment_from_points (const OrthoPoint *old, const OrthoPoint *new, guint n_pairs,
                                  OrthoTransform *alignment);

/* Translated plain text: "INSERT “DOOR” on layer A-DOOR", and "moved by 10, 0; colour 1 → 3". */
char *ortho_change_describe_subject (const OrthoChange *self);
char *ortho_change_describe_details (const OrthoChange *self, double tolerance);

/* With no more digits than @tolerance warrants, and a decimal point in every locale. */
char *ortho_format_within (double value, double tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoComparison, ortho_comparison_unref)
