#include "ortho-compare-view.h"

/* In hairlines. */
#define CLOUD_MARGIN 7
#define SCALLOP 16
#define CLOUD_WIDTH 1.3
#define DIFFERENCE_WIDTH 1.6

#define ROOM_FOR_CLOUDS 0.02
#define SCALLOP_BULGE 0.55
#define SCALLOP_POINTS 9

/* With more regions than this, clouds would hide the drawing. */
#define MAX_CLOUDS 5000

struct OrthoCompareView
{
  OrthoComparison *comparison;
  const OrthoSheetComparison *pair;
  OrthoShowing showing;
  bool clouds;
  OrthoSide base; /* the side that is painted in grey */
  OrthoSheet sheet;

  /* Places the old drawing if it has been aligned. */
  OrthoGroup group;
  OrthoPrimitive primitive;
  OrthoInstance instance;
  OrthoBounds bounds;
  OrthoTraits traits;
};

OrthoRgba
ortho_change_kind_color (OrthoChangeKind kind, bool on_dark)
{
  static const OrthoRgba colors[ORTHO_N_CHANGE_KINDS][2] = {
    [ORTHO_CHANGE_ADDED] = { 0xff0064d2, 0xff4db2ff },
    [ORTHO_CHANGE_REMOVED] = { 0xffe05a00, 0xffff8c1a },
    [ORTHO_CHANGE_CHANGED] = { 0xff3b2a55, 0xfff2e6ff },
  };

  return colors[kind][on_dark];
}

static bool
is_solid (const OrthoPrimitive *primitive)
{
  return primitive->kind == ORTHO_PRIMITIVE_IMAGE
         || (primitive->kind == ORTHO_PRIMITIVE_FILL && primitive->fill->n_hatchings == 0);
}

/* Translucent, so that it suits a dark background and a light one. Wipeouts hide nothing, for
 * changes under them are listed too. */
static OrthoRgba
tint_grey (const OrthoPlacement *placement, const OrthoPrimitive *primitive, OrthoRgba color,
           gpointer data)
{
  if (primitive->traits->color == ORTHO_COLOR_BACKGROUND)
    return 0;
  if (primitive->kind == ORTHO_PRIMITIVE_FILL)
    return is_solid (primitive) ? 0x30888888 : 0x70888888;
  return is_solid (primitive) ? 0x60888888 : 0xd0909090;
}

static OrthoRgba
tint_flat (const OrthoPlacement *placement, const OrthoPrimitive *primitive, OrthoRgba color,
           gpointer data)
{
  OrthoRgba flat = GPOINTER_TO_UINT (data);

  return is_solid (primitive) ? (flat & 0xffffff) | 0x68000000 : flat;
}

static void
paint_differences (const OrthoCompareView *self, OrthoSide side, OrthoLook look, OrthoFrame frame,
                   OrthoSink *sink)
{
  OrthoChangeKind kind = side == ORTHO_OLD ? ORTHO_CHANGE_REMOVED : ORTHO_CHANGE_ADDED;

  if (!self->pair->differences[side])
    return;

  OrthoSheet sheet = *self->pair->sheets[side];

  sheet.group = self->pair->differences[side];
  look.visibility = self->comparison->visibilities[side];
  look.hairline *= DIFFERENCE_WIDTH;
  look.tint = tint_flat;
  look.tint_data = GUINT_TO_POINTER (ortho_change_kind_color (kind, ortho_look_is_dark (&look)));
  look.paint_over = NULL;
  if (side == ORTHO_OLD)
    frame.transform = ortho_transform_compose (&frame.transform, &self->pair->alignment);
  ortho_paint_sheet (&look, &sheet, &frame, sink);
}

/* Only the scallops in @window, since a side may be millions of pixels long. */
static void
paint_scallops (OrthoPoint from, OrthoPoint to, double bulge, double size, OrthoBox window,
                const OrthoPen *pen, OrthoSink *sink)
{
  double count = MAX (round (ortho_point_distance (from, to) / size), 3), first = 0, last = count;
  OrthoPoint step = ortho_point_scale (ortho_point_sub (to, from), 1 / count);

  if (!(count < 1e14) || !ortho_box_clip_line (window, from, step, &first, &last))
    return;
  for (gint64 i = (gint64) first; i < (gint64) ceil (last); i++)
    {
      OrthoPoint points[SCALLOP_POINTS];
      OrthoSegment arc;

      ortho_segment_init_bulge (&arc, ortho_point_step (from, step, i),
                                ortho_point_step (from, step, i + 1), bulge);
      for (guint j = 0; j < SCALLOP_POINTS; j++)
        points[j] = ortho_segment_at (&arc, j / (SCALLOP_POINTS - 1.));
      sink->stroke (sink, points, SCALLOP_POINTS, pen);
    }
}

