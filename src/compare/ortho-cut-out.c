/* Rebuilds the tree of instances with only the primitives that differ, so that they are drawn
 * like any other: with their clips, linetypes and level of detail. */
#include "ortho-survey.h"

/* Smaller groups need no index. */
#define MIN_INDEXED 32

typedef struct
{
  const OrthoSurvey *survey;
  OrthoArena *arena;
  GPtrArray *indices;
  GArray **kept; /* the OrthoPrimitives of each copy, or NULL */
} Cutter;

static void
keep (Cutter *self, guint32 copy, const OrthoPrimitive *primitive)
{
  if (!self->kept[copy])
    self->kept[copy] = g_array_new (FALSE, FALSE, sizeof (OrthoPrimitive));
  g_array_append_vals (self->kept[copy], primitive, 1);
}

static OrthoCurve
cut_segment (Cutter *self, const OrthoCurve *curve, guint segment)
{
  OrthoCurve cut = *curve;
  guint step = curve->kind == ORTHO_CURVE_BEZIERS ? curve->degree : 1, first = segment * step;

  cut.closed = false;
  cut.count = step + 1;
  cut.points = curve->points + first;
  cut.bulges = curve->bulges ? curve->bulges + first : NULL;
  if (first + step >= curve->count)
    {
      const OrthoPoint closing[] = { curve->points[first], curve->points[0] };
      const double bulges[] = { curve->bulges ? curve->bulges[first] : 0, 0 };

      cut.points = ortho_arena_copy (self->arena, closing, sizeof closing);
      cut.bulges = ortho_arena_copy (self->arena, bulges, sizeof bulges);
    }
  return cut;
}

static void
cut_piece (Cutter *self, const OrthoSurvey *other, guint index)
{
  const OrthoPiece *piece = ortho_survey_piece (self->survey, index);
  guint end = ortho_survey_end_of_piece (self->survey, index), n_differing = 0;

  for (guint i = piece->first_mark; i < end; i++)
    n_differing += ortho_mark_differs (ortho_survey_mark (self->survey, i), other);
  if (n_differing == 0)
    return;
  if (n_differing == end - piece->first_mark || piece->primitive->kind != ORTHO_PRIMITIVE_STROKE)
    {
      keep (self, piece->copy, piece->primitive);
      return;
    }
  for (guint i = piece->first_mark; i < end; i++)
    {
      const OrthoMark *mark = ortho_survey_mark (self->survey, i);
      OrthoPrimitive segment = *piece->primitive;

      if (!ortho_mark_differs (mark, other))
        continue;
      segment.stroke = cut_segment (self, &piece->primitive->stroke, mark->segment);
      keep (self, piece->copy, &segment);
    }
}

static const OrthoGroup *
make_group (Cutter *self, const OrthoGroup *original, const GArray *kept)
{
  OrthoGroup *group = ortho_arena_copy (self->arena, original, sizeof *original);
  OrthoBounds *bounds = ortho_arena_new (self->arena, OrthoBounds, kept->len);

  group->primitives =
      ortho_arena_copy (self->arena, kept->data, kept->len * sizeof (OrthoPrimitive));
  group->count = kept->len;
  group->bounds = bounds;
  group->box = ORTHO_BOX_EMPTY;
  group->index = NULL;
  for (guint i = 0; i < kept->len; i++)
    {
      bounds[i] = ortho_bounds_from_box (ortho_primitive_box (&group->primitives[i], NULL));
      group->box = ortho_box_union (group->box, ortho_bounds_to_box (bounds[i]));
    }
  if (kept->len >= MIN_INDEXED)
    g_ptr_array_add (self->indices, group->index = ortho_index_new (bounds, kept->len));
  return group;
}

/* One copy out of an array, showing @group. */
static OrthoPrimitive
place_group (Cutter *self, const OrthoCopy *copy, const OrthoGroup *group)
{
  OrthoPrimitive primitive = *copy->instance;
  OrthoInstance *instance = ortho_arena_copy (self->arena, primitive.instance, sizeof *instance);

  instance->group = group;
  if (instance->extras)
    {
      OrthoInstanceExtras *extras =
          ortho_arena_copy (self->arena, instance->extras, sizeof *extras);
      OrthoPoint *origin = &instance->transform.origin;

      *origin = ortho_point_step (*origin, extras->column_step, copy->column);
      *origin = ortho_point_step (*origin, extras->row_step, copy->row);
      extras->columns = extras->rows = 1;
      instance->extras = extras;
    }
  primitive.instance = instance;
  return primitive;
}

const OrthoGroup *
ortho_survey_cut_out (const OrthoSurvey *self, const OrthoSurvey *other, OrthoArena *arena,
                      GPtrArray *indices)
{
  g_autofree GArray **kept = g_new0 (GArray *, self->copies->len);
  Cutter cutter = { self, arena, indices, kept };

  for (guint i = 0; i < self->pieces->len; i++)
    cut_piece (&cutter, other, i);

  /* A copy comes after the one that it lies in. */
  for (guint i = self->copies->len; i-- > 0;)
    {
      const OrthoCopy *copy = ortho_survey_copy (self, i);
      g_autoptr (GArray) primitives = kept[i];

      if (!primitives)
        continue;

      const OrthoGroup *group = make_group (&cutter, copy->group, primitives);

      if (copy->parent == ORTHO_NONE)
        return group;

      OrthoPrimitive placed = place_group (&cutter, copy, group);

      keep (&cutter, copy->parent, &placed);
    }
  return NULL;
}
