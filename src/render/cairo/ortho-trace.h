/* ortho-trace.h: curves as the lines and cubic Béziers that PDF, SVG and printers know. */
#pragma once

#include "ortho-flatten.h"

typedef struct OrthoTracer OrthoTracer;

struct OrthoTracer
{
  void (*move) (void *target, OrthoPoint to);
  void (*line) (void *target, OrthoPoint to);
  void (*cubic) (void *target, OrthoPoint first, OrthoPoint second, OrthoPoint to);
  void (*close) (void *target);
  void *target;
};

/* All stay within a twentieth of an output unit. */
void ortho_trace_points (const OrthoTracer *self, const OrthoPoint *points, guint count);
void ortho_trace_outline (const OrthoTracer *self, const OrthoOutline *outline);
void ortho_trace_curve (const OrthoTracer *self, const OrthoCurve *curve,
                        const OrthoTransform *transform);
void ortho_trace_region (const OrthoTracer *self, const OrthoRegion *region,
                         const OrthoTransform *transform);
