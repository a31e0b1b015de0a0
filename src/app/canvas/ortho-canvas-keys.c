/* Keys. Each goes first to the tool, then to the keyboard's pointer, then to the actions. */
#include "ortho-canvas-private.h"

/* Pixels for each press of an arrow. */
#define POINTER_STEP 10
#define POINTER_LONG_STEP 60

#define LAST_LATIN_CHARACTER 0x24f

typedef struct
{
  guint keyval;
  GdkModifierType modifiers;
  char *action;
} Binding;

static void
binding_clear (gpointer data)
{
  g_free (((Binding *) data)->action);
}

void
ortho_canvas_add_key (OrthoCanvas *self, const char *accelerator, const char *action)
{
  Binding binding = { 0 };
  bool valid = gtk_accelerator_parse (accelerator, &binding.keyval, &binding.modifiers);

  g_return_if_fail (valid);
  binding.action = g_strdup (action);
  g_array_prepend_val (self->keys, binding);
}

static bool
is_latin (guint keyval)
{
  return gdk_keyval_to_unicode (keyval) <= LAST_LATIN_CHARACTER;
}

/* In a layout of another script, keys count as those in their places on a US keyboard. That
 * goes for all the letters' places, since Greek and Hebrew have punctuation in some. */
static guint
read_latin_key (GdkEvent *event)
{
  /* On X11 and Wayland alike, a key code is the kernel's number for that place, plus 8. */
  static const char us_keys[] = "1234567890-=\0\0qwertyuiop[]\0\0asdfghjkl;'`\0\\zxcvbnm";
  const guint keycode_of_1 = 10, keycode_of_a = 38;
  guint place = gdk_key_event_get_keycode (event) - keycode_of_1;
  guint keyval = gdk_key_event_get_keyval (event), in_place_of_a = GDK_KEY_a;
  guchar us_key = place < sizeof us_keys ? us_keys[place] : 0;

  gdk_display_translate_key (gdk_event_get_display (event), keycode_of_a, 0,
                             gdk_key_event_get_layout (event), &in_place_of_a, NULL, NULL, NULL);
  if (us_key && !is_latin (g_ascii_isalpha (us_key) ? in_place_of_a : keyval))
    return us_key;
  return gdk_keyval_to_lower (keyval);
}

static guint
leave_keypad (guint keyval)
{
  static const guint twins[][2] = {
    { GDK_KEY_KP_Left, GDK_KEY_Left },       { GDK_KEY_KP_Right, GDK_KEY_Right },
    { GDK_KEY_KP_Up, GDK_KEY_Up },           { GDK_KEY_KP_Down, GDK_KEY_Down },
    { GDK_KEY_KP_Add, GDK_KEY_plus },        { GDK_KEY_KP_Subtract, GDK_KEY_minus },
    { GDK_KEY_KP_Home, GDK_KEY_Home },       { GDK_KEY_KP_Enter, GDK_KEY_Return },
    { GDK_KEY_KP_Page_Up, GDK_KEY_Page_Up }, { GDK_KEY_KP_Page_Down, GDK_KEY_Page_Down },
  };

  for (guint i = 0; i < G_N_ELEMENTS (twins); i++)
    if (keyval == twins[i][0])
      return twins[i][1];
  return keyval;
}

static bool
activate_binding (OrthoCanvas *self, guint keyval, GdkModifierType modifiers)
{
  for (guint i = 0; i < self->keys->len; i++)
    {
      const Binding *binding = &g_array_index (self->keys, Binding, i);
      g_autofree char *name = NULL;
      g_autoptr (GVariant) target = NULL;

      if (binding->keyval == keyval && binding->modifiers == modifiers
          && g_action_parse_detailed_name (binding->action, &name, &target, NULL)
          && gtk_widget_activate_action_variant (GTK_WIDGET (self), name, target))
        return true;
    }
  return false;
}

/* At the edge of the cell the drawing moves instead. */
static void
move_pointer (OrthoCanvas *self, OrthoPoint direction, GdkModifierType modifiers)
{
  double step = modifiers & GDK_CONTROL_MASK ? 1
                : modifiers & GDK_SHIFT_MASK ? POINTER_LONG_STEP
                                             : POINTER_STEP;
  OrthoPoint pixel = ortho_point_step (self->hand.pointer.pixel, direction, step);

  if (ortho_box_contains (ortho_camera_pixel_box (&self->active->public.camera), pixel))
    ortho_canvas_place_pointer (self, &pixel);
  else
    {
      OrthoCamera camera = ortho_canvas_begin_move (self);

      ortho_camera_drag (&camera, ortho_point_scale (direction, -step));
      ortho_canvas_set_camera (self, &camera);
    }
}

static void
press_pointer (OrthoCanvas *self, GdkModifierType modifiers)
{
  ortho_canvas_land (self);
  if (self->hand.dragging)
    ortho_canvas_tool_drag_end (self, true);
  else if (modifiers & GDK_CONTROL_MASK)
    ortho_canvas_tool_drag_begin (self, GDK_SHIFT_MASK);
  else
    ortho_canvas_tool_click (self, 1, modifiers);
}

static bool
drive_pointer (OrthoCanvas *self, guint keyval, GdkModifierType modifiers)
{
  OrthoPoint direction = { (keyval == GDK_KEY_Right) - (keyval == GDK_KEY_Left),
                           (keyval == GDK_KEY_Down) - (keyval == GDK_KEY_Up) };

  if (!self->hand.pointer.by_keyboard || modifiers & GDK_ALT_MASK)
    return false;
  if (keyval == GDK_KEY_space || keyval == GDK_KEY_Return)
    press_pointer (self, modifiers);
  else if (direction.x != 0 || direction.y != 0)
    move_pointer (self, direction, modifiers);
  else
    return false;
  return true;
}

/* Each press lets go of one thing. */
static bool
escape (OrthoCanvas *self)
{
  if (ortho_canvas_get_tool (self))
    ortho_canvas_set_tool (self, NULL, NULL);
  else if (self->hand.pointer.by_keyboard)
    ortho_canvas_place_pointer (self, NULL);
  else
    return false;
  return true;
}

static gboolean
on_key_pressed (GtkEventController *controller, guint typed, guint keycode, GdkModifierType state,
                OrthoCanvas *self)
{
  guint keyval =
      leave_keypad (read_latin_key (gtk_event_controller_get_current_event (controller)));
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();

  if (keyval == GDK_KEY_Escape)
    return ortho_canvas_cancel_drag (self) || ortho_canvas_tool_key (self, keyval, modifiers)
           || escape (self);
  if (ortho_canvas_tool_key (self, keyval, modifiers) || drive_pointer (self, keyval, modifiers)
      || activate_binding (self, keyval, modifiers))
    return true;

  /* Some layouts need Shift for a sign such as +. */
  return modifiers & GDK_SHIFT_MASK && g_unichar_ispunct (gdk_keyval_to_unicode (keyval))
         && activate_binding (self, keyval, modifiers & ~GDK_SHIFT_MASK);
}

void
ortho_canvas_init_keys (OrthoCanvas *self)
{
  GtkEventController *controller = gtk_event_controller_key_new ();

  self->keys = g_array_new (false, false, sizeof (Binding));
  g_array_set_clear_func (self->keys, binding_clear);
  g_signal_connect (controller, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}
