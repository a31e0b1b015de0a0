/* The real window, worked with real wheel, key and button events, and judged by its pixels. */
#include "ortho-desktop.h"
#include "ortho-test.h"

#define MAGENTA 0xff00ff
#define LABEL_TEXT 0xf2f4f7
#define ACCENT 0x62a0ea

/* 100 units square, with a magenta patch, and a green block that has an invisible attribute. */
#define PATCH ((OrthoPoint){ 70, 60 })
#define PUMP ((OrthoBox){ 20, 20, 30, 30 })
static const char drawing[] = "BLOCK 2='site$0$CIRCULATION PUMP'\n"
                              "SOLID 62=3 10=0,0 11=10,0 12=0,10 13=10,10\n"
                              "ENDBLK\n"
                              "SOLID 62=1 10=0,0 11=2,0 12=0,2 13=2,2\n"
                              "SOLID 62=1 10=98,98 11=100,98 12=98,100 13=100,100\n"
                              "SOLID 62=6 10=68,58 11=72,58 12=68,62 13=72,62\n"
                              "INSERT 66=1 2='site$0$CIRCULATION PUMP' 10=20,20\n"
                              "ATTRIB 2=NO 1=17 70=1 10=20,20 40=1\n"
                              "SEQEND\n"
                              "CIRCLE 67=1 62=4 10=100,100 40=50\n";

typedef struct
{
  OrthoPage *page;
  OrthoCanvas *canvas;
} Fixture;

static const OrthoCell *
active (const Fixture *fixture)
{
  return ortho_canvas_get_active_cell (fixture->canvas);
}

static OrthoPoint
on_screen (const Fixture *fixture, const OrthoCell *cell, OrthoPoint pixel)
{
  GtkWidget *widget = GTK_WIDGET (fixture->canvas);
  OrthoPoint place, frame;

  g_assert_true (gtk_widget_translate_coordinates (
      widget, GTK_WIDGET (gtk_widget_get_root (widget)), cell->box.x0 + pixel.x,
      cell->box.y0 + pixel.y, &place.x, &place.y));
  gtk_native_get_surface_transform (gtk_widget_get_native (widget), &frame.x, &frame.y);
  return ortho_point (round (frame.x + place.x), round (frame.y + place.y));
}

static guint
count_in (const Fixture *fixture, const OrthoCell *cell, OrthoBox box, guint32 rgb)
{
  return ortho_desktop_count_pixels (
      ortho_box_between (on_screen (fixture, cell, ortho_box_corner (box, 0)),
                         on_screen (fixture, cell, ortho_box_corner (box, 2))),
      rgb);
}

/* Whether the patch is a square of @side about @pixel of the active cell, and nowhere else. */
static bool
shows_patch (const Fixture *fixture, OrthoPoint pixel, double side)
{
  const OrthoCell *cell = active (fixture);
  guint near = count_in (fixture, cell,
                         ortho_box_grow (ortho_box_between (pixel, pixel), side / 2 + 2), MAGENTA);

  return fabs (sqrt (near) - side) < 2
         && near == count_in (fixture, cell, ortho_camera_pixel_box (&cell->camera), MAGENTA);
}

static OrthoPoint
middle (const Fixture *fixture)
{
  return ortho_point_scale (active (fixture)->camera.viewport, 0.5);
}

/* Pixels to the unit when fitted, which leaves room for the banner. */
static double
fitted_scale (const Fixture *fixture)
{
  OrthoPoint half = middle (fixture);

  return (1 - CLAMP (40 / half.y, 0.1, 0.24)) * 2 * MIN (half.x, half.y) / 100;
}

static OrthoPoint
fitted_patch (const Fixture *fixture)
{
  return ortho_point_step (middle (fixture), ortho_point (20, -10), fitted_scale (fixture));
}

static bool
shows_fitted (const Fixture *fixture)
{
  return shows_patch (fixture, fitted_patch (fixture), 4 * fitted_scale (fixture));
}

static void
point_at (const Fixture *fixture, const OrthoCell *cell, OrthoPoint pixel)
{
  OrthoPoint place = on_screen (fixture, cell, pixel);

  ortho_desktop_send ("mousemove %.0f %.0f", place.x, place.y);
}

