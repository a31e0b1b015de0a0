/* The folded strings lie end to end in one buffer, so a keystroke costs one pass of strstr(). */
#include "ortho-find.h"

#include "ortho-items.h"

#define MAX_ENTRIES 4000000
#define MAX_FOLDED_BYTES (256 << 20)
#define SEPARATOR '\n' /* which no folded string holds */

struct OrthoSearchIndex
{
  OrthoVisibility *visibility;
  GArray *entries; /* OrthoMatch */
  GString *folded;
  bool partial;
};

/* Letters whose stroke or ligature Unicode does not take apart, and the diameter signs. */
static const char *
get_plain_letter (gunichar letter)
{
  static const struct
  {
    gunichar letter;
    const char *plain;
  } table[] = { { 0xf8, "o" },   { 0x2205, "o" }, { 0x2300, "o" }, { 0x142, "l" },
                { 0x111, "d" },  { 0x127, "h" },  { 0x131, "i" },  { 0xe6, "ae" },
                { 0x153, "oe" }, { 0x2044, "/" }, { 0x2019, "'" }, { 0x201d, "\"" } };

  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    if (table[i].letter == letter)
      return table[i].plain;
  return NULL;
}

static void
append_folded (GString *to, const char *text)
{
  gsize start = to->len;
  g_autofree char *apart = NULL;

  if (!g_str_is_ascii (text))
    {
      g_autofree char *valid = g_utf8_make_valid (text, -1);
      g_autofree char *normal = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKD);

      apart = g_utf8_casefold (normal, -1);
      text = apart;
    }
  for (; *text; text = g_utf8_next_char (text))
    if ((guchar) *text <= ' ')
      {
        if (to->len > start && to->str[to->len - 1] != ' ')
          g_string_append_c (to, ' ');
      }
    else if ((guchar) *text < 0x80)
      g_string_append_c (to, g_ascii_tolower (*text));
    else if (get_plain_letter (g_utf8_get_char (text)))
      g_string_append (to, get_plain_letter (g_utf8_get_char (text)));
    else if (g_unichar_type (g_utf8_get_char (text)) != G_UNICODE_NON_SPACING_MARK)
      g_string_append_unichar (to, g_utf8_get_char (text));
  if (to->len > start && to->str[to->len - 1] == ' ')
    g_string_truncate (to, to->len - 1);
}

char *
ortho_fold (const char *text)
{
  GString *folded = g_string_new (NULL);

  append_folded (folded, text);
  return g_string_free (folded, FALSE);
}

typedef struct
{
  OrthoSearchIndex *index;
  OrthoJob *job;
  guint sheet;
  guint visits;
  bool *has_text;     /* by group */
  bool *entered;      /* by group, on this sheet */
  OrthoMatch *layers; /* by layer; their text is NULL until they are met */
} Indexer;

static bool
add_entry (Indexer *indexer, OrthoMatch entry)
{
  OrthoSearchIndex *index = indexer->index;

  if (index->entries->len >= MAX_ENTRIES || index->folded->len >= MAX_FOLDED_BYTES)
    {
      index->partial = true;
      return false;
    }
  entry.folded = index->folded->len;
  entry.sheet = indexer->sheet;
  append_folded (index->folded, entry.text);
  g_string_append_c (index->folded, SEPARATOR);
  g_array_append_val (index->entries, entry);
  return true;
}

/* Around the run that has the caption and those that continue it. */
static OrthoBox
get_text_box (const OrthoPlacement *placement, const OrthoPrimitive *first)
{
  const OrthoPrimitive *end = placement->group->primitives + placement->group->count;
  OrthoBox box = ortho_primitive_box (first, &placement->transform);

  for (const OrthoPrimitive *next = first + 1; next < end && next->entity == first->entity; next++)
    if (next->kind == ORTHO_PRIMITIVE_TEXT)
      {
        if (next->text->caption)
          break;
        box = ortho_box_union (box, ortho_primitive_box (next, &placement->transform));
      }
  return box;
}

