#include "ortho-describe.h"

#include "ortho-flatten.h"

#include <glib/gi18n-lib.h>

#define MAX_VERTICES 200 /* that are listed */
#define MAX_VALUE_CHARS 20000
#define MAX_NESTED_LOOPS 2000
#define EXACT_DECIMALS 8

static OrthoTransform
get_to_model (const OrthoItem *item)
{
  OrthoTransform to_model =
      ortho_viewport_to_model (ortho_placement_get_viewport (item->placement));

  return item->placement->viewport == item->placement
             ? ORTHO_TRANSFORM_IDENTITY
             : ortho_transform_compose (&to_model, &item->placement->transform);
}

/* With its gaps bridged. */
static double
get_loop_area (const OrthoLoop *loop)
{
  OrthoPoint pole = { 0 }, last = { 0 };
  OrthoSegment segment;
  double area = 0;
  bool started = false;

  for (const OrthoCurve *curve = loop->curves; curve < loop->curves + loop->n_curves; curve++)
    for (guint i = 0; i < ortho_curve_n_segments (curve); i++)
      {
        ortho_curve_get_segment (curve, i, &segment);
        if (!started)
          pole = last = segment.start;
        started = true;
        area += ortho_segment_area (&segment, pole)
                + ortho_point_cross (ortho_point_sub (last, pole),
                                     ortho_point_sub (segment.start, pole))
                      / 2;
        last = segment.end;
      }
  return fabs (area);
}

/* A loop inside an odd number of others is a hole. */
static double
get_region_area (const OrthoRegion *region)
{
  g_autofree OrthoBox *boxes = g_new (OrthoBox, region->n_loops);
  g_auto (OrthoOutline) outline = { 0 };
  double area = 0;

  if (region->n_loops > MAX_NESTED_LOOPS)
    return 0;
  for (guint i = 0; i < region->n_loops; i++)
    boxes[i] = ortho_region_box (&(OrthoRegion){ &region->loops[i], 1 }, NULL);
  for (guint i = 0; i < region->n_loops; i++)
    {
      const OrthoLoop *loop = &region->loops[i];
      OrthoSegment first;

      if (!loop->n_curves || !ortho_curve_n_segments (loop->curves))
        continue;
      ortho_curve_get_segment (loop->curves, 0, &first);

      OrthoPoint probe = ortho_segment_at (&first, 0.37);
      double tolerance = 1e-7 * ortho_box_span (boxes[i]);
      OrthoFlattener flattener = { ORTHO_TRANSFORM_IDENTITY, tolerance,
                                   ortho_box_around (probe, tolerance) };

      ortho_outline_reset (&outline);
      for (guint j = 0; j < region->n_loops && tolerance > 0; j++)
        if (j != i && ortho_box_encloses (boxes[j], boxes[i]))
          ortho_flatten_region (&flattener, &(OrthoRegion){ &region->loops[j], 1 }, &outline);
      area +=
          ortho_outline_contains (&outline, probe) ? -get_loop_area (loop) : get_loop_area (loop);
    }
  return area;
}

/* The curve of a stroke or a band, or NULL. Adds a band's plane to @transform. */
static const OrthoCurve *
get_curve (const OrthoPrimitive *primitive, OrthoTransform *transform)
{
  if (primitive->kind != ORTHO_PRIMITIVE_BAND)
    return primitive->kind == ORTHO_PRIMITIVE_STROKE ? &primitive->stroke : NULL;
  *transform = ortho_transform_compose (transform, &primitive->band->plane);
  return &primitive->band->spine;
}

static bool
is_closed (const OrthoCurve *curve)
{
  return curve->closed
         || (curve->kind != ORTHO_CURVE_ARC && curve->count > 2
             && ortho_point_distance (curve->points[0], curve->points[curve->count - 1])
                    <= 1e-9
                           * ortho_point_distance (curve->points[0],
                                                   curve->points[curve->count / 2]));
}

OrthoTotals
ortho_item_get_totals (const OrthoItem *item)
{
  OrthoTotals totals = { 0 };
  guint count;
  const OrthoPrimitive *primitives = ortho_item_get_primitives (item, &count);

  for (const OrthoPrimitive *at = primitives; count && at < primitives + count; at++)
    {
      OrthoTransform transform = get_to_model (item);
      const OrthoCurve *curve = get_curve (at, &transform);
      double area = at->kind == ORTHO_PRIMITIVE_FILL ? get_region_area (&at->fill->region)
                    : curve && is_closed (curve)     ? get_loop_area (&(OrthoLoop){ curve, 1 })
                                                     : 0;

      if (ortho_is_annotation (item->placement, at))
        continue;
      totals.length += curve ? ortho_curve_length (curve, &transform) : 0;

      /* The backdrop of a hatch, or the outline of a fill, covers the same area again. */
      totals.area = fmax (totals.area, area * fabs (ortho_transform_determinant (&transform)));
    }
  return totals;
}