static void
drag (const Fixture *fixture, int button, OrthoPoint from, OrthoPoint by)
{
  const OrthoCell *cell = active (fixture);

  point_at (fixture, cell, from);
  ortho_desktop_send ("mousedown %d", button);
  ortho_desktop_send ("mousemove_relative -- %.0f %.0f", by.x / 2, by.y / 2);
  ortho_desktop_send ("mousemove_relative -- %.0f %.0f", by.x / 2, by.y / 2);
  ortho_desktop_send ("mouseup %d", button);
}

static void
set_up (Fixture *fixture, gconstpointer name)
{
  /* A new file, which has no view to return to. */
  const char *path = ortho_test_write (name, drawing);

  ortho_desktop_send ("mousemove 0 0");
  fixture->page = ortho_desktop_open (path);
  fixture->canvas = ortho_page_get_canvas (fixture->page);
  g_object_set (fixture->canvas, "dark", true, NULL);
  ortho_canvas_set_default_tool (fixture->canvas, NULL, NULL); /* it lights up what is hovered */
  ortho_desktop_await (shows_fitted (fixture));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  ortho_desktop_reset ();
}

static void
test_wheel_zooms_about_the_pointer (Fixture *fixture, gconstpointer data)
{
  point_at (fixture, active (fixture), fitted_patch (fixture));
  ortho_desktop_send ("click --repeat 10 --delay 1 4");
  ortho_desktop_await (
      shows_patch (fixture, fitted_patch (fixture), 4 * fitted_scale (fixture) * pow (1.1, 10)));
  ortho_desktop_send ("click --repeat 10 --delay 1 5");
  ortho_desktop_await (shows_fitted (fixture));

  g_object_set (fixture->canvas, "zoom-factor", 2.0, "invert-zoom", true, NULL);
  ortho_desktop_send ("click 5");
  ortho_desktop_await (shows_patch (fixture, fitted_patch (fixture), 8 * fitted_scale (fixture)));
}

static void
test_keys_turn_and_pan_along_the_screen (Fixture *fixture, gconstpointer data)
{
  double scale = fitted_scale (fixture), step = 0.15 * MIN (middle (fixture).x, middle (fixture).y);
  OrthoPoint turned = ortho_point_step (middle (fixture), ortho_point (-10, -20), scale);

  ortho_desktop_send ("key Q Q Q Q Q Q q q e e");
  ortho_desktop_await (shows_patch (fixture, turned, 4 * scale));
  ortho_desktop_send ("key a a w");
  ortho_desktop_await (
      shows_patch (fixture, ortho_point_step (turned, ortho_point (2, 1), step), 4 * scale));

  /* Caps Lock is not Shift. */
  ortho_desktop_send ("key Caps_Lock d Right s q Caps_Lock e");
  ortho_desktop_await (shows_patch (fixture, turned, 4 * scale));

  point_at (fixture, active (fixture),
            ortho_point (2 * middle (fixture).x - 22, 22)); /* the compass */
  ortho_desktop_send ("click 1");
  ortho_desktop_await (shows_fitted (fixture));
}

static void
test_drags_pan_and_zoom_to_a_box (Fixture *fixture, gconstpointer data)
{
  OrthoPoint patch = fitted_patch (fixture);
  double side = 4 * fitted_scale (fixture);

  drag (fixture, 2, middle (fixture), ortho_point (-100, 40));
  ortho_desktop_await (
      shows_patch (fixture, ortho_point_add (patch, ortho_point (-100, 40)), side));
  drag (fixture, 1, middle (fixture), ortho_point (20, 60));
  ortho_desktop_await (
      shows_patch (fixture, ortho_point_add (patch, ortho_point (-80, 100)), side));
  ortho_desktop_send ("click --repeat 2 --delay 1 2");
  ortho_desktop_await (shows_fitted (fixture));

  drag (fixture, 3, ortho_point_sub (patch, ortho_point (100, 100)), ortho_point (200, 200));
  ortho_desktop_await (shows_patch (fixture, middle (fixture),
                                    side * MIN (middle (fixture).x, middle (fixture).y) / 100));
  ortho_desktop_send ("key alt+Left");
  ortho_desktop_await (shows_fitted (fixture));
}

