/* ortho-dimension-figure.h: a dimension while it is drawn from its points and style.
 * Points are in its own plane. */
#pragma once

#include "ortho-drafter.h"

typedef struct
{
  OrthoDrafter drafter;
  const OrthoDimension *dimension;
  const OrthoDimStyle *style;
  OrthoPoint definition, first, second, vertex;
  OrthoPoint horizontal; /* a unit vector */
  double scale;          /* the factor on the style's sizes */
  double arrow, gap;     /* those sizes, with that factor */

  OrthoMTextLayout label; /* about its middle; no marks if there is none */
  OrthoPoint label_size;
  OrthoTransform label_place;
} OrthoFigure;

/* Lays out the label for @measurement, a length or an angle as drawn. */
void ortho_figure_set_label (OrthoFigure *self, double measurement);

/* Where the file puts the middle of the label. False if it does not say. */
bool ortho_figure_get_stored_middle (const OrthoFigure *self, OrthoPoint *middle);

/* Turns the label to read along @direction, or its opposite, unless the entity has an angle of its
 * own. */
void ortho_figure_turn_label (OrthoFigure *self, OrthoPoint direction);

/* How far the turned label reaches from its middle along the unit vector @direction, with its gap.
 */
double ortho_figure_label_reach (const OrthoFigure *self, OrthoPoint direction);

/* From a line along @direction to the middle of the turned label, as the style sets it: above
 * the line, or in it. */
OrthoPoint ortho_figure_label_lift (const OrthoFigure *self, OrthoPoint direction);

/* These take the pen of the dimension line, and leave a gap for the placed label. */
void ortho_figure_add_line (OrthoFigure *self, OrthoPoint from, OrthoPoint to);
void ortho_figure_add_arc (OrthoFigure *self, const OrthoArc *arc);

/* @end is 0 or 1. @direction is a unit vector that points at the tip. */
void ortho_figure_add_arrow (OrthoFigure *self, int end, OrthoPoint tip, OrthoPoint direction);

/* How far short of the tip the dimension line stops at @end. */
double ortho_figure_arrow_length (const OrthoFigure *self, int end);

/* Draws the label, and frees it. */
void ortho_figure_finish (OrthoFigure *self);

void ortho_figure_draw_radial (OrthoFigure *self);
void ortho_figure_draw_jogged (OrthoFigure *self);
