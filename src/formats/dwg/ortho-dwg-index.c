#include "ortho-dwg-index.h"

#include "ortho-dwg-checksum.h"
#include "ortho-parallel.h"

#include <stdatomic.h>

#define FIRST_CLASS 500
#define MAX_CLASSES 4096
#define PROXY_ENTITY 498
#define CLASS_OF_ENTITIES 0x1f2

#define SENTINEL_SIZE 16
#define CRC_SIZE 2
#define MIN_OBJECT_SIZE 8
#define SLOTS_PER_TASK 4096

/* Most objects above this size are solids and previews that are never read. Where the sums of the
 * pages have vouched for their bytes, those are not checked a second time. */
#define LARGE_OBJECT 8192

/* A search through rubbish gives up after checking this many times the bytes that it searches. */
#define MAX_PASSES 32

static const OrthoDwgClass known_classes[] = {
  { "ACAD_TABLE", ORTHO_DWG_TABLE },
  { "ARC_DIMENSION", ORTHO_DWG_DIMENSION_ARC },
  { "DBCOLOR", ORTHO_DWG_BOOK_COLOR },
  { "DGNUNDERLAY", ORTHO_DWG_UNDERLAY },
  { "DWFUNDERLAY", ORTHO_DWG_UNDERLAY },
  { "HATCH", ORTHO_DWG_HATCH },
  { "HELIX", ORTHO_DWG_HELIX },
  { "IMAGE", ORTHO_DWG_IMAGE },
  { "IMAGEDEF", ORTHO_DWG_IMAGE_DEFINITION },
  { "LARGE_RADIAL_DIMENSION", ORTHO_DWG_DIMENSION_JOGGED },
  { "LAYOUT", ORTHO_DWG_LAYOUT },
  { "LWPOLYLINE", ORTHO_DWG_LWPOLYLINE },
  { "MESH", ORTHO_DWG_MESH },
  { "MULTILEADER", ORTHO_DWG_MULTILEADER },
  { "OLE2FRAME", ORTHO_DWG_OLE2FRAME },
  { "PDFUNDERLAY", ORTHO_DWG_UNDERLAY },
  { "RASTERVARIABLES", ORTHO_DWG_IMAGE_SETTINGS },
  { "SORTENTSTABLE", ORTHO_DWG_DRAW_ORDER },
  { "SPATIAL_FILTER", ORTHO_DWG_CLIP },
  { "WIPEOUT", ORTHO_DWG_WIPEOUT },
  { "WIPEOUTVARIABLES", ORTHO_DWG_WIPEOUT_SETTINGS },
  { "XRECORD", ORTHO_DWG_XRECORD },
};

void
ortho_dwg_frame_split (OrthoDwgFrame *self, guint64 length)
{
  if (length > self->handles.end - self->start)
    ortho_dwg_bits_fail (&self->data);
  else
    self->handles.at = self->data.end = self->start + length;
}

bool
ortho_dwg_frame_open (OrthoDwgFrame *self, const OrthoDwgFile *file, gsize offset)
{
  const OrthoDwgSection *objects = &file->sections[ORTHO_DWG_SECTION_OBJECTS];
  OrthoDwgBits head;
  guint64 size, handle_bits = 0;

  if (offset + CRC_SIZE >= objects->size)
    return false;
  head = ortho_dwg_bits (objects->bytes + offset, objects->size - offset - CRC_SIZE);
  size = ortho_dwg_ms (&head);
  if (file->version >= ORTHO_DWG_2010)
    handle_bits = ortho_dwg_umc (&head);
  self->handles = self->data = ortho_dwg_bits_split (&head, size);
  self->start = self->data.at;
  if (ortho_dwg_bits_failed (&head))
    return false;

  if (file->version >= ORTHO_DWG_2010)
    {
      self->type = ortho_dwg_ot (&self->data);
      ortho_dwg_frame_split (self, 8 * size - handle_bits);
    }
  else
    {
      self->type = ortho_dwg_bs (&self->data);
      if (file->version >= ORTHO_DWG_2000)
        ortho_dwg_frame_split (self, ortho_dwg_rl (&self->data));
    }
  if (ortho_dwg_peek (&self->data) >> 60 != 0)
    return false; /* its own handle has no reference code */
  self->handle = ortho_dwg_h (&self->data, 0);
  return self->handle != 0 && !ortho_dwg_bits_failed (&self->data);
}

