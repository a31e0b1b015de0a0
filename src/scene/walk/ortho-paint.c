#include "ortho-painter.h"
#include "ortho-visibility-private.h"

#define DEFAULT_LINEWEIGHT 25 /* hundredths of a millimetre, as are the next */
#define MAX_LINEWEIGHT 211

/* Pixels around the window that a sink copes with. */
#define GUARD 2048

/* In hairlines: a shorter pattern is drawn as a fainter line. */
#define LEAST_DASH_PERIOD 3

/* The least ink of a speck in square hairlines, so that nothing vanishes however small. */
#define LEAST_SPECK 0.5

/* Primitives for each pixel, in a block too heavy to draw in full. */
#define BUDGET_PER_PIXEL 3

/* A reader can enlarge vector output, so up to this many primitives it has no specks. */
#define MAX_EXACT_VECTORS 2e7

/* Bits of PDMODE. */
#define POINT_FIGURE 7
#define POINT_CIRCLE 32
#define POINT_SQUARE 64

static inline OrthoRgba
legible_color (OrthoPainter *self, OrthoColor color)
{
  guint slot = (color ^ color >> 8 ^ color >> 16) % G_N_ELEMENTS (self->colors);

  if (G_UNLIKELY (self->colors[slot].color != color || !self->colors[slot].rgba))
    {
      self->colors[slot].color = color;
      self->colors[slot].rgba = ortho_look_color (self->look, color);
    }
  return self->colors[slot].rgba;
}

/* 0 if the look hides @primitive. */
static inline OrthoRgba
finish_color (const OrthoPainter *self, const OrthoPlacement *placement,
              const OrthoPrimitive *primitive, const OrthoResolved *resolved, OrthoRgba color)
{
  const OrthoLook *look = self->look;

  if (look->no_text
      && (primitive->kind == ORTHO_PRIMITIVE_TEXT || primitive->flags & ORTHO_PRIMITIVE_OF_TEXT))
    return 0;
  color = (color & 0xffffff) | (guint32) resolved->opacity << 24;
  return look->tint ? look->tint (placement, primitive, color, look->tint_data) : color;
}

static inline float
pen_width (const OrthoLook *look, int lineweight)
{
  double width = (lineweight < 0 ? DEFAULT_LINEWEIGHT : MIN (lineweight, MAX_LINEWEIGHT))
                 * look->pixels_per_mm / 100;

  return MAX (width, look->hairline);
}

/* False for a continuous line. Fades @color in place of dashes too fine to see. */
static bool
choose_dashes (const OrthoPainter *self, const OrthoPlacement *placement,
               const OrthoPrimitive *primitive, const OrthoResolved *resolved, OrthoDasher *dasher,
               OrthoRgba *color)
{
  const OrthoDashes *pattern =
      resolved->linetype ? &self->scene->dashes[resolved->linetype->record.index] : NULL;
  const OrthoPlacement *viewport = placement->viewport;

  if (!pattern || pattern->n_lengths == 0 || self->look->no_linetypes)
    return false;

  /* A block's scale does not stretch its dashes. A viewport's does, unless the sheet says no. */
  double stretch = viewport && !viewport->instance->instance->extras->scale_linetypes_on_paper
                       ? viewport->stretch
                       : self->stretch;
  double scale = self->scene->drawing->header.linetype_scale * primitive->traits->linetype_scale;

  *dasher = ortho_dasher_new (pattern, stretch * (scale > 0 ? scale : 1));
  if (!isfinite (dasher->period))
    return false;
  if (dasher->period >= LEAST_DASH_PERIOD * self->look->hairline
      && dasher->period >= pattern->n_lengths * self->look->hairline / 4)
    return true;

  double duty = ortho_dasher_duty (dasher, 0);

  *color = ortho_rgba_fade (*color, MAX (duty, 0.6));
  return false;
}

static void
paint_curve (OrthoPainter *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
             const OrthoResolved *resolved, const OrthoCurve *curve,
             const OrthoTransform *transform, OrthoPen pen)
{
  OrthoDasher dasher;

  if (choose_dashes (self, placement, primitive, resolved, &dasher, &pen.color))
    ortho_paint_dashed (self, curve, transform, &dasher,
                        primitive->flags & ORTHO_PRIMITIVE_RESTART_DASHES, &pen);
  else
    ortho_painter_stroke_curve (self, curve, transform, &pen);
}

