/* MLINE: parallel lines along one path, with breaks, caps and a fill. */
#include "ortho-build.h"

typedef struct
{
  OrthoBuilder *builder;
  const OrthoMLine *mline;
  const guint *order; /* the elements from one side to the other */
  guint n_elements;
} Context;

static double
get_offset (const OrthoMLine *mline, guint vertex, guint element)
{
  const OrthoMLineParameters *parameters = &mline->vertices[vertex].elements[element];

  return parameters->count > 0 ? parameters->values[0] : 0;
}

static OrthoVector
get_joint (const OrthoMLine *mline, guint vertex, guint element)
{
  return ortho_vector_step (mline->vertices[vertex].position, mline->vertices[vertex].miter,
                            get_offset (mline, vertex, element));
}

/* The joint of the element that is @rank-th from the side. */
static OrthoPoint
get_flat_joint (const Context *context, guint vertex, guint rank)
{
  return ortho_builder_project (context->builder,
                                get_joint (context->mline, vertex, context->order[rank]));
}

static int
compare_elements (gconstpointer a, gconstpointer b, gpointer mline)
{
  double first = get_offset (mline, 0, *(const guint *) a);
  double second = get_offset (mline, 0, *(const guint *) b);

  return (first > second) - (first < second);
}

/* In a style, BYLAYER and BYBLOCK both leave the choice to the entity. */
static void
use_element (const Context *context, guint element)
{
  const OrthoMLineStyle *style = context->mline->style;
  OrthoTraits traits = *context->mline->entity.traits;

  if (style && element < style->n_elements)
    {
      const OrthoMLineElement *stated = &style->elements[element];

      if (stated->color != ORTHO_COLOR_BY_LAYER && stated->color != ORTHO_COLOR_BY_BLOCK)
        traits.color = stated->color;
      if (stated->linetype && stated->linetype->record.index >= ORTHO_LINETYPE_CONTINUOUS)
        traits.linetype = stated->linetype;
    }
  context->builder->traits = ortho_builder_intern (context->builder, &traits);
}

/* After the offset, the parameters are where the line starts, stops, starts again and so on. */
static void
add_stretch (const Context *context, guint vertex, guint element)
{
  const OrthoMLine *mline = context->mline;
  const OrthoMLineVertex *at = &mline->vertices[vertex];
  const OrthoMLineParameters *parameters = &at->elements[element];
  OrthoVector start = get_joint (mline, vertex, element);
  OrthoVector end = get_joint (mline, (vertex + 1) % mline->n_vertices, element);

  for (guint i = 1; i < MAX (parameters->count, 2); i += 2)
    {
      OrthoVector from = ortho_vector_step (start, at->direction,
                                            i < parameters->count ? parameters->values[i] : 0);
      OrthoVector to = i + 1 < parameters->count
                           ? ortho_vector_step (start, at->direction, parameters->values[i + 1])
                           : end;

      ortho_builder_add_line (context->builder, ortho_builder_project (context->builder, from),
                              ortho_builder_project (context->builder, to));
    }
}

static bool
has_cap (const OrthoMLine *mline, bool at_end)
{
  return mline->style && !mline->closed && !(at_end ? mline->no_end_cap : mline->no_start_cap);
}

/* Of a half circle from @from to @to that swells away from the line. */
static double
get_cap_bulge (const Context *context, bool at_end, OrthoPoint from, OrthoPoint to)
{
  const OrthoMLine *mline = context->mline;
  OrthoVector direction = mline->vertices[at_end ? mline->n_vertices - 2 : 0].direction;
  OrthoPoint ahead = ortho_vector_xy (ortho_space_vector (&context->builder->space, direction));

  return (ortho_point_cross (ortho_point_sub (to, from), ahead) < 0) == at_end ? 1 : -1;
}

