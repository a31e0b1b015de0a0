#include "ortho-dxf-scanner.h"

#include "ortho-read.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Small enough for the buffer and its tags to stay in the processor's cache. */
#define READ_SIZE 65536
#define SMALL_READ_SIZE 4096

#define COMMENT 999
#define LAST_CODE 1071
#define BAD_CODE (DXF_N_CODES - 1) /* starts a record in place of what could not be read */

static const char binary_sentinel[] = "AutoCAD Binary DXF\r\n\x1a";

/* The group code on a line, with any padding. COMMENT for those that mean nothing in a file. */
static guint
parse_code (const char *start, const char *end)
{
  DxfTag line = dxf_tag_trim (&(DxfTag){ .value = start, .length = end - start });
  bool negative = line.length > 1 && line.value[0] == '-';
  guint code = 0;

  for (guint i = negative; i < line.length; i++)
    if (!g_ascii_isdigit (line.value[i]) || (code = code * 10 + line.value[i] - '0') >= BAD_CODE)
      return BAD_CODE;
  if (line.length == 0)
    return BAD_CODE;
  return negative ? COMMENT : code;
}

static inline bool
is_record_name (const char *start, const char *end)
{
  while (start < end && (*start == ' ' || *start == '\t'))
    start++;
  return end - start >= 2
         && (g_ascii_isalpha (start[0]) || start[0] == '_'
             || (g_ascii_isdigit (start[0]) && g_ascii_toupper (start[1]) == 'D'));
}

static bool
is_blank (const char *start, const char *end)
{
  return dxf_tag_trim (&(DxfTag){ .value = start, .length = end - start }).length == 0;
}

static const char *
end_of_line (const char *start, const char *end, char line_end)
{
  const char *found = start < end ? memchr (start, line_end, end - start) : NULL;

  return found ? found : end;
}

/* A line "0" may be a value, but then a number follows it. So a name after it marks a record, and
 * records can be found from any line. NULL if there is none. */
static const char *
find_record (const char *line, const char *end, char line_end)
{
  for (const char *stop; (stop = end_of_line (line, end, line_end)) < end; line = stop + 1)
    if (is_record_name (stop + 1, end) && parse_code (line, stop) == 0)
      return line;
  return NULL;
}

bool
dxf_input_detect (DxfInput *self, const guint8 *head, gsize size)
{
  const char *line = (const char *) head, *end = line + size;

  if (size >= sizeof binary_sentinel + 2
      && memcmp (head, binary_sentinel, sizeof binary_sentinel) == 0)
    {
      const guint8 *code = head + sizeof binary_sentinel;

      self->start = sizeof binary_sentinel;
      self->form =
          code[0] == 0xff || (code[0] == 0 && code[1] != 0) ? DXF_FORM_OLD_BINARY : DXF_FORM_BINARY;
      return true;
    }

  self->form = DXF_FORM_TEXT;
  self->marked_utf8 = size >= 3 && memcmp (head, "\xef\xbb\xbf", 3) == 0;
  self->start = self->marked_utf8 ? 3 : 0;
  self->line_end =
      memchr (head, '\n', MIN (size, 1024)) || !memchr (head, '\r', size) ? '\n' : '\r';

  for (line += self->start; line < end;)
    {
      const char *stop = end_of_line (line, end, self->line_end);
      guint code = parse_code (line, stop);

      if (stop == end)
        break;
      if (code == 0)
        return is_record_name (stop + 1, end);
      if (code == COMMENT)
        stop = end_of_line (stop + 1, end, self->line_end);
      else if (!is_blank (line, stop))
        return false;
      line = stop + (stop < end);
    }
  return false;
}

bool
dxf_input_failed (DxfInput *self, GError **error)
{
  if (g_atomic_int_get (&self->read_errno))
    ortho_source_set_error (error, g_atomic_int_get (&self->read_errno));
  else if (g_atomic_int_get (&self->oversized))
    g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_LIMIT,
                 _ ("One object in the file is past the limit of %d MiB or %d values"),
                 DXF_MAX_RECORD_MIB, DXF_MAX_RECORD_TAGS);
  else
    return ortho_job_is_cancelled (self->job, error);
  return true;
}

bool
dxf_input_is_utf8 (const DxfInput *self)
{
  g_autofree char *piece = g_malloc0 (READ_SIZE + 8);
  gssize size;

  for (guint64 offset = 0; (size = ortho_source_read (self->source, offset, piece, READ_SIZE)) > 0;)
    {
      gssize at = 0;

      while (at < size)
        {
          guint64 word;

          memcpy (&word, piece + at, sizeof word);
          if (!(word & 0x8080808080808080u))
            at += 8;
          else if ((guchar) piece[at] < 0x80)
            at++;
          else if (g_utf8_get_char_validated (piece + at, size - at) <= 0x10ffff)
            at = g_utf8_next_char (piece + at) - piece;
          else if (size == READ_SIZE && size - at < 4)
            break; /* the character goes on in the next piece */
          else
            return false;
        }
      offset += MIN (at, size);
    }
  return true;
}

