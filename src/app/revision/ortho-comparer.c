#include "ortho-comparer.h"

#include <glib/gi18n-lib.h>

#include "ortho-compare-view.h"
#include "ortho-recent.h"

#define NONE GTK_INVALID_LIST_POSITION

/* How much of the cell a change takes up, and how much at least shows on each side of it. */
#define SHARE_OF_CELL 0.45
#define LEAST_CONTEXT 1e4 /* tolerances */

#define HIGHLIGHT_MARGIN 4 /* pixels */

struct _OrthoComparer
{
  GObject parent;
  OrthoPage *page; /* NULL once disposed */
  OrthoCompareState state;
  char *old_title;
  OrthoScene *old;
  OrthoTransform alignment;
  bool busy, stale; /* a worker is comparing; and what it was given has changed since */
  bool applying;
  guint n_cells; /* when their contents were last set */
  const OrthoSheetComparison *shown[ORTHO_MAX_CELLS];
  OrthoShowing showings[ORTHO_MAX_CELLS];
  gboolean was_linked;
};

G_DEFINE_FINAL_TYPE (OrthoComparer, ortho_comparer, G_TYPE_OBJECT)

typedef struct
{
  OrthoVisibility *old, *new;
  OrthoTransform alignment;
} Input;

static OrthoCanvas *
canvas_of (OrthoComparer *self)
{
  return ortho_page_get_canvas (self->page);
}

/* By name, since the page may already show a later save than the one that was compared. */
static const OrthoSheetComparison *
find_pair (OrthoComparer *self, const OrthoCell *cell)
{
  const OrthoComparison *comparison = self->state.comparison;

  for (guint side = ORTHO_N_SIDES; cell->sheet && side-- > 0;)
    {
      const OrthoScene *scene = ortho_visibility_get_scene (comparison->visibilities[side]);
      const OrthoSheet *sheet = ortho_scene_find_sheet (scene, cell->sheet->layout->name);

      if (sheet)
        return ortho_comparison_find_sheet (comparison, sheet);
    }
  return comparison->sheets;
}

static void
fill_cell (OrthoComparer *self, guint index, const OrthoSheetComparison *pair, OrthoShowing showing)
{
  g_autoptr (OrthoCompareView) view =
      ortho_compare_view_new (self->state.comparison, pair, showing, self->state.clouds);
  g_autofree char *title =
      showing == ORTHO_SHOW_OLD ? g_strdup_printf (_ ("Old: %s"), self->old_title)
      : showing == ORTHO_SHOW_NEW
          ? g_strdup_printf (_ ("New: %s"), ortho_page_get_title (self->page))
          : g_strdup_printf ("%s → %s", self->old_title, ortho_page_get_title (self->page));
  OrthoLook look = { 0 };

  ortho_compare_view_dress (view, &look);
  self->shown[index] = pair;
  self->showings[index] = showing;
  ortho_canvas_set_cell_content (
      canvas_of (self), index,
      &(OrthoCellContent){ ortho_compare_view_get_visibility (view),
                           ortho_compare_view_get_sheet (view),
                           title,
                           { look.tint, view, (GBoxedCopyFunc) ortho_compare_view_ref,
                             (GDestroyNotify) ortho_compare_view_unref, look.paint_over } });
}

static void
empty_cells (OrthoComparer *self, guint first)
{
  for (guint i = first; i < ORTHO_MAX_CELLS; i++)
    if (g_steal_pointer (&self->shown[i]))
      ortho_canvas_set_cell_content (canvas_of (self), i, NULL);
}

/* Gives the cells what they are to show. Unless @anew, those that have it are not repainted. */
static void
apply (OrthoComparer *self, bool anew)
{
  OrthoCanvas *canvas = canvas_of (self);
  OrthoCompareState *state = &self->state;

  if (self->applying || !state->comparison)
    return;

  const OrthoSheetComparison *active = find_pair (self, ortho_canvas_get_active_cell (canvas));

  self->applying = true;
  self->n_cells = ortho_canvas_get_n_cells (canvas);
  state->side_by_side &= self->n_cells > 1;
  for (guint i = 0; i < self->n_cells; i++)
    {
      const OrthoCell *cell = ortho_canvas_get_cell (canvas, i);
      const OrthoSheetComparison *pair = state->side_by_side ? active : find_pair (self, cell);
      OrthoShowing showing = !state->side_by_side ? ORTHO_SHOW_BOTH
                             : i == 0             ? ORTHO_SHOW_OLD
                                                  : ORTHO_SHOW_NEW;

      if (anew || self->shown[i] != pair || self->showings[i] != showing)
        fill_cell (self, i, pair, showing);
    }
  empty_cells (self, self->n_cells);
  self->applying = false;

  if (state->sheet != active)
    state->current = NONE;
  state->sheet = active;
  g_signal_emit_by_name (self, "changed");
}

