/* ortho-markup.h: the notes and measurements of a page, for those who print them. */
#pragma once

#include "ortho-page.h"

/* In the coordinates of @sheet. A note has no points, and a closed line repeats its first.
 * @text is empty for an island of an area. */
typedef void (*OrthoMarkupFunc) (const OrthoSheet *sheet, const OrthoPoint *points, guint n_points,
                                 OrthoPoint anchor, const char *text, gpointer data);

void ortho_inspect_foreach_markup (OrthoPage *page, OrthoMarkupFunc func, gpointer data);
