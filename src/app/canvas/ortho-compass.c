#include "ortho-compass.h"

/* Pixels. */
#define RADIUS 14
#define MARGIN 8
#define NEEDLE_LENGTH 10
#define NEEDLE_HALF_WIDTH 3

#define NORTH_COLOR 0xffed4b4b

static OrthoPoint
center_in (const OrthoCamera *camera)
{
  return ortho_point (camera->viewport.x - MARGIN - RADIUS, MARGIN + RADIUS);
}

OrthoBox
ortho_compass_box (const OrthoCamera *camera)
{
  return ortho_box_grow (ortho_box_between (center_in (camera), center_in (camera)), RADIUS);
}

bool
ortho_compass_contains (const OrthoCamera *camera, OrthoPoint pixel)
{
  return ortho_point_distance (pixel, center_in (camera)) <= RADIUS;
}

void
ortho_plate_draw (OrthoOverlay *overlay, OrthoBox box)
{
  const OrthoPalette *palette = ortho_overlay_get_palette (overlay);

  ortho_overlay_pixel_box (overlay, box, RADIUS, ortho_rgba_with_alpha (palette->background, 0.96),
                           (OrthoPen){ ortho_rgba_with_alpha (palette->dim_text, 0.4), 1 });
  ortho_overlay_reserve (overlay, box);
}

/* A narrow triangle, as a fan of lines. */
static void
draw_half_needle (OrthoOverlay *overlay, OrthoPoint center, OrthoPoint direction, OrthoRgba color)
{
  OrthoPoint tip = ortho_point_step (center, direction, NEEDLE_LENGTH),
             base = ortho_point_step (center, direction, 1);

  for (int i = -NEEDLE_HALF_WIDTH; i <= NEEDLE_HALF_WIDTH; i++)
    ortho_overlay_pixel_line (overlay, ortho_point_step (base, ortho_point_perp (direction), i),
                              tip, (OrthoPen){ color, 1.5f });
}

void
ortho_compass_draw (OrthoOverlay *overlay)
{
  const OrthoCamera *camera = ortho_overlay_get_camera (overlay);
  OrthoPoint center = center_in (camera), north = { -sin (camera->angle), -cos (camera->angle) };

  ortho_plate_draw (overlay, ortho_compass_box (camera));
  draw_half_needle (overlay, center, ortho_point_scale (north, -1),
                    ortho_overlay_get_palette (overlay)->dim_text);
  draw_half_needle (overlay, center, north, NORTH_COLOR);
}
