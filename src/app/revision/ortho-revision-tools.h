/* ortho-revision-tools.h: comparing, following a file that changes, printing and exporting. */
#pragma once

#include "ortho-page.h"

#define ORTHO_REVISION_RESOURCES "/io/github/orthoscope/Orthoscope/revision"

/* Compares the page's drawing, as soon as it has one, with the older revision in @old. */
void ortho_revision_compare_with (OrthoPage *page, GFile *old);
