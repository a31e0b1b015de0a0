/* A frame: for each cell its retained picture, and over that the overlay. */
#include "ortho-banner.h"
#include "ortho-canvas-private.h"
#include "ortho-compass.h"

#include <epoxy/gl.h>

typedef struct
{
  OrthoOverlayFunc func;
  gpointer data;
} Provider;

void
ortho_canvas_init_rendering (OrthoCanvas *self)
{
  self->providers = g_array_new (false, false, sizeof (Provider));
  self->unit_factor = 1;
}

/* Its GL objects must have been released. */
static void
clear_cell (OrthoCellState *cell)
{
  g_clear_pointer (&cell->picture, ortho_picture_free);
  g_clear_pointer (&cell->block_labels, ortho_block_labels_unref);
  for (guint i = 0; i < G_N_ELEMENTS (cell->placers); i++)
    g_clear_pointer (&cell->placers[i], ortho_label_placer_free);
}

void
ortho_canvas_clear_rendering (OrthoCanvas *self)
{
  for (guint i = 0; i < ORTHO_MAX_CELLS; i++)
    clear_cell (&self->cells[i]);
  g_clear_pointer (&self->overlay, ortho_overlay_free);
  g_clear_pointer (&self->providers, g_array_unref);
  g_clear_pointer (&self->unit_symbol, g_free);
}

void
ortho_canvas_release_gl (OrthoCanvas *self)
{
  for (guint i = 0; i < ORTHO_MAX_CELLS; i++)
    if (self->cells[i].picture)
      ortho_picture_release_gl (self->cells[i].picture);
  if (self->overlay)
    ortho_overlay_release_gl (self->overlay);
}

void
ortho_canvas_redraw (OrthoCanvas *self)
{
  if (self->area)
    gtk_gl_area_queue_render (self->area);
}

void
ortho_canvas_add_overlay (OrthoCanvas *self, OrthoOverlayFunc func, gpointer data)
{
  Provider provider = { func, data };

  g_array_append_val (self->providers, provider);
  ortho_canvas_redraw (self);
}

void
ortho_canvas_remove_overlay (OrthoCanvas *self, OrthoOverlayFunc func, gpointer data)
{
  for (guint i = self->providers->len; i-- > 0;)
    {
      const Provider *provider = &g_array_index (self->providers, Provider, i);

      if (provider->func == func && provider->data == data)
        g_array_remove_index (self->providers, i);
    }
  ortho_canvas_redraw (self);
}

void
ortho_canvas_set_units (OrthoCanvas *self, const char *symbol, double factor)
{
  g_return_if_fail (factor > 0);

  g_free (self->unit_symbol);
  self->unit_symbol = g_strdup (symbol);
  self->unit_factor = factor;
  ortho_canvas_redraw (self);
}

static void
request_picture (OrthoCanvas *self, OrthoCellState *cell)
{
  const OrthoTint *tint = cell->has_content ? &cell->tint : &self->tint;
  OrthoPictureContent content = {
    .look = cell->public.look,
    .sheet = cell->public.sheet,
    .grid = self->show_grid,
    .ref_tint = tint->ref,
    .unref_tint = tint->unref,
  };

  content.look.hairline *= self->device_scale;
  content.look.pixels_per_mm *= self->device_scale;
  content.look.tint = tint->func;
  content.look.tint_data = tint->data;
  content.look.paint_over = tint->paint_over;
  if (!cell->picture)
    cell->picture = ortho_picture_new ((void (*) (gpointer)) ortho_canvas_redraw, self);
  ortho_picture_request (cell->picture, &content, &cell->public.camera, self->device_scale);
}

void
ortho_canvas_request_pictures (OrthoCanvas *self)
{
  if (!self->has_size || self->gl_error)
    return;
  for (EACH_CELL (cell, self))
    request_picture (self, cell);
  ortho_canvas_redraw (self);
}

static bool
has_block_labels_for (const OrthoCanvas *self, const OrthoCellState *holder, const OrthoCell *cell)
{
  return holder->block_labels
         && ortho_block_labels_are_for (holder->block_labels, cell->visibility, cell->sheet,
                                        self->label_tag);
}

