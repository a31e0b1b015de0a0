#include "ortho-boundary.h"
#include "ortho-flatten.h"
#include "ortho-nurbs.h"

/* A gap of this share of a loop's size may mean that its edges are out of order. */
#define GAP_TOLERANCE 1e-4

/* The most comparisons spent on the order of one loop's edges, or on the islands of one hatch. */
#define MAX_EFFORT 20000000

/* The parameter at which an ellipse is seen under @angle from its centre. */
static double
angle_to_parameter (double angle, double ratio)
{
  return ratio == 1 ? angle : atan2 (sin (angle), cos (angle) * fabs (ratio));
}

static OrthoArc
get_arc (const OrthoHatchEdge *edge)
{
  double sign = edge->arc.clockwise ? -1 : 1, stated = edge->arc.end - edge->arc.start;
  double start = angle_to_parameter (edge->arc.start, edge->arc.ratio);
  double sweep = ortho_angle_wrap (angle_to_parameter (edge->arc.end, edge->arc.ratio) - start);

  if (fabs (remainder (stated, ORTHO_TAU)) < (fabs (stated) > 1 ? ORTHO_TURN_TOLERANCE : 1e-12))
    sweep = fabs (stated) > 1 ? ORTHO_TAU : 0;
  return (OrthoArc){ edge->arc.center, edge->arc.major_axis,
                     ortho_point_scale (ortho_point_perp (edge->arc.major_axis), edge->arc.ratio),
                     sign * ortho_angle_wrap (start), isfinite (stated) ? sign * sweep : NAN };
}

static OrthoCurve
edge_to_curve (OrthoBuilder *builder, const OrthoHatchEdge *edge, const OrthoTransform *plane,
               bool is_alone)
{
  OrthoCurve curve;

  if (edge->kind == ORTHO_HATCH_EDGE_ARC)
    {
      OrthoArc arc = get_arc (edge);

      if (is_alone && arc.sweep == 0)
        arc.sweep = ORTHO_TAU;
      curve = ortho_curve_arc (&arc);
      return ortho_builder_copy_curve (builder, plane, &curve);
    }
  if (edge->kind == ORTHO_HATCH_EDGE_SPLINE)
    {
      OrthoSpace space = ortho_space_from_transform (plane, 0);

      ortho_nurbs_to_curve (edge->spline, &space, builder->arena, &curve);
      return curve;
    }
  curve = edge->kind == ORTHO_HATCH_EDGE_LINE
              ? ortho_curve_polyline (edge->line, NULL, 2, false)
              : ortho_curve_polyline (edge->polyline.points, edge->polyline.bulges,
                                      edge->polyline.count, is_alone);
  return ortho_builder_map_curve (builder, plane, &curve);
}

/* An edge while its place in the loop is being found. */
typedef struct
{
  OrthoPoint ends[2];
  guint curve;
  bool reversed;
} Link;

static Link
create_link (const OrthoCurve *curves, guint index)
{
  const OrthoCurve *curve = &curves[index];

  if (curve->kind == ORTHO_CURVE_ARC)
    return (Link){ { ortho_arc_at_angle (curve->arc, curve->arc->start),
                     ortho_arc_at_angle (curve->arc, curve->arc->start + curve->arc->sweep) },
                   index };
  return (Link){ { curve->points[0], curve->points[curve->count - 1] }, index };
}

static double
gap_between (const Link *from, const Link *to)
{
  return ortho_point_distance (from->ends[!from->reversed], to->ends[to->reversed]);
}

static double
sum_gaps (const Link *links, guint count)
{
  double sum = 0;

  for (guint i = 0; i < count; i++)
    sum += gap_between (&links[i], &links[(i + 1) % count]);
  return sum;
}

/* Follows each edge by the nearest of those that are left, either way round. */
static void
chain (Link *links, guint count, double tolerance)
{
  guint effort = 0;

  for (guint i = 1; i < count; i++)
    {
      OrthoPoint end = links[i - 1].ends[!links[i - 1].reversed];
      guint last = effort < MAX_EFFORT ? count - 1 : i, best = i;
      double nearest = INFINITY;

      for (guint j = i; j <= last && nearest > tolerance; j++, effort++)
        for (guint side = 0; side < 2; side++)
          {
            double gap = ortho_point_distance (end, links[j].ends[side]);

            if (gap < nearest)
              {
                nearest = gap;
                best = j;
                links[j].reversed = side;
              }
          }

      Link chosen = links[best];

      links[best] = links[i];
      links[i] = chosen;
    }
}

/* Bulges never come here: a polyline is a loop of its own. */
static OrthoCurve
reverse (OrthoArena *arena, OrthoCurve curve)
{
  if (curve.kind == ORTHO_CURVE_ARC)
    {
      OrthoArc *arc = ortho_arena_copy (arena, curve.arc, sizeof *arc);

      arc->start += arc->sweep;
      arc->sweep = -arc->sweep;
      return ortho_curve_arc (arc);
    }

  OrthoPoint *points = ortho_arena_new (arena, OrthoPoint, curve.count);
  double *weights = curve.weights ? ortho_arena_new (arena, double, curve.count) : NULL;

  for (guint i = 0; i < curve.count; i++)
    {
      points[i] = curve.points[curve.count - 1 - i];
      if (weights)
        weights[i] = curve.weights[curve.count - 1 - i];
    }
  curve.points = points;
  curve.weights = weights;
  return curve;
}

