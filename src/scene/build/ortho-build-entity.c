/* The entities that are plain geometry, and the choice of a builder for all others. */
#include "ortho-annotate.h"
#include "ortho-build.h"

/* From @start to @end counter-clockwise. Equal angles make a whole turn only if @equal_is_whole. */
static double
sweep_between (double start, double end, bool equal_is_whole)
{
  double sweep = ortho_angle_wrap (end - start);

  if (!isfinite (end - start))
    return NAN;
  if (fabs (end - start) < 1e-12)
    return equal_is_whole ? ORTHO_TAU : 0;
  return sweep < ORTHO_TURN_TOLERANCE && fabs (end - start) > 1 ? ORTHO_TAU : sweep;
}

static void
add_arc (OrthoBuilder *builder, OrthoArc arc)
{
  OrthoCurve curve = ortho_curve_arc (ortho_arena_copy (builder->arena, &arc, sizeof arc));

  ortho_builder_add_stroke (builder, &curve);
}

static void
build_line (OrthoBuilder *builder, const OrthoLine *line)
{
  OrthoCurve curve = ortho_curve_polyline (line->ends, NULL, 2, false);

  if (ortho_builder_has_space (builder))
    ortho_builder_add_line (
        builder, ortho_builder_project (builder, ortho_vector_at (line->ends[0], line->z[0])),
        ortho_builder_project (builder, ortho_vector_at (line->ends[1], line->z[1])));
  else
    ortho_builder_add_stroke (builder, &curve);
}

static void
build_ray (OrthoBuilder *builder, const OrthoRay *ray)
{
  OrthoPoint direction = ortho_vector_xy (ortho_space_vector (&builder->space, ray->direction));
  OrthoEndlessLine line = { ortho_builder_project (builder, ray->origin),
                            ortho_point_unit (direction), ray->entity.type == ORTHO_ENTITY_XLINE };

  if (!ortho_builder_require_finite (builder, ortho_box_contains (ORTHO_BOX_ALL, line.origin)
                                                  && ortho_box_contains (ORTHO_BOX_ALL, direction)))
    return;
  if (ortho_point_length (direction) == 0)
    ortho_builder_add_line (builder, line.origin, line.origin);
  else
    ortho_builder_emit (builder,
                        &(OrthoPrimitive){
                            .kind = ORTHO_PRIMITIVE_ENDLESS,
                            .endless = ortho_arena_copy (builder->arena, &line, sizeof line),
                        });
}

static void
build_point (OrthoBuilder *builder, const OrthoPointEntity *entity)
{
  OrthoPoint point = ortho_builder_project (builder, entity->position);

  if (g_ascii_strcasecmp (builder->traits->layer->record.name, "Defpoints") == 0)
    {
      /* Those of a dimension are handles for editing, and would stay when its layer is off. */
      if (g_ascii_strncasecmp (builder->state->draft->group.block->record.name, "*D", 2) == 0)
        return;
      builder->flags |= ORTHO_PRIMITIVE_PLAIN_DOT;
    }
  if (ortho_builder_require_finite (builder, ortho_point_is_finite (point)))
    ortho_builder_emit (builder,
                        &(OrthoPrimitive){ .kind = ORTHO_PRIMITIVE_POINT, .point = point });
}

static void
build_circle (OrthoBuilder *builder, const OrthoCircle *circle)
{
  bool whole = circle->entity.type == ORTHO_ENTITY_CIRCLE;
  OrthoArc arc =
      ortho_arc_circular (ortho_vector_xy (circle->center), fabs (circle->radius),
                          whole ? 0 : ortho_angle_wrap (circle->start),
                          whole ? ORTHO_TAU : sweep_between (circle->start, circle->end, false));

  if (!ortho_builder_is_upright (builder))
    {
      OrthoTransform plane = ortho_builder_own_plane (builder, circle->center.z);

      arc = ortho_arc_transform (&arc, &plane);
    }
  add_arc (builder, arc);
}

