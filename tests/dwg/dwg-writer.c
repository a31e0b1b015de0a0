#include "dwg-writer.h"

#include "ortho-dwg-checksum.h"

typedef struct
{
  GByteArray *bytes;
  gsize length; /* in bits */
} Stream;

typedef struct
{
  OrthoDwgVersion version;
  Stream data, strings, handles;
  gssize size_at; /* the bit at which the length of the data is to be stored */
  bool inline_handles;
} Streams;

typedef struct
{
  guint handle, offset;
} MapEntry;

static void
set_bit (Stream *out, gsize at, bool bit)
{
  out->bytes->data[at / 8] |= bit << (7 - at % 8);
}

static void
put_bits (Stream *out, guint64 value, guint count)
{
  for (; count > 0; count--)
    {
      if (out->length % 8 == 0)
        dwg_append_number (out->bytes, 0, 1);
      set_bit (out, out->length++, value >> (count - 1) & 1);
    }
}

static void
put_bytes (Stream *out, guint64 value, guint count)
{
  for (guint i = 0; i < count; i++)
    put_bits (out, value >> 8 * i, 8);
}

static void
put_stream (Stream *out, const Stream *in)
{
  for (gsize at = 0; at < in->length; at++)
    put_bits (out, in->bytes->data[at / 8] >> (7 - at % 8), 1);
}

/* A BS has 2 bytes at most, and a BL 4. */
static void
put_integer (Stream *out, guint32 value, guint size)
{
  guint code = value == 0 ? 2 : value < 256 ? 1 : value == 256 && size == 2 ? 3 : 0;

  put_bits (out, code, 2);
  put_bytes (out, value, code == 0 ? size : code == 1);
}

static void
put_double (Stream *out, double value)
{
  guint64 word;

  memcpy (&word, &value, sizeof word);
  put_bytes (out, word, 8);
}

static void
put_handle (Stream *out, guint code, guint handle)
{
  guint size = handle ? (g_bit_storage (handle) + 7) / 8 : 0;

  put_bits (out, code << 4 | size, 8);
  put_bits (out, handle, 8 * size);
}

/* Its length is a BS, or with @raw as in extended data. */
static void
put_text (Streams *self, const char *word, bool raw)
{
  bool wide = self->version >= ORTHO_DWG_2007;
  Stream *out = wide && !raw ? &self->strings : &self->data;
  g_autofree char *text = g_strdelimit (g_strdup (word), "~", ' ');
  gsize size;
  g_autofree char *bytes =
      g_convert (text, -1, wide ? "UTF-16LE" : "CP1252", "UTF-8", NULL, &size, NULL);

  if (raw)
    put_bytes (out, size >> wide, wide ? 2 : 3);
  else
    put_integer (out, size >> wide, 2);
  for (gsize i = 0; i < size; i++)
    put_bits (out, bytes[i], 8);
}

static void
put_value (Streams *self, const char *code, const char *word)
{
  Stream *out = &self->data;
  double real = g_ascii_strtod (word, NULL);
  guint32 whole = g_ascii_strtoll (word, NULL, 0);

  if (g_str_equal (code, "b") || g_str_equal (code, "bb"))
    put_bits (out, whole, strlen (code));
  else if (g_str_equal (code, "rc") || g_str_equal (code, "rs") || g_str_equal (code, "rl"))
    put_bytes (out, whole, code[1] == 'c' ? 1 : code[1] == 's' ? 2 : 4);
  else if (g_str_equal (code, "bs") || g_str_equal (code, "bl"))
    put_integer (out, whole, code[1] == 's' ? 2 : 4);
  else if (g_str_equal (code, "bd") && (real == 0 || real == 1))
    put_bits (out, real == 0 ? 2 : 1, 2);
  else if (g_str_equal (code, "bd") || g_str_equal (code, "dd") || g_str_equal (code, "rd"))
    {
      put_bits (out, code[0] == 'd' ? 3 : 0, code[0] == 'r' ? 0 : 2);
      put_double (out, real);
    }
  else if (g_str_equal (code, "tv") || g_str_equal (code, "text"))
    put_text (self, word, code[1] == 'e');
  else if (g_str_equal (code, "h") || g_str_equal (code, "inline-h"))
    put_handle (self->inline_handles || code[0] == 'i' ? out : &self->handles, 5, whole);
  else if (g_str_equal (code, "cmc"))
    {
      put_integer (out, self->version < ORTHO_DWG_2004 ? whole : 0, 2);
      if (self->version >= ORTHO_DWG_2004)
        {
          put_integer (out, whole ? 0xc3000000 | whole : 0xc1000000, 4);
          put_bits (out, 0, 8);
        }
    }
  else
    g_error ("No code is called %s", code);
}

