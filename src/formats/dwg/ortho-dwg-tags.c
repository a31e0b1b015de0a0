/* Extended data and XRECORDs: values under DXF's group codes, stored as plain bytes. */
#include "ortho-dwg-object.h"

#define GROUP_NAME 102

typedef enum
{
  UNKNOWN,
  STRING,
  POINT,
  REAL,
  CHAR,
  SHORT,
  LONG,
  LONG_LONG,
  BINARY,
  HANDLE,
} ValueType;

static ValueType
type_of_code (guint code)
{
  /* Each range starts after the one before. */
  static const struct
  {
    guint16 last;
    ValueType type;
  } ranges[] = {
    { 4, STRING },    { 5, HANDLE },      { 9, STRING },    { 37, POINT },    { 59, REAL },
    { 79, SHORT },    { 99, LONG },       { 104, STRING },  { 105, HANDLE },  { 112, POINT },
    { 149, REAL },    { 169, LONG_LONG }, { 179, SHORT },   { 209, UNKNOWN }, { 269, POINT },
    { 279, SHORT },   { 299, CHAR },      { 309, STRING },  { 319, BINARY },  { 369, HANDLE },
    { 389, SHORT },   { 399, HANDLE },    { 409, SHORT },   { 419, STRING },  { 429, LONG },
    { 439, STRING },  { 459, LONG },      { 469, REAL },    { 479, STRING },  { 481, HANDLE },
    { 998, UNKNOWN }, { 1003, STRING },   { 1004, BINARY }, { 1005, HANDLE }, { 1009, STRING },
    { 1039, POINT },  { 1059, REAL },     { 1070, SHORT },  { 1071, LONG },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (code <= ranges[i].last)
      return ranges[i].type;
  return UNKNOWN;
}

static void
clear_tags (OrthoDwgWorker *worker)
{
  g_array_set_size (worker->tags, 0);
  g_string_chunk_clear (worker->tag_texts);
}

static void
add_tag (OrthoDwgObject *self, OrthoTag tag)
{
  g_array_append_val (self->worker->tags, tag);
}

static void
add_string (OrthoDwgObject *self, OrthoDwgBits *in, int code, guint length)
{
  const GString *text = ortho_dwg_characters (self, in, length);

  add_tag (self, (OrthoTag){ code, g_string_chunk_insert_len (self->worker->tag_texts, text->str,
                                                              text->len) });
}

static void
add_number (OrthoDwgObject *self, int code, double number)
{
  add_tag (self, (OrthoTag){ code, .number = number });
}

static void
read_value (OrthoDwgObject *self, OrthoDwgBits *in, int code)
{
  guint length;

  switch (type_of_code (code))
    {
    case STRING:
      length = ortho_dwg_rs (in);
      if (self->version < ORTHO_DWG_2007)
        ortho_dwg_rc (in); /* a code page */
      add_string (self, in, code, length);
      break;
    case POINT:
      for (int axis = 0; axis < 3; axis++)
        add_number (self, code + 10 * axis, ortho_dwg_rd (in));
      break;
    case REAL:
      add_number (self, code, ortho_dwg_rd (in));
      break;
    case CHAR:
      add_number (self, code, ortho_dwg_rc (in));
      break;
    case SHORT:
      add_number (self, code, (gint16) ortho_dwg_rs (in));
      break;
    case LONG:
      add_number (self, code, (gint32) ortho_dwg_rl (in));
      break;
    case LONG_LONG:
      add_number (self, code, (gint64) ortho_dwg_rll (in));
      break;
    case BINARY:
      ortho_dwg_bits_split (in, ortho_dwg_rc (in));
      break;
    case HANDLE:
      add_tag (self, (OrthoTag){ code, .handle = ortho_dwg_rll (in) });
      break;
    case UNKNOWN:
      ortho_dwg_bits_fail (in);
      break;
    }
}

guint
ortho_dwg_read_xrecord_tags (OrthoDwgObject *self, OrthoDwgBits in)
{
  const char *name;

  clear_tags (self->worker);
  if (ortho_dwg_rs (&in) != GROUP_NAME)
    return 0;
  read_value (self, &in, GROUP_NAME);

  /* Most hold settings for rendering, at great length. */
  name = g_array_index (self->worker->tags, OrthoTag, 0).text;
  if (!g_str_has_prefix (name, "{ADSK_LYR_") && !g_str_has_prefix (name, "ACAD_INVERTEDCLIP"))
    return 0;

  while (ortho_dwg_bits_left (&in) > 0)
    read_value (self, &in, ortho_dwg_rs (&in));
  return self->worker->tags->len;
}

/* Strings, braces, layers and handles differ from those of an XRECORD. */
static void
read_extended_value (OrthoDwgObject *self, OrthoDwgBits *in)
{
  int code = 1000 + ortho_dwg_rc (in);
  const OrthoLayer *layer;
  guint length;

  switch (code)
    {
    case 1000:
      length = self->version < ORTHO_DWG_2007 ? ortho_dwg_rc (in) : ortho_dwg_rs (in);
      if (self->version < ORTHO_DWG_2007)
        ortho_dwg_rs (in); /* a code page */
      add_string (self, in, code, length);
      break;
    case 1002:
      add_tag (self, (OrthoTag){ code, ortho_dwg_rc (in) ? "}" : "{" });
      break;
    case 1003:
      layer = ortho_dwg_find_value (self->worker, GUINT64_SWAP_LE_BE (ortho_dwg_rll (in)),
                                    ORTHO_DWG_LAYER);
      if (layer)
        add_tag (self, (OrthoTag){ code, layer->record.name });
      break;
    case 1005:
      add_tag (self, (OrthoTag){ code, .handle = GUINT64_SWAP_LE_BE (ortho_dwg_rll (in)) });
      break;
    default:
      read_value (self, in, code);
    }
}

guint
ortho_dwg_read_extended_data (OrthoDwgObject *self)
{
  OrthoDwgBits all = self->extended_data;
  guint size = ortho_dwg_bs (&all);

  if (size == 0)
    return 0;
  for (clear_tags (self->worker); size > 0; size = ortho_dwg_bs (&all))
    {
      const char *name =
          ortho_dwg_find_value (self->worker, ortho_dwg_h (&all, 0), ORTHO_DWG_APPID);
      OrthoDwgBits in = ortho_dwg_bits_split (&all, size);

      add_tag (self, (OrthoTag){ 1001, name ? name : "" });
      while (ortho_dwg_bits_left (&in) > 0)
        read_extended_value (self, &in);
    }
  return self->worker->tags->len;
}
