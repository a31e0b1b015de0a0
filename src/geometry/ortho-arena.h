/* ortho-arena.h: memory for millions of small records that are freed together.
 * An arena belongs to one thread at a time. Addresses never change. */
#pragma once

#include <glib.h>
#include <string.h>

/* All zeros is an empty arena. */
typedef struct
{
  char *next;
  gsize left;     /* bytes after @next */
  gsize reserved; /* bytes in all chunks */
  struct OrthoArenaChunk *chunks;
} OrthoArena;

/* For ortho_arena_alloc(): starts a chunk with room for @size bytes. */
void ortho_arena_grow (OrthoArena *self, gsize size);

/* Zeroed, and aligned for doubles and pointers. */
static inline void *
ortho_arena_alloc (OrthoArena *self, gsize size)
{
  size = (size + 7) & ~(gsize) 7;
  if (G_UNLIKELY (size >= self->left))
    ortho_arena_grow (self, size);
  self->next += size;
  self->left -= size;
  return self->next - size;
}

/* NULL if there is nothing to copy. */
static inline void *
ortho_arena_copy (OrthoArena *self, const void *data, gsize size)
{
  return data && size ? memcpy (ortho_arena_alloc (self, size), data, size) : NULL;
}

/* The first @length bytes of @text, with a terminator. */
static inline char *
ortho_arena_string (OrthoArena *self, const char *text, gsize length)
{
  return memcpy (ortho_arena_alloc (self, length + 1), text, length);
}

#define ortho_arena_new(self, Type, count)                                                         \
  ((Type *) ortho_arena_alloc ((self), sizeof (Type) * (gsize) (count)))

/* Takes over the memory of @other, which is left empty. */
void ortho_arena_adopt (OrthoArena *self, OrthoArena *other);
void ortho_arena_clear (OrthoArena *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrthoArena, ortho_arena_clear)
