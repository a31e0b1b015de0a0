/* The three containers and the two compressors, as plainly as they can be written. */
#include "dwg-writer.h"

#include "ortho-dwg-checksum.h"

#define PAGE_SIZE 0x7400
#define WINDOW 1024

static const char *const section_names[] = {
  "AcDb:Header", "AcDb:Classes", "AcDb:Handles", "AcDb:AcDbObjects", "AcDb:Template",
};

void
dwg_append_number (GByteArray *out, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++, value >>= 8)
    g_byte_array_append (out, &(guint8){ value }, 1);
}

/* @size bytes each. */
#define append_numbers(out, size, ...)                                                             \
  append_array ((out), (size), (const guint64[]){ __VA_ARGS__ },                                   \
                sizeof ((const guint64[]){ __VA_ARGS__ }) / 8)

static void
append_array (GByteArray *out, guint size, const guint64 *values, gsize count)
{
  for (gsize i = 0; i < count; i++)
    dwg_append_number (out, values[i], size);
}

static void
store_number (GByteArray *out, gsize at, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    out->data[at + i] = value >> 8 * i;
}

/* Literals, then what repeats after them. The last has a length of 0. */
typedef struct
{
  gsize start, literals, length, distance;
} Step;

/* Repeats are of 6 to 200 bytes, and the first comes after at least 8 literals. */
static GArray *
find_steps (const guint8 *bytes, gsize size)
{
  GArray *steps = g_array_new (false, false, sizeof (Step));
  Step step = { 0 };

  for (gsize at = 0; at < size;)
    {
      for (gsize back = 1; at >= 8 && back <= MIN (at, WINDOW) && step.length < 6; back++)
        {
          step.distance = back;
          step.length = 0;
          while (step.length < MIN (200, size - at)
                 && bytes[at + step.length] == bytes[at + step.length - back])
            step.length++;
        }
      if (step.length < 6)
        {
          step.length = 0;
          step.literals++;
          at++;
          continue;
        }
      at += step.length;
      g_array_append_val (steps, step);
      step = (Step){ at };
    }
  return g_array_append_val (steps, step);
}

static void
append_length_2004 (GByteArray *out, guint opcode, gsize length, guint mask)
{
  dwg_append_number (out, opcode | (length <= mask ? length : 0), 1);
  if (length <= mask)
    return;
  for (length -= mask; length > 255; length -= 255)
    dwg_append_number (out, 0, 1);
  dwg_append_number (out, length, 1);
}

GByteArray *
dwg_pack_2004 (const guint8 *bytes, gsize size)
{
  g_autoptr (GArray) steps = find_steps (bytes, size);
  GByteArray *out = g_byte_array_new ();

  for (const Step *step = (Step *) steps->data; true; step++)
    {
      guint following;

      if (step->literals > 3)
        append_length_2004 (out, 0, step->literals - 3, 0x0f);
      g_byte_array_append (out, bytes + step->start, step->literals);
      if (step->length == 0)
        break;

      following = step[1].literals <= 3 ? step[1].literals : 0;
      if (step->length <= 14)
        append_numbers (out, 1,
                        (step->length + 1) << 4 | ((step->distance - 1) & 3) << 2 | following,
                        (step->distance - 1) >> 2);
      else
        {
          append_length_2004 (out, 0x20, step->length - 2, 0x1f);
          dwg_append_number (out, (step->distance - 1) << 2 | following, 2);
        }
    }
  dwg_append_number (out, 0x11, 3);
  return out;
}

static void
append_literals_2007 (GByteArray *out, const guint8 *bytes, gsize size)
{
  /* For each length, the sizes of the pieces in the order in which they are stored. */
  static const guint pieces[33] = {
    0,     1,      11,  111,  4,     41,     141,  1411,  8,      81,      181,
    1811,  84,     841, 1841, 18411, 88,     818,  1881,  88111,  884,     8841,
    88411, 884111, 888, 8818, 88181, 881811, 8884, 88841, 888411, 1188841, 8888,
  };

  for (gsize at = 0; at < size; at += 32)
    {
      g_autofree char *digits = g_strdup_printf ("%u", pieces[MIN (32, size - at)]);
      const guint8 *end = bytes + MIN (at + 32, size);

      for (const char *digit = digits; *digit; digit++)
        g_byte_array_append (out, end -= *digit - '0', *digit - '0');
    }
}

