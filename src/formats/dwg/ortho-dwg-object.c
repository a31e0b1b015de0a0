#include "ortho-dwg-object.h"

#include <glib/gi18n-lib.h>

/* Flags above the index of an entity's colour, from 2004 on. */
#define COLOR_HAS_RGB 0x8000
#define COLOR_FROM_BOOK 0x4000
#define COLOR_HAS_OPACITY 0x2000
#define COLOR_INDEX_MASK 0x1ff

/* In the two bits for an entity's linetype, plot style or material. */
#define GIVEN_BY_HANDLE 3

#define ITEMS_PER_CHECK 0x10000

OrthoDwgSlot *
ortho_dwg_find (OrthoDwgWorker *worker, OrthoHandle handle)
{
  const OrthoDwgIndex *index = &worker->reader->index;
  OrthoDwgSlot **recent = &worker->recently_found[handle % G_N_ELEMENTS (worker->recently_found)];
  OrthoDwgSlot *last = worker->last_found;

  /* Most are a layer or a style once more, or else the next entity of a list. */
  if (*recent && (*recent)->handle == handle)
    return *recent;
  if (last && last + 1 < index->slots + index->n_slots && last[1].handle == handle)
    return worker->last_found = last + 1;
  if (handle == 0)
    return NULL;
  return *recent = worker->last_found = ortho_dwg_index_find (index, handle);
}

gpointer
ortho_dwg_find_value (OrthoDwgWorker *worker, OrthoHandle handle, OrthoDwgKind kind)
{
  const OrthoDwgSlot *slot = ortho_dwg_find (worker, handle);

  return slot && slot->kind == kind ? slot->value : NULL;
}

void
ortho_dwg_report_damaged (OrthoDwgWorker *worker, OrthoHandle handle)
{
  ortho_report_add (worker->reader->drawing->report, ORTHO_REMARK_DAMAGED, handle, "%s",
                    _ ("A damaged object is left out"));
}

guint
ortho_dwg_expect (OrthoDwgObject *self, guint64 count, guint bits)
{
  OrthoDwgWorker *worker = self->worker;

  count = ortho_dwg_bits_expect (&self->data, count, bits);
  worker->items += count;
  if (worker->items < ITEMS_PER_CHECK)
    return count;

  if (atomic_fetch_sub (&worker->reader->items_left, worker->items) < (gint64) worker->items)
    {
      worker->items = ITEMS_PER_CHECK;
      ortho_dwg_bits_fail (&self->data);
      return 0;
    }
  worker->items = 0;
  return count;
}

guint
ortho_dwg_count (OrthoDwgObject *self, guint bits)
{
  return ortho_dwg_expect (self, ortho_dwg_bl (&self->data), bits);
}

guint
ortho_dwg_expect_handles (OrthoDwgObject *self, guint64 count)
{
  if (count <= ortho_dwg_bits_left (&self->handles) / 8)
    return count;
  ortho_dwg_bits_fail (&self->data);
  return 0;
}

double *
ortho_dwg_doubles (OrthoDwgObject *self, guint count)
{
  double *values;

  if (!ortho_dwg_expect (self, count, 2))
    return NULL;
  values = ortho_arena_new (self->arena, double, count);
  for (guint i = 0; i < count; i++)
    values[i] = ortho_dwg_bd (&self->data);
  return values;
}

OrthoVector *
ortho_dwg_vectors (OrthoDwgObject *self, guint count)
{
  OrthoVector *vectors;

  if (!ortho_dwg_expect (self, count, 6))
    return NULL;
  vectors = ortho_arena_new (self->arena, OrthoVector, count);
  for (guint i = 0; i < count; i++)
    vectors[i] = ortho_dwg_3bd (&self->data);
  return vectors;
}

OrthoPoint *
ortho_dwg_raw_points (OrthoDwgObject *self, guint count)
{
  OrthoPoint *points;

  if (!ortho_dwg_expect (self, count, 128))
    return NULL;
  points = ortho_arena_new (self->arena, OrthoPoint, count);
  for (guint i = 0; i < count; i++)
    points[i] = ortho_dwg_2rd (&self->data);
  return points;
}

/* Turns UTF-16 that is all ASCII into bytes, which convert several times faster. */
static bool
narrow (guint8 *units, guint length)
{
  guint beyond = 0;

  for (gsize i = 0; i < length; i++)
    beyond |= (units[2 * i] & 0x80) | units[2 * i + 1];
  for (gsize i = 0; !beyond && i < length; i++)
    units[i] = units[2 * i];
  return !beyond;
}

