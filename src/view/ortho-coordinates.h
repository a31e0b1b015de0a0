/* ortho-coordinates.h: a point as a person types or pastes it. */
#pragma once

#include "ortho-point.h"

/* Two numbers apart by a comma, a semicolon or spaces, perhaps in brackets or after "x" and "y".
 * Commas are decimal ones where something else parts the numbers: "1,5 2,5" and "1,5; 2". */
bool ortho_parse_coordinates (const char *text, OrthoPoint *point);
