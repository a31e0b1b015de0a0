#include "ortho-build.h"
#include "ortho-parallel.h"

#include <glib/gi18n-lib.h>

/* Entities in one piece of work. Its primitives stay in the processor's cache until they join
 * their group. */
#define SLICE 2048

/* Groups with no more primitives are searched without an index. */
#define MAX_UNINDEXED 64

/* Entities that are built again because their block is seen at a tilt. */
#define MAX_TILTED_ENTITIES 4000000

#define MAX_REPEATED_BYTES ((gsize) 512 << 20)

typedef struct
{
  OrthoDraft *draft;
  guint slice;
} Task;

/* Workers write to theirs all the time, so no two share a cache line. */
typedef struct
{
  OrthoBuilder builder;
  struct OrthoBuilderState state;
  OrthoArena arena;
  char padding[64];
} Worker;

struct OrthoAssembly
{
  OrthoScene *scene;
  const OrthoSources *sources;
  OrthoTraitsTable *traits;
  Worker *workers;
  guint n_workers;
  OrthoJob *job;
  GArray *tasks;        /* of the current wave */
  gsize repeated_bytes; /* atomic */

  GMutex lock;
  OrthoArena arena;
  GPtrArray *drafts;      /* in the order in which they were asked for */
  GHashTable *by_subject; /* OrthoDraft */
  guint64 tilted_entities;
};

static guint
subject_hash (gconstpointer data)
{
  const OrthoSubject *self = data;
  const OrthoSpace *space = &self->space;
  double mix = space->z_axis.x + 3 * space->z_axis.y + 5 * space->x_axis.x + 7 * space->x_axis.y
               + 11 * space->y_axis.x + 13 * space->y_axis.y;

  return g_direct_hash (self->block) ^ g_double_hash (&mix);
}

static bool
spaces_look_alike (const OrthoSpace *a, const OrthoSpace *b)
{
  return ortho_point_equal (ortho_vector_xy (a->x_axis), ortho_vector_xy (b->x_axis))
         && ortho_point_equal (ortho_vector_xy (a->y_axis), ortho_vector_xy (b->y_axis))
         && ortho_point_equal (ortho_vector_xy (a->z_axis), ortho_vector_xy (b->z_axis));
}

static gboolean
subject_equal (gconstpointer first, gconstpointer second)
{
  const OrthoSubject *a = first, *b = second;

  return a->block == b->block && spaces_look_alike (&a->space, &b->space);
}

static OrthoLinetypeSize
measure_linetype (const OrthoLinetype *linetype)
{
  OrthoLinetypeSize size = { 0 };

  for (guint i = 0; i < linetype->n_elements; i++)
    {
      const OrthoLinetypeElement *element = &linetype->elements[i];

      size.period += fabs (element->length);
      if (!element->style)
        continue;

      double height =
          fabs (element->scale) * (element->style->height > 0 ? element->style->height : 1);
      double letters = element->text ? MAX (strlen (element->text), 2) : 2;

      size.reach = MAX (size.reach, ortho_point_length (element->offset) + height * letters);
    }
  return size;
}

OrthoAssembly *
ortho_assembly_new (OrthoScene *scene, const OrthoSources *sources, OrthoFonts *fonts,
                    OrthoBitmaps *bitmaps)
{
  OrthoAssembly *self = g_new0 (OrthoAssembly, 1);
  OrthoLinetypeSize *sizes =
      ortho_arena_new (&self->arena, OrthoLinetypeSize, sources->linetypes->len);

  for (guint i = 0; i < sources->linetypes->len; i++)
    sizes[i] = measure_linetype (sources->linetypes->pdata[i]);

  self->scene = scene;
  self->sources = sources;
  self->traits = ortho_traits_table_new ();
  self->tasks = g_array_new (FALSE, FALSE, sizeof (Task));
  self->drafts = g_ptr_array_new ();
  self->by_subject = g_hash_table_new (subject_hash, subject_equal);
  g_mutex_init (&self->lock);

  self->n_workers = ortho_parallel_workers ();
  self->workers = g_new0 (Worker, self->n_workers);
  for (Worker *worker = self->workers; worker < self->workers + self->n_workers; worker++)
    {
      worker->builder = (OrthoBuilder){
        .fonts = fonts, .report = scene->report, .arena = &worker->arena, .state = &worker->state
      };
      worker->state.assembly = self;
      worker->state.scene = scene;
      worker->state.sources = sources;
      worker->state.bitmaps = bitmaps;
      worker->state.traits.table = self->traits;
      worker->state.linetype_sizes = sizes;
      worker->state.used_linetypes =
          ortho_arena_new (&worker->arena, bool, sources->linetypes->len);
    }
  return self;
}

