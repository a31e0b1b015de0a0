/* The container of 2004, 2010, 2013 and 2018. A masked header leads to the page map, which says
 * where each page lies, and to the section map, which lists the pages of each section. */
#include "ortho-dwg-checksum.h"
#include "ortho-dwg-pages.h"
#include "ortho-dwg-unpack.h"

#define HEADER_AT 0x80
#define HEADER_SIZE 0x6c
#define FIRST_PAGE_AT 0x100

#define PAGE_MAP_TYPE 0x41630e3b
#define SECTION_MAP_TYPE 0x4163003b
#define DATA_PAGE_TYPE 0x4163043b
#define DATA_PAGE_MASK 0x4164536b

#define SYSTEM_HEAD_SIZE 20
#define DATA_HEAD_SIZE 32
#define SECTION_SIZE 96
#define SECTION_PAGE_SIZE 16
#define USUAL_PAGE_SIZE 0x7400

/* The first four bytes of the objects. */
#define OBJECTS_MARK 0x0dca

typedef struct
{
  guint32 section, stored_size, checksum;
  guint64 offset;
} DataHead;

static guint32
long_at (const guint8 *bytes)
{
  return ortho_dwg_number (bytes, 4);
}

/* The mask is the output of the C runtime's rand() on Windows. */
static bool
read_header (const OrthoDwgFile *file, guint8 header[HEADER_SIZE])
{
  guint32 state = 1;

  if (file->size < FIRST_PAGE_AT)
    return false;
  for (guint i = 0; i < HEADER_SIZE; i++)
    {
      state = state * 0x343fd + 0x269ec3;
      header[i] = file->bytes[HEADER_AT + i] ^ state >> 16;
    }
  return memcmp (header, "AcFssFcAJMB", 12) == 0;
}

/* NULL if it is damaged. */
static guint8 *
read_system_page (const OrthoDwgFile *file, guint64 address, guint32 type, gsize *size)
{
  g_autofree guint8 *data = NULL;
  guint8 head[SYSTEM_HEAD_SIZE];
  const guint8 *stored;
  guint32 stored_size, checksum, computed;

  if (!ortho_dwg_file_holds (file, address, sizeof head))
    return NULL;
  memcpy (head, file->bytes + address, sizeof head);
  stored = file->bytes + address + sizeof head;
  *size = long_at (head + 4);
  stored_size = long_at (head + 8);
  checksum = long_at (head + 16);
  if (long_at (head) != type || *size == 0 || *size > ortho_dwg_max_map_size (file)
      || !ortho_dwg_file_holds (file, address + sizeof head, stored_size))
    return NULL;

  memset (head + 16, 0, 4);
  computed = ortho_dwg_page_sum (ortho_dwg_page_sum (0, head, sizeof head), stored, stored_size);
  data = g_malloc0 (*size);
  if (!ortho_dwg_sums_agree (checksum, computed)
      || !ortho_dwg_unpack_2004 (stored, stored_size, data, *size))
    return NULL;
  return g_steal_pointer (&data);
}

/* False unless a sound head of a data page lies at @address. */
static bool
read_data_head (const OrthoDwgFile *file, guint64 address, DataHead *head)
{
  guint8 bytes[DATA_HEAD_SIZE];
  guint32 mask = DATA_PAGE_MASK ^ address, own_sum;

  if (!ortho_dwg_file_holds (file, address, sizeof bytes))
    return false;
  for (guint i = 0; i < sizeof bytes; i++)
    bytes[i] = file->bytes[address + i] ^ mask >> 8 * (i % 4);

  *head = (DataHead){ .section = long_at (bytes + 4),
                      .stored_size = long_at (bytes + 8),
                      .offset = long_at (bytes + 16),
                      .checksum = long_at (bytes + 28) };
  own_sum = long_at (bytes + 24);
  memset (bytes + 24, 0, 4);
  return long_at (bytes) == DATA_PAGE_TYPE
         && ortho_dwg_sums_agree (own_sum,
                                  ortho_dwg_page_sum (head->checksum, bytes, sizeof bytes));
}

/* From each page's number to its address. The pages lie end to end, with gaps among them. */
static GHashTable *
read_page_map (const guint8 *map, gsize size)
{
  GHashTable *addresses = g_hash_table_new (NULL, NULL);
  gsize address = FIRST_PAGE_AT;

  for (gsize at = 0; at + 8 <= size;)
    {
      gint32 number = long_at (map + at);

      if (number > 0)
        g_hash_table_insert (addresses, GUINT_TO_POINTER (number), GSIZE_TO_POINTER (address));
      address += long_at (map + at + 4);
      at += number < 0 ? 24 : 8;
    }
  return addresses;
}

