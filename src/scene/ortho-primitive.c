#include "ortho-primitive.h"

static OrthoTransform
after (const OrthoTransform *outer, const OrthoTransform *inner)
{
  return outer ? ortho_transform_compose (outer, inner) : *inner;
}

static OrthoBox
mapped_box (const OrthoTransform *transform, OrthoBox box)
{
  if (ortho_box_is_empty (box))
    return ORTHO_BOX_EMPTY;
  return ortho_box_span (box) >= ORTHO_FAR ? ORTHO_BOX_ALL : ortho_transform_box (transform, box);
}

static OrthoBox
band_box (const OrthoBand *band, const OrthoTransform *transform)
{
  OrthoTransform plane = after (transform, &band->plane);
  double width = band->widths ? 0 : band->width;

  for (gsize i = 0; band->widths && i < 2 * (gsize) band->spine.count; i++)
    width = MAX (width, band->widths[i]);
  return ortho_box_grow (ortho_curve_box (&band->spine, &plane),
                         width / 2 * ortho_transform_stretch (&plane));
}

static OrthoBox
clipped_box (OrthoBox box, const OrthoClip *clip, const OrthoTransform *transform)
{
  if (clip && !clip->inverted)
    box = ortho_box_intersection (box, ortho_region_box (&clip->region, transform));
  return ortho_box_is_empty (box) ? ORTHO_BOX_EMPTY : box;
}

/* The box that @box sweeps over when it takes @count - 1 steps. */
static OrthoBox
repeated_box (OrthoBox box, OrthoPoint step, guint count, const OrthoTransform *transform)
{
  OrthoPoint reach =
      ortho_point_scale (transform ? ortho_transform_vector (transform, step) : step, count - 1);

  return (OrthoBox){ box.x0 + MIN (reach.x, 0), box.y0 + MIN (reach.y, 0),
                     box.x1 + MAX (reach.x, 0), box.y1 + MAX (reach.y, 0) };
}

static OrthoBox
instance_box (const OrthoInstance *instance, const OrthoTransform *transform)
{
  const OrthoInstanceExtras *extras = instance->extras;
  OrthoTransform placed = after (transform, &instance->transform);
  OrthoBox box = mapped_box (&placed, instance->group->box);

  if (!extras || ortho_box_is_empty (box))
    return box;
  box = repeated_box (box, extras->column_step, extras->columns, transform);
  box = repeated_box (box, extras->row_step, extras->rows, transform);
  return clipped_box (box, extras->clip, transform);
}

OrthoBox
ortho_primitive_box (const OrthoPrimitive *self, const OrthoTransform *transform)
{
  OrthoTransform placed;
  OrthoPoint point;

  switch ((OrthoPrimitiveKind) self->kind)
    {
    case ORTHO_PRIMITIVE_STROKE:
      return ortho_curve_box (&self->stroke, transform);
    case ORTHO_PRIMITIVE_BAND:
      return band_box (self->band, transform);
    case ORTHO_PRIMITIVE_FILL:
      return ortho_region_box (&self->fill->region, transform);
    case ORTHO_PRIMITIVE_TEXT:
      placed = after (transform, &self->text->transform);
      return mapped_box (&placed, ortho_text_run_box (self->text));
    case ORTHO_PRIMITIVE_POINT:
      point = transform ? ortho_transform_point (transform, self->point) : self->point;
      return ortho_box_between (point, point);
    case ORTHO_PRIMITIVE_IMAGE:
      placed = after (transform, &self->image->transform);
      return clipped_box (ortho_transform_box (&placed, (OrthoBox){ 0, 0, 1, 1 }),
                          &self->image->clip, transform);
    case ORTHO_PRIMITIVE_INSTANCE:
      return instance_box (self->instance, transform);
    case ORTHO_PRIMITIVE_ENDLESS:
      break;
    }
  return ORTHO_BOX_ALL;
}
