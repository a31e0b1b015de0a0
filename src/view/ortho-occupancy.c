/* A fixed number of squares cover the cell, and each has a chain of the boxes that touch it. */
#include "ortho-occupancy.h"

#include <string.h>

#define SIDE 32 /* squares */

typedef struct
{
  OrthoBox box;
  guint next; /* its index + 1; 0 ends the chain */
} Link;

typedef struct
{
  int x0, y0, x1, y1;
} Squares;

struct OrthoOccupancy
{
  OrthoPoint squares_per_pixel;
  guint chains[SIDE][SIDE];
  GArray *links;
};

OrthoOccupancy *
ortho_occupancy_new (void)
{
  OrthoOccupancy *self = g_new0 (OrthoOccupancy, 1);

  self->links = g_array_new (false, false, sizeof (Link));
  return self;
}

void
ortho_occupancy_free (OrthoOccupancy *self)
{
  g_array_unref (self->links);
  g_free (self);
}

void
ortho_occupancy_reset (OrthoOccupancy *self, OrthoPoint size)
{
  self->squares_per_pixel = ortho_point (SIDE / MAX (size.x, 1), SIDE / MAX (size.y, 1));
  memset (self->chains, 0, sizeof self->chains);
  g_array_set_size (self->links, 0);
}

static int
square_at (double position)
{
  return position > 0 ? (int) MIN (position, SIDE - 1) : 0;
}

static Squares
squares_under (const OrthoOccupancy *self, OrthoBox box)
{
  OrthoPoint scale = self->squares_per_pixel;

  return (Squares){ square_at (box.x0 * scale.x), square_at (box.y0 * scale.y),
                    square_at (box.x1 * scale.x), square_at (box.y1 * scale.y) };
}

void
ortho_occupancy_take (OrthoOccupancy *self, OrthoBox box)
{
  Squares squares = squares_under (self, box);

  for (int y = squares.y0; y <= squares.y1; y++)
    for (int x = squares.x0; x <= squares.x1; x++)
      {
        Link link = { box, self->chains[y][x] };

        g_array_append_val (self->links, link);
        self->chains[y][x] = self->links->len;
      }
}

bool
ortho_occupancy_is_free (const OrthoOccupancy *self, OrthoBox box)
{
  Squares squares = squares_under (self, box);
  const Link *links = (const Link *) self->links->data;

  for (int y = squares.y0; y <= squares.y1; y++)
    for (int x = squares.x0; x <= squares.x1; x++)
      for (guint i = self->chains[y][x]; i; i = links[i - 1].next)
        if (ortho_box_overlaps (links[i - 1].box, box))
          return false;
  return true;
}
