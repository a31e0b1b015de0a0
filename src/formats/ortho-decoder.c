#include "ortho-decoder.h"

#include "ortho-read.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define REPLACEMENT 0xfffd
#define DEFAULT_CODE_PAGE "CP1252"

/* In the order of DWG's numbers. */
static const struct
{
  const char *name, *encoding;
} code_pages[] = {
  { "UTF8", "UTF-8" },           { "ASCII", DEFAULT_CODE_PAGE },
  { "ISO8859-1", "ISO-8859-1" }, { "ISO8859-2", "ISO-8859-2" },
  { "ISO8859-3", "ISO-8859-3" }, { "ISO8859-4", "ISO-8859-4" },
  { "ISO8859-5", "ISO-8859-5" }, { "ISO8859-6", "ISO-8859-6" },
  { "ISO8859-7", "ISO-8859-7" }, { "ISO8859-8", "ISO-8859-8" },
  { "ISO8859-9", "ISO-8859-9" }, { "DOS437", "CP437" },
  { "DOS850", "CP850" },         { "DOS852", "CP852" },
  { "DOS855", "CP855" },         { "DOS857", "CP857" },
  { "DOS860", "CP860" },         { "DOS861", "CP861" },
  { "DOS863", "CP863" },         { "DOS864", "CP864" },
  { "DOS865", "CP865" },         { "DOS869", "CP869" },
  { "DOS932", "CP932" },         { "MAC-ROMAN", "MACINTOSH" },
  { "BIG5", "CP950" },           { "KSC5601", "CP949" },
  { "JOHAB", "JOHAB" },          { "DOS866", "CP866" },
  { "ANSI_1250", "CP1250" },     { "ANSI_1251", "CP1251" },
  { "ANSI_1252", "CP1252" },     { "GB2312", "CP936" },
  { "ANSI_1253", "CP1253" },     { "ANSI_1254", "CP1254" },
  { "ANSI_1255", "CP1255" },     { "ANSI_1256", "CP1256" },
  { "ANSI_1257", "CP1257" },     { "ANSI_874", "CP874" },
  { "ANSI_932", "CP932" },       { "ANSI_936", "CP936" },
  { "ANSI_949", "CP949" },       { "ANSI_950", "CP950" },
  { "ANSI_1361", "JOHAB" },      { "ANSI_1200", DEFAULT_CODE_PAGE },
  { "ANSI_1258", "CP1258" },
};

/* Those that the digit of \M+1 to \M+5 selects. */
static const char *const escape_encodings[] = { "CP932", "CP950", "CP949", "JOHAB", "CP936" };

struct OrthoDecoder
{
  char *encoding;
  OrthoReport *report;
  GIConv converter;
  GIConv escape_converters[G_N_ELEMENTS (escape_encodings)]; /* NULL until needed */
  GString *converted, *resolved;
};

/* Programs differ in letter case and in the marks between a name's parts. */
static bool
same_letters_and_digits (const char *a, const char *b)
{
  for (;; a++, b++)
    {
      a += strspn (a, "-_ ");
      b += strspn (b, "-_ ");
      if (!*a || g_ascii_toupper (*a) != g_ascii_toupper (*b))
        return *a == *b;
    }
}

const char *
ortho_code_page_from_name (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (code_pages); i++)
    if (same_letters_and_digits (name, code_pages[i].name)
        || same_letters_and_digits (name, code_pages[i].encoding))
      return code_pages[i].encoding;
  return DEFAULT_CODE_PAGE;
}

const char *
ortho_code_page_from_number (guint number)
{
  return number > 0 && number < G_N_ELEMENTS (code_pages) ? code_pages[number].encoding
                                                          : DEFAULT_CODE_PAGE;
}

bool
ortho_code_page_is_double_byte (const char *encoding)
{
  for (guint i = 0; i < G_N_ELEMENTS (escape_encodings); i++)
    if (g_str_equal (encoding, escape_encodings[i]))
      return true;
  return false;
}

static GIConv
open_converter (const char *encoding)
{
  GIConv converter = g_iconv_open ("UTF-8", encoding);

  return converter == (GIConv) -1 ? NULL : converter;
}

OrthoDecoder *
ortho_decoder_new (const char *encoding, OrthoReport *report, GError **error)
{
  GIConv converter = open_converter (encoding);
  OrthoDecoder *self;

  if (!converter)
    {
      g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_ENCODING,
                   _ ("The text encoding “%s” is not known"), encoding);
      return NULL;
    }
  self = g_new0 (OrthoDecoder, 1);
  self->encoding = g_strdup (encoding);
  self->report = report;
  self->converter = converter;
  self->converted = g_string_new (NULL);
  self->resolved = g_string_new (NULL);
  return self;
}

void
ortho_decoder_free (OrthoDecoder *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->escape_converters); i++)
    g_clear_pointer (&self->escape_converters[i], g_iconv_close);
  g_iconv_close (self->converter);
  g_string_free (self->converted, TRUE);
  g_string_free (self->resolved, TRUE);
  g_free (self->encoding);
  g_free (self);
}

