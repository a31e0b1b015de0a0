/* ortho-canvas-private.h: shared by the files that make up the canvas. Each part of its state is
 * written by the one file that is named beside it. */
#pragma once

#include "ortho-block-labels.h"
#include "ortho-canvas.h"
#include "ortho-history.h"
#include "ortho-overlay-frame.h"
#include "ortho-picture.h"

/* Where a cell's camera has been. ortho-canvas-camera.c */
typedef struct
{
  OrthoBox whole;  /* what "fit" shows of the sheet when upright: a zoom of 100% */
  OrthoBox fitted; /* while the camera keeps this in view, in turned coordinates; else empty */
  OrthoHistory history;
  gint64 last_move;          /* µs; 0 if the next move starts a new view in the history */
  GHashTable *sheet_cameras; /* from a sheet's name to the OrthoCamera that last showed it */
} OrthoCellJourney;

typedef struct
{
  /* ortho-canvas-cells.c, but for the camera */
  OrthoCell public;
  bool has_content; /* of its own, with the next two */
  char *title;
  OrthoTint tint;

  OrthoCellJourney journey;

  /* ortho-canvas-render.c. Each is made when first needed. */
  OrthoPicture *picture;
  OrthoBlockLabels *block_labels;
  OrthoLabelPlacer *placers[ORTHO_SPLIT_FOUR + 1]; /* so that each split keeps its arrangement */
} OrthoCellState;

/* ortho-canvas-camera.c */
typedef struct
{
  guint tick; /* 0 if there is none under way */
  gint64 start;
  OrthoCamera from, to;
} OrthoFlight;

typedef enum
{
  ORTHO_DRAG_NONE,
  ORTHO_DRAG_PRESSED, /* it may yet be a click */
  ORTHO_DRAG_PAN,
  ORTHO_DRAG_ZOOM_BOX,
  ORTHO_DRAG_DIVIDER,
  ORTHO_DRAG_TOOL,
} OrthoDragKind;

/* In the widget's pixels. ortho-canvas-gestures.c */
typedef struct
{
  OrthoDragKind kind;
  guint button;
  int n_presses;
  OrthoPoint start, last;
  OrthoSplitKind dividers;

  /* Two fingers, as of their last event. */
  OrthoPoint pinch_center;
  double pinch_scale, twist;
  bool twisting;
} OrthoDrag;

typedef struct
{
  const OrthoTool *tool;
  gpointer data;
} OrthoHeldTool;

/* ortho-canvas-tools.c */
typedef struct
{
  OrthoHeldTool chosen, fallback;
  bool dragging;        /* the tool in hand has taken a drag */
  OrthoPointer pointer; /* its cell is NULL if there is none */
  OrthoPoint mouse;     /* in the widget's pixels */
  bool mouse_inside;
  guint hover_tick; /* not 0 while the tool has yet to hear of a move */
} OrthoHand;

typedef enum
{
  ORTHO_SCROLL_AUTO,
  ORTHO_SCROLL_ZOOM,
  ORTHO_SCROLL_PAN,
} OrthoScrollMode;

struct _OrthoCanvas
{
  GtkWidget parent_instance;

  /* ortho-canvas.c */
  GtkGLArea *area;
  GtkWidget *error_page;
  char *gl_error, *title, *label_tag;
  double zoom_factor, device_scale;
  OrthoScrollMode scroll_mode;
  bool invert_zoom, show_grid, show_lineweights, show_labels, dark, linked;
  bool has_size;
  guint error_idle;

  /* ortho-canvas-cells.c */
  OrthoVisibility *visibility;
  OrthoTint tint;
  OrthoSplit split;
  OrthoCellState cells[ORTHO_MAX_CELLS];
  OrthoCellState *active;

  /* ortho-canvas-render.c */
  OrthoOverlay *overlay;
  GArray *providers;
  char *unit_symbol;
  double unit_factor;
  guint next_frame_idle;

  /* ortho-canvas-actions.c */
  GSimpleActionGroup *actions;
  GMenu *menu;
  GtkWidget *context_menu;

  /* ortho-canvas-accessible.c */
  char *selection;
  guint describe_timeout;

  GArray *keys; /* ortho-canvas-keys.c */
  OrthoFlight flight;
  OrthoDrag drag;
  OrthoHand hand;
};

/* Those in use, as the head of a for statement. */
#define EACH_CELL(CELL, CANVAS)                                                                    \
  OrthoCellState *CELL = (CANVAS)->cells;                                                          \
  CELL < (CANVAS)->cells + ortho_split_count (&(CANVAS)->split);                                   \
  CELL++

static inline OrthoPoint
ortho_cell_from_widget (const OrthoCell *cell, OrthoPoint pixel)
{
  return ortho_point_sub (pixel, ortho_box_corner (cell->box, 0));
}

/* Model space and a sheet of paper do not; two revisions of a drawing do. */
static inline bool
ortho_cells_share_coordinates (const OrthoCellState *a, const OrthoCellState *b)
{
  return a->public.sheet == b->public.sheet || a->has_content || b->has_content;
}

