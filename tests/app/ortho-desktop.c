#include "ortho-desktop.h"

#include "ortho-application.h"
#include "ortho-page-private.h"

#include <X11/Xutil.h>
#include <ftw.h>
#include <gdk/x11/gdkx.h>
#include <locale.h>
#include <sys/prctl.h>

#define COLOR_TOLERANCE 48

static char *home;
static GSubprocess *server, *manager;
static Display *display;
static GApplication *application;

static void
end_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static GSubprocess *
start (const char *command, GSubprocessFlags flags)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (flags);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) argv = NULL;

  g_assert_true (g_shell_parse_argv (command, NULL, &argv, NULL));
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);

  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, (const char **) argv, &error);

  g_assert_no_error (error);
  return process;
}

static char *
read_line (GSubprocess *process)
{
  g_autoptr (GDataInputStream) out =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  char *line = g_data_input_stream_read_line (out, NULL, NULL, NULL);

  g_assert_nonnull (line);
  return line;
}

static void
start_desktop (void)
{
  GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE;
  g_autofree char *command =
      g_strdup_printf ("Xvfb -displayfd 1 -nolisten tcp -nocursor -noreset -screen 0 %dx%dx24",
                       ORTHO_DESKTOP_WIDTH, ORTHO_DESKTOP_HEIGHT);

  server = start (command, flags);

  g_autofree char *number = read_line (server);
  g_autofree char *name = g_strconcat (":", number, NULL);

  g_setenv ("DISPLAY", name, TRUE);
  display = XOpenDisplay (name);
  g_assert_nonnull (display);
  manager = start ("openbox --sm-disable --startup 'echo ready'", flags);
  g_free (read_line (manager));
}

void
ortho_desktop_init (int *argc, char ***argv)
{
  static const char *const programs[] = { "Xvfb", "openbox", "xdotool" };
  static const char *const folders[] = { "HOME",           "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                         "XDG_CACHE_HOME", "XDG_STATE_HOME",  "XDG_RUNTIME_DIR" };

  for (guint i = 0; i < G_N_ELEMENTS (programs); i++)
    {
      g_autofree char *path = g_find_program_in_path (programs[i]);

      if (!path)
        {
          g_print ("1..0 # SKIP %s is not installed\n", programs[i]);
          exit (EXIT_SUCCESS);
        }
    }

  home = g_dir_make_tmp ("orthoscope-test-XXXXXX", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    g_setenv (folders[i], home, TRUE);
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GSETTINGS_SCHEMA_DIR", SCHEMA_FOLDER, TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_test_init (argc, argv, NULL);
  (void) setlocale (LC_ALL, "");
  start_desktop ();

  application = ortho_application_new ();
  g_application_set_default (application);
  g_assert_true (g_application_register (application, NULL, NULL));
  (void) signal (SIGTERM, SIG_DFL); /* to the application it only means closing its windows */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return remove (path);
}

int
ortho_desktop_run (void)
{
  int status = g_test_run ();

  /* The server and its manager end with this program, since GTK keeps its connection. */
  nftw (home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  return status;
}

static void
set_true (gpointer flag)
{
  *(bool *) flag = true;
}

void
ortho_desktop_pause (guint milliseconds)
{
  bool over = false;

  /* Below the priority of frames, so that those that are due come first. */
  GSource *timer =
      g_main_context_find_source_by_id (NULL, g_timeout_add_once (milliseconds, set_true, &over));

  g_source_set_priority (timer, GDK_PRIORITY_REDRAW);
  while (!over)
    g_main_context_iteration (NULL, TRUE);
}

OrthoPage *
ortho_desktop_open (const char *path)
{
  OrthoWindow *window = ortho_window_new (GTK_APPLICATION (application));
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;
  OrthoPage *page = file ? ortho_window_open (window, file) : ortho_window_add_empty_page (window);

  gtk_window_maximize (GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (window));
  ortho_desktop_await (!page->reading);
  ortho_desktop_await (gtk_window_is_active (GTK_WINDOW (window)));
  ortho_desktop_await (gtk_window_is_maximized (GTK_WINDOW (window)));
  ortho_desktop_await (gtk_widget_get_width (GTK_WIDGET (page)) > ORTHO_DESKTOP_WIDTH - 20);
  ortho_desktop_pause (50);
  return page;
}

void
ortho_desktop_close (void)
{
  g_action_group_activate_action (G_ACTION_GROUP (application), "quit", NULL);
  ortho_desktop_await (!gtk_application_get_windows (GTK_APPLICATION (application)));
  ortho_desktop_pause (50);
}

void
ortho_desktop_reset (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  ortho_desktop_close ();
  g_object_get (ortho_get_settings (), "settings-schema", &schema, NULL);

  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);

  for (guint i = 0; keys[i]; i++)
    g_settings_reset (ortho_get_settings (), keys[i]);
}

const char *
ortho_desktop_example (void)
{
  return g_test_get_filename (G_TEST_DIST, "..", "data", "examples", "garden-house.dxf", NULL);
}

char *
ortho_desktop_path (const char *name)
{
  return g_build_filename (home, name, NULL);
}

void
ortho_desktop_send (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *words = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *command = g_strconcat ("xdotool ", words, NULL);
  g_autoptr (GSubprocess) xdotool = start (command, G_SUBPROCESS_FLAGS_STDOUT_SILENCE);

  ortho_desktop_await (!g_subprocess_get_identifier (xdotool));
  g_assert_true (g_subprocess_wait_check (xdotool, NULL, NULL));
  gdk_display_sync (gdk_display_get_default ());
  ortho_desktop_pause (40);
}

static void
point_in (GtkWidget *widget, OrthoPoint pixel)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double x, y, left, top;

  g_assert_true (
      gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), pixel.x, pixel.y, &x, &y));
  gtk_native_get_surface_transform (native, &left, &top);
  ortho_desktop_send ("mousemove --window %lu %ld %ld",
                      gdk_x11_surface_get_xid (gtk_native_get_surface (native)), lround (left + x),
                      lround (top + y));
}

