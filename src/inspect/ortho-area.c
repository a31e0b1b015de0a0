/* Looks through a window that doubles until a ring around the point fits inside it, so the work
 * follows the size of the room and not that of the drawing. */
#include "ortho-area.h"

#include "ortho-graph.h"
#include "ortho-pieces.h"

#include <glib/gi18n-lib.h>

#define MAX_SEGMENTS 250000
#define MAX_FINE_POINTS 20000 /* of an outline; past that its islands are shown coarsely */
#define GAP_SHARE 0.01
#define ROUNDING_SHARE 1e-5  /* of a region's size: a gap that is not worth mentioning */
#define TOLERANCE_SHARE 1e-6 /* of the window: what rounding in a file leaves between ends */
#define OUTLINE_SHARE 1e-4   /* of a region's size: how closely its outline follows curves */

typedef enum
{
  FOUND,
  NOT_IN_WINDOW,
  GAVE_UP,
} Outcome;

typedef struct
{
  OrthoPoint point;
  const OrthoPrimitive *viewport;
  OrthoJob *job;
  OrthoBox window, reach; /* @reach is around all of the segments */
  double tolerance;
  GArray *segments; /* OrthoCurve: those of the drawing, then the bridges */
  guint n_drawn;
  OrthoArena arena;
  OrthoArea *result;
  double outer_area;
} Search;

G_DEFINE_QUARK (ortho - area - error, ortho_area_error)

static bool
gather_piece (const OrthoPiece *piece, gpointer data)
{
  Search *search = data;
  OrthoBox box = ortho_segment_box (&piece->segment);

  if (ortho_box_overlaps (box, search->window))
    {
      OrthoCurve curve = ortho_segment_keep (&piece->segment, &search->arena);

      g_array_append_val (search->segments, curve);
      search->reach = ortho_box_union (search->reach, box);
    }
  return search->segments->len <= MAX_SEGMENTS;
}

static OrthoWalkStep
gather (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
        const OrthoResolved *resolved, gpointer data)
{
  Search *search = data;
  const OrthoPrimitive *viewport =
      ortho_is_viewport (primitive) ? primitive : ortho_placement_get_viewport (placement);

  if (viewport != search->viewport || ortho_is_annotation (placement, primitive))
    return ORTHO_WALK_SKIP;

  /* The walk would show only a part of it, which must not give a number. */
  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE && !ortho_is_viewport (primitive)
      && ortho_instance_weight (primitive->instance) > ORTHO_MAX_WEIGHT)
    return ORTHO_WALK_STOP;
  return ortho_visit_pieces (placement, primitive, search->window, gather_piece, search)
             ? ORTHO_WALK_ON
             : ORTHO_WALK_STOP;
}

typedef struct
{
  const Search *search;
  OrthoFlattener flattener;
  OrthoOutline *outline;
  double length, widest_gap;
} Tracer;

static void
trace_edge (const OrthoSegment *segment, guint source, gpointer data)
{
  Tracer *tracer = data;
  OrthoOutline *outline = tracer->outline;

  if (outline->n_points == ortho_outline_ring_start (outline, outline->n_rings))
    ortho_outline_add (outline, segment->start);
  ortho_flatten_segment (&tracer->flattener, segment, outline);
  tracer->length += ortho_segment_length (segment);
  if (source >= tracer->search->n_drawn)
    tracer->widest_gap = fmax (
        tracer->widest_gap,
        ortho_curve_length (&g_array_index (tracer->search->segments, OrthoCurve, source), NULL));
}

/* Adds @ring to @outline: faithfully within @window, and elsewhere coarsely. */
static Tracer
trace_ring (const Search *search, const OrthoGraph *graph, const OrthoRing *ring, OrthoBox window,
            double tolerance, OrthoOutline *outline)
{
  Tracer tracer = { search, { ORTHO_TRANSFORM_IDENTITY, tolerance, window }, outline };

  ortho_graph_follow_ring (graph, ring, trace_edge, &tracer);
  ortho_outline_end_ring (outline);
  return tracer;
}

static int
compare_areas (gconstpointer a, gconstpointer b)
{
  double first = ((const OrthoRing *) a)->area, second = ((const OrthoRing *) b)->area;

  return (first > second) - (first < second);
}

