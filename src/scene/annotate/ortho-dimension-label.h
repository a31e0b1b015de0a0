/* ortho-dimension-label.h: a measurement as a dimension style words it. */
#pragma once

#include "ortho-entity-annotation.h"

/* The label of @dimension, with MTEXT codes; empty if it has none. @measurement is an angle in
 * radians, or a length that already includes the style's factor. */
char *ortho_dimension_label (const OrthoDimension *dimension, double measurement);
