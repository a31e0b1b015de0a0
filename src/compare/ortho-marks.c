#include "ortho-marks.h"

/* What a mark is of. */
enum
{
  STROKE,
  FILL_EDGE,
  HATCHING,
  GRADIENT,
  TEXT,
  POINT,
  ENDLESS,
  IMAGE,
  CLIP,
  VIEW,
  BLOCK,
  ARRAY,
};

/* How many tolerances out the direction of an endless line is judged. */
#define ENDLESS_REACH 1e4

/* Marks are looked up in square cells of so many tolerances. */
#define CELL_SIZE 64

/* A look-up gives up after so many marks in one cell, so that no pile of them takes long. */
#define MAX_PROBES 256

guint64
ortho_hash_text (const char *text)
{
  guint64 hash = 0;

  for (; *text; text++)
    hash = (hash ^ (guchar) *text) * G_GUINT64_CONSTANT (0x100000001b3);
  return ortho_hash_mix (hash, 0);
}

static OrthoMark *
add_mark (GArray *marks, guint64 content, OrthoPoint a, OrthoPoint b, OrthoPoint c, OrthoPoint d)
{
  OrthoMark mark = { .points = { a, b, c, d }, .content = (guint32) content, .twin = ORTHO_NONE };

  g_array_append_val (marks, mark);
  return &g_array_index (marks, OrthoMark, marks->len - 1);
}

static void
add_frame (GArray *marks, guint64 content, const OrthoTransform *transform, OrthoBox box)
{
  OrthoPoint corners[4];

  for (guint i = 0; i < 4; i++)
    corners[i] = ortho_transform_point (transform, ortho_box_corner (box, i));
  add_mark (marks, content, corners[0], corners[1], corners[2], corners[3]);
}

/* Where a whole ellipse reaches furthest along @axis, from its centre. */
static OrthoPoint
extreme_of_ellipse (const OrthoArc *arc, OrthoPoint axis)
{
  OrthoPoint weights = ortho_point_unit (
      ortho_point (ortho_point_dot (arc->u, axis), ortho_point_dot (arc->v, axis)));

  return ortho_point_step (ortho_point_scale (arc->u, weights.x), arc->v, weights.y);
}

static OrthoMark *
add_segment (GArray *marks, guint64 content, const OrthoSegment *segment)
{
  if (segment->kind == ORTHO_SEGMENT_LINE)
    return add_mark (marks, content, segment->start,
                     ortho_point_mix (segment->start, segment->end, 1. / 3),
                     ortho_point_mix (segment->start, segment->end, 2. / 3), segment->end);

  /* It does not show where a whole ellipse starts. Files round the full turn, to 6.28319 say. */
  if (segment->kind == ORTHO_SEGMENT_ARC && fabs (segment->arc.sweep) > ORTHO_TAU - 1e-4)
    {
      const OrthoArc *arc = &segment->arc;
      OrthoPoint right = extreme_of_ellipse (arc, ortho_point (1, 0));
      OrthoPoint top = extreme_of_ellipse (arc, ortho_point (0, 1));

      return add_mark (marks, content, ortho_point_add (arc->center, right),
                       ortho_point_add (arc->center, top), ortho_point_sub (arc->center, top),
                       ortho_point_sub (arc->center, right));
    }
  return add_mark (marks, content, segment->start, ortho_segment_at (segment, 1. / 3),
                   ortho_segment_at (segment, 2. / 3), segment->end);
}

static bool
is_near (OrthoPoint a, OrthoPoint b, double tolerance)
{
  return fabs (a.x - b.x) <= tolerance && fabs (a.y - b.y) <= tolerance;
}

static void
add_curve (GArray *marks, guint64 content, const OrthoCurve *curve, const OrthoBand *band,
           const OrthoTransform *transform, double tolerance)
{
  guint count = ortho_curve_n_segments (curve), first = marks->len;
  double stretch = band ? sqrt (fabs (ortho_transform_determinant (transform))) : 0;

  for (guint i = 0; i < count; i++)
    {
      OrthoSegment segment;

      ortho_curve_get_segment (curve, i, &segment);
      ortho_segment_transform (&segment, transform);

      /* A repeated vertex draws nothing, unless it is all that there is. */
      if (segment.kind == ORTHO_SEGMENT_LINE && is_near (segment.start, segment.end, tolerance / 8)
          && (content != STROKE || marks->len > first || i + 1 < count))
        continue;

      OrthoMark *mark = add_segment (marks, content, &segment);

      mark->segment = i;
      for (guint end = 0; band && end < 2; end++)
        mark->widths[end] = stretch * (band->widths ? band->widths[2 * i + end] : band->width);
    }
}

