/* ortho-job.h: how long work on another thread is watched and stopped. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Every function accepts NULL, for work that nobody watches. */
typedef struct
{
  GCancellable *cancellable; /* or NULL */
  gint permille;             /* of the current step; atomic */
} OrthoJob;

static inline void
ortho_job_set_progress (OrthoJob *self, double fraction)
{
  if (self)
    g_atomic_int_set (&self->permille, (int) (1000 * fraction));
}

/* Sets @error, which may be NULL, to G_IO_ERROR_CANCELLED if so. */
static inline bool
ortho_job_is_cancelled (OrthoJob *self, GError **error)
{
  return self && g_cancellable_set_error_if_cancelled (self->cancellable, error);
}
