/* The pointer, be it the mouse or the keyboard's, and the tool that it drives. */
#include "ortho-canvas-private.h"
#include "ortho-compass.h"

static OrthoHeldTool
tool_in_hand (const OrthoCanvas *self)
{
  static const OrthoTool no_tool = { 0 };
  OrthoHeldTool held = self->hand.chosen.tool ? self->hand.chosen : self->hand.fallback;

  return held.tool ? held : (OrthoHeldTool){ &no_tool };
}

const OrthoPointer *
ortho_canvas_get_pointer (OrthoCanvas *self)
{
  return self->hand.pointer.cell ? &self->hand.pointer : NULL;
}

static const char *
choose_cursor (OrthoCanvas *self)
{
  static const char *const resizing[] = { [ORTHO_SPLIT_SIDE_BY_SIDE] = "col-resize",
                                          [ORTHO_SPLIT_STACKED] = "row-resize",
                                          [ORTHO_SPLIT_FOUR] = "move" };
  const OrthoPointer *pointer = &self->hand.pointer;
  OrthoDragKind drag = self->drag.kind;
  OrthoSplitKind dividers = ortho_split_dividers_at (&self->split, self->hand.mouse);

  if (drag == ORTHO_DRAG_PAN)
    return "grabbing";
  if (drag == ORTHO_DRAG_ZOOM_BOX)
    return "zoom-in";
  if (drag == ORTHO_DRAG_DIVIDER)
    return resizing[self->drag.dividers];
  if (drag == ORTHO_DRAG_NONE && dividers)
    return resizing[dividers];
  if (drag == ORTHO_DRAG_NONE && pointer->cell
      && ortho_compass_contains (&pointer->cell->camera, pointer->pixel))
    return "pointer";
  return tool_in_hand (self).tool->cursor;
}

void
ortho_canvas_update_cursor (OrthoCanvas *self)
{
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self));
  const char *name = choose_cursor (self);

  if (g_strcmp0 (name, cursor ? gdk_cursor_get_name (cursor) : NULL) != 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
}

static void
deliver_hover (OrthoCanvas *self)
{
  OrthoHeldTool held = tool_in_hand (self);
  const OrthoPointer *pointer = ortho_canvas_get_pointer (self);

  if (!self->hand.hover_tick)
    return;
  gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->hand.hover_tick);
  self->hand.hover_tick = 0;

  if (self->hand.dragging)
    {
      if (held.tool->drag_update && pointer)
        held.tool->drag_update (pointer, held.data);
    }
  else if (held.tool->hover && self->drag.kind <= ORTHO_DRAG_PRESSED)
    held.tool->hover (pointer, held.data);
  g_signal_emit_by_name (self, "pointer-changed");
}

static gboolean
on_hover_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  deliver_hover (ORTHO_CANVAS (widget));
  return G_SOURCE_REMOVE;
}

static void
queue_hover (OrthoCanvas *self)
{
  if (!self->hand.hover_tick && self->area)
    self->hand.hover_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), on_hover_tick, NULL, NULL);
}

void
ortho_canvas_refresh_pointer (OrthoCanvas *self)
{
  OrthoHand *hand = &self->hand;
  OrthoPointer *pointer = &hand->pointer;
  const OrthoCell *before = pointer->cell;

  if (pointer->by_keyboard)
    {
      OrthoPoint size = self->active->public.camera.viewport;

      pointer->cell = &self->active->public;
      pointer->pixel =
          ortho_point (CLAMP (pointer->pixel.x, 0, size.x), CLAMP (pointer->pixel.y, 0, size.y));
    }
  else if (self->drag.kind != ORTHO_DRAG_NONE)
    pointer->cell = &self->active->public;
  else
    pointer->cell = hand->mouse_inside
                        ? &self->cells[ortho_split_cell_at (&self->split, hand->mouse)].public
                        : NULL;

  if (pointer->cell)
    {
      if (!pointer->by_keyboard)
        pointer->pixel = ortho_cell_from_widget (pointer->cell, hand->mouse);
      pointer->point = ortho_camera_to_drawing (&pointer->cell->camera, pointer->pixel);
    }

  /* In a pan the same point stays under the pointer. */
  if ((!before && !pointer->cell) || self->drag.kind == ORTHO_DRAG_PAN)
    return;
  queue_hover (self);
  if (self->split.kind != ORTHO_SPLIT_NONE)
    ortho_canvas_redraw (self);
}

