/* sketch.h: small drawings made in code, and questions about their scenes. */
#pragma once

#include "ortho-walk.h"

typedef struct
{
  OrthoDrawing *drawing;
  OrthoBlock *block;  /* where entities go; model space at first */
  OrthoTraits traits; /* that they get */
  OrthoScene *scene;
  OrthoVisibility *visibility;
  OrthoArena arena;
  OrthoHandle last_handle;
} Sketch;

Sketch sketch_begin (void);
void sketch_clear (Sketch *self);

/* Adds a copy of an entity with the given fields, and returns it. */
#define sketch_add(self, type, Type, ...)                                                          \
  ((Type *) sketch_add_copy ((self), ORTHO_ENTITY_##type, &(Type){ __VA_ARGS__ }, sizeof (Type)))
gpointer sketch_add_copy (Sketch *self, OrthoEntityType type, gconstpointer entity, gsize size);

void sketch_line (Sketch *self, double x0, double y0, double x1, double y1);
OrthoInsert *sketch_insert (Sketch *self, const OrthoBlock *block, double x, double y);

/* Declares the block, and sends the next entities there. */
OrthoBlock *sketch_open_block (Sketch *self, const char *name);
void sketch_close_block (Sketch *self);

/* Builds the scene, and returns the group of model space. @options may be NULL. */
const OrthoGroup *sketch_build (Sketch *self, const OrthoSceneOptions *options);

/* Whether a visible stroke or fill of the sheet at @sheet covers the point, clips considered. */
bool sketch_has_ink (const Sketch *self, guint sheet, double x, double y);

/* The remark whose message holds @words, with a count of 0 if there is none. */
OrthoRemark sketch_find_remark (const Sketch *self, const char *words);

#define assert_extents(self, ...) sketch_assert_extents ((self), (OrthoBox){ __VA_ARGS__ })
void sketch_assert_extents (const Sketch *self, OrthoBox expected);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sketch, sketch_clear)
