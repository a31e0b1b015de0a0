#include "ortho-camera.h"

#define INITIAL_HALF_EXTENT 2.0
#define PAN_STEP 0.15 /* of the half extent */

/* The smallest pixel, as a share of the coordinates' size. That leaves 8 bits below a pixel for
 * the rounding errors of the transforms. */
#define FINEST_PIXEL 0x1p-44

/* Far enough to reach any stray entity, and well short of ORTHO_FAR. */
#define MAX_HALF_EXTENT 1e22
#define MAX_CENTER 1e23

OrthoCamera
ortho_camera_initial (OrthoPoint viewport)
{
  return (OrthoCamera){ .half_extent = INITIAL_HALF_EXTENT, .viewport = viewport };
}

static double
half_extent_in_pixels (const OrthoCamera *self)
{
  return MAX (MIN (self->viewport.x, self->viewport.y), 1) / 2;
}

double
ortho_camera_scale (const OrthoCamera *self)
{
  return half_extent_in_pixels (self) / self->half_extent;
}

OrthoPoint
ortho_camera_right (const OrthoCamera *self)
{
  OrthoPoint right = ortho_point_polar (-self->angle, 1);

  /* Quarter turns are exact, so that level lines stay on one row of pixels. */
  if (fabs (right.x) < 1e-15)
    right.x = 0;
  if (fabs (right.y) < 1e-15)
    right.y = 0;
  return right;
}

OrthoPoint
ortho_camera_up (const OrthoCamera *self)
{
  return ortho_point_perp (ortho_camera_right (self));
}

OrthoTransform
ortho_camera_rotation (const OrthoCamera *self)
{
  OrthoPoint right = ortho_camera_right (self), up = ortho_point_perp (right);

  return (OrthoTransform){ { right.x, up.x }, { right.y, up.y }, { 0, 0 } };
}

OrthoTransform
ortho_camera_view (const OrthoCamera *self)
{
  OrthoTransform view = ortho_camera_rotation (self);

  view.origin = ortho_point_scale (ortho_transform_vector (&view, self->center), -1);
  return view;
}

OrthoBox
ortho_camera_bounds (const OrthoCamera *self)
{
  OrthoPoint half = ortho_point_scale (self->viewport, 0.5 / ortho_camera_scale (self));

  return (OrthoBox){ -half.x, -half.y, half.x, half.y };
}

static OrthoTransform
projection (const OrthoCamera *self)
{
  double scale = ortho_camera_scale (self);

  return (OrthoTransform){ { scale, 0 }, { 0, -scale }, ortho_point_scale (self->viewport, 0.5) };
}

OrthoTransform
ortho_camera_transform (const OrthoCamera *self)
{
  OrthoTransform view = ortho_camera_view (self), to_pixels = projection (self);

  return ortho_transform_compose (&to_pixels, &view);
}

OrthoPoint
ortho_camera_to_pixel (const OrthoCamera *self, OrthoPoint point)
{
  OrthoTransform rotation = ortho_camera_rotation (self), to_pixels = projection (self);

  return ortho_transform_point (
      &to_pixels, ortho_transform_vector (&rotation, ortho_point_sub (point, self->center)));
}

/* From right and up to the drawing's axes. */
static OrthoPoint
turn_back (const OrthoCamera *self, OrthoPoint turned)
{
  OrthoPoint right = ortho_camera_right (self);

  return ortho_point_step (ortho_point_scale (right, turned.x), ortho_point_perp (right), turned.y);
}

static OrthoPoint
pixels_to_vector (const OrthoCamera *self, OrthoPoint pixels)
{
  double scale = ortho_camera_scale (self);

  return turn_back (self, ortho_point (pixels.x / scale, -pixels.y / scale));
}

static OrthoPoint
offset_from_center (const OrthoCamera *self, OrthoPoint pixel)
{
  return pixels_to_vector (self, ortho_point_step (pixel, self->viewport, -0.5));
}

OrthoPoint
ortho_camera_to_drawing (const OrthoCamera *self, OrthoPoint pixel)
{
  return ortho_point_add (self->center, offset_from_center (self, pixel));
}

OrthoBox
ortho_camera_pixel_box (const OrthoCamera *self)
{
  return (OrthoBox){ 0, 0, self->viewport.x, self->viewport.y };
}

OrthoBox
ortho_camera_visible_box (const OrthoCamera *self)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (guint i = 0; i < 4; i++)
    box = ortho_box_include (
        box, ortho_camera_to_drawing (self, ortho_box_corner (ortho_camera_pixel_box (self), i)));
  return box;
}

bool
ortho_camera_same_view (const OrthoCamera *a, const OrthoCamera *b)
{
  return ortho_point_equal (a->center, b->center) && a->angle == b->angle
         && a->half_extent == b->half_extent;
}

static double
min_half_extent (const OrthoCamera *self)
{
  /* Near the origin the limit is set by the lines that pass through it from further out. */
  double size = fmax (fmax (fabs (self->center.x), fabs (self->center.y)), 1);

  return size * FINEST_PIXEL * half_extent_in_pixels (self);
}

