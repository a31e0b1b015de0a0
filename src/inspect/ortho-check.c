#include "ortho-check.h"

#include "ortho-contact.h"
#include "ortho-parallel.h"
#include "ortho-pieces.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define NONE G_MAXUINT
#define MAX_SEGMENTS 5000000
#define MAX_NEIGHBORS 5000  /* of one segment */
#define SIZE_TOLERANCE 1e-5 /* of the drawing's size */
#define TOLERANCE_METRES 5e-6
#define STRAY_DISTANCE 5 /* times the size of the rest */
#define SAMPLES 1024
#define CHUNK 1024

/* One placed curve, or one other primitive, which can only be a stray. */
typedef struct
{
  const OrthoEntity *entity;
  const OrthoLayer *layer;
  guint first, count; /* its segments */
  bool is_linework;
  bool cut[2]; /* by a clip, so that end is not the author's */
} Stroke;

typedef struct
{
  OrthoPoint ends[2];      /* of a line; for what is no linework, the corners of its box */
  const OrthoCurve *curve; /* NULL unless it is curved */
  guint stroke;
} Segment;

typedef struct
{
  guint repeats; /* the earlier segment that it runs along, or NONE */
  bool in_full;
  bool open[2];
  bool crowded; /* it has more neighbours than were looked at */
} Verdict;

typedef struct
{
  OrthoCheck *check;
  OrthoJob *job;
  OrthoArena arena;
  GArray *strokes, *segments;
  OrthoPoint origin; /* of @bounds, so that floats are fine enough */
  OrthoBounds *bounds;
  OrthoIndex *index;
  Verdict *verdicts;
} Checker;

#define STROKE(checker, index) (&g_array_index ((checker)->strokes, Stroke, (index)))
#define SEGMENT(checker, index) (&g_array_index ((checker)->segments, Segment, (index)))

static void
get_segment (const Checker *checker, guint index, OrthoSegment *segment)
{
  const Segment *kept = SEGMENT (checker, index);

  if (kept->curve)
    ortho_curve_get_segment (kept->curve, 0, segment);
  else
    ortho_segment_init_bulge (segment, kept->ends[0], kept->ends[1], 0);
}

static OrthoBox
get_box (const Segment *segment)
{
  return segment->curve ? ortho_curve_box (segment->curve, NULL)
                        : ortho_box_between (segment->ends[0], segment->ends[1]);
}

static OrthoBox
get_stroke_box (const Checker *checker, const Stroke *stroke)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  for (guint i = 0; i < stroke->count; i++)
    box = ortho_box_union (box, get_box (SEGMENT (checker, stroke->first + i)));
  return box;
}

static bool
gather_piece (const OrthoPiece *piece, gpointer data)
{
  Checker *checker = data;
  Stroke *stroke = STROKE (checker, checker->strokes->len - 1);
  Segment segment = { { piece->segment.start, piece->segment.end },
                      .stroke = checker->strokes->len - 1 };

  if (piece->segment.kind != ORTHO_SEGMENT_LINE)
    {
      OrthoCurve curve = ortho_segment_keep (&piece->segment, &checker->arena);

      segment.curve = ortho_arena_copy (&checker->arena, &curve, sizeof curve);
    }
  if (stroke->count++ == 0)
    stroke->cut[0] = piece->cut[0];
  stroke->cut[1] = piece->cut[1];
  g_array_append_val (checker->segments, segment);
  return checker->segments->len < MAX_SEGMENTS;
}

