/* Entities of types that we do not know: their proxy graphics, or else their frame. */
#include "ortho-annotate.h"
#include "ortho-proxy.h"

#include <glib/gi18n-lib.h>

#define HEADER_SIZE 8
#define MAX_TRANSFORMS 32
#define LINETYPE_BY_BLOCK 32766

typedef enum
{
  CIRCLE = 2,
  CIRCLE_THROUGH_POINTS = 3,
  ARC = 4,
  ARC_THROUGH_POINTS = 5,
  POLYLINE = 6,
  POLYGON = 7,
  MESH = 8,
  SHELL = 9,
  TEXT = 10,
  STYLED_TEXT = 11,
  XLINE = 12,
  RAY = 13,
  SET_COLOR = 14,
  SET_LAYER = 16,
  SET_LINETYPE = 18,
  SET_FILL = 20,
  SET_TRUE_COLOR = 22,
  SET_LINEWEIGHT = 23,
  SET_LINETYPE_SCALE = 24,
  PUSH_CLIP = 27,
  PUSH_TRANSFORM = 29,
  PUSH_TRANSFORM_2 = 30,
  POP_TRANSFORM = 31,
  POLYLINE_WITH_NORMAL = 32,
  PACKED_POLYLINE = 33,
  UNICODE_TEXT = 36,
  STYLED_UNICODE_TEXT = 38,
  ELLIPTICAL_ARC = 44,
} Command;

typedef struct
{
  OrthoBuilder *builder;
  OrthoProxyCursor cursor; /* over the command at hand */
  OrthoTraits traits;
  OrthoSpace spaces[MAX_TRANSFORMS];
  guint n_spaces;
  bool fill;
} Player;

static OrthoVector
next_vector (Player *self)
{
  return ortho_proxy_read_vector (&self->cursor);
}

static double
next_double (Player *self)
{
  return ortho_proxy_read_double (&self->cursor);
}

static guint32
next_long (Player *self)
{
  return ortho_proxy_read_long (&self->cursor);
}

/* The start of an entity to draw with. Also makes its traits the builder's. */
static OrthoEntity
begin (Player *self, OrthoEntityType type, OrthoVector extrusion)
{
  OrthoBuilder *builder = self->builder;

  self->traits.extrusion =
      isfinite (ortho_vector_dot (extrusion, extrusion)) ? extrusion : ORTHO_VECTOR_UP;
  builder->traits = ortho_builder_intern (builder, &self->traits);
  builder->flags = 0;
  return (OrthoEntity){ builder->traits, builder->entity->handle, type };
}

/* @entity may be gone afterwards, but not the arrays that it points to. */
static void
draw (Player *self, gconstpointer entity)
{
  if (!self->cursor.failed)
    ortho_build_entity (self->builder, entity);
}

static void
draw_ellipse (Player *self, OrthoVector center, OrthoVector normal, OrthoVector axis, double ratio,
              double start, double end)
{
  draw (self, &(OrthoEllipse){ begin (self, ORTHO_ENTITY_ELLIPSE, normal), center, axis, ratio,
                               MIN (start, end), MAX (start, end) });
}

static OrthoVector
scaled (OrthoVector vector, double factor)
{
  return ortho_vector_step ((OrthoVector){ 0, 0, 0 }, vector, factor);
}

static void
play_circle (Player *self, bool whole)
{
  OrthoVector center = next_vector (self);
  double radius = next_double (self);
  OrthoVector normal = next_vector (self);
  OrthoVector start = whole ? ortho_space_from_extrusion (normal).x_axis : next_vector (self);

  draw_ellipse (self, center, normal, scaled (ortho_vector_unit (start), radius), 1, 0,
                whole ? ORTHO_TAU : next_double (self));
}

static void
play_circle_through_points (Player *self, bool whole)
{
  OrthoVector start = next_vector (self);
  OrthoVector a = ortho_vector_step (next_vector (self), start, -1);
  OrthoVector b = ortho_vector_step (next_vector (self), start, -1);
  OrthoVector normal = ortho_vector_cross (a, b);
  OrthoVector mix =
      ortho_vector_step (scaled (a, ortho_vector_dot (b, b)), b, -ortho_vector_dot (a, a));
  OrthoVector axis =
      scaled (ortho_vector_cross (mix, normal), 0.5 / ortho_vector_dot (normal, normal));
  OrthoVector end = ortho_vector_step (axis, b, 1);
  double sweep =
      atan2 (ortho_vector_dot (ortho_vector_cross (axis, end), ortho_vector_unit (normal)),
             ortho_vector_dot (axis, end));

  draw_ellipse (self, ortho_vector_step (start, axis, -1), normal, axis, 1, 0,
                whole ? ORTHO_TAU : ortho_angle_wrap (sweep));
}

