/* The canvas's named actions, with their keys and their places in the menu. */
#include "ortho-canvas-private.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  IN_ZOOM,
  IN_HISTORY,
  IN_PAN,
  IN_TURN,
  IN_SHEETS,
  IN_SPLIT,
  IN_CELLS,
  IN_SHOW,
  IN_SCREENSHOT,
  N_SECTIONS,
  IN_NO_MENU = N_SECTIONS,
} Section;

typedef struct Command Command;

struct Command
{
  const char *name;
  const char *title;
  Section section;
  const char *keys[4]; /* the first is shown in the menu */
  void (*run) (OrthoCanvas *self, const Command *command);
  OrthoPoint amount; /* its meaning is up to @run */
};

static const char *const split_names[] = { "none", "side-by-side", "stacked", "four" };

static OrthoPoint
middle_of_active_cell (OrthoCanvas *self)
{
  return ortho_point_scale (self->active->public.camera.viewport, 0.5);
}

static void
zoom (OrthoCanvas *self, const Command *command)
{
  OrthoCamera camera = ortho_canvas_begin_move (self);
  const OrthoPointer *pointer = &self->hand.pointer;

  ortho_camera_zoom_at (&camera,
                        pointer->by_keyboard ? pointer->pixel : middle_of_active_cell (self),
                        pow (self->zoom_factor, command->amount.x));
  ortho_canvas_set_camera (self, &camera);
}

static void
pan (OrthoCanvas *self, const Command *command)
{
  OrthoCamera camera = ortho_canvas_begin_move (self);

  ortho_camera_step (&camera, command->amount.x, command->amount.y);
  ortho_canvas_set_camera (self, &camera);
}

static void
turn (OrthoCanvas *self, const Command *command)
{
  OrthoCamera camera = ortho_canvas_begin_move (self);

  ortho_camera_turn (&camera, command->amount.x * ORTHO_DEGREE);
  ortho_canvas_set_camera (self, &camera);
}

static void
turn_upright (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_land (self);

  OrthoCamera camera = self->active->public.camera;

  if (camera.angle == 0)
    return;
  camera.angle = 0;
  ortho_canvas_fly_to (self, &camera);
}

static void
fit (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_fit (self);
}

static void
go_to (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_ask_for_coordinates (self);
}

static void
step_history (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_step_history (self, command->amount.x > 0);
}

/* The sheet of the canvas's drawing that lies @step tabs from the active cell's, or NULL. */
static const OrthoSheet *
find_neighbour (OrthoCanvas *self, int step)
{
  const OrthoSheet *shown = self->active->public.sheet;

  if (!self->visibility || !shown)
    return NULL;

  const OrthoScene *scene = ortho_visibility_get_scene (self->visibility);
  const OrthoSheet *own =
      self->active->has_content ? ortho_scene_find_sheet (scene, shown->layout->name) : shown;
  gssize index = (own ? own - scene->sheets : 0) + step;

  return index >= 0 && (gsize) index < scene->n_sheets ? &scene->sheets[index] : NULL;
}

static void
step_sheet (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_set_sheet (self, find_neighbour (self, (int) command->amount.x));
}

static void
toggle_divider (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_set_split (self, self->split.kind ^ (OrthoSplitKind) command->amount.x);
}

