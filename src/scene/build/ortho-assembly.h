/* ortho-assembly.h: builds the groups of a scene, and owns them.
 *
 * It works in waves: the layouts first, then the blocks that they place, and so on, each wave
 * spread over the processors. Linking then closes the groups from the innermost outwards. */
#pragma once

#include "ortho-bitmaps.h"
#include "ortho-sources.h"

typedef struct OrthoAssembly OrthoAssembly;

/* A growing list of primitives with their bounds. */
typedef struct
{
  OrthoPrimitive *primitives;
  OrthoBounds *bounds;
  OrthoArena memory; /* of those two */
  guint count, room;
  guint n_instances; /* their bounds are not known before linking */
  OrthoBox box;      /* around all but the instances */
} OrthoBatch;

/* What a group shows. The same block is a group of its own for each tilt. */
typedef struct
{
  const OrthoSource *source;
  const OrthoBlock *block;
  OrthoSpace space;
} OrthoSubject;

/* A group, and what is needed to make it. */
typedef struct
{
  OrthoGroup group;
  OrthoSubject subject;
  const OrthoLayout *layout; /* if its block is that of a layout of the scene's own drawing */
  OrthoBatch batch;
  GMutex lock;          /* over @batch and the next two */
  guint next_slice;     /* the one whose turn it is to join @batch */
  OrthoBatch **waiting; /* slices that were done before their turn; NULL with only one slice */
  guint height;         /* how deep its instances nest */
  bool tilted, linking, linked;
} OrthoDraft;

/* Borrows all of its arguments. */
OrthoAssembly *ortho_assembly_new (OrthoScene *scene, const OrthoSources *sources,
                                   OrthoFonts *fonts, OrthoBitmaps *bitmaps);
void ortho_assembly_free (OrthoAssembly *self);

/* Model space comes first. The group is empty until the assembly has run. */
const OrthoGroup *ortho_assembly_add_layout (OrthoAssembly *self, const OrthoLayout *layout);

/* Any thread may ask for a group, which a later wave builds. NULL if it is tilted, and too much
 * has been tilted already. */
OrthoDraft *ortho_assembly_request (OrthoAssembly *self, const OrthoSubject *subject);

/* Accounts for @size bytes spent on building something once more: a tilted block, or the attributes
 * of an array. False once that has taken too much, so that a small file cannot fill the memory. */
bool ortho_assembly_spend (OrthoAssembly *self, gsize size);

/* Fills the scene's list of groups. Fails only if it is cancelled. */
bool ortho_assembly_run (OrthoAssembly *self, OrthoJob *job, GError **error);

/* After the run: whether a primitive, its layer or a viewport names the linetype at @index. */
bool ortho_assembly_uses_linetype (const OrthoAssembly *self, guint index);

void ortho_batch_reserve (OrthoBatch *self, guint room);

/* Cuts circles and over-deep nesting out of @root, completes it and all that it holds, and adds
 * them to the scene's groups. @depth is how deep @root may itself be placed. */
void ortho_draft_link (OrthoDraft *root, guint depth, OrthoScene *scene);
