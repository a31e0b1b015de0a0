/* Two walks: the first takes a fingerprint of each top-level entity, and the second breaks those
 * that did not cancel into marks. Model space seen through a viewport counts as top level. */
#include "ortho-survey.h"

#include "ortho-parallel.h"

/* The most marks that blocks are expanded into, on each side of one sheet. Each entity that
 * differs takes the memory of about so many from that. */
#define MAX_EXPANDED_MARKS 2e6
#define MARKS_PER_ITEM 3

#define ITEMS_PER_CANCEL_CHECK 4096

typedef struct
{
  guint64 fingerprint;
  guint32 handle;
  float weight; /* the marks in its instances; CANCELLED once it has met its like */
} Item;

#define CANCELLED (-1.f)

/* One level of instances in the second walk. */
typedef struct
{
  guint32 copy;  /* ORTHO_NONE until something is seen in it */
  guint32 owner; /* the part that placed it; ORTHO_NONE at the top level */
  guint32 part, entity;
} Level;

typedef struct
{
  OrthoSurvey *survey;
  guint n_items;
  const OrthoPrimitive *viewport; /* of the latest item */
  guint32 entity;                 /* likewise */
  guint64 overrides;              /* a hash of what that viewport changes about layers */
  Level levels[ORTHO_MAX_NESTING + 3];
  guint depth;
} Walker;

/* Counts the items. False if the walk is to stop. */
static bool
follow_items (Walker *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive)
{
  if (self->n_items > 0 && self->entity == primitive->entity
      && self->viewport == placement->instance)
    return true;
  self->entity = primitive->entity;
  self->viewport = placement->instance;
  return ++self->n_items % ITEMS_PER_CANCEL_CHECK
         || !ortho_job_is_cancelled (self->survey->job, NULL);
}

static guint64
hash_overrides (const OrthoRevision *revision, const OrthoViewport *viewport)
{
  guint64 sum = 0;

  for (guint i = 0; i < viewport->n_overrides; i++)
    {
      const OrthoLayerOverride *override = &viewport->overrides[i];
      OrthoResolved look = { override->layer,
                             override->linetype ? override->linetype : override->layer->linetype,
                             override->color, override->lineweight, 0 };

      sum += ortho_hash_mix (ortho_revision_style_key (revision, &look, ORTHO_PRIMITIVE_STROKE),
                             override->frozen);
    }
  return sum;
}

/* What a viewport does to layers is part of its own style, and of that of the blocks in it. */
static guint32
style_of (Walker *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
          const OrthoResolved *resolved)
{
  const OrthoRevision *revision = self->survey->revision;
  guint32 style = ortho_revision_style_key (revision, resolved, primitive->kind);

  if (ortho_primitive_is_viewport (primitive))
    self->overrides = hash_overrides (revision, primitive->instance->extras->viewport);
  else if (primitive->kind != ORTHO_PRIMITIVE_INSTANCE || !placement->viewport)
    return style;
  return (guint32) ortho_hash_mix (style, self->overrides);
}

static OrthoWalkStep
take_fingerprint (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                  const OrthoResolved *resolved, gpointer data)
{
  Walker *self = data;
  OrthoSurvey *survey = self->survey;
  bool is_viewport = ortho_primitive_is_viewport (primitive);

  if (!follow_items (self, placement, primitive))
    return ORTHO_WALK_STOP;
  if (survey->items->len < self->n_items)
    {
      Item item = { .handle =
                        (guint32) ortho_group_get_entity (placement->group, primitive)->handle };

      g_array_append_val (survey->items, item);
    }

  Item *item = &g_array_index (survey->items, Item, self->n_items - 1);

  ortho_revision_add_marks (survey->revision, survey->marks, primitive, &placement->transform,
                            style_of (self, placement, primitive, resolved), !is_viewport,
                            survey->tolerance);
  item->fingerprint += ortho_marks_fingerprint (survey->marks, survey->tolerance);
  g_array_set_size (survey->marks, 0);
  if (is_viewport)
    return survey->through_viewports && !placement->parent ? ORTHO_WALK_ON : ORTHO_WALK_SKIP;
  if (primitive->kind != ORTHO_PRIMITIVE_INSTANCE)
    return ORTHO_WALK_ON;
  item->weight += ortho_revision_weigh (survey->revision, primitive->instance);
  return ORTHO_WALK_SKIP;
}

static guint32
enter_copy (Walker *self, const OrthoPlacement *placement)
{
  OrthoSurvey *survey = self->survey;
  Level *level = &self->levels[self->depth];

  if (level->copy == ORTHO_NONE || ortho_survey_copy (survey, level->copy)->row != placement->row
      || ortho_survey_copy (survey, level->copy)->column != placement->column)
    {
      OrthoCopy copy = { self->depth > 0 ? level[-1].copy : ORTHO_NONE,
                         placement->column,
                         placement->row,
                         placement->instance,
                         placement->group,
                         placement->transform,
                         placement->window };

      level->copy = survey->copies->len;
      level->part = ORTHO_NONE;
      g_array_append_val (survey->copies, copy);
    }
  return level->copy;
}

