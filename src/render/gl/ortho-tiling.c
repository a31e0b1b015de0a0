#include "ortho-tiling.h"

#include "ortho-parallel.h"
#include "ortho-render.h"

#include <sys/resource.h>

/* Showing a frame comes before painting more. On Linux each thread has a niceness of its own. */
#define WORKER_NICENESS 8

/* Tiles this far outside the view are kept, for a pan that comes back. */
#define KEPT_MARGIN 2

/* Counted: the owner and each queued job hold a reference. */
struct OrthoTiling
{
  OrthoTilingKey key;
  GSource *news;
  GArray *spare_textures;
  GHashTable *jobs; /* a set of Job */
  OrthoTileRange shown;

  GMutex lock; /* over each job's @painted, @news and @painted_at */
  gint64 painted_at;
  GCond progress;
};

/* Counted: its tiling's set and its worker hold a reference. */
typedef struct
{
  OrthoTile tile;
  OrthoTiling *tiling;
  gint64 rank;    /* the lowest is painted first */
  gint cancelled; /* atomic */
  bool painted;
} Job;

static GPrivate worker_raster = G_PRIVATE_INIT ((GDestroyNotify) ortho_raster_free);

static void
finalize_job (gpointer data)
{
  g_free (((Job *) data)->tile.pixels);
}

static void
finalize_tiling (gpointer data)
{
  OrthoTiling *self = data;
  const OrthoPictureContent *content = &self->key.content;

  if (content->look.visibility)
    ortho_visibility_unref ((OrthoVisibility *) content->look.visibility);
  if (content->unref_tint && content->look.tint_data)
    content->unref_tint (content->look.tint_data);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->progress);
}

static void
paint_tile (gpointer data, gpointer unused)
{
  Job *job = data;
  OrthoTiling *tiling = job->tiling;
  const OrthoPictureContent *content = &tiling->key.content;
  OrthoFrame frame = { tiling->key.transform,
                       { 0, 0, ORTHO_TILE_SIZE, ORTHO_TILE_SIZE },
                       tiling->key.view_height,
                       &job->cancelled };

  if (!g_private_get (&worker_raster))
    {
      g_private_set (&worker_raster, ortho_raster_new ());
      setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, 0) + WORKER_NICENESS);
    }

  OrthoRaster *raster = g_private_get (&worker_raster);

  frame.transform.origin =
      ortho_point_scale (ortho_point (job->tile.x, job->tile.y), -ORTHO_TILE_SIZE);
  if (!g_atomic_int_get (&job->cancelled))
    ortho_render_frame (&content->look, content->sheet, content->grid, &frame,
                        ortho_raster_begin (raster));
  if (!g_atomic_int_get (&job->cancelled))
    {
      job->tile.pixels = ortho_raster_copy_pixels (raster);
      g_mutex_lock (&tiling->lock);
      job->painted = true;
      tiling->painted_at = g_get_monotonic_time ();
      if (tiling->news)
        g_source_set_ready_time (tiling->news, 0);
      g_cond_signal (&tiling->progress);
      g_mutex_unlock (&tiling->lock);
    }
  g_atomic_rc_box_release_full (job, finalize_job);
  g_atomic_rc_box_release_full (tiling, finalize_tiling);
}

/* Called under the pool's own lock, which ThreadSanitizer cannot see. */
__attribute__ ((no_sanitize_thread)) static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer unused)
{
  return (((const Job *) a)->rank > ((const Job *) b)->rank)
         - (((const Job *) a)->rank < ((const Job *) b)->rank);
}

/* One for all views. */
static GThreadPool *
get_workers (void)
{
  static GThreadPool *workers;

  if (!workers)
    {
      workers = g_thread_pool_new (paint_tile, NULL, (int) ortho_parallel_workers (), TRUE, NULL);
      g_thread_pool_set_sort_function (workers, compare_ranks, NULL);
    }
  return workers;
}

static guint
hash_place (gconstpointer data)
{
  const OrthoTile *tile = data;

  return (guint) tile->x * 7919 + (guint) tile->y;
}

static gboolean
same_place (gconstpointer a, gconstpointer b)
{
  return ((const OrthoTile *) a)->x == ((const OrthoTile *) b)->x
         && ((const OrthoTile *) a)->y == ((const OrthoTile *) b)->y;
}

