/* Choosing entities: by a point, by a box, or by likeness. */
#include "ortho-contact.h"
#include "ortho-flatten.h"
#include "ortho-items.h"

#define MAX_HITS 24 /* that one place steps through */
#define MAX_SIMILAR 4000000

/* In radii, how far away the inside of these counts as being: a line on them comes first. */
#define TEXT_DISTANCE 0.6
#define FILL_DISTANCE 1.0

typedef struct
{
  double distance;
  OrthoItem item;
} Hit;

typedef struct
{
  OrthoPoint point;
  double radius;
  double distance;     /* of the primitive at hand */
  OrthoItems *touched; /* owns the placements of the hits */
  Hit hits[MAX_HITS + 1];
  guint n_hits;
} Picker;

static bool
measure_piece (const OrthoPiece *piece, gpointer data)
{
  Picker *picker = data;
  double distance = ortho_segment_distance (&piece->segment, picker->point, NULL);

  picker->distance = MIN (picker->distance, distance);
  return true;
}

static bool
region_contains (const OrthoRegion *region, const OrthoPlacement *placement, OrthoPoint point,
                 double tolerance)
{
  OrthoFlattener flattener = { placement->transform, tolerance,
                               ortho_box_around (point, tolerance) };
  g_auto (OrthoOutline) outline = { 0 };

  ortho_flatten_region (&flattener, region, &outline);
  return ortho_outline_contains (&outline, point);
}

static bool
text_contains (const OrthoTextRun *run, const OrthoPlacement *placement, OrthoPoint point,
               double margin)
{
  OrthoTransform placed = ortho_transform_compose (&placement->transform, &run->transform), inverse;

  return ortho_transform_invert (&placed, &inverse)
         && ortho_box_contains (
             ortho_box_grow (ortho_text_run_box (run), margin / ortho_transform_stretch (&placed)),
             ortho_transform_point (&inverse, point));
}

static double
get_half_width (const OrthoPlacement *placement, const OrthoBand *band)
{
  double width = band->width;

  for (guint i = 0; band->widths && i < 2 * band->spine.count; i++)
    width = MAX (width, band->widths[i]);
  return width / 2 * ortho_transform_stretch (&band->plane) * placement->stretch;
}

/* To the inside of whatever has one. */
static double
get_inner_distance (const Picker *picker, const OrthoPlacement *placement,
                    const OrthoPrimitive *primitive)
{
  const OrthoRegion *region = NULL;

  if (primitive->kind == ORTHO_PRIMITIVE_POINT)
    return ortho_point_distance (ortho_transform_point (&placement->transform, primitive->point),
                                 picker->point);
  if (primitive->kind == ORTHO_PRIMITIVE_TEXT
      && text_contains (primitive->text, placement, picker->point, picker->radius / 2))
    return TEXT_DISTANCE * picker->radius;
  if (primitive->kind == ORTHO_PRIMITIVE_FILL)
    region = &primitive->fill->region;
  else if (primitive->kind == ORTHO_PRIMITIVE_IMAGE)
    region = &primitive->image->clip.region;
  return region && region_contains (region, placement, picker->point, picker->radius)
             ? FILL_DISTANCE * picker->radius
             : INFINITY;
}

static OrthoWalkStep
pick_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                const OrthoResolved *resolved, gpointer data)
{
  Picker *picker = data;
  double width =
      primitive->kind == ORTHO_PRIMITIVE_BAND ? get_half_width (placement, primitive->band) : 0;
  guint place;

  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
    return ORTHO_WALK_ON;
  picker->distance = INFINITY;
  ortho_visit_pieces (placement, primitive,
                      ortho_box_around (picker->point, picker->radius + width), measure_piece,
                      picker);
  if (picker->distance <= picker->radius + width)
    picker->distance = primitive->kind == ORTHO_PRIMITIVE_FILL ? FILL_DISTANCE * picker->radius
                                                               : MAX (0, picker->distance - width);
  else if (!ortho_placement_hides (placement, picker->point))
    picker->distance = get_inner_distance (picker, placement, primitive);
  else
    return ORTHO_WALK_ON;

  /* Among equals, what is drawn later lies on top. */
  for (place = picker->n_hits; place > 0 && picker->hits[place - 1].distance >= picker->distance;)
    place--;
  if (picker->distance > picker->radius || place == MAX_HITS)
    return ORTHO_WALK_ON;
  ortho_items_add (picker->touched, placement, primitive->entity);
  memmove (picker->hits + place + 1, picker->hits + place, (picker->n_hits - place) * sizeof (Hit));
  picker->hits[place] =
      (Hit){ picker->distance, *ortho_items_get (picker->touched, picker->touched->list->len - 1) };
  picker->n_hits = MIN (picker->n_hits + 1, MAX_HITS);
  return ORTHO_WALK_ON;
}