static bool
add_text (Indexer *indexer, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
          const OrthoLayer *layer)
{
  const OrthoEntity *entity = ortho_group_get_entity (placement->group, primitive);
  OrthoBox box = get_text_box (placement, primitive);

  if (placement->parent && ortho_is_annotation (placement->parent, placement->instance))
    entity = ortho_group_get_entity (placement->parent->group, placement->instance);
  if (ortho_box_is_empty (box) || ortho_placement_hides (placement, ortho_box_center (box)))
    return true;
  return add_entry (
      indexer, (OrthoMatch){ primitive->text->caption, layer, entity->handle, box,
                             .kind = entity->type == ORTHO_ENTITY_DIMENSION ? ORTHO_MATCH_DIMENSION
                                     : entity->type == ORTHO_ENTITY_INSERT  ? ORTHO_MATCH_ATTRIBUTE
                                                                            : ORTHO_MATCH_TEXT });
}

static void
add_reference (Indexer *indexer, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
               const OrthoLayer *layer)
{
  const OrthoEntity *entity = ortho_group_get_entity (placement->group, primitive);
  const char *name = ortho_entity_get_block_name (entity);

  if (!name
      || ortho_visibility_get_states (indexer->index->visibility)[layer->record.index]
             != ORTHO_LAYER_SHOWN)
    return;

  const OrthoInsertExtras *extras = ((const OrthoInsert *) entity)->extras;
  OrthoBox box = ortho_primitive_box (primitive, &placement->transform);

  if (ortho_box_is_empty (box) || ortho_placement_hides (placement, ortho_box_center (box)))
    return;
  if (*name != '*')
    add_entry (indexer,
               (OrthoMatch){ name, layer, entity->handle, box, .kind = ORTHO_MATCH_BLOCK });
  for (guint i = 0; extras && i < extras->n_attributes; i++)
    {
      const OrthoText *text = &extras->attributes[i]->text;

      if (extras->attributes[i]->invisible && placement->group->drawing->header.attribute_mode != 2)
        add_entry (indexer, (OrthoMatch){ text->text, layer, entity->handle, box,
                                          .kind = ORTHO_MATCH_ATTRIBUTE });
    }
}

static void
note_layer (Indexer *indexer, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
            const OrthoLayer *layer)
{
  OrthoMatch *entry = &indexer->layers[layer->record.index];
  OrthoBox box =
      ortho_bounds_to_box (placement->group->bounds[primitive - placement->group->primitives]);

  if (primitive->kind == ORTHO_PRIMITIVE_ENDLESS
      || ortho_visibility_get_states (indexer->index->visibility)[layer->record.index]
             != ORTHO_LAYER_SHOWN)
    return;
  if (!entry->text)
    *entry = (OrthoMatch){ layer->record.name, layer, layer->record.handle, ORTHO_BOX_EMPTY,
                           .kind = ORTHO_MATCH_LAYER };
  entry->box = ortho_box_union (entry->box, ortho_transform_box (&placement->transform, box));
}

static OrthoWalkStep
index_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                 const OrthoResolved *resolved, gpointer data)
{
  Indexer *indexer = data;

  if (++indexer->visits % 4096 == 0 && ortho_job_is_cancelled (indexer->job, NULL))
    return ORTHO_WALK_STOP;
  if (ortho_is_viewport (primitive))
    return ORTHO_WALK_SKIP;
  note_layer (indexer, placement, primitive, resolved->layer);
  if (primitive->kind == ORTHO_PRIMITIVE_TEXT && primitive->text->caption)
    return add_text (indexer, placement, primitive, resolved->layer) ? ORTHO_WALK_ON
                                                                     : ORTHO_WALK_STOP;
  if (primitive->kind != ORTHO_PRIMITIVE_INSTANCE)
    return ORTHO_WALK_ON;

  /* A block without text is entered once, for the names of the blocks and layers in it. */
  const OrthoGroup *group = primitive->instance->group;
  bool first_time = !indexer->entered[group->number];

  add_reference (indexer, placement, primitive, resolved->layer);
  indexer->entered[group->number] = true;
  if (indexer->has_text[group->number]
      && ortho_instance_weight (primitive->instance) > ORTHO_MAX_WEIGHT)
    indexer->index->partial = true;
  return indexer->has_text[group->number] || first_time ? ORTHO_WALK_ON : ORTHO_WALK_SKIP;
}

