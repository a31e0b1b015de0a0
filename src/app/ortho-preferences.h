/* ortho-preferences.h: the preferences window. */
#pragma once

#include <gtk/gtk.h>

void ortho_preferences_show (GtkWindow *parent);
