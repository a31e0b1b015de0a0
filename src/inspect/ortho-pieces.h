/* ortho-pieces.h: the exact segments that a primitive shows, placed and cut to its clips. */
#pragma once

#include "ortho-walk.h"

typedef struct
{
  const OrthoCurve *curve; /* NULL for an endless line, or a line that closes a loop */
  guint index;             /* of the segment in @curve */
  bool cut[2];             /* its start or end is only where a clip or the window cuts it */
  OrthoSegment segment;    /* in the walk's coordinates */
} OrthoPiece;

/* Return false to stop. */
typedef bool (*OrthoPieceFunc) (const OrthoPiece *piece, gpointer data);

/* Those of a stroke, a band's spine, an endless line, or the edge of a fill or an image that may
 * touch @window. False if @func stopped it. */
bool ortho_visit_pieces (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                         OrthoBox window, OrthoPieceFunc func, gpointer data);

/* Whether it says something about the drawn thing instead of being part of it: text, dimensions,
 * leaders, tables, wipeouts, images, construction lines and the frames of viewports. */
bool ortho_is_annotation (const OrthoPlacement *placement, const OrthoPrimitive *primitive);

/* Whether it is a stroke or a band, and no annotation: what a cutter would follow. */
bool ortho_is_linework (const OrthoPlacement *placement, const OrthoPrimitive *primitive);

/* Whether it is an instance that shows model space on a sheet. */
bool ortho_is_viewport (const OrthoPrimitive *primitive);

/* The viewport through which @placement is seen, or NULL. */
const OrthoPrimitive *ortho_placement_get_viewport (const OrthoPlacement *placement);

/* The topmost viewport that shows model space at @point of @sheet, or NULL. */
const OrthoPrimitive *ortho_find_viewport (const OrthoVisibility *visibility,
                                           const OrthoSheet *sheet, OrthoPoint point);

/* From the sheet to model space; the identity for a NULL @viewport. */
OrthoTransform ortho_viewport_to_model (const OrthoPrimitive *viewport);

/* A walk that keeps the coordinates of its group. */
static inline OrthoWalk
ortho_plain_walk (const OrthoVisibility *visibility, OrthoBox window,
                  OrthoWalkStep (*primitive) (const OrthoPlacement *, const OrthoPrimitive *,
                                              const OrthoResolved *, gpointer),
                  gpointer data)
{
  return (OrthoWalk){ .visibility = visibility,
                      .transform = ORTHO_TRANSFORM_IDENTITY,
                      .window = window,
                      .primitive = primitive,
                      .data = data };
}

/* The walk's budget for whatever answers a move of the pointer. */
#define ORTHO_POINTER_BUDGET 4000

static inline OrthoBox
ortho_box_around (OrthoPoint center, double radius)
{
  return ortho_box_grow (ortho_box_between (center, center), radius);
}

/* An arc or a Bézier as a curve that points into it. */
OrthoCurve ortho_segment_borrow (const OrthoSegment *segment);

/* @segment as a curve, which takes a twentieth of the room. */
OrthoCurve ortho_segment_keep (const OrthoSegment *segment, OrthoArena *arena);
