/* What a screen reader is told of the canvas: the view, the keyboard's pointer, the selection. */
#include "ortho-banner.h"
#include "ortho-canvas-private.h"
#include "ortho-grid.h"

#include <glib/gi18n-lib.h>

#define DELAY 300 /* ms: it is not told of every frame */

static void
describe (gpointer data)
{
  OrthoCanvas *self = data;
  const OrthoCell *cell = &self->active->public;
  const OrthoPointer *pointer = &self->hand.pointer;
  OrthoPoint point = pointer->by_keyboard ? pointer->point : cell->camera.center;
  double pixel = 1 / ortho_camera_scale (&cell->camera);
  g_autofree char *x = ortho_format_to_step (point.x, pixel);
  g_autofree char *y = ortho_format_to_step (point.y, pixel);
  g_autofree char *zoom = ortho_banner_format_zoom (ortho_cell_get_zoom (self->active));
  g_autofree char *angle = ortho_banner_format_angle (cell->camera.angle);
  g_autoptr (GPtrArray) sentences = g_ptr_array_new_null_terminated (5, g_free, true);

  self->describe_timeout = 0;
  if (self->split.kind != ORTHO_SPLIT_NONE)
    g_ptr_array_add (sentences, g_strdup_printf (_ ("Cell %u of %u."), cell->index + 1,
                                                 ortho_split_count (&self->split)));
  g_ptr_array_add (sentences, cell->sheet
                                  ? g_strdup_printf (_ ("Sheet %s."), cell->sheet->layout->name)
                                  : g_strdup (_ ("No drawing is open.")));
  g_ptr_array_add (sentences, g_strdup_printf (_ ("Zoom %s, angle %s."), zoom, angle));
  g_ptr_array_add (sentences, g_strdup_printf (pointer->by_keyboard ? _ ("Pointer at x %s, y %s.")
                                                                    : _ ("Centre at x %s, y %s."),
                                               x, y));
  if (self->selection)
    g_ptr_array_add (sentences, g_strdup (self->selection));

  g_autofree char *description = g_strjoinv (" ", (char **) sentences->pdata);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

void
ortho_canvas_describe_soon (OrthoCanvas *self)
{
  g_clear_handle_id (&self->describe_timeout, g_source_remove);
  if (self->area)
    self->describe_timeout = g_timeout_add_once (DELAY, describe, self);
}

void
ortho_canvas_describe_selection (OrthoCanvas *self, const char *text)
{
  g_free (self->selection);
  self->selection = g_strdup (text);
  ortho_canvas_describe_soon (self);
}
