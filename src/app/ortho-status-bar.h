/* ortho-status-bar.h: the sheets, the remarks, and where the pointer and the view are. */
#pragma once

#include "ortho-page.h"

#define ORTHO_TYPE_STATUS_BAR (ortho_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (OrthoStatusBar, ortho_status_bar, ORTHO, STATUS_BAR, GtkBox)

/* Once, for the page that it is part of. */
void ortho_status_bar_follow (OrthoStatusBar *self, OrthoPage *page);
void ortho_status_bar_show_remarks (OrthoStatusBar *self);
