/* ortho-dxf-entities.c: the table of record types, and what all entities have in common. */
#include "ortho-dxf-private.h"

#define TYPE_NAMES ORTHO_N_TABLES

/* Which kind of POLYLINE it is shows only in its flags. */
typedef union
{
  OrthoPolyline flat;
  OrthoPolyline3d spatial;
  OrthoMesh mesh;
} AnyPolyline;

#define ENTITY(type, Struct) ORTHO_ENTITY_##type, sizeof (Struct)

static const DxfType types[] = {
  { "3DFACE", ENTITY (3DFACE, OrthoQuad), dxf_read_quad },
  { "3DLINE", ENTITY (LINE, OrthoLine), dxf_read_line },
  { "ACAD_TABLE", ENTITY (TABLE, OrthoInsert), dxf_read_table, DXF_TRAITS_BEFORE_SUBCLASS },
  { "ARC", ENTITY (ARC, OrthoCircle), dxf_read_circle },
  { "ARC_DIMENSION", ENTITY (DIMENSION, OrthoDimension), dxf_read_dimension },
  { "ATTDEF", ENTITY (ATTDEF, OrthoAttribute), dxf_read_attribute },
  { "ATTRIB", ENTITY (ATTRIB, OrthoAttribute), dxf_read_attribute, .role = DXF_ROLE_FOLLOWER },
  { "BLOCK", .role = DXF_ROLE_BLOCK },
  { "CIRCLE", ENTITY (CIRCLE, OrthoCircle), dxf_read_circle },
  { "DIMENSION", ENTITY (DIMENSION, OrthoDimension), dxf_read_dimension },
  { "ELLIPSE", ENTITY (ELLIPSE, OrthoEllipse), dxf_read_ellipse },
  { "ENDBLK", .role = DXF_ROLE_END_OF_BLOCK },
  { "ENDSEC", .role = DXF_ROLE_END_OF_SECTION },
  { "EOF", .role = DXF_ROLE_END_OF_FILE },
  { "HATCH", ENTITY (HATCH, OrthoHatch), dxf_read_hatch },
  { "HELIX", ENTITY (HELIX, OrthoSpline), dxf_read_spline },
  { "IMAGE", ENTITY (IMAGE, OrthoImage), dxf_read_image },
  { "INSERT", ENTITY (INSERT, OrthoInsert), dxf_read_insert,
    .read_followers = dxf_read_attributes },
  { "LARGE_RADIAL_DIMENSION", ENTITY (DIMENSION, OrthoDimension), dxf_read_dimension },
  { "LEADER", ENTITY (LEADER, OrthoLeader), dxf_read_leader },
  { "LINE", ENTITY (LINE, OrthoLine), dxf_read_line },
  { "LWPOLYLINE", ENTITY (LWPOLYLINE, OrthoPolyline), dxf_read_lwpolyline },
  { "MESH", ENTITY (MESH, OrthoMesh), dxf_read_mesh },
  { "MLEADER", ENTITY (MULTILEADER, OrthoMultiLeader), dxf_read_multileader,
    DXF_TRAITS_BEFORE_SUBCLASS },
  { "MLINE", ENTITY (MLINE, OrthoMLine), dxf_read_mline },
  { "MPOLYGON", ENTITY (MPOLYGON, OrthoHatch), dxf_read_hatch },
  { "MTEXT", ENTITY (MTEXT, OrthoMText), dxf_read_mtext, DXF_TRAITS_BEFORE_MASK },
  { "MULTILEADER", ENTITY (MULTILEADER, OrthoMultiLeader), dxf_read_multileader,
    DXF_TRAITS_BEFORE_SUBCLASS },
  { "POINT", ENTITY (POINT, OrthoPointEntity), dxf_read_point },
  { "POLYLINE", ENTITY (POLYLINE, AnyPolyline), dxf_read_polyline,
    .read_followers = dxf_read_vertices },
  { "RAY", ENTITY (RAY, OrthoRay), dxf_read_ray },
  { "SECTION", .role = DXF_ROLE_SECTION },
  { "SEQEND", .role = DXF_ROLE_FOLLOWER },
  { "SHAPE", ENTITY (SHAPE, OrthoShape), dxf_read_shape },
  { "SOLID", ENTITY (SOLID, OrthoQuad), dxf_read_quad },
  { "SPLINE", ENTITY (SPLINE, OrthoSpline), dxf_read_spline },
  { "TEXT", ENTITY (TEXT, OrthoText), dxf_read_text },
  { "TOLERANCE", ENTITY (TOLERANCE, OrthoTolerance), dxf_read_tolerance },
  { "TRACE", ENTITY (TRACE, OrthoQuad), dxf_read_quad },
  { "VERTEX", .role = DXF_ROLE_VERTEX },
  { "VIEWPORT", ENTITY (VIEWPORT, OrthoViewport), dxf_read_viewport },
  { "WIPEOUT", ENTITY (WIPEOUT, OrthoImage), dxf_read_image },
  { "XLINE", ENTITY (XLINE, OrthoRay), dxf_read_ray },
};

