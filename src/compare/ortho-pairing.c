/* Decides which old entity became which new one. It starts with the top level, and looks into a
 * block reference only if its block itself has changed. */
#include "ortho-details.h"

/* How many candidates on either side of an entity are weighed. */
#define MAX_CANDIDATES 32

/* How often those that lost their choice may choose again: fewer times if there are many. */
#define MAX_ROUNDS 32
#define MAX_PAIRING_WORK 200000

typedef struct
{
  OrthoSurvey *surveys;
  bool handles_are_stable;
  GArray *changes;
  OrthoArena *arena;
  GArray *open[ORTHO_N_SIDES]; /* the indices of the parts that are being paired */
} Pairing;

/* A reason to take two parts for one entity. Only parts with equal keys are weighed. */
typedef struct
{
  guint64 (*key) (const OrthoSurvey *survey, const OrthoPart *part);
  bool (*accepts) (const Pairing *self, const OrthoPart *old, const OrthoPart *new);
} Rule;

typedef struct
{
  guint64 key;
  double along; /* a slanted axis, on which rows and columns of entities do not pile up */
  OrthoPoint center;
  OrthoPart *part;
} Candidate;

typedef struct
{
  double distance;
  OrthoPart *old, *new;
} Proposal;

/* The types that saving in another version turns into each other are one family. */
static guint
family_of (const OrthoPart *part)
{
  guint type = part->entity->type;

  if (type == ORTHO_ENTITY_POLYLINE || type == ORTHO_ENTITY_POLYLINE_3D)
    type = ORTHO_ENTITY_LWPOLYLINE;
  else if (type == ORTHO_ENTITY_MTEXT)
    type = ORTHO_ENTITY_TEXT;
  return part->kind * ORTHO_N_ENTITY_TYPES + type;
}

/* A reference whose block changed in part is described by those parts. */
static bool
can_pair (const OrthoPart *a, const OrthoPart *b)
{
  return family_of (a) == family_of (b)
         && (a->kind != ORTHO_PART_REFERENCE || a->definition == b->definition
             || (a->n_twinned == 0 && b->n_twinned == 0));
}

static bool
is_settled (const OrthoSurvey *survey, const OrthoPart *part)
{
  while (!part->settled && part->parent != ORTHO_NONE)
    part = ortho_survey_part (survey, part->parent);
  return part->settled;
}

static void
report (Pairing *self, OrthoPart *old, OrthoPart *new)
{
  OrthoChange change = ortho_change_between (self->surveys, old, new, self->arena);

  g_array_append_val (self->changes, change);
  if (old)
    old->settled = true;
  if (new)
    new->settled = true;
}

/* Parts that share most of their marks. One of them may have none that differ. */
static void
pair_partners (Pairing *self, OrthoSide side)
{
  const OrthoSurvey *own = &self->surveys[side], *other = &self->surveys[!side];

  for (guint i = 0; i < self->open[side]->len; i++)
    {
      OrthoPart *part = ortho_survey_part (own, g_array_index (self->open[side], guint32, i));

      if (part->settled || part->partner == ORTHO_NONE)
        continue;

      OrthoPart *partner = ortho_survey_part (other, part->partner);

      if (!is_settled (other, partner) && can_pair (part, partner)
          && 3 * MIN (part->n_twinned, partner->n_twinned) >= MIN (part->n_marks, partner->n_marks))
        report (self, side == ORTHO_OLD ? part : partner, side == ORTHO_OLD ? partner : part);
    }
}

static guint64
layer_key (const OrthoSurvey *survey, const OrthoPart *part)
{
  return survey->revision->layer_keys[part->resolved.layer->record.index];
}

static guint64
handle_key (const OrthoSurvey *survey, const OrthoPart *part)
{
  return part->entity->handle;
}

static guint64
content_key (const OrthoSurvey *survey, const OrthoPart *part)
{
  guint64 sum = 0;

  if (part->kind == ORTHO_PART_REFERENCE)
    return part->definition;
  for (guint i = 0; i < part->n_marks; i++)
    sum += ortho_hash_mix (ortho_survey_mark (survey, part->first_mark + i)->content, 0);
  return sum;
}

