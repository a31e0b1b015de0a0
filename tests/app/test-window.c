/* The window as a user meets it: opening, tabs, sheets, remarks, and what it remembers. */
#include "ortho-application.h"
#include "ortho-desktop.h"
#include "ortho-recent.h"

#include <glib/gstdio.h>

#define MAGENTA 0xff00ff
#define CANVAS ((OrthoBox){ 320, 100, ORTHO_DESKTOP_WIDTH, ORTHO_DESKTOP_HEIGHT - 60 })

/* A filled magenta square from (0, 0) to (100, 100). */
#define SQUARE "0\nSOLID\n62\n6\n10\n0\n20\n0\n11\n100\n21\n0\n12\n0\n22\n100\n13\n100\n23\n100\n"
#define LINE(x) "0\nLINE\n10\n" #x "\n20\n0\n11\n" #x "\n21\n100\n"
#define SECTION(name, content) "0\nSECTION\n2\n" name "\n" content "0\nENDSEC\n"
#define DRAWING(entities) SECTION ("ENTITIES", entities) "0\nEOF\n"

static char *
write_file (const char *name, const char *content)
{
  char *path = ortho_desktop_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, content, -1, NULL));
  return path;
}

static OrthoPage *
open_content (const char *name, const char *content)
{
  g_autofree char *path = write_file (name, content);

  return ortho_desktop_open (path);
}

static const OrthoCamera *
get_camera (OrthoPage *page)
{
  return &ortho_canvas_get_active_cell (ortho_page_get_canvas (page))->camera;
}

static GtkWindow *
get_window (OrthoPage *page)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (page)));
}

static guint
count_magenta (void)
{
  return ortho_desktop_count_pixels (CANVAS, MAGENTA);
}

static void
test_wheel_and_keys_move_the_picture (void)
{
  OrthoPage *page = open_content ("square.dxf", DRAWING (SQUARE));

  ortho_desktop_point_at_drawing (page, ortho_point (50, 50));
  ortho_desktop_send ("click --repeat 8 --delay 20 5");

  double side = 100 * ortho_camera_scale (get_camera (page));

  g_assert_cmpfloat (side, <, 360);
  ortho_desktop_await (fabs (count_magenta () / (side * side) - 1) < 0.04);

  ortho_desktop_send ("key shift+q shift+q");
  ortho_desktop_await (ortho_desktop_find ("30°"));
  ortho_desktop_await (fabs (count_magenta () / (side * side) - 1) < 0.04);

  ortho_desktop_send ("key --repeat 30 --delay 5 d");
  ortho_desktop_await (count_magenta () == 0);
  ortho_desktop_click ("Fit the Drawing");
  ortho_desktop_await (count_magenta () > side * side);
  ortho_desktop_reset ();
}

static void
test_empty_window_offers_the_example (void)
{
  OrthoPage *page = ortho_desktop_open (NULL);

  g_assert_cmpfloat (get_camera (page)->half_extent, ==, 2);
  ortho_desktop_await (ortho_desktop_find ("Grid 0.2"));
  ortho_desktop_send ("key d");
  g_assert_cmpfloat_with_epsilon (get_camera (page)->center.x, 0.3, 1e-12);

  ortho_desktop_send ("key alt+e");
  ortho_desktop_await (ortho_page_get_scene (page));
  g_assert_cmpstr (gtk_window_get_title (get_window (page)), ==, "garden-house.dxf");
  g_assert_null (ortho_desktop_find ("Try the Example"));
  ortho_desktop_reset ();
}

static void
test_failure_names_file_and_cause (void)
{
  g_autofree char *path = ortho_desktop_path ("<b>&%s.dxf");
  OrthoPage *page = ortho_desktop_open (path);

  g_assert_nonnull (ortho_desktop_find ("Cannot Open “<b>&%s.dxf”"));
  g_assert_nonnull (ortho_desktop_find ("No such file"));

  g_free (write_file ("<b>&%s.dxf", DRAWING (SQUARE)));
  ortho_desktop_click ("Try Again");
  ortho_desktop_await (ortho_page_get_scene (page) && count_magenta () > 0);
  ortho_desktop_reset ();
}

