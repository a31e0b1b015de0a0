/* ortho-camera.h: which part of the drawing a view shows.
 * Doubles throughout: survey coordinates do not fit in a float.
 * Pixels are logical ones, and count from the top left corner of the viewport, y down. */
#pragma once

#include "ortho-transform.h"

typedef struct
{
  OrthoPoint center; /* drawing units, y up */

  /* Radians. Up is (sin, cos), so a growing angle turns the picture counter-clockwise. */
  double angle;

  double half_extent;  /* drawing units from the centre to the edge, on the shorter side */
  OrthoPoint viewport; /* width and height in pixels */
} OrthoCamera;

/* The view with no drawing open. */
OrthoCamera ortho_camera_initial (OrthoPoint viewport);

/* Pixels per drawing unit. */
double ortho_camera_scale (const OrthoCamera *self);

/* The screen's axes in the drawing, of length 1. */
OrthoPoint ortho_camera_right (const OrthoCamera *self);
OrthoPoint ortho_camera_up (const OrthoCamera *self);

/* The view matrix: from the drawing to right and up, in drawing units about the centre. */
OrthoTransform ortho_camera_view (const OrthoCamera *self);

/* The orthographic box, in the view's coordinates. */
OrthoBox ortho_camera_bounds (const OrthoCamera *self);

/* Projection × view, on to pixels. */
OrthoTransform ortho_camera_transform (const OrthoCamera *self);

OrthoPoint ortho_camera_to_pixel (const OrthoCamera *self, OrthoPoint point);
OrthoPoint ortho_camera_to_drawing (const OrthoCamera *self, OrthoPoint pixel);

/* The viewport as a box of pixels. */
OrthoBox ortho_camera_pixel_box (const OrthoCamera *self);

/* The box around all that the viewport shows, in the drawing. */
OrthoBox ortho_camera_visible_box (const OrthoCamera *self);

/* Whether both look the same way at the same place, whatever their viewports. */
bool ortho_camera_same_view (const OrthoCamera *a, const OrthoCamera *b);

/* Brings any values, such as stored or typed ones, into the range where doubles hold. */
void ortho_camera_constrain (OrthoCamera *self);

/* Magnifies by @factor, as far as doubles allow. Whatever lies under @pixel stays under it. */
void ortho_camera_zoom_at (OrthoCamera *self, OrthoPoint pixel, double factor);

/* Turns the picture counter-clockwise about @pixel. */
void ortho_camera_turn_at (OrthoCamera *self, OrthoPoint pixel, double angle);

/* Turns it about the centre. */
void ortho_camera_turn (OrthoCamera *self, double angle);

/* Turns it as little as possible to make @direction, in the drawing, level. */
void ortho_camera_level (OrthoCamera *self, OrthoPoint direction);

/* How far one key press moves the centre, in drawing units. */
double ortho_camera_pan_step (const OrthoCamera *self);

/* Moves the centre by so many steps along right and up. */
void ortho_camera_step (OrthoCamera *self, double right, double up);

/* Moves the picture by @pixels. */
void ortho_camera_drag (OrthoCamera *self, OrthoPoint pixels);

/* The view matrix without its shift: the coordinates of ortho_camera_fit_turned()'s box. */
OrthoTransform ortho_camera_rotation (const OrthoCamera *self);

/* Shows all of @box, with @margin of the viewport left free on each side. A box of no size is
 * only centred, and an empty one changes nothing. The angle stays. */
void ortho_camera_fit (OrthoCamera *self, OrthoBox box, double margin);
void ortho_camera_fit_turned (OrthoCamera *self, OrthoBox box, double margin);

/* Fills the viewport with what now lies in a box of pixels. */
void ortho_camera_zoom_to_pixels (OrthoCamera *self, OrthoBox pixels);

/* A view on the way from @from (@t = 0) to @to (1), with the viewport of @to. It backs away far
 * enough in between to show where it is going. */
OrthoCamera ortho_camera_between (const OrthoCamera *from, const OrthoCamera *to, double t);