static void
add_region (GArray *marks, guint64 content, const OrthoRegion *region,
            const OrthoTransform *transform, double tolerance)
{
  for (guint i = 0; i < region->n_loops; i++)
    for (guint j = 0; j < region->loops[i].n_curves; j++)
      add_curve (marks, content, &region->loops[i].curves[j], NULL, transform, tolerance);
}

/* The pattern's origin is left out: an error in the last digit of its spacing, times the lines
 * between there and the hatch, would count as a change. */
static void
add_fill (GArray *marks, const OrthoFill *fill, const OrthoTransform *transform, double tolerance)
{
  add_region (marks, FILL_EDGE, &fill->region, transform, tolerance);
  if (fill->gradient)
    {
      const OrthoGradient *gradient = fill->gradient;
      OrthoTransform placed = ortho_transform_compose (transform, &gradient->transform);
      guint64 content = ortho_hash_mix (GRADIENT, gradient->shape);

      for (guint i = 0; i < 2; i++)
        content = ortho_hash_mix (content, ortho_color_to_rgb (gradient->colors[i]));
      add_frame (marks, content, &placed, (OrthoBox){ 0, 0, 1, 1 });
    }
  if (fill->n_hatchings == 0)
    return;

  OrthoPoint center = ortho_box_center (ortho_region_box (&fill->region, transform));

  for (guint i = 0; i < fill->n_hatchings; i++)
    {
      const OrthoHatching *hatching = &fill->hatchings[i];
      OrthoPoint along = ortho_point_unit (hatching->direction);
      OrthoPoint across =
          ortho_point_scale (ortho_point_perp (along), ortho_point_cross (along, hatching->offset));
      double period = 0;

      for (guint j = 0; j < hatching->n_dashes; j++)
        period += fabs (hatching->dashes[j]);
      across = ortho_transform_vector (transform, across);

      OrthoMark *mark = add_mark (marks, ortho_hash_mix (HATCHING, hatching->n_dashes),
                                  ortho_point_add (center, across), center, center,
                                  ortho_point_sub (center, across));

      mark->widths[0] = mark->widths[1] =
          period * ortho_point_length (ortho_transform_vector (transform, hatching->direction));
    }
}

static void
add_text (GArray *marks, const OrthoTextRun *run, const OrthoTransform *transform)
{
  OrthoTransform placed = ortho_transform_compose (transform, &run->transform);
  guint64 content = ortho_hash_mix (TEXT, ortho_hash_text (run->text));

  /* Tells fonts apart, and shapes, which spell nothing. */
  if (run->n_glyphs > 0)
    content =
        ortho_hash_mix (content, 2 * (guint64) run->glyphs[0]->n_curves + run->glyphs[0]->filled);
  add_frame (marks, content, &placed, (OrthoBox){ 0, 0, run->width, 1 });
}

static void
add_endless (GArray *marks, const OrthoEndlessLine *line, const OrthoTransform *transform,
             double tolerance)
{
  OrthoPoint origin = ortho_transform_point (transform, line->origin);
  OrthoPoint along = ortho_point_unit (ortho_transform_vector (transform, line->direction));
  double reach = ENDLESS_REACH * tolerance;

  add_mark (marks, ENDLESS, ortho_point_step (origin, along, line->both_ways ? -reach : 0), origin,
            origin, ortho_point_step (origin, along, reach));
}

static void
add_image (GArray *marks, const OrthoPlacedImage *image, const OrthoTransform *transform,
           double tolerance)
{
  OrthoTransform placed = ortho_transform_compose (transform, &image->transform);
  const OrthoBitmap *small = image->bitmap;
  guint64 content = IMAGE;

  while (small->halved && (gint64) small->width * small->height > 1024)
    small = small->halved;
  for (int i = 0; i < small->width * small->height; i++)
    content = ortho_hash_mix (content, small->pixels[i]);
  add_frame (marks, content, &placed, (OrthoBox){ 0, 0, 1, 1 });
  add_region (marks, CLIP, &image->clip.region, transform, tolerance);
}

static void
add_instance (GArray *marks, const OrthoInstance *instance, const OrthoTransform *transform,
              double tolerance)
{
  const OrthoInstanceExtras *extras = instance->extras;

  if (extras && extras->clip)
    add_region (marks, ortho_hash_mix (CLIP, extras->clip->inverted), &extras->clip->region,
                transform, tolerance);
  if (extras && extras->viewport)
    {
      OrthoTransform placed = ortho_transform_compose (transform, &instance->transform);
      double height = extras->viewport->view_height;

      add_frame (marks, VIEW, &placed, (OrthoBox){ 0, 0, height, height });
    }
}

