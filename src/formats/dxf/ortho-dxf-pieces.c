/* ortho-dxf-pieces.c: the BLOCKS and ENTITIES sections, read by several threads.
 *
 * The file is cut at fixed distances. Each piece is read from the first record that starts in it,
 * without knowing which block it is in, into a list of entities and of marks between them. Then the
 * pieces are joined in order. One that did not start where the last one ended is read again from
 * there, so the result is always that of reading the file straight through. */
#include "ortho-dxf-private.h"

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define PIECE_SIZE ((guint64) 1 << 12) /* so that small inputs have several */
#else
#define PIECE_SIZE ((guint64) 1 << 20)
#endif

typedef enum
{
  MARK_BLOCKS,
  MARK_ENTITIES,
  MARK_END_OF_SECTION,
  MARK_BLOCK,
  MARK_END_OF_BLOCK,
  MARK_ON_PAPER, /* for the next entity alone */
} MarkKind;

typedef struct
{
  MarkKind kind;
  guint before; /* an index into the piece's entities */
  union
  {
    OrthoBlock *definition; /* only what the BLOCK record states */
    OrthoHandle owner;
  };
} Mark;

typedef struct
{
  guint64 start, end; /* of its records; DXF_NOWHERE if it has none, or the file has ended */
  const OrthoEntity **entities;
  guint n_entities;
  GArray *marks;
  DxfDamage damage;
  bool last; /* the sections end in it */
} Piece;

typedef struct
{
  DxfFile *file;
  guint64 start; /* of the first piece */
  Piece *pieces;
  gint last_needed; /* atomic */
} Work;

/* What joining the pieces has to remember. */
typedef struct
{
  OrthoBlock *block; /* takes the entities; NULL between the blocks of BLOCKS */
  bool in_blocks, in_section;
} Place;

static OrthoBlock *
read_block_definition (DxfReader *reader)
{
  enum
  {
    EXTERNAL = 4,
    OVERLAY = 8
  };
  OrthoBlock *block = ortho_arena_new (&reader->spare, OrthoBlock, 1);
  const DxfTag *name_tag = dxf_find (reader, 2);
  const char *name = dxf_block_name (reader, name_tag ? name_tag : dxf_find (reader, 3));
  int flags = dxf_integer (reader, 70, 0);

  block->record.name = ortho_arena_string (&reader->spare, name, strlen (name));
  block->base = dxf_vector (reader, 10, DXF_ZERO);
  block->xref_path = flags & (EXTERNAL | OVERLAY) ? dxf_string (reader, 1) : NULL;
  block->is_overlay = flags & OVERLAY;
  return block;
}

/* Reactors come first and have the same code. */
static OrthoHandle
read_entity_owner (const DxfReader *reader)
{
  OrthoHandle owner = 0;

  for (const DxfTag *tag = reader->focus.begin; tag < reader->focus.end && tag->code != 100; tag++)
    if (tag->code == 330)
      owner = dxf_tag_handle (tag);
  return owner;
}

static void
add_mark (DxfReader *reader, Piece *piece, Mark mark)
{
  if (!piece->marks)
    piece->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  mark.before = reader->entities->len;
  g_array_append_val (piece->marks, mark);
}

/* False if the record, which is no entity, ends these sections. */
static bool
read_mark (DxfReader *reader, Piece *piece, DxfRole role)
{
  switch (role)
    {
    case DXF_ROLE_SECTION:
      if (dxf_tag_is (dxf_find (reader, 2), "BLOCKS"))
        add_mark (reader, piece, (Mark){ .kind = MARK_BLOCKS });
      else if (dxf_tag_is (dxf_find (reader, 2), "ENTITIES"))
        add_mark (reader, piece, (Mark){ .kind = MARK_ENTITIES });
      else
        return false;
      break;
    case DXF_ROLE_END_OF_SECTION:
      add_mark (reader, piece, (Mark){ .kind = MARK_END_OF_SECTION });
      break;
    case DXF_ROLE_BLOCK:
      add_mark (reader, piece,
                (Mark){ .kind = MARK_BLOCK, .definition = read_block_definition (reader) });
      break;
    case DXF_ROLE_END_OF_BLOCK:
      add_mark (reader, piece, (Mark){ .kind = MARK_END_OF_BLOCK });
      break;
    case DXF_ROLE_END_OF_FILE:
      return false;
    default:
      break;
    }
  return true;
}

