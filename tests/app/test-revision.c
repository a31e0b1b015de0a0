/* Following a file, comparing and exporting, in the real window. */
#include <glib/gstdio.h>

#include "ortho-desktop.h"
#include "ortho-revision-tools.h"

#define CANVAS ((OrthoBox){ 320, 60, ORTHO_DESKTOP_WIDTH, ORTHO_DESKTOP_HEIGHT - 40 })
#define ORANGE 0xff8c1a
#define BLUE 0x4db2ff

/* A frame from (@shift, 0), and a circle in it at each of @n_circles places. */
static char *
draw (double shift, guint n_circles)
{
  GString *text = g_string_new (
      "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n");

  g_string_append_printf (text,
                          "0\nLWPOLYLINE\n90\n4\n70\n1\n10\n%g\n20\n0\n10\n%g\n20\n0\n10\n%"
                          "g\n20\n300\n10\n%g\n20\n300\n",
                          shift, shift + 400, shift + 400, shift);
  for (guint i = 0; i < n_circles; i++)
    g_string_append_printf (text, "0\nCIRCLE\n8\nHOLES\n10\n%g\n20\n%u\n40\n20\n",
                            shift + 60 + 130 * i, 240 - 80 * i);
  return g_string_free (g_string_append (text, "0\nENDSEC\n0\nEOF\n"), FALSE);
}

static char *
save (const char *name, double shift, guint n_circles, GFileSetContentsFlags how)
{
  char *path = ortho_desktop_path (name);
  g_autofree char *text = draw (shift, n_circles);

  g_assert_true (g_file_set_contents_full (path, text, -1, how, 0600, NULL));
  return path;
}

static guint
count_entities (OrthoPage *page)
{
  return ortho_page_get_scene (page)->drawing->model_space->n_entities;
}

static const OrthoCamera *
camera_of (OrthoPage *page)
{
  return &ortho_canvas_get_active_cell (ortho_page_get_canvas (page))->camera;
}

static void
test_saves_are_followed (void)
{
  g_autofree char *path = save ("followed.dxf", 0, 0, G_FILE_SET_CONTENTS_NONE);
  OrthoPage *page = ortho_desktop_open (path);

  ortho_desktop_send ("key d");
  ortho_desktop_pause (500);

  OrthoCamera before = *camera_of (page);

  g_free (save ("followed.dxf", 0, 1, G_FILE_SET_CONTENTS_NONE));
  ortho_desktop_await (count_entities (page) == 2);
  g_free (save ("followed.dxf", 0, 3, G_FILE_SET_CONTENTS_CONSISTENT));
  ortho_desktop_await (count_entities (page) == 4);
  g_assert_true (ortho_camera_same_view (&before, camera_of (page)));

  ortho_desktop_click ("What Changed");
  ortho_desktop_await (ortho_desktop_find ("2 added"));
  ortho_desktop_reset ();
}

static void
test_bad_saves_leave_the_last_good_picture (void)
{
  g_autofree char *path = save ("broken.dxf", 0, 1, G_FILE_SET_CONTENTS_NONE);
  g_autofree char *longer = draw (0, 3);
  OrthoPage *page = ortho_desktop_open (path);

  g_file_set_contents (path, longer, (gssize) strlen (longer) - 30, NULL);
  ortho_desktop_await (ortho_desktop_find ("incomplete"));
  g_unlink (path);
  ortho_desktop_await (ortho_desktop_find ("deleted"));
  g_assert_cmpuint (count_entities (page), ==, 2);

  g_file_set_contents (path, longer, -1, NULL);
  ortho_desktop_await (count_entities (page) == 4);
  g_assert_null (ortho_desktop_find ("deleted"));
  ortho_desktop_reset ();
}

static OrthoPage *
open_comparison (double old_shift, guint n_old, guint n_new)
{
  g_autofree char *old = save ("old.dxf", old_shift, n_old, G_FILE_SET_CONTENTS_NONE);
  g_autofree char *new = save ("new.dxf", 0, n_new, G_FILE_SET_CONTENTS_NONE);
  g_autoptr (GFile) file = g_file_new_for_path (old);
  OrthoPage *page = ortho_desktop_open (new);

  ortho_revision_compare_with (page, file);
  ortho_desktop_await (ortho_desktop_find ("Since: old.dxf"));
  return page;
}

