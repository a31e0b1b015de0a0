/* ortho-arrowheads.c: AutoCAD's arrowheads, of size 1, with the tip at the origin and the line
 * arriving from x = -1. */
#include "ortho-drafter.h"

#define BARB (1 / 6.0)
#define ROOT_3 0.5773502691896258 /* 1 / √3 */

typedef enum
{
  OPEN,
  CLOSED,
  FILLED
} Finish;

typedef struct
{
  const char *name;
  Finish finish;
  bool is_tick;
  double stem; /* how much of the way from x = -1 to the tip the line goes on */
  guint count;
  OrthoPoint points[4];
  double bulge;      /* of every segment, unless the next field is set */
  bool winds;        /* the bulge changes its sign at each vertex */
  double inner_ring; /* the radius of a second circle */
} Arrowhead;

static const Arrowhead arrowheads[] = {
  { "", FILLED, false, 0, 3, { { -1, BARB }, { 0, 0 }, { -1, -BARB } } },
  { "CLOSEDBLANK", CLOSED, false, 0, 3, { { -1, BARB }, { 0, 0 }, { -1, -BARB } } },
  { "CLOSED", CLOSED, false, 1, 3, { { -1, BARB }, { 0, 0 }, { -1, -BARB } } },
  { "OPEN", OPEN, false, 1, 3, { { -1, BARB }, { 0, 0 }, { -1, -BARB } } },
  { "OPEN30", OPEN, false, 1, 3, { { -1, 0.268 }, { 0, 0 }, { -1, -0.268 } } },
  { "OPEN90", OPEN, false, 1, 3, { { -0.5, 0.5 }, { 0, 0 }, { -0.5, -0.5 } } },
  { "DOT", FILLED, false, 0.5, 2, { { -0.5, 0 }, { 0.5, 0 } }, 1 },
  { "DOTBLANK", CLOSED, false, 0.5, 2, { { -0.5, 0 }, { 0.5, 0 } }, 1 },
  { "ORIGIN", CLOSED, false, 1, 2, { { -0.5, 0 }, { 0.5, 0 } }, 1 },
  { "ORIGIN2", CLOSED, false, 0.5, 2, { { -0.5, 0 }, { 0.5, 0 } }, 1, .inner_ring = 0.25 },
  { "BOXBLANK",
    CLOSED,
    false,
    0.5,
    4,
    { { -0.5, -0.5 }, { 0.5, -0.5 }, { 0.5, 0.5 }, { -0.5, 0.5 } } },
  { "BOXFILLED",
    FILLED,
    false,
    0.5,
    4,
    { { -0.5, -0.5 }, { 0.5, -0.5 }, { 0.5, 0.5 }, { -0.5, 0.5 } } },
  { "DATUMBLANK", CLOSED, false, 0, 3, { { 0, ROOT_3 }, { -1, 0 }, { 0, -ROOT_3 } } },
  { "DATUMFILLED", FILLED, false, 0, 3, { { 0, ROOT_3 }, { -1, 0 }, { 0, -ROOT_3 } } },
  { "DOTSMALL", FILLED, true, 0, 2, { { -0.25, 0 }, { 0.25, 0 } }, 1 },
  { "SMALL", CLOSED, true, 0, 2, { { -0.25, 0 }, { 0.25, 0 } }, 1 },
  { "OBLIQUE", OPEN, true, 0, 2, { { -0.5, -0.5 }, { 0.5, 0.5 } } },
  { "ARCHTICK",
    FILLED,
    true,
    0,
    4,
    { { -0.447, -0.553 }, { 0.553, 0.447 }, { 0.447, 0.553 }, { -0.553, -0.447 } } },
  { "INTEGRAL", OPEN, true, 0, 3, { { -0.45, -0.36 }, { 0, 0 }, { 0.45, 0.36 } }, 0.3, true },
  { "NONE", OPEN, true },
};

static const Arrowhead *
find_arrowhead (const OrthoBlock *block)
{
  const char *name = block ? block->record.name : "";

  for (gsize i = 0; i < G_N_ELEMENTS (arrowheads); i++)
    if (g_ascii_strcasecmp (name + (*name == '_'), arrowheads[i].name) == 0)
      return &arrowheads[i];
  return &arrowheads[0];
}

bool
ortho_arrowhead_is_tick (const OrthoBlock *arrowhead)
{
  return find_arrowhead (arrowhead)->is_tick;
}

static void
draw_standard (OrthoBuilder *builder, const OrthoTransform *plane, const Arrowhead *head)
{
  const double bulges[] = { head->bulge, head->winds ? -head->bulge : head->bulge, 0, 0 };
  OrthoCurve outline = ortho_curve_polyline (head->points, head->bulge != 0 ? bulges : NULL,
                                             head->count, head->finish != OPEN);
  const OrthoPoint stem[] = { { -1, 0 }, { head->stem - 1, 0 } };
  OrthoArc ring = ortho_arc_circular (ortho_point (0, 0), head->inner_ring, 0, ORTHO_TAU);
  const OrthoCurve extras[] = { ortho_curve_polyline (stem, NULL, 2, false),
                                ortho_curve_arc (&ring) };

  if (head->finish == FILLED)
    ortho_builder_add_region (builder, plane, &(OrthoRegion){ &(OrthoLoop){ &outline, 1 }, 1 });
  else if (head->count > 0)
    ortho_builder_add_curve (builder, plane, &outline);
  if (head->stem > 0)
    ortho_builder_add_curve (builder, plane, &extras[0]);
  if (head->inner_ring > 0)
    ortho_builder_add_curve (builder, plane, &extras[1]);
}

void
ortho_drafter_add_arrowhead (OrthoDrafter *self, const OrthoBlock *arrowhead, OrthoPoint tip,
                             OrthoPoint direction, double size)
{
  OrthoPoint along = ortho_point_scale (direction, size);
  OrthoTransform placed = { along, ortho_point_perp (along), tip };
  OrthoBuilder builder = self->builder;

  if (!(size > 0))
    return;
  builder.traits = ortho_builder_solid_pen (&builder);
  if (arrowhead && arrowhead->n_entities > 0)
    {
      OrthoSpace lifted = ortho_space_from_transform (&placed, 0);
      OrthoSpace placement = ortho_space_compose (&self->own, &lifted);

      ortho_builder_add_block (&builder, arrowhead, &placement);
    }
  else
    {
      OrthoTransform plane = ortho_transform_compose (&self->plane, &placed);

      draw_standard (&builder, &plane, find_arrowhead (arrowhead));
    }
}
