#include "ortho-plot.h"

#include <glib/gi18n-lib.h>

#include "ortho-paper-sizes.h"

/* Wider than the edge that printers cannot reach. */
#define MARGIN 10

/* Room for the pen of a line on the very edge of the drawing. */
#define PEN_ROOM 1.1

/* Lengths on paper that differ by less are taken to be equal. */
#define SLACK 1.5

/* Pixels on the longer side of a picture, and the share that a fitted drawing leaves free. */
#define PICTURE_SIZE 2000
#define PICTURE_MARGIN 0.02

/* Places in ortho_papers. */
enum
{
  A4 = 1,
  A3 = 2,
  A0 = 5,
};

G_DEFINE_QUARK (ortho_plot_error, ortho_plot_error)

/* What is to be laid out. */
typedef struct
{
  OrthoBox box;       /* in turned units */
  double padding;     /* millimetres; if positive, what lies outside the box shows too */
  double mm_per_unit; /* 0 to fit */
} Subject;

static double
margin_of (OrthoPoint paper)
{
  return MIN (MARGIN, MIN (paper.x, paper.y) / 10);
}

static double
count_tiles (double length, double room)
{
  if (length <= room + 1e-6)
    return 1;
  return room > 2 * ORTHO_TILE_OVERLAP
             ? ceil ((length - ORTHO_TILE_OVERLAP) / (room - ORTHO_TILE_OVERLAP))
             : INFINITY;
}

OrthoPoint
ortho_plot_step (const OrthoPlot *self)
{
  return ortho_point_sub (ortho_box_size (self->area),
                          ortho_point (ORTHO_TILE_OVERLAP, ORTHO_TILE_OVERLAP));
}

/* Centres @subject on as many pages as it needs. The transform starts from turned units. */
static OrthoPlot
lay_out (const Subject *subject, OrthoPoint paper, double margin)
{
  OrthoPlot plot = { .paper = paper,
                     .area = ortho_box_grow ((OrthoBox){ 0, 0, paper.x, paper.y }, -margin) };
  OrthoPoint room = ortho_box_size (plot.area), size = ortho_box_size (subject->box);
  double padding = 2 * subject->padding, factor = subject->mm_per_unit;

  if (factor == 0)
    factor = fmin ((room.x - padding) / size.x, (room.y - padding) / size.y);
  if (!isnormal (factor))
    factor = 1;

  double columns = count_tiles (size.x * factor + padding, room.x);
  double rows = count_tiles (size.y * factor + padding, room.y);

  plot.columns = (guint) fmin (columns, ORTHO_MAX_TILES + 1);
  plot.rows = (guint) fmin (rows, ORTHO_MAX_TILES + 1);

  OrthoPoint step = ortho_plot_step (&plot), center = ortho_box_center (subject->box);

  plot.transform = (OrthoTransform){
    { factor, 0 },
    { 0, -factor },
    { (paper.x + (plot.columns - 1) * step.x) / 2 - factor * center.x,
      (paper.y + (plot.rows - 1) * step.y) / 2 + factor * center.y },
  };
  plot.content =
      subject->padding > 0 ? ORTHO_BOX_ALL : ortho_transform_box (&plot.transform, subject->box);
  return plot;
}

static guint
count_pages (const OrthoPlot *plot)
{
  return plot->columns * plot->rows;
}

static OrthoPlot
lay_out_turned (const Subject *subject, OrthoPoint paper, double margin,
                OrthoOrientation orientation)
{
  double shorter = MIN (paper.x, paper.y), longer = MAX (paper.x, paper.y);
  OrthoPlot portrait = lay_out (subject, ortho_point (shorter, longer), margin);
  OrthoPlot landscape = lay_out (subject, ortho_point (longer, shorter), margin);
  OrthoPoint size = ortho_box_size (subject->box);

  if (orientation != ORTHO_ORIENTATION_AUTO)
    return orientation == ORTHO_ORIENTATION_PORTRAIT ? portrait : landscape;
  if (count_pages (&portrait) != count_pages (&landscape))
    return count_pages (&portrait) < count_pages (&landscape) ? portrait : landscape;
  return size.y > size.x ? portrait : landscape;
}