static void
paint_clouds (const OrthoCompareView *self, const OrthoLook *look, const OrthoFrame *frame,
              OrthoSink *sink)
{
  const GArray *regions = self->pair->regions;
  double size = SCALLOP * look->hairline;
  double margin = CLOUD_MARGIN * look->hairline / ortho_transform_stretch (&frame->transform);
  double bulge = copysign (SCALLOP_BULGE, ortho_transform_determinant (&frame->transform));
  OrthoBox window = ortho_box_grow (frame->window, size);
  OrthoPen pen = { ortho_change_kind_color (ORTHO_CHANGE_CHANGED, ortho_look_is_dark (look)),
                   CLOUD_WIDTH * look->hairline };

  for (guint i = 0; i < regions->len; i++)
    {
      OrthoBox box = ortho_box_grow (g_array_index (regions, OrthoChangeRegion, i).box, margin);

      if (!ortho_box_overlaps (ortho_transform_box (&frame->transform, box), window))
        continue;
      for (guint side = 0; side < 4; side++)
        paint_scallops (
            ortho_transform_point (&frame->transform, ortho_box_corner (box, side)),
            ortho_transform_point (&frame->transform, ortho_box_corner (box, (side + 1) % 4)),
            bulge, size, window, &pen, sink);
    }
}

static void
paint_over (const OrthoLook *look, const OrthoFrame *frame, OrthoSink *sink)
{
  const OrthoCompareView *self = look->tint_data;

  if (self->showing != ORTHO_SHOW_NEW)
    paint_differences (self, ORTHO_OLD, *look, *frame, sink);
  if (self->showing != ORTHO_SHOW_OLD)
    paint_differences (self, ORTHO_NEW, *look, *frame, sink);
  if (self->clouds && self->pair->regions->len <= MAX_CLOUDS)
    paint_clouds (self, look, frame, sink);
}

/* Puts the sheet's group into one of our own, as an instance. */
static void
place_content (OrthoCompareView *self, const OrthoTransform *transform)
{
  self->traits = ortho_drawing_default_traits (self->sheet.group->drawing);
  self->instance = (OrthoInstance){ self->sheet.group, NULL, *transform };
  self->primitive = (OrthoPrimitive){ .traits = &self->traits,
                                      .kind = ORTHO_PRIMITIVE_INSTANCE,
                                      .instance = &self->instance };
  self->group = *self->sheet.group;
  self->group.primitives = &self->primitive;
  self->group.count = 1;
  self->group.index = NULL;
  self->group.box = ortho_primitive_box (&self->primitive, NULL);
  self->bounds = ortho_bounds_from_box (self->group.box);
  self->group.bounds = &self->bounds;
  self->sheet.group = &self->group;
}

OrthoCompareView *
ortho_compare_view_new (OrthoComparison *comparison, const OrthoSheetComparison *sheet,
                        OrthoShowing showing, bool clouds)
{
  OrthoCompareView *self = g_atomic_rc_box_new0 (OrthoCompareView);
  OrthoSide wanted = showing == ORTHO_SHOW_OLD ? ORTHO_OLD : ORTHO_NEW;
  const OrthoTransform *alignment = &sheet->alignment;

  self->comparison = ortho_comparison_ref (comparison);
  self->pair = sheet;
  self->showing = showing;
  self->clouds = clouds;
  self->base = sheet->sheets[wanted] ? wanted : !wanted;
  self->sheet = *sheet->sheets[self->base];
  if (self->base != wanted)
    {
      /* A sheet that only the other drawing has is blank paper in this one. */
      self->group = *self->sheet.group;
      self->group.count = 0;
      self->group.index = NULL;
      self->sheet.group = &self->group;
    }
  else if (wanted == ORTHO_OLD
           && !(ortho_point_equal (alignment->origin, ortho_point (0, 0))
                && ortho_point_equal (alignment->x_axis, ortho_point (1, 0))))
    place_content (self, alignment);
  return self;
}

OrthoCompareView *
ortho_compare_view_ref (OrthoCompareView *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_view (gpointer data)
{
  ortho_comparison_unref (((OrthoCompareView *) data)->comparison);
}

void
ortho_compare_view_unref (OrthoCompareView *self)
{
  g_atomic_rc_box_release_full (self, clear_view);
}

const OrthoSheet *
ortho_compare_view_get_sheet (const OrthoCompareView *self)
{
  return self->sheet.group == &self->group ? &self->sheet : self->pair->sheets[self->base];
}

OrthoVisibility *
ortho_compare_view_get_visibility (const OrthoCompareView *self)
{
  return self->comparison->visibilities[self->base];
}

void
ortho_compare_view_dress (OrthoCompareView *self, OrthoLook *look)
{
  look->visibility = ortho_compare_view_get_visibility (self);
  look->tint = tint_grey;
  look->tint_data = self;
  look->paint_over = paint_over;
}

OrthoBox
ortho_sheet_comparison_extents (const OrthoComparison *comparison, const OrthoSheetComparison *pair,
                                const OrthoTransform *transform)
{
  OrthoTransform aligned = ortho_transform_compose (transform, &pair->alignment);
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    if (pair->sheets[side])
      box = ortho_box_union (box,
                             ortho_fitting_box (comparison->visibilities[side], pair->sheets[side],
                                                side == ORTHO_OLD ? &aligned : transform));
  if (ortho_box_is_empty (box))
    return (OrthoBox){ -1, -1, 1, 1 };
  return ortho_box_grow (box,
                         ortho_box_span (box) > 0 ? ROOM_FOR_CLOUDS * ortho_box_span (box) : 1);
}
