#include "ortho-links-private.h"

typedef struct
{
  OrthoTable table;
  OrthoHandle handle;
  gconstpointer *field;
} Reference;
typedef struct
{
  const OrthoDimStyle **field;
  const OrthoTag *tags;
  guint count;
} DimOverrides;
typedef struct
{
  OrthoHandle handle, dictionary;
  OrthoInsertClip *clip;
} Clip;

typedef struct
{
  OrthoHandle dictionary;
  const OrthoPoint *points;
  guint count;
} Inversion;
typedef struct
{
  OrthoHandle block;
  const OrthoSortEntry *entries;
  guint count;
} DrawOrder;

/* An entity, and the object that it needs. */
typedef struct
{
  gpointer entity;
  OrthoHandle handle;
} Need;

guint
ortho_handle_hash (gconstpointer handle)
{
  return (*(const OrthoHandle *) handle * 0x9e3779b97f4a7c15u) >> 32;
}

static GHashTable *
new_handle_table (void)
{
  return g_hash_table_new (ortho_handle_hash, g_int64_equal);
}

static void
insert_by_handle (OrthoLinks *self, GHashTable *table, OrthoHandle handle, gconstpointer value)
{
  g_mutex_lock (&self->lock);
  g_hash_table_insert (table, ortho_arena_copy (&self->spare, &handle, sizeof handle),
                       (gpointer) value);
  g_mutex_unlock (&self->lock);
}

static gpointer
find_by_handle (GHashTable *table, OrthoHandle handle)
{
  return handle ? g_hash_table_lookup (table, &handle) : NULL;
}

static void
append (OrthoLinks *self, GArray *facts, gconstpointer fact)
{
  g_mutex_lock (&self->lock);
  g_array_append_vals (facts, fact, 1);
  g_mutex_unlock (&self->lock);
}

static gpointer
copy_to (OrthoLinks *self, OrthoArena *arena, gconstpointer data, gsize size)
{
  gpointer copy;

  g_mutex_lock (&self->lock);
  copy = ortho_arena_copy (arena, data, size);
  g_mutex_unlock (&self->lock);
  return copy;
}

OrthoLinks *
ortho_links_new (OrthoDrawing *drawing)
{
  OrthoLinks *self = g_new0 (OrthoLinks, 1);

  self->drawing = drawing;
  g_mutex_init (&self->lock);
  self->references = g_array_new (FALSE, FALSE, sizeof (Reference));
  self->dim_overrides = g_array_new (FALSE, FALSE, sizeof (DimOverrides));
  self->clips = g_array_new (FALSE, FALSE, sizeof (Clip));
  self->inversions = g_array_new (FALSE, FALSE, sizeof (Inversion));
  self->layer_changes = g_array_new (FALSE, FALSE, sizeof (OrthoLayerChange));
  self->draw_orders = g_array_new (FALSE, FALSE, sizeof (DrawOrder));
  self->images = g_array_new (FALSE, FALSE, sizeof (Need));
  self->outlines = g_array_new (FALSE, FALSE, sizeof (Need));
  self->owners = new_handle_table ();
  self->image_paths = new_handle_table ();
  return self;
}

void
ortho_links_free (OrthoLinks *self)
{
  GArray *lists[] = { self->references,    self->dim_overrides, self->clips,  self->inversions,
                      self->layer_changes, self->draw_orders,   self->images, self->outlines };

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    g_array_unref (lists[i]);
  for (int table = 0; table < ORTHO_N_TABLES; table++)
    g_clear_pointer (&self->records[table], g_hash_table_unref);
  g_hash_table_unref (self->owners);
  g_hash_table_unref (self->image_paths);
  ortho_arena_clear (&self->kept);
  ortho_arena_clear (&self->spare);
  g_mutex_clear (&self->lock);
  g_free (self);
}

const char *
ortho_links_keep_string (OrthoLinks *self, const char *text)
{
  return *text ? copy_to (self, &self->kept, text, strlen (text) + 1) : "";
}

void
ortho_links_refer (OrthoLinks *self, OrthoTable table, OrthoHandle handle, gpointer field)
{
  gconstpointer record;

  if (handle && !self->records[table])
    append (self, self->references, &(Reference){ table, handle, field });
  else if (handle && (record = find_by_handle (self->records[table], handle)))
    *(gconstpointer *) field = record;
}