static void
paint_band (OrthoPainter *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
            const OrthoResolved *resolved, OrthoRgba color)
{
  const OrthoBand *band = primitive->band;
  OrthoTransform transform = ortho_transform_compose (&placement->transform, &band->plane);
  bool is_thin =
      !band->widths
      && fabs (band->width) * ortho_transform_stretch (&transform) <= self->look->hairline;
  OrthoDasher dasher;

  /* The spine keeps in sight whatever is thinner than a hairline. */
  if (is_thin || self->scene->drawing->header.fill)
    paint_curve (self, placement, primitive, resolved, &band->spine, &transform,
                 (OrthoPen){ color, self->look->hairline });
  if (!is_thin)
    {
      bool dashed = choose_dashes (self, placement, primitive, resolved, &dasher, &color);

      ortho_paint_band (self, band, &transform, dashed ? &dasher : NULL,
                        primitive->flags & ORTHO_PRIMITIVE_RESTART_DASHES, color);
    }
}

static void
paint_solid (OrthoPainter *self, const OrthoFill *fill, const OrthoTransform *transform,
             const OrthoBrush *brush)
{
  OrthoFlattener flattener = ortho_painter_flattener (self, transform);
  OrthoOutline *outline = &self->outline;

  if (self->sink->fill_region
      && ortho_box_encloses (self->guard, ortho_region_box (&fill->region, transform)))
    {
      self->sink->fill_region (self->sink, &fill->region, transform, brush);
      return;
    }
  ortho_outline_reset (outline);
  ortho_flatten_region (&flattener, &fill->region, outline);
  ortho_painter_fill (self, outline, brush);
  if (brush->is_gradient || brush->color >> 24 != 255
      || brush->color == (self->look->background | 0xff000000))
    return;

  /* A hairline around it keeps slivers in sight, and closes the seams between neighbours. */
  ortho_painter_stroke_rings (self, outline, &(OrthoPen){ brush->color, self->look->hairline });
}

static void
paint_fill (OrthoPainter *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
            const OrthoResolved *resolved)
{
  const OrthoGradient *gradient = primitive->fill->gradient;
  OrthoEntityType type = ortho_group_get_entity (placement->group, primitive)->type;

  /* A hatch or mask may be meant to blend in. An arrowhead has to be as legible as its line. */
  bool is_area = type == ORTHO_ENTITY_HATCH || type == ORTHO_ENTITY_MPOLYGON
                 || primitive->flags & ORTHO_PRIMITIVE_OF_TEXT;
  OrthoColor color = gradient ? gradient->colors[0] : resolved->color;
  OrthoBrush brush = { .color = finish_color (self, placement, primitive, resolved,
                                              is_area ? ortho_look_fill_color (self->look, color)
                                                      : legible_color (self, color)) };

  if (gradient)
    {
      OrthoTransform from_shape =
          ortho_transform_compose (&placement->transform, &gradient->transform);

      brush.shape = gradient->shape;
      brush.second_color = finish_color (self, placement, primitive, resolved,
                                         ortho_look_fill_color (self->look, gradient->colors[1]));
      brush.is_gradient = brush.second_color != brush.color
                          && ortho_transform_invert (&from_shape, &brush.to_shape);
    }
  paint_solid (self, primitive->fill, &placement->transform, &brush);
}

/* Of the circle in a point's symbol. Its arms are twice as long. */
static double
point_radius (const OrthoPainter *self, double stretch)
{
  const OrthoHeader *header = &self->scene->drawing->header;

  if (header->point_mode <= 1)
    return 0;
  if (header->point_size > 0)
    return header->point_size * stretch / 2;
  return (header->point_size < 0 ? -header->point_size : 5) / 100 * self->frame->view_height / 2;
}

