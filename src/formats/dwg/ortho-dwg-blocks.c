/* Block records: their names, and which entities each holds. */
#include "ortho-dwg-decode.h"

enum
{
  SPACE_OF_OWNER,
  SPACE_PAPER,
  SPACE_MODEL,
};

/* The BLOCK entity has the whole name, where the record of a sheet or an anonymous block may have
 * only its stem. */
static const char *
read_full_name (OrthoDwgObject *record, const char *stem)
{
  OrthoDwgSlot *slot = ortho_dwg_find (record->worker, ortho_dwg_handle (record));
  OrthoDwgObject entity;
  const char *name;

  if (stem[0] != '*' || !ortho_dwg_slot_claim (slot, ORTHO_DWG_CLAIM_MEMBER)
      || slot->kind != ORTHO_DWG_BLOCK)
    return stem;
  ortho_dwg_open_entity (&entity, record->worker, slot);
  name = ortho_dwg_text (&entity);
  return name[0] == '*' ? name : stem;
}

/* An anonymous block that the file leaves without a number gets one, as it does in DXF: its place
 * in the table, which does not count model and paper space. */
static char *
number_name (const OrthoDrawing *drawing, const char *name)
{
  if (name[0] == '*' && strlen (name) == 2)
    return g_strdup_printf ("%s%u", name, drawing->tables[ORTHO_TABLE_BLOCKS]->len - 2);
  return g_strdup (name);
}

static OrthoBlock *
declare_block (OrthoDwgObject *object, const char *stored_name)
{
  OrthoDrawing *drawing = object->worker->reader->drawing;
  g_autofree char *name = number_name (drawing, stored_name);
  const OrthoBlock *same = ortho_drawing_find (drawing, ORTHO_TABLE_BLOCKS, name);
  OrthoBlock *block;

  if (!same || !same->record.handle)
    return ortho_drawing_declare (drawing, ORTHO_TABLE_BLOCKS, name, object->handle);

  block = ortho_drawing_append (drawing, ORTHO_TABLE_BLOCKS, name);
  block->record.handle = object->handle;
  block->record.declared = true;
  return block;
}

/* The fields between the path and the units. */
static void
skip_description (OrthoDwgObject *object)
{
  OrthoDwgBits *in = &object->data;

  while (ortho_dwg_rc (in) != 0) /* a byte for each reference to it */
    continue;
  ortho_dwg_skip_text (object);
  ortho_dwg_bits_split (in, ortho_dwg_bl (in)); /* a preview */
}

gpointer
ortho_dwg_decode_block_record (OrthoDwgObject *object)
{
  OrthoBlock *block =
      declare_block (object, read_full_name (object, ortho_dwg_read_record_name (object)));
  OrthoDwgBits *in = &object->data;
  guint count = 0;
  bool external;

  ortho_dwg_bits_skip (in, "bb"); /* whether it is anonymous, and has attributes */
  external = ortho_dwg_b (in);
  block->is_overlay = ortho_dwg_b (in);
  external |= block->is_overlay;
  if (object->version >= ORTHO_DWG_2000)
    ortho_dwg_b (in); /* loaded */
  if (object->version >= ORTHO_DWG_2004 && !external)
    count = ortho_dwg_bl (in);
  block->base = ortho_dwg_3bd (in);
  if (external)
    block->xref_path = ortho_dwg_text (object);
  else
    ortho_dwg_skip_text (object);
  if (object->version >= ORTHO_DWG_2007)
    {
      skip_description (object);
      block->units = ortho_dwg_bs (in);
    }

  if (!external)
    {
      OrthoDwgBlockList list = { block, ortho_dwg_members (object, count) };

      g_array_append_val (object->worker->reader->block_lists, list);
    }
  return ortho_dwg_finish_record (object, ORTHO_TABLE_BLOCKS, block);
}