void
ortho_links_add_dim_overrides (OrthoLinks *self, const OrthoDimStyle **field, const OrthoTag *tags,
                               guint count)
{
  OrthoTag *copy = copy_to (self, &self->spare, tags, count * sizeof *tags);

  for (guint i = 0; i < count; i++)
    if (tags[i].text)
      copy[i].text = copy_to (self, &self->spare, tags[i].text, strlen (tags[i].text) + 1);
  append (self, self->dim_overrides, &(DimOverrides){ field, copy, count });
}

void
ortho_links_add_layer_change (OrthoLinks *self, const OrthoLayerChange *change)
{
  append (self, self->layer_changes, change);
}

void
ortho_links_add_dictionary (OrthoLinks *self, OrthoHandle handle, OrthoHandle owner)
{
  insert_by_handle (self, self->owners, handle, copy_to (self, &self->spare, &owner, sizeof owner));
}

static OrthoSpace
space_from_rows (const double m[12])
{
  return (OrthoSpace){
    { m[0], m[4], m[8] }, { m[1], m[5], m[9] }, { m[2], m[6], m[10] }, { m[3], m[7], m[11] }
  };
}

void
ortho_links_add_clip (OrthoLinks *self, OrthoHandle handle, OrthoHandle owner,
                      const OrthoPoint *points, guint count, const double inverse_insert[12],
                      const double boundary[12])
{
  OrthoInsertClip clip = { .count = count, .to_block = space_from_rows (inverse_insert) };
  OrthoSpace into = space_from_rows (boundary), out_of = ORTHO_SPACE_IDENTITY;
  const OrthoVector rows[] = { ortho_vector_cross (into.y_axis, into.z_axis),
                               ortho_vector_cross (into.z_axis, into.x_axis),
                               ortho_vector_cross (into.x_axis, into.y_axis) };
  double determinant = ortho_vector_dot (into.x_axis, rows[0]);

  if (count < 2)
    return;

  /* The second matrix leads into the boundary's coordinates, so the points go back through it. */
  if (isnormal (determinant))
    {
      double inverse[12];

      for (int i = 0; i < 3; i++)
        {
          inverse[4 * i] = rows[i].x / determinant;
          inverse[4 * i + 1] = rows[i].y / determinant;
          inverse[4 * i + 2] = rows[i].z / determinant;
          inverse[4 * i + 3] = -ortho_vector_dot (rows[i], into.origin) / determinant;
        }
      out_of = space_from_rows (inverse);
    }
  clip.to_block = ortho_space_compose (&clip.to_block, &out_of);
  clip.points = copy_to (self, &self->kept, points, count * sizeof *points);
  append (self, self->clips,
          &(Clip){ handle, owner, copy_to (self, &self->kept, &clip, sizeof clip) });
}

/* The filter of an inverted clip holds a ring around the hole, for programs that know no better.
 * The true outline follows the marker that @tags start with. */
static void
add_inversion (OrthoLinks *self, OrthoHandle owner, const OrthoTag *tags, guint count)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (OrthoPoint));

  for (guint i = 1; i + 1 < count && tags[i].code != 102; i++)
    if (tags[i].code == 10 && tags[i + 1].code == 20)
      g_array_append_vals (points, &(OrthoPoint){ tags[i].number, tags[i + 1].number }, 1);
  if (points->len >= 2)
    append (self, self->inversions,
            &(Inversion){
                owner, copy_to (self, &self->kept, points->data, points->len * sizeof (OrthoPoint)),
                points->len });
}

void
ortho_links_add_xrecord (OrthoLinks *self, OrthoHandle owner, const OrthoTag *tags, guint count)
{
  for (guint i = 0; i < count; i++)
    if (tags[i].code == 102 && g_strcmp0 (tags[i].text, "ACAD_INVERTEDCLIP_ROUNDTRIP") == 0)
      add_inversion (self, owner, tags + i, count - i);

  for (guint i = 0; i + 2 < count; i++)
    if (tags[i].text && g_str_has_prefix (tags[i].text, "{ADSK_LYR_") && tags[i + 1].code == 335)
      {
        OrthoLayerChange change = { .viewport_handle = tags[i + 1].handle,
                                    .layer_dictionary = owner,
                                    .override = ORTHO_LAYER_UNCHANGED };
        const OrthoTag *value = &tags[i + 2];

        if (value->code == 420)
          change.override.color = ortho_color_from_packed (ortho_tag_integer (value));
        else if (value->code == 440)
          change.override.opacity = ortho_opacity_from_packed (ortho_tag_integer (value));
        else if (value->code == 91)
          change.override.lineweight = ortho_lineweight_from_value (ortho_tag_integer (value));
        else if (value->code == 343)
          change.linetype = value->handle;
        ortho_links_add_layer_change (self, &change);
      }
}

