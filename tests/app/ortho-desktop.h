/* ortho-desktop.h: the application on an X server of its own, worked with real keys and clicks.
 * It runs inside the test program, so a test can also read its widgets and call its pages.
 * Whatever waits runs the main loop, and fails the test if it waits in vain. */
#pragma once

#include "ortho-window.h"

#define ORTHO_DESKTOP_WIDTH 1200
#define ORTHO_DESKTOP_HEIGHT 800

/* In place of g_test_init() and g_test_run(). Starts Xvfb and openbox with a throwaway home, and
 * skips the whole program if they or xdotool are missing. */
void ortho_desktop_init (int *argc, char ***argv);
int ortho_desktop_run (void);

/* A new window that fills the screen and has read @path, or failed to; with NULL, an empty one.
 * The page is borrowed. */
OrthoPage *ortho_desktop_open (const char *path);

/* Closes every window as the user would. Settings and the data folder stay, as over a restart. */
void ortho_desktop_close (void);

/* The same, and then forgets every setting. Ends each test. */
void ortho_desktop_reset (void);

/* The example drawing's path, and a new string with a path in the throwaway home. */
const char *ortho_desktop_example (void);
char *ortho_desktop_path (const char *name);

/* Runs xdotool, as in ("key ctrl+f") or ("mousemove %d %d click 4", x, y), and lets the
 * application handle the events. */
void ortho_desktop_send (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Moves the pointer to the middle of @widget, or to a point of the drawing in the active cell. */
void ortho_desktop_point_at (GtkWidget *widget);
void ortho_desktop_point_at_drawing (OrthoPage *page, OrthoPoint point);

/* A widget on the screen whose text or tooltip holds @text, or NULL. */
GtkWidget *ortho_desktop_find (const char *text);

/* Waits for such a widget, and clicks it. */
void ortho_desktop_click (const char *text);

/* The screen's pixels inside @box that are within 48 of 0xRRGGBB in each channel. */
guint ortho_desktop_count_pixels (OrthoBox box, guint32 rgb);

void ortho_desktop_pause (guint milliseconds);

#define ortho_desktop_await(condition)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    for (guint tries_ = 0; tries_ < 3000 && !(condition); tries_++)                                \
      ortho_desktop_pause (20);                                                                    \
    if (!(condition))                                                                              \
      g_assertion_message (G_LOG_DOMAIN, __FILE__, __LINE__, G_STRFUNC, "in vain: " #condition);   \
  }                                                                                                \
  G_STMT_END
