#include "ortho-printout.h"

#include <glib/gi18n-lib.h>

#include "ortho-compare-view.h"
#include "ortho-lettering.h"
#include "ortho-render.h"

/* Millimetres. */
#define CAPTION_HEIGHT 2.2
#define MARK_PEN 0.18
#define MARK_RADIUS 2.5
#define MARKUP_PEN 0.35
#define MARKUP_DOT 1.2

#define MARKUP_COLOR (ORTHO_COLOR_RGB | 0xc2185b)

typedef struct
{
  OrthoPlot plot;
  OrthoVisibility *visibility;
  OrthoCompareView *comparison; /* or NULL */
  guint first_page;
} Section;

struct OrthoPrintout
{
  char *title;
  OrthoPrintStyle style;
  GArray *sections, *markups;
  guint n_pages;
  OrthoLettering *lettering;
  OrthoArena arena;
};

static void
clear_section (gpointer data)
{
  Section *section = data;

  ortho_visibility_unref (section->visibility);
  g_clear_pointer (&section->comparison, ortho_compare_view_unref);
}

OrthoPrintout *
ortho_printout_new (const char *title, const OrthoPrintStyle *style)
{
  OrthoPrintout *self = g_atomic_rc_box_new0 (OrthoPrintout);

  self->title = g_utf8_make_valid (title, -1);
  self->style = *style;
  self->sections = g_array_new (FALSE, FALSE, sizeof (Section));
  self->markups = g_array_new (FALSE, FALSE, sizeof (OrthoMarkup));
  self->lettering = ortho_lettering_new ();
  g_array_set_clear_func (self->sections, clear_section);
  return self;
}

