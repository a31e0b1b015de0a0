/* ortho-draft.h: a drawing for a test, put together from numbers that the test works out. */
#pragma once

#include "ortho-walk.h"

typedef struct
{
  GString *text; /* compact DXF */
  bool in_block;
  const char *layer;
  guint handle; /* the last one given out */

  /* Once it is loaded. */
  OrthoScene *scene;
  OrthoVisibility *visibility;
  const OrthoSheet *model;
} OrthoDraft;

OrthoDraft *ortho_draft_new (void);
void ortho_draft_free (OrthoDraft *self);

/* An entity with those CODE=VALUE words, on the current layer. Returns its handle. */
OrthoHandle ortho_draft_entity (OrthoDraft *self, const char *type, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Angles are degrees. */
OrthoHandle ortho_draft_line (OrthoDraft *self, double x0, double y0, double x1, double y1);
OrthoHandle ortho_draft_circle (OrthoDraft *self, double x, double y, double radius);
OrthoHandle ortho_draft_arc (OrthoDraft *self, double x, double y, double radius, double from,
                             double to);
OrthoHandle ortho_draft_box (OrthoDraft *self, double x, double y, double width, double height);
OrthoHandle ortho_draft_text (OrthoDraft *self, double x, double y, const char *text);
OrthoHandle ortho_draft_insert (OrthoDraft *self, const char *block, double x, double y,
                                double x_scale, double y_scale, double angle);

/* What follows goes into a block, or for NULL into model space again. */
void ortho_draft_block (OrthoDraft *self, const char *name);

/* On the first sheet, 200 by 100 around (150, 100). It shows the model's origin there at 1:10. */
void ortho_draft_viewport (OrthoDraft *self);

void ortho_draft_load (OrthoDraft *self);

/* Replaces the visibility. */
void ortho_draft_hide (OrthoDraft *self, const char *layer);

#define ortho_assert_close(value, expected)                                                        \
  g_assert_cmpfloat_with_epsilon ((value), (expected), 1e-9 * fabs ((double) (expected)) + 1e-300)
#define ortho_assert_at(point, x, y)                                                               \
  g_assert_cmpfloat (ortho_point_distance ((point), ortho_point ((x), (y))), <, 1e-9)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoDraft, ortho_draft_free)
