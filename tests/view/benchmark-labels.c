/* Times the placement of 100,000 labels in a 1600 × 1000 cell, in CPU time for each frame. */
#include "label-crowd.h"

#include <stdlib.h>
#include <time.h>

#define COUNT 100000
#define FRAMES 300

static int
compare_times (const void *a, const void *b)
{
  double first = *(const double *) a, second = *(const double *) b;

  return (first > second) - (first < second);
}

static void
time_frames (const char *title, const OrthoLabel *labels, double half_extent, double zoom,
             double turn)
{
  g_autoptr (OrthoLabelPlacer) placer = ortho_label_placer_new ();
  g_autoptr (OrthoOccupancy) taken = ortho_occupancy_new ();
  OrthoCamera camera = { .half_extent = half_extent, .viewport = { 1600, 1000 } };
  double milliseconds[FRAMES];
  guint shown = 0;

  for (int frame = 0; frame < FRAMES; frame++)
    {
      ortho_camera_drag (&camera, ortho_point_polar (frame * 0.1, 10));
      ortho_camera_zoom_at (&camera, ortho_point (800, 500), zoom);
      ortho_camera_turn (&camera, turn);

      clock_t start = clock ();

      ortho_occupancy_reset (taken, camera.viewport);
      shown += ortho_label_placer_place (placer, &camera, &(OrthoLabelList){ labels, COUNT }, 1,
                                         taken, label_crowd_measure, NULL)
                   ->len;
      milliseconds[frame] = (clock () - start) * 1000.0 / CLOCKS_PER_SEC;
    }
  qsort (milliseconds, FRAMES, sizeof (double), compare_times);
  g_print ("labels, %-12s median %.2f ms, 99th percentile %.2f ms, %u shown\n", title,
           milliseconds[FRAMES / 2], milliseconds[FRAMES * 99 / 100], shown / FRAMES);
}

int
main (void)
{
  g_autofree OrthoLabel *labels = label_crowd_new (COUNT, 1);

  time_frames ("pan fitted:", labels, 1100, 1, 0);
  time_frames ("pan zoomed:", labels, 300, 1, 0);
  time_frames ("zoom:", labels, 1100, 1.01, 0);
  time_frames ("turn:", labels, 1100, 1, ORTHO_DEGREE);
  return 0;
}