static OrthoWalkStep
gather (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
        const OrthoResolved *resolved, gpointer data)
{
  Checker *checker = data;
  Stroke stroke = { ortho_group_get_entity (placement->group, primitive), resolved->layer,
                    checker->segments->len,
                    .is_linework = ortho_is_linework (placement, primitive) };

  if (ortho_is_viewport (primitive) || primitive->kind == ORTHO_PRIMITIVE_ENDLESS)
    return ORTHO_WALK_SKIP;
  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE && !ortho_is_annotation (placement, primitive))
    {
      if (ortho_instance_weight (primitive->instance) <= MAX_SEGMENTS)
        return ORTHO_WALK_ON;
      checker->check->partial = true;
      return ORTHO_WALK_SKIP;
    }
  g_array_append_val (checker->strokes, stroke);
  if (stroke.is_linework)
    ortho_visit_pieces (placement, primitive, ORTHO_BOX_ALL, gather_piece, checker);

  OrthoBox box = STROKE (checker, checker->strokes->len - 1)->count || placement->clipped
                     ? ORTHO_BOX_EMPTY
                     : ortho_primitive_box (primitive, &placement->transform);

  if (!ortho_box_is_empty (box))
    gather_piece (
        &(OrthoPiece){ .segment = { ORTHO_SEGMENT_LINE, { box.x0, box.y0 }, { box.x1, box.y1 } } },
        checker);
  if (checker->segments->len >= MAX_SEGMENTS)
    checker->check->partial = true;
  return checker->segments->len >= MAX_SEGMENTS
                 || (checker->strokes->len % CHUNK == 0
                     && ortho_job_is_cancelled (checker->job, NULL))
             ? ORTHO_WALK_STOP
             : ORTHO_WALK_ON;
}

static double
get_quantile (const double *values, guint count, double share)
{
  double sorted[SAMPLES];

  memcpy (sorted, values, count * sizeof (double));
  qsort (sorted, count, sizeof (double), ortho_compare_doubles);
  return sorted[(guint) ceil ((count - 1) * share)];
}

/* Starts from the segments around the median, and takes in whatever lies near what it has. */
static OrthoBox
find_body (const Checker *checker)
{
  guint count = checker->segments->len, n = MIN (count, SAMPLES);
  double x[SAMPLES] = { 0 }, y[SAMPLES] = { 0 }, away[SAMPLES] = { 0 };
  OrthoBox boxes[SAMPLES], body = ORTHO_BOX_EMPTY, reach;

  for (guint i = 0; i < n; i++)
    {
      boxes[i] = get_box (SEGMENT (checker, (guint64) i * count / n));
      x[i] = ortho_box_center (boxes[i]).x;
      y[i] = ortho_box_center (boxes[i]).y;
    }

  OrthoPoint median = ortho_point (get_quantile (x, n, 0.5), get_quantile (y, n, 0.5));

  for (guint i = 0; i < n; i++)
    away[i] = ortho_point_distance (median, ortho_point (x[i], y[i]));

  /* With only two, neither is the stray. */
  double limit = get_quantile (away, n, 0.5);

  for (guint i = 0; i < n; i++)
    if (away[i] <= limit)
      body = ortho_box_union (body, boxes[i]);
  do
    {
      reach = ortho_box_span (body) > 0
                  ? ortho_box_grow (body, STRAY_DISTANCE * ortho_box_span (body))
                  : ORTHO_BOX_ALL;
      for (guint i = 0; i < count; i++)
        {
          const Segment *segment = SEGMENT (checker, i);

          if (ortho_box_overlaps (reach, get_box (segment)))
            body = ortho_box_union (body, get_box (segment));
        }
    }
  while (ortho_box_span (body) > ortho_box_span (reach) / STRAY_DISTANCE);
  return body;
}

static OrthoBox
to_index (const Checker *checker, OrthoBox box)
{
  OrthoPoint origin = checker->origin;

  return (OrthoBox){ box.x0 - origin.x, box.y0 - origin.y, box.x1 - origin.x, box.y1 - origin.y };
}

/* The part of @a from t = *@from to *@to that runs along @b; false if there is none. */
static bool
find_shared_part (const OrthoSegment *a, const OrthoSegment *b, double tolerance, double *from,
                  double *to)
{
  double places[4] = { 0, 1 };
  guint count = 2;

  if (a->kind == ORTHO_SEGMENT_LINE && b->kind == ORTHO_SEGMENT_LINE)
    {
      OrthoPoint u = ortho_point_sub (a->end, a->start), v = ortho_point_sub (b->end, b->start);
      double cross = ortho_point_cross (u, v);

      if (cross * cross
          > 4 * tolerance * tolerance * MAX (ortho_point_dot (u, u), ortho_point_dot (v, v)))
        return false;
    }
  else if (MAX (a->kind, b->kind) == ORTHO_SEGMENT_ARC
           && (a->kind != b->kind
               || ortho_point_distance (a->arc.center, b->arc.center) > 100 * tolerance))
    return false;
  count += ortho_segment_distance (a, b->start, &places[count]) <= tolerance;
  count += ortho_segment_distance (a, b->end, &places[count]) <= tolerance;
  qsort (places, count, sizeof (double), ortho_compare_doubles);
  *from = 1;
  *to = 0;
  for (guint i = 1; i < count; i++)
    {
      double start = places[i - 1], span = places[i] - start;
      bool shared =
          ortho_point_distance (ortho_segment_at (a, start), ortho_segment_at (a, start + span / 2))
          > 2 * tolerance;

      for (int quarter = 1; shared && quarter < 4; quarter++)
        shared = ortho_segment_distance (b, ortho_segment_at (a, start + span * quarter / 4), NULL)
                 <= tolerance;
      *from = shared ? MIN (*from, start) : *from;
      *to = shared ? places[i] : *to;
    }
  return *from < *to;
}

