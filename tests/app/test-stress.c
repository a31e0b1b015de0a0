/* Whatever is pressed in whatever order, GTK has nothing to complain of and no tab is left behind.
 * A short run by default; `-m slow` makes it 10,000 steps and 200 openings. */
#include "ortho-desktop.h"

#include <malloc.h>

#define STEPS_AT_ONCE 10
#define MAX_TABS 4

/* None of them prints or writes a file. */
static const char *const keys[] = {
  "a",
  "d",
  "w",
  "s",
  "q",
  "shift+e",
  "r",
  "shift+r",
  "f",
  "plus",
  "minus",
  "g",
  "l",
  "k",
  "i",
  "shift+i",
  "m",
  "shift+m",
  "n",
  "space",
  "Return",
  "Escape",
  "Escape",
  "Escape",
  "Tab",
  "Left",
  "Up",
  "Delete",
  "Page_Up",
  "Page_Down",
  "alt+Left",
  "alt+Right",
  "F3",
  "F6",
  "ctrl+i",
  "F9",
  "ctrl+f",
  "ctrl+g",
  "ctrl+r",
  "ctrl+z",
  "ctrl+backslash",
  "ctrl+bar",
  "ctrl+Page_Down",
};

static int
roll (int sides)
{
  return g_test_rand_int_range (0, sides);
}

/* Below the header bar, where the button that closes the window is. */
static void
append_move (GString *script)
{
  int x = roll (ORTHO_DESKTOP_WIDTH), y = 100 + roll (ORTHO_DESKTOP_HEIGHT - 100);

  g_string_append_printf (script, " mousemove %d %d", x, y);
}

static void
append_step (GString *script)
{
  int button = 1 + roll (3);

  switch (roll (8))
    {
    case 0:
    case 1:
      append_move (script);
      g_string_append (script, " click --delay 0 1");
      break;
    case 2:
      g_string_append_printf (script, " click --repeat 9 --delay 0 %d", 4 + roll (2));
      break;
    case 3:
      g_string_append_printf (script, " mousedown %d", button);
      append_move (script);
      g_string_append_printf (script, " mouseup %d", button);
      break;
    default:
      g_string_append_printf (script, " key --delay 0 %s", keys[roll (G_N_ELEMENTS (keys))]);
    }
}

static void
close_dialogs (GtkWindow *main_window)
{
  g_autolist (GtkWindow) windows = NULL;
  g_autoptr (GList) borrowed = gtk_window_list_toplevels ();

  for (GList *window = borrowed; window; window = window->next)
    windows = g_list_prepend (windows, g_object_ref (window->data));
  for (GList *window = windows; window; window = window->next)
    if (window->data != main_window)
      gtk_window_close (window->data);
}

static void
close_popovers (GtkWidget *widget)
{
  if (GTK_IS_POPOVER (widget))
    gtk_popover_popdown (GTK_POPOVER (widget));
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
         child = gtk_widget_get_next_sibling (child))
      close_popovers (child);
}

/* GTK logs a critical for a popover or tooltip whose anchor is off every monitor, as it can be
 * while the window moves. So none is open meanwhile. */
static void
resize (GtkWindow *window, int width, int height)
{
  ortho_desktop_send ("mousemove %d 20", ORTHO_DESKTOP_WIDTH / 2);
  ortho_desktop_pause (100);
  close_popovers (GTK_WIDGET (window));
  gtk_window_unmaximize (window);
  gtk_window_set_default_size (window, width, height);
  ortho_desktop_pause (100);
  gtk_window_maximize (window);
  ortho_desktop_pause (100);
}

/* Starts reading one of a few copies of the example. */
static OrthoPage *
open_copy (GtkWindow *window, int number)
{
  g_autofree char *name = g_strdup_printf ("copy-%d.dxf", number);
  g_autofree char *path = ortho_desktop_path (name);
  g_autoptr (GFile) example = g_file_new_for_path (ortho_desktop_example ());
  g_autoptr (GFile) copy = g_file_new_for_path (path);

  g_assert_true (g_file_copy (example, copy, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL));
  return ortho_window_open (ORTHO_WINDOW (window), copy);
}

static void
close_tab (GtkWindow *window)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), "window.close-tab", NULL));
}

static GtkWindow *
open_window (void)
{
  return GTK_WINDOW (
      gtk_widget_get_root (GTK_WIDGET (ortho_desktop_open (ortho_desktop_example ()))));
}

static void
test_random_input_does_no_harm (void)
{
  GtkWindow *window = open_window ();

  for (int step = 0; step < (g_test_slow () ? 10000 : 400); step += STEPS_AT_ONCE)
    {
      g_autoptr (GString) script = g_string_new (NULL);

      for (int i = 0; i < STEPS_AT_ONCE; i++)
        append_step (script);
      ortho_desktop_send ("%s", script->str);
      close_dialogs (window);

      int other = roll (12);

      if (other < 3)
        open_copy (window, roll (MAX_TABS));
      if (other == 0)
        close_tab (window);
      else if (other == 3)
        {
          int width = 600 + roll (600);

          resize (window, width, 400 + roll (400));
        }
    }

  /* It still works. */
  OrthoPage *page = open_copy (window, MAX_TABS);

  ortho_desktop_await (ortho_page_get_scene (page));
  close_dialogs (window);
  ortho_desktop_reset ();
}

static void
test_closed_tabs_are_freed (void)
{
  GtkWindow *window = open_window ();
  int rounds = g_test_slow () ? 200 : 10;

  for (int round = 0; round < rounds; round++)
    {
      OrthoPage *page = open_copy (window, 0);
      OrthoCanvas *canvas = ortho_page_get_canvas (page);

      g_object_add_weak_pointer (G_OBJECT (page), (gpointer *) &page);
      g_object_add_weak_pointer (G_OBJECT (canvas), (gpointer *) &canvas);
      if (round % 5)
        {
          ortho_desktop_await (ortho_page_get_scene (page));
          ortho_desktop_send (round % 2 ? "key F9" : "key ctrl+f");
        }
      close_tab (window);
      ortho_desktop_await (!page && !canvas);
      if (round % 20 == 9)
        g_test_message ("%d openings: %zu kB in use", round + 1, mallinfo2 ().uordblks / 1024);
    }
  ortho_desktop_reset ();
}

int
main (int argc, char **argv)
{
  ortho_desktop_init (&argc, &argv);
  g_test_add_func ("/stress/closed-tabs-are-freed", test_closed_tabs_are_freed);
  g_test_add_func ("/stress/random-input-does-no-harm", test_random_input_does_no_harm);
  return ortho_desktop_run ();
}
