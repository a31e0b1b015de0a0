#include "ortho-curve.h"

guint
ortho_curve_n_segments (const OrthoCurve *self)
{
  if (self->kind == ORTHO_CURVE_ARC)
    return 1;
  if (self->count < 2)
    return 0;
  if (self->kind == ORTHO_CURVE_BEZIERS)
    return (self->count - 1) / self->degree;
  return self->closed ? self->count : self->count - 1;
}

void
ortho_curve_get_segment (const OrthoCurve *self, guint index, OrthoSegment *segment)
{
  if (self->kind == ORTHO_CURVE_ARC)
    ortho_segment_init_arc (segment, self->arc);
  else if (self->kind == ORTHO_CURVE_POLYLINE)
    ortho_segment_init_bulge (segment, self->points[index],
                              self->points[index + 1 < self->count ? index + 1 : 0],
                              self->bulges ? self->bulges[index] : 0);
  else
    {
      guint first = index * self->degree;

      segment->kind = self->degree > 1 ? ORTHO_SEGMENT_BEZIER : ORTHO_SEGMENT_LINE;
      segment->start = self->points[first];
      segment->end = self->points[first + self->degree];
      segment->bezier.degree = self->degree;
      segment->bezier.rational = self->weights != NULL;
      for (guint i = 0; i <= self->degree; i++)
        {
          segment->bezier.points[i] = self->points[first + i];
          segment->bezier.weights[i] = self->weights ? self->weights[first + i] : 1;
        }
    }
}

static void
get_placed_segment (const OrthoCurve *self, guint index, const OrthoTransform *transform,
                    OrthoSegment *segment)
{
  ortho_curve_get_segment (self, index, segment);
  if (transform)
    ortho_segment_transform (segment, transform);
}

OrthoBox
ortho_curve_box (const OrthoCurve *self, const OrthoTransform *transform)
{
  OrthoBox box = ORTHO_BOX_EMPTY;
  OrthoSegment segment;

  if (self->kind == ORTHO_CURVE_ARC)
    {
      OrthoArc arc = transform ? ortho_arc_transform (self->arc, transform) : *self->arc;

      return ortho_arc_box (&arc);
    }
  if (self->count < 2 || (self->kind == ORTHO_CURVE_POLYLINE && !self->bulges))
    {
      if (!transform)
        return ortho_box_of_points (self->points, self->count);
      for (guint i = 0; i < self->count; i++)
        box = ortho_box_include (box, ortho_transform_point (transform, self->points[i]));
      return box;
    }
  for (guint i = 0, n = ortho_curve_n_segments (self); i < n; i++)
    {
      get_placed_segment (self, i, transform, &segment);
      box = ortho_box_union (box, ortho_segment_box (&segment));
    }
  return box;
}

double
ortho_curve_length (const OrthoCurve *self, const OrthoTransform *transform)
{
  OrthoSegment segment;
  double length = 0;

  for (guint i = 0, n = ortho_curve_n_segments (self); i < n; i++)
    {
      /* Without the move, which would only cost digits. */
      get_placed_segment (
          self, i, transform ? &(OrthoTransform){ transform->x_axis, transform->y_axis } : NULL,
          &segment);
      length += ortho_segment_length (&segment);
    }
  return length;
}

bool
ortho_curve_is_finite (const OrthoCurve *self)
{
  if (self->kind == ORTHO_CURVE_ARC)
    return ortho_point_is_finite (self->arc->center) && ortho_point_is_finite (self->arc->u)
           && ortho_point_is_finite (self->arc->v) && isfinite (self->arc->start)
           && isfinite (self->arc->sweep);
  for (guint i = 0; i < self->count; i++)
    if (!ortho_point_is_finite (self->points[i]) || (self->bulges && !isfinite (self->bulges[i])))
      return false;
  return true;
}

OrthoBox
ortho_region_box (const OrthoRegion *self, const OrthoTransform *transform)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (guint i = 0; i < self->n_loops; i++)
    for (guint j = 0; j < self->loops[i].n_curves; j++)
      box = ortho_box_union (box, ortho_curve_box (&self->loops[i].curves[j], transform));
  return box;
}
