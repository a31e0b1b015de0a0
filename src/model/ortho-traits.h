/* ortho-traits.h: the properties that every entity has. Thousands of entities have the same,
 * so each combination is stored once and compared by address. */
#pragma once

#include "ortho-space.h"

typedef struct OrthoLayer OrthoLayer;
typedef struct OrthoLinetype OrthoLinetype;

/* The file's name for an object; 0 if it has none. */
typedef guint64 OrthoHandle;

/* A kind in the top byte, and below it a palette index (1 to 255) or 0xRRGGBB. */
typedef guint32 OrthoColor;

#define ORTHO_COLOR_BY_LAYER 0x00000000u
#define ORTHO_COLOR_BY_BLOCK 0x01000000u
#define ORTHO_COLOR_INDEX 0x02000000u
#define ORTHO_COLOR_RGB 0x03000000u
#define ORTHO_COLOR_BACKGROUND 0x04000000u /* whatever lies behind the drawing */
#define ORTHO_COLOR_NONE 0x05000000u       /* an optional colour that is not set */
#define ORTHO_COLOR_KIND(color) ((color) &0xff000000u)
#define ORTHO_COLOR_VALUE(color) ((color) &0x00ffffffu)

/* Colour 7: white on dark and black on light. */
#define ORTHO_COLOR_FOREGROUND (ORTHO_COLOR_INDEX | 7)

/* For a lineweight or an opacity, in place of a value. */
enum
{
  ORTHO_BY_LAYER = -1,
  ORTHO_BY_BLOCK = -2,
  ORTHO_LINEWEIGHT_DEFAULT = -3,
};

typedef struct
{
  const OrthoLayer *layer;       /* never NULL */
  const OrthoLinetype *linetype; /* never NULL: ByLayer and ByBlock are linetypes too */
  double linetype_scale;
  OrthoVector extrusion;
  double thickness; /* along the extrusion */
  OrthoColor color;
  gint16 lineweight; /* hundredths of a millimetre */
  gint16 opacity;    /* 0 (clear) to 255 */
  bool invisible;
} OrthoTraits;

/* Owns the traits that it hands out. Any thread may use it. */
typedef struct OrthoTraitsTable OrthoTraitsTable;

/* One thread's memory of recent answers, which spares it the table's lock. */
typedef struct
{
  OrthoTraitsTable *table;
  const OrthoTraits *recent[256];
} OrthoTraitsCache;

/* 0 is BYBLOCK, and 256 or anything else outside the palette BYLAYER. The sign is ignored. */
OrthoColor ortho_color_from_index (int index);

/* From the 32 bits in which files pack a colour with its kind. */
OrthoColor ortho_color_from_packed (guint32 packed);

/* From the 32 bits in which files pack a transparency. */
gint16 ortho_opacity_from_packed (guint32 packed);

/* From hundredths of a millimetre or the negative values above; anything else is the default. */
gint16 ortho_lineweight_from_value (gint64 value);

/* 0xRRGGBB of an indexed or true colour. */
guint32 ortho_color_to_rgb (OrthoColor color);

OrthoTraitsTable *ortho_traits_table_new (void);
void ortho_traits_table_free (OrthoTraitsTable *self);
const OrthoTraits *ortho_traits_intern (OrthoTraitsCache *cache, const OrthoTraits *traits);