static void
drop_job (gpointer data)
{
  Job *job = data;

  g_atomic_int_set (&job->cancelled, TRUE);
  if (job->tile.texture)
    g_array_append_val (job->tiling->spare_textures, job->tile.texture);
  g_atomic_rc_box_release_full (job, finalize_job);
}

OrthoTiling *
ortho_tiling_new (const OrthoTilingKey *key, GSource *news, GArray *spare_textures)
{
  OrthoTiling *self = g_atomic_rc_box_new0 (OrthoTiling);
  const OrthoPictureContent *content = &key->content;

  self->key = *key;
  self->news = news;
  self->spare_textures = spare_textures;
  self->jobs = g_hash_table_new_full (hash_place, same_place, drop_job, NULL);
  g_mutex_init (&self->lock);
  g_cond_init (&self->progress);
  if (content->look.visibility)
    ortho_visibility_ref ((OrthoVisibility *) content->look.visibility);
  if (content->ref_tint && content->look.tint_data)
    content->ref_tint (content->look.tint_data);
  return self;
}

void
ortho_tiling_free (OrthoTiling *self)
{
  g_mutex_lock (&self->lock);
  self->news = NULL;
  g_mutex_unlock (&self->lock);
  g_hash_table_unref (self->jobs);
  g_atomic_rc_box_release_full (self, finalize_tiling);
}

const OrthoTilingKey *
ortho_tiling_get_key (const OrthoTiling *self)
{
  return &self->key;
}

/* How many tiles @tile lies outside @range; 0 or less if inside. */
static gint64
distance_outside (OrthoTileRange range, const OrthoTile *tile)
{
  return MAX (MAX (range.x0 - tile->x, tile->x - range.x1),
              MAX (range.y0 - tile->y, tile->y - range.y1));
}

static gboolean
is_far (gpointer key, gpointer value, gpointer data)
{
  return distance_outside (((OrthoTiling *) data)->shown, key) > KEPT_MARGIN;
}

void
ortho_tiling_want (OrthoTiling *self, OrthoTileRange shown, int margin)
{
  /* First come, first served, except that the margin counts as asked for a second later. */
  gint64 now = g_get_monotonic_time ();

  self->shown = shown;
  g_hash_table_foreach_remove (self->jobs, is_far, self);
  for (gint64 y = shown.y0 - margin; y <= shown.y1 + margin; y++)
    for (gint64 x = shown.x0 - margin; x <= shown.x1 + margin; x++)
      if (!g_hash_table_contains (self->jobs, &(OrthoTile){ x, y }))
        {
          Job *job = g_atomic_rc_box_new0 (Job);

          job->tile = (OrthoTile){ x, y };
          job->tiling = g_atomic_rc_box_acquire (self);

          gint64 distance = distance_outside (shown, &job->tile);

          job->rank = now + (distance > 0 ? G_USEC_PER_SEC : distance);
          g_hash_table_add (self->jobs, g_atomic_rc_box_acquire (job));
          g_thread_pool_push (get_workers (), job, NULL);
        }
}

bool
ortho_tiling_wait (OrthoTiling *self, gint64 deadline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (gint64 y = self->shown.y0; y <= self->shown.y1; y++)
    for (gint64 x = self->shown.x0; x <= self->shown.x1; x++)
      {
        const Job *job = g_hash_table_lookup (self->jobs, &(OrthoTile){ x, y });

        while (!job || !job->painted)
          if (!job || deadline <= g_get_monotonic_time ()
              || !g_cond_wait_until (&self->progress, &self->lock, deadline))
            return false;
      }
  return true;
}

gint64
ortho_tiling_get_painted_at (OrthoTiling *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->painted_at;
}

static gboolean
is_unpainted (gpointer key, gpointer value, gpointer data)
{
  return !((Job *) key)->painted;
}

void
ortho_tiling_halt (OrthoTiling *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_hash_table_foreach_remove (self->jobs, is_unpainted, NULL);
}

GPtrArray *
ortho_tiling_list_painted (OrthoTiling *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GPtrArray *tiles = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer job;

  g_hash_table_iter_init (&iter, self->jobs);
  while (g_hash_table_iter_next (&iter, &job, NULL))
    if (((Job *) job)->painted)
      g_ptr_array_add (tiles, job);
  return tiles;
}
