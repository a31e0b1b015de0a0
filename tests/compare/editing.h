/* editing.h: seeded edits to any drawing, with a record of what a comparison should find. */
#pragma once

#include "ortho-compare.h"

typedef struct
{
  OrthoChangeKind kind;
  OrthoAspect aspect; /* of a changed entity */
  const char *type;
  OrthoBox box; /* of the entity before the edit, or after it if it was added */
} Edit;

/* Makes up to @count edits to the model space of @drawing, a second reading of what @original
 * shows, then shuffles its entities and gives them new handles. Returns the Edits. */
GArray *edit_drawing (OrthoDrawing *drawing, const OrthoVisibility *original, guint count,
                      GRand *random);

/* Whether there is one change for each of the @edits, and no other. Prints what does not match. */
bool check_edits (const GArray *edits, const OrthoSheetComparison *model);