/* Between the elements that are @rank-th from either side. */
static void
add_crossing (const Context *context, guint vertex, guint rank, bool round)
{
  OrthoPoint ends[] = { get_flat_joint (context, vertex, rank),
                        get_flat_joint (context, vertex, context->n_elements - 1 - rank) };
  double bulges[] = { get_cap_bulge (context, vertex > 0, ends[0], ends[1]), 0 };
  OrthoCurve curve = ortho_curve_polyline (ends, round ? bulges : NULL, 2, false);

  use_element (context, context->order[context->n_elements - 1 - rank]);
  ortho_builder_add_curve (context->builder, &ORTHO_TRANSFORM_IDENTITY, &curve);
}

static void
add_cap (const Context *context, bool at_end)
{
  const OrthoMLine *mline = context->mline;
  const OrthoMLineCap *cap = at_end ? &mline->style->end_cap : &mline->style->start_cap;
  guint vertex = at_end ? mline->n_vertices - 1 : 0;

  if (cap->square)
    add_crossing (context, vertex, 0, false);
  if (cap->round)
    add_crossing (context, vertex, 0, true);
  for (guint rank = 1; cap->inner_arcs && rank < context->n_elements / 2; rank++)
    add_crossing (context, vertex, rank, true);
}

/* One loop out along one side and back along the other; around a closed line, a loop each. */
static void
add_filling (const Context *context)
{
  const OrthoMLine *mline = context->mline;
  guint count = mline->n_vertices;
  g_autofree OrthoPoint *points = g_new (OrthoPoint, 2 * (gsize) count);
  g_autofree double *bulges = g_new0 (double, 2 * (gsize) count);
  OrthoCurve curves[] = { ortho_curve_polyline (points, bulges, mline->closed ? count : 2 * count,
                                                true),
                          ortho_curve_polyline (points + count, NULL, count, true) };
  OrthoLoop loops[] = { { &curves[0], 1 }, { &curves[1], 1 } };
  guint last = 2 * count - 1;

  for (guint i = 0; i < count; i++)
    {
      points[i] = get_flat_joint (context, i, 0);
      points[last - i] = get_flat_joint (context, i, context->n_elements - 1);
    }
  if (has_cap (mline, true) && mline->style->end_cap.round)
    bulges[count - 1] = get_cap_bulge (context, true, points[count - 1], points[count]);
  if (has_cap (mline, false) && mline->style->start_cap.round)
    bulges[last] = get_cap_bulge (context, false, points[last], points[0]);

  ortho_builder_set_color (context->builder, mline->style->fill);
  ortho_builder_add_region (context->builder, &ORTHO_TRANSFORM_IDENTITY,
                            &(OrthoRegion){ loops, mline->closed ? 2 : 1 });
}

void
ortho_build_mline (OrthoBuilder *builder, const OrthoMLine *mline)
{
  g_autofree guint *order = g_new (guint, mline->n_elements);
  Context context = { builder, mline, order, mline->n_elements };
  const OrthoMLineStyle *style = mline->style;
  guint n_stretches = mline->n_vertices - !mline->closed;

  if (mline->n_vertices < 2 || mline->n_elements == 0)
    return;
  for (guint i = 0; i < mline->n_elements; i++)
    order[i] = i;
  g_qsort_with_data (order, (int) mline->n_elements, sizeof *order, compare_elements,
                     (gpointer) mline);

  if (style && style->fill != ORTHO_COLOR_NONE && builder->state->scene->drawing->header.fill)
    add_filling (&context);
  for (guint element = 0; element < mline->n_elements; element++)
    {
      use_element (&context, element);
      for (guint vertex = 0; vertex < n_stretches; vertex++)
        add_stretch (&context, vertex, element);
    }
  for (guint vertex = !mline->closed; style && style->show_miters && vertex < n_stretches; vertex++)
    add_crossing (&context, vertex, 0, false);
  if (has_cap (mline, false))
    add_cap (&context, false);
  if (has_cap (mline, true))
    add_cap (&context, true);
}
