/* The JSON is the truth and the memos are read from it, so what this version does not
 * understand is written back as it was. */
#include "ortho-store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <sys/file.h>

#define FORMAT "orthoscope-notes"
#define MAX_DEPTH 32

struct OrthoStore
{
  char *folder, *stem, *path;
  char *uri;
  JsonObject *entries; /* by id, with the changes applied */
  GHashTable *changed; /* the ids of those that the file does not have yet, or still has */
  GPtrArray *memos;    /* NULL if they must be read again */
  char *warning;
  char *stamp; /* of the file as it was last read or written */
};

OrthoStore *
ortho_store_new (const char *folder, GFile *drawing)
{
  OrthoStore *self = g_new0 (OrthoStore, 1);

  self->uri = g_file_get_uri (drawing);

  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, self->uri, -1);

  self->folder = g_strdup (folder);
  self->stem = g_build_filename (folder, name, NULL);
  self->path = g_strconcat (self->stem, ".json", NULL);
  self->entries = json_object_new ();
  self->changed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
ortho_store_free (OrthoStore *self)
{
  g_free (self->folder);
  g_free (self->stem);
  g_free (self->path);
  g_free (self->uri);
  json_object_unref (self->entries);
  g_hash_table_unref (self->changed);
  g_clear_pointer (&self->memos, g_ptr_array_unref);
  g_free (self->warning);
  g_free (self->stamp);
  g_free (self);
}

const char *
ortho_store_get_path (const OrthoStore *self)
{
  return self->path;
}

GPtrArray *
ortho_store_get_memos (OrthoStore *self)
{
  if (self->memos)
    return self->memos;

  g_autoptr (GList) ids = json_object_get_members (self->entries);

  self->memos = g_ptr_array_new_with_free_func ((GDestroyNotify) ortho_memo_free);
  for (GList *id = ids; id; id = id->next)
    {
      OrthoMemo *memo =
          ortho_memo_from_json (id->data, json_object_get_member (self->entries, id->data));

      if (memo)
        g_ptr_array_add (self->memos, memo);
    }
  return self->memos;
}

OrthoMemo *
ortho_store_lookup (OrthoStore *self, const char *id)
{
  GPtrArray *memos = ortho_store_get_memos (self);

  for (guint i = 0; i < memos->len; i++)
    if (g_str_equal (((OrthoMemo *) memos->pdata[i])->id, id))
      return memos->pdata[i];
  return NULL;
}

/* Takes @node; NULL removes the entry. @id may belong to one of the memos. */
static void
change_entry (OrthoStore *self, const char *id, JsonNode *node)
{
  if (node)
    json_object_set_member (self->entries, id, node);
  else if (json_object_has_member (self->entries, id))
    json_object_remove_member (self->entries, id);
  else
    return;
  g_hash_table_add (self->changed, g_strdup (id));
  g_clear_pointer (&self->memos, g_ptr_array_unref);
}

void
ortho_store_put (OrthoStore *self, const OrthoMemo *memo)
{
  change_entry (self, memo->id, ortho_memo_to_json (memo));
}

void
ortho_store_remove (OrthoStore *self, const char *id)
{
  change_entry (self, id, NULL);
}

bool
ortho_store_has_changes (const OrthoStore *self)
{
  return g_hash_table_size (self->changed) > 0;
}

char *
ortho_store_take_warning (OrthoStore *self)
{
  return g_steal_pointer (&self->warning);
}

/* Json-GLib 1.6 has no limit on nesting, leaks a second value at the top level, and aborts on
 * a \u escape that is no character. */
static bool
is_safe_to_parse (const char *text, gsize length)
{
  bool in_string = false, begun = false;
  int depth = 0;

  for (const char *at = text, *end = text + length; at < end && depth <= MAX_DEPTH; at++)
    if (depth == 0 && !g_ascii_isspace (*at))
      {
        if (*at != '{' || begun)
          return false;
        begun = true;
        depth = 1;
      }
    else if (*at == '"')
      in_string = !in_string;
    else if (!in_string && strchr ("'/#", *at)) /* its own kinds of string and comment */
      return false;
    else if (!in_string)
      depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    else if (*at == '\\' && ++at < end && *at == 'u')
      {
        bool high = end - at > 4 && g_ascii_tolower (at[1]) == 'd' && strchr ("89abAB", at[2]);
        bool low = end - at > 4 && g_ascii_tolower (at[1]) == 'd' && strchr ("cdefCDEF", at[2]);

        if (low
            || (high
                && (end - at < 11 || g_ascii_strncasecmp (at + 5, "\\ud", 3) != 0
                    || !strchr ("cdefCDEF", at[8]))))
          return false;
        for (int digit = 1; digit <= (high ? 10 : 4); digit++)
          if (digit != 5 && digit != 6 && (at + digit >= end || !g_ascii_isxdigit (at[digit])))
            return false;
        at += high ? 10 : 4;
      }
  return depth <= MAX_DEPTH;
}