guint64
dxf_input_line_at (const DxfInput *self, guint64 offset)
{
  g_autofree char *piece = g_malloc (READ_SIZE);
  guint64 line = 1;
  gssize size;

  for (guint64 at = 0;
       (size = ortho_source_read (self->source, at, piece, MIN (READ_SIZE, offset - at))) > 0;
       at += size)
    for (gssize i = 0; i < size; i++)
      line += piece[i] == self->line_end;
  return line;
}

/* The ends of lines, found 64 bytes at a time. */
typedef struct
{
  const char *block;
  guint64 ends; /* a bit for each in @block that is still to come */
  char line_end;
} Lines;

static inline guint64
find_ends (const char *block, char line_end)
{
  guint64 ends = 0;

#ifdef __SSE2__
#pragma GCC unroll 4
  for (int i = 0; i < 64; i += 16)
    {
      __m128i bytes = _mm_loadu_si128 ((const __m128i *) (block + i));

      ends |= (guint64) _mm_movemask_epi8 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (line_end))) << i;
    }
#else
  for (int i = 0; i < 64; i++)
    ends |= (guint64) (block[i] == line_end) << i;
#endif
  return ends;
}

static inline Lines
lines_from (const char *start, char line_end)
{
  return (Lines){ start, find_ends (start, line_end), line_end };
}

/* The padding is full of line ends, so there always is one. */
static inline const char *
next_end (Lines *lines)
{
  const char *end;

  while (!lines->ends)
    {
      lines->block += 64;
      lines->ends = find_ends (lines->block, lines->line_end);
    }
  end = lines->block + __builtin_ctzll (lines->ends);
  lines->ends &= lines->ends - 1;
  return end;
}

/* Up to four digits, perhaps after spaces, without a branch for each. */
static inline guint
parse_code_quickly (const char *start, const char *end)
{
  gsize length = end - start;
  guint32 word, digits;

  if (G_UNLIKELY (length - 1 >= 4))
    return parse_code (start, end);
  memcpy (&word, start, sizeof word);
  word = (GUINT32_FROM_LE (word) ^ 0x30303030) << (32 - 8 * length);

  /* Now a digit is its value, and a space is 0x10 unless it is last. */
  digits = word & 0x0f0f0f0f;
  if (G_UNLIKELY ((word & 0xf0e0e0e0) | ((digits + 0x06060606) & 0x10101010)
                  | ((digits + 0x0f0f0f0f) & word & 0x10101010)))
    return parse_code (start, end);
  word = (digits * 10 + (digits >> 8)) & 0x00ff00ff;
  return (word * 100 + (word >> 16)) & 0xffff;
}

static bool
grow_tags (DxfScanner *self)
{
  if (self->tag_capacity > DXF_MAX_RECORD_TAGS)
    {
      g_atomic_int_set (&self->input->oversized, true);
      return false;
    }
  self->tag_capacity = MIN (MAX (2 * self->tag_capacity, READ_SIZE / 8), DXF_MAX_RECORD_TAGS + 2);
  self->tags = g_renew (DxfTag, self->tags, self->tag_capacity);
  self->starts = g_renew (guint32, self->starts, self->tag_capacity + 1);
  return true;
}

static void
add_tag (DxfScanner *self, DxfTag tag)
{
  self->starts[self->n_starts] = self->n_tags;
  self->n_starts += tag.code == 0 || tag.code == BAD_CODE;
  self->tags[self->n_tags] = tag;
  self->n_tags += tag.code != COMMENT;
}

/* Takes pairs of lines for as long as they are well formed and there is room for them. */
static const char *
scan_regular_lines (DxfScanner *self, const char *line)
{
  const char *end = self->buffer + self->size;
  Lines lines = lines_from (line, self->input->line_end);
  DxfTag *tags = self->tags;
  guint32 *starts = self->starts;
  gsize n_tags = self->n_tags, n_starts = self->n_starts, room = self->tag_capacity - 1;

  while (n_tags < room)
    {
      const char *code_end = next_end (&lines), *value = code_end + 1;
      const char *stop = next_end (&lines), *value_end = stop;
      guint code;

      if (G_UNLIKELY (stop >= end))
        break;
      if (value_end[-1] == '\r' && value_end > value)
        {
          code_end -= code_end > line && code_end[-1] == '\r';
          while (value_end > value && value_end[-1] == '\r')
            value_end--;
        }
      code = parse_code_quickly (line, code_end);
      if (G_UNLIKELY (code == BAD_CODE))
        break;
      tags[n_tags] = (DxfTag){ value, value_end - value, code, DXF_TEXT };
      starts[n_starts] = n_tags;
      n_starts += code == 0;
      n_tags += code != COMMENT;
      line = stop + 1;
    }
  self->n_tags = n_tags;
  self->n_starts = n_starts;
  return line;
}

