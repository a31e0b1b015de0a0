/* ortho-box-tool.h: asks for a box on the canvas, by a drag or by two clicks. */
#pragma once

#include "ortho-page.h"

/* @box is in coordinates turned by @angle, the view's; NULL if the user thought better of it. */
typedef void (*OrthoBoxFunc) (const OrthoBox *box, double angle, gpointer data);

/* Calls @done once, also if the page closes first. */
void ortho_pick_box (OrthoPage *page, OrthoBoxFunc done, gpointer data);
