#include "ortho-dxf-reader.h"

#include "ortho-vertices.h"

DxfReader *
dxf_file_get_reader (DxfFile *self, guint worker)
{
  DxfReader *reader = self->readers[worker];

  if (reader)
    return reader;
  reader = self->readers[worker] = g_new0 (DxfReader, 1);
  reader->file = self;
  dxf_scanner_init (&reader->scanner, &self->input);
  reader->joined = g_string_new (NULL);
  reader->decoded = g_string_new (NULL);
  reader->tag_texts = g_string_new (NULL);
  reader->tags = g_array_new (FALSE, FALSE, sizeof (OrthoTag));
  reader->vertices = g_array_new (FALSE, FALSE, sizeof (OrthoVertex));
  reader->numbers = g_array_new (FALSE, FALSE, sizeof (gint32));
  reader->attributes = g_ptr_array_new ();
  reader->entities = g_ptr_array_new ();
  reader->traits.table = self->drawing->traits;
  return reader;
}

void
dxf_reader_free (DxfReader *self)
{
  ortho_drawing_adopt (self->file->drawing, &self->arena);
  ortho_arena_clear (&self->spare);
  dxf_scanner_clear (&self->scanner);
  g_clear_pointer (&self->decoder, ortho_decoder_free);
  g_clear_pointer (&self->utf8_decoder, ortho_decoder_free);
  g_array_unref (self->vertices);
  g_string_free (self->joined, TRUE);
  g_string_free (self->decoded, TRUE);
  g_string_free (self->tag_texts, TRUE);
  g_array_unref (self->tags);
  g_array_unref (self->numbers);
  g_ptr_array_unref (self->attributes);
  g_ptr_array_unref (self->entities);
  g_free (self);
}

void
dxf_focus (DxfReader *self, DxfSpan span)
{
  self->focus = span;
  for (gsize i = span.end - span.begin; i-- > 0;)
    self->first[span.begin[i].code] = i;
}

void
dxf_focus_record (DxfReader *self)
{
  dxf_focus (self, self->scanner.record);
  self->extended = dxf_from (self, 1001);
  self->focus.end = self->extended.begin;
  self->embedded = dxf_from (self, 101);
  self->focus.end = self->embedded.begin;
}

OrthoColor
dxf_color (const DxfReader *self, guint index_code, guint rgb_code, OrthoColor absent)
{
  int rgb = dxf_integer (self, rgb_code, -1);

  if (rgb != -1)
    return ORTHO_COLOR_RGB | ORTHO_COLOR_VALUE (rgb);
  return dxf_find (self, index_code) ? ortho_color_from_index (dxf_integer (self, index_code, 0))
                                     : absent;
}

/* Each tag with @code starts an item of @width numbers, whose codes are ten apart. */
static gpointer
collect (DxfReader *self, guint code, guint width, guint *count)
{
  DxfSpan span = dxf_from (self, code);
  double *all, *item, *next;

  *count = dxf_span_count (span, code);
  if (*count == 0)
    return NULL;
  all = item = next = ortho_arena_new (&self->arena, double, (gsize) *count *width);
  for (const DxfTag *tag = span.begin; tag < span.end; tag++)
    if (tag->code == code)
      {
        item = next;
        next += width;
        item[0] = dxf_tag_real (tag);
      }
    else if (tag->code == code + 10 && width > 1)
      item[1] = dxf_tag_real (tag);
    else if (tag->code == code + 20 && width > 2)
      item[2] = dxf_tag_real (tag);
  return all;
}

double *
dxf_reals (DxfReader *self, guint code, guint *count)
{
  return collect (self, code, 1, count);
}

OrthoPoint *
dxf_points (DxfReader *self, guint code, guint *count)
{
  return collect (self, code, 2, count);
}

OrthoVector *
dxf_vectors (DxfReader *self, guint code, guint *count)
{
  return collect (self, code, 3, count);
}

/* An older file is UTF-8 only if all of it is: short Chinese words often are by chance. */
static const char *
choose_encoding (DxfFile *file, const DxfTag *sample)
{
  const char *encoding;

  g_mutex_lock (&file->encoding_lock);
  if (!file->encoding)
    {
      bool utf8 = file->input.form == DXF_FORM_TEXT
                  && g_utf8_validate_len (sample->value, sample->length, NULL)
                  && dxf_input_is_utf8 (&file->input);

      file->encoding = utf8 ? "UTF-8" : file->code_page;
    }
  encoding = file->encoding;
  g_mutex_unlock (&file->encoding_lock);
  return encoding;
}

/* DXF writes a control character as a caret and the character 64 further on, and a caret with a
 * space after it. Many programs leave that space out in a stacked fraction, \Sa^b; */
static void
resolve_carets (GString *text)
{
  char *out = text->str, last = '\0';
  bool stacked = false;

  for (const char *in = text->str; *in; last = *in++)
    {
      char next = in[1];

      stacked = stacked ? *in != ';' : *in == 'S' && last == '\\';
      if (*in != '^' || (next != ' ' && (stacked || next < '?' || next > 'z')))
        {
          if (*in != '\r')
            *out++ = *in;
          continue;
        }
      if (next != '?')
        *out++ = next == ' ' ? '^' : next == '@' ? ' ' : next - '@';
      in++;
    }
  g_string_truncate (text, out - text->str);
}

