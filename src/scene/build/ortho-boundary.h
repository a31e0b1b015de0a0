/* ortho-boundary.h: the loops of a hatch as a region. */
#pragma once

#include "ortho-build.h"

/* In lasting memory, after @plane, with the edges of each loop in order and without the islands
 * that the hatch's style ignores. False if a number is not finite. */
bool ortho_hatch_get_region (OrthoBuilder *builder, const OrthoHatch *hatch,
                             const OrthoTransform *plane, OrthoRegion *region);
