/* ortho-visibility-private.h: what the walk needs to know of the layers that show. */
#pragma once

#include "ortho-stretches.h"
#include "ortho-walk.h"

/* A group as seen from too far away to tell its primitives apart. */
typedef struct
{
  OrthoInkAmount ink; /* of what shows, in the group's units */
  OrthoTraits traits; /* of its largest share, as if that lay in the group itself */
} OrthoGroupSummary;

struct OrthoVisibility
{
  OrthoScene *scene;
  guint8 *states;
  OrthoStretches *stretches;    /* of the scene's curves and regions */
  OrthoGroupSummary *summaries; /* by group number; unset for the groups of sheets */
};

/* From its bounds alone, in the units of its group. Not for instances. */
static inline OrthoInkAmount
ortho_primitive_estimate_ink (const OrthoPrimitive *primitive, OrthoBounds bounds)
{
  float width = bounds.x1 - bounds.x0, height = bounds.y1 - bounds.y0;

  switch (primitive->kind)
    {
    case ORTHO_PRIMITIVE_STROKE:
      return (OrthoInkAmount){ .length = (width + height) * (primitive->stroke.closed ? 1.8F : 0.9F)
                                         + FLT_MIN };
    case ORTHO_PRIMITIVE_TEXT:
      return (OrthoInkAmount){ .text_length = width + height };
    case ORTHO_PRIMITIVE_FILL:
    case ORTHO_PRIMITIVE_IMAGE:
      if (primitive->flags & ORTHO_PRIMITIVE_OF_TEXT)
        return (OrthoInkAmount){ 0 };
      return (OrthoInkAmount){ .length = (width + height) / 2, .area = 0.7F * width * height };
    default:
      return (OrthoInkAmount){ .length = width + height + FLT_MIN };
    }
}

static inline OrthoInkAmount
ortho_ink_amount_scale (OrthoInkAmount ink, double stretch, double copies)
{
  return (OrthoInkAmount){ ink.length * stretch * copies, ink.text_length * stretch * copies,
                           ink.area * stretch * stretch * copies };
}