static void
build_ellipse (OrthoBuilder *builder, const OrthoEllipse *ellipse)
{
  OrthoVector major = ellipse->major_axis;
  OrthoVector minor = ortho_vector_cross (ortho_vector_unit (builder->traits->extrusion), major);

  add_arc (builder,
           (OrthoArc){
               .center = ortho_builder_project (builder, ellipse->center),
               .u = ortho_vector_xy (ortho_space_vector (&builder->space, major)),
               .v = ortho_point_scale (
                   ortho_vector_xy (ortho_space_vector (&builder->space, minor)), ellipse->ratio),
               .start = ortho_angle_wrap (ellipse->start),
               .sweep = sweep_between (ellipse->start, ellipse->end, true),
           });
}

/* The greatest width of any segment; NAN if one is not finite. */
static double
get_widest (const OrthoPolyline *polyline)
{
  gsize n_segments = polyline->closed ? polyline->count : polyline->count - 1;
  double widest = 0;

  if (!polyline->widths)
    return fabs (polyline->width);
  for (gsize i = 0; i < 2 * (gsize) polyline->count; i++)
    if (!isfinite (polyline->widths[i]))
      return NAN;
    else if (i < 2 * n_segments)
      widest = MAX (widest, polyline->widths[i]);
  return widest;
}

static void
build_polyline (OrthoBuilder *builder, const OrthoPolyline *polyline)
{
  OrthoCurve spine =
      ortho_curve_polyline (polyline->points, polyline->bulges, polyline->count, polyline->closed);

  if (polyline->count == 0)
    return;
  if (!polyline->continuous_dashes)
    builder->flags |= ORTHO_PRIMITIVE_RESTART_DASHES;

  double width = polyline->count > 1 ? get_widest (polyline) : 0;

  if (width == 0 && ortho_builder_is_upright (builder))
    {
      ortho_builder_add_stroke (builder, &spine);
      return;
    }

  OrthoBand band = { ortho_builder_own_plane (builder, polyline->elevation), spine,
                     polyline->widths, width };

  /* Seen edge-on, a band is a line. */
  if (width == 0 || !(fabs (ortho_transform_determinant (&band.plane)) > 1e-9))
    ortho_builder_add_curve (builder, &band.plane, &spine);
  else if (ortho_builder_require_finite (builder, isfinite (width) && ortho_curve_is_finite (&spine)
                                                      && ortho_point_is_finite (band.plane.origin)))
    ortho_builder_emit (builder, &(OrthoPrimitive){
                                     .kind = ORTHO_PRIMITIVE_BAND,
                                     .band = ortho_arena_copy (builder->arena, &band, sizeof band),
                                 });
}

/* Every @stride-th of @points. */
static void
add_strand (OrthoBuilder *builder, const OrthoVector *points, guint count, guint stride,
            bool closed)
{
  OrthoPoint *flat = ortho_arena_new (builder->arena, OrthoPoint, count);
  OrthoCurve curve = ortho_curve_polyline (flat, NULL, count, closed);

  for (guint i = 0; i < count; i++)
    flat[i] = ortho_builder_project (builder, points[(gsize) i * stride]);
  ortho_builder_add_stroke (builder, &curve);
}

static void
build_grid (OrthoBuilder *builder, const OrthoPolyline3d *grid)
{
  builder->flags |= ORTHO_PRIMITIVE_RESTART_DASHES;
  for (guint row = 0; row < grid->rows && grid->columns > 0; row++)
    add_strand (builder, grid->points + (gsize) row * grid->columns, grid->columns, 1,
                grid->closed_along_rows);
  for (guint column = 0; column < grid->columns && grid->rows > 1; column++)
    add_strand (builder, grid->points + column, grid->rows, grid->columns,
                grid->closed_across_rows);
}

/* Edges that follow on each other, as those of a face do, become one stroke. */
static void
build_mesh (OrthoBuilder *builder, const OrthoMesh *mesh)
{
  const guint32 *edges = mesh->edges;

  builder->flags |= ORTHO_PRIMITIVE_RESTART_DASHES;
  for (gsize first = 0, end; first < mesh->n_edges; first = end)
    {
      for (end = first + 1; end < mesh->n_edges && edges[2 * end] == edges[2 * end - 1];)
        end++;

      guint count = end - first + 1;
      OrthoPoint *points = ortho_arena_new (builder->arena, OrthoPoint, count);
      OrthoCurve curve = ortho_curve_polyline (points, NULL, count, false);

      for (guint i = 0; i < count; i++)
        points[i] = ortho_builder_project (builder, mesh->points[edges[2 * (first + i) - (i > 0)]]);
      ortho_builder_add_stroke (builder, &curve);
    }
}

