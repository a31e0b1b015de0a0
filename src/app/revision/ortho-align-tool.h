/* ortho-align-tool.h: brings the old drawing into line with the new one, by picked points. */
#pragma once

#include "ortho-comparer.h"

typedef struct OrthoAlignTool OrthoAlignTool;

OrthoAlignTool *ortho_align_tool_new (OrthoPage *page, OrthoComparer *comparer);
void ortho_align_tool_free (OrthoAlignTool *self);
void ortho_align_tool_start (OrthoAlignTool *self);
