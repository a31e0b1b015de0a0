#include "ortho-drafter.h"

void
ortho_drafter_init (OrthoDrafter *self, const OrthoBuilder *builder, OrthoVector point)
{
  OrthoSpace own = ortho_space_from_extrusion (builder->traits->extrusion);

  own.origin = ortho_vector_step (own.origin, own.z_axis, ortho_vector_dot (point, own.z_axis));

  OrthoSpace space = ortho_space_compose (&builder->space, &own);

  *self = (OrthoDrafter){ *builder, builder->traits, own, ortho_space_plane (&space, 0) };
}

OrthoPoint
ortho_drafter_flatten (const OrthoDrafter *self, OrthoVector point)
{
  return ortho_point (ortho_vector_dot (point, self->own.x_axis),
                      ortho_vector_dot (point, self->own.y_axis));
}

void
ortho_drafter_set_pen (OrthoDrafter *self, OrthoColor color, const OrthoLinetype *linetype,
                       int lineweight)
{
  OrthoTraits traits = *self->traits;

  if (color != ORTHO_COLOR_BY_BLOCK && color != ORTHO_COLOR_NONE)
    traits.color = color;
  if (linetype && linetype->record.index != ORTHO_LINETYPE_BY_BLOCK)
    traits.linetype = linetype;
  if (lineweight != ORTHO_BY_BLOCK && lineweight >= ORTHO_LINEWEIGHT_DEFAULT
      && lineweight <= G_MAXINT16)
    traits.lineweight = (gint16) lineweight;
  self->builder.traits = ortho_builder_intern (&self->builder, &traits);
}

void
ortho_drafter_add_line (OrthoDrafter *self, OrthoPoint from, OrthoPoint to)
{
  const OrthoPoint ends[] = { from, to };
  OrthoCurve line = ortho_curve_polyline (ends, NULL, 2, false);

  if (!ortho_point_equal (from, to))
    ortho_builder_add_curve (&self->builder, &self->plane, &line);
}

OrthoMText
ortho_builder_styled_text (const OrthoBuilder *builder, const OrthoDimStyle *style,
                           const char *text)
{
  const OrthoTextStyle *font = style->txsty;
  double height = font->height > 0 ? font->height : style->txt * ortho_dim_style_scale (style);

  return (OrthoMText){ .entity = *builder->entity,
                       .text = text,
                       .style = font,
                       .height = ortho_builder_text_height (builder, font, height),
                       .line_spacing = 1,
                       .mask = ORTHO_COLOR_NONE };
}
