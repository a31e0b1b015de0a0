/* ortho-dwg-decode.h: a function for each kind of object, which reads the fields of its type.
 * Each returns the value for the object's slot, which is dropped if the object has failed. */
#pragma once

#include "ortho-dwg-object.h"

typedef gpointer OrthoDwgDecode (OrthoDwgObject *object);

/* ortho-dwg-geometry.c */
OrthoDwgDecode ortho_dwg_decode_line, ortho_dwg_decode_ray, ortho_dwg_decode_point,
    ortho_dwg_decode_circle, ortho_dwg_decode_ellipse, ortho_dwg_decode_spline,
    ortho_dwg_decode_solid, ortho_dwg_decode_3dface, ortho_dwg_decode_mline, ortho_dwg_decode_mesh;

/* ortho-dwg-polylines.c */
OrthoDwgDecode ortho_dwg_decode_lwpolyline, ortho_dwg_decode_polyline_2d,
    ortho_dwg_decode_polyline_3d, ortho_dwg_decode_polygon_mesh, ortho_dwg_decode_polyface;

/* ortho-dwg-hatch.c */
OrthoDwgDecode ortho_dwg_decode_hatch;

/* ortho-dwg-text.c */
OrthoDwgDecode ortho_dwg_decode_text, ortho_dwg_decode_attribute, ortho_dwg_decode_mtext,
    ortho_dwg_decode_shape;

/* The width and height that an MTEXT's author measured. */
OrthoPoint ortho_dwg_read_mtext_extents (OrthoDwgObject *object);

/* ortho-dwg-annotation.c */
OrthoDwgDecode ortho_dwg_decode_dimension, ortho_dwg_decode_leader, ortho_dwg_decode_tolerance;

/* Once dimension styles are final, gives leaders the vertex that DXF has and DWG leaves out. */
void ortho_dwg_add_hooks (OrthoDwgWorker *worker);

/* ortho-dwg-multileader.c */
OrthoDwgDecode ortho_dwg_decode_multileader;

/* ortho-dwg-references.c */
OrthoDwgDecode ortho_dwg_decode_insert, ortho_dwg_decode_viewport, ortho_dwg_decode_image,
    ortho_dwg_decode_underlay, ortho_dwg_decode_ole, ortho_dwg_decode_other;

/* ortho-dwg-tables.c */
OrthoDwgDecode ortho_dwg_decode_linetype_control, ortho_dwg_decode_appid, ortho_dwg_decode_style,
    ortho_dwg_decode_linetype, ortho_dwg_decode_layer, ortho_dwg_decode_dimstyle,
    ortho_dwg_decode_mlinestyle;

/* Reads the name and the fields that all tables' records have. */
const char *ortho_dwg_read_record_name (OrthoDwgObject *object);

/* Applies the record's extended data, and returns it. */
gpointer ortho_dwg_finish_record (OrthoDwgObject *object, OrthoTable table, gpointer record);

/* ortho-dwg-blocks.c */
OrthoDwgDecode ortho_dwg_decode_block_record;

/* Once the entities are decoded, gives each block its own. */
void ortho_dwg_fill_blocks (OrthoDwgWorker *worker);

/* ortho-dwg-objects.c */
OrthoDwgDecode ortho_dwg_decode_layout, ortho_dwg_decode_book_color, ortho_dwg_decode_dictionary,
    ortho_dwg_decode_xrecord, ortho_dwg_decode_clip, ortho_dwg_decode_draw_order,
    ortho_dwg_decode_image_definition, ortho_dwg_decode_frame_settings;

/* ortho-dwg-variables.c */
void ortho_dwg_read_dim_variables (OrthoDwgObject *object, OrthoDimStyle *style);

/* False if they are damaged. */
bool ortho_dwg_read_header_variables (OrthoDwgWorker *worker);
