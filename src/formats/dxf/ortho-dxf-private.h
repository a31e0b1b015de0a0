/* ortho-dxf-private.h: the parts of the DXF reader. */
#pragma once

#include "ortho-dxf-reader.h"

/* Where in a record the properties that all entities have may stand. Simple entities have them
 * anywhere, but others use the same group codes for their own ends. */
typedef enum
{
  DXF_TRAITS_ANYWHERE,
  DXF_TRAITS_BEFORE_SUBCLASS,
  DXF_TRAITS_BEFORE_MASK, /* and before the columns of an MTEXT */
} DxfTraitsPlace;

typedef enum
{
  DXF_ROLE_ENTITY,
  DXF_ROLE_VERTEX,
  DXF_ROLE_FOLLOWER, /* belongs to the entity before it, as a vertex does */
  DXF_ROLE_BLOCK,
  DXF_ROLE_END_OF_BLOCK,
  DXF_ROLE_SECTION,
  DXF_ROLE_END_OF_SECTION,
  DXF_ROLE_END_OF_FILE,
} DxfRole;

/* Fills an entity whose head is set from the tags in focus, and may move the focus. */
typedef void DxfReadFunc (DxfReader *reader, OrthoEntity *entity);

typedef struct
{
  const char *name;
  OrthoEntityType type;
  gsize size;
  DxfReadFunc *read;
  DxfTraitsPlace traits_place;
  DxfReadFunc *read_followers; /* called at the next record, and steps past those that it takes */
  DxfRole role;
} DxfType;

static inline bool
dxf_type_follows (const DxfType *self)
{
  return self->role == DXF_ROLE_VERTEX || self->role == DXF_ROLE_FOLLOWER;
}

/* ortho-dxf-entities.c */
const DxfType *dxf_record_type (DxfReader *reader);

/* Reads the record, which is in focus, with its followers, and steps to the next. */
OrthoEntity *dxf_read_entity (DxfReader *reader, const DxfType *type);

/* ortho-dxf-curves.c */
DxfReadFunc dxf_read_line, dxf_read_ray, dxf_read_point, dxf_read_circle, dxf_read_ellipse,
    dxf_read_spline, dxf_read_quad, dxf_read_mline;

/* The knots, points and tangents in focus. */
void dxf_read_nurbs (DxfReader *reader, OrthoNurbs *nurbs, guint weight_code);

/* ortho-dxf-polylines.c */
DxfReadFunc dxf_read_lwpolyline, dxf_read_polyline, dxf_read_vertices, dxf_read_mesh;

/* The points in focus with their bulges and widths. */
void dxf_read_bulged_points (DxfReader *reader, OrthoPolyline *polyline);

/* ortho-dxf-hatch.c */
DxfReadFunc dxf_read_hatch;

/* ortho-dxf-text.c */
DxfReadFunc dxf_read_text, dxf_read_attribute, dxf_read_mtext, dxf_read_shape;

/* ortho-dxf-annotations.c */
DxfReadFunc dxf_read_dimension, dxf_read_leader, dxf_read_multileader, dxf_read_tolerance;

/* ortho-dxf-references.c */
DxfReadFunc dxf_read_insert, dxf_read_attributes, dxf_read_table, dxf_read_viewport, dxf_read_image,
    dxf_read_other;

/* ortho-dxf-tables.c and ortho-dxf-objects.c. Each reads the current record. */
void dxf_read_header (DxfReader *reader);
void dxf_read_table_record (DxfReader *reader);
void dxf_read_object (DxfReader *reader);

/* ortho-dxf-pieces.c */

/* Reads from the current record on, for as long as the sections hold blocks or entities. False if
 * the file ends inside one. */
bool dxf_read_entity_sections (DxfReader *reader);

/* Gives each block the entities that were read for it. */
void dxf_fill_blocks (DxfReader *reader);
