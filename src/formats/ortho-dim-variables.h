/* ortho-dim-variables.h: the DIM variables by name and group code. */
#pragma once

#include "ortho-links.h"

/* The code for ortho_links_set_dim_variable() of a header variable such as "$DIMASZ", or 0.
 * Where a table has a handle the header has a name, and a tag may hold either. */
int ortho_dim_variable_code (const char *name);