static guint64
find_page (GHashTable *addresses, guint32 number)
{
  return GPOINTER_TO_SIZE (g_hash_table_lookup (addresses, GUINT_TO_POINTER (number)));
}

static void
add_section (OrthoDwgFile *file, const guint8 *section, GHashTable *addresses,
             OrthoDwgPageList *list)
{
  char name[65] = "";
  OrthoDwgSectionId id = ortho_dwg_section_named (memcpy (name, section + 32, 64));

  if (id == ORTHO_DWG_N_SECTIONS)
    return;
  list->sizes[id] = ortho_dwg_number (section, 8);
  list->encrypted |= long_at (section + 28) == 1;

  for (gsize i = 0; i < long_at (section + 8); i++)
    {
      const guint8 *entry = section + SECTION_SIZE + i * SECTION_PAGE_SIZE;
      guint64 address = find_page (addresses, long_at (entry));
      OrthoDwgPage page = { .section = id,
                            .address = address + DATA_HEAD_SIZE,
                            .stored_size = long_at (entry + 4),
                            .offset = ortho_dwg_number (entry + 8, 8),
                            .size = long_at (section + 12),
                            .compressed = long_at (section + 20) == 2 };
      DataHead head = { 0 };

      file->damaged |= !read_data_head (file, address, &head);
      page.checksum = head.checksum;
      g_array_append_val (list->pages, page);
    }
}

static bool
list_from_maps (OrthoDwgFile *file, OrthoDwgPageList *list)
{
  g_autoptr (GHashTable) addresses = NULL;
  g_autofree guint8 *page_map = NULL;
  g_autofree guint8 *section_map = NULL;
  guint8 header[HEADER_SIZE];
  gsize size, at = 20;

  if (!read_header (file, header))
    return false;
  page_map = read_system_page (file, ortho_dwg_number (header + 0x54, 8) + FIRST_PAGE_AT,
                               PAGE_MAP_TYPE, &size);
  if (!page_map)
    return false;
  addresses = read_page_map (page_map, size);
  section_map = read_system_page (file, find_page (addresses, long_at (header + 0x5c)),
                                  SECTION_MAP_TYPE, &size);
  if (!section_map)
    return false;

  while (at + SECTION_SIZE <= size)
    {
      guint64 length = SECTION_SIZE + (guint64) long_at (section_map + at + 8) * SECTION_PAGE_SIZE;

      if (length > size - at)
        break;
      add_section (file, section_map + at, addresses, list);
      at += length;
    }
  return true;
}

static bool
starts_objects (const OrthoDwgFile *file, const OrthoDwgPage *page)
{
  guint8 start[4] = { 0 };

  ortho_dwg_unpack_2004 (file->bytes + page->address, MIN (page->stored_size, 256), start, 4);
  return page->offset == 0 && long_at (start) == OBJECTS_MARK;
}

/* The maps lie last, so a file that is cut short has none. Each page says where it belongs. */
static bool
list_by_search (const OrthoDwgFile *file, OrthoDwgPageList *list)
{
  guint64 *size = &list->sizes[ORTHO_DWG_SECTION_OBJECTS];
  guint32 objects = 0;

  for (guint64 address = FIRST_PAGE_AT; address < file->size; address += DATA_HEAD_SIZE)
    {
      OrthoDwgPage page = { .section = ORTHO_DWG_SECTION_OBJECTS,
                            .address = address + DATA_HEAD_SIZE,
                            .size = USUAL_PAGE_SIZE,
                            .compressed = true };
      DataHead head;

      if (!read_data_head (file, address, &head))
        continue;
      page.stored_size = MIN (head.stored_size, file->size - page.address);
      page.offset = head.offset;
      page.checksum = head.checksum;
      if (*size == 0 ? starts_objects (file, &page) : head.section == objects)
        {
          objects = head.section;
          *size = MAX (*size, page.offset + page.size);
          g_array_append_val (list->pages, page);
        }
    }
  return *size > 0;
}

bool
ortho_dwg_list_pages_2004 (OrthoDwgFile *file, OrthoDwgPageList *list)
{
  if (list_from_maps (file, list))
    return true;
  file->damaged = true;
  return list_by_search (file, list);
}

bool
ortho_dwg_read_page_2004 (const OrthoDwgFile *file, const OrthoDwgPage *page, guint8 *target)
{
  const guint8 *stored = file->bytes + page->address;

  if (!page->compressed)
    memcpy (target, stored, MIN (page->size, page->stored_size));
  else if (!ortho_dwg_unpack_2004 (stored, page->stored_size, target, page->size))
    return false;
  return ortho_dwg_sums_agree (page->checksum, ortho_dwg_page_sum (0, stored, page->stored_size));
}