static guint32
add_part (OrthoSurvey *self, OrthoPart part)
{
  part.box = part.differing = ORTHO_BOX_EMPTY;
  part.first_mark = self->marks->len;
  part.end = self->parts->len + 1;
  part.partner = ORTHO_NONE;
  g_array_append_val (self->parts, part);
  return self->parts->len - 1;
}

/* The part for the entity of @primitive. What a dimension or leader places belongs to it. */
static guint32
enter_part (Walker *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
            const OrthoResolved *resolved)
{
  OrthoSurvey *survey = self->survey;
  Level *level = &self->levels[self->depth];
  const OrthoEntity *entity = ortho_group_get_entity (placement->group, primitive);
  bool is_reference = entity->type == ORTHO_ENTITY_INSERT || entity->type == ORTHO_ENTITY_TABLE;

  if (level->owner != ORTHO_NONE
      && ortho_survey_part (survey, level->owner)->kind != ORTHO_PART_REFERENCE)
    return level->owner;
  if (level->part == ORTHO_NONE || level->entity != primitive->entity)
    {
      level->entity = primitive->entity;
      level->part = add_part (
          survey, (OrthoPart){ .entity = entity,
                               .block = level->owner != ORTHO_NONE ? placement->group->block : NULL,
                               .resolved = *resolved,
                               .parent = level->owner,
                               .kind = is_reference ? ORTHO_PART_REFERENCE : ORTHO_PART_PLAIN });
    }
  return level->part;
}

static guint32
enter_fittings (OrthoSurvey *self, guint32 reference)
{
  guint32 last = self->parts->len - 1;
  OrthoPart part = *ortho_survey_part (self, reference);

  if (ortho_survey_part (self, last)->kind == ORTHO_PART_FITTINGS
      && ortho_survey_part (self, last)->parent == reference)
    return last;
  part.kind = ORTHO_PART_FITTINGS;
  part.parent = reference;
  return add_part (self, part);
}

static guint32
add_piece (Walker *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
           const OrthoResolved *resolved, bool whole)
{
  OrthoSurvey *survey = self->survey;
  guint32 copy = enter_copy (self, placement);
  guint32 part = enter_part (self, placement, primitive, resolved);
  OrthoPiece piece = { primitive, *resolved, copy, part, survey->marks->len };
  bool is_reference = ortho_survey_part (survey, part)->kind == ORTHO_PART_REFERENCE;

  if (is_reference && primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
    {
      ortho_survey_part (survey, part)->resolved = *resolved;
      ortho_survey_part (survey, part)->definition =
          survey->revision->definitions[primitive->instance->group->number].key;
    }
  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE && !whole
      && !(primitive->instance->extras && primitive->instance->extras->clip))
    return part;

  if (is_reference)
    piece.part = enter_fittings (survey, part);
  if (primitive->kind == ORTHO_PRIMITIVE_TEXT && !ortho_survey_part (survey, piece.part)->caption)
    ortho_survey_part (survey, piece.part)->caption = primitive->text->caption;
  ortho_revision_add_marks (survey->revision, survey->marks, primitive, &placement->transform,
                            style_of (self, placement, primitive, resolved), whole,
                            survey->tolerance);
  for (guint i = piece.first_mark; i < survey->marks->len; i++)
    ortho_survey_mark (survey, i)->piece = survey->pieces->len;
  g_array_append_val (survey->pieces, piece);
  return part;
}

static OrthoWalkStep
descend (Walker *self, guint32 owner)
{
  self->levels[++self->depth] = (Level){ .copy = ORTHO_NONE, .owner = owner };
  return ORTHO_WALK_ON;
}

static void
ascend (const OrthoPlacement *placement, const OrthoPrimitive *instance, gpointer data)
{
  ((Walker *) data)->depth--;
}

static OrthoWalkStep
break_down (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
            const OrthoResolved *resolved, gpointer data)
{
  Walker *self = data;
  OrthoSurvey *survey = self->survey;
  bool at_top = self->levels[self->depth].owner == ORTHO_NONE;

  if (at_top && (!follow_items (self, placement, primitive) || self->n_items > survey->items->len))
    return ORTHO_WALK_STOP;

  bool cancelled = g_array_index (survey->items, Item, self->n_items - 1).weight == CANCELLED;

  if (ortho_primitive_is_viewport (primitive))
    {
      enter_copy (self, placement);
      style_of (self, placement, primitive, resolved);
      if (!cancelled)
        add_piece (self, placement, primitive, resolved, false);
      return survey->through_viewports && !placement->parent ? descend (self, ORTHO_NONE)
                                                             : ORTHO_WALK_SKIP;
    }
  if (cancelled)
    return ORTHO_WALK_SKIP;

  bool expand = primitive->kind == ORTHO_PRIMITIVE_INSTANCE
                && ortho_revision_weigh (survey->revision, primitive->instance) <= survey->heaviest;
  guint32 part = add_piece (self, placement, primitive, resolved, !expand);

  return expand ? descend (self, part) : ORTHO_WALK_SKIP;
}

