/* Edge e has the half-edges 2e, along its segment, and 2e + 1, against it. The half-edges that
 * leave a vertex are ordered by angle, and a ring always takes the sharpest turn to the left. */
#include "ortho-graph.h"

#include "ortho-contact.h"
#include "ortho-pieces.h"

#include <stdlib.h>

#define NONE G_MAXUINT
#define MAX_CUTS 2000000

/* The work allowed on pairs of segments, where a pair of lines costs 1. */
#define MAX_EFFORT 20000000
#define ARC_EFFORT 8
#define SPLINE_EFFORT 200

typedef struct
{
  guint segment;
  double t;
} Cut;

typedef struct
{
  guint segment;
  guint vertex[2];
  bool dropped;
  double t[2];
} Edge;

typedef struct
{
  OrthoPoint point;
  guint next_in_cell;
  guint first, degree; /* its half-edges in the spokes */
} Vertex;

typedef struct
{
  guint half_edge;
  double angle;
} Spoke;

struct OrthoGraph
{
  const OrthoCurve *segments;
  OrthoBox window;
  double tolerance;
  OrthoBounds *bounds; /* from the window's centre, where floats are fine enough */
  OrthoIndex *index;
  GArray *vertices, *edges;
  guint *cells; /* a hash table of vertices by place */
  guint cell_mask;
  Spoke *spokes;
  guint *next; /* for each half-edge, the one after it in its ring */
};

#define EDGE(self, index) (&g_array_index ((self)->edges, Edge, (index)))
#define VERTEX(self, index) (&g_array_index ((self)->vertices, Vertex, (index)))

static OrthoBox
to_index (const OrthoGraph *self, OrthoBox box)
{
  OrthoPoint center = ortho_box_center (self->window);

  return (OrthoBox){ box.x0 - center.x, box.y0 - center.y, box.x1 - center.x, box.y1 - center.y };
}

typedef struct
{
  const OrthoGraph *graph;
  GArray *cuts;
  guint64 effort;
  guint current;
  OrthoSegment segment;
} Cutter;

static void
add_cut (Cutter *cutter, guint segment, double t)
{
  if (t > 0 && t < 1)
    g_array_append_val (cutter->cuts, ((Cut){ segment, t }));
}

static void
cut_where_ends_touch (Cutter *cutter, guint index, const OrthoSegment *segment,
                      const OrthoSegment *other)
{
  const OrthoGraph *graph = cutter->graph;

  for (int end = 0; end < 2; end++)
    {
      OrthoPoint point = ortho_segment_at (other, end);
      double t;

      if (ortho_box_overlaps (ortho_bounds_to_box (graph->bounds[index]),
                              to_index (graph, ortho_box_around (point, 0)))
          && ortho_segment_distance (segment, point, &t) <= graph->tolerance)
        add_cut (cutter, index, t);
    }
}

static bool
cut_pair (guint index, gpointer data)
{
  Cutter *cutter = data;
  OrthoCrossing crossings[ORTHO_MAX_CONTACTS];
  OrthoSegment other;

  if (index >= cutter->current)
    return false;
  ortho_curve_get_segment (&cutter->graph->segments[index], 0, &other);
  for (guint i =
           ortho_segment_cross (&cutter->segment, &other, cutter->graph->tolerance, crossings);
       i-- > 0;)
    if (ortho_box_contains (cutter->graph->window, crossings[i].point))
      {
        add_cut (cutter, cutter->current, crossings[i].t[0]);
        add_cut (cutter, index, crossings[i].t[1]);
      }
  cut_where_ends_touch (cutter, cutter->current, &cutter->segment, &other);
  cut_where_ends_touch (cutter, index, &other, &cutter->segment);

  OrthoSegmentKind kind = MAX (other.kind, cutter->segment.kind);

  cutter->effort += kind == ORTHO_SEGMENT_LINE  ? 1
                    : kind == ORTHO_SEGMENT_ARC ? ARC_EFFORT
                                                : SPLINE_EFFORT;
  return true;
}

