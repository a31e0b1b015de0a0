/* ortho-dimension-radial.c: radius and diameter dimensions. */
#include "ortho-dimension-figure.h"

/* A leader that is steeper than this gets a level landing before a level label. */
#define MIN_LANDING_SLOPE 0.2588 /* sin 15° */

static void
add_center_mark (OrthoFigure *self, OrthoPoint center, double radius)
{
  double size = fabs (self->style->cen) * self->scale;
  OrthoPoint axis = self->horizontal;

  ortho_drafter_set_pen (&self->drafter, self->style->clre, NULL, self->style->lwe);
  for (int i = 0; i < 4 && size > 0; i++, axis = ortho_point_perp (axis))
    {
      if (i < 2)
        ortho_drafter_add_line (&self->drafter, ortho_point_step (center, axis, -size),
                                ortho_point_step (center, axis, size));
      if (self->style->cen < 0 && radius > size)
        ortho_drafter_add_line (&self->drafter, ortho_point_step (center, axis, 2 * size),
                                ortho_point_step (center, axis, radius + size));
    }
}

/* The arrow at @tip, which points along @direction, and the line that comes to it from @from. */
static void
add_pointer (OrthoFigure *self, int end, OrthoPoint from, OrthoPoint tip, OrthoPoint direction)
{
  OrthoPoint base = ortho_point_step (tip, direction, -ortho_figure_arrow_length (self, end));

  if (ortho_point_dot (ortho_point_sub (base, from), direction) > 0)
    ortho_figure_add_line (self, from, base);
  ortho_figure_add_arrow (self, end, tip, direction);
}

/* Places a label outside the circle, and returns where the line from @tip along @outward ends. */
static OrthoPoint
place_outside (OrthoFigure *self, OrthoPoint tip, OrthoPoint outward, const OrthoPoint *stored)
{
  ortho_figure_turn_label (self, self->style->toh ? self->horizontal : outward);

  OrthoPoint level = self->label_place.x_axis;
  bool has_landing = fabs (ortho_point_cross (level, outward)) > MIN_LANDING_SLOPE;
  double side = stored && fabs (ortho_point_dot (level, outward)) < 1e-6
                    ? ortho_point_dot (level, ortho_point_sub (*stored, tip))
                    : ortho_point_dot (level, outward);
  OrthoPoint onward = has_landing ? ortho_point_scale (level, side < 0 ? -1 : 1) : outward;
  OrthoPoint lift = ortho_figure_label_lift (self, onward);
  double reach = ortho_figure_label_reach (self, onward),
         length = MAX (self->dimension->leader_length, 2 * self->arrow);
  OrthoPoint foot = ortho_point_step (ortho_point_step (tip, outward, length), onward,
                                      reach + (has_landing ? self->arrow : 0));

  if (stored)
    foot = ortho_point_sub (*stored, lift);
  self->label_place.origin = ortho_point_add (foot, lift);

  /* A line runs on under a label that stands on it. */
  double past = ortho_point_length (lift) > 0 ? reach - self->gap : -reach;

  if (!has_landing)
    return ortho_point_step (tip, outward,
                             ortho_point_dot (ortho_point_sub (foot, tip), outward) + past);

  OrthoPoint elbow = ortho_point_step (tip, outward,
                                       ortho_point_cross (onward, ortho_point_sub (foot, tip))
                                           / ortho_point_cross (onward, outward));

  ortho_figure_add_line (self, elbow, ortho_point_step (foot, onward, past));
  return elbow;
}

static void
place_inside (OrthoFigure *self, OrthoPoint on_line, OrthoPoint direction, const OrthoPoint *stored)
{
  ortho_figure_turn_label (self, self->style->tih ? self->horizontal : direction);

  /* Some programs store the point of the line that the label stands over. */
  bool is_lifted = stored
                   && fabs (ortho_point_cross (direction, ortho_point_sub (*stored, on_line)))
                          > 0.01 * self->label_size.y;

  self->label_place.origin =
      is_lifted
          ? *stored
          : ortho_point_add (stored ? *stored : on_line, ortho_figure_label_lift (self, direction));
}