/* Adds the references around @item and then itself. Returns whether its own parts are of
 * interest, which those of a dimension are not. */
static bool
add_from_outside (OrthoItems *items, OrthoItem item)
{
  const OrthoPlacement *placement = item.placement;

  if (placement->parent && placement != placement->viewport
      && !add_from_outside (items, (OrthoItem){ placement->parent, placement->instance->entity }))
    return false;
  if (ortho_items_find (items, &item) < 0)
    ortho_items_add (items, item.placement, item.entity);
  return ortho_item_get_entity (&item)->type == ORTHO_ENTITY_INSERT;
}

OrthoItems *
ortho_pick (OrthoVisibility *visibility, const OrthoSheet *sheet, OrthoPoint point, double radius)
{
  g_autoptr (OrthoItems) touched = ortho_items_new (visibility, sheet);
  OrthoItems *items = ortho_items_new (visibility, sheet);
  Picker picker = { .point = point, .radius = radius, .touched = touched };
  OrthoWalk walk =
      ortho_plain_walk (visibility, ortho_box_around (point, radius), pick_primitive, &picker);

  walk.budget = ORTHO_POINTER_BUDGET;
  walk.budget_for_each = true;
  ortho_walk (&walk, sheet->group);
  for (guint i = 0; i < picker.n_hits; i++)
    add_from_outside (items, picker.hits[i].item);
  return items;
}

typedef struct
{
  OrthoItems *items;
  OrthoTransform to_box;
  OrthoBox box, window;
  bool touching;
} BoxPicker;

/* False once it does. */
static bool
stays_out_of_box (const OrthoPiece *piece, gpointer data)
{
  const BoxPicker *picker = data;
  OrthoSegment segment = piece->segment, side;
  OrthoCrossing crossings[ORTHO_MAX_CONTACTS];

  ortho_segment_transform (&segment, &picker->to_box);
  if (ortho_box_contains (picker->box, segment.start))
    return false;
  for (guint i = 0; i < 4; i++)
    {
      ortho_segment_init_bulge (&side, ortho_box_corner (picker->box, i),
                                ortho_box_corner (picker->box, (i + 1) % 4), 0);
      if (ortho_segment_cross (&side, &segment, 0, crossings))
        return false;
    }
  return true;
}

static bool
touches_box (BoxPicker *picker, const OrthoPlacement *placement, const OrthoPrimitive *primitive)
{
  if (primitive->kind != ORTHO_PRIMITIVE_TEXT && primitive->kind != ORTHO_PRIMITIVE_POINT)
    return !ortho_visit_pieces (placement, primitive, picker->window, stays_out_of_box, picker);

  OrthoTransform to_box = ortho_transform_compose (&picker->to_box, &placement->transform);

  return ortho_box_overlaps (picker->box, ortho_primitive_box (primitive, &to_box))
         && !ortho_placement_hides (
             placement, ortho_box_center (ortho_primitive_box (primitive, &placement->transform)));
}

static bool
lies_in_box (const BoxPicker *picker, const OrthoItem *item)
{
  OrthoPlacement turned = *item->placement;

  turned.transform = ortho_transform_compose (&picker->to_box, &turned.transform);
  if (ortho_item_get_entity (item)->type == ORTHO_ENTITY_RAY
      || ortho_item_get_entity (item)->type == ORTHO_ENTITY_XLINE)
    return false;
  if (ortho_box_encloses (picker->box, ortho_item_get_box (&(OrthoItem){ &turned, item->entity })))
    return true;

  OrthoBox tight = ortho_item_get_tight_box (item, picker->items->visibility, &picker->to_box);

  return !ortho_box_is_empty (tight) && ortho_box_encloses (picker->box, tight);
}

