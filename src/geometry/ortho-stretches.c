#include "ortho-stretches.h"

#define LEAST_SEGMENTS (8 * ORTHO_STRETCH_SEGMENTS)
#define LEAST_LOOPS 64

struct OrthoStretches
{
  GMutex lock;
  GHashTable *known; /* from a curve's points, or a region's loops, to an array of OrthoStretch */
};

OrthoStretches *
ortho_stretches_new (void)
{
  OrthoStretches *self = g_new0 (OrthoStretches, 1);

  g_mutex_init (&self->lock);
  self->known = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
ortho_stretches_free (OrthoStretches *self)
{
  g_hash_table_unref (self->known);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static OrthoStretch *
measure_curve (gconstpointer curve)
{
  guint n_segments = ortho_curve_n_segments (curve);
  OrthoStretch *stretches = g_new (OrthoStretch, n_segments / ORTHO_STRETCH_SEGMENTS + 1);
  OrthoStretch stretch = { ORTHO_BOX_EMPTY, 0 };
  OrthoSegment segment;

  for (guint i = 0; i < n_segments; i++)
    {
      ortho_curve_get_segment (curve, i, &segment);
      stretch.box = ortho_box_union (i % ORTHO_STRETCH_SEGMENTS ? stretch.box : ORTHO_BOX_EMPTY,
                                     ortho_segment_box (&segment));
      stretch.length_so_far += ortho_segment_length (&segment);
      stretches[i / ORTHO_STRETCH_SEGMENTS] = stretch;
    }
  return stretches;
}

static OrthoStretch *
measure_region (gconstpointer data)
{
  const OrthoRegion *region = data;
  OrthoStretch *stretches = g_new0 (OrthoStretch, region->n_loops);

  for (guint i = 0; i < region->n_loops; i++)
    stretches[i].box = ortho_region_box (&(OrthoRegion){ &region->loops[i], 1 }, NULL);
  return stretches;
}

static const OrthoStretch *
recall (OrthoStretches *self, gconstpointer key, OrthoStretch *(*measure) (gconstpointer),
        gconstpointer subject)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!g_hash_table_contains (self->known, key))
    g_hash_table_insert (self->known, (gpointer) key, measure (subject));
  return g_hash_table_lookup (self->known, key);
}

const OrthoStretch *
ortho_stretches_of_curve (OrthoStretches *self, const OrthoCurve *curve)
{
  return self && ortho_curve_n_segments (curve) >= LEAST_SEGMENTS
             ? recall (self, curve->points, measure_curve, curve)
             : NULL;
}

const OrthoStretch *
ortho_stretches_of_region (OrthoStretches *self, const OrthoRegion *region)
{
  return self && region->n_loops >= LEAST_LOOPS
             ? recall (self, region->loops, measure_region, region)
             : NULL;
}
