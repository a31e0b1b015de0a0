/* Neighbours in a file are mostly neighbours in the drawing, so the tree holds runs of
 * consecutive boxes. A search marks the runs that it reaches in a bit set and then reads that
 * from the start, which gives draw order without sorting. */
#include "ortho-index.h"

#include <stdlib.h>

#define FANOUT 16
#define MAX_RUN 16
#define FEW_RUNS 48
#define MAX_LEVELS 10
#define SAMPLES 512
#define KEY_BITS 15 /* for each axis */
#define RADIX_BITS 11

struct OrthoIndex
{
  const OrthoBounds *items;
  guint32 *run_starts; /* with one more for the end */
  guint32 *leaf_runs;  /* the run of each node of level 0 */
  OrthoBounds *levels[MAX_LEVELS];
  guint sizes[MAX_LEVELS]; /* the last level has one node */
  guint n_levels;
};

/* Rounds to a float that is no smaller than @value. Without a branch, which would be a coin toss.
 */
static inline float
round_up (double value)
{
  double clamped = value < ORTHO_FAR ? MAX (value, -ORTHO_FAR) : ORTHO_FAR;
  union
  {
    float value;
    gint32 bits;
  } nearest = { (float) clamped };

  nearest.bits += (nearest.value < clamped) * (1 - 2 * (nearest.bits < 0));
  return nearest.value;
}

OrthoBounds
ortho_bounds_from_box (OrthoBox box)
{
  return (OrthoBounds){ -round_up (-box.x0), -round_up (-box.y0), round_up (box.x1),
                        round_up (box.y1) };
}

static inline OrthoBounds
join (OrthoBounds a, OrthoBounds b)
{
  return (OrthoBounds){ MIN (a.x0, b.x0), MIN (a.y0, b.y0), MAX (a.x1, b.x1), MAX (a.y1, b.y1) };
}