const GString *
ortho_dwg_characters (OrthoDwgObject *self, OrthoDwgBits *in, guint length)
{
  guint unit = self->version >= ORTHO_DWG_2007 ? 2 : 1;
  GByteArray *bytes = self->worker->bytes;

  length = ortho_dwg_bits_expect (in, length, 8 * unit);
  if (bytes->len <= length * unit)
    g_byte_array_set_size (bytes, length * unit + 1);
  ortho_dwg_bits_copy (in, bytes->data, length * unit);
  return unit == 2 && !narrow (bytes->data, length)
             ? ortho_decoder_convert_utf16 (self->worker->decoder, bytes->data, length)
             : ortho_decoder_convert (self->worker->decoder, (char *) bytes->data, length);
}

const char *
ortho_dwg_text (OrthoDwgObject *self)
{
  OrthoDwgBits *in = self->version >= ORTHO_DWG_2007 ? &self->strings : &self->data;
  guint length = ortho_dwg_bs (in);
  const GString *text;

  if (length == 0)
    return "";
  text = ortho_dwg_characters (self, in, length);
  if (ortho_dwg_bits_failed (in))
    ortho_dwg_bits_fail (&self->data);
  return ortho_arena_string (self->arena, text->str, text->len);
}

void
ortho_dwg_skip_text (OrthoDwgObject *self)
{
  if (self->version >= ORTHO_DWG_2007)
    ortho_dwg_bits_split (&self->strings, 2 * ortho_dwg_bs (&self->strings));
  else
    ortho_dwg_bits_split (&self->data, ortho_dwg_bs (&self->data));
}

OrthoHandle
ortho_dwg_handle (OrthoDwgObject *self)
{
  return ortho_dwg_h (self->has_inline_handles ? &self->data : &self->handles, self->handle);
}

void
ortho_dwg_skip_handles (OrthoDwgObject *self, guint64 count)
{
  for (; count > 0 && !ortho_dwg_bits_failed (&self->handles); count--)
    ortho_dwg_handle (self);
}

gpointer
ortho_dwg_reference (OrthoDwgObject *self, OrthoDwgKind kind)
{
  return ortho_dwg_find_value (self->worker, ortho_dwg_handle (self), kind);
}

const OrthoTextStyle *
ortho_dwg_text_style (OrthoDwgObject *self)
{
  const OrthoTextStyle *style = ortho_dwg_reference (self, ORTHO_DWG_STYLE);

  return style ? style
               : ortho_drawing_ensure (self->worker->reader->drawing, ORTHO_TABLE_TEXT_STYLES,
                                       "Standard");
}

const OrthoDimStyle *
ortho_dwg_dim_style (OrthoDwgObject *self)
{
  const OrthoDimStyle *style = ortho_dwg_reference (self, ORTHO_DWG_DIMSTYLE);

  return style ? style : &self->worker->reader->drawing->header.dimensions;
}

OrthoColor
ortho_dwg_color (OrthoDwgObject *self)
{
  gint16 index = ortho_dwg_bs (&self->data);
  guint32 packed;
  guint names;

  if (self->version < ORTHO_DWG_2004)
    return ortho_color_from_index (index);

  packed = ortho_dwg_bl (&self->data);
  names = ortho_dwg_rc (&self->data);
  if (names & 1)
    ortho_dwg_skip_text (self);
  if (names & 2)
    ortho_dwg_skip_text (self);
  return ortho_color_from_packed (packed);
}

void
ortho_dwg_thickness (OrthoDwgObject *self)
{
  if (self->version < ORTHO_DWG_2000 || !ortho_dwg_b (&self->data))
    self->traits.thickness = ortho_dwg_bd (&self->data);
}

void
ortho_dwg_extrusion (OrthoDwgObject *self)
{
  if (self->version < ORTHO_DWG_2000 || !ortho_dwg_b (&self->data))
    self->traits.extrusion = ortho_dwg_3bd (&self->data);
}

gint16
ortho_dwg_lineweight (guint index)
{
  static const gint16 widths[] = { 0,  5,  9,  13, 15, 18,  20,  25,  30,  35,  40,  50,
                                   53, 60, 70, 80, 90, 100, 106, 120, 140, 158, 200, 211 };

  if (index < G_N_ELEMENTS (widths))
    return widths[index];
  if (index == 30)
    return ORTHO_BY_BLOCK;
  return index == 31 ? ORTHO_LINEWEIGHT_DEFAULT : ORTHO_BY_LAYER;
}

