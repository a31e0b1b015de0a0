#include "ortho-dwg-decode.h"

enum
{
  LOOP_EXTERNAL = 1,
  LOOP_POLYLINE = 2,
  LOOP_TEXT_BOX = 8,
  LOOP_OUTERMOST = 16,
  LOOP_OPEN = 32,
};

enum
{
  EDGE_LINE = 1,
  EDGE_CIRCLE,
  EDGE_ELLIPSE,
  EDGE_SPLINE,
};

static const OrthoHatchGradient *
read_gradient (OrthoDwgObject *object)
{
  OrthoDwgBits *in = &object->data;
  OrthoHatchGradient gradient = { 0 };
  bool used = ortho_dwg_bl (in);

  ortho_dwg_bl (in);
  gradient.angle = ortho_dwg_bd (in);
  gradient.shift = ortho_dwg_bd (in);
  gradient.one_color = ortho_dwg_bl (in);
  gradient.tint = ortho_dwg_bd (in);
  for (guint i = 0, count = ortho_dwg_count (object, 14); i < count; i++)
    {
      ortho_dwg_bd (in); /* its place, which is always 0 or 1 */
      gradient.colors[MIN (i, 1)] = ortho_dwg_color (object);
    }

  if (!used)
    {
      ortho_dwg_skip_text (object);
      return NULL;
    }
  gradient.name = ortho_dwg_text (object);
  return ortho_arena_copy (object->arena, &gradient, sizeof gradient);
}

/* The direction of a point of an ellipse from its centre, in the same turn as its @parameter. */
static double
angle_at (double parameter, double ratio)
{
  double angle = atan2 (fabs (ratio) * sin (parameter), cos (parameter));

  return parameter + remainder (angle - parameter, ORTHO_TAU);
}

static void
read_arc_edge (OrthoDwgBits *in, OrthoHatchEdge *edge, bool elliptical)
{
  edge->kind = ORTHO_HATCH_EDGE_ARC;
  edge->arc.center = ortho_dwg_2rd (in);
  edge->arc.major_axis = elliptical ? ortho_dwg_2rd (in) : ortho_point (ortho_dwg_bd (in), 0);
  edge->arc.ratio = elliptical ? ortho_dwg_bd (in) : 1;
  edge->arc.start = ortho_dwg_bd (in);
  edge->arc.end = ortho_dwg_bd (in);
  edge->arc.clockwise = !ortho_dwg_b (in);
  if (elliptical)
    {
      edge->arc.start = angle_at (edge->arc.start, edge->arc.ratio);
      edge->arc.end = angle_at (edge->arc.end, edge->arc.ratio);
    }
}

static const OrthoNurbs *
read_spline_edge (OrthoDwgObject *object)
{
  OrthoNurbs *nurbs = ortho_arena_new (object->arena, OrthoNurbs, 1);
  OrthoDwgBits *in = &object->data;
  OrthoVector *points;
  double *weights = NULL;
  bool rational;

  nurbs->degree = ortho_dwg_bl (in);
  rational = ortho_dwg_b (in);
  nurbs->periodic = ortho_dwg_b (in);
  nurbs->n_knots = ortho_dwg_count (object, 2);
  nurbs->n_controls = ortho_dwg_count (object, 128);
  nurbs->knots = ortho_dwg_doubles (object, nurbs->n_knots);
  nurbs->controls = points = ortho_arena_new (object->arena, OrthoVector, nurbs->n_controls);
  if (rational)
    nurbs->weights = weights = ortho_arena_new (object->arena, double, nurbs->n_controls);
  for (guint i = 0; i < nurbs->n_controls; i++)
    {
      points[i] = ortho_vector_at (ortho_dwg_2rd (in), 0);
      if (weights)
        weights[i] = ortho_dwg_bd (in);
    }

  if (object->version < ORTHO_DWG_2010 || !(nurbs->n_fit_points = ortho_dwg_count (object, 128)))
    return nurbs;
  nurbs->fit_points = points = ortho_arena_new (object->arena, OrthoVector, nurbs->n_fit_points);
  for (guint i = 0; i < nurbs->n_fit_points; i++)
    points[i] = ortho_vector_at (ortho_dwg_2rd (in), 0);
  nurbs->start_tangent = ortho_vector_at (ortho_dwg_2rd (in), 0);
  nurbs->end_tangent = ortho_vector_at (ortho_dwg_2rd (in), 0);
  return nurbs;
}

