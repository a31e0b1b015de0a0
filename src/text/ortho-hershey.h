/* ortho-hershey.h: the shipped stroke fonts, which stand in for SHX files that are not at hand.
 * Their glyphs are Hershey's and those of data/fonts/extras.txt. */
#pragma once

#include "ortho-sketch.h"

/* The height of a capital, in the units of the sketches. */
#define ORTHO_HERSHEY_HEIGHT 21.0

/* The shape numbered n in the usual linetypes is this character + n. */
#define ORTHO_HERSHEY_SHAPES 0xE000

typedef enum
{
  ORTHO_SPACING_ROMAN,   /* Hershey's own, which romans.shx shares */
  ORTHO_SPACING_SIMPLEX, /* the same, but the ink starts at the origin */
  ORTHO_SPACING_TXT,     /* the widths of txt.shx */
  ORTHO_SPACING_MONO,    /* those, centred in square cells */
} OrthoSpacing;

typedef struct
{
  const char *face; /* a Hershey file, without its ending */
  OrthoSpacing spacing;
  double width; /* a factor */
  double slant; /* x for each unit of y */
} OrthoStrokeStyle;

/* Draws @character on the empty @sketch. False if there is no such glyph. */
bool ortho_hershey_sketch (const OrthoStrokeStyle *style, gunichar character, OrthoSketch *sketch);
