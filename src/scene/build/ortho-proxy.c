#include "ortho-proxy.h"

enum
{
  HAS_EXTRUSION = 1,
  HAS_THICKNESS = 2,
  HAS_WIDTH = 4,
  HAS_ELEVATION = 8,
  HAS_BULGES = 16,
  HAS_WIDTHS = 32,
  CONTINUOUS_DASHES = 256,
  CLOSED = 512,
  HAS_VERTEX_IDS = 1024,
};

/* Up to 8, the highest first. */
static guint
read_bits (OrthoProxyCursor *self, guint count)
{
  gsize byte = self->bit / 8;
  guint skipped = self->bit % 8;

  if (self->bit + count > self->size * 8)
    {
      self->failed = true;
      return 0;
    }
  self->bit += count;

  guint window = self->data[byte] << 8 | (skipped + count > 8 ? self->data[byte + 1] : 0);

  return window >> (16 - skipped - count) & ((1u << count) - 1);
}

static guint64
read_bytes (OrthoProxyCursor *self, guint count)
{
  guint64 value = 0;

  for (guint i = 0; i < count; i++)
    value |= (guint64) read_bits (self, 8) << 8 * i;
  return value;
}

typedef union
{
  guint64 bits;
  double number;
} Double;

guint32
ortho_proxy_read_long (OrthoProxyCursor *self)
{
  return read_bytes (self, 4);
}

double
ortho_proxy_read_double (OrthoProxyCursor *self)
{
  return (Double){ read_bytes (self, 8) }.number;
}

OrthoVector
ortho_proxy_read_vector (OrthoProxyCursor *self)
{
  double x = ortho_proxy_read_double (self), y = ortho_proxy_read_double (self);

  return (OrthoVector){ x, y, ortho_proxy_read_double (self) };
}

OrthoVector *
ortho_proxy_read_vectors (OrthoProxyCursor *self, guint64 count)
{
  if (count > ortho_proxy_bytes_left (self) / sizeof (OrthoVector))
    {
      self->failed = true;
      return NULL;
    }

  OrthoVector *vectors = g_new (OrthoVector, count);

  for (guint i = 0; i < count; i++)
    vectors[i] = ortho_proxy_read_vector (self);
  return vectors;
}

const char *
ortho_proxy_read_string (OrthoProxyCursor *self, const char *encoding, OrthoArena *arena)
{
  const char *start = (const char *) self->data + self->bit / 8;
  guint unit = encoding ? 1 : 2;
  gsize length = 0;

  while (read_bytes (self, unit) != 0)
    length += unit;
  self->bit = MIN ((self->bit + 31) / 32 * 32, self->size * 8);

  g_autofree char *text = g_convert (start, (gssize) length, "UTF-8",
                                     encoding ? encoding : "UTF-16LE", NULL, NULL, NULL);

  if (!text)
    text = g_utf8_make_valid (start, (gssize) length);
  return ortho_arena_string (arena, text, strlen (text));
}

/* Two bits say whether all @size bytes follow, or one, or none. */
static guint32
read_packed_integer (OrthoProxyCursor *self, guint size)
{
  guint code = read_bits (self, 2);

  return code == 0 ? read_bytes (self, size) : code == 1 ? read_bytes (self, 1) : (code - 2) * 256;
}

static double
read_packed_double (OrthoProxyCursor *self)
{
  guint code = read_bits (self, 2);

  return code == 0 ? ortho_proxy_read_double (self) : code == 1;
}

/* Only the bytes that differ from @previous are stored. */
static double
read_changed_double (OrthoProxyCursor *self, double previous)
{
  Double value = { .number = previous };
  guint code = read_bits (self, 2);

  if (code == 3)
    return ortho_proxy_read_double (self);
  if (code == 2)
    value.bits = (value.bits & ~((guint64) 0xffff << 32)) | read_bytes (self, 2) << 32;
  if (code != 0)
    value.bits = (value.bits & ~(guint64) 0xffffffff) | read_bytes (self, 4);
  return value.number;
}

/* Reads @count numbers into an array with room for @room. NULL if there are none. */
static const double *
read_packed_doubles (OrthoProxyCursor *self, guint64 count, guint64 room, OrthoArena *arena)
{
  double *numbers = count > 0 ? ortho_arena_new (arena, double, room) : NULL;

  for (guint64 i = 0; i < count && !self->failed; i++)
    numbers[MIN (i, room - 1)] = read_packed_double (self);
  return numbers;
}

bool
ortho_proxy_read_polyline (OrthoProxyCursor *self, OrthoArena *arena, OrthoPolyline *polyline,
                           OrthoVector *extrusion)
{
  ortho_proxy_read_long (self); /* its size */

  guint flags = read_packed_integer (self, 2);

  polyline->closed = flags & CLOSED;
  polyline->continuous_dashes = flags & CONTINUOUS_DASHES;
  polyline->width = flags & HAS_WIDTH ? read_packed_double (self) : 0;
  polyline->elevation = flags & HAS_ELEVATION ? read_packed_double (self) : 0;
  if (flags & HAS_THICKNESS)
    read_packed_double (self);
  *extrusion = ORTHO_VECTOR_UP;
  if (flags & HAS_EXTRUSION)
    {
      extrusion->x = read_packed_double (self);
      extrusion->y = read_packed_double (self);
      extrusion->z = read_packed_double (self);
    }

  guint64 count = read_packed_integer (self, 4);
  guint64 n_bulges = flags & HAS_BULGES ? read_packed_integer (self, 4) : 0;
  guint64 n_ids = flags & HAS_VERTEX_IDS ? read_packed_integer (self, 4) : 0;
  guint64 n_widths = flags & HAS_WIDTHS ? read_packed_integer (self, 4) : 0;

  /* A point takes at least four bits. */
  if (count == 0 || count > 2 * ortho_proxy_bytes_left (self))
    return false;

  OrthoPoint *points = ortho_arena_new (arena, OrthoPoint, count);

  points[0].x = ortho_proxy_read_double (self);
  points[0].y = ortho_proxy_read_double (self);
  for (guint i = 1; i < count; i++)
    {
      points[i].x = read_changed_double (self, points[i - 1].x);
      points[i].y = read_changed_double (self, points[i - 1].y);
    }
  polyline->points = points;
  polyline->count = count;
  polyline->bulges = read_packed_doubles (self, n_bulges, count, arena);
  for (guint64 i = 0; i < n_ids && !self->failed; i++)
    read_packed_integer (self, 4);
  polyline->widths = read_packed_doubles (self, 2 * n_widths, 2 * count, arena);
  return !self->failed;
}
