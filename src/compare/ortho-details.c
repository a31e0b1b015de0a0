#include "ortho-details.h"

#include <glib/gi18n-lib.h>

/* Attributes past this many are not told apart by tag. */
#define MAX_ATTRIBUTES 1000

typedef struct
{
  const OrthoSurvey *surveys;
  const OrthoPart *parts[ORTHO_N_SIDES];
  double tolerance;
  OrthoArena *arena;
  GArray *details;
  OrthoPoint shift;
} Finder;

/* The mean and the spread of the points of some marks: equal for a copy, but for the mean. */
typedef struct
{
  guint count;
  guint64 content;
  OrthoPoint mean;
  double spreads[4], width; /* along four directions */
} Moments;

static Moments
measure (const OrthoSurvey *survey, const OrthoPart *part, bool with_text)
{
  const OrthoPoint axes[] = { { 1, 0 }, { 0, 1 }, { 0.8, 0.6 }, { -0.6, 0.8 } };
  OrthoPoint pole = ortho_box_center (part->box), sum = { 0, 0 };
  Moments moments = { 0 };

  for (guint i = 0; i < part->n_marks; i++)
    {
      const OrthoMark *mark = ortho_survey_mark (survey, part->first_mark + i);

      if (!with_text
          && ortho_survey_piece (survey, mark->piece)->primitive->kind == ORTHO_PRIMITIVE_TEXT)
        continue;
      moments.count++;
      moments.content += ortho_hash_mix (mark->content, 0);
      moments.width += mark->widths[0] + mark->widths[1];
      for (guint j = 0; j < 4; j++)
        {
          OrthoPoint point = ortho_point_sub (mark->points[j], pole);

          sum = ortho_point_add (sum, point);
          for (guint k = 0; k < 4; k++)
            moments.spreads[k] += pow (ortho_point_dot (point, axes[k]), 2);
        }
    }

  double share = 0.25 / MAX (moments.count, 1);
  OrthoPoint mean = ortho_point_scale (sum, share);

  for (guint k = 0; k < 4; k++)
    moments.spreads[k] =
        sqrt (fmax (moments.spreads[k] * share - pow (ortho_point_dot (mean, axes[k]), 2), 0));
  moments.width *= share;
  moments.mean = ortho_point_add (pole, mean);
  return moments;
}

static bool
moments_agree (const Moments *a, const Moments *b, double tolerance, OrthoPoint *shift)
{
  if (a->count != b->count || a->content != b->content || fabs (a->width - b->width) > tolerance)
    return false;
  for (guint k = 0; k < 4; k++)
    if (fabs (a->spreads[k] - b->spreads[k]) > tolerance)
      return false;
  *shift = ortho_point_sub (b->mean, a->mean);
  return true;
}

bool
ortho_parts_are_congruent (const OrthoSurvey surveys[ORTHO_N_SIDES], const OrthoPart *old,
                           const OrthoPart *new, OrthoPoint *shift)
{
  OrthoPoint growth = ortho_point_sub (ortho_box_size (new->box), ortho_box_size (old->box));

  if (old->n_marks != new->n_marks || ortho_point_length (growth) > 4 * surveys->tolerance)
    return false;

  Moments before = measure (&surveys[ORTHO_OLD], old, true);
  Moments after = measure (&surveys[ORTHO_NEW], new, true);

  return moments_agree (&before, &after, surveys->tolerance, shift);
}

static const char *
keep (Finder *self, char *text)
{
  const char *kept = ortho_arena_string (self->arena, text, strlen (text));

  g_free (text);
  return kept;
}

static void
add_detail (Finder *self, OrthoAspect aspect, const char *tag, const char *old, const char *new)
{
  OrthoDetail detail = { aspect, tag, { old, new } };

  g_array_append_val (self->details, detail);
}

static const OrthoInsert *
as_insert (const OrthoPart *part)
{
  return (const OrthoInsert *) part->entity;
}

static const char *
block_name (const OrthoBlock *block)
{
  return (block->dynamic ? block->dynamic : block)->record.name;
}

/* The attribute of @insert with the same tag as @of has at @index, and as many before it. */
static const OrthoAttribute *
find_attribute (const OrthoInsertExtras *insert, const OrthoInsertExtras *of, guint index)
{
  const char *tag = of->attributes[index]->tag;
  guint skip = 0;

  for (guint i = 0; i < index; i++)
    skip += g_ascii_strcasecmp (of->attributes[i]->tag, tag) == 0;
  for (guint i = 0; insert && i < MIN (insert->n_attributes, MAX_ATTRIBUTES); i++)
    if (g_ascii_strcasecmp (insert->attributes[i]->tag, tag) == 0 && skip-- == 0)
      return insert->attributes[i];
  return NULL;
}

static const char *
value_of (const OrthoAttribute *attribute)
{
  if (!attribute)
    return "";
  return attribute->mtext ? attribute->mtext->text : attribute->text.text;
}