static bool
is_in_range (OrthoDwgVersion version, const char *range)
{
  static const guint years[] = { 13, 14, 2000, 2004, 2007, 2010, 2013, 2018 };
  guint since = g_ascii_isdigit (*range) ? g_ascii_strtoull (range, NULL, 10) : 0;
  guint until = g_ascii_strtoull (strchr (range, '-') + 1, NULL, 10);

  return years[version] >= since && (until == 0 || years[version] <= until);
}

/* Cuts @word at @mark, and returns what followed, or @fallback. */
static const char *
cut (char *word, char mark, const char *fallback)
{
  char *found = strchr (word, mark);

  if (!found)
    return fallback;
  *found = '\0';
  return found + 1;
}

static void
put_fields (Streams *self, const char *fields)
{
  g_auto (GStrv) words = g_strsplit (fields, " ", -1);

  for (char **word = words; *word; word++)
    {
      const char *range = cut (*word, '@', "-");
      g_auto (GStrv) values = g_strsplit (cut (*word, '=', ""), ",", -1);
      guint times = g_ascii_strtoull (cut (*word, '*', "1"), NULL, 10);

      if (!**word || !is_in_range (self->version, range))
        continue;
      if (g_str_equal (*word, "size"))
        {
          self->size_at = self->data.length;
          put_bytes (&self->data, 0, 4);
          continue;
        }
      for (guint i = 0; i < times; i++)
        for (guint k = 0; k == 0 || (values[k - 1] && values[k]); k++)
          put_value (self, *word, values[k] ? values[k] : "");
    }
}

static Streams
streams_new (OrthoDwgVersion version)
{
  return (Streams){
    version, { g_byte_array_new () }, { g_byte_array_new () }, { g_byte_array_new () }, -1
  };
}

/* Joins the streams, and frees all but the result. */
static GByteArray *
streams_join (Streams *self, gsize *handles_at)
{
  if (self->version >= ORTHO_DWG_2007)
    {
      put_stream (&self->data, &self->strings);
      put_bytes (&self->data, self->strings.length, self->strings.length ? 2 : 0);
      put_bits (&self->data, self->strings.length > 0, 1);
    }
  *handles_at = self->data.length;
  for (guint i = 0; self->size_at >= 0 && i < 32; i++)
    set_bit (&self->data, self->size_at + (i ^ 7), *handles_at >> i & 1);
  put_stream (&self->data, &self->handles);
  g_byte_array_unref (self->strings.bytes);
  g_byte_array_unref (self->handles.bytes);
  return self->data.bytes;
}

GByteArray *
dwg_encode (OrthoDwgVersion version, const char *fields)
{
  Streams streams = streams_new (version);
  GByteArray *bytes;
  gsize handles_at;

  put_fields (&streams, fields);
  bytes = streams_join (&streams, &handles_at);
  dwg_append_number (bytes, 0, ORTHO_DWG_SLACK);
  return bytes;
}

DwgWriter *
dwg_writer_new (OrthoDwgVersion version)
{
  DwgWriter *self = g_new (DwgWriter, 1);

  *self = (DwgWriter){ version, g_byte_array_new (), g_array_new (false, false, sizeof (MapEntry)),
                       true };
  if (version >= ORTHO_DWG_2004)
    dwg_append_number (self->objects, 0x0dca, 4);
  return self;
}

