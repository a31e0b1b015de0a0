/* The inspecting tools in the real window. */
#include "ortho-desktop.h"
#include "ortho-inspector.h"
#include "ortho-test.h"

#include <glib/gstdio.h>

/* What someone does with a floor plan, and what they should read. */
typedef struct
{
  const char *path;
  const char *unit_answer; /* the button, if the window has to ask */
  const char *room;
  OrthoPoint wall[2];
  const char *wall_length;
  OrthoPoint inside;
  const char *area;
  OrthoPoint on_line;
  const char *layer;
  bool by_keyboard;
} Story;

static const OrthoCamera *
get_camera (OrthoPage *page)
{
  return &ortho_canvas_get_active_cell (ortho_page_get_canvas (page))->camera;
}

static void
await_rest (OrthoPage *page)
{
  OrthoCamera before;

  do
    {
      before = *get_camera (page);
      ortho_desktop_pause (400);
    }
  while (!ortho_camera_same_view (&before, get_camera (page)));
}

static void
press_arrows (double pixels, const char *back, const char *forward)
{
  static const struct
  {
    int step;
    const char *modifier;
  } steps[] = { { 60, "shift+" }, { 10, "" }, { 1, "ctrl+" } };
  int left = (int) lround (fabs (pixels));

  for (guint i = 0; i < G_N_ELEMENTS (steps); left %= steps[i++].step)
    if (left >= steps[i].step)
      ortho_desktop_send ("key --repeat %d %s%s", left / steps[i].step, steps[i].modifier,
                          pixels < 0 ? back : forward);
}

static void
click_at (OrthoPage *page, OrthoPoint point, bool by_keyboard)
{
  OrthoCanvas *canvas = ortho_page_get_canvas (page);

  if (!by_keyboard)
    {
      ortho_desktop_point_at_drawing (page, point);
      ortho_desktop_send ("click 1");
      return;
    }
  if (!ortho_canvas_get_pointer (canvas) || !ortho_canvas_get_pointer (canvas)->by_keyboard)
    ortho_desktop_send ("key k");
  ortho_desktop_await (ortho_canvas_get_pointer (canvas)
                       && ortho_canvas_get_pointer (canvas)->by_keyboard);

  OrthoPoint way = ortho_point_sub (ortho_camera_to_pixel (get_camera (page), point),
                                    ortho_canvas_get_pointer (canvas)->pixel);

  press_arrows (way.x, "Left", "Right");
  press_arrows (way.y, "Up", "Down");
  ortho_desktop_send ("key Return");
}

/* The newest of its kind, or NULL. */
static const OrthoMemo *
get_memo (OrthoPage *page, OrthoMemoKind kind)
{
  const GPtrArray *memos = ortho_store_get_memos (ortho_inspector_of (page)->store);

  for (guint i = memos->len; i-- > 0;)
    if (((const OrthoMemo *) memos->pdata[i])->kind == kind)
      return memos->pdata[i];
  return NULL;
}

static void
assert_measured (OrthoPage *page, OrthoMeasureKind kind, const char *expected)
{
  ortho_desktop_await (get_memo (page, ORTHO_MEMO_MEASUREMENT)
                       && get_memo (page, ORTHO_MEMO_MEASUREMENT)->measurement.kind == kind);

  g_autofree char *text = ortho_measurement_format (
      &get_memo (page, ORTHO_MEMO_MEASUREMENT)->measurement, ortho_page_get_units (page));

  g_assert_cmpstr (text, ==, expected);
}

static bool
shows_only (OrthoPage *page, const char *layer)
{
  const GPtrArray *layers = ortho_page_get_scene (page)->layers;

  for (guint i = 0; i < layers->len; i++)
    if ((ortho_visibility_get_states (ortho_page_get_visibility (page))[i] == ORTHO_LAYER_SHOWN)
        != g_str_has_suffix (((const OrthoLayer *) layers->pdata[i])->record.name, layer))
      return false;
  return true;
}

static guint
count_pixels (guint32 color)
{
  return ortho_desktop_count_pixels ((OrthoBox){ 0, 0, ORTHO_DESKTOP_WIDTH, ORTHO_DESKTOP_HEIGHT },
                                     color & 0xffffff);
}

static void
answer (const char *question, const char *text)
{
  ortho_desktop_await (ortho_desktop_find (question));
  ortho_desktop_pause (400);
  ortho_desktop_send ("type %s", text);
  ortho_desktop_send ("key Return");
  ortho_desktop_await (!ortho_desktop_find (question));
  ortho_desktop_pause (400);
}

static void
finish (OrthoPage *page)
{
  g_assert_cmpint (g_unlink (ortho_store_get_path (ortho_inspector_of (page)->store)), ==, 0);
  ortho_desktop_reset ();
}