void
ortho_marks_add (GArray *marks, const OrthoPrimitive *primitive, const OrthoTransform *transform,
                 double tolerance)
{
  switch ((OrthoPrimitiveKind) primitive->kind)
    {
    case ORTHO_PRIMITIVE_STROKE:
      add_curve (marks, STROKE, &primitive->stroke, NULL, transform, tolerance);
      break;
    case ORTHO_PRIMITIVE_BAND:
      {
        OrthoTransform placed = ortho_transform_compose (transform, &primitive->band->plane);

        add_curve (marks, STROKE, &primitive->band->spine, primitive->band, &placed, tolerance);
        break;
      }
    case ORTHO_PRIMITIVE_FILL:
      add_fill (marks, primitive->fill, transform, tolerance);
      break;
    case ORTHO_PRIMITIVE_TEXT:
      add_text (marks, primitive->text, transform);
      break;
    case ORTHO_PRIMITIVE_POINT:
      {
        OrthoPoint point = ortho_transform_point (transform, primitive->point);

        add_mark (marks, POINT, point, point, point, point);
        break;
      }
    case ORTHO_PRIMITIVE_ENDLESS:
      add_endless (marks, primitive->endless, transform, tolerance);
      break;
    case ORTHO_PRIMITIVE_IMAGE:
      add_image (marks, primitive->image, transform, tolerance);
      break;
    case ORTHO_PRIMITIVE_INSTANCE:
      add_instance (marks, primitive->instance, transform, tolerance);
      break;
    }
}

void
ortho_marks_add_whole (GArray *marks, const OrthoInstance *instance, guint64 definition,
                       const OrthoTransform *transform)
{
  const OrthoInstanceExtras *extras = instance->extras;
  OrthoTransform placed = ortho_transform_compose (transform, &instance->transform);
  OrthoBox box = instance->group->box;

  if (ortho_box_is_empty (box))
    return;

  /* A square about the base point, of a size that rounding in the block does not affect. */
  double reach = MAX (MAX (-box.x0, box.x1), MAX (-box.y0, box.y1));
  double size = reach < ORTHO_FAR / 2 ? exp2 (floor (log2 (reach) + 0.37)) : 1;

  add_frame (marks, ortho_hash_mix (BLOCK, definition), &placed, (OrthoBox){ 0, 0, size, size });
  if (extras && (extras->columns > 1 || extras->rows > 1))
    {
      OrthoTransform lattice = { ortho_transform_vector (transform, extras->column_step),
                                 ortho_transform_vector (transform, extras->row_step),
                                 placed.origin };

      add_frame (marks,
                 ortho_hash_mix (ortho_hash_mix (ARRAY, definition),
                                 (guint64) extras->columns << 32 | extras->rows),
                 &lattice, (OrthoBox){ 0, 0, extras->columns - 1, extras->rows - 1 });
    }
}

/* The odd offset keeps round numbers away from the edges of the cells. */
static inline double
cell_of (double value, double per_unit)
{
  return floor (value * per_unit + 0.37);
}

static inline guint64
hash_half (const OrthoMark *mark, guint end, double per_unit)
{
  OrthoPoint outer = mark->points[3 * end], inner = mark->points[1 + end];
  guint64 hash = ortho_hash_whole (0, cell_of (mark->widths[end], per_unit));

  hash = ortho_hash_whole (hash, cell_of (outer.x, per_unit));
  hash = ortho_hash_whole (hash, cell_of (outer.y, per_unit));
  hash = ortho_hash_whole (hash, cell_of (inner.x, per_unit));
  return ortho_hash_whole (hash, cell_of (inner.y, per_unit));
}

guint64
ortho_marks_fingerprint (const GArray *marks, double tolerance)
{
  guint64 sum = 0;

  for (guint i = 0; i < marks->len; i++)
    {
      const OrthoMark *mark = &g_array_index (marks, OrthoMark, i);

      sum +=
          ortho_hash_mix (hash_half (mark, 0, 1 / tolerance) + hash_half (mark, 1, 1 / tolerance),
                          (guint64) mark->content << 32 | mark->style);
    }
  return sum;
}

