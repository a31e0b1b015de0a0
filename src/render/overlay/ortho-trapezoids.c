/* A sweep down the rows of pixels, in bands within which no edge starts, ends or crosses another.
 */
#include "ortho-trapezoids.h"

/* A band reaches this far past the centres of its first and last rows: more than GL's grid of
 * 1/16 pixel, and too little for a flat edge to stray. */
#define OVERHANG 0.1

typedef struct
{
  int first_row, end_row;
  double x, slope; /* at the centre of its first row, and for each further one */
  double now;      /* x in the first row of the band */
  int winding;
  guint shape; /* 0 for the outline, then the clips */
} Edge;

static double
edge_x (const Edge *edge, int row)
{
  return edge->x + (row - edge->first_row) * edge->slope;
}

static int
first_row_below (double y, int height)
{
  return y > 0 ? (int) MIN (ceil (y - 0.5), height) : 0;
}

static void
collect_edges (GArray *edges, const OrthoOutline *outline, guint shape, double scale, int height)
{
  for (guint ring = 0; ring < outline->n_rings; ring++)
    for (guint i = ortho_outline_ring_start (outline, ring), before = outline->ends[ring] - 1;
         i < outline->ends[ring]; before = i++)
      {
        bool down = outline->points[before].y < outline->points[i].y;
        OrthoPoint top = ortho_point_scale (outline->points[down ? before : i], scale);
        OrthoPoint bottom = ortho_point_scale (outline->points[down ? i : before], scale);
        Edge edge = { first_row_below (top.y, height), first_row_below (bottom.y, height),
                      .winding = down ? 1 : -1, .shape = shape };

        if (edge.first_row >= edge.end_row)
          continue;
        edge.slope = (bottom.x - top.x) / (bottom.y - top.y);
        edge.x = top.x + (edge.first_row + 0.5 - top.y) * edge.slope;
        g_array_append_val (edges, edge);
      }
}

static int
compare_first_rows (gconstpointer a, gconstpointer b)
{
  return ((const Edge *) a)->first_row - ((const Edge *) b)->first_row;
}

static int
compare_across (gconstpointer a, gconstpointer b)
{
  const Edge *first = a, *second = b;

  if (first->now != second->now)
    return first->now < second->now ? -1 : 1;
  return (first->slope > second->slope) - (first->slope < second->slope);
}

/* Sorts the edges that cross @row, and returns where their band ends: at @end or sooner. */
static int
start_band (GArray *active, int row, int end)
{
  Edge *edges = (Edge *) active->data;
  guint count = 0;

  for (guint i = 0; i < active->len; i++)
    if (edges[i].end_row > row)
      {
        edges[i].now = edge_x (&edges[i], row);
        end = MIN (end, edges[i].end_row);
        edges[count++] = edges[i];
      }
  g_array_set_size (active, count);
  g_array_sort (active, compare_across);
  for (guint i = 1; i < count; i++)
    while (end > row + 1 && edge_x (&edges[i - 1], end - 1) > edge_x (&edges[i], end - 1))
      end = row + (end - row) / 2;
  return end;
}

void
ortho_cut_trapezoids (const OrthoOutline *outline, bool nonzero, const OrthoOutline *clips,
                      guint n_clips, double scale, int height, OrthoTrapezoidFunc func,
                      gpointer data)
{
  g_autoptr (GArray) edges = g_array_new (false, false, sizeof (Edge));
  g_autoptr (GArray) active = g_array_new (false, false, sizeof (Edge));
  g_autofree int *windings = g_new0 (int, n_clips + 1); /* back at 0 after each band */
  guint next = 0;

  collect_edges (edges, outline, 0, scale, height);
  for (guint i = 0; i < n_clips; i++)
    collect_edges (edges, &clips[i], i + 1, scale, height);
  g_array_sort (edges, compare_first_rows);

  for (int row = 0, end; row < height; row = end)
    {
      guint n_outside = n_clips + 1;

      for (; next < edges->len && g_array_index (edges, Edge, next).first_row == row; next++)
        g_array_append_val (active, g_array_index (edges, Edge, next));
      end = start_band (active, row,
                        next < edges->len ? g_array_index (edges, Edge, next).first_row : height);

      for (guint i = 0; i < active->len; i++)
        {
          const Edge *edge = &g_array_index (active, Edge, i);
          double top = row + 0.5 - OVERHANG, bottom = end - 0.5 + OVERHANG;
          int *winding = &windings[edge->shape];

          if (n_outside == 0)
            func ((OrthoPoint[]){ { edge[-1].now, top },
                                  { edge->now, top },
                                  { edge_x (edge, end - 1), bottom },
                                  { edge_x (edge - 1, end - 1), bottom } },
                  data);
          n_outside -= *winding == 0;
          *winding = nonzero && edge->shape == 0 ? *winding + edge->winding : !*winding;
          n_outside += *winding == 0;
        }
    }
}
