/* HATCH and MPOLYGON: what fills the region. */
#include "ortho-boundary.h"

#include <glib/gi18n-lib.h>

static bool
pattern_line_is_finite (const OrthoPatternLine *line)
{
  double sum = line->angle + fabs (line->base.x) + fabs (line->base.y) + fabs (line->offset.x)
               + fabs (line->offset.y);

  for (guint i = 0; i < line->n_dashes; i++)
    sum += fabs (line->dashes[i]);
  return fabs (sum) < ORTHO_FAR;
}

static void
add_pattern (OrthoBuilder *builder, const OrthoHatch *hatch, const OrthoTransform *plane,
             OrthoRegion region)
{
  OrthoHatching *hatchings = ortho_arena_new (builder->arena, OrthoHatching, hatch->n_lines);
  OrthoBatch *batch = &builder->state->batch;
  guint before = batch->count;
  double closest = INFINITY;

  for (guint i = 0; i < hatch->n_lines; i++)
    {
      const OrthoPatternLine *line = &hatch->lines[i];
      OrthoPoint direction = ortho_point_polar (line->angle, 1);

      if (!ortho_builder_require_finite (builder, pattern_line_is_finite (line)))
        return;
      hatchings[i] = (OrthoHatching){ ortho_transform_point (plane, line->base),
                                      ortho_transform_vector (plane, line->offset),
                                      ortho_transform_vector (plane, direction), line->dashes,
                                      line->n_dashes };
      closest = MIN (closest, fabs (ortho_point_cross (direction, line->offset)));
    }
  ortho_builder_add_fill (builder, &(OrthoFill){ region, hatchings, NULL, hatch->n_lines });

  /* The bounds are coarse, but spare nearly every hatch a second look at its loops. */
  double limit = ORTHO_MAX_RESOLVED_REPEATS * closest;

  if (batch->count > before && ortho_box_span (ortho_bounds_to_box (batch->bounds[before])) > limit
      && ortho_box_span (ortho_region_box (&region, NULL)) > limit)
    ortho_report_add (builder->report, ORTHO_REMARK_SIMPLIFIED, hatch->entity.handle,
                      _ ("The hatch pattern “%s” is so fine for its area that it shows as a tone "
                         "until zoomed far in"),
                      hatch->pattern_name);
}

/* The other colour of a one-colour gradient: towards black below a tint of 0.5, else white. */
static OrthoColor
tinted (OrthoColor color, double tint)
{
  guint32 rgb = ortho_color_to_rgb (color), result = 0;
  double share = isfinite (tint) ? MIN (fabs (2 * tint - 1), 1) : 0, target = tint < 0.5 ? 0 : 255;

  for (int shift = 0; shift < 24; shift += 8)
    result |= (guint32) lround ((rgb >> shift & 255) * (1 - share) + target * share) << shift;
  return ORTHO_COLOR_RGB | result;
}

static OrthoColor
explicit_color (OrthoColor color)
{
  OrthoColor kind = ORTHO_COLOR_KIND (color);

  return kind == ORTHO_COLOR_INDEX || kind == ORTHO_COLOR_RGB ? color : ORTHO_COLOR_FOREGROUND;
}

/* @frame maps the square from -1 to 1 onto the region's box, turned by the gradient's angle. */
static OrthoGradient
shape_gradient (const OrthoHatchGradient *stated, const OrthoTransform *frame)
{
  bool inverted = g_ascii_strncasecmp (stated->name, "INV", 3) == 0;
  const char *name = stated->name + (inverted ? 3 : 0);
  double shift = stated->shift > 0 ? MIN (stated->shift, 1) : 0;
  double width = ortho_point_length (frame->x_axis), height = ortho_point_length (frame->y_axis);
  OrthoTransform within = ortho_transform_place (ortho_point (-shift / 2, 0), 0, 1, 1);
  OrthoGradient gradient = { .shape = ORTHO_GRADIENT_LINEAR };
  OrthoColor first = explicit_color (stated->colors[0]);

  gradient.colors[inverted] = first;
  gradient.colors[!inverted] =
      stated->one_color ? tinted (first, stated->tint) : explicit_color (stated->colors[1]);

  if (g_ascii_strcasecmp (name, "CYLINDER") == 0)
    gradient.shape = ORTHO_GRADIENT_CYLINDER;
  else if (g_ascii_strcasecmp (name, "LINEAR") != 0 && *name)
    {
      /* Spherical shines from the middle, hemispherical from the lower edge, curved from below. */
      double drop = g_ascii_strcasecmp (name, "HEMISPHERICAL") == 0 ? 1
                    : g_ascii_strcasecmp (name, "CURVED") == 0      ? 2
                                                                    : 0;
      double radius = hypot (width, (1 + drop) * height);

      gradient.shape = ORTHO_GRADIENT_SPHERE;
      within = ortho_transform_place (ortho_point (-shift / 2, drop > 0 ? -drop : shift / 2), 0,
                                      radius / width, radius / height);
    }
  gradient.transform = ortho_transform_compose (frame, &within);
  return gradient;
}