static void
walk_survey (OrthoSurvey *self, OrthoWalk walk)
{
  Walker walker = { .survey = self, .levels = { { .copy = ORTHO_NONE, .owner = ORTHO_NONE } } };

  walk.visibility = self->revision->visibility;
  walk.transform = self->transform;
  walk.window = ORTHO_BOX_ALL;
  walk.data = &walker;
  if (self->sheet)
    ortho_walk (&walk, self->sheet->group);
}

static void
take_fingerprints (guint side, guint worker, gpointer surveys)
{
  walk_survey ((OrthoSurvey *) surveys + side, (OrthoWalk){ .primitive = take_fingerprint });
}

static void
break_down_rest (guint side, guint worker, gpointer surveys)
{
  walk_survey ((OrthoSurvey *) surveys + side,
               (OrthoWalk){ .primitive = break_down, .leave = ascend });
}

typedef struct
{
  guint pairs, same_handles;
} Tally;

static void
cancel (Item *a, Item *b, Tally *tally)
{
  a->weight = b->weight = CANCELLED;
  tally->pairs++;
  tally->same_handles += a->handle != 0 && a->handle == b->handle;
}

static Tally
cancel_items (GArray *old_items, GArray *new_items)
{
  Item *old = (Item *) old_items->data, *new = (Item *) new_items->data;
  gsize mask = ((gsize) 1 << g_bit_storage (new_items->len)) - 1;
  g_autofree guint32 *heads = g_new (guint32, mask + 1);
  g_autofree guint32 *next = g_new (guint32, new_items->len);
  Tally tally = { 0, 0 };

  memset (heads, 0xff, (mask + 1) * sizeof *heads);
  for (guint i = new_items->len; i-- > 0;)
    {
      next[i] = heads[new[i].fingerprint &mask];
      heads[new[i].fingerprint &mask] = i;
    }
  for (guint i = 0; i < old_items->len; i++)
    for (guint32 *link = &heads[old[i].fingerprint & mask]; *link != ORTHO_NONE;
         link = &next[*link])
      if (new[*link].fingerprint == old[i].fingerprint)
        {
          cancel (&old[i], &new[*link], &tally);
          *link = next[*link];
          break;
        }
  return tally;
}

/* The weight up to which all instances that are left can be expanded; INFINITY for any. */
static double
affordable_weight (const GArray *items)
{
  double sums[128] = { 0 }, total = 0; /* by the weight's power of two */

  for (guint i = 0; i < items->len; i++)
    {
      float weight = MIN (g_array_index (items, Item, i).weight, (float) ORTHO_FAR);

      total += weight != CANCELLED ? MARKS_PER_ITEM : 0;
      if (weight >= 1)
        sums[ilogbf (weight)] += weight;
    }
  for (int power = 0; power < (int) G_N_ELEMENTS (sums); power++)
    if (sums[power] > 0 && (total += sums[power]) > MAX_EXPANDED_MARKS)
      return ldexp (1, power) - 1;
  return INFINITY;
}

static OrthoBox
box_of_piece (const OrthoSurvey *self, const OrthoPiece *piece)
{
  const OrthoTransform *transform = &ortho_survey_copy (self, piece->copy)->transform;
  OrthoBox box = ortho_primitive_box (piece->primitive, transform);

  /* Endless lines, and blank text, count by their marks. */
  if (ortho_box_is_empty (box) || ortho_box_span (box) >= ORTHO_FAR / 2)
    return ortho_box_of_points (ortho_survey_mark (self, piece->first_mark)->points, 4);
  return box;
}

static OrthoBox
box_of_segment (const OrthoSurvey *self, const OrthoPiece *piece, guint index)
{
  OrthoSegment segment;

  ortho_curve_get_segment (&piece->primitive->stroke, index, &segment);
  ortho_segment_transform (&segment, &ortho_survey_copy (self, piece->copy)->transform);
  return ortho_segment_box (&segment);
}

