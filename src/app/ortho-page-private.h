/* ortho-page-private.h: a page as its own files and its window see it. */
#pragma once

#include "ortho-page.h"
#include "ortho-sidebar.h"
#include "ortho-status-bar.h"

typedef struct
{
  const char *heading;
  const OrthoShortcut *shortcuts;
  guint count;
} OrthoShortcutGroup;

struct _OrthoPage
{
  AdwBin parent_instance;

  /* From the template. */
  AdwToastOverlay *toasts;
  GtkBox *notices;
  OrthoSidebar *sidebar;
  OrthoCanvas *canvas;
  AdwBin *placard; /* the welcome or an error, over the canvas */
  AdwBin *progress;
  OrthoStatusBar *status_bar;

  GFile *file; /* from the moment it is opened, so also while there is no scene */
  char *title;
  GVariantDict *record; /* as in ortho-recent.h */
  OrthoVisibility *visibility;
  OrthoUnits units;
  AdwToast *toast; /* the one that shows, or NULL */
  bool closed;

  GPtrArray *works;   /* OrthoWork under way, borrowed; the latest last */
  OrthoWork *reading; /* the one among them that will give this page's scene, or NULL */
  guint progress_timer;
  GtkLabel *progress_title;
  GtkProgressBar *progress_bar;

  /* What the window shows of the page while it is in front. */
  GtkWidget *header_boxes[2]; /* by GtkPackType */
  GMenu *menus[ORTHO_N_MENUS];
  GHashTable *action_groups; /* by prefix */
  GArray *shortcut_groups;
};

/* A page has the read-only properties "title" and "loading", and its window also hears
 * "abandoned": the user cancelled before it had anything to show. */
OrthoPage *ortho_page_new (void);
void ortho_page_show_welcome (OrthoPage *self);

/* Whether it neither shows nor is reading a drawing. */
bool ortho_page_is_vacant (OrthoPage *self);

/* For a vacant page. */
void ortho_page_open (OrthoPage *self, GFile *file);
void ortho_page_reload (OrthoPage *self);

/* Stores the view and stops all work. Call it before the page goes. */
void ortho_page_close (OrthoPage *self);

/* Whether @shortcut works anywhere in the window, and not only in the canvas. */
bool ortho_shortcut_is_global (const OrthoShortcut *shortcut);

/* Between the page's own files. */

void ortho_page_init_actions (OrthoPage *self);
void ortho_page_update_actions (OrthoPage *self);
GMenuModel *ortho_encoding_menu_new (void);

/* Takes @work, and shows its progress. */
void ortho_page_await (OrthoPage *self, OrthoWork *work, GAsyncReadyCallback callback,
                       gpointer data);

/* Shows the first reading of the file, as its record says that it was left. */
void ortho_page_show_scene (OrthoPage *self, OrthoScene *scene);
void ortho_page_store_record (OrthoPage *self);
