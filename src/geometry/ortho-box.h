/* ortho-box.h: boxes along the axes. */
#pragma once

#include "ortho-point.h"

/* Further out than any drawing: the reach of an endless line. Small enough for a float. */
#define ORTHO_FAR 1e30

typedef struct
{
  double x0, y0, x1, y1;
} OrthoBox;

#define ORTHO_BOX_EMPTY ((OrthoBox){ INFINITY, INFINITY, -INFINITY, -INFINITY })
#define ORTHO_BOX_ALL ((OrthoBox){ -ORTHO_FAR, -ORTHO_FAR, ORTHO_FAR, ORTHO_FAR })

static inline bool
ortho_box_is_empty (OrthoBox box)
{
  return !(box.x0 <= box.x1 && box.y0 <= box.y1);
}

static inline OrthoBox
ortho_box_union (OrthoBox a, OrthoBox b)
{
  return (OrthoBox){ MIN (a.x0, b.x0), MIN (a.y0, b.y0), MAX (a.x1, b.x1), MAX (a.y1, b.y1) };
}

static inline OrthoBox
ortho_box_intersection (OrthoBox a, OrthoBox b)
{
  return (OrthoBox){ MAX (a.x0, b.x0), MAX (a.y0, b.y0), MIN (a.x1, b.x1), MIN (a.y1, b.y1) };
}

static inline OrthoBox
ortho_box_include (OrthoBox box, OrthoPoint point)
{
  return ortho_box_union (box, (OrthoBox){ point.x, point.y, point.x, point.y });
}

static inline OrthoBox
ortho_box_between (OrthoPoint a, OrthoPoint b)
{
  return ortho_box_include ((OrthoBox){ a.x, a.y, a.x, a.y }, b);
}

static inline OrthoBox
ortho_box_of_points (const OrthoPoint *points, gsize count)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (gsize i = 0; i < count; i++)
    box = ortho_box_include (box, points[i]);
  return box;
}

static inline OrthoBox
ortho_box_grow (OrthoBox box, double margin)
{
  return (OrthoBox){ box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin };
}

static inline OrthoPoint
ortho_box_center (OrthoBox box)
{
  return ortho_point ((box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2);
}

static inline OrthoPoint
ortho_box_size (OrthoBox box)
{
  return ortho_point (box.x1 - box.x0, box.y1 - box.y0);
}

/* The longer side. */
static inline double
ortho_box_span (OrthoBox box)
{
  return MAX (box.x1 - box.x0, box.y1 - box.y0);
}

/* Corners 0 to 3 run counter-clockwise from (x0, y0). */
static inline OrthoPoint
ortho_box_corner (OrthoBox box, guint corner)
{
  return ortho_point (corner == 1 || corner == 2 ? box.x1 : box.x0, corner >= 2 ? box.y1 : box.y0);
}

/* Touching counts. */
static inline bool
ortho_box_overlaps (OrthoBox a, OrthoBox b)
{
  return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

static inline bool
ortho_box_encloses (OrthoBox outer, OrthoBox inner)
{
  return outer.x0 <= inner.x0 && inner.x1 <= outer.x1 && outer.y0 <= inner.y0
         && inner.y1 <= outer.y1;
}

static inline bool
ortho_box_contains (OrthoBox box, OrthoPoint point)
{
  return box.x0 <= point.x && point.x <= box.x1 && box.y0 <= point.y && point.y <= box.y1;
}

/* Narrows the range *@from to *@to of t to where @origin + t × @direction lies in @box.
 * False if nothing is left. */
static inline bool
ortho_box_clip_line (OrthoBox box, OrthoPoint origin, OrthoPoint direction, double *from,
                     double *to)
{
  const double low[] = { box.x0 - origin.x, box.y0 - origin.y };
  const double high[] = { box.x1 - origin.x, box.y1 - origin.y };
  const double speed[] = { direction.x, direction.y };

  for (int axis = 0; axis < 2; axis++)
    if (speed[axis] != 0)
      {
        double a = low[axis] / speed[axis], b = high[axis] / speed[axis];

        *from = MAX (*from, MIN (a, b));
        *to = MIN (*to, MAX (a, b));
      }
    else if (low[axis] > 0 || high[axis] < 0)
      return false;
  return *from <= *to;
}
