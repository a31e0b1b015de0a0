/* ortho-graph.h: loose segments as a planar graph, cut wherever they cross or touch, and the
 * rings that its edges form. */
#pragma once

#include "ortho-arena.h"
#include "ortho-curve.h"
#include "ortho-job.h"

typedef struct OrthoGraph OrthoGraph;

/* A closed way along edges, with a face on its left. */
typedef struct
{
  double area; /* positive around a face; negative around the outside of connected edges */
  OrthoBox box;
  guint first; /* private */
} OrthoRing;

/* Borrows @segments, curves of one segment each. What happens outside @window is ignored, and
 * points within @tolerance are one. NULL if @job is cancelled or they are too entangled. */
OrthoGraph *ortho_graph_new (const OrthoCurve *segments, guint count, OrthoBox window,
                             double tolerance, OrthoJob *job);
void ortho_graph_free (OrthoGraph *self);

/* Lines (OrthoCurve) from each loose end to what lies within @gap ahead of it. */
GArray *ortho_graph_find_bridges (const OrthoGraph *self, double gap, OrthoArena *arena);

/* Drops the edges that bound nothing, and returns the OrthoRings of the rest. */
GArray *ortho_graph_find_rings (OrthoGraph *self);

/* @segment is the edge in the ring's direction, and @source the index of what it was cut from. */
typedef void (*OrthoEdgeFunc) (const OrthoSegment *segment, guint source, gpointer data);

void ortho_graph_follow_ring (const OrthoGraph *self, const OrthoRing *ring, OrthoEdgeFunc func,
                              gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoGraph, ortho_graph_free)