void
ortho_links_add_draw_order (OrthoLinks *self, OrthoHandle block, const OrthoSortEntry *entries,
                            guint count)
{
  if (count > 0)
    append (self, self->draw_orders,
            &(DrawOrder){ block, copy_to (self, &self->spare, entries, count * sizeof *entries),
                          count });
}

void
ortho_links_add_image_definition (OrthoLinks *self, OrthoHandle handle, const char *path)
{
  insert_by_handle (self, self->image_paths, handle, ortho_links_keep_string (self, path));
}

void
ortho_links_set_image_definition (OrthoLinks *self, OrthoImage *image, OrthoHandle definition)
{
  append (self, self->images, &(Need){ image, definition });
}

void
ortho_links_set_viewport_clip (OrthoLinks *self, OrthoViewport *viewport, OrthoHandle outline)
{
  if (outline)
    append (self, self->outlines, &(Need){ viewport, outline });
}

void
ortho_links_freeze_in_viewport (OrthoLinks *self, OrthoViewport *viewport, OrthoHandle layer)
{
  OrthoLayerChange change = { .viewport = viewport,
                              .layer_handle = layer,
                              .override = ORTHO_LAYER_UNCHANGED };

  change.override.frozen = true;
  ortho_links_add_layer_change (self, &change);
}

static OrthoHandle
owner_of (OrthoLinks *self, OrthoHandle dictionary)
{
  const OrthoHandle *owner = find_by_handle (self->owners, dictionary);

  return owner ? *owner : 0;
}

static void
resolve_references (OrthoLinks *self)
{
  for (int table = 0; table < ORTHO_N_TABLES; table++)
    {
      GPtrArray *records = self->drawing->tables[table];

      self->records[table] = new_handle_table ();
      for (guint i = 0; i < records->len; i++)
        g_hash_table_insert (self->records[table], &((OrthoRecord *) records->pdata[i])->handle,
                             records->pdata[i]);
    }
  for (guint i = 0; i < self->references->len; i++)
    {
      const Reference *reference = &g_array_index (self->references, Reference, i);

      ortho_links_refer (self, reference->table, reference->handle, reference->field);
    }
  for (guint i = 0; i < self->images->len; i++)
    {
      const Need *need = &g_array_index (self->images, Need, i);
      const char *path = find_by_handle (self->image_paths, need->handle);

      ((OrthoImage *) need->entity)->path = path ? path : "";
    }
}

/* Where a variable names an arrowhead, it leaves out the underscore that starts the block's name.
 */
static void
find_named_arrowheads (const OrthoDrawing *drawing, OrthoDimStyle *style)
{
  const OrthoBlock **arrowheads[] = { &style->ldrblk, &style->blk, &style->blk1, &style->blk2 };

  for (guint i = 0; i < G_N_ELEMENTS (arrowheads); i++)
    if (*arrowheads[i] && !(*arrowheads[i])->record.declared)
      {
        g_autofree char *name = g_strconcat ("_", (*arrowheads[i])->record.name, NULL);
        const OrthoBlock *block = ortho_drawing_find (drawing, ORTHO_TABLE_BLOCKS, name);

        if (block || g_str_equal (name, "_."))
          *arrowheads[i] = block;
      }
}

static void
resolve_dim_styles (OrthoLinks *self)
{
  GPtrArray *styles = self->drawing->tables[ORTHO_TABLE_DIM_STYLES];
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  find_named_arrowheads (self->drawing, &self->drawing->header.dimensions);

  /* A style that the file does not define means the header's variables. */
  for (guint i = 0; i < styles->len; i++)
    {
      OrthoDimStyle *style = styles->pdata[i];
      OrthoRecord record = style->record;

      if (!record.declared)
        {
          *style = self->drawing->header.dimensions;
          style->record = record;
        }
      find_named_arrowheads (self->drawing, style);
    }

  /* Dimensions with the same overrides share one copy. */
  for (guint i = 0; i < self->dim_overrides->len; i++)
    {
      const DimOverrides *overrides = &g_array_index (self->dim_overrides, DimOverrides, i);
      g_autoptr (GBytes) key = NULL;
      OrthoDimStyle style;

      memcpy (&style, *overrides->field ? *overrides->field : &self->drawing->header.dimensions,
              sizeof style);
      for (guint k = 0; k < overrides->count; k++)
        ortho_links_set_dim_variable (self, &style, &overrides->tags[k]);
      key = g_bytes_new_static (&style, sizeof style);
      *overrides->field = g_hash_table_lookup (known, key);
      if (!*overrides->field)
        {
          OrthoDimStyle *kept = ortho_arena_copy (&self->kept, &style, sizeof style);

          g_hash_table_insert (known, g_bytes_new_static (kept, sizeof *kept), kept);
          *overrides->field = kept;
        }
    }
}

