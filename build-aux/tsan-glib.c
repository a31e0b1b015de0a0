/* Tells ThreadSanitizer of GLib's synchronisation. GLib is not instrumented and locks with bare
 * futexes, so without this every guarded access would count as a race. The linker's --wrap sends
 * the project's calls here. */
#include <glib.h>

void __tsan_acquire (void *address);
void __tsan_release (void *address);

#define WRAP(type, name, parameters)                                                               \
  type __real_##name parameters;                                                                   \
  type __wrap_##name parameters;                                                                   \
  type __wrap_##name parameters

/* clang-format off */
WRAP (void, g_mutex_lock, (GMutex *mutex))
{
  __real_g_mutex_lock (mutex);
  __tsan_acquire (mutex);
}

WRAP (void, g_mutex_unlock, (GMutex *mutex))
{
  __tsan_release (mutex);
  __real_g_mutex_unlock (mutex);
}

WRAP (gboolean, g_cond_wait_until, (GCond *cond, GMutex *mutex, gint64 deadline))
{
  __tsan_release (mutex);
  gboolean signalled = __real_g_cond_wait_until (cond, mutex, deadline);
  __tsan_acquire (mutex);
  return signalled;
}

WRAP (gboolean, g_once_init_enter, (void *location))
{
  gboolean first = __real_g_once_init_enter (location);

  __tsan_acquire (location);
  return first;
}

WRAP (void, g_once_init_leave, (void *location, gsize value))
{
  __tsan_release (location);
  __real_g_once_init_leave (location, value);
}

WRAP (gboolean, g_atomic_ref_count_dec, (gatomicrefcount *count))
{
  __tsan_release (count);
  gboolean last = __real_g_atomic_ref_count_dec (count);
  if (last)
    __tsan_acquire (count);
  return last;
}

static _Thread_local GDestroyNotify box_clear;

static void
clear_box (gpointer box)
{
  __tsan_acquire (box);
  if (box_clear)
    box_clear (box);
}

WRAP (void, g_atomic_rc_box_release_full, (gpointer box, GDestroyNotify clear))
{
  __tsan_release (box);
  box_clear = clear;
  __real_g_atomic_rc_box_release_full (box, clear_box);
}

/* The pool's own data is taken for its function, so it must be NULL. */
static void
run_job (gpointer job, gpointer func)
{
  __tsan_acquire (job);
  ((GFunc) func) (job, NULL);
}

WRAP (GThreadPool *, g_thread_pool_new,
      (GFunc func, gpointer data, int threads, gboolean exclusive, GError **error))
{
  g_assert (data == NULL);
  return __real_g_thread_pool_new (run_job, (gpointer) func, threads, exclusive, error);
}

WRAP (gboolean, g_thread_pool_push, (GThreadPool *pool, gpointer job, GError **error))
{
  __tsan_release (job);
  return __real_g_thread_pool_push (pool, job, error);
}
/* clang-format on */
