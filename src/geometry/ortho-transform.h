/* ortho-transform.h: affine maps of the plane. */
#pragma once

#include "ortho-box.h"

/* A point (x, y) goes to origin + x × x_axis + y × y_axis. */
typedef struct
{
  OrthoPoint x_axis, y_axis, origin;
} OrthoTransform;

#define ORTHO_TRANSFORM_IDENTITY ((OrthoTransform){ { 1, 0 }, { 0, 1 }, { 0, 0 } })

/* Scales, then turns counter-clockwise, then moves to @origin. */
static inline OrthoTransform
ortho_transform_place (OrthoPoint origin, double angle, double x_scale, double y_scale)
{
  OrthoPoint along = ortho_point_polar (angle, 1);

  return (OrthoTransform){ ortho_point_scale (along, x_scale),
                           ortho_point_scale (ortho_point_perp (along), y_scale), origin };
}

static inline OrthoPoint
ortho_transform_vector (const OrthoTransform *self, OrthoPoint v)
{
  return ortho_point_step (ortho_point_scale (self->x_axis, v.x), self->y_axis, v.y);
}

static inline OrthoPoint
ortho_transform_point (const OrthoTransform *self, OrthoPoint p)
{
  return ortho_point_add (ortho_transform_vector (self, p), self->origin);
}

/* @inner is applied first. */
static inline OrthoTransform
ortho_transform_compose (const OrthoTransform *outer, const OrthoTransform *inner)
{
  return (OrthoTransform){ ortho_transform_vector (outer, inner->x_axis),
                           ortho_transform_vector (outer, inner->y_axis),
                           ortho_transform_point (outer, inner->origin) };
}

/* The factor on areas; negative for a mirror. */
static inline double
ortho_transform_determinant (const OrthoTransform *self)
{
  return ortho_point_cross (self->x_axis, self->y_axis);
}

/* The factor on lengths along whichever axis is stretched more. */
static inline double
ortho_transform_stretch (const OrthoTransform *self)
{
  double x = ortho_point_dot (self->x_axis, self->x_axis),
         y = ortho_point_dot (self->y_axis, self->y_axis);

  return sqrt (MAX (x, y));
}

/* False, with @inverse untouched, if @self flattens the plane. */
static inline bool
ortho_transform_invert (const OrthoTransform *self, OrthoTransform *inverse)
{
  double factor = 1 / ortho_transform_determinant (self);
  OrthoTransform linear = { { self->y_axis.y * factor, -self->x_axis.y * factor },
                            { -self->y_axis.x * factor, self->x_axis.x * factor },
                            { 0, 0 } };

  if (!isnormal (factor))
    return false;
  linear.origin = ortho_point_scale (ortho_transform_vector (&linear, self->origin), -1);
  *inverse = linear;
  return true;
}

/* Whether circles stay circles. */
static inline bool
ortho_transform_is_conformal (const OrthoTransform *self)
{
  double x = ortho_point_dot (self->x_axis, self->x_axis),
         y = ortho_point_dot (self->y_axis, self->y_axis);

  return fabs (x - y) + fabs (ortho_point_dot (self->x_axis, self->y_axis)) <= 1e-12 * x;
}

/* The box around the image of @box, which must not be empty. */
static inline OrthoBox
ortho_transform_box (const OrthoTransform *self, OrthoBox box)
{
  OrthoBox from_x = ortho_box_between (ortho_point_scale (self->x_axis, box.x0),
                                       ortho_point_scale (self->x_axis, box.x1));
  OrthoBox from_y = ortho_box_between (ortho_point_scale (self->y_axis, box.y0),
                                       ortho_point_scale (self->y_axis, box.y1));

  return (OrthoBox){ from_x.x0 + from_y.x0 + self->origin.x, from_x.y0 + from_y.y0 + self->origin.y,
                     from_x.x1 + from_y.x1 + self->origin.x,
                     from_x.y1 + from_y.y1 + self->origin.y };
}
