#include "ortho-dimension-figure.h"

#include "ortho-build.h"
#include "ortho-dimension-label.h"

#define ARC_STEPS 360 /* in which an arc is tested against the label */

static bool
has_label (const OrthoFigure *self)
{
  return self->label.marks->len > 0;
}

/* A negative factor holds only for a dimension on a sheet. */
static double
length_factor (const OrthoFigure *self)
{
  const OrthoBuilder *builder = &self->drafter.builder;
  const OrthoDraft *draft = builder->state->draft;
  bool on_sheet = draft->layout && draft->group.block != builder->drawing->model_space;
  double factor = self->style->lfac;

  return factor > 0 ? factor : factor < 0 && on_sheet ? -factor : 1;
}

void
ortho_figure_set_label (OrthoFigure *self, double measurement)
{
  OrthoBuilder *builder = &self->drafter.builder;
  OrthoDimensionKind kind = self->dimension->kind;
  bool is_angle = kind == ORTHO_DIMENSION_ANGULAR || kind == ORTHO_DIMENSION_ANGULAR_3_POINT;
  g_autofree char *text = ortho_dimension_label (
      self->dimension, is_angle ? measurement : measurement * length_factor (self));
  OrthoMText mtext = ortho_builder_styled_text (builder, self->style, text);

  mtext.attachment = 5;
  ortho_mtext_layout_init (&self->label, &mtext, builder->fonts, builder->arena);
  self->label_size = has_label (self) ? ortho_box_size (self->label.box) : ortho_point (0, 0);
  self->label_place = ORTHO_TRANSFORM_IDENTITY;
}

bool
ortho_figure_get_stored_middle (const OrthoFigure *self, OrthoPoint *middle)
{
  *middle = ortho_vector_xy (self->dimension->text_middle);

  /* Programs that leave the placing to the reader write zeros. */
  return self->dimension->has_text_middle && ortho_point_is_finite (*middle)
         && !ortho_point_equal (*middle, ortho_point (0, 0));
}

/* @direction or its opposite, whichever reads from the bottom or the right of the sheet. */
static OrthoPoint
readable (const OrthoFigure *self, OrthoPoint direction)
{
  double along = ortho_point_dot (direction, self->horizontal),
         up = ortho_point_cross (self->horizontal, direction);

  return (fabs (along) < 1e-3 ? up < 0 : along < 0) ? ortho_point_scale (direction, -1) : direction;
}

void
ortho_figure_turn_label (OrthoFigure *self, OrthoPoint direction)
{
  double own_angle = self->dimension->text_rotation;

  self->label_place.x_axis =
      own_angle != 0 ? ortho_point_polar (own_angle + ortho_point_angle (self->horizontal), 1)
                     : readable (self, direction);
  self->label_place.y_axis = ortho_point_perp (self->label_place.x_axis);
}

double
ortho_figure_label_reach (const OrthoFigure *self, OrthoPoint direction)
{
  return self->gap
         + (fabs (ortho_point_dot (direction, self->label_place.x_axis)) * self->label_size.x
            + fabs (ortho_point_dot (direction, self->label_place.y_axis)) * self->label_size.y)
               / 2;
}

OrthoPoint
ortho_figure_label_lift (const OrthoFigure *self, OrthoPoint direction)
{
  OrthoPoint up = ortho_point_perp (readable (self, direction));
  const OrthoDimStyle *style = self->style;

  /* A label that is not parallel to its line always lies in it. */
  if (fabs (ortho_point_cross (direction, self->label_place.x_axis)) > 1e-3)
    return ortho_point (0, 0);
  if (style->tad == 0)
    return ortho_point_scale (up, style->tvp * style->txt * self->scale);

  /* A frame keeps its own gap from the line. */
  double distance = ortho_figure_label_reach (self, up) + (style->gap < 0 ? self->gap : 0);

  return ortho_point_scale (up, style->tad == 4 ? -distance : distance);
}

static OrthoPoint
to_label (const OrthoFigure *self, OrthoPoint point)
{
  OrthoPoint offset = ortho_point_sub (point, self->label_place.origin);

  return ortho_point (ortho_point_dot (offset, self->label_place.x_axis),
                      ortho_point_dot (offset, self->label_place.y_axis));
}

