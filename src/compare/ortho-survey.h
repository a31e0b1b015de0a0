/* ortho-survey.h: one sheet of one revision, taken apart as far as comparing it needs. */
#pragma once

#include "ortho-revision.h"

/* One placed copy of a group. */
typedef struct
{
  guint32 parent; /* ORTHO_NONE for the sheet */
  guint column, row;
  const OrthoPrimitive *instance; /* in the parent's group */
  const OrthoGroup *group;
  OrthoTransform transform;
  OrthoBox window;
} OrthoCopy;

/* One placed primitive, with the marks up to the next piece's. */
typedef struct
{
  const OrthoPrimitive *primitive;
  OrthoResolved resolved;
  guint32 copy, part, first_mark;
} OrthoPiece;

typedef enum
{
  ORTHO_PART_PLAIN,
  ORTHO_PART_REFERENCE, /* has no pieces of its own, only other parts, which follow it */
  ORTHO_PART_FITTINGS,  /* what a reference has besides its block: attributes and a clip */
} OrthoPartKind;

/* One placed entity. */
typedef struct
{
  const OrthoEntity *entity;
  const OrthoBlock *block; /* that it is part of; NULL at the top level */
  const char *caption;     /* its first text, or NULL */
  OrthoResolved resolved;
  guint64 definition;             /* the key of a reference's block */
  OrthoBox box, differing;        /* around all of it, and around the marks that differ */
  guint32 parent, end;            /* parts up to @end lie inside it */
  guint32 first_mark, n_marks;    /* with those of the parts inside, like the next two */
  guint32 n_differing, n_twinned; /* a mark that only changed its style counts in both */
  guint32 partner, votes;         /* where most of its twins lie, on the other side */
  guint8 kind;                    /* OrthoPartKind */
  bool settled;                   /* it is accounted for in a change */
} OrthoPart;

typedef struct
{
  const OrthoRevision *revision;
  const OrthoSheet *sheet; /* or NULL, for nothing */
  OrthoTransform transform;
  double tolerance;
  bool through_viewports;
  OrthoJob *job;

  GArray *items;                           /* private: the top-level entities */
  double heaviest;                         /* private: instances with more marks stay whole */
  GArray *copies, *pieces, *parts, *marks; /* of what did not cancel */
} OrthoSurvey;

typedef struct
{
  bool handles_are_stable; /* entities that are the same have kept their handles */
  bool coarse;
  bool too_many; /* differ, so nothing was broken down */
} OrthoSurveyFindings;

/* The caller sets the first six fields of each. If the job is cancelled, the result is partial. */
OrthoSurveyFindings ortho_surveys_run (OrthoSurvey surveys[ORTHO_N_SIDES]);
void ortho_survey_clear (OrthoSurvey *self);

#define ortho_survey_copy(self, index) (&g_array_index ((self)->copies, OrthoCopy, index))
#define ortho_survey_piece(self, index) (&g_array_index ((self)->pieces, OrthoPiece, index))
#define ortho_survey_part(self, index) (&g_array_index ((self)->parts, OrthoPart, index))
#define ortho_survey_mark(self, index) (&g_array_index ((self)->marks, OrthoMark, index))

static inline guint
ortho_survey_end_of_piece (const OrthoSurvey *self, guint piece)
{
  return piece + 1 < self->pieces->len ? ortho_survey_piece (self, piece + 1)->first_mark
                                       : self->marks->len;
}

static inline bool
ortho_mark_differs (const OrthoMark *self, const OrthoSurvey *other)
{
  return self->twin == ORTHO_NONE || ortho_survey_mark (other, self->twin)->style != self->style;
}

/* Appends the OrthoChanges, whose strings go into @arena. */
void ortho_surveys_pair (OrthoSurvey surveys[ORTHO_N_SIDES], bool handles_are_stable,
                         GArray *changes, OrthoArena *arena);

/* The sheet's group, cut down to what differs from @other; NULL if nothing does. It lives in
 * @arena, and its OrthoIndexes are added to @indices. */
const OrthoGroup *ortho_survey_cut_out (const OrthoSurvey *self, const OrthoSurvey *other,
                                        OrthoArena *arena, GPtrArray *indices);
