#include "ortho-layers.h"

#define MAX_ITEMS_ENTERED 1000

guint *
ortho_count_layer_entities (const OrthoScene *scene)
{
  guint *counts = g_new0 (guint, scene->layers->len);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < scene->groups->len; i++)
    {
      const OrthoGroup *group = scene->groups->pdata[i];

      /* The picture of a dimension is part of the dimension. */
      if (g_ascii_strncasecmp (group->block->record.name, "*D", 2) == 0
          || !g_hash_table_add (seen, (gpointer) group->block))
        continue;
      for (const OrthoPrimitive *at = group->primitives;
           group->count && at < group->primitives + group->count; at++)
        if (at == group->primitives || at[-1].entity != at->entity
            || at[-1].traits->layer != at->traits->layer)
          counts[at->traits->layer->record.index]++;
    }
  return counts;
}

bool
ortho_is_on_layer (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                   const OrthoLayer *layer)
{
  for (; placement->parent && placement != placement->viewport; placement = placement->parent)
    {
      if (primitive->traits->layer == layer && layer->record.index != 0)
        return true;
      primitive = placement->instance;
    }
  return primitive->traits->layer == layer;
}

OrthoVisibility *
ortho_layers_show (const OrthoVisibility *visibility, const bool *chosen, bool shown)
{
  OrthoScene *scene = ortho_visibility_get_scene (visibility);
  g_autofree guint8 *states =
      g_memdup2 (ortho_visibility_get_states (visibility), scene->layers->len);

  for (guint i = 0; i < scene->layers->len; i++)
    if (chosen[i])
      states[i] = shown ? ORTHO_LAYER_SHOWN : ORTHO_LAYER_FROZEN;
  return ortho_visibility_new (scene, states);
}

OrthoVisibility *
ortho_layers_isolate (const OrthoVisibility *visibility, const bool *chosen)
{
  OrthoScene *scene = ortho_visibility_get_scene (visibility);
  g_autofree guint8 *states =
      g_memdup2 (ortho_visibility_get_states (visibility), scene->layers->len);

  for (guint i = 0; i < scene->layers->len; i++)
    states[i] = chosen[i] ? ORTHO_LAYER_SHOWN : MAX (states[i], ORTHO_LAYER_OFF);
  return ortho_visibility_new (scene, states);
}

static OrthoWalkStep
flag_layer (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
            const OrthoResolved *resolved, gpointer data)
{
  if (primitive->kind != ORTHO_PRIMITIVE_INSTANCE
      && !(primitive->flags & ORTHO_PRIMITIVE_PLAIN_DOT))
    ((bool *) data)[resolved->layer->record.index] = true;
  return ortho_is_viewport (primitive) ? ORTHO_WALK_SKIP : ORTHO_WALK_ON;
}

bool *
ortho_items_flag_layers (const OrthoItems *items)
{
  bool *flags = g_new0 (bool, ortho_visibility_get_scene (items->visibility)->layers->len);
  OrthoWalk walk = ortho_plain_walk (items->visibility, ORTHO_BOX_ALL, flag_layer, flags);

  walk.budget = ORTHO_POINTER_BUDGET;
  walk.budget_for_each = true;
  for (guint i = 0; i < items->list->len; i++)
    {
      const OrthoItem *item = ortho_items_get (items, i);

      flags[ortho_item_get_layer (item)->record.index] = true;
      if (i < MAX_ITEMS_ENTERED)
        ortho_walk_placed (&walk, item->placement, item->entity);
    }
  return flags;
}

static OrthoLayerState
get_state_in_file (const OrthoLayer *layer)
{
  return layer->frozen ? ORTHO_LAYER_FROZEN : layer->off ? ORTHO_LAYER_OFF : ORTHO_LAYER_SHOWN;
}

OrthoLayerChanges
ortho_layer_changes_from_visibility (const OrthoVisibility *visibility)
{
  const GPtrArray *layers = ortho_visibility_get_scene (visibility)->layers;
  const guint8 *states = ortho_visibility_get_states (visibility);
  OrthoLayerChanges changes;

  for (guint state = 0; state < G_N_ELEMENTS (changes.names); state++)
    {
      g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

      for (guint i = 0; i < layers->len; i++)
        if (states[i] == state && state != get_state_in_file (layers->pdata[i]))
          g_strv_builder_add (names, ((const OrthoLayer *) layers->pdata[i])->record.name);
      changes.names[state] = g_strv_builder_end (names);
    }
  return changes;
}

OrthoVisibility *
ortho_layer_changes_apply (const OrthoLayerChanges *self, OrthoScene *scene)
{
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint8 *states = g_new (guint8, scene->layers->len);

  for (guint state = 0; state < G_N_ELEMENTS (self->names); state++)
    for (GStrv name = self->names[state]; name && *name; name++)
      g_hash_table_insert (changed, *name, GUINT_TO_POINTER (state));
  for (guint i = 0; i < scene->layers->len; i++)
    {
      const OrthoLayer *layer = scene->layers->pdata[i];
      gpointer state;

      states[i] = g_hash_table_lookup_extended (changed, layer->record.name, NULL, &state)
                      ? GPOINTER_TO_UINT (state)
                      : get_state_in_file (layer);
    }
  return ortho_visibility_new (scene, states);
}

guint
ortho_layer_changes_count (const OrthoLayerChanges *self)
{
  guint count = 0;

  for (guint state = 0; state < G_N_ELEMENTS (self->names); state++)
    count += self->names[state] ? g_strv_length (self->names[state]) : 0;
  return count;
}

void
ortho_layer_changes_clear (OrthoLayerChanges *self)
{
  for (guint state = 0; state < G_N_ELEMENTS (self->names); state++)
    g_clear_pointer (&self->names[state], g_strfreev);
}
