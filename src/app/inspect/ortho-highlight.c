/* Two ways to make entities stand out: a few are traced over the picture in each frame, and many
 * are recoloured in the picture itself, by the workers that paint it. */
#include "ortho-count.h"
#include "ortho-inspector.h"

#define MAX_TRACED 1500 /* primitives of one item */
#define DIM_ALPHA 0x38
#define LIGHT_DELAY 90 /* ms that the pointer must rest before the picture is painted again */
#define LEAST_MARK 10  /* pixels */
#define SELECTED 0xff3584e4U

void
ortho_draw_segment (OrthoOverlay *overlay, const OrthoSegment *segment, OrthoPen pen)
{
  if (segment->kind == ORTHO_SEGMENT_LINE)
    ortho_overlay_line (overlay, segment->start, segment->end, pen);
  else
    {
      OrthoCurve curve = ortho_segment_borrow (segment);

      ortho_overlay_curve (overlay, &curve, NULL, pen);
    }
}

void
ortho_draw_plate (OrthoOverlay *overlay, OrthoPoint pixel, const char *text, bool filled)
{
  const OrthoPalette *palette = ortho_overlay_get_palette (overlay);
  OrthoTextLook look = { filled ? 0xffffffff : palette->text, 0, 13 };
  OrthoPoint size = ortho_overlay_measure_text (overlay, text, &look);
  OrthoPoint corner = ortho_point (round (pixel.x - size.x / 2), round (pixel.y - size.y / 2));
  OrthoBox plate = { corner.x - 7, corner.y - 3, corner.x + size.x + 7, corner.y + size.y + 3 };

  ortho_overlay_pixel_box (overlay, plate, 5, filled ? ORTHO_RGBA_MEASURE : palette->background,
                           (OrthoPen){ ORTHO_RGBA_MEASURE, 1 });
  ortho_overlay_pixel_text (overlay, corner, text, &look);
  ortho_overlay_reserve (overlay, plate);
}

void
ortho_draw_mark (OrthoOverlay *overlay, OrthoBox box, OrthoRgba color, bool strong)
{
  OrthoTransform to_pixels = ortho_camera_transform (ortho_overlay_get_camera (overlay));
  OrthoBox screen =
      ortho_box_grow (ortho_camera_pixel_box (ortho_overlay_get_camera (overlay)), 20);
  OrthoBox pixels = ortho_box_grow (ortho_transform_box (&to_pixels, box), 3);

  pixels = ortho_box_union (pixels, ortho_box_around (ortho_box_center (pixels), LEAST_MARK / 2.));
  pixels = ortho_box_intersection (pixels, screen);
  if (!ortho_box_is_empty (pixels))
    ortho_overlay_pixel_box (overlay, pixels, 3,
                             ortho_box_encloses (pixels, screen)
                                 ? 0
                                 : ortho_rgba_with_alpha (color, strong ? 0.25 : 0.14),
                             (OrthoPen){ color, strong ? 2.5F : 1 });
}

typedef struct
{
  OrthoOverlay *overlay;
  OrthoPen pen;
  guint count;
} Tracer;

static bool
trace_piece (const OrthoPiece *piece, gpointer data)
{
  Tracer *tracer = data;

  ortho_draw_segment (tracer->overlay, &piece->segment, tracer->pen);
  return ++tracer->count < 10 * MAX_TRACED;
}

static void
trace_text (Tracer *tracer, const OrthoPlacement *placement, const OrthoTextRun *run)
{
  OrthoTransform placed = ortho_transform_compose (&placement->transform, &run->transform);
  OrthoBox box = ortho_box_grow (ortho_text_run_box (run), 0.2);
  OrthoPoint corners[4];

  for (guint i = 0; i < 4; i++)
    corners[i] = ortho_box_corner (box, i);

  OrthoCurve curve = ortho_curve_polyline (corners, NULL, 4, true);

  if (!ortho_box_is_empty (box)
      && !ortho_placement_hides (placement,
                                 ortho_transform_point (&placed, ortho_box_center (box))))
    ortho_overlay_region (tracer->overlay, &(OrthoRegion){ &(OrthoLoop){ &curve, 1 }, 1 }, &placed,
                          ortho_rgba_with_alpha (tracer->pen.color, 0.25),
                          (OrthoPen){ tracer->pen.color, 1 });
}

static OrthoWalkStep
trace_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                 const OrthoResolved *resolved, gpointer data)
{
  Tracer *tracer = data;

  if (ortho_is_viewport (primitive))
    return ORTHO_WALK_SKIP;
  if (primitive->kind == ORTHO_PRIMITIVE_TEXT)
    trace_text (tracer, placement, primitive->text);
  else if (primitive->kind == ORTHO_PRIMITIVE_POINT
           && !(primitive->flags & ORTHO_PRIMITIVE_PLAIN_DOT))
    ortho_overlay_marker (tracer->overlay,
                          ortho_transform_point (&placement->transform, primitive->point),
                          ORTHO_MARKER_CIRCLE, LEAST_MARK, tracer->pen.color);
  else if (primitive->kind == ORTHO_PRIMITIVE_STROKE && !placement->clipped)
    ortho_overlay_curve (tracer->overlay, &primitive->stroke, &placement->transform, tracer->pen);
  else
    ortho_visit_pieces (placement, primitive, placement->window, trace_piece, tracer);
  return ++tracer->count < MAX_TRACED ? ORTHO_WALK_ON : ORTHO_WALK_STOP;
}

