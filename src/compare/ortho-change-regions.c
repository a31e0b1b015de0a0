#include "ortho-change-regions.h"

#include "ortho-marks.h"

/* A change that spans more gaps than this stands alone. */
#define MAX_CELLS 24

static guint32
find_root (guint32 *parents, guint32 index)
{
  while (parents[index] != index)
    index = parents[index] = parents[parents[index]];
  return index;
}

/* Joins the changes that touch the same cell of a grid. */
static void
join_neighbours (const GArray *changes, double gap, guint32 *parents)
{
  g_autoptr (GHashTable) cells = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < changes->len; i++)
    {
      OrthoBox box = ortho_box_grow (g_array_index (changes, OrthoChange, i).place, gap / 2);
      double x = floor (box.x0 / gap), y = floor (box.y0 / gap);
      double columns = floor (box.x1 / gap) - x, rows = floor (box.y1 / gap) - y;

      parents[i] = i;
      if (!(columns <= MAX_CELLS && rows <= MAX_CELLS))
        continue;
      for (int column = 0; column <= columns; column++)
        for (int row = 0; row <= rows; row++)
          {
            gpointer cell =
                GSIZE_TO_POINTER (ortho_hash_whole (ortho_hash_whole (0, x + column), y + row));
            guint32 first = GPOINTER_TO_UINT (g_hash_table_lookup (cells, cell));

            if (first)
              parents[find_root (parents, i)] = find_root (parents, first - 1);
            else
              g_hash_table_insert (cells, cell, GUINT_TO_POINTER (i + 1));
          }
    }
}

static int
compare_regions (gconstpointer first, gconstpointer second)
{
  OrthoBox a = ((const OrthoChangeRegion *) first)->box;
  OrthoBox b = ((const OrthoChangeRegion *) second)->box;

  if (a.y1 != b.y1)
    return a.y1 > b.y1 ? -1 : 1;
  return (a.x0 > b.x0) - (a.x0 < b.x0);
}

GArray *
ortho_gather_changes (GArray *changes, double gap)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (OrthoChangeRegion));
  g_autofree guint32 *parents = g_new (guint32, changes->len);
  g_autofree guint32 *slots = g_new (guint32, changes->len); /* by root */
  g_autofree OrthoChange *unsorted = g_memdup2 (changes->data, changes->len * sizeof (OrthoChange));

  join_neighbours (changes, gap, parents);

  /* Until the regions are sorted, their first is their root, and its slot their index. */
  for (guint32 i = 0; i < changes->len; i++)
    if (parents[i] == i)
      {
        OrthoChangeRegion region = { ORTHO_BOX_EMPTY, i, 0 };

        slots[i] = regions->len;
        g_array_append_val (regions, region);
      }
  for (guint32 i = 0; i < changes->len; i++)
    {
      OrthoChangeRegion *region =
          &g_array_index (regions, OrthoChangeRegion, slots[find_root (parents, i)]);

      region->box = ortho_box_union (region->box, unsorted[i].place);
      region->count++;
    }
  g_array_sort (regions, compare_regions);

  for (guint i = 0, next = 0; i < regions->len; i++)
    {
      OrthoChangeRegion *region = &g_array_index (regions, OrthoChangeRegion, i);

      slots[region->first] = next;
      region->first = next;
      next += region->count;
    }
  for (guint32 i = 0; i < changes->len; i++)
    g_array_index (changes, OrthoChange, slots[find_root (parents, i)]++) = unsorted[i];
  return regions;
}
