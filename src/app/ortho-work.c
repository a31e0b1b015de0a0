#include "ortho-work.h"

static void
work_free (gpointer data)
{
  OrthoWork *self = data;

  if (self->free_input)
    g_clear_pointer (&self->input, self->free_input);
  g_object_unref (self->finished);
  g_object_unref (self->job.cancellable);
  g_free (self->title);
  g_free (self);
}

static void
run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  OrthoWork *self = data;
  GError *error = NULL;
  gpointer result = self->func (self->input, &self->job, &error);

  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, self->free_result);
}

/* Once the worker is done and someone waits, in either order. */
static void
deliver (OrthoWork *self)
{
  if (!self->finished || !self->waiter)
    return;

  g_autoptr (GTask) waiter = self->waiter;
  GError *error = NULL;
  gpointer result = g_task_propagate_pointer (self->finished, &error);

  if (error)
    g_task_return_error (waiter, error);
  else
    g_task_return_pointer (waiter, result, self->free_result);
}

static void
on_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  OrthoWork *self = data;

  self->finished = g_object_ref (G_TASK (result));
  deliver (self);
}

OrthoWork *
ortho_work_start (const char *title, OrthoWorkFunc func, gpointer input, GDestroyNotify free_input,
                  GDestroyNotify free_result)
{
  OrthoWork *self = g_new (OrthoWork, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_finished, self);

  *self = (OrthoWork){
    .title = g_strdup (title),
    .job.cancellable = g_cancellable_new (),
    .func = func,
    .input = input,
    .free_input = free_input,
    .free_result = free_result,
  };
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run);
  return self;
}

void
ortho_work_await (OrthoWork *self, gpointer source, GAsyncReadyCallback callback, gpointer data)
{
  self->waiter = g_task_new (source, self->job.cancellable, callback, data);
  g_task_set_task_data (self->waiter, self, work_free);
  deliver (self);
}
