#include "ortho-finder.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Only so many parts at the end of a stored path are looked at. */
#define MAX_PARTS 32

struct OrthoFinder
{
  GPtrArray *roots; /* real paths */
  GMutex lock;
  GHashTable *listings; /* a folder's path to a table from folded names to true ones */
};

OrthoFinder *
ortho_finder_new (const char *const *folders)
{
  OrthoFinder *self = g_new0 (OrthoFinder, 1);

  self->roots = g_ptr_array_new_with_free_func (free);
  self->listings =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  g_mutex_init (&self->lock);
  for (guint i = 0; folders && folders[i]; i++)
    {
      char *root = realpath (folders[i], NULL);

      if (root)
        g_ptr_array_add (self->roots, root);
    }
  return self;
}

void
ortho_finder_free (OrthoFinder *self)
{
  g_ptr_array_unref (self->roots);
  g_hash_table_unref (self->listings);
  g_mutex_clear (&self->lock);
  g_free (self);
}

const char *
ortho_stored_path_name (const char *stored)
{
  const char *name = stored + strlen (stored);

  while (name > stored && name[-1] != '/' && name[-1] != '\\')
    name--;
  return name;
}

static bool
is_within_roots (const OrthoFinder *self, const char *real_path)
{
  for (guint i = 0; i < self->roots->len; i++)
    {
      const char *root = self->roots->pdata[i];
      gsize length = strlen (root);

      if (g_str_has_prefix (real_path, root)
          && (length == 1 || real_path[length] == '/' || real_path[length] == '\0'))
        return true;
    }
  return false;
}

static char *
fold (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT);
}

static GHashTable *
get_listing (OrthoFinder *self, const char *folder)
{
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  GHashTable *listing = g_hash_table_lookup (self->listings, folder);

  if (!listing)
    {
      g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

      listing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      for (const char *name; dir && (name = g_dir_read_name (dir));)
        g_hash_table_insert (listing, fold (name), g_strdup (name));
      g_hash_table_insert (self->listings, g_strdup (folder), listing);
    }
  return listing;
}

/* The real path of @name in @folder, unless that leads out of the roots. */
static char *
step_into (OrthoFinder *self, const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *real_path = realpath (path, NULL);

  return real_path && is_within_roots (self, real_path) ? g_steal_pointer (&real_path) : NULL;
}

static char *
follow (OrthoFinder *self, const char *folder, char **parts)
{
  g_autofree char *path = g_strdup (folder);

  for (; path && *parts; parts++)
    {
      char *next = step_into (self, path, *parts);

      if (!next)
        {
          g_autofree char *folded = fold (*parts);
          const char *name = g_hash_table_lookup (get_listing (self, path), folded);

          next = name ? step_into (self, path, name) : NULL;
        }
      g_free (path);
      path = next;
    }
  return path && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

char *
ortho_finder_find (OrthoFinder *self, const char *beside, const char *stored)
{
  g_auto (GStrv) parts = g_strsplit_set (stored, "/\\", -1);
  guint count = g_strv_length (parts);
  char *path = NULL;

  for (guint first = count - MIN (count, MAX_PARTS); first < count && !path; first++)
    {
      if (beside)
        path = follow (self, beside, parts + first);
      for (guint i = 0; i < self->roots->len && !path; i++)
        path = follow (self, self->roots->pdata[i], parts + first);
    }
  return path;
}
