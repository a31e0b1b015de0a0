/* ortho-build-dimension.c: DIMENSION from its stored block, or else from its points and style. */
#include <glib/gi18n-lib.h>

#include "ortho-build.h"
#include "ortho-dimension-figure.h"

#define DEFAULT_HEIGHT 0.18 /* of labels, in a style that nobody has set up */

/* Labels that are this many times smaller than the longest dimension cannot be read beside it,
 * and are brought to the second ratio. */
#define ILLEGIBLE_RATIO 250
#define LEGIBLE_RATIO 60

/* The path of a dimension line, straight or round. Places on it are lengths from its first end. */
typedef struct
{
  OrthoPoint origin;    /* the first end, or the centre of an arc */
  OrthoPoint direction; /* from the first end, or to it from the centre */
  double radius;        /* 0 if it is straight. An arc runs counter-clockwise */
  double length;
  bool swapped; /* its first end is the entity's second */
} Track;

static double
track_angle (const Track *track, double place)
{
  return ortho_point_angle (track->direction) + place / track->radius;
}

static OrthoPoint
track_point (const Track *track, double place)
{
  if (track->radius == 0)
    return ortho_point_step (track->origin, track->direction, place);
  return ortho_point_add (track->origin,
                          ortho_point_polar (track_angle (track, place), track->radius));
}

static OrthoPoint
track_tangent (const Track *track, double place)
{
  return track->radius == 0 ? track->direction
                            : ortho_point_polar (track_angle (track, place) + G_PI_2, 1);
}

/* The place that is nearest to @point. */
static double
track_find (const Track *track, OrthoPoint point)
{
  OrthoPoint offset = ortho_point_sub (point, track->origin);

  if (track->radius == 0)
    return ortho_point_dot (offset, track->direction);
  return track->length / 2
         + track->radius
               * remainder (ortho_point_angle (offset) - track_angle (track, track->length / 2),
                            ORTHO_TAU);
}

static void
add_stretch (OrthoFigure *self, const Track *track, double from, double to)
{
  if (!(from < to))
    return;
  if (track->radius == 0)
    ortho_figure_add_line (self, track_point (track, from), track_point (track, to));
  else
    {
      OrthoArc arc = ortho_arc_circular (track->origin, track->radius, track_angle (track, from),
                                         MIN ((to - from) / track->radius, ORTHO_TAU));

      ortho_figure_add_arc (self, &arc);
    }
}

static void
turn_label_at (OrthoFigure *self, const Track *track, double place)
{
  bool is_level = place >= 0 && place <= track->length ? self->style->tih : self->style->toh;

  ortho_figure_turn_label (self, is_level ? self->horizontal : track_tangent (track, place));
}

/* Where the style puts the label: between the ends if it fits, else beyond the second. */
static double
default_label_place (OrthoFigure *self, const Track *track)
{
  const OrthoDimStyle *style = self->style;
  double middle = track->length / 2;

  turn_label_at (self, track, middle);

  double reach = ortho_figure_label_reach (self, track_tangent (track, middle));
  double needed =
      reach + (style->atfit == 0 || style->atfit == 2 ? ortho_figure_arrow_length (self, 0) : 0);
  double beside_end = MIN (reach + 2 * self->arrow, middle);

  if (style->tix || needed <= middle)
    return style->just == 1 ? beside_end : style->just == 2 ? track->length - beside_end : middle;
  turn_label_at (self, track, 2 * track->length + self->arrow);
  return track->length + 2 * self->arrow
         + ortho_figure_label_reach (self, track_tangent (track, track->length));
}

/* Returns the place on the track that the label is next to. */
static double
place_label (OrthoFigure *self, const Track *track)
{
  OrthoPoint middle;
  bool is_stored = ortho_figure_get_stored_middle (self, &middle);
  double place = is_stored ? track_find (track, middle) : default_label_place (self, track);
  OrthoPoint foot = track_point (track, place);

  turn_label_at (self, track, place);

  /* Some programs store the point of the line that the label stands over. */
  if (!is_stored || ortho_point_distance (middle, foot) < 0.01 * self->label_size.y)
    middle = ortho_point_add (foot, ortho_figure_label_lift (self, track_tangent (track, place)));
  self->label_place.origin = middle;
  return place;
}

