#include "ortho-arena.h"

/* Chunks double between these, so a small arena stays small and a large one has few. */
#define MIN_CHUNK ((gsize) 8 << 10)
#define MAX_CHUNK ((gsize) 4 << 20)

void
ortho_arena_grow (OrthoArena *self, gsize size)
{
  self->left = MAX (size + 8, CLAMP (self->reserved, MIN_CHUNK, MAX_CHUNK));
  self->next = g_malloc0 (self->left);
  self->reserved += self->left;
  self->chunks = g_slist_prepend (self->chunks, self->next);
}

void
ortho_arena_adopt (OrthoArena *self, OrthoArena *other)
{
  self->chunks = g_slist_concat (other->chunks, self->chunks);
  self->reserved += other->reserved;
  *other = (OrthoArena){ 0 };
}

void
ortho_arena_clear (OrthoArena *self)
{
  g_slist_free_full (self->chunks, g_free);
  *self = (OrthoArena){ 0 };
}
