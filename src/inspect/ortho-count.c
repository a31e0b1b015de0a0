/* Blocks are never expanded. Copies of a group that inherit the same layer and are stretched
 * alike form a batch, which is walked once and then multiplied. Groups are taken from the
 * outside in, so a batch is complete by the time it is walked. */
#include "ortho-count.h"

#include "ortho-csv.h"
#include "ortho-items.h"

#include <glib/gi18n-lib.h>

/* Primitives to walk in stretched batches and in clipped copies, before estimating instead. */
#define MAX_EFFORT 1e7

typedef struct
{
  const OrthoLayer *layer;
  double shear, height; /* with the x axis scaled to (1, 0), the y axis is this, rounded */
  OrthoTransform shape;
  OrthoResolved inherited;
  double copies;
  double scale; /* summed over the copies */
} Batch;

typedef struct
{
  OrthoCount *count;
  const guint8 *states;
  GHashTable **batches; /* for each group, a set of Batch; or NULL */
  GHashTable *blocks;   /* a set of OrthoBlockCount */
  GHashTable *tags;
  double *lengths; /* by layer */
  double effort;
  const Batch *batch; /* at hand */
  double length;      /* of the primitive at hand */
} Counter;

static guint
hash_batch (gconstpointer key)
{
  const Batch *batch = key;

  return batch->layer->record.index * 8191 + g_double_hash (&batch->shear) * 31
         + g_double_hash (&batch->height);
}

static gboolean
equal_batches (gconstpointer a, gconstpointer b)
{
  const Batch *first = a, *second = b;

  return first->layer == second->layer && first->shear == second->shear
         && first->height == second->height;
}

static guint
hash_block (gconstpointer key)
{
  const OrthoBlockCount *block = key;

  return g_str_hash (block->name) * 31 + g_str_hash (block->value);
}

static gboolean
equal_blocks (gconstpointer a, gconstpointer b)
{
  const OrthoBlockCount *first = a, *second = b;

  return g_str_equal (first->name, second->name) && g_str_equal (first->value, second->value);
}

const char *
ortho_insert_get_attribute (const OrthoInsert *insert, const char *tag)
{
  for (guint i = 0; tag && insert->extras && i < insert->extras->n_attributes; i++)
    {
      const OrthoAttribute *attribute = insert->extras->attributes[i];

      if (g_ascii_strcasecmp (attribute->tag, tag) == 0)
        return attribute->mtext ? attribute->mtext->text : attribute->text.text;
    }
  return "";
}

static void
count_reference (Counter *counter, const OrthoGroup *group, const OrthoPrimitive *primitive,
                 const OrthoLayer *layer)
{
  const OrthoInsert *insert = (const OrthoInsert *) ortho_group_get_entity (group, primitive);
  OrthoBlockCount key = { ortho_entity_get_block_name (&insert->entity) }, *row;

  if (!key.name || counter->states[layer->record.index] != ORTHO_LAYER_SHOWN)
    return;
  key.value = ortho_insert_get_attribute (insert, counter->count->tag);
  row = g_hash_table_lookup (counter->blocks, &key);
  if (!row)
    g_hash_table_add (counter->blocks, row = g_memdup2 (&key, sizeof key));
  row->copies = fmin (
      row->copies + counter->batch->copies * ortho_instance_count_copies (primitive->instance),
      DBL_MAX);
  for (guint i = 0; insert->extras && i < insert->extras->n_attributes; i++)
    g_hash_table_add (counter->tags, (gpointer) insert->extras->attributes[i]->tag);
}

