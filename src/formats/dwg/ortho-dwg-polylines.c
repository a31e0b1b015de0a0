/* The light polyline, and the old kinds whose vertices are entities of their own. */
#include "ortho-dwg-decode.h"
#include "ortho-mesh-edges.h"

enum
{
  LIGHT_HAS_EXTRUSION = 1,
  LIGHT_HAS_THICKNESS = 2,
  LIGHT_HAS_WIDTH = 4,
  LIGHT_HAS_ELEVATION = 8,
  LIGHT_HAS_BULGES = 16,
  LIGHT_HAS_WIDTHS = 32,
  LIGHT_CONTINUOUS_DASHES = 256,
  LIGHT_CLOSED = 512,
  LIGHT_HAS_IDS = 1024,
};

enum
{
  POLYLINE_CLOSED = 1,
  POLYLINE_SPLINE_FITTED = 4,
  POLYLINE_CLOSED_IN_N = 32,
  POLYLINE_CONTINUOUS_DASHES = 128,
};

#define VERTEX_OF_CONTROL_FRAME 16

/* @stored numbers, padded with zeros or cut to @wanted. */
static double *
read_per_vertex (OrthoDwgObject *object, guint stored, guint wanted)
{
  double *values = stored ? ortho_arena_new (object->arena, double, MAX (stored, wanted)) : NULL;

  for (guint i = 0; i < stored; i++)
    values[i] = ortho_dwg_bd (&object->data);
  return values;
}

gpointer
ortho_dwg_decode_lwpolyline (OrthoDwgObject *object)
{
  OrthoPolyline *polyline = ortho_dwg_new_entity (object, OrthoPolyline, ORTHO_ENTITY_LWPOLYLINE);
  OrthoDwgBits *in = &object->data;
  guint flags = ortho_dwg_bs (in), n_bulges, n_ids, n_widths;
  OrthoPoint *points;

  polyline->closed = flags & LIGHT_CLOSED;
  polyline->continuous_dashes = flags & LIGHT_CONTINUOUS_DASHES;
  if (flags & LIGHT_HAS_WIDTH)
    polyline->width = ortho_dwg_bd (in);
  if (flags & LIGHT_HAS_ELEVATION)
    polyline->elevation = ortho_dwg_bd (in);
  if (flags & LIGHT_HAS_THICKNESS)
    object->traits.thickness = ortho_dwg_bd (in);
  if (flags & LIGHT_HAS_EXTRUSION)
    object->traits.extrusion = ortho_dwg_3bd (in);

  polyline->count = ortho_dwg_count (object, 4);
  n_bulges = flags & LIGHT_HAS_BULGES ? ortho_dwg_count (object, 2) : 0;
  n_ids =
      flags & LIGHT_HAS_IDS && object->version >= ORTHO_DWG_2010 ? ortho_dwg_count (object, 2) : 0;
  n_widths = flags & LIGHT_HAS_WIDTHS ? ortho_dwg_count (object, 4) : 0;

  polyline->points = points = ortho_arena_new (object->arena, OrthoPoint, polyline->count);
  for (guint i = 0; i < polyline->count; i++)
    points[i] = i > 0 && object->version >= ORTHO_DWG_2000 ? ortho_dwg_2dd (in, points[i - 1])
                                                           : ortho_dwg_2rd (in);
  polyline->bulges = read_per_vertex (object, n_bulges, polyline->count);
  for (guint i = 0; i < n_ids; i++)
    ortho_dwg_bl (in);
  polyline->widths = read_per_vertex (object, 2 * n_widths, 2 * polyline->count);
  return polyline;
}

static OrthoDwgVertex
read_vertex (OrthoDwgObject *member)
{
  OrthoDwgBits *in = &member->data;
  OrthoDwgVertex vertex = { .flags = ortho_dwg_rc (in) };

  vertex.position = ortho_dwg_3bd (in);
  if (member->kind == ORTHO_DWG_VERTEX_2D)
    {
      double start = ortho_dwg_bd (in); /* negative if it stands for both */

      vertex.widths[0] = fabs (start);
      vertex.widths[1] = start < 0 ? -start : ortho_dwg_bd (in);
      vertex.bulge = ortho_dwg_bd (in);
    }
  return vertex;
}

/* Fills the worker's vertices and faces, and returns the number of vertices. */
static guint
read_members (OrthoDwgObject *object)
{
  OrthoDwgWorker *worker = object->worker;
  OrthoDwgMembers members = ortho_dwg_members (
      object, object->version >= ORTHO_DWG_2004 ? ortho_dwg_bl (&object->data) : 0);
  OrthoDwgObject member;

  g_array_set_size (worker->vertices, 0);
  g_array_set_size (worker->faces, 0);
  while (ortho_dwg_members_open_next (&members, worker, &member))
    if (member.kind == ORTHO_DWG_POLYFACE_FACE)
      for (guint i = 0; i < 4; i++)
        {
          gint32 corner = (gint16) ortho_dwg_bs (&member.data);

          g_array_append_val (worker->faces, corner);
        }
    else if (member.kind >= ORTHO_DWG_VERTEX_2D && member.kind <= ORTHO_DWG_VERTEX_POLYFACE)
      {
        OrthoDwgVertex vertex = read_vertex (&member);

        if (ortho_dwg_failed (&member))
          ortho_dwg_report_damaged (worker, member.handle);
        else if (!(vertex.flags & VERTEX_OF_CONTROL_FRAME))
          g_array_append_val (worker->vertices, vertex);
      }
  return worker->vertices->len;
}