static void
test_go_to_and_sheets_are_in_the_history (Fixture *fixture, gconstpointer data)
{
  const OrthoSheet *model = active (fixture)->sheet;

  ortho_desktop_send ("key ctrl+g");
  ortho_desktop_await (ortho_desktop_find ("Enter x and y")
                       && gtk_window_is_active (GTK_WINDOW (
                           gtk_widget_get_root (ortho_desktop_find ("Enter x and y")))));
  ortho_desktop_send ("type '70, 60'");
  ortho_desktop_send ("key Return");
  ortho_desktop_await (ortho_point_distance (active (fixture)->camera.center, PATCH) < 1e-9
                       && gtk_widget_has_focus (GTK_WIDGET (fixture->canvas)));
  ortho_desktop_send ("key k");
  ortho_desktop_await (shows_patch (fixture, middle (fixture), 4 * fitted_scale (fixture)));

  ortho_desktop_send ("key Page_Down");
  ortho_desktop_await (active (fixture)->sheet != model
                       && count_in (fixture, active (fixture),
                                    ortho_camera_pixel_box (&active (fixture)->camera), MAGENTA)
                              == 0);
  ortho_desktop_send ("key alt+Left");
  ortho_desktop_await (shows_patch (fixture, middle (fixture), 4 * fitted_scale (fixture)));
  ortho_desktop_send ("key alt+Left");
  ortho_desktop_await (shows_fitted (fixture));
  ortho_desktop_send ("key alt+Right alt+Right");
  ortho_desktop_await (active (fixture)->sheet != model);
}

static void
count_views (guint *count)
{
  ++*count;
}

static void
test_jumps_are_animated_and_end_exactly (Fixture *fixture, gconstpointer data)
{
  OrthoCamera from = active (fixture)->camera, to = { PATCH, G_PI, from.half_extent / 2 };
  guint n_views = 0;

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", true, NULL);
  ortho_canvas_fly_to (fixture->canvas, &to);
  g_assert_true (ortho_camera_same_view (&active (fixture)->camera, &from));
  ortho_desktop_await (ortho_camera_same_view (&active (fixture)->camera, &to));
  ortho_desktop_await (shows_patch (fixture, middle (fixture), 8 * fitted_scale (fixture)));

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", false, NULL);
  g_signal_connect_swapped (fixture->canvas, "view-changed", G_CALLBACK (count_views), &n_views);
  ortho_canvas_fly_to (fixture->canvas, &from);
  g_signal_handlers_disconnect_by_data (fixture->canvas, &n_views);
  g_assert_true (ortho_camera_same_view (&active (fixture)->camera, &from));
  g_assert_cmpuint (n_views, ==, 1);
}

/* Below the banner. */
static guint
count_label_pixels (const Fixture *fixture, guint index)
{
  const OrthoCell *cell = ortho_canvas_get_cell (fixture->canvas, index);

  return count_in (fixture, cell,
                   (OrthoBox){ 0, 50, cell->camera.viewport.x, cell->camera.viewport.y },
                   LABEL_TEXT);
}

static guint
count_banner_pixels (const Fixture *fixture, guint index)
{
  const OrthoCell *cell = ortho_canvas_get_cell (fixture->canvas, index);

  return count_in (fixture, cell, (OrthoBox){ 0, 0, cell->camera.viewport.x, 50 }, LABEL_TEXT);
}

