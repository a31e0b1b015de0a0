#include "ortho-arena.h"

#include <sys/mman.h>

/* Chunks double between these, so a small arena stays small and a large one has few. */
#define MIN_CHUNK ((gsize) 8 << 10)
#define MAX_CHUNK ((gsize) 32 << 20)

/* From this size on a chunk asks for huge pages: faults on small ones are a fifth of a load. */
#define HUGE_PAGE ((gsize) 2 << 20)

struct OrthoArenaChunk
{
  struct OrthoArenaChunk *next;
  gsize size; /* with this header */
};

static struct OrthoArenaChunk *
map_chunk (gsize size)
{
  void *memory = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  if (memory == MAP_FAILED)
    g_error ("failed to map %" G_GSIZE_FORMAT " bytes", size);
  madvise (memory, size, MADV_HUGEPAGE);
  return memory;
}

void
ortho_arena_grow (OrthoArena *self, gsize size)
{
  gsize total = MAX (size + 8 + sizeof *self->chunks, CLAMP (self->reserved, MIN_CHUNK, MAX_CHUNK));

  if (total >= HUGE_PAGE)
    total = (total + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;

  struct OrthoArenaChunk *chunk = total >= HUGE_PAGE ? map_chunk (total) : g_malloc0 (total);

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
      if (chunk->size >= HUGE_PAGE)
        munmap (chunk, chunk->size);
      else
        g_free (chunk);
    }
  *self = (OrthoArena){ 0 };
}
