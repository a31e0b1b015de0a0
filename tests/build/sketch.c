#include "sketch.h"

#include "ortho-flatten.h"

/* How near a point must be to a stroke to lie on it. */
#define REACH 1e-3

Sketch
sketch_begin (void)
{
  OrthoDrawing *drawing = ortho_drawing_new ();

  return (Sketch){ drawing, drawing->model_space, ortho_drawing_default_traits (drawing) };
}

void
sketch_clear (Sketch *self)
{
  g_clear_pointer (&self->visibility, ortho_visibility_unref);
  g_clear_pointer (&self->scene, ortho_scene_unref);
  g_clear_pointer (&self->drawing, ortho_drawing_unref);
  ortho_arena_clear (&self->arena);
}

gpointer
sketch_add_copy (Sketch *self, OrthoEntityType type, gconstpointer entity, gsize size)
{
  OrthoEntity *copy = ortho_arena_copy (&self->arena, entity, size);
  OrthoBlock *block = self->block;
  guint count = block->n_entities++;

  *copy = (OrthoEntity){ ortho_arena_copy (&self->arena, &self->traits, sizeof self->traits),
                         ++self->last_handle, type };

  /* The list doubles whenever its length is a power of two. */
  if ((count & (count - 1)) == 0)
    {
      const OrthoEntity **list = ortho_arena_new (&self->arena, const OrthoEntity *, 2 * count + 1);

      for (guint i = 0; i < count; i++)
        list[i] = block->entities[i];
      block->entities = list;
    }
  block->entities[count] = copy;
  return copy;
}

void
sketch_line (Sketch *self, double x0, double y0, double x1, double y1)
{
  sketch_add (self, LINE, OrthoLine, .ends = { { x0, y0 }, { x1, y1 } });
}

OrthoInsert *
sketch_insert (Sketch *self, const OrthoBlock *block, double x, double y)
{
  return sketch_add (self, INSERT, OrthoInsert, .block = block, .position = { x, y, 0 },
                     .scale = { 1, 1, 1 });
}

OrthoBlock *
sketch_open_block (Sketch *self, const char *name)
{
  self->block = ortho_drawing_ensure (self->drawing, ORTHO_TABLE_BLOCKS, name);
  self->block->record.declared = true;
  return self->block;
}

void
sketch_close_block (Sketch *self)
{
  self->block = self->drawing->model_space;
}

const OrthoGroup *
sketch_build (Sketch *self, const OrthoSceneOptions *options)
{
  g_clear_pointer (&self->visibility, ortho_visibility_unref);
  g_clear_pointer (&self->scene, ortho_scene_unref);
  self->scene = ortho_scene_new (self->drawing, options, NULL);
  self->visibility = ortho_visibility_new (self->scene, NULL);
  return self->scene->sheets[0].group;
}

static bool
passes_through (const OrthoOutline *outline, OrthoPoint point)
{
  OrthoBox near = ortho_box_grow (ortho_box_between (point, point), REACH);

  for (guint i = 1; i < outline->n_points; i++)
    {
      double from = 0, to = 1;

      if (ortho_box_clip_line (near, outline->points[i - 1],
                               ortho_point_sub (outline->points[i], outline->points[i - 1]), &from,
                               &to))
        return true;
    }
  return false;
}

static OrthoWalkStep
stop_at_ink (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
             const OrthoResolved *resolved, gpointer data)
{
  OrthoPoint point = *(const OrthoPoint *) data;
  OrthoFlattener flattener = { placement->transform, REACH / 10, ORTHO_BOX_ALL };
  g_auto (OrthoOutline) outline = { 0 };
  bool covers = false;

  if (primitive->kind == ORTHO_PRIMITIVE_STROKE)
    {
      ortho_flatten_curve (&flattener, &primitive->stroke, &outline);
      covers = passes_through (&outline, point);
    }
  else if (primitive->kind == ORTHO_PRIMITIVE_FILL)
    {
      ortho_flatten_region (&flattener, &primitive->fill->region, &outline);
      covers = ortho_outline_contains (&outline, point);
    }
  return covers && !ortho_placement_hides (placement, point) ? ORTHO_WALK_STOP : ORTHO_WALK_ON;
}

bool
sketch_has_ink (const Sketch *self, guint sheet, double x, double y)
{
  OrthoPoint point = { x, y };
  OrthoWalk walk = { .visibility = self->visibility,
                     .transform = ORTHO_TRANSFORM_IDENTITY,
                     .window = ortho_box_grow (ortho_box_between (point, point), REACH),
                     .data = &point,
                     .primitive = stop_at_ink };

  return !ortho_walk (&walk, self->scene->sheets[sheet].group);
}

OrthoRemark
sketch_find_remark (const Sketch *self, const char *words)
{
  g_autoptr (GArray) remarks = ortho_report_list (self->scene->report);

  for (guint i = 0; i < remarks->len; i++)
    if (strstr (g_array_index (remarks, OrthoRemark, i).message, words))
      return g_array_index (remarks, OrthoRemark, i);
  return (OrthoRemark){ 0 };
}

void
sketch_assert_extents (const Sketch *self, OrthoBox expected)
{
  OrthoBox box = ortho_visible_extents (self->visibility, self->scene->sheets[0].group, NULL);

  g_assert_cmpfloat_with_epsilon (box.x0, expected.x0, 1e-6);
  g_assert_cmpfloat_with_epsilon (box.y0, expected.y0, 1e-6);
  g_assert_cmpfloat_with_epsilon (box.x1, expected.x1, 1e-6);
  g_assert_cmpfloat_with_epsilon (box.y1, expected.y1, 1e-6);
}