static gsize
frame_size (const OrthoDwgFrame *frame)
{
  return frame->handles.end / 8;
}

static bool
frame_is_sound (const OrthoDwgFrame *frame)
{
  const guint8 *bytes = frame->data.bytes;
  gsize size = frame_size (frame);

  return ortho_dwg_sums_agree (bytes[size] | bytes[size + 1] << 8, ortho_dwg_crc (bytes, size));
}

bool
ortho_dwg_frame_open_section (OrthoDwgFrame *self, const OrthoDwgFile *file, OrthoDwgSectionId id)
{
  const OrthoDwgSection *section = &file->sections[id];
  OrthoDwgBits head;
  guint32 size;

  if (section->size < SENTINEL_SIZE + CRC_SIZE)
    return false;
  head = ortho_dwg_bits (section->bytes + SENTINEL_SIZE, section->size - SENTINEL_SIZE - CRC_SIZE);
  size = ortho_dwg_rl (&head);

  /* Later releases add the size's upper half. What follows it otherwise is never zero. */
  if (file->version >= ORTHO_DWG_2010 && ortho_dwg_peek (&head) >> 32 == 0)
    head.at += 32;
  *self = (OrthoDwgFrame){ .start = head.at };
  self->handles = self->data = ortho_dwg_bits_split (&head, size);
  if (file->version >= ORTHO_DWG_2007)
    ortho_dwg_frame_split (self, ortho_dwg_rl (&self->data));
  return !ortho_dwg_bits_failed (&head) && frame_is_sound (self);
}

/* Names of types are ASCII, and anything else in one becomes a question mark. */
static const char *
read_class_name (OrthoDwgBits *strings, bool wide, OrthoArena *arena)
{
  guint length = ortho_dwg_bits_expect (strings, ortho_dwg_bs (strings), wide ? 16 : 8);
  char *name = ortho_arena_alloc (arena, length + 1);

  for (guint i = 0; i < length; i++)
    {
      guint unit = wide ? ortho_dwg_rs (strings) : ortho_dwg_rc (strings);

      name[i] = unit < 0x80 ? unit : '?';
    }
  return name;
}

static OrthoDwgKind
kind_of_class (const char *name, bool is_entity)
{
  for (guint i = 0; i < G_N_ELEMENTS (known_classes); i++)
    if (g_str_equal (name, known_classes[i].name))
      return known_classes[i].kind;
  return is_entity ? ORTHO_DWG_OTHER_ENTITY : ORTHO_DWG_UNUSED;
}

static bool
read_classes (OrthoDwgIndex *self, OrthoArena *arena)
{
  OrthoDwgVersion version = self->file->version;
  bool wide = version >= ORTHO_DWG_2007;
  OrthoDwgBits *in, *strings, own_strings;
  OrthoDwgFrame frame;

  if (!ortho_dwg_frame_open_section (&frame, self->file, ORTHO_DWG_SECTION_CLASSES))
    return false;
  in = strings = &frame.data;
  if (wide)
    {
      own_strings = ortho_dwg_bits_split_strings (in);
      strings = &own_strings;
    }
  if (version >= ORTHO_DWG_2004)
    ortho_dwg_bits_skip (in, "sccb");

  while (ortho_dwg_bits_left (in) >= 8)
    {
      guint place = ortho_dwg_bs (in) - FIRST_CLASS;
      OrthoDwgClass class;

      ortho_dwg_bs (in);
      for (guint i = 0; i < 3; i++) /* of its program, its C++ class and its DXF type */
        class.name = read_class_name (strings, wide, arena);
      ortho_dwg_b (in);
      class.kind = kind_of_class (class.name, ortho_dwg_bs (in) == CLASS_OF_ENTITIES);
      if (version >= ORTHO_DWG_2004)
        ortho_dwg_bits_skip (in, "lllll");

      if (place >= MAX_CLASSES)
        break;
      g_array_set_size (self->classes, MAX (self->classes->len, place + 1));
      g_array_index (self->classes, OrthoDwgClass, place) = class;
    }
  return true;
}

