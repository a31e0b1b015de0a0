/* ortho-choose.h: the dialogs that ask for drawings or a folder, through the portal if need be. */
#pragma once

#include <gtk/gtk.h>

/* Called for each chosen file, unless @owner has left its window by then. */
typedef void (*OrthoChosenFunc) (GFile *file, GtkWidget *owner);

/* @start is the folder to begin in, or NULL. */
void ortho_choose_drawings (GtkWidget *owner, GFile *start, OrthoChosenFunc chosen);
void ortho_choose_folder (GtkWidget *owner, const char *title, GFile *start,
                          OrthoChosenFunc chosen);
void ortho_choose_drawing (GtkWidget *owner, const char *title, GFile *start,
                           OrthoChosenFunc chosen);

/* Takes @dialog, and shows it. */
void ortho_choose_with (GtkFileChooserNative *dialog, GtkWidget *owner, GFile *start,
                        OrthoChosenFunc chosen);