static void
on_sheet_changed (OrthoComparer *self)
{
  apply (self, false);
}

static void
on_view_changed (OrthoComparer *self)
{
  if (self->n_cells != ortho_canvas_get_n_cells (canvas_of (self)))
    apply (self, false);
}

static gpointer
compare (gpointer data, OrthoJob *job, GError **error)
{
  const Input *input = data;

  return ortho_comparison_new (input->old, input->new,
                               &(OrthoCompareOptions){ .alignment = &input->alignment,
                                                       .through_viewports = true,
                                                       .job = job },
                               error);
}

static void
free_input (gpointer data)
{
  g_autofree Input *input = data;

  ortho_visibility_unref (input->old);
  ortho_visibility_unref (input->new);
}

static void refresh (OrthoComparer *self);

static void
on_compared (GObject *page, GAsyncResult *result, gpointer data)
{
  g_autoptr (OrthoComparer) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoComparison) comparison =
      ortho_page_work_finish (ORTHO_PAGE (page), result, &error);

  self->busy = false;
  if (!self->page || !self->old)
    return;
  if (!comparison)
    {
      ortho_comparer_stop (self);
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        ortho_page_show_notice (self->page, "compare", error->message, NULL, NULL);
    }
  else if (self->stale)
    refresh (self);
  else
    {
      g_autoptr (OrthoComparison) before = self->state.comparison;

      self->state.comparison = g_steal_pointer (&comparison);
      self->state.sheet = NULL;
      apply (self, true);
    }
}

static void
refresh (OrthoComparer *self)
{
  self->stale = self->busy;
  if (self->busy || !self->old || !ortho_page_get_visibility (self->page))
    return;

  Input input = { ortho_page_carry_layers (self->page, self->old),
                  ortho_visibility_ref (ortho_page_get_visibility (self->page)), self->alignment };

  self->busy = true;
  ortho_page_work_async (self->page, _ ("Comparing"), compare, g_memdup2 (&input, sizeof input),
                         free_input, (GDestroyNotify) ortho_comparison_unref, on_compared,
                         g_object_ref (self));
}

void
ortho_comparer_start (OrthoComparer *self, OrthoScene *old, GFile *file)
{
  g_autoptr (OrthoScene) before = self->old;

  self->old = ortho_scene_ref (old);
  g_set_object (&self->state.old_file, file);
  g_free (self->old_title);
  self->state.old_title = self->old_title =
      file ? ortho_file_get_title (file) : g_strdup (_ ("Previous save"));
  ortho_page_withdraw_notice (self->page, "compare");
  ortho_comparer_align (self, NULL);
  ortho_page_show_panel (self->page, "changes");
}

typedef struct
{
  OrthoComparer *comparer;
  GFile *file;
} Reading;

static void
on_read (GObject *page, GAsyncResult *result, gpointer data)
{
  g_autofree Reading *reading = data;
  g_autoptr (OrthoComparer) self = reading->comparer;
  g_autoptr (GFile) file = reading->file;
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoScene) old = ortho_page_read_finish (ORTHO_PAGE (page), result, &error);
  g_autofree char *title = ortho_file_get_title (file);
  g_autofree char *problem = NULL;

  if (!self->page || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (old)
    ortho_comparer_start (self, old, file);
  if (!old)
    problem = g_strdup_printf (_ ("Cannot compare with “%s”: %s"), title, error->message);
  else if (ortho_report_has (old->report, ORTHO_REMARK_DAMAGED))
    problem =
        g_strdup_printf (_ ("“%s” is damaged. What is missing from it shows as added."), title);
  if (problem)
    ortho_page_show_notice (self->page, "compare", problem, NULL, NULL);
}

void
ortho_comparer_read (OrthoComparer *self, GFile *old)
{
  Reading reading = { g_object_ref (self), g_object_ref (old) };

  ortho_page_read_async (self->page, old, on_read, g_memdup2 (&reading, sizeof reading));
}

static void
forget (OrthoComparer *self)
{
  g_clear_pointer (&self->old, ortho_scene_unref);
  g_clear_pointer (&self->old_title, g_free);
  g_clear_pointer (&self->state.comparison, ortho_comparison_unref);
  g_clear_object (&self->state.old_file);
  self->state = (OrthoCompareState){ .current = NONE, .clouds = self->state.clouds };
}

