#include "ortho-vertices.h"

#include "ortho-mesh-edges.h"

/* The control frame is not drawn, unless it is all there is. */
static void
drop_frame (GArray *vertices)
{
  OrthoVertex *all = (OrthoVertex *) vertices->data;
  guint kept = 0;

  for (guint i = 0; i < vertices->len; i++)
    if (!all[i].of_frame)
      all[kept++] = all[i];
  if (kept > 0)
    g_array_set_size (vertices, kept);
}

static void
keep_flat_vertices (OrthoArena *arena, OrthoPolyline *polyline, const OrthoVertex *vertices,
                    guint count)
{
  OrthoPoint *points = ortho_arena_new (arena, OrthoPoint, count);
  double *bulges = NULL, *widths = NULL;
  bool bulged = false, tapered = false;

  polyline->width = count > 0 ? vertices[0].widths[0] : 0;
  for (guint i = 0; i < count; i++)
    {
      points[i] = ortho_vector_xy (vertices[i].position);
      bulged |= vertices[i].bulge != 0;
      tapered |=
          vertices[i].widths[0] != polyline->width || vertices[i].widths[1] != polyline->width;
    }
  if (bulged)
    bulges = ortho_arena_new (arena, double, count);
  for (guint i = 0; bulged && i < count; i++)
    bulges[i] = vertices[i].bulge;
  if (tapered)
    widths = ortho_arena_new (arena, double, 2 * (gsize) count);
  for (gsize i = 0; tapered && i < count; i++)
    memcpy (&widths[2 * i], vertices[i].widths, sizeof vertices[i].widths);

  polyline->points = points;
  polyline->bulges = bulges;
  polyline->widths = widths;
  polyline->count = count;
}

void
ortho_entity_set_vertices (OrthoEntity *entity, OrthoArena *arena, GArray *vertices,
                           const GArray *corners)
{
  OrthoVector *points;

  if (entity->type != ORTHO_ENTITY_POLYFACE)
    drop_frame (vertices);
  if (entity->type == ORTHO_ENTITY_POLYLINE)
    {
      keep_flat_vertices (arena, (OrthoPolyline *) entity, (OrthoVertex *) vertices->data,
                          vertices->len);
      return;
    }

  points = ortho_arena_new (arena, OrthoVector, vertices->len);
  for (guint i = 0; i < vertices->len; i++)
    points[i] = g_array_index (vertices, OrthoVertex, i).position;
  if (entity->type == ORTHO_ENTITY_POLYFACE)
    {
      OrthoMesh *mesh = (OrthoMesh *) entity;

      mesh->points = points;
      mesh->n_points = vertices->len;
      ortho_mesh_set_polyface_edges (mesh, arena, (gint32 *) corners->data, corners->len / 4);
    }
  else
    {
      OrthoPolyline3d *grid = (OrthoPolyline3d *) entity;

      grid->points = points;
      if (grid->columns == 0 || grid->columns > vertices->len)
        grid->columns = vertices->len;
      grid->rows = vertices->len > 0 ? vertices->len / grid->columns : 0;
    }
}
