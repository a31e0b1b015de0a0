/* ortho-primitive.h: the few things that every entity is drawn as. Flat, exact, and in the
 * coordinates of their block. Every number in them is finite. */
#pragma once

#include "ortho-drawing.h"
#include "ortho-glyph.h"
#include "ortho-index.h"

typedef struct OrthoGroup OrthoGroup;

/* A polyline with width. */
typedef struct
{
  OrthoTransform plane; /* from the coordinates of the other fields to the block's */
  OrthoCurve spine;     /* a polyline */
  const double *widths; /* a start and an end width for each point, or NULL if all are @width */
  double width;
} OrthoBand;

typedef enum
{
  ORTHO_GRADIENT_LINEAR,   /* the first colour at x = -1, the second at x = 1 */
  ORTHO_GRADIENT_CYLINDER, /* the first colour at x = ±1, the second at x = 0 */
  ORTHO_GRADIENT_SPHERE,   /* the first colour on the unit circle, the second at its centre */
} OrthoGradientShape;

typedef struct
{
  OrthoGradientShape shape;
  OrthoTransform transform; /* from the shape's coordinates to the block's */
  OrthoColor colors[2];     /* indexed or true colours */
} OrthoGradient;

/* Parallel lines: line i passes through base + i × offset, where its dashes start. */
typedef struct
{
  OrthoPoint base, offset;
  OrthoPoint direction; /* one unit of the lengths in @dashes */
  const double *dashes; /* positive a dash, negative a gap, 0 a dot */
  guint n_dashes;
} OrthoHatching;

/* Solid unless it has hatchings or a gradient. A wipeout is a fill in ORTHO_COLOR_BACKGROUND. */
typedef struct
{
  OrthoRegion region;
  const OrthoHatching *hatchings;
  const OrthoGradient *gradient;
  guint n_hatchings;
} OrthoFill;

typedef struct
{
  OrthoPoint origin, direction;
  bool both_ways;
} OrthoEndlessLine;

/* Premultiplied 0xAARRGGBB, top row first. */
typedef struct OrthoBitmap
{
  const guint32 *pixels;
  int width, height;
  const struct OrthoBitmap *halved; /* the same at half the size, down to one pixel; then NULL */
} OrthoBitmap;

/* A region outside which (or, if inverted, inside which) nothing shows. */
typedef struct
{
  OrthoRegion region;
  bool inverted;
} OrthoClip;

typedef struct
{
  const OrthoBitmap *bitmap;
  OrthoTransform transform; /* from the unit square, with (0, 0) at the top left of the bitmap */
  OrthoClip clip;           /* always set: the image's frame if nothing is cut off */
  double opacity;           /* 0 to 1 */
} OrthoPlacedImage;

/* What few instances have. Vectors and the clip are in the coordinates of the outer block. */
typedef struct
{
  guint columns, rows; /* at least 1 */
  OrthoPoint column_step, row_step;
  const OrthoClip *clip; /* or NULL */

  /* Set if the instance shows model space on a sheet. Its content then inherits nothing, and
   * shows whatever the state of the viewport's own layer. */
  const OrthoViewport *viewport;
  const OrthoLayerOverride *const *overrides; /* by layer index, each may be NULL; or NULL */
  bool scale_linetypes_on_paper;
} OrthoInstanceExtras;

typedef struct
{
  const OrthoGroup *group;
  const OrthoInstanceExtras *extras; /* or NULL */
  OrthoTransform transform;          /* from the group's coordinates */
} OrthoInstance;

typedef enum
{
  ORTHO_PRIMITIVE_STROKE,
  ORTHO_PRIMITIVE_BAND,
  ORTHO_PRIMITIVE_FILL,
  ORTHO_PRIMITIVE_TEXT,
  ORTHO_PRIMITIVE_POINT, /* drawn as the header's point mode and size say */
  ORTHO_PRIMITIVE_ENDLESS,
  ORTHO_PRIMITIVE_IMAGE,
  ORTHO_PRIMITIVE_INSTANCE,
} OrthoPrimitiveKind;

typedef enum
{
  ORTHO_PRIMITIVE_OF_TEXT = 1 << 0,        /* an underline, mask or the like, hidden with text */
  ORTHO_PRIMITIVE_RESTART_DASHES = 1 << 1, /* the linetype starts anew at each vertex */
  ORTHO_PRIMITIVE_PLAIN_DOT = 1 << 2,      /* a point that ignores the point mode */

  /* An attribute or the like, which lies outside the instance of its entity but inherits from
   * the entity's traits as if it lay inside. */
  ORTHO_PRIMITIVE_ATTACHED = 1 << 3,
} OrthoPrimitiveFlags;

typedef struct
{
  const OrthoTraits *traits; /* layer 0 and BYBLOCK are left for the walk to resolve */
  guint32 entity;            /* an index into the entities of its group's block */
  guint8 kind;               /* OrthoPrimitiveKind */
  guint8 flags;              /* OrthoPrimitiveFlags */
  union
  {
    OrthoCurve stroke;
    OrthoPoint point;
    const OrthoBand *band;
    const OrthoFill *fill;
    const OrthoTextRun *text;
    const OrthoEndlessLine *endless;
    const OrthoPlacedImage *image;
    const OrthoInstance *instance;
  };
} OrthoPrimitive;

/* The primitives of one block, in draw order. Groups never contain themselves. */
struct OrthoGroup
{
  const OrthoDrawing *drawing; /* the scene's own, or an external reference */
  const OrthoBlock *block;
  const OrthoPrimitive *primitives; /* those of one entity lie together */
  const OrthoBounds *bounds;        /* one for each primitive; ORTHO_BOX_ALL for an endless line */
  OrthoIndex *index;                /* over @bounds; NULL if there are only a few */
  guint count;
  guint number;  /* its place in the scene's groups, where it follows those that it holds */
  OrthoBox box;  /* around @bounds, whatever layers show */
  double weight; /* how many primitives it would have if all its instances were expanded */
};

/* Instances nest no deeper than this. */
#define ORTHO_MAX_NESTING 64

/* A group that expands to more primitives than this is drawn and searched only in part. */
#define ORTHO_MAX_WEIGHT 2e8

static inline const OrthoEntity *
ortho_group_get_entity (const OrthoGroup *self, const OrthoPrimitive *primitive)
{
  return self->block->entities[primitive->entity];
}

/* The box of @self after @transform, which may be NULL. Tight for curves and fills; for an
 * instance it follows from its group's box. A point's symbol is not included. */
OrthoBox ortho_primitive_box (const OrthoPrimitive *self, const OrthoTransform *transform);
