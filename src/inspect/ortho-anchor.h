/* ortho-anchor.h: a place on an entity that can be found again in a newer save of the file. */
#pragma once

#include "ortho-items.h"

typedef struct
{
  OrthoPoint point;     /* on the sheet, where it was last seen */
  OrthoHandle entity;   /* 0 for a bare point */
  OrthoHandle viewport; /* through which the entity is seen, or 0 */
  char *likeness;       /* its type and layer, since some programs hand out handles anew */
  OrthoPoint share;     /* of the entity's box, from its lower left corner */
  bool lost;            /* the drawing no longer has the entity */
} OrthoAnchor;

/* On the outermost entity around @item, which may be NULL. Free its likeness when done. */
OrthoAnchor ortho_anchor_at (OrthoPoint point, const OrthoItem *item);

/* Moves each OrthoAnchor in @anchors to where its entity now is, in one pass over the sheet. */
void ortho_anchors_follow (GPtrArray *anchors, const OrthoScene *scene, const OrthoSheet *sheet);
