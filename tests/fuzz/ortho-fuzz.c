#include "ortho-fuzz.h"

#include "ortho-raster.h"
#include "ortho-render.h"

/* Pixels on a side. Small, since filling them finds nothing. */
#define SIZE 64

#define MAX_SHEETS 3

static void
paint (const OrthoVisibility *visibility, const OrthoSheet *sheet, OrthoBox box, double zoom)
{
  static OrthoRaster *raster;
  double scale = zoom * SIZE / MAX (ortho_box_span (box), 1e-9);
  OrthoLook look = {
    .visibility = visibility, .background = 0xffffffff, .hairline = 1, .pixels_per_mm = 4
  };
  OrthoFrame frame = {
    .transform = ortho_transform_place (
        ortho_point_step (ortho_point (SIZE / 2.0, SIZE / 2.0), ortho_box_center (box), -scale), 0,
        scale, scale),
    .window = { 0, 0, SIZE, SIZE },
    .view_height = SIZE,
  };

  if (!raster)
    raster = ortho_raster_new ();
  ortho_render_frame (&look, sheet, false, &frame, ortho_raster_begin (raster));
}

void
ortho_fuzz_show (OrthoDrawing *drawing)
{
  g_autoptr (OrthoScene) scene = ortho_scene_new (drawing, NULL, NULL);
  g_autoptr (OrthoVisibility) visibility = ortho_visibility_new (scene, NULL);

  for (guint i = 0; i < MIN (scene->n_sheets, MAX_SHEETS); i++)
    {
      OrthoBox box = ortho_fitting_box (visibility, &scene->sheets[i], NULL);

      if (ortho_box_is_empty (box))
        continue;
      paint (visibility, &scene->sheets[i], box, 1);
      paint (visibility, &scene->sheets[i], box, 8);
    }
}

void
ortho_fuzz_read (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (OrthoDrawing) drawing = ortho_read_bytes (bytes, NULL, NULL, NULL);

  if (drawing)
    ortho_fuzz_show (drawing);
}
