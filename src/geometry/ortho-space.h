/* ortho-space.h: the little of three dimensions that a view from the top needs. */
#pragma once

#include "ortho-transform.h"

typedef struct
{
  double x, y, z;
} OrthoVector;

/* An affine map of space: (x, y, z) goes to origin + x × x_axis + y × y_axis + z × z_axis. */
typedef struct
{
  OrthoVector x_axis, y_axis, z_axis, origin;
} OrthoSpace;

#define ORTHO_VECTOR_UP ((OrthoVector){ 0, 0, 1 })
#define ORTHO_SPACE_IDENTITY ((OrthoSpace){ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } })

static inline OrthoPoint
ortho_vector_xy (OrthoVector v)
{
  return ortho_point (v.x, v.y);
}

static inline OrthoVector
ortho_vector_at (OrthoPoint point, double z)
{
  return (OrthoVector){ point.x, point.y, z };
}

static inline OrthoVector
ortho_vector_step (OrthoVector from, OrthoVector direction, double amount)
{
  return (OrthoVector){ from.x + direction.x * amount, from.y + direction.y * amount,
                        from.z + direction.z * amount };
}

static inline double
ortho_vector_dot (OrthoVector a, OrthoVector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline OrthoVector
ortho_vector_cross (OrthoVector a, OrthoVector b)
{
  return (OrthoVector){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline OrthoVector
ortho_space_vector (const OrthoSpace *self, OrthoVector v)
{
  OrthoVector sum = ortho_vector_step ((OrthoVector){ 0, 0, 0 }, self->x_axis, v.x);

  return ortho_vector_step (ortho_vector_step (sum, self->y_axis, v.y), self->z_axis, v.z);
}

static inline OrthoVector
ortho_space_point (const OrthoSpace *self, OrthoVector p)
{
  return ortho_vector_step (ortho_space_vector (self, p), self->origin, 1);
}

/* Straight up for a vector of no length. */
OrthoVector ortho_vector_unit (OrthoVector v);

/* An entity's own coordinates, which follow from its @extrusion by the arbitrary axis rule. */
OrthoSpace ortho_space_from_extrusion (OrthoVector extrusion);

/* @transform acting on x and y, with z raised by @elevation. */
OrthoSpace ortho_space_from_transform (const OrthoTransform *transform, double elevation);

/* @inner is applied first. */
OrthoSpace ortho_space_compose (const OrthoSpace *outer, const OrthoSpace *inner);

/* How the plane z = @elevation looks from the top once @self is applied. */
OrthoTransform ortho_space_plane (const OrthoSpace *self, double elevation);
