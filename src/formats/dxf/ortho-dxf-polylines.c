/* ortho-dxf-polylines.c: polylines and meshes. */
#include "ortho-dxf-private.h"

#include "ortho-mesh-edges.h"
#include "ortho-vertices.h"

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

void
dxf_read_vertices (DxfReader *reader, OrthoEntity *entity)
{
  bool has_faces = entity->type == ORTHO_ENTITY_POLYFACE;

  g_array_set_size (reader->vertices, 0);
  g_array_set_size (reader->numbers, 0);
  for (; reader->has_record && dxf_record_type (reader)->role == DXF_ROLE_VERTEX; dxf_next (reader))
    {
      int flags;

      dxf_focus (reader, reader->scanner.record);
      flags = dxf_integer (reader, 70, 0);
      if (has_faces && !(flags & VERTEX_OF_MESH) && (flags & VERTEX_OF_POLYFACE))
        for (guint code = 71; code <= 74; code++)
          g_array_append_vals (reader->numbers, &(gint32){ dxf_integer (reader, code, 0) }, 1);
      else
        {
          OrthoVertex vertex = {
            dxf_position (reader, 10),
            dxf_real (reader, 42, 0),
            { dxf_real (reader, 40, reader->default_widths[0]),
              dxf_real (reader, 41, reader->default_widths[1]) },
            !has_faces && (flags & VERTEX_OF_FRAME),
          };

          g_array_append_val (reader->vertices, vertex);
        }
    }
  ortho_entity_set_vertices (entity, &reader->arena, reader->vertices, reader->numbers);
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
