/* ortho-shortcuts.h: the keys of a window, and the list of them. One table feeds both. */
#pragma once

#include <gtk/gtk.h>

/* @added holds the OrthoShortcutGroups that features added to a page. */
void ortho_shortcuts_install (GtkWidget *window, const GArray *added);
void ortho_shortcuts_show (GtkWindow *parent, const GArray *added);
