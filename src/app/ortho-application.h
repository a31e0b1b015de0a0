/* ortho-application.h: the one instance, its command line, and what all windows share. */
#pragma once

#include <adwaita.h>

#define ORTHO_RESOURCES "/io/github/orthoscope/Orthoscope"

#define ORTHO_TYPE_APPLICATION (ortho_application_get_type ())
G_DECLARE_FINAL_TYPE (OrthoApplication, ortho_application, ORTHO, APPLICATION, AdwApplication)

GApplication *ortho_application_new (void);

/* Borrowed from the running application. */
GSettings *ortho_get_settings (void);
