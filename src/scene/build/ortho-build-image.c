/* IMAGE and WIPEOUT, which is an image of the background. */
#include "ortho-build.h"

#include <glib/gi18n-lib.h>

/* From the unit square, y down. */
static OrthoTransform
get_frame (const OrthoBuilder *builder, const OrthoImage *image)
{
  OrthoPoint across = ortho_point_scale (
      ortho_vector_xy (ortho_space_vector (&builder->space, image->u)), image->size.x);
  OrthoPoint up = ortho_point_scale (
      ortho_vector_xy (ortho_space_vector (&builder->space, image->v)), image->size.y);

  return (OrthoTransform){ across, ortho_point_scale (up, -1),
                           ortho_point_add (ortho_builder_project (builder, image->position), up) };
}

static OrthoCurve
get_edge (OrthoBuilder *builder, const OrthoTransform *frame)
{
  return ortho_builder_copy_boundary (builder, frame, (OrthoPoint[]){ { 0, 0 }, { 1, 1 } }, 2);
}

static OrthoCurve
get_boundary (OrthoBuilder *builder, const OrthoImage *image, const OrthoTransform *frame)
{
  OrthoPoint pixel = { 1 / image->size.x, 1 / image->size.y };
  OrthoTransform plane = { { pixel.x, 0 }, { 0, pixel.y }, ortho_point_scale (pixel, 0.5) };

  if (image->n_clip < 2)
    return get_edge (builder, frame);
  plane = ortho_transform_compose (frame, &plane);
  return ortho_builder_copy_boundary (builder, &plane, image->clip, image->n_clip);
}

/* What shows: the inside of @boundary, or with an inverted clip the rest of the frame. */
static OrthoRegion
get_region (OrthoBuilder *builder, const OrthoImage *image, const OrthoTransform *frame,
            const OrthoCurve *boundary)
{
  OrthoRegion inside = ortho_builder_enclose (builder, boundary);

  if (!image->clip_inverted || image->n_clip < 2)
    return inside;

  OrthoCurve edge = get_edge (builder, frame);
  OrthoLoop loops[] = { ortho_builder_enclose (builder, &edge).loops[0], inside.loops[0] };

  return (OrthoRegion){ ortho_arena_copy (builder->arena, loops, sizeof loops), 2 };
}

void
ortho_build_wipeout (OrthoBuilder *builder, const OrthoImage *wipeout)
{
  OrthoTransform frame = get_frame (builder, wipeout);
  OrthoCurve boundary = get_boundary (builder, wipeout, &frame);

  if (!wipeout->hidden)
    {
      ortho_builder_set_color (builder, ORTHO_COLOR_BACKGROUND);
      ortho_builder_add_fill (
          builder, &(OrthoFill){ .region = get_region (builder, wipeout, &frame, &boundary) });
      builder->traits = wipeout->entity.traits;
    }
  if (builder->state->scene->drawing->header.wipeout_frames)
    ortho_builder_add_stroke (builder, &boundary);
}

/* NULL, with a remark, if it cannot be had. */
static const OrthoBitmap *
get_bitmap (OrthoBuilder *builder, const OrthoImage *image)
{
  const struct OrthoBuilderState *state = builder->state;
  g_autofree char *path =
      ortho_finder_find (state->sources->finder, state->draft->subject.source->folder, image->path);
  g_autoptr (GError) error = NULL;
  const OrthoBitmap *bitmap = path ? ortho_bitmaps_get (state->bitmaps, path, image, &error) : NULL;

  if (!path)
    ortho_report_add (builder->report, ORTHO_REMARK_MISSING, image->entity.handle,
                      _ ("The image “%s” was not found"), image->path);
  else if (!bitmap)
    ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, image->entity.handle,
                      _ ("The image “%s” cannot be shown: %s"), image->path, error->message);
  return bitmap;
}

/* Along the middle of what would show, small enough to stay inside. */
static void
add_name (OrthoBuilder *builder, const char *name, const OrthoTransform *whole,
          const OrthoCurve *boundary)
{
  OrthoTransform inverse;

  if (!ortho_transform_invert (whole, &inverse))
    return;

  OrthoBox box = ortho_curve_box (boundary, &inverse);
  OrthoTransform part =
      ortho_transform_place (ortho_box_corner (box, 0), 0, box.x1 - box.x0, box.y1 - box.y0);
  OrthoTransform shown = ortho_transform_compose (whole, &part);
  double width = ortho_point_length (shown.x_axis);
  double height =
      MIN (ortho_point_length (shown.y_axis) / 8, 0.9 * width / MAX (g_utf8_strlen (name, -1), 8));
  OrthoTransform place = { ortho_point_scale (ortho_point_unit (shown.x_axis), height),
                           ortho_point_scale (ortho_point_unit (shown.y_axis), -height),
                           ortho_transform_point (&shown, ortho_point (0.05, 0.5)) };
  OrthoSpace space = ortho_space_from_transform (&place, 0);

  ortho_builder_add_label (builder, name, &space);
}

void
ortho_build_image (OrthoBuilder *builder, const OrthoImage *image)
{
  OrthoTransform frame = get_frame (builder, image);
  OrthoCurve boundary = get_boundary (builder, image, &frame);

  if (!ortho_builder_require_finite (
          builder, ortho_curve_is_finite (&boundary)
                       && ortho_box_encloses (ORTHO_BOX_ALL, ortho_curve_box (&boundary, NULL))))
    return;

  const OrthoBitmap *bitmap = image->hidden ? NULL : get_bitmap (builder, image);

  if (bitmap)
    {
      OrthoPlacedImage placed = { bitmap,
                                  frame,
                                  { get_region (builder, image, &frame, &boundary), false },
                                  1 - CLAMP (image->fade, 0, 100) / 100.0 };

      ortho_builder_emit (builder,
                          &(OrthoPrimitive){
                              .kind = ORTHO_PRIMITIVE_IMAGE,
                              .image = ortho_arena_copy (builder->arena, &placed, sizeof placed),
                          });
    }
  else if (!image->hidden)
    add_name (builder, ortho_stored_path_name (image->path), &frame, &boundary);
  if (builder->state->scene->drawing->header.image_frames || (!bitmap && !image->hidden))
    ortho_builder_add_stroke (builder, &boundary);
}
