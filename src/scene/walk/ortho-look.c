#include "ortho-paint.h"

/* The least difference in luma, out of 1, between a line and its background. */
#define CONTRAST_ON_DARK 0.22
#define CONTRAST_ON_LIGHT 0.44

#define OPAQUE 0xff000000U

static double
channel (guint32 rgb, int index)
{
  return (rgb >> (16 - 8 * index) & 255) / 255.;
}

static double
luma (guint32 rgb)
{
  return 0.299 * channel (rgb, 0) + 0.587 * channel (rgb, 1) + 0.114 * channel (rgb, 2);
}

/* Each channel times @gain, plus @lift. */
static OrthoRgba
adjust (guint32 rgb, double gain, double lift)
{
  OrthoRgba result = OPAQUE;

  for (int i = 0; i < 3; i++)
    result |= (guint32) (255 * MIN (channel (rgb, i) * gain + lift, 1) + 0.5) << (16 - 8 * i);
  return result;
}

bool
ortho_look_is_dark (const OrthoLook *look)
{
  return luma (look->background) < 0.5;
}

OrthoRgba
ortho_look_fill_color (const OrthoLook *look, OrthoColor color)
{
  bool is_own =
      ORTHO_COLOR_KIND (color) == ORTHO_COLOR_INDEX || ORTHO_COLOR_KIND (color) == ORTHO_COLOR_RGB;

  if (color == ORTHO_COLOR_BACKGROUND)
    return look->background | OPAQUE;
  if (!is_own || color == ORTHO_COLOR_FOREGROUND || look->ink == ORTHO_INK_MONOCHROME)
    return ortho_look_is_dark (look) ? 0xffffffff : OPAQUE;

  guint32 rgb = ortho_color_to_rgb (color);

  return look->ink == ORTHO_INK_GREY ? adjust (0, 0, luma (rgb)) : rgb | OPAQUE;
}

OrthoRgba
ortho_look_color (const OrthoLook *look, OrthoColor color)
{
  OrthoRgba rgba = ortho_look_fill_color (look, color);
  double own = luma (rgba), behind = luma (look->background);

  if (color == ORTHO_COLOR_BACKGROUND)
    return rgba;

  /* Programs that have no colour 7 write white, or black, for "the opposite of the background". */
  if ((rgba & 0xffffff) == (ortho_look_is_dark (look) ? 0 : 0xffffff))
    return ortho_look_fill_color (look, ORTHO_COLOR_FOREGROUND);
  if (!ortho_look_is_dark (look))
    return own > behind - CONTRAST_ON_LIGHT ? adjust (rgba, (behind - CONTRAST_ON_LIGHT) / own, 0)
                                            : rgba;

  double wanted = behind + CONTRAST_ON_DARK;
  double brightest = MAX (channel (rgba, 0), MAX (channel (rgba, 1), channel (rgba, 2)));

  if (own >= wanted)
    return rgba;

  /* Brighter as far as the hue allows, and then paler. */
  double gain = own > 0 ? MIN (wanted / own, 1 / brightest) : 0;
  double white = (wanted - own * gain) / (1 - own * gain);

  return adjust (rgba, gain * (1 - white), white);
}
