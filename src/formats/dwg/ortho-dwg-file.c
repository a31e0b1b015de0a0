#include "ortho-dwg-file.h"

#include "ortho-dwg-checksum.h"
#include "ortho-dwg-pages.h"
#include "ortho-dwg.h"
#include "ortho-parallel.h"

#include <glib/gi18n-lib.h>

#define TAG_SIZE 6
#define CODE_PAGE_AT 0x13
#define LOCATORS_AT 0x19
#define LOCATOR_SIZE 9
#define SECURITY_AT 0x18
#define SECURITY_ENCRYPTS_DATA 1

/* Offsets in the object map have 32 bits. */
#define MAX_UNPACKED G_MAXUINT32

/* Real drawings unpack to between 2 and 15 times their size. */
#define MAX_RATIO 100
#define ALWAYS_ALLOWED (16 << 20)

static const char *const version_names[] = {
  "AC1012", "AC1014", "AC1015", "AC1018", "AC1021", "AC1024", "AC1027", "AC1032",
};

bool
ortho_dwg_recognise (const guint8 *head, gsize size)
{
  if (size < TAG_SIZE)
    return false;
  if (memcmp (head, "MC0.0", 5) == 0)
    return true;
  return head[0] == 'A' && head[1] == 'C' && g_ascii_isdigit (head[2])
         && (g_ascii_isdigit (head[3]) || head[3] == '.') && g_ascii_isdigit (head[4])
         && (g_ascii_isdigit (head[5]) || head[5] == 0);
}

static bool
read_version (OrthoDwgFile *self, GError **error)
{
  char tag[TAG_SIZE + 1] = "";

  if (!ortho_dwg_recognise (self->bytes, self->size))
    {
      g_set_error_literal (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_NOT_A_DRAWING,
                           _ ("This is not a DWG file"));
      return false;
    }

  memcpy (tag, self->bytes, self->bytes[0] == 'M' ? TAG_SIZE - 1 : TAG_SIZE);
  for (guint i = 0; i < G_N_ELEMENTS (version_names); i++)
    if (g_str_equal (tag, version_names[i]))
      {
        self->version = i;
        self->version_name = version_names[i];
        return true;
      }

  if (tag[0] == 'M' || tag[3] == '.' || strcmp (tag, version_names[ORTHO_DWG_R13]) < 0)
    g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_UNSUPPORTED,
                 _ ("This DWG file is version %s, from AutoCAD R12 or earlier: "
                    "save it from a CAD program as DXF, or as a DWG of R13 to 2018"),
                 tag);
  else
    g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_UNSUPPORTED,
                 _ ("This DWG file is version %s, which is newer than 2018 or unknown: "
                    "save it from a CAD program as DXF, or as a 2018 DWG"),
                 tag);
  return false;
}

bool
ortho_dwg_file_refuse (const OrthoDwgFile *self, GError **error)
{
  g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_DAMAGED,
               _ ("This DWG file (version %s) is cut short or damaged, and its contents cannot be "
                  "found"),
               self->version_name);
  return false;
}

static bool
refuse_password (const OrthoDwgFile *self, GError **error)
{
  g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_UNSUPPORTED,
               _ ("This DWG file (version %s) is protected by a password: "
                  "open it in a CAD program and save a copy without one"),
               self->version_name);
  return false;
}

static bool
allocate_section (OrthoDwgSection *section, gsize size, GError **error)
{
  section->bytes = section->owned = g_try_malloc0 (size + ORTHO_DWG_SLACK);
  section->size = size;
  if (!section->owned)
    g_set_error_literal (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_LIMIT,
                         _ ("There is not enough memory to unpack this DWG file"));
  return section->owned != NULL;
}

/* Up to 2000, a table says where each section lies, and objects may lie anywhere. */
static bool
open_flat (OrthoDwgFile *self, GError **error)
{
  static const OrthoDwgSectionId located[] = {
    ORTHO_DWG_SECTION_VARIABLES, ORTHO_DWG_SECTION_CLASSES,  ORTHO_DWG_SECTION_MAP,
    ORTHO_DWG_N_SECTIONS,        ORTHO_DWG_SECTION_TEMPLATE,
  };
  guint64 count = ortho_dwg_number (self->bytes + LOCATORS_AT - 4, 4);
  guint64 end = LOCATORS_AT + count * LOCATOR_SIZE;

  if (!ortho_dwg_file_holds (self, end, ORTHO_DWG_SLACK))
    return ortho_dwg_file_refuse (self, error);
  self->damaged = !ortho_dwg_sums_agree (ortho_dwg_number (self->bytes + end, 2),
                                         ortho_dwg_crc (self->bytes, end));

  for (guint i = 0; i < MIN (count, G_N_ELEMENTS (located)); i++)
    {
      const guint8 *locator = self->bytes + LOCATORS_AT + i * LOCATOR_SIZE;
      gsize address = MIN (ortho_dwg_number (locator + 1, 4), self->size);
      gsize size = MIN (ortho_dwg_number (locator + 5, 4), self->size - address);

      if (located[i] == ORTHO_DWG_N_SECTIONS)
        continue;
      if (!allocate_section (&self->sections[located[i]], size, error))
        return false;
      memcpy (self->sections[located[i]].owned, self->bytes + address, size);
    }

  self->sections[ORTHO_DWG_SECTION_OBJECTS] =
      (OrthoDwgSection){ self->bytes, MIN (self->size - ORTHO_DWG_SLACK, MAX_UNPACKED) };
  return true;
}

