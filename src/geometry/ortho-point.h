/* ortho-point.h: points and vectors in the plane.
 * Doubles throughout: survey coordinates do not fit in a float. Angles are radians. */
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>

#define ORTHO_TAU (2 * G_PI)
#define ORTHO_DEGREE (G_PI / 180)

typedef struct
{
  double x, y;
} OrthoPoint;

static inline OrthoPoint
ortho_point (double x, double y)
{
  return (OrthoPoint){ x, y };
}

static inline OrthoPoint
ortho_point_polar (double angle, double length)
{
  return ortho_point (length * cos (angle), length * sin (angle));
}

static inline OrthoPoint
ortho_point_add (OrthoPoint a, OrthoPoint b)
{
  return ortho_point (a.x + b.x, a.y + b.y);
}

static inline OrthoPoint
ortho_point_sub (OrthoPoint a, OrthoPoint b)
{
  return ortho_point (a.x - b.x, a.y - b.y);
}

static inline OrthoPoint
ortho_point_scale (OrthoPoint a, double factor)
{
  return ortho_point (a.x * factor, a.y * factor);
}

/* @from + @amount × @direction. */
static inline OrthoPoint
ortho_point_step (OrthoPoint from, OrthoPoint direction, double amount)
{
  return ortho_point (from.x + direction.x * amount, from.y + direction.y * amount);
}

static inline OrthoPoint
ortho_point_mix (OrthoPoint a, OrthoPoint b, double t)
{
  return ortho_point_step (a, ortho_point_sub (b, a), t);
}

/* A quarter turn counter-clockwise. */
static inline OrthoPoint
ortho_point_perp (OrthoPoint a)
{
  return ortho_point (-a.y, a.x);
}

static inline double
ortho_point_dot (OrthoPoint a, OrthoPoint b)
{
  return a.x * b.x + a.y * b.y;
}

static inline double
ortho_point_cross (OrthoPoint a, OrthoPoint b)
{
  return a.x * b.y - a.y * b.x;
}

static inline double
ortho_point_length (OrthoPoint a)
{
  return sqrt (ortho_point_dot (a, a));
}

static inline double
ortho_point_distance (OrthoPoint a, OrthoPoint b)
{
  return ortho_point_length (ortho_point_sub (a, b));
}

static inline double
ortho_point_angle (OrthoPoint a)
{
  return atan2 (a.y, a.x);
}

/* (1, 0) for a vector of no length. */
static inline OrthoPoint
ortho_point_unit (OrthoPoint a)
{
  double length = ortho_point_length (a);
  return length > 0 ? ortho_point_scale (a, 1 / length) : ortho_point (1, 0);
}

static inline bool
ortho_point_equal (OrthoPoint a, OrthoPoint b)
{
  return a.x == b.x && a.y == b.y;
}

static inline bool
ortho_point_is_finite (OrthoPoint a)
{
  return isfinite (a.x) && isfinite (a.y);
}

/* The same direction as @angle, from 0 up to a full turn. */
static inline double
ortho_angle_wrap (double angle)
{
  double wrapped = angle - ORTHO_TAU * floor (angle / ORTHO_TAU);
  return wrapped >= 0 && wrapped < ORTHO_TAU ? wrapped : 0;
}