char *
ortho_item_get_title (const OrthoItem *item)
{
  const OrthoEntity *entity = ortho_item_get_entity (item);
  const char *block = ortho_entity_get_block_name (entity);

  return g_strconcat (ortho_entity_type_name (entity), block ? " " : NULL, block, NULL);
}

typedef struct
{
  GArray *rows;
  OrthoUnits units;
  OrthoTransform to_model;
} Table;

/* Takes @value. */
static void
take (Table *table, const char *name, char *value)
{
  OrthoProperty row = { g_strdup (name), value };

  if (value && g_utf8_strlen (value, -1) > MAX_VALUE_CHARS)
    memcpy (g_utf8_offset_to_pointer (value, MAX_VALUE_CHARS - 3), "…", sizeof "…");
  g_array_append_val (table->rows, row);
}

static void
add (Table *table, const char *name, const char *value)
{
  if (value && *value)
    take (table, name, g_strdup (value));
}

static void
add_length (Table *table, const char *name, double length)
{
  take (table, name, ortho_units_format_length (&table->units, length));
}

/* To the last digit that a file holds, in drawing units. */
static char *
format_exactly (OrthoPoint point)
{
  g_autofree char *x = ortho_format_number (point.x, EXACT_DECIMALS),
                  *y = ortho_format_number (point.y, EXACT_DECIMALS);

  return g_strdup_printf (C_ ("point", "%s, %s"), x, y);
}

static void
add_point (Table *table, const char *name, OrthoPoint point)
{
  take (table, name, format_exactly (point));
}

static void
add_direction (Table *table, const char *name, OrthoPoint direction)
{
  take (table, name, ortho_format_angle (ortho_angle_wrap (ortho_point_angle (direction))));
}

static void
describe_arc (Table *table, const OrthoSegment *segment, bool closed)
{
  OrthoPoint u = segment->arc.u, v = segment->arc.v;
  double major =
      atan2 (2 * ortho_point_dot (u, v), ortho_point_dot (u, u) - ortho_point_dot (v, v)) / 2;
  OrthoArc centred = { { 0, 0 }, u, v };

  add_point (table, _ ("Centre"), segment->arc.center);
  if (ortho_arc_is_circular (&segment->arc))
    {
      add_length (table, _ ("Radius"), ortho_point_length (u));
      add_length (table, _ ("Diameter"), 2 * ortho_point_length (u));
      if (!closed)
        take (table, _ ("Sweep"), ortho_format_angle (fabs (segment->arc.sweep)));
      return;
    }
  add_length (table, _ ("Major radius"), ortho_point_length (ortho_arc_at_angle (&centred, major)));
  add_length (table, _ ("Minor radius"),
              ortho_point_length (ortho_arc_at_angle (&centred, major + G_PI_2)));
  add_direction (table, _ ("Rotation"), ortho_arc_at_angle (&centred, major));
}

static void
describe_vertices (Table *table, const OrthoCurve *curve, const OrthoTransform *transform)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (curve->count, MAX_VERTICES); i++)
    {
      g_autofree char *point = format_exactly (ortho_transform_point (transform, curve->points[i]));
      g_autofree char *bulge = curve->bulges && curve->bulges[i] != 0
                                   ? ortho_format_number (curve->bulges[i], EXACT_DECIMALS)
                                   : NULL;

      g_string_append_printf (list, "%s%s", i ? "\n" : "", point);
      if (bulge)
        g_string_append_printf (list, " (%s %s)", _ ("bulge"), bulge);
    }
  take (table, _ ("Vertices"), g_strdup_printf ("%u", curve->count));
  g_string_append (list, curve->count > MAX_VERTICES ? "\n…" : "");
  take (table, _ ("Points"), g_string_free (list, FALSE));
}

