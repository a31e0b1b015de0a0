#include "ortho-follower.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* A file is read once nothing has been written to it for this long. */
#define QUIET_MS 100

/* For the file systems that tell nobody of changes made elsewhere: network shares, and the
 * document portal, through which a Flatpak sees its files. */
#define POLL_MS 250

#define STAMP_ATTRIBUTES                                                                           \
  G_FILE_ATTRIBUTE_STANDARD_TYPE                                                                   \
  "," G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_ETAG_VALUE                               \
  "," G_FILE_ATTRIBUTE_TIME_MODIFIED "," G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC                       \
  "," G_FILE_ATTRIBUTE_UNIX_INODE

#define NOTICE "follow"

struct _OrthoFollower
{
  GObject parent;
  OrthoPage *page;           /* NULL once disposed */
  GCancellable *cancellable; /* likewise */
  GFileMonitor *monitor;
  bool started, polls;
  guint timer;
  bool busy;        /* looking or reading */
  bool stirred;     /* the monitor spoke in the meantime */
  gint64 opened_at; /* when the page last began to read by itself; real time */
  char *read;       /* the stamp of the file as it was last read; NULL until the first look */
  char *seen;       /* and as it was last seen */
  OrthoScene *previous;
};

G_DEFINE_FINAL_TYPE (OrthoFollower, ortho_follower, G_TYPE_OBJECT)

static gboolean look (gpointer data);

static void
look_in (OrthoFollower *self, guint milliseconds)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (milliseconds, look, self);
}

static void
rest (OrthoFollower *self)
{
  self->busy = false;
  if (self->stirred || self->polls)
    look_in (self, self->stirred ? QUIET_MS : POLL_MS);
}

static void
on_read (GObject *page, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrthoFollower) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoScene) scene = ortho_page_read_finish (ORTHO_PAGE (page), result, &error);

  if (!self->page)
    return;

  OrthoScene *shown = ortho_page_get_scene (self->page);
  bool broken = !scene
                || (ortho_report_has (scene->report, ORTHO_REMARK_DAMAGED)
                    && !ortho_report_has (shown->report, ORTHO_REMARK_DAMAGED));

  if (!broken)
    {
      g_clear_pointer (&self->previous, ortho_scene_unref);
      self->previous = ortho_scene_ref (shown);
      ortho_page_withdraw_notice (self->page, NOTICE);
      ortho_page_replace_scene (self->page, scene);
      ortho_page_toast (self->page, _ ("The drawing was saved again"), _ ("Show _What Changed"),
                        "revision.show-changes");
    }
  else if (scene && !self->stirred)
    ortho_page_show_notice (self->page, NOTICE,
                            _ ("The file is now incomplete. This is the last good version."),
                            _ ("Show _Anyway"), "page.reload");
  else if (!self->stirred && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_autofree char *text = g_strdup_printf (
          _ ("This is the last good version. The file cannot be read now: %s"), error->message);

      ortho_page_show_notice (self->page, NOTICE, text, NULL, NULL);
    }
  rest (self);
}

static char *
stamp_of (GFileInfo *info)
{
  const char *tag = g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ETAG_VALUE);

  return g_strdup_printf ("%s %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, tag ? tag : "",
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_UNIX_INODE));
}

static bool
was_saved_while_opening (OrthoFollower *self, GFileInfo *info)
{
  gint64 saved = (gint64) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED)
                     * G_USEC_PER_SEC
                 + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);

  return self->opened_at <= saved && saved <= g_get_real_time ();
}

/* @stamp is empty if the file is gone. */
static void
act_on_stamp (OrthoFollower *self, const char *stamp)
{
  /* Programs that save by renaming leave no file for a moment, and without a monitor only a
   * second look tells that the writing has ended. */
  bool settled = g_strcmp0 (stamp, self->seen) == 0 || (*stamp && !self->polls && !self->stirred);

  g_free (self->seen);
  self->seen = g_strdup (stamp);
  if (g_str_equal (stamp, self->read) || !settled)
    {
      self->stirred |= !g_str_equal (stamp, self->read);
      rest (self);
      return;
    }
  g_free (self->read);
  self->read = g_strdup (stamp);
  if (*stamp)
    ortho_page_read_async (self->page, ortho_page_get_file (self->page), on_read,
                           g_object_ref (self));
  else
    {
      ortho_page_show_notice (self->page, NOTICE,
                              _ ("The file was deleted or moved. This is its last version."), NULL,
                              NULL);
      rest (self);
    }
}

