/* ortho-entity.h: the entities that are plain geometry, as their file states them.
 * Each struct starts with an OrthoEntity, whose type says which it is. "Own" coordinates are
 * those that follow from the entity's extrusion; all others are those of its block. */
#pragma once

#include "ortho-tables.h"

typedef enum
{
  ORTHO_ENTITY_OTHER,        /* OrthoOther */
  ORTHO_ENTITY_LINE,         /* OrthoLine */
  ORTHO_ENTITY_RAY,          /* OrthoRay */
  ORTHO_ENTITY_XLINE,        /* OrthoRay */
  ORTHO_ENTITY_POINT,        /* OrthoPointEntity */
  ORTHO_ENTITY_CIRCLE,       /* OrthoCircle */
  ORTHO_ENTITY_ARC,          /* OrthoCircle */
  ORTHO_ENTITY_ELLIPSE,      /* OrthoEllipse */
  ORTHO_ENTITY_LWPOLYLINE,   /* OrthoPolyline */
  ORTHO_ENTITY_POLYLINE,     /* OrthoPolyline */
  ORTHO_ENTITY_POLYLINE_3D,  /* OrthoPolyline3d */
  ORTHO_ENTITY_POLYGON_MESH, /* OrthoPolyline3d */
  ORTHO_ENTITY_POLYFACE,     /* OrthoMesh */
  ORTHO_ENTITY_MESH,         /* OrthoMesh */
  ORTHO_ENTITY_SPLINE,       /* OrthoSpline */
  ORTHO_ENTITY_HELIX,        /* OrthoSpline */
  ORTHO_ENTITY_SOLID,        /* OrthoQuad */
  ORTHO_ENTITY_TRACE,        /* OrthoQuad */
  ORTHO_ENTITY_3DFACE,       /* OrthoQuad */
  ORTHO_ENTITY_MLINE,        /* OrthoMLine */
  ORTHO_ENTITY_HATCH,        /* OrthoHatch */
  ORTHO_ENTITY_MPOLYGON,     /* OrthoHatch */
  ORTHO_ENTITY_INSERT,       /* OrthoInsert */
  ORTHO_ENTITY_TABLE,        /* OrthoInsert, of the block that holds its picture */
  ORTHO_ENTITY_VIEWPORT,     /* OrthoViewport */
  ORTHO_ENTITY_IMAGE,        /* OrthoImage */
  ORTHO_ENTITY_WIPEOUT,      /* OrthoImage */
  ORTHO_ENTITY_TEXT,         /* OrthoText */
  ORTHO_ENTITY_ATTRIB,       /* OrthoAttribute */
  ORTHO_ENTITY_ATTDEF,       /* OrthoAttribute */
  ORTHO_ENTITY_MTEXT,        /* OrthoMText */
  ORTHO_ENTITY_SHAPE,        /* OrthoShape */
  ORTHO_ENTITY_DIMENSION,    /* OrthoDimension */
  ORTHO_ENTITY_LEADER,       /* OrthoLeader */
  ORTHO_ENTITY_MULTILEADER,  /* OrthoMultiLeader */
  ORTHO_ENTITY_TOLERANCE,    /* OrthoTolerance */
  ORTHO_N_ENTITY_TYPES,
} OrthoEntityType;

struct OrthoEntity
{
  const OrthoTraits *traits;
  OrthoHandle handle;
  guint16 type;          /* OrthoEntityType */
  bool other_name;       /* the file calls a LINE 3DLINE, or a MULTILEADER MLEADER */
  guint32 extended_data; /* for ortho_drawing_get_extended_data(); 0 if it has none */
};

/* Its type as DXF spells it, such as "POLYLINE" for a polyface mesh. */
const char *ortho_entity_type_name (const OrthoEntity *self);

/* A type that we do not know or that has no flat form. */
typedef struct
{
  OrthoEntity entity;
  const char *type_name;
  const guint8 *proxy_graphics; /* the picture that its author stored, or NULL */
  gsize proxy_size;
  OrthoBox frame; /* where it lies, if the file says (OLE objects, underlays); else empty */
} OrthoOther;

typedef struct
{
  OrthoEntity entity;
  OrthoPoint ends[2];
  double z[2];
} OrthoLine;

typedef struct
{
  OrthoEntity entity;
  OrthoVector origin, direction;
} OrthoRay;

typedef struct
{
  OrthoEntity entity;
  OrthoVector position;
  double angle; /* of the x axis of its symbol */
} OrthoPointEntity;

typedef struct
{
  OrthoEntity entity;
  OrthoVector center; /* own coordinates */
  double radius;
  double start, end; /* of an arc, counter-clockwise */
} OrthoCircle;

typedef struct
{
  OrthoEntity entity;
  OrthoVector center, major_axis;
  double ratio, start, end; /* the ends are parameters, not angles */
} OrthoEllipse;

/* In own coordinates. The control frame of a spline-fitted polyline is left out. */
typedef struct
{
  OrthoEntity entity;
  const OrthoPoint *points;
  const double *bulges; /* one for each point, or NULL */
  const double *widths; /* a start and an end width for each point, or NULL if all are @width */
  double width, elevation;
  guint count;
  bool closed;
  bool continuous_dashes; /* the linetype runs on through the vertices */
} OrthoPolyline;

/* A 3D polyline is one row; a polygon mesh has several. */
typedef struct
{
  OrthoEntity entity;
  const OrthoVector *points; /* row after row */
  guint rows, columns;
  bool closed_along_rows;  /* each row returns to its first point */
  bool closed_across_rows; /* the last row joins the first */
} OrthoPolyline3d;

typedef struct
{
  OrthoEntity entity;
  const OrthoVector *points;
  const guint32 *edges; /* two valid indices into @points for each visible edge */
  guint n_points, n_edges;
} OrthoMesh;

/* Either list of points may be empty. */
typedef struct
{
  const double *knots;
  const OrthoVector *controls;
  const double *weights; /* one for each control point, or NULL */
  const OrthoVector *fit_points;
  OrthoVector start_tangent, end_tangent; /* zero if not stated */
  guint degree, n_knots, n_controls, n_fit_points;
  int knot_spacing; /* for fit points: 0 by chord, 1 by its square root, 2 uniform */
  bool closed, periodic;
} OrthoNurbs;

typedef struct
{
  OrthoEntity entity;
  OrthoNurbs nurbs;
} OrthoSpline;

typedef struct
{
  OrthoEntity entity;
  OrthoVector corners[4]; /* in the file's order; own coordinates except for a 3DFACE */
  guint hidden_edges;     /* bit i hides the edge of a 3DFACE that starts at corner i */
} OrthoQuad;

/* The offset along the miter, then distances at which the element starts and stops. */
typedef struct
{
  const double *values;
  guint count;
} OrthoMLineParameters;

typedef struct
{
  OrthoVector position, direction, miter;
  const OrthoMLineParameters *elements; /* OrthoMLine's n_elements of them */
} OrthoMLineVertex;

typedef struct
{
  OrthoEntity entity;
  const OrthoMLineStyle *style;
  const OrthoMLineVertex *vertices;
  guint n_vertices, n_elements;
  double scale;
  int justification; /* 0 top, 1 zero, 2 bottom */
  bool closed, no_start_cap, no_end_cap;
} OrthoMLine;