/* ortho-canvas.c */

void ortho_canvas_fail (OrthoCanvas *self, const GError *error);

/* ortho-canvas-cells.c */

void ortho_canvas_init_cells (OrthoCanvas *self);
void ortho_canvas_clear_cells (OrthoCanvas *self);
void ortho_canvas_resize_cells (OrthoCanvas *self, OrthoPoint size);
void ortho_canvas_move_dividers (OrthoCanvas *self, OrthoSplitKind dividers, OrthoPoint pixel);
void ortho_canvas_activate_cell (OrthoCanvas *self, guint index);
void ortho_canvas_update_looks (OrthoCanvas *self);

/* The active cell's sheet, as an index into its scene's; 0 if it has content of its own. */
guint ortho_canvas_get_sheet_index (OrthoCanvas *self);

/* ortho-canvas-camera.c. Moves are the active cell's. */

/* Ends any flight, and returns the camera for the caller to change and pass to _set_camera. */
OrthoCamera ortho_canvas_begin_move (OrthoCanvas *self);
void ortho_canvas_land (OrthoCanvas *self);
void ortho_canvas_fit (OrthoCanvas *self);
void ortho_canvas_step_history (OrthoCanvas *self, bool forward);

/* Tells linked cells, the pictures and listeners that a camera or what it shows has changed. */
void ortho_canvas_view_changed (OrthoCanvas *self);

void ortho_cell_journey_init (OrthoCellState *cell);
void ortho_cell_journey_clear (OrthoCellState *cell);
void ortho_cell_forget_views (OrthoCellState *cell);
void ortho_cell_copy_view (OrthoCellState *cell, const OrthoCellState *from);
void ortho_cell_set_viewport (OrthoCellState *cell, OrthoPoint viewport);

/* Around a change of sheet: notes the view that is left, and finds the one to go to. */
void ortho_canvas_leave_sheet (OrthoCanvas *self);
void ortho_cell_measure_sheet (OrthoCellState *cell);
void ortho_cell_enter_sheet (OrthoCellState *cell);

/* How much larger than fitted the drawing shows. */
double ortho_cell_get_zoom (const OrthoCellState *cell);

/* ortho-canvas-render.c */

void ortho_canvas_init_rendering (OrthoCanvas *self);
void ortho_canvas_clear_rendering (OrthoCanvas *self);

/* Starts painting whatever has changed, and asks for a frame. */
void ortho_canvas_request_pictures (OrthoCanvas *self);

/* Into the bound framebuffer. With @settled, it first waits for the exact picture. */
bool ortho_canvas_render (OrthoCanvas *self, bool settled, GError **error);

/* With the context current. */
void ortho_canvas_release_gl (OrthoCanvas *self);

/* ortho-canvas-tools.c */

/* The mouse is at @pixel of the widget, or for NULL outside it. */
void ortho_canvas_track_mouse (OrthoCanvas *self, const OrthoPoint *pixel,
                               GdkModifierType modifiers);

/* Shows the keyboard's pointer at @pixel of the active cell, or for NULL hides it. */
void ortho_canvas_place_pointer (OrthoCanvas *self, const OrthoPoint *pixel);
void ortho_canvas_refresh_pointer (OrthoCanvas *self);
void ortho_canvas_update_cursor (OrthoCanvas *self);

/* These pass the pointer to the tool in hand. */
void ortho_canvas_tool_click (OrthoCanvas *self, int count, GdkModifierType modifiers);
bool ortho_canvas_tool_drag_begin (OrthoCanvas *self, GdkModifierType modifiers);
void ortho_canvas_tool_drag_end (OrthoCanvas *self, bool finished);
bool ortho_canvas_tool_key (OrthoCanvas *self, guint keyval, GdkModifierType modifiers);

/* ortho-canvas-gestures.c */

void ortho_canvas_init_gestures (OrthoCanvas *self);

/* False if there was none. */
bool ortho_canvas_cancel_drag (OrthoCanvas *self);

/* ortho-canvas-keys.c */

void ortho_canvas_init_keys (OrthoCanvas *self);

/* ortho-canvas-actions.c */

void ortho_canvas_init_actions (OrthoCanvas *self);
void ortho_canvas_clear_actions (OrthoCanvas *self);
void ortho_canvas_update_actions (OrthoCanvas *self);
void ortho_canvas_show_menu (OrthoCanvas *self, OrthoPoint pixel);

/* ortho-canvas-accessible.c */

void ortho_canvas_describe_soon (OrthoCanvas *self);

/* ortho-canvas-dialogs.c */

void ortho_canvas_ask_for_coordinates (OrthoCanvas *self);
void ortho_canvas_ask_for_label_tag (OrthoCanvas *self);

/* ortho-canvas-screenshot.c */

void ortho_canvas_copy_screenshot (OrthoCanvas *self);
void ortho_canvas_save_screenshot (OrthoCanvas *self);