static const OrthoDwgClass *
find_class (const OrthoDwgIndex *self, guint type)
{
  return type >= FIRST_CLASS && type - FIRST_CLASS < self->classes->len
             ? &g_array_index (self->classes, OrthoDwgClass, type - FIRST_CLASS)
             : NULL;
}

static OrthoDwgKind
kind_of_type (const OrthoDwgIndex *self, guint type)
{
  const OrthoDwgClass *class = find_class (self, type);

  if (type <= ORTHO_DWG_LAYOUT)
    return type;
  if (type == PROXY_ENTITY)
    return ORTHO_DWG_OTHER_ENTITY;
  return class ? class->kind : ORTHO_DWG_UNUSED;
}

const char *
ortho_dwg_index_type_name (const OrthoDwgIndex *self, guint type)
{
  const OrthoDwgClass *class = find_class (self, type);

  switch (type)
    {
    case ORTHO_DWG_REGION:
      return "REGION";
    case ORTHO_DWG_3DSOLID:
      return "3DSOLID";
    case ORTHO_DWG_BODY:
      return "BODY";
    case ORTHO_DWG_OLEFRAME:
      return "OLEFRAME";
    case ORTHO_DWG_OLE2FRAME:
      return "OLE2FRAME";
    default:
      return class && class->name ? class->name : "ACAD_PROXY_ENTITY";
    }
}

/* Blocks of steps in handle and offset, up to an empty one. Sizes and CRCs are big-endian here.
 * False if any of it is missing. */
static bool
read_map (const OrthoDwgFile *file, GArray *slots)
{
  const OrthoDwgSection *map = &file->sections[ORTHO_DWG_SECTION_MAP];
  gsize most = file->sections[ORTHO_DWG_SECTION_OBJECTS].size / MIN_OBJECT_SIZE;
  bool whole = true;

  for (gsize at = 0; at + 2 <= map->size;)
    {
      const guint8 *block = map->bytes + at;
      gsize size = block[0] << 8 | block[1];
      OrthoDwgBits in = { block, 16, 8 * size };
      OrthoDwgSlot slot = { 0 };

      if (size <= 2)
        return whole && size == 2;
      at += size + CRC_SIZE;
      if (at > map->size || slots->len > most)
        break;
      if (!ortho_dwg_sums_agree (block[size] << 8 | block[size + 1], ortho_dwg_crc (block, size)))
        {
          whole = false;
          continue;
        }

      while (ortho_dwg_bits_left (&in) > 0)
        {
          slot.handle += ortho_dwg_umc (&in);
          slot.offset += ortho_dwg_mc (&in);
          if (slot.handle)
            g_array_append_val (slots, slot);
        }
    }
  return false;
}

/* Without a whole map, whatever has the frame and the CRC of an object is taken for one. */
static void
search_objects (const OrthoDwgFile *file, GArray *slots)
{
  gsize size = file->sections[ORTHO_DWG_SECTION_OBJECTS].size;
  guint64 checked = 0;

  for (gsize offset = 0; offset < size && checked <= MAX_PASSES * (guint64) size; offset++)
    {
      OrthoDwgFrame frame;

      if (!ortho_dwg_frame_open (&frame, file, offset) || frame.type >= FIRST_CLASS + MAX_CLASSES
          || frame.handle > G_MAXUINT32 || frame_size (&frame) < MIN_OBJECT_SIZE)
        continue;
      checked += frame_size (&frame);
      if (frame_is_sound (&frame))
        {
          OrthoDwgSlot slot = { .handle = frame.handle, .offset = offset };

          g_array_append_val (slots, slot);
          offset += frame_size (&frame) + CRC_SIZE - 1;
        }
    }
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  const OrthoDwgSlot *first = a, *second = b;

  return (first->handle > second->handle) - (first->handle < second->handle);
}

