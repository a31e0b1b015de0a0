/* The container of 2007 alone. It has a page map and a section map like that of 2004, but stores
 * them as interleaved Reed-Solomon blocks, whose parity bytes are not used here. */
#include "ortho-dwg-checksum.h"
#include "ortho-dwg-pages.h"
#include "ortho-dwg-unpack.h"

#define HEADER_AT 0x80
#define HEADER_BLOCKS 3
#define HEADER_HEAD_SIZE 32
#define FIRST_PAGE_AT 0x480

/* The bytes in a block, and those of them that are data in system pages and in data pages. */
#define BLOCK_SIZE 255
#define SYSTEM_PAYLOAD 239
#define DATA_PAYLOAD 251

#define ENCODING_INTERLEAVED 4
#define SECTION_SIZE 64
#define SECTION_PAGE_SIZE 56

/* The header's fields, of 64 bits each. */
enum
{
  PAGE_MAP_COPIES = 3,
  PAGE_MAP_OFFSET = 7,
  PAGE_MAP_STORED_SIZE = 10,
  PAGE_MAP_SIZE = 11,
  SECTION_MAP_STORED_SIZE = 22,
  SECTION_MAP_PAGE = 24,
  SECTION_MAP_SIZE = 25,
  SECTION_MAP_COPIES = 27,
  N_HEADER_FIELDS = 34,
};

static guint64
field (const guint8 *record, gsize index)
{
  return ortho_dwg_number (record + 8 * index, 8);
}

static guint64
count_blocks (guint64 size, guint64 copies, guint payload)
{
  return ((size + 7) / 8 * 8 * copies + payload - 1) / payload;
}

/* The first @size bytes of data in @blocks interleaved blocks, or NULL if the file lacks them. */
static guint8 *
gather (const OrthoDwgFile *file, guint64 address, guint64 blocks, guint payload, gsize size)
{
  guint8 *data;

  if (size == 0 || size > blocks * payload
      || !ortho_dwg_file_holds (file, address, blocks * BLOCK_SIZE))
    return NULL;

  data = g_malloc (size);
  for (gsize at = 0; at < size; at += payload)
    {
      const guint8 *block = file->bytes + address + at / payload;
      gsize count = MIN (payload, size - at);

      for (gsize i = 0; i < count; i++)
        data[at + i] = block[i * blocks];
    }
  return data;
}

/* What packing would not shrink is stored as it is. */
static bool
unpack (const guint8 *stored, gsize stored_size, guint8 *target, gsize size)
{
  if (stored_size < size)
    return ortho_dwg_unpack_2007 (stored, stored_size, target, size);
  memcpy (target, stored, size);
  return true;
}

static bool
read_header (const OrthoDwgFile *file, guint8 *header, gsize size)
{
  const gsize gathered = HEADER_BLOCKS * SYSTEM_PAYLOAD;
  g_autofree guint8 *data = gather (file, HEADER_AT, HEADER_BLOCKS, SYSTEM_PAYLOAD, gathered);
  gint32 length;

  if (!data)
    return false;
  length = ortho_dwg_number (data + 24, 4); /* negative if it is not packed */
  if (length < 0)
    return unpack (data + HEADER_HEAD_SIZE, size, header, size);
  return (gsize) length <= gathered - HEADER_HEAD_SIZE
         && ortho_dwg_unpack_2007 (data + HEADER_HEAD_SIZE, length, header, size);
}

/* NULL if it is damaged. The data is stored @copies times over, to fill the page. */
static guint8 *
read_system_page (const OrthoDwgFile *file, guint64 address, guint64 stored_size, guint64 size,
                  guint64 copies)
{
  g_autofree guint8 *stored = NULL;
  g_autofree guint8 *data = NULL;

  if (size == 0 || MAX (MAX (size, stored_size), copies) > ortho_dwg_max_map_size (file))
    return NULL;
  stored = gather (file, address, count_blocks (stored_size, copies, SYSTEM_PAYLOAD),
                   SYSTEM_PAYLOAD, stored_size);
  data = g_malloc0 (size);
  return stored && unpack (stored, stored_size, data, size) ? g_steal_pointer (&data) : NULL;
}

