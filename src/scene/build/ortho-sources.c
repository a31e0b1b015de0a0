#include "ortho-sources.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MAX_REFERENCED_FILES 1000

typedef struct
{
  OrthoSources *sources;
  const OrthoSceneOptions *options;
  OrthoReport *report;
  GHashTable *by_path; /* OrthoSource; so references that lead in a circle are read once */
} Loader;

static void
source_free (gpointer data)
{
  OrthoSource *self = data;

  ortho_drawing_unref (self->drawing);
  g_hash_table_unref (self->references);
  g_hash_table_unref (self->failures);
  g_free (self->folder);
  g_free (self);
}

/* @path is a real one, or NULL. */
static OrthoSource *
add_source (Loader *loader, OrthoDrawing *drawing, const char *path)
{
  OrthoSource *source = g_new0 (OrthoSource, 1);

  source->drawing = ortho_drawing_ref (drawing);
  source->references = g_hash_table_new (NULL, NULL);
  source->failures = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_ptr_array_add (loader->sources->all, source);
  if (path)
    g_hash_table_insert (loader->by_path, g_strdup (path), source);
  return source;
}

/* The scene's record for one of a reference. Where the scene's own drawing has one called
 * "reference|name", that one counts: it holds what the author set for the reference.
 * Otherwise *@added is set to a new copy. */
static gconstpointer
join_record (OrthoSources *self, OrthoTable table, const char *prefix, const OrthoRecord *record,
             gpointer *added)
{
  const OrthoSource *own = self->all->pdata[0];
  bool is_layer = table == ORTHO_TABLE_LAYERS;
  bool is_shared = is_layer ? record->index == 0 || !g_ascii_strcasecmp (record->name, "Defpoints")
                            : record->index <= ORTHO_LINETYPE_CONTINUOUS;
  g_autofree char *name = is_shared || strchr (record->name, '|')
                              ? g_strdup (record->name)
                              : g_strconcat (prefix, "|", record->name, NULL);
  const OrthoRecord *known = ortho_drawing_find (own->drawing, table, name);
  GPtrArray *records = is_layer ? self->layers : self->linetypes;
  OrthoRecord *copy;

  *added = NULL;
  if (known && (is_shared || known->declared))
    return known;
  copy = ortho_arena_copy (&self->arena, record,
                           is_layer ? sizeof (OrthoLayer) : sizeof (OrthoLinetype));
  copy->name = ortho_arena_string (&self->arena, name, strlen (name));
  copy->index = records->len;
  g_ptr_array_add (records, copy);
  return *added = copy;
}

static void
join_tables (OrthoSources *self, OrthoSource *source, const char *prefix)
{
  const GPtrArray *linetypes = source->drawing->tables[ORTHO_TABLE_LINETYPES];
  const GPtrArray *layers = source->drawing->tables[ORTHO_TABLE_LAYERS];
  gpointer added;

  source->linetypes = ortho_arena_new (&self->arena, const OrthoLinetype *, linetypes->len);
  for (guint i = 0; i < linetypes->len; i++)
    source->linetypes[i] =
        join_record (self, ORTHO_TABLE_LINETYPES, prefix, linetypes->pdata[i], &added);

  source->layers = ortho_arena_new (&self->arena, const OrthoLayer *, layers->len);
  for (guint i = 0; i < layers->len; i++)
    {
      source->layers[i] = join_record (self, ORTHO_TABLE_LAYERS, prefix, layers->pdata[i], &added);

      OrthoLayer *layer = added;

      if (layer)
        layer->linetype = source->linetypes[layer->linetype->record.index];
    }
}

/* A set of drawings is often sent with each file converted, while the stored paths still name
 * the other format. */
static char *
find_drawing (OrthoFinder *finder, const OrthoSource *parent, const char *stored)
{
  static const char *const endings[] = { ".dwg", ".dxf" };
  const char *dot = strrchr (ortho_stored_path_name (stored), '.');
  g_autofree char *stem = g_strndup (stored, dot ? (gsize) (dot - stored) : strlen (stored));
  char *path = ortho_finder_find (finder, parent->folder, stored);

  for (guint i = 0; i < G_N_ELEMENTS (endings) && !path; i++)
    {
      g_autofree char *twin = g_strconcat (stem, endings[i], NULL);

      path = ortho_finder_find (finder, parent->folder, twin);
    }
  return path;
}