static int
compare_cuts (gconstpointer a, gconstpointer b)
{
  const Cut *first = a, *second = b;

  if (first->segment != second->segment)
    return first->segment < second->segment ? -1 : 1;
  return (first->t > second->t) - (first->t < second->t);
}

/* Cells are four tolerances wide. */
static guint *
get_cell (const OrthoGraph *self, OrthoPoint point)
{
  OrthoPoint offset = ortho_point_sub (point, ortho_box_center (self->window));
  gint64 x = (gint64) CLAMP (floor (offset.x / (4 * self->tolerance)), -1e15, 1e15);
  gint64 y = (gint64) CLAMP (floor (offset.y / (4 * self->tolerance)), -1e15, 1e15);
  guint64 hash = ((guint64) x * 0x9e3779b97f4a7c15U + (guint64) y) * 0xbf58476d1ce4e5b9U;

  return &self->cells[hash >> 32 & self->cell_mask];
}

static guint
ensure_vertex (OrthoGraph *self, OrthoPoint point)
{
  /* A little more than the tolerance, so that a cut always joins the end that caused it. */
  double reach = 1.5 * self->tolerance;

  for (guint corner = 0; corner < 4; corner++)
    for (guint i = *get_cell (self, ortho_box_corner (ortho_box_around (point, reach), corner));
         i != NONE; i = VERTEX (self, i)->next_in_cell)
      if (ortho_point_distance (VERTEX (self, i)->point, point) <= reach)
        return i;

  guint *cell = get_cell (self, point);

  g_array_append_val (self->vertices, ((Vertex){ point, *cell }));
  return *cell = self->vertices->len - 1;
}

static void
make_edges (OrthoGraph *self, guint count, const GArray *cuts)
{
  OrthoSegment segment;

  self->cell_mask = (1U << g_bit_storage (2 * count + cuts->len)) - 1;
  self->cells =
      memset (g_new (guint, self->cell_mask + 1), 0xff, (self->cell_mask + 1) * sizeof (guint));
  for (guint i = 0, cut = 0; i < count; i++)
    {
      ortho_curve_get_segment (&self->segments[i], 0, &segment);

      Edge edge = { i, { ensure_vertex (self, segment.start) } };

      while (edge.t[1] < 1)
        {
          bool is_cut = cut < cuts->len && g_array_index (cuts, Cut, cut).segment == i;

          edge.t[1] = is_cut ? g_array_index (cuts, Cut, cut++).t : 1;
          edge.vertex[1] = ensure_vertex (self, ortho_segment_at (&segment, edge.t[1]));

          /* A whole circle is an edge from a vertex to itself. */
          if (edge.vertex[0] != edge.vertex[1]
              || ortho_point_distance (ortho_segment_at (&segment, (edge.t[0] + edge.t[1]) / 2),
                                       VERTEX (self, edge.vertex[0])->point)
                     > 4 * self->tolerance)
            g_array_append_val (self->edges, edge);
          edge.vertex[0] = edge.vertex[1];
          edge.t[0] = edge.t[1];
        }
    }
}

static void
reverse_segment (OrthoSegment *segment)
{
  OrthoPoint start = segment->start;

  segment->start = segment->end;
  segment->end = start;
  if (segment->kind == ORTHO_SEGMENT_ARC)
    {
      segment->arc.start += segment->arc.sweep;
      segment->arc.sweep = -segment->arc.sweep;
    }
  else if (segment->kind == ORTHO_SEGMENT_BEZIER)
    {
      OrthoBezier forward = segment->bezier;

      for (guint i = 0; i <= forward.degree; i++)
        {
          segment->bezier.points[i] = forward.points[forward.degree - i];
          segment->bezier.weights[i] = forward.weights[forward.degree - i];
        }
    }
}

