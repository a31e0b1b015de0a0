/* The order of work: the container, the index, the tables one after another, then all entities and
 * other objects in parallel, and last the lists of the blocks. */
#include "ortho-dwg.h"

#include "ortho-dwg-decode.h"
#include "ortho-parallel.h"

#include <glib/gi18n-lib.h>

#define SLOTS_PER_TASK 2048

/* A point of a list can take 4 bits before compression, and 40 bytes in the model. Real drawings
 * have less than one such item for each byte of the file. */
#define ITEMS_PER_BYTE 8
#define ITEMS_ALWAYS_ALLOWED (4 << 20)

/* Each kind refers only to those before it. */
static const struct
{
  OrthoDwgKind kind;
  OrthoDwgDecode *decode;
} table_decoders[] = {
  { ORTHO_DWG_APPID, ortho_dwg_decode_appid },
  { ORTHO_DWG_BOOK_COLOR, ortho_dwg_decode_book_color },
  { ORTHO_DWG_LINETYPE_CONTROL, ortho_dwg_decode_linetype_control },

  { ORTHO_DWG_STYLE, ortho_dwg_decode_style },
  { ORTHO_DWG_LINETYPE, ortho_dwg_decode_linetype },
  { ORTHO_DWG_LAYER, ortho_dwg_decode_layer },
  { ORTHO_DWG_BLOCK_RECORD, ortho_dwg_decode_block_record },
  { ORTHO_DWG_DIMSTYLE, ortho_dwg_decode_dimstyle },
  { ORTHO_DWG_MLINESTYLE, ortho_dwg_decode_mlinestyle },
  { ORTHO_DWG_LAYOUT, ortho_dwg_decode_layout },
  { ORTHO_DWG_IMAGE_SETTINGS, ortho_dwg_decode_frame_settings },
  { ORTHO_DWG_WIPEOUT_SETTINGS, ortho_dwg_decode_frame_settings },
};

static OrthoDwgDecode *const object_decoders[ORTHO_DWG_N_KINDS] = {
  [ORTHO_DWG_DICTIONARY] = ortho_dwg_decode_dictionary,
  [ORTHO_DWG_XRECORD] = ortho_dwg_decode_xrecord,
  [ORTHO_DWG_CLIP] = ortho_dwg_decode_clip,
  [ORTHO_DWG_DRAW_ORDER] = ortho_dwg_decode_draw_order,
  [ORTHO_DWG_IMAGE_DEFINITION] = ortho_dwg_decode_image_definition,
};

