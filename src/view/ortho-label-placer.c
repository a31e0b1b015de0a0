/* One cheap pass over all labels makes a shortlist for each priority: those that showed in the
 * last frame (incumbents), and the newcomers in view. Of a crowd of newcomers only the heaviest in
 * each bucket of the screen is kept. So what is measured, sorted and tested for overlap is bounded
 * by the size of the cell, not by the number of labels. */
#include "ortho-label-placer.h"

#include <stdlib.h>
#include <string.h>

#define CROWD 400 /* labels in view, of one priority */

/* Pixels. */
#define BUCKET_WIDTH 128
#define BUCKET_HEIGHT 48
#define EDGE_MARGIN 3
#define LEADER_REACH 12

/* A newcomer needs more room than an incumbent, so a label on the brink does not flicker. */
#define NEWCOMER_CLEARANCE 4
#define INCUMBENT_CLEARANCE 1.5

#define FILTER_BITS 16

/* Where a label may stand, in leaders to the right and in rows down. The first is its home. */
static const struct
{
  gint8 across, down;
} slots[] = { { 0, 0 },  { 1, -1 }, { -1, -1 }, { 0, -1 }, { 1, 0 },  { -1, 0 }, { 1, 2 },
              { -1, 2 }, { 0, 2 },  { 0, -2 },  { 4, 1 },  { -4, 1 }, { 0, -3 }, { 0, 3 } };

typedef struct
{
  guint64 key;
  guint slot;
} Incumbent;

typedef struct
{
  const OrthoLabel *label;
  int last_slot; /* -1 for a newcomer */
  bool done;
  OrthoPoint size;
  OrthoPoint anchor; /* the middle of the object's top edge, brought into view */
  OrthoBox home;
  bool pinned; /* an edge of the view keeps it from its home */
} Candidate;

typedef struct
{
  const OrthoLabel *label;
  float weight;
} Bucket;

typedef struct
{
  GArray *candidates;
  const OrthoLabel *newcomers[CROWD];
  guint n_in_view, n_newcomers;
  Bucket *buckets;
} Shortlist;

struct OrthoLabelPlacer
{
  OrthoCamera camera; /* of the last frame */
  GArray *incumbents; /* sorted by key */
  guint8
      filter[(1 << FILTER_BITS) / 8]; /* a bit for the hash of each, which spares most a search */
  Shortlist shortlists[ORTHO_N_LABEL_PRIORITIES];
  GArray *buckets;
  GArray *placed;
};

typedef struct
{
  OrthoLabelPlacer *placer;
  OrthoTransform to_pixels;
  OrthoBox view;
  OrthoOccupancy *taken;
  OrthoLabelMeasureFunc measure;
  gpointer data;
  GArray *incumbents; /* of the next frame */
  guint n_buckets;
  bool only_panned, put_off;
} Frame;

OrthoLabelPlacer *
ortho_label_placer_new (void)
{
  OrthoLabelPlacer *self = g_new0 (OrthoLabelPlacer, 1);

  self->incumbents = g_array_new (false, false, sizeof (Incumbent));
  self->buckets = g_array_new (false, true, sizeof (Bucket));
  self->placed = g_array_new (false, false, sizeof (OrthoPlacedLabel));
  for (guint i = 0; i < ORTHO_N_LABEL_PRIORITIES; i++)
    self->shortlists[i].candidates = g_array_new (false, false, sizeof (Candidate));
  return self;
}

void
ortho_label_placer_free (OrthoLabelPlacer *self)
{
  for (guint i = 0; i < ORTHO_N_LABEL_PRIORITIES; i++)
    g_array_unref (self->shortlists[i].candidates);
  g_array_unref (self->incumbents);
  g_array_unref (self->buckets);
  g_array_unref (self->placed);
  g_free (self);
}

static inline guint64
key_of (const OrthoLabel *label)
{
  return (guint64) label->priority << 32 | label->id;
}

static inline guint
filter_bit (guint64 key)
{
  return key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - FILTER_BITS);
}

static int
compare_incumbents (gconstpointer a, gconstpointer b)
{
  const Incumbent *first = a, *second = b;

  return (first->key > second->key) - (first->key < second->key);
}

static inline const Incumbent *
find_incumbent (const OrthoLabelPlacer *self, const OrthoLabel *label)
{
  Incumbent wanted = { key_of (label) };
  guint bit = filter_bit (wanted.key);

  if (G_LIKELY (!(self->filter[bit / 8] & 1 << bit % 8)))
    return NULL;
  return bsearch (&wanted, self->incumbents->data, self->incumbents->len, sizeof wanted,
                  compare_incumbents);
}

static void
add_candidate (Shortlist *shortlist, const OrthoLabel *label, int last_slot)
{
  Candidate candidate = { .label = label, .last_slot = last_slot };

  g_array_append_val (shortlist->candidates, candidate);
}