GByteArray *
dwg_pack_2007 (const guint8 *bytes, gsize size)
{
  g_autoptr (GArray) steps = find_steps (bytes, size);
  GByteArray *out = g_byte_array_new ();

  if (size < 8)
    append_numbers (out, 1, 0x20, 0, 0, size);
  for (const Step *step = (Step *) steps->data; true; step++)
    {
      guint following;

      if (step->literals >= 8)
        dwg_append_number (out, MIN (step->literals - 8, 0x0f), 1);
      if (step->literals >= 0x17)
        dwg_append_number (out, MIN (step->literals - 0x17, 0xff), 1);
      if (step->literals >= 0x116)
        dwg_append_number (out, step->literals - 0x116, 2);
      append_literals_2007 (out, bytes + step->start, step->literals);
      if (step->length == 0)
        return out;

      following = step[1].literals < 8 ? step[1].literals : 0;
      if (step->length <= 18)
        append_numbers (out, 1, 0x10 | (step->length - 3), step->distance - 1,
                        ((step->distance - 1) >> 8) << 3 | following);
      else
        append_numbers (out, 1, 0x20 | (step->length & 7), step->distance, step->distance >> 8,
                        (step->length & 0xf8) | following);
    }
}

static void
wrap_flat (GByteArray *out, GByteArray *const *sections)
{
  static const OrthoDwgSectionId order[] = { ORTHO_DWG_SECTION_VARIABLES, ORTHO_DWG_SECTION_CLASSES,
                                             ORTHO_DWG_SECTION_MAP, ORTHO_DWG_SECTION_TEMPLATE,
                                             ORTHO_DWG_SECTION_TEMPLATE };
  const GByteArray *objects = sections[ORTHO_DWG_SECTION_OBJECTS];
  guint address = DWG_FLAT_OBJECTS_AT + objects->len;

  dwg_append_number (out, G_N_ELEMENTS (order), 4);
  for (guint i = 0; i < G_N_ELEMENTS (order); address += sections[order[i++]]->len)
    {
      dwg_append_number (out, i, 1);
      append_numbers (out, 4, address, sections[order[i]]->len);
    }
  dwg_append_number (out, ortho_dwg_crc (out->data, out->len), 2);
  dwg_append_number (out, 0, DWG_FLAT_OBJECTS_AT - out->len);

  g_byte_array_append (out, objects->data, objects->len);
  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    g_byte_array_append (out, sections[order[i]]->data, sections[order[i]]->len);
}

/* Pads the page that started at @start, enters it in the map, and returns its number. */
static guint
end_page (GByteArray *out, gsize start, GByteArray *page_map, OrthoDwgVersion version)
{
  guint number = page_map->len / (version == ORTHO_DWG_2007 ? 16 : 8) + 1;

  dwg_append_number (out, 0, -out->len % 32);
  if (version == ORTHO_DWG_2007)
    append_numbers (page_map, 8, out->len - start, number);
  else
    append_numbers (page_map, 4, number, out->len - start);
  return number;
}

static void
append_system_page_2004 (GByteArray *out, guint32 type, const GByteArray *data)
{
  g_autoptr (GByteArray) stored = dwg_pack_2004 (data->data, data->len);
  gsize start = out->len;

  append_numbers (out, 4, type, data->len, stored->len, 2, 0);
  g_byte_array_append (out, stored->data, stored->len);
  store_number (out, start + 16, ortho_dwg_page_sum (0, out->data + start, out->len - start), 4);
}

static void
append_data_page_2004 (GByteArray *out, guint section, gsize offset, const GByteArray *stored)
{
  guint32 checksum = ortho_dwg_page_sum (0, stored->data, stored->len);
  guint32 mask = 0x4164536b ^ out->len;
  gsize start = out->len;

  append_numbers (out, 4, 0x4163043b, section, stored->len, PAGE_SIZE, offset, 0, 0, checksum);
  store_number (out, start + 24, ortho_dwg_page_sum (checksum, out->data + start, 32), 4);
  for (guint i = 0; i < 32; i++)
    out->data[start + i] ^= mask >> 8 * (i % 4);
  g_byte_array_append (out, stored->data, stored->len);
}

static GByteArray *
copy_bytes (const guint8 *bytes, gsize size)
{
  return g_byte_array_append (g_byte_array_new (), bytes, size);
}

static void
wrap_2004 (GByteArray *out, GByteArray *const *sections, const DwgWriter *writer)
{
  g_autoptr (GByteArray) page_map = g_byte_array_new ();
  g_autoptr (GByteArray) section_map = g_byte_array_new ();
  guint32 state = 1;
  gsize start;

  dwg_append_number (out, 0, 0x100 - out->len);
  append_numbers (section_map, 4, ORTHO_DWG_N_SECTIONS, 2, PAGE_SIZE, 0, 0);
  for (guint id = 0; id < ORTHO_DWG_N_SECTIONS; id++)
    {
      gsize size = sections[id]->len;

      append_numbers (section_map, 4, size + writer->exaggeration, 0,
                      (size + PAGE_SIZE - 1) / PAGE_SIZE, PAGE_SIZE, 1, 1 + writer->packed, id + 1,
                      0);
      g_byte_array_append (section_map, (const guint8 *) section_names[id],
                           strlen (section_names[id]));
      dwg_append_number (section_map, 0, 64 - strlen (section_names[id]));
      for (gsize offset = 0; offset < size; offset += PAGE_SIZE)
        {
          g_autoptr (GByteArray) stored = (writer->packed ? dwg_pack_2004 : copy_bytes) (
              sections[id]->data + offset, MIN (PAGE_SIZE, size - offset));

          start = out->len;
          append_data_page_2004 (out, id + 1, offset, stored);
          append_numbers (section_map, 4, end_page (out, start, page_map, ORTHO_DWG_2004),
                          stored->len, offset, 0);
        }
    }

  start = out->len;
  append_system_page_2004 (out, 0x4163003b, section_map);
  store_number (out, 0x80 + 0x5c, end_page (out, start, page_map, ORTHO_DWG_2004), 4);
  store_number (out, 0x80 + 0x54, out->len - 0x100, 8);
  append_system_page_2004 (out, 0x41630e3b, page_map);

  memcpy (out->data + 0x80, "AcFssFcAJMB", 12);
  for (guint i = 0; i < 0x6c; i++)
    out->data[0x80 + i] ^= (state = state * 0x343fd + 0x269ec3) >> 16;
}