static bool
is_copy (const Pairing *self, const OrthoPart *old, const OrthoPart *new)
{
  OrthoPoint shift;

  if (old->kind == ORTHO_PART_REFERENCE)
    return old->definition == new->definition;
  if (old->caption && new->caption && g_str_equal (old->caption, new->caption))
    return true;
  return ortho_parts_are_congruent (self->surveys, old, new, &shift);
}

static bool
are_near (const OrthoPart *old, const OrthoPart *new)
{
  return ortho_box_overlaps (ortho_box_grow (old->box, ortho_box_span (old->box)), new->box);
}

/* Programs reuse handles, so one alone proves nothing. */
static bool
accepts_handle (const Pairing *self, const OrthoPart *old, const OrthoPart *new)
{
  return old->entity->handle != 0
         && (is_copy (self, old, new) || (self->handles_are_stable && are_near (old, new)));
}

static bool
accepts_near_copy (const Pairing *self, const OrthoPart *old, const OrthoPart *new)
{
  return are_near (old, new) && is_copy (self, old, new);
}

static bool
accepts_far_copy (const Pairing *self, const OrthoPart *old, const OrthoPart *new)
{
  OrthoPoint shift;

  return layer_key (&self->surveys[ORTHO_OLD], old) == layer_key (&self->surveys[ORTHO_NEW], new)
         && ortho_parts_are_congruent (self->surveys, old, new, &shift);
}

static bool
accepts_overlap (const Pairing *self, const OrthoPart *old, const OrthoPart *new)
{
  OrthoBox a = old->box, b = new->box;
  double edges = fabs (a.x0 - b.x0) + fabs (a.y0 - b.y0) + fabs (a.x1 - b.x1) + fabs (a.y1 - b.y1);

  return ortho_box_overlaps (ortho_box_grow (a, self->surveys->tolerance), b)
         && ((old->caption && new->caption)
             || edges <= 1.5 * MAX (ortho_box_span (a), ortho_box_span (b)));
}

static int
compare_candidates (gconstpointer first, gconstpointer second)
{
  const Candidate *a = first, *b = second;

  if (a->key != b->key)
    return a->key < b->key ? -1 : 1;
  return (a->along > b->along) - (a->along < b->along);
}

static GArray *
list_candidates (const Pairing *self, OrthoSide side, const Rule *rule)
{
  const OrthoSurvey *survey = &self->surveys[side];
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));

  for (guint i = 0; i < self->open[side]->len; i++)
    {
      OrthoPart *part = ortho_survey_part (survey, g_array_index (self->open[side], guint32, i));
      guint32 home = part->parent; /* as the old side numbers it */

      if (part->settled)
        continue;
      if (side == ORTHO_NEW && home != ORTHO_NONE)
        home = ortho_survey_part (survey, home)->partner;

      Candidate candidate = {
        ortho_hash_mix (ortho_hash_mix (family_of (part), (guint64) home << 32),
                        rule->key (survey, part)),
        ortho_point_dot (ortho_box_center (part->box), ortho_point (0.850651, 0.525731)),
        ortho_box_center (part->box),
        part,
      };

      g_array_append_val (candidates, candidate);
    }
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

/* The nearest that @rule accepts, looking both ways from @start. */
static Proposal
find_nearest (const Pairing *self, const Rule *rule, const Candidate *old, const GArray *news,
              guint start)
{
  Proposal nearest = { INFINITY, old->part, NULL };

  for (int way = -1; way <= 1; way += 2)
    for (guint step = 0, i = start - (way < 0); step < MAX_CANDIDATES && i < news->len;
         step++, i += way)
      {
        const Candidate *new = &g_array_index (news, Candidate, i);

        if (new->key != old->key || fabs (new->along - old->along) > nearest.distance)
          break;

        double distance = ortho_point_distance (old->center, new->center);

        if (distance < nearest.distance && can_pair (old->part, new->part)
            && rule->accepts (self, old->part, new->part))
          nearest = (Proposal){ distance, old->part, new->part };
      }
  return nearest;
}

static int
compare_proposals (gconstpointer first, gconstpointer second)
{
  double a = ((const Proposal *) first)->distance, b = ((const Proposal *) second)->distance;

  return (a > b) - (a < b);
}