/* The hot loop. Buckets move with the drawing, so that a pan does not change their winners. */
static void
shortlist_labels (Frame *frame, const OrthoLabelList *list, int columns)
{
  OrthoLabelPlacer *self = frame->placer;
  const OrthoTransform t = frame->to_pixels;
  const OrthoPoint size = ortho_box_size (frame->view);
  const OrthoPoint shift = { BUCKET_WIDTH - fmod (t.origin.x, BUCKET_WIDTH),
                             BUCKET_HEIGHT - fmod (t.origin.y, BUCKET_HEIGHT) };
  const OrthoPoint x_reach = { fabs (t.x_axis.x) / 2, fabs (t.x_axis.y) / 2 };
  const OrthoPoint y_reach = { fabs (t.y_axis.x) / 2, fabs (t.y_axis.y) / 2 };

  for (const OrthoLabel *label = list->labels, *end = label + list->count; label < end; label++)
    {
      OrthoPoint extent = ortho_box_size (label->box);
      OrthoPoint center = ortho_transform_point (&t, ortho_box_center (label->box));
      OrthoPoint reach =
          ortho_point_step (ortho_point_scale (x_reach, extent.x), y_reach, extent.y);

      /* An empty box fails too, as its centre is not a number. */
      if (!(fabs (center.x - size.x / 2) <= reach.x + size.x / 2
            && fabs (center.y - size.y / 2) <= reach.y + size.y / 2)
          || label->hidden)
        continue;

      Shortlist *shortlist = &self->shortlists[label->priority];
      const Incumbent *incumbent = find_incumbent (self, label);
      double x = MIN (MAX (center.x, 0), size.x) + shift.x,
             y = MIN (MAX (center.y - reach.y, 0), size.y) + shift.y;
      Bucket *bucket = &shortlist->buckets[(int) (y * (1.0 / BUCKET_HEIGHT)) * columns
                                           + (int) (x * (1.0 / BUCKET_WIDTH))];

      if (!bucket->label || label->weight > bucket->weight)
        *bucket = (Bucket){ label, label->weight };
      shortlist->n_in_view++;
      if (incumbent)
        add_candidate (shortlist, label, incumbent->slot);
      else if (shortlist->n_newcomers < CROWD)
        shortlist->newcomers[shortlist->n_newcomers++] = label;
    }
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const OrthoLabel *first = ((const Candidate *) a)->label,
                   *second = ((const Candidate *) b)->label;

  if (first->weight != second->weight)
    return first->weight > second->weight ? -1 : 1;
  return (first->id > second->id) - (first->id < second->id);
}

static void
finish_shortlist (const Frame *frame, Shortlist *shortlist)
{
  if (shortlist->n_in_view <= CROWD)
    for (guint i = 0; i < shortlist->n_newcomers; i++)
      add_candidate (shortlist, shortlist->newcomers[i], -1);
  else
    for (guint i = 0; i < frame->n_buckets; i++)
      {
        const OrthoLabel *label = shortlist->buckets[i].label;

        if (label && !find_incumbent (frame->placer, label))
          add_candidate (shortlist, label, -1);
      }
  g_array_sort (shortlist->candidates, compare_candidates);
}

static void
make_shortlists (Frame *frame, const OrthoLabelList *lists, guint n_lists)
{
  OrthoLabelPlacer *self = frame->placer;
  int columns = (int) (frame->view.x1 / BUCKET_WIDTH) + 3,
      rows = (int) (frame->view.y1 / BUCKET_HEIGHT) + 3;

  frame->n_buckets = columns * rows;
  g_array_set_size (self->buckets, 0);
  g_array_set_size (self->buckets, frame->n_buckets * ORTHO_N_LABEL_PRIORITIES);
  for (guint i = 0; i < ORTHO_N_LABEL_PRIORITIES; i++)
    {
      Shortlist *shortlist = &self->shortlists[i];

      g_array_set_size (shortlist->candidates, 0);
      shortlist->n_in_view = shortlist->n_newcomers = 0;
      shortlist->buckets = &g_array_index (self->buckets, Bucket, i * frame->n_buckets);
    }
  for (guint i = 0; i < n_lists; i++)
    shortlist_labels (frame, &lists[i], columns);
  for (guint i = 0; i < ORTHO_N_LABEL_PRIORITIES; i++)
    finish_shortlist (frame, &self->shortlists[i]);
}

/* A box of @size with its top left corner as near to @corner as the view allows. */
static OrthoBox
keep_in_view (const Frame *frame, OrthoPoint corner, OrthoPoint size)
{
  double x = MAX (MIN (corner.x, frame->view.x1 - EDGE_MARGIN - size.x), EDGE_MARGIN);
  double y = MAX (MIN (corner.y, frame->view.y1 - EDGE_MARGIN - size.y), EDGE_MARGIN);

  return (OrthoBox){ x, y, x + size.x, y + size.y };
}