static void
index_entities (GHashTable *index, const OrthoBlock *block, bool only_inserts)
{
  for (guint i = 0; i < block->n_entities; i++)
    if (!only_inserts || block->entities[i]->type == ORTHO_ENTITY_INSERT)
      g_hash_table_insert (index, (gpointer) &block->entities[i]->handle,
                           (gpointer) block->entities[i]);
}

static void
resolve_clips (OrthoLinks *self)
{
  GPtrArray *blocks = self->drawing->tables[ORTHO_TABLE_BLOCKS];
  g_autoptr (GHashTable) inserts = new_handle_table ();
  g_autoptr (GHashTable) inversions = new_handle_table (); /* by filter */

  for (guint i = 0; i < self->inversions->len; i++)
    {
      const Inversion *inversion = &g_array_index (self->inversions, Inversion, i);

      insert_by_handle (self, inversions, owner_of (self, inversion->dictionary), inversion);
    }

  for (guint i = 0; self->clips->len > 0 && i < blocks->len; i++)
    index_entities (inserts, blocks->pdata[i], true);

  for (guint i = 0; i < self->clips->len; i++)
    {
      const Clip *clip = &g_array_index (self->clips, Clip, i);
      OrthoInsert *insert =
          find_by_handle (inserts, owner_of (self, owner_of (self, clip->dictionary)));
      const Inversion *inversion = find_by_handle (inversions, clip->handle);
      OrthoInsertExtras extras = { .columns = 1, .rows = 1 };

      if (!insert)
        continue;
      if (inversion)
        *clip->clip =
            (OrthoInsertClip){ inversion->points, inversion->count, clip->clip->to_block, true };
      if (insert->extras)
        extras = *insert->extras;
      extras.clip = clip->clip;
      insert->extras = ortho_arena_copy (&self->kept, &extras, sizeof extras);
    }
}

/* By viewport and then layer. */
static int
compare_layer_changes (gconstpointer a, gconstpointer b)
{
  const OrthoLayerChange *first = a, *second = b;

  if (first->viewport != second->viewport)
    return (guintptr) first->viewport < (guintptr) second->viewport ? -1 : 1;
  return (int) first->override.layer->record.index - (int) second->override.layer->record.index;
}

static void
merge_override (OrthoLayerOverride *into, const OrthoLayerOverride *change)
{
  into->frozen |= change->frozen;
  if (change->linetype)
    into->linetype = change->linetype;
  if (change->color != ORTHO_COLOR_BY_LAYER)
    into->color = change->color;
  if (change->lineweight != ORTHO_BY_LAYER)
    into->lineweight = change->lineweight;
  if (change->opacity != ORTHO_BY_LAYER)
    into->opacity = change->opacity;
}

