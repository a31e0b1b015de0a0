#include "ortho-mesh-edges.h"

#include <stdlib.h>

/* Each edge is one number, with its lower point in the upper half. */
static void
add_edge (GArray *edges, const OrthoMesh *mesh, gint64 from, gint64 to)
{
  if (from != to && MIN (from, to) >= 0 && MAX (from, to) < mesh->n_points)
    {
      guint64 edge = (guint64) MIN (from, to) << 32 | MAX (from, to);

      g_array_append_val (edges, edge);
    }
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  guint64 first = *(const guint64 *) a, second = *(const guint64 *) b;

  return (first > second) - (first < second);
}

static void
keep_distinct (OrthoMesh *mesh, OrthoArena *arena, GArray *edges)
{
  guint64 *all = (guint64 *) edges->data;
  guint32 *pairs;
  guint count = 0;

  g_array_sort (edges, compare_edges);
  for (guint i = 0; i < edges->len; i++)
    if (count == 0 || all[i] != all[count - 1])
      all[count++] = all[i];

  mesh->edges = pairs = ortho_arena_new (arena, guint32, 2 * (gsize) count);
  mesh->n_edges = count;
  for (guint i = 0; i < count; i++)
    {
      *pairs++ = all[i] >> 32;
      *pairs++ = all[i] & G_MAXUINT32;
    }
}

void
ortho_mesh_set_polyface_edges (OrthoMesh *mesh, OrthoArena *arena, const gint32 *corners,
                               guint n_faces)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (guint face = 0; face < n_faces; face++, corners += 4)
    {
      guint count = 0;

      while (count < 4 && corners[count] != 0)
        count++;
      for (guint i = 0; i < count; i++)
        if (corners[i] > 0)
          add_edge (edges, mesh, corners[i] - 1, llabs (corners[(i + 1) % count]) - 1);
    }
  keep_distinct (mesh, arena, edges);
}

void
ortho_mesh_set_face_edges (OrthoMesh *mesh, OrthoArena *arena, const gint32 *list, guint length)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (guint at = 0; at < length && (guint32) list[at] < length - at; at += list[at] + 1)
    for (gint32 i = 0; i < list[at]; i++)
      add_edge (edges, mesh, list[at + 1 + i], list[at + 1 + (i + 1) % list[at]]);
  keep_distinct (mesh, arena, edges);
}
