/* ortho-output.h: sends a printout to a printer or a file, and tells the page how that went. */
#pragma once

#include "ortho-export.h"
#include "ortho-page.h"

/* Opens the system's print dialog. Each page asks for its own paper. */
void ortho_output_print (OrthoPage *page, OrthoPrintout *printout);

/* Takes a reference to the options' inputs. */
void ortho_output_export (OrthoPage *page, OrthoPrintout *printout, GFile *target,
                          const OrthoExportOptions *options);