static void
compare_attributes (Finder *self, const OrthoInsertExtras *old, const OrthoInsertExtras *new)
{
  for (guint i = 0; new &&i < MIN (new->n_attributes, MAX_ATTRIBUTES); i++)
    {
      const char *before = value_of (find_attribute (old, new, i));

      if (!g_str_equal (before, value_of (new->attributes[i])))
        add_detail (self, ORTHO_ASPECT_ATTRIBUTE, new->attributes[i]->tag, before,
                    value_of (new->attributes[i]));
    }
  for (guint i = 0; old && i < MIN (old->n_attributes, MAX_ATTRIBUTES); i++)
    if (!find_attribute (new, old, i) && *value_of (old->attributes[i]))
      add_detail (self, ORTHO_ASPECT_ATTRIBUTE, old->attributes[i]->tag,
                  value_of (old->attributes[i]), "");
}

static void
compare_wording (Finder *self)
{
  const OrthoPart *old = self->parts[ORTHO_OLD], *new = self->parts[ORTHO_NEW];

  if (old->kind != ORTHO_PART_PLAIN)
    compare_attributes (self, as_insert (old)->extras, as_insert (new)->extras);
  else if (g_strcmp0 (old->caption, new->caption) != 0)
    add_detail (self, ORTHO_ASPECT_TEXT, NULL, old->caption ? old->caption : "",
                new->caption ? new->caption : "");
}

static char *
format_pair (OrthoPoint pair, const char *between, double tolerance)
{
  g_autofree char *x = ortho_format_within (pair.x, tolerance);
  g_autofree char *y = ortho_format_within (pair.y, tolerance);

  return g_strconcat (x, between, y, NULL);
}

static char *
describe_placing (const OrthoInsert *insert)
{
  g_autofree char *angle = ortho_format_within (insert->rotation / ORTHO_DEGREE, 1e-3);
  g_autofree char *scale = format_pair (ortho_vector_xy (insert->scale), " × ", 1e-4);

  if (insert->extras && (insert->extras->columns > 1 || insert->extras->rows > 1))
    return g_strdup_printf (_ ("%u × %u copies at %s°, scale %s"), insert->extras->columns,
                            insert->extras->rows, angle, scale);
  return g_strdup_printf (_ ("angle %s°, scale %s"), angle, scale);
}

static char *
describe_shape (const Finder *self, OrthoSide side)
{
  const OrthoPart *part = self->parts[side];
  g_autofree char *number = NULL;

  if (part->kind == ORTHO_PART_REFERENCE)
    return describe_placing (as_insert (part));
  if (part->entity->type == ORTHO_ENTITY_CIRCLE)
    {
      number = ortho_format_within (ortho_box_span (part->box) / 2, self->tolerance);
      return g_strdup_printf (_ ("radius %s"), number);
    }
  if (part->entity->type == ORTHO_ENTITY_LINE)
    {
      number =
          ortho_format_within (ortho_point_length (ortho_box_size (part->box)), self->tolerance);
      return g_strdup_printf (_ ("length %s"), number);
    }
  number = format_pair (ortho_box_size (part->box), " × ", self->tolerance);
  return g_strdup_printf (_ ("size %s"), number);
}

static void
add_reshaping (Finder *self)
{
  const char *old = keep (self, describe_shape (self, ORTHO_OLD));
  const char *new = keep (self, describe_shape (self, ORTHO_NEW));
  bool telling = !g_str_equal (old, new);

  add_detail (self, ORTHO_ASPECT_SHAPE, NULL, telling ? old : NULL, telling ? new : NULL);
}

static bool
is_shifted (const Finder *self)
{
  return MAX (fabs (self->shift.x), fabs (self->shift.y)) > self->tolerance / 2;
}

static void
add_move (Finder *self)
{
  OrthoPoint new = ortho_box_center (self->parts[ORTHO_NEW]->box);

  add_detail (self, ORTHO_ASPECT_POSITION, NULL,
              keep (self, format_pair (ortho_point_sub (new, self->shift), ", ", self->tolerance)),
              keep (self, format_pair (new, ", ", self->tolerance)));
}

/* Text that was @reworded has another size as a matter of course, so it is left aside. */
static void
compare_geometry (Finder *self, bool reworded)
{
  const OrthoPart *old = self->parts[ORTHO_OLD], *new = self->parts[ORTHO_NEW];

  if (old->n_twinned == old->n_marks && new->n_twinned == new->n_marks)
    return;

  Moments before = measure (&self->surveys[ORTHO_OLD], old, !reworded);
  Moments after = measure (&self->surveys[ORTHO_NEW], new, !reworded);

  if (before.count + after.count == 0)
    {
      if (!ortho_box_overlaps (old->box, new->box) && old->n_marks > 0 && new->n_marks > 0)
        self->shift = ortho_point_sub (ortho_box_center (new->box), ortho_box_center (old->box));
    }
  else if (!moments_agree (&before, &after, self->tolerance, &self->shift)
           || (!is_shifted (self) && !reworded))
    add_reshaping (self);

  if (is_shifted (self))
    add_move (self);
  else
    self->shift = ortho_point (0, 0);
}