void
ortho_canvas_track_mouse (OrthoCanvas *self, const OrthoPoint *pixel, GdkModifierType modifiers)
{
  OrthoHand *hand = &self->hand;

  /* A mouse at rest is reported too, as when a dialog closes, and must not take over. */
  if (pixel && hand->pointer.by_keyboard && hand->mouse_inside
      && !ortho_point_equal (*pixel, hand->mouse))
    ortho_canvas_place_pointer (self, NULL);
  hand->mouse_inside = pixel != NULL;
  if (pixel)
    hand->mouse = *pixel;
  hand->pointer.modifiers = modifiers;
  ortho_canvas_refresh_pointer (self);
  ortho_canvas_update_cursor (self);
}

void
ortho_canvas_place_pointer (OrthoCanvas *self, const OrthoPoint *pixel)
{
  OrthoPointer *pointer = &self->hand.pointer;

  if (!pixel && !pointer->by_keyboard)
    return;
  if (pixel)
    pointer->pixel = *pixel;
  else
    ortho_canvas_tool_drag_end (self, false);
  pointer->by_keyboard = pixel != NULL;
  ortho_canvas_refresh_pointer (self);
  ortho_canvas_update_actions (self);
  ortho_canvas_describe_soon (self);
  ortho_canvas_redraw (self);
}

void
ortho_canvas_tool_click (OrthoCanvas *self, int count, GdkModifierType modifiers)
{
  self->hand.pointer.modifiers = modifiers;
  deliver_hover (self);

  OrthoHeldTool held = tool_in_hand (self);

  if (held.tool->click && self->hand.pointer.cell)
    held.tool->click (&self->hand.pointer, count, held.data);
}

bool
ortho_canvas_tool_drag_begin (OrthoCanvas *self, GdkModifierType modifiers)
{
  self->hand.pointer.modifiers = modifiers;
  deliver_hover (self);

  OrthoHeldTool held = tool_in_hand (self);

  self->hand.dragging = held.tool->drag_begin && self->hand.pointer.cell
                        && held.tool->drag_begin (&self->hand.pointer, held.data);
  return self->hand.dragging;
}

void
ortho_canvas_tool_drag_end (OrthoCanvas *self, bool finished)
{
  if (finished)
    deliver_hover (self);
  if (!self->hand.dragging)
    return;

  OrthoHeldTool held = tool_in_hand (self);

  self->hand.dragging = false;
  if (held.tool->drag_end)
    held.tool->drag_end (finished ? ortho_canvas_get_pointer (self) : NULL, held.data);
}

bool
ortho_canvas_tool_key (OrthoCanvas *self, guint keyval, GdkModifierType modifiers)
{
  deliver_hover (self);

  OrthoHeldTool held = tool_in_hand (self);

  return held.tool->key && held.tool->key (keyval, modifiers, held.data);
}

void
ortho_canvas_set_default_tool (OrthoCanvas *self, const OrthoTool *tool, gpointer data)
{
  if (!self->hand.chosen.tool)
    self->hand.dragging = false;
  self->hand.fallback = (OrthoHeldTool){ tool, data };
  ortho_canvas_update_cursor (self);
}

void
ortho_canvas_set_tool (OrthoCanvas *self, const OrthoTool *tool, gpointer data)
{
  OrthoHeldTool before = tool_in_hand (self);
  bool was_chosen = self->hand.chosen.tool != NULL;

  if (tool == self->hand.chosen.tool && (!tool || data == before.data))
    return;
  ortho_canvas_tool_drag_end (self, false);
  self->hand.chosen = (OrthoHeldTool){ tool, data };
  if (before.tool->hover)
    before.tool->hover (NULL, before.data);
  if (was_chosen && before.tool->leave)
    before.tool->leave (before.data);

  queue_hover (self);
  ortho_canvas_update_cursor (self);
  ortho_canvas_redraw (self);
  g_signal_emit_by_name (self, "tool-changed");
}

const OrthoTool *
ortho_canvas_get_tool (OrthoCanvas *self)
{
  return self->hand.chosen.tool;
}
