#include "ortho-lettering.h"

#include "ortho-font.h"

/* In heights of a capital. */
#define LINE_PITCH 1.6
#define PADDING 0.6
#define PEN 0.1
#define WRAP_WIDTH 28

#define PLATE_ALPHA 0xe0000000

struct OrthoLettering
{
  OrthoReport *report; /* nobody needs to hear of substitutions here */
  OrthoFonts *fonts;
};

OrthoLettering *
ortho_lettering_new (void)
{
  OrthoLettering *self = g_new (OrthoLettering, 1);

  self->report = ortho_report_new ();
  self->fonts = ortho_fonts_new ((const char *[]){ NULL }, self->report);
  return self;
}

void
ortho_lettering_free (OrthoLettering *self)
{
  ortho_fonts_free (self->fonts);
  ortho_report_free (self->report);
  g_free (self);
}

static OrthoFont *
get_font (OrthoLettering *self)
{
  return ortho_fonts_get (self->fonts, &(OrthoFontName){ "simplex", "", "" }, 0);
}

void
ortho_lettering_paint_line (OrthoLettering *self, const char *text, OrthoPoint origin,
                            double height, OrthoRgba color, const OrthoPageView *page,
                            OrthoSink *sink)
{
  g_auto (OrthoArena) arena = { 0 };
  OrthoTextRun run = ortho_font_spell (get_font (self), text, strlen (text), &arena);
  OrthoFrame frame = { .transform = { { height, 0 }, { 0, -height }, origin },
                       .window = { 0, 0, page->size.x, page->size.y } };

  run.transform = ORTHO_TRANSFORM_IDENTITY;
  run.text = text;
  ortho_paint_run (&page->look, &run, &(OrthoPen){ color, MAX (PEN * height, 1) }, &frame, sink);
}

/* The lines of @text, broken at spaces. */
static GPtrArray *
wrap (OrthoFont *font, const char *text)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  while (*text)
    {
      gsize length = strcspn (text, " \n");

      while (text[length] == ' ')
        {
          gsize longer = length + 1 + strcspn (text + length + 1, " \n");

          if (ortho_font_measure (font, text, longer) > WRAP_WIDTH)
            break;
          length = longer;
        }
      g_ptr_array_add (lines, g_strndup (text, length));
      text += length + (text[length] != '\0');
    }
  return lines;
}

void
ortho_lettering_paint_label (OrthoLettering *self, const char *text, OrthoPoint anchor,
                             double height, OrthoRgba color, const OrthoPageView *page,
                             OrthoSink *sink)
{
  g_autoptr (GPtrArray) lines = wrap (get_font (self), text);
  g_auto (OrthoOutline) plate = { 0 };
  OrthoBox room = page->frame.window;
  double widest = 0;

  for (guint i = 0; i < lines->len; i++)
    widest = fmax (widest,
                   ortho_font_measure (get_font (self), lines->pdata[i], strlen (lines->pdata[i])));
  if (widest == 0)
    return;

  OrthoPoint size = ortho_point_scale (
      ortho_point (widest + 2 * PADDING, 1 + (lines->len - 1) * LINE_PITCH + 2 * PADDING), height);
  double x = fmax (fmin (anchor.x + height / 2, room.x1 - size.x), room.x0);
  double y = fmax (anchor.y - height / 2 - size.y, room.y0);

  for (guint corner = 0; corner < 5; corner++)
    ortho_outline_add (&plate,
                       ortho_box_corner ((OrthoBox){ x, y, x + size.x, y + size.y }, corner % 4));
  ortho_outline_end_ring (&plate);
  sink->fill (sink, &plate,
              &(OrthoBrush){ .color = (page->look.background & 0xffffff) | PLATE_ALPHA });
  sink->stroke (sink, plate.points, plate.n_points,
                &(OrthoPen){ color, MAX (PEN * height / 2, 1) });
  for (guint i = 0; i < lines->len; i++)
    ortho_lettering_paint_line (
        self, lines->pdata[i],
        ortho_point (x + PADDING * height, y + (PADDING + 1 + i * LINE_PITCH) * height), height,
        color, page, sink);
}
