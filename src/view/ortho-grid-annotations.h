/* ortho-grid-annotations.h: the coordinate of each major grid line, where it meets the edge. */
#pragma once

#include "ortho-grid.h"
#include "ortho-occupancy.h"

typedef struct
{
  OrthoBox box; /* pixels; the line runs through its centre */
  double value;
  bool is_y; /* the line is y = value, not x = value */
  char text[48];
} OrthoGridAnnotation;

/* The width and height of @text in pixels. */
typedef OrthoPoint (*OrthoMeasureFunc) (const char *text, gpointer data);

/* Returns an array of OrthoGridAnnotation, each in a free box of @taken, which it then takes. */
GArray *ortho_grid_annotate (const OrthoCamera *camera, OrthoOccupancy *taken,
                             OrthoMeasureFunc measure, gpointer data);
