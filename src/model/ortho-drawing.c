#include "ortho-drawing.h"

struct OrthoDrawingStore
{
  gatomicrefcount references;
  GMutex lock;
  OrthoArena arena;
  GHashTable *by_name[ORTHO_N_TABLES]; /* folded name to record */
  guint n_declared[ORTHO_N_TABLES];    /* these come first, in the order of their declaration */
  GPtrArray *extended_data;
};

/* The values that a file means by leaving a DIM variable out, whatever its units. */
static const OrthoDimStyle default_dim_style = {
  .record.name = "",
  .post = "",
  .apost = "",
  .scale = 1,
  .asz = 0.18,
  .exo = 0.0625,
  .dli = 0.38,
  .exe = 0.18,
  .fxl = 1,
  .jogang = G_PI / 4,
  .txt = 0.18,
  .cen = 0.09,
  .altf = 25.4,
  .lfac = 1,
  .tfac = 1,
  .gap = 0.09,
  .tih = 1,
  .toh = 1,
  .altd = 2,
  .dec = 4,
  .tdec = 4,
  .altu = 2,
  .alttd = 2,
  .lunit = 2,
  .dsep = '.',
  .tolj = 1,
  .atfit = 3,
  .lwd = ORTHO_BY_BLOCK,
  .lwe = ORTHO_BY_BLOCK,
  .clrd = ORTHO_COLOR_BY_BLOCK,
  .clre = ORTHO_COLOR_BY_BLOCK,
  .clrt = ORTHO_COLOR_BY_BLOCK,
  .tfillclr = ORTHO_COLOR_BY_BLOCK,
};

/* Seeded by an address, so that a file cannot be written to make its names collide. */
static guint
hash_name (gconstpointer name)
{
  guint64 hash = (guintptr) &default_dim_style;

  for (const guchar *p = name; *p; p++)
    {
      hash = (hash ^ *p) * 0x9e3779b97f4a7c15u;
      hash ^= hash >> 32;
    }
  return hash;
}

static char *
fold_name (const char *name)
{
  return g_str_is_ascii (name) ? g_ascii_strdown (name, -1) : g_utf8_casefold (name, -1);
}

static const char *
keep_string (OrthoDrawing *self, const char *text)
{
  return ortho_arena_string (&self->store->arena, text, strlen (text));
}

static gpointer
new_default_record (OrthoDrawing *self, OrthoTable table)
{
  OrthoArena *arena = &self->store->arena;

  switch (table)
    {
    case ORTHO_TABLE_LAYERS:
      {
        OrthoLayer layer = {
          .linetype = self->tables[ORTHO_TABLE_LINETYPES]->pdata[ORTHO_LINETYPE_CONTINUOUS],
          .color = ORTHO_COLOR_FOREGROUND,
          .lineweight = ORTHO_LINEWEIGHT_DEFAULT,
          .opacity = 255,
        };
        return ortho_arena_copy (arena, &layer, sizeof layer);
      }
    case ORTHO_TABLE_LINETYPES:
      return ortho_arena_copy (arena, &(OrthoLinetype){ .description = "" },
                               sizeof (OrthoLinetype));
    case ORTHO_TABLE_TEXT_STYLES:
      {
        OrthoTextStyle style = {
          .font_file = "", .big_font_file = "", .family = "", .width_factor = 1
        };
        return ortho_arena_copy (arena, &style, sizeof style);
      }
    case ORTHO_TABLE_DIM_STYLES:
      {
        OrthoDimStyle *style = ortho_arena_copy (arena, &default_dim_style, sizeof *style);

        style->txsty = self->tables[ORTHO_TABLE_TEXT_STYLES]->pdata[0];
        return style;
      }
    case ORTHO_TABLE_MLINE_STYLES:
      return ortho_arena_copy (arena, &(OrthoMLineStyle){ .fill = ORTHO_COLOR_NONE },
                               sizeof (OrthoMLineStyle));
    default:
      return ortho_arena_new (arena, OrthoBlock, 1);
    }
}

/* With the lock held. @key is NULL if the record is not to be found by name. */
static OrthoRecord *
add_record (OrthoDrawing *self, OrthoTable table, const char *name, const char *key)
{
  OrthoRecord *record = new_default_record (self, table);

  record->name = keep_string (self, name);
  record->index = self->tables[table]->len;
  g_ptr_array_add (self->tables[table], record);
  if (key)
    g_hash_table_insert (self->store->by_name[table], (char *) keep_string (self, key), record);
  return record;
}