bool
ortho_encoding_check (const char *encoding, GError **error)
{
  g_autoptr (OrthoDecoder) trial = ortho_decoder_new (encoding, NULL, error);

  return trial != NULL;
}

/* False if a byte had to be replaced. */
static bool
append_converted (GString *out, GIConv converter, const char *bytes, gsize length)
{
  char *in = (char *) bytes;
  bool whole = true, flushed = false;

  while (!flushed)
    {
      char piece[256], *next = piece;
      gsize room = sizeof piece;
      bool failed;

      /* Some converters hold a letter back in case an accent follows. */
      flushed = length == 0;
      failed = g_iconv (converter, flushed ? NULL : &in, &length, &next, &room) == (gsize) -1
               && errno != E2BIG;
      g_string_append_len (out, piece, next - piece);
      if (failed && length > 0)
        {
          g_string_append_unichar (out, REPLACEMENT);
          in++;
          length--;
          whole = false;
        }
    }
  return whole;
}

/* The value of four hex digits, or -1. */
static int
read_hex (const char *text)
{
  int value = 0;

  for (int i = 0; i < 4; i++)
    {
      if (!g_ascii_isxdigit (text[i]))
        return -1;
      value = value * 16 + g_ascii_xdigit_value (text[i]);
    }
  return value;
}

static int
read_unicode_escape (const char *text)
{
  return text[0] == '\\' && g_ascii_toupper (text[1]) == 'U' && text[2] == '+' ? read_hex (text + 3)
                                                                               : -1;
}

/* Returns whether @next, the UTF-16 unit that follows, was used too. */
static bool
append_utf16 (GString *out, int unit, int next)
{
  bool pair = unit >= 0xd800 && unit < 0xdc00 && next >= 0xdc00 && next < 0xe000;
  gunichar c = pair ? 0x10000 + ((unit - 0xd800) << 10) + (next - 0xdc00) : unit;

  g_string_append_unichar (out, c && g_unichar_validate (c) ? c : REPLACEMENT);
  return pair;
}

/* Returns how much of @text, which starts with a backslash, it has appended. */
static gsize
append_escape (OrthoDecoder *self, const char *text)
{
  int value = read_unicode_escape (text);

  if (value >= 0)
    return append_utf16 (self->resolved, value, read_unicode_escape (text + 7)) ? 14 : 7;

  if (g_ascii_toupper (text[1]) == 'M' && text[2] == '+' && text[3] >= '1' && text[3] <= '5'
      && (value = read_hex (text + 4)) >= 0)
    {
      GIConv *converter = &self->escape_converters[text[3] - '1'];
      const char bytes[] = { value >> 8, value & 0xff };
      bool single = value < 0x100;

      if (!*converter)
        *converter = open_converter (escape_encodings[text[3] - '1']);
      if (*converter && bytes[1])
        append_converted (self->resolved, *converter, bytes + single, 2 - single);
      else
        g_string_append_unichar (self->resolved, REPLACEMENT);
      return 8;
    }

  /* An escaped backslash starts no escape. */
  value = text[1] == '\\' ? 2 : 1;
  g_string_append_len (self->resolved, text, value);
  return value;
}

static const GString *
resolve_escapes (OrthoDecoder *self)
{
  const char *text = self->converted->str, *backslash;

  g_string_truncate (self->resolved, 0);
  while ((backslash = strchr (text, '\\')))
    {
      g_string_append_len (self->resolved, text, backslash - text);
      text = backslash + append_escape (self, backslash);
    }
  return g_string_append (self->resolved, text);
}

const GString *
ortho_decoder_convert (OrthoDecoder *self, const char *bytes, gsize length)
{
  length = strnlen (bytes, length);
  g_string_append_len (g_string_truncate (self->converted, 0), bytes, length);
  if (!g_str_is_ascii (self->converted->str))
    {
      bool whole =
          append_converted (g_string_truncate (self->converted, 0), self->converter, bytes, length);

      /* iconv lets through code points beyond Unicode's last. */
      if (!g_utf8_validate (self->converted->str, -1, NULL))
        {
          g_autofree char *valid = g_utf8_make_valid (self->converted->str, -1);

          g_string_assign (self->converted, valid);
          whole = false;
        }
      if (!whole)
        ortho_report_add (self->report, ORTHO_REMARK_SUBSTITUTED, 0,
                          _ ("Some text is not valid in the encoding %s and shows as “�”; choosing "
                             "another encoding may mend it"),
                          self->encoding);
    }
  return resolve_escapes (self);
}

const GString *
ortho_decoder_convert_utf16 (OrthoDecoder *self, const void *units, gsize count)
{
  const guint8 *p = units, *end = p + 2 * count;

  g_string_truncate (self->converted, 0);
  while (p < end && (p[0] || p[1]))
    p += append_utf16 (self->converted, p[0] | p[1] << 8, p + 2 < end ? p[2] | p[3] << 8 : -1) ? 4
                                                                                               : 2;
  return resolve_escapes (self);
}