static void
on_looked (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrthoFollower) self = data;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, NULL);
  g_autofree char *stamp = info ? stamp_of (info) : g_strdup ("");

  /* A pipe cannot be read twice, so it stays busy for good. */
  if (!self->page
      || (info && !self->read && g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR))
    return;
  if (!self->read)
    self->read = g_strdup (info && !was_saved_while_opening (self, info) ? stamp : "unknown");
  act_on_stamp (self, stamp);
}

static gboolean
look (gpointer data)
{
  OrthoFollower *self = data;

  self->timer = 0;
  self->busy = true;
  self->stirred = false;
  g_file_query_info_async (ortho_page_get_file (self->page), STAMP_ATTRIBUTES,
                           G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT, self->cancellable, on_looked,
                           g_object_ref (self));
  return G_SOURCE_REMOVE;
}

static void
on_stirred (OrthoFollower *self)
{
  self->stirred = true;
  if (!self->busy)
    look_in (self, QUIET_MS);
}

/* What is written to is the file behind any symbolic links. */
static GFile *
resolve_links (GFile *file)
{
  const char *path = g_file_is_native (file) ? g_file_peek_path (file) : NULL;
  g_autofree char *real = path ? realpath (path, NULL) : NULL;

  return real ? g_file_new_for_path (real) : g_object_ref (file);
}

static void
on_file_system_known (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrthoFollower) self = data;
  g_autoptr (GFileInfo) info = g_file_query_filesystem_info_finish (G_FILE (file), result, NULL);

  if (!self->page)
    return;

  g_autoptr (GFile) real = resolve_links (G_FILE (file));
  const char *type =
      info ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_FILESYSTEM_TYPE) : NULL;

  self->monitor = g_file_monitor_file (real, G_FILE_MONITOR_NONE, NULL, NULL);
  self->polls =
      !self->monitor || (type && g_str_has_prefix (type, "fuse"))
      || (info && g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE));
  if (self->monitor)
    {
      g_file_monitor_set_rate_limit (self->monitor, QUIET_MS / 4);
      g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_stirred), self,
                               G_CONNECT_SWAPPED);
    }
  look_in (self, 0);
}

static void
on_scene_changed (OrthoFollower *self)
{
  ortho_page_withdraw_notice (self->page, NOTICE);
  if (self->started)
    return;
  self->started = true;
  g_file_query_filesystem_info_async (
      ortho_page_get_file (self->page),
      G_FILE_ATTRIBUTE_FILESYSTEM_TYPE "," G_FILE_ATTRIBUTE_FILESYSTEM_REMOTE, G_PRIORITY_LOW,
      self->cancellable, on_file_system_known, g_object_ref (self));
}

static void
on_loading (OrthoFollower *self)
{
  gboolean loading;

  g_object_get (self->page, "loading", &loading, NULL);
  if (loading)
    self->opened_at = g_get_real_time ();
}

OrthoScene *
ortho_follower_get_previous (OrthoFollower *self)
{
  return self->previous;
}

static void
ortho_follower_dispose (GObject *object)
{
  OrthoFollower *self = ORTHO_FOLLOWER (object);

  self->page = NULL;
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->monitor);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->read, g_free);
  g_clear_pointer (&self->seen, g_free);
  g_clear_pointer (&self->previous, ortho_scene_unref);
  G_OBJECT_CLASS (ortho_follower_parent_class)->dispose (object);
}

static void
ortho_follower_class_init (OrthoFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ortho_follower_dispose;
}

static void
ortho_follower_init (OrthoFollower *self)
{
  self->cancellable = g_cancellable_new ();
}

OrthoFollower *
ortho_follower_new (OrthoPage *page)
{
  OrthoFollower *self = g_object_new (ORTHO_TYPE_FOLLOWER, NULL);

  self->page = page;
  g_signal_connect_object (page, "scene-changed", G_CALLBACK (on_scene_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "notify::loading", G_CALLBACK (on_loading), self,
                           G_CONNECT_SWAPPED);
  return self;
}
