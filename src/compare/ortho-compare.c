#include "ortho-compare.h"

#include <glib/gi18n-lib.h>

#include "ortho-change-regions.h"
#include "ortho-survey.h"

/* How many primitives tell the size of a drawing and of its details. */
#define N_SAMPLES 1024

/* Sizes that no stray affects. Both are 0 for a sheet that has nothing to go by. */
typedef struct
{
  double whole, detail;
} Sizes;

static int
compare_doubles (const void *first, const void *second)
{
  double a = *(const double *) first, b = *(const double *) second;

  return (a > b) - (a < b);
}

static double
inner_range (double *values, guint count)
{
  qsort (values, count, sizeof *values, compare_doubles);
  return values[count - 1 - (count + 7) / 10] - values[(count + 7) / 10];
}

static Sizes
sample_sizes (const OrthoSheet *sheet)
{
  double xs[N_SAMPLES], ys[N_SAMPLES], spans[N_SAMPLES];
  guint n_samples = sheet ? MIN (sheet->group->count, N_SAMPLES) : 0, count = 0;

  for (guint i = 0; i < n_samples; i++)
    {
      OrthoBox box = ortho_primitive_box (
          &sheet->group->primitives[(guint64) i * sheet->group->count / n_samples], NULL);

      if (ortho_box_is_empty (box) || ortho_box_span (box) >= ORTHO_FAR / 2)
        continue;
      xs[count] = ortho_box_center (box).x;
      ys[count] = ortho_box_center (box).y;
      spans[count++] = ortho_box_span (box);
    }
  if (count == 0)
    return (Sizes){ 0, 0 };

  guint n_points = 0;

  qsort (spans, count, sizeof *spans, compare_doubles);
  while (n_points + 1 < count && spans[n_points] == 0)
    n_points++;

  double detail = spans[(n_points + count - 1) / 2];
  double whole = fmax (inner_range (xs, count), inner_range (ys, count)) + detail;

  return (Sizes){ whole, detail > 0 ? detail : whole / 100 };
}

static Sizes
sizes_of_pair (const OrthoSheetComparison *pair)
{
  Sizes sizes = sample_sizes (pair->sheets[ORTHO_NEW]);

  if (sizes.whole == 0)
    sizes = sample_sizes (pair->sheets[ORTHO_OLD]);
  return sizes.whole > 0 ? sizes : (Sizes){ 1, 1 };
}

/* A power of ten: far below anything drawn on purpose, and above the rounding in files. */
static double
derive_tolerance (Sizes sizes)
{
  return pow (10, MAX (round (log10 (MIN (sizes.whole / 5e4, sizes.detail / 1e3))), -12));
}

static void
add_pair (GArray *pairs, const OrthoSheet *old, const OrthoSheet *new)
{
  OrthoSheetComparison pair = { .sheets = { old, new }, .alignment = ORTHO_TRANSFORM_IDENTITY };

  g_array_append_val (pairs, pair);
}

/* Sheets go by name. Those left over were renamed, and go by their order. */
static GArray *
pair_sheets (const OrthoScene *old, const OrthoScene *new)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (OrthoSheetComparison));
  g_autofree bool *taken = g_new0 (bool, old->n_sheets);
  guint spare = 1;

  add_pair (pairs, old->sheets, new->sheets);
  taken[0] = true;
  for (guint i = 1; i < new->n_sheets; i++)
    {
      const OrthoSheet *namesake = ortho_scene_find_sheet (old, new->sheets[i].layout->name);

      if (namesake && taken[namesake - old->sheets])
        namesake = NULL;
      if (namesake)
        taken[namesake - old->sheets] = true;
      add_pair (pairs, namesake, &new->sheets[i]);
    }
  for (guint i = 1; i < old->n_sheets; i++)
    {
      OrthoSheetComparison *list = (OrthoSheetComparison *) pairs->data;

      if (taken[i])
        continue;
      while (spare < new->n_sheets && list[spare].sheets[ORTHO_OLD])
        spare++;
      if (spare < new->n_sheets)
        list[spare].sheets[ORTHO_OLD] = &old->sheets[i];
      else
        add_pair (pairs, &old->sheets[i], NULL);
    }
  return pairs;
}

static bool
compare_sheets (OrthoComparison *self, OrthoSheetComparison *pair, const OrthoRevision *revisions,
                const OrthoCompareOptions *options)
{
  OrthoSurvey surveys[ORTHO_N_SIDES];
  Sizes sizes = sizes_of_pair (pair);

  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    surveys[side] = (OrthoSurvey){
      .revision = &revisions[side],
      .sheet = pair->sheets[side],
      .transform = side == ORTHO_OLD ? pair->alignment : ORTHO_TRANSFORM_IDENTITY,
      .tolerance = pair->tolerance,
      .through_viewports = options->through_viewports,
      .job = options->job,
    };

  OrthoSurveyFindings findings = ortho_surveys_run (surveys);

  pair->changes = g_array_new (FALSE, FALSE, sizeof (OrthoChange));
  ortho_surveys_pair (surveys, findings.handles_are_stable, pair->changes, &self->arena);
  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    pair->differences[side] =
        ortho_survey_cut_out (&surveys[side], &surveys[!side], &self->arena, self->indices);
  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    ortho_survey_clear (&surveys[side]);

  pair->coarse = findings.coarse && pair->changes->len > 0;
  pair->regions = ortho_gather_changes (pair->changes, MIN (sizes.whole / 40, 8 * sizes.detail));
  for (guint i = 0; i < pair->changes->len; i++)
    pair->counts[g_array_index (pair->changes, OrthoChange, i).kind]++;
  return !findings.too_many;
}

