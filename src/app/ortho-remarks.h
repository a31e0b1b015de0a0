/* ortho-remarks.h: the list of everything that a drawing does not show as its author saw it. */
#pragma once

#include "ortho-page.h"

/* A popover for the scene that @page shows now. */
GtkWidget *ortho_remarks_new (OrthoPage *page);
