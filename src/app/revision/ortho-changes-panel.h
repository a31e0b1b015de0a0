/* ortho-changes-panel.h: the sidebar's list of what differs on the sheet at hand. */
#pragma once

#include "ortho-comparer.h"

#define ORTHO_TYPE_CHANGES_PANEL (ortho_changes_panel_get_type ())
G_DECLARE_FINAL_TYPE (OrthoChangesPanel, ortho_changes_panel, ORTHO, CHANGES_PANEL, AdwBin)

GtkWidget *ortho_changes_panel_new (OrthoComparer *comparer);
