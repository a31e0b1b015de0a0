/* ortho-canvas.h: the widget that shows a drawing, in one to four cells.
 *
 * Properties. The first six are preferences, fit for g_settings_bind():
 *   zoom-factor       double, 1.01 to 4: what one wheel notch does (1.1)
 *   invert-zoom       boolean: the wheel turned up zooms out
 *   scroll-mode       string: "auto" (a wheel zooms, a touchpad pans), "zoom" or "pan"
 *   show-grid         boolean (TRUE)
 *   show-lineweights  boolean
 *   dark              boolean: the background (TRUE)
 *   show-labels       boolean: those of block references
 *   label-tag         string: the attribute that they show; empty for the block's name
 *   linked            boolean: the cells' cameras move together
 *   title             string: the drawing's name, for the banner
 *   gl-error          string, read only: why nothing can be drawn, or NULL. The canvas shows it.
 *
 * Signals:
 *   view-changed      the active cell's camera moved, or another cell became the active one
 *   sheet-changed     the active cell shows another sheet or scene
 *   pointer-changed   the pointer lies over another point of the drawing, or left
 *   tool-changed
 *   notice            (const char *text): the outcome of an action, fit for a toast
 */
#pragma once

#include "ortho-overlay.h"
#include "ortho-split.h"
#include "ortho-tint.h"

#include <gtk/gtk.h>

#define ORTHO_TYPE_CANVAS (ortho_canvas_get_type ())
G_DECLARE_FINAL_TYPE (OrthoCanvas, ortho_canvas, ORTHO, CANVAS, GtkWidget)

/* One view. Read only, and at the same address for as long as the canvas lives. */
typedef struct
{
  guint index;
  OrthoBox box; /* in the widget's pixels */
  OrthoCamera camera;
  OrthoScene *scene; /* NULL with no drawing, like the next two */
  OrthoVisibility *visibility;
  const OrthoSheet *sheet;
  OrthoLook look; /* for painting into the overlay's sink: in logical pixels, and with no tint */
} OrthoCell;

GtkWidget *ortho_canvas_new (void);

/* What it shows. */

/* Shows the scene of @visibility, or for NULL the bare grid. With @keep_views, as for a reload,
 * each cell keeps its camera and the sheet of the same name. Else they fit the first sheet. */
void ortho_canvas_set_drawing (OrthoCanvas *self, OrthoVisibility *visibility, bool keep_views);

/* Other layers of the same scene. */
void ortho_canvas_set_visibility (OrthoCanvas *self, OrthoVisibility *visibility);
OrthoVisibility *ortho_canvas_get_visibility (OrthoCanvas *self);

/* For the active cell, which drops any content of its own and returns to its last view of that
 * sheet. */
void ortho_canvas_set_sheet (OrthoCanvas *self, const OrthoSheet *sheet);

/* For the scale bar: a drawing unit of model space is @factor times @symbol, which may be NULL. */
void ortho_canvas_set_units (OrthoCanvas *self, const char *symbol, double factor);

/* What a screen reader is told of the selection, or NULL. */
void ortho_canvas_describe_selection (OrthoCanvas *self, const char *text);

/* For every cell that has no content of its own. NULL for none. */
void ortho_canvas_set_tint (OrthoCanvas *self, const OrthoTint *tint);

/* What one cell shows instead of the canvas's drawing, as in a comparison. */
typedef struct
{
  OrthoVisibility *visibility;
  const OrthoSheet *sheet; /* must live as long as @visibility or the tint's data */
  const char *title;
  OrthoTint tint; /* may be all zeros */
} OrthoCellContent;

/* Copies @content; NULL returns the cell to the canvas's drawing. The camera stays. */
void ortho_canvas_set_cell_content (OrthoCanvas *self, guint index,
                                    const OrthoCellContent *content);

/* Cells. */

void ortho_canvas_set_split (OrthoCanvas *self, OrthoSplitKind kind);
OrthoSplitKind ortho_canvas_get_split (OrthoCanvas *self);
guint ortho_canvas_get_n_cells (OrthoCanvas *self);
const OrthoCell *ortho_canvas_get_cell (OrthoCanvas *self, guint index);

/* The one with the focus mark, which keys and the functions below act on. */
const OrthoCell *ortho_canvas_get_active_cell (OrthoCanvas *self);

/* The camera. A given camera's viewport is ignored. Flights are animated unless the system says
 * otherwise, and can be taken back with "previous view". */

void ortho_canvas_set_camera (OrthoCanvas *self, const OrthoCamera *camera);
void ortho_canvas_fly_to (OrthoCanvas *self, const OrthoCamera *camera);

