/* ortho-grid.h: the endless grid behind the drawing. Line i of each axis lies at i × spacing. */
#pragma once

#include "ortho-camera.h"

typedef struct
{
  double spacing;  /* of the minor lines, in drawing units: 1, 2 or 5 times a power of ten */
  int major_every; /* line i is a major one if this divides i; their spacing is 1-2-5 too */
} OrthoGrid;

/* Minor lines come out 20 to 50 logical pixels apart, and major ones 80 to 200. */
OrthoGrid ortho_grid_for_scale (double logical_pixels_per_unit);

/* The largest of 1, 2 or 5 times a power of ten that does not exceed @value. */
double ortho_round_down_125 (double value);

/* @value with only the digits that multiples of @step need, in the user's locale. */
char *ortho_format_to_step (double value, double step);