static void
batch_free (OrthoBatch *self)
{
  ortho_arena_clear (&self->memory);
  g_free (self);
}

static guint
count_slices (const OrthoDraft *draft)
{
  return (draft->group.block->n_entities + SLICE - 1) / SLICE;
}

void
ortho_assembly_free (OrthoAssembly *self)
{
  for (guint i = 0; i < self->drafts->len; i++)
    {
      OrthoDraft *draft = self->drafts->pdata[i];

      g_clear_pointer (&draft->group.index, ortho_index_free);
      g_mutex_clear (&draft->lock);
      if (!draft->waiting)
        continue;
      ortho_arena_clear (&draft->batch.memory);
      for (guint slice = 0; slice < count_slices (draft); slice++)
        g_clear_pointer (&draft->waiting[slice], batch_free);
    }
  for (guint i = 0; i < self->n_workers; i++)
    ortho_arena_clear (&self->workers[i].arena);
  ortho_arena_clear (&self->arena);
  ortho_traits_table_free (self->traits);
  g_array_unref (self->tasks);
  g_ptr_array_unref (self->drafts);
  g_hash_table_unref (self->by_subject);
  g_mutex_clear (&self->lock);
  g_free (self->workers);
  g_free (self);
}

OrthoDraft *
ortho_assembly_request (OrthoAssembly *self, const OrthoSubject *subject)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  OrthoDraft *draft = g_hash_table_lookup (self->by_subject, subject);
  bool tilted = !spaces_look_alike (&subject->space, &ORTHO_SPACE_IDENTITY);

  if (draft)
    return draft;
  if (tilted)
    {
      /* A group itself takes about as much memory as ten entities. */
      guint64 total = self->tilted_entities + subject->block->n_entities + 10;

      if (total > MAX_TILTED_ENTITIES)
        return NULL;
      self->tilted_entities = total;
    }

  draft = ortho_arena_new (&self->arena, OrthoDraft, 1);
  draft->subject = *subject;
  draft->tilted = tilted;
  draft->group.drawing = subject->source->drawing;
  draft->group.block = subject->block;
  draft->group.box = draft->batch.box = ORTHO_BOX_EMPTY;
  g_mutex_init (&draft->lock);
  g_ptr_array_add (self->drafts, draft);
  g_hash_table_insert (self->by_subject, &draft->subject, draft);
  return draft;
}

bool
ortho_assembly_spend (OrthoAssembly *self, gsize size)
{
  return (gsize) g_atomic_pointer_add (&self->repeated_bytes, size) + size <= MAX_REPEATED_BYTES;
}

const OrthoGroup *
ortho_assembly_add_layout (OrthoAssembly *self, const OrthoLayout *layout)
{
  OrthoSubject subject = { self->sources->all->pdata[0], layout->block, ORTHO_SPACE_IDENTITY };
  OrthoDraft *draft = ortho_assembly_request (self, &subject);

  draft->layout = layout;
  return &draft->group;
}

bool
ortho_assembly_uses_linetype (const OrthoAssembly *self, guint index)
{
  for (guint i = 0; i < self->n_workers; i++)
    if (self->workers[i].state.used_linetypes[index])
      return true;
  return false;
}

/* An arena gives large arrays huge pages, and what is not used of them costs nothing. */
void
ortho_batch_reserve (OrthoBatch *self, guint room)
{
  OrthoArena memory = { 0 };
  OrthoPrimitive *primitives =
      ortho_arena_alloc (&memory, room * (sizeof (OrthoPrimitive) + sizeof (OrthoBounds)));
  OrthoBounds *bounds = (OrthoBounds *) (primitives + room);

  if (self->count > 0)
    {
      memcpy (primitives, self->primitives, self->count * sizeof *primitives);
      memcpy (bounds, self->bounds, self->count * sizeof *bounds);
    }
  ortho_arena_clear (&self->memory);
  self->memory = memory;
  self->primitives = primitives;
  self->bounds = bounds;
  self->room = room;
}

static void
batch_append (OrthoBatch *self, const OrthoBatch *other)
{
  if (other->count == 0)
    return;
  if (self->count + other->count > self->room)
    ortho_batch_reserve (self, 2 * self->count + other->count);
  memcpy (self->primitives + self->count, other->primitives,
          other->count * sizeof *self->primitives);
  memcpy (self->bounds + self->count, other->bounds, other->count * sizeof *self->bounds);
  self->count += other->count;
  self->n_instances += other->n_instances;
  self->box = ortho_box_union (self->box, other->box);
}

