/* ortho-dxf-curves.c: lines, conics, splines and the other plain geometry. */
#include "ortho-dxf-private.h"

void
dxf_read_line (DxfReader *reader, OrthoEntity *entity)
{
  OrthoLine *line = (OrthoLine *) entity;

  for (int i = 0; i < 2; i++)
    {
      line->ends[i] = dxf_point (reader, 10 + i);
      line->z[i] = dxf_real (reader, 30 + i, reader->elevation);
    }
}

void
dxf_read_ray (DxfReader *reader, OrthoEntity *entity)
{
  OrthoRay *ray = (OrthoRay *) entity;

  ray->origin = dxf_position (reader, 10);
  ray->direction = dxf_vector (reader, 11, DXF_RIGHT);
}

void
dxf_read_point (DxfReader *reader, OrthoEntity *entity)
{
  OrthoPointEntity *point = (OrthoPointEntity *) entity;

  point->position = dxf_position (reader, 10);
  point->angle = dxf_angle (reader, 50);
}

void
dxf_read_circle (DxfReader *reader, OrthoEntity *entity)
{
  OrthoCircle *circle = (OrthoCircle *) entity;

  circle->center = dxf_position (reader, 10);
  circle->radius = dxf_real (reader, 40, 0);
  circle->start = dxf_angle (reader, 50);
  circle->end = dxf_real (reader, 51, 360) * ORTHO_DEGREE;
}

void
dxf_read_ellipse (DxfReader *reader, OrthoEntity *entity)
{
  OrthoEllipse *ellipse = (OrthoEllipse *) entity;

  ellipse->center = dxf_position (reader, 10);
  ellipse->major_axis = dxf_vector (reader, 11, DXF_RIGHT);
  ellipse->ratio = dxf_real (reader, 40, 1);
  ellipse->start = dxf_real (reader, 41, 0);
  ellipse->end = dxf_real (reader, 42, ORTHO_TAU);
}

void
dxf_read_nurbs (DxfReader *reader, OrthoNurbs *nurbs, guint weight_code)
{
  guint n_weights;

  nurbs->knots = dxf_reals (reader, 40, &nurbs->n_knots);
  nurbs->controls = dxf_vectors (reader, 10, &nurbs->n_controls);
  nurbs->fit_points = dxf_vectors (reader, 11, &nurbs->n_fit_points);
  nurbs->start_tangent = dxf_vector (reader, 12, DXF_ZERO);
  nurbs->end_tangent = dxf_vector (reader, 13, DXF_ZERO);
  nurbs->weights = dxf_reals (reader, weight_code, &n_weights);

  /* A weight of 1 may be left out, and then each weight follows its point. */
  if (n_weights > 0 && n_weights < nurbs->n_controls)
    {
      double *weights = ortho_arena_new (&reader->arena, double, nurbs->n_controls);
      DxfSpan rest = reader->focus, point;

      for (guint i = 0; dxf_span_split (&rest, 10, &point); i++)
        {
          const DxfTag *weight = dxf_span_find (point, weight_code);

          weights[i] = weight < point.end ? dxf_tag_real (weight) : 1;
        }
      nurbs->weights = weights;
    }
}

void
dxf_read_spline (DxfReader *reader, OrthoEntity *entity)
{
  enum
  {
    CLOSED = 1,
    PERIODIC = 2,
    SQUARE_ROOT_KNOTS = 64,
    UNIFORM_KNOTS = 128
  };
  OrthoNurbs *nurbs = &((OrthoSpline *) entity)->nurbs;
  int flags = dxf_integer (reader, 70, 0);

  if (entity->type == ORTHO_ENTITY_HELIX)
    reader->focus.end = dxf_span_find_named (reader->focus, 100, "AcDbHelix");
  nurbs->degree = dxf_integer (reader, 71, 3);
  nurbs->closed = flags & CLOSED;
  nurbs->periodic = flags & PERIODIC;
  nurbs->knot_spacing = flags & UNIFORM_KNOTS ? 2 : (flags & SQUARE_ROOT_KNOTS) != 0;
  dxf_read_nurbs (reader, nurbs, 41);
}

void
dxf_read_quad (DxfReader *reader, OrthoEntity *entity)
{
  OrthoQuad *quad = (OrthoQuad *) entity;

  for (int i = 0; i < 4; i++)
    quad->corners[i] =
        i == 0 || dxf_find (reader, 10 + i) ? dxf_position (reader, 10 + i) : quad->corners[i - 1];
  if (entity->type == ORTHO_ENTITY_3DFACE)
    quad->hidden_edges = dxf_integer (reader, 70, 0) & 15;
}

void
dxf_read_mline (DxfReader *reader, OrthoEntity *entity)
{
  enum
  {
    CLOSED = 2,
    NO_START_CAP = 4,
    NO_END_CAP = 8
  };
  OrthoMLine *mline = (OrthoMLine *) entity;
  int flags = dxf_integer (reader, 71, 0);
  DxfSpan rest = reader->focus, corner, element;
  OrthoMLineVertex *vertex;

  mline->style = dxf_table_record (reader, ORTHO_TABLE_MLINE_STYLES, 2, NULL);
  if (!mline->style)
    mline->style =
        ortho_drawing_ensure (reader->file->drawing, ORTHO_TABLE_MLINE_STYLES, "Standard");
  ortho_links_refer (reader->file->links, ORTHO_TABLE_MLINE_STYLES, dxf_handle (reader, 340),
                     &mline->style);
  mline->scale = dxf_real (reader, 40, 1);
  mline->justification = dxf_integer (reader, 70, 0);
  mline->closed = flags & CLOSED;
  mline->no_start_cap = flags & NO_START_CAP;
  mline->no_end_cap = flags & NO_END_CAP;
  mline->n_vertices = dxf_span_count (rest, 11);
  mline->n_elements = mline->n_vertices > 0 ? G_MAXUINT : 0;
  mline->vertices = vertex = ortho_arena_new (&reader->arena, OrthoMLineVertex, mline->n_vertices);

  for (; dxf_span_split (&rest, 11, &corner); vertex++)
    {
      guint count = dxf_span_count (corner, 74);
      OrthoMLineParameters *parameters =
          ortho_arena_new (&reader->arena, OrthoMLineParameters, count);

      dxf_focus (reader, corner);
      *vertex = (OrthoMLineVertex){ dxf_position (reader, 11), dxf_vector (reader, 12, DXF_RIGHT),
                                    dxf_vector (reader, 13, DXF_ZERO), parameters };
      mline->n_elements = MIN (mline->n_elements, count);
      for (; dxf_span_split (&corner, 74, &element); parameters++)
        {
          dxf_focus (reader, element);
          parameters->values = dxf_reals (reader, 41, &parameters->count);
        }
    }
}
