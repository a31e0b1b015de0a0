/* label-crowd.h: seeded labels for the tests and the benchmark. */
#pragma once

#include "ortho-label-placer.h"

/* Small objects strewn over the square from -1000 to 1000. */
static inline OrthoLabel *
label_crowd_new (guint count, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  OrthoLabel *labels = g_new (OrthoLabel, count);

  for (guint i = 0; i < count; i++)
    {
      double x = g_rand_double_range (rand, -1000, 1000),
             y = g_rand_double_range (rand, -1000, 1000);
      double size = g_rand_double_range (rand, 0, 20);

      labels[i] = (OrthoLabel){ .box = { x, y, x + size, y + size }, .id = i, .weight = size };
    }
  return labels;
}

static inline bool
label_crowd_measure (const OrthoLabel *label, OrthoPoint *size, gpointer data)
{
  *size = ortho_point (40 + label->id % 7 * 10, 16);
  return true;
}