static void
test_changes_are_coloured_and_stepped_through (void)
{
  OrthoPage *page = open_comparison (0, 3, 1);

  ortho_desktop_await (ortho_desktop_count_pixels (CANVAS, ORANGE) > 200);
  g_assert_cmpuint (ortho_desktop_count_pixels (CANVAS, BLUE), <, 100);
  ortho_desktop_send ("key F3");
  ortho_desktop_await (ortho_point_distance (camera_of (page)->center, ortho_point (190, 160)) < 1);
  ortho_desktop_send ("key F3");
  ortho_desktop_await (ortho_point_distance (camera_of (page)->center, ortho_point (320, 80)) < 1);
  g_assert_nonnull (ortho_desktop_find ("Region 2 of 2"));

  ortho_desktop_click ("by Side");
  ortho_desktop_await (ortho_canvas_get_n_cells (ortho_page_get_canvas (page)) == 2);
  ortho_desktop_send ("key ctrl+shift+d");
  ortho_desktop_await (ortho_desktop_count_pixels (CANVAS, ORANGE) == 0);
  g_assert_cmpuint (ortho_canvas_get_n_cells (ortho_page_get_canvas (page)), ==, 1);
  ortho_desktop_reset ();
}

static void
test_hidden_layer_is_left_out_of_both (void)
{
  OrthoPage *page = open_comparison (0, 3, 1);
  g_autoptr (OrthoVisibility) hidden = ortho_visibility_new (
      ortho_page_get_scene (page), (guint8[]){ ORTHO_LAYER_SHOWN, ORTHO_LAYER_OFF });

  ortho_page_set_visibility (page, hidden);
  ortho_desktop_await (ortho_desktop_find ("No differences"));
  ortho_desktop_reset ();
}

static void
test_picked_points_align_the_drawings (void)
{
  OrthoPage *page = open_comparison (37.5, 3, 3);

  ortho_desktop_await (ortho_desktop_find ("4 changed"));
  gtk_widget_activate_action (GTK_WIDGET (page), "revision.align", NULL);
  ortho_desktop_pause (300);
  ortho_desktop_point_at_drawing (page, ortho_point (39, 1));
  ortho_desktop_send ("click 1");
  ortho_desktop_point_at_drawing (page, ortho_point (1, 1));
  ortho_desktop_send ("click 1");
  ortho_desktop_await (ortho_desktop_find ("No differences"));
  ortho_desktop_reset ();
}

static void
test_export_writes_what_the_preview_shows (void)
{
  g_autofree char *target = ortho_desktop_path ("plan.pdf");
  g_autofree char *content = NULL;

  ortho_desktop_open (ortho_desktop_example ());
  ortho_desktop_send ("key Next");
  ortho_desktop_send ("key ctrl+e");
  ortho_desktop_await (ortho_desktop_find ("A3 landscape, scale 1:1"));
  ortho_desktop_click ("Export…");
  ortho_desktop_await (ortho_desktop_find ("Name"));
  ortho_desktop_send ("key ctrl+a");
  ortho_desktop_send ("type %s", target);
  ortho_desktop_send ("key Return");
  ortho_desktop_await (ortho_desktop_find ("Exported"));
  g_assert_true (g_file_get_contents (target, &content, NULL, NULL));
  g_assert_true (g_str_has_prefix (content, "%PDF"));
  ortho_desktop_reset ();
}

int
main (int argc, char **argv)
{
  ortho_desktop_init (&argc, &argv);
  g_test_add_func ("/revision/saves-are-followed", test_saves_are_followed);
  g_test_add_func ("/revision/bad-saves-leave-the-last-good-picture",
                   test_bad_saves_leave_the_last_good_picture);
  g_test_add_func ("/revision/changes-are-coloured-and-stepped-through",
                   test_changes_are_coloured_and_stepped_through);
  g_test_add_func ("/revision/hidden-layer-is-left-out-of-both",
                   test_hidden_layer_is_left_out_of_both);
  g_test_add_func ("/revision/picked-points-align-the-drawings",
                   test_picked_points_align_the_drawings);
  g_test_add_func ("/revision/export-writes-what-the-preview-shows",
                   test_export_writes_what_the_preview_shows);
  return ortho_desktop_run ();
}
