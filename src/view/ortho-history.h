/* ortho-history.h: the views that "previous" and "next" step through, as in a web browser. */
#pragma once

#include "ortho-camera.h"

#define ORTHO_HISTORY_LENGTH 64

typedef struct
{
  OrthoCamera camera;
  guint sheet; /* an index into the scene's */
} OrthoView;

/* All zeros is empty. */
typedef struct
{
  OrthoView views[ORTHO_HISTORY_LENGTH];
  guint n_before, n_after; /* the current view's place lies between them */
} OrthoHistory;

/* Call it with the current view just before leaving that. Forgets the views ahead, and the
 * oldest one if there is no room. */
void ortho_history_record (OrthoHistory *self, const OrthoView *current);

/* Exchanges @current for the view before or after it. False if there is none. */
bool ortho_history_step (OrthoHistory *self, OrthoView *current, bool forward);