static void
append_entities (OrthoDwgWorker *worker, OrthoBlock *block, const GPtrArray *more)
{
  const OrthoEntity **all =
      ortho_arena_new (&worker->arena, const OrthoEntity *, block->n_entities + more->len);

  for (guint i = 0; i < block->n_entities; i++)
    all[i] = block->entities[i];
  for (guint i = 0; i < more->len; i++)
    all[block->n_entities++] = more->pdata[i];
  block->entities = all;
}

static void
follow_list (OrthoDwgWorker *worker, OrthoDwgBlockList *list)
{
  const OrthoDwgSlot *slot;

  g_ptr_array_set_size (worker->members, 0);
  while ((slot = ortho_dwg_members_next (&list->members, worker)))
    {
      if (slot->next == ORTHO_DWG_END_OF_CHAIN)
        list->members.next = 0;
      else if (slot->next)
        list->members.next = worker->reader->index.slots[slot->next - 1].handle;
      if (slot->is_entity)
        g_ptr_array_add (worker->members, slot->value);
    }
  append_entities (worker, list->block, worker->members);
}

static OrthoBlock *
find_owner (OrthoDwgWorker *worker, const OrthoDwgSlot *slot)
{
  OrthoDrawing *drawing = worker->reader->drawing;
  OrthoDwgObject entity;

  ortho_dwg_open_entity (&entity, worker, slot);
  switch (entity.space)
    {
    case SPACE_OF_OWNER:
      return ortho_dwg_find_value (worker, entity.owner, ORTHO_DWG_BLOCK_RECORD);
    case SPACE_PAPER:
      return ortho_drawing_ensure (drawing, ORTHO_TABLE_BLOCKS, "*Paper_Space");
    default:
      return drawing->model_space;
    }
}

/* Where a chain is broken or a list lost, the entities still say where they belong. */
static void
adopt_strays (OrthoDwgWorker *worker)
{
  const OrthoDwgIndex *index = &worker->reader->index;
  g_autoptr (GHashTable) strays =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter iter;
  gpointer block, entities;

  for (const OrthoDwgSlot *slot = index->slots; slot < index->slots + index->n_slots; slot++)
    if (slot->is_entity && !(slot->claims & ORTHO_DWG_CLAIM_MEMBER)
        && (block = find_owner (worker, slot)))
      {
        if (!g_hash_table_contains (strays, block))
          g_hash_table_insert (strays, block, g_ptr_array_new ());
        g_ptr_array_add (g_hash_table_lookup (strays, block), slot->value);
      }

  g_hash_table_iter_init (&iter, strays);
  while (g_hash_table_iter_next (&iter, &block, &entities))
    append_entities (worker, block, entities);
}

/* Where no layout says which viewport is the view of the sheet itself, it is the first that looks
 * at its own centre, or else simply the first. */
static void
mark_paper_view (const OrthoBlock *block)
{
  OrthoViewport *first = NULL, *centred = NULL;

  for (guint i = block->n_entities; i-- > 0;)
    if (block->entities[i]->type == ORTHO_ENTITY_VIEWPORT)
      {
        first = (OrthoViewport *) block->entities[i];
        if (first->is_paper)
          return;
        if (ortho_point_distance (first->center, first->view_center) < 1e-9 * first->size.y)
          centred = first;
      }
  if (first)
    (centred ? centred : first)->is_paper = true;
}

void
ortho_dwg_fill_blocks (OrthoDwgWorker *worker)
{
  const OrthoDrawing *drawing = worker->reader->drawing;
  const GPtrArray *blocks = drawing->tables[ORTHO_TABLE_BLOCKS];
  GArray *lists = worker->reader->block_lists;

  for (guint i = 0; i < lists->len; i++)
    follow_list (worker, &g_array_index (lists, OrthoDwgBlockList, i));
  adopt_strays (worker);

  for (guint i = 0; i < blocks->len; i++)
    if (blocks->pdata[i] != drawing->model_space)
      mark_paper_view (blocks->pdata[i]);
}