static void
build_solid (OrthoBuilder *builder, const OrthoQuad *solid)
{
  /* The file gives the corners in the shape of a Z. */
  const OrthoVector *at = solid->corners;
  OrthoPoint corners[] = { ortho_vector_xy (at[0]), ortho_vector_xy (at[1]),
                           ortho_vector_xy (at[3]), ortho_vector_xy (at[2]) };
  OrthoCurve outline = ortho_curve_polyline (
      corners, NULL, ortho_point_equal (corners[2], corners[3]) ? 3 : 4, true);
  OrthoTransform plane = ortho_builder_own_plane (builder, at[0].z);

  if (builder->state->scene->drawing->header.fill
      && fabs (ortho_transform_determinant (&plane)) > 1e-9)
    ortho_builder_add_polygon (builder, &plane, corners, outline.count);
  else
    ortho_builder_add_curve (builder, &plane, &outline);
}

static void
build_face (OrthoBuilder *builder, const OrthoQuad *face)
{
  builder->flags |= ORTHO_PRIMITIVE_RESTART_DASHES;
  if ((face->hidden_edges & 15) == 0)
    {
      add_strand (builder, face->corners, 4, 1, true);
      return;
    }
  for (guint i = 0; i < 4; i++)
    {
      OrthoPoint from = ortho_builder_project (builder, face->corners[i]);
      OrthoPoint to = ortho_builder_project (builder, face->corners[(i + 1) % 4]);

      if (!(face->hidden_edges & 1u << i) && !ortho_point_equal (from, to))
        ortho_builder_add_line (builder, from, to);
    }
}

/* The edges that the corners of @curve trace as it moves by @rise, and for an arc the two lines
 * where its wall turns out of sight. */
static void
add_uprights (OrthoBuilder *builder, const OrthoCurve *curve, OrthoPoint rise)
{
  if (curve->kind != ORTHO_CURVE_ARC)
    {
      for (guint i = 0; i < curve->count;
           i += curve->kind == ORTHO_CURVE_BEZIERS ? curve->degree : 1)
        ortho_builder_add_line (builder, curve->points[i],
                                ortho_point_add (curve->points[i], rise));
      return;
    }

  const OrthoArc *arc = curve->arc;
  double outline = atan2 (ortho_point_cross (arc->v, rise), ortho_point_cross (arc->u, rise));
  double angles[] = { outline, outline + G_PI, arc->start, arc->start + arc->sweep };

  for (guint i = 0; i < (curve->closed ? 2 : 4); i++)
    if (i >= 2 || ortho_angle_wrap (angles[i] - arc->start) <= arc->sweep)
      {
        OrthoPoint foot = ortho_arc_at_angle (arc, angles[i]);

        ortho_builder_add_line (builder, foot, ortho_point_add (foot, rise));
      }
}

/* Seen at a tilt, an entity with thickness is a wireframe wall on the primitives from @first on. */
static void
add_thickness (OrthoBuilder *builder, guint first)
{
  OrthoVector up =
      ortho_space_vector (&builder->space, ortho_vector_unit (builder->traits->extrusion));
  OrthoTransform shift = ORTHO_TRANSFORM_IDENTITY;

  if (!(ortho_point_length (ortho_vector_xy (up)) > 1e-6))
    return;
  shift.origin = ortho_point_scale (ortho_vector_xy (up), builder->traits->thickness);
  for (guint i = first, end = builder->state->batch.count; i < end; i++)
    {
      OrthoPrimitive base = builder->state->batch.primitives[i];
      OrthoCurve curve;

      if (base.kind == ORTHO_PRIMITIVE_STROKE)
        curve = base.stroke;
      else if (base.kind == ORTHO_PRIMITIVE_BAND)
        curve = ortho_builder_map_curve (builder, &base.band->plane, &base.band->spine);
      else if (base.kind == ORTHO_PRIMITIVE_FILL)
        curve = base.fill->region.loops[0].curves[0];
      else
        curve = ortho_curve_polyline (&base.point, NULL, 1, false);
      ortho_builder_add_curve (builder, &shift, &curve);
      add_uprights (builder, &curve, shift.origin);
    }
}

