/* ortho-page.h: one tab of a window, with its drawing, canvas, sidebar and status bar.
 * A tab shows one file for life; only an empty tab, or one whose file failed, takes another.
 *
 * Signals, all without arguments:
 *   "scene-changed"       a drawing was opened or read again, and the canvas already shows it
 *   "visibility-changed"  layers were shown or hidden; also follows "scene-changed"
 *   "sheet-changed"       the canvas shows another sheet; also follows "scene-changed"
 *   "units-changed"       lengths are to be written in other units
 *   "closing"             once, while everything is still whole: the time to save and let go
 */
#pragma once

#include <adwaita.h>

#include "ortho-canvas.h"
#include "ortho-load.h"
#include "ortho-units.h"
#include "ortho-walk.h"
#include "ortho-work.h"

#define ORTHO_TYPE_PAGE (ortho_page_get_type ())
G_DECLARE_FINAL_TYPE (OrthoPage, ortho_page, ORTHO, PAGE, AdwBin)

/* The features that live on a page. Each is attached once, while the page is still empty and
 * before the window first shows, so it should do no more than register itself. */
void ortho_inspect_attach (OrthoPage *page);
void ortho_revision_attach (OrthoPage *page);

/* What it shows. All are borrowed, and but for the canvas and settings NULL without a drawing. */

GFile *ortho_page_get_file (OrthoPage *self);
const char *ortho_page_get_title (OrthoPage *self); /* the file's name, as valid UTF-8 */
OrthoScene *ortho_page_get_scene (OrthoPage *self);
OrthoVisibility *ortho_page_get_visibility (OrthoPage *self);
const OrthoSheet *ortho_page_get_sheet (OrthoPage *self);
OrthoCanvas *ortho_page_get_canvas (OrthoPage *self);
GSettings *ortho_page_get_settings (OrthoPage *self);

/* Takes a reference of its own. */
void ortho_page_set_visibility (OrthoPage *self, OrthoVisibility *visibility);
void ortho_page_set_sheet (OrthoPage *self, const OrthoSheet *sheet);

/* What the status bar and every feature write lengths in. None until they are set. */
const OrthoUnits *ortho_page_get_units (OrthoPage *self);
void ortho_page_set_units (OrthoPage *self, const OrthoUnits *units);

/* Reading. Failure and cancellation come back as the error, and nothing is shown for them. */

/* Reads any file with this page's folders and fonts, showing progress. The page is unchanged. */
void ortho_page_read_async (OrthoPage *self, GFile *file, GAsyncReadyCallback callback,
                            gpointer data);
OrthoScene *ortho_page_read_finish (OrthoPage *self, GAsyncResult *result, GError **error);

/* Shows a newer reading of the page's file. Keeps the cameras, and by name the sheet and the
 * layers that the user has switched. */
void ortho_page_replace_scene (OrthoPage *self, OrthoScene *scene);

/* A new visibility for @scene, with the layers that the user has switched here, by name. */
OrthoVisibility *ortho_page_carry_layers (OrthoPage *self, OrthoScene *scene);

/* Long work. */

/* If it takes a while, shows @title with the job's progress and a button to cancel. Closing the
 * page cancels it too; @callback is still called, with G_IO_ERROR_CANCELLED, and must then touch
 * nothing of the page. @free_result is for a result that nobody takes. */
void ortho_page_work_async (OrthoPage *self, const char *title, OrthoWorkFunc work, gpointer input,
                            GDestroyNotify free_input, GDestroyNotify free_result,
                            GAsyncReadyCallback callback, gpointer data);
gpointer ortho_page_work_finish (OrthoPage *self, GAsyncResult *result, GError **error);

/* Messages. All text is plain, never markup. @button and @action may be NULL. */

/* Passes by itself. @action is a detailed name, such as "inspect.undo". */
void ortho_page_toast (OrthoPage *self, const char *text, const char *button, const char *action);

/* A bar over the top of the canvas, until it is closed, withdrawn, or replaced by the same @id. */
void ortho_page_show_notice (OrthoPage *self, const char *id, const char *text, const char *button,
                             const char *action);
void ortho_page_withdraw_notice (OrthoPage *self, const char *id);

/* Furniture. */

typedef GtkWidget *(*OrthoPanelFunc) (gpointer data);

/* A panel of the sidebar, about 300 px wide. @build is called when it is first shown. */
void ortho_page_add_panel (OrthoPage *self, const char *id, const char *title,
                           const char *icon_name, OrthoPanelFunc build, gpointer data);

/* Opens the sidebar on a panel, and returns the panel. The focus stays where it is. */
GtkWidget *ortho_page_show_panel (OrthoPage *self, const char *id);

/* At the end of the status bar. Give it a steady width. */
void ortho_page_add_status_item (OrthoPage *self, GtkWidget *widget);

/* In the header bar while this page is in front. A narrow window has room for five in all. */
void ortho_page_add_header_button (OrthoPage *self, GtkPackType side, GtkWidget *button);

typedef enum
{
  ORTHO_MENU_FILE,  /* in the main menu: print, export, compare */
  ORTHO_MENU_TOOLS, /* in its Tools submenu */
  ORTHO_N_MENUS,
} OrthoMenu;

void ortho_page_add_menu_section (OrthoPage *self, OrthoMenu menu, GMenuModel *section);

typedef struct
{
  const char *trigger; /* such as "<Control>f" or "<Shift>i" */
  const char *action;  /* a detailed name, such as "inspect.find" */
  const char *title;   /* for the shortcuts window, marked with N_(); NULL to leave it out */
} OrthoShortcut;

/* Reachable as @prefix.name from the page, the header bar and the menus. */
void ortho_page_add_actions (OrthoPage *self, const char *prefix, GActionGroup *actions);

/* Those with Control or Alt, and function keys, work anywhere in the window; others while the
 * canvas has the focus. Menus show them. If two share a trigger, the first whose action is
 * enabled gets it. @shortcuts and @heading, marked with N_(), must be static. */
void ortho_page_add_shortcuts (OrthoPage *self, const char *heading, const OrthoShortcut *shortcuts,
                               guint n_shortcuts);