static char *
describe_color (OrthoColor color)
{
  if (ORTHO_COLOR_KIND (color) == ORTHO_COLOR_BACKGROUND)
    return g_strdup (_ ("background"));
  return g_strdup_printf (ORTHO_COLOR_KIND (color) == ORTHO_COLOR_INDEX ? "%u" : "#%06X",
                          ORTHO_COLOR_VALUE (color));
}

static char *
describe_lineweight (int lineweight)
{
  return lineweight < 0 ? g_strdup (_ ("default"))
                        : g_strdup_printf ("%d.%02d mm", lineweight / 100, lineweight % 100);
}

static void
compare_styles (Finder *self, const OrthoResolved *old, const OrthoResolved *new)
{
  const OrthoRevision *before = self->surveys[ORTHO_OLD].revision;
  const OrthoRevision *after = self->surveys[ORTHO_NEW].revision;

  if (before->layer_keys[old->layer->record.index] != after->layer_keys[new->layer->record.index])
    add_detail (self, ORTHO_ASPECT_LAYER, NULL, old->layer->record.name, new->layer->record.name);
  if (ortho_revision_color_key (before, old->color) != ortho_revision_color_key (after, new->color))
    add_detail (self, ORTHO_ASPECT_COLOR, NULL, keep (self, describe_color (old->color)),
                keep (self, describe_color (new->color)));
  if (ortho_revision_linetype_key (before, old->linetype)
      != ortho_revision_linetype_key (after, new->linetype))
    add_detail (self, ORTHO_ASPECT_LINETYPE, NULL, old->linetype->record.name,
                new->linetype->record.name);
  if (ortho_revision_lineweight_key (before, old->lineweight)
      != ortho_revision_lineweight_key (after, new->lineweight))
    add_detail (self, ORTHO_ASPECT_LINEWEIGHT, NULL,
                keep (self, describe_lineweight (old->lineweight)),
                keep (self, describe_lineweight (new->lineweight)));
}

/* The entity's own style, or if that is the same, that of the first piece where it is not. */
static void
compare_looks (Finder *self)
{
  const OrthoSurvey *old = &self->surveys[ORTHO_OLD], *new = &self->surveys[ORTHO_NEW];
  const OrthoPart *part = self->parts[ORTHO_OLD];
  guint n_before = self->details->len;

  compare_styles (self, &part->resolved, &self->parts[ORTHO_NEW]->resolved);
  for (guint i = 0; i < part->n_marks && self->details->len == n_before; i++)
    {
      const OrthoMark *mark = ortho_survey_mark (old, part->first_mark + i);

      if (mark->twin != ORTHO_NONE && ortho_mark_differs (mark, new))
        compare_styles (
            self, &ortho_survey_piece (old, mark->piece)->resolved,
            &ortho_survey_piece (new, ortho_survey_mark (new, mark->twin)->piece)->resolved);
    }
}

static void
find_details (Finder *self)
{
  const OrthoPart *old = self->parts[ORTHO_OLD], *new = self->parts[ORTHO_NEW];

  compare_wording (self);
  if (old->kind == ORTHO_PART_REFERENCE && old->definition != new->definition)
    add_detail (self, ORTHO_ASPECT_BLOCK, NULL, block_name (as_insert (old)->block),
                block_name (as_insert (new)->block));
  else
    compare_geometry (self, self->details->len > 0);
  compare_looks (self);
  if (self->details->len == 0)
    add_detail (self, ORTHO_ASPECT_SHAPE, NULL, NULL, NULL);
}

OrthoChange
ortho_change_between (const OrthoSurvey surveys[ORTHO_N_SIDES], const OrthoPart *old,
                      const OrthoPart *new, OrthoArena *arena)
{
  const OrthoPart *part = new ? new : old;
  const OrthoEntity *entity = part->entity;
  OrthoChange change = {
    .kind = new ? ORTHO_CHANGE_ADDED : ORTHO_CHANGE_REMOVED,
    .type = ortho_entity_type_name (entity),
    .layer = part->resolved.layer->record.name,
    .label = part->kind != ORTHO_PART_PLAIN ? block_name (as_insert (part)->block) : part->caption,
    .block = part->block ? block_name (part->block) : NULL,
    .handle = entity->handle,
    .box = part->differing,
    .place = part->differing,
  };

  if (!old || !new)
    return change;

  g_autoptr (GArray) details = g_array_new (FALSE, FALSE, sizeof (OrthoDetail));
  Finder finder = { surveys, { old, new }, surveys->tolerance, arena, details };

  find_details (&finder);
  change.kind = ORTHO_CHANGE_CHANGED;
  change.details = ortho_arena_copy (arena, details->data, details->len * sizeof (OrthoDetail));
  change.n_details = details->len;
  change.shift = finder.shift;
  change.box = ortho_box_union (old->differing, new->differing);
  if (ortho_box_is_empty (new->differing)
      || ortho_point_length (finder.shift) < 3 * ortho_box_span (new->box))
    change.place = change.box;
  return change;
}