/* Of those with one handle, the last is the one that counts. */
static void
sort_slots (GArray *slots)
{
  OrthoDwgSlot *all = (OrthoDwgSlot *) slots->data;
  guint kept = 1;

  while (kept < slots->len && all[kept - 1].handle < all[kept].handle)
    kept++;
  if (kept >= slots->len)
    return;

  g_array_sort (slots, compare_slots);
  kept = 0;
  for (guint i = 0; i < slots->len; i++)
    if (i + 1 == slots->len || all[i].handle != all[i + 1].handle)
      all[kept++] = all[i];
  g_array_set_size (slots, kept);
}

typedef struct
{
  OrthoDwgIndex *index;
  atomic_llong budget; /* bytes left to check: it runs out only if the map makes objects overlap */
} Checking;

static void
check_slots (guint item, guint worker, gpointer data)
{
  Checking *work = data;
  OrthoDwgIndex *self = work->index;
  gint64 budget = atomic_load (&work->budget), checked = 0;
  bool pages_are_sound = self->file->version >= ORTHO_DWG_2004 && !self->file->damaged;

  for (guint i = item * SLOTS_PER_TASK; i < MIN (self->n_slots, (item + 1) * SLOTS_PER_TASK); i++)
    {
      OrthoDwgSlot *slot = &self->slots[i];
      OrthoDwgFrame frame;

      slot->kind = ORTHO_DWG_DAMAGED;
      if (checked > budget || !ortho_dwg_frame_open (&frame, self->file, slot->offset)
          || frame.handle != slot->handle)
        continue;
      checked += frame_size (&frame);
      if ((pages_are_sound && frame_size (&frame) > LARGE_OBJECT) || frame_is_sound (&frame))
        {
          slot->type = frame.type;
          slot->kind = kind_of_type (self, frame.type);
        }
    }
  atomic_fetch_sub (&work->budget, checked);
}

void
ortho_dwg_index_build (OrthoDwgIndex *self, const OrthoDwgFile *file, OrthoArena *arena)
{
  GArray *slots = g_array_new (false, false, sizeof (OrthoDwgSlot));
  Checking work = { self, 2 * (gint64) file->sections[ORTHO_DWG_SECTION_OBJECTS].size };

  self->file = file;
  self->classes = g_array_new (false, true, sizeof (OrthoDwgClass));
  self->damaged = !read_classes (self, arena);

  /* A search also finds objects that have been replaced, so what is left of the map overrules it.
   */
  if (!read_map (file, slots))
    {
      self->damaged = true;
      search_objects (file, g_array_set_size (slots, 0));
      read_map (file, slots);
    }
  sort_slots (slots);
  self->n_slots = slots->len;
  self->slots = (OrthoDwgSlot *) g_array_free (slots, false);

  ortho_parallel_for ((self->n_slots + SLOTS_PER_TASK - 1) / SLOTS_PER_TASK, check_slots, &work);
}

void
ortho_dwg_index_clear (OrthoDwgIndex *self)
{
  g_clear_pointer (&self->slots, g_free);
  g_clear_pointer (&self->classes, g_array_unref);
}

OrthoDwgSlot *
ortho_dwg_index_find (const OrthoDwgIndex *self, OrthoHandle handle)
{
  OrthoDwgSlot *first = self->slots;

  if (self->n_slots == 0)
    return NULL;
  for (guint count = self->n_slots; count > 1; count -= count / 2)
    if (first[count / 2].handle <= handle)
      first += count / 2;
  return first->handle == handle ? first : NULL;
}