OrthoDwgSectionId
ortho_dwg_section_named (const char *name)
{
  static const char *const names[ORTHO_DWG_N_SECTIONS] = {
    "AcDb:Header", "AcDb:Classes", "AcDb:Handles", "AcDb:AcDbObjects", "AcDb:Template",
  };
  guint id = 0;

  while (id < ORTHO_DWG_N_SECTIONS && !g_str_equal (name, names[id]))
    id++;
  return id;
}

/* Keeps the pages that lie within the file and their section. No two may share bytes of a
 * section, since threads write them at once, and together they cannot outgrow the file. */
static void
drop_impossible_pages (OrthoDwgFile *self, OrthoDwgPageList *list)
{
  guint64 ends[ORTHO_DWG_N_SECTIONS] = { 0 }, stored = 0;
  guint kept = 0;

  for (guint i = 0; i < list->pages->len; i++)
    {
      OrthoDwgPage page = g_array_index (list->pages, OrthoDwgPage, i);
      guint64 size = list->sizes[page.section];

      if (!ortho_dwg_file_holds (self, page.address, page.stored_size)
          || page.stored_size > self->size - stored || page.offset < ends[page.section]
          || page.offset > size)
        {
          self->damaged = true;
          continue;
        }
      page.size = MIN (page.size, size - page.offset);
      ends[page.section] = page.offset + page.size;
      stored += page.stored_size;
      g_array_index (list->pages, OrthoDwgPage, kept++) = page;
    }
  g_array_set_size (list->pages, kept);
}

typedef struct
{
  const OrthoDwgFile *file;
  GArray *pages;
  OrthoJob *job;
  gint damaged; /* atomic */
} Unpacking;

static void
unpack_page (guint item, guint worker, gpointer data)
{
  Unpacking *work = data;
  const OrthoDwgFile *file = work->file;
  const OrthoDwgPage *page = &g_array_index (work->pages, OrthoDwgPage, item);
  guint8 *target = file->sections[page->section].owned + page->offset;

  if (ortho_job_is_cancelled (work->job, NULL))
    return;
  if (file->version == ORTHO_DWG_2007 ? !ortho_dwg_read_page_2007 (file, page, target)
                                      : !ortho_dwg_read_page_2004 (file, page, target))
    g_atomic_int_set (&work->damaged, true);
}

static bool
open_paged (OrthoDwgFile *self, OrthoJob *job, GError **error)
{
  g_autoptr (GArray) pages = g_array_new (false, false, sizeof (OrthoDwgPage));
  OrthoDwgPageList list = { .pages = pages };
  Unpacking work = { self, pages, job };
  guint64 allowed = MIN (MAX_UNPACKED, MAX_RATIO * (guint64) self->size + ALWAYS_ALLOWED);

  if (self->bytes[SECURITY_AT] & SECURITY_ENCRYPTS_DATA)
    return refuse_password (self, error);
  if (self->version == ORTHO_DWG_2007 ? !ortho_dwg_list_pages_2007 (self, &list)
                                      : !ortho_dwg_list_pages_2004 (self, &list))
    return ortho_dwg_file_refuse (self, error);
  if (list.encrypted)
    return refuse_password (self, error);

  for (guint id = 0; id < ORTHO_DWG_N_SECTIONS; id++)
    {
      if (list.sizes[id] > allowed)
        {
          g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_LIMIT,
                       _ ("This DWG file claims to unpack to more than the limit of 4 GiB, or %d "
                          "times its own size"),
                       MAX_RATIO);
          return false;
        }
      allowed -= list.sizes[id];
      if (!allocate_section (&self->sections[id], list.sizes[id], error))
        return false;
    }

  drop_impossible_pages (self, &list);
  ortho_parallel_for (pages->len, unpack_page, &work);
  self->damaged |= work.damaged;
  return !ortho_job_is_cancelled (job, error);
}

bool
ortho_dwg_file_open (OrthoDwgFile *self, GBytes *bytes, OrthoJob *job, GError **error)
{
  self->bytes = g_bytes_get_data (bytes, &self->size);
  if (!read_version (self, error))
    return false;
  if (self->size < LOCATORS_AT)
    return ortho_dwg_file_refuse (self, error);

  self->code_page = ortho_dwg_number (self->bytes + CODE_PAGE_AT, 2);
  return self->version <= ORTHO_DWG_2000 ? open_flat (self, error) : open_paged (self, job, error);
}

void
ortho_dwg_file_clear (OrthoDwgFile *self)
{
  for (guint id = 0; id < ORTHO_DWG_N_SECTIONS; id++)
    g_clear_pointer (&self->sections[id].owned, g_free);
}