void
ortho_desktop_point_at (GtkWidget *widget)
{
  point_in (widget, ortho_point (gtk_widget_get_width (widget) / 2.0,
                                 gtk_widget_get_height (widget) / 2.0));
}

void
ortho_desktop_point_at_drawing (OrthoPage *page, OrthoPoint point)
{
  const OrthoCell *cell = ortho_canvas_get_active_cell (page->canvas);

  point_in (GTK_WIDGET (page->canvas),
            ortho_point_add (ortho_box_corner (cell->box, 0),
                             ortho_camera_to_pixel (&cell->camera, point)));
}

static GtkWidget *
find_in (GtkWidget *widget, const char *text)
{
  const char *own = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
                    : GTK_IS_INSCRIPTION (widget)
                        ? gtk_inscription_get_text (GTK_INSCRIPTION (widget))
                    : GTK_IS_TEXT (widget) ? gtk_editable_get_text (GTK_EDITABLE (widget))
                                           : NULL;
  const char *tooltip = gtk_widget_get_tooltip_text (widget);
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget) || g_str_equal (gtk_widget_get_css_name (widget), "tooltip"))
    return NULL;
  if (((own && strstr (own, text)) || (tooltip && strstr (tooltip, text)))
      && gtk_widget_get_width (widget) > 0)
    found = widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_in (child, text);
  return found;
}

GtkWidget *
ortho_desktop_find (const char *text)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *found = NULL;

  for (guint i = g_list_model_get_n_items (windows); i > 0 && !found; i--)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i - 1);

      found = find_in (window, text);
    }
  return found;
}

void
ortho_desktop_click (const char *text)
{
  g_test_message ("Clicking “%s”", text);

  /* A popover that has just been filled is still on its way to its place. */
  for (int tries = 0; tries < 10; tries++)
    {
      ortho_desktop_await (ortho_desktop_find (text));
      ortho_desktop_point_at (ortho_desktop_find (text));
      ortho_desktop_pause (60);

      GtkWidget *target = ortho_desktop_find (text);

      if (target && gtk_widget_get_state_flags (target) & GTK_STATE_FLAG_PRELIGHT)
        break;
    }
  ortho_desktop_send ("click 1");
}

guint
ortho_desktop_count_pixels (OrthoBox box, guint32 rgb)
{
  OrthoPoint size = ortho_box_size (box);
  XImage *image = XGetImage (display, DefaultRootWindow (display), box.x0, box.y0, size.x, size.y,
                             AllPlanes, ZPixmap);
  guint count = 0;

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        guint32 pixel = XGetPixel (image, x, y);
        bool near = true;

        for (int shift = 0; shift < 24; shift += 8)
          near &=
              abs ((int) (pixel >> shift & 255) - (int) (rgb >> shift & 255)) <= COLOR_TOLERANCE;
        count += near;
      }
  XDestroyImage (image);
  return count;
}
