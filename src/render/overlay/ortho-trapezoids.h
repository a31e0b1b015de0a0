/* ortho-trapezoids.h: cuts any outline into pieces that GL can fill without a stencil buffer. */
#pragma once

#include "ortho-flatten.h"

/* @corners run clockwise from the top left one, in device pixels. */
typedef void (*OrthoTrapezoidFunc) (const OrthoPoint corners[4], gpointer data);

/* The pieces cover, once each, the pixels of rows 0 to @height whose centres lie inside @outline
 * and inside all of @clips, once those are multiplied by @scale. */
void ortho_cut_trapezoids (const OrthoOutline *outline, bool nonzero, const OrthoOutline *clips,
                           guint n_clips, double scale, int height, OrthoTrapezoidFunc func,
                           gpointer data);