void
ortho_draw_item (const OrthoCell *cell, OrthoOverlay *overlay, const OrthoItem *item, OrthoPen pen)
{
  Tracer tracer = { overlay, pen };
  OrthoWalk walk = ortho_plain_walk (cell->visibility,
                                     ortho_camera_visible_box (ortho_overlay_get_camera (overlay)),
                                     trace_primitive, &tracer);
  guint count;
  const OrthoPrimitive *first = ortho_item_get_primitives (item, &count);

  /* Half of a large block traced would look like half of it chosen. */
  if (count && first->kind == ORTHO_PRIMITIVE_INSTANCE && !ortho_is_viewport (first)
      && ortho_instance_weight (first->instance) > MAX_TRACED / 2.)
    ortho_draw_mark (overlay, ortho_item_get_box (item), pen.color, false);
  else
    ortho_walk_placed (&walk, item->placement, item->entity);
}

/* Shared with the workers. */
typedef struct
{
  OrthoScene *scene;
  OrthoSpot spot; /* its tag is owned */
  OrthoItems *items;
  GHashTable *set;
} Tint;

typedef struct OrthoSpotlights
{
  OrthoInspector *inspector;
  Tint *spot, *selection;
  guint delay;
} OrthoSpotlights;

static void
clear_tint (gpointer data)
{
  Tint *tint = data;

  g_free ((char *) tint->spot.tag);
  g_clear_pointer (&tint->set, g_hash_table_unref);
  g_clear_pointer (&tint->items, ortho_items_unref);
  ortho_scene_unref (tint->scene);
}

static void
unref_tint (gpointer tint)
{
  g_atomic_rc_box_release_full (tint, clear_tint);
}

static Tint *
new_tint (OrthoInspector *inspector)
{
  Tint *tint = g_atomic_rc_box_new0 (Tint);

  tint->scene = ortho_scene_ref (ortho_page_get_scene (inspector->page));
  return tint;
}

static bool
is_chosen (const Tint *tint, const OrthoItem *item)
{
  if (tint->set)
    return g_hash_table_contains (tint->set, item);

  const OrthoEntity *entity = ortho_item_get_entity (item);

  return g_strcmp0 (ortho_entity_get_block_name (entity), tint->spot.block) == 0
         && g_str_equal (ortho_insert_get_attribute ((const OrthoInsert *) entity, tint->spot.tag),
                         tint->spot.value);
}

static bool
is_lit (const Tint *tint, const OrthoPlacement *placement, const OrthoPrimitive *primitive)
{
  if (tint->spot.layer)
    return ortho_is_on_layer (placement, primitive, tint->spot.layer);
  for (; placement; primitive = placement->instance, placement = placement->parent)
    {
      if (is_chosen (tint, &(OrthoItem){ placement, primitive->entity }))
        return true;
      if (placement == placement->viewport)
        break;
    }
  return false;
}

static OrthoRgba
recolor (const OrthoPlacement *placement, const OrthoPrimitive *primitive, OrthoRgba color,
         gpointer data)
{
  const Tint *tint = data;

  if (primitive->traits->color == ORTHO_COLOR_BACKGROUND)
    return color;
  if (is_lit (tint, placement, primitive))
    return tint->set ? SELECTED : ORTHO_RGBA_MARK;
  return tint->set ? color : (color & 0xffffff) | MIN (color >> 24, DIM_ALPHA) << 24;
}

static void
apply (OrthoSpotlights *self)
{
  Tint *tint = self->spot ? self->spot : self->selection;

  g_clear_handle_id (&self->delay, g_source_remove);
  ortho_canvas_set_tint (self->inspector->canvas,
                         tint ? &(OrthoTint){ recolor, tint, g_atomic_rc_box_acquire, unref_tint }
                              : NULL);
}

static void
on_delay_over (gpointer data)
{
  ((OrthoSpotlights *) data)->delay = 0;
  apply (data);
}

void
ortho_inspector_light (OrthoInspector *inspector, OrthoSpot spot)
{
  OrthoSpotlights *self = inspector->spotlights;
  OrthoSpot now = self->spot ? self->spot->spot : (OrthoSpot){ 0 };

  if (inspector->closed
      || (now.layer == spot.layer && now.block == spot.block && now.value == spot.value))
    return;
  g_clear_pointer (&self->spot, unref_tint);
  if (spot.layer || spot.block)
    {
      self->spot = new_tint (inspector);
      self->spot->spot = spot;
      self->spot->spot.tag = g_strdup (spot.tag);
    }
  g_clear_handle_id (&self->delay, g_source_remove);
  self->delay = g_timeout_add_once (LIGHT_DELAY, on_delay_over, self);
}

void
ortho_inspector_tint_items (OrthoInspector *inspector, OrthoItems *items, GHashTable *set)
{
  OrthoSpotlights *self = inspector->spotlights;

  if (!items && !self->selection)
    return;
  g_clear_pointer (&self->selection, unref_tint);
  if (items)
    {
      self->selection = new_tint (inspector);
      self->selection->items = ortho_items_ref (items);
      self->selection->set = g_hash_table_ref (set);
    }
  apply (self);
}

static void
put_out (OrthoSpotlights *self)
{
  if (!self->spot && !self->selection && !self->delay)
    return;
  g_clear_pointer (&self->spot, unref_tint);
  g_clear_pointer (&self->selection, unref_tint);
  apply (self);
}

void
ortho_highlight_attach (OrthoInspector *inspector)
{
  OrthoSpotlights *self = inspector->spotlights =
      ortho_inspector_add_part (inspector, sizeof *self, NULL);

  self->inspector = inspector;
  g_signal_connect_swapped (inspector->page, "scene-changed", G_CALLBACK (put_out), self);
  g_signal_connect_swapped (inspector->page, "closing", G_CALLBACK (put_out), self);
}
