/* ortho-camera.h: which part of the drawing a view shows.
 * Doubles throughout: survey coordinates do not fit in a float. */
#pragma once

#include "ortho-transform.h"

typedef struct
{
  OrthoPoint center; /* drawing units, y up */
  double
      angle; /* radians: up is (sin, cos), so a growing angle turns the picture counter-clockwise */
  double half_extent;  /* drawing units from the centre to the edge, on the shorter side */
  OrthoPoint viewport; /* width and height in logical pixels */
} OrthoCamera;

/* Logical pixels per drawing unit. */
double ortho_camera_scale (const OrthoCamera *self);

/* Projection × view, on to logical pixels, which count from the top left corner, y down. */
OrthoTransform ortho_camera_transform (const OrthoCamera *self);