/* What lines keep out of, in the label's coordinates. A line that the label stands on passes. */
static OrthoBox
label_clearance (const OrthoFigure *self)
{
  double x = self->label_size.x / 2 + self->gap,
         y = self->label_size.y * (self->style->tad ? 0.35 : 0.5)
             + (self->style->tad ? 0 : 0.99 * self->gap);

  return (OrthoBox){ -x, -y, x, y };
}

static void
take_line_pen (OrthoFigure *self)
{
  ortho_drafter_set_pen (&self->drafter, self->style->clrd, self->style->ltype, self->style->lwd);
}

void
ortho_figure_add_line (OrthoFigure *self, OrthoPoint from, OrthoPoint to)
{
  OrthoPoint start = to_label (self, from);
  double enters = 0, leaves = 1;

  take_line_pen (self);
  if (!has_label (self)
      || !ortho_box_clip_line (label_clearance (self), start,
                               ortho_point_sub (to_label (self, to), start), &enters, &leaves))
    {
      ortho_drafter_add_line (&self->drafter, from, to);
      return;
    }
  if (enters > 0)
    ortho_drafter_add_line (&self->drafter, from, ortho_point_mix (from, to, enters));
  if (leaves < 1)
    ortho_drafter_add_line (&self->drafter, ortho_point_mix (from, to, leaves), to);
}

void
ortho_figure_add_arc (OrthoFigure *self, const OrthoArc *arc)
{
  OrthoBox clearance = label_clearance (self);
  double step = arc->sweep / ARC_STEPS;
  OrthoPoint last = to_label (self, ortho_arc_at_angle (arc, arc->start));

  take_line_pen (self);
  for (int first = 0, i = 0; i <= ARC_STEPS; i++)
    {
      OrthoPoint next = to_label (self, ortho_arc_at_angle (arc, arc->start + (i + 1) * step));
      double enters = 0, leaves = 1;

      if (i == ARC_STEPS
          || (has_label (self)
              && ortho_box_clip_line (clearance, last, ortho_point_sub (next, last), &enters,
                                      &leaves)))
        {
          OrthoArc part = { arc->center, arc->u, arc->v, arc->start + first * step,
                            (i - first) * step };
          OrthoCurve curve = ortho_curve_arc (&part);

          if (i > first)
            ortho_builder_add_curve (&self->drafter.builder, &self->drafter.plane, &curve);
          first = i + 1;
        }
      last = next;
    }
}

static const OrthoBlock *
arrowhead_at (const OrthoFigure *self, int end)
{
  static const OrthoBlock oblique = { .record.name = "_OBLIQUE" };
  const OrthoDimStyle *style = self->style;

  if (style->tsz > 0)
    return &oblique;
  return !style->sah ? style->blk : end == 0 ? style->blk1 : style->blk2;
}

double
ortho_figure_arrow_length (const OrthoFigure *self, int end)
{
  return ortho_arrowhead_is_tick (arrowhead_at (self, end)) ? 0 : self->arrow;
}

void
ortho_figure_add_arrow (OrthoFigure *self, int end, OrthoPoint tip, OrthoPoint direction)
{
  take_line_pen (self);

  /* DIMTSZ is half the height of its tick. */
  ortho_drafter_add_arrowhead (&self->drafter, arrowhead_at (self, end), tip, direction,
                               self->style->tsz > 0 ? 2 * self->style->tsz * self->scale
                                                    : self->arrow);
}

void
ortho_figure_finish (OrthoFigure *self)
{
  const OrthoDimStyle *style = self->style;
  OrthoBuilder *builder = &self->drafter.builder;
  OrthoTransform plane = ortho_transform_compose (&self->drafter.plane, &self->label_place);
  OrthoBox border = ortho_box_grow (self->label.box, self->gap);

  if (has_label (self))
    {
      take_line_pen (self);
      if (style->tfill == 1 || style->tfill == 2)
        ortho_builder_add_mask (builder, &plane, ortho_box_grow (border, -self->gap / 2),
                                style->tfill == 1 ? ORTHO_COLOR_BACKGROUND : style->tfillclr);
      if (style->gap < 0)
        ortho_builder_add_box (builder, &plane, border);
      ortho_drafter_set_pen (&self->drafter, style->clrt, NULL, ORTHO_BY_BLOCK);
      ortho_builder_add_layout (builder, &plane, &self->label);
    }
  ortho_mtext_layout_clear (&self->label);
}
