/* ortho-change-regions.h: gathers nearby changes, to be clouded and visited together. */
#pragma once

#include "ortho-compare.h"

/* Returns the OrthoChangeRegions, and sorts @changes by them. Changes less than @gap apart share
 * a region, except that a very large one stands alone rather than swallow what lies inside it. */
GArray *ortho_gather_changes (GArray *changes, double gap);