static void
test_each_file_has_one_tab (void)
{
  g_autofree char *path = write_file ("square.dxf", DRAWING (SQUARE));
  g_autoptr (GFile) square = g_file_new_for_path (path);
  OrthoPage *first = ortho_desktop_open (ortho_desktop_example ());
  GtkWindow *window = get_window (first);
  OrthoPage *second = ortho_window_open (ORTHO_WINDOW (window), square);

  g_assert_true (second != first);
  g_assert_true (ortho_window_open (ORTHO_WINDOW (window), square) == second);
  ortho_desktop_await (count_magenta () > 0);

  /* Keys act on the tab in front alone. */
  ortho_desktop_send ("key ctrl+Page_Up ctrl+backslash");
  g_assert_cmpuint (ortho_canvas_get_n_cells (ortho_page_get_canvas (first)), ==, 2);
  g_assert_cmpuint (ortho_canvas_get_n_cells (ortho_page_get_canvas (second)), ==, 1);

  g_object_add_weak_pointer (G_OBJECT (first), (gpointer *) &first);
  ortho_desktop_send ("key ctrl+w");
  ortho_desktop_await (first == NULL);
  g_assert_cmpstr (gtk_window_get_title (window), ==, "square.dxf");
  ortho_desktop_send ("key ctrl+w");
  ortho_desktop_await (ortho_desktop_find ("Try the Example"));
  ortho_desktop_reset ();
}

static void
test_drawing_reopens_as_it_was_left (void)
{
  OrthoPage *page = ortho_desktop_open (ortho_desktop_example ());
  gboolean lineweights;

  ortho_desktop_click ("Ground floor");
  g_assert_cmpstr (ortho_page_get_sheet (page)->layout->name, ==, "Ground floor");
  ortho_desktop_click ("Lineweights");
  ortho_desktop_send ("key plus plus a q");

  OrthoCamera left = *get_camera (page);

  g_assert_cmpfloat (left.angle, !=, 0);
  ortho_desktop_close ();

  page = ortho_desktop_open (NULL);
  ortho_desktop_click ("Recent Drawings");
  ortho_desktop_click ("garden-house.dxf");
  ortho_desktop_await (ortho_page_get_scene (page));
  g_object_get (ortho_page_get_canvas (page), "show-lineweights", &lineweights, NULL);
  g_assert_true (lineweights);
  g_assert_cmpstr (ortho_page_get_sheet (page)->layout->name, ==, "Ground floor");
  g_assert_true (ortho_camera_same_view (get_camera (page), &left));
  ortho_desktop_reset ();
}

static void
test_window_reopens_maximized (void)
{
  ortho_desktop_open (NULL);
  ortho_desktop_close ();

  OrthoWindow *window = ortho_window_new (GTK_APPLICATION (g_application_get_default ()));

  g_assert_true (gtk_window_is_maximized (GTK_WINDOW (window)));
  ortho_window_add_empty_page (window);
  gtk_window_present (GTK_WINDOW (window));
  ortho_desktop_reset ();
}

static void
test_stale_view_is_not_restored (void)
{
  open_content ("replaced.dxf", DRAWING (LINE (90000) LINE (90100)));
  ortho_desktop_send ("key plus");
  ortho_desktop_close ();
  open_content ("replaced.dxf", DRAWING (SQUARE));
  ortho_desktop_await (count_magenta () > 0);
  ortho_desktop_reset ();
}

static void
test_record_keeps_unknown_entries (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (ortho_desktop_example ());
  g_autoptr (GVariantDict) later = g_variant_dict_new (NULL);

  g_variant_dict_insert (later, "from-a-later-release", "i", 7);
  g_variant_dict_insert (later, "camera", "s", "of another type");
  ortho_recent_store (ortho_get_settings (), file, later);
  ortho_desktop_open (ortho_desktop_example ());
  ortho_desktop_close ();

  g_autoptr (GVariantDict) kept = ortho_recent_lookup (ortho_get_settings (), file);

  g_assert_true (g_variant_dict_contains (kept, "from-a-later-release"));
  g_assert_true (g_variant_dict_contains (kept, "sheet"));
  ortho_desktop_reset ();
}

#define REFERRING                                                                                  \
  SECTION ("BLOCKS", "0\nBLOCK\n2\nsite\n70\n4\n1\nC:\\Jobs\\Site.DXF\n0\nENDBLK\n")               \
  DRAWING (LINE (0) LINE (9000) "0\nINSERT\n5\n2A\n2\nsite\n10\n8000\n20\n0\n")

