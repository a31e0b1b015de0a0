#include "ortho-annotate.h"
#include "ortho-build.h"
#include "ortho-nurbs.h"

#include <glib/gi18n-lib.h>

/* Entities lie scattered, so each is fetched while those before it are built. */
#define PREFETCH_DISTANCE 8

void
ortho_builder_run (OrthoBuilder *self, const OrthoDraft *draft, guint first, guint end)
{
  const OrthoEntity **entities = draft->group.block->entities;

  self->drawing = draft->group.drawing;
  self->state->draft = draft;
  for (guint i = first; i < end; i++)
    {
      if (i + PREFETCH_DISTANCE < end)
        __builtin_prefetch (entities[i + PREFETCH_DISTANCE]);
      self->state->entity = i;
      self->entity = entities[i];
      self->traits = self->entity->traits;
      self->flags = 0;
      self->space = draft->subject.space;
      if (!self->traits->invisible)
        ortho_build_entity (self, self->entity);
    }
}

const OrthoTraits *
ortho_builder_intern (OrthoBuilder *self, const OrthoTraits *traits)
{
  return ortho_traits_intern (&self->state->traits, traits);
}

void
ortho_builder_set_color (OrthoBuilder *self, OrthoColor color)
{
  OrthoTraits traits = *self->entity->traits;

  traits.color = color;
  self->traits = ortho_builder_intern (self, &traits);
}

OrthoSpace
ortho_builder_own_space (const OrthoBuilder *self)
{
  OrthoSpace own = ortho_space_from_extrusion (self->traits->extrusion);

  return ortho_space_compose (&self->space, &own);
}

OrthoTransform
ortho_builder_own_plane (const OrthoBuilder *self, double elevation)
{
  OrthoVector extrusion = self->traits->extrusion;
  OrthoSpace own;

  if (extrusion.x == 0 && extrusion.y == 0 && extrusion.z >= 0)
    return ortho_space_plane (&self->space, isfinite (elevation) ? elevation : 0);
  own = ortho_builder_own_space (self);
  return ortho_space_plane (&own, elevation);
}

bool
ortho_builder_require_finite (OrthoBuilder *self, bool finite)
{
  if (G_UNLIKELY (!finite))
    ortho_report_add (self->report, ORTHO_REMARK_SKIPPED, self->entity->handle,
                      _ ("%s with a number that is undefined or out of range is left out"),
                      ortho_entity_type_name (self->entity));
  return finite;
}

/* The box of a stroke with its linetype's texts and shapes. Notes absurdly fine dashes. */
static OrthoBox
allow_for_linetype (OrthoBuilder *self, const OrthoTraits *traits, OrthoBox box)
{
  const OrthoLinetype *linetype = traits->linetype->record.index == ORTHO_LINETYPE_BY_LAYER
                                      ? traits->layer->linetype
                                      : traits->linetype;
  const OrthoLinetypeSize *size = &self->state->linetype_sizes[linetype->record.index];
  double scale = traits->linetype_scale * self->state->scene->drawing->header.linetype_scale;
  double span = ortho_box_span (box);

  if (G_LIKELY (!(size->period * scale > 0)))
    return box;
  if (span > ORTHO_MAX_RESOLVED_REPEATS * size->period * scale)
    ortho_report_add (self->report, ORTHO_REMARK_SIMPLIFIED, self->entity->handle,
                      _ ("The linetype “%s” is so fine for its line that it shows as continuous "
                         "until zoomed far in"),
                      linetype->record.name);

  /* A line too short for its pattern has no ornaments. */
  return size->reach > 0 ? ortho_box_grow (box, MIN (size->reach * scale, span)) : box;
}

/* The builder's traits, with the scene's layers and linetypes in place of a reference's. */
static const OrthoTraits *
get_scene_traits (OrthoBuilder *self)
{
  const OrthoSource *source = self->state->draft->subject.source;

  if (G_LIKELY (!source->layers))
    return self->traits;

  OrthoTraits traits = *self->traits;

  traits.layer = source->layers[traits.layer->record.index];
  traits.linetype = source->linetypes[traits.linetype->record.index];
  return ortho_builder_intern (self, &traits);
}

