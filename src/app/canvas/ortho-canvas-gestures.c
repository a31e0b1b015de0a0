/* The mouse, the wheel, the touchpad and fingers. Whatever they touch becomes the active cell. */
#include "ortho-canvas-private.h"
#include "ortho-compass.h"

/* Pixels. */
#define DRAG_THRESHOLD 4
#define SMALLEST_ZOOM_BOX 8
#define PAN_PER_NOTCH 48
#define PAN_PER_TOUCHPAD_UNIT 2.5 /* as in GTK's scrolled windows */

/* No pinch is perfectly straight, so a twist starts only past this. */
#define TWIST_THRESHOLD (10 * ORTHO_DEGREE)

static GdkModifierType
modifiers_of (gpointer controller)
{
  return gtk_event_controller_get_current_event_state (controller)
         & gtk_accelerator_get_default_mod_mask ();
}

static OrthoPoint
in_active_cell (const OrthoCanvas *self, OrthoPoint pixel)
{
  return ortho_cell_from_widget (&self->active->public, pixel);
}

static void
activate_cell_at (OrthoCanvas *self, OrthoPoint pixel)
{
  ortho_canvas_activate_cell (self, ortho_split_cell_at (&self->split, pixel));
}

static void
on_motion (GtkEventController *controller, double x, double y, OrthoCanvas *self)
{
  if (self->drag.kind == ORTHO_DRAG_NONE)
    ortho_canvas_track_mouse (self, &(OrthoPoint){ x, y }, modifiers_of (controller));
}

static void
on_leave (OrthoCanvas *self)
{
  ortho_canvas_track_mouse (self, NULL, 0);
}

static gboolean
on_scroll (GtkEventControllerScroll *controller, double dx, double dy, OrthoCanvas *self)
{
  GdkDevice *device =
      gtk_event_controller_get_current_event_device (GTK_EVENT_CONTROLLER (controller));
  bool in_notches = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  bool by_touchpad =
      !in_notches || (device && gdk_device_get_source (device) == GDK_SOURCE_TOUCHPAD);
  bool pans = self->scroll_mode == ORTHO_SCROLL_PAN
              || (self->scroll_mode == ORTHO_SCROLL_AUTO && by_touchpad);
  double pixels = in_notches ? PAN_PER_NOTCH : PAN_PER_TOUCHPAD_UNIT;
  GdkModifierType modifiers = modifiers_of (controller);

  if (self->drag.kind == ORTHO_DRAG_NONE)
    activate_cell_at (self, self->hand.mouse);

  OrthoCamera camera = ortho_canvas_begin_move (self);

  if (modifiers & GDK_SHIFT_MASK && !by_touchpad)
    ortho_camera_drag (&camera, ortho_point (-(dx + dy) * pixels, 0));
  else if (dy == 0 || (pans && !(modifiers & GDK_CONTROL_MASK)))
    ortho_camera_drag (&camera, ortho_point (-dx * pixels, -dy * pixels));
  else
    {
      double notches = CLAMP (dy * pixels / PAN_PER_NOTCH, -100, 100);

      ortho_camera_zoom_at (&camera, in_active_cell (self, self->hand.mouse),
                            pow (self->zoom_factor, self->invert_zoom ? notches : -notches));
    }
  ortho_canvas_set_camera (self, &camera);
  return GDK_EVENT_STOP;
}

static void
on_pressed (OrthoCanvas *self, int n_presses)
{
  self->drag.n_presses = n_presses;
}

static void
on_drag_begin (GtkGesture *gesture, double x, double y, OrthoCanvas *self)
{
  OrthoDrag *drag = &self->drag;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  ortho_canvas_place_pointer (self, NULL);
  drag->start = drag->last = ortho_point (x, y);
  drag->button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  drag->dividers = drag->button == GDK_BUTTON_PRIMARY
                       ? ortho_split_dividers_at (&self->split, drag->start)
                       : ORTHO_SPLIT_NONE;
  if (!drag->dividers)
    activate_cell_at (self, drag->start);
  drag->kind = drag->dividers ? ORTHO_DRAG_DIVIDER : ORTHO_DRAG_PRESSED;
  ortho_canvas_track_mouse (self, &drag->start, modifiers_of (gesture));
}

static OrthoDragKind
choose_drag (OrthoCanvas *self, GdkModifierType modifiers)
{
  if (self->drag.button == GDK_BUTTON_SECONDARY)
    return ORTHO_DRAG_ZOOM_BOX;
  if (self->drag.button == GDK_BUTTON_PRIMARY && ortho_canvas_tool_drag_begin (self, modifiers))
    return ORTHO_DRAG_TOOL;
  return ORTHO_DRAG_PAN;
}

static void
on_drag_update (GtkGesture *gesture, double dx, double dy, OrthoCanvas *self)
{
  OrthoDrag *drag = &self->drag;
  OrthoPoint pixel = ortho_point_add (drag->start, ortho_point (dx, dy));

  if (drag->kind == ORTHO_DRAG_PRESSED)
    {
      if (ortho_point_distance (pixel, drag->start) < DRAG_THRESHOLD)
        return;
      drag->kind = choose_drag (self, modifiers_of (gesture));
    }

  if (drag->kind == ORTHO_DRAG_PAN)
    {
      OrthoCamera camera = ortho_canvas_begin_move (self);

      ortho_camera_drag (&camera, ortho_point_sub (pixel, drag->last));
      ortho_canvas_set_camera (self, &camera);
    }
  else if (drag->kind == ORTHO_DRAG_DIVIDER)
    ortho_canvas_move_dividers (self, drag->dividers, pixel);
  else if (drag->kind == ORTHO_DRAG_ZOOM_BOX)
    ortho_canvas_redraw (self);
  drag->last = pixel;
  ortho_canvas_track_mouse (self, &pixel, modifiers_of (gesture));
}