/* Returns whether an old part lost its choice to a nearer one. */
static bool
pair_nearest (Pairing *self, const Rule *rule)
{
  g_autoptr (GArray) olds = list_candidates (self, ORTHO_OLD, rule);
  g_autoptr (GArray) news = list_candidates (self, ORTHO_NEW, rule);
  g_autoptr (GArray) proposals = g_array_new (FALSE, FALSE, sizeof (Proposal));
  bool contested = false;

  for (guint i = 0, start = 0; i < olds->len; i++)
    {
      const Candidate *old = &g_array_index (olds, Candidate, i);

      while (start < news->len
             && compare_candidates (&g_array_index (news, Candidate, start), old) < 0)
        start++;

      Proposal proposal = find_nearest (self, rule, old, news, start);

      if (proposal.new)
        g_array_append_val (proposals, proposal);
    }
  g_array_sort (proposals, compare_proposals);
  for (guint i = 0; i < proposals->len; i++)
    {
      const Proposal *proposal = &g_array_index (proposals, Proposal, i);

      if (proposal->new->settled)
        contested = true;
      else
        report (self, proposal->old, proposal->new);
    }
  return contested;
}

static void
pair_by_rule (Pairing *self, const Rule *rule)
{
  guint rounds = MAX (MAX_PAIRING_WORK / (self->open[ORTHO_OLD]->len + 1), 1);

  for (guint round = 0;
       round < MIN (rounds, MAX_ROUNDS) && !ortho_job_is_cancelled (self->surveys->job, NULL);
       round++)
    if (!pair_nearest (self, rule))
      break;
}

/* Appends those of the parts from @first up to @end that differ and lie in no other of them. */
static void
open_parts (const OrthoSurvey *survey, guint32 first, guint32 end, GArray *open)
{
  for (guint32 i = first; i < end; i = ortho_survey_part (survey, i)->end)
    if (ortho_survey_part (survey, i)->n_differing > 0)
      g_array_append_val (open, i);
}

/* Reports what found no pair, and opens the references that changed in part. */
static void
go_deeper (Pairing *self, OrthoSide side)
{
  const OrthoSurvey *survey = &self->surveys[side];
  g_autoptr (GArray) level = self->open[side];

  self->open[side] = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < level->len; i++)
    {
      guint32 index = g_array_index (level, guint32, i);
      OrthoPart *part = ortho_survey_part (survey, index);

      if (part->settled)
        continue;
      if (part->kind == ORTHO_PART_REFERENCE && part->n_twinned > 0)
        open_parts (survey, index + 1, part->end, self->open[side]);
      else
        report (self, side == ORTHO_OLD ? part : NULL, side == ORTHO_NEW ? part : NULL);
    }
}

void
ortho_surveys_pair (OrthoSurvey surveys[ORTHO_N_SIDES], bool handles_are_stable, GArray *changes,
                    OrthoArena *arena)
{
  Pairing self = { surveys, handles_are_stable, changes, arena };

  for (OrthoSide side = 0; side < ORTHO_N_SIDES; side++)
    {
      self.open[side] = g_array_new (FALSE, FALSE, sizeof (guint32));
      open_parts (&surveys[side], 0, surveys[side].parts->len, self.open[side]);
    }
  while (self.open[ORTHO_OLD]->len + self.open[ORTHO_NEW]->len > 0
         && !ortho_job_is_cancelled (surveys->job, NULL))
    {
      if (handles_are_stable)
        pair_by_rule (&self, &(Rule){ handle_key, accepts_handle });
      pair_partners (&self, ORTHO_OLD);
      pair_partners (&self, ORTHO_NEW);
      if (!handles_are_stable)
        pair_by_rule (&self, &(Rule){ handle_key, accepts_handle });
      pair_by_rule (&self, &(Rule){ content_key, accepts_near_copy });
      pair_by_rule (&self, &(Rule){ layer_key, accepts_overlap });

      /* If handles were kept, one that went far would have been found by its handle. */
      if (!handles_are_stable)
        pair_by_rule (&self, &(Rule){ content_key, accepts_far_copy });
      go_deeper (&self, ORTHO_OLD);
      go_deeper (&self, ORTHO_NEW);
    }
  g_array_unref (self.open[ORTHO_OLD]);
  g_array_unref (self.open[ORTHO_NEW]);
}