/* Vertices and attributes are decoded by the entity that they belong to. */
static OrthoDwgDecode *const entity_decoders[ORTHO_DWG_N_KINDS] = {
  [ORTHO_DWG_TEXT] = ortho_dwg_decode_text,
  [ORTHO_DWG_ATTDEF] = ortho_dwg_decode_attribute,
  [ORTHO_DWG_INSERT] = ortho_dwg_decode_insert,
  [ORTHO_DWG_MINSERT] = ortho_dwg_decode_insert,
  [ORTHO_DWG_POLYLINE_2D] = ortho_dwg_decode_polyline_2d,
  [ORTHO_DWG_POLYLINE_3D] = ortho_dwg_decode_polyline_3d,
  [ORTHO_DWG_ARC] = ortho_dwg_decode_circle,
  [ORTHO_DWG_CIRCLE] = ortho_dwg_decode_circle,
  [ORTHO_DWG_LINE] = ortho_dwg_decode_line,
  [ORTHO_DWG_DIMENSION_ORDINATE] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_DIMENSION_LINEAR] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_DIMENSION_ALIGNED] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_DIMENSION_3_POINT] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_DIMENSION_2_LINE] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_DIMENSION_RADIUS] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_DIMENSION_DIAMETER] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_POINT] = ortho_dwg_decode_point,
  [ORTHO_DWG_3DFACE] = ortho_dwg_decode_3dface,
  [ORTHO_DWG_POLYFACE] = ortho_dwg_decode_polyface,
  [ORTHO_DWG_POLYGON_MESH] = ortho_dwg_decode_polygon_mesh,
  [ORTHO_DWG_SOLID] = ortho_dwg_decode_solid,
  [ORTHO_DWG_TRACE] = ortho_dwg_decode_solid,
  [ORTHO_DWG_SHAPE] = ortho_dwg_decode_shape,
  [ORTHO_DWG_VIEWPORT] = ortho_dwg_decode_viewport,
  [ORTHO_DWG_ELLIPSE] = ortho_dwg_decode_ellipse,
  [ORTHO_DWG_SPLINE] = ortho_dwg_decode_spline,
  [ORTHO_DWG_REGION] = ortho_dwg_decode_other,
  [ORTHO_DWG_3DSOLID] = ortho_dwg_decode_other,
  [ORTHO_DWG_BODY] = ortho_dwg_decode_other,
  [ORTHO_DWG_RAY] = ortho_dwg_decode_ray,
  [ORTHO_DWG_XLINE] = ortho_dwg_decode_ray,
  [ORTHO_DWG_OLEFRAME] = ortho_dwg_decode_other,
  [ORTHO_DWG_MTEXT] = ortho_dwg_decode_mtext,
  [ORTHO_DWG_LEADER] = ortho_dwg_decode_leader,
  [ORTHO_DWG_TOLERANCE] = ortho_dwg_decode_tolerance,
  [ORTHO_DWG_MLINE] = ortho_dwg_decode_mline,
  [ORTHO_DWG_OLE2FRAME] = ortho_dwg_decode_ole,
  [ORTHO_DWG_LWPOLYLINE] = ortho_dwg_decode_lwpolyline,
  [ORTHO_DWG_HATCH] = ortho_dwg_decode_hatch,
  [ORTHO_DWG_TABLE] = ortho_dwg_decode_insert,
  [ORTHO_DWG_DIMENSION_ARC] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_DIMENSION_JOGGED] = ortho_dwg_decode_dimension,
  [ORTHO_DWG_MULTILEADER] = ortho_dwg_decode_multileader,
  [ORTHO_DWG_HELIX] = ortho_dwg_decode_spline,
  [ORTHO_DWG_MESH] = ortho_dwg_decode_mesh,
  [ORTHO_DWG_IMAGE] = ortho_dwg_decode_image,
  [ORTHO_DWG_WIPEOUT] = ortho_dwg_decode_image,
  [ORTHO_DWG_UNDERLAY] = ortho_dwg_decode_underlay,
  [ORTHO_DWG_OTHER_ENTITY] = ortho_dwg_decode_other,
};

typedef struct
{
  OrthoDwgReader reader;
  OrthoDwgWorker *workers[ORTHO_MAX_WORKERS];
  OrthoJob *job;
} Reading;

static OrthoDwgWorker *
worker_new (OrthoDwgReader *reader, GError **error)
{
  OrthoDrawing *drawing = reader->drawing;
  OrthoDecoder *decoder = ortho_decoder_new (drawing->header.encoding, drawing->report, error);
  OrthoDwgWorker *self;

  if (!decoder)
    return NULL;
  self = g_new0 (OrthoDwgWorker, 1);
  self->reader = reader;
  self->decoder = decoder;
  self->traits.table = drawing->traits;
  self->bytes = g_byte_array_new ();
  self->tags = g_array_new (false, false, sizeof (OrthoTag));
  self->vertices = g_array_new (false, false, sizeof (OrthoVertex));
  self->faces = g_array_new (false, false, sizeof (gint32));
  self->hooked_leaders = g_ptr_array_new ();
  self->members = g_ptr_array_new ();
  self->tag_texts = g_string_chunk_new (1024);
  return self;
}

