/* ortho-contact.h: where exact segments come nearest to a point, and where they meet. */
#pragma once

#include "ortho-segment.h"

/* The most results for one call. A spline that winds more often than this loses the rest. */
#define ORTHO_MAX_CONTACTS 16

typedef struct
{
  double t[2]; /* on the first and the second segment */
  OrthoPoint point;
} OrthoCrossing;

/* The t at which the arc of @self reaches @angle; above 1 if it does not. */
double ortho_segment_find_angle (const OrthoSegment *self, double angle);

/* Each t at which the line from @point meets @self at a right angle. Returns their number. */
guint ortho_segment_find_feet (const OrthoSegment *self, OrthoPoint point, double *feet);

/* How far @point is from @self. @t, which may be NULL, gets the nearest place. */
double ortho_segment_distance (const OrthoSegment *self, OrthoPoint point, double *t);

/* Lines and arcs that graze each other within @tolerance meet once. Those that run along each
 * other do not meet at all. Returns the number of @crossings. */
guint ortho_segment_cross (const OrthoSegment *a, const OrthoSegment *b, double tolerance,
                           OrthoCrossing *crossings);

/* For qsort(). */
static inline int
ortho_compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}