static void
play_elliptical_arc (Player *self)
{
  OrthoVector center = next_vector (self), normal = next_vector (self);
  double major = next_double (self), minor = next_double (self);
  double start = next_double (self), end = next_double (self);
  OrthoSpace own = ortho_space_from_extrusion (normal);
  OrthoVector axis = ortho_vector_at (ortho_point_polar (next_double (self), major), 0);

  draw_ellipse (self, center, normal, ortho_space_vector (&own, axis), minor / major, start,
                end < start ? end + ORTHO_TAU : end);
}

static void
draw_strand (Player *self, const OrthoVector *points, guint count, bool closed, bool filled)
{
  OrthoEntity entity = begin (self, ORTHO_ENTITY_POLYLINE_3D, ORTHO_VECTOR_UP);

  if (!filled || count < 3)
    {
      draw (self, &(OrthoPolyline3d){ entity, points, 1, count, closed });
      return;
    }

  g_autofree OrthoPoint *flat = g_new (OrthoPoint, count);

  for (guint i = 0; i < count; i++)
    flat[i] = ortho_vector_xy (ortho_space_point (&self->builder->space, points[i]));
  ortho_builder_add_polygon (self->builder, &ORTHO_TRANSFORM_IDENTITY, flat, count);
}

static void
play_polyline (Player *self, bool is_polygon)
{
  guint count = next_long (self);
  g_autofree OrthoVector *points = ortho_proxy_read_vectors (&self->cursor, count);

  if (points)
    draw_strand (self, points, count, is_polygon, is_polygon && self->fill);
}

static void
play_packed_polyline (Player *self)
{
  OrthoPolyline polyline = { 0 };
  OrthoVector extrusion;

  if (!ortho_proxy_read_polyline (&self->cursor, self->builder->arena, &polyline, &extrusion))
    {
      self->cursor.failed = true;
      return;
    }
  polyline.entity = begin (self, ORTHO_ENTITY_LWPOLYLINE, extrusion);
  draw (self, &polyline);
}

static void
play_mesh (Player *self)
{
  guint rows = next_long (self), columns = next_long (self);
  g_autofree OrthoVector *points =
      ortho_proxy_read_vectors (&self->cursor, (guint64) rows * columns);

  if (points)
    draw (self, &(OrthoPolyline3d){ begin (self, ORTHO_ENTITY_POLYGON_MESH, ORTHO_VECTOR_UP),
                                    points, rows, columns });
}

/* A cursor on one flag for each edge that says whether it shows; a failed one if there are none.
 * They follow the @n_entries numbers of the faces, and the edges' other properties. */
static OrthoProxyCursor
find_edge_visibility (OrthoProxyCursor cursor, guint n_entries)
{
  guint n_edges = 0;

  for (guint i = 0; i < n_entries && !cursor.failed;)
    {
      guint64 count = ABS ((gint64) (gint32) ortho_proxy_read_long (&cursor));

      for (i++; count > 0 && !cursor.failed; count--, i++, n_edges++)
        ortho_proxy_read_long (&cursor);
    }

  guint flags = ortho_proxy_read_long (&cursor);

  for (guint64 i = (guint64) __builtin_popcount (flags & 0x27) * n_edges; i > 0; i--)
    ortho_proxy_read_long (&cursor);
  cursor.failed |= !(flags & 0x40);
  return cursor;
}

/* Faces, each a count and so many indices. A negative count is a hole in the face before. */
static void
play_shell (Player *self)
{
  guint n_points = next_long (self);
  g_autofree OrthoVector *points = ortho_proxy_read_vectors (&self->cursor, n_points);
  guint n_entries = next_long (self);
  OrthoProxyCursor visibility = find_edge_visibility (self->cursor, n_entries);
  g_autoptr (GArray) face = g_array_new (FALSE, FALSE, sizeof (OrthoVector));

  for (guint i = 0; i < n_entries && !self->cursor.failed; i += face->len + 1)
    {
      gint64 count = (gint32) next_long (self);

      g_array_set_size (face, 0);
      while (face->len < ABS (count) && !self->cursor.failed)
        {
          guint index = next_long (self);

          if (index < n_points)
            g_array_append_val (face, points[index]);
          else
            self->cursor.failed = true;
        }

      const OrthoVector *corners = (const OrthoVector *) face->data;

      if (self->fill || visibility.failed)
        draw_strand (self, corners, face->len, true, self->fill && count > 0);
      else
        for (guint j = 0; j < face->len; j++)
          if (ortho_proxy_read_long (&visibility) != 0)
            draw_strand (self, (OrthoVector[]){ corners[j], corners[(j + 1) % face->len] }, 2,
                         false, false);
    }
}