/* Cells that show the same sheet share one set. */
static void
update_block_labels (OrthoCanvas *self, OrthoCellState *cell)
{
  if (!has_block_labels_for (self, cell, &cell->public))
    g_clear_pointer (&cell->block_labels, ortho_block_labels_unref);
  if (!self->show_labels || !cell->public.sheet)
    return;
  for (EACH_CELL (other, self))
    if (!cell->block_labels && has_block_labels_for (self, other, &cell->public))
      cell->block_labels = ortho_block_labels_ref (other->block_labels);
  if (!cell->block_labels)
    cell->block_labels =
        ortho_block_labels_new (cell->public.visibility, cell->public.sheet, &cell->tint,
                                self->label_tag, GTK_WIDGET (self->area));
}

static void
draw_banner (OrthoCanvas *self, const OrthoCellState *cell)
{
  const OrthoSheet *sheet = cell->public.sheet;
  bool on_paper = sheet && sheet->mm_per_unit > 0;
  OrthoBanner banner = {
    .title = cell->title ? cell->title : self->title,
    .sheet = sheet ? sheet->layout->name : NULL,
    .zoom = ortho_cell_get_zoom (cell),
    .unit_symbol = on_paper ? (sheet->layout->in_inches ? "in" : "mm") : self->unit_symbol,
    .unit_factor =
        on_paper ? sheet->mm_per_unit / (sheet->layout->in_inches ? 25.4 : 1) : self->unit_factor,
  };

  ortho_banner_draw (&banner, self->overlay);
}

/* Dashed, so that it is not taken for part of the drawing. */
static void
draw_outline_of (OrthoOverlay *overlay, const OrthoCamera *camera, OrthoRgba color)
{
  const OrthoCamera *own = ortho_overlay_get_camera (overlay);
  OrthoBox view = ortho_camera_pixel_box (camera);

  if (ortho_box_span (view) * ortho_camera_scale (own) / ortho_camera_scale (camera) < 10)
    ortho_overlay_marker (overlay, camera->center, ORTHO_MARKER_CIRCLE, 12, color);
  else if (!ortho_camera_same_view (camera, own))
    for (guint i = 0; i < 4; i++)
      ortho_overlay_dashed_line (
          overlay, ortho_camera_to_drawing (camera, ortho_box_corner (view, i)),
          ortho_camera_to_drawing (camera, ortho_box_corner (view, (i + 1) % 4)),
          (OrthoPen){ color, 1.5f });
}

/* What the other cells see and point at, and the mark of the active one. */
static void
draw_echoes (OrthoCanvas *self, const OrthoCellState *cell)
{
  const OrthoPalette *palette = ortho_overlay_get_palette (self->overlay);
  const OrthoPointer *pointer = &self->hand.pointer;

  for (EACH_CELL (other, self))
    {
      if (other == cell)
        continue;
      if (!self->linked && ortho_cells_share_coordinates (cell, other))
        draw_outline_of (self->overlay, &other->public.camera,
                         other == self->active ? palette->accent : palette->dim_text);
      if (pointer->cell == &other->public && ortho_cells_share_coordinates (cell, other))
        ortho_overlay_marker (self->overlay, pointer->point, ORTHO_MARKER_PLUS, 16,
                              palette->accent);
    }
  if (cell == self->active && self->split.kind != ORTHO_SPLIT_NONE)
    ortho_overlay_pixel_box (self->overlay, ortho_camera_pixel_box (&cell->public.camera), 0, 0,
                             (OrthoPen){ palette->accent, 2 });
}

static void
draw_keyboard_pointer (OrthoOverlay *overlay, OrthoPoint pixel)
{
  const OrthoPalette *palette = ortho_overlay_get_palette (overlay);
  const OrthoPen pens[] = { { palette->background, 4 }, { palette->text, 2 } };

  for (guint i = 0; i < 8; i++)
    {
      OrthoPoint arm = ortho_point_polar (i * ORTHO_TAU / 4, 1);

      ortho_overlay_pixel_line (overlay, ortho_point_step (pixel, arm, 6),
                                ortho_point_step (pixel, arm, 16), pens[i / 4]);
    }
}