static void
append (OrthoBuilder *self, const OrthoPrimitive *primitive, OrthoBox box)
{
  OrthoBatch *batch = &self->state->batch;
  OrthoPrimitive *added;

  if (G_UNLIKELY (batch->count == batch->room))
    ortho_batch_reserve (batch, 2 * batch->room + 256);
  added = &batch->primitives[batch->count];
  *added = *primitive;
  added->traits = get_scene_traits (self);
  added->entity = self->state->entity;
  added->flags = self->flags;
  self->state->used_linetypes[added->traits->linetype->record.index] = true;
  self->state->used_linetypes[added->traits->layer->linetype->record.index] = true;
  if (added->kind == ORTHO_PRIMITIVE_STROKE)
    box = allow_for_linetype (self, added->traits, box);
  batch->box = ortho_box_union (batch->box, box);
  batch->bounds[batch->count++] = ortho_bounds_from_box (box);
}

void
ortho_builder_emit (OrthoBuilder *self, const OrthoPrimitive *primitive)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
    self->state->batch.n_instances++;
  else
    box = ortho_primitive_box (primitive, NULL);
  if (ortho_builder_require_finite (self, ortho_box_encloses (ORTHO_BOX_ALL, box)))
    append (self, primitive, box);
}

static bool
is_in_range (OrthoPoint point)
{
  return fabs (point.x) < ORTHO_FAR && fabs (point.y) < ORTHO_FAR;
}

void
ortho_builder_add_stroke (OrthoBuilder *self, const OrthoCurve *curve)
{
  OrthoPrimitive primitive = { .kind = ORTHO_PRIMITIVE_STROKE, .stroke = *curve };

  /* Most of any drawing is lines. */
  if (curve->kind == ORTHO_CURVE_POLYLINE && curve->count == 2 && !curve->bulges
      && is_in_range (curve->points[0]) && is_in_range (curve->points[1]))
    append (self, &primitive, ortho_box_between (curve->points[0], curve->points[1]));
  else if ((curve->kind == ORTHO_CURVE_ARC || curve->count > 0)
           && ortho_builder_require_finite (self, ortho_curve_is_finite (curve)))
    ortho_builder_emit (self, &primitive);
}

void
ortho_builder_add_line (OrthoBuilder *self, OrthoPoint from, OrthoPoint to)
{
  OrthoPoint ends[] = { from, to };
  OrthoCurve line =
      ortho_curve_polyline (ortho_arena_copy (self->arena, ends, sizeof ends), NULL, 2, false);

  ortho_builder_add_stroke (self, &line);
}

void
ortho_builder_add_fill (OrthoBuilder *self, const OrthoFill *fill)
{
  const OrthoRegion *region = &fill->region;

  for (guint i = 0; i < region->n_loops; i++)
    for (guint j = 0; j < region->loops[i].n_curves; j++)
      if (!ortho_builder_require_finite (self, ortho_curve_is_finite (&region->loops[i].curves[j])))
        return;
  if (region->n_loops > 0)
    ortho_builder_emit (self, &(OrthoPrimitive){
                                  .kind = ORTHO_PRIMITIVE_FILL,
                                  .fill = ortho_arena_copy (self->arena, fill, sizeof *fill),
                              });
}

static const OrthoPoint *
copy_points (OrthoBuilder *self, const OrthoTransform *plane, const OrthoPoint *points, guint count)
{
  OrthoPoint *copy = ortho_arena_new (self->arena, OrthoPoint, count);

  for (guint i = 0; i < count; i++)
    copy[i] = ortho_transform_point (plane, points[i]);
  return copy;
}

OrthoCurve
ortho_builder_copy_curve (OrthoBuilder *self, const OrthoTransform *plane, const OrthoCurve *curve)
{
  OrthoCurve copy = *curve;
  bool has_bulges = curve->kind == ORTHO_CURVE_POLYLINE && curve->bulges;

  if (curve->kind == ORTHO_CURVE_ARC)
    {
      OrthoArc arc = ortho_arc_transform (curve->arc, plane);

      copy.arc = ortho_arena_copy (self->arena, &arc, sizeof arc);
      return copy;
    }

  /* A bulge can only stand for part of a circle. */
  if (has_bulges && !ortho_transform_is_conformal (plane) && ortho_curve_is_finite (curve))
    return ortho_bulges_to_beziers (curve, plane, self->arena);

  double *numbers = ortho_arena_copy (self->arena, curve->bulges, curve->count * sizeof (double));

  if (has_bulges && ortho_transform_determinant (plane) < 0)
    for (guint i = 0; i < curve->count; i++)
      numbers[i] = -numbers[i];
  copy.points = copy_points (self, plane, curve->points, curve->count);
  copy.bulges = numbers;
  return copy;
}