static void
next_cell (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_cancel_drag (self);
  ortho_canvas_activate_cell (self,
                              (self->active->public.index + 1) % ortho_split_count (&self->split));
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
toggle_property (OrthoCanvas *self, const Command *command)
{
  gboolean on;

  g_object_get (self, command->name, &on, NULL);
  g_object_set (self, command->name, !on, NULL);
}

static void
toggle_pointer (OrthoCanvas *self, const Command *command)
{
  OrthoPoint middle = middle_of_active_cell (self);

  ortho_canvas_cancel_drag (self);
  ortho_canvas_place_pointer (self, self->hand.pointer.by_keyboard ? NULL : &middle);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
choose_tag (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_ask_for_label_tag (self);
}

static void
copy_screenshot (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_copy_screenshot (self);
}

static void
save_screenshot (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_save_screenshot (self);
}

static void
show_menu (OrthoCanvas *self, const Command *command)
{
  ortho_canvas_show_menu (self, ortho_box_center (self->active->public.box));
}

static const Command commands[] = {
  { "zoom-in", N_ ("Zoom _In"), IN_ZOOM, { "plus", "equal", "<Control>plus" }, zoom, { 1 } },
  { "zoom-out", N_ ("Zoom _Out"), IN_ZOOM, { "minus", "<Control>minus" }, zoom, { -1 } },
  { "fit", N_ ("_Fit Drawing"), IN_ZOOM, { "f", "Home", "<Control>0" }, fit },
  { "go-to", N_ ("_Go to Coordinates…"), IN_ZOOM, { "<Control>g" }, go_to },
  { "previous-view", N_ ("_Previous View"), IN_HISTORY, { "<Alt>Left" }, step_history, { -1 } },
  { "next-view", N_ ("_Next View"), IN_HISTORY, { "<Alt>Right" }, step_history, { 1 } },
  { "previous-sheet", N_ ("Previous Sheet"), IN_SHEETS, { "Page_Up" }, step_sheet, { -1 } },
  { "next-sheet", N_ ("Next Sheet"), IN_SHEETS, { "Page_Down" }, step_sheet, { 1 } },
  { "pan-left", N_ ("Pan _Left"), IN_PAN, { "a", "Left" }, pan, { -1, 0 } },
  { "pan-right", N_ ("Pan _Right"), IN_PAN, { "d", "Right" }, pan, { 1, 0 } },
  { "pan-up", N_ ("Pan _Up"), IN_PAN, { "w", "Up" }, pan, { 0, 1 } },
  { "pan-down", N_ ("Pan _Down"), IN_PAN, { "s", "Down" }, pan, { 0, -1 } },
  { "turn-left", N_ ("Turn 1° Left"), IN_TURN, { "q" }, turn, { 1 } },
  { "turn-right", N_ ("Turn 1° Right"), IN_TURN, { "e" }, turn, { -1 } },
  { "turn-left-far", N_ ("Turn 15° Left"), IN_TURN, { "<Shift>q" }, turn, { 15 } },
  { "turn-right-far", N_ ("Turn 15° Right"), IN_TURN, { "<Shift>e" }, turn, { -15 } },
  { "upright", N_ ("Turn Upright"), IN_TURN, { "r" }, turn_upright },
  { "split-side-by-side",
    N_ ("_Side by Side"),
    IN_SPLIT,
    { "<Control>backslash" },
    toggle_divider,
    { ORTHO_SPLIT_SIDE_BY_SIDE } },
  { "split-stacked",
    N_ ("_Above and Below"),
    IN_SPLIT,
    { "<Control><Shift>backslash", "<Control>bar" },
    toggle_divider,
    { ORTHO_SPLIT_STACKED } },
  { "linked", N_ ("_Link the Views"), IN_CELLS, { NULL }, toggle_property },
  { "next-cell", N_ ("_Next Cell"), IN_CELLS, { "F6" }, next_cell },
  { "show-grid", N_ ("G_rid"), IN_SHOW, { "g" }, toggle_property },
  { "show-lineweights", N_ ("Line_weights"), IN_SHOW, { NULL }, toggle_property },
  { "keyboard-pointer", N_ ("_Keyboard Pointer"), IN_SHOW, { "k", "space" }, toggle_pointer },
  { "show-labels", N_ ("Block _Labels"), IN_SHOW, { "l" }, toggle_property },
  { "choose-label-tag", N_ ("Label _Blocks By…"), IN_SHOW, { "<Shift>l" }, choose_tag },
  { "copy-screenshot",
    N_ ("_Copy Screenshot"),
    IN_SCREENSHOT,
    { "<Control><Shift>c" },
    copy_screenshot },
  { "save-screenshot",
    N_ ("S_ave Screenshot…"),
    IN_SCREENSHOT,
    { "<Control><Shift>s" },
    save_screenshot },
  { "show-menu", NULL, IN_NO_MENU, { "Menu", "<Shift>F10" }, show_menu },
};

static void
on_activate (GSimpleAction *action, GVariant *parameter, OrthoCanvas *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, g_action_get_name (G_ACTION (action))))
      commands[i].run (self, &commands[i]);
}

static void
on_split (GSimpleAction *action, GVariant *name, OrthoCanvas *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (split_names); i++)
    if (g_str_equal (split_names[i], g_variant_get_string (name, NULL)))
      ortho_canvas_set_split (self, i);
}

static bool
is_switch (const Command *command)
{
  return command->run == toggle_property || command->run == toggle_divider
         || command->run == toggle_pointer;
}

static bool
is_on (OrthoCanvas *self, const Command *command)
{
  gboolean on = self->hand.pointer.by_keyboard;

  if (command->run == toggle_divider)
    return self->split.kind & (OrthoSplitKind) command->amount.x;
  if (command->run == toggle_property)
    g_object_get (self, command->name, &on, NULL);
  return on;
}