static OrthoPlot
lay_out_drawing (const Subject *subject, const OrthoPlotSetup *setup)
{
  OrthoPlot plot;

  if (setup->paper.x > 0)
    return lay_out_turned (subject, setup->paper, margin_of (setup->paper), setup->orientation);
  for (guint i = subject->mm_per_unit > 0 ? A4 : A3; i <= A0; i++)
    {
      plot = lay_out_turned (subject, ortho_papers[i].size, MARGIN, setup->orientation);
      if (count_pages (&plot) == 1)
        break;
    }
  return plot;
}

static bool
is_paper_size (OrthoPoint size)
{
  return MIN (size.x, size.y) >= ORTHO_MIN_PAPER && MAX (size.x, size.y) <= ORTHO_MAX_PAPER;
}

static double
area_of (OrthoBox box)
{
  return ortho_box_is_empty (box) ? 0 : (box.x1 - box.x0) * (box.y1 - box.y0);
}

/* The sheet's paper, unless it is a default that nobody set and most of the @content lies off it.
 * Then a paper that holds the content. Empty if neither is a size that paper comes in. */
static OrthoBox
choose_own_paper (const OrthoSheet *sheet, OrthoBox content)
{
  OrthoBox padded = ortho_box_grow (content, MARGIN / sheet->mm_per_unit);
  bool paper_holds = ortho_box_is_empty (content)
                     || area_of (ortho_box_intersection (content, sheet->paper))
                            >= 0.8 * MIN (area_of (content), 2 * area_of (sheet->paper));
  OrthoBox paper = paper_holds && !ortho_box_is_empty (sheet->paper) ? sheet->paper : padded;

  return is_paper_size (ortho_point_scale (ortho_box_size (paper), sheet->mm_per_unit))
             ? paper
             : ORTHO_BOX_EMPTY;
}

/* A whole sheet goes edge to edge, if there is a paper that holds it. */
static bool
lay_out_sheet (OrthoPlot *plot, const Subject *subject, const OrthoPlotSetup *setup)
{
  OrthoPoint size = ortho_point_scale (ortho_box_size (subject->box), subject->mm_per_unit);
  Subject trimmed = *subject;

  if (subject->mm_per_unit == 0 || (setup->paper.x == 0 && !is_paper_size (size)))
    return false;
  trimmed.padding = -SLACK / 2;
  *plot = setup->paper.x > 0 ? lay_out_turned (&trimmed, setup->paper, 0, setup->orientation)
                             : lay_out (&trimmed, size, 0);
  return count_pages (plot) == 1;
}

/* Whether something that shows lies far outside @fitted, which is in turned units. */
static bool
has_strays (const OrthoVisibility *visibility, const OrthoGroup *group, const OrthoTransform *turn,
            OrthoBox fitted)
{
  OrthoBox generous = ortho_box_grow (fitted, ortho_box_span (fitted));

  return !ortho_box_is_empty (fitted)
         && !ortho_box_encloses (generous, ortho_transform_box (turn, group->box))
         && !ortho_box_encloses (generous, ortho_visible_extents (visibility, group, turn));
}

static bool
check_size (const OrthoPlot *self, GError **error)
{
  if (count_pages (self) <= ORTHO_MAX_TILES)
    return true;
  g_set_error (error, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_LIMIT,
               _ ("At this scale the drawing needs more than %d pages, which is the limit. Check "
                  "its units, or choose a smaller scale or a larger paper"),
               ORTHO_MAX_TILES);
  return false;
}

bool
ortho_plot_init (OrthoPlot *self, const OrthoVisibility *visibility, const OrthoSheet *sheet,
                 const OrthoPlotSetup *setup, GError **error)
{
  OrthoTransform turn = ortho_transform_place (ortho_point (0, 0), setup->angle, 1, 1);
  bool is_sheet = sheet->mm_per_unit > 0;
  double true_size = is_sheet ? sheet->mm_per_unit : 1000 * setup->metres_per_unit;
  OrthoSheet bare = { .layout = sheet->layout, .group = sheet->group, .paper = ORTHO_BOX_EMPTY };
  Subject subject = { .mm_per_unit = MAX (setup->scale, 0) * true_size };
  OrthoBox own_paper = ORTHO_BOX_EMPTY;
  bool leaves_out = false;

  if (setup->scale > 0 && true_size == 0)
    {
      g_set_error_literal (
          error, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_NO_UNITS,
          _ ("A true scale needs the drawing’s units, which are missing or in doubt"));
      return false;
    }
  if (setup->window)
    subject.box = *setup->window;
  else
    {
      OrthoBox content = ortho_fitting_box (visibility, &bare, &turn);

      subject.box = ortho_box_is_empty (content) ? (OrthoBox){ 0, 0, 0, 0 } : content;
      subject.padding = PEN_ROOM;
      leaves_out = has_strays (visibility, sheet->group, &turn, content);
      if (is_sheet && setup->angle != 0)
        content = ortho_fitting_box (visibility, &bare, NULL);
      if (is_sheet)
        own_paper = choose_own_paper (sheet, content);
      if (!ortho_box_is_empty (own_paper))
        {
          leaves_out |=
              !ortho_box_is_empty (content)
              && !ortho_box_encloses (ortho_box_grow (own_paper, SLACK / true_size), content);
          subject = (Subject){ ortho_transform_box (&turn, own_paper), 0,
                               setup->scale == 0 ? true_size : subject.mm_per_unit };
        }
    }
  if (ortho_box_is_empty (own_paper) || !lay_out_sheet (self, &subject, setup))
    *self = lay_out_drawing (&subject, setup);

  self->sheet = sheet;
  self->leaves_out = leaves_out;
  self->scale = true_size > 0 ? self->transform.x_axis.x / true_size : 0;
  self->transform = ortho_transform_compose (&self->transform, &turn);
  return check_size (self, error);
}

