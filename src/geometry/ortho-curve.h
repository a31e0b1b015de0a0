/* ortho-curve.h: chains of segments, stored compactly, and the regions that they bound.
 * A curve borrows its arrays. */
#pragma once

#include "ortho-segment.h"

typedef enum
{
  ORTHO_CURVE_POLYLINE,
  ORTHO_CURVE_ARC,
  ORTHO_CURVE_BEZIERS, /* each piece starts on the last point of the one before */
} OrthoCurveKind;

typedef struct
{
  guint8 kind;   /* OrthoCurveKind */
  bool closed;   /* a polyline then has a segment from its last point to its first */
  guint8 degree; /* of Béziers */
  guint32 count; /* of points; for Béziers, pieces × degree + 1 */
  union
  {
    const OrthoPoint *points;
    const OrthoArc *arc;
  };
  union /* one for each point, or NULL */
  {
    const double *bulges;
    const double *weights;
  };
} OrthoCurve;

/* Curves end to end. Gaps between them, and from the last to the first, are bridged by lines. */
typedef struct
{
  const OrthoCurve *curves;
  guint n_curves;
} OrthoLoop;

/* What lies inside an odd number of the loops. */
typedef struct
{
  const OrthoLoop *loops;
  guint n_loops;
} OrthoRegion;

static inline OrthoCurve
ortho_curve_polyline (const OrthoPoint *points, const double *bulges, guint count, bool closed)
{
  return (OrthoCurve){ .kind = ORTHO_CURVE_POLYLINE,
                       .closed = closed,
                       .count = count,
                       .points = points,
                       .bulges = bulges };
}

static inline OrthoCurve
ortho_curve_arc (const OrthoArc *arc)
{
  return (OrthoCurve){ .kind = ORTHO_CURVE_ARC,
                       .closed = fabs (arc->sweep) >= ORTHO_TAU - 1e-12,
                       .arc = arc };
}

guint ortho_curve_n_segments (const OrthoCurve *self);
void ortho_curve_get_segment (const OrthoCurve *self, guint index, OrthoSegment *segment);

/* The tight box of the curve after @transform, which may be NULL. */
OrthoBox ortho_curve_box (const OrthoCurve *self, const OrthoTransform *transform);

/* The length after @transform, which may be NULL. */
double ortho_curve_length (const OrthoCurve *self, const OrthoTransform *transform);

/* False if a number in it is NaN or infinite. */
bool ortho_curve_is_finite (const OrthoCurve *self);

OrthoBox ortho_region_box (const OrthoRegion *self, const OrthoTransform *transform);
