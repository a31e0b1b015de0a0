/* What each cell shows, and where it lies. */
#include "ortho-canvas-private.h"

/* Until the widget has a size of its own. */
#define PRESUMED_SIZE ((OrthoPoint){ 800, 600 })

#define PIXELS_PER_MM (96 / 25.4) /* logical ones */

static void
assign_visibility (OrthoVisibility **slot, OrthoVisibility *visibility)
{
  if (visibility)
    ortho_visibility_ref (visibility);
  g_clear_pointer (slot, ortho_visibility_unref);
  *slot = visibility;
}

static void
show_in_cell (OrthoCellState *cell, OrthoVisibility *visibility, const OrthoSheet *sheet)
{
  assign_visibility (&cell->public.visibility, visibility);
  cell->public.look.visibility = visibility;
  cell->public.scene = visibility ? ortho_visibility_get_scene (visibility) : NULL;
  cell->public.sheet = sheet;
}

static void
drop_content (OrthoCellState *cell)
{
  cell->has_content = false;
  g_clear_pointer (&cell->title, g_free);
  ortho_tint_assign (&cell->tint, NULL);
}

/* The sheet of @visibility's scene that goes by the name of @like, which may be NULL. */
static const OrthoSheet *
find_like (const OrthoVisibility *visibility, const OrthoSheet *like)
{
  if (!visibility)
    return NULL;

  const OrthoScene *scene = ortho_visibility_get_scene (visibility);
  const OrthoSheet *sheet = like ? ortho_scene_find_sheet (scene, like->layout->name) : NULL;

  return sheet ? sheet : ortho_scene_first_sheet (scene);
}

static void
lay_out (OrthoCanvas *self)
{
  ortho_canvas_land (self);
  for (EACH_CELL (cell, self))
    {
      cell->public.box = ortho_split_cell_box (&self->split, cell->public.index);
      ortho_cell_set_viewport (cell, ortho_box_size (cell->public.box));
    }
  ortho_canvas_view_changed (self);
}

static void
sheet_changed (OrthoCanvas *self)
{
  ortho_canvas_view_changed (self);
  g_signal_emit_by_name (self, "sheet-changed");
}

void
ortho_canvas_update_looks (OrthoCanvas *self)
{
  for (guint i = 0; i < ORTHO_MAX_CELLS; i++)
    self->cells[i].public.look = (OrthoLook){
      .visibility = self->cells[i].public.visibility,
      .background = self->dark ? 0xff1d2026 : 0xffffffff,
      .desk = self->dark ? 0xff101216 : 0xffe3e5e9,
      .hairline = 1,
      .pixels_per_mm = self->show_lineweights ? PIXELS_PER_MM : 0,
    };
}

void
ortho_canvas_init_cells (OrthoCanvas *self)
{
  self->split = (OrthoSplit){ ORTHO_SPLIT_NONE, PRESUMED_SIZE, { 0.5, 0.5 } };
  self->active = self->cells;
  for (guint i = 0; i < ORTHO_MAX_CELLS; i++)
    {
      OrthoCell *cell = &self->cells[i].public;

      *cell = (OrthoCell){ i, ortho_split_cell_box (&self->split, 0),
                           ortho_camera_initial (PRESUMED_SIZE) };
      ortho_cell_journey_init (&self->cells[i]);
    }
  ortho_canvas_update_looks (self);
}

void
ortho_canvas_clear_cells (OrthoCanvas *self)
{
  for (guint i = 0; i < ORTHO_MAX_CELLS; i++)
    {
      drop_content (&self->cells[i]);
      show_in_cell (&self->cells[i], NULL, NULL);
      ortho_cell_journey_clear (&self->cells[i]);
    }
  ortho_tint_assign (&self->tint, NULL);
  assign_visibility (&self->visibility, NULL);
}

void
ortho_canvas_resize_cells (OrthoCanvas *self, OrthoPoint size)
{
  self->split.size = size;
  lay_out (self);
}

void
ortho_canvas_move_dividers (OrthoCanvas *self, OrthoSplitKind dividers, OrthoPoint pixel)
{
  ortho_split_move_dividers (&self->split, dividers, pixel);
  lay_out (self);
}

void
ortho_canvas_set_drawing (OrthoCanvas *self, OrthoVisibility *visibility, bool keep_views)
{
  ortho_canvas_land (self);
  for (EACH_CELL (cell, self))
    {
      const OrthoSheet *before = keep_views ? cell->public.sheet : NULL;
      const OrthoSheet *sheet = find_like (visibility, before);
      bool keep_camera = before && sheet
                         && sheet
                                == ortho_scene_find_sheet (ortho_visibility_get_scene (visibility),
                                                           before->layout->name);

      if (cell->has_content && keep_views)
        continue;
      drop_content (cell);
      show_in_cell (cell, visibility, sheet);
      ortho_cell_measure_sheet (cell);
      if (!keep_views)
        ortho_cell_forget_views (cell);
      if (!keep_camera)
        ortho_cell_enter_sheet (cell);
    }
  assign_visibility (&self->visibility, visibility);
  sheet_changed (self);
}