/* Centres @box and makes it take up @share (0 to 1) of the cell. A point is only centred. */
void ortho_canvas_fly_to_box (OrthoCanvas *self, OrthoBox box, double share);

/* Turns the view so that @direction, in the drawing, lies level. */
void ortho_canvas_level (OrthoCanvas *self, OrthoPoint direction);

/* Whether the active cell shows the fitted drawing, and will go on doing so when resized. */
bool ortho_canvas_is_fitted (OrthoCanvas *self);

/* Actions. The canvas has them under the prefix "canvas"; give them to the window under the same
 * prefix, for menus and buttons.
 *
 *   zoom-in  zoom-out  fit  pan-left  pan-right  pan-up  pan-down  go-to
 *   turn-left  turn-right  turn-left-far  turn-right-far  upright
 *   previous-view  next-view  previous-sheet  next-sheet
 *   split-side-by-side  split-stacked  (each toggles a divider)  next-cell
 *   split (radio: "none", "side-by-side", "stacked", "four")
 *   show-grid  show-labels  show-lineweights  linked  (the properties)  choose-label-tag
 *   keyboard-pointer  copy-screenshot  save-screenshot
 */
GActionGroup *ortho_canvas_get_actions (OrthoCanvas *self);

/* All of them, in sections and submenus. Owned by the canvas. */
GMenuModel *ortho_canvas_get_menu (OrthoCanvas *self);

/* While the canvas has the focus, @accelerator (such as "m" or "<Shift>m") activates @action
 * (such as "win.measure"), whatever Caps Lock or the keyboard layout. */
void ortho_canvas_add_key (OrthoCanvas *self, const char *accelerator, const char *action);

/* Exactly what the canvas shows, in device pixels, once the picture has settled. */
cairo_surface_t *ortho_canvas_take_screenshot (OrthoCanvas *self, GError **error);

/* Tools. */

/* The mouse, or the keyboard's pointer. That one appears with K or Space, and moves with the
 * arrows. Space and Enter click with it, and Ctrl+Space starts and ends a Shift-drag. */
typedef struct
{
  const OrthoCell *cell;
  OrthoPoint pixel; /* in the cell */
  OrthoPoint point; /* in the drawing */
  GdkModifierType modifiers;
  bool by_keyboard;
} OrthoPointer;

/* Every field may be NULL. The canvas redraws only if asked to. */
typedef struct
{
  const char *cursor; /* a CSS name */

  /* At most once a frame, and not while the view is dragged. NULL once the pointer has left. */
  void (*hover) (const OrthoPointer *pointer, gpointer data);

  /* The primary button went down and up without a drag. @count is 2 for a double click. */
  void (*click) (const OrthoPointer *pointer, int count, gpointer data);

  /* Given the place where the button went down. If it returns false, the drag pans. */
  bool (*drag_begin) (const OrthoPointer *pointer, gpointer data);
  void (*drag_update) (const OrthoPointer *pointer, gpointer data);
  void (*drag_end) (const OrthoPointer *pointer, gpointer data); /* NULL if it was called off */

  /* Comes before the canvas's own keys; true if it was handled. Letters are Latin and in lower
   * case. An Esc that is not handled leaves the tool. */
  bool (*key) (guint keyval, GdkModifierType modifiers, gpointer data);

  /* Another tool takes its place. Not called for the default tool, or when the canvas goes. */
  void (*leave) (gpointer data);
} OrthoTool;

/* @tool is borrowed. The default one, which selects, is in hand whenever no other is. */
void ortho_canvas_set_default_tool (OrthoCanvas *self, const OrthoTool *tool, gpointer data);
void ortho_canvas_set_tool (OrthoCanvas *self, const OrthoTool *tool, gpointer data);

/* NULL while the default one is in hand. */
const OrthoTool *ortho_canvas_get_tool (OrthoCanvas *self);

/* NULL if it is not over a cell. */
const OrthoPointer *ortho_canvas_get_pointer (OrthoCanvas *self);

/* Overlays. */

/* Called for each cell in each frame. It checks that the cell shows the sheet that it is about. */
typedef void (*OrthoOverlayFunc) (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data);

void ortho_canvas_add_overlay (OrthoCanvas *self, OrthoOverlayFunc func, gpointer data);
void ortho_canvas_remove_overlay (OrthoCanvas *self, OrthoOverlayFunc func, gpointer data);

/* Asks for a frame, as when an overlay has changed. The drawing is not painted again. */
void ortho_canvas_redraw (OrthoCanvas *self);