/* A majority vote in one pass, also among the references around the two parts. */
static void
vote_for_partner (OrthoSurvey *self, guint32 own, const OrthoSurvey *other, guint32 theirs)
{
  while (own != ORTHO_NONE && theirs != ORTHO_NONE)
    {
      OrthoPart *part = ortho_survey_part (self, own);

      if (part->votes == 0)
        part->partner = theirs;
      part->votes += part->partner == theirs ? 1 : -1;
      own = part->parent;
      theirs = ortho_survey_part (other, theirs)->parent;
    }
}

static void
tally_piece (OrthoSurvey *self, const OrthoSurvey *other, guint index)
{
  const OrthoPiece *piece = ortho_survey_piece (self, index);
  OrthoPart *part = ortho_survey_part (self, piece->part);
  guint end = ortho_survey_end_of_piece (self, index);
  OrthoBox differing = ORTHO_BOX_EMPTY;

  if (end == piece->first_mark)
    return;

  OrthoBox box = box_of_piece (self, piece);
  bool by_segment = piece->primitive->kind == ORTHO_PRIMITIVE_STROKE && end - piece->first_mark > 1;

  for (guint i = piece->first_mark; i < end; i++)
    {
      const OrthoMark *mark = ortho_survey_mark (self, i);

      part->n_marks++;
      if (mark->twin != ORTHO_NONE)
        {
          part->n_twinned++;
          vote_for_partner (
              self, piece->part, other,
              ortho_survey_piece (other, ortho_survey_mark (other, mark->twin)->piece)->part);
        }
      if (!ortho_mark_differs (mark, other))
        continue;
      part->n_differing++;
      differing = ortho_box_union (differing,
                                   by_segment ? box_of_segment (self, piece, mark->segment) : box);
    }

  OrthoBox seen = ortho_box_intersection (differing, ortho_survey_copy (self, piece->copy)->window);

  part->box = ortho_box_union (part->box, box);
  part->differing = ortho_box_union (part->differing, ortho_box_is_empty (seen) ? differing : seen);
}

static void
tally_parts (guint side, guint worker, gpointer surveys)
{
  OrthoSurvey *self = (OrthoSurvey *) surveys + side;

  for (guint i = 0; i < self->pieces->len; i++)
    tally_piece (self, (OrthoSurvey *) surveys + !side, i);
  for (guint i = self->parts->len; i-- > 0;)
    {
      const OrthoPart *part = ortho_survey_part (self, i);

      if (part->parent == ORTHO_NONE)
        continue;

      OrthoPart *parent = ortho_survey_part (self, part->parent);

      parent->end = MAX (parent->end, part->end);
      parent->n_marks += part->n_marks;
      parent->n_differing += part->n_differing;
      parent->n_twinned += part->n_twinned;
      parent->box = ortho_box_union (parent->box, part->box);
      parent->differing = ortho_box_union (parent->differing, part->differing);
    }
}

OrthoSurveyFindings
ortho_surveys_run (OrthoSurvey surveys[ORTHO_N_SIDES])
{
  OrthoSurvey *old = &surveys[ORTHO_OLD], *new = &surveys[ORTHO_NEW];

  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    {
      surveys[side].items = g_array_new (FALSE, FALSE, sizeof (Item));
      surveys[side].copies = g_array_new (FALSE, FALSE, sizeof (OrthoCopy));
      surveys[side].pieces = g_array_new (FALSE, FALSE, sizeof (OrthoPiece));
      surveys[side].parts = g_array_new (FALSE, FALSE, sizeof (OrthoPart));
      surveys[side].marks = g_array_new (FALSE, FALSE, sizeof (OrthoMark));
    }
  ortho_parallel_for (ORTHO_N_SIDES, take_fingerprints, surveys);

  Tally tally = cancel_items (old->items, new->items);

  if (tally.pairs == MAX (old->items->len, new->items->len))
    return (OrthoSurveyFindings){ .handles_are_stable = true };
  if (MAX (old->items->len, new->items->len) - tally.pairs > ORTHO_MAX_DIFFERING)
    return (OrthoSurveyFindings){ .too_many = true };
  old->heaviest = new->heaviest =
      fmin (affordable_weight (old->items), affordable_weight (new->items));
  ortho_parallel_for (ORTHO_N_SIDES, break_down_rest, surveys);
  if (ortho_marks_match (old->marks, new->marks, new->tolerance, true)
      < MIN (old->marks->len, new->marks->len))
    ortho_marks_match (old->marks, new->marks, new->tolerance, false);
  ortho_parallel_for (ORTHO_N_SIDES, tally_parts, surveys);
  return (OrthoSurveyFindings){ tally.pairs > 0 && tally.same_handles >= 0.9 * tally.pairs,
                                isfinite (new->heaviest) };
}

void
ortho_survey_clear (OrthoSurvey *self)
{
  g_array_unref (self->items);
  g_array_unref (self->copies);
  g_array_unref (self->pieces);
  g_array_unref (self->parts);
  g_array_unref (self->marks);
}