static OrthoDecoder *
choose_decoder (DxfReader *self, const DxfTag *tag, bool foreign)
{
  DxfFile *file = self->file;

  /* Applications put UTF-8 into their own data whatever the file's code page. */
  bool own_utf8 = foreign && tag->code == 1000 && !file->encoding_is_given
                  && !ortho_code_page_is_double_byte (file->code_page)
                  && g_utf8_validate_len (tag->value, tag->length, NULL);
  OrthoDecoder **decoder = foreign && !own_utf8 ? &self->decoder : &self->utf8_decoder;

  if (!*decoder)
    *decoder = ortho_decoder_new (decoder == &self->decoder ? choose_encoding (file, tag) : "UTF-8",
                                  file->drawing->report, NULL);

  /* The system's iconv may lack the code page. */
  return *decoder ? *decoder : choose_decoder (self, tag, false);
}

/* The same tag with its value in UTF-8, valid until the next call. */
static DxfTag
decode (DxfReader *self, const DxfTag *tag)
{
  bool foreign = false, escaped = false;
  const GString *text;

  for (guint i = 0; i < tag->length; i++)
    {
      char c = tag->value[i];

      foreign |= (guchar) c >= 0x80;
      escaped |= (c == '+') | (c == '^') | (c == '\r') | (c == '\0');
    }
  if (!foreign && !escaped)
    return *tag;

  text = ortho_decoder_convert (choose_decoder (self, tag, foreign), tag->value, tag->length);
  resolve_carets (g_string_assign (self->decoded, text->str));
  return (DxfTag){ self->decoded->str, self->decoded->len, tag->code, DXF_TEXT };
}

const char *
dxf_keep_string (DxfReader *self, const DxfTag *tag)
{
  DxfTag text;

  if (!tag || tag->length == 0)
    return "";
  text = decode (self, tag);
  return ortho_arena_string (&self->arena, text.value, text.length);
}

const char *
dxf_string (DxfReader *self, guint code)
{
  return dxf_keep_string (self, dxf_find (self, code));
}

const char *
dxf_name (DxfReader *self, const DxfTag *tag)
{
  DxfTag name;

  if (!tag)
    return "";
  name = dxf_tag_trim (tag);
  name = decode (self, &name);
  return g_string_append_len (g_string_truncate (self->joined, 0), name.value, name.length)->str;
}

const char *
dxf_block_name (DxfReader *self, const DxfTag *tag)
{
  if (dxf_tag_is (tag, "$MODEL_SPACE"))
    return "*Model_Space";
  return dxf_tag_is (tag, "$PAPER_SPACE") ? "*Paper_Space" : dxf_name (self, tag);
}

static inline bool
is_known_as (const DxfKnownName *known, guint kind, const DxfTag *tag)
{
  return known->length == tag->length && known->kind == kind
         && memcmp (known->bytes, tag->value, tag->length) == 0;
}

gconstpointer *
dxf_recall (DxfReader *self, guint kind, const DxfTag *tag)
{
  DxfKnownName *known, *other;
  guint64 hash = kind;
  guint slot;

  if (tag->length > sizeof known->bytes)
    {
      self->long_name = NULL;
      return &self->long_name;
    }
  for (guint at = 0; at < tag->length; at += 8)
    {
      guint64 word;

      memcpy (&word, tag->value + at, sizeof word);
      word = GUINT64_FROM_LE (word) << (64 - 8 * MIN (tag->length - at, 8));
      hash = (hash + (word ^ word >> 32)) * 0x9e3779b97f4a7c15u;
    }

  /* Two places for each hash, so that two common names do not keep evicting each other. */
  slot = (hash >> 48) % G_N_ELEMENTS (self->names);
  known = &self->names[slot];
  other = &self->names[slot ^ 1];
  if (is_known_as (known, kind, tag))
    return &known->meaning;
  if (is_known_as (other, kind, tag))
    return &other->meaning;

  if (known->meaning)
    *other = *known;
  known->meaning = NULL;
  known->kind = kind;
  known->length = tag->length;
  memcpy (known->bytes, tag->value, tag->length);
  return &known->meaning;
}

gconstpointer
dxf_table_record (DxfReader *self, OrthoTable table, guint code, gconstpointer absent)
{
  const DxfTag *tag = dxf_find (self, code);
  gconstpointer *record;

  if (!tag)
    return absent;
  record = dxf_recall (self, table, tag);
  if (G_UNLIKELY (!*record))
    {
      const char *name =
          table == ORTHO_TABLE_BLOCKS ? dxf_block_name (self, tag) : dxf_name (self, tag);

      if (!*name)
        return absent;
      *record = ortho_drawing_ensure (self->file->drawing, table, name);
    }
  return *record;
}

const GArray *
dxf_convert_tags (DxfReader *self, DxfSpan span)
{
  OrthoTag *tags = (OrthoTag *) g_array_set_size (self->tags, span.end - span.begin)->data;
  const char *text;

  g_string_truncate (self->tag_texts, 0);
  for (guint i = 0; i < self->tags->len; i++)
    {
      const DxfTag *tag = &span.begin[i];
      DxfStorage storage = dxf_code_storage (tag->code);

      tags[i] = (OrthoTag){ .code = tag->code };
      if (dxf_code_is_handle (tag->code))
        tags[i].handle = dxf_tag_handle (tag);
      else if (storage == DXF_TEXT)
        {
          DxfTag trimmed = dxf_tag_trim (tag), decoded = decode (self, &trimmed);

          g_string_append_c (g_string_append_len (self->tag_texts, decoded.value, decoded.length),
                             '\0');
          tags[i].text = "";
        }
      else if (storage != DXF_BYTES)
        tags[i].number = storage == DXF_REAL ? dxf_tag_real (tag) : dxf_tag_integer (tag);
    }

  /* Only now do the strings stay where they are. */
  text = self->tag_texts->str;
  for (guint i = 0; i < self->tags->len; i++)
    if (tags[i].text)
      {
        tags[i].text = text;
        text += strlen (text) + 1;
      }
  return self->tags;
}
