/* ortho-inspector.h: what the inspecting tools and panels of one page share.
 * Each part keeps its own state, and listens to the page for itself. */
#pragma once

#include "ortho-items.h"
#include "ortho-page.h"
#include "ortho-store.h"

#define ORTHO_PICK_RADIUS 7 /* pixels */

/* Legible on black and on white. */
#define ORTHO_RGBA_MARK 0xfff57c00U    /* hits and highlights */
#define ORTHO_RGBA_MEASURE 0xff198754U /* measurements and snaps */
#define ORTHO_RGBA_NOTE 0xfff6d32dU
#define ORTHO_RGBA_FAULT 0xffed333bU

typedef struct OrthoInspector OrthoInspector;

/* The tools besides selecting. The first ones are those of OrthoMeasureKind. */
enum
{
  ORTHO_TOOL_NOTE = ORTHO_N_MEASURE_KINDS,
  ORTHO_TOOL_LEVEL,
  ORTHO_TOOL_CALIBRATE,
  ORTHO_TOOL_SELECT,
};

/* Lives as long as the page, which outlives its panels. */
struct OrthoInspector
{
  OrthoPage *page;
  OrthoCanvas *canvas;
  GSimpleActionGroup *actions; /* "inspect" */
  GPtrArray *panels;           /* those that have been built */
  GPtrArray *parts;            /* what is freed with it */
  bool closed;

  OrthoItems *selection; /* NULL if nothing is selected */
  OrthoStore *store;     /* NULL without a drawing */

  struct OrthoSpotlights *spotlights;
  struct OrthoSelecting *selecting;
  struct OrthoMeasuring *measuring;
  struct OrthoKeeping *keeping;
  struct OrthoMemoPanels *memo_panels;
  struct OrthoUnitsChoice *units;
};

OrthoInspector *ortho_inspector_of (OrthoPage *page);

/* Zeroed state for one part. @clear, which may be NULL, is called before it is freed. */
gpointer ortho_inspector_add_part (OrthoInspector *self, gsize size, GDestroyNotify clear);

void ortho_inspector_enable (OrthoInspector *self, const char *action, bool enabled);
void ortho_inspector_set_state (OrthoInspector *self, const char *action, GVariant *state);

/* Reads ui/inspect/@name.ui. */
GtkBuilder *ortho_inspect_build (const char *name);

/* The object "panel" of @builder, to return from an OrthoPanelFunc. */
GtkWidget *ortho_inspector_adopt_panel (OrthoInspector *self, GtkBuilder *builder);

/* Whether @panel, which may be NULL, is on the screen, with a drawing to tell of. */
bool ortho_inspector_shows (OrthoInspector *self, gpointer panel);

/* Whether @cell shows @sheet of the page's own drawing. */
bool ortho_inspector_owns (OrthoInspector *self, const OrthoCell *cell, const OrthoSheet *sheet);

/* The units of what lies on @sheet itself. */
OrthoUnits ortho_inspector_get_units (OrthoInspector *self, const OrthoSheet *sheet);

/* Shows @sheet, and makes @box take up @share of the view. */
void ortho_inspector_go_to (OrthoInspector *self, const OrthoSheet *sheet, OrthoBox box,
                            double share);

/* Work off the main thread. */

/* What a worker is given. It owns all of it. */
typedef struct
{
  OrthoVisibility *visibility; /* the page's, like the units */
  const OrthoSheet *sheet;     /* the page's, unless it is given */
  OrthoUnits units;
  OrthoItems *items;
  char *text;
  GPtrArray *memos;
  OrthoPoint point;
  OrthoBox box;
  OrthoTransform transform;
  bool flag;
} OrthoOrder;

typedef struct
{
  const char *title; /* marked with N_() */
  gpointer (*work) (const OrthoOrder *order, OrthoJob *job, GError **error);
  GDestroyNotify free_result;

  /* Takes @result, which is NULL if the work failed or the user cancelled it. */
  void (*done) (gpointer part, const OrthoOrder *order, gpointer result, const GError *error);
} OrthoErrand;

/* *@running is set until it is done. An errand that is still running there is called off. */
void ortho_inspector_run (OrthoInspector *self, GCancellable **running, const OrthoErrand *errand,
                          OrthoOrder order, gpointer part);

/* Its "done" is never called. */
void ortho_errand_call_off (GCancellable **running);