static void
test_story (gconstpointer data)
{
  const Story *story = data;
  OrthoPage *page = ortho_desktop_open (story->path ? story->path : ortho_desktop_example ());
  double fitted = get_camera (page)->half_extent;

  if (story->unit_answer)
    {
      ortho_desktop_await (ortho_desktop_find (story->unit_answer));
      g_assert_cmpint (ortho_page_get_units (page)->unit, ==, ORTHO_UNIT_NONE);
      if (story->by_keyboard)
        ortho_desktop_send ("key alt+u");
      else
        ortho_desktop_click (story->unit_answer);
    }
  ortho_desktop_await (ortho_page_get_units (page)->unit != ORTHO_UNIT_NONE);

  ortho_desktop_send ("key ctrl+f");
  ortho_desktop_send ("type bedroom");
  ortho_desktop_await (ortho_desktop_find (story->room));
  ortho_desktop_send ("key Return");
  await_rest (page);
  g_assert_cmpfloat (get_camera (page)->half_extent, <, fitted);
  ortho_desktop_await (count_pixels (ORTHO_RGBA_MARK) > 100);
  ortho_desktop_send ("key Escape f");
  await_rest (page);

  ortho_desktop_send ("key m");
  click_at (page, story->wall[0], story->by_keyboard);
  click_at (page, story->wall[1], story->by_keyboard);
  assert_measured (page, ORTHO_MEASURE_DISTANCE, story->wall_length);

  ortho_desktop_send ("key shift+m");
  click_at (page, story->inside, story->by_keyboard);
  assert_measured (page, ORTHO_MEASURE_AREA, story->area);
  ortho_desktop_send ("key Escape");

  click_at (page, story->on_line, story->by_keyboard);
  ortho_desktop_await (ortho_desktop_find ("Handle"));
  ortho_desktop_send ("key i");
  ortho_desktop_await (shows_only (page, story->layer));

  ortho_desktop_send ("key n");
  click_at (page, story->on_line, story->by_keyboard);
  answer ("Pin a Note", "Damp");
  ortho_desktop_close ();

  page = ortho_desktop_open (story->path ? story->path : ortho_desktop_example ());
  g_assert_cmpstr (get_memo (page, ORTHO_MEMO_NOTE)->text, ==, "Damp");
  g_assert_cmpuint (get_memo (page, ORTHO_MEMO_NOTE)->note.entity, !=, 0);
  g_assert_true (shows_only (page, story->layer));
  ortho_desktop_await (count_pixels (ORTHO_RGBA_NOTE) > 300);
  ortho_desktop_await (ortho_page_get_units (page)->unit != ORTHO_UNIT_NONE);
  assert_measured (page, ORTHO_MEASURE_AREA, story->area);
  ortho_desktop_send ("key shift+i");
  ortho_desktop_await (!shows_only (page, story->layer));
  finish (page);
}

static void
test_a_measurement_through_a_viewport_can_be_deleted_and_undeleted (void)
{
  OrthoPage *page = ortho_desktop_open (ortho_desktop_example ());
  const OrthoSheet *sheet = &ortho_page_get_scene (page)->sheets[1];
  const OrthoPrimitive *viewport = sheet->group->primitives;

  while (!ortho_is_viewport (viewport))
    viewport++;
  ortho_desktop_send ("key Next");
  ortho_desktop_click ("Measure");
  gtk_widget_activate_action (GTK_WIDGET (page), "inspect.show-panel", "s", "measurements");
  await_rest (page);
  click_at (page, ortho_transform_point (&viewport->instance->transform, ortho_point (-450, -450)),
            false);
  click_at (page, ortho_transform_point (&viewport->instance->transform, ortho_point (13050, -450)),
            false);
  assert_measured (page, ORTHO_MEASURE_DISTANCE, "13500 mm");
  ortho_desktop_click ("Delete All Measurements");
  ortho_desktop_await (!get_memo (page, ORTHO_MEMO_MEASUREMENT));
  ortho_desktop_send ("key ctrl+z");
  assert_measured (page, ORTHO_MEASURE_DISTANCE, "13500 mm");
  finish (page);
}

static void
test_calibrating_and_levelling (void)
{
  OrthoPage *page = ortho_desktop_open (
      ortho_test_write ("slope.dxf", "LINE 10=0,0 11=40,30\nCIRCLE 10=20,15 40=40\n"));

  gtk_widget_activate_action (GTK_WIDGET (page), "inspect.unit", "s", "calibrated");
  click_at (page, ortho_point (0, 0), false);
  click_at (page, ortho_point (40, 30), false);
  answer ("How long", "2.5m");
  g_assert_cmpfloat (ortho_units_get_metres (ortho_page_get_units (page)), ==, 0.05);
  ortho_desktop_send ("key shift+r");
  click_at (page, ortho_point (8, 6), false);
  await_rest (page);
  g_assert_cmpfloat_with_epsilon (
      ortho_point_cross (ortho_camera_right (get_camera (page)), ortho_point (4, 3)), 0, 1e-9);
  finish (page);
}