/* The entries, or NULL if @text is no store. */
static JsonObject *
parse (const char *text, gsize length, gint64 *version)
{
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0)
    return parse (text + 3, length - 3, version);
  if (length == 0 || length > ORTHO_STORE_MAX_BYTES || !g_utf8_validate_len (text, length, NULL)
      || !is_safe_to_parse (text, length)
      || !json_parser_load_from_data (parser, text, (gssize) length, NULL)
      || !json_parser_get_root (parser) || !JSON_NODE_HOLDS_OBJECT (json_parser_get_root (parser)))
    return NULL;

  JsonObject *root = json_node_get_object (json_parser_get_root (parser));
  JsonNode *number = json_object_get_member (root, "version"),
           *entries = json_object_get_member (root, "entries");

  *version = number && JSON_NODE_HOLDS_VALUE (number) && json_object_has_member (root, "format")
                 ? json_node_get_int (number)
                 : 0;
  if (*version >= 1 && entries && JSON_NODE_HOLDS_OBJECT (entries))
    return json_node_dup_object (entries);
  return *version > ORTHO_STORE_VERSION ? json_object_new () : NULL;
}

static char *
serialize (JsonObject *entries, const char *uri)
{
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);

  json_object_set_string_member (root, "format", FORMAT);
  json_object_set_int_member (root, "version", ORTHO_STORE_VERSION);
  if (uri)
    json_object_set_string_member (root, "drawing", uri);
  json_object_set_object_member (root, "entries", json_object_ref (entries));
  return json_to_string (node, FALSE);
}

static void
warn (OrthoStore *self, char *message)
{
  g_free (self->warning);
  self->warning = message;
}

static bool
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (code), g_strerror (code));
  return false;
}

/* Takes those entries of @from that are unknown, and counts all of them as changes. */
static void
rescue (OrthoStore *self, JsonObject *from)
{
  g_autoptr (GList) ids = json_object_get_members (from);

  for (GList *id = ids; id; id = id->next)
    {
      if (!json_object_has_member (self->entries, id->data)
          && !g_hash_table_contains (self->changed, id->data))
        json_object_set_member (self->entries, id->data, json_object_dup_member (from, id->data));
      g_hash_table_add (self->changed, g_strdup (id->data));
    }
}

/* Keeps the damaged file under another name, and goes on from the spare copy and from memory. */
static JsonObject *
recover (OrthoStore *self, GError **error)
{
  g_autofree char *aside =
      g_strdup_printf ("%s.damaged-%" G_GINT64_FORMAT, self->path, g_get_real_time ());
  g_autofree char *shown = g_filename_display_name (aside);
  g_autofree char *spare_path = g_strconcat (self->path, ".spare", NULL);
  g_autofree char *text = NULL;
  gsize length;
  gint64 version;

  if (g_rename (self->path, aside) != 0)
    {
      fail_with_errno (error);
      return NULL;
    }

  g_autoptr (JsonObject) spare = g_file_get_contents (spare_path, &text, &length, NULL)
                                     ? parse (text, length, &version)
                                     : NULL;

  if (spare)
    rescue (self, spare);
  rescue (self, self->entries);
  g_clear_pointer (&self->memos, g_ptr_array_unref);
  warn (self, g_strdup_printf (spare ? _ ("The file of notes was damaged, and has been restored "
                                          "from its spare copy. The damaged one is kept as %s.")
                                     : _ ("The file of notes is damaged. It is kept as %s."),
                               shown));
  return json_object_new ();
}

/* The entries in the file. NULL if it cannot be read, and so must not be written either. */
static JsonObject *
read_file (OrthoStore *self, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = NULL;
  gsize length;
  gint64 version;

  if (!g_file_get_contents (self->path, &text, &length, &failure))
    {
      if (failure->code != G_FILE_ERROR_NOENT && failure->code != G_FILE_ERROR_NOTDIR)
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
      rescue (self, self->entries);
      return json_object_new ();
    }

  g_autoptr (JsonObject) entries = parse (text, length, &version);
  g_autofree char *own_path = g_strdup_printf ("%s.v%d.json", self->stem, ORTHO_STORE_VERSION);

  if (!entries || (version > ORTHO_STORE_VERSION && g_str_equal (self->path, own_path)))
    return recover (self, error);
  if (version <= ORTHO_STORE_VERSION)
    return g_steal_pointer (&entries);

  /* That file is never written. Ours starts with what can be understood of it. */
  g_free (self->path);
  self->path = g_steal_pointer (&own_path);
  warn (self, g_strdup (_ ("A newer version of Orthoscope wrote the notes on this drawing. They "
                           "are left as they are, and changes made here are kept apart.")));
  return g_file_test (self->path, G_FILE_TEST_EXISTS) ? read_file (self, error)
                                                      : g_steal_pointer (&entries);
}

