/* ortho-paper.h: where a sheet's paper lies in the sheet's coordinates. */
#pragma once

#include "ortho-scene.h"

/* Sets the paper, the printable area and the scale of @self from its layout. */
void ortho_sheet_init_paper (OrthoSheet *self, bool is_model_space);
