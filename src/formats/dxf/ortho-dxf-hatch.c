/* ortho-dxf-hatch.c: HATCH and MPOLYGON. The counts that the file states are not relied on: each
 * loop, edge and pattern line is told by the group code that starts it. */
#include "ortho-dxf-private.h"

enum
{
  EXTERNAL = 1,
  POLYLINE = 2,
  TEXT_BOX = 8,
  OUTERMOST = 16,
  OPEN = 32
};
enum
{
  EDGE_LINE = 1,
  EDGE_CIRCULAR,
  EDGE_ELLIPTICAL,
  EDGE_SPLINE
};

/* False for a kind of edge that is not known. */
static bool
read_edge (DxfReader *reader, OrthoHatchEdge *edge)
{
  int kind = dxf_integer (reader, 72, 0);
  OrthoNurbs *nurbs;

  switch (kind)
    {
    case EDGE_LINE:
      edge->kind = ORTHO_HATCH_EDGE_LINE;
      edge->line[0] = dxf_point (reader, 10);
      edge->line[1] = dxf_point (reader, 11);
      return true;

    case EDGE_CIRCULAR:
    case EDGE_ELLIPTICAL:
      edge->kind = ORTHO_HATCH_EDGE_ARC;
      edge->arc.center = dxf_point (reader, 10);
      edge->arc.major_axis = kind == EDGE_CIRCULAR ? ortho_point (dxf_real (reader, 40, 0), 0)
                                                   : dxf_point (reader, 11);
      edge->arc.ratio = kind == EDGE_CIRCULAR ? 1 : dxf_real (reader, 40, 1);
      edge->arc.start = dxf_angle (reader, 50);
      edge->arc.end = dxf_real (reader, 51, 360) * ORTHO_DEGREE;
      edge->arc.clockwise = !dxf_integer (reader, 73, 1);
      return true;

    case EDGE_SPLINE:
      edge->kind = ORTHO_HATCH_EDGE_SPLINE;
      edge->spline = nurbs = ortho_arena_new (&reader->arena, OrthoNurbs, 1);
      nurbs->degree = dxf_integer (reader, 94, 3);
      nurbs->periodic = dxf_integer (reader, 74, 0);
      dxf_read_nurbs (reader, nurbs, 42);
      return true;

    default:
      return false;
    }
}

static void
read_loop (DxfReader *reader, DxfSpan span, bool always_polyline, OrthoHatchLoop *loop)
{
  int flags = dxf_tag_integer (span.begin);
  OrthoHatchEdge *edges;
  DxfSpan part;

  loop->external = flags & EXTERNAL;
  loop->outermost = flags & OUTERMOST;
  loop->text_box = flags & TEXT_BOX;
  loop->open = flags & OPEN;

  if (always_polyline || (flags & POLYLINE))
    {
      OrthoPolyline polyline = { 0 };

      dxf_focus (reader, span);
      dxf_read_bulged_points (reader, &polyline);
      loop->edges = edges = ortho_arena_new (&reader->arena, OrthoHatchEdge, 1);
      loop->n_edges = 1;
      *edges = (OrthoHatchEdge){ ORTHO_HATCH_EDGE_POLYLINE,
                                 .polyline = { polyline.points, polyline.bulges, polyline.count } };
      return;
    }

  loop->edges = edges = ortho_arena_new (&reader->arena, OrthoHatchEdge, dxf_span_count (span, 72));
  while (dxf_span_split (&span, 72, &part))
    {
      dxf_focus (reader, part);
      loop->n_edges += read_edge (reader, &edges[loop->n_edges]);
    }
}

static void
read_pattern (DxfReader *reader, DxfSpan rest, OrthoHatch *hatch)
{
  OrthoPatternLine *line;
  DxfSpan part;

  hatch->n_lines = dxf_span_count (rest, 53);
  hatch->lines = line = ortho_arena_new (&reader->arena, OrthoPatternLine, hatch->n_lines);
  for (; dxf_span_split (&rest, 53, &part); line++)
    {
      dxf_focus (reader, part);
      line->angle = dxf_angle (reader, 53);
      line->base = ortho_point (dxf_real (reader, 43, 0), dxf_real (reader, 44, 0));
      line->offset = ortho_point (dxf_real (reader, 45, 0), dxf_real (reader, 46, 0));
      line->dashes = dxf_reals (reader, 49, &line->n_dashes);
    }
}

static const OrthoHatchGradient *
read_gradient (DxfReader *reader, DxfSpan rest)
{
  OrthoHatchGradient *gradient;
  DxfSpan part;

  dxf_focus (reader, rest);
  if (!dxf_integer (reader, 450, 0))
    return NULL;
  gradient = ortho_arena_new (&reader->arena, OrthoHatchGradient, 1);
  gradient->name = dxf_string (reader, 470);
  gradient->angle = dxf_real (reader, 460, 0);
  gradient->shift = dxf_real (reader, 461, 0);
  gradient->tint = dxf_real (reader, 462, 0);
  gradient->one_color = dxf_integer (reader, 452, 0);
  for (int i = 0; i < 2; i++)
    {
      if (dxf_span_split (&rest, 463, &part))
        dxf_focus (reader, part);
      gradient->colors[i] = dxf_color (reader, 63, 421, ORTHO_COLOR_FOREGROUND);
    }
  return gradient;
}

void
dxf_read_hatch (DxfReader *reader, OrthoEntity *entity)
{
  static const guint codes_after_loops[] = { 75, 76, 78, 98, 450 };
  OrthoHatch *hatch = (OrthoHatch *) entity;
  bool is_polygon = entity->type == ORTHO_ENTITY_MPOLYGON;
  DxfSpan loops = dxf_from (reader, dxf_find (reader, 91) ? 91 : 92),
          gradient = dxf_from (reader, 450), tail = loops, part;
  int islands = dxf_integer (reader, 75, 0);
  OrthoHatchLoop *loop;

  hatch->pattern_name = dxf_string (reader, 2);
  hatch->elevation = dxf_real (reader, 30, reader->elevation);
  hatch->solid =
      dxf_integer (reader, is_polygon ? 71 : 70, dxf_tag_is (dxf_find (reader, 2), "SOLID"));
  hatch->islands = CLAMP (islands, ORTHO_ISLANDS_NESTED, ORTHO_ISLANDS_IGNORED);
  hatch->pattern_angle = dxf_angle (reader, 52);
  hatch->pattern_scale = dxf_real (reader, 41, 1);
  hatch->fill_color = ORTHO_COLOR_NONE;

  for (guint i = 0; i < G_N_ELEMENTS (codes_after_loops); i++)
    {
      const DxfTag *tag = dxf_find (reader, codes_after_loops[i]);

      if (tag && tag > loops.begin && tag < loops.end)
        loops.end = tag;
    }
  tail.begin = loops.end;

  hatch->n_loops = dxf_span_count (loops, 92);
  hatch->loops = loop = ortho_arena_new (&reader->arena, OrthoHatchLoop, hatch->n_loops);
  while (dxf_span_split (&loops, 92, &part))
    read_loop (reader, part, is_polygon, loop++);

  if (is_polygon)
    {
      dxf_focus (reader, (DxfSpan){ tail.begin, MAX (tail.begin, gradient.begin) });
      hatch->offset = dxf_point (reader, 11);
      hatch->fill_color = dxf_color (reader, 63, 421, ORTHO_COLOR_BY_LAYER);
    }
  read_pattern (reader, tail, hatch);
  hatch->gradient = read_gradient (reader, gradient);
}
