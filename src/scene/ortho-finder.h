/* ortho-finder.h: finds the files that a drawing names, and only within given folder trees.
 * Any thread may use it. */
#pragma once

#include <glib.h>

typedef struct OrthoFinder OrthoFinder;

/* @folders is a NULL-terminated list of paths, or NULL. */
OrthoFinder *ortho_finder_new (const char *const *folders);
void ortho_finder_free (OrthoFinder *self);

/* The real path of the regular file that @stored means, or NULL. @stored may come from any system
 * and differ in case. Ever shorter tails of it are tried, each first in @beside (which may be
 * NULL) and then in the finder's folders. */
char *ortho_finder_find (OrthoFinder *self, const char *beside, const char *stored);

/* The last part of a path from any system. Points into @stored. */
const char *ortho_stored_path_name (const char *stored);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoFinder, ortho_finder_free)