static void
set_tolerances (OrthoSheetComparison *pair, OrthoRevision *revisions, double tolerance)
{
  pair->tolerance = tolerance > 0 ? tolerance : derive_tolerance (sizes_of_pair (pair));
  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    if (pair->sheets[side])
      revisions[side].definitions[pair->sheets[side]->group->number].tolerance =
          pair->tolerance / (side == ORTHO_OLD ? ortho_transform_stretch (&pair->alignment) : 1);
}

OrthoComparison *
ortho_comparison_new (OrthoVisibility *old, OrthoVisibility *new,
                      const OrthoCompareOptions *options, GError **error)
{
  g_autoptr (OrthoComparison) self = g_atomic_rc_box_new0 (OrthoComparison);
  GArray *pairs = pair_sheets (ortho_visibility_get_scene (old), ortho_visibility_get_scene (new));
  OrthoRevision revisions[ORTHO_N_SIDES];
  bool within_limit = true;

  self->visibilities[ORTHO_OLD] = ortho_visibility_ref (old);
  self->visibilities[ORTHO_NEW] = ortho_visibility_ref (new);
  self->indices = g_ptr_array_new_with_free_func ((GDestroyNotify) ortho_index_free);
  self->n_sheets = pairs->len;
  self->sheets = (OrthoSheetComparison *) g_array_free (pairs, FALSE);
  if (options->alignment)
    self->sheets[0].alignment = *options->alignment;

  ortho_revisions_init (revisions, self->visibilities);
  for (guint i = 0; i < self->n_sheets; i++)
    set_tolerances (&self->sheets[i], revisions, options->tolerance);
  ortho_revisions_match_blocks (revisions, options->job);
  for (guint i = 0;
       i < self->n_sheets && within_limit && !ortho_job_is_cancelled (options->job, NULL); i++)
    within_limit = compare_sheets (self, &self->sheets[i], revisions, options);
  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    ortho_revision_clear (&revisions[side]);
  if (ortho_job_is_cancelled (options->job, error))
    return NULL;
  if (within_limit)
    return g_steal_pointer (&self);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
               _ ("More than %d million entities differ, which is the limit. Leave layers out, or "
                  "align the drawings"),
               ORTHO_MAX_DIFFERING / 1000000);
  return NULL;
}

OrthoComparison *
ortho_comparison_ref (OrthoComparison *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_comparison (gpointer data)
{
  OrthoComparison *self = data;

  for (guint i = 0; i < self->n_sheets; i++)
    {
      g_clear_pointer (&self->sheets[i].changes, g_array_unref);
      g_clear_pointer (&self->sheets[i].regions, g_array_unref);
    }
  g_free (self->sheets);
  g_ptr_array_unref (self->indices);
  ortho_arena_clear (&self->arena);
  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    ortho_visibility_unref (self->visibilities[side]);
}

void
ortho_comparison_unref (OrthoComparison *self)
{
  g_atomic_rc_box_release_full (self, clear_comparison);
}

const OrthoSheetComparison *
ortho_comparison_find_sheet (const OrthoComparison *self, const OrthoSheet *sheet)
{
  for (guint i = 0; sheet && i < self->n_sheets; i++)
    if (self->sheets[i].sheets[ORTHO_OLD] == sheet || self->sheets[i].sheets[ORTHO_NEW] == sheet)
      return &self->sheets[i];
  return NULL;
}

guint
ortho_sheet_comparison_find_region (const OrthoSheetComparison *sheet, guint change)
{
  guint low = 0, high = sheet->regions->len;

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (sheet->regions, OrthoChangeRegion, middle).first <= change)
        low = middle;
      else
        high = middle;
    }
  return low;
}

bool
ortho_alignment_from_points (const OrthoPoint *old, const OrthoPoint *new, guint n_pairs,
                             OrthoTransform *alignment)
{
  OrthoPoint before = n_pairs > 1 ? ortho_point_sub (old[1], old[0]) : ortho_point (1, 0);
  OrthoPoint after = n_pairs > 1 ? ortho_point_sub (new[1], new[0]) : ortho_point (1, 0);
  OrthoTransform from = { before, ortho_point_perp (before), old[0] }, back;
  OrthoTransform to = { after, ortho_point_perp (after), new[0] };

  if (!ortho_transform_invert (&from, &back) || !isnormal (ortho_transform_determinant (&to)))
    return false;
  *alignment = ortho_transform_compose (&to, &back);
  return true;
}