void
ortho_comparer_stop (OrthoComparer *self)
{
  ortho_comparer_set_side_by_side (self, false);
  forget (self);
  empty_cells (self, 0);
  ortho_page_withdraw_notice (self->page, "compare");
  g_signal_emit_by_name (self, "changed");
}

void
ortho_comparer_align (OrthoComparer *self, const OrthoTransform *alignment)
{
  self->alignment = alignment ? *alignment : ORTHO_TRANSFORM_IDENTITY;
  self->state.aligned = alignment;
  refresh (self);
  g_signal_emit_by_name (self, "changed");
}

void
ortho_comparer_set_side_by_side (OrthoComparer *self, bool side_by_side)
{
  OrthoCanvas *canvas = canvas_of (self);

  if (side_by_side == self->state.side_by_side)
    return;
  if (side_by_side)
    g_object_get (canvas, "linked", &self->was_linked, NULL);
  self->state.side_by_side = side_by_side;
  self->applying = true;
  ortho_canvas_set_split (canvas, side_by_side ? ORTHO_SPLIT_SIDE_BY_SIDE : ORTHO_SPLIT_NONE);
  g_object_set (canvas, "linked", side_by_side || self->was_linked, NULL);
  self->applying = false;
  apply (self, false);
}

void
ortho_comparer_set_clouds (OrthoComparer *self, bool clouds)
{
  self->state.clouds = clouds;
  apply (self, true);
}

static void
visit (OrthoComparer *self, guint change, OrthoBox box)
{
  double lack = LEAST_CONTEXT * self->state.sheet->tolerance - ortho_box_span (box) / 2;

  self->state.current = change;
  ortho_canvas_fly_to_box (canvas_of (self), ortho_box_grow (box, MAX (lack, 0)), SHARE_OF_CELL);
  ortho_canvas_redraw (canvas_of (self));
  g_signal_emit_by_name (self, "changed");
}

void
ortho_comparer_show_change (OrthoComparer *self, guint change)
{
  visit (self, change, g_array_index (self->state.sheet->changes, OrthoChange, change).place);
}

void
ortho_comparer_step (OrthoComparer *self, int step)
{
  const OrthoSheetComparison *sheet = self->state.sheet;
  guint count = sheet->regions->len, index = step > 0 ? 0 : count - 1;

  if (self->state.current != NONE)
    index =
        (ortho_sheet_comparison_find_region (sheet, self->state.current) + count + step) % count;

  const OrthoChangeRegion *region = &g_array_index (sheet->regions, OrthoChangeRegion, index);

  visit (self, region->first, region->box);
}

static void
draw_highlight (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  OrthoComparer *self = data;

  if (self->state.current == NONE || self->shown[cell->index] != self->state.sheet)
    return;

  OrthoBox box = g_array_index (self->state.sheet->changes, OrthoChange, self->state.current).place;
  OrthoPen pen = { ortho_overlay_get_palette (overlay)->text, 1 };

  box = ortho_box_grow (box, HIGHLIGHT_MARGIN / ortho_camera_scale (&cell->camera));
  for (guint side = 0; side < 4; side++)
    ortho_overlay_dashed_line (overlay, ortho_box_corner (box, side),
                               ortho_box_corner (box, (side + 1) % 4), pen);
}

const OrthoCompareState *
ortho_comparer_get_state (OrthoComparer *self)
{
  return &self->state;
}

static void
ortho_comparer_dispose (GObject *object)
{
  OrthoComparer *self = ORTHO_COMPARER (object);

  if (self->page)
    ortho_canvas_remove_overlay (canvas_of (self), draw_highlight, self);
  self->page = NULL;
  forget (self);
  G_OBJECT_CLASS (ortho_comparer_parent_class)->dispose (object);
}

static void
ortho_comparer_class_init (OrthoComparerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ortho_comparer_dispose;
  g_signal_new ("changed", ORTHO_TYPE_COMPARER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ortho_comparer_init (OrthoComparer *self)
{
  self->state = (OrthoCompareState){ .current = NONE, .clouds = true };
}

OrthoComparer *
ortho_comparer_new (OrthoPage *page)
{
  OrthoComparer *self = g_object_new (ORTHO_TYPE_COMPARER, NULL);

  self->page = page;
  g_signal_connect_object (page, "visibility-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "sheet-changed", G_CALLBACK (on_sheet_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas_of (self), "view-changed", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
  ortho_canvas_add_overlay (canvas_of (self), draw_highlight, self);
  return self;
}
