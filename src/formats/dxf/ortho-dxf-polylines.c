/* ortho-dxf-polylines.c: polylines and meshes. */
#include "ortho-dxf-private.h"

#include "ortho-mesh-edges.h"

enum
{
  CLOSED = 1,
  SPLINE_FITTED = 4,
  SPATIAL = 8,
  POLYGON_MESH = 16,
  CLOSED_IN_N = 32,
  POLYFACE = 64,
  CONTINUOUS_DASHES = 128
};
enum
{
  VERTEX_OF_FRAME = 16,
  VERTEX_OF_MESH = 64,
  VERTEX_OF_POLYFACE = 128
};

typedef struct
{
  OrthoVector position;
  double bulge, widths[2];
  bool of_frame;
} Vertex;

void
dxf_read_bulged_points (DxfReader *reader, OrthoPolyline *polyline)
{
  DxfSpan span = dxf_from (reader, 10);
  double *bulges = NULL, *widths = NULL;
  gsize started = 0;

  polyline->points = dxf_points (reader, 10, &polyline->count);
  if (!dxf_find (reader, 40) && !dxf_find (reader, 41) && !dxf_find (reader, 42))
    return;

  for (const DxfTag *tag = span.begin; tag < span.end; tag++)
    {
      double value = tag->code >= 40 && tag->code <= 42 ? dxf_tag_real (tag) : 0;

      started += tag->code == 10;
      if (value != 0 && tag->code == 42)
        {
          bulges = bulges ? bulges : ortho_arena_new (&reader->arena, double, polyline->count);
          bulges[started - 1] = value;
        }
      else if (value != 0)
        {
          widths = widths ? widths
                          : ortho_arena_new (&reader->arena, double, 2 * (gsize) polyline->count);
          widths[2 * (started - 1) + tag->code - 40] = value;
        }
    }
  polyline->bulges = bulges;
  polyline->widths = widths;
}

void
dxf_read_lwpolyline (DxfReader *reader, OrthoEntity *entity)
{
  OrthoPolyline *polyline = (OrthoPolyline *) entity;
  int flags = dxf_integer (reader, 70, 0);

  polyline->closed = flags & CLOSED;
  polyline->continuous_dashes = flags & CONTINUOUS_DASHES;
  polyline->width = dxf_real (reader, 43, 0);
  polyline->elevation = reader->elevation;
  dxf_read_bulged_points (reader, polyline);
}

void
dxf_read_polyline (DxfReader *reader, OrthoEntity *entity)
{
  OrthoPolyline *flat = (OrthoPolyline *) entity;
  OrthoPolyline3d *spatial = (OrthoPolyline3d *) entity;
  int flags = dxf_integer (reader, 70, 0);

  reader->default_widths[0] = dxf_real (reader, 40, 0);
  reader->default_widths[1] = dxf_real (reader, 41, 0);
  if (flags & POLYFACE)
    entity->type = ORTHO_ENTITY_POLYFACE;
  else if (flags & POLYGON_MESH)
    {
      int smooth_columns = flags & SPLINE_FITTED ? dxf_integer (reader, 74, 0) : 0;

      entity->type = ORTHO_ENTITY_POLYGON_MESH;
      spatial->columns = smooth_columns > 0 ? smooth_columns : dxf_integer (reader, 72, 0);
      spatial->closed_across_rows = flags & CLOSED;
      spatial->closed_along_rows = flags & CLOSED_IN_N;
    }
  else if (flags & SPATIAL)
    {
      entity->type = ORTHO_ENTITY_POLYLINE_3D;
      spatial->closed_along_rows = flags & CLOSED;
    }
  else
    {
      flat->closed = flags & CLOSED;
      flat->continuous_dashes = flags & CONTINUOUS_DASHES;
      flat->elevation = dxf_position (reader, 10).z;
    }
}

/* Fills the reader's vertices, and its numbers with the corners of faces. */
static void
gather_vertices (DxfReader *reader, bool has_faces)
{
  Vertex *vertices;
  guint kept = 0;

  if (!reader->vertices)
    reader->vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));
  g_array_set_size (reader->vertices, 0);
  g_array_set_size (reader->numbers, 0);

  for (; dxf_record_is (reader, "VERTEX"); dxf_next (reader))
    {
      int flags;

      dxf_focus (reader, reader->scanner.record);
      flags = dxf_integer (reader, 70, 0);
      if (has_faces && !(flags & VERTEX_OF_MESH) && (flags & VERTEX_OF_POLYFACE))
        for (guint code = 71; code <= 74; code++)
          g_array_append_vals (reader->numbers, &(gint32){ dxf_integer (reader, code, 0) }, 1);
      else
        {
          Vertex vertex = {
            dxf_position (reader, 10),
            dxf_real (reader, 42, 0),
            { dxf_real (reader, 40, reader->default_widths[0]),
              dxf_real (reader, 41, reader->default_widths[1]) },
            !has_faces && (flags & VERTEX_OF_FRAME),
          };

          g_array_append_val (reader->vertices, vertex);
        }
    }

  /* The control frame is not drawn, unless it is all there is. */
  vertices = (Vertex *) reader->vertices->data;
  for (guint i = 0; i < reader->vertices->len; i++)
    if (!vertices[i].of_frame)
      vertices[kept++] = vertices[i];
  if (kept > 0)
    g_array_set_size (reader->vertices, kept);
}

static void
keep_flat_vertices (OrthoArena *arena, OrthoPolyline *polyline, const Vertex *vertices, guint count)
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
dxf_read_vertices (DxfReader *reader, OrthoEntity *entity)
{
  const Vertex *vertices;
  OrthoVector *points;
  guint count;

  gather_vertices (reader, entity->type == ORTHO_ENTITY_POLYFACE);
  vertices = (Vertex *) reader->vertices->data;
  count = reader->vertices->len;
  if (entity->type == ORTHO_ENTITY_POLYLINE)
    {
      keep_flat_vertices (&reader->arena, (OrthoPolyline *) entity, vertices, count);
      return;
    }

  points = ortho_arena_new (&reader->arena, OrthoVector, count);
  for (guint i = 0; i < count; i++)
    points[i] = vertices[i].position;
  if (entity->type == ORTHO_ENTITY_POLYFACE)
    {
      OrthoMesh *mesh = (OrthoMesh *) entity;

      mesh->points = points;
      mesh->n_points = count;
      ortho_mesh_set_polyface_edges (mesh, &reader->arena, (gint32 *) reader->numbers->data,
                                     reader->numbers->len / 4);
    }
  else
    {
      OrthoPolyline3d *grid = (OrthoPolyline3d *) entity;

      grid->points = points;
      if (grid->columns == 0 || grid->columns > count)
        grid->columns = count;
      grid->rows = count > 0 ? count / grid->columns : 0;
    }
}

void
dxf_read_mesh (DxfReader *reader, OrthoEntity *entity)
{
  OrthoMesh *mesh = (OrthoMesh *) entity;
  DxfSpan faces = dxf_from (reader, 93);

  faces.end = dxf_span_find (faces, 94);
  reader->focus.end = faces.begin;
  mesh->points = dxf_vectors (reader, 10, &mesh->n_points);

  g_array_set_size (reader->numbers, 0);
  for (const DxfTag *tag = faces.begin; tag < faces.end; tag++)
    if (tag->code == 90)
      g_array_append_vals (reader->numbers, &(gint32){ dxf_tag_integer (tag) }, 1);
  ortho_mesh_set_face_edges (mesh, &reader->arena, (gint32 *) reader->numbers->data,
                             reader->numbers->len);
}
