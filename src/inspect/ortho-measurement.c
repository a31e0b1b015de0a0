#include "ortho-measurement.h"

#include "ortho-contact.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *id, *name;
  guint points;
} kinds[ORTHO_N_MEASURE_KINDS] = {
  { "distance", N_ ("Distance"), 2 }, { "path", N_ ("Path"), 2 },
  { "angle", N_ ("Angle"), 3 },       { "radius", N_ ("Radius"), 2 },
  { "area", N_ ("Area"), 3 },         { "point", N_ ("Coordinates"), 1 },
};

guint
ortho_measure_kind_count_points (OrthoMeasureKind kind)
{
  return kinds[kind].points;
}

const char *
ortho_measure_kind_get_id (OrthoMeasureKind kind)
{
  return kinds[kind].id;
}

const char *
ortho_measure_kind_get_name (OrthoMeasureKind kind)
{
  return _ (kinds[kind].name);
}

static bool
crosses_itself (const OrthoPoint *points, guint count)
{
  OrthoCrossing crossings[ORTHO_MAX_CONTACTS];
  OrthoSegment a, b;

  for (guint i = 1; i < count; i++)
    for (guint j = i == count - 1 ? 2 : 1; j + 1 < i; j++)
      {
        ortho_segment_init_bulge (&a, points[i - 1], points[i], 0);
        ortho_segment_init_bulge (&b, points[j - 1], points[j], 0);
        if (ortho_segment_cross (&a, &b, 0, crossings))
          return true;
      }
  return false;
}

/* From point @from to point @to, in model units. */
static OrthoPoint
get_leg (const OrthoMeasurement *self, guint from, guint to, const OrthoTransform *to_model)
{
  return ortho_transform_vector (
      to_model, ortho_point_sub (self->shape.points[to], self->shape.points[from]));
}

void
ortho_measurement_evaluate (OrthoMeasurement *self, const OrthoTransform *to_model)
{
  const OrthoPoint *points = self->shape.points;
  guint count = self->shape.n_points;

  g_return_if_fail (count >= kinds[self->kind].points);

  self->length = self->area = 0;
  for (guint i = 1; i < count && self->kind != ORTHO_MEASURE_ANGLE; i++)
    self->length += ortho_point_length (get_leg (self, i - 1, i, to_model));
  if (self->kind == ORTHO_MEASURE_POINT)
    self->vector = ortho_transform_point (to_model, points[0]);
  else if (self->kind == ORTHO_MEASURE_DISTANCE)
    {
      self->vector = get_leg (self, 0, 1, to_model);
      self->angle = ortho_angle_wrap (ortho_point_angle (self->vector));
    }
  else if (self->kind == ORTHO_MEASURE_ANGLE)
    {
      OrthoPoint a = get_leg (self, 1, 0, to_model), b = get_leg (self, 1, 2, to_model);

      self->angle = atan2 (fabs (ortho_point_cross (a, b)), ortho_point_dot (a, b));
    }
  else if (count > 3 && ortho_point_equal (points[0], points[count - 1])
           && !crosses_itself (points, count))
    {
      for (guint i = 2; i < count; i++)
        self->area +=
            ortho_point_cross (get_leg (self, 0, i - 1, to_model), get_leg (self, 0, i, to_model))
            / 2;
      self->area = fabs (self->area);
    }
}

char *
ortho_measurement_format (const OrthoMeasurement *self, const OrthoUnits *units)
{
  g_autofree char *length = ortho_units_format_length (units, self->length);

  switch (self->kind)
    {
    case ORTHO_MEASURE_ANGLE:
      return ortho_format_angle (self->angle);
    case ORTHO_MEASURE_AREA:
      return ortho_units_format_area (units, self->area);
    case ORTHO_MEASURE_POINT:
      return ortho_units_format_point (units, self->vector);
    case ORTHO_MEASURE_RADIUS:
      /* Translators: a radius. */
      return g_strdup_printf (_ ("R %s"), length);
    default:
      return g_steal_pointer (&length);
    }
}

char *
ortho_measurement_format_details (const OrthoMeasurement *self, const OrthoUnits *units)
{
  g_autofree char *first = NULL, *second = NULL, *angle = NULL;

  switch (self->kind)
    {
    case ORTHO_MEASURE_DISTANCE:
      first = ortho_units_format_length (units, self->vector.x);
      second = ortho_units_format_length (units, self->vector.y);
      angle = ortho_format_angle (self->angle);
      return g_strdup_printf ("Δx %s  Δy %s  ∠\u00a0%s", first, second, angle);
    case ORTHO_MEASURE_RADIUS:
      first = ortho_units_format_length (units, 2 * self->length);
      return g_strdup_printf (_ ("Diameter %s"), first);
    case ORTHO_MEASURE_AREA:
      first = ortho_units_format_length (units, self->length);
      second = ortho_units_format_area (units, self->islands);
      return self->islands > 0
                 ? g_strdup_printf (_ ("Perimeter %s\nIslands of %s taken off"), first, second)
                 : g_strdup_printf (_ ("Perimeter %s"), first);
    case ORTHO_MEASURE_PATH:
      first = ortho_units_format_area (units, self->area);
      return self->area > 0 ? g_strdup_printf (_ ("Area %s"), first) : g_strdup ("");
    default:
      return g_strdup ("");
    }
}
