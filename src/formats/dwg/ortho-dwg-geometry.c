/* The entities that are plain geometry, apart from polylines. */
#include "ortho-dwg-decode.h"
#include "ortho-mesh-edges.h"

#define SPLINE_BY_FIT_POINTS 2

/* From 2013 on. */
#define SPLINE_FITTED 1
#define SPLINE_CLOSED 4
#define KNOTS_CUSTOM 15

gpointer
ortho_dwg_decode_line (OrthoDwgObject *object)
{
  OrthoLine *line = ortho_dwg_new_entity (object, OrthoLine, ORTHO_ENTITY_LINE);
  OrthoDwgBits *in = &object->data;

  if (object->version < ORTHO_DWG_2000)
    for (guint i = 0; i < 2; i++)
      {
        line->ends[i] = ortho_dwg_2bd (in);
        line->z[i] = ortho_dwg_bd (in);
      }
  else
    {
      bool flat = ortho_dwg_b (in);

      line->ends[0].x = ortho_dwg_rd (in);
      line->ends[1].x = ortho_dwg_dd (in, line->ends[0].x);
      line->ends[0].y = ortho_dwg_rd (in);
      line->ends[1].y = ortho_dwg_dd (in, line->ends[0].y);
      if (!flat)
        {
          line->z[0] = ortho_dwg_rd (in);
          line->z[1] = ortho_dwg_dd (in, line->z[0]);
        }
    }
  ortho_dwg_thickness (object);
  ortho_dwg_extrusion (object);
  return line;
}

gpointer
ortho_dwg_decode_ray (OrthoDwgObject *object)
{
  OrthoRay *ray = ortho_dwg_new_entity (
      object, OrthoRay, object->kind == ORTHO_DWG_RAY ? ORTHO_ENTITY_RAY : ORTHO_ENTITY_XLINE);

  ray->origin = ortho_dwg_3bd (&object->data);
  ray->direction = ortho_dwg_3bd (&object->data);
  return ray;
}

gpointer
ortho_dwg_decode_point (OrthoDwgObject *object)
{
  OrthoPointEntity *point = ortho_dwg_new_entity (object, OrthoPointEntity, ORTHO_ENTITY_POINT);

  point->position = ortho_dwg_3bd (&object->data);
  ortho_dwg_thickness (object);
  ortho_dwg_extrusion (object);
  point->angle = ortho_dwg_bd (&object->data);
  return point;
}

gpointer
ortho_dwg_decode_circle (OrthoDwgObject *object)
{
  bool is_arc = object->kind == ORTHO_DWG_ARC;
  OrthoCircle *circle =
      ortho_dwg_new_entity (object, OrthoCircle, is_arc ? ORTHO_ENTITY_ARC : ORTHO_ENTITY_CIRCLE);
  OrthoDwgBits *in = &object->data;

  circle->center = ortho_dwg_3bd (in);
  circle->radius = ortho_dwg_bd (in);
  ortho_dwg_thickness (object);
  ortho_dwg_extrusion (object);
  circle->start = is_arc ? ortho_dwg_bd (in) : 0;
  circle->end = is_arc ? ortho_dwg_bd (in) : ORTHO_TAU;
  return circle;
}

gpointer
ortho_dwg_decode_ellipse (OrthoDwgObject *object)
{
  OrthoEllipse *ellipse = ortho_dwg_new_entity (object, OrthoEllipse, ORTHO_ENTITY_ELLIPSE);
  OrthoDwgBits *in = &object->data;

  ellipse->center = ortho_dwg_3bd (in);
  ellipse->major_axis = ortho_dwg_3bd (in);
  object->traits.extrusion = ortho_dwg_3bd (in);
  ellipse->ratio = ortho_dwg_bd (in);
  ellipse->start = ortho_dwg_bd (in);
  ellipse->end = ortho_dwg_bd (in);
  return ellipse;
}

static void
read_control_points (OrthoDwgObject *object, OrthoNurbs *nurbs)
{
  OrthoDwgBits *in = &object->data;
  OrthoVector *controls;
  double *weights = NULL;

  ortho_dwg_b (in);
  nurbs->closed = ortho_dwg_b (in);
  nurbs->periodic = ortho_dwg_b (in);
  ortho_dwg_bits_skip (in, "dd"); /* tolerances */
  nurbs->n_knots = ortho_dwg_count (object, 2);
  nurbs->n_controls = ortho_dwg_count (object, 6);
  if (ortho_dwg_b (in))
    nurbs->weights = weights = ortho_arena_new (object->arena, double, nurbs->n_controls);

  nurbs->knots = ortho_dwg_doubles (object, nurbs->n_knots);
  nurbs->controls = controls = ortho_arena_new (object->arena, OrthoVector, nurbs->n_controls);
  for (guint i = 0; i < nurbs->n_controls; i++)
    {
      controls[i] = ortho_dwg_3bd (in);
      if (weights)
        weights[i] = ortho_dwg_bd (in);
    }
}

/* A helix starts with the spline that draws it. */
gpointer
ortho_dwg_decode_spline (OrthoDwgObject *object)
{
  OrthoSpline *spline = ortho_dwg_new_entity (
      object, OrthoSpline,
      object->kind == ORTHO_DWG_HELIX ? ORTHO_ENTITY_HELIX : ORTHO_ENTITY_SPLINE);
  OrthoNurbs *nurbs = &spline->nurbs;
  OrthoDwgBits *in = &object->data;
  bool fitted = ortho_dwg_bl (in) == SPLINE_BY_FIT_POINTS;

  if (object->version >= ORTHO_DWG_2013)
    {
      guint flags = ortho_dwg_bl (in), knots = ortho_dwg_bl (in);

      fitted = flags & SPLINE_FITTED && knots != KNOTS_CUSTOM;
      nurbs->closed = nurbs->periodic = flags & SPLINE_CLOSED;
      nurbs->knot_spacing = knots <= 2 ? knots : 0;
    }
  nurbs->degree = ortho_dwg_bl (in);

  if (!fitted)
    {
      read_control_points (object, nurbs);
      return spline;
    }
  ortho_dwg_bd (in); /* tolerance */
  nurbs->start_tangent = ortho_dwg_3bd (in);
  nurbs->end_tangent = ortho_dwg_3bd (in);
  nurbs->n_fit_points = ortho_dwg_bl (in);
  nurbs->fit_points = ortho_dwg_vectors (object, nurbs->n_fit_points);
  return spline;
}