static double
deviation (const OrthoMark *a, const OrthoMark *b, bool backwards)
{
  double most = 0;

  for (guint i = 0; i < 4; i++)
    {
      OrthoPoint apart = ortho_point_sub (a->points[i], b->points[backwards ? 3 - i : i]);
      double further = MAX (fabs (apart.x), fabs (apart.y));

      most = MAX (further, most);
    }
  for (guint i = 0; i < 2; i++)
    most = MAX (fabs (a->widths[i] - b->widths[backwards ? 1 - i : i]) - 1e-6 * a->widths[i], most);
  return most;
}

/* Less than two tolerances apart for marks that match. The size tells concentric ones apart. */
static OrthoPoint
locate (const OrthoMark *mark)
{
  OrthoPoint a = mark->points[0], b = mark->points[3];

  return ortho_point_step (ortho_point_mix (a, b, 0.5),
                           ortho_point (fabs (a.x - b.x), fabs (a.y - b.y)), 0.31);
}

/* The new marks that have no twin, chained by their cells. */
typedef struct
{
  GArray *marks;
  guint32 *heads, *next;
  gsize mask;
  double tolerance;
  bool same_style;
} Cells;

static guint32 *
chain_of (const Cells *self, const OrthoMark *mark, double column, double row)
{
  guint64 hash = (guint64) mark->content << 32 | (self->same_style ? mark->style : 0);

  return &self->heads[ortho_hash_whole (ortho_hash_whole (ortho_hash_mix (hash, 0), column), row)
                      & self->mask];
}

/* The nearest mark, not the first that is near enough: where several lie within the tolerance,
 * that could take the only twin of another. */
typedef struct
{
  guint32 *link; /* to it; NULL if there is none yet */
  double deviation;
} Nearest;

static void
search_chain (const Cells *self, const OrthoMark *mark, guint32 *link, Nearest *nearest)
{
  for (guint probes = 0; *link != ORTHO_NONE && probes < MAX_PROBES && nearest->deviation > 0;
       probes++, link = &self->next[*link])
    {
      const OrthoMark *other = &g_array_index (self->marks, OrthoMark, *link);

      if (other->content != mark->content || (self->same_style && other->style != mark->style))
        continue;

      double apart = fmin (deviation (mark, other, false), deviation (mark, other, true));

      if (apart < nearest->deviation)
        *nearest = (Nearest){ link, apart };
    }
}

static guint32
take_twin (Cells *self, const OrthoMark *mark)
{
  double per_unit = 1 / (CELL_SIZE * self->tolerance), margin = 2 * self->tolerance;
  OrthoPoint at = locate (mark);
  double columns[] = { cell_of (at.x - margin, per_unit), cell_of (at.x + margin, per_unit) };
  double rows[] = { cell_of (at.y - margin, per_unit), cell_of (at.y + margin, per_unit) };
  Nearest nearest = { NULL, self->tolerance };

  for (guint i = 0; i < 2 && (i == 0 || columns[0] != columns[1]); i++)
    for (guint j = 0; j < 2 && (j == 0 || rows[0] != rows[1]); j++)
      search_chain (self, mark, chain_of (self, mark, columns[i], rows[j]), &nearest);
  if (!nearest.link)
    return ORTHO_NONE;

  guint32 twin = *nearest.link;

  *nearest.link = self->next[twin];
  return twin;
}

guint
ortho_marks_match (GArray *old, GArray *new, double tolerance, bool same_style)
{
  gsize n_chains = (gsize) 2 << g_bit_storage (new->len);
  g_autofree guint32 *heads = g_new (guint32, n_chains);
  g_autofree guint32 *next = g_new (guint32, new->len);
  Cells cells = { new, heads, next, n_chains - 1, tolerance, same_style };
  double per_unit = 1 / (CELL_SIZE * tolerance);
  guint n_pairs = 0;

  memset (heads, 0xff, n_chains * sizeof *heads);

  /* Backwards, so that marks on top of each other pair up in their order. */
  for (guint i = new->len; i-- > 0;)
    {
      const OrthoMark *mark = &g_array_index (new, OrthoMark, i);

      if (mark->twin != ORTHO_NONE)
        continue;

      OrthoPoint at = locate (mark);
      guint32 *head = chain_of (&cells, mark, cell_of (at.x, per_unit), cell_of (at.y, per_unit));

      next[i] = *head;
      *head = i;
    }
  for (guint i = 0; i < old->len; i++)
    {
      OrthoMark *mark = &g_array_index (old, OrthoMark, i);

      if (mark->twin != ORTHO_NONE || (mark->twin = take_twin (&cells, mark)) == ORTHO_NONE)
        continue;
      g_array_index (new, OrthoMark, mark->twin).twin = i;
      n_pairs++;
    }
  return n_pairs;
}
