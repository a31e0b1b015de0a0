#include "ortho-sketch.h"

static void
append (OrthoSketch *self, OrthoPoint point, bool starts)
{
  if (self->count == self->room)
    {
      self->room = MAX (32, 2 * self->room);
      self->vertices = g_renew (OrthoSketchVertex, self->vertices, self->room);
    }
  self->vertices[self->count++] = (OrthoSketchVertex){ .point = point, .starts = starts };
}

void
ortho_sketch_draw (OrthoSketch *self, OrthoPoint from, OrthoPoint to, double bulge)
{
  if (self->count == 0 || !ortho_point_equal (self->vertices[self->count - 1].point, from))
    append (self, from, true);
  self->vertices[self->count - 1].bulge = bulge;
  append (self, to, false);
}

void
ortho_sketch_transform (OrthoSketch *self, guint first, const OrthoTransform *transform)
{
  for (guint i = first; i < self->count; i++)
    self->vertices[i].point = ortho_transform_point (transform, self->vertices[i].point);
}

OrthoBox
ortho_sketch_box (const OrthoSketch *self)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (guint i = 0; i < self->count; i++)
    box = ortho_box_include (box, self->vertices[i].point);
  return box;
}

static OrthoCurve
stroke_to_curve (const OrthoSketchVertex *vertices, guint count, double scale, OrthoArena *arena)
{
  OrthoPoint *points = ortho_arena_new (arena, OrthoPoint, count);
  double *bulges = NULL;

  for (guint i = 0; i < count; i++)
    {
      points[i] = ortho_point_scale (vertices[i].point, scale);
      if (vertices[i].bulge == 0)
        continue;
      if (!bulges)
        bulges = ortho_arena_new (arena, double, count);
      bulges[i] = vertices[i].bulge;
    }
  return ortho_curve_polyline (points, bulges, count, false);
}

OrthoGlyph *
ortho_sketch_to_glyph (const OrthoSketch *self, double scale, OrthoArena *arena)
{
  OrthoGlyph *glyph = ortho_arena_new (arena, OrthoGlyph, 1);
  guint n_strokes = 0;

  for (guint i = 0; i < self->count; i++)
    n_strokes += self->vertices[i].starts;

  OrthoCurve *curves = ortho_arena_new (arena, OrthoCurve, n_strokes);

  *glyph =
      (OrthoGlyph){ .curves = curves, .advance = self->advance * scale, .box = ORTHO_BOX_EMPTY };
  for (guint first = 0, end = 1; first < self->count; end++)
    if (end == self->count || self->vertices[end].starts)
      {
        OrthoCurve *curve = &curves[glyph->n_curves++];

        *curve = stroke_to_curve (self->vertices + first, end - first, scale, arena);
        glyph->box = ortho_box_union (glyph->box, ortho_curve_box (curve, NULL));
        first = end;
      }
  return glyph;
}

void
ortho_sketch_clear (OrthoSketch *self)
{
  g_free (self->vertices);
  *self = (OrthoSketch){ 0 };
}