static const DxfType other_type = { "", ENTITY (OTHER, OrthoOther), dxf_read_other,
                                    DXF_TRAITS_BEFORE_SUBCLASS };

const DxfType *
dxf_record_type (DxfReader *reader)
{
  const DxfTag *name = reader->scanner.record.begin;
  gconstpointer *known = dxf_recall (reader, TYPE_NAMES, name);

  if (G_UNLIKELY (!*known))
    {
      *known = &other_type;
      for (guint i = 0; i < G_N_ELEMENTS (types); i++)
        if (dxf_tag_is (name, types[i].name))
          *known = &types[i];
    }
  return *known;
}

static const DxfTag *
end_of_traits (const DxfReader *reader, DxfTraitsPlace place)
{
  DxfSpan rest;

  if (place == DXF_TRAITS_BEFORE_MASK)
    return MIN (dxf_from (reader, 90).begin, dxf_from (reader, 75).begin);
  rest = dxf_from (reader, 100);
  if (rest.begin < rest.end && dxf_tag_is (rest.begin, "AcDbEntity"))
    rest.begin++;
  return dxf_span_find (rest, 100);
}

static const OrthoTraits *
read_traits (DxfReader *reader, const DxfType *type)
{
  OrthoTraits traits = reader->file->default_traits;
  const DxfTag *end = reader->focus.end;

  traits.layer = dxf_table_record (reader, ORTHO_TABLE_LAYERS, 8, traits.layer);

  /* A spline's normal moves none of its points. */
  if (dxf_find (reader, 230) && type->type != ORTHO_ENTITY_SPLINE)
    {
      OrthoVector extrusion = dxf_vector (reader, 210, ORTHO_VECTOR_UP);

      if (extrusion.x != 0 || extrusion.y != 0 || extrusion.z < 0)
        traits.extrusion = extrusion;
    }

  if (type->traits_place != DXF_TRAITS_ANYWHERE)
    reader->focus.end = end_of_traits (reader, type->traits_place);
  traits.linetype = dxf_table_record (reader, ORTHO_TABLE_LINETYPES, 6, traits.linetype);
  traits.linetype_scale = dxf_real (reader, 48, 1);
  traits.thickness = dxf_real (reader, 39, 0);
  traits.invisible = dxf_integer (reader, 60, 0) & 1;
  if (dxf_find (reader, 62) || dxf_find (reader, 420))
    traits.color = dxf_color (reader, 62, 420, traits.color);
  if (dxf_find (reader, 370))
    traits.lineweight = ortho_lineweight_from_value (dxf_integer (reader, 370, 0));
  if (dxf_find (reader, 440))
    traits.opacity = ortho_opacity_from_packed (dxf_integer (reader, 440, 0));
  reader->focus.end = end;
  return ortho_traits_intern (&reader->traits, &traits);
}

OrthoEntity *
dxf_read_entity (DxfReader *reader, const DxfType *type)
{
  OrthoEntity *entity = ortho_arena_alloc (&reader->arena, type->size);
  const DxfTag *end = reader->focus.end;

  /* A thread that runs ahead into OBJECTS must leave no trace, such as a layer from an XRECORD. */
  if (type == &other_type
      && dxf_from (reader, 8).begin >= end_of_traits (reader, type->traits_place))
    {
      reader->focus.end = dxf_from (reader, 8).begin;
      reader->extended.end = reader->extended.begin;
    }

  entity->type = type->type;
  entity->handle = dxf_handle (reader, 5);
  entity->traits = read_traits (reader, type);
  reader->focus.end = end;
  reader->elevation = dxf_real (reader, 38, 0);
  if (type->type == ORTHO_ENTITY_LINE)
    entity->other_name = type->name[0] != 'L';
  type->read (reader, entity);

  if (reader->extended.begin < reader->extended.end)
    {
      const GArray *tags = dxf_convert_tags (reader, reader->extended);

      ortho_links_add_entity_data (reader->file->links, entity, (OrthoTag *) tags->data, tags->len);
    }
  dxf_next (reader);
  if (type->read_followers)
    type->read_followers (reader, entity);
  return entity;
}
