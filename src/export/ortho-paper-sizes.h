/* ortho-paper-sizes.h: papers and scales by the names that people give them. */
#pragma once

#include "ortho-point.h"

/* Millimetres. PDF readers take no longer side. */
#define ORTHO_MIN_PAPER 10
#define ORTHO_MAX_PAPER 5080

typedef struct
{
  const char *name;
  OrthoPoint size; /* millimetres, upright */
} OrthoPaper;

/* The A series from A5 up, then the American ones. */
extern const OrthoPaper ortho_papers[];
extern const guint ortho_n_papers;

/* A name in any letter case, or millimetres such as "600x900". */
bool ortho_paper_parse (const char *text, OrthoPoint *size, GError **error);

/* "A3" or "600 × 900 mm", whichever way up it is. */
char *ortho_paper_describe (OrthoPoint size);

/* Gives the length on paper for a real length of 1, from 1:100, 2:1, 1/4" = 1'-0" or 1 cm = 2 m. */
bool ortho_scale_parse (const char *text, double *ratio, GError **error);

/* "1:100" or "2:1". */
char *ortho_scale_describe (double ratio);
