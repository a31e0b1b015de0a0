#include "ortho-arena.h"

#include <sys/mman.h>

/* Chunks double between these, so a small arena stays small and a large one has few. */
#define MIN_CHUNK ((gsize) 8 << 10)
#define MAX_CHUNK ((gsize) 1 << 20)

struct OrthoArenaChunk
{
  struct OrthoArenaChunk *next;
  gsize size; /* with this header */
};

/* A chunk for small records soon fills, so its pages are asked for at once: faulting them in one
 * by one takes a third of a load. A larger one holds one array, which may stay partly unused. */
static struct OrthoArenaChunk *
map_chunk (gsize size)
{
  void *memory = mmap (NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | (size == MAX_CHUNK ? MAP_POPULATE : 0), -1, 0);

  if (memory == MAP_FAILED)
    g_error ("failed to map %" G_GSIZE_FORMAT " bytes", size);
  return memory;
}

void
ortho_arena_grow (OrthoArena *self, gsize size)
{
  gsize total = MAX (size + 8 + sizeof *self->chunks, CLAMP (self->reserved, MIN_CHUNK, MAX_CHUNK));

  struct OrthoArenaChunk *chunk = total >= MAX_CHUNK ? map_chunk (total) : g_malloc0 (total);

  *chunk = (struct OrthoArenaChunk){ self->chunks, total };
  self->chunks = chunk;
  self->next = (char *) (chunk + 1);
  self->left = total - sizeof *chunk;
  self->reserved += total;
}

void
ortho_arena_adopt (OrthoArena *self, OrthoArena *other)
{
  struct OrthoArenaChunk **end = &other->chunks;

  while (*end)
    end = &(*end)->next;
  *end = self->chunks;
  self->chunks = other->chunks;
  self->reserved += other->reserved;
  *other = (OrthoArena){ 0 };
}

void
ortho_arena_clear (OrthoArena *self)
{
  while (self->chunks)
    {
      struct OrthoArenaChunk *chunk = self->chunks;

      self->chunks = chunk->next;
      if (chunk->size >= MAX_CHUNK)
        munmap (chunk, chunk->size);
      else
        g_free (chunk);
    }
  *self = (OrthoArena){ 0 };
}
