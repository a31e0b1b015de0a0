/* ortho-walk.h: the one walk through a scene. It culls, descends into instances, resolves what
 * is inherited and leaves out what is hidden. Drawing, picking and counting all use it. */
#pragma once

#include "ortho-scene.h"

typedef enum
{
  ORTHO_LAYER_SHOWN,
  ORTHO_LAYER_OFF,    /* a block on it still shows what it has on other layers */
  ORTHO_LAYER_FROZEN, /* a block on it is hidden whole */
} OrthoLayerState;

/* Which layers show. Never changes and is shared between threads: a toggle makes a new one. */
typedef struct OrthoVisibility OrthoVisibility;

/* @states holds an OrthoLayerState for each of the scene's layers, and is copied; NULL takes
 * them from the file. Keeps a reference to @scene. */
OrthoVisibility *ortho_visibility_new (OrthoScene *scene, const guint8 *states);
OrthoVisibility *ortho_visibility_ref (OrthoVisibility *self);
void ortho_visibility_unref (OrthoVisibility *self);
OrthoScene *ortho_visibility_get_scene (const OrthoVisibility *self);
const guint8 *ortho_visibility_get_states (const OrthoVisibility *self);

/* Traits with nothing left to inherit. */
typedef struct
{
  const OrthoLayer *layer;
  const OrthoLinetype *linetype;
  OrthoColor color;  /* indexed, true or the background */
  gint16 lineweight; /* hundredths of a millimetre, or ORTHO_LINEWEIGHT_DEFAULT */
  guint8 opacity;
} OrthoResolved;

/* One placed copy of a group. Valid only during the callback. */
typedef struct OrthoPlacement
{
  const struct OrthoPlacement *parent; /* NULL for the group that the walk started in */
  const OrthoPrimitive *instance;      /* in the parent's group; NULL likewise */
  guint column, row;                   /* in an array */
  const OrthoGroup *group;
  OrthoTransform transform; /* from the group's coordinates to the walk's */
  double stretch;           /* of @transform */
  OrthoBox window;          /* the walk's, narrowed to the boxes of the clips above */
  OrthoResolved inherited;
  const struct OrthoPlacement *viewport; /* the placement of model space, if seen on a sheet */
  bool clipped;                          /* this or a placement above it has a clip */
} OrthoPlacement;

/* Roughly how much ink there is. */
typedef struct
{
  float length;      /* of lines */
  float text_length; /* of the strokes of text */
  float area;        /* of fills */
} OrthoInkAmount;

/* Something too small to have a shape, in the walk's units. */
typedef struct
{
  OrthoPoint center;
  OrthoInkAmount ink;
} OrthoSpeck;

typedef enum
{
  ORTHO_WALK_ON,
  ORTHO_WALK_SKIP, /* for an instance: do not look inside */
  ORTHO_WALK_STOP,
} OrthoWalkStep;

typedef struct
{
  const OrthoVisibility *visibility;
  OrthoTransform transform; /* from the coordinates of the group to the walk's */
  OrthoBox window;          /* in the walk's coordinates; ORTHO_BOX_ALL for everything */
  gpointer data;

  /* Called in draw order for each visible primitive whose bounds touch the window. An instance
   * comes once, however many copies it has, and before its content. */
  OrthoWalkStep (*primitive) (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                              const OrthoResolved *resolved, gpointer data);

  /* The rest is optional. */

  /* After the content of an instance that was not skipped. */
  void (*leave) (const OrthoPlacement *placement, const OrthoPrimitive *instance, gpointer data);

  /* Takes the place of @primitive for whatever is smaller than @speck_size, and if
   * @instances_as_specks for an instance up to twice that. Arrays finer than it are thinned out. */
  void (*speck) (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                 const OrthoResolved *resolved, const OrthoSpeck *speck, gpointer data);
  bool instances_as_specks;
  double speck_size;

  /* In a group heavier than ORTHO_MAX_WEIGHT, about how many primitives its heavy instances may
   * visit between them; 0 for a default. */
  guint budget;
  bool budget_for_each; /* every outermost instance has that budget, however light the group */
} OrthoWalk;

static inline double
ortho_instance_count_copies (const OrthoInstance *self)
{
  return self->extras ? (double) self->extras->columns * self->extras->rows : 1;
}

/* How many primitives it expands to. */
static inline double
ortho_instance_weight (const OrthoInstance *self)
{
  return MAX (self->group->weight, 1) * ortho_instance_count_copies (self);
}

/* False if a callback stopped it. */
bool ortho_walk (const OrthoWalk *self, const OrthoGroup *group);

/* The same for the primitives of one entity of @group, by its index in the block. */
bool ortho_walk_entity (const OrthoWalk *self, const OrthoGroup *group, guint entity);

#define ORTHO_ALL_ENTITIES G_MAXUINT

/* The same within @placement, whose transform takes the place of the walk's. It may be a copy
 * that was kept with all that it points to, or one made up with no parent. */
bool ortho_walk_placed (const OrthoWalk *self, const OrthoPlacement *placement, guint entity);

/* Whether @point, in the walk's coordinates, is outside a clip of @self or one above it. */
bool ortho_placement_hides (const OrthoPlacement *self, OrthoPoint point);

/* The tight box around what is visible in @group, after @transform (which may be NULL).
 * Endless lines count by their origin. Empty if nothing shows. */
OrthoBox ortho_visible_extents (const OrthoVisibility *visibility, const OrthoGroup *group,
                                const OrthoTransform *transform);

/* In the coordinates of @group: what is not inside this is a far-off stray. */
OrthoBox ortho_group_neighborhood (const OrthoGroup *group);

/* What "fit" shows, after @transform: the extents without far-off strays, and a sheet's paper. */
OrthoBox ortho_fitting_box (const OrthoVisibility *visibility, const OrthoSheet *sheet,
                            const OrthoTransform *transform);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoVisibility, ortho_visibility_unref)