static void
resolve_viewports (OrthoLinks *self)
{
  GPtrArray *layouts = self->drawing->layouts;
  g_autoptr (GHashTable) on_paper = new_handle_table ();
  OrthoLayerChange *changes = (OrthoLayerChange *) self->layer_changes->data;
  OrthoLayerOverride *next;
  guint count = 0;

  for (guint i = 1; self->outlines->len + self->layer_changes->len > 0 && i < layouts->len; i++)
    index_entities (on_paper, ((OrthoLayout *) layouts->pdata[i])->block, false);

  for (guint i = 0; i < self->outlines->len; i++)
    {
      const Need *need = &g_array_index (self->outlines, Need, i);

      ((OrthoViewport *) need->entity)->clip = find_by_handle (on_paper, need->handle);
    }

  for (guint i = 0; i < self->layer_changes->len; i++)
    {
      OrthoLayerChange change = changes[i];

      if (!change.viewport)
        change.viewport = find_by_handle (on_paper, change.viewport_handle);
      ortho_links_refer (self, ORTHO_TABLE_LAYERS,
                         change.layer_handle ? change.layer_handle
                                             : owner_of (self, change.layer_dictionary),
                         &change.override.layer);
      ortho_links_refer (self, ORTHO_TABLE_LINETYPES, change.linetype, &change.override.linetype);
      if (ORTHO_COLOR_KIND (change.override.color) != ORTHO_COLOR_INDEX
          && ORTHO_COLOR_KIND (change.override.color) != ORTHO_COLOR_RGB)
        change.override.color = ORTHO_COLOR_BY_LAYER;
      if (change.viewport && change.viewport->entity.type == ORTHO_ENTITY_VIEWPORT
          && change.override.layer)
        changes[count++] = change;
    }
  g_array_sort (g_array_set_size (self->layer_changes, count), compare_layer_changes);

  next = ortho_arena_new (&self->kept, OrthoLayerOverride, count);
  for (guint i = 0; i < count; i++)
    if (i > 0 && compare_layer_changes (&changes[i - 1], &changes[i]) == 0)
      merge_override (next - 1, &changes[i].override);
    else
      {
        if (changes[i].viewport->n_overrides++ == 0)
          changes[i].viewport->overrides = next;
        *next++ = changes[i].override;
      }
}

typedef struct
{
  OrthoHandle key;
  const OrthoEntity *entity;
} Ranked;

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  const Ranked *first = a, *second = b;

  return (first->key > second->key) - (first->key < second->key);
}

/* Entities are drawn in the order of their handles, for which the table gives stand-ins. */
static void
apply_draw_order (OrthoBlock *block, const DrawOrder *order)
{
  g_autoptr (GHashTable) keys = new_handle_table ();
  g_autoptr (GArray) ranks = g_array_sized_new (FALSE, FALSE, sizeof (Ranked), block->n_entities);

  for (guint i = 0; i < order->count; i++)
    g_hash_table_insert (keys, (gpointer) &order->entries[i].entity,
                         (gpointer) &order->entries[i].sort_key);
  for (guint i = 0; i < block->n_entities; i++)
    {
      const OrthoHandle *key = find_by_handle (keys, block->entities[i]->handle);
      Ranked ranked = { key ? *key : block->entities[i]->handle, block->entities[i] };

      ranked.key = ranked.key ? ranked.key : G_MAXUINT64; /* zero sorts last */
      g_array_append_val (ranks, ranked);
    }
  g_array_sort (ranks, compare_ranks);
  for (guint i = 0; i < block->n_entities; i++)
    block->entities[i] = g_array_index (ranks, Ranked, i).entity;
}

static void
resolve_draw_orders (OrthoLinks *self)
{
  g_autoptr (GHashTable) sorted = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->draw_orders->len; i++)
    {
      const DrawOrder *order = &g_array_index (self->draw_orders, DrawOrder, i);
      OrthoBlock *block = find_by_handle (self->records[ORTHO_TABLE_BLOCKS], order->block);

      if (block && g_hash_table_add (sorted, block))
        apply_draw_order (block, order);
    }
}

/* Files from before 2000 have one paper space and no layouts, and some later ones lose the link. */
static void
give_paper_space_a_sheet (OrthoDrawing *drawing)
{
  const OrthoBlock *paper = ortho_drawing_find (drawing, ORTHO_TABLE_BLOCKS, "*Paper_Space");
  OrthoLayout *empty = NULL;

  if (!paper || paper->n_entities == 0)
    return;
  for (guint i = drawing->layouts->len; --i > 0;)
    {
      OrthoLayout *layout = drawing->layouts->pdata[i];

      if (layout->block == paper)
        return;
      if (layout->block->n_entities == 0)
        empty = layout;
    }
  if (empty)
    empty->block = paper;
  else
    ortho_drawing_add_layout (drawing, drawing->layouts->len == 1 ? "Layout1" : "Paper space",
                              paper);
}

void
ortho_links_finish (OrthoLinks *self)
{
  give_paper_space_a_sheet (self->drawing);
  resolve_references (self);
  resolve_dim_styles (self);
  ortho_drawing_sort (self->drawing);
  resolve_clips (self);
  resolve_viewports (self);
  resolve_draw_orders (self);
  ortho_drawing_adopt (self->drawing, &self->kept);
}