static void
describe_curve (Table *table, const OrthoPrimitive *primitive)
{
  OrthoTransform transform = table->to_model;
  const OrthoCurve *curve = get_curve (primitive, &transform);
  guint count = curve ? ortho_curve_n_segments (curve) : 0;
  OrthoSegment first, last;

  if (!count)
    return;
  ortho_curve_get_segment (curve, 0, &first);
  ortho_curve_get_segment (curve, count - 1, &last);
  ortho_segment_transform (&first, &transform);
  ortho_segment_transform (&last, &transform);
  if (count == 1 && first.kind == ORTHO_SEGMENT_ARC)
    describe_arc (table, &first, curve->closed);
  if (primitive->kind == ORTHO_PRIMITIVE_BAND && !primitive->band->widths)
    add_length (table, C_ ("of a line", "Width"),
                primitive->band->width * ortho_transform_stretch (&transform));
  if (curve->kind != ORTHO_CURVE_ARC && count > 1)
    add (table, _ ("Closed"), is_closed (curve) ? _ ("Yes") : _ ("No"));
  if (curve->kind == ORTHO_CURVE_POLYLINE && count > 1)
    describe_vertices (table, curve, &transform);
  else if (!curve->closed)
    {
      add_point (table, _ ("Start"), first.start);
      add_point (table, _ ("End"), last.end);
    }
  if (count == 1 && first.kind == ORTHO_SEGMENT_LINE)
    {
      add_point (table, "Δx, Δy", ortho_point_sub (first.end, first.start));
      add_direction (table, _ ("Angle"), ortho_point_sub (first.end, first.start));
    }
}

static void
describe_reference (Table *table, const OrthoInsert *insert)
{
  OrthoSpace own = ortho_space_from_extrusion (insert->entity.traits->extrusion);
  OrthoPoint position = ortho_vector_xy (ortho_space_point (&own, insert->position));

  add_point (table, _ ("Position"), ortho_transform_point (&table->to_model, position));
  add_point (table, _ ("Scale"), ortho_vector_xy (insert->scale));
  take (table, _ ("Rotation"), ortho_format_angle (ortho_angle_wrap (insert->rotation)));
  if (insert->extras && (insert->extras->columns > 1 || insert->extras->rows > 1))
    take (table, _ ("Array"),
          g_strdup_printf ("%u × %u", insert->extras->columns, insert->extras->rows));
  add (table, _ ("External file"), insert->block->xref_path);
  for (guint i = 0; insert->extras && i < MIN (insert->extras->n_attributes, MAX_VERTICES); i++)
    {
      const OrthoAttribute *attribute = insert->extras->attributes[i];

      if (i == 0)
        take (table, _ ("Attributes"), NULL);
      take (table, attribute->tag,
            g_strdup (attribute->mtext ? attribute->mtext->text : attribute->text.text));
    }
}

static void
describe_texts (Table *table, const OrthoPrimitive *primitives, guint count, bool with_geometry)
{
  for (const OrthoPrimitive *at = primitives; count && at < primitives + MIN (count, MAX_VERTICES);
       at++)
    if (at->kind == ORTHO_PRIMITIVE_INSTANCE && !ortho_is_viewport (at) && !with_geometry
        && count == 1)
      {
        const OrthoGroup *picture = at->instance->group;

        for (guint i = 0; i < MIN (picture->count, MAX_VERTICES); i++)
          if (picture->primitives[i].kind == ORTHO_PRIMITIVE_TEXT)
            add (table, _ ("Text"), picture->primitives[i].text->caption);
      }
    else if (at->kind == ORTHO_PRIMITIVE_TEXT && at->text->caption)
      {
        OrthoTransform placed = ortho_transform_compose (&table->to_model, &at->text->transform);

        add (table, _ ("Text"), at->text->caption);
        if (!with_geometry)
          continue;
        add_point (table, _ ("Position"), placed.origin);
        add_length (table, _ ("Text height"),
                    fabs (ortho_point_cross (ortho_point_unit (placed.x_axis), placed.y_axis)));
        add_direction (table, _ ("Rotation"), placed.x_axis);
      }
}