/* Dialogs (ortho-prompts.c). Nothing is called if the user cancels or the page closes. */

typedef struct
{
  const char *heading, *body, *verb, *text; /* @body and @text may be NULL */
  bool (*accepts) (const char *text);       /* or NULL for any text that is not blank */
  void (*answered) (OrthoInspector *self, const char *text, gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} OrthoQuestion;

void ortho_inspector_ask (OrthoInspector *self, const OrthoQuestion *question);

/* Takes @text. The name that it offers is the drawing's, with @ending in place of its own. */
void ortho_inspector_save_text (OrthoInspector *self, const char *title, const char *ending,
                                char *text);
void ortho_inspector_choose_notes (OrthoInspector *self);

/* Highlights (ortho-highlight.c). */

/* Traces what @item shows. */
void ortho_draw_item (const OrthoCell *cell, OrthoOverlay *overlay, const OrthoItem *item,
                      OrthoPen pen);
void ortho_draw_segment (OrthoOverlay *overlay, const OrthoSegment *segment, OrthoPen pen);

/* Text with its middle at @pixel, which labels then keep clear of. It is @filled with the colour
 * of measurements, or only framed in it. */
void ortho_draw_plate (OrthoOverlay *overlay, OrthoPoint pixel, const char *text, bool filled);

/* A frame around @box that stays large enough to see. */
void ortho_draw_mark (OrthoOverlay *overlay, OrthoBox box, OrthoRgba color, bool strong);

/* Lights a layer or the copies of a block and dims the rest. All NULL ends it. */
typedef struct
{
  const OrthoLayer *layer;
  const char *block, *tag, *value; /* @value is what the attribute @tag must be, if there is one */
} OrthoSpot;

void ortho_inspector_light (OrthoInspector *inspector, OrthoSpot spot);

/* Recolours more items than can be traced in each frame. @set holds the OrthoItems of @items.
 * Both are NULL to end it. */
void ortho_inspector_tint_items (OrthoInspector *inspector, OrthoItems *items, GHashTable *set);

/* The store (ortho-keeping.c). */

/* Takes @memo, and saves it at once. */
void ortho_inspector_keep (OrthoInspector *inspector, OrthoMemo *memo);
void ortho_inspector_forget (OrthoInspector *inspector, const char *id);
void ortho_inspector_import (OrthoInspector *inspector, GBytes *contents, GError **error);

/* Deletes @memos in a way that can be undone. */
void ortho_inspector_delete (OrthoInspector *inspector, OrthoMemo *const *memos, guint count);

/* Where a note is in this save of the drawing. */
const OrthoAnchor *ortho_inspector_locate (OrthoInspector *inspector, const OrthoMemo *note);

/* What the parts do for each other. */

void ortho_inspector_select (OrthoInspector *inspector,
                             OrthoItems *items); /* takes @items, or NULL */
void ortho_inspector_use_tool (OrthoInspector *inspector, guint tool);
void ortho_inspector_ask_note (OrthoInspector *inspector, const OrthoSheet *sheet,
                               OrthoAnchor anchor);
void ortho_inspector_calibrate (OrthoInspector *inspector, double length);
void ortho_inspector_update_units (OrthoInspector *inspector);
void ortho_inspector_update_memos (OrthoInspector *inspector);
void ortho_inspector_show_layers (OrthoInspector *inspector,
                                  OrthoVisibility *visibility); /* takes it */

/* @details says whether the label has the lesser values too. */
void ortho_draw_measurement (OrthoOverlay *overlay, const OrthoMeasurement *measurement,
                             const OrthoUnits *units, const char *name, guint32 id, bool details);

void ortho_highlight_attach (OrthoInspector *inspector);
void ortho_keeping_attach (OrthoInspector *inspector);
void ortho_units_choice_attach (OrthoInspector *inspector);
void ortho_layer_panel_attach (OrthoInspector *inspector);
void ortho_selecting_attach (OrthoInspector *inspector);
void ortho_find_panel_attach (OrthoInspector *inspector);
void ortho_measuring_attach (OrthoInspector *inspector);
void ortho_memo_panels_attach (OrthoInspector *inspector);
void ortho_markup_attach (OrthoInspector *inspector);
void ortho_count_panel_attach (OrthoInspector *inspector);
void ortho_check_panel_attach (OrthoInspector *inspector);