/* From the middle of the track to a label that was moved away from it. */
static void
add_label_leader (OrthoFigure *self, const Track *track)
{
  OrthoPoint start = track_point (track, track->length / 2), level = self->label_place.x_axis;
  OrthoPoint lift = ortho_figure_label_lift (self, level),
             foot = ortho_point_sub (self->label_place.origin, lift);
  OrthoPoint onward = ortho_point_scale (
      level, ortho_point_dot (level, ortho_point_sub (foot, start)) < 0 ? -1 : 1);
  double reach = ortho_figure_label_reach (self, level);
  bool is_underlined = ortho_point_length (lift) > 0;
  OrthoPoint elbow = ortho_point_step (foot, onward, -reach - (is_underlined ? 0 : self->arrow));

  ortho_figure_add_line (self, start, elbow);
  ortho_figure_add_line (
      self, elbow, ortho_point_step (foot, onward, is_underlined ? reach - self->gap : -reach));
}

/* Draws the dimension line with its arrows, and places the label. */
static void
draw_track (OrthoFigure *self, const Track *track)
{
  const OrthoDimStyle *style = self->style;
  double place = place_label (self, track), length = track->length;
  OrthoPoint tangent = track_tangent (track, place);
  double reach = ortho_figure_label_reach (self, tangent);
  double away = ortho_point_distance (self->label_place.origin, track_point (track, place));
  double clear = ortho_figure_label_reach (self, ortho_point_perp (tangent));
  bool is_detached = self->label_size.x == 0 || away > clear + self->label_size.y;
  bool is_between = !is_detached && place >= 0 && place <= length;
  bool has_ticks =
      ortho_figure_arrow_length (self, 0) == 0 && ortho_figure_arrow_length (self, 1) == 0;
  bool arrows_fit = has_ticks || length >= 2 * self->arrow + (is_between ? 2 * reach : self->gap);
  const bool hidden[] = { track->swapped ? style->sd2 : style->sd1,
                          track->swapped ? style->sd1 : style->sd2 };
  double stops[2];

  for (int end = 0; end < 2; end++)
    {
      double at = end * length, inward = end == 0 ? 1 : -1, side = arrows_fit ? inward : -inward;
      double head = ortho_figure_arrow_length (self, end != track->swapped);
      double outer = arrows_fit    ? (head > 0 ? 0 : style->dle * self->scale)
                     : style->soxd ? 0
                                   : 2 * self->arrow;
      double beyond = inward * (at - place);

      /* The line runs out to a label beyond this end, and on under one that stands on it. */
      if (!is_detached && beyond > 0 && !(self->dimension->text_moved && style->tmove == 2))
        outer = MAX (outer, beyond + (away > clear / 2 ? reach - self->gap : -reach));
      stops[end] = hidden[end] ? CLAMP (place, 0, length) : at + (arrows_fit ? inward * head : 0);
      if (hidden[end])
        continue;

      double near = at - (arrows_fit ? 0 : inward * head), far = at - inward * outer;
      OrthoPoint tip = track_point (track, at);

      if (inward * (near - far) > 0)
        add_stretch (self, track, MIN (near, far), MAX (near, far));
      if (arrows_fit || !style->soxd)
        ortho_figure_add_arrow (self, end != track->swapped, tip,
                                head > 0 ? ortho_point_unit (
                                    ortho_point_sub (tip, track_point (track, at + side * head)))
                                         : ortho_point_scale (track_tangent (track, at), -side));
    }
  if (arrows_fit || style->tofl || (is_between && away > clear / 2))
    add_stretch (self, track, stops[0], stops[1]);
  if (is_detached && self->label_size.x > 0 && style->tmove == 1)
    add_label_leader (self, track);
}

/* From a measured point to the dimension line. @fallback is its direction if the two coincide. */
static void
add_extension (OrthoFigure *self, int end, OrthoPoint from, OrthoPoint to, OrthoPoint fallback)
{
  const OrthoDimStyle *style = self->style;
  double length = ortho_point_distance (from, to), offset = style->exo * self->scale;
  OrthoPoint direction =
      length > 1e-9 * self->arrow ? ortho_point_unit (ortho_point_sub (to, from)) : fallback;

  if (end == 0 ? style->se1 : style->se2)
    return;
  if (style->fxlon)
    offset = MAX (offset, length - style->fxl * self->scale);
  ortho_drafter_set_pen (&self->drafter, style->clre, end == 0 ? style->ltex1 : style->ltex2,
                         style->lwe);
  ortho_drafter_add_line (&self->drafter, ortho_point_step (from, direction, offset),
                          ortho_point_step (to, direction, style->exe * self->scale));
}

