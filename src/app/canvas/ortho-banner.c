#include "ortho-banner.h"

#include "ortho-compass.h"
#include "ortho-grid.h"

#include <glib/gi18n-lib.h>

/* Pixels. It keeps its width while the numbers change, and leaves the left edge to the grid's. */
#define LEFT_MARGIN 56
#define PADDING ((OrthoPoint){ 12, 7 })
#define ROW_HEIGHT 14
#define ROW_PITCH 18
#define GAP 8
#define FIGURES_WIDTH 210
#define MIN_NAMES_WIDTH 170 /* with less than this beside the figures, they go above them */
#define MAX_NAMES_WIDTH 340
#define BAR_LENGTH 64

#define MAX_NAME_LENGTH 60 /* characters */

char *
ortho_banner_format_zoom (double zoom)
{
  if (zoom >= 100 || zoom < 0.01)
    return g_strdup_printf (zoom >= 100 && zoom < 1e6 ? "%.0f×" : "%.2g×", zoom);

  /* Translators: a zoom of so many percent. */
  return g_strdup_printf (_ ("%.0f%%"), zoom * 100);
}

char *
ortho_banner_format_angle (double angle)
{
  return g_strdup_printf ("%g°", fmod (round (angle / ORTHO_DEGREE * 10) / 10, 360));
}

/* @name on one line, with its middle left out if it is wider than @room. */
static char *
shorten (OrthoOverlay *overlay, const char *name, const OrthoTextLook *look, double room)
{
  glong length = g_utf8_strlen (name, -1);

  for (glong kept = MIN (length, MAX_NAME_LENGTH);; kept -= 2)
    {
      g_autofree char *head = g_utf8_substring (name, 0, (kept + 1) / 2);
      char *text = g_strconcat (head, kept < length ? "…" : "",
                                g_utf8_offset_to_pointer (name, length - kept / 2), NULL);
      OrthoPoint size =
          ortho_overlay_measure_text (overlay, g_strdelimit (text, "\n\r\t", ' '), look);

      if (kept < 2 || (size.x <= room && size.y < 2 * look->size))
        return text;
      g_free (text);
    }
}

/* @length is 1, 2 or 5 times a power of ten. */
static char *
format_length (double length, const char *symbol)
{
  if (length > 999 && g_strcmp0 (symbol, "mm") == 0)
    return format_length (length / 1000, "m");
  if (length > 999 && g_strcmp0 (symbol, "m") == 0)
    return format_length (length / 1000, "km");
  return g_strdup_printf ("%g%s%s", length, symbol ? " " : "", symbol ? symbol : "");
}

/* Ends at @right, on the row that starts at @top. Returns where it starts. */
static double
draw_scale_bar (const OrthoBanner *self, OrthoOverlay *overlay, double right, double top,
                double room, const OrthoTextLook *look)
{
  double pixels_per_unit =
      ortho_camera_scale (ortho_overlay_get_camera (overlay)) / self->unit_factor;
  double length = ortho_round_down_125 (MIN (BAR_LENGTH, room / 3) / pixels_per_unit);
  g_autofree char *text = format_length (length, self->unit_symbol);
  double left = right - round (length * pixels_per_unit),
         start = left - GAP + 2 - ortho_overlay_measure_text (overlay, text, look).x;
  OrthoPoint corners[] = { { left - 0.5, top + 4.5 },
                           { left - 0.5, top + 9.5 },
                           { right - 0.5, top + 9.5 },
                           { right - 0.5, top + 4.5 } };

  for (guint i = 1; i < G_N_ELEMENTS (corners); i++)
    ortho_overlay_pixel_line (overlay, corners[i - 1], corners[i], (OrthoPen){ look->color, 1 });
  ortho_overlay_pixel_text (overlay, ortho_point (start, top), text, look);
  return start;
}

static void
draw_figures (const OrthoBanner *self, OrthoOverlay *overlay, OrthoBox row)
{
  OrthoTextLook look = { ortho_overlay_get_palette (overlay)->text, 0, 11 };
  g_autofree char *zoom = ortho_banner_format_zoom (self->zoom);
  g_autofree char *angle = ortho_banner_format_angle (ortho_overlay_get_camera (overlay)->angle);
  g_autofree char *text = g_strdup_printf ("%s  ·  %s", zoom, angle);
  double bar_start = draw_scale_bar (self, overlay, row.x1, row.y0, row.x1 - row.x0, &look);

  if (row.x0 + ortho_overlay_measure_text (overlay, text, &look).x + GAP / 2.0 <= bar_start)
    ortho_overlay_pixel_text (overlay, ortho_box_corner (row, 0), text, &look);
}

void
ortho_banner_draw (const OrthoBanner *self, OrthoOverlay *overlay)
{
  const OrthoPalette *palette = ortho_overlay_get_palette (overlay);
  OrthoTextLook title_look = { palette->text, 0, 11, true },
                sheet_look = { palette->dim_text, 0, 11 };
  OrthoBox compass = ortho_compass_box (ortho_overlay_get_camera (overlay));
  double right = compass.x0 - GAP - PADDING.x, top = compass.y0 + PADDING.y;
  double room = right - PADDING.x - LEFT_MARGIN, beside = room - FIGURES_WIDTH - 2 * GAP;
  bool stacked = self->sheet && beside < MIN_NAMES_WIDTH;
  double names_room = MIN (stacked ? room : beside, MAX_NAMES_WIDTH);

  if (room < BAR_LENGTH)
    return;

  g_autofree char *sheet =
      shorten (overlay, self->sheet ? self->sheet : "", &sheet_look, names_room * 0.4);
  double sheet_width = ortho_overlay_measure_text (overlay, sheet, &sheet_look).x;
  g_autofree char *title = shorten (overlay, self->sheet ? self->title : "", &title_look,
                                    names_room - sheet_width - GAP);
  double title_width = ortho_overlay_measure_text (overlay, title, &title_look).x;
  double names_width = title_width + GAP + sheet_width;
  OrthoBox figures = { right - MIN (FIGURES_WIDTH, room), top + stacked * ROW_PITCH, right,
                       top + stacked * ROW_PITCH + ROW_HEIGHT };

  if (stacked)
    figures.x0 = MIN (figures.x0, right - names_width);

  double left = figures.x0 - (self->sheet && !stacked ? names_width + 2 * GAP : 0);

  ortho_plate_draw (overlay, (OrthoBox){ left - PADDING.x, compass.y0, right + PADDING.x,
                                         figures.y1 + PADDING.y });
  ortho_overlay_pixel_text (overlay, ortho_point (left, top), title, &title_look);
  ortho_overlay_pixel_text (overlay, ortho_point (left + title_width + GAP, top), sheet,
                            &sheet_look);
  draw_figures (self, overlay, figures);
}
