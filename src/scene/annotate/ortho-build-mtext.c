/* ortho-build-mtext.c: laid-out MTEXT as primitives. */
#include "ortho-lettering.h"

const OrthoTraits *
ortho_builder_recolor (OrthoBuilder *builder, OrthoColor color)
{
  OrthoTraits traits = *builder->traits;

  if (color == ORTHO_COLOR_NONE || color == traits.color)
    return builder->traits;
  traits.color = color;
  return ortho_builder_intern (builder, &traits);
}

const OrthoTraits *
ortho_builder_solid_pen (OrthoBuilder *builder)
{
  OrthoTraits traits = *builder->traits;

  traits.linetype =
      builder->drawing->tables[ORTHO_TABLE_LINETYPES]->pdata[ORTHO_LINETYPE_CONTINUOUS];
  return ortho_builder_intern (builder, &traits);
}

/* From the coordinates of @mtext's layout to the block's, without the builder's space. */
static OrthoSpace
mtext_space (const OrthoMText *mtext, OrthoVector extrusion)
{
  OrthoSpace space = ortho_space_from_extrusion (extrusion);
  OrthoVector direction = mtext->direction;

  /* With neither a direction nor a rotation, text runs along the world's x axis, not its own. */
  if (ortho_vector_dot (direction, direction) == 0)
    direction = mtext->rotation != 0 ? ortho_space_vector (
                    &space, ortho_vector_at (ortho_point_polar (mtext->rotation, 1), 0))
                                     : (OrthoVector){ 1, 0, 0 };

  OrthoVector up = ortho_vector_cross (space.z_axis, direction);

  if (ortho_vector_dot (up, up) > 0)
    {
      space.y_axis = ortho_vector_unit (up);
      space.x_axis = ortho_vector_cross (space.y_axis, space.z_axis);
    }
  space.origin = mtext->position;
  return space;
}

OrthoTransform
ortho_builder_mtext_plane (const OrthoBuilder *builder, const OrthoMText *mtext)
{
  OrthoSpace own = mtext_space (mtext, builder->traits->extrusion);
  OrthoSpace space = ortho_space_compose (&builder->space, &own);

  return ortho_space_plane (&space, 0);
}

static void
get_corners (OrthoBox box, OrthoPoint corners[4])
{
  for (guint i = 0; i < 4; i++)
    corners[i] = ortho_box_corner (box, i);
}

void
ortho_builder_add_box (OrthoBuilder *builder, const OrthoTransform *plane, OrthoBox box)
{
  OrthoPoint corners[4];

  get_corners (box, corners);

  OrthoCurve outline = ortho_curve_polyline (corners, NULL, 4, true);

  ortho_builder_add_curve (builder, plane, &outline);
}

/* A builder for lines that belong to text. */
static OrthoBuilder
make_ruler (OrthoBuilder *builder)
{
  OrthoBuilder ruler = *builder;

  ruler.traits = ortho_builder_solid_pen (builder);
  ruler.flags |= ORTHO_PRIMITIVE_OF_TEXT;
  return ruler;
}

void
ortho_builder_add_rule (OrthoBuilder *builder, const OrthoTransform *plane, OrthoPoint from,
                        OrthoPoint to)
{
  OrthoBuilder ruler = make_ruler (builder);
  const OrthoPoint ends[] = { from, to };
  OrthoCurve line = ortho_curve_polyline (ends, NULL, 2, false);

  ortho_builder_add_curve (&ruler, plane, &line);
}

void
ortho_builder_add_mask (OrthoBuilder *builder, const OrthoTransform *plane, OrthoBox box,
                        OrthoColor color)
{
  OrthoBuilder masker = *builder;
  OrthoPoint corners[4];

  get_corners (box, corners);
  masker.traits = ortho_builder_recolor (builder, color);
  masker.flags |= ORTHO_PRIMITIVE_OF_TEXT;
  ortho_builder_add_polygon (&masker, plane, corners, 4);
}

void
ortho_builder_add_layout (OrthoBuilder *builder, const OrthoTransform *plane,
                          const OrthoMTextLayout *layout)
{
  const OrthoTraits *traits = builder->traits;

  for (guint i = 0; i < layout->marks->len; i++)
    {
      const OrthoMTextMark *mark = &g_array_index (layout->marks, OrthoMTextMark, i);
      const OrthoTransform *placed = &mark->run.transform;

      builder->traits = ortho_builder_recolor (builder, mark->color);
      if (mark->run.n_glyphs == 0)
        ortho_builder_add_rule (builder, plane, placed->origin,
                                ortho_point_add (placed->origin, placed->x_axis));
      else if (mark->run.text[strspn (mark->run.text, " ")])
        ortho_builder_add_text (builder, plane, &mark->run);
      builder->traits = traits;
    }
}

void
ortho_build_mtext (OrthoBuilder *builder, const OrthoMText *mtext)
{
  g_auto (OrthoMTextLayout) layout = { 0 };
  OrthoTransform plane = ortho_builder_mtext_plane (builder, mtext);
  OrthoMText sized = *mtext;

  if (!*mtext->text)
    return;
  sized.height = ortho_builder_text_height (builder, mtext->style, mtext->height);
  ortho_mtext_layout_init (&layout, &sized, builder->fonts, builder->arena);
  if (layout.marks->len == 0)
    return;

  OrthoBox border =
      ortho_box_grow (ortho_box_union (layout.box, layout.area), ortho_mtext_border (&sized));

  if (mtext->mask != ORTHO_COLOR_NONE)
    ortho_builder_add_mask (builder, &plane, border, mtext->mask);
  if (mtext->framed)
    {
      OrthoBuilder ruler = make_ruler (builder);

      ortho_builder_add_box (&ruler, &plane, border);
    }
  ortho_builder_add_layout (builder, &plane, &layout);
}