/* From each page's number to its address. The pages lie end to end. */
static GHashTable *
read_page_map (const guint8 *map, gsize size)
{
  GHashTable *addresses = g_hash_table_new (NULL, NULL);
  gsize address = FIRST_PAGE_AT;

  for (gsize at = 0; at + 16 <= size; at += 16)
    {
      g_hash_table_insert (addresses, GUINT_TO_POINTER ((guint32) field (map + at, 1)),
                           GSIZE_TO_POINTER (address));
      address += field (map + at, 0);
    }
  return addresses;
}

static guint64
find_page (GHashTable *addresses, guint32 number)
{
  return GPOINTER_TO_SIZE (g_hash_table_lookup (addresses, GUINT_TO_POINTER (number)));
}

static void
add_section (const guint8 *section, GHashTable *addresses, OrthoDwgPageList *list)
{
  gsize name_size = field (section, 4);
  char name[32] = "";
  OrthoDwgSectionId id;

  for (gsize i = 0; i < MIN (name_size / 2, sizeof name - 1); i++)
    name[i] = section[SECTION_SIZE + 2 * i];
  id = ortho_dwg_section_named (name);
  if (id == ORTHO_DWG_N_SECTIONS)
    return;
  list->sizes[id] = field (section, 0);
  list->encrypted |= field (section, 2) == 1;

  for (gsize i = 0; i < field (section, 7); i++)
    {
      const guint8 *entry = section + SECTION_SIZE + name_size + i * SECTION_PAGE_SIZE;
      OrthoDwgPage page = { .section = id,
                            .offset = field (entry, 0),
                            .address = find_page (addresses, field (entry, 2)),
                            .size = field (entry, 3),
                            .stored_size = field (entry, 4),
                            .checksum = field (entry, 5),
                            .interleaved = field (section, 6) == ENCODING_INTERLEAVED };

      g_array_append_val (list->pages, page);
    }
}

bool
ortho_dwg_list_pages_2007 (OrthoDwgFile *file, OrthoDwgPageList *list)
{
  g_autoptr (GHashTable) addresses = NULL;
  g_autofree guint8 *page_map = NULL;
  g_autofree guint8 *section_map = NULL;
  guint8 header[8 * N_HEADER_FIELDS] = { 0 };
  guint64 size, at = 0;

  if (!read_header (file, header, sizeof header))
    return false;
  size = field (header, PAGE_MAP_SIZE);
  page_map = read_system_page (file, FIRST_PAGE_AT + field (header, PAGE_MAP_OFFSET),
                               field (header, PAGE_MAP_STORED_SIZE), size,
                               field (header, PAGE_MAP_COPIES));
  if (!page_map)
    return false;
  addresses = read_page_map (page_map, size);

  size = field (header, SECTION_MAP_SIZE);
  section_map = read_system_page (file, find_page (addresses, field (header, SECTION_MAP_PAGE)),
                                  field (header, SECTION_MAP_STORED_SIZE), size,
                                  field (header, SECTION_MAP_COPIES));
  if (!section_map)
    return false;

  while (at + SECTION_SIZE <= size)
    {
      guint64 name_size = field (section_map + at, 4), count = field (section_map + at, 7);
      guint64 length = SECTION_SIZE + name_size + count * SECTION_PAGE_SIZE;

      if (MAX (name_size, count) > size || length > size - at)
        break;
      add_section (section_map + at, addresses, list);
      at += length;
    }
  return true;
}

bool
ortho_dwg_read_page_2007 (const OrthoDwgFile *file, const OrthoDwgPage *page, guint8 *target)
{
  g_autofree guint8 *gathered = NULL;
  const guint8 *stored = file->bytes + page->address;

  if (page->interleaved)
    {
      gathered = gather (file, page->address, count_blocks (page->stored_size, 1, DATA_PAYLOAD),
                         DATA_PAYLOAD, page->stored_size);
      stored = gathered;
    }
  return stored && unpack (stored, page->stored_size, target, page->size)
         && ortho_dwg_sums_agree (page->checksum, ortho_dwg_page_sum_2007 (target, page->size));
}
