#include "ortho-snap.h"

#include "ortho-contact.h"

#include <glib/gi18n-lib.h>

#define MAX_CROSSED 12 /* of the nearest segments, which are tried for intersections */
#define KIND_STEP 0.06 /* radii: the handicap of each kind against the one before */
#define REACH_STAGES 10

typedef struct
{
  double distance, t;
  const OrthoPrimitive *viewport;
  OrthoSegment segment;
} Neighbor;

typedef struct
{
  const OrthoSnapRequest *request;
  const OrthoPlacement *placement; /* at hand */
  OrthoSnap *snap;
  double score;
  Neighbor neighbors[MAX_CROSSED];
  guint n_neighbors;
} Snapper;

static void
offer (Snapper *snapper, OrthoSnapKind kind, OrthoPoint point, const OrthoPrimitive *viewport)
{
  double distance =
      ortho_point_distance (point, snapper->request->point) / snapper->request->radius;
  double score = distance + (kind == ORTHO_SNAP_NEAREST ? 2 : kind * KIND_STEP);

  if (distance <= 1 && score < snapper->score)
    {
      snapper->score = score;
      snapper->snap->kind = kind;
      snapper->snap->point = point;
      snapper->snap->viewport = viewport;
    }
}

static void
offer_placed (Snapper *snapper, OrthoSnapKind kind, OrthoPoint point)
{
  if (ortho_point_distance (point, snapper->request->point) <= snapper->request->radius
      && !ortho_placement_hides (snapper->placement, point))
    offer (snapper, kind, point, ortho_placement_get_viewport (snapper->placement));
}

/* Of a circle those along x and y, and of an ellipse the ends of its axes. */
static void
offer_quadrants (Snapper *snapper, const OrthoSegment *segment)
{
  OrthoPoint u = segment->arc.u, v = segment->arc.v;
  double first =
      ortho_arc_is_circular (&segment->arc)
          ? atan2 (v.x, u.x)
          : atan2 (2 * ortho_point_dot (u, v), ortho_point_dot (u, u) - ortho_point_dot (v, v)) / 2;

  for (int i = 0; i < 4; i++)
    if (ortho_segment_find_angle (segment, first + i * G_PI_2) <= 1)
      offer_placed (snapper, ORTHO_SNAP_QUADRANT,
                    ortho_arc_at_angle (&segment->arc, first + i * G_PI_2));
}

/* Not where the pieces of a spline join, nor on a whole circle. */
static void
offer_ends (Snapper *snapper, const OrthoPiece *piece)
{
  const OrthoCurve *curve = piece->curve;
  bool smooth = piece->segment.kind == ORTHO_SEGMENT_BEZIER;

  if (curve && curve->kind == ORTHO_CURVE_ARC && curve->closed)
    return;
  if (!piece->cut[0] && (!smooth || piece->index == 0))
    offer_placed (snapper, ORTHO_SNAP_END, piece->segment.start);
  if (!piece->cut[1] && (!smooth || (curve && piece->index + 1 == ortho_curve_n_segments (curve))))
    offer_placed (snapper, ORTHO_SNAP_END, piece->segment.end);
  if (!piece->cut[0] && !piece->cut[1] && !smooth)
    offer_placed (snapper, ORTHO_SNAP_MIDDLE, ortho_segment_at (&piece->segment, 0.5));
}

static void
keep_neighbor (Snapper *snapper, const OrthoSegment *segment, double distance, double t)
{
  Neighbor *slot = snapper->neighbors;

  if (snapper->n_neighbors < MAX_CROSSED)
    slot += snapper->n_neighbors++;
  else
    {
      for (guint i = 1; i < MAX_CROSSED; i++)
        if (snapper->neighbors[i].distance > slot->distance)
          slot = &snapper->neighbors[i];
      if (slot->distance <= distance)
        return;
    }
  *slot = (Neighbor){ distance, t, ortho_placement_get_viewport (snapper->placement), *segment };
}

static bool
snap_to_piece (const OrthoPiece *piece, gpointer data)
{
  Snapper *snapper = data;
  const OrthoSnapRequest *request = snapper->request;
  const OrthoSegment *segment = &piece->segment;
  double t, distance = ortho_segment_distance (segment, request->point, &t),
            feet[ORTHO_MAX_CONTACTS];

  if (segment->kind == ORTHO_SEGMENT_ARC)
    offer_placed (snapper, ORTHO_SNAP_CENTER, segment->arc.center);
  if (distance > request->radius)
    return true;
  offer_ends (snapper, piece);
  if (segment->kind == ORTHO_SEGMENT_ARC)
    offer_quadrants (snapper, segment);
  for (guint i = request->from ? ortho_segment_find_feet (segment, *request->from, feet) : 0;
       i-- > 0;)
    offer_placed (snapper, ORTHO_SNAP_PERPENDICULAR, ortho_segment_at (segment, feet[i]));
  keep_neighbor (snapper, segment, distance, t);
  return true;
}

