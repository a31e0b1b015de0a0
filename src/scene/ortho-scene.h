/* ortho-scene.h: a drawing with its CAD rules resolved into primitives. It never changes once
 * built, so any thread may read it. */
#pragma once

#include "ortho-fonts.h"
#include "ortho-job.h"
#include "ortho-primitive.h"

/* Model space or a sheet of paper, ready to draw. */
typedef struct
{
  const OrthoLayout *layout;
  const OrthoGroup *group;
  OrthoBox paper;     /* in the sheet's units; empty for model space or if the file gives none */
  OrthoBox printable; /* the paper without its margins */
  double mm_per_unit; /* on the printed paper; 0 for model space */
} OrthoSheet;

/* A text or shape in a linetype. */
typedef struct
{
  double at;        /* how far into the pattern */
  OrthoTextRun run; /* in the pattern's units, from that place, with x along the line */
  bool upright;     /* x is the block's, not the line's */
} OrthoOrnament;

/* A linetype, ready to draw, before any scale. */
typedef struct
{
  const double *lengths; /* positive a dash, negative a gap, 0 a dot */
  const OrthoOrnament *ornaments;
  guint n_lengths; /* 0 for a continuous line */
  guint n_ornaments;
} OrthoDashes;

typedef struct
{
  OrthoDrawing *drawing;

  /* OrthoLayer, by record.index: the drawing's, then those that external references add.
   * The traits of every primitive point to these layers and linetypes. */
  GPtrArray *layers;
  const OrthoDashes *dashes; /* by the record.index of a linetype; empty for unused ones */

  GPtrArray *groups;        /* OrthoGroup, by number */
  const OrthoSheet *sheets; /* one for each of the drawing's layouts */
  guint n_sheets;
  OrthoReport *report;           /* the drawing's remarks too */
  struct OrthoSceneStore *store; /* private */
} OrthoScene;

/* Reads an external reference. The scene knows no file format. */
typedef OrthoDrawing *(*OrthoReadFunc) (GFile *file, const char *encoding, OrthoJob *job,
                                        GError **error);

/* Any field may be NULL. */
typedef struct
{
  /* Where references, images and fonts are looked for: the drawing's folder, then any that the
   * user pointed to. Nothing outside these trees is read. NULL-terminated paths. */
  const char *const *folders;
  const char *font_folder;
  const char *path; /* of the drawing itself, which a reference may lead back to */
  OrthoReadFunc read;
  OrthoJob *job;
} OrthoSceneOptions;

/* Keeps a reference to @drawing. @options may be NULL. Fails only if it is cancelled. */
OrthoScene *ortho_scene_new (OrthoDrawing *drawing, const OrthoSceneOptions *options,
                             GError **error);
OrthoScene *ortho_scene_ref (OrthoScene *self);
void ortho_scene_unref (OrthoScene *self);

/* By name in any letter case; NULL if there is none. */
const OrthoSheet *ortho_scene_find_sheet (const OrthoScene *self, const char *name);

/* Model space, or if that is empty the first sheet with content. */
const OrthoSheet *ortho_scene_first_sheet (const OrthoScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoScene, ortho_scene_unref)