/* Some programs write the line breaks of a text as they are. */
static bool
continues_text (const DxfTag *last, const char *line)
{
  return last && (last->code == 1 || last->code == 3 || last->code == 1000)
         && !g_ascii_isdigit (*line)
         && parse_code (last->value, last->value + MIN (last->length, 16)) == BAD_CODE;
}

static void
scan_text (DxfScanner *self)
{
  const char *line = self->buffer, *end = line + self->size;
  char line_end = self->input->line_end;

  while (line && (self->n_tags + 1 < self->tag_capacity || grow_tags (self)))
    {
      const char *stop;
      DxfTag *last;

      line = scan_regular_lines (self, line);
      if (self->n_tags + 1 >= self->tag_capacity)
        continue;
      stop = end_of_line (line, end, line_end);
      last = self->n_tags > 0 ? &self->tags[self->n_tags - 1] : NULL;
      if (stop == end || parse_code (line, stop) != BAD_CODE)
        break;

      if (is_blank (line, stop))
        line = stop + 1;
      else if (continues_text (last, line))
        {
          last->length = stop - last->value - (stop[-1] == '\r');
          line = stop + 1;
        }
      else
        {
          /* If a line is missing, the last value may really be the next record's group code. */
          add_tag (self, (DxfTag){ line, 0, BAD_CODE, DXF_TEXT });
          line = find_record (last && last->code != 0 && last->length < 16
                                      && last->value + last->length + 3 >= line
                                  ? last->value
                                  : line,
                              end, line_end);
        }
    }
}

static void
scan_binary (DxfScanner *self)
{
  static const guint8 sizes[DXF_BYTES + 1] = {
    [DXF_REAL] = 8, [DXF_INT8] = 1, [DXF_INT16] = 2, [DXF_INT32] = 4, [DXF_INT64] = 8
  };
  const guint8 *at = (const guint8 *) self->buffer, *end = at + self->size;
  bool old = self->input->form == DXF_FORM_OLD_BINARY;
  guint8 storages[LAST_CODE + 1];

  for (guint code = 0; code <= LAST_CODE; code++)
    storages[code] = dxf_code_storage (code);

  while (at < end && (self->n_tags + 1 < self->tag_capacity || grow_tags (self)))
    {
      guint code = old ? *at++ : 0xff;
      DxfTag tag;

      if (code == 0xff)
        {
          code = at[0] | at[1] << 8;
          at += 2;
        }
      if (at >= end)
        break;
      if (code > LAST_CODE)
        {
          /* Nothing tells where the next record starts, so this is the end. */
          self->at_end = true;
          break;
        }
      tag = (DxfTag){ (const char *) at, sizes[storages[code]], code, storages[code] };
      if (tag.storage == DXF_BYTES)
        {
          tag.length = *at;
          tag.value++;
        }
      else if (tag.storage == DXF_TEXT)
        tag.length = strnlen (tag.value, end - at);

      if (tag.length + (tag.storage == DXF_TEXT) > (gsize) (end - (const guint8 *) tag.value))
        break;
      at = (const guint8 *) tag.value + tag.length + (tag.storage == DXF_TEXT);
      add_tag (self, tag);
    }
}

/* Where the group code of @tag, which starts a record, is in the buffer. */
static gsize
position_of (const DxfScanner *self, const DxfTag *tag)
{
  gsize at = tag->value - self->buffer;

  if (tag->code == BAD_CODE)
    return at;
  if (self->input->form != DXF_FORM_TEXT)
    return at - (self->input->form == DXF_FORM_BINARY ? 2 : 1);
  for (at--; at > 0 && self->buffer[at - 1] != self->input->line_end; at--)
    continue;
  return at;
}

static void
drop_bytes (DxfScanner *self, gsize count)
{
  if (count > 0)
    memmove (self->buffer, self->buffer + count, self->size - count);
  self->size -= count;
  self->offset += count;
}

