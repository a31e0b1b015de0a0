/* ortho-dwg-bits.h: the bit codes in which DWG stores numbers.
 * Functions carry the specification's abbreviations, so that a decoder reads like its tables.
 * A read past the end gives zero and leaves the stream failed, so decoders check once, last. */
#pragma once

#include "ortho-traits.h"

#include <string.h>

/* Reads load whole words, so this many bytes after a stream's end must be readable. */
#define ORTHO_DWG_SLACK 16

typedef struct
{
  const guint8 *bytes;
  guint64 at, end; /* in bits, most significant first */
} OrthoDwgBits;

static inline OrthoDwgBits
ortho_dwg_bits (const guint8 *bytes, gsize size)
{
  return (OrthoDwgBits){ bytes, 0, 8 * (guint64) size };
}

static inline bool
ortho_dwg_bits_failed (const OrthoDwgBits *self)
{
  return self->at > self->end;
}

static inline void
ortho_dwg_bits_fail (OrthoDwgBits *self)
{
  self->at = self->end + 1;
}

static inline guint64
ortho_dwg_bits_left (const OrthoDwgBits *self)
{
  return ortho_dwg_bits_failed (self) ? 0 : self->end - self->at;
}

/* The next 57 bits or more, at the top of a word. */
static inline guint64
ortho_dwg_peek (const OrthoDwgBits *self)
{
  guint64 word;

  if (G_UNLIKELY (self->at >= self->end))
    return 0;
  memcpy (&word, self->bytes + self->at / 8, sizeof word);
  return GUINT64_FROM_BE (word) << (self->at % 8);
}

/* From 1 to 57 bits. */
static inline guint64
ortho_dwg_take (OrthoDwgBits *self, guint count)
{
  guint64 word = ortho_dwg_peek (self);

  self->at += count;
  return word >> (64 - count);
}

/* From 0 to 7 bytes, the least significant first. */
static inline guint64
ortho_dwg_take_bytes (OrthoDwgBits *self, guint count)
{
  guint64 word = ortho_dwg_peek (self);

  self->at += 8 * count;
  return GUINT64_SWAP_LE_BE (word) & ((G_GUINT64_CONSTANT (1) << 8 * count) - 1);
}

/* Bit. */
static inline bool
ortho_dwg_b (OrthoDwgBits *self)
{
  return ortho_dwg_take (self, 1);
}

/* Two bits. */
static inline guint
ortho_dwg_bb (OrthoDwgBits *self)
{
  return ortho_dwg_take (self, 2);
}

/* Raw char. */
static inline guint
ortho_dwg_rc (OrthoDwgBits *self)
{
  return ortho_dwg_take (self, 8);
}

/* Raw short. */
static inline guint
ortho_dwg_rs (OrthoDwgBits *self)
{
  return ortho_dwg_take_bytes (self, 2);
}

/* Raw long. */
static inline guint32
ortho_dwg_rl (OrthoDwgBits *self)
{
  return ortho_dwg_take_bytes (self, 4);
}

/* Raw long long. */
static inline guint64
ortho_dwg_rll (OrthoDwgBits *self)
{
  guint64 low = ortho_dwg_rl (self);

  return low | (guint64) ortho_dwg_rl (self) << 32;
}

/* Raw double. */
static inline double
ortho_dwg_rd (OrthoDwgBits *self)
{
  guint64 word = ortho_dwg_rll (self);
  double value;

  memcpy (&value, &word, sizeof value);
  return value;
}

/* Bit short. */
static inline guint
ortho_dwg_bs (OrthoDwgBits *self)
{
  guint code = ortho_dwg_bb (self);

  return code < 2 ? ortho_dwg_take_bytes (self, 2 - code) : 256 * (code - 2);
}

/* Bit long. */
static inline guint32
ortho_dwg_bl (OrthoDwgBits *self)
{
  guint code = ortho_dwg_bb (self);

  return code < 2 ? ortho_dwg_take_bytes (self, code ? 1 : 4) : 0;
}

/* Bit long long. */
static inline guint64
ortho_dwg_bll (OrthoDwgBits *self)
{
  return ortho_dwg_take_bytes (self, ortho_dwg_take (self, 3));
}

/* Bit double. */
static inline double
ortho_dwg_bd (OrthoDwgBits *self)
{
  guint code = ortho_dwg_bb (self);

  return code == 0 ? ortho_dwg_rd (self) : code == 1;
}

/* Bit double with a default, whose low bytes it replaces. */
double ortho_dwg_dd (OrthoDwgBits *self, double fallback);

OrthoPoint ortho_dwg_2rd (OrthoDwgBits *self);
OrthoPoint ortho_dwg_2bd (OrthoDwgBits *self);
OrthoPoint ortho_dwg_2dd (OrthoDwgBits *self, OrthoPoint fallback);
OrthoVector ortho_dwg_3rd (OrthoDwgBits *self);
OrthoVector ortho_dwg_3bd (OrthoDwgBits *self);

/* Modular chars, without and with a sign, and modular shorts. */
guint64 ortho_dwg_umc (OrthoDwgBits *self);
gint64 ortho_dwg_mc (OrthoDwgBits *self);
guint32 ortho_dwg_ms (OrthoDwgBits *self);

/* Handle reference, which may count from that of the object that holds it. */
OrthoHandle ortho_dwg_h (OrthoDwgBits *self, OrthoHandle holder);

/* Object type, from 2010 on. */
guint ortho_dwg_ot (OrthoDwgBits *self);

/* @count if so many items of at least @bits each can follow. Else 0, and the stream fails. */
guint ortho_dwg_bits_expect (OrthoDwgBits *self, guint64 count, guint bits);

/* Steps over the next @size bytes, and returns them as a stream. */
OrthoDwgBits ortho_dwg_bits_split (OrthoDwgBits *self, guint64 size);

/* From 2007 on, strings lie at the end of the data. Shortens @self, and returns them. */
OrthoDwgBits ortho_dwg_bits_split_strings (OrthoDwgBits *self);

void ortho_dwg_bits_copy (OrthoDwgBits *self, guint8 *target, gsize size);

/* Steps over fields, one for each letter: b B, c RC, s BS, l BL, d BD, r RD, 2 2RD, 3 3BD. */
void ortho_dwg_bits_skip (OrthoDwgBits *self, const char *fields);