static void
draw_linear (OrthoFigure *self)
{
  const OrthoDimension *dimension = self->dimension;
  const OrthoPoint measured[] = { self->first, self->second };
  OrthoPoint span = ortho_point_sub (self->second, self->first), ends[2];
  OrthoPoint along = dimension->kind == ORTHO_DIMENSION_ALIGNED
                         ? ortho_point_unit (span)
                         : ortho_point_polar (dimension->angle, 1);
  OrthoPoint across = ortho_point_polar (ortho_point_angle (along) + dimension->oblique, 1);

  if (fabs (ortho_point_cross (along, across)) < 1e-6)
    across = ortho_point_perp (along);
  for (int end = 0; end < 2; end++)
    {
      double distance = ortho_point_cross (along, ortho_point_sub (self->definition, measured[end]))
                        / ortho_point_cross (along, across);

      ends[end] = ortho_point_step (measured[end], across, distance);
      add_extension (self, end, measured[end], ends[end], across);
    }

  double length = ortho_point_dot (ortho_point_sub (ends[1], ends[0]), along);

  ortho_figure_set_label (self, fabs (length));
  draw_track (
      self, &(Track){ ends[0], ortho_point_scale (along, length < 0 ? -1 : 1), 0, fabs (length) });
}

/* One side of an angle: the part of a ray from the corner that the drawing shows already. */
typedef struct
{
  OrthoPoint direction;
  double near, far;
} Leg;

static Leg
leg_through (OrthoPoint corner, OrthoPoint direction, OrthoPoint a, OrthoPoint b)
{
  double to_a = ortho_point_dot (ortho_point_sub (a, corner), direction),
         to_b = ortho_point_dot (ortho_point_sub (b, corner), direction);

  return (Leg){ direction, MIN (to_a, to_b), MAX (to_a, to_b) };
}

/* Of the two angles between the legs, draws the one that @on_arc lies in. */
static void
draw_angle (OrthoFigure *self, OrthoPoint corner, const Leg legs[2], OrthoPoint on_arc)
{
  OrthoPoint to_arc = ortho_point_sub (on_arc, corner);
  double radius = MAX (ortho_point_length (to_arc), 1e-12),
         start = ortho_point_angle (legs[0].direction);
  double sweep = ortho_angle_wrap (ortho_point_angle (legs[1].direction) - start);
  bool is_length = self->dimension->kind == ORTHO_DIMENSION_ARC_LENGTH;
  bool swapped = ortho_angle_wrap (ortho_point_angle (to_arc) - start) > sweep;

  if (swapped)
    sweep = ORTHO_TAU - sweep;
  for (int end = 0; end < 2; end++)
    {
      const Leg *leg = &legs[end];

      if (radius < leg->near || radius > leg->far)
        add_extension (
            self, end,
            ortho_point_step (corner, leg->direction, CLAMP (radius, leg->near, leg->far)),
            ortho_point_step (corner, leg->direction, radius), leg->direction);
    }
  ortho_figure_set_label (self, is_length ? sweep * legs[0].far : sweep);
  draw_track (self, &(Track){ corner, legs[swapped].direction, radius, sweep * radius, swapped });
}

/* The extension lines of an arc of less than a quarter turn are parallel. False for a longer one.
 */
static bool
draw_short_arc_length (OrthoFigure *self)
{
  OrthoPoint a = ortho_point_sub (self->first, self->vertex),
             b = ortho_point_sub (self->second, self->vertex);
  OrthoPoint outward = ortho_point_unit (ortho_point_add (a, b));
  double radius = ortho_point_distance (self->definition, self->vertex);
  double half_chord = ortho_point_distance (a, b) / 2;

  if (ortho_point_dot (a, b) < 1e-9 * ortho_point_dot (a, a) || !(radius > half_chord)
      || ortho_point_dot (ortho_point_sub (self->definition, self->vertex), outward) <= 0)
    return false;

  double half_sweep = asin (half_chord / radius),
         rise = radius * cos (half_sweep) - ortho_point_dot (a, outward);

  add_extension (self, 0, self->first, ortho_point_step (self->first, outward, rise), outward);
  add_extension (self, 1, self->second, ortho_point_step (self->second, outward, rise), outward);
  ortho_figure_set_label (self,
                          ortho_point_length (a)
                              * atan2 (fabs (ortho_point_cross (a, b)), ortho_point_dot (a, b)));
  draw_track (self, &(Track){ self->vertex,
                              ortho_point_polar (ortho_point_angle (outward) - half_sweep, 1),
                              radius, 2 * half_sweep * radius, ortho_point_cross (a, b) < 0 });
  return true;
}

