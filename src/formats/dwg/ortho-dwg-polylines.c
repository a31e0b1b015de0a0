/* The light polyline, and the old kinds whose vertices are entities of their own. */
#include "ortho-dwg-decode.h"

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

static OrthoVertex
read_vertex (OrthoDwgObject *member)
{
  OrthoDwgBits *in = &member->data;
  OrthoVertex vertex = { .of_frame = ortho_dwg_rc (in) & VERTEX_OF_CONTROL_FRAME };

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

static gpointer
read_vertices (OrthoDwgObject *object, OrthoEntity *entity)
{
  OrthoDwgWorker *worker = object->worker;
  guint count = object->version >= ORTHO_DWG_2004 ? ortho_dwg_bl (&object->data) : 0;
  OrthoDwgMembers members = ortho_dwg_members (object, count);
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
    else if (member.kind != ORTHO_DWG_ATTRIB)
      {
        OrthoVertex vertex = read_vertex (&member);

        if (ortho_dwg_failed (&member))
          ortho_dwg_report_damaged (worker, member.handle);
        else
          g_array_append_val (worker->vertices, vertex);
      }
  ortho_entity_set_vertices (entity, object->arena, worker->vertices, worker->faces);
  return entity;
}

gpointer
ortho_dwg_decode_polyline_2d (OrthoDwgObject *object)
{
  OrthoPolyline *polyline = ortho_dwg_new_entity (object, OrthoPolyline, ORTHO_ENTITY_POLYLINE);
  OrthoDwgBits *in = &object->data;
  guint flags = ortho_dwg_bs (in);

  polyline->closed = flags & POLYLINE_CLOSED;
  polyline->continuous_dashes = flags & POLYLINE_CONTINUOUS_DASHES;
  ortho_dwg_bits_skip (in, "sdd"); /* the kind of fit, and the widths for new vertices */
  ortho_dwg_thickness (object);
  polyline->elevation = ortho_dwg_bd (in);
  ortho_dwg_extrusion (object);
  return read_vertices (object, &polyline->entity);
}

gpointer
ortho_dwg_decode_polyline_3d (OrthoDwgObject *object)
{
  OrthoPolyline3d *polyline =
      ortho_dwg_new_entity (object, OrthoPolyline3d, ORTHO_ENTITY_POLYLINE_3D);

  ortho_dwg_rc (&object->data); /* the kind of fit */
  polyline->closed_along_rows = ortho_dwg_rc (&object->data) & POLYLINE_CLOSED;
  return read_vertices (object, &polyline->entity);
}

gpointer
ortho_dwg_decode_polygon_mesh (OrthoDwgObject *object)
{
  OrthoPolyline3d *mesh = ortho_dwg_new_entity (object, OrthoPolyline3d, ORTHO_ENTITY_POLYGON_MESH);
  OrthoDwgBits *in = &object->data;
  guint flags = ortho_dwg_bs (in), smooth_columns;

  mesh->closed_across_rows = flags & POLYLINE_CLOSED;
  mesh->closed_along_rows = flags & POLYLINE_CLOSED_IN_N;
  ortho_dwg_bits_skip (in, "ss"); /* the kind of fit, and the rows */
  mesh->columns = ortho_dwg_bs (in);
  ortho_dwg_bs (in);
  smooth_columns = ortho_dwg_bs (in);
  if (flags & POLYLINE_SPLINE_FITTED && smooth_columns > 0)
    mesh->columns = smooth_columns;
  return read_vertices (object, &mesh->entity);
}

gpointer
ortho_dwg_decode_polyface (OrthoDwgObject *object)
{
  ortho_dwg_bits_skip (&object->data, "ss"); /* the numbers of vertices and faces */
  return read_vertices (object,
                        &ortho_dwg_new_entity (object, OrthoMesh, ORTHO_ENTITY_POLYFACE)->entity);
}
