/* The ways in from outside: the program's command line, and a drop. */
#include "ortho-desktop.h"

#include <glib/gstdio.h>

static char *
link_example (const char *name)
{
  char *path = ortho_desktop_path (name);

  g_assert_no_errno (symlink (ortho_desktop_example (), path));
  return path;
}

static GSubprocess *
start_program (GTestDBus *bus, const char *first, const char *second, const char *third)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);

  g_subprocess_launcher_setenv (launcher, "DBUS_SESSION_BUS_ADDRESS",
                                g_test_dbus_get_bus_address (bus), TRUE);
  g_subprocess_launcher_unsetenv (launcher, "GSETTINGS_SCHEMA_DIR");

  /* The bus has no portals, which GTK may warn of. */
  g_subprocess_launcher_setenv (launcher, "G_DEBUG", "fatal-criticals", TRUE);
  return g_subprocess_launcher_spawn (
      launcher, NULL, g_test_get_filename (G_TEST_BUILT, "../src/app/orthoscope", NULL), first,
      second, third, NULL);
}

static void
await_title (GSubprocess *process, const char *title)
{
  ortho_desktop_send ("search --sync --all --onlyvisible --pid %s --name ^%s$",
                      g_subprocess_get_identifier (process), title);
}

static void
assert_ends_well (GSubprocess *process)
{
  ortho_desktop_await (!g_subprocess_get_identifier (process));
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static void
test_files_go_to_the_running_instance (void)
{
  g_autofree char *daemon = g_find_program_in_path ("dbus-daemon");

  if (!daemon)
    {
      g_test_skip ("dbus-daemon is not installed");
      return;
    }

  g_autofree char *first = link_example ("first.dxf");
  g_autofree char *second = link_example ("second.DXF");
  g_autofree char *display = g_strdup (g_getenv ("DISPLAY"));
  g_autoptr (GTestDBus) bus = g_test_dbus_new (G_TEST_DBUS_NONE);

  g_test_dbus_up (bus);
  g_setenv ("DISPLAY", display, TRUE); /* which that has unset */

  g_autoptr (GSubprocess) running = start_program (bus, first, NULL, NULL);
  await_title (running, "first.dxf");

  g_autoptr (GSubprocess) passing = start_program (bus, second, NULL, NULL);
  assert_ends_well (passing);
  await_title (running, "second.DXF");

  /* But a comparison stays, for git to wait on. */
  g_autoptr (GSubprocess) comparing = start_program (bus, "--compare", second, first);
  await_title (comparing, "first.dxf");

  g_subprocess_send_signal (comparing, SIGTERM);
  g_subprocess_send_signal (running, SIGTERM);
  assert_ends_well (comparing);
  assert_ends_well (running);
  g_test_dbus_down (bus);
  g_setenv ("DISPLAY", display, TRUE);
}

static void
test_dropped_file_opens (void)
{
  OrthoPage *page = ortho_desktop_open (NULL);
  g_autoptr (GFile) file = g_file_new_for_path (ortho_desktop_example ());
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *list = g_strconcat (uri, "\r\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (list, strlen (list));
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
  GtkWidget *icon = gtk_label_new ("A file manager");
  GtkWindow *source = g_object_new (GTK_TYPE_WINDOW, "child", icon, NULL);

  gtk_widget_add_controller (icon, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present (source);
  ortho_desktop_await (gtk_window_is_active (source) && ortho_desktop_find ("A file manager"));
  ortho_desktop_point_at (icon);
  ortho_desktop_send ("mousedown 1");
  for (int step = 0; step < 8; step++)
    {
      ortho_desktop_pause (50);
      ortho_desktop_send ("mousemove %d 250", 1000 + step);
    }
  ortho_desktop_send ("mouseup 1");
  ortho_desktop_await (ortho_page_get_scene (page));
  gtk_window_destroy (source);
  ortho_desktop_reset ();
}

int
main (int argc, char **argv)
{
  ortho_desktop_init (&argc, &argv);
  g_test_add_func ("/arrival/dropped-file-opens", test_dropped_file_opens);
  g_test_add_func ("/arrival/files-go-to-the-running-instance",
                   test_files_go_to_the_running_instance);
  return ortho_desktop_run ();
}