static void
draw_angle_of_points (OrthoFigure *self)
{
  OrthoPoint corner = self->vertex;
  const Leg legs[] = {
    leg_through (corner, ortho_point_unit (ortho_point_sub (self->first, corner)), self->first,
                 self->first),
    leg_through (corner, ortho_point_unit (ortho_point_sub (self->second, corner)), self->second,
                 self->second)
  };

  draw_angle (self, corner, legs, self->definition);
}

/* Two lines make four angles. The point on the arc says which is meant. */
static void
draw_angle_of_lines (OrthoFigure *self)
{
  OrthoPoint a = ortho_point_unit (ortho_point_sub (self->second, self->first));
  OrthoPoint b = ortho_point_unit (ortho_point_sub (self->definition, self->vertex));
  OrthoPoint on_arc = ortho_vector_xy (self->dimension->extra);
  double sine = ortho_point_cross (a, b);
  OrthoPoint corner =
      fabs (sine) > 1e-12 ? ortho_point_step (
          self->first, a, ortho_point_cross (ortho_point_sub (self->vertex, self->first), b) / sine)
                          : self->first;
  OrthoPoint to_arc = ortho_point_sub (on_arc, corner);
  const Leg legs[] = {
    leg_through (corner, ortho_point_scale (a, ortho_point_cross (to_arc, b) * sine < 0 ? -1 : 1),
                 self->first, self->second),
    leg_through (corner, ortho_point_scale (b, ortho_point_cross (a, to_arc) * sine < 0 ? -1 : 1),
                 self->vertex, self->definition)
  };

  draw_angle (self, corner, legs, on_arc);
}

static void
draw_ordinate (OrthoFigure *self)
{
  OrthoPoint axis =
      self->dimension->ordinate_is_x ? self->horizontal : ortho_point_perp (self->horizontal);
  OrthoPoint feature = self->first, end = self->second, span = ortho_point_sub (end, feature),
             middle;
  OrthoPoint along =
      ortho_point_scale (ortho_point_perp (axis), ortho_point_cross (axis, span) < 0 ? -1 : 1);
  double length = ortho_point_dot (span, along), leg = 2 * self->arrow,
         offset = self->style->exo * self->scale;

  ortho_figure_set_label (
      self, fabs (ortho_point_dot (ortho_point_sub (feature, self->definition), axis)));
  ortho_figure_turn_label (self, along);

  OrthoPoint lift = ortho_figure_label_lift (self, along);
  double reach = ortho_figure_label_reach (self, along);

  /* Some programs store the end of the leader, or a point in line with it, as the label's middle.
   */
  if (!ortho_figure_get_stored_middle (self, &middle)
      || ortho_point_distance (middle, end) < 0.01 * reach)
    middle = ortho_point_step (end, along, reach);
  if (fabs (ortho_point_dot (ortho_point_sub (middle, end), axis)) < 0.01 * reach)
    middle = ortho_point_add (middle, lift);
  self->label_place.origin = middle;

  /* A leader whose end is out of line steps sideways just before it. */
  OrthoPoint points[] = {
    ortho_point_step (feature, along, offset),
    ortho_point_step (feature, along, MAX (length - 2 * leg, leg)),
    ortho_point_step (end, along, -leg),
    ortho_point_step (end, along, ortho_point_length (lift) > 0 ? 2 * reach - self->gap : 0)
  };
  bool is_straight = fabs (ortho_point_dot (span, axis)) < 1e-6 * fabs (length);
  OrthoCurve leader = ortho_curve_polyline (points, NULL, is_straight ? 2 : 4, false);

  if (is_straight)
    points[1] = points[3];
  ortho_drafter_set_pen (&self->drafter, self->style->clre, self->style->ltex1, self->style->lwe);
  ortho_builder_add_curve (&self->drafter.builder, &self->drafter.plane, &leader);
}