static void
test_label_shows_only_in_the_cell_that_sees_it (Fixture *fixture, gconstpointer data)
{
  const OrthoCell *first = ortho_canvas_get_cell (fixture->canvas, 0),
                  *second = ortho_canvas_get_cell (fixture->canvas, 1);

  ortho_desktop_send ("key ctrl+backslash l");
  ortho_desktop_await (count_label_pixels (fixture, 0) > 80
                       && count_label_pixels (fixture, 1) > 80);

  OrthoPoint top =
      ortho_camera_to_pixel (&first->camera, ortho_point (ortho_box_center (PUMP).x, PUMP.y1));

  g_assert_cmpuint (count_in (fixture, first,
                              (OrthoBox){ top.x - 75, top.y - 24, top.x + 75, top.y - 3 },
                              LABEL_TEXT),
                    ==, count_label_pixels (fixture, 0));

  /* The wheel acts on the cell under the pointer, and the other then outlines what that sees. */
  point_at (fixture, second, ortho_camera_to_pixel (&second->camera, PATCH));
  ortho_desktop_send ("click --repeat 20 --delay 1 4");
  ortho_desktop_await (active (fixture) == second && count_label_pixels (fixture, 1) == 0);
  g_assert_cmpuint (count_label_pixels (fixture, 0), >, 80);
  ortho_desktop_await (count_in (fixture, first,
                                 ortho_box_grow (ortho_camera_pixel_box (&first->camera), -50),
                                 ACCENT)
                       > 100);
  g_assert_cmpuint (count_banner_pixels (fixture, 0), >, 100);
  g_assert_cmpuint (count_banner_pixels (fixture, 1), >, 100);

  g_object_set (fixture->canvas, "label-tag", "no", NULL);
  ortho_desktop_await (count_label_pixels (fixture, 0) > 3 && count_label_pixels (fixture, 0) < 50);
  ortho_desktop_send ("key l");
  ortho_desktop_await (count_label_pixels (fixture, 0) == 0);
}

static void
test_dividers_move_and_cameras_link (Fixture *fixture, gconstpointer data)
{
  const OrthoCell *first = ortho_canvas_get_cell (fixture->canvas, 0),
                  *last = ortho_canvas_get_cell (fixture->canvas, 3);

  ortho_desktop_send ("key ctrl+backslash ctrl+shift+backslash");
  ortho_desktop_await (ortho_canvas_get_n_cells (fixture->canvas) == 4 && shows_fitted (fixture));

  OrthoPoint size = first->camera.viewport;

  drag (fixture, 1, size, ortho_point (-100, 60));
  ortho_desktop_await (
      ortho_point_distance (first->camera.viewport, ortho_point_add (size, ortho_point (-100, 60)))
          < 3
      && shows_fitted (fixture));

  ortho_desktop_send ("key F6 F6 F6 d");
  ortho_desktop_await (last->camera.center.x > first->camera.center.x);
  g_object_set (fixture->canvas, "linked", true, NULL);
  ortho_desktop_send ("key q plus");
  ortho_desktop_await (first->camera.angle > 0);
  g_assert_true (ortho_point_equal (first->camera.center, last->camera.center));
  g_assert_cmpfloat_with_epsilon (ortho_camera_scale (&first->camera),
                                  ortho_camera_scale (&last->camera), 1e-9);
}

static GBytes *
take_screenshot (const Fixture *fixture)
{
  g_autoptr (GError) error = NULL;
  cairo_surface_t *surface = ortho_canvas_take_screenshot (fixture->canvas, &error);

  g_assert_no_error (error);
  return g_bytes_new_with_free_func (cairo_image_surface_get_data (surface),
                                     (gsize) cairo_image_surface_get_stride (surface)
                                         * cairo_image_surface_get_height (surface),
                                     (GDestroyNotify) cairo_surface_destroy, surface);
}

