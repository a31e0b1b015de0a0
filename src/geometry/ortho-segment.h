/* ortho-segment.h: the exact pieces that every curve is made of. Each kind stays itself
 * under an affine map, so nothing is approximated until it is drawn. */
#pragma once

#include "ortho-transform.h"

/* AutoCAD writes splines of degree 25 at most. */
#define ORTHO_MAX_DEGREE 25

/* The points center + u cos(a) + v sin(a), for a from start to start + sweep.
 * u and v need not be perpendicular, and sweep may be negative. */
typedef struct
{
  OrthoPoint center, u, v;
  double start, sweep;
} OrthoArc;

typedef struct
{
  guint degree;
  bool rational; /* if not, @weights is unset */
  OrthoPoint points[ORTHO_MAX_DEGREE + 1];
  double weights[ORTHO_MAX_DEGREE + 1]; /* positive */
} OrthoBezier;

typedef enum
{
  ORTHO_SEGMENT_LINE,
  ORTHO_SEGMENT_ARC,
  ORTHO_SEGMENT_BEZIER,
} OrthoSegmentKind;

/* Its parameter t runs from 0 at @start to 1 at @end. Large: make these on the stack. */
typedef struct
{
  OrthoSegmentKind kind;
  OrthoPoint start, end;
  union
  {
    OrthoArc arc;
    OrthoBezier bezier;
  };
} OrthoSegment;

static inline OrthoArc
ortho_arc_circular (OrthoPoint center, double radius, double start, double sweep)
{
  return (OrthoArc){ center, { radius, 0 }, { 0, radius }, start, sweep };
}

static inline OrthoPoint
ortho_arc_at_angle (const OrthoArc *self, double angle)
{
  return ortho_point_step (ortho_point_step (self->center, self->u, cos (angle)), self->v,
                           sin (angle));
}

static inline OrthoArc
ortho_arc_transform (const OrthoArc *self, const OrthoTransform *transform)
{
  return (OrthoArc){ ortho_transform_point (transform, self->center),
                     ortho_transform_vector (transform, self->u),
                     ortho_transform_vector (transform, self->v), self->start, self->sweep };
}

/* Whether it is part of a circle, whose radius is then the length of u. */
bool ortho_arc_is_circular (const OrthoArc *self);
OrthoBox ortho_arc_box (const OrthoArc *self);

/* Cuts @self at @t. Either half may be @self. */
void ortho_bezier_split (const OrthoBezier *self, double t, OrthoBezier *before,
                         OrthoBezier *after);

/* A line, or for a @bulge (the tangent of a quarter of the sweep) an arc. */
void ortho_segment_init_bulge (OrthoSegment *self, OrthoPoint start, OrthoPoint end, double bulge);
void ortho_segment_init_arc (OrthoSegment *self, const OrthoArc *arc);
void ortho_segment_transform (OrthoSegment *self, const OrthoTransform *transform);

/* Keeps the part from t = @from to t = @to, where @from < @to. */
void ortho_segment_trim (OrthoSegment *self, double from, double to);

OrthoPoint ortho_segment_at (const OrthoSegment *self, double t);

/* The derivative by t. */
OrthoPoint ortho_segment_tangent (const OrthoSegment *self, double t);

/* Tight, not merely around the control points. */
OrthoBox ortho_segment_box (const OrthoSegment *self);
double ortho_segment_length (const OrthoSegment *self);

/* The signed area that a line from @pole sweeps along the segment, counter-clockwise positive.
 * Summed around a loop it is the loop's area; a nearby @pole keeps the digits. */
double ortho_segment_area (const OrthoSegment *self, OrthoPoint pole);