/* Some programs write the edges of a loop in any order and direction. */
static void
sort_edges (OrthoArena *arena, OrthoCurve *curves, guint count)
{
  g_autofree Link *links = g_new (Link, count);
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (guint i = 0; i < count; i++)
    {
      links[i] = create_link (curves, i);
      box = ortho_box_union (box, ortho_box_of_points (links[i].ends, 2));
    }

  double tolerance = GAP_TOLERANCE * ortho_box_span (box), gaps = sum_gaps (links, count);

  if (gaps <= tolerance)
    return;
  chain (links, count, tolerance / count);
  if (sum_gaps (links, count) >= gaps / 2)
    return;

  g_autofree OrthoCurve *stated = g_memdup2 (curves, count * sizeof *curves);

  for (guint i = 0; i < count; i++)
    curves[i] =
        links[i].reversed ? reverse (arena, stated[links[i].curve]) : stated[links[i].curve];
}

static bool
get_loop (OrthoBuilder *builder, const OrthoHatchLoop *stated, const OrthoTransform *plane,
          OrthoLoop *loop)
{
  OrthoCurve *curves = ortho_arena_new (builder->arena, OrthoCurve, stated->n_edges);
  guint count = 0;

  for (guint i = 0; i < stated->n_edges; i++)
    {
      curves[count] = edge_to_curve (builder, &stated->edges[i], plane, stated->n_edges == 1);
      if (!ortho_curve_is_finite (&curves[count]))
        return false;
      count += curves[count].kind == ORTHO_CURVE_ARC || curves[count].count > 1;
    }
  if (count > 1)
    sort_edges (builder->arena, curves, count);
  *loop = (OrthoLoop){ curves, count };
  return true;
}

typedef struct
{
  OrthoOutline outline; /* a ring for each loop */
  OrthoBox *boxes;
  guint loop;  /* whose depth is being found */
  guint depth; /* how many others lie around it */
  guint effort;
} Nesting;

static OrthoOutline
get_ring (const OrthoOutline *outline, guint ring, guint *count)
{
  guint start = ortho_outline_ring_start (outline, ring);

  *count = outline->ends[ring] - start;
  return (OrthoOutline){ outline->points + start, count, *count, 1 };
}

/* Loops may touch, so three points of the inner one vote. */
static bool
count_if_around (guint other, gpointer data)
{
  Nesting *self = data;
  OrthoBox box = self->boxes[self->loop], around = self->boxes[other];
  guint n_inner, n_outer, votes = 0;
  OrthoOutline inner = get_ring (&self->outline, self->loop, &n_inner);
  OrthoOutline outer = get_ring (&self->outline, other, &n_outer);

  self->effort++;
  if (ortho_box_encloses (ortho_box_grow (around, GAP_TOLERANCE * ortho_box_span (around)), box)
      && !ortho_box_encloses (box, around))
    {
      for (guint i = 0; i < 3; i++)
        votes += ortho_outline_contains (&outer,
                                         ortho_point_mix (inner.points[(gsize) i * n_inner / 3],
                                                          ortho_box_center (box), GAP_TOLERANCE));
      self->depth += votes >= 2;
      self->effort += n_outer / 4;
    }
  return self->depth < 2 && self->effort < MAX_EFFORT;
}

/* Keeps the loops that have at most @max_depth others around them, and returns how many. The flags
 * that say the same in the file are often not set. */
static guint
drop_islands (OrthoLoop *loops, guint count, guint max_depth)
{
  g_autofree OrthoBounds *bounds = g_new (OrthoBounds, count);
  g_autofree OrthoBox *boxes = g_new (OrthoBox, count);
  Nesting nesting = { .boxes = boxes };
  guint kept = 0;

  for (guint i = 0; i < count; i++)
    {
      OrthoRegion region = { &loops[i], 1 };

      boxes[i] = ortho_region_box (&region, NULL);
      bounds[i] = ortho_bounds_from_box (boxes[i]);
      ortho_flatten_region (&(OrthoFlattener){ ORTHO_TRANSFORM_IDENTITY,
                                               MAX (1e-3 * ortho_box_span (boxes[i]), 1e-9),
                                               ORTHO_BOX_ALL },
                            &region, &nesting.outline);
    }

  g_autoptr (OrthoIndex) index = ortho_index_new (bounds, count);

  for (; nesting.loop < count; nesting.loop++)
    {
      OrthoPoint center = ortho_box_center (boxes[nesting.loop]);

      nesting.depth = 0;
      if (nesting.effort < MAX_EFFORT && nesting.outline.n_rings == count)
        ortho_index_search (index, ortho_box_between (center, center), count_if_around, &nesting);
      if (nesting.depth <= max_depth)
        loops[kept++] = loops[nesting.loop];
    }
  ortho_outline_clear (&nesting.outline);
  return kept;
}

bool
ortho_hatch_get_region (OrthoBuilder *builder, const OrthoHatch *hatch, const OrthoTransform *plane,
                        OrthoRegion *region)
{
  OrthoLoop *loops = ortho_arena_new (builder->arena, OrthoLoop, hatch->n_loops);
  guint max_depth = hatch->islands == ORTHO_ISLANDS_OUTER;

  *region = (OrthoRegion){ loops, 0 };
  for (guint i = 0; i < hatch->n_loops; i++)
    {
      if (!get_loop (builder, &hatch->loops[i], plane, &loops[region->n_loops]))
        return false;
      region->n_loops += loops[region->n_loops].n_curves > 0;
    }
  if (hatch->islands == ORTHO_ISLANDS_NESTED || region->n_loops <= max_depth + 1)
    return true;
  if (!ortho_box_encloses (ORTHO_BOX_ALL, ortho_region_box (region, NULL)))
    return false;
  region->n_loops = drop_islands (loops, region->n_loops, max_depth);
  return true;
}