static void
worker_free (OrthoDwgWorker *self)
{
  ortho_drawing_adopt (self->reader->drawing, &self->arena);
  ortho_decoder_free (self->decoder);
  g_byte_array_unref (self->bytes);
  g_array_unref (self->tags);
  g_array_unref (self->vertices);
  g_array_unref (self->faces);
  g_ptr_array_unref (self->hooked_leaders);
  g_ptr_array_unref (self->members);
  g_string_chunk_free (self->tag_texts);
  g_free (self);
}

static void
decode_object (OrthoDwgWorker *worker, OrthoDwgSlot *slot, OrthoDwgDecode *decode)
{
  OrthoDwgObject object;
  gpointer value;

  ortho_dwg_open_object (&object, worker, slot);
  value = decode (&object);
  if (ortho_dwg_failed (&object))
    ortho_dwg_report_damaged (worker, slot->handle);
  else
    slot->value = value;
}

static void
decode_entity (OrthoDwgWorker *worker, OrthoDwgSlot *slot)
{
  OrthoDwgObject object;
  OrthoEntity *entity;

  ortho_dwg_open_entity (&object, worker, slot);
  if (object.version <= ORTHO_DWG_2000 && object.next != slot->handle + 1)
    {
      const OrthoDwgSlot *next = ortho_dwg_find (worker, object.next);

      slot->next = next ? next - worker->reader->index.slots + 1 : ORTHO_DWG_END_OF_CHAIN;
    }
  entity = entity_decoders[slot->kind](&object);

  /* A layout that we do not know may still come with the picture that its author stored. */
  if (ortho_dwg_failed (&object) && object.picture.at < object.picture.end)
    {
      ortho_dwg_open_entity (&object, worker, slot);
      entity = ortho_dwg_decode_other (&object);
    }
  if (ortho_dwg_failed (&object))
    {
      ortho_dwg_report_damaged (worker, slot->handle);
      return;
    }
  ortho_dwg_finish_entity (&object, entity);
  slot->value = entity;
  slot->is_entity = true;
}

static void
decode_slots (guint item, guint worker_index, gpointer data)
{
  Reading *self = data;
  OrthoDwgWorker *worker = self->workers[worker_index];
  const OrthoDwgIndex *index = &self->reader.index;
  guint first = item * SLOTS_PER_TASK;

  if (ortho_job_is_cancelled (self->job, NULL))
    return;
  ortho_job_set_progress (self->job, (double) first / index->n_slots);

  for (guint i = first; i < MIN (index->n_slots, first + SLOTS_PER_TASK); i++)
    {
      OrthoDwgSlot *slot = &index->slots[i];

      if (entity_decoders[slot->kind])
        decode_entity (worker, slot);
      else if (object_decoders[slot->kind])
        decode_object (worker, slot, object_decoders[slot->kind]);
      else if (slot->kind == ORTHO_DWG_DAMAGED)
        ortho_dwg_report_damaged (worker, slot->handle);
    }
}

static void
decode_tables (OrthoDwgWorker *worker)
{
  const OrthoDwgIndex *index = &worker->reader->index;
  GPtrArray *slots[ORTHO_DWG_N_KINDS] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (table_decoders); i++)
    slots[table_decoders[i].kind] = g_ptr_array_new ();
  for (guint i = 0; i < index->n_slots; i++)
    if (slots[index->slots[i].kind])
      g_ptr_array_add (slots[index->slots[i].kind], &index->slots[i]);

  for (guint i = 0; i < G_N_ELEMENTS (table_decoders); i++)
    {
      g_autoptr (GPtrArray) of_kind = slots[table_decoders[i].kind];

      for (guint k = 0; k < of_kind->len; k++)
        decode_object (worker, of_kind->pdata[k], table_decoders[i].decode);
    }
}

static bool
has_sound_object (const OrthoDwgIndex *index)
{
  for (guint i = 0; i < index->n_slots; i++)
    if (index->slots[i].kind != ORTHO_DWG_DAMAGED)
      return true;
  return false;
}

