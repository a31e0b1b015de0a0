/* ortho-vertices.h: the old kinds of polyline and mesh, whose vertices are entities of their own.
 */
#pragma once

#include "ortho-arena.h"
#include "ortho-entity.h"

typedef struct
{
  OrthoVector position;
  double bulge, widths[2];
  bool of_frame; /* it controls a fitted spline or surface */
} OrthoVertex;

/* Gives a POLYLINE, POLYLINE_3D, POLYGON_MESH or POLYFACE its points. A polygon mesh must have its
 * columns set. @corners are as for ortho_mesh_set_polyface_edges(). Changes @vertices. */
void ortho_entity_set_vertices (OrthoEntity *entity, OrthoArena *arena, GArray *vertices,
                                const GArray *corners);
