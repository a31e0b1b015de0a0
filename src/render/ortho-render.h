/* ortho-render.h: one whole picture, in the same layers for every renderer. */
#pragma once

#include "ortho-paint.h"

/* The backdrop, the grid if asked for, and @sheet unless it is NULL. */
void ortho_render_frame (const OrthoLook *look, const OrthoSheet *sheet, bool grid,
                         const OrthoFrame *frame, OrthoSink *sink);
