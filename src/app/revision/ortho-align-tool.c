#include "ortho-align-tool.h"

#include <glib/gi18n-lib.h>

#include "ortho-compare-view.h"
#include "ortho-snap.h"

/* Pixels. */
#define SNAP_RADIUS 12
#define MARKER_SIZE 12

#define NOTICE "align"

struct OrthoAlignTool
{
  OrthoPage *page;
  OrthoComparer *comparer;
  OrthoCanvas *canvas;
  guint n_picked;                      /* an old point, a new one, and so on */
  OrthoPoint picked[ORTHO_N_SIDES][2]; /* each in its own drawing */
  OrthoPoint hovered;                  /* likewise */
  bool hovering;
};

static const OrthoSheetComparison *
get_model (OrthoAlignTool *self)
{
  return ortho_comparer_get_state (self->comparer)->comparison->sheets;
}

static OrthoSide
side_at_hand (OrthoAlignTool *self)
{
  return self->n_picked % ORTHO_N_SIDES;
}

static OrthoTransform
placing_of (OrthoAlignTool *self, OrthoSide side)
{
  return side == ORTHO_OLD ? get_model (self)->alignment : ORTHO_TRANSFORM_IDENTITY;
}

static void
prompt (OrthoAlignTool *self)
{
  static const char *const prompts[] = {
    N_ ("Click a point of the old drawing, in orange"),
    N_ ("Click the same point of the new drawing, in blue"),
    N_ ("Aligned. Press Esc, or to turn and scale as well, click a second point of the old "
        "drawing"),
    N_ ("Click that second point in the new drawing"),
  };
  OrthoSide side = side_at_hand (self);
  OrthoTransform placing = placing_of (self, side);
  OrthoBox box = get_model (self)->sheets[side]->group->box;
  OrthoBox seen = ortho_camera_visible_box (&ortho_canvas_get_active_cell (self->canvas)->camera);

  ortho_page_show_notice (self->page, NOTICE, _ (prompts[self->n_picked]), NULL, NULL);

  /* The two may lie far apart until the first pair has been picked. */
  if (self->n_picked < 2 && !ortho_box_is_empty (box)
      && !ortho_box_overlaps (ortho_transform_box (&placing, box), seen))
    ortho_canvas_fly_to_box (self->canvas, ortho_transform_box (&placing, box), 0.9);
}

static void
hover (const OrthoPointer *pointer, gpointer data)
{
  OrthoAlignTool *self = data;
  OrthoSide side = side_at_hand (self);
  OrthoTransform placing = placing_of (self, side), back;

  self->hovering = pointer && ortho_transform_invert (&placing, &back);
  if (self->hovering)
    {
      OrthoSnapRequest request = {
        .point = ortho_transform_point (&back, pointer->point),
        .radius = SNAP_RADIUS * ortho_transform_stretch (&back)
                  / ortho_camera_scale (&pointer->cell->camera),
      };
      OrthoSnap snap;

      ortho_snap (ortho_comparer_get_state (self->comparer)->comparison->visibilities[side],
                  get_model (self)->sheets[side], &request, &snap);
      self->hovered = snap.kind != ORTHO_SNAP_NONE ? snap.point : request.point;
    }
  ortho_canvas_redraw (self->canvas);
}

static void
click (const OrthoPointer *pointer, int count, gpointer data)
{
  OrthoAlignTool *self = data;
  OrthoTransform alignment;

  hover (pointer, self);
  self->picked[side_at_hand (self)][self->n_picked / 2] = self->hovered;
  self->hovering = false;
  if (++self->n_picked % 2 == 0)
    {
      if (ortho_alignment_from_points (self->picked[ORTHO_OLD], self->picked[ORTHO_NEW],
                                       self->n_picked / 2, &alignment))
        ortho_comparer_align (self->comparer, &alignment);
      else
        {
          ortho_page_toast (self->page, _ ("The second point must differ from the first"), NULL,
                            NULL);
          self->n_picked -= 2;
        }
    }
  if (self->n_picked == 4)
    ortho_canvas_set_tool (self->canvas, NULL, NULL);
  else
    prompt (self);
}

static void
draw_marker (OrthoAlignTool *self, const OrthoCell *cell, OrthoOverlay *overlay, OrthoSide side,
             OrthoPoint point, OrthoMarker marker)
{
  OrthoTransform placing = placing_of (self, side);

  ortho_overlay_marker (
      overlay, ortho_transform_point (&placing, point), marker, MARKER_SIZE,
      ortho_change_kind_color (side == ORTHO_OLD ? ORTHO_CHANGE_REMOVED : ORTHO_CHANGE_ADDED,
                               ortho_look_is_dark (&cell->look)));
}

static void
draw (const OrthoCell *cell, OrthoOverlay *overlay, gpointer data)
{
  OrthoAlignTool *self = data;

  for (guint i = 0; i < self->n_picked; i++)
    draw_marker (self, cell, overlay, i % 2, self->picked[i % 2][i / 2], ORTHO_MARKER_CROSS);
  if (self->hovering)
    draw_marker (self, cell, overlay, side_at_hand (self), self->hovered, ORTHO_MARKER_SQUARE);
}

static void
leave (gpointer data)
{
  OrthoAlignTool *self = data;

  ortho_canvas_remove_overlay (self->canvas, draw, self);
  ortho_page_withdraw_notice (self->page, NOTICE);
}

static const OrthoTool tool = {
  .cursor = "crosshair", .hover = hover, .click = click, .leave = leave
};

static void
put_down (OrthoAlignTool *self)
{
  if (ortho_canvas_get_tool (self->canvas) == &tool)
    ortho_canvas_set_tool (self->canvas, NULL, NULL);
}

static void
on_comparer_changed (OrthoAlignTool *self)
{
  const OrthoCompareState *state = ortho_comparer_get_state (self->comparer);

  if (!state->comparison || state->sheet != state->comparison->sheets)
    put_down (self);
}

void
ortho_align_tool_start (OrthoAlignTool *self)
{
  put_down (self);
  ortho_page_set_sheet (self->page, ortho_page_get_scene (self->page)->sheets);
  self->n_picked = 0;
  self->hovering = false;
  ortho_canvas_set_tool (self->canvas, &tool, self);
  ortho_canvas_add_overlay (self->canvas, draw, self);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  prompt (self);
}

OrthoAlignTool *
ortho_align_tool_new (OrthoPage *page, OrthoComparer *comparer)
{
  OrthoAlignTool *self = g_new (OrthoAlignTool, 1);

  *self = (OrthoAlignTool){ page, comparer, ortho_page_get_canvas (page) };
  g_signal_connect_swapped (comparer, "changed", G_CALLBACK (on_comparer_changed), self);
  return self;
}

void
ortho_align_tool_free (OrthoAlignTool *self)
{
  put_down (self);
  g_signal_handlers_disconnect_by_data (self->comparer, self);
  g_free (self);
}