static void
test_remark_leads_to_its_place (void)
{
  OrthoPage *page = open_content ("alone/referring.dxf", REFERRING);

  ortho_desktop_await (get_camera (page)->half_extent > 1000);

  double fitted = get_camera (page)->half_extent;

  /* The list fills and moves after it opens, and a click that misses it only closes it. */
  for (int tries = 0; tries < 4 && get_camera (page)->half_extent >= fitted; tries++)
    {
      if (!ortho_desktop_find ("handle 2A"))
        ortho_desktop_send ("key ctrl+i");
      ortho_desktop_pause (400);
      ortho_desktop_click ("handle 2A");
      ortho_desktop_pause (800);
    }
  ortho_desktop_await (get_camera (page)->half_extent < fitted);
  g_assert_cmpfloat_with_epsilon (get_camera (page)->center.x, 8000, 500);
  ortho_desktop_reset ();
}

static bool
shows_folder (GtkFileChooser *dialog, GFile *folder)
{
  g_autoptr (GFile) shown = gtk_file_chooser_get_current_folder (dialog);

  return shown && g_file_equal (shown, folder);
}

/* Typing a path into GTK's dialog would race with its completion. */
static void
choose_folder (const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);

  ortho_desktop_await (ortho_desktop_find ("Cancel"));

  GtkFileChooser *dialog = GTK_FILE_CHOOSER (gtk_widget_get_root (ortho_desktop_find ("Cancel")));

  ortho_desktop_await (ortho_desktop_find ("alone"));
  gtk_file_chooser_set_current_folder (dialog, folder, NULL);
  ortho_desktop_await (shows_folder (dialog, folder));
  gtk_dialog_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
}

static void
test_chosen_folder_supplies_references (void)
{
  g_autofree char *site = write_file ("elsewhere/site.dxf", DRAWING (SQUARE));
  g_autofree char *folder = g_path_get_dirname (site);
  OrthoPage *page = open_content ("alone/referring.dxf", REFERRING);

  g_assert_true (ortho_report_has (ortho_page_get_scene (page)->report, ORTHO_REMARK_MISSING));
  ortho_desktop_send ("key ctrl+i");
  ortho_desktop_click ("Look for Missing Files");
  choose_folder (folder);
  ortho_desktop_await (count_magenta () > 0);
  ortho_desktop_close ();

  page = open_content ("alone/referring.dxf", REFERRING);
  g_assert_false (ortho_report_has (ortho_page_get_scene (page)->report, ORTHO_REMARK_MISSING));
  ortho_desktop_reset ();
}

static bool
has_layer (OrthoPage *page, const char *name)
{
  return ortho_drawing_find (ortho_page_get_scene (page)->drawing, ORTHO_TABLE_LAYERS, name);
}

static void
test_encoding_can_be_chosen (void)
{
  const char *cyrillic = DRAWING ("0\nLINE\n8\n\xd1\xf2\xe5\xed\xfb\n10\n0\n20\n0\n11\n1\n21\n1\n");
  OrthoPage *page = open_content ("cyrillic.dxf", cyrillic);

  g_assert_false (has_layer (page, "Стены"));
  ortho_desktop_click ("Main Menu");
  ortho_desktop_click ("Text Encoding");
  ortho_desktop_click ("CP1251");
  ortho_desktop_await (has_layer (page, "Стены"));
  ortho_desktop_await (gtk_widget_has_focus (GTK_WIDGET (ortho_page_get_canvas (page))));
  ortho_desktop_close ();
  g_assert_true (has_layer (open_content ("cyrillic.dxf", cyrillic), "Стены"));
  ortho_desktop_reset ();
}

static void
test_reload_keeps_switched_layers (void)
{
  OrthoPage *page = open_content ("layers.dxf", DRAWING (SQUARE "8\nWalls\n"));
  const guint8 states[] = { ORTHO_LAYER_SHOWN, ORTHO_LAYER_OFF };
  g_autoptr (OrthoVisibility) off = ortho_visibility_new (ortho_page_get_scene (page), states);

  ortho_page_set_visibility (page, off);
  g_free (write_file ("layers.dxf", DRAWING (LINE (5) "8\nNew\n" SQUARE "8\nWalls\n")));
  ortho_desktop_send ("key ctrl+r");
  ortho_desktop_await (has_layer (page, "New"));

  const guint8 *kept = ortho_visibility_get_states (ortho_page_get_visibility (page));

  g_assert_cmpuint (kept[1], ==, ORTHO_LAYER_SHOWN);
  g_assert_cmpuint (kept[2], ==, ORTHO_LAYER_OFF);
  ortho_desktop_reset ();
}

