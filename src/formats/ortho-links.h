/* ortho-links.h: what the objects of a file say about each other, which means the same in DXF and
 * DWG. A reader hands over each fact as it meets it, in any order and from any thread, and
 * ortho_links_finish() applies them all. Arrays and strings are borrowed. */
#pragma once

#include "ortho-drawing.h"

/* A value of extended data, an XRECORD or a dimension style, under its DXF group code. */
typedef struct
{
  int code;         /* 1001 starts an application's data; a brace is 1002 with "{" or "}" */
  const char *text; /* UTF-8; a layer (1003) by its name. NULL for a number or a handle */
  double number;    /* whole numbers too; signed. A point is 1010, 1020 and 1030 in turn */
  OrthoHandle handle;
} OrthoTag;

/* An entry of a draw-order table. */
typedef struct
{
  OrthoHandle entity, sort_key;
} OrthoSortEntry;

typedef struct OrthoLinks OrthoLinks;

/* For a GHashTable whose keys point to handles. GLib's own lets regular patterns collide. */
guint ortho_handle_hash (gconstpointer handle);

OrthoLinks *ortho_links_new (OrthoDrawing *drawing);
void ortho_links_free (OrthoLinks *self);

/* The record of @table that has @handle is to be stored in @field, a pointer to such a record.
 * @field is left alone if there is none. */
void ortho_links_refer (OrthoLinks *self, OrthoTable table, OrthoHandle handle, gpointer field);

/* Makes the text for people, and applies dimension overrides, MTEXT columns, a hatch's backdrop
 * and the view of an R12 viewport. */
void ortho_links_add_entity_data (OrthoLinks *self, OrthoEntity *entity, const OrthoTag *tags,
                                  guint count);

/* Applies a text style's family, a layer's transparency and the origin of a dynamic block's state.
 */
void ortho_links_add_record_data (OrthoLinks *self, OrthoTable table, gpointer record,
                                  const OrthoTag *tags, guint count);

/* @tag has the DIMSTYLE table's group code. Others are ignored. */
void ortho_links_set_dim_variable (OrthoLinks *self, OrthoDimStyle *style, const OrthoTag *tag);

/* Dictionaries lead from a clip or an XRECORD up to what it is about. */
void ortho_links_add_dictionary (OrthoLinks *self, OrthoHandle handle, OrthoHandle owner);

/* An enabled SPATIAL_FILTER. The matrices are 3 rows of 4 as the file has them: the inverse of the
 * reference's transform, and the boundary's. */
void ortho_links_add_clip (OrthoLinks *self, OrthoHandle handle, OrthoHandle owner,
                           const OrthoPoint *points, guint count, const double inverse_insert[12],
                           const double boundary[12]);

/* Finds a layer's overrides for viewports, and the outlines of inverted clips. Both start with
 * group code 102. */
void ortho_links_add_xrecord (OrthoLinks *self, OrthoHandle owner, const OrthoTag *tags,
                              guint count);

/* A SORTENTSTABLE. @block is the handle of the block record. */
void ortho_links_add_draw_order (OrthoLinks *self, OrthoHandle block, const OrthoSortEntry *entries,
                                 guint count);

/* An IMAGEDEF, and an image that shows one. */
void ortho_links_add_image_definition (OrthoLinks *self, OrthoHandle handle, const char *path);
void ortho_links_set_image_definition (OrthoLinks *self, OrthoImage *image, OrthoHandle definition);

void ortho_links_set_viewport_clip (OrthoLinks *self, OrthoViewport *viewport, OrthoHandle outline);
void ortho_links_freeze_in_viewport (OrthoLinks *self, OrthoViewport *viewport, OrthoHandle layer);

/* Once all blocks have their entities. Also gives a paper space that has entities but no layout
 * a sheet, and calls ortho_drawing_sort(). */
void ortho_links_finish (OrthoLinks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoLinks, ortho_links_free)