/* Up to the number of reactors, or an entity's mode. */
static void
open_frame (OrthoDwgObject *self, OrthoDwgWorker *worker, const OrthoDwgSlot *slot, bool is_entity)
{
  const OrthoDwgFile *file = &worker->reader->file;
  OrthoDwgFrame frame;
  OrthoDwgBits *in = &frame.data;

  ortho_dwg_frame_open (&frame, file, slot->offset);
  self->worker = worker;
  self->arena = &worker->arena;
  self->version = file->version;
  self->kind = slot->kind;
  self->type = slot->type;
  self->handle = slot->handle;
  self->has_inline_handles = false;
  self->picture = self->strings = self->extended_data = ortho_dwg_bits (NULL, 0);
  if (file->version >= ORTHO_DWG_2007)
    self->strings = ortho_dwg_bits_split_strings (in);

  for (OrthoDwgBits start = *in; true;)
    {
      guint size = ortho_dwg_bs (in);

      if (size == 0)
        break;
      ortho_dwg_h (in, 0);
      ortho_dwg_bits_split (in, size);
      self->extended_data = start;
    }

  if (is_entity && ortho_dwg_b (in))
    self->picture = ortho_dwg_bits_split (in, file->version >= ORTHO_DWG_2010 ? ortho_dwg_bll (in)
                                                                              : ortho_dwg_rl (in));
  if (file->version < ORTHO_DWG_2000)
    ortho_dwg_frame_split (&frame, ortho_dwg_rl (in));
  self->data = frame.data;
  self->handles = frame.handles;
}

/* Steps over the objects that watch this one, and its dictionary of extensions. */
static void
skip_reactors (OrthoDwgObject *self)
{
  guint64 count = ortho_dwg_bl (&self->data);

  if (self->version < ORTHO_DWG_2004 || !ortho_dwg_b (&self->data))
    count++;
  if (self->version >= ORTHO_DWG_2013)
    ortho_dwg_b (&self->data);
  ortho_dwg_skip_handles (self, count);
}

void
ortho_dwg_open_object (OrthoDwgObject *self, OrthoDwgWorker *worker, const OrthoDwgSlot *slot)
{
  open_frame (self, worker, slot, false);
  self->owner = ortho_dwg_handle (self);
  skip_reactors (self);
}

void
ortho_dwg_open_entity (OrthoDwgObject *self, OrthoDwgWorker *worker, const OrthoDwgSlot *slot)
{
  open_frame (self, worker, slot, true);
  ortho_dwg_read_traits (self);
}

static void
read_entity_color (OrthoDwgObject *self)
{
  guint value = ortho_dwg_bs (&self->data);
  const OrthoColor *from_book;

  if (self->version < ORTHO_DWG_2004)
    {
      self->traits.color = ortho_color_from_index ((gint16) value);
      return;
    }

  self->traits.color = ortho_color_from_index (value & COLOR_INDEX_MASK);
  if (value & COLOR_FROM_BOOK)
    {
      if ((from_book = ortho_dwg_reference (self, ORTHO_DWG_BOOK_COLOR)))
        self->traits.color = *from_book;
    }
  else if (value & COLOR_HAS_RGB)
    self->traits.color = ORTHO_COLOR_RGB | ORTHO_COLOR_VALUE (ortho_dwg_bl (&self->data));
  if (value & COLOR_HAS_OPACITY)
    self->traits.opacity = ortho_opacity_from_packed (ortho_dwg_bl (&self->data));
}

static void
read_layer_and_linetype (OrthoDwgObject *self, guint linetype_mode)
{
  const OrthoLayer *layer = ortho_dwg_reference (self, ORTHO_DWG_LAYER);
  const OrthoLinetype *linetype = linetype_mode == GIVEN_BY_HANDLE
                                      ? ortho_dwg_reference (self, ORTHO_DWG_LINETYPE)
                                      : self->worker->reader->standing_linetypes[linetype_mode];

  if (layer)
    self->traits.layer = layer;
  if (linetype)
    self->traits.linetype = linetype;
}

