/* ortho-store.h: the memos of one drawing, in a JSON file of their own.
 * Changes wait in memory until a sync merges them, one by one, into what the file then holds.
 * So a failed write loses nothing, and neither do two windows on one drawing. */
#pragma once

#include "ortho-memo.h"

#define ORTHO_STORE_VERSION 1
#define ORTHO_STORE_MAX_BYTES (64 << 20)

typedef struct OrthoStore OrthoStore;

/* Empty until the first sync. @folder is made when there is something to write. */
OrthoStore *ortho_store_new (const char *folder, GFile *drawing);
void ortho_store_free (OrthoStore *self);

/* The file that other windows write to as well. */
const char *ortho_store_get_path (const OrthoStore *self);

/* OrthoMemo, oldest first. A change or a sync that alters them makes a new array. */
GPtrArray *ortho_store_get_memos (OrthoStore *self);
OrthoMemo *ortho_store_lookup (OrthoStore *self, const char *id);

/* Copies @memo, in place of any with its id. */
void ortho_store_put (OrthoStore *self, const OrthoMemo *memo);
void ortho_store_remove (OrthoStore *self, const char *id);

/* Reads the file, and writes it if there are changes. */
bool ortho_store_sync (OrthoStore *self, GError **error);
bool ortho_store_has_changes (const OrthoStore *self);

/* What the user should hear of a file that was damaged or newer, once. Or NULL. */
char *ortho_store_take_warning (OrthoStore *self);

/* All of it as JSON, without the drawing's path. */
char *ortho_store_export (const OrthoStore *self);

/* Adds what is new in @json, and replaces nothing. Returns the number added, or -1. */
int ortho_store_import (OrthoStore *self, GBytes *json, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoStore, ortho_store_free)
