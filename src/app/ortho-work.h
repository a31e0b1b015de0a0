/* ortho-work.h: long work on a worker thread, which may start before anyone waits for it. */
#pragma once

#include "ortho-job.h"

/* Runs on a worker. Returns a result, or NULL with @error set. */
typedef gpointer (*OrthoWorkFunc) (gpointer input, OrthoJob *job, GError **error);

typedef struct
{
  char *title;
  OrthoJob job;

  /* private */
  OrthoWorkFunc func;
  gpointer input;
  GDestroyNotify free_input, free_result;
  GTask *finished; /* the worker's task, once it is done */
  GTask *waiter;
} OrthoWork;

OrthoWork *ortho_work_start (const char *title, OrthoWorkFunc func, gpointer input,
                             GDestroyNotify free_input, GDestroyNotify free_result);

/* Takes @self, which lives as the task data of the result until @callback has returned. */
void ortho_work_await (OrthoWork *self, gpointer source, GAsyncReadyCallback callback,
                       gpointer data);
