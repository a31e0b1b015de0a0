/* ortho-recent.h: the drawings opened lately, and how each was left. A record is a dictionary, so
 * a release keeps the entries that it does not know. The schema describes them. */
#pragma once

#include <gio/gio.h>

/* An empty record for a drawing that is not among them. */
GVariantDict *ortho_recent_lookup (GSettings *settings, GFile *file);

/* Makes @file the latest, and leaves @record ended. */
void ortho_recent_store (GSettings *settings, GFile *file, GVariantDict *record);

/* GFiles, the latest first. */
GPtrArray *ortho_recent_list (GSettings *settings);
void ortho_recent_clear (GSettings *settings);

/* The last part of the file's name, as valid UTF-8 on one line. */
char *ortho_file_get_title (GFile *file);