static bool
is_enabled (OrthoCanvas *self, const Command *command)
{
  const OrthoHistory *history = &self->active->journey.history;

  if (command->run == step_history)
    return command->amount.x > 0 ? history->n_after : history->n_before;
  if (command->run == step_sheet)
    return find_neighbour (self, (int) command->amount.x);
  if (command->run == choose_tag)
    return self->active->public.sheet;
  return command->section != IN_CELLS || self->split.kind != ORTHO_SPLIT_NONE;
}

static GSimpleAction *
find_action (OrthoCanvas *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

void
ortho_canvas_update_actions (OrthoCanvas *self)
{
  for (const Command *command = commands; command < commands + G_N_ELEMENTS (commands); command++)
    {
      GSimpleAction *action = find_action (self, command->name);

      g_simple_action_set_enabled (action, is_enabled (self, command));
      if (is_switch (command))
        g_simple_action_set_state (action, g_variant_new_boolean (is_on (self, command)));
    }
  g_simple_action_set_state (find_action (self, "split"),
                             g_variant_new_string (split_names[self->split.kind]));
}

/* Takes @action. The window may hold the group for longer than the canvas lives. */
static void
add_action (OrthoCanvas *self, GSimpleAction *action, const char *signal, GCallback callback)
{
  g_signal_connect_object (action, signal, callback, self, G_CONNECT_DEFAULT);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
  g_object_unref (action);
}

void
ortho_canvas_init_actions (OrthoCanvas *self)
{
  self->actions = g_simple_action_group_new ();
  for (const Command *command = commands; command < commands + G_N_ELEMENTS (commands); command++)
    {
      g_autofree char *name = g_strconcat ("canvas.", command->name, NULL);

      add_action (self,
                  is_switch (command) ? g_simple_action_new_stateful (command->name, NULL,
                                                                      g_variant_new_boolean (false))
                                      : g_simple_action_new (command->name, NULL),
                  "activate", G_CALLBACK (on_activate));
      for (const char *const *key = command->keys; *key; key++)
        ortho_canvas_add_key (self, *key, name);
    }
  add_action (self,
              g_simple_action_new_stateful ("split", G_VARIANT_TYPE_STRING,
                                            g_variant_new_string (split_names[0])),
              "change-state", G_CALLBACK (on_split));
  ortho_canvas_update_actions (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas", G_ACTION_GROUP (self->actions));
}

void
ortho_canvas_clear_actions (OrthoCanvas *self)
{
  g_clear_object (&self->actions);
  g_clear_object (&self->menu);
}

GActionGroup *
ortho_canvas_get_actions (OrthoCanvas *self)
{
  return G_ACTION_GROUP (self->actions);
}

static void
append_section (GMenu *menu, Section section)
{
  g_autoptr (GMenu) items = g_menu_new ();

  for (const Command *command = commands; command < commands + G_N_ELEMENTS (commands); command++)
    if (command->section == section)
      {
        g_autofree char *name = g_strconcat ("canvas.", command->name, NULL);
        g_autoptr (GMenuItem) item = g_menu_item_new (_ (command->title), name);

        if (command->keys[0])
          g_menu_item_set_attribute (item, "accel", "s", command->keys[0]);
        g_menu_append_item (items, item);
      }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (items));
}

static void
append_submenu (GMenu *menu, const char *title, Section first, Section second)
{
  g_autoptr (GMenu) submenu = g_menu_new ();

  append_section (submenu, first);
  append_section (submenu, second);
  g_menu_append_submenu (menu, title, G_MENU_MODEL (submenu));
}

GMenuModel *
ortho_canvas_get_menu (OrthoCanvas *self)
{
  if (!self->menu)
    {
      g_autoptr (GMenu) submenus = g_menu_new ();

      append_submenu (submenus, _ ("Pan and _Turn"), IN_PAN, IN_TURN);
      append_submenu (submenus, _ ("Back and Fort_h"), IN_HISTORY, IN_SHEETS);
      append_submenu (submenus, _ ("_Split"), IN_SPLIT, IN_CELLS);
      self->menu = g_menu_new ();
      append_section (self->menu, IN_ZOOM);
      g_menu_append_section (self->menu, NULL, G_MENU_MODEL (submenus));
      append_section (self->menu, IN_SHOW);
      append_section (self->menu, IN_SCREENSHOT);
    }
  return G_MENU_MODEL (self->menu);
}

void
ortho_canvas_show_menu (OrthoCanvas *self, OrthoPoint pixel)
{
  if (!self->context_menu)
    {
      self->context_menu = gtk_popover_menu_new_from_model (ortho_canvas_get_menu (self));
      g_object_set (self->context_menu, "has-arrow", false, "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (self->context_menu, GTK_WIDGET (self));
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->context_menu),
                               &(GdkRectangle){ (int) pixel.x, (int) pixel.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->context_menu));
}
