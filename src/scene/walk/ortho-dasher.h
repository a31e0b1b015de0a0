/* ortho-dasher.h: where the dashes of a pattern fall along a line. It starts anywhere at once,
 * so only what is visible is ever generated. */
#pragma once

#include "ortho-scene.h"

typedef struct
{
  const OrthoDashes *pattern;
  double scale;  /* from the pattern's units to the line's */
  double period; /* in the line's units, like the rest */
  double start;  /* a place where the pattern begins */
  double solid_before, solid_after;
} OrthoDasher;

/* A dot if @from equals @to. */
typedef void (*OrthoDashFunc) (double from, double to, gpointer data);

/* With the pattern beginning at 0. */
OrthoDasher ortho_dasher_new (const OrthoDashes *pattern, double scale);

/* Lays the pattern on a line of @length as CAD programs do: centred with a dash at each end, or
 * around a closed curve a whole number of times. A line shorter than the pattern is solid. */
OrthoDasher ortho_dasher_fit (OrthoDasher self, double length, bool closed);

/* The share of the line that is inked, where even a dot is @dot_size long. */
double ortho_dasher_duty (const OrthoDasher *self, double dot_size);

/* Calls @func for each dash between @from and @to, cut to them. */
void ortho_dasher_run (const OrthoDasher *self, double from, double to, OrthoDashFunc func,
                       gpointer data);