static void
test_a_note_follows_its_entity_when_the_file_is_saved_again (void)
{
  const char *path =
      ortho_test_write ("moving.dxf", "CIRCLE 5=A1 10=0,0 40=10\nCIRCLE 5=A2 10=0,0 40=50\n");
  OrthoPage *page = ortho_desktop_open (path);

  ortho_desktop_send ("key n");
  click_at (page, ortho_point (10, 0), false);
  answer ("Pin a Note", "Ream");
  ortho_desktop_close ();
  ortho_test_write ("moving.dxf", "CIRCLE 5=A2 10=0,0 40=50\nCIRCLE 5=A1 10=20,5 40=10\n");
  page = ortho_desktop_open (path);
  ortho_desktop_await (ortho_point_equal (
      ortho_inspector_locate (ortho_inspector_of (page), get_memo (page, ORTHO_MEMO_NOTE))->point,
      ortho_point (30, 5)));
  finish (page);
}

static void
test_panels_list_and_light_what_they_find (void)
{
  OrthoPage *page = ortho_desktop_open (ortho_test_write (
      "panels.dxf", "BLOCK 2=<b>Bolt&\nCIRCLE 10=0,0 40=10\nENDBLK\nINSERT 8=Steel 2=<b>Bolt& "
                    "10=0,0\nLINE 8=Scrap 10=-20,-20 11=20,-20\n"));

  gtk_widget_activate_action (GTK_WIDGET (page), "inspect.show-panel", "s", "count");
  ortho_desktop_click ("<b>Bolt&");
  ortho_desktop_await (count_pixels (ORTHO_RGBA_MARK) > 100);
  gtk_widget_activate_action (GTK_WIDGET (page), "inspect.show-panel", "s", "check");
  ortho_desktop_await (ortho_desktop_find ("2 open ends") && count_pixels (ORTHO_RGBA_MARK) < 50);

  /* The first click takes the reference, and the second what is inside it. */
  click_at (page, ortho_point (10, 0), false);
  ortho_desktop_await (ortho_desktop_find ("INSERT"));
  click_at (page, ortho_point (10, 0), false);
  ortho_desktop_await (ortho_desktop_find ("Diameter"));

  ortho_desktop_send ("key ctrl+l");
  ortho_desktop_send ("type scr");
  ortho_desktop_await (ortho_desktop_find ("Scrap") && !ortho_desktop_find ("Steel"));
  ortho_desktop_send ("key Down i");
  ortho_desktop_await (shows_only (page, "Scrap"));
  finish (page);
}

static void
add_story (const char *name, Story story)
{
  for (int by_keyboard = 0; by_keyboard < 2; by_keyboard++)
    {
      g_autofree char *path =
          g_strconcat ("/inspecting/", name, by_keyboard ? "-by-keyboard" : "-by-mouse", NULL);

      story.by_keyboard = by_keyboard;
      g_test_add_data_func_full (path, g_memdup2 (&story, sizeof story), test_story, g_free);
    }
}

int
main (int argc, char **argv)
{
  /* A drawing in inches whose header says millimetres. It is not part of this project. */
  const char *house = g_getenv ("ORTHOSCOPE_HOUSE_FLOOR_PLAN");

  ortho_desktop_init (&argc, &argv);
  add_story ("example", (Story){ NULL,
                                 NULL,
                                 "Bedroom",
                                 { { 0, 3100 }, { 0, 8400 } },
                                 "5300 mm",
                                 { 10000, 4000 },
                                 "3.6838 m²",
                                 { 6600, -2100 },
                                 "Terrace" });
  if (house)
    add_story ("house", (Story){ house,
                                 "Use Inches",
                                 "BEDROOM 2",
                                 { { -218.773, -216.633 }, { 47.227, -216.633 } },
                                 "22'-2\"",
                                 { -560, 200 },
                                 "172.84 ft²",
                                 { -478.8, 230 },
                                 "A-WALL" });
  g_test_add_func ("/inspecting/a-measurement-through-a-viewport-can-be-deleted-and-undeleted",
                   test_a_measurement_through_a_viewport_can_be_deleted_and_undeleted);
  g_test_add_func ("/inspecting/calibrating-and-levelling", test_calibrating_and_levelling);
  g_test_add_func ("/inspecting/a-note-follows-its-entity-when-the-file-is-saved-again",
                   test_a_note_follows_its_entity_when_the_file_is_saved_again);
  g_test_add_func ("/inspecting/panels-list-and-light-what-they-find",
                   test_panels_list_and_light_what_they_find);
  return ortho_desktop_run ();
}