/* The types that may have a thickness. */
static bool
build_extrudable (OrthoBuilder *builder, gconstpointer entity, OrthoEntityType type)
{
  switch (type)
    {
    case ORTHO_ENTITY_LINE:
      build_line (builder, entity);
      return true;
    case ORTHO_ENTITY_POINT:
      build_point (builder, entity);
      return true;
    case ORTHO_ENTITY_CIRCLE:
    case ORTHO_ENTITY_ARC:
      build_circle (builder, entity);
      return true;
    case ORTHO_ENTITY_LWPOLYLINE:
    case ORTHO_ENTITY_POLYLINE:
      build_polyline (builder, entity);
      return true;
    case ORTHO_ENTITY_SOLID:
    case ORTHO_ENTITY_TRACE:
      build_solid (builder, entity);
      return true;
    default:
      return false;
    }
}

void
ortho_build_entity (OrthoBuilder *builder, const OrthoEntity *entity)
{
  const OrthoDraft *draft = builder->state->draft;
  guint first = builder->state->batch.count;
  gconstpointer any = entity;

  if (build_extrudable (builder, entity, entity->type))
    {
      if (G_UNLIKELY (builder->traits->thickness != 0))
        add_thickness (builder, first);
      return;
    }

  switch (entity->type)
    {
    case ORTHO_ENTITY_RAY:
    case ORTHO_ENTITY_XLINE:
      build_ray (builder, any);
      break;
    case ORTHO_ENTITY_ELLIPSE:
      build_ellipse (builder, any);
      break;
    case ORTHO_ENTITY_POLYLINE_3D:
    case ORTHO_ENTITY_POLYGON_MESH:
      build_grid (builder, any);
      break;
    case ORTHO_ENTITY_POLYFACE:
    case ORTHO_ENTITY_MESH:
      build_mesh (builder, any);
      break;
    case ORTHO_ENTITY_SPLINE:
    case ORTHO_ENTITY_HELIX:
      ortho_builder_add_nurbs (builder, &((const OrthoSpline *) entity)->nurbs);
      break;
    case ORTHO_ENTITY_3DFACE:
      build_face (builder, any);
      break;
    case ORTHO_ENTITY_MLINE:
      ortho_build_mline (builder, any);
      break;
    case ORTHO_ENTITY_HATCH:
    case ORTHO_ENTITY_MPOLYGON:
      ortho_build_hatch (builder, any);
      break;
    case ORTHO_ENTITY_INSERT:
    case ORTHO_ENTITY_TABLE:
      ortho_build_insert (builder, any);
      break;
    case ORTHO_ENTITY_VIEWPORT:
      ortho_build_viewport (builder, any);
      break;
    case ORTHO_ENTITY_IMAGE:
      ortho_build_image (builder, any);
      break;
    case ORTHO_ENTITY_WIPEOUT:
      ortho_build_wipeout (builder, any);
      break;
    case ORTHO_ENTITY_TEXT:
      ortho_build_text (builder, any);
      break;
    case ORTHO_ENTITY_ATTRIB:
    case ORTHO_ENTITY_ATTDEF:
      ortho_build_attribute (
          builder, any,
          !draft->layout && draft->group.block != builder->state->scene->drawing->model_space);
      break;
    case ORTHO_ENTITY_MTEXT:
      ortho_build_mtext (builder, any);
      break;
    case ORTHO_ENTITY_SHAPE:
      ortho_build_shape (builder, any);
      break;
    case ORTHO_ENTITY_DIMENSION:
      ortho_build_dimension (builder, any);
      break;
    case ORTHO_ENTITY_LEADER:
      ortho_build_leader (builder, any);
      break;
    case ORTHO_ENTITY_MULTILEADER:
      ortho_build_multileader (builder, any);
      break;
    case ORTHO_ENTITY_TOLERANCE:
      ortho_build_tolerance (builder, any);
      break;
    default:
      ortho_build_other (builder, any);
    }
}