/* Whole degrees stay whole, so that any number of key presses can be taken back exactly. */
static double
tidy_angle (double angle)
{
  double degrees = ortho_angle_wrap (angle) / ORTHO_DEGREE, whole = round (degrees);

  return fabs (degrees - whole) < 1e-10 ? fmod (whole, 360) * ORTHO_DEGREE
                                        : ortho_angle_wrap (angle);
}

static double
limit_coordinate (double value)
{
  return isnan (value) ? 0 : CLAMP (value, -MAX_CENTER, MAX_CENTER);
}

static void
move_to (OrthoCamera *self, OrthoPoint center)
{
  self->center = ortho_point (limit_coordinate (center.x), limit_coordinate (center.y));
}

void
ortho_camera_constrain (OrthoCamera *self)
{
  move_to (self, self->center);
  self->angle = tidy_angle (self->angle);
  if (!(self->half_extent > 0))
    self->half_extent = INITIAL_HALF_EXTENT;
  self->half_extent = fmin (fmax (self->half_extent, min_half_extent (self)), MAX_HALF_EXTENT);
}

/* Puts back under @pixel what lay @offset from the centre. */
static void
hold_anchor (OrthoCamera *self, OrthoPoint pixel, OrthoPoint offset)
{
  move_to (self, ortho_point_add (self->center,
                                  ortho_point_sub (offset, offset_from_center (self, pixel))));
}

void
ortho_camera_zoom_at (OrthoCamera *self, OrthoPoint pixel, double factor)
{
  g_return_if_fail (factor > 0);

  OrthoPoint offset = offset_from_center (self, pixel);
  double nearest = min_half_extent (self);

  /* The limit shifts a little with the centre, which must not make the view creep. */
  if (factor > 1 && self->half_extent < nearest * 1.001)
    return;
  self->half_extent = fmin (fmax (self->half_extent / factor, nearest), MAX_HALF_EXTENT);
  hold_anchor (self, pixel, offset);
}

void
ortho_camera_turn (OrthoCamera *self, double angle)
{
  self->angle = tidy_angle (self->angle + angle);
}

void
ortho_camera_turn_at (OrthoCamera *self, OrthoPoint pixel, double angle)
{
  OrthoPoint offset = offset_from_center (self, pixel);

  ortho_camera_turn (self, angle);
  hold_anchor (self, pixel, offset);
}

void
ortho_camera_level (OrthoCamera *self, OrthoPoint direction)
{
  ortho_camera_turn (self, -remainder (ortho_point_angle (direction) + self->angle, G_PI));
}

double
ortho_camera_pan_step (const OrthoCamera *self)
{
  return PAN_STEP * self->half_extent;
}

void
ortho_camera_step (OrthoCamera *self, double right, double up)
{
  move_to (self, ortho_point_step (self->center, turn_back (self, ortho_point (right, up)),
                                   ortho_camera_pan_step (self)));
}

void
ortho_camera_drag (OrthoCamera *self, OrthoPoint pixels)
{
  move_to (self, ortho_point_sub (self->center, pixels_to_vector (self, pixels)));
}

void
ortho_camera_fit_turned (OrthoCamera *self, OrthoBox box, double margin)
{
  if (ortho_box_is_empty (box))
    return;

  OrthoPoint size = ortho_box_size (box);
  double pixel = fmax (size.x / MAX (self->viewport.x, 1), size.y / MAX (self->viewport.y, 1));

  self->center = turn_back (self, ortho_box_center (box));
  if (pixel > 0)
    self->half_extent = pixel * half_extent_in_pixels (self) / (1 - 2 * margin);
  ortho_camera_constrain (self);
}

void
ortho_camera_fit (OrthoCamera *self, OrthoBox box, double margin)
{
  OrthoTransform rotation = ortho_camera_rotation (self);

  if (!ortho_box_is_empty (box))
    ortho_camera_fit_turned (self, ortho_transform_box (&rotation, box), margin);
}

void
ortho_camera_zoom_to_pixels (OrthoCamera *self, OrthoBox pixels)
{
  OrthoPoint size = ortho_box_size (pixels);
  double share = fmax (size.x / self->viewport.x, size.y / self->viewport.y);

  self->center = ortho_camera_to_drawing (self, ortho_box_center (pixels));
  if (share > 0)
    self->half_extent *= share;
  ortho_camera_constrain (self);
}

OrthoCamera
ortho_camera_between (const OrthoCamera *from, const OrthoCamera *to, double t)
{
  if (t >= 1)
    return *to;

  OrthoCamera camera = *to;
  double ratio = to->half_extent / from->half_extent;
  double distance = ortho_point_distance (from->center, to->center);
  double overview = distance / (2 * fmax (from->half_extent, to->half_extent));

  /* Moving in step with the extent makes the flight a zoom about one fixed point. */
  double progress = fabs (ratio - 1) > 1e-6 ? (pow (ratio, t) - 1) / (ratio - 1) : t;

  camera.center = ortho_point_mix (from->center, to->center, progress);
  camera.half_extent =
      from->half_extent * pow (ratio, t) * pow (fmax (overview, 1), 4 * t * (1 - t));
  camera.angle = from->angle + t * remainder (to->angle - from->angle, ORTHO_TAU);
  ortho_camera_constrain (&camera);
  return camera;
}