/* The smallest that holds the point. @rings are in the order of their areas. */
static const OrthoRing *
find_boundary (const Search *search, const OrthoGraph *graph, const GArray *rings)
{
  g_auto (OrthoOutline) outline = { 0 };

  for (guint i = 0; i < rings->len; i++)
    {
      const OrthoRing *ring = &g_array_index (rings, OrthoRing, i);

      if (ring->area <= 0 || !ortho_box_contains (ring->box, search->point))
        continue;
      ortho_outline_reset (&outline);
      trace_ring (search, graph, ring, ortho_box_around (search->point, search->tolerance),
                  search->tolerance, &outline);
      if (ortho_outline_contains (&outline, search->point))
        return ring;
    }
  return NULL;
}

static bool
ring_contains (const OrthoOutline *outline, guint ring, OrthoPoint point)
{
  guint start = ortho_outline_ring_start (outline, ring), count = outline->ends[ring] - start;

  return ortho_outline_contains (&(OrthoOutline){ outline->points + start, &count, count, 1 },
                                 point);
}

typedef struct
{
  const OrthoOutline *outline; /* a ring for each candidate, after the boundary */
  guint candidate;
  bool inside_another;
} Nesting;

/* Larger ones come first, and only those can hold it. */
static bool
test_nesting (guint other, gpointer data)
{
  Nesting *nesting = data;
  const OrthoOutline *outline = nesting->outline;

  nesting->inside_another =
      other < nesting->candidate
      && ring_contains (outline, other + 1, outline->points[outline->ends[nesting->candidate]]);
  return other < nesting->candidate && !nesting->inside_another;
}

/* Leaves out the points within @spacing of the one before, but not the last. */
static void
copy_ring (const OrthoOutline *from, guint ring, double spacing, OrthoOutline *to)
{
  guint start = ortho_outline_ring_start (from, ring), end = from->ends[ring];

  for (guint i = start; i < end; i++)
    if (i == start || i + 1 == end
        || ortho_point_distance (from->points[i], to->points[to->n_points - 1]) > spacing)
      ortho_outline_add (to, from->points[i]);
  ortho_outline_end_ring (to);
}

static OrthoArea *
measure_region (const Search *search, const OrthoGraph *graph, const GArray *rings,
                const OrthoRing *boundary)
{
  OrthoArea *area = g_new0 (OrthoArea, 1);
  g_auto (OrthoOutline) traced = { 0 };
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();
  g_autofree OrthoBounds *bounds = g_new (OrthoBounds, rings->len);
  g_autofree double *gaps = g_new0 (double, rings->len);
  double tolerance = OUTLINE_SHARE * ortho_box_span (boundary->box);
  Tracer outer = trace_ring (search, graph, boundary, boundary->box, tolerance, &traced);

  *area = (OrthoArea){ boundary->area, outer.length, .widest_gap = outer.widest_gap };
  copy_ring (&traced, 0, 0, &area->outline);

  /* The ring around the boundary's own edges is at least as large as the boundary. */
  for (OrthoRing *ring = (OrthoRing *) rings->data; ring->area < 0; ring++)
    if (-ring->area < boundary->area * (1 - 1e-9) && ortho_box_encloses (boundary->box, ring->box))
      {
        double finer = MIN (tolerance, 10 * OUTLINE_SHARE * ortho_box_span (ring->box));

        bounds[candidates->len] = ortho_bounds_from_box (ring->box);
        gaps[candidates->len] =
            trace_ring (search, graph, ring, ring->box, finer, &traced).widest_gap;
        g_ptr_array_add (candidates, ring);
      }

  g_autoptr (OrthoIndex) index = ortho_index_new (bounds, candidates->len);

  for (guint i = 0; i < candidates->len; i++)
    {
      const OrthoRing *island = candidates->pdata[i];
      OrthoPoint shore = traced.points[traced.ends[i]];
      Nesting nesting = { &traced, i };

      ortho_index_search (index, ortho_box_around (shore, 0), test_nesting, &nesting);
      if (nesting.inside_another || !ring_contains (&traced, 0, shore))
        continue;
      area->area += island->area;
      area->islands -= island->area;
      area->widest_gap = MAX (area->widest_gap, gaps[i]);
      area->n_islands++;
      copy_ring (&traced, i + 1,
                 traced.n_points > MAX_FINE_POINTS ? ortho_box_span (island->box) / 4 : 0,
                 &area->outline);
    }
  return area;
}

static OrthoGraph *
make_graph (const Search *search)
{
  return ortho_graph_new ((OrthoCurve *) search->segments->data, search->segments->len,
                          search->window, search->tolerance, search->job);
}

