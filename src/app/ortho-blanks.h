/* ortho-blanks.h: a list model of so many blank objects, for rows that are known by their position
 * alone. */
#pragma once

#include <gio/gio.h>

#define ORTHO_TYPE_BLANKS (ortho_blanks_get_type ())
G_DECLARE_FINAL_TYPE (OrthoBlanks, ortho_blanks, ORTHO, BLANKS, GObject)

struct _OrthoBlanks
{
  GObject parent_instance;
  guint count; /* whoever changes it says so with g_list_model_items_changed() */
};