OrthoCurve
ortho_builder_map_curve (OrthoBuilder *self, const OrthoTransform *plane, const OrthoCurve *curve)
{
  if (ortho_point_equal (plane->x_axis, ortho_point (1, 0))
      && ortho_point_equal (plane->y_axis, ortho_point (0, 1))
      && ortho_point_equal (plane->origin, ortho_point (0, 0)))
    return *curve;
  return ortho_builder_copy_curve (self, plane, curve);
}

OrthoCurve
ortho_builder_copy_boundary (OrthoBuilder *self, const OrthoTransform *plane,
                             const OrthoPoint *points, guint count)
{
  OrthoPoint corners[4];

  if (count == 2)
    {
      for (guint i = 0; i < 4; i++)
        corners[i] =
            ortho_box_corner ((OrthoBox){ points[0].x, points[0].y, points[1].x, points[1].y }, i);
      points = corners;
      count = 4;
    }
  return ortho_curve_polyline (copy_points (self, plane, points, count), NULL, count, true);
}

OrthoRegion
ortho_builder_enclose (OrthoBuilder *self, const OrthoCurve *curve)
{
  OrthoLoop loop = { ortho_arena_copy (self->arena, curve, sizeof *curve), 1 };

  return (OrthoRegion){ ortho_arena_copy (self->arena, &loop, sizeof loop), 1 };
}

void
ortho_builder_add_curve (OrthoBuilder *self, const OrthoTransform *plane, const OrthoCurve *curve)
{
  OrthoCurve copy = ortho_builder_copy_curve (self, plane, curve);

  ortho_builder_add_stroke (self, &copy);
}

void
ortho_builder_add_polygon (OrthoBuilder *self, const OrthoTransform *plane,
                           const OrthoPoint *points, guint count)
{
  OrthoCurve outline = ortho_curve_polyline (points, NULL, count, true);
  OrthoLoop loop = { &outline, 1 };

  if (count > 0)
    ortho_builder_add_region (self, plane, &(OrthoRegion){ &loop, 1 });
}

void
ortho_builder_add_region (OrthoBuilder *self, const OrthoTransform *plane,
                          const OrthoRegion *region)
{
  OrthoLoop *loops = ortho_arena_new (self->arena, OrthoLoop, region->n_loops);

  for (guint i = 0; i < region->n_loops; i++)
    {
      const OrthoLoop *loop = &region->loops[i];
      OrthoCurve *curves = ortho_arena_new (self->arena, OrthoCurve, loop->n_curves);

      for (guint j = 0; j < loop->n_curves; j++)
        curves[j] = ortho_builder_copy_curve (self, plane, &loop->curves[j]);
      loops[i] = (OrthoLoop){ curves, loop->n_curves };
    }
  ortho_builder_add_fill (self, &(OrthoFill){ .region = { loops, region->n_loops } });
}

void
ortho_builder_add_text (OrthoBuilder *self, const OrthoTransform *plane, const OrthoTextRun *run)
{
  OrthoTextRun *copy = ortho_arena_copy (self->arena, run, sizeof *run);
  OrthoTransform *placed = &copy->transform;

  *placed = ortho_transform_compose (plane, &run->transform);
  if (ortho_builder_require_finite (
          self, is_in_range (placed->x_axis) && is_in_range (placed->y_axis)
                    && is_in_range (placed->origin) && isfinite (run->width + run->tracking)))
    ortho_builder_emit (self, &(OrthoPrimitive){ .kind = ORTHO_PRIMITIVE_TEXT, .text = copy });
}

void
ortho_builder_add_nurbs (OrthoBuilder *self, const OrthoNurbs *nurbs)
{
  OrthoCurve curve;

  if (!ortho_nurbs_to_curve (nurbs, &self->space, self->arena, &curve))
    ortho_report_add (self->report, ORTHO_REMARK_SIMPLIFIED, self->entity->handle,
                      _ ("A spline whose degree, knots or weights are not valid is approximated"));
  ortho_builder_add_stroke (self, &curve);
}

void
ortho_builder_add_label (OrthoBuilder *self, const char *text, const OrthoSpace *placement)
{
  static const OrthoTextStyle style = ORTHO_PLAIN_TEXT_STYLE;
  OrthoTraits traits = *self->traits;
  OrthoText label = {
    .entity = *self->entity, .text = text, .style = &style, .height = 1, .width_factor = 1
  };
  OrthoSpace space = self->space;

  traits.extrusion = ORTHO_VECTOR_UP;
  label.entity.traits = self->traits = ortho_builder_intern (self, &traits);
  self->space = *placement;
  ortho_build_text (self, &label);
  self->space = space;
  self->traits = self->entity->traits;
}
