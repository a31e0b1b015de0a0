#include "ortho-space.h"

OrthoVector
ortho_vector_unit (OrthoVector v)
{
  double length = sqrt (ortho_vector_dot (v, v));

  return isnormal (length) ? (OrthoVector){ v.x / length, v.y / length, v.z / length }
                           : ORTHO_VECTOR_UP;
}

OrthoSpace
ortho_space_from_extrusion (OrthoVector extrusion)
{
  if (extrusion.x == 0 && extrusion.y == 0 && extrusion.z >= 0)
    return ORTHO_SPACE_IDENTITY;

  OrthoVector z = ortho_vector_unit (extrusion);
  bool near_pole = fabs (z.x) < 1. / 64 && fabs (z.y) < 1. / 64;
  OrthoVector x = ortho_vector_unit (
      ortho_vector_cross (near_pole ? (OrthoVector){ 0, 1, 0 } : ORTHO_VECTOR_UP, z));

  return (OrthoSpace){ .x_axis = x, .y_axis = ortho_vector_cross (z, x), .z_axis = z };
}

OrthoSpace
ortho_space_from_transform (const OrthoTransform *transform, double elevation)
{
  return (OrthoSpace){ ortho_vector_at (transform->x_axis, 0),
                       ortho_vector_at (transform->y_axis, 0), ORTHO_VECTOR_UP,
                       ortho_vector_at (transform->origin, elevation) };
}

OrthoSpace
ortho_space_compose (const OrthoSpace *outer, const OrthoSpace *inner)
{
  return (OrthoSpace){ ortho_space_vector (outer, inner->x_axis),
                       ortho_space_vector (outer, inner->y_axis),
                       ortho_space_vector (outer, inner->z_axis),
                       ortho_space_point (outer, inner->origin) };
}

OrthoTransform
ortho_space_plane (const OrthoSpace *self, double elevation)
{
  return (OrthoTransform){ ortho_vector_xy (self->x_axis), ortho_vector_xy (self->y_axis),
                           ortho_vector_xy (
                               ortho_vector_step (self->origin, self->z_axis, elevation)) };
}