static bool
start (Reading *self, const char *encoding, GError **error)
{
  OrthoDwgReader *reader = &self->reader;
  OrthoHeader *header = &reader->drawing->header;
  g_auto (OrthoArena) arena = { 0 };

  header->format = "DWG";
  header->version = reader->file.version_name;
  if (reader->file.version >= ORTHO_DWG_2007)
    header->encoding = "UTF-8"; /* which proxy graphics use; all other text is UTF-16 */
  else if (encoding)
    header->encoding = ortho_arena_string (&arena, encoding, strlen (encoding));
  else
    header->encoding = ortho_code_page_from_number (reader->file.code_page);

  ortho_dwg_index_build (&reader->index, &reader->file, &arena);
  ortho_drawing_adopt (reader->drawing, &arena);
  if (!has_sound_object (&reader->index))
    return ortho_dwg_file_refuse (&reader->file, error);

  reader->items_left = ITEMS_PER_BYTE * (gint64) reader->file.size + ITEMS_ALWAYS_ALLOWED;
  reader->default_traits = ortho_drawing_default_traits (reader->drawing);
  for (guint i = 0; i < G_N_ELEMENTS (reader->standing_linetypes); i++)
    reader->standing_linetypes[i] = reader->drawing->tables[ORTHO_TABLE_LINETYPES]->pdata[i];
  for (guint i = 0; i < ortho_parallel_workers (); i++)
    if (!(self->workers[i] = worker_new (reader, error)))
      return false;
  return true;
}

static bool
decode (Reading *self, GError **error)
{
  OrthoDwgReader *reader = &self->reader;

  decode_tables (self->workers[0]);
  if (!ortho_dwg_read_header_variables (self->workers[0]) || reader->file.damaged
      || reader->index.damaged)
    ortho_report_add (reader->drawing->report, ORTHO_REMARK_DAMAGED, 0, "%s",
                      _ ("The file is cut short or damaged, and parts of it may be missing"));

  ortho_parallel_for ((reader->index.n_slots + SLOTS_PER_TASK - 1) / SLOTS_PER_TASK, decode_slots,
                      self);
  if (ortho_job_is_cancelled (self->job, error))
    return false;
  if (reader->items_left < 0)
    {
      g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_LIMIT,
                   _ ("This DWG file has more than the limit of %d points and numbers for each of "
                      "its bytes"),
                   ITEMS_PER_BYTE);
      return false;
    }

  ortho_dwg_fill_blocks (self->workers[0]);
  ortho_links_finish (reader->links);
  for (guint i = 0; i < ortho_parallel_workers (); i++)
    ortho_dwg_add_hooks (self->workers[i]);
  return true;
}

OrthoDrawing *
ortho_dwg_read (GBytes *bytes, const char *encoding, OrthoJob *job, GError **error)
{
  g_autoptr (OrthoDrawing) drawing = ortho_drawing_new ();
  g_autoptr (OrthoLinks) links = ortho_links_new (drawing);
  g_autoptr (GArray) linetype_order = g_array_new (false, false, sizeof (OrthoHandle));

  g_autoptr (GArray) block_lists = g_array_new (false, false, sizeof (OrthoDwgBlockList));
  Reading self = { .job = job,
                   .reader = { .drawing = drawing,
                               .links = links,
                               .linetype_order = linetype_order,

                               .block_lists = block_lists } };
  bool done = ortho_dwg_file_open (&self.reader.file, bytes, job, error)
              && start (&self, encoding, error) && decode (&self, error);

  for (guint i = 0; i < ORTHO_MAX_WORKERS; i++)
    g_clear_pointer (&self.workers[i], worker_free);
  ortho_dwg_index_clear (&self.reader.index);
  ortho_dwg_file_clear (&self.reader.file);
  return done ? g_steal_pointer (&drawing) : NULL;
}