static void
get_half_edge (const OrthoGraph *self, guint half_edge, OrthoSegment *segment)
{
  const Edge *edge = EDGE (self, half_edge / 2);

  ortho_curve_get_segment (&self->segments[edge->segment], 0, segment);
  if (edge->t[0] > 0 || edge->t[1] < 1)
    ortho_segment_trim (segment, edge->t[0], edge->t[1]);
  if (half_edge % 2)
    reverse_segment (segment);
}

static guint
get_origin (const OrthoGraph *self, guint half_edge)
{
  return EDGE (self, half_edge / 2)->vertex[half_edge % 2];
}

static guint64
get_ends_key (const Edge *edge)
{
  return (guint64) MIN (edge->vertex[0], edge->vertex[1]) << 32
         | MAX (edge->vertex[0], edge->vertex[1]);
}

static int
compare_ends (gconstpointer a, gconstpointer b)
{
  return (get_ends_key (a) > get_ends_key (b)) - (get_ends_key (a) < get_ends_key (b));
}

/* Of edges that run along each other, the one from the first segment stays. */
static void
drop_doubles (OrthoGraph *self)
{
  OrthoSegment segment, other;

  g_array_sort (self->edges, compare_ends);
  for (guint i = 0, first = 0; i < self->edges->len; i++)
    {
      if (get_ends_key (EDGE (self, first)) != get_ends_key (EDGE (self, i)))
        first = i;
      for (guint j = first; j < i && !EDGE (self, i)->dropped; j++)
        if (!EDGE (self, j)->dropped)
          {
            get_half_edge (self, 2 * i, &segment);
            get_half_edge (self, 2 * j, &other);
            EDGE (self, i)->dropped =
                ortho_segment_distance (&other, ortho_segment_at (&segment, 0.5), NULL)
                <= 3 * self->tolerance;
          }
    }
}

/* Towards its point at @radius from its start. Edges that leave a vertex along one tangent have
 * parted by then. */
static double
get_leaving_angle (const OrthoSegment *segment, double radius)
{
  double low = 0, high = 0.5;

  for (int round = 0; segment->kind != ORTHO_SEGMENT_LINE && round < 40; round++)
    {
      double middle = (low + high) / 2;

      *(ortho_point_distance (ortho_segment_at (segment, middle), segment->start) < radius
            ? &low
            : &high) = middle;
    }
  return ortho_point_angle (ortho_point_sub (ortho_segment_at (segment, high), segment->start));
}

static int
compare_spokes (const void *a, const void *b)
{
  const Spoke *first = a, *second = b;

  return (first->angle > second->angle) - (first->angle < second->angle);
}

static void
sort_spokes (const OrthoGraph *self, Spoke *spokes, guint count)
{
  OrthoSegment segment;
  double radius = INFINITY;

  for (guint i = 0; i < count; i++)
    {
      get_half_edge (self, spokes[i].half_edge, &segment);
      radius =
          fmin (radius, ortho_point_distance (segment.start, ortho_segment_at (&segment, 0.5)) / 2);
    }
  for (guint i = 0; i < count; i++)
    {
      get_half_edge (self, spokes[i].half_edge, &segment);
      spokes[i].angle = get_leaving_angle (&segment, radius);
    }
  qsort (spokes, count, sizeof (Spoke), compare_spokes);
}

static void
gather_spokes (OrthoGraph *self)
{
  guint n_halves = 2 * self->edges->len;

  self->spokes = g_new0 (Spoke, n_halves + 1);
  for (guint i = 0; i < n_halves; i++)
    VERTEX (self, get_origin (self, i))->degree += !EDGE (self, i / 2)->dropped;
  for (guint i = 0, total = 0; i < self->vertices->len; i++)
    {
      VERTEX (self, i)->first = total;
      total += VERTEX (self, i)->degree;
      VERTEX (self, i)->degree = 0;
    }
  for (guint i = 0; i < n_halves; i++)
    if (!EDGE (self, i / 2)->dropped)
      {
        Vertex *vertex = VERTEX (self, get_origin (self, i));

        self->spokes[vertex->first + vertex->degree++].half_edge = i;
      }
}