static void
paint_point (OrthoPainter *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
             const OrthoPen *pen)
{
  /* By figure: a plus, a cross and a tick, as pairs of ends. */
  static const OrthoPoint figures[][4] = {
    { { -2, 0 }, { 2, 0 }, { 0, -2 }, { 0, 2 } },
    { { -G_SQRT2, -G_SQRT2 }, { G_SQRT2, G_SQRT2 }, { -G_SQRT2, G_SQRT2 }, { G_SQRT2, -G_SQRT2 } },
    { { 0, 0 }, { 0, 1 }, { 0, 0 }, { 0, 0 } },
  };
  static const OrthoPoint square[] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
  static const OrthoArc circle = { .u = { 1, 0 }, .v = { 0, 1 }, .sweep = ORTHO_TAU };
  int mode = primitive->flags & ORTHO_PRIMITIVE_PLAIN_DOT
                 ? 0
                 : MAX (self->scene->drawing->header.point_mode, 0);
  int figure = mode & POINT_FIGURE;
  OrthoPoint at = ortho_transform_point (&placement->transform, primitive->point);
  OrthoCurve curves[4];
  guint count = 0;

  if (figure == 0 || figure > 4)
    ortho_painter_stroke (self, (OrthoPoint[]){ at, at }, 2, pen);
  for (guint i = 0; figure >= 2 && figure <= 4 && i < 4; i += 2)
    curves[count++] = ortho_curve_polyline (&figures[figure - 2][i], NULL, 2, false);
  if (mode & POINT_CIRCLE)
    curves[count++] = ortho_curve_arc (&circle);
  if (mode & POINT_SQUARE)
    curves[count++] = ortho_curve_polyline (square, NULL, 4, true);

  for (guint i = 0; i < count; i++)
    {
      double radius =
          point_radius (self, placement->viewport ? placement->viewport->stretch : self->stretch);
      OrthoPoint along =
          ortho_point_scale (ortho_point_unit (self->frame->transform.x_axis), radius);

      ortho_painter_stroke_curve (
          self, &curves[i],
          &(OrthoTransform){ along, ortho_point_scale (ortho_point_perp (along), -1), at }, pen);
    }
}

static void
paint_endless (OrthoPainter *self, const OrthoPlacement *placement, const OrthoPrimitive *primitive,
               const OrthoResolved *resolved, OrthoPen pen)
{
  OrthoPoint origin = ortho_transform_point (&placement->transform, primitive->endless->origin);
  OrthoPoint direction =
      ortho_transform_vector (&placement->transform, primitive->endless->direction);
  double from = primitive->endless->both_ways ? -INFINITY : 0, to = INFINITY;
  OrthoDasher dasher;

  if (ortho_point_equal (direction, ortho_point (0, 0)))
    return;
  direction = ortho_point_unit (direction);
  if (!ortho_box_clip_line (self->window, origin, direction, &from, &to))
    return;

  /* Whole periods from the origin, so that every tile has the same dashes. */
  if (choose_dashes (self, placement, primitive, resolved, &dasher, &pen.color))
    {
      from = floor (from / dasher.period) * dasher.period;
      to = (floor (to / dasher.period) + 1) * dasher.period;
    }

  OrthoPoint ends[] = { ortho_point_step (origin, direction, from),
                        ortho_point_step (origin, direction, to) };
  OrthoCurve line = ortho_curve_polyline (ends, NULL, 2, false);

  paint_curve (self, placement, primitive, resolved, &line, &ORTHO_TRANSFORM_IDENTITY, pen);
}

static void
paint_image (OrthoPainter *self, const OrthoPlacedImage *image, const OrthoTransform *transform,
             double opacity)
{
  OrthoTransform from_square = ortho_transform_compose (transform, &image->transform), to_square;
  const OrthoBitmap *bitmap = image->bitmap;

  if (!ortho_transform_invert (&from_square, &to_square))
    return;

  /* The coarsest copy with a pixel for each of ours. A reader can enlarge vector output. */
  while (!self->sink->fill_region && bitmap->halved
         && bitmap->halved->width >= ortho_point_length (from_square.x_axis)
         && bitmap->halved->height >= ortho_point_length (from_square.y_axis))
    bitmap = bitmap->halved;

  OrthoTransform to_bitmap = ortho_transform_compose (
      &(OrthoTransform){ { bitmap->width, 0 }, { 0, bitmap->height } }, &to_square);

  ortho_painter_push_clip (self, &image->clip, transform);
  self->sink->image (self->sink, bitmap, &to_bitmap, image->opacity * opacity);
  self->sink->pop_clip (self->sink);
}

