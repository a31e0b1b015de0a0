/* ortho-build.h: what the files of this folder share beyond ortho-builder.h. */
#pragma once

#include "ortho-assembly.h"
#include "ortho-builder.h"

/* With more dashes or hatch lines than this, an entity is reported as shown by its tone. */
#define ORTHO_MAX_RESOLVED_REPEATS 1e6

/* Radians by which a whole turn may be off: some programs write it as 6.2832. */
#define ORTHO_TURN_TOLERANCE 1e-4

/* For text that has no style in the drawing. */
#define ORTHO_PLAIN_TEXT_STYLE                                                                     \
  {                                                                                                \
    .record.name = "", .font_file = "", .big_font_file = "", .family = "", .width_factor = 1       \
  }

/* Before any scale. */
typedef struct
{
  double period; /* 0 for a continuous line */
  double reach;  /* about how far its texts and shapes stand out from the line */
} OrthoLinetypeSize;

struct OrthoBuilderState
{
  OrthoAssembly *assembly;
  const OrthoScene *scene;
  const OrthoSources *sources;
  OrthoBitmaps *bitmaps;
  const OrthoLinetypeSize *linetype_sizes; /* by index, like the next */
  bool *used_linetypes;

  const OrthoDraft *draft; /* the group at hand */
  guint entity;            /* its index in the block */
  OrthoBatch batch;

  const OrthoBlock *surveyed_block;
  double longest_dimension; /* in that block, for the size of built dimensions */

  OrthoTraitsCache traits;
  OrthoDraft *recent_drafts[256]; /* without tilt, by the index of their block */
};

/* Adds entities @first up to, but without, @end of the block of @draft to the builder's batch. */
void ortho_builder_run (OrthoBuilder *self, const OrthoDraft *draft, guint first, guint end);

/* Adds @primitive, whose geometry is finite, lasting and in the group's coordinates. The builder
 * supplies its traits, entity and flags. */
void ortho_builder_emit (OrthoBuilder *self, const OrthoPrimitive *primitive);

/* Reports the entity as left out unless @finite, which it returns. */
bool ortho_builder_require_finite (OrthoBuilder *self, bool finite);

/* False only if the builder's space is sure to be the identity. Proxy graphics set their own. */
static inline bool
ortho_builder_has_space (const OrthoBuilder *self)
{
  return self->state->draft->tilted || self->entity->type == ORTHO_ENTITY_OTHER;
}

/* Whether nothing stands between the entity's own coordinates and the group's. */
static inline bool
ortho_builder_is_upright (const OrthoBuilder *self)
{
  OrthoVector extrusion = self->traits->extrusion;

  return !ortho_builder_has_space (self) && extrusion.x == 0 && extrusion.y == 0
         && extrusion.z >= 0;
}

/* A point of the block as the group sees it. */
static inline OrthoPoint
ortho_builder_project (const OrthoBuilder *self, OrthoVector point)
{
  return ortho_vector_xy (ortho_builder_has_space (self) ? ortho_space_point (&self->space, point)
                                                         : point);
}

/* From the entity's own coordinates to the group's. */
OrthoSpace ortho_builder_own_space (const OrthoBuilder *self);

/* @curve after @plane, in lasting memory. */
OrthoCurve ortho_builder_copy_curve (OrthoBuilder *self, const OrthoTransform *plane,
                                     const OrthoCurve *curve);

/* The same for a @curve that lasts already, and so may not need a copy. */
OrthoCurve ortho_builder_map_curve (OrthoBuilder *self, const OrthoTransform *plane,
                                    const OrthoCurve *curve);

/* These borrow their lasting arguments, which are in the group's coordinates. */
void ortho_builder_add_stroke (OrthoBuilder *self, const OrthoCurve *curve);
void ortho_builder_add_fill (OrthoBuilder *self, const OrthoFill *fill);
OrthoRegion ortho_builder_enclose (OrthoBuilder *self, const OrthoCurve *curve);

/* A polygon after @plane, in lasting memory. Two points are opposite corners of a rectangle. */
OrthoCurve ortho_builder_copy_boundary (OrthoBuilder *self, const OrthoTransform *plane,
                                        const OrthoPoint *points, guint count);

void ortho_builder_add_line (OrthoBuilder *self, OrthoPoint from, OrthoPoint to);

/* What is added next has the entity's traits, but for @color. */
void ortho_builder_set_color (OrthoBuilder *self, OrthoColor color);

/* A line of plain text that stands in for something missing. @placement maps a capital letter's
 * height to the block's coordinates. */
void ortho_builder_add_label (OrthoBuilder *self, const char *text, const OrthoSpace *placement);

/* Places the block of @source with its origin at that of @placement, which already includes the
 * builder's space. @extras is lasting, or NULL. */
void ortho_builder_add_instance (OrthoBuilder *self, const OrthoSource *source,
                                 const OrthoBlock *block, const OrthoSpace *placement,
                                 const OrthoInstanceExtras *extras);

/* Any type of entity. */
void ortho_build_entity (OrthoBuilder *builder, const OrthoEntity *entity);

void ortho_build_hatch (OrthoBuilder *builder, const OrthoHatch *hatch);
void ortho_build_insert (OrthoBuilder *builder, const OrthoInsert *insert);
void ortho_build_viewport (OrthoBuilder *builder, const OrthoViewport *viewport);
void ortho_build_image (OrthoBuilder *builder, const OrthoImage *image);
void ortho_build_wipeout (OrthoBuilder *builder, const OrthoImage *wipeout);
void ortho_build_mline (OrthoBuilder *builder, const OrthoMLine *mline);
void ortho_build_other (OrthoBuilder *builder, const OrthoOther *other);