static gpointer
work_until_cancelled (gpointer input, OrthoJob *job, GError **error)
{
  while (!ortho_job_is_cancelled (job, error))
    g_usleep (10000);
  return NULL;
}

static void
on_endless_work_done (GObject *page, GAsyncResult *result, gpointer error)
{
  g_assert_null (ortho_page_work_finish (ORTHO_PAGE (page), result, error));
}

static void
test_long_work_can_be_cancelled (void)
{
  OrthoPage *page = ortho_desktop_open (NULL);
  g_autoptr (GError) by_button = NULL;
  g_autoptr (GError) by_closing = NULL;

  ortho_page_work_async (page, "Endless", work_until_cancelled, NULL, NULL, NULL,
                         on_endless_work_done, &by_button);
  ortho_desktop_await (ortho_desktop_find ("Endless"));
  ortho_desktop_click ("Cancel");
  ortho_desktop_await (by_button && !ortho_desktop_find ("Endless"));

  ortho_page_work_async (page, "Endless", work_until_cancelled, NULL, NULL, NULL,
                         on_endless_work_done, &by_closing);
  ortho_desktop_reset ();
  ortho_desktop_await (g_error_matches (by_closing, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}

static void
test_preferences_take_effect (void)
{
  guint area = ortho_box_size (CANVAS).x * ortho_box_size (CANVAS).y;

  open_content ("line.dxf", DRAWING (LINE (0)));
  ortho_desktop_await (ortho_desktop_count_pixels (CANVAS, 0xffffff) < area / 10);
  ortho_desktop_send ("key ctrl+comma");
  ortho_desktop_click ("Drawing Background");
  ortho_desktop_click ("Follow the Style");
  ortho_desktop_send ("key Escape");
  ortho_desktop_await (!ortho_desktop_find ("Drawing Background"));
  ortho_desktop_await (ortho_desktop_count_pixels (CANVAS, 0xffffff) > area * 0.9);
  ortho_desktop_reset ();
}

static void
test_escape_leaves_full_screen (void)
{
  OrthoPage *page = ortho_desktop_open (ortho_desktop_example ());

  ortho_desktop_send ("key F11");
  ortho_desktop_await (gtk_widget_get_height (GTK_WIDGET (page)) > ORTHO_DESKTOP_HEIGHT - 20);
  ortho_desktop_send ("key Escape");
  ortho_desktop_await (ortho_desktop_find ("Main Menu"));
  ortho_desktop_reset ();
}

static void
test_everything_fits_600_pixels (void)
{
  OrthoPage *page = ortho_desktop_open (ortho_desktop_example ());
  int width;

  ortho_desktop_send ("key F9");
  gtk_widget_measure (GTK_WIDGET (get_window (page)), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL,
                      NULL, NULL);
  g_assert_cmpint (width, <=, 600);
  ortho_desktop_reset ();
}

int
main (int argc, char **argv)
{
  ortho_desktop_init (&argc, &argv);
#define ADD(name, test) g_test_add_func ("/window/" name, test)
  ADD ("wheel-and-keys-move-the-picture", test_wheel_and_keys_move_the_picture);
  ADD ("empty-window-offers-the-example", test_empty_window_offers_the_example);
  ADD ("failure-names-file-and-cause", test_failure_names_file_and_cause);
  ADD ("each-file-has-one-tab", test_each_file_has_one_tab);
  ADD ("drawing-reopens-as-it-was-left", test_drawing_reopens_as_it_was_left);
  ADD ("window-reopens-maximized", test_window_reopens_maximized);
  ADD ("stale-view-is-not-restored", test_stale_view_is_not_restored);
  ADD ("record-keeps-unknown-entries", test_record_keeps_unknown_entries);
  ADD ("remark-leads-to-its-place", test_remark_leads_to_its_place);
  ADD ("chosen-folder-supplies-references", test_chosen_folder_supplies_references);
  ADD ("encoding-can-be-chosen", test_encoding_can_be_chosen);
  ADD ("reload-keeps-switched-layers", test_reload_keeps_switched_layers);
  ADD ("long-work-can-be-cancelled", test_long_work_can_be_cancelled);
  ADD ("preferences-take-effect", test_preferences_take_effect);
  ADD ("escape-leaves-full-screen", test_escape_leaves_full_screen);
  ADD ("everything-fits-600-pixels", test_everything_fits_600_pixels);
  return ortho_desktop_run ();
}
