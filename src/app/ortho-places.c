#include "ortho-places.h"

/* Where one copy of a group lies. */
typedef struct
{
  const OrthoSheet *sheet; /* NULL if it is placed nowhere */
  OrthoTransform transform;
} Copy;

static Copy *
find_copies (const OrthoScene *scene)
{
  Copy *copies = g_new0 (Copy, scene->groups->len);

  for (guint i = 0; i < scene->n_sheets; i++)
    copies[scene->sheets[i].group->number] = (Copy){ &scene->sheets[i], ORTHO_TRANSFORM_IDENTITY };

  /* A group follows those that it holds, so its own copy is known before theirs. */
  for (guint number = scene->groups->len; number-- > 0;)
    {
      const OrthoGroup *group = scene->groups->pdata[number];
      const Copy *outer = &copies[number];

      for (guint i = 0; outer->sheet && i < group->count; i++)
        if (group->primitives[i].kind == ORTHO_PRIMITIVE_INSTANCE)
          {
            const OrthoInstance *instance = group->primitives[i].instance;
            Copy *inner = &copies[instance->group->number];

            if (!inner->sheet)
              *inner = (Copy){ outer->sheet,
                               ortho_transform_compose (&outer->transform, &instance->transform) };
          }
    }
  return copies;
}

/* Attributes are drawn as part of their insert. */
static OrthoPlace *
find_place (GHashTable *wanted, const OrthoEntity *entity)
{
  OrthoPlace *place = g_hash_table_lookup (wanted, &entity->handle);
  const OrthoInsertExtras *extras =
      entity->type == ORTHO_ENTITY_INSERT ? ((const OrthoInsert *) entity)->extras : NULL;

  for (guint i = 0; extras && !place && i < extras->n_attributes; i++)
    place = g_hash_table_lookup (wanted, &extras->attributes[i]->text.entity.handle);
  return place;
}

/* @wanted maps handles to their OrthoPlace. */
static void
place_entities (const OrthoGroup *group, const Copy *copy, GHashTable *wanted)
{
  for (guint i = 0; i < group->count; i++)
    {
      const OrthoPrimitive *primitive = &group->primitives[i];
      OrthoPlace *place = find_place (wanted, ortho_group_get_entity (group, primitive));

      if (!place || (place->sheet && place->sheet != copy->sheet))
        continue;

      OrthoBox box = ortho_primitive_box (primitive, &copy->transform);

      if (ortho_box_is_empty (box) || ortho_box_span (box) >= ORTHO_FAR)
        continue;
      *place = (OrthoPlace){ copy->sheet, place->sheet ? ortho_box_union (place->box, box) : box };
    }

  if (group == copy->sheet->group || ortho_box_is_empty (group->box)
      || ortho_box_span (group->box) >= ORTHO_FAR)
    return;
  for (guint i = 0; i < group->block->n_entities; i++)
    {
      OrthoPlace *place = g_hash_table_lookup (wanted, &group->block->entities[i]->handle);

      if (place && !place->sheet)
        *place = (OrthoPlace){ copy->sheet, ortho_transform_box (&copy->transform, group->box) };
    }
}

OrthoPlace *
ortho_places_find (const OrthoScene *scene, const GArray *remarks)
{
  G_STATIC_ASSERT (sizeof (OrthoHandle) == sizeof (gint64));
  g_autoptr (GHashTable) wanted = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autofree Copy *copies = find_copies (scene);
  OrthoPlace *places = g_new0 (OrthoPlace, remarks->len);
  OrthoRemark *list = (OrthoRemark *) remarks->data;

  for (guint i = 0; i < remarks->len; i++)
    if (list[i].handle)
      g_hash_table_insert (wanted, &list[i].handle, &places[i]);

  /* An external reference has handles of its own. */
  for (guint i = 0; i < scene->groups->len; i++)
    {
      const OrthoGroup *group = scene->groups->pdata[i];

      if (copies[i].sheet && group->drawing == scene->drawing)
        place_entities (group, &copies[i], wanted);
    }

  /* Several remarks may be about one entity. */
  for (guint i = 0; i < remarks->len; i++)
    {
      const OrthoPlace *place = g_hash_table_lookup (wanted, &list[i].handle);

      if (place)
        places[i] = *place;
    }
  return places;
}