OrthoPrintout *
ortho_printout_ref (OrthoPrintout *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_printout (gpointer data)
{
  OrthoPrintout *self = data;

  g_free (self->title);
  g_array_unref (self->sections);
  g_array_unref (self->markups);
  ortho_lettering_free (self->lettering);
  ortho_arena_clear (&self->arena);
}

void
ortho_printout_unref (OrthoPrintout *self)
{
  g_atomic_rc_box_release_full (self, clear_printout);
}

static void
add_section (OrthoPrintout *self, const OrthoPrintSubject *subject, const OrthoPlot *plot)
{
  Section section = { *plot, ortho_visibility_ref (subject->visibility), NULL, self->n_pages };

  if (subject->comparison)
    section.comparison = ortho_compare_view_new (
        subject->comparison, ortho_comparison_find_sheet (subject->comparison, plot->sheet),
        ORTHO_SHOW_BOTH, subject->clouds);
  g_array_append_val (self->sections, section);
  self->n_pages += plot->columns * plot->rows;
}

static OrthoBox
measure_comparison (OrthoComparison *comparison, const OrthoSheet *sheet, double angle)
{
  OrthoTransform turn = ortho_transform_place (ortho_point (0, 0), angle, 1, 1);

  return ortho_sheet_comparison_extents (comparison,
                                         ortho_comparison_find_sheet (comparison, sheet), &turn);
}

static bool
add_plot (OrthoPrintout *self, const OrthoPrintSubject *subject, const OrthoSheet *sheet,
          OrthoPlotSetup setup, GError **error)
{
  OrthoBox both;
  OrthoPlot plot;

  if (subject->comparison && !setup.window && sheet->mm_per_unit == 0)
    {
      both = measure_comparison (subject->comparison, sheet, setup.angle);
      setup.window = &both;
    }
  if (!ortho_plot_init (&plot, subject->visibility, sheet, &setup, error))
    return false;
  add_section (self, subject, &plot);
  return true;
}

bool
ortho_printout_add_plots (OrthoPrintout *self, const OrthoPrintSubject *subject,
                          const OrthoPlotSetup *setup, GError **error)
{
  const OrthoScene *scene = ortho_visibility_get_scene (subject->visibility);
  g_autoptr (OrthoVisibility) plotted = ortho_visibility_for_paper (subject->visibility);
  OrthoPrintSubject on_paper = { plotted, subject->sheet, subject->comparison, subject->clouds };
  guint n_before = self->n_pages;

  for (guint i = 1; !subject->sheet && i < scene->n_sheets; i++)
    if (scene->sheets[i].group->count > 0
        && !add_plot (self, &on_paper, &scene->sheets[i], *setup, error))
      return false;
  return self->n_pages > n_before
         || add_plot (self, &on_paper, subject->sheet ? subject->sheet : scene->sheets, *setup,
                      error);
}

void
ortho_printout_add_picture (OrthoPrintout *self, const OrthoPrintSubject *subject, OrthoPoint size,
                            const OrthoBox *window, double angle)
{
  OrthoBox both;
  OrthoPlot plot;

  if (subject->comparison && !window)
    {
      both = measure_comparison (subject->comparison, subject->sheet, 0);
      window = &both;
    }
  ortho_plot_init_picture (&plot, subject->visibility, subject->sheet, size, window, angle);
  add_section (self, subject, &plot);
}

void
ortho_printout_add_markup (OrthoPrintout *self, const OrthoMarkup *markup)
{
  OrthoMarkup copy = *markup;

  copy.points =
      ortho_arena_copy (&self->arena, markup->points, markup->n_points * sizeof (OrthoPoint));
  copy.text = ortho_arena_string (&self->arena, markup->text, strlen (markup->text));
  g_array_append_val (self->markups, copy);
}

char *
ortho_printout_describe_loss (const OrthoPrintout *self)
{
  for (guint i = 0; i < self->sections->len; i++)
    {
      const OrthoPlot *plot = &g_array_index (self->sections, Section, i).plot;

      if (plot->leaves_out)
        return g_strdup_printf (_ ("Part of “%s” lies off the paper, and is left out"),
                                plot->sheet->layout->name);
    }
  return NULL;
}

const char *
ortho_printout_get_title (const OrthoPrintout *self)
{
  return self->title;
}

guint
ortho_printout_count_pages (const OrthoPrintout *self)
{
  return self->n_pages;
}

static const Section *
find_section (const OrthoPrintout *self, guint page)
{
  const Section *section = &g_array_index (self->sections, Section, self->sections->len - 1);

  while (section->first_page > page)
    section--;
  return section;
}

const OrthoPlot *
ortho_printout_get_plot (const OrthoPrintout *self, guint page)
{
  return &find_section (self, page)->plot;
}

static OrthoBox
scale_box (OrthoBox box, double factor)
{
  return (OrthoBox){ box.x0 * factor, box.y0 * factor, box.x1 * factor, box.y1 * factor };
}

OrthoPageView
ortho_printout_view_page (const OrthoPrintout *self, guint page, double pixels_per_mm)
{
  const Section *section = find_section (self, page);
  const OrthoPlot *plot = &section->plot;
  guint column = (page - section->first_page) % plot->columns;
  guint row = (page - section->first_page) / plot->columns;
  OrthoPoint step = ortho_point_scale (ortho_plot_step (plot), pixels_per_mm);
  OrthoTransform to_pixels = { { pixels_per_mm, 0 },
                               { 0, pixels_per_mm },
                               { -step.x * column, -step.y * row } };
  OrthoPageView view = {
    .size = ortho_point_scale (plot->paper, pixels_per_mm),
    .look = { .visibility = section->visibility,
              .background = self->style.background,
              .ink = self->style.ink,
              .hairline = 1,
              .pixels_per_mm = self->style.no_lineweights ? 0 : pixels_per_mm,
              .no_text = self->style.no_text,
              .no_linetypes = self->style.no_linetypes },
    .sheet = plot->sheet,
    .frame = { .transform = ortho_transform_compose (&to_pixels, &plot->transform),
               .window = ortho_box_intersection (scale_box (plot->area, pixels_per_mm),
                                                 ortho_transform_box (&to_pixels, plot->content)),
               .view_height = plot->paper.y * pixels_per_mm },
    .grid = self->style.grid,
  };

  if (section->comparison)
    {
      ortho_compare_view_dress (section->comparison, &view.look);
      view.sheet = ortho_compare_view_get_sheet (section->comparison);
    }
  return view;
}

static void
paint_markup (const OrthoPrintout *self, const OrthoMarkup *markup, const OrthoPageView *view,
              double pixels_per_mm, OrthoSink *sink)
{
  const OrthoTransform *transform = &view->frame.transform;
  OrthoPen pen = { ortho_look_color (&view->look, MARKUP_COLOR),
                   MAX (MARKUP_PEN * pixels_per_mm, 1) };
  OrthoPen dot = { pen.color, MARKUP_DOT * pixels_per_mm };
  OrthoPoint anchor = ortho_transform_point (transform, markup->anchor);

  for (guint i = 1; i < markup->n_points; i++)
    {
      OrthoPoint start = ortho_transform_point (transform, markup->points[i - 1]);
      OrthoPoint along =
          ortho_point_sub (ortho_transform_point (transform, markup->points[i]), start);
      double from = 0, to = 1;

      if (!ortho_box_clip_line (ortho_box_grow (view->frame.window, dot.width), start, along, &from,
                                &to))
        continue;

      OrthoPoint ends[] = { ortho_point_step (start, along, from),
                            ortho_point_step (start, along, to) };

      sink->stroke (sink, ends, 2, &pen);
      for (guint end = 0; end < 2; end++)
        sink->stroke (sink, (OrthoPoint[]){ ends[end], ends[end] }, 2, &dot);
    }
  if (!ortho_box_contains (view->frame.window, anchor))
    return;
  if (markup->n_points == 0)
    sink->stroke (sink, (OrthoPoint[]){ anchor, anchor }, 2, &dot);
  ortho_lettering_paint_label (self->lettering, markup->text, anchor,
                               CAPTION_HEIGHT * pixels_per_mm, pen.color, view, sink);
}

static void
paint_cross (OrthoPoint at, double radius, const OrthoPen *pen, OrthoSink *sink)
{
  OrthoPoint ring[25];

  for (guint i = 0; i < G_N_ELEMENTS (ring); i++)
    ring[i] = ortho_point_add (at, ortho_point_polar (i * ORTHO_TAU / 24, radius / 2));
  sink->stroke (sink, ring, G_N_ELEMENTS (ring), pen);
  sink->stroke (sink, (OrthoPoint[]){ { at.x - radius, at.y }, { at.x + radius, at.y } }, 2, pen);
  sink->stroke (sink, (OrthoPoint[]){ { at.x, at.y - radius }, { at.x, at.y + radius } }, 2, pen);
}

/* Crosses that lie exactly on those of the neighbouring tiles, and where this one belongs. */
static void
paint_tile_marks (const OrthoPrintout *self, guint page, const OrthoPageView *view,
                  double pixels_per_mm, OrthoSink *sink)
{
  const Section *section = find_section (self, page);
  const OrthoPlot *plot = &section->plot;
  guint tile = page - section->first_page;
  OrthoBox marks = scale_box (ortho_box_grow (plot->area, -ORTHO_TILE_OVERLAP / 2.), pixels_per_mm);
  OrthoPen pen = { ortho_look_color (&view->look, ORTHO_COLOR_FOREGROUND),
                   MAX (MARK_PEN * pixels_per_mm, 1) };
  g_autofree char *layout = ortho_plot_describe (plot);
  g_autofree char *caption =
      g_strdup_printf (_ ("Row %u, column %u - %s - %s"), tile / plot->columns + 1,
                       tile % plot->columns + 1, layout, self->title);

  for (guint corner = 0; corner < 4; corner++)
    paint_cross (ortho_box_corner (marks, corner), MARK_RADIUS * pixels_per_mm, &pen, sink);
  ortho_lettering_paint_line (
      self->lettering, caption,
      ortho_point (marks.x0, (plot->area.y1 + 1.5 * CAPTION_HEIGHT) * pixels_per_mm),
      CAPTION_HEIGHT * pixels_per_mm, pen.color, view, sink);
}

static void
push_box (OrthoBox box, OrthoSink *sink)
{
  g_auto (OrthoOutline) outline = { 0 };

  for (guint corner = 0; corner < 4; corner++)
    ortho_outline_add (&outline, ortho_box_corner (box, corner));
  ortho_outline_end_ring (&outline);
  sink->push_clip (sink, &outline);
}

static void
raise_flag (GCancellable *cancellable, gpointer flag)
{
  g_atomic_int_set ((gint *) flag, 1);
}

void
ortho_printout_paint (const OrthoPrintout *self, guint page, double pixels_per_mm, OrthoBox window,
                      GCancellable *cancellable, OrthoSink *sink)
{
  const OrthoPlot *plot = ortho_printout_get_plot (self, page);
  OrthoPageView view = ortho_printout_view_page (self, page, pixels_per_mm);
  OrthoFrame frame = view.frame;
  gint cancelled = 0;
  gulong handler =
      cancellable ? g_cancellable_connect (cancellable, G_CALLBACK (raise_flag), &cancelled, NULL)
                  : 0;

  frame.cancelled = &cancelled;
  frame.window = window;
  if (!plot->is_picture)
    {
      ortho_paint_backdrop (&view.look, NULL, &frame, sink);
      push_box (view.frame.window, sink);
      frame.window = ortho_box_intersection (window, view.frame.window);
    }
  if (!ortho_box_is_empty (frame.window))
    ortho_render_frame (&view.look, view.sheet, view.grid, &frame, sink);
  if (!plot->is_picture)
    sink->pop_clip (sink);
  g_cancellable_disconnect (cancellable, handler);

  for (guint i = 0; i < self->markups->len; i++)
    if (g_array_index (self->markups, OrthoMarkup, i).sheet == plot->sheet)
      paint_markup (self, &g_array_index (self->markups, OrthoMarkup, i), &view, pixels_per_mm,
                    sink);
  if (plot->columns * plot->rows > 1)
    paint_tile_marks (self, page, &view, pixels_per_mm, sink);
}
