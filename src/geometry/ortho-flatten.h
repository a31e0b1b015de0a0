/* ortho-flatten.h: curves as chords, as fine as a window onto them needs. */
#pragma once

#include "ortho-stretches.h"

/* A reusable list of points, cut into rings or strands. All zeros is empty. */
typedef struct
{
  OrthoPoint *points;
  guint *ends; /* ring i is points ends[i - 1] up to, but without, ends[i] */
  guint n_points, n_rings;
  guint point_room, ring_room;
} OrthoOutline;

typedef struct
{
  OrthoTransform transform; /* applied first; the other fields are in its output units */
  double tolerance;         /* how far a chord may stray from the curve */

  /* Outside it chords may be as coarse as they like, but never cross it. So the work follows
   * what is visible, and what is inside or outside a loop stays right within the window. */
  OrthoBox window;

  OrthoStretches *stretches; /* or NULL */
} OrthoFlattener;

/* Makes room for @count more points and returns the first of them, which the caller fills. */
OrthoPoint *ortho_outline_extend (OrthoOutline *self, guint count);

static inline void
ortho_outline_add (OrthoOutline *self, OrthoPoint point)
{
  if (G_LIKELY (self->n_points < self->point_room))
    self->points[self->n_points++] = point;
  else
    *ortho_outline_extend (self, 1) = point;
}

static inline void
ortho_outline_reset (OrthoOutline *self)
{
  self->n_points = self->n_rings = 0;
}

static inline guint
ortho_outline_ring_start (const OrthoOutline *self, guint ring)
{
  return ring ? self->ends[ring - 1] : 0;
}

/* Ends the ring that the latest points form. Does nothing if there are none. */
void ortho_outline_end_ring (OrthoOutline *self);
void ortho_outline_clear (OrthoOutline *self);

/* By the even-odd rule. */
bool ortho_outline_contains (const OrthoOutline *self, OrthoPoint point);

/* Adds the points after the start of @segment, which is already in output units. */
void ortho_flatten_segment (const OrthoFlattener *self, const OrthoSegment *segment,
                            OrthoOutline *outline);

/* Adds every point, and for a closed curve the first again. Leaves the ring open. */
void ortho_flatten_curve (const OrthoFlattener *self, const OrthoCurve *curve,
                          OrthoOutline *outline);

/* Adds a ring for each loop, or at least for each that touches the window. */
void ortho_flatten_region (const OrthoFlattener *self, const OrthoRegion *region,
                           OrthoOutline *outline);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrthoOutline, ortho_outline_clear)
