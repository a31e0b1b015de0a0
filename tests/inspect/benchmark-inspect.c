/* Times what answers the pointer and the keyboard, on a generated floor plan of a million
 * entities, or on the drawing that is named as the argument. */
#include "ortho-area.h"
#include "ortho-check.h"
#include "ortho-contact.h"
#include "ortho-count.h"
#include "ortho-draft.h"
#include "ortho-find.h"
#include "ortho-items.h"
#include "ortho-load.h"
#include "ortho-snap.h"

#include <stdlib.h>
#include <time.h>

#define ROOMS_ACROSS 316 /* of ten entities each */
#define ROOM 4000
#define RUNS 1000

typedef struct
{
  OrthoVisibility *visibility;
  const OrthoSheet *sheet;
  OrthoSearchIndex *index;
  OrthoPoint point;
  double pixel; /* in drawing units */
  guint run;
} Bench;

static void
draw_plan (OrthoDraft *draft)
{
  ortho_draft_block (draft, "DESK");
  ortho_draft_box (draft, 0, 0, 1400, 700);
  ortho_draft_circle (draft, 700, -300, 250);
  ortho_draft_block (draft, NULL);
  for (int room = 0; room < ROOMS_ACROSS * ROOMS_ACROSS; room++)
    {
      div_t place = div (room, ROOMS_ACROSS);
      double x = place.rem * ROOM, y = place.quot * ROOM;
      g_autofree char *name = g_strdup_printf ("Office %d", room);

      for (int inset = 0; inset <= 120; inset += 120)
        {
          ortho_draft_line (draft, x, y + inset, x + ROOM, y + inset);
          ortho_draft_line (draft, x + inset, y, x + inset, y + ROOM);
        }
      ortho_draft_line (draft, x + 500, y + 120, x + 500, y + 1020);
      ortho_draft_arc (draft, x + 500, y + 120, 900, 0, 90);
      ortho_draft_insert (draft, "DESK", x + 2000, y + 2000, 1, 1, room % 90);
      ortho_draft_box (draft, x + 300, y + 3000, 900, 600);
      ortho_draft_circle (draft, x + 3500, y + 600, 100);
      ortho_draft_text (draft, x + 1000, y + 1500, name);
    }
  ortho_draft_load (draft);
}

static void
pick (Bench *bench)
{
  ortho_items_unref (ortho_pick (bench->visibility, bench->sheet, bench->point, 7 * bench->pixel));
}

static void
snap (Bench *bench)
{
  OrthoSnap result;

  ortho_snap (bench->visibility, bench->sheet,
              &(OrthoSnapRequest){ bench->point, 11 * bench->pixel }, &result);
}

static void
reach (Bench *bench)
{
  for (int i = 0; i < 4; i++)
    ortho_reach (bench->visibility, bench->sheet, bench->point, ortho_point_polar (i * G_PI_2, 1),
                 3000 * bench->pixel);
}

static void
find (Bench *bench)
{
  g_autofree char *typed = g_strndup ("office 471", 1 + bench->run % 10);

  g_ptr_array_unref (ortho_search_index_find (bench->index, typed));
}

static void
area (Bench *bench)
{
  g_autoptr (OrthoArea) result =
      ortho_area_find (bench->visibility, bench->sheet, bench->point, -1, NULL, NULL);
}

static void
build_index (Bench *bench)
{
  bench->index = ortho_search_index_new (bench->visibility, NULL);
}

static void
count (Bench *bench)
{
  ortho_count_free (ortho_count_new (bench->visibility, bench->sheet, NULL, NULL));
}

static void
check (Bench *bench)
{
  ortho_check_free (ortho_check_new (bench->visibility, bench->sheet, &(OrthoUnits){ 0 }, 0, NULL));
}

/* Of all threads, so that other programs do not disturb it. */
static double
get_cpu_milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* At random points and zooms from the fitted view to 1000 times that; or at the @places. */
static void
measure (const char *name, void (*func) (Bench *), Bench *bench, guint runs,
         const GPtrArray *places)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  OrthoBox box = ortho_fitting_box (bench->visibility, bench->sheet, NULL);
  double times[RUNS];

  for (bench->run = 0; bench->run < runs; bench->run++)
    {
      bench->point = ortho_point (g_rand_double_range (rand, box.x0, box.x1),
                                  g_rand_double_range (rand, box.y0, box.y1));
      bench->pixel = ortho_box_span (box) / 1600 / pow (10, bench->run % 4);
      if (places)
        bench->point = ortho_box_center (
            ((const OrthoMatch *) places->pdata[g_rand_int (rand) % places->len])->box);

      double start = get_cpu_milliseconds ();

      func (bench);
      times[bench->run] = get_cpu_milliseconds () - start;
    }
  qsort (times, runs, sizeof (double), ortho_compare_doubles);
  g_print ("%-14s %10.3f %10.3f\n", name, times[runs / 2], times[runs * 99 / 100]);
}

int
main (int argc, char **argv)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();
  g_autoptr (GFile) file = argc > 1 ? g_file_new_for_commandline_arg (argv[1]) : NULL;
  g_autoptr (GError) error = NULL;

  if (!file)
    draw_plan (draft);
  else if ((draft->scene = ortho_load (file, &(OrthoLoadOptions){ 0 }, &error)))
    draft->visibility = ortho_visibility_new (draft->scene, NULL);
  else
    {
      g_printerr ("%s\n", error->message);
      return EXIT_FAILURE;
    }

  Bench bench = { draft->visibility, ortho_scene_first_sheet (draft->scene) };

  g_print ("%-14s %10s %10s\n", "CPU ms", "median", "99th");
  measure ("pick", pick, &bench, RUNS, NULL);
  measure ("snap", snap, &bench, RUNS, NULL);
  measure ("quick measure", reach, &bench, RUNS, NULL);
  measure ("search index", build_index, &bench, 1, NULL);
  measure ("keystroke", find, &bench, 100, NULL);

  g_autoptr (GPtrArray) rooms = ortho_search_index_find (bench.index, "office");

  measure ("room's area", area, &bench, rooms->len ? 200 : 3, rooms->len ? rooms : NULL);
  measure ("count", count, &bench, 1, NULL);
  measure ("check", check, &bench, 1, NULL);
  ortho_search_index_unref (bench.index);
  return EXIT_SUCCESS;
}