/* With zeros for parity. */
static void
append_interleaved (GByteArray *out, const GByteArray *data, guint payload)
{
  gsize blocks = ((data->len + 7) / 8 * 8 + payload - 1) / payload, start = out->len;

  dwg_append_number (out, 0, 255 * blocks);
  for (gsize i = 0; i < data->len; i++)
    out->data[start + i % payload * blocks + i / payload] = data->data[i];
}

static void
append_section_2007 (GByteArray *out, const GByteArray *section, bool packed, GByteArray *page_map,
                     GByteArray *section_map)
{
  for (gsize offset = 0; offset < section->len; offset += PAGE_SIZE)
    {
      const guint8 *bytes = section->data + offset;
      gsize size = MIN (PAGE_SIZE, section->len - offset), start = out->len;
      g_autoptr (GByteArray) small = dwg_pack_2007 (bytes, size);
      g_autoptr (GByteArray) plain = copy_bytes (bytes, size);
      const GByteArray *stored = packed && small->len < size ? small : plain;

      append_interleaved (out, stored, 251);
      append_numbers (section_map, 8, offset, PAGE_SIZE,
                      end_page (out, start, page_map, ORTHO_DWG_2007), size, stored->len,
                      ortho_dwg_page_sum_2007 (bytes, size), 0);
    }
}

static void
wrap_2007 (GByteArray *out, GByteArray *const *sections, const DwgWriter *writer)
{
  g_autoptr (GByteArray) page_map = g_byte_array_new ();
  g_autoptr (GByteArray) section_map = g_byte_array_new ();
  g_autoptr (GByteArray) header = g_byte_array_new ();
  g_autoptr (GByteArray) spread = g_byte_array_new ();
  gsize start;
  guint number;

  dwg_append_number (out, 0, 0x480 - out->len);
  for (guint id = 0; id < ORTHO_DWG_N_SECTIONS; id++)
    {
      const char *name = section_names[id];
      gsize size = sections[id]->len;

      append_numbers (section_map, 8, size + writer->exaggeration, PAGE_SIZE, 0, 0,
                      2 * strlen (name) + 2, 0, 4, (size + PAGE_SIZE - 1) / PAGE_SIZE);
      for (gsize i = 0; i <= strlen (name); i++)
        dwg_append_number (section_map, name[i], 2);
      append_section_2007 (out, sections[id], writer->packed, page_map, section_map);
    }
  start = out->len;
  append_interleaved (out, section_map, 239);
  number = end_page (out, start, page_map, ORTHO_DWG_2007);
  start = out->len;
  append_interleaved (out, page_map, 239);

  append_numbers (header, 4, 0, 0, 0, 0, 0, 0, -0x110, 0);
  append_numbers (header, 8, 0, 0, 0, 1, 0, 0, 0, start - 0x480, 0, 0, page_map->len,
                  page_map->len);
  append_numbers (header, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, section_map->len, 0, number,
                  section_map->len, 0, 1);
  dwg_append_number (header, 0, 700 - header->len);
  append_interleaved (spread, header, 239);
  memcpy (out->data + 0x80, spread->data, spread->len);
}

GBytes *
dwg_wrap (const DwgWriter *writer, GByteArray *const *sections)
{
  OrthoDwgVersion version = writer->version;
  GByteArray *out = copy_bytes (
      (const guint8 *) "AC1012AC1014AC1015AC1018AC1021AC1024AC1027AC1032" + 6 * version, 6);

  dwg_append_number (out, 0, 0x13 - out->len);
  dwg_append_number (out, 30, 2); /* Windows-1252 */
  if (version < ORTHO_DWG_2004)
    wrap_flat (out, sections);
  else if (version == ORTHO_DWG_2007)
    wrap_2007 (out, sections, writer);
  else
    wrap_2004 (out, sections, writer);
  return g_byte_array_free_to_bytes (out);
}
