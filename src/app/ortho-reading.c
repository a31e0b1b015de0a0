#include "ortho-reading.h"

#include "ortho-load.h"
#include "ortho-recent.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GFile *file;
  char *encoding;
  GStrv folders;
  char *font_folder;
} Request;

static OrthoWork *ahead;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->file);
  g_free (request->encoding);
  g_strfreev (request->folders);
  g_free (request->font_folder);
  g_free (request);
}

static gpointer
read_scene (gpointer input, OrthoJob *job, GError **error)
{
  const Request *request = input;
  OrthoLoadOptions options = {
    .encoding = request->encoding,
    .folders = (const char *const *) request->folders,
    .font_folder = *request->font_folder ? request->font_folder : NULL,
    .job = job,
  };

  return ortho_load (request->file, &options, error);
}

OrthoWork *
ortho_reading_start (GFile *file, GVariantDict *record, GSettings *settings)
{
  if (ahead && g_file_equal (((Request *) ahead->input)->file, file))
    return g_steal_pointer (&ahead);

  Request *request = g_new0 (Request, 1);
  g_autofree char *name = ortho_file_get_title (file);
  g_autofree char *title = g_strdup_printf (_ ("Reading “%s”"), name);

  request->file = g_object_ref (file);
  g_variant_dict_lookup (record, "encoding", "s", &request->encoding);
  g_variant_dict_lookup (record, "folders", "^aay", &request->folders);
  g_settings_get (settings, "font-folder", "^ay", &request->font_folder);
  return ortho_work_start (title, read_scene, request, request_free,
                           (GDestroyNotify) ortho_scene_unref);
}

void
ortho_reading_start_ahead (GFile *file, GSettings *settings)
{
  g_autoptr (GVariantDict) record = ortho_recent_lookup (settings, file);

  ahead = ortho_reading_start (file, record, settings);
}
