#include "ortho-block-labels.h"

#include "ortho-text-codes.h"

#include <string.h>

/* Counted on the main thread only. The worker has one reference, and the labels until @ready. */
struct OrthoBlockLabels
{
  OrthoVisibility *visibility;
  const OrthoSheet *sheet;
  OrthoTint owner;
  char *tag;
  bool ready;
  GArray *labels;
  GStringChunk *texts;

  /* While gathering. */
  GString *scratch;
  const OrthoEntity *last_entity; /* that of the last label */
  const OrthoPrimitive *last_viewport;
};

static const char *
block_name (const OrthoInsert *insert)
{
  const char *name = (insert->block->dynamic ? insert->block->dynamic : insert->block)->record.name;

  if (name[0] == '*')
    return ""; /* an anonymous block's says nothing */

  /* One from an external reference is FILE|NAME, and once that is bound, FILE$0$NAME. */
  for (const char *at = name; *at; at++)
    {
      gsize digits = *at == '$' ? strspn (at + 1, "0123456789") : 0;

      if (*at == '|' && at[1])
        name = at + 1;
      else if (digits > 0 && at[digits + 1] == '$' && at[digits + 2])
        name = at + digits + 2;
    }
  return name;
}

static const char *
attribute_value (OrthoBlockLabels *self, const OrthoInsert *insert)
{
  for (guint i = 0; insert->extras && i < insert->extras->n_attributes; i++)
    {
      const OrthoAttribute *attribute = insert->extras->attributes[i];
      OrthoRules rules = 0;

      if (g_ascii_strcasecmp (attribute->tag, self->tag) != 0)
        continue;
      g_string_truncate (self->scratch, 0);
      for (const char *text = attribute->text.text; *text;)
        {
          gunichar character = ortho_text_read_character (&text, &rules);

          if (character)
            g_string_append_unichar (self->scratch,
                                     g_unichar_iscntrl (character) ? ' ' : character);
        }
      return g_string_chunk_insert (self->texts, g_strstrip (self->scratch->str));
    }
  return "";
}

/* A reference may have several primitives: its block, and each of its attributes. */
static OrthoWalkStep
gather_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                  const OrthoResolved *resolved, gpointer data)
{
  OrthoBlockLabels *self = data;
  const OrthoEntity *entity = ortho_group_get_entity (placement->group, primitive);

  if (entity->type == ORTHO_ENTITY_VIEWPORT)
    return ORTHO_WALK_ON;
  if (entity->type != ORTHO_ENTITY_INSERT
      || ortho_visibility_get_states (self->visibility)[resolved->layer->record.index]
             != ORTHO_LAYER_SHOWN)
    return ORTHO_WALK_SKIP;

  OrthoLabel label = { .box = ortho_primitive_box (primitive, &placement->transform),
                       .id = self->labels->len };

  if (ortho_box_is_empty (label.box)
      || ortho_placement_hides (placement, ortho_box_center (label.box)))
    return ORTHO_WALK_SKIP;
  if (entity == self->last_entity && placement->instance == self->last_viewport)
    {
      OrthoLabel *last = &g_array_index (self->labels, OrthoLabel, self->labels->len - 1);

      last->box = ortho_box_union (last->box, label.box);
      return ORTHO_WALK_SKIP;
    }

  label.text = *self->tag ? attribute_value (self, (const OrthoInsert *) entity)
                          : block_name ((const OrthoInsert *) entity);
  label.weight = MIN (ortho_box_span (label.box), ORTHO_FAR);
  if (*label.text)
    {
      g_array_append_val (self->labels, label);
      self->last_entity = entity;
      self->last_viewport = placement->instance;
    }
  return ORTHO_WALK_SKIP;
}

static void
gather (GTask *task, gpointer widget, gpointer data, GCancellable *cancellable)
{
  OrthoBlockLabels *self = data;
  g_autoptr (GString) scratch = g_string_new (NULL);
  OrthoWalk walk = { .visibility = self->visibility,
                     .transform = ORTHO_TRANSFORM_IDENTITY,
                     .window = ORTHO_BOX_ALL,
                     .data = self,
                     .primitive = gather_primitive };

  self->scratch = scratch;
  ortho_walk (&walk, self->sheet->group);
  self->scratch = NULL;
  g_task_return_boolean (task, true);
}

static void
on_gathered (GObject *source, GAsyncResult *result, gpointer data)
{
  OrthoBlockLabels *self = g_task_get_task_data (G_TASK (result));
  g_autoptr (GtkWidget) widget = data;

  self->ready = true;
  gtk_widget_queue_draw (widget);
  ortho_block_labels_unref (self);
}

OrthoBlockLabels *
ortho_block_labels_new (OrthoVisibility *visibility, const OrthoSheet *sheet,
                        const OrthoTint *owner, const char *tag, GtkWidget *widget)
{
  OrthoBlockLabels *self = g_rc_box_new0 (OrthoBlockLabels);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_gathered, g_object_ref (widget));

  self->visibility = ortho_visibility_ref (visibility);
  self->sheet = sheet;
  ortho_tint_assign (&self->owner, owner);
  self->tag = g_strdup (tag);
  self->labels = g_array_new (false, false, sizeof (OrthoLabel));
  self->texts = g_string_chunk_new (4096);
  g_task_set_task_data (task, ortho_block_labels_ref (self), NULL);
  g_task_run_in_thread (task, gather);
  return self;
}

OrthoBlockLabels *
ortho_block_labels_ref (OrthoBlockLabels *self)
{
  return g_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  OrthoBlockLabels *self = data;

  ortho_visibility_unref (self->visibility);
  ortho_tint_assign (&self->owner, NULL);
  g_free (self->tag);
  g_array_unref (self->labels);
  g_string_chunk_free (self->texts);
}

void
ortho_block_labels_unref (OrthoBlockLabels *self)
{
  g_rc_box_release_full (self, clear);
}

bool
ortho_block_labels_are_for (const OrthoBlockLabels *self, const OrthoVisibility *visibility,
                            const OrthoSheet *sheet, const char *tag)
{
  return self->visibility == visibility && self->sheet == sheet && g_str_equal (self->tag, tag);
}

void
ortho_block_labels_draw (const OrthoBlockLabels *self, OrthoOverlay *overlay)
{
  if (self->ready)
    ortho_overlay_labels (overlay, (const OrthoLabel *) self->labels->data, self->labels->len);
}

static int
compare_tags (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
ortho_block_labels_list_tags (const OrthoScene *scene)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *tags = g_ptr_array_new ();

  for (guint sheet = 0; sheet < scene->n_sheets; sheet++)
    {
      const OrthoBlock *block = scene->sheets[sheet].group->block;

      for (guint i = 0; i < block->n_entities; i++)
        {
          const OrthoEntity *entity = block->entities[i];
          const OrthoInsertExtras *extras =
              entity->type == ORTHO_ENTITY_INSERT ? ((const OrthoInsert *) entity)->extras : NULL;

          for (guint j = 0; extras && j < extras->n_attributes; j++)
            if (*extras->attributes[j]->tag
                && g_hash_table_add (seen, (gpointer) extras->attributes[j]->tag))
              g_ptr_array_add (tags, (gpointer) extras->attributes[j]->tag);
        }
    }
  g_ptr_array_sort (tags, compare_tags);
  return tags;
}
