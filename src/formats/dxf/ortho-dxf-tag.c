#include "ortho-dxf-tag.h"

#include <string.h>

/* So many decimal digits always fit in 64 bits. */
#define MAX_DIGITS 19

static const guint64 powers_of_ten[MAX_DIGITS + 1] = {
  1u,
  10u,
  100u,
  1000u,
  10000u,
  100000u,
  1000000u,
  10000000u,
  100000000u,
  1000000000u,
  10000000000u,
  100000000000u,
  1000000000000u,
  10000000000000u,
  100000000000000u,
  1000000000000000u,
  10000000000000000u,
  100000000000000000u,
  1000000000000000000u,
  10000000000000000000u,
};

DxfStorage
dxf_code_storage (guint code)
{
  static const struct
  {
    guint16 last;
    DxfStorage storage;
  } ranges[] = {
    { 9, DXF_TEXT },    { 59, DXF_REAL },   { 79, DXF_INT16 },   { 89, DXF_TEXT },
    { 99, DXF_INT32 },  { 109, DXF_TEXT },  { 149, DXF_REAL },   { 159, DXF_TEXT },
    { 169, DXF_INT64 }, { 179, DXF_INT16 }, { 209, DXF_TEXT },   { 239, DXF_REAL },
    { 269, DXF_TEXT },  { 289, DXF_INT16 }, { 299, DXF_INT8 },   { 309, DXF_TEXT },
    { 319, DXF_BYTES }, { 369, DXF_TEXT },  { 389, DXF_INT16 },  { 399, DXF_TEXT },
    { 409, DXF_INT16 }, { 419, DXF_TEXT },  { 429, DXF_INT32 },  { 439, DXF_TEXT },
    { 459, DXF_INT32 }, { 469, DXF_REAL },  { 1003, DXF_TEXT },  { 1004, DXF_BYTES },
    { 1009, DXF_TEXT }, { 1059, DXF_REAL }, { 1070, DXF_INT16 }, { 1071, DXF_INT32 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (code <= ranges[i].last)
      return ranges[i].storage;
  return DXF_TEXT;
}

bool
dxf_code_is_handle (guint code)
{
  return (code >= 320 && code <= 369) || (code >= 390 && code <= 399) || code == 480 || code == 481
         || code == 1005;
}

static inline guint64
load_word (const char *bytes)
{
  guint64 word;

  memcpy (&word, bytes, sizeof word);
  return GUINT64_FROM_LE (word);
}

/* Appends the digits at @text to @number, eight at a time, and returns where they end. */
static inline const char *
read_digits (const char *text, guint64 *number)
{
  for (;; text += 8)
    {
      guint64 word = load_word (text) ^ 0x3030303030303030u;
      guint64 others = (word | (word + 0x0606060606060606u)) & 0xf0f0f0f0f0f0f0f0u;
      guint count = others ? __builtin_ctzll (others) / 8 : 8;

      /* In two steps, since a shift by 64 is undefined. Then neighbours merge three times. */
      word = word << (32 - 4 * count) << (32 - 4 * count);
      word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffu;
      word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffu;
      word = (word * 10000 + (word >> 32)) & 0xffffffffu;
      *number = *number * powers_of_ten[count] + word;
      if (others)
        return text + count;
    }
}

/* Exponents, padding, very many digits and the like. */
static G_GNUC_NO_INLINE double
parse_unusual (const DxfTag *tag)
{
  DxfTag trimmed = dxf_tag_trim (tag);
  char text[400], *end;
  double value;

  if (trimmed.length >= sizeof text)
    return NAN;
  memcpy (text, trimmed.value, trimmed.length);
  text[trimmed.length] = '\0';
  if ((end = strchr (text, ',')))
    *end = '.';
  value = g_ascii_strtod (text, &end);
  return *end ? NAN : value;
}

static G_GNUC_NO_INLINE double
parse_long (const DxfTag *tag, guint64 digits, guint decimals)
{
#ifdef __SIZEOF_INT128__
  /* A quotient of 63 or 64 bits, whose last says whether anything remains, rounds as the exact one.
   */
  int up = __builtin_clzll (digits), down = __builtin_clzll (powers_of_ten[decimals]);
  unsigned __int128 dividend = (unsigned __int128) (digits << up) << 63;
  guint64 divisor = powers_of_ten[decimals] << down, quotient = dividend / divisor;
  double value = (double) (quotient | ((unsigned __int128) quotient * divisor != dividend));

  return ldexp (tag->value[0] == '-' ? -value : value, down - up - 63);
#else
  return parse_unusual (tag);
#endif
}

static gint64
binary_integer (const DxfTag *self)
{
  guint64 word = load_word (self->value);

  switch (self->storage)
    {
    case DXF_INT8:
      return (guint8) word;
    case DXF_INT16:
      return (gint16) word;
    case DXF_INT32:
      return (gint32) word;
    case DXF_INT64:
      return (gint64) word;
    default:
      return 0;
    }
}

double
dxf_tag_real (const DxfTag *self)
{
  const char *first, *point, *end;
  guint64 digits = 0;
  guint decimals = 0;
  bool negative;

  if (self->storage != DXF_TEXT)
    {
      union
      {
        guint64 bits;
        double real;
      } stored = { load_word (self->value) };

      return self->storage == DXF_REAL ? stored.real : binary_integer (self);
    }

  negative = self->value[0] == '-';
  first = self->value + negative;
  end = point = read_digits (first, &digits);
  if (*point == '.')
    {
      end = read_digits (point + 1, &digits);
      decimals = end - point - 1;
    }
  if (G_UNLIKELY (end != self->value + self->length || point == first
                  || point - first + decimals > MAX_DIGITS))
    return parse_unusual (self);
  if (digits > (guint64) 1 << 53)
    return parse_long (self, digits, decimals);

  /* Both numbers are exact, so the one division rounds correctly. */
  return (double) (gint64) digits / (double) (gint64) powers_of_ten[decimals] * (1 - 2 * negative);
}

gint64
dxf_tag_integer (const DxfTag *self)
{
  DxfTag unpadded = *self;
  double value;

  if (self->storage != DXF_TEXT)
    return binary_integer (self);
  for (; unpadded.length > 0 && unpadded.value[0] == ' '; unpadded.length--)
    unpadded.value++;
  if (unpadded.length == 1 && g_ascii_isdigit (unpadded.value[0]))
    return unpadded.value[0] - '0';
  value = dxf_tag_real (&unpadded);
  return fabs (value) < 1e18 ? (gint64) value : 0;
}

OrthoHandle
dxf_tag_handle (const DxfTag *self)
{
  OrthoHandle handle = 0;

  for (guint i = 0; i < self->length; i++)
    {
      guchar c = self->value[i];

      if (g_ascii_isxdigit (c))
        handle = handle << 4 | ((c & 15) + 9 * (c >> 6));
    }
  return handle;
}

DxfTag
dxf_tag_trim (const DxfTag *self)
{
  DxfTag tag = *self;

  for (; tag.length > 0 && g_ascii_isspace (tag.value[0]); tag.length--)
    tag.value++;
  /* 0x1a is the end of a DOS file. */
  while (tag.length > 0
         && (g_ascii_isspace (tag.value[tag.length - 1]) || tag.value[tag.length - 1] == 0x1a))
    tag.length--;
  return tag;
}

bool
dxf_tag_is (const DxfTag *self, const char *name)
{
  DxfTag tag;

  if (!self)
    return false;
  tag = dxf_tag_trim (self);
  return tag.length == strlen (name) && g_ascii_strncasecmp (tag.value, name, tag.length) == 0;
}

void
dxf_tag_append_bytes (const DxfTag *self, GByteArray *bytes)
{
  guint start = bytes->len;
  DxfTag hex;

  if (self->storage == DXF_BYTES)
    {
      g_byte_array_append (bytes, (const guint8 *) self->value, self->length);
      return;
    }
  hex = dxf_tag_trim (self);
  g_byte_array_set_size (bytes, start + hex.length / 2);
  for (guint i = start; i < bytes->len; i++, hex.value += 2)
    bytes->data[i] = dxf_tag_handle (&(DxfTag){ .value = hex.value, .length = 2 });
}

const DxfTag *
dxf_span_find_named (DxfSpan span, guint code, const char *name)
{
  while (span.begin < span.end && !(span.begin->code == code && dxf_tag_is (span.begin, name)))
    span.begin++;
  return span.begin;
}
