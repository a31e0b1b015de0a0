/* ortho-sidebar.h: a row of buttons over one panel at a time. A panel is built when first shown. */
#pragma once

#include "ortho-page.h"

#define ORTHO_TYPE_SIDEBAR (ortho_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (OrthoSidebar, ortho_sidebar, ORTHO, SIDEBAR, GtkBox)

void ortho_sidebar_add (OrthoSidebar *self, const char *id, const char *title,
                        const char *icon_name, OrthoPanelFunc build, gpointer data);
GtkWidget *ortho_sidebar_show (OrthoSidebar *self, const char *id);

/* Shows the panel that was last shown, or else the first, and moves the focus to its button. */
void ortho_sidebar_open (OrthoSidebar *self);