static bool
find_home (Frame *frame, Candidate *candidate)
{
  if (!frame->measure (candidate->label, &candidate->size, frame->data))
    {
      frame->put_off = true;
      return false;
    }

  OrthoBox object = ortho_transform_box (&frame->to_pixels, candidate->label->box);
  OrthoPoint top = { ortho_box_center (object).x, object.y0 };
  OrthoPoint corner = { top.x - candidate->size.x / 2,
                        top.y - ORTHO_LABEL_LIFT - candidate->size.y };

  candidate->anchor =
      ortho_point (CLAMP (top.x, 0, frame->view.x1), CLAMP (top.y, 0, frame->view.y1));
  candidate->home = keep_in_view (frame, corner, candidate->size);
  candidate->pinned = candidate->home.x0 != corner.x || candidate->home.y0 != corner.y;
  return true;
}

static bool
try_slot (Frame *frame, Candidate *candidate, guint slot)
{
  OrthoPoint size = candidate->size;
  double across = slots[slot].across;
  OrthoPoint corner = { candidate->home.x0 + (across ? copysign (size.x / 2, across) : 0)
                            + across * LEADER_REACH,
                        candidate->home.y0 + slots[slot].down * (size.y + NEWCOMER_CLEARANCE + 1) };
  OrthoPlacedLabel placed = { candidate->label, keep_in_view (frame, corner, size),
                              candidate->anchor, slot > 0 };
  Incumbent incumbent = { key_of (candidate->label), slot };
  double clearance = (int) slot == candidate->last_slot ? INCUMBENT_CLEARANCE : NEWCOMER_CLEARANCE;

  if (!ortho_occupancy_is_free (frame->taken, ortho_box_grow (placed.box, clearance)))
    return false;
  ortho_occupancy_take (frame->taken, placed.box);
  g_array_append_val (frame->placer->placed, placed);
  g_array_append_val (frame->incumbents, incumbent);
  candidate->done = true;
  return true;
}

static void
place_incumbents (Frame *frame, Candidate *first, Candidate *end)
{
  for (Candidate *candidate = first; candidate < end; candidate++)
    if (candidate->last_slot >= 0)
      {
        if (!find_home (frame, candidate))
          candidate->done = true;
        /* In a pan they all move alike, and so cannot collide. A zoom may free their homes. */
        else if (!candidate->pinned && (frame->only_panned || candidate->last_slot == 0))
          try_slot (frame, candidate, candidate->last_slot);
      }

  for (Candidate *candidate = first; candidate < end; candidate++)
    if (candidate->last_slot >= 0 && !candidate->done)
      {
        if (frame->only_panned || !try_slot (frame, candidate, 0))
          try_slot (frame, candidate, candidate->last_slot);
      }
}

/* All get a chance at their homes before any takes a place with a leader. */
static void
place_the_rest (Frame *frame, Candidate *first, Candidate *end)
{
  for (Candidate *candidate = first; candidate < end && !frame->put_off; candidate++)
    if (!candidate->done && (candidate->last_slot >= 0 || find_home (frame, candidate)))
      try_slot (frame, candidate, 0);

  for (Candidate *candidate = first; candidate < end && !frame->put_off; candidate++)
    for (guint slot = 1; slot < G_N_ELEMENTS (slots) && !candidate->done; slot++)
      try_slot (frame, candidate, slot);
}

static void
remember (OrthoLabelPlacer *self, GArray *incumbents)
{
  g_array_unref (self->incumbents);
  self->incumbents = incumbents;
  g_array_sort (incumbents, compare_incumbents);
  memset (self->filter, 0, sizeof self->filter);
  for (guint i = 0; i < incumbents->len; i++)
    {
      guint bit = filter_bit (g_array_index (incumbents, Incumbent, i).key);

      self->filter[bit / 8] |= 1 << bit % 8;
    }
}

const GArray *
ortho_label_placer_place (OrthoLabelPlacer *self, const OrthoCamera *camera,
                          const OrthoLabelList *lists, guint n_lists, OrthoOccupancy *taken,
                          OrthoLabelMeasureFunc measure, gpointer data)
{
  Frame frame = {
    .placer = self,
    .to_pixels = ortho_camera_transform (camera),
    .view = ortho_camera_pixel_box (camera),
    .taken = taken,
    .measure = measure,
    .data = data,
    .incumbents = g_array_sized_new (false, false, sizeof (Incumbent), self->incumbents->len),
    .only_panned =
        camera->angle == self->camera.angle && camera->half_extent == self->camera.half_extent,
  };

  g_array_set_size (self->placed, 0);
  make_shortlists (&frame, lists, n_lists);
  for (int priority = ORTHO_N_LABEL_PRIORITIES - 1; priority >= 0; priority--)
    {
      GArray *candidates = self->shortlists[priority].candidates;
      Candidate *first = (Candidate *) candidates->data;

      if (candidates->len == 0)
        continue;
      place_incumbents (&frame, first, first + candidates->len);
      place_the_rest (&frame, first, first + candidates->len);
    }
  remember (self, frame.incumbents);
  self->camera = *camera;
  return self->placed;
}
