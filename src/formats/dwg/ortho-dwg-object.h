/* ortho-dwg-object.h: one object while it is decoded, and the fields that many types share. */
#pragma once

#include "ortho-decoder.h"
#include "ortho-dwg-index.h"
#include "ortho-links.h"
#include "ortho-vertices.h"

#include <stdatomic.h>

/* What all threads share. */
typedef struct
{
  OrthoDwgFile file;
  OrthoDwgIndex index;
  OrthoDrawing *drawing;
  OrthoLinks *links;
  OrthoTraits default_traits;
  const OrthoLinetype *standing_linetypes[3];
  GArray *linetype_order;  /* the handles in the table of linetypes */
  GArray *block_lists;     /* OrthoDwgBlockList */
  atomic_llong items_left; /* for all lists in objects; negative once past the limit */
} OrthoDwgReader;

/* What each thread has to itself. */
typedef struct
{
  OrthoDwgReader *reader;
  OrthoArena arena; /* passes to the drawing */
  OrthoDecoder *decoder;
  OrthoTraitsCache traits;
  OrthoDwgSlot *last_found, *recently_found[256];

  GPtrArray *hooked_leaders;
  guint64 items; /* not yet taken off the reader's */

  /* Scratch space. */
  GByteArray *bytes;
  GArray *tags, *vertices, *faces;
  GPtrArray *members;
  GStringChunk *tag_texts;
} OrthoDwgWorker;

typedef struct
{
  OrthoDwgBits data, strings, handles;
  OrthoDwgWorker *worker;
  OrthoArena *arena;
  OrthoDwgVersion version;
  OrthoDwgKind kind;
  guint type;
  OrthoHandle handle, owner;
  OrthoDwgBits extended_data; /* empty if there is none */
  bool has_inline_handles;    /* as the variables have before 2007 */

  /* Of entities only. */
  OrthoTraits traits;
  OrthoDwgBits picture; /* proxy graphics */
  OrthoHandle next;     /* up to 2000, the entities of one owner form a chain */
  guint space;          /* 0 if it has an @owner, 1 in paper space, 2 in model space */
} OrthoDwgObject;

/* The entities that belong to a block, an insert or a polyline: a chain up to 2000, then a list. */
typedef struct
{
  OrthoDwgBits handles;
  OrthoHandle holder, next, last;
  guint left;
  bool chained;
  bool of_entity; /* so only vertices and attributes count */
} OrthoDwgMembers;

typedef struct
{
  OrthoBlock *block;
  OrthoDwgMembers members;
} OrthoDwgBlockList;

/* NULL for a handle that the file does not have. */
OrthoDwgSlot *ortho_dwg_find (OrthoDwgWorker *worker, OrthoHandle handle);

/* What the object became, or NULL if it is missing, damaged or of another kind. */
gpointer ortho_dwg_find_value (OrthoDwgWorker *worker, OrthoHandle handle, OrthoDwgKind kind);

void ortho_dwg_report_damaged (OrthoDwgWorker *worker, OrthoHandle handle);

/* These read the fields that come before those of the object's type. @slot must not be damaged. */
void ortho_dwg_open_object (OrthoDwgObject *self, OrthoDwgWorker *worker, const OrthoDwgSlot *slot);
void ortho_dwg_open_entity (OrthoDwgObject *self, OrthoDwgWorker *worker, const OrthoDwgSlot *slot);

/* The second half of opening an entity, with which one that is embedded in another starts. */
void ortho_dwg_read_traits (OrthoDwgObject *self);

static inline bool
ortho_dwg_failed (const OrthoDwgObject *self)
{
  return ortho_dwg_bits_failed (&self->data);
}

/* @count if so many items of at least @bits each can follow, and memory may be spent on them.
 * Else 0, and the object has failed. */
guint ortho_dwg_expect (OrthoDwgObject *self, guint64 count, guint bits);

/* The same for a count that comes next, as a bit long. */
guint ortho_dwg_count (OrthoDwgObject *self, guint bits);

/* @count if the object can hold so many more handles. Else 0, and it has failed. */
guint ortho_dwg_expect_handles (OrthoDwgObject *self, guint64 count);

/* Arrays of BD and 3BD from the arena; NULL if they are empty. */
double *ortho_dwg_doubles (OrthoDwgObject *self, guint count);
OrthoVector *ortho_dwg_vectors (OrthoDwgObject *self, guint count);
OrthoPoint *ortho_dwg_raw_points (OrthoDwgObject *self, guint count);

/* @length characters as UTF-8, valid until the worker's next string. */
const GString *ortho_dwg_characters (OrthoDwgObject *self, OrthoDwgBits *in, guint length);

/* The next string, in the arena. */
const char *ortho_dwg_text (OrthoDwgObject *self);
void ortho_dwg_skip_text (OrthoDwgObject *self);

OrthoHandle ortho_dwg_handle (OrthoDwgObject *self);
void ortho_dwg_skip_handles (OrthoDwgObject *self, guint64 count);

/* Reads a handle, and finds its value. */
gpointer ortho_dwg_reference (OrthoDwgObject *self, OrthoDwgKind kind);

/* The same, with a stand-in for one that is not found. */
const OrthoTextStyle *ortho_dwg_text_style (OrthoDwgObject *self);
const OrthoDimStyle *ortho_dwg_dim_style (OrthoDwgObject *self);

/* CMC. */
OrthoColor ortho_dwg_color (OrthoDwgObject *self);

/* BT and BE, into the traits. */
void ortho_dwg_thickness (OrthoDwgObject *self);
void ortho_dwg_extrusion (OrthoDwgObject *self);

gint16 ortho_dwg_lineweight (guint index);

/* From the handles that come next. @count is that of the list, where there is one. */
OrthoDwgMembers ortho_dwg_members (OrthoDwgObject *self, guint count);

/* Claims the next member, or gives NULL after the last. In a chain, the caller then sets @next. */
OrthoDwgSlot *ortho_dwg_members_next (OrthoDwgMembers *self, OrthoDwgWorker *worker);

/* Opens the next member that is sound. */
bool ortho_dwg_members_open_next (OrthoDwgMembers *self, OrthoDwgWorker *worker,
                                  OrthoDwgObject *member);

gpointer ortho_dwg_alloc_entity (OrthoDwgObject *self, OrthoEntityType type, gsize size);

#define ortho_dwg_new_entity(self, Type, type)                                                     \
  ((Type *) ortho_dwg_alloc_entity ((self), (type), sizeof (Type)))

/* Gives it its traits and extended data. */
void ortho_dwg_finish_entity (OrthoDwgObject *self, OrthoEntity *entity);

/* Both fill the worker's tags, and return how many there are. */
guint ortho_dwg_read_extended_data (OrthoDwgObject *self);
guint ortho_dwg_read_xrecord_tags (OrthoDwgObject *self, OrthoDwgBits in);