static void
describe_geometry (Table *table, const OrthoItem *item)
{
  const OrthoEntity *entity = ortho_item_get_entity (item);
  guint count;
  const OrthoPrimitive *primitives = ortho_item_get_primitives (item, &count);

  switch (entity->type)
    {
    case ORTHO_ENTITY_INSERT:
      describe_reference (table, (const OrthoInsert *) entity);
      break;
    case ORTHO_ENTITY_TEXT:
    case ORTHO_ENTITY_ATTDEF:
      describe_texts (table, primitives, count, true);
      add (table, _ ("Style"), ((const OrthoText *) entity)->style->record.name);
      break;
    case ORTHO_ENTITY_MTEXT:
      describe_texts (table, primitives, count, true);
      add (table, _ ("Style"), ((const OrthoMText *) entity)->style->record.name);
      break;
    case ORTHO_ENTITY_DIMENSION:
      describe_texts (table, primitives, count, false);
      add (table, _ ("Style"), ((const OrthoDimension *) entity)->style->record.name);
      break;
    case ORTHO_ENTITY_HATCH:
    case ORTHO_ENTITY_MPOLYGON:
      add (table, _ ("Pattern"), ((const OrthoHatch *) entity)->pattern_name);
      break;
    case ORTHO_ENTITY_IMAGE:
      add (table, _ ("External file"), ((const OrthoImage *) entity)->path);
      break;
    case ORTHO_ENTITY_POINT:
      add_point (
          table, _ ("Position"),
          ortho_transform_point (&table->to_model,
                                 ortho_vector_xy (((const OrthoPointEntity *) entity)->position)));
      take (table, "z",
            ortho_format_number (((const OrthoPointEntity *) entity)->position.z, EXACT_DECIMALS));
      break;
    default:
      if (count == 1)
        describe_curve (table, primitives);
      describe_texts (table, primitives, count, false);
    }
  if (entity->type == ORTHO_ENTITY_LINE
      && (((const OrthoLine *) entity)->z[0] != 0 || ((const OrthoLine *) entity)->z[1] != 0))
    add_point (
        table, "z",
        ortho_point (((const OrthoLine *) entity)->z[0], ((const OrthoLine *) entity)->z[1]));
  if ((entity->type == ORTHO_ENTITY_LWPOLYLINE || entity->type == ORTHO_ENTITY_POLYLINE)
      && ((const OrthoPolyline *) entity)->elevation != 0)
    take (table, "z",
          ortho_format_number (((const OrthoPolyline *) entity)->elevation, EXACT_DECIMALS));
}

static char *
format_color (OrthoColor color)
{
  return ORTHO_COLOR_KIND (color) == ORTHO_COLOR_INDEX
             ? g_strdup_printf ("%u, #%06X", ORTHO_COLOR_VALUE (color), ortho_color_to_rgb (color))
             : g_strdup_printf ("#%06X", ORTHO_COLOR_VALUE (color));
}

/* Takes @value, which came from the layer or the block if one of the flags says so. */
static void
take_inherited (Table *table, const char *name, char *value, bool by_layer, bool by_block)
{
  g_autofree char *own = value;

  take (table, name,
        by_layer   ? g_strdup_printf (_ ("By layer (%s)"), own)
        : by_block ? g_strdup (_ ("By block"))
                   : g_strdup (own));
}

static void
describe_traits (Table *table, const OrthoItem *item)
{
  const OrthoEntity *entity = ortho_item_get_entity (item);
  const OrthoTraits *traits = entity->traits;
  const OrthoLayer *layer = ortho_item_get_layer (item);
  guint linetype = traits->linetype->record.index;
  int weight = traits->lineweight == ORTHO_BY_LAYER ? layer->lineweight : traits->lineweight;
  g_autoptr (GString) blocks = g_string_new (NULL);

  for (const OrthoPlacement *at = item->placement; at->parent && at != at->viewport;
       at = at->parent)
    {
      const char *name =
          ortho_entity_get_block_name (ortho_group_get_entity (at->parent->group, at->instance));

      g_string_prepend (blocks, blocks->len ? " › " : "");
      g_string_prepend (blocks, name ? name : "");
    }
  add (table, _ ("Type"), ortho_entity_type_name (entity));
  add (table, _ ("Block"), ortho_entity_get_block_name (entity));
  add (table, _ ("Inside"), blocks->str);
  if (entity->handle)
    take (table, _ ("Handle"), ortho_format_handle (entity->handle));
  add (table, _ ("Layer"), layer->record.name);
  take_inherited (
      table, _ ("Colour"),
      format_color (traits->color == ORTHO_COLOR_BY_LAYER ? layer->color : traits->color),
      traits->color == ORTHO_COLOR_BY_LAYER, traits->color == ORTHO_COLOR_BY_BLOCK);
  take_inherited (
      table, _ ("Linetype"),
      g_strdup (
          (linetype == ORTHO_LINETYPE_BY_LAYER ? layer->linetype : traits->linetype)->record.name),
      linetype == ORTHO_LINETYPE_BY_LAYER, linetype == ORTHO_LINETYPE_BY_BLOCK);
  if (weight >= 0)
    take_inherited (table, _ ("Lineweight"), g_strdup_printf ("%.2f mm", weight / 100.),
                    traits->lineweight == ORTHO_BY_LAYER, false);
}