void
ortho_dwg_read_traits (OrthoDwgObject *self)
{
  OrthoDwgBits *in = &self->data;
  guint unused_handles = 0;

  self->traits = self->worker->reader->default_traits;
  self->space = ortho_dwg_bb (in);
  self->owner = self->space == 0 ? ortho_dwg_handle (self) : 0;
  skip_reactors (self);
  if (self->version < ORTHO_DWG_2000)
    read_layer_and_linetype (self, ortho_dwg_b (in) ? ORTHO_LINETYPE_BY_LAYER : GIVEN_BY_HANDLE);

  self->next = self->handle + 1;
  if (self->version <= ORTHO_DWG_2000 && !ortho_dwg_b (in))
    {
      ortho_dwg_handle (self);
      self->next = ortho_dwg_handle (self);
    }

  read_entity_color (self);
  self->traits.linetype_scale = ortho_dwg_bd (in);
  if (self->version >= ORTHO_DWG_2000)
    {
      read_layer_and_linetype (self, ortho_dwg_bb (in));
      unused_handles += ortho_dwg_bb (in) == GIVEN_BY_HANDLE; /* plot style */
    }
  if (self->version >= ORTHO_DWG_2007)
    {
      unused_handles += ortho_dwg_bb (in) == GIVEN_BY_HANDLE; /* material */
      ortho_dwg_rc (in);
    }
  for (guint i = 0; self->version >= ORTHO_DWG_2010 && i < 3; i++)
    unused_handles += ortho_dwg_b (in); /* visual styles */
  ortho_dwg_skip_handles (self, unused_handles);

  self->traits.invisible = ortho_dwg_bs (in) & 1;
  if (self->version >= ORTHO_DWG_2000)
    self->traits.lineweight = ortho_dwg_lineweight (ortho_dwg_rc (in));
}

OrthoDwgMembers
ortho_dwg_members (OrthoDwgObject *self, guint count)
{
  OrthoDwgMembers members = { .handles = self->handles,
                              .holder = self->handle,
                              .of_entity = self->kind != ORTHO_DWG_BLOCK_RECORD };

  if (self->version >= ORTHO_DWG_2004)
    members.left = ortho_dwg_expect_handles (self, count);
  else
    {
      members.chained = true;
      members.next = ortho_dwg_handle (self);
      members.last = ortho_dwg_handle (self);
    }
  return members;
}

static bool
may_be_part (OrthoDwgKind kind)
{
  return kind == ORTHO_DWG_ATTRIB || kind == ORTHO_DWG_DAMAGED
         || (kind >= ORTHO_DWG_VERTEX_2D && kind <= ORTHO_DWG_POLYFACE_FACE);
}

OrthoDwgSlot *
ortho_dwg_members_next (OrthoDwgMembers *self, OrthoDwgWorker *worker)
{
  while (self->chained || self->left > 0)
    {
      OrthoHandle handle = self->chained ? self->next : ortho_dwg_h (&self->handles, self->holder);
      OrthoDwgSlot *slot = ortho_dwg_find (worker, handle);
      bool claimed = slot && (!self->of_entity || may_be_part (slot->kind))
                     && ortho_dwg_slot_claim (slot, ORTHO_DWG_CLAIM_MEMBER);

      if (!self->chained)
        self->left--;
      else if (!claimed || handle == self->last)
        self->chained = false;
      self->next = handle + 1; /* the best guess, should it be damaged */
      if (claimed)
        return slot;
    }
  return NULL;
}

bool
ortho_dwg_members_open_next (OrthoDwgMembers *self, OrthoDwgWorker *worker, OrthoDwgObject *member)
{
  const OrthoDwgSlot *slot;

  while ((slot = ortho_dwg_members_next (self, worker)))
    if (slot->kind != ORTHO_DWG_DAMAGED)
      {
        ortho_dwg_open_entity (member, worker, slot);
        self->next = member->next;
        return true;
      }
  return false;
}

gpointer
ortho_dwg_alloc_entity (OrthoDwgObject *self, OrthoEntityType type, gsize size)
{
  OrthoEntity *entity = ortho_arena_alloc (self->arena, size);

  entity->type = type;
  entity->handle = self->handle;
  return entity;
}

void
ortho_dwg_finish_entity (OrthoDwgObject *self, OrthoEntity *entity)
{
  guint count = ortho_dwg_read_extended_data (self);

  entity->traits = ortho_traits_intern (&self->worker->traits, &self->traits);
  if (count > 0)
    ortho_links_add_entity_data (self->worker->reader->links, entity,
                                 (OrthoTag *) self->worker->tags->data, count);
}