static void
add_to_batch (Counter *counter, const OrthoPlacement *placement, const OrthoInstance *instance,
              const OrthoResolved *resolved)
{
  OrthoTransform map = ortho_transform_compose (&placement->transform, &instance->transform);
  GHashTable **batches = &counter->batches[instance->group->number];
  double scale = ortho_transform_stretch (&map);
  Batch key = { resolved->layer, 0, 1, ORTHO_TRANSFORM_IDENTITY, *resolved }, *batch;

  if (!*batches)
    *batches = g_hash_table_new_full (hash_batch, equal_batches, g_free, NULL);
  if (!ortho_transform_is_conformal (&map) && counter->effort > MAX_EFFORT)
    {
      counter->count->approximate = true;
      scale = (ortho_point_length (map.x_axis) + ortho_point_length (map.y_axis)) / 2;
    }
  else if (!ortho_transform_is_conformal (&map))
    {
      double square = fmax (ortho_point_dot (map.x_axis, map.x_axis), 1e-24 * scale * scale);

      key.shear = round (ortho_point_dot (map.x_axis, map.y_axis) / square * 1e12) + 0.0;
      key.height = round (ortho_point_dot (map.y_axis, map.y_axis) / square * 1e12) + 2;
      key.shape = (OrthoTransform){ ortho_point_scale (map.x_axis, 1 / scale),
                                    ortho_point_scale (map.y_axis, 1 / scale) };
    }
  batch = g_hash_table_lookup (*batches, &key);
  if (!batch)
    {
      g_hash_table_add (*batches, batch = g_memdup2 (&key, sizeof key));
      counter->effort += key.height == 1 ? 0 : instance->group->count + 100;
    }
  batch->copies += counter->batch->copies * ortho_instance_count_copies (instance);
  batch->scale += counter->batch->scale * ortho_instance_count_copies (instance) * scale;
}

static bool
add_piece (const OrthoPiece *piece, gpointer data)
{
  ((Counter *) data)->length += ortho_segment_length (&piece->segment);
  return true;
}

static OrthoWalkStep
count_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                 const OrthoResolved *resolved, gpointer data)
{
  Counter *counter = data;

  if (ortho_is_linework (placement, primitive))
    {
      counter->length = 0;
      ortho_visit_pieces (placement, primitive, ORTHO_BOX_ALL, add_piece, counter);
      counter->lengths[resolved->layer->record.index] += counter->length * counter->batch->scale;
    }
  if (primitive->kind != ORTHO_PRIMITIVE_INSTANCE || ortho_is_viewport (primitive)
      || ortho_is_annotation (placement, primitive)
      || ortho_box_is_empty (primitive->instance->group->box))
    return ORTHO_WALK_SKIP;

  const OrthoInstance *instance = primitive->instance;
  double weight = ortho_instance_weight (instance);

  if (!placement->clipped
      || !ortho_placement_hides (
          placement, ortho_box_center (ortho_primitive_box (primitive, &placement->transform))))
    count_reference (counter, placement->group, primitive, resolved->layer);

  /* What a clip leaves differs from copy to copy. */
  if (placement->clipped)
    return ORTHO_WALK_ON;
  if (instance->extras && instance->extras->clip)
    {
      if (counter->effort + weight <= MAX_EFFORT)
        {
          counter->effort += weight;
          return ORTHO_WALK_ON;
        }
      counter->count->approximate = true;
    }
  add_to_batch (counter, placement, instance, resolved);
  return ORTHO_WALK_SKIP;
}

/* No walk meets a block that draws nothing, such as one that only carries attributes. */
static void
count_empty_references (Counter *counter, const OrthoGroup *group)
{
  for (const OrthoPrimitive *at = group->primitives;
       group->count && at < group->primitives + group->count; at++)
    if (at->kind == ORTHO_PRIMITIVE_INSTANCE && ortho_box_is_empty (at->instance->group->box))
      count_reference (counter, group, at,
                       at->traits->layer->record.index ? at->traits->layer : counter->batch->layer);
}

static void
count_batch (Counter *counter, const OrthoWalk *walk, const OrthoGroup *group, const Batch *batch,
             bool is_sheet)
{
  OrthoPlacement placement = { .group = group,
                               .transform = batch->shape,
                               .stretch = 1,
                               .window = ORTHO_BOX_ALL,
                               .inherited = batch->inherited };

  counter->batch = batch;
  if (is_sheet)
    ortho_walk (walk, group);
  else
    ortho_walk_placed (walk, &placement, ORTHO_ALL_ENTITIES);
  count_empty_references (counter, group);
}

static int
compare_blocks (gconstpointer a, gconstpointer b)
{
  const OrthoBlockCount *first = a, *second = b;
  int order = g_ascii_strcasecmp (first->name, second->name);

  return order ? order : strcmp (first->value, second->value);
}

static int
compare_layers (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (((const OrthoLayerLength *) a)->layer->record.name,
                             ((const OrthoLayerLength *) b)->layer->record.name);
}

