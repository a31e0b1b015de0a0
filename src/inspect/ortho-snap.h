/* ortho-snap.h: the exact point that the pointer means, and the lines around it. */
#pragma once

#include "ortho-pieces.h"

/* Among points that are about as near, the earlier kind wins. */
typedef enum
{
  ORTHO_SNAP_END,
  ORTHO_SNAP_INTERSECTION,
  ORTHO_SNAP_CENTER,
  ORTHO_SNAP_MIDDLE,
  ORTHO_SNAP_QUADRANT,
  ORTHO_SNAP_PERPENDICULAR,
  ORTHO_SNAP_NEAREST,
  ORTHO_SNAP_NONE,
} OrthoSnapKind;

typedef struct
{
  OrthoPoint point;
  double radius;
  const OrthoPoint *from;   /* where a perpendicular starts, or NULL */
  const OrthoPoint *center; /* of an arc that the pointer passed over, or NULL */
} OrthoSnapRequest;

/* In the sheet's coordinates. */
typedef struct
{
  OrthoSnapKind kind;
  OrthoPoint point;
  const OrthoPrimitive *viewport; /* through which the point is seen, or NULL */

  /* The nearest segment within the radius, if there is one. */
  bool has_segment;
  OrthoSegment segment;
  double t;
  const OrthoPrimitive *segment_viewport;
} OrthoSnap;

void ortho_snap (const OrthoVisibility *visibility, const OrthoSheet *sheet,
                 const OrthoSnapRequest *request, OrthoSnap *snap);

/* Translated, such as "Midpoint". NULL for none. */
const char *ortho_snap_kind_get_name (OrthoSnapKind kind);

/* How far it is from @point to the first line in @direction, which has length 1. Annotations
 * do not count. INFINITY if there is none within @limit. */
double ortho_reach (const OrthoVisibility *visibility, const OrthoSheet *sheet, OrthoPoint point,
                    OrthoPoint direction, double limit);
