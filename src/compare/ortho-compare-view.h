/* ortho-compare-view.h: a comparison as a picture. A sheet is painted in grey, and over it what
 * differs in colour, with a cloud around each region. */
#pragma once

#include "ortho-compare.h"
#include "ortho-paint.h"

/* Never changes, and is counted atomically. */
typedef struct OrthoCompareView OrthoCompareView;

typedef enum
{
  ORTHO_SHOW_OLD, /* the old drawing, brought into line with the new one, with what it lost */
  ORTHO_SHOW_NEW, /* the new drawing, with what it gained */
  ORTHO_SHOW_BOTH,
} OrthoShowing;

/* Keeps a reference to @comparison, of which @sheet is part. */
OrthoCompareView *ortho_compare_view_new (OrthoComparison *comparison,
                                          const OrthoSheetComparison *sheet, OrthoShowing showing,
                                          bool clouds);
OrthoCompareView *ortho_compare_view_ref (OrthoCompareView *self);
void ortho_compare_view_unref (OrthoCompareView *self);

/* What to paint with the look below. Lives as long as @self. */
const OrthoSheet *ortho_compare_view_get_sheet (const OrthoCompareView *self);
OrthoVisibility *ortho_compare_view_get_visibility (const OrthoCompareView *self);

/* Sets the visibility, the tint and what is painted over. @look borrows @self. */
void ortho_compare_view_dress (OrthoCompareView *self, OrthoLook *look);

/* Around both sheets and the clouds, after @transform. Never empty. */
OrthoBox ortho_sheet_comparison_extents (const OrthoComparison *comparison,
                                         const OrthoSheetComparison *pair,
                                         const OrthoTransform *transform);

/* Blue for added and orange for removed, which no common colour blindness confuses. A changed
 * entity shows in both, and its colour is that of the clouds. */
OrthoRgba ortho_change_kind_color (OrthoChangeKind kind, bool on_dark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoCompareView, ortho_compare_view_unref)