static OrthoWalkStep
paint_primitive (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
                 const OrthoResolved *resolved, gpointer data)
{
  OrthoPainter *self = data;

  if (self->frame->cancelled && g_atomic_int_get (self->frame->cancelled))
    return ORTHO_WALK_STOP;
  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
    {
      if (primitive->instance->extras && primitive->instance->extras->clip)
        ortho_painter_push_clip (self, primitive->instance->extras->clip, &placement->transform);
      return ORTHO_WALK_ON;
    }

  OrthoPen pen = { finish_color (self, placement, primitive, resolved,
                                 legible_color (self, resolved->color)),
                   pen_width (self->look, resolved->lineweight) };

  if (pen.color >> 24 == 0)
    return ORTHO_WALK_ON;
  switch ((OrthoPrimitiveKind) primitive->kind)
    {
    case ORTHO_PRIMITIVE_STROKE:
      paint_curve (self, placement, primitive, resolved, &primitive->stroke, &placement->transform,
                   pen);
      break;
    case ORTHO_PRIMITIVE_BAND:
      paint_band (self, placement, primitive, resolved, pen.color);
      break;
    case ORTHO_PRIMITIVE_FILL:
      if (primitive->fill->n_hatchings > 0)
        ortho_paint_hatchings (self, primitive->fill, &placement->transform, &pen);
      else
        paint_fill (self, placement, primitive, resolved);
      break;
    case ORTHO_PRIMITIVE_TEXT:
      ortho_paint_text (self, primitive->text, &placement->transform, &pen);
      break;
    case ORTHO_PRIMITIVE_POINT:
      paint_point (self, placement, primitive, &pen);
      break;
    case ORTHO_PRIMITIVE_ENDLESS:
      paint_endless (self, placement, primitive, resolved, pen);
      break;
    case ORTHO_PRIMITIVE_IMAGE:
      paint_image (self, primitive->image, &placement->transform, (pen.color >> 24) / 255.);
      break;
    case ORTHO_PRIMITIVE_INSTANCE:
      break;
    }
  return ORTHO_WALK_ON;
}

static void
leave_instance (const OrthoPlacement *placement, const OrthoPrimitive *instance, gpointer data)
{
  OrthoPainter *self = data;

  if (instance->instance->extras && instance->instance->extras->clip)
    self->sink->pop_clip (self->sink);
}

static void
paint_speck (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
             const OrthoResolved *resolved, const OrthoSpeck *speck, gpointer data)
{
  OrthoPainter *self = data;
  double hairline = self->look->hairline, width = pen_width (self->look, resolved->lineweight);
  double text = self->look->no_text ? 0 : speck->ink.text_length;
  double area = speck->ink.length * width + text * hairline / 2 + speck->ink.area;
  OrthoRgba color =
      finish_color (self, placement, primitive, resolved, legible_color (self, resolved->color));

  if (color >> 24 == 0 || resolved->color == ORTHO_COLOR_BACKGROUND
      || (area == 0 && speck->ink.text_length > 0)
      || !ortho_box_contains (self->window, speck->center))
    return;
  if (width > 2 * hairline && speck->ink.length > 0)
    ortho_painter_stroke (self, (OrthoPoint[]){ speck->center, speck->center }, 2,
                          &(OrthoPen){ color, width });
  else
    self->sink->speck (self->sink, speck->center,
                       area < 3 * hairline * hairline
                           ? MAX (area, LEAST_SPECK * hairline * hairline)
                           : 3 * hairline * hairline,
                       color);
}