static void
test_split_and_back_is_byte_identical (Fixture *fixture, gconstpointer data)
{
  ortho_desktop_send ("key l Q q plus a w");
  ortho_desktop_await (active (fixture)->camera.center.y > 50
                       && count_label_pixels (fixture, 0) > 80);

  g_autoptr (GBytes) before = take_screenshot (fixture);

  ortho_desktop_send ("key ctrl+backslash ctrl+shift+backslash");
  ortho_desktop_await (ortho_canvas_get_n_cells (fixture->canvas) == 4
                       && count_banner_pixels (fixture, 0) > 100);

  g_autoptr (GBytes) split = take_screenshot (fixture);

  ortho_desktop_send ("key ctrl+backslash ctrl+shift+backslash");
  ortho_desktop_await (ortho_canvas_get_n_cells (fixture->canvas) == 1);

  g_autoptr (GBytes) after = take_screenshot (fixture);

  g_assert_false (g_bytes_equal (before, split));
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_screenshot_is_what_shows (Fixture *fixture, gconstpointer data)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (fixture->canvas));
  g_autoptr (GBytes) screenshot = take_screenshot (fixture);
  const guint32 *pixels = g_bytes_get_data (screenshot, NULL);
  OrthoPoint size = active (fixture)->camera.viewport, patch = fitted_patch (fixture);

  g_assert_cmpuint (g_bytes_get_size (screenshot), ==, 4 * size.x * size.y);
  g_assert_cmphex (pixels[(int) patch.y * (int) size.x + (int) patch.x], ==, 0xff000000 | MAGENTA);

  ortho_desktop_send ("key ctrl+shift+c");
  ortho_desktop_await (ortho_desktop_find ("Screenshot copied"));
  g_assert_true (
      gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), GDK_TYPE_TEXTURE));
}

static void
test_survives_unrealize (Fixture *fixture, gconstpointer data)
{
  GtkWidget *widget = GTK_WIDGET (fixture->canvas);
  g_autoptr (GBytes) before = take_screenshot (fixture);

  gtk_widget_set_visible (widget, false);
  gtk_widget_unrealize (widget);
  ortho_desktop_await (!shows_fitted (fixture));
  gtk_widget_set_visible (widget, true);
  ortho_desktop_await (shows_fitted (fixture));

  g_autoptr (GBytes) after = take_screenshot (fixture);

  g_assert_true (g_bytes_equal (before, after));
}

static void
note (const char *what, const OrthoPointer *pointer, GString *log)
{
  OrthoPoint offset = ortho_point_step (pointer->pixel, pointer->cell->camera.viewport, -0.5);

  g_string_append_printf (log, "%s %.0f %.0f; ", what, offset.x, offset.y);
}

static void
note_click (const OrthoPointer *pointer, int count, gpointer log)
{
  note ("click", pointer, log);
}

static bool
note_drag_begin (const OrthoPointer *pointer, gpointer log)
{
  note ("from", pointer, log);
  return true;
}

static void
note_drag_end (const OrthoPointer *pointer, gpointer log)
{
  note ("to", pointer, log);
}

static void
note_leave (gpointer log)
{
  g_string_append (log, "left");
}

static void
test_tools_work_by_keyboard_alone (Fixture *fixture, gconstpointer data)
{
  static const OrthoTool tool = { .click = note_click,
                                  .drag_begin = note_drag_begin,
                                  .drag_end = note_drag_end,
                                  .leave = note_leave };
  g_autoptr (GString) log = g_string_new (NULL);

  ortho_canvas_set_tool (fixture->canvas, &tool, log);
  ortho_desktop_send ("key space Right Right ctrl+Up space ctrl+space shift+Down Return Escape");
  ortho_desktop_await (g_str_has_suffix (log->str, "left"));
  g_assert_cmpstr (log->str, ==, "click 20 -1; from 20 -1; to 20 59; left");
  g_assert_true (ortho_canvas_is_fitted (fixture->canvas));
}

static bool
is_described_as (const Fixture *fixture, const char *expected)
{
  g_autofree char *other = gtk_test_accessible_check_property (
      GTK_ACCESSIBLE (fixture->canvas), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, expected);

  return other == NULL;
}

static void
test_view_and_selection_are_described (Fixture *fixture, gconstpointer data)
{
  ortho_desktop_send ("key plus Q");
  ortho_canvas_describe_selection (fixture->canvas, "One line.");
  ortho_desktop_await (is_described_as (
      fixture, "Sheet Model. Zoom 110%, angle 15°. Centre at x 50.0, y 50.0. One line."));
}

static void
count_frames (const OrthoCell *cell, OrthoOverlay *overlay, gpointer count)
{
  g_atomic_int_inc ((guint *) count);
}

/* Waits for @count to rise and then stand still, and leaves it at 0. */
static void
await_quiet (guint *count)
{
  ortho_desktop_await (g_atomic_int_get (count) > 0);
  for (int tries = 0; g_atomic_int_get (count) > 0; tries++)
    {
      g_assert_cmpint (tries, <, 40);
      g_atomic_int_set (count, 0);
      ortho_desktop_pause (600);
    }
}