/* Slices join their group in order, so that it never exists twice. Nobody waits for a turn. */
static void
hand_in (OrthoDraft *draft, guint slice, const OrthoBatch *batch)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&draft->lock);

  if (slice != draft->next_slice)
    {
      draft->waiting[slice] = g_new0 (OrthoBatch, 1);
      draft->waiting[slice]->box = ORTHO_BOX_EMPTY;
      batch_append (draft->waiting[slice], batch);
      return;
    }
  batch_append (&draft->batch, batch);
  while (++draft->next_slice < count_slices (draft) && draft->waiting[draft->next_slice])
    {
      batch_append (&draft->batch, draft->waiting[draft->next_slice]);
      g_clear_pointer (&draft->waiting[draft->next_slice], batch_free);
    }
}

static void
run_task (guint item, guint worker_index, gpointer data)
{
  OrthoAssembly *self = data;
  const Task *task = &g_array_index (self->tasks, Task, item);
  OrthoDraft *draft = task->draft;
  Worker *worker = &self->workers[worker_index];
  OrthoBatch *batch = &worker->state.batch;
  guint first = task->slice * SLICE;
  gsize reserved = worker->arena.reserved;

  if (ortho_job_is_cancelled (self->job, NULL))
    return;
  batch->count = batch->n_instances = 0;
  batch->box = ORTHO_BOX_EMPTY;
  if (!draft->tilted || ortho_assembly_spend (self, 0))
    ortho_builder_run (&worker->builder, draft, first,
                       MIN (first + SLICE, draft->group.block->n_entities));
  else
    ortho_report_add (
        self->scene->report, ORTHO_REMARK_SKIPPED, 0,
        _ ("Tilted copies of the block “%s” take too much memory, and some are left out"),
        draft->group.block->record.name);
  if (draft->tilted)
    ortho_assembly_spend (self,
                          worker->arena.reserved - reserved
                              + batch->count * (sizeof (OrthoPrimitive) + sizeof (OrthoBounds)));

  if (draft->waiting)
    {
      hand_in (draft, task->slice, batch);
      return;
    }
  draft->batch = *batch;
  draft->batch.memory = (OrthoArena){ 0 };
  draft->batch.primitives = ortho_arena_copy (&worker->arena, batch->primitives,
                                              batch->count * sizeof *batch->primitives);
  draft->batch.bounds =
      ortho_arena_copy (&worker->arena, batch->bounds, batch->count * sizeof *batch->bounds);
}

static void
run_wave (OrthoAssembly *self, guint first, guint end)
{
  g_array_set_size (self->tasks, 0);
  for (guint i = first; i < end; i++)
    {
      OrthoDraft *draft = self->drafts->pdata[i];
      guint n_slices = count_slices (draft);

      if (n_slices > 1)
        {
          draft->waiting = ortho_arena_new (&self->arena, OrthoBatch *, n_slices);
          ortho_batch_reserve (&draft->batch, (n_slices + n_slices / 2) * SLICE);
        }
      for (Task task = { draft, 0 }; task.slice < n_slices; task.slice++)
        g_array_append_val (self->tasks, task);
    }
  ortho_parallel_for (self->tasks->len, run_task, self);
}

static void
index_group (guint item, guint worker, gpointer data)
{
  OrthoGroup *group = ((GPtrArray *) data)->pdata[item];

  group->index = ortho_index_new (group->bounds, group->count);
}

static void
index_groups (const GPtrArray *groups)
{
  g_autoptr (GPtrArray) large = g_ptr_array_new ();

  for (guint i = groups->len; i-- > 0;)
    if (((OrthoGroup *) groups->pdata[i])->count > MAX_UNINDEXED)
      g_ptr_array_add (large, groups->pdata[i]);
  ortho_parallel_for (large->len, index_group, large);
}

bool
ortho_assembly_run (OrthoAssembly *self, OrthoJob *job, GError **error)
{
  guint n_layouts = self->drafts->len;

  self->job = job;
  for (guint wave = 0, done = 0; wave <= ORTHO_MAX_NESTING && done < self->drafts->len; wave++)
    {
      guint end = self->drafts->len;

      run_wave (self, done, end);
      done = end;
    }
  for (guint i = 0; i < self->n_workers; i++)
    ortho_arena_clear (&self->workers[i].state.batch.memory);
  if (ortho_job_is_cancelled (job, error))
    return false;

  /* Model space may lie one level down, in a viewport. */
  for (guint i = 0; i < n_layouts; i++)
    ortho_draft_link (self->drafts->pdata[i], i == 0 ? 1 : 0, self->scene);
  index_groups (self->scene->groups);
  return true;
}