static void
painter_init (OrthoPainter *self, const OrthoLook *look, const OrthoFrame *frame, OrthoSink *sink)
{
  *self = (OrthoPainter){
    .look = look,
    .frame = frame,

    .sink = sink,
    .window = ortho_box_grow (frame->window, pen_width (look, MAX_LINEWEIGHT) / 2 + 2),
    .stretch = ortho_transform_stretch (&frame->transform),
    .crossings = g_array_new (FALSE, FALSE, sizeof (double)),
    .line_starts = g_array_new (FALSE, TRUE, sizeof (guint)),
  };
  self->guard = ortho_box_grow (self->window, GUARD);
}

static void
painter_clear (OrthoPainter *self)
{
  ortho_outline_clear (&self->outline);
  ortho_outline_clear (&self->spare);
  ortho_outline_clear (&self->chords);
  ortho_outline_clear (&self->cut[0]);
  ortho_outline_clear (&self->cut[1]);
  g_array_unref (self->crossings);
  g_array_unref (self->line_starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrthoPainter, painter_clear)

static OrthoWalk
painting_walk (OrthoPainter *self, const OrthoGroup *group)
{
  self->scene = self->look->visibility->scene;
  self->stretches = self->look->visibility->stretches;

  OrthoPoint size =
      ortho_point_scale (ortho_box_size (self->frame->window), 1 / self->look->hairline);
  double budget = BUDGET_PER_PIXEL * size.x * size.y, symbol = point_radius (self, self->stretch);

  return (OrthoWalk){
    .visibility = self->look->visibility,
    .transform = self->frame->transform,
    .window = ortho_box_grow (self->window, isfinite (symbol) ? 2 * symbol : 0),
    .data = self,
    .primitive = paint_primitive,
    .leave = leave_instance,
    .speck = self->sink->stroke_curve && group->weight <= MAX_EXACT_VECTORS ? NULL : paint_speck,
    .instances_as_specks = !self->look->tint,

    .speck_size = self->look->hairline,
    .budget = (guint) MIN (budget, 1e6),
  };
}

static void
fill_box (OrthoPainter *self, OrthoBox box, const OrthoTransform *transform, OrthoRgba color)
{
  ortho_outline_reset (&self->outline);
  for (guint corner = 0; corner < 4; corner++)
    ortho_outline_add (&self->outline,
                       ortho_transform_point (transform, ortho_box_corner (box, corner)));
  ortho_outline_end_ring (&self->outline);
  ortho_painter_fill (self, &self->outline, &(OrthoBrush){ .color = color });
}

void
ortho_paint_backdrop (const OrthoLook *look, const OrthoSheet *sheet, const OrthoFrame *frame,
                      OrthoSink *sink)
{
  bool has_paper = sheet && look->desk && !ortho_box_is_empty (sheet->paper);
  g_auto (OrthoPainter) painter;

  painter_init (&painter, look, frame, sink);
  fill_box (&painter, painter.window, &ORTHO_TRANSFORM_IDENTITY,
            has_paper ? look->desk : look->background);
  if (has_paper)
    fill_box (&painter, sheet->paper, &frame->transform, look->background);
}

void
ortho_paint_sheet (const OrthoLook *look, const OrthoSheet *sheet, const OrthoFrame *frame,
                   OrthoSink *sink)
{
  g_auto (OrthoPainter) painter;

  painter_init (&painter, look, frame, sink);

  OrthoWalk walk = painting_walk (&painter, sheet->group);

  ortho_walk (&walk, sheet->group);
  if (look->paint_over)
    look->paint_over (look, frame, sink);
}

void
ortho_paint_entity (const OrthoLook *look, const OrthoGroup *group, guint entity,
                    const OrthoFrame *frame, OrthoSink *sink)
{
  g_auto (OrthoPainter) painter;

  painter_init (&painter, look, frame, sink);

  OrthoWalk walk = painting_walk (&painter, group);

  ortho_walk_entity (&walk, group, entity);
}

void
ortho_paint_run (const OrthoLook *look, const OrthoTextRun *run, const OrthoPen *pen,
                 const OrthoFrame *frame, OrthoSink *sink)
{
  g_auto (OrthoPainter) painter;

  painter_init (&painter, look, frame, sink);
  ortho_paint_text (&painter, run, &frame->transform, pen);
}
