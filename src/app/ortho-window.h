/* ortho-window.h: the header bar and the tabs. It shows the buttons, menus and actions of
 * whichever page is in front. */
#pragma once

#include "ortho-page.h"

#define ORTHO_TYPE_WINDOW (ortho_window_get_type ())
G_DECLARE_FINAL_TYPE (OrthoWindow, ortho_window, ORTHO, WINDOW, AdwApplicationWindow)

/* With no page yet. */
OrthoWindow *ortho_window_new (GtkApplication *application);
OrthoPage *ortho_window_add_empty_page (OrthoWindow *self);

/* Brings the tab of @file to the front, making one if there is none. */
OrthoPage *ortho_window_open (OrthoWindow *self, GFile *file);