static OrthoWalkStep
snap_to_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                   const OrthoResolved *resolved, gpointer data)
{
  Snapper *snapper = data;

  snapper->placement = placement;
  if (primitive->kind == ORTHO_PRIMITIVE_POINT)
    offer_placed (snapper, ORTHO_SNAP_END,
                  ortho_transform_point (&placement->transform, primitive->point));
  else if (!(primitive->flags & ORTHO_PRIMITIVE_OF_TEXT)
           && resolved->color != ORTHO_COLOR_BACKGROUND)
    ortho_visit_pieces (placement, primitive,
                        ortho_box_around (snapper->request->point, snapper->request->radius),
                        snap_to_piece, snapper);
  return ORTHO_WALK_ON;
}

static void
offer_crossings (Snapper *snapper, const Neighbor *a, const Neighbor *b)
{
  OrthoCrossing crossings[ORTHO_MAX_CONTACTS];
  guint count =
      ortho_segment_cross (&a->segment, &b->segment, 1e-9 * snapper->request->radius, crossings);

  for (guint i = 0; i < count && a->viewport == b->viewport; i++)
    if (MIN (fabs (crossings[i].t[0] - 0.5), fabs (crossings[i].t[1] - 0.5)) < 0.5 - 1e-6)
      offer (snapper, ORTHO_SNAP_INTERSECTION, crossings[i].point, a->viewport);
}

void
ortho_snap (const OrthoVisibility *visibility, const OrthoSheet *sheet,
            const OrthoSnapRequest *request, OrthoSnap *snap)
{
  Snapper snapper = { .request = request, .snap = snap, .score = INFINITY };
  OrthoWalk walk = ortho_plain_walk (visibility, ortho_box_around (request->point, request->radius),
                                     snap_to_primitive, &snapper);
  const Neighbor *nearest = NULL;

  *snap = (OrthoSnap){ ORTHO_SNAP_NONE, request->point,
                       ortho_find_viewport (visibility, sheet, request->point) };
  if (request->center)
    offer (&snapper, ORTHO_SNAP_CENTER, *request->center, snap->viewport);
  walk.budget = ORTHO_POINTER_BUDGET;
  walk.budget_for_each = true;
  ortho_walk (&walk, sheet->group);
  for (const Neighbor *a = snapper.neighbors; a < snapper.neighbors + snapper.n_neighbors; a++)
    {
      for (const Neighbor *b = snapper.neighbors; b < a; b++)
        offer_crossings (&snapper, a, b);
      if (!nearest || a->distance <= nearest->distance)
        nearest = a;
    }
  if (!nearest)
    return;
  offer (&snapper, ORTHO_SNAP_NEAREST, ortho_segment_at (&nearest->segment, nearest->t),
         nearest->viewport);
  snap->has_segment = true;
  snap->segment = nearest->segment;
  snap->t = nearest->t;
  snap->segment_viewport = nearest->viewport;
}

const char *
ortho_snap_kind_get_name (OrthoSnapKind kind)
{
  static const char *const names[] = { N_ ("Endpoint"), N_ ("Intersection"), N_ ("Centre"),
                                       N_ ("Midpoint"), N_ ("Quadrant"),     N_ ("Perpendicular"),
                                       N_ ("Nearest") };

  return kind < ORTHO_SNAP_NONE ? _ (names[kind]) : NULL;
}

typedef struct
{
  OrthoSegment ray;
  OrthoBox window;
  double t; /* of the first crossing */
} Reacher;

static bool
reach_piece (const OrthoPiece *piece, gpointer data)
{
  Reacher *reacher = data;
  OrthoCrossing crossings[ORTHO_MAX_CONTACTS];

  for (guint i = ortho_segment_cross (&reacher->ray, &piece->segment, 0, crossings); i-- > 0;)
    reacher->t = MIN (reacher->t, crossings[i].t[0]);
  return true;
}

static OrthoWalkStep
reach_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                 const OrthoResolved *resolved, gpointer data)
{
  if (ortho_is_annotation (placement, primitive))
    return ORTHO_WALK_SKIP;
  ortho_visit_pieces (placement, primitive, ((Reacher *) data)->window, reach_piece, data);
  return ORTHO_WALK_ON;
}

double
ortho_reach (const OrthoVisibility *visibility, const OrthoSheet *sheet, OrthoPoint point,
             OrthoPoint direction, double limit)
{
  Reacher reacher = { .t = INFINITY };
  double from = 0;

  /* In stages that double, so that the work follows the distance and not the limit. */
  for (int stage = REACH_STAGES; stage >= 0; stage--)
    {
      double to = ldexp (limit, -stage);

      ortho_segment_init_bulge (&reacher.ray, ortho_point_step (point, direction, from),
                                ortho_point_step (point, direction, to), 0);
      reacher.window = ortho_segment_box (&reacher.ray);

      OrthoWalk walk = ortho_plain_walk (visibility, reacher.window, reach_primitive, &reacher);

      walk.budget = ORTHO_POINTER_BUDGET;
      walk.budget_for_each = true;
      ortho_walk (&walk, sheet->group);
      if (isfinite (reacher.t))
        return from + (to - from) * reacher.t;
      from = to;
    }
  return INFINITY;
}