void
ortho_plot_init_picture (OrthoPlot *self, const OrthoVisibility *visibility,
                         const OrthoSheet *sheet, OrthoPoint size, const OrthoBox *window,
                         double angle)
{
  OrthoTransform turn = ortho_transform_place (ortho_point (0, 0), angle, 1, 1);
  OrthoBox box = window ? *window : ortho_fitting_box (visibility, sheet, &turn);

  if (ortho_box_is_empty (box))
    box = (OrthoBox){ 0, 0, 0, 0 };
  if (!window)
    box =
        ortho_box_grow (box, ortho_box_span (box) > 0 ? PICTURE_MARGIN * ortho_box_span (box) : 1);

  OrthoPoint shown = ortho_box_size (box), center = ortho_box_center (box);

  if (size.x == 0)
    size = ortho_point (ceil (PICTURE_SIZE * (shown.x / ortho_box_span (box))),
                        ceil (PICTURE_SIZE * (shown.y / ortho_box_span (box))));
  if (window)
    center = ortho_transform_point (&turn, center);

  OrthoPoint paper = ortho_point_scale (size, 1 / ORTHO_PIXELS_PER_MM);
  double factor = MIN (paper.x / shown.x, paper.y / shown.y);
  OrthoTransform onto = { { factor, 0 },
                          { 0, -factor },
                          { paper.x / 2 - factor * center.x, paper.y / 2 + factor * center.y } };
  OrthoBox page = { 0, 0, paper.x, paper.y };

  *self = (OrthoPlot){ .sheet = sheet,
                       .paper = paper,
                       .area = page,
                       .transform = ortho_transform_compose (&onto, &turn),
                       .content = page,
                       .columns = 1,
                       .rows = 1,
                       .is_picture = true };
}

char *
ortho_plot_describe (const OrthoPlot *self)
{
  g_autofree char *paper = ortho_paper_describe (self->paper);
  g_autofree char *scale = self->scale > 0 ? ortho_scale_describe (self->scale) : NULL;
  g_autofree char *turned = g_strdup_printf (
      self->paper.x > self->paper.y ? _ ("%s landscape") : _ ("%s portrait"), paper);
  g_autofree char *scaled =
      scale ? g_strdup_printf (_ ("%s, scale %s"), turned, scale) : g_strdup (turned);

  if (count_pages (self) > 1)
    return g_strdup_printf (_ ("%s, tiled on %u × %u pages"), scaled, self->columns, self->rows);
  return g_steal_pointer (&scaled);
}

OrthoVisibility *
ortho_visibility_for_paper (const OrthoVisibility *visibility)
{
  OrthoScene *scene = ortho_visibility_get_scene (visibility);
  g_autofree guint8 *states =
      g_memdup2 (ortho_visibility_get_states (visibility), scene->layers->len);

  for (guint i = 0; i < scene->layers->len; i++)
    {
      const OrthoLayer *layer = scene->layers->pdata[i];

      /* CAD programs never plot the layer of the points that dimensions hang on. */
      if (states[i] == ORTHO_LAYER_SHOWN
          && (layer->unplotted || g_ascii_strcasecmp (layer->record.name, "Defpoints") == 0))
        states[i] = ORTHO_LAYER_OFF;
    }
  return ortho_visibility_new (scene, states);
}