/* With the lock held. */
static void
mark_declared (OrthoDrawing *self, OrthoTable table, OrthoRecord *record)
{
  OrthoRecord **records = (OrthoRecord **) self->tables[table]->pdata;
  guint place = self->store->n_declared[table]++;

  records[place]->index = record->index;
  records[record->index] = records[place];
  records[place] = record;
  record->index = place;
  record->declared = true;
}

static OrthoLayout *
new_layout (OrthoDrawing *self, const char *name, const OrthoBlock *block)
{
  OrthoLayout *layout = ortho_arena_new (&self->store->arena, OrthoLayout, 1);

  *layout = (OrthoLayout){
    .name = keep_string (self, name),
    .block = block,
    .tab_order = self->layouts->len,
    .paper_units = 1,
    .drawing_units = 1,
    .limits = ORTHO_BOX_EMPTY,
    .scale_linetypes_on_paper = true,
  };
  g_ptr_array_add (self->layouts, layout);
  return layout;
}

OrthoDrawing *
ortho_drawing_new (void)
{
  OrthoDrawing *self = g_new0 (OrthoDrawing, 1);

  self->store = g_new0 (struct OrthoDrawingStore, 1);
  g_atomic_ref_count_init (&self->store->references);
  g_mutex_init (&self->store->lock);
  self->store->extended_data = g_ptr_array_new ();
  for (int table = 0; table < ORTHO_N_TABLES; table++)
    {
      self->tables[table] = g_ptr_array_new ();
      self->store->by_name[table] = g_hash_table_new (hash_name, g_str_equal);
    }
  self->layouts = g_ptr_array_new ();
  self->report = ortho_report_new ();
  self->traits = ortho_traits_table_new ();
  self->header = (OrthoHeader){
    .format = "",
    .version = "",
    .encoding = "UTF-8",
    .length_format = 2,
    .length_precision = 4,
    .linetype_scale = 1,
    .text_size = 0.2,
    .attribute_mode = 1,
    .fill = true,
    .image_frames = true,
    .dimensions = default_dim_style,
  };

  ortho_drawing_declare (self, ORTHO_TABLE_LINETYPES, "ByLayer", 0);
  ortho_drawing_declare (self, ORTHO_TABLE_LINETYPES, "ByBlock", 0);
  ortho_drawing_declare (self, ORTHO_TABLE_LINETYPES, "Continuous", 0);
  ortho_drawing_declare (self, ORTHO_TABLE_LAYERS, "0", 0);
  self->header.dimensions.txsty =
      ortho_drawing_declare (self, ORTHO_TABLE_TEXT_STYLES, "Standard", 0);
  self->model_space = ortho_drawing_declare (self, ORTHO_TABLE_BLOCKS, "*Model_Space", 0);
  new_layout (self, "Model", self->model_space);
  return self;
}

OrthoDrawing *
ortho_drawing_ref (OrthoDrawing *self)
{
  g_atomic_ref_count_inc (&self->store->references);
  return self;
}

void
ortho_drawing_unref (OrthoDrawing *self)
{
  if (!g_atomic_ref_count_dec (&self->store->references))
    return;

  for (int table = 0; table < ORTHO_N_TABLES; table++)
    {
      g_ptr_array_unref (self->tables[table]);
      g_hash_table_unref (self->store->by_name[table]);
    }
  g_ptr_array_unref (self->layouts);
  ortho_report_free (self->report);
  ortho_traits_table_free (self->traits);
  g_ptr_array_unref (self->store->extended_data);
  ortho_arena_clear (&self->store->arena);
  g_mutex_clear (&self->store->lock);
  g_free (self->store);
  g_free (self);
}

gconstpointer
ortho_drawing_find (const OrthoDrawing *self, OrthoTable table, const char *name)
{
  g_autofree char *key = fold_name (name);
  gconstpointer record;

  g_mutex_lock (&self->store->lock);
  record = g_hash_table_lookup (self->store->by_name[table], key);
  g_mutex_unlock (&self->store->lock);
  return record;
}

const char *
ortho_drawing_get_extended_data (const OrthoDrawing *self, const OrthoEntity *entity)
{
  return entity->extended_data ? self->store->extended_data->pdata[entity->extended_data - 1]
                               : NULL;
}