static OrthoWalkStep
pick_in_box (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
             const OrthoResolved *resolved, gpointer data)
{
  BoxPicker *picker = data;
  OrthoItem item = ortho_item_get_outermost (&(OrthoItem){ placement, primitive->entity });
  guint count = picker->items->list->len;

  if (ortho_is_viewport (primitive))
    return ORTHO_WALK_ON;
  if ((count && ortho_item_equal (ortho_items_get (picker->items, count - 1), &item))
      || (!picker->touching && item.placement == placement && !lies_in_box (picker, &item)))
    return ORTHO_WALK_SKIP;
  if (touches_box (picker, placement, primitive))
    ortho_items_add (picker->items, item.placement, item.entity);
  return ORTHO_WALK_ON;
}

OrthoItems *
ortho_pick_within (OrthoVisibility *visibility, const OrthoSheet *sheet,
                   const OrthoTransform *to_box, OrthoBox box, bool touching)
{
  BoxPicker picker = { ortho_items_new (visibility, sheet), *to_box, box, .touching = touching };
  OrthoTransform to_sheet;

  if (!ortho_transform_invert (to_box, &to_sheet))
    return picker.items;
  picker.window = ortho_transform_box (&to_sheet, box);

  OrthoWalk walk = ortho_plain_walk (visibility, picker.window, pick_in_box, &picker);

  walk.budget = ORTHO_POINTER_BUDGET;
  walk.budget_for_each = true;
  ortho_walk (&walk, sheet->group);
  return picker.items;
}

typedef struct
{
  const OrthoLayer *layer;
  const char *block; /* compared by address */
  guint type, depth;
} Likeness;

static Likeness
get_likeness (const OrthoItem *item)
{
  const OrthoEntity *entity = ortho_item_get_entity (item);
  Likeness likeness = { ortho_item_get_layer (item), ortho_entity_get_block_name (entity),
                        entity->type };

  for (const OrthoPlacement *at = item->placement; at->parent && at != at->viewport;
       at = at->parent)
    likeness.depth++;
  return likeness;
}

static guint
hash_likeness (gconstpointer key)
{
  const Likeness *likeness = key;

  return (likeness->layer->record.index * 67 + likeness->type) * 67 + likeness->depth
         + g_direct_hash (likeness->block);
}

static gboolean
equal_likeness (gconstpointer a, gconstpointer b)
{
  const Likeness *first = a, *second = b;

  return first->layer == second->layer && first->block == second->block
         && first->type == second->type && first->depth == second->depth;
}

typedef struct
{
  OrthoItems *items;
  GHashTable *wanted; /* of Likeness */
  guint depth;        /* of the deepest */
} SimilarPicker;

static OrthoWalkStep
pick_if_similar (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                 const OrthoResolved *resolved, gpointer data)
{
  SimilarPicker *picker = data;
  Likeness likeness = get_likeness (&(OrthoItem){ placement, primitive->entity });

  if (ortho_is_viewport (primitive))
    return ORTHO_WALK_ON;
  if (g_hash_table_contains (picker->wanted, &likeness)
      && !(placement->clipped
           && ortho_placement_hides (placement, ortho_box_center (ortho_primitive_box (
                                                    primitive, &placement->transform)))))
    ortho_items_add (picker->items, placement, primitive->entity);
  if (picker->items->list->len >= MAX_SIMILAR)
    return ORTHO_WALK_STOP;
  return likeness.depth < picker->depth ? ORTHO_WALK_ON : ORTHO_WALK_SKIP;
}

OrthoItems *
ortho_pick_similar (OrthoVisibility *visibility, const OrthoItems *examples)
{
  g_autoptr (GHashTable) wanted =
      g_hash_table_new_full (hash_likeness, equal_likeness, g_free, NULL);
  SimilarPicker picker = { ortho_items_new (visibility, examples->sheet), wanted };
  OrthoWalk walk = ortho_plain_walk (visibility, ORTHO_BOX_ALL, pick_if_similar, &picker);

  for (guint i = 0; i < examples->list->len; i++)
    {
      Likeness likeness = get_likeness (ortho_items_get (examples, i));

      picker.depth = MAX (picker.depth, likeness.depth);
      g_hash_table_add (wanted, g_memdup2 (&likeness, sizeof likeness));
    }
  walk.budget = 25 * ORTHO_POINTER_BUDGET;
  walk.budget_for_each = true;
  ortho_walk (&walk, examples->sheet->group);
  return picker.items;
}