static Outcome
look_with_gap (Search *search, double gap)
{
  g_array_set_size (search->segments, search->n_drawn);

  g_autoptr (OrthoGraph) graph = make_graph (search);
  g_autoptr (GArray) bridges = graph ? ortho_graph_find_bridges (graph, gap, &search->arena) : NULL;

  if (bridges && bridges->len)
    {
      ortho_graph_free (graph);
      g_array_append_vals (search->segments, bridges->data, bridges->len);
      graph = make_graph (search);
    }
  if (!graph)
    return GAVE_UP;

  g_autoptr (GArray) rings = ortho_graph_find_rings (graph);

  g_array_sort (rings, compare_areas);

  const OrthoRing *boundary = find_boundary (search, graph, rings);

  if (!boundary || !ortho_box_encloses (search->window, boundary->box))
    return NOT_IN_WINDOW;
  g_clear_pointer (&search->result, ortho_area_free);
  search->result = measure_region (search, graph, rings, boundary);
  search->outer_area = boundary->area;
  return FOUND;
}

/* The gap that suits a region is known only once it is found, so this starts generously. */
static Outcome
look (Search *search, double gap)
{
  if (gap >= 0)
    return look_with_gap (search, gap);

  Outcome outcome = look_with_gap (
      search, GAP_SHARE * ortho_box_span (ortho_box_intersection (search->reach, search->window)));

  if (outcome == FOUND && search->result->widest_gap > GAP_SHARE * sqrt (search->outer_area))
    return look_with_gap (search, GAP_SHARE * sqrt (search->outer_area));
  return outcome;
}

static Outcome
search_outwards (Search *search, const OrthoVisibility *visibility, const OrthoGroup *group,
                 double gap)
{
  double noise = 16 * DBL_EPSILON * ortho_point_length (search->point);
  double radius = MAX (1e-9, 64 * noise);
  guint settled = 0; /* so many segments lay wholly in a window, and enclosed nothing */

  while (radius < ORTHO_FAR)
    {
      search->window = ortho_box_around (search->point, radius);
      search->reach = ORTHO_BOX_EMPTY;
      search->tolerance = TOLERANCE_SHARE * radius + noise;
      g_array_set_size (search->segments, 0);
      ortho_arena_clear (&search->arena);

      OrthoWalk walk = ortho_plain_walk (visibility, search->window, gather, search);

      walk.budget = G_MAXUINT;
      if (!ortho_walk (&walk, group) || ortho_job_is_cancelled (search->job, NULL))
        return GAVE_UP;
      search->n_drawn = search->segments->len;

      Outcome outcome = search->n_drawn > settled ? look (search, gap) : NOT_IN_WINDOW;

      if (outcome != NOT_IN_WINDOW || ortho_box_encloses (search->window, group->box))
        return outcome;
      radius *= search->n_drawn > settled ? 2 : 8;
      if (ortho_box_encloses (search->window, search->reach))
        settled = search->n_drawn;
    }
  return NOT_IN_WINDOW;
}

OrthoArea *
ortho_area_find (const OrthoVisibility *visibility, const OrthoSheet *sheet, OrthoPoint point,
                 double gap, OrthoJob *job, GError **error)
{
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (OrthoCurve));
  Search search = { point, ortho_find_viewport (visibility, sheet, point), job,
                    .segments = segments };
  OrthoTransform to_model = ortho_viewport_to_model (search.viewport);
  double scale = ortho_transform_stretch (&to_model);
  Outcome outcome = ortho_box_contains (sheet->group->box, point)
                        ? search_outwards (&search, visibility, sheet->group, gap / scale)
                        : NOT_IN_WINDOW;
  g_autoptr (OrthoArea) area = search.result;

  ortho_arena_clear (&search.arena);
  if (ortho_job_is_cancelled (job, error))
    return NULL;
  if (outcome == NOT_IN_WINDOW)
    g_set_error (error, ORTHO_AREA_ERROR, ORTHO_AREA_ERROR_OPEN,
                 _ ("No closed outline surrounds this point"));
  else if (outcome == GAVE_UP)
    g_set_error (error, ORTHO_AREA_ERROR, ORTHO_AREA_ERROR_TOO_COMPLEX,
                 _ ("The region around this point is open, or has too many lines to measure"));
  if (outcome != FOUND || !area)
    return NULL;
  area->area *= scale * scale;
  area->islands *= scale * scale;
  area->perimeter *= scale;
  area->widest_gap =
      area->widest_gap > ROUNDING_SHARE * sqrt (search.outer_area) ? area->widest_gap * scale : 0;
  area->viewport = search.viewport;
  return g_steal_pointer (&area);
}

void
ortho_area_free (OrthoArea *self)
{
  ortho_outline_clear (&self->outline);
  g_free (self);
}