static void
add_gradient (OrthoBuilder *builder, const OrthoHatch *hatch, const OrthoTransform *plane,
              OrthoRegion region)
{
  OrthoTransform turn = ortho_transform_place (ortho_point (0, 0), hatch->gradient->angle, 1, 1);
  OrthoTransform turned = ortho_transform_compose (plane, &turn), inverse;
  OrthoFill fill = { region };

  if (ortho_transform_invert (&turned, &inverse))
    {
      OrthoBox box = ortho_region_box (&region, &inverse);
      OrthoPoint size = ortho_box_size (box);
      OrthoTransform frame =
          ortho_transform_place (ortho_box_center (box), 0, size.x / 2, size.y / 2);

      frame = ortho_transform_compose (&turned, &frame);

      OrthoGradient gradient = shape_gradient (hatch->gradient, &frame);

      if (ortho_transform_invert (&gradient.transform, &inverse))
        fill.gradient = ortho_arena_copy (builder->arena, &gradient, sizeof gradient);
    }
  ortho_builder_add_fill (builder, &fill);
}

static void
add_outline (OrthoBuilder *builder, OrthoRegion region)
{
  for (guint i = 0; i < region.n_loops; i++)
    for (guint j = 0; j < region.loops[i].n_curves; j++)
      ortho_builder_add_stroke (builder, &region.loops[i].curves[j]);
}

/* False if the file does not say what the region is filled with. */
static bool
add_filling (OrthoBuilder *builder, const OrthoHatch *hatch, const OrthoTransform *plane,
             OrthoRegion region)
{
  bool has_color = hatch->fill_color != ORTHO_COLOR_NONE;
  bool is_polygon = hatch->entity.type == ORTHO_ENTITY_MPOLYGON;

  if (has_color && (is_polygon || !hatch->solid))
    ortho_builder_set_color (builder, hatch->fill_color);
  if (hatch->gradient)
    add_gradient (builder, hatch, plane, region);
  else if (hatch->solid || (has_color && !is_polygon))
    ortho_builder_add_fill (builder, &(OrthoFill){ region });

  if (!is_polygon)
    builder->traits = hatch->entity.traits;
  if (!hatch->solid && !hatch->gradient && hatch->n_lines > 0)
    add_pattern (builder, hatch, plane, region);
  builder->traits = hatch->entity.traits;
  return hatch->solid || hatch->gradient || hatch->n_lines > 0;
}

void
ortho_build_hatch (OrthoBuilder *builder, const OrthoHatch *hatch)
{
  OrthoTransform plane = ortho_builder_own_plane (builder, hatch->elevation);
  bool is_polygon = hatch->entity.type == ORTHO_ENTITY_MPOLYGON;
  OrthoRegion region;

  plane.origin = ortho_transform_point (&plane, hatch->offset);
  if (!ortho_builder_require_finite (builder,
                                     ortho_hatch_get_region (builder, hatch, &plane, &region)))
    return;

  if (region.n_loops == 0)
    ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, hatch->entity.handle,
                      _ ("A hatch without a boundary is left out"));
  else if (!builder->state->scene->drawing->header.fill)
    ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, hatch->entity.handle,
                      _ ("Hatches are hidden, since the drawing has fills switched off"));
  else if (fabs (ortho_transform_determinant (&plane)) > 1e-9
           && !add_filling (builder, hatch, &plane, region) && !is_polygon)
    {
      ortho_report_add (
          builder->report, ORTHO_REMARK_SIMPLIFIED, hatch->entity.handle,
          _ ("The file lacks the lines of the hatch pattern “%s”; its outline is shown"),
          hatch->pattern_name);
      add_outline (builder, region);
    }
  if (is_polygon)
    add_outline (builder, region);
}
