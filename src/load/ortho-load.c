#include "ortho-load.h"

OrthoScene *
ortho_load (GFile *file, const OrthoLoadOptions *options, GError **error)
{
  g_autoptr (OrthoDrawing) drawing = ortho_read_file (file, options->encoding, options->job, error);
  g_autoptr (GFile) parent = g_file_get_parent (file);
  g_autoptr (GPtrArray) folders = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (!drawing)
    return NULL;
  if (parent && g_file_peek_path (parent))
    g_ptr_array_add (folders, (gpointer) g_file_peek_path (parent));
  for (guint i = 0; options->folders && options->folders[i]; i++)
    g_ptr_array_add (folders, (gpointer) options->folders[i]);

  OrthoSceneOptions scene_options = {
    .folders = (const char *const *) folders->pdata,
    .font_folder = options->font_folder,
    .path = g_file_peek_path (file),
    .read = ortho_read_file,
    .job = options->job,
  };
  return ortho_scene_new (drawing, &scene_options, error);
}