gpointer
ortho_dwg_decode_solid (OrthoDwgObject *object)
{
  OrthoQuad *quad = ortho_dwg_new_entity (
      object, OrthoQuad, object->kind == ORTHO_DWG_SOLID ? ORTHO_ENTITY_SOLID : ORTHO_ENTITY_TRACE);
  double elevation;

  ortho_dwg_thickness (object);
  elevation = ortho_dwg_bd (&object->data);
  for (guint i = 0; i < 4; i++)
    quad->corners[i] = ortho_vector_at (ortho_dwg_2rd (&object->data), elevation);
  ortho_dwg_extrusion (object);
  return quad;
}

gpointer
ortho_dwg_decode_3dface (OrthoDwgObject *object)
{
  OrthoQuad *quad = ortho_dwg_new_entity (object, OrthoQuad, ORTHO_ENTITY_3DFACE);
  OrthoVector *corners = quad->corners;
  OrthoDwgBits *in = &object->data;
  bool all_shown = false;

  if (object->version < ORTHO_DWG_2000)
    for (guint i = 0; i < 4; i++)
      corners[i] = ortho_dwg_3bd (in);
  else
    {
      all_shown = ortho_dwg_b (in);
      corners[0] = ortho_dwg_b (in) ? ortho_vector_at (ortho_dwg_2rd (in), 0) : ortho_dwg_3rd (in);
      for (guint i = 1; i < 4; i++)
        {
          OrthoPoint point = ortho_dwg_2dd (in, ortho_vector_xy (corners[i - 1]));

          corners[i] = ortho_vector_at (point, ortho_dwg_dd (in, corners[i - 1].z));
        }
    }
  quad->hidden_edges = all_shown ? 0 : ortho_dwg_bs (in) & 15;
  return quad;
}

static void
read_mline_vertex (OrthoDwgObject *object, OrthoMLineVertex *vertex, guint n_elements)
{
  OrthoMLineParameters *elements =
      ortho_arena_new (object->arena, OrthoMLineParameters, n_elements);
  OrthoDwgBits *in = &object->data;

  vertex->position = ortho_dwg_3bd (in);
  vertex->direction = ortho_dwg_3bd (in);
  vertex->miter = ortho_dwg_3bd (in);
  vertex->elements = elements;
  for (guint i = 0; i < n_elements; i++)
    {
      elements[i].count = ortho_dwg_bs (in);
      elements[i].values = ortho_dwg_doubles (object, elements[i].count);
      ortho_dwg_doubles (object, ortho_dwg_bs (in)); /* breaks in the fill */
    }
}

gpointer
ortho_dwg_decode_mline (OrthoDwgObject *object)
{
  OrthoMLine *mline = ortho_dwg_new_entity (object, OrthoMLine, ORTHO_ENTITY_MLINE);
  OrthoDwgBits *in = &object->data;
  OrthoMLineVertex *vertices;
  guint flags;

  mline->scale = ortho_dwg_bd (in);
  mline->justification = ortho_dwg_rc (in);
  ortho_dwg_3bd (in);
  object->traits.extrusion = ortho_dwg_3bd (in);
  flags = ortho_dwg_bs (in);
  mline->closed = flags & 2;
  mline->no_start_cap = flags & 4;
  mline->no_end_cap = flags & 8;
  mline->n_elements = ortho_dwg_rc (in);
  mline->n_vertices = ortho_dwg_expect (object, ortho_dwg_bs (in), 18);
  if (!ortho_dwg_expect (object, mline->n_vertices * mline->n_elements, 4))
    mline->n_elements = 0;

  mline->vertices = vertices = ortho_arena_new (object->arena, OrthoMLineVertex, mline->n_vertices);
  for (guint i = 0; i < mline->n_vertices; i++)
    read_mline_vertex (object, &vertices[i], mline->n_elements);
  mline->style = ortho_dwg_reference (object, ORTHO_DWG_MLINESTYLE);
  if (!mline->style)
    mline->style = ortho_drawing_ensure (object->worker->reader->drawing, ORTHO_TABLE_MLINE_STYLES,
                                         "Standard");
  return mline;
}

gpointer
ortho_dwg_decode_mesh (OrthoDwgObject *object)
{
  OrthoMesh *mesh = ortho_dwg_new_entity (object, OrthoMesh, ORTHO_ENTITY_MESH);
  GArray *faces = object->worker->faces;
  OrthoDwgBits *in = &object->data;

  ortho_dwg_bits_skip (in, "sbl"); /* version, creases and smoothness */
  mesh->n_points = ortho_dwg_bl (in);
  mesh->points = ortho_dwg_vectors (object, mesh->n_points);
  g_array_set_size (faces, ortho_dwg_count (object, 2));
  for (guint i = 0; i < faces->len; i++)
    g_array_index (faces, gint32, i) = ortho_dwg_bl (in);
  if (!ortho_dwg_failed (object))
    ortho_mesh_set_face_edges (mesh, object->arena, (gint32 *) faces->data, faces->len);
  return mesh;
}
