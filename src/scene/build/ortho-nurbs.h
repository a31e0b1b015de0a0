/* ortho-nurbs.h: splines as chains of Bézier pieces, which are exact. */
#pragma once

#include "ortho-arena.h"
#include "ortho-curve.h"
#include "ortho-entity.h"

/* Sets @curve to @nurbs seen from the top after @space, allocated from @arena. It has no points if
 * @nurbs has none. False if its degree, knots or weights were not valid and had to be replaced. */
bool ortho_nurbs_to_curve (const OrthoNurbs *nurbs, const OrthoSpace *space, OrthoArena *arena,
                           OrthoCurve *curve);

/* A finite @polyline after @transform, as rational pieces of degree 2. */
OrthoCurve ortho_bulges_to_beziers (const OrthoCurve *polyline, const OrthoTransform *transform,
                                    OrthoArena *arena);
