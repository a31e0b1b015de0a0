/* ortho-entity-hatch.h: HATCH and MPOLYGON. All points are in own coordinates. */
#pragma once

#include "ortho-entity.h"

typedef enum
{
  ORTHO_HATCH_EDGE_POLYLINE,
  ORTHO_HATCH_EDGE_LINE,
  ORTHO_HATCH_EDGE_ARC, /* circular or elliptical */
  ORTHO_HATCH_EDGE_SPLINE,
} OrthoHatchEdgeKind;

typedef struct
{
  OrthoHatchEdgeKind kind;
  union
  {
    struct
    {
      const OrthoPoint *points;
      const double *bulges; /* or NULL */
      guint count;
    } polyline;
    OrthoPoint line[2];
    struct
    {
      OrthoPoint center, major_axis; /* (radius, 0) for a circle */
      double ratio;
      double start, end; /* true angles as DXF states them: negated if clockwise */
      bool clockwise;
    } arc;
    const OrthoNurbs *spline;
  };
} OrthoHatchEdge;

typedef struct
{
  const OrthoHatchEdge *edges;
  guint n_edges;
  bool external, outermost, text_box, open;
} OrthoHatchLoop;

/* A family of parallel lines, already scaled and turned. */
typedef struct
{
  double angle;
  OrthoPoint base;
  OrthoPoint offset;    /* from one line's base to the next one's */
  const double *dashes; /* as a linetype's lengths */
  guint n_dashes;
} OrthoPatternLine;

typedef struct
{
  const char *name; /* LINEAR, CYLINDER, INVSPHERICAL and so on */
  OrthoColor colors[2];
  double angle, shift, tint;
  bool one_color;
} OrthoHatchGradient;

typedef enum
{
  ORTHO_ISLANDS_NESTED,
  ORTHO_ISLANDS_OUTER,
  ORTHO_ISLANDS_IGNORED,
} OrthoIslandStyle;

typedef struct
{
  OrthoEntity entity;
  const char *pattern_name;
  const OrthoHatchLoop *loops;
  const OrthoPatternLine *lines;
  const OrthoHatchGradient *gradient; /* or NULL */
  guint n_loops, n_lines;
  double elevation, pattern_angle, pattern_scale;
  OrthoPoint offset;     /* of an MPOLYGON's loops */
  OrthoColor fill_color; /* an MPOLYGON's fill, or a pattern's backdrop; or ORTHO_COLOR_NONE */
  OrthoIslandStyle islands;
  bool solid;
} OrthoHatch;
