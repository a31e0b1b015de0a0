#include "ortho-dwg-bits.h"

double
ortho_dwg_dd (OrthoDwgBits *self, double fallback)
{
  guint code = ortho_dwg_bb (self);
  guint64 word;

  if (code == 0)
    return fallback;
  if (code == 3)
    return ortho_dwg_rd (self);

  memcpy (&word, &fallback, sizeof word);
  if (code == 2)
    word = (word >> 48 << 16 | ortho_dwg_rs (self)) << 32;
  word = word >> 32 << 32 | ortho_dwg_rl (self);
  memcpy (&fallback, &word, sizeof word);
  return fallback;
}

OrthoPoint
ortho_dwg_2rd (OrthoDwgBits *self)
{
  double x = ortho_dwg_rd (self);

  return ortho_point (x, ortho_dwg_rd (self));
}

OrthoPoint
ortho_dwg_2bd (OrthoDwgBits *self)
{
  double x = ortho_dwg_bd (self);

  return ortho_point (x, ortho_dwg_bd (self));
}

OrthoPoint
ortho_dwg_2dd (OrthoDwgBits *self, OrthoPoint fallback)
{
  double x = ortho_dwg_dd (self, fallback.x);

  return ortho_point (x, ortho_dwg_dd (self, fallback.y));
}

OrthoVector
ortho_dwg_3rd (OrthoDwgBits *self)
{
  OrthoPoint point = ortho_dwg_2rd (self);

  return ortho_vector_at (point, ortho_dwg_rd (self));
}

OrthoVector
ortho_dwg_3bd (OrthoDwgBits *self)
{
  OrthoPoint point = ortho_dwg_2bd (self);

  return ortho_vector_at (point, ortho_dwg_bd (self));
}

/* Seven bits a byte, low ones first. The last byte's @sign bit, if any, negates the number. */
static guint64
read_modular (OrthoDwgBits *self, guint sign)
{
  guint64 value = 0;

  for (guint shift = 0; shift < 64; shift += 7)
    {
      guint byte = ortho_dwg_rc (self);

      if (byte < 0x80)
        {
          value |= (guint64) (byte & ~sign) << shift;
          return byte & sign ? -value : value;
        }
      value |= (guint64) (byte & 0x7f) << shift;
    }
  ortho_dwg_bits_fail (self);
  return 0;
}

guint64
ortho_dwg_umc (OrthoDwgBits *self)
{
  return read_modular (self, 0);
}

gint64
ortho_dwg_mc (OrthoDwgBits *self)
{
  return (gint64) read_modular (self, 0x40);
}

guint32
ortho_dwg_ms (OrthoDwgBits *self)
{
  guint32 low = ortho_dwg_rs (self);
  guint32 high = low & 0x8000 ? ortho_dwg_rs (self) : 0;

  if (high & 0x8000)
    ortho_dwg_bits_fail (self);
  return (low & 0x7fff) | high << 15;
}

OrthoHandle
ortho_dwg_h (OrthoDwgBits *self, OrthoHandle holder)
{
  guint head = ortho_dwg_rc (self), size = head & 15;
  guint64 value = 0;

  if (size > 8)
    {
      ortho_dwg_bits_fail (self);
      return 0;
    }
  if (size == 8)
    {
      value = ortho_dwg_take (self, 8) << 56;
      size--;
    }
  if (size > 0)
    value |= ortho_dwg_take (self, 8 * size);

  switch (head >> 4)
    {
    case 6:
      return holder + 1;
    case 8:
      return holder - 1;
    case 10:
      return holder + value;
    case 12:
      return holder - value;
    default:
      return value;
    }
}

guint
ortho_dwg_ot (OrthoDwgBits *self)
{
  guint code = ortho_dwg_bb (self);

  return code < 2 ? ortho_dwg_rc (self) + 0x1f0 * code : ortho_dwg_rs (self);
}

guint
ortho_dwg_bits_expect (OrthoDwgBits *self, guint64 count, guint bits)
{
  if (count <= G_MAXINT && count * bits <= ortho_dwg_bits_left (self))
    return count;
  ortho_dwg_bits_fail (self);
  return 0;
}

OrthoDwgBits
ortho_dwg_bits_split (OrthoDwgBits *self, guint64 size)
{
  guint64 length = 8 * (guint64) ortho_dwg_bits_expect (self, size, 8);
  OrthoDwgBits part = { self->bytes, self->at, MIN (self->at + length, self->end) };

  self->at += length;
  return part;
}

/* Takes @count bits, at most 16, off the end. */
static guint
take_last (OrthoDwgBits *self, guint count)
{
  OrthoDwgBits last = { self->bytes, self->end - count, self->end };

  if (!ortho_dwg_bits_expect (self, 1, count))
    return 0;
  self->end -= count;
  return count == 1 ? ortho_dwg_b (&last) : ortho_dwg_rs (&last);
}

OrthoDwgBits
ortho_dwg_bits_split_strings (OrthoDwgBits *self)
{
  guint64 length = take_last (self, 1) ? take_last (self, 16) : 0;

  if (length & 0x8000)
    length = (length & 0x7fff) | take_last (self, 16) << 15;
  length = ortho_dwg_bits_expect (self, length, 1);
  self->end -= length;
  return (OrthoDwgBits){ self->bytes, self->end, self->end + length };
}

void
ortho_dwg_bits_copy (OrthoDwgBits *self, guint8 *target, gsize size)
{
  for (; size >= 8; size -= 7, target += 7)
    {
      guint64 word = GUINT64_TO_BE (ortho_dwg_peek (self));

      memcpy (target, &word, sizeof word);
      self->at += 56;
    }
  for (; size > 0; size--)
    *target++ = ortho_dwg_rc (self);
}

void
ortho_dwg_bits_skip (OrthoDwgBits *self, const char *fields)
{
  for (; *fields; fields++)
    switch (*fields)
      {
      case 'b':
        self->at += 1;
        break;
      case 'c':
        self->at += 8;
        break;
      case 'r':
        self->at += 64;
        break;
      case '2':
        self->at += 128;
        break;
      case 's':
        ortho_dwg_bs (self);
        break;
      case 'l':
        ortho_dwg_bl (self);
        break;
      case 'd':
        ortho_dwg_bd (self);
        break;
      case '3':
        ortho_dwg_3bd (self);
        break;
      default:
        g_assert_not_reached ();
      }
}
