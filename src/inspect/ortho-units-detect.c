/* Headers often keep a template's unit. Dimension labels are what the author checked. */
#include "ortho-units.h"

#define MAX_LABELS 500
#define LABEL_ROUNDING 0.03 /* how far a label may be from its length */

/* LUNITS values under which AutoCAD takes one unit for an inch. */
#define FORMAT_ENGINEERING 3
#define FORMAT_ARCHITECTURAL 4

typedef struct
{
  guint votes[ORTHO_N_UNITS];
  guint labels, with_unit, with_feet;
} Poll;

static double
get_measured_length (const OrthoDimension *dimension)
{
  OrthoPoint span =
      ortho_point_sub (ortho_vector_xy (dimension->second), ortho_vector_xy (dimension->first));

  if (dimension->kind == ORTHO_DIMENSION_ALIGNED)
    return ortho_point_length (span);
  if (dimension->kind == ORTHO_DIMENSION_LINEAR)
    return fabs (ortho_point_dot (span, ortho_point_polar (dimension->angle, 1)));
  return 0;
}

static void
count_label (Poll *poll, const OrthoDimension *dimension, const OrthoPrimitive *primitive)
{
  static const OrthoUnit likely[] = { ORTHO_UNIT_INCH, ORTHO_UNIT_FOOT, ORTHO_UNIT_MILLIMETRE,
                                      ORTHO_UNIT_CENTIMETRE, ORTHO_UNIT_METRE };
  double length = get_measured_length (dimension), value;
  OrthoUnits units;

  if (primitive->kind != ORTHO_PRIMITIVE_TEXT || !primitive->text->caption)
    return;
  poll->labels++;
  if (!(length > 0) || !ortho_length_parse (primitive->text->caption, &value, &units)
      || units.unit == ORTHO_UNIT_NONE)
    return;
  poll->with_unit++;
  poll->with_feet += units.notation == ORTHO_NOTATION_FEET_AND_INCHES;

  double metres = value * ortho_units_get_metres (&units) / length;

  for (guint i = 0; i < G_N_ELEMENTS (likely); i++)
    if (fabs (metres / ortho_units_get_metres (&(OrthoUnits){ likely[i] }) - 1) < LABEL_ROUNDING)
      poll->votes[likely[i]]++;
}

static OrthoUnits
poll_labels (const OrthoGroup *model)
{
  Poll poll = { 0 };

  for (guint i = 0; i < model->count && poll.labels < MAX_LABELS; i++)
    {
      const OrthoPrimitive *primitive = &model->primitives[i];

      if ((primitive->kind != ORTHO_PRIMITIVE_TEXT && primitive->kind != ORTHO_PRIMITIVE_INSTANCE)
          || ortho_group_get_entity (model, primitive)->type != ORTHO_ENTITY_DIMENSION)
        continue;

      const OrthoDimension *dimension =
          (const OrthoDimension *) ortho_group_get_entity (model, primitive);
      const OrthoGroup *picture =
          primitive->kind == ORTHO_PRIMITIVE_INSTANCE ? primitive->instance->group : NULL;

      count_label (&poll, dimension, primitive);
      for (guint j = 0; picture && j < MIN (picture->count, 100); j++)
        count_label (&poll, dimension, &picture->primitives[j]);
    }
  for (guint unit = 0; unit < ORTHO_N_UNITS; unit++)
    if (2 * poll.votes[unit] > poll.with_unit)
      return (OrthoUnits){ unit, 2 * poll.with_feet > poll.with_unit
                                     ? ORTHO_NOTATION_FEET_AND_INCHES
                                     : ORTHO_NOTATION_AS_DRAWN };
  return (OrthoUnits){ 0 };
}

OrthoUnitsEvidence
ortho_units_detect (const OrthoScene *scene)
{
  const OrthoHeader *header = &scene->drawing->header;
  bool in_feet =
      header->length_format == FORMAT_ENGINEERING || header->length_format == FORMAT_ARCHITECTURAL;
  OrthoUnitsEvidence evidence = { .labelled = poll_labels (scene->sheets[0].group) };

  if (header->units > 0 && header->units < ORTHO_N_UNITS)
    evidence.stated.unit = header->units;
  if (in_feet && evidence.stated.unit <= ORTHO_UNIT_INCH)
    evidence.stated = (OrthoUnits){ ORTHO_UNIT_INCH, ORTHO_NOTATION_FEET_AND_INCHES };

  double stated = ortho_units_get_metres (&evidence.stated);
  double labelled = ortho_units_get_metres (&evidence.labelled);

  evidence.in_doubt = stated > 0 && labelled > 0 && fabs (stated / labelled - 1) > LABEL_ROUNDING;
  if (evidence.in_doubt)
    return evidence;
  evidence.units = stated > 0 ? evidence.stated : evidence.labelled;
  if (evidence.labelled.notation != ORTHO_NOTATION_AS_DRAWN)
    evidence.units.notation = evidence.labelled.notation;
  return evidence;
}
