#include "ortho-box-tool.h"

#include <glib/gi18n-lib.h>

/* Pixels on each side; anything less was a slip. */
#define LEAST_BOX 4

#define NOTICE "box"

typedef struct
{
  OrthoPage *page;
  OrthoCanvas *canvas;
  OrthoBoxFunc done;
  gpointer data;
  const OrthoCell *cell; /* NULL until the first corner is set */
  OrthoPoint corners[2];
  bool complete;
} Picker;

static OrthoBox
box_in_pixels (const Picker *self)
{
  return ortho_box_between (ortho_camera_to_pixel (&self->cell->camera, self->corners[0]),
                            ortho_camera_to_pixel (&self->cell->camera, self->corners[1]));
}

static void
draw (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  Picker *self = data;
  OrthoRgba accent = ortho_overlay_get_palette (overlay)->accent;

  if (cell == self->cell)
    ortho_overlay_pixel_box (
        overlay,
        ortho_box_intersection (box_in_pixels (self),
                                ortho_box_grow (ortho_camera_pixel_box (&cell->camera), 4)),
        0, ortho_rgba_with_alpha (accent, 0.15), (OrthoPen){ accent, 1 });
}

static void
follow (const OrthoPointer *pointer, gpointer data)
{
  Picker *self = data;

  if (!pointer || pointer->cell != self->cell)
    return;
  self->corners[1] = pointer->point;
  ortho_canvas_redraw (self->canvas);
}

static bool
begin (const OrthoPointer *pointer, gpointer data)
{
  Picker *self = data;

  self->cell = pointer->cell;
  self->corners[0] = self->corners[1] = pointer->point;
  return true;
}

static void
end (const OrthoPointer *pointer, gpointer data)
{
  Picker *self = data;

  follow (pointer, self);
  if (pointer && self->cell)
    {
      OrthoPoint size = ortho_box_size (box_in_pixels (self));

      self->complete = MIN (size.x, size.y) >= LEAST_BOX;
    }
  if (self->complete)
    ortho_canvas_set_tool (self->canvas, NULL, NULL);
  else
    self->cell = NULL;
}

static void
click (const OrthoPointer *pointer, int count, gpointer data)
{
  if (((Picker *) data)->cell)
    end (pointer, data);
  else
    begin (pointer, data);
}

static void
leave (gpointer data)
{
  g_autofree Picker *self = data;

  ortho_canvas_remove_overlay (self->canvas, draw, self);
  ortho_page_withdraw_notice (self->page, NOTICE);
  g_signal_handlers_disconnect_by_data (self->page, self);
  if (self->complete)
    {
      OrthoTransform turn = ortho_camera_rotation (&self->cell->camera);
      OrthoBox box = ortho_box_between (ortho_transform_point (&turn, self->corners[0]),
                                        ortho_transform_point (&turn, self->corners[1]));

      self->done (&box, self->cell->camera.angle, self->data);
    }
  else
    self->done (NULL, 0, self->data);
}

static void
on_closing (Picker *self)
{
  ortho_canvas_set_tool (self->canvas, NULL, NULL);
}

void
ortho_pick_box (OrthoPage *page, OrthoBoxFunc done, gpointer data)
{
  static const OrthoTool tool = { .cursor = "crosshair",
                                  .hover = follow,
                                  .click = click,
                                  .drag_begin = begin,
                                  .drag_update = follow,
                                  .drag_end = end,
                                  .leave = leave };
  Picker *self = g_new (Picker, 1);

  *self = (Picker){ page, ortho_page_get_canvas (page), done, data };
  ortho_canvas_set_tool (self->canvas, NULL, NULL);
  ortho_canvas_set_tool (self->canvas, &tool, self);
  ortho_canvas_add_overlay (self->canvas, draw, self);
  g_signal_connect_swapped (page, "closing", G_CALLBACK (on_closing), self);
  ortho_page_show_notice (page, NOTICE, _ ("Drag a box, or click two of its corners"), NULL, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}