static void
draw_input (OrthoCanvas *self, const OrthoCell *cell)
{
  OrthoRgba accent = ortho_overlay_get_palette (self->overlay)->accent;
  const OrthoDrag *drag = &self->drag;

  if (drag->kind == ORTHO_DRAG_ZOOM_BOX)
    ortho_overlay_pixel_box (self->overlay,
                             ortho_box_between (ortho_cell_from_widget (cell, drag->start),
                                                ortho_cell_from_widget (cell, drag->last)),
                             0, ortho_rgba_with_alpha (accent, 0.15), (OrthoPen){ accent, 1 });
  if (self->hand.pointer.by_keyboard)
    draw_keyboard_pointer (self->overlay, self->hand.pointer.pixel);
}

static void
draw_next_frame (gpointer data)
{
  OrthoCanvas *self = data;

  self->next_frame_idle = 0;
  ortho_canvas_redraw (self);
}

static bool
draw_overlay (OrthoCanvas *self, OrthoCellState *cell, bool at_once, GError **error)
{
  OrthoLabelPlacer **placer = &cell->placers[self->split.kind];

  if (!*placer)
    *placer = ortho_label_placer_new ();
  ortho_overlay_begin (self->overlay, &(OrthoOverlayCell){
                                          .camera = *ortho_picture_get_camera (cell->picture),
                                          .device_scale = self->device_scale,
                                          .background = cell->public.look.background,
                                          .placer = *placer,
                                          .annotate_grid = self->show_grid,
                                          .at_once = at_once,
                                      });

  update_block_labels (self, cell);
  if (self->show_labels && cell->block_labels)
    ortho_block_labels_draw (cell->block_labels, self->overlay);
  for (guint i = 0; i < self->providers->len; i++)
    {
      const Provider *provider = &g_array_index (self->providers, Provider, i);

      provider->func (&cell->public, self->overlay, provider->data);
    }
  draw_echoes (self, cell);
  if (cell == self->active)
    draw_input (self, &cell->public);
  draw_banner (self, cell);
  ortho_compass_draw (self->overlay);

  bool drawn = ortho_overlay_end (self->overlay, error);

  if (!ortho_overlay_is_complete (self->overlay) && !self->next_frame_idle)
    self->next_frame_idle = g_idle_add_once (draw_next_frame, self);
  return drawn;
}

static bool
draw_cell (OrthoCanvas *self, OrthoCellState *cell, bool settled, GError **error)
{
  OrthoBox box = cell->public.box;
  double scale = self->device_scale;
  int x = lround (box.x0 * scale), y = lround ((self->split.size.y - box.y1) * scale);
  int width = lround ((box.x1 - box.x0) * scale), height = lround ((box.y1 - box.y0) * scale);

  request_picture (self, cell);
  if (settled)
    ortho_picture_wait (cell->picture);
  glViewport (x, y, width, height);
  glScissor (x, y, width, height);
  return ortho_picture_draw (cell->picture, error) && draw_overlay (self, cell, settled, error);
}

static void
drop_unused_pictures (OrthoCanvas *self)
{
  for (guint i = ortho_split_count (&self->split); i < ORTHO_MAX_CELLS; i++)
    if (self->cells[i].picture)
      {
        ortho_picture_release_gl (self->cells[i].picture);
        clear_cell (&self->cells[i]);
      }
}

bool
ortho_canvas_render (OrthoCanvas *self, bool settled, GError **error)
{
  bool drawn = true;

  if (!self->overlay)
    {
      g_autofree char *font = NULL;

      g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-font-name", &font, NULL);
      self->overlay = ortho_overlay_new (font);
    }
  drop_unused_pictures (self);

  /* What the cells leave of this is the dividers. */
  if (self->split.kind != ORTHO_SPLIT_NONE)
    {
      float grey = self->dark ? 0.3f : 0.72f;

      glClearColor (grey, grey, grey + 0.03f, 1);
      glClear (GL_COLOR_BUFFER_BIT);
    }

  glEnable (GL_SCISSOR_TEST);
  for (EACH_CELL (cell, self))
    drawn = drawn && draw_cell (self, cell, settled, error);
  glDisable (GL_SCISSOR_TEST);
  return drawn;
}