static void
describe_totals (Table *table, OrthoTotals totals, bool several)
{
  if (totals.length > 0)
    add_length (table, several ? _ ("Total length") : _ ("Length"), totals.length);
  if (totals.area > 0)
    take (table, several ? _ ("Total area") : _ ("Area"),
          ortho_units_format_area (&table->units, totals.area));
}

static void
describe_one (Table *table, const OrthoItem *item, const OrthoVisibility *visibility)
{
  const char *extended = ortho_drawing_get_extended_data (item->placement->group->drawing,
                                                          ortho_item_get_entity (item));
  OrthoTransform from_sheet =
      ortho_viewport_to_model (ortho_placement_get_viewport (item->placement));
  OrthoBox box = ortho_item_get_tight_box (item, visibility, &from_sheet);

  describe_traits (table, item);
  take (table, _ ("Geometry"), NULL);
  describe_totals (table, ortho_item_get_totals (item), false);
  if (ortho_box_size (box).x > 0 && ortho_box_size (box).y > 0
      && ortho_item_get_entity (item)->type > ORTHO_ENTITY_ARC)
    {
      g_autofree char *width = ortho_units_format_length (&table->units, box.x1 - box.x0);
      g_autofree char *height = ortho_units_format_length (&table->units, box.y1 - box.y0);

      take (table, _ ("Extent"), g_strconcat (width, " × ", height, NULL));
    }
  describe_geometry (table, item);
  if (extended)
    {
      take (table, _ ("Extended Data"), NULL);
      take (table, "", g_strchomp (g_strdup (extended)));
    }
}

static bool
is_on_paper (const OrthoItems *items, const OrthoItem *item)
{
  return items->sheet != ortho_visibility_get_scene (items->visibility)->sheets
         && !item->placement->viewport;
}

static void
describe_several (Table *table, const OrthoItems *items, OrthoJob *job)
{
  guint counts[ORTHO_N_ENTITY_TYPES] = { 0 }, on_paper = 0;
  const OrthoEntity *examples[ORTHO_N_ENTITY_TYPES];
  const OrthoLayer *layer = ortho_item_get_layer (ortho_items_get (items, 0));
  OrthoTotals totals = { 0 };

  for (guint i = 0; i < items->list->len && (i % 1024 || !ortho_job_is_cancelled (job, NULL)); i++)
    {
      const OrthoItem *item = ortho_items_get (items, i);
      const OrthoEntity *entity = ortho_item_get_entity (item);
      OrthoTotals own = ortho_item_get_totals (item);

      counts[entity->type]++;
      examples[entity->type] = entity;
      on_paper += is_on_paper (items, item);
      layer = layer && layer == ortho_item_get_layer (item) ? layer : NULL;
      totals = (OrthoTotals){ totals.length + own.length, totals.area + own.area };
    }
  take (table, _ ("Entities"), g_strdup_printf ("%u", items->list->len));
  add (table, _ ("Layer"), layer ? layer->record.name : _ ("Several"));

  /* Lengths on the paper and in the model do not add up. */
  if (on_paper == 0 || on_paper == items->list->len)
    describe_totals (table, totals, true);
  take (table, _ ("By Type"), NULL);
  for (guint type = 0; type < ORTHO_N_ENTITY_TYPES; type++)
    if (counts[type])
      take (table,
            type == ORTHO_ENTITY_OTHER ? _ ("Other") : ortho_entity_type_name (examples[type]),
            g_strdup_printf ("%u", counts[type]));
}

static void
clear_property (gpointer data)
{
  g_free (((OrthoProperty *) data)->name);
  g_free (((OrthoProperty *) data)->value);
}

GArray *
ortho_describe (const OrthoItems *items, const OrthoUnits *units, OrthoJob *job)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (OrthoProperty));

  g_array_set_clear_func (rows, clear_property);
  if (items->list->len == 0)
    return g_steal_pointer (&rows);

  const OrthoItem *first = ortho_items_get (items, 0);
  Table table = { rows, is_on_paper (items, first) ? ortho_units_of_paper (items->sheet) : *units,
                  get_to_model (first) };

  if (items->list->len == 1)
    describe_one (&table, first, items->visibility);
  else
    describe_several (&table, items, job);
  return ortho_job_is_cancelled (job, NULL) ? NULL : g_steal_pointer (&rows);
}

char *
ortho_properties_to_text (const GArray *properties)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < properties->len; i++)
    {
      const OrthoProperty *row = &g_array_index (properties, OrthoProperty, i);

      if (row->value)
        g_string_append_printf (text, "%s\t%s\n", row->name, row->value);
    }
  return g_string_free (text, FALSE);
}