void
dwg_writer_free (DwgWriter *self)
{
  g_byte_array_unref (self->objects);
  g_array_unref (self->map);
  g_free (self);
}

/* For numbers that are not negative; @limit is 0x40 where there is room for a sign. */
static void
append_modular (GByteArray *out, guint value, guint limit)
{
  for (; value >= limit; value >>= 7)
    dwg_append_number (out, value | 0x80, 1);
  dwg_append_number (out, value, 1);
}

static void
append_crc (GByteArray *out, gsize start)
{
  dwg_append_number (out, ortho_dwg_crc (out->data + start, out->len - start), 2);
}

void
dwg_writer_raw (DwgWriter *self, guint type, guint handle, const char *fields)
{
  Streams streams = streams_new (self->version);
  MapEntry entry = { handle, self->objects->len };
  g_autofree char *start =
      g_strdup_printf ("bs=%u@-2007 bb=2@2010- rs=%u@2010- size@2000-2007", type, type);
  g_autoptr (GByteArray) body = NULL;
  gsize handles_at;

  put_fields (&streams, start);
  put_handle (&streams.data, 0, handle);
  put_fields (&streams, fields);
  body = streams_join (&streams, &handles_at);

  g_assert_cmpuint (body->len, <, 0x8000);
  dwg_append_number (self->objects, body->len, 2);
  if (self->version >= ORTHO_DWG_2010)
    append_modular (self->objects, 8 * body->len - handles_at, 0x80);
  g_byte_array_append (self->objects, body->data, body->len);
  append_crc (self->objects, entry.offset);
  g_array_append_val (self->map, entry);
}

#define NO_REACTORS "bl=0 h=0@-2000 b=1@2004- b=0@2013-"

void
dwg_writer_object (DwgWriter *self, guint type, guint handle, guint owner, const char *fields)
{
  g_autofree char *all = g_strdup_printf ("bs=0 size@-14 h=%u " NO_REACTORS " %s", owner, fields);

  dwg_writer_raw (self, type, handle, all);
}

void
dwg_writer_entity (DwgWriter *self, guint type, guint handle, guint owner, const char *fields)
{
  g_autofree char *all = g_strdup_printf ("bs=0 b=0 size@-14 bb=0 h=%u " NO_REACTORS
                                          " b=1@-14 b=1@-2000 bs=256 bd=1 h=%u bb=0,0@2000- "
                                          "bb=0@2007- rc=0@2007- b*3=0@2010- bs=0 rc=29@2000- %s",
                                          owner, DWG_LAYER_0, fields);

  dwg_writer_raw (self, type, handle, all);
}

/* Millimetres, LTSCALE 2.5, PDMODE 34, INSBASE (7, 8) and DIMASZ 3.5. */
#define SPACE "bd*6=0 rd*4=0 bd*10=0 h=0 h=0@2000- bs=0@2000- h=0@2000- bd*18=0@2000- "
static const char variables[] =
    "b*3=0@2013- bd*4=1 tv*4=m bl=24,0 bs=0@-14 h=0@-2000 b=1,1 b=0@-14 b=0,0,1,1,0,1,0 b=0@-14 "
    "b=0@2004- b*4=0 b*2=0@-14 b*2=0 b=0@-14 b*3=0 b=0@-14 b*2=0 bs=1 bs=2@-14 bs=3020,2,4,0,0 "
    "bs=0@-14 bs=1 bs=0@-14 bs=34 bs=1@-14 bl*3=0@2004- bs*19=6 bd=2.5,0.2 bd*5=0 bd=0.1 bd*13=0 "
    "tv=acad bl*8=1000 bl*3=0@2004- cmc=7 inline-h=0x1000 h*5=0 h=0@2007- bd=0@2000- "
    "bd=0,0,0 " SPACE "bd=7,8,0 " SPACE
    "b*11=0@-14 rc*2=0@-14 b*2=0@-14 rc*3=0@-14 b=0@-14 rc*4=0@-14 bs*6=2@-14 h=0@-14 "
    "tv*2=@2000- bd=1,3.5 bd*7=0 bd=1,1@2007- bs=0@2007- cmc=0@2007- b*6=0@2000- bs*3=0@2000- "
    "bs=0@2007- bd*8=1 tv*5=@-14 bd=0@2000- b=0@2000- bs=2@2000- b*4=0@2000- cmc*3=0 "
    "bs*11=2@2000- b*2=0@2000- bs*4=0@2000- b=0@2000- bs=3@2000- b=0@2007- b=0@2010- "
    "bd=100@2010- tv=@2010- bd=100@2010- tv=@2010- h*5=0@2000- h*3=0@2007- bs*2=0@2000- "
    "h*12=0 h=0@-2000 bs=1,70@2000- tv*2=@2000- h*3=0@2000- h*2=0@2004- h=0@2007- h=0@2013- "
    "bl=0x2a1d@2000- bs=4,0@2000- tv*2=@2000- rc*6=0@2004-";

