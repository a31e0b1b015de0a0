/* ortho-marks.h: the smallest things that are compared. A mark is one segment, run of text, hatch
 * direction or the like, boiled down to four points that pin it down wherever it came from. */
#pragma once

#include "ortho-primitive.h"

#define ORTHO_NONE G_MAXUINT32

typedef struct
{
  OrthoPoint points[4]; /* the same mark if read backwards, widths too */
  float widths[2];
  guint32 content; /* a hash of all that must be exactly equal */
  guint32 style;   /* a hash of layer, colour and line style */
  guint32 segment; /* of a stroke */
  guint32 piece;   /* for the caller */
  guint32 twin;    /* its match in the other list, or ORTHO_NONE */
} OrthoMark;

static inline guint64
ortho_hash_mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) + 1;
  hash = (hash ^ (hash >> 32)) * G_GUINT64_CONSTANT (0xd6e8feb86659fd93);
  return hash ^ (hash >> 29);
}

/* Mixes in a number that has been rounded to a whole one, however large. */
static inline guint64
ortho_hash_whole (guint64 hash, double whole)
{
  guint64 bits;

  whole += 0.0; /* turns -0 into 0 */
  memcpy (&bits, &whole, sizeof bits);
  return ortho_hash_mix (hash, bits);
}

guint64 ortho_hash_text (const char *text);

/* Appends to an array of OrthoMark, leaving their style and piece 0. An instance gives only its
 * clip, and for a viewport where it looks. */
void ortho_marks_add (GArray *marks, const OrthoPrimitive *primitive,
                      const OrthoTransform *transform, double tolerance);

/* Appends marks that stand for all copies of @instance, whose block is known by @definition. */
void ortho_marks_add_whole (GArray *marks, const OrthoInstance *instance, guint64 definition,
                            const OrthoTransform *transform);

/* Does not depend on their order. Marks with equal fingerprints match; marks that match usually
 * have equal fingerprints. */
guint64 ortho_marks_fingerprint (const GArray *marks, double tolerance);

/* Sets the twins of marks that have none yet. Returns how many pairs it found. */
guint ortho_marks_match (GArray *old, GArray *new, double tolerance, bool same_style);