static bool
write_file (OrthoStore *self, GError **error)
{
  g_autofree char *text = serialize (self->entries, self->uri);
  g_autofree char *spare_path = g_strconcat (self->path, ".spare", NULL);

  if (strlen (text) > ORTHO_STORE_MAX_BYTES)
    {
      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_NOSPC,
                   _ ("The notes on one drawing may take up %d MB at most"),
                   ORTHO_STORE_MAX_BYTES >> 20);
      return false;
    }
  if (!g_file_set_contents_full (self->path, text, -1,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                                 error))
    return false;
  g_file_set_contents_full (spare_path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  g_hash_table_remove_all (self->changed);
  return true;
}

/* Differs after each write, since a write replaces the file. Empty if there is none. */
static char *
get_stamp (const OrthoStore *self)
{
  GStatBuf status;

  if (g_stat (self->path, &status) != 0)
    return g_strdup ("");
  return g_strdup_printf ("%ju %jd %jd.%ld", (uintmax_t) status.st_ino, (intmax_t) status.st_size,
                          (intmax_t) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

/* Takes in what others have written. */
static bool
merge (OrthoStore *self, GError **error)
{
  g_autoptr (JsonObject) merged = read_file (self, error);
  g_autoptr (GList) ids = json_object_get_members (self->entries);
  g_autoptr (GList) changed = g_hash_table_get_keys (self->changed);

  if (!merged)
    return false;
  for (GList *id = changed; id; id = id->next)
    if (!json_object_has_member (self->entries, id->data)
        && json_object_has_member (merged, id->data))
      json_object_remove_member (merged, id->data);
  for (GList *id = ids; id; id = id->next)
    if (g_hash_table_contains (self->changed, id->data))
      json_object_set_member (merged, id->data, json_object_dup_member (self->entries, id->data));

  g_autofree char *before = serialize (self->entries, NULL), *after = serialize (merged, NULL);

  if (!g_str_equal (before, after))
    {
      json_object_unref (self->entries);
      self->entries = g_steal_pointer (&merged);
      g_clear_pointer (&self->memos, g_ptr_array_unref);
    }
  return true;
}

bool
ortho_store_sync (OrthoStore *self, GError **error)
{
  if (ortho_store_has_changes (self) && g_mkdir_with_parents (self->folder, 0700) != 0)
    return fail_with_errno (error);

  /* Against other processes, from the read to the write. */
  int lock = g_open (self->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);

  if (lock >= 0)
    flock (lock, LOCK_EX);

  g_autofree char *stamp = get_stamp (self);
  bool done = (g_strcmp0 (stamp, self->stamp) == 0 || merge (self, error))
              && (!ortho_store_has_changes (self) || write_file (self, error));

  g_free (self->stamp);
  self->stamp = done ? get_stamp (self) : NULL;

  if (lock >= 0)
    g_close (lock, NULL);
  return done;
}

char *
ortho_store_export (const OrthoStore *self)
{
  return serialize (self->entries, NULL);
}

int
ortho_store_import (OrthoStore *self, GBytes *json, GError **error)
{
  gint64 version;
  g_autoptr (JsonObject) entries =
      parse (g_bytes_get_data (json, NULL), g_bytes_get_size (json), &version);
  g_autoptr (GList) ids = entries ? json_object_get_members (entries) : NULL;
  int count = 0;

  if (!entries || version > ORTHO_STORE_VERSION)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           entries
                               ? _ ("These notes need a newer version of Orthoscope")
                               : _ ("This is not a file of Orthoscope notes, or it is damaged"));
      return -1;
    }
  for (GList *id = ids; id; id = id->next)
    {
      JsonNode *ours = json_object_get_member (self->entries, id->data);
      g_autoptr (OrthoMemo) memo =
          ortho_memo_from_json (id->data, json_object_get_member (entries, id->data));

      if (!memo || !g_utf8_validate (memo->id, -1, NULL)
          || g_str_equal (memo->id, ORTHO_MEMO_ID_LAYERS)
          || (ours && g_str_equal (memo->id, ORTHO_MEMO_ID_UNITS)))
        continue;

      g_autoptr (JsonNode) theirs = ortho_memo_to_json (memo);
      g_autofree char *their_text = json_to_string (theirs, FALSE);
      g_autofree char *our_text = ours ? json_to_string (ours, FALSE) : NULL;

      /* Their wording of a memo that we have too is kept beside ours, once. */
      g_autofree char *new_id =
          ours ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, their_text, -1)
               : g_strdup (memo->id);

      if (g_strcmp0 (our_text, their_text) != 0 && !json_object_has_member (self->entries, new_id))
        {
          change_entry (self, new_id, g_steal_pointer (&theirs));
          count++;
        }
    }
  return count;
}