static inline float
span (OrthoBounds bounds)
{
  return MAX (bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
}

static inline bool
overlap (OrthoBounds a, OrthoBounds b)
{
  return (a.x0 <= b.x1) & (b.x0 <= a.x1) & (a.y0 <= b.y1) & (b.y0 <= a.y1);
}

static int
compare_floats (const void *a, const void *b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

/* Where nearly all of the boxes lie, and how large they typically are, whatever strays there are.
 */
static OrthoBox
survey (const OrthoBounds *bounds, guint count, float *typical_span)
{
  guint n = MIN (count / 8 + 1, SAMPLES), tail = n / 64;
  float x[SAMPLES], y[SAMPLES], spans[SAMPLES];

  for (guint i = 0; i < n; i++)
    {
      OrthoBounds sample = bounds[(guint64) i * count / n];

      x[i] = (sample.x0 + sample.x1) / 2;
      y[i] = (sample.y0 + sample.y1) / 2;
      spans[i] = span (sample);
    }
  qsort (x, n, sizeof (float), compare_floats);
  qsort (y, n, sizeof (float), compare_floats);
  qsort (spans, n, sizeof (float), compare_floats);
  *typical_span = spans[n / 2];
  return (OrthoBox){ x[tail], y[tail], x[n - 1 - tail], y[n - 1 - tail] };
}

/* Cuts the items into runs no wider than @limit, and returns the bounds of each. */
static OrthoBounds *
find_runs (OrthoIndex *self, guint count, float limit)
{
  /* Room for the worst case; the pages that stay unused cost nothing. */
  OrthoBounds *runs = g_new (OrthoBounds, count);
  guint n_runs = 0;

  self->run_starts = g_new (guint32, (gsize) count + 1);
  for (guint i = 0; i < count; n_runs++)
    {
      OrthoBounds run = self->items[i];

      self->run_starts[n_runs] = i++;
      for (guint length = 1; length < MAX_RUN && i < count; length++, i++)
        {
          OrthoBounds joined = join (run, self->items[i]);

          if (span (joined) > limit
              && span (joined) > 1.5F * MIN (span (run), span (self->items[i])))
            break;
          run = joined;
        }
      runs[n_runs] = run;
    }
  self->run_starts[n_runs] = count;
  self->run_starts = g_renew (guint32, self->run_starts, (gsize) n_runs + 1);
  self->sizes[0] = n_runs;
  return runs;
}

/* @share, from 0 to 1, as KEY_BITS bits with a gap after each. */
static guint32
spread_bits (double share)
{
  guint32 bits = share > 0 ? (guint32) (MIN (share, 1) * ((1 << KEY_BITS) - 1)) : 0;

  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

/* Z-order within @area. Large boxes sort apart, since they would swell the nodes of small ones. */
static guint32
sort_key (OrthoBounds bounds, OrthoBox area)
{
  double side = ortho_box_span (area);
  OrthoPoint center = ortho_box_center (ortho_bounds_to_box (bounds));
  guint32 size_class = (span (bounds) > side / 64) + (span (bounds) > side / 8);

  return size_class << (2 * KEY_BITS) | spread_bits ((center.x - area.x0) / side) << 1
         | spread_bits ((center.y - area.y0) / side);
}

static void
sort_leaves (OrthoIndex *self, const OrthoBounds *runs, OrthoBox area)
{
  guint count = self->sizes[0];
  g_autofree guint64 *from = g_new (guint64, count); /* the key above the run's number */
  g_autofree guint64 *to = g_new0 (guint64, count);

  for (guint i = 0; i < count; i++)
    from[i] = (guint64) sort_key (runs[i], area) << 32 | i;
  for (guint shift = 32; shift < 64; shift += RADIX_BITS)
    {
      guint starts[(1 << RADIX_BITS) + 1] = { 0 }, mask = (1 << RADIX_BITS) - 1;
      guint64 *sorted = to;

      for (guint i = 0; i < count; i++)
        starts[(from[i] >> shift & mask) + 1]++;
      for (guint digit = 1; digit <= mask; digit++)
        starts[digit] += starts[digit - 1];
      for (guint i = 0; i < count; i++)
        sorted[starts[from[i] >> shift & mask]++] = from[i];
      to = from;
      from = sorted;
    }
  self->leaf_runs = g_new (guint32, count);
  self->levels[0] = g_new (OrthoBounds, count);
  for (guint i = 0; i < count; i++)
    {
      self->leaf_runs[i] = (guint32) from[i];
      self->levels[0][i] = runs[self->leaf_runs[i]];
    }
}

OrthoIndex *
ortho_index_new (const OrthoBounds *bounds, guint count)
{
  OrthoIndex *self = g_new0 (OrthoIndex, 1);
  float typical_span;

  if (count == 0)
    return self;
  self->items = bounds;

  OrthoBox area = survey (bounds, count, &typical_span);
  double limit = ortho_box_span (area) * sqrt (64. / count); /* a square that holds about 64 */

  if (typical_span > 0)
    limit = MIN (limit, 32 * typical_span);

  g_autofree OrthoBounds *runs = find_runs (self, count, (float) limit);

  sort_leaves (self, runs, ortho_box_grow (area, ortho_box_span (area) / 2));
  for (self->n_levels = 1; self->sizes[self->n_levels - 1] > 1; self->n_levels++)
    {
      const OrthoBounds *below = self->levels[self->n_levels - 1];
      guint n_below = self->sizes[self->n_levels - 1];
      OrthoBounds *nodes = g_new0 (OrthoBounds, (n_below + FANOUT - 1) / FANOUT);

      for (guint i = 0; i < n_below; i++)
        nodes[i / FANOUT] = i % FANOUT ? join (nodes[i / FANOUT], below[i]) : below[i];
      self->levels[self->n_levels] = nodes;
      self->sizes[self->n_levels] = (n_below + FANOUT - 1) / FANOUT;
    }
  return self;
}

void
ortho_index_free (OrthoIndex *self)
{
  if (!self)
    return;
  for (guint i = 0; i < self->n_levels; i++)
    g_free (self->levels[i]);
  g_free (self->run_starts);
  g_free (self->leaf_runs);
  g_free (self);
}

/* The runs that a search reaches: listed in order while they are few, and then as a bit set. */
typedef struct
{
  guint32 few[FEW_RUNS];
  guint n_few;
  guint64 *many;
} Reached;

static void
mark_run (guint64 *marks, guint32 run)
{
  marks[run / 64] |= (guint64) 1 << (run % 64);
}

static void
reach_run (const OrthoIndex *self, Reached *reached, guint32 run)
{
  if (reached->n_few == FEW_RUNS)
    for (reached->many = g_new0 (guint64, self->sizes[0] / 64 + 1); reached->n_few > 0;)
      mark_run (reached->many, reached->few[--reached->n_few]);
  if (reached->many)
    {
      mark_run (reached->many, run);
      return;
    }

  guint place = reached->n_few++;

  for (; place > 0 && reached->few[place - 1] > run; place--)
    reached->few[place] = reached->few[place - 1];
  reached->few[place] = run;
}

static void
descend (const OrthoIndex *self, guint level, guint first, OrthoBounds window, Reached *reached)
{
  for (guint i = first; i < MIN (first + FANOUT, self->sizes[level]); i++)
    if (overlap (self->levels[level][i], window))
      {
        if (level > 0)
          descend (self, level - 1, i * FANOUT, window, reached);
        else
          reach_run (self, reached, self->leaf_runs[i]);
      }
}

static inline bool
visit_run (const OrthoIndex *self, guint run, OrthoBounds window, OrthoIndexFunc func,
           gpointer data)
{
  for (guint i = self->run_starts[run]; i < self->run_starts[run + 1]; i++)
    if (overlap (self->items[i], window) && !func (i, data))
      return false;
  return true;
}

bool
ortho_index_search (const OrthoIndex *self, OrthoBox window, OrthoIndexFunc func, gpointer data)
{
  OrthoBounds rounded = ortho_bounds_from_box (window);
  Reached reached = { .n_few = 0 };
  bool going = true;

  if (self->n_levels > 0 && !ortho_box_is_empty (window))
    descend (self, self->n_levels - 1, 0, rounded, &reached);
  for (guint i = 0; going && i < reached.n_few; i++)
    going = visit_run (self, reached.few[i], rounded, func, data);
  for (guint word = 0; reached.many && word <= self->sizes[0] / 64; word++)
    for (guint64 bits = reached.many[word]; going && bits; bits &= bits - 1)
      going = visit_run (self, word * 64 + __builtin_ctzll (bits), rounded, func, data);
  g_free (reached.many);
  return going;
}
