#include "ortho-application.h"

#include <locale.h>

int
main (int argc, char **argv)
{
  /* Once and now: GTK would do it again while a worker is already reading the drawing. */
  (void) setlocale (LC_ALL, "");
  gtk_disable_setlocale ();

  g_autoptr (GApplication) application = ortho_application_new ();

  return g_application_run (application, argc, argv);
}