void
ortho_canvas_set_visibility (OrthoCanvas *self, OrthoVisibility *visibility)
{
  g_return_if_fail (self->visibility
                    && ortho_visibility_get_scene (visibility)
                           == ortho_visibility_get_scene (self->visibility));

  assign_visibility (&self->visibility, visibility);
  for (EACH_CELL (cell, self))
    if (!cell->has_content)
      show_in_cell (cell, visibility, cell->public.sheet);
  ortho_canvas_request_pictures (self);
}

OrthoVisibility *
ortho_canvas_get_visibility (OrthoCanvas *self)
{
  return self->visibility;
}

void
ortho_canvas_set_sheet (OrthoCanvas *self, const OrthoSheet *sheet)
{
  g_return_if_fail (self->visibility && sheet);

  if (sheet == self->active->public.sheet)
    return;
  ortho_canvas_leave_sheet (self);
  drop_content (self->active);
  show_in_cell (self->active, self->visibility, sheet);
  ortho_cell_measure_sheet (self->active);
  ortho_cell_enter_sheet (self->active);
  sheet_changed (self);
}

guint
ortho_canvas_get_sheet_index (OrthoCanvas *self)
{
  const OrthoCell *cell = &self->active->public;

  return cell->scene && !self->active->has_content ? cell->sheet - cell->scene->sheets : 0;
}

void
ortho_canvas_set_tint (OrthoCanvas *self, const OrthoTint *tint)
{
  ortho_tint_assign (&self->tint, tint);
  ortho_canvas_request_pictures (self);
}

void
ortho_canvas_set_cell_content (OrthoCanvas *self, guint index, const OrthoCellContent *content)
{
  g_return_if_fail (index < ORTHO_MAX_CELLS);

  OrthoCellState *cell = &self->cells[index];
  const OrthoSheet *before = cell->public.sheet;
  g_autofree char *name = before ? g_strdup (before->layout->name) : NULL;

  if (content)
    {
      char *title = g_strdup (content->title);

      show_in_cell (cell, content->visibility, content->sheet);
      ortho_tint_assign (&cell->tint, &content->tint);
      g_free (cell->title);
      cell->title = title;
      cell->has_content = true;
    }
  else
    {
      OrthoVisibility *visibility =
          index < ortho_split_count (&self->split) ? self->visibility : NULL;

      show_in_cell (cell, visibility, find_like (visibility, before));
      drop_content (cell);
    }

  if (cell->public.sheet != before)
    ortho_cell_measure_sheet (cell);
  if (cell == self->active
      && g_strcmp0 (name, cell->public.sheet ? cell->public.sheet->layout->name : NULL) != 0)
    sheet_changed (self);
  else
    ortho_canvas_view_changed (self);
}

static void
take_view (OrthoCanvas *self, OrthoCellState *cell, const OrthoCellState *from)
{
  if (!cell->has_content)
    show_in_cell (cell, self->visibility,
                  from->has_content ? find_like (self->visibility, from->public.sheet)
                                    : from->public.sheet);
  ortho_cell_copy_view (cell, from);
}

/* New cells start as copies of the active one, and if that one goes, the last one left takes its
 * view. A cell out of use holds on to no drawing, unless it was given content of its own. */
void
ortho_canvas_set_split (OrthoCanvas *self, OrthoSplitKind kind)
{
  const OrthoSheet *sheet = self->active->public.sheet;
  guint before = ortho_split_count (&self->split);

  if (kind == self->split.kind)
    return;
  ortho_canvas_cancel_drag (self);
  ortho_canvas_land (self);
  self->split.kind = kind;

  guint count = ortho_split_count (&self->split);

  for (guint i = before; i < count; i++)
    take_view (self, &self->cells[i], self->active);
  if (self->active->public.index >= count)
    {
      take_view (self, &self->cells[count - 1], self->active);
      self->active = &self->cells[count - 1];
    }
  for (guint i = count; i < before; i++)
    if (!self->cells[i].has_content)
      show_in_cell (&self->cells[i], NULL, NULL);

  lay_out (self);
  if (self->active->public.sheet != sheet)
    g_signal_emit_by_name (self, "sheet-changed");
}

void
ortho_canvas_activate_cell (OrthoCanvas *self, guint index)
{
  const OrthoSheet *sheet = self->active->public.sheet;

  if (self->active == &self->cells[index])
    return;
  ortho_canvas_land (self);
  self->active = &self->cells[index];
  if (self->active->public.sheet != sheet)
    sheet_changed (self);
  else
    ortho_canvas_view_changed (self);
}

OrthoSplitKind
ortho_canvas_get_split (OrthoCanvas *self)
{
  return self->split.kind;
}

guint
ortho_canvas_get_n_cells (OrthoCanvas *self)
{
  return ortho_split_count (&self->split);
}

const OrthoCell *
ortho_canvas_get_cell (OrthoCanvas *self, guint index)
{
  g_return_val_if_fail (index < ORTHO_MAX_CELLS, NULL);
  return &self->cells[index].public;
}

const OrthoCell *
ortho_canvas_get_active_cell (OrthoCanvas *self)
{
  return &self->active->public;
}