static double
longest_dimension (OrthoBuilder *builder)
{
  struct OrthoBuilderState *state = builder->state;
  const OrthoBlock *block = state->draft->group.block;

  if (state->surveyed_block == block)
    return state->longest_dimension;
  state->surveyed_block = block;
  state->longest_dimension = 0;
  for (guint i = 0; i < block->n_entities; i++)
    if (block->entities[i]->type == ORTHO_ENTITY_DIMENSION)
      {
        const OrthoDimension *dimension = (const OrthoDimension *) block->entities[i];
        bool is_radial = dimension->kind == ORTHO_DIMENSION_RADIUS
                         || dimension->kind == ORTHO_DIMENSION_DIAMETER;
        double length = ortho_point_distance (
            ortho_vector_xy (is_radial ? dimension->definition : dimension->first),
            ortho_vector_xy (is_radial ? dimension->vertex : dimension->second));

        if (length < ORTHO_FAR)
          state->longest_dimension = MAX (state->longest_dimension, length);
      }
  return state->longest_dimension;
}

/* Programs that size dimensions on the screen export them with AutoCAD's default sizes, which
 * suit a sheet in inches and vanish in a drawing in millimetres. */
static OrthoDimStyle
legible_style (OrthoBuilder *builder, OrthoDimStyle style)
{
  if (fabs (style.txt * ortho_dim_style_scale (&style) - DEFAULT_HEIGHT) < 1e-6
      && !(style.txsty->height > 0)
      && longest_dimension (builder) > ILLEGIBLE_RATIO * DEFAULT_HEIGHT)
    {
      style.scale = longest_dimension (builder) / LEGIBLE_RATIO / style.txt;
      ortho_report_add (builder->report, ORTHO_REMARK_SUBSTITUTED, builder->entity->handle,
                        _ ("A dimension whose default sizes are too small to read is drawn with "
                           "larger text and arrows"));
    }
  return style;
}

static void
build_from_points (OrthoBuilder *builder, const OrthoDimension *dimension)
{
  const OrthoDimStyle sized = legible_style (builder, *dimension->style), *style = &sized;
  double scale = ortho_dim_style_scale (style);
  OrthoFigure figure = { .dimension = dimension,
                         .style = style,
                         .horizontal = ortho_point_polar (-dimension->horizontal_direction, 1),
                         .scale = scale,
                         .arrow = MAX (style->asz * scale, 0),
                         .gap = fabs (style->gap) * scale };

  ortho_drafter_init (&figure.drafter, builder, dimension->definition);
  figure.definition = ortho_drafter_flatten (&figure.drafter, dimension->definition);
  figure.first = ortho_drafter_flatten (&figure.drafter, dimension->first);
  figure.second = ortho_drafter_flatten (&figure.drafter, dimension->second);
  figure.vertex = ortho_drafter_flatten (&figure.drafter, dimension->vertex);
  switch (dimension->kind)
    {
    case ORTHO_DIMENSION_ANGULAR:
      draw_angle_of_lines (&figure);
      break;
    case ORTHO_DIMENSION_ANGULAR_3_POINT:
      draw_angle_of_points (&figure);
      break;
    case ORTHO_DIMENSION_ARC_LENGTH:
      if (!draw_short_arc_length (&figure))
        draw_angle_of_points (&figure);
      break;
    case ORTHO_DIMENSION_DIAMETER:
    case ORTHO_DIMENSION_RADIUS:
      ortho_figure_draw_radial (&figure);
      break;
    case ORTHO_DIMENSION_JOGGED_RADIUS:
      ortho_figure_draw_jogged (&figure);
      break;
    case ORTHO_DIMENSION_ORDINATE:
      draw_ordinate (&figure);
      break;
    default:
      draw_linear (&figure);
    }
  ortho_figure_finish (&figure);
}

void
ortho_build_dimension (OrthoBuilder *builder, const OrthoDimension *dimension)
{
  if (!dimension->block || dimension->block->n_entities == 0)
    {
      build_from_points (builder, dimension);
      return;
    }

  /* The block is in the coordinates of the dimension's owner, not in its own. */
  OrthoSpace own = ortho_space_from_extrusion (builder->traits->extrusion);
  OrthoSpace placement = ORTHO_SPACE_IDENTITY;

  placement.origin = ortho_space_vector (&own, dimension->block_offset);
  ortho_builder_add_block (builder, dimension->block, &placement);
}