static void
play_ray (Player *self, OrthoEntityType type)
{
  OrthoVector origin = next_vector (self), through = next_vector (self);

  draw (self, &(OrthoRay){ begin (self, type, ORTHO_VECTOR_UP), origin,
                           ortho_vector_step (through, origin, -1) });
}

static const char *
next_string (Player *self, bool unicode)
{
  return ortho_proxy_read_string (&self->cursor,
                                  unicode ? NULL : self->builder->drawing->header.encoding,
                                  self->builder->arena);
}

static void
read_text_size (Player *self, OrthoText *text)
{
  text->height = next_double (self);
  text->width_factor = next_double (self);
  text->oblique = next_double (self);
}

static void
read_styled_text (Player *self, bool unicode, OrthoText *text, OrthoTextStyle *style)
{
  text->text = next_string (self, unicode);
  next_double (self); /* its length, and whether it is raw */
  read_text_size (self, text);
  next_double (self); /* tracking */
  text->backward = next_long (self);
  text->upside_down = next_long (self);
  style->vertical = next_long (self);
  next_double (self); /* underline and overline */
  if (unicode)
    {
      style->bold = next_long (self);
      style->italic = next_long (self);
      next_double (self); /* character set and pitch */
      style->family = next_string (self, true);
    }
  style->font_file = next_string (self, unicode);
  if (ortho_proxy_bytes_left (&self->cursor) > 0)
    style->big_font_file = next_string (self, unicode);
}

static void
play_text (Player *self, bool unicode, bool styled)
{
  OrthoVector position = next_vector (self), normal = next_vector (self);
  OrthoVector direction = next_vector (self);
  OrthoSpace own = ortho_space_from_extrusion (normal);
  OrthoTextStyle style = ORTHO_PLAIN_TEXT_STYLE;
  OrthoText text = {
    .entity = begin (self, ORTHO_ENTITY_TEXT, normal),
    .position = { ortho_vector_dot (position, own.x_axis),
                  ortho_vector_dot (position, own.y_axis) },
    .elevation = ortho_vector_dot (position, own.z_axis),
    .rotation =
        atan2 (ortho_vector_dot (direction, own.y_axis), ortho_vector_dot (direction, own.x_axis)),
  };

  text.anchor = text.position;
  if (styled)
    read_styled_text (self, unicode, &text, &style);
  else
    {
      read_text_size (self, &text);
      text.text = next_string (self, unicode);
    }

  /* Fonts remember a style by its address. */
  text.style = ortho_arena_copy (self->builder->arena, &style, sizeof style);
  draw (self, &text);
}

/* A matrix of four rows. */
static void
push_transform (Player *self)
{
  double m[12];

  for (guint i = 0; i < G_N_ELEMENTS (m); i++)
    m[i] = next_double (self);
  if (self->n_spaces == MAX_TRANSFORMS)
    {
      self->cursor.failed = true;
      return;
    }

  OrthoSpace inner = {
    { m[0], m[4], m[8] }, { m[1], m[5], m[9] }, { m[2], m[6], m[10] }, { m[3], m[7], m[11] }
  };

  self->spaces[self->n_spaces++] = self->builder->space;
  self->builder->space = ortho_space_compose (&self->builder->space, &inner);
}

/* The top byte tells the kind: 0xc0 by layer, 0xc1 by block, 0xc2 true, 0xc3 indexed. */
static OrthoColor
decode_color (guint32 stored)
{
  guint kind = stored >> 24;

  if (kind == 0xc2)
    return ORTHO_COLOR_RGB | ORTHO_COLOR_VALUE (stored);
  return ortho_color_from_index (kind == 0xc3 ? (int) (stored & 0xff) : kind == 0xc1 ? 0 : 256);
}

/* Layers and linetypes go by their place in the file's table, not counting ByLayer and ByBlock. */
static void
set_trait (Player *self, Command command, guint32 value)
{
  const GPtrArray *layers = self->builder->drawing->tables[ORTHO_TABLE_LAYERS];
  const GPtrArray *linetypes = self->builder->drawing->tables[ORTHO_TABLE_LINETYPES];

  if (command == SET_COLOR)
    self->traits.color = ortho_color_from_index ((int) MIN (value, 256));
  else if (command == SET_TRUE_COLOR)
    self->traits.color = decode_color (value);
  else if (command == SET_LAYER && value < layers->len)
    self->traits.layer = layers->pdata[value];
  else if (command == SET_LINETYPE && value < linetypes->len - ORTHO_LINETYPE_CONTINUOUS)
    self->traits.linetype = linetypes->pdata[value + ORTHO_LINETYPE_CONTINUOUS];
  else if (command == SET_LINETYPE)
    self->traits.linetype =
        linetypes
            ->pdata[value == LINETYPE_BY_BLOCK ? ORTHO_LINETYPE_BY_BLOCK : ORTHO_LINETYPE_BY_LAYER];
  else if (command == SET_LINEWEIGHT)
    self->traits.lineweight = CLAMP ((gint32) value, ORTHO_LINEWEIGHT_DEFAULT, 211);
  else if (command == SET_FILL)
    self->fill = value == 1; /* 2 is "never" */
}

