/* ortho-entity-annotation.h: dimensions, leaders and tolerance frames.
 * Their dimension style already has the entity's own overrides applied. */
#pragma once

#include "ortho-entity-text.h"

typedef enum
{
  ORTHO_DIMENSION_LINEAR,
  ORTHO_DIMENSION_ALIGNED,
  ORTHO_DIMENSION_ANGULAR,
  ORTHO_DIMENSION_DIAMETER,
  ORTHO_DIMENSION_RADIUS,
  ORTHO_DIMENSION_ANGULAR_3_POINT,
  ORTHO_DIMENSION_ORDINATE,
  ORTHO_DIMENSION_ARC_LENGTH,
  ORTHO_DIMENSION_JOGGED_RADIUS,
} OrthoDimensionKind;

/* kind            definition         first, second          vertex          extra
 * linear, aligned on dimension line  the measured points
 * angular         end of line 2      the ends of line 1     start of line 2 on the arc (own)
 * diameter        on the circle                             opposite it
 * radius          the centre                                on the circle
 * 3 point, arc    on the arc         the measured points    the centre
 * ordinate        the origin         feature, leader's end
 * jogged radius   the centre         shown centre, the jog  on the circle */
typedef struct
{
  OrthoEntity entity;
  OrthoDimensionKind kind;
  const OrthoBlock *block; /* its stored picture; NULL, undeclared or empty if there is none */
  const OrthoDimStyle *style;
  const char *text; /* empty or with "<>" for the measurement; one space for no label */
  OrthoVector definition, first, second, vertex, extra;
  OrthoVector text_middle;  /* own coordinates */
  OrthoVector block_offset; /* own coordinates */
  double angle, oblique, text_rotation, horizontal_direction, leader_length;
  double measurement; /* as stored; NAN if not stated */
  guint8 attachment;
  bool has_text_middle, text_moved, ordinate_is_x;
} OrthoDimension;

typedef struct
{
  OrthoEntity entity;
  const OrthoDimStyle *style;
  const OrthoVector *points;
  guint count;
  OrthoVector horizontal;
  OrthoPoint text_size;
  int annotation; /* 0 text, 1 tolerance frame, 2 block, 3 none */
  bool has_arrow, is_spline, has_hook, hook_along_horizontal;
} OrthoLeader;

typedef struct
{
  const OrthoVector *points; /* from the arrow's tip */
  guint count;
} OrthoLeaderLine;

/* The lines that meet at one landing. */
typedef struct
{
  const OrthoLeaderLine *lines;
  guint n_lines;
  OrthoVector landing, dogleg_direction;
  double dogleg_length;
  bool has_landing, attached_vertically;
} OrthoLeaderBranch;

typedef struct
{
  OrthoHandle definition; /* of the ATTDEF in the block */
  const char *text;
} OrthoLeaderAttribute;

typedef struct
{
  OrthoEntity entity;
  const OrthoLeaderBranch *branches;
  guint n_branches;
  int path; /* 0 hidden, 1 straight, 2 spline */
  OrthoColor line_color;
  const OrthoLinetype *linetype; /* NULL is BYBLOCK */
  gint16 lineweight;
  bool has_dogleg;
  const OrthoBlock *arrow;               /* NULL is the closed, filled arrow */
  double arrow_size, landing_gap, scale; /* the sizes include @scale */
  int left_attachment, right_attachment; /* where the landing meets the text, and underlines it */

  const OrthoMText *text; /* or NULL; its traits are the leader's */
  OrthoColor text_color;

  const OrthoBlock *block; /* or NULL */
  OrthoVector block_position, block_scale, block_normal;
  double block_rotation;
  OrthoColor block_color;
  const OrthoLeaderAttribute *attributes;
  guint n_attributes;
} OrthoMultiLeader;

typedef struct
{
  OrthoEntity entity;
  const OrthoDimStyle *style;
  const char *text;
  OrthoVector position, direction;
} OrthoTolerance;
