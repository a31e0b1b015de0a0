#include "ortho-parallel.h"

typedef struct
{
  OrthoParallelFunc func;
  gpointer data;
  guint count;
  gint next_item, next_worker; /* atomic */
} Loop;

static gpointer
work (gpointer data)
{
  Loop *loop = data;
  guint worker = g_atomic_int_add (&loop->next_worker, 1);

  for (guint item; (item = g_atomic_int_add (&loop->next_item, 1)) < loop->count;)
    loop->func (item, worker, loop->data);
  return NULL;
}

guint
ortho_parallel_workers (void)
{
  static gsize workers;

  if (g_once_init_enter (&workers))
    {
      guint processors = g_get_num_processors ();

      g_once_init_leave (&workers, MIN (processors, ORTHO_MAX_WORKERS));
    }
  return workers;
}

void
ortho_parallel_for (guint count, OrthoParallelFunc func, gpointer data)
{
  Loop loop = { .func = func, .data = data, .count = count };
  GThread *threads[ORTHO_MAX_WORKERS] = { NULL };
  guint workers = ortho_parallel_workers ();

  /* If the system refuses a thread, the others take its share. */
  for (guint i = 1; i < MIN (workers, count); i++)
    threads[i] = g_thread_try_new ("ortho-loop", work, &loop, NULL);
  work (&loop);
  for (guint i = 1; i < workers; i++)
    if (threads[i])
      g_thread_join (threads[i]);
}