bool *
ortho_flag_groups_with_text (const OrthoScene *scene)
{
  bool *has_text = g_new0 (bool, scene->groups->len);

  for (guint i = 0; i < scene->groups->len; i++)
    {
      const OrthoGroup *group = scene->groups->pdata[i];

      for (const OrthoPrimitive *at = group->primitives;
           group->count && at < group->primitives + group->count && !has_text[i]; at++)
        has_text[i] =
            at->kind == ORTHO_PRIMITIVE_TEXT
            || (at->kind == ORTHO_PRIMITIVE_INSTANCE && has_text[at->instance->group->number]);
    }
  return has_text;
}

OrthoSearchIndex *
ortho_search_index_new (OrthoVisibility *visibility, OrthoJob *job)
{
  g_autoptr (OrthoSearchIndex) self = g_atomic_rc_box_new0 (OrthoSearchIndex);
  const OrthoScene *scene = ortho_visibility_get_scene (visibility);
  g_autofree bool *has_text = ortho_flag_groups_with_text (scene);
  g_autofree bool *entered = g_new0 (bool, scene->groups->len);
  g_autofree OrthoMatch *layers = g_new0 (OrthoMatch, scene->layers->len);
  Indexer indexer = { self, job, .has_text = has_text, .entered = entered, .layers = layers };
  OrthoWalk walk = ortho_plain_walk (visibility, ORTHO_BOX_ALL, index_primitive, &indexer);

  self->visibility = ortho_visibility_ref (visibility);
  self->entries = g_array_new (FALSE, FALSE, sizeof (OrthoMatch));
  self->folded = g_string_new (NULL);
  for (; indexer.sheet < MIN (scene->n_sheets, G_MAXUINT16); indexer.sheet++)
    {
      ortho_walk (&walk, scene->sheets[indexer.sheet].group);

      /* A layer is listed once, on the first sheet that uses it. */
      for (guint i = 0; i < scene->layers->len; i++)
        if (layers[i].text && !layers[i].folded)
          layers[i].folded = add_entry (&indexer, layers[i]);
    }
  return ortho_job_is_cancelled (job, NULL) ? NULL : g_steal_pointer (&self);
}

OrthoSearchIndex *
ortho_search_index_ref (OrthoSearchIndex *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_index (gpointer data)
{
  OrthoSearchIndex *self = data;

  g_array_unref (self->entries);
  g_string_free (self->folded, TRUE);
  ortho_visibility_unref (self->visibility);
}

void
ortho_search_index_unref (OrthoSearchIndex *self)
{
  g_atomic_rc_box_release_full (self, clear_index);
}

bool
ortho_search_index_is_partial (const OrthoSearchIndex *self)
{
  return self->partial;
}

GPtrArray *
ortho_search_index_find (const OrthoSearchIndex *self, const char *query)
{
  g_autofree char *needle = ortho_fold (query);
  gsize length = strlen (needle);
  GPtrArray *whole = g_ptr_array_new (), *parts = g_ptr_array_new (), *names = g_ptr_array_new ();
  OrthoMatch *entry = (OrthoMatch *) self->entries->data,
             *end = entry ? entry + self->entries->len : NULL;

  for (; length && entry < end; entry++)
    {
      const char *hit = strstr (self->folded->str + entry->folded, needle);

      if (!hit)
        break;
      while (entry + 1 < end && self->folded->str + entry[1].folded <= hit)
        entry++;
      g_ptr_array_add (entry->kind >= ORTHO_MATCH_BLOCK ? names
                       : hit == self->folded->str + entry->folded && hit[length] == SEPARATOR
                           ? whole
                           : parts,
                       entry);
    }
  g_ptr_array_extend_and_steal (whole, parts);
  g_ptr_array_extend_and_steal (whole, names);
  return whole;
}

const char *
ortho_match_kind_get_id (OrthoMatchKind kind)
{
  static const char *const ids[] = { "text", "attribute", "dimension", "block", "layer" };

  return ids[kind];
}