OrthoGraph *
ortho_graph_new (const OrthoCurve *segments, guint count, OrthoBox window, double tolerance,
                 OrthoJob *job)
{
  g_autoptr (OrthoGraph) self = g_new0 (OrthoGraph, 1);
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (Cut));
  Cutter cutter = { self, cuts };

  self->segments = segments;
  self->window = window;
  self->tolerance = tolerance;
  self->vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));
  self->edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  self->bounds = g_new (OrthoBounds, count);
  for (guint i = 0; i < count; i++)
    {
      OrthoBox box = ortho_box_intersection (ortho_curve_box (&segments[i], NULL), window);

      self->bounds[i] = ortho_bounds_from_box (to_index (self, ortho_box_grow (box, tolerance)));
    }
  self->index = ortho_index_new (self->bounds, count);
  for (; cutter.current < count; cutter.current++)
    {
      ortho_curve_get_segment (&segments[cutter.current], 0, &cutter.segment);
      ortho_index_search (self->index, ortho_bounds_to_box (self->bounds[cutter.current]), cut_pair,
                          &cutter);
      if (cutter.effort > MAX_EFFORT || cuts->len > MAX_CUTS || ortho_job_is_cancelled (job, NULL))
        return NULL;
    }
  g_array_sort (cuts, compare_cuts);
  make_edges (self, count, cuts);
  drop_doubles (self);
  gather_spokes (self);
  return g_steal_pointer (&self);
}

void
ortho_graph_free (OrthoGraph *self)
{
  ortho_index_free (self->index);
  g_free (self->bounds);
  g_array_unref (self->vertices);
  g_array_unref (self->edges);
  g_free (self->cells);
  g_free (self->spokes);
  g_free (self->next);
  g_free (self);
}

typedef struct
{
  const OrthoGraph *graph;
  OrthoPoint from, heading;
  double gap;
  guint tries;
  double score; /* of @to */
  OrthoPoint to;
} Bridger;

/* Not a mere overshoot past a junction. */
static bool
is_loose_end (const OrthoGraph *self, const Vertex *vertex, double gap)
{
  if (vertex->degree != 1)
    return false;

  const Vertex *other = VERTEX (self, get_origin (self, self->spokes[vertex->first].half_edge ^ 1));

  return other->degree < 3 || ortho_point_distance (other->point, vertex->point) > gap;
}

static void
offer_landing (Bridger *bridger, OrthoPoint point, double weight)
{
  OrthoPoint way = ortho_point_sub (point, bridger->from);
  double length = ortho_point_length (way);

  if (length > 2 * bridger->graph->tolerance && length <= bridger->gap
      && length * weight < bridger->score
      && ortho_point_dot (way, bridger->heading) > -0.75 * length)
    {
      bridger->score = length * weight;
      bridger->to = point;
    }
}

static bool
try_landing (guint index, gpointer data)
{
  Bridger *bridger = data;
  OrthoSegment segment;
  double t;

  ortho_curve_get_segment (&bridger->graph->segments[index], 0, &segment);
  ortho_segment_distance (&segment, bridger->from, &t);

  /* Ends come first, so that two loose ones choose each other. */
  offer_landing (bridger, segment.start, 0.6);
  offer_landing (bridger, segment.end, 0.6);
  offer_landing (bridger, ortho_segment_at (&segment, t), 1);
  return ++bridger->tries < 200;
}

GArray *
ortho_graph_find_bridges (const OrthoGraph *self, double gap, OrthoArena *arena)
{
  GArray *bridges = g_array_new (FALSE, FALSE, sizeof (OrthoCurve));
  OrthoSegment segment;

  for (guint i = 0; i < self->vertices->len; i++)
    {
      const Vertex *vertex = VERTEX (self, i);

      if (!is_loose_end (self, vertex, gap) || !ortho_box_contains (self->window, vertex->point))
        continue;
      get_half_edge (self, self->spokes[vertex->first].half_edge, &segment);

      OrthoPoint heading =
          ortho_point_unit (ortho_point_sub (segment.start, ortho_segment_at (&segment, 1e-3)));
      Bridger bridger = { self, segment.start, heading, gap, .score = INFINITY };

      ortho_index_search (self->index, to_index (self, ortho_box_around (vertex->point, gap)),
                          try_landing, &bridger);
      if (isfinite (bridger.score))
        {
          ortho_segment_init_bulge (&segment, bridger.from, bridger.to, 0);

          OrthoCurve bridge = ortho_segment_keep (&segment, arena);

          g_array_append_val (bridges, bridge);
        }
    }
  return bridges;
}