static void
read_edge (OrthoDwgObject *object, OrthoHatchEdge *edge)
{
  OrthoDwgBits *in = &object->data;
  guint kind = ortho_dwg_rc (in);

  switch (kind)
    {
    case EDGE_LINE:
      edge->kind = ORTHO_HATCH_EDGE_LINE;
      edge->line[0] = ortho_dwg_2rd (in);
      edge->line[1] = ortho_dwg_2rd (in);
      break;
    case EDGE_CIRCLE:
    case EDGE_ELLIPSE:
      read_arc_edge (in, edge, kind == EDGE_ELLIPSE);
      break;
    case EDGE_SPLINE:
      edge->kind = ORTHO_HATCH_EDGE_SPLINE;
      edge->spline = read_spline_edge (object);
      break;
    default:
      ortho_dwg_bits_fail (in);
    }
}

static void
read_polyline_edge (OrthoDwgObject *object, OrthoHatchEdge *edge)
{
  OrthoDwgBits *in = &object->data;
  bool curved = ortho_dwg_b (in);
  OrthoPoint *points;
  double *bulges;
  guint count;

  ortho_dwg_b (in); /* whether it is closed, as a loop always is */
  count = ortho_dwg_count (object, 128);
  points = ortho_arena_new (object->arena, OrthoPoint, count);
  bulges = curved ? ortho_arena_new (object->arena, double, count) : NULL;
  for (guint i = 0; i < count; i++)
    {
      points[i] = ortho_dwg_2rd (in);
      if (bulges)
        bulges[i] = ortho_dwg_bd (in);
    }
  *edge = (OrthoHatchEdge){ ORTHO_HATCH_EDGE_POLYLINE, .polyline = { points, bulges, count } };
}

static void
read_loop (OrthoDwgObject *object, OrthoHatchLoop *loop)
{
  guint flags = ortho_dwg_bl (&object->data);
  OrthoHatchEdge *edges;

  loop->external = flags & LOOP_EXTERNAL;
  loop->text_box = flags & LOOP_TEXT_BOX;
  loop->outermost = flags & LOOP_OUTERMOST;
  loop->open = flags & LOOP_OPEN;
  loop->n_edges = flags & LOOP_POLYLINE ? 1 : ortho_dwg_count (object, 16);
  loop->edges = edges = ortho_arena_new (object->arena, OrthoHatchEdge, loop->n_edges);

  if (flags & LOOP_POLYLINE)
    read_polyline_edge (object, edges);
  else
    for (guint i = 0; i < loop->n_edges; i++)
      read_edge (object, &edges[i]);
  ortho_dwg_bl (&object->data); /* the number of entities that it follows */
}

static void
read_pattern (OrthoDwgObject *object, OrthoHatch *hatch)
{
  OrthoDwgBits *in = &object->data;
  OrthoPatternLine *lines;

  hatch->pattern_angle = ortho_dwg_bd (in);
  hatch->pattern_scale = ortho_dwg_bd (in);
  ortho_dwg_b (in); /* whether it is doubled, which the lines show already */
  hatch->n_lines = ortho_dwg_expect (object, ortho_dwg_bs (in), 12);
  hatch->lines = lines = ortho_arena_new (object->arena, OrthoPatternLine, hatch->n_lines);
  for (guint i = 0; i < hatch->n_lines; i++)
    {
      lines[i].angle = ortho_dwg_bd (in);
      lines[i].base = ortho_dwg_2bd (in);
      lines[i].offset = ortho_dwg_2bd (in);
      lines[i].n_dashes = ortho_dwg_bs (in);
      lines[i].dashes = ortho_dwg_doubles (object, lines[i].n_dashes);
    }
}

gpointer
ortho_dwg_decode_hatch (OrthoDwgObject *object)
{
  OrthoHatch *hatch = ortho_dwg_new_entity (object, OrthoHatch, ORTHO_ENTITY_HATCH);
  OrthoDwgBits *in = &object->data;
  OrthoHatchLoop *loops;
  guint islands;

  hatch->fill_color = ORTHO_COLOR_NONE;
  hatch->pattern_scale = 1;
  if (object->version >= ORTHO_DWG_2004)
    hatch->gradient = read_gradient (object);
  hatch->elevation = ortho_dwg_bd (in);
  object->traits.extrusion = ortho_dwg_3bd (in);
  hatch->pattern_name = ortho_dwg_text (object);
  hatch->solid = ortho_dwg_b (in);
  ortho_dwg_b (in); /* associative */

  hatch->n_loops = ortho_dwg_count (object, 6);
  hatch->loops = loops = ortho_arena_new (object->arena, OrthoHatchLoop, hatch->n_loops);
  for (guint i = 0; i < hatch->n_loops && !ortho_dwg_failed (object); i++)
    read_loop (object, &loops[i]);

  islands = ortho_dwg_bs (in);
  hatch->islands = islands <= ORTHO_ISLANDS_IGNORED ? islands : ORTHO_ISLANDS_NESTED;
  ortho_dwg_bs (in); /* where the pattern came from */
  if (!hatch->solid)
    read_pattern (object, hatch);
  return hatch;
}