static void
click (OrthoCanvas *self, GdkModifierType modifiers)
{
  const OrthoDrag *drag = &self->drag;
  GtkWidget *widget = GTK_WIDGET (self);

  if (drag->button == GDK_BUTTON_PRIMARY
      && ortho_compass_contains (&self->active->public.camera, in_active_cell (self, drag->start)))
    gtk_widget_activate_action (widget, "canvas.upright", NULL);
  else if (drag->button == GDK_BUTTON_PRIMARY)
    ortho_canvas_tool_click (self, drag->n_presses, modifiers);
  else if (drag->button == GDK_BUTTON_SECONDARY)
    ortho_canvas_show_menu (self, drag->start);
  else if (drag->button == GDK_BUTTON_MIDDLE && drag->n_presses == 2)
    ortho_canvas_fit (self);
  else if (drag->button == 8 || drag->button == 9) /* under the thumb */
    ortho_canvas_step_history (self, drag->button == 9);
}

static void
zoom_to_box (OrthoCanvas *self)
{
  OrthoBox box = ortho_box_between (in_active_cell (self, self->drag.start),
                                    in_active_cell (self, self->drag.last));
  OrthoCamera camera = self->active->public.camera;

  if (ortho_box_span (box) < SMALLEST_ZOOM_BOX)
    return;
  ortho_camera_zoom_to_pixels (&camera, box);
  ortho_canvas_fly_to (self, &camera);
}

bool
ortho_canvas_cancel_drag (OrthoCanvas *self)
{
  bool had_drag = self->drag.kind != ORTHO_DRAG_NONE || self->hand.dragging;

  if (self->drag.kind == ORTHO_DRAG_ZOOM_BOX)
    ortho_canvas_redraw (self);
  self->drag.kind = ORTHO_DRAG_NONE;
  ortho_canvas_tool_drag_end (self, false);
  ortho_canvas_update_cursor (self);
  return had_drag;
}

static void
on_drag_end (GtkGesture *gesture, double dx, double dy, OrthoCanvas *self)
{
  if (self->drag.kind == ORTHO_DRAG_PRESSED)
    click (self, modifiers_of (gesture));
  else if (self->drag.kind == ORTHO_DRAG_ZOOM_BOX)
    zoom_to_box (self);
  else if (self->drag.kind == ORTHO_DRAG_TOOL)
    ortho_canvas_tool_drag_end (self, true);
  else if (self->drag.kind == ORTHO_DRAG_NONE)
    return;
  ortho_canvas_cancel_drag (self);
  ortho_canvas_refresh_pointer (self);
}

static OrthoPoint
center_of (GtkGesture *gesture)
{
  OrthoPoint center = { 0 };

  gtk_gesture_get_bounding_box_center (gesture, &center.x, &center.y);
  return center;
}

static void
on_pinch_begin (GtkGesture *gesture, GdkEventSequence *sequence, OrthoCanvas *self)
{
  ortho_canvas_cancel_drag (self);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  self->drag.pinch_center = center_of (gesture);
  self->drag.pinch_scale = 1;
  self->drag.twisting = false;
  activate_cell_at (self, self->drag.pinch_center);
}

static void
on_pinch (GtkGesture *gesture, double scale, OrthoCanvas *self)
{
  OrthoPoint center = center_of (gesture);

  if (!isnormal (scale))
    return;

  OrthoCamera camera = ortho_canvas_begin_move (self);

  ortho_camera_drag (&camera, ortho_point_sub (center, self->drag.pinch_center));
  ortho_camera_zoom_at (&camera, in_active_cell (self, center), scale / self->drag.pinch_scale);
  self->drag.pinch_center = center;
  self->drag.pinch_scale = scale;
  ortho_canvas_set_camera (self, &camera);
}

/* @twist is clockwise, since the gesture began. */
static void
on_twist (GtkGesture *gesture, double angle, double twist, OrthoCanvas *self)
{
  if (self->drag.twisting)
    {
      OrthoCamera camera = ortho_canvas_begin_move (self);

      ortho_camera_turn_at (&camera, in_active_cell (self, center_of (gesture)),
                            self->drag.twist - twist);
      ortho_canvas_set_camera (self, &camera);
    }
  self->drag.twisting |= fabs (remainder (twist, ORTHO_TAU)) > TWIST_THRESHOLD;
  self->drag.twist = twist;
}

static gpointer
add (OrthoCanvas *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
ortho_canvas_init_gestures (OrthoCanvas *self)
{
  GtkEventController *motion = add (self, gtk_event_controller_motion_new ());
  GtkEventController *scroll =
      add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  GtkGestureSingle *press = add (self, gtk_gesture_click_new ());
  GtkGestureSingle *drag = add (self, gtk_gesture_drag_new ());
  GtkGesture *pinch = add (self, gtk_gesture_zoom_new ());
  GtkGesture *twist = add (self, gtk_gesture_rotate_new ());

  gtk_gesture_single_set_button (press, 0);
  gtk_gesture_single_set_button (drag, 0);
  gtk_gesture_group (twist, pinch);

  g_signal_connect (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (press, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (ortho_canvas_cancel_drag), self);
  g_signal_connect (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect (twist, "angle-changed", G_CALLBACK (on_twist), self);
}
