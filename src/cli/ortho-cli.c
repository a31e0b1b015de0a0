#include "ortho-cli.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

/* Microseconds. A load that takes less shows no progress at all. */
#define PROGRESS_INTERVAL 250000

typedef struct
{
  OrthoJob job;
  GAsyncQueue *stop;
} Progress;

static gpointer
show_progress (gpointer data)
{
  Progress *progress = data;
  bool shown = false;

  for (; !g_async_queue_timeout_pop (progress->stop, PROGRESS_INTERVAL); shown = true)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("Opening… %d%%"), g_atomic_int_get (&progress->job.permille) / 10);

      (void) fprintf (stderr, "\r%s\033[K", text);
    }
  if (shown)
    (void) fputs ("\r\033[K", stderr);
  return NULL;
}

static OrthoScene *
load_with_progress (GFile *file, const char *encoding, GError **error)
{
  g_autoptr (GAsyncQueue) stop = g_async_queue_new ();
  Progress progress = { .stop = stop };
  GThread *thread =
      isatty (STDERR_FILENO) ? g_thread_new ("ortho-progress", show_progress, &progress) : NULL;
  OrthoScene *scene =
      ortho_load (file, &(OrthoLoadOptions){ .encoding = encoding, .job = &progress.job }, error);

  g_async_queue_push (stop, &progress);
  if (thread)
    g_thread_join (thread);
  return scene;
}

OrthoScene *
ortho_cli_load (OrthoCli *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) remarks = NULL;
  OrthoScene *scene = load_with_progress (file, self->encoding, &error);

  if (!scene)
    {
      ortho_cli_complain ("%s: %s", path, error->message);
      return NULL;
    }
  remarks = ortho_report_list (scene->report);
  for (guint i = 0; i < remarks->len; i++)
    {
      g_autofree char *line = ortho_remark_describe (&g_array_index (remarks, OrthoRemark, i));

      /* Translators: a file's name and a sentence. */
      ortho_cli_complain (_ ("%s: warning: %s"), path, line);
    }
  self->damaged |= ortho_report_has (scene->report, ORTHO_REMARK_DAMAGED);
  return scene;
}

OrthoUnits
ortho_cli_get_units (const OrthoCli *self, const OrthoScene *scene)
{
  return self->has_units ? self->units : ortho_units_detect (scene).units;
}

const OrthoSheet *
ortho_cli_find_sheet (const OrthoScene *scene, const char *name)
{
  const OrthoSheet *sheet = name ? ortho_scene_find_sheet (scene, name) : &scene->sheets[0];
  g_autoptr (GString) names = NULL;

  if (sheet || !name)
    return sheet;
  names = g_string_new (NULL);
  for (guint i = 0; i < scene->n_sheets; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", scene->sheets[i].layout->name);
  ortho_cli_complain (_ ("There is no layout “%s”. The drawing has: %s"), name, names->str);
  return NULL;
}
