/* Prints the processor time, summed over all threads, that reading each file into the model takes.
 * Any format will do, so that a DWG can be set beside its DXF. */
#include "ortho-read.h"

#include <time.h>

#define ROUNDS 20

int
main (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_commandline_arg (argv[i]);
      clock_t least = 0;

      for (guint round = 0; round < ROUNDS; round++)
        {
          g_autoptr (GError) error = NULL;
          clock_t start = clock ();
          g_autoptr (OrthoDrawing) drawing = ortho_read_file (file, NULL, NULL, &error);
          clock_t taken = clock () - start;

          if (!drawing)
            {
              g_printerr ("%s: %s\n", argv[i], error->message);
              return 1;
            }
          least = round == 0 ? taken : MIN (least, taken);
        }
      g_print ("%8.2f ms  %s\n", 1e3 * least / CLOCKS_PER_SEC, argv[i]);
    }
  return 0;
}