/* Handles mean nothing outside their own file, and a damaged reference leaves the scene's own
 * file whole. */
static void
pass_on_remarks (OrthoReport *report, OrthoReport *from, const char *stored)
{
  g_autoptr (GArray) remarks = ortho_report_list (from);

  for (guint i = 0; i < remarks->len; i++)
    {
      const OrthoRemark *remark = &g_array_index (remarks, OrthoRemark, i);
      g_autofree char *description = ortho_remark_describe (remark);

      ortho_report_add (report,
                        remark->kind == ORTHO_REMARK_DAMAGED ? ORTHO_REMARK_SKIPPED : remark->kind,
                        0, _ ("In the reference “%s”: %s"), stored, description);
    }
}

static void
load_reference (Loader *loader, OrthoSource *parent, const OrthoBlock *block)
{
  g_autofree char *path = find_drawing (loader->sources->finder, parent, block->xref_path);
  OrthoSource *source = path ? g_hash_table_lookup (loader->by_path, path) : NULL;

  if (!path)
    return;
  if (!source && loader->sources->all->len > MAX_REFERENCED_FILES)
    {
      g_hash_table_insert (
          parent->failures, (gpointer) block,
          g_strdup_printf (_ ("The limit is %d referenced files"), MAX_REFERENCED_FILES));
      return;
    }
  if (!source)
    {
      g_autoptr (GFile) file = g_file_new_for_path (path);
      g_autoptr (GError) error = NULL;
      g_autoptr (OrthoDrawing) drawing =
          loader->options->read (file, NULL, loader->options->job, &error);

      if (!drawing)
        {
          g_hash_table_insert (parent->failures, (gpointer) block, g_strdup (error->message));
          return;
        }
      source = add_source (loader, drawing, path);
      source->folder = g_path_get_dirname (path);
      join_tables (loader->sources, source, block->record.name);
      pass_on_remarks (loader->report, drawing->report, block->xref_path);
    }
  g_hash_table_insert (parent->references, (gpointer) block, source);
}

static GPtrArray *
borrow_table (const OrthoDrawing *drawing, OrthoTable table)
{
  GPtrArray *records = g_ptr_array_new ();

  g_ptr_array_extend (records, drawing->tables[table], NULL, NULL);
  return records;
}

OrthoSources *
ortho_sources_new (OrthoDrawing *drawing, const OrthoSceneOptions *options, OrthoReport *report)
{
  OrthoSources *self = g_new0 (OrthoSources, 1);
  g_autoptr (GHashTable) by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *own_path = options->path ? realpath (options->path, NULL) : NULL;
  Loader loader = { self, options, report, by_path };

  self->all = g_ptr_array_new_with_free_func (source_free);
  self->layers = borrow_table (drawing, ORTHO_TABLE_LAYERS);
  self->linetypes = borrow_table (drawing, ORTHO_TABLE_LINETYPES);
  self->finder = ortho_finder_new (options->folders);
  add_source (&loader, drawing, own_path);

  for (guint i = 0; options->read && i < self->all->len; i++)
    {
      OrthoSource *source = self->all->pdata[i];
      const GPtrArray *blocks = source->drawing->tables[ORTHO_TABLE_BLOCKS];

      for (guint j = 0; j < blocks->len && !ortho_job_is_cancelled (options->job, NULL); j++)
        {
          const OrthoBlock *block = blocks->pdata[j];

          if (block->xref_path && !(block->is_overlay && i > 0))
            load_reference (&loader, source, block);
        }
    }
  return self;
}

void
ortho_sources_free (OrthoSources *self)
{
  g_ptr_array_unref (self->all);
  g_ptr_array_unref (self->layers);
  g_ptr_array_unref (self->linetypes);
  ortho_finder_free (self->finder);
  ortho_arena_clear (&self->arena);
  g_free (self);
}
