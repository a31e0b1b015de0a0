/* ortho-stretches.h: boxes around the parts of long curves and of regions with many loops, so that
 * a view of one corner need not look at the rest. Made on first use; any thread may ask. */
#pragma once

#include "ortho-curve.h"

/* Segments of a curve in each stretch. */
#define ORTHO_STRETCH_SEGMENTS 128

typedef struct
{
  OrthoBox box;
  double length_so_far; /* of a curve, up to the end of this stretch */
} OrthoStretch;

/* Knows curves and regions by address, so they must outlive it unchanged. */
typedef struct OrthoStretches OrthoStretches;

OrthoStretches *ortho_stretches_new (void);
void ortho_stretches_free (OrthoStretches *self);

/* Both give NULL where it would not pay, or if @self is NULL. A region has one for each loop. */
const OrthoStretch *ortho_stretches_of_curve (OrthoStretches *self, const OrthoCurve *curve);
const OrthoStretch *ortho_stretches_of_region (OrthoStretches *self, const OrthoRegion *region);

/* How many segments from @index on, out of @n_segments, make a stretch that misses @window after
 * @transform. 0 if there is no such stretch, or @stretches is NULL. */
static inline guint
ortho_stretch_skip (const OrthoStretch *stretches, guint index, guint n_segments,
                    const OrthoTransform *transform, OrthoBox window)
{
  if (!stretches || index % ORTHO_STRETCH_SEGMENTS
      || ortho_box_overlaps (
          ortho_transform_box (transform, stretches[index / ORTHO_STRETCH_SEGMENTS].box), window))
    return 0;
  return MIN (ORTHO_STRETCH_SEGMENTS, n_segments - index);
}

/* The length of the stretches up to and with the one that holds segment @index. */
static inline double
ortho_stretch_length_through (const OrthoStretch *stretches, guint index)
{
  return stretches[index / ORTHO_STRETCH_SEGMENTS].length_so_far;
}