void
ortho_figure_draw_radial (OrthoFigure *self)
{
  bool is_diameter = self->dimension->kind == ORTHO_DIMENSION_DIAMETER;
  OrthoPoint center =
      is_diameter ? ortho_point_mix (self->definition, self->vertex, 0.5) : self->definition;
  OrthoPoint outward = ortho_point_unit (ortho_point_sub (self->vertex, center)), middle;
  double radius = ortho_point_distance (center, self->vertex);
  const OrthoPoint *stored = ortho_figure_get_stored_middle (self, &middle) ? &middle : NULL;

  ortho_figure_set_label (self, is_diameter ? 2 * radius : radius);

  double along = stored ? ortho_point_dot (ortho_point_sub (middle, center), outward) : 0;

  if (is_diameter && along < 0)
    outward = ortho_point_scale (outward, -1);

  OrthoPoint inward = ortho_point_scale (outward, -1);
  OrthoPoint tip = ortho_point_step (center, outward, radius),
             far = ortho_point_step (center, inward, is_diameter ? radius : 0);
  double room = ortho_point_distance (tip, far) - (is_diameter ? 2 : 1) * self->arrow;
  bool is_outside =
      stored ? (is_diameter ? fabs (along) : along) > radius
             : !self->style->tix && room < self->label_size.x + 2 * self->gap + self->arrow;

  if (!is_outside)
    {
      place_inside (self, ortho_point_mix (far, tip, 0.5), outward, stored);

      /* Without DIMTOFL, the line to a label that was moved goes no further than the label. */
      bool is_whole = self->style->tofl || !self->dimension->text_moved;
      double past = ortho_point_length (ortho_figure_label_lift (self, outward)) > 0
                        ? ortho_figure_label_reach (self, outward) - self->gap
                        : 0;
      double start = (is_diameter ? fabs (along) : along) - past;

      add_pointer (
          self, 1,
          ortho_point_step (center, outward, is_whole ? MIN (start * !is_diameter, 0) : start), tip,
          outward);
      if (is_whole && is_diameter)
        add_pointer (self, 0, center, far, inward);
      if (!is_whole)
        add_center_mark (self, center, radius);
      return;
    }

  OrthoPoint end = place_outside (self, tip, outward, stored);

  if (!self->style->tofl)
    {
      add_pointer (self, 1, end, tip, inward);
      add_center_mark (self, center, radius);
    }
  else if (is_diameter && room > self->arrow)
    {
      add_pointer (self, 0, center, far, inward);
      add_pointer (self, 1, center, tip, outward);
      ortho_figure_add_line (self, tip, end);
    }
  else
    {
      add_pointer (self, 1, end, tip, inward);
      ortho_figure_add_line (self, far, tip);
      if (is_diameter)
        add_pointer (self, 0, ortho_point_step (far, inward, 2 * self->arrow), far, outward);
    }
}

/* The line starts at a centre that is shown in place of the true one, parallel to the radius,
 * and steps over to that. */
void
ortho_figure_draw_jogged (OrthoFigure *self)
{
  OrthoPoint tip = self->vertex,
             outward = ortho_point_unit (ortho_point_sub (tip, self->definition)), middle;
  OrthoPoint direction = ortho_point_scale (
      outward, ortho_point_dot (ortho_point_sub (tip, self->first), outward) < 0 ? -1 : 1);
  double angle = CLAMP (self->style->jogang, 5 * ORTHO_DEGREE, G_PI_2);
  double overlap =
      fabs (ortho_point_cross (direction, ortho_point_sub (self->first, tip))) / 2 / tan (angle);
  OrthoPoint leaves = ortho_point_step (
      self->first, direction,
      ortho_point_dot (ortho_point_sub (self->second, self->first), direction) + overlap);
  OrthoPoint joins = ortho_point_step (
      tip, direction, ortho_point_dot (ortho_point_sub (self->second, tip), direction) - overlap);

  ortho_figure_set_label (self, ortho_point_distance (tip, self->definition));
  place_inside (self, ortho_point_mix (joins, tip, 0.5), direction,
                ortho_figure_get_stored_middle (self, &middle) ? &middle : NULL);
  ortho_figure_add_line (self, self->first, leaves);
  ortho_figure_add_line (self, leaves, joins);
  add_pointer (self, 1, joins, tip, direction);
}
