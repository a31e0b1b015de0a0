/* ortho-mesh-edges.h: from the faces that files store to the edges that a viewer draws. */
#pragma once

#include "ortho-arena.h"
#include "ortho-entity.h"

/* Both need the n_points of @mesh, leave out edges to points that do not exist, and list an edge
 * that two faces share once. */

/* Four numbers for each face: points counted from 1, negative where the edge that starts there is
 * hidden, and 0 where the face has fewer corners. */
void ortho_mesh_set_polyface_edges (OrthoMesh *mesh, OrthoArena *arena, const gint32 *corners,
                                    guint n_faces);

/* The list of a MESH: for each face the number of its corners, then those points, counted from 0.
 */
void ortho_mesh_set_face_edges (OrthoMesh *mesh, OrthoArena *arena, const gint32 *list,
                                guint length);