static void
test_idle_canvas_draws_nothing (Fixture *fixture, gconstpointer data)
{
  guint n_frames = 0;

  ortho_canvas_add_overlay (fixture->canvas, count_frames, &n_frames);
  ortho_desktop_send ("key l plus");
  await_quiet (&n_frames);
  ortho_canvas_remove_overlay (fixture->canvas, count_frames, &n_frames);
}

static OrthoRgba
count_painted (const OrthoPlacement *placement, const OrthoPrimitive *primitive, OrthoRgba color,
               gpointer count)
{
  g_atomic_int_inc ((guint *) count);
  return color;
}

static void
test_moving_one_cell_leaves_the_other_alone (Fixture *fixture, gconstpointer data)
{
  static guint n_painted; /* workers may outlive the test */
  const OrthoCell *first = active (fixture);

  ortho_canvas_set_cell_content (
      fixture->canvas, 1,
      &(OrthoCellContent){
          first->visibility, first->sheet, "Other", { count_painted, &n_painted } });
  ortho_canvas_set_split (fixture->canvas, ORTHO_SPLIT_SIDE_BY_SIDE);
  ortho_desktop_await (shows_fitted (fixture));
  g_bytes_unref (take_screenshot (fixture));
  await_quiet (&n_painted);

  ortho_desktop_send ("key plus");
  ortho_desktop_await (shows_patch (fixture,
                                    ortho_point_mix (middle (fixture), fitted_patch (fixture), 1.1),
                                    4.4 * fitted_scale (fixture))
                       && !ortho_canvas_is_fitted (fixture->canvas));
  g_bytes_unref (take_screenshot (fixture));
  g_assert_cmpuint (g_atomic_int_get (&n_painted), ==, 0);
}

static void
test_keys_work_in_a_greek_layout (Fixture *fixture, gconstpointer data)
{
  /* It comes with Xvfb. The key codes are those of Q, which is a semicolon here, and of A. */
  g_assert_true (g_spawn_command_line_sync ("setxkbmap gr", NULL, NULL, NULL, NULL));
  ortho_desktop_send ("key 24 38");
  ortho_desktop_await (active (fixture)->camera.angle > 0
                       && active (fixture)->camera.center.x < 45);
  g_assert_true (g_spawn_command_line_sync ("setxkbmap us", NULL, NULL, NULL, NULL));
}

static void
add (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *path = g_strconcat ("/canvas/", name, NULL);

  g_test_add (path, Fixture, name, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  ortho_desktop_init (&argc, &argv);
  add ("wheel-zooms-about-the-pointer", test_wheel_zooms_about_the_pointer);
  add ("keys-turn-and-pan-along-the-screen", test_keys_turn_and_pan_along_the_screen);
  add ("drags-pan-and-zoom-to-a-box", test_drags_pan_and_zoom_to_a_box);
  add ("go-to-and-sheets-are-in-the-history", test_go_to_and_sheets_are_in_the_history);
  add ("jumps-are-animated-and-end-exactly", test_jumps_are_animated_and_end_exactly);
  add ("label-shows-only-in-the-cell-that-sees-it", test_label_shows_only_in_the_cell_that_sees_it);
  add ("dividers-move-and-cameras-link", test_dividers_move_and_cameras_link);
  add ("split-and-back-is-byte-identical", test_split_and_back_is_byte_identical);
  add ("moving-one-cell-leaves-the-other-alone", test_moving_one_cell_leaves_the_other_alone);
  add ("screenshot-is-what-shows", test_screenshot_is_what_shows);
  add ("survives-unrealize", test_survives_unrealize);
  add ("tools-work-by-keyboard-alone", test_tools_work_by_keyboard_alone);
  add ("view-and-selection-are-described", test_view_and_selection_are_described);
  add ("idle-canvas-draws-nothing", test_idle_canvas_draws_nothing);
  add ("keys-work-in-a-greek-layout", test_keys_work_in_a_greek_layout);
  return ortho_desktop_run ();
}