typedef struct
{
  const Checker *checker;
  guint index, neighbors;
  OrthoSegment segment;
  Verdict *verdict;
} Trial;

static bool
have_same_ends (const OrthoSegment *a, const OrthoSegment *b, double tolerance)
{
  return MIN (
             MAX (ortho_point_distance (a->start, b->start), ortho_point_distance (a->end, b->end)),
             MAX (ortho_point_distance (a->start, b->end), ortho_point_distance (a->end, b->start)))
         <= tolerance;
}

static bool
try_neighbor (guint index, gpointer data)
{
  Trial *trial = data;
  const Checker *checker = trial->checker;
  Verdict *verdict = trial->verdict;
  double tolerance = checker->check->tolerance, from, to;
  OrthoSegment other;

  if (index == trial->index)
    return true;
  get_segment (checker, index, &other);

  bool same_ends = have_same_ends (&trial->segment, &other, tolerance);
  bool shared = (same_ends || (index < trial->index && !verdict->in_full))
                && find_shared_part (&trial->segment, &other, tolerance, &from, &to);
  bool twin = shared
              && (same_ends
                  || (to - from == 1 && other.kind == ORTHO_SEGMENT_ARC
                      && fabs (other.arc.sweep) >= ORTHO_TAU
                      && ortho_point_equal (trial->segment.start, trial->segment.end)));

  if (shared && index < trial->index && !verdict->in_full && (twin || verdict->repeats == NONE))
    {
      verdict->repeats = index;
      verdict->in_full = twin;
    }

  /* A line is not closed by its own double. */
  for (int end = 0; end < 2; end++)
    if (verdict->open[end] && !twin
        && ortho_box_overlaps (
            ortho_bounds_to_box (checker->bounds[index]),
            to_index (checker, ortho_box_around (ortho_segment_at (&trial->segment, end), 0)))
        && ortho_segment_distance (&other, ortho_segment_at (&trial->segment, end), NULL)
               <= tolerance)
      verdict->open[end] = false;
  verdict->crowded = ++trial->neighbors > MAX_NEIGHBORS;
  return !verdict->crowded && (index < trial->index || verdict->open[0] || verdict->open[1]);
}

static bool
takes_part (const Checker *checker, guint index)
{
  return !ortho_box_is_empty (ortho_bounds_to_box (checker->bounds[index]));
}

static void
try_chunk (guint chunk, guint worker, gpointer data)
{
  const Checker *checker = data;
  Trial trial = { checker };

  if (ortho_job_is_cancelled (checker->job, NULL))
    return;
  ortho_job_set_progress (checker->job, (double) chunk * CHUNK / checker->segments->len);
  for (trial.index = chunk * CHUNK; trial.index < MIN ((chunk + 1) * CHUNK, checker->segments->len);
       trial.index++)
    if (takes_part (checker, trial.index))
      {
        trial.verdict = &checker->verdicts[trial.index];
        trial.neighbors = 0;
        get_segment (checker, trial.index, &trial.segment);
        ortho_index_search (checker->index, ortho_bounds_to_box (checker->bounds[trial.index]),
                            try_neighbor, &trial);
      }
}

