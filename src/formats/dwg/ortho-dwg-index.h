/* ortho-dwg-index.h: where each object of a DWG file lies, what it is and whether it is sound. */
#pragma once

#include "ortho-dwg-file.h"

/* Below 100, the format's own type numbers. Other types are numbered by each file, in its list of
 * classes. Objects that a viewer does not need have no name here. */
typedef enum
{
  ORTHO_DWG_UNUSED,
  ORTHO_DWG_TEXT,
  ORTHO_DWG_ATTRIB,
  ORTHO_DWG_ATTDEF,
  ORTHO_DWG_BLOCK,
  ORTHO_DWG_INSERT = 7,
  ORTHO_DWG_MINSERT,
  ORTHO_DWG_VERTEX_2D = 10,
  ORTHO_DWG_VERTEX_3D,
  ORTHO_DWG_VERTEX_MESH,
  ORTHO_DWG_VERTEX_POLYFACE,
  ORTHO_DWG_POLYFACE_FACE,
  ORTHO_DWG_POLYLINE_2D,
  ORTHO_DWG_POLYLINE_3D,
  ORTHO_DWG_ARC,
  ORTHO_DWG_CIRCLE,
  ORTHO_DWG_LINE,
  ORTHO_DWG_DIMENSION_ORDINATE,
  ORTHO_DWG_DIMENSION_LINEAR,
  ORTHO_DWG_DIMENSION_ALIGNED,
  ORTHO_DWG_DIMENSION_3_POINT,
  ORTHO_DWG_DIMENSION_2_LINE,
  ORTHO_DWG_DIMENSION_RADIUS,
  ORTHO_DWG_DIMENSION_DIAMETER,
  ORTHO_DWG_POINT,
  ORTHO_DWG_3DFACE,
  ORTHO_DWG_POLYFACE,
  ORTHO_DWG_POLYGON_MESH,
  ORTHO_DWG_SOLID,
  ORTHO_DWG_TRACE,
  ORTHO_DWG_SHAPE,
  ORTHO_DWG_VIEWPORT,
  ORTHO_DWG_ELLIPSE,
  ORTHO_DWG_SPLINE,
  ORTHO_DWG_REGION,
  ORTHO_DWG_3DSOLID,
  ORTHO_DWG_BODY,
  ORTHO_DWG_RAY,
  ORTHO_DWG_XLINE,
  ORTHO_DWG_DICTIONARY,
  ORTHO_DWG_OLEFRAME,
  ORTHO_DWG_MTEXT,
  ORTHO_DWG_LEADER,
  ORTHO_DWG_TOLERANCE,
  ORTHO_DWG_MLINE,
  ORTHO_DWG_BLOCK_RECORD = 49,
  ORTHO_DWG_LAYER = 51,
  ORTHO_DWG_STYLE = 53,
  ORTHO_DWG_LINETYPE_CONTROL = 56,
  ORTHO_DWG_LINETYPE,
  ORTHO_DWG_APPID = 67,
  ORTHO_DWG_DIMSTYLE = 69,
  ORTHO_DWG_MLINESTYLE = 73,
  ORTHO_DWG_OLE2FRAME,
  ORTHO_DWG_LWPOLYLINE = 77,
  ORTHO_DWG_HATCH,
  ORTHO_DWG_XRECORD,
  ORTHO_DWG_LAYOUT = 82,

  ORTHO_DWG_TABLE = 100,
  ORTHO_DWG_DIMENSION_ARC,
  ORTHO_DWG_DIMENSION_JOGGED,
  ORTHO_DWG_MULTILEADER,
  ORTHO_DWG_HELIX,
  ORTHO_DWG_MESH,
  ORTHO_DWG_IMAGE,
  ORTHO_DWG_WIPEOUT,
  ORTHO_DWG_UNDERLAY,
  ORTHO_DWG_OTHER_ENTITY,
  ORTHO_DWG_BOOK_COLOR,
  ORTHO_DWG_IMAGE_DEFINITION,
  ORTHO_DWG_IMAGE_SETTINGS,
  ORTHO_DWG_WIPEOUT_SETTINGS,
  ORTHO_DWG_DRAW_ORDER,
  ORTHO_DWG_CLIP,
  ORTHO_DWG_DAMAGED,
  ORTHO_DWG_N_KINDS,
} OrthoDwgKind;

/* Only one object may use another in each of these ways, which bounds the work that a file causes.
 */
typedef enum
{
  ORTHO_DWG_CLAIM_MEMBER = 1,
  ORTHO_DWG_CLAIM_ANNOTATION = 2,
  ORTHO_DWG_CLAIM_PAPER_VIEW = 4,
} OrthoDwgClaim;

typedef struct
{
  OrthoHandle handle;
  gpointer value; /* what it became: a record, an entity, a name or a colour; or NULL */
  guint32 offset; /* in the section of objects */
  guint32 next;   /* in a chain, the slot that follows, counted from 1; 0 for the next handle */
  guint claims;   /* atomic; OrthoDwgClaim bits */
  guint16 type;
  guint8 kind;    /* OrthoDwgKind */
  bool is_entity; /* whether @value is one */
} OrthoDwgSlot;

#define ORTHO_DWG_END_OF_CHAIN G_MAXUINT32

/* False if @slot is NULL or has been claimed in this way before. */
static inline bool
ortho_dwg_slot_claim (OrthoDwgSlot *slot, OrthoDwgClaim claim)
{
  return slot && !(g_atomic_int_or (&slot->claims, claim) & claim);
}

typedef struct
{
  const char *name; /* as DXF spells the type */
  OrthoDwgKind kind;
} OrthoDwgClass;

typedef struct
{
  const OrthoDwgFile *file;
  OrthoDwgSlot *slots; /* by rising handle */
  guint n_slots;
  GArray *classes; /* OrthoDwgClass, for the types from 500 on */
  bool damaged;    /* the map or the classes are */
} OrthoDwgIndex;

/* An object's two streams, placed after its type and handle. */
typedef struct
{
  OrthoDwgBits data, handles;
  guint64 start; /* the bit from which it counts its own length */
  OrthoHandle handle;
  guint type;
} OrthoDwgFrame;

/* @self must be all zeros. Names of classes are taken from @arena. */
void ortho_dwg_index_build (OrthoDwgIndex *self, const OrthoDwgFile *file, OrthoArena *arena);
void ortho_dwg_index_clear (OrthoDwgIndex *self);

OrthoDwgSlot *ortho_dwg_index_find (const OrthoDwgIndex *self, OrthoHandle handle);

/* As DXF spells it, for the entities that are not decoded. */
const char *ortho_dwg_index_type_name (const OrthoDwgIndex *self, guint type);

/* False if no object can start at @offset. */
bool ortho_dwg_frame_open (OrthoDwgFrame *self, const OrthoDwgFile *file, gsize offset);

/* The handles start @length bits into the object, where its data then ends. */
void ortho_dwg_frame_split (OrthoDwgFrame *self, guint64 length);

/* The same for the sections of variables and classes, which have a sentinel, a size and a CRC.
 * False if it is damaged. */
bool ortho_dwg_frame_open_section (OrthoDwgFrame *self, const OrthoDwgFile *file,
                                   OrthoDwgSectionId id);
