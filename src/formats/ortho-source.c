#include "ortho-source.h"

#include "ortho-read.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_FILE_SIZE ((guint64) 16 << 30)

void
ortho_source_set_error (GError **error, int number)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (number), g_strerror (number));
}

static bool
check_size (guint64 size, guint64 limit, GError **error)
{
  g_autofree char *limit_text = NULL;

  if (size <= limit)
    return true;
  limit_text = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_LIMIT,
               _ ("The file is larger than the limit of %s"), limit_text);
  return false;
}

static bool
is_utf16 (const guint8 *head, gsize size)
{
  return size >= 2
         && ((head[0] == 0xff && head[1] == 0xfe) || (head[0] == 0xfe && head[1] == 0xff));
}

static bool
append (OrthoSource *self, const guint8 *data, gsize size, GError **error)
{
  for (gssize written; size > 0; data += written, size -= written, self->size += written)
    if ((written = write (self->descriptor, data, size)) < 0)
      {
        ortho_source_set_error (error, errno);
        return false;
      }
  return check_size (self->size, MAX_FILE_SIZE, error);
}

static bool
spool (OrthoSource *self, GInputStream *stream, OrthoHeadCheck check, OrthoJob *job, GError **error)
{
  GCancellable *cancellable = job ? job->cancellable : NULL;
  g_autoptr (GInputStream) buffered = g_buffered_input_stream_new (stream);
  g_autofree guint8 *piece = g_malloc (ORTHO_SOURCE_HEAD);
  g_autofree char *path = NULL;
  const guint8 *start;
  gsize size;

  if (g_buffered_input_stream_fill (G_BUFFERED_INPUT_STREAM (buffered), -1, cancellable, error) < 0)
    return false;
  start = g_buffered_input_stream_peek_buffer (G_BUFFERED_INPUT_STREAM (buffered), &size);
  if (is_utf16 (start, size))
    {
      /* The byte order mark is converted too, and then says that the text is UTF-8. */
      g_autoptr (GCharsetConverter) converter =
          g_charset_converter_new ("UTF-8", start[0] == 0xff ? "UTF-16LE" : "UTF-16BE", error);
      g_autoptr (GInputStream) raw = g_steal_pointer (&buffered);

      if (!converter)
        return false;
      buffered = g_converter_input_stream_new (raw, G_CONVERTER (converter));
    }

  if (!g_input_stream_read_all (buffered, piece, ORTHO_SOURCE_HEAD, &size, cancellable, error)
      || !check (piece, size, error)
      || (self->descriptor = g_file_open_tmp ("orthoscope-XXXXXX", &path, error)) < 0)
    return false;
  g_unlink (path);

  while (size > 0)
    if (!append (self, piece, size, error)
        || !g_input_stream_read_all (buffered, piece, ORTHO_SOURCE_HEAD, &size, cancellable, error))
      return false;
  return true;
}

bool
ortho_source_open_file (OrthoSource *self, GFile *file, OrthoHeadCheck check, OrthoJob *job,
                        GError **error)
{
  const char *path = g_file_peek_path (file);
  g_autoptr (GFileInputStream) stream = NULL;
  struct stat status = { 0 };

  if (path && stat (path, &status) < 0)
    {
      ortho_source_set_error (error, errno);
      return false;
    }
  if (S_ISDIR (status.st_mode))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY,
                           _ ("This is a folder, not a drawing"));
      return false;
    }
  if (path && S_ISREG (status.st_mode))
    {
      g_autofree guint8 *head = g_malloc (ORTHO_SOURCE_HEAD);
      gssize size;

      self->size = status.st_size;
      self->descriptor = open (path, O_RDONLY | O_CLOEXEC);
      if (self->descriptor < 0 || (size = ortho_source_read (self, 0, head, ORTHO_SOURCE_HEAD)) < 0)
        {
          ortho_source_set_error (error, errno);
          return false;
        }
      if (!is_utf16 (head, size))
        return check (head, size, error) && check_size (self->size, MAX_FILE_SIZE, error);
      ortho_source_clear (self);
    }
  stream = g_file_read (file, job ? job->cancellable : NULL, error);
  return stream && spool (self, G_INPUT_STREAM (stream), check, job, error);
}

bool
ortho_source_open_bytes (OrthoSource *self, GBytes *bytes, OrthoHeadCheck check, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  if (is_utf16 (data, size))
    {
      g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (bytes);

      return spool (self, stream, check, NULL, error);
    }
  self->bytes = g_bytes_ref (bytes);
  self->size = size;
  return check (data, MIN (size, ORTHO_SOURCE_HEAD), error);
}

void
ortho_source_clear (OrthoSource *self)
{
  g_clear_pointer (&self->bytes, g_bytes_unref);
  if (self->descriptor >= 0)
    close (self->descriptor);
  *self = ORTHO_SOURCE_NONE;
}

gssize
ortho_source_read (const OrthoSource *self, guint64 offset, void *buffer, gsize size)
{
  gsize done = 0;

  if (offset >= self->size)
    return 0;
  size = MIN (size, self->size - offset);
  if (self->bytes)
    {
      memcpy (buffer, (const char *) g_bytes_get_data (self->bytes, NULL) + offset, size);
      return size;
    }
  while (done < size)
    {
      gssize got = pread (self->descriptor, (char *) buffer + done, size - done, offset + done);

      if (got == 0)
        break;
      if (got < 0 && errno != EINTR)
        return -1;
      done += MAX (got, 0);
    }
  return done;
}

GBytes *
ortho_source_read_all (const OrthoSource *self, guint64 limit, GError **error)
{
  g_autofree char *data = NULL;
  gssize size;

  if (!check_size (self->size, limit, error))
    return NULL;
  if (self->bytes)
    return g_bytes_ref (self->bytes);
  data = g_try_malloc (self->size);
  if (!data || (size = ortho_source_read (self, 0, data, self->size)) < 0)
    {
      ortho_source_set_error (error, data ? errno : ENOMEM);
      return NULL;
    }
  return g_bytes_new_take (g_steal_pointer (&data), size);
}