static const OrthoVector *
keep_positions (OrthoDwgObject *object)
{
  GArray *vertices = object->worker->vertices;
  OrthoVector *positions = ortho_arena_new (object->arena, OrthoVector, vertices->len);

  for (guint i = 0; i < vertices->len; i++)
    positions[i] = g_array_index (vertices, OrthoDwgVertex, i).position;
  return positions;
}

gpointer
ortho_dwg_decode_polyline_2d (OrthoDwgObject *object)
{
  OrthoPolyline *polyline = ortho_dwg_new_entity (object, OrthoPolyline, ORTHO_ENTITY_POLYLINE);
  OrthoDwgBits *in = &object->data;
  guint flags = ortho_dwg_bs (in);
  double *bulges = NULL, *widths = NULL;
  OrthoPoint *points;

  polyline->closed = flags & POLYLINE_CLOSED;
  polyline->continuous_dashes = flags & POLYLINE_CONTINUOUS_DASHES;
  ortho_dwg_bits_skip (in, "sdd"); /* the kind of fit, and the widths for new vertices */
  ortho_dwg_thickness (object);
  polyline->elevation = ortho_dwg_bd (in);
  ortho_dwg_extrusion (object);

  polyline->count = read_members (object);
  polyline->points = points = ortho_arena_new (object->arena, OrthoPoint, polyline->count);
  for (guint i = 0; i < polyline->count; i++)
    {
      const OrthoDwgVertex *vertex = &g_array_index (object->worker->vertices, OrthoDwgVertex, i);

      if (!bulges && vertex->bulge != 0)
        polyline->bulges = bulges = ortho_arena_new (object->arena, double, polyline->count);
      if (!widths && (vertex->widths[0] != 0 || vertex->widths[1] != 0))
        polyline->widths = widths = ortho_arena_new (object->arena, double, 2 * polyline->count);
      points[i] = ortho_vector_xy (vertex->position);
      if (bulges)
        bulges[i] = vertex->bulge;
      if (widths)
        memcpy (widths + 2 * i, vertex->widths, sizeof vertex->widths);
    }
  return polyline;
}

gpointer
ortho_dwg_decode_polyline_3d (OrthoDwgObject *object)
{
  OrthoPolyline3d *polyline =
      ortho_dwg_new_entity (object, OrthoPolyline3d, ORTHO_ENTITY_POLYLINE_3D);

  ortho_dwg_rc (&object->data); /* the kind of fit */
  polyline->closed_along_rows = ortho_dwg_rc (&object->data) & POLYLINE_CLOSED;
  polyline->rows = 1;
  polyline->columns = read_members (object);
  polyline->points = keep_positions (object);
  return polyline;
}

gpointer
ortho_dwg_decode_polygon_mesh (OrthoDwgObject *object)
{
  OrthoPolyline3d *mesh = ortho_dwg_new_entity (object, OrthoPolyline3d, ORTHO_ENTITY_POLYGON_MESH);
  OrthoDwgBits *in = &object->data;
  guint flags = ortho_dwg_bs (in), sizes[4], count;
  const guint *size = flags & POLYLINE_SPLINE_FITTED ? sizes + 2 : sizes;

  ortho_dwg_bs (in);            /* the kind of fit */
  for (guint i = 0; i < 4; i++) /* of the frame, then of the smoothed surface */
    sizes[i] = ortho_dwg_bs (in);
  count = read_members (object);

  mesh->closed_across_rows = flags & POLYLINE_CLOSED;
  mesh->closed_along_rows = flags & POLYLINE_CLOSED_IN_N;
  mesh->columns = size[1];
  mesh->rows = size[1] ? MIN (size[0], count / size[1]) : 0;
  mesh->points = keep_positions (object);
  return mesh;
}

gpointer
ortho_dwg_decode_polyface (OrthoDwgObject *object)
{
  OrthoMesh *mesh = ortho_dwg_new_entity (object, OrthoMesh, ORTHO_ENTITY_POLYFACE);
  GArray *faces = object->worker->faces;

  ortho_dwg_bits_skip (&object->data, "ss"); /* the numbers of vertices and faces */
  mesh->n_points = read_members (object);
  mesh->points = keep_positions (object);
  ortho_mesh_set_polyface_edges (mesh, object->arena, (gint32 *) faces->data, faces->len / 4);
  return mesh;
}