/* Leaves out of the index what is no line, and marks the ends of each stroke as open. */
static void
prepare_stroke (Checker *checker, const Stroke *stroke)
{
  double tolerance = checker->check->tolerance;
  guint first = NONE, last = NONE;

  for (guint i = stroke->first; i < stroke->first + stroke->count; i++)
    {
      OrthoBox box = get_box (SEGMENT (checker, i));

      checker->verdicts[i].repeats = NONE;
      checker->bounds[i] = ortho_bounds_from_box (ORTHO_BOX_EMPTY);
      if (!stroke->is_linework || ortho_box_span (box) <= tolerance / 2)
        continue;
      checker->bounds[i] =
          ortho_bounds_from_box (to_index (checker, ortho_box_grow (box, tolerance)));
      first = MIN (first, i);
      last = i;
    }
  if (first != NONE
      && ortho_point_distance (SEGMENT (checker, first)->ends[0], SEGMENT (checker, last)->ends[1])
             > tolerance)
    {
      checker->verdicts[first].open[0] = !stroke->cut[0];
      checker->verdicts[last].open[1] = !stroke->cut[1];
    }
}

static void
add_finding (const Checker *checker, OrthoFindingKind kind, const Stroke *stroke, OrthoBox box,
             OrthoPoint point, const OrthoEntity *other)
{
  if (checker->check->totals[kind]++ < ORTHO_MAX_FINDINGS)
    g_array_append_val (checker->check->findings,
                        ((OrthoFinding){ kind, point, box, stroke->entity, other, stroke->layer }));
}

/* One finding for each run of segments that repeat the same stroke. */
static void
report_repeats (const Checker *checker, const Stroke *stroke)
{
  for (guint i = stroke->first, end = i + stroke->count; i < end;)
    {
      OrthoBox box = ORTHO_BOX_EMPTY;
      OrthoSegment segment, other;
      bool in_full = true;

      if (checker->verdicts[i].repeats == NONE)
        {
          i++;
          continue;
        }

      guint repeated = SEGMENT (checker, checker->verdicts[i].repeats)->stroke;

      for (; i < end && checker->verdicts[i].repeats != NONE
             && SEGMENT (checker, checker->verdicts[i].repeats)->stroke == repeated;
           i++)
        {
          double from, to;

          get_segment (checker, i, &segment);
          get_segment (checker, checker->verdicts[i].repeats, &other);
          if (find_shared_part (&segment, &other, checker->check->tolerance, &from, &to))
            ortho_segment_trim (&segment, from, to);
          box = ortho_box_union (box, ortho_segment_box (&segment));
          in_full &= checker->verdicts[i].in_full;
        }
      add_finding (checker, in_full ? ORTHO_FINDING_DUPLICATE : ORTHO_FINDING_OVERLAP, stroke, box,
                   ortho_segment_at (&segment, 0.5), STROKE (checker, repeated)->entity);
    }
}

static void
report_stroke (const Checker *checker, const Stroke *stroke, const OrthoEntity **last_stray)
{
  OrthoCheck *check = checker->check;
  OrthoBox box = get_stroke_box (checker, stroke);

  if (!ortho_box_overlaps (
          box, ortho_box_grow (check->body, STRAY_DISTANCE * ortho_box_span (check->body))))
    {
      if (*last_stray != stroke->entity)
        add_finding (checker, ORTHO_FINDING_STRAY, stroke, box, ortho_box_center (box), NULL);
      *last_stray = stroke->entity;
    }
  if (stroke->is_linework && ortho_box_span (box) <= check->tolerance / 2 && !stroke->cut[0]
      && !stroke->cut[1])
    add_finding (checker, ORTHO_FINDING_ZERO_LENGTH, stroke, box, ortho_box_center (box), NULL);
  for (guint i = stroke->first; i < stroke->first + stroke->count; i++)
    {
      const Verdict *verdict = &checker->verdicts[i];

      check->partial |= verdict->crowded;
      for (int end = 0; end < 2; end++)
        if (verdict->open[end] && !verdict->in_full && !verdict->crowded)
          add_finding (checker, ORTHO_FINDING_OPEN_END, stroke, get_box (SEGMENT (checker, i)),
                       SEGMENT (checker, i)->ends[end], NULL);
    }
  report_repeats (checker, stroke);
}

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  return (int) ((const OrthoFinding *) a)->kind - (int) ((const OrthoFinding *) b)->kind;
}

static double
choose_tolerance (OrthoBox body, const OrthoUnits *units)
{
  double metres = units->unit ? ortho_units_get_metres (units) : 1e-3;
  double noise = 16 * DBL_EPSILON * ortho_point_length (ortho_box_center (body));

  return MAX (MIN (SIZE_TOLERANCE * ortho_box_span (body), TOLERANCE_METRES / metres), noise);
}