static void
set_linetype_scale (Player *self, double scale)
{
  if (scale > 0 && scale < ORTHO_FAR)
    self->traits.linetype_scale = scale;
}

static void
play (Player *self, Command command)
{
  switch (command)
    {
    case CIRCLE:
    case ARC:
      play_circle (self, command == CIRCLE);
      break;
    case CIRCLE_THROUGH_POINTS:
    case ARC_THROUGH_POINTS:
      play_circle_through_points (self, command == CIRCLE_THROUGH_POINTS);
      break;
    case ELLIPTICAL_ARC:
      play_elliptical_arc (self);
      break;
    case POLYLINE:
    case POLYLINE_WITH_NORMAL:
    case POLYGON:
      play_polyline (self, command == POLYGON);
      break;
    case PACKED_POLYLINE:
      play_packed_polyline (self);
      break;
    case MESH:
      play_mesh (self);
      break;
    case SHELL:
      play_shell (self);
      break;
    case TEXT:
    case UNICODE_TEXT:
      play_text (self, command == UNICODE_TEXT, false);
      break;
    case STYLED_TEXT:
    case STYLED_UNICODE_TEXT:
      play_text (self, command == STYLED_UNICODE_TEXT, true);
      break;
    case XLINE:
    case RAY:
      play_ray (self, command == RAY ? ORTHO_ENTITY_RAY : ORTHO_ENTITY_XLINE);
      break;
    case SET_COLOR:
    case SET_TRUE_COLOR:
    case SET_LAYER:
    case SET_LINETYPE:
    case SET_LINEWEIGHT:
    case SET_FILL:
      set_trait (self, command, next_long (self));
      break;
    case SET_LINETYPE_SCALE:
      set_linetype_scale (self, next_double (self));
      break;
    case PUSH_TRANSFORM:
    case PUSH_TRANSFORM_2:
      push_transform (self);
      break;
    case POP_TRANSFORM:
      if (self->n_spaces > 0)
        self->builder->space = self->spaces[--self->n_spaces];
      break;
    case PUSH_CLIP:
      ortho_report_add (self->builder->report, ORTHO_REMARK_SIMPLIFIED,
                        self->builder->entity->handle,
                        _ ("The stored picture of %s is drawn without its clipping"),
                        ortho_entity_type_name (self->builder->entity));
      break;
    default: /* extents, selection markers, materials and the like change nothing in the picture */
      break;
    }
}

/* False if a command is damaged. Those before it are drawn. */
static bool
play_all (OrthoBuilder *builder, const guint8 *data, gsize size)
{
  Player player = { .builder = builder, .traits = *builder->traits };

  player.traits.thickness = 0;
  for (gsize at = HEADER_SIZE; at + HEADER_SIZE <= size;)
    {
      player.cursor = (OrthoProxyCursor){ data + at, size - at };

      guint32 length = next_long (&player), command = next_long (&player);

      if (length < HEADER_SIZE || length > size - at)
        return false;
      player.cursor.size = length;
      play (&player, command);
      if (player.cursor.failed)
        return false;
      at += length;
    }
  return true;
}

void
ortho_build_other (OrthoBuilder *builder, const OrthoOther *other)
{
  OrthoHandle handle = other->entity.handle;
  guint before = builder->state->batch.count;

  if (other->proxy_graphics && !play_all (builder, other->proxy_graphics, other->proxy_size))
    ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, handle,
                      _ ("The stored picture of %s is damaged, and part of it is left out"),
                      other->type_name);
  else if (builder->state->batch.count > before)
    ortho_report_add (builder->report, ORTHO_REMARK_SUBSTITUTED, handle,
                      _ ("%s is drawn from the picture that its author stored"), other->type_name);
  else if (ortho_box_is_empty (other->frame))
    ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, handle, _ ("%s is not drawn"),
                      other->type_name);
  else
    {
      OrthoTransform plane = ortho_space_plane (&builder->space, 0);
      OrthoPoint corners[] = { ortho_box_corner (other->frame, 0),
                               ortho_box_corner (other->frame, 2) };
      OrthoCurve frame = ortho_builder_copy_boundary (builder, &plane, corners, 2);

      ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, handle,
                        _ ("%s is shown as a frame, without its content"), other->type_name);
      ortho_builder_add_stroke (builder, &frame);
    }
}