/* From the current record up to the first that starts at @limit or later and follows no other. */
static void
read_piece (DxfReader *reader, guint64 limit, Piece *piece)
{
  DxfScanner *scanner = &reader->scanner;
  GPtrArray *entities = reader->entities;

  piece->start = reader->has_record ? dxf_scanner_tell (scanner) : DXF_NOWHERE;
  while (reader->has_record)
    {
      const DxfType *type = dxf_record_type (reader);

      if (dxf_scanner_has_reached (scanner, limit) && !dxf_type_follows (type))
        break;
      dxf_focus_record (reader);
      if (type->read)
        {
          if (dxf_integer (reader, 67, 0) == 1)
            add_mark (reader, piece,
                      (Mark){ .kind = MARK_ON_PAPER, .owner = read_entity_owner (reader) });
          g_ptr_array_add (entities, dxf_read_entity (reader, type));
        }
      else if (read_mark (reader, piece, type->role))
        dxf_next (reader);
      else
        {
          piece->last = true;
          break;
        }
    }

  piece->last |= !reader->has_record;
  piece->end = reader->has_record ? dxf_scanner_tell (scanner) : DXF_NOWHERE;
  piece->entities =
      ortho_arena_copy (&reader->spare, entities->pdata, entities->len * sizeof (gpointer));
  piece->n_entities = entities->len;
  piece->damage = scanner->damage;
  scanner->damage = (DxfDamage){ 0 };
  g_ptr_array_set_size (entities, 0);
}

static void
read_piece_on_worker (guint item, guint worker, gpointer data)
{
  Work *work = data;
  DxfReader *reader = dxf_file_get_reader (work->file, worker);
  guint64 start = work->start + item * PIECE_SIZE, limit = start + PIECE_SIZE;
  Piece *piece = &work->pieces[item];

  piece->start = DXF_NOWHERE;
  if ((int) item > g_atomic_int_get (&work->last_needed)
      || !dxf_scanner_seek_near (&reader->scanner, start, limit))
    return;

  /* What belongs to an entity that began earlier is read with it. */
  while (dxf_next (reader) && dxf_type_follows (dxf_record_type (reader)))
    if (dxf_scanner_has_reached (&reader->scanner, limit))
      return;
  reader->scanner.damage = (DxfDamage){ 0 };

  read_piece (reader, limit, piece);
  if (piece->last && (int) item < g_atomic_int_get (&work->last_needed))
    g_atomic_int_set (&work->last_needed, item);
}

static void
add_run (DxfFile *file, OrthoBlock *block, const Piece *piece, guint from, guint to)
{
  if (block && from < to)
    g_array_append_vals (file->runs, &(DxfRun){ block, piece->entities + from, to - from }, 1);
}

/* Of two blocks with one name, references mean the first. */
static OrthoBlock *
define_block (DxfFile *file, const OrthoBlock *definition)
{
  OrthoBlock *block =
      ortho_drawing_declare (file->drawing, ORTHO_TABLE_BLOCKS, definition->record.name, 0);

  if (block == file->drawing->model_space)
    return block;
  if (!g_hash_table_add (file->defined_blocks, block))
    block = ortho_drawing_append (file->drawing, ORTHO_TABLE_BLOCKS, definition->record.name);
  block->base = definition->base;
  block->xref_path = definition->xref_path;
  block->is_overlay = definition->is_overlay;
  return block;
}

static OrthoBlock *
find_paper_block (DxfFile *file, OrthoHandle owner)
{
  OrthoBlock *block = g_hash_table_lookup (file->blocks_by_handle, &owner);

  if (block
      && g_ascii_strncasecmp (block->record.name, "*Paper_Space", strlen ("*Paper_Space")) == 0)
    return block;
  return ortho_drawing_declare (file->drawing, ORTHO_TABLE_BLOCKS, "*Paper_Space", 0);
}

