#include "ortho-dwg-unpack.h"

#include <string.h>

/* Most runs are short: where there is room, one copy of this size beats an exact one. */
#define STRIDE 16

#define END_2004 0x11

typedef struct
{
  const guint8 *source;
  guint8 *target;
  gsize read, size, written, room;
  bool failed;
} Unpacker;

static inline guint
next_byte (Unpacker *self)
{
  if (G_LIKELY (self->read < self->size))
    return self->source[self->read++];
  self->failed = true;
  return 1; /* ends any run of length bytes */
}

static inline guint
next_short (Unpacker *self)
{
  guint low = next_byte (self);

  return low | next_byte (self) << 8;
}

static inline bool
is_running (const Unpacker *self)
{
  return !self->failed && self->read < self->size && self->written < self->room;
}

/* Writes again what lies @distance back, which may overlap what is being written. */
static inline void
repeat (Unpacker *self, gsize distance, gsize length)
{
  gsize room = self->room - self->written;
  guint8 *to = self->target + self->written;

  if (self->failed || distance == 0 || distance > self->written)
    {
      self->failed = true;
      return;
    }

  length = MIN (length, room);
  self->written += length;
  if (distance >= STRIDE && length + STRIDE <= room)
    for (gsize i = 0; i < length; i += STRIDE)
      memcpy (to + i, to + i - distance, STRIDE);
  else
    for (gsize i = 0; i < length; i++)
      to[i] = *(to + i - distance);
}

static inline void
copy_literal (Unpacker *self, gsize length)
{
  gsize left = self->size - self->read, room = self->room - self->written;

  if (length <= STRIDE && left >= STRIDE && room >= STRIDE)
    memcpy (self->target + self->written, self->source + self->read, STRIDE);
  else
    {
      self->failed |= MIN (length, room) > left;
      length = MIN (length, MIN (left, room));
      memcpy (self->target + self->written, self->source + self->read, length);
    }
  self->read += length;
  self->written += length;
}

/* Wipes what a copy of a whole stride left beyond the end of the data. */
static bool
finish (Unpacker *self)
{
  memset (self->target + self->written, 0, MIN (self->room - self->written, STRIDE));
  return !self->failed;
}

/* The bits of @opcode under @mask. If those are 0, further bytes count on from @mask. */
static inline gsize
read_length_2004 (Unpacker *self, guint opcode, guint mask)
{
  gsize length = mask;
  guint byte;

  if (opcode & mask)
    return opcode & mask;
  while ((byte = next_byte (self)) == 0)
    length += 255;
  return length + byte;
}

bool
ortho_dwg_unpack_2004 (const guint8 *source, gsize size, guint8 *target, gsize room)
{
  Unpacker self = { .source = source, .size = size, .target = target, .room = room };

  while (is_running (&self))
    {
      guint opcode = next_byte (&self);
      guint tail = opcode; /* its two low bits count the literals after a repeat */
      gsize length, distance;

      if (opcode == END_2004)
        break;
      if (opcode < 0x10)
        {
          copy_literal (&self, read_length_2004 (&self, opcode, 0x0f) + 3);
          continue;
        }

      if (opcode >= 0x40)
        {
          length = (opcode >> 4) - 1;
          distance = (next_byte (&self) << 2 | (opcode >> 2 & 3)) + 1;
        }
      else
        {
          length = read_length_2004 (&self, opcode, opcode >= 0x20 ? 0x1f : 0x07) + 2;
          tail = next_short (&self);
          distance = (tail >> 2) + (opcode >= 0x20 ? 1 : 0x4000 + ((opcode & 8) << 11));
        }
      repeat (&self, distance, length);
      copy_literal (&self, tail & 3);
    }
  return finish (&self);
}

/* Literals are stored back to front in pieces, 32 bytes at a time. For each length up to that,
 * these are the sizes of the pieces, from the one that is stored last. */
static const char *const literal_pieces[33] = {
  "",      "1",      "11",  "111",  "4",     "14",     "141",  "1141",  "8",      "18",      "181",
  "1181",  "48",     "148", "1481", "11481", "88",     "818",  "1881",  "11188",  "488",     "1488",
  "11488", "111488", "888", "8188", "18188", "118188", "4888", "14888", "114888", "1488811", "8888",
};

static void
copy_literal_2007 (Unpacker *self, gsize length)
{
  if (length > self->size - self->read || length > self->room - self->written)
    {
      self->failed = true;
      return;
    }

  while (length > 0)
    {
      gsize run = MIN (length, 32);
      const guint8 *from = self->source + self->read + run;

      for (const char *piece = literal_pieces[run]; *piece; piece++)
        {
          guint8 *to = self->target + self->written;
          guint size = *piece - '0';

          from -= size;
          if (size == 8)
            memcpy (to, from, 8);
          else if (size == 4)
            memcpy (to, from, 4);
          else
            *to = *from;
          self->written += size;
        }
      self->read += run;
      length -= run;
    }
}

static gsize
read_literal_length_2007 (Unpacker *self, guint opcode)
{
  gsize length = opcode + 8;
  guint more;

  if (opcode != 0x0f)
    return length;
  length += more = next_byte (self);
  if (more == 0xff)
    do
      length += more = next_short (self);
    while (more == 0xffff);
  return length;
}

/* Returns the number of literals that follow. */
static guint
repeat_2007 (Unpacker *self, guint opcode)
{
  gsize length, distance;
  guint last;

  if (opcode < 0x20)
    {
      distance = next_byte (self) + 1;
      last = next_byte (self);
      distance += (last & (opcode < 0x10 ? 0x78 : 0xf8)) << 5;
      length = (opcode & 0x0f) + (opcode < 0x10 ? 0x13 + (last >> 3 & 0x10) : 3);
    }
  else if (opcode < 0x28)
    {
      distance = next_short (self);
      last = next_byte (self);
      length = (opcode & 7) + (last & 0xf8);
    }
  else if (opcode < 0x30)
    {
      distance = next_short (self) + 1;
      length = (opcode & 7) + (next_byte (self) << 3) + 0x100;
      last = next_byte (self);
      length += (last & 0xf8) << 8;
    }
  else
    {
      last = next_byte (self);
      length = opcode >> 4;
      distance = (opcode & 0x0f) + ((last & 0xf8) << 1) + 1;
    }
  repeat (self, distance, length);
  return last & 7;
}

bool
ortho_dwg_unpack_2007 (const guint8 *source, gsize size, guint8 *target, gsize room)
{
  Unpacker self = { .source = source, .size = size, .target = target, .room = room };
  bool after_literal = false;

  /* The usual opcode for literals cannot give fewer than eight. */
  if (size >= 4 && source[0] >> 4 == 2)
    {
      self.read = 4;
      copy_literal_2007 (&self, source[3] & 7);
      after_literal = true;
    }

  while (is_running (&self))
    {
      guint opcode = next_byte (&self);
      gsize literals;

      /* Literals never follow literals, which frees their opcodes for the repeat that is
       * otherwise written with the top four bits set. */
      if (after_literal)
        literals = repeat_2007 (&self, opcode);
      else if (opcode < 0x10)
        literals = read_literal_length_2007 (&self, opcode);
      else
        literals = repeat_2007 (&self, opcode >= 0xf0 ? opcode & 0x0f : opcode);
      copy_literal_2007 (&self, literals);
      after_literal = literals > 0;
    }
  return finish (&self);
}