/* Returns for each half-edge the first one of its ring. */
static guint *
link_rings (OrthoGraph *self)
{
  guint n_halves = 2 * self->edges->len;
  guint *rings = memset (g_new (guint, n_halves + 1), 0xff, (n_halves + 1) * sizeof (guint));

  for (guint i = 0; i < self->vertices->len; i++)
    {
      Vertex *vertex = VERTEX (self, i);
      Spoke *spokes = self->spokes + vertex->first;
      guint kept = 0;

      for (guint j = 0; j < vertex->degree; j++)
        if (!EDGE (self, spokes[j].half_edge / 2)->dropped)
          spokes[kept++] = spokes[j];
      vertex->degree = kept;
      for (guint j = 0; j < kept; j++)
        self->next[spokes[j].half_edge ^ 1] = spokes[(j + kept - 1) % kept].half_edge;
    }
  for (guint first = 0; first < n_halves; first++)
    for (guint i = first; !EDGE (self, i / 2)->dropped && rings[i] == NONE; i = self->next[i])
      rings[i] = first;
  return rings;
}

void
ortho_graph_follow_ring (const OrthoGraph *self, const OrthoRing *ring, OrthoEdgeFunc func,
                         gpointer data)
{
  guint half_edge = ring->first;
  OrthoSegment segment;

  do
    {
      get_half_edge (self, half_edge, &segment);
      func (&segment, EDGE (self, half_edge / 2)->segment, data);
      half_edge = self->next[half_edge];
    }
  while (half_edge != ring->first);
}

typedef struct
{
  OrthoRing ring;
  OrthoPoint pole, last;
} Surveyor;

static void
survey_edge (const OrthoSegment *segment, guint source, gpointer data)
{
  Surveyor *surveyor = data;

  if (ortho_box_is_empty (surveyor->ring.box))
    surveyor->pole = surveyor->last = segment->start;
  surveyor->ring.box = ortho_box_union (surveyor->ring.box, ortho_segment_box (segment));
  surveyor->ring.area += ortho_segment_area (segment, surveyor->pole)
                         + ortho_point_cross (ortho_point_sub (surveyor->last, surveyor->pole),
                                              ortho_point_sub (segment->start, surveyor->pole))
                               / 2;
  surveyor->last = segment->end;
}

GArray *
ortho_graph_find_rings (OrthoGraph *self)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (OrthoRing));

  self->next = g_renew (guint, self->next, 2 * self->edges->len + 1);
  for (guint i = 0; i < self->vertices->len; i++)
    if (VERTEX (self, i)->degree > 2)
      sort_spokes (self, self->spokes + VERTEX (self, i)->first, VERTEX (self, i)->degree);

  /* An edge with one face on both sides dangles, or merely ties an island to the shore. */
  g_autofree guint *with_ties = link_rings (self);

  for (guint i = 0; i < self->edges->len; i++)
    EDGE (self, i)->dropped |= with_ties[2 * i] == with_ties[2 * i + 1];

  g_autofree guint *rings = link_rings (self);

  for (guint i = 0; i < 2 * self->edges->len; i++)
    if (rings[i] == i)
      {
        Surveyor surveyor = { { 0, ORTHO_BOX_EMPTY, i } };

        ortho_graph_follow_ring (self, &surveyor.ring, survey_edge, &surveyor);
        g_array_append_val (found, surveyor.ring);
      }
  return found;
}