static bool
read_more (DxfScanner *self)
{
  DxfInput *input = self->input;
  guint64 from = self->offset + self->size;
  gsize wanted =
      CLAMP (self->expected_end > from ? self->expected_end - from : 0, SMALL_READ_SIZE, READ_SIZE);
  gssize got;

  /* A large record is scanned anew after each read, which doubling keeps linear. */
  wanted = MAX (wanted, self->size);
  if (self->size >= (gsize) DXF_MAX_RECORD_MIB << 20)
    g_atomic_int_set (&input->oversized, true);
  if (dxf_input_failed (input, NULL))
    return false;

  if (self->size + wanted > self->capacity)
    {
      self->capacity = self->size + MAX (wanted, 2 * READ_SIZE);
      self->buffer = g_realloc (self->buffer, self->capacity + 2 * DXF_PADDING);
    }
  got = ortho_source_read (input->source, from, self->buffer + self->size, wanted);
  if (got < 0)
    {
      g_atomic_int_set (&input->read_errno, errno);
      return false;
    }
  self->size += got;
  self->at_end = (gsize) got < wanted;
  if (self->at_end && input->form == DXF_FORM_TEXT)
    self->buffer[self->size++] = input->line_end; /* the last line may lack its own */
  ortho_job_set_progress (input->job, MIN (1, (g_atomic_pointer_add (&input->bytes_read, got) + got)
                                                  / (input->source->size + 1.0)));
  return true;
}

/* Keeps the last record, which may be incomplete, and scans on from its start. */
static bool
refill (DxfScanner *self)
{
  if (self->at_end)
    return false;
  if (self->n_starts > 0)
    drop_bytes (self, position_of (self, &self->tags[self->starts[self->n_starts - 1]]));
  self->n_tags = self->n_starts = self->next_start = 0;
  if (!read_more (self))
    return false;

  memset (self->buffer + self->size, self->input->line_end, DXF_PADDING);
  if (self->input->form == DXF_FORM_TEXT)
    scan_text (self);
  else
    scan_binary (self);
  return true;
}

void
dxf_scanner_init (DxfScanner *self, DxfInput *input)
{
  *self = (DxfScanner){ .input = input, .offset = input->start, .expected_end = DXF_NOWHERE };
}

void
dxf_scanner_clear (DxfScanner *self)
{
  g_free (self->buffer);
  g_free (self->tags);
  g_free (self->starts);
}

void
dxf_scanner_seek (DxfScanner *self, guint64 offset, guint64 expected_end)
{
  self->offset = offset;
  self->expected_end = expected_end;
  self->size = self->n_tags = self->n_starts = self->next_start = 0;
  self->at_end = false;
}

bool
dxf_scanner_seek_near (DxfScanner *self, guint64 offset, guint64 expected_end)
{
  /* Reads overlap by more than a group code and the start of a name take. */
  for (gsize overlap = 64; offset < expected_end; offset += SMALL_READ_SIZE - overlap)
    {
      char piece[SMALL_READ_SIZE], line_end = self->input->line_end;
      gssize size = ortho_source_read (self->input->source, offset - 1, piece, sizeof piece);
      const char *end = piece + MAX (size, 0), *first = end_of_line (piece, end, line_end);
      const char *record = first < end ? find_record (first + 1, end, line_end) : NULL;

      if (record)
        {
          dxf_scanner_seek (self, offset - 1 + (record - piece), expected_end);
          return self->offset < expected_end;
        }
    }
  return false;
}

static void
note_damage (DxfScanner *self, const DxfTag *tag)
{
  dxf_damage_add (&self->damage, (DxfDamage){ 1, self->offset + position_of (self, tag) });
}

bool
dxf_scanner_next (DxfScanner *self)
{
  for (;;)
    {
      const DxfTag *name;

      while (G_UNLIKELY (self->next_start + 1 >= self->n_starts))
        if (!refill (self))
          {
            if (self->next_start >= self->n_starts)
              return false;
            name = &self->tags[self->starts[self->next_start++]];
            self->record = (DxfSpan){ name, name + 1 };
            return dxf_tag_is (name, "EOF") || dxf_tag_is (name, "ENDSEC");
          }

      name = &self->tags[self->starts[self->next_start++]];
      self->record = (DxfSpan){ name, &self->tags[self->starts[self->next_start]] };
      if (G_UNLIKELY (!is_record_name (name->value, name->value + name->length)))
        note_damage (self, name);
      else if (G_LIKELY (self->record.end->code != BAD_CODE) || dxf_tag_is (name, "SECTION")
               || dxf_tag_is (name, "ENDSEC") || dxf_tag_is (name, "EOF"))
        return true;
    }
}

guint64
dxf_scanner_tell (const DxfScanner *self)
{
  return self->offset + position_of (self, self->record.begin);
}