static void
examine (Checker *checker)
{
  guint count = checker->segments->len;
  g_autofree OrthoBounds *bounds = checker->bounds = g_new (OrthoBounds, count);
  g_autofree Verdict *verdicts = checker->verdicts = g_new0 (Verdict, count);
  const OrthoEntity *last_stray = NULL;

  checker->origin = ortho_box_center (checker->check->body);
  for (guint i = 0; i < checker->strokes->len; i++)
    prepare_stroke (checker, STROKE (checker, i));

  g_autoptr (OrthoIndex) index = checker->index = ortho_index_new (bounds, count);

  ortho_parallel_for ((count + CHUNK - 1) / CHUNK, try_chunk, checker);
  for (guint i = 0; i < checker->strokes->len; i++)
    if (STROKE (checker, i)->count)
      report_stroke (checker, STROKE (checker, i), &last_stray);
  g_array_sort (checker->check->findings, compare_kinds);
}

OrthoCheck *
ortho_check_new (const OrthoVisibility *visibility, const OrthoSheet *sheet,
                 const OrthoUnits *units, double tolerance, OrthoJob *job)
{
  g_autoptr (OrthoCheck) self = g_new0 (OrthoCheck, 1);
  g_autoptr (GArray) strokes = g_array_new (FALSE, FALSE, sizeof (Stroke));
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  Checker checker = { self, job, .strokes = strokes, .segments = segments };
  OrthoWalk walk = ortho_plain_walk (visibility, ORTHO_BOX_ALL, gather, &checker);

  self->scene = ortho_scene_ref (ortho_visibility_get_scene (visibility));
  self->findings = g_array_new (FALSE, FALSE, sizeof (OrthoFinding));
  ortho_walk (&walk, sheet->group);
  if (segments->len)
    {
      self->body = find_body (&checker);
      self->tolerance = tolerance > 0 ? tolerance : choose_tolerance (self->body, units);
      examine (&checker);
    }
  ortho_arena_clear (&checker.arena);
  return ortho_job_is_cancelled (job, NULL) ? NULL : g_steal_pointer (&self);
}

void
ortho_check_free (OrthoCheck *self)
{
  g_array_unref (self->findings);
  ortho_scene_unref (self->scene);
  g_free (self);
}

char *
ortho_check_summarize (const OrthoCheck *self)
{
  const guint *totals = self->totals;
  const char *const formats[ORTHO_N_FINDING_KINDS] = {
    ngettext ("%u open end", "%u open ends", totals[ORTHO_FINDING_OPEN_END]),
    ngettext ("%u duplicate", "%u duplicates", totals[ORTHO_FINDING_DUPLICATE]),
    ngettext ("%u overlap", "%u overlaps", totals[ORTHO_FINDING_OVERLAP]),
    ngettext ("%u of zero length", "%u of zero length", totals[ORTHO_FINDING_ZERO_LENGTH]),
    ngettext ("%u stray", "%u strays", totals[ORTHO_FINDING_STRAY]),
  };
  GString *text = g_string_new (NULL);
  bool all_listed = true;

  for (guint kind = 0; kind < ORTHO_N_FINDING_KINDS; kind++)
    if (totals[kind])
      {
        g_autofree char *number = g_strdup_printf ("%u", totals[kind]);

        g_string_append_printf (text, "%s%s", text->len ? ", " : "", formats[kind]);
        g_string_replace (text, "%u", number, 1);
        all_listed &= totals[kind] <= ORTHO_MAX_FINDINGS;
      }
  if (!text->len)
    g_string_append (text, _ ("No open ends, duplicates, overlaps, zero lengths or strays"));
  if (!all_listed)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            _ ("The first %u of each kind are listed"), ORTHO_MAX_FINDINGS);
  if (self->partial)
    g_string_append_printf (text, "\n%s",
                            _ ("Part of the drawing has too many lines, and was not checked"));
  return g_string_free (text, FALSE);
}

const char *
ortho_finding_kind_get_name (OrthoFindingKind kind)
{
  static const char *const names[] = { N_ ("Open end"), N_ ("Duplicate"), N_ ("Overlap"),
                                       N_ ("Zero length"), N_ ("Stray") };

  return _ (names[kind]);
}
