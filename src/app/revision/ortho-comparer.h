/* ortho-comparer.h: a page's comparison with an older revision, kept up to date and on the canvas.
 * It emits "changed" when anything in its state has. */
#pragma once

#include "ortho-compare.h"
#include "ortho-page.h"

#define ORTHO_TYPE_COMPARER (ortho_comparer_get_type ())
G_DECLARE_FINAL_TYPE (OrthoComparer, ortho_comparer, ORTHO, COMPARER, GObject)

typedef struct
{
  const char *old_title;             /* NULL unless it is comparing */
  GFile *old_file;                   /* NULL for an earlier save of the page's own */
  OrthoComparison *comparison;       /* NULL until the first result */
  const OrthoSheetComparison *sheet; /* what the active cell shows of it; or NULL */
  guint current;                     /* among that sheet's changes; or GTK_INVALID_LIST_POSITION */
  bool side_by_side, clouds, aligned;
} OrthoCompareState;

/* Dispose of it before @page goes. */
OrthoComparer *ortho_comparer_new (OrthoPage *page);
const OrthoCompareState *ortho_comparer_get_state (OrthoComparer *self);

void ortho_comparer_read (OrthoComparer *self, GFile *old);

/* @file is that of @old, or NULL for an earlier save of the page's own. */
void ortho_comparer_start (OrthoComparer *self, OrthoScene *old, GFile *file);
void ortho_comparer_stop (OrthoComparer *self);

/* From the old model space to the new; NULL for none. */
void ortho_comparer_align (OrthoComparer *self, const OrthoTransform *alignment);
void ortho_comparer_set_side_by_side (OrthoComparer *self, bool side_by_side);
void ortho_comparer_set_clouds (OrthoComparer *self, bool clouds);

/* Both fly there. A step of 1 or -1 goes to the next or the previous region. */
void ortho_comparer_show_change (OrthoComparer *self, guint change);
void ortho_comparer_step (OrthoComparer *self, int step);
