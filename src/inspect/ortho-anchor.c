#include "ortho-anchor.h"

static char *
describe_likeness (const OrthoEntity *entity)
{
  return g_strconcat (ortho_entity_type_name (entity), " ", entity->traits->layer->record.name,
                      NULL);
}

OrthoAnchor
ortho_anchor_at (OrthoPoint point, const OrthoItem *item)
{
  OrthoAnchor anchor = { point };

  if (!item)
    return anchor;

  OrthoItem outermost = ortho_item_get_outermost (item);
  const OrthoPrimitive *viewport = ortho_placement_get_viewport (outermost.placement);
  OrthoBox box = ortho_item_get_box (&outermost);
  OrthoPoint size = ortho_box_size (box);

  anchor.entity = ortho_item_get_entity (&outermost)->handle;
  anchor.viewport = viewport ? viewport->instance->extras->viewport->entity.handle : 0;
  anchor.likeness = describe_likeness (ortho_item_get_entity (&outermost));
  anchor.share = ortho_point (size.x > 0 ? (point.x - box.x0) / size.x : 0,
                              size.y > 0 ? (point.y - box.y0) / size.y : 0);

  /* Nothing to hold on to: no handle, or a place far along an endless line. */
  if ((viewport && !anchor.viewport)
      || !ortho_box_contains (ortho_box_grow (box, ortho_box_span (box)), point))
    anchor.entity = 0;
  return anchor;
}

/* Replaces each value of @wanted, whose keys point to handles, with that entity's index plus 1. */
static void
find_entities (const OrthoBlock *block, GHashTable *wanted)
{
  gpointer key;

  for (guint i = 0; i < block->n_entities && g_hash_table_size (wanted); i++)
    if (g_hash_table_lookup_extended (wanted, &block->entities[i]->handle, &key, NULL))
      g_hash_table_insert (wanted, key, GUINT_TO_POINTER (i + 1));
}

static const OrthoPrimitive *
find_viewport (const OrthoSheet *sheet, OrthoHandle handle)
{
  for (guint i = 0; i < sheet->group->count; i++)
    if (ortho_is_viewport (&sheet->group->primitives[i])
        && sheet->group->primitives[i].instance->extras->viewport->entity.handle == handle)
      return &sheet->group->primitives[i];
  return NULL;
}

static bool
follow (OrthoAnchor *anchor, const OrthoSheet *sheet, const OrthoGroup *group, guint entity)
{
  const OrthoPrimitive *viewport =
      anchor->viewport ? find_viewport (sheet, anchor->viewport) : NULL;
  OrthoPlacement placement = { .group = group,
                               .transform = viewport ? viewport->instance->transform
                                                     : ORTHO_TRANSFORM_IDENTITY };
  OrthoBox box = ortho_item_get_box (&(OrthoItem){ &placement, entity });
  g_autofree char *likeness = describe_likeness (group->block->entities[entity]);

  if ((anchor->viewport && !viewport) || ortho_box_is_empty (box)
      || g_strcmp0 (likeness, anchor->likeness) != 0)
    return false;
  anchor->point = ortho_point (box.x0 + anchor->share.x * (box.x1 - box.x0),
                               box.y0 + anchor->share.y * (box.y1 - box.y0));
  return true;
}

void
ortho_anchors_follow (GPtrArray *anchors, const OrthoScene *scene, const OrthoSheet *sheet)
{
  for (int in_viewport = 0; in_viewport < 2; in_viewport++)
    {
      const OrthoGroup *group = in_viewport ? scene->sheets[0].group : sheet->group;
      g_autoptr (GHashTable) wanted = g_hash_table_new (g_int64_hash, g_int64_equal);
      g_autoptr (GPtrArray) chosen = g_ptr_array_new ();

      for (guint i = 0; i < anchors->len; i++)
        {
          OrthoAnchor *anchor = anchors->pdata[i];

          if (anchor->entity && (anchor->viewport != 0) == in_viewport)
            {
              g_hash_table_insert (wanted, &anchor->entity, NULL);
              g_ptr_array_add (chosen, anchor);
            }
        }
      find_entities (group->block, wanted);
      for (guint i = 0; i < chosen->len; i++)
        {
          OrthoAnchor *anchor = chosen->pdata[i];
          guint found = GPOINTER_TO_UINT (g_hash_table_lookup (wanted, &anchor->entity));

          anchor->lost = !found || !follow (anchor, sheet, group, found - 1);
        }
    }
}