static int
compare_tags (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
list_results (const Counter *counter)
{
  OrthoCount *count = counter->count;
  GHashTableIter iter;
  gpointer key;

  for (g_hash_table_iter_init (&iter, counter->blocks); g_hash_table_iter_next (&iter, &key, NULL);)
    g_array_append_vals (count->blocks, key, 1);
  for (g_hash_table_iter_init (&iter, counter->tags); g_hash_table_iter_next (&iter, &key, NULL);)
    g_ptr_array_add (count->tags, key);
  for (guint i = 0; i < count->scene->layers->len; i++)
    if (counter->lengths[i] > 0)
      g_array_append_val (count->layers,
                          ((OrthoLayerLength){ count->scene->layers->pdata[i],
                                               fmin (counter->lengths[i], DBL_MAX) }));
  g_array_sort (count->blocks, compare_blocks);
  g_array_sort (count->layers, compare_layers);
  g_ptr_array_sort (count->tags, compare_tags);
}

OrthoCount *
ortho_count_new (const OrthoVisibility *visibility, const OrthoSheet *sheet, const char *tag,
                 OrthoJob *job)
{
  OrthoScene *scene = ortho_visibility_get_scene (visibility);
  g_autoptr (OrthoCount) self = g_new0 (OrthoCount, 1);
  g_autofree GHashTable **batches = g_new0 (GHashTable *, scene->groups->len);
  g_autofree double *lengths = g_new0 (double, scene->layers->len);
  g_autoptr (GHashTable) blocks = g_hash_table_new_full (hash_block, equal_blocks, g_free, NULL);
  g_autoptr (GHashTable) tags = g_hash_table_new (g_str_hash, g_str_equal);
  Counter counter = {
    self, ortho_visibility_get_states (visibility), batches, blocks, tags, lengths
  };
  OrthoWalk walk = ortho_plain_walk (visibility, ORTHO_BOX_ALL, count_primitive, &counter);
  Batch whole = { .layer = scene->layers->pdata[0], .copies = 1, .scale = 1 };

  *self = (OrthoCount){ ortho_scene_ref (scene), g_strdup (tag),
                        g_array_new (FALSE, FALSE, sizeof (OrthoBlockCount)),
                        g_array_new (FALSE, FALSE, sizeof (OrthoLayerLength)), g_ptr_array_new () };
  count_batch (&counter, &walk, sheet->group, &whole, true);
  for (guint i = sheet->group->number; i-- > 0;)
    {
      g_autoptr (GHashTable) of_group = batches[i];
      GHashTableIter iter;
      gpointer batch;

      if (!of_group)
        continue;
      g_hash_table_iter_init (&iter, of_group);
      while (g_hash_table_iter_next (&iter, &batch, NULL) && !ortho_job_is_cancelled (job, NULL))
        count_batch (&counter, &walk, scene->groups->pdata[i], batch, false);
    }
  list_results (&counter);
  return ortho_job_is_cancelled (job, NULL) ? NULL : g_steal_pointer (&self);
}

void
ortho_count_free (OrthoCount *self)
{
  g_array_unref (self->blocks);
  g_array_unref (self->layers);
  g_ptr_array_unref (self->tags);
  g_free (self->tag);
  ortho_scene_unref (self->scene);
  g_free (self);
}

char *
ortho_count_to_csv (const OrthoCount *self, const OrthoUnits *units)
{
  GString *csv = ortho_csv_new (_ ("Kind"), _ ("Name"), self->tag ? self->tag : _ ("Attribute"),
                                _ ("Quantity"), _ ("Unit"), NULL);

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const OrthoBlockCount *row = &g_array_index (self->blocks, OrthoBlockCount, i);

      ortho_csv_add_text (csv, _ ("Block"));
      ortho_csv_add_text (csv, row->name);
      ortho_csv_add_text (csv, row->value);
      ortho_csv_add_number (csv, row->copies);
      ortho_csv_add_text (csv, "");
      ortho_csv_end_row (csv);
    }
  for (guint i = 0; i < self->layers->len; i++)
    {
      const OrthoLayerLength *row = &g_array_index (self->layers, OrthoLayerLength, i);

      ortho_csv_add_text (csv, _ ("Layer"));
      ortho_csv_add_text (csv, row->layer->record.name);
      ortho_csv_add_text (csv, "");
      ortho_csv_add_number (csv, row->length * ortho_units_get_factor (units));
      ortho_csv_add_text (csv, units->unit ? ortho_unit_get_symbol (units->unit) : "");
      ortho_csv_end_row (csv);
    }
  return g_string_free (csv, FALSE);
}