gpointer
ortho_drawing_ensure (OrthoDrawing *self, OrthoTable table, const char *name)
{
  g_autofree char *key = fold_name (name);
  OrthoRecord *record;

  g_mutex_lock (&self->store->lock);
  record = g_hash_table_lookup (self->store->by_name[table], key);
  if (!record)
    record = add_record (self, table, name, key);
  else if (!record->declared && strcmp (name, record->name) < 0)
    record->name = keep_string (self, name); /* the same spelling, whichever comes first */
  g_mutex_unlock (&self->store->lock);
  return record;
}

gpointer
ortho_drawing_declare (OrthoDrawing *self, OrthoTable table, const char *name, OrthoHandle handle)
{
  OrthoRecord *record = ortho_drawing_ensure (self, table, name);

  g_mutex_lock (&self->store->lock);
  if (!record->declared && strcmp (name, record->name) != 0)
    record->name = keep_string (self, name);
  if (!record->declared)
    mark_declared (self, table, record);
  if (handle)
    record->handle = handle;
  g_mutex_unlock (&self->store->lock);
  return record;
}

gpointer
ortho_drawing_append (OrthoDrawing *self, OrthoTable table, const char *name)
{
  g_autofree char *key = fold_name (name);
  OrthoRecord *record;

  g_mutex_lock (&self->store->lock);
  record = add_record (self, table, name,
                       g_hash_table_contains (self->store->by_name[table], key) ? NULL : key);
  mark_declared (self, table, record);
  g_mutex_unlock (&self->store->lock);
  return record;
}

guint32
ortho_drawing_add_extended_data (OrthoDrawing *self, const char *text)
{
  GPtrArray *all = self->store->extended_data;
  guint32 number;

  g_mutex_lock (&self->store->lock);
  if (all->len == 0 || strcmp (all->pdata[all->len - 1], text) != 0)
    g_ptr_array_add (all, (char *) keep_string (self, text));
  number = all->len;
  g_mutex_unlock (&self->store->lock);
  return number;
}

OrthoLayout *
ortho_drawing_add_layout (OrthoDrawing *self, const char *name, const OrthoBlock *block)
{
  OrthoLayout *layout;

  g_mutex_lock (&self->store->lock);
  layout = block == self->model_space ? self->layouts->pdata[0] : new_layout (self, name, block);
  g_mutex_unlock (&self->store->lock);
  return layout;
}

void
ortho_drawing_adopt (OrthoDrawing *self, OrthoArena *arena)
{
  g_mutex_lock (&self->store->lock);
  ortho_arena_adopt (&self->store->arena, arena);
  g_mutex_unlock (&self->store->lock);
}

static int
compare_records (gconstpointer a, gconstpointer b)
{
  const OrthoRecord *first = *(OrthoRecord *const *) a, *second = *(OrthoRecord *const *) b;

  if (first->declared || second->declared)
    return second->declared - first->declared;
  return strcmp (first->name, second->name);
}

static int
compare_layouts (gconstpointer a, gconstpointer b)
{
  const OrthoLayout *first = *(OrthoLayout *const *) a, *second = *(OrthoLayout *const *) b;

  return (first->tab_order > second->tab_order) - (first->tab_order < second->tab_order);
}

void
ortho_drawing_sort (OrthoDrawing *self)
{
  OrthoLayout *model = g_ptr_array_steal_index (self->layouts, 0);

  /* GLib's sorts are stable. */
  g_ptr_array_sort (self->layouts, compare_layouts);
  g_ptr_array_insert (self->layouts, 0, model);

  for (int table = 0; table < ORTHO_N_TABLES; table++)
    {
      g_ptr_array_sort (self->tables[table], compare_records);
      for (guint i = 0; i < self->tables[table]->len; i++)
        ((OrthoRecord *) self->tables[table]->pdata[i])->index = i;
    }
}

OrthoTraits
ortho_drawing_default_traits (const OrthoDrawing *self)
{
  OrthoTraits traits = {
    .linetype_scale = 1,
    .extrusion = ORTHO_VECTOR_UP,
    .color = ORTHO_COLOR_BY_LAYER,
    .lineweight = ORTHO_BY_LAYER,
    .opacity = ORTHO_BY_LAYER,
  };

  g_mutex_lock (&self->store->lock);
  traits.layer = self->tables[ORTHO_TABLE_LAYERS]->pdata[0];
  traits.linetype = self->tables[ORTHO_TABLE_LINETYPES]->pdata[ORTHO_LINETYPE_BY_LAYER];
  g_mutex_unlock (&self->store->lock);
  return traits;
}