#define CLASS(number, name, kind)                                                                  \
  "bs=" #number ",0 tv=Test,Class," name " b=0 bs=" #kind " bl*5=0@2004- "
static const char classes[] = "bs=506@2004- rc=0,0@2004- b=1@2004- " CLASS (500, "WIPEOUT", 0x1f2)
    CLASS (501, "MULTILEADER", 0x1f2) CLASS (502, "TEST_WALL", 0x1f2)
        CLASS (503, "SORTENTSTABLE", 0x1f3) CLASS (504, "SPATIAL_FILTER", 0x1f3)
            CLASS (505, "MESH", 0x1f2);

static GByteArray *
write_section (OrthoDwgVersion version, const char *fields)
{
  GByteArray *out = g_byte_array_new ();
  Streams streams = streams_new (version);
  g_autoptr (GByteArray) body = NULL;
  gsize handles_at;

  streams.inline_handles = version < ORTHO_DWG_2007;
  put_fields (&streams, "size@2007-");
  put_fields (&streams, fields);
  body = streams_join (&streams, &handles_at);

  dwg_append_number (out, 0, 16);
  dwg_append_number (out, body->len, version >= ORTHO_DWG_2013 ? 8 : 4);
  g_byte_array_append (out, body->data, body->len);
  append_crc (out, 16);
  dwg_append_number (out, 0, 16);
  return out;
}

static GByteArray *
write_map (const DwgWriter *self)
{
  GByteArray *out = g_byte_array_new ();
  guint base = self->version < ORTHO_DWG_2004 ? DWG_FLAT_OBJECTS_AT : 0;

  for (guint next = 0, size = 0; size != 2;)
    {
      guint start = out->len;
      MapEntry last = { 0, -base };

      dwg_append_number (out, 0, 2);
      for (; next < self->map->len && out->len - start < 2000; next++)
        {
          MapEntry entry = g_array_index (self->map, MapEntry, next);

          append_modular (out, entry.handle - last.handle, 0x80);
          append_modular (out, entry.offset - last.offset, 0x40);
          last = entry;
        }
      size = out->len - start;
      out->data[start] = size >> 8;
      out->data[start + 1] = size;
      dwg_append_number (out, GUINT16_SWAP_LE_BE (ortho_dwg_crc (out->data + start, size)), 2);
    }
  return out;
}

GBytes *
dwg_writer_finish (DwgWriter *self)
{
  g_autoptr (GByteArray) header = write_section (self->version, variables);
  g_autoptr (GByteArray) class_list = write_section (self->version, classes);
  g_autoptr (GByteArray) map = write_map (self);
  g_autoptr (GByteArray) template = g_byte_array_new ();
  GByteArray *const sections[] = { header, class_list, map, self->objects, template };

  dwg_append_number (template, 0x10000, 4); /* metric */
  return dwg_wrap (self, sections);
}