static void
join_piece (DxfFile *file, Place *place, const Piece *piece)
{
  OrthoBlock *model_space = file->drawing->model_space;
  guint done = 0;

  for (guint i = 0; piece->marks && i < piece->marks->len; i++)
    {
      const Mark *mark = &g_array_index (piece->marks, Mark, i);

      add_run (file, place->block, piece, done, mark->before);
      done = mark->before;
      switch (mark->kind)
        {
        case MARK_BLOCKS:
          *place = (Place){ .in_blocks = true, .in_section = true };
          break;
        case MARK_ENTITIES:
          *place = (Place){ .block = model_space, .in_section = true };
          file->has_entities_section = true;
          break;
        case MARK_END_OF_SECTION:
          *place = (Place){ .block = model_space };
          break;
        case MARK_BLOCK:
          place->block = define_block (file, mark->definition);
          break;
        case MARK_END_OF_BLOCK:
          place->block = place->in_blocks ? NULL : model_space;
          break;
        case MARK_ON_PAPER:
          if (place->block == model_space)
            add_run (file, find_paper_block (file, mark->owner), piece, mark->before, ++done);
          break;
        }
    }
  add_run (file, place->block, piece, done, piece->n_entities);
  dxf_damage_add (&file->damage, piece->damage);
}

static void
clear_piece (Piece *piece)
{
  g_clear_pointer (&piece->marks, g_array_unref);
  *piece = (Piece){ 0 };
}

/* Returns where the sections end. */
static guint64
read_in_parallel (DxfReader *reader, Place *place, guint64 start)
{
  DxfFile *file = reader->file;
  guint count = (file->input.source->size - start) / PIECE_SIZE + 1;
  Work work = { file, start, g_new0 (Piece, count), G_MAXINT };
  guint64 reached = start;
  bool ended = false;

  ortho_parallel_for (count, read_piece_on_worker, &work);

  for (guint i = 0; i < count; i++)
    {
      Piece *piece = &work.pieces[i];
      guint64 limit = start + (i + 1) * PIECE_SIZE;

      if (!ended && reached < limit)
        {
          if (piece->start != reached)
            {
              clear_piece (piece);
              dxf_scanner_seek (&reader->scanner, reached, limit);
              reader->scanner.damage = (DxfDamage){ 0 };
              dxf_next (reader);
              read_piece (reader, limit, piece);
            }
          join_piece (file, place, piece);
          reached = piece->end;
          ended = piece->last;
        }
      clear_piece (piece);
    }
  g_free (work.pieces);
  return reached;
}

bool
dxf_read_entity_sections (DxfReader *reader)
{
  DxfFile *file = reader->file;
  Place place = { .block = file->drawing->model_space, .in_section = true };
  Piece first = { 0 };

  /* Records cannot be found from the middle of a binary file, and a small one needs no threads. */
  read_piece (reader,
              file->input.form == DXF_FORM_TEXT
                  ? dxf_scanner_tell (&reader->scanner) + PIECE_SIZE / 4
                  : DXF_NOWHERE,
              &first);
  join_piece (file, &place, &first);
  if (!first.last)
    {
      guint64 end = read_in_parallel (reader, &place, first.end);

      reader->scanner.damage = (DxfDamage){ 0 };
      reader->has_record = false;
      if (end != DXF_NOWHERE)
        {
          dxf_scanner_seek (&reader->scanner, end, DXF_NOWHERE);
          dxf_next (reader);
        }
    }
  clear_piece (&first);
  return !place.in_section;
}

void
dxf_fill_blocks (DxfReader *reader)
{
  const DxfRun *runs = (DxfRun *) reader->file->runs->data;
  guint count = reader->file->runs->len;

  for (guint i = 0; i < count; i++)
    runs[i].block->n_entities += runs[i].count;
  for (guint i = 0; i < count; i++)
    {
      OrthoBlock *block = runs[i].block;

      if (!block->entities)
        {
          block->entities =
              ortho_arena_new (&reader->arena, const OrthoEntity *, block->n_entities);
          block->n_entities = 0;
        }
      memcpy (block->entities + block->n_entities, runs[i].entities,
              runs[i].count * sizeof (gpointer));
      block->n_entities += runs[i].count;
    }
}
