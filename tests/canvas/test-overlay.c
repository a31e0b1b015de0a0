/* The overlay's pixels, drawn offscreen. */
#include "ortho-gl-offscreen.h"
#include "ortho-overlay-frame.h"

#include <epoxy/gl.h>

#define SIZE 800 /* device pixels */
#define BLACK 0xff000000
#define WHITE 0xffffffff
#define EVERYWHERE ((OrthoBox){ 0, 0, SIZE, SIZE })

typedef struct
{
  OrthoGlOffscreen *gl;
  OrthoOverlay *overlay;
  OrthoOverlayCell cell;
  cairo_surface_t *pixels;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer use_gles)
{
  g_autoptr (GError) error = NULL;

  fixture->gl = ortho_gl_offscreen_new (SIZE, SIZE, use_gles != NULL, &error);
  g_assert_no_error (error);
  fixture->overlay = ortho_overlay_new ("Sans");

  /* A drawing unit is a pixel, with the origin at the bottom left. */
  fixture->cell = (OrthoOverlayCell){ { { SIZE / 2.0, SIZE / 2.0 }, 0, SIZE / 2.0, { SIZE, SIZE } },
                                      1,
                                      BLACK,
                                      ortho_label_placer_new () };
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  ortho_overlay_release_gl (fixture->overlay);
  ortho_overlay_free (fixture->overlay);
  ortho_label_placer_free (fixture->cell.placer);
  ortho_gl_offscreen_free (fixture->gl);
  cairo_surface_destroy (fixture->pixels);
}

static OrthoOverlay *
begin (Fixture *fixture, float grey)
{
  glClearColor (grey, grey, grey, 1);
  glClear (GL_COLOR_BUFFER_BIT);
  ortho_overlay_begin (fixture->overlay, &fixture->cell);
  return fixture->overlay;
}

static void
end (Fixture *fixture)
{
  g_autoptr (GError) error = NULL;

  ortho_overlay_end (fixture->overlay, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (glGetError (), ==, GL_NO_ERROR);
  cairo_surface_destroy (fixture->pixels);
  fixture->pixels = ortho_gl_read_pixels (SIZE, SIZE);
}

static int
level_at (const Fixture *fixture, int x, int y)
{
  return ((const guint32 *) cairo_image_surface_get_data (fixture->pixels))[y * SIZE + x] & 255;
}

/* In pixels of full white. */
static double
ink_in (const Fixture *fixture, OrthoBox box)
{
  double sum = 0;

  for (int y = box.y0; y < box.y1; y++)
    for (int x = box.x0; x < box.x1; x++)
      sum += level_at (fixture, x, y) / 255.0;
  return sum;
}

static guint
count_levels (const Fixture *fixture, int from, int to)
{
  guint count = 0;

  for (int i = 0; i < SIZE * SIZE; i++)
    count += level_at (fixture, i % SIZE, i / SIZE) >= from
             && level_at (fixture, i % SIZE, i / SIZE) <= to;
  return count;
}

static void
test_lines_are_smooth_and_of_their_width (Fixture *fixture, gconstpointer data)
{
  ortho_overlay_line (begin (fixture, 0), ortho_point (100, 100), ortho_point (400, 500),
                      (OrthoPen){ WHITE, 2 });
  end (fixture);
  g_assert_cmpfloat_with_epsilon (ink_in (fixture, EVERYWHERE), 500 * 2 + G_PI, 10);
  g_assert_cmpint (level_at (fixture, 250, SIZE - 301), >, 240);
  g_assert_cmpuint (count_levels (fixture, 20, 235), >, 500);
}

static void
test_lines_hold_at_survey_coordinates (Fixture *fixture, gconstpointer data)
{
  fixture->cell.camera.center = ortho_point (500000, 5400000);
  fixture->cell.camera.half_extent = 0.004;
  ortho_overlay_line (begin (fixture, 0), ortho_point (0, 5400000.001),
                      ortho_point (1e6, 5400000.001), (OrthoPen){ WHITE, 2 });
  end (fixture);
  g_assert_cmpfloat_with_epsilon (ink_in (fixture, (OrthoBox){ 0, 299, SIZE, 301 }), 2 * SIZE, 10);
  g_assert_cmpfloat_with_epsilon (ink_in (fixture, EVERYWHERE), 2 * SIZE, 10);
}

static void
test_fills_cover_their_inside_once (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < 5; round++)
    {
      OrthoPoint points[12], pixels[12];
      OrthoCurve curve = ortho_curve_polyline (points, NULL, G_N_ELEMENTS (points), true);
      OrthoOutline outline = { pixels, (guint[]){ G_N_ELEMENTS (pixels) }, G_N_ELEMENTS (pixels),
                               1 };
      guint wrong = 0;

      for (guint i = 0; i < G_N_ELEMENTS (points); i++)
        {
          points[i] = ortho_point (g_rand_double_range (rand, -200, 1000),
                                   g_rand_double_range (rand, -200, 1000));
          pixels[i] = ortho_point (points[i].x, SIZE - points[i].y);
        }
      ortho_overlay_region (begin (fixture, 0), &(OrthoRegion){ &(OrthoLoop){ &curve, 1 }, 1 },
                            NULL, 0x80ffffff, (OrthoPen){ 0 });
      end (fixture);
      for (int y = 0; y < SIZE; y += 3)
        for (int x = 0; x < SIZE; x += 3)
          wrong += (level_at (fixture, x, y) > 0)
                   != ortho_outline_contains (&outline, ortho_point (x + 0.5, y + 0.5));
      g_assert_cmpuint (wrong, <, 60); /* on the very edge */
      g_assert_cmpuint (count_levels (fixture, 127, 129), >, 50000);
      g_assert_cmpuint (count_levels (fixture, 130, 255), ==, 0);
    }
}

static void
test_sink_obeys_clips (Fixture *fixture, gconstpointer data)
{
  OrthoPoint diamond[] = { { 400, 300 }, { 500, 400 }, { 400, 500 }, { 300, 400 } };
  OrthoPoint upper[] = { { 0, 0 }, { SIZE, 0 }, { SIZE, 400 }, { 0, 400 } };
  OrthoPoint line[] = { { 0, 450 }, { SIZE, 450 } };
  OrthoSink *sink = ortho_overlay_get_sink (begin (fixture, 0));

  sink->push_clip (sink, &(OrthoOutline){ diamond, (guint[]){ 4 }, 4, 1 });
  sink->fill (sink, &(OrthoOutline){ upper, (guint[]){ 4 }, 4, 1 }, &(OrthoBrush){ WHITE });
  sink->stroke (sink, line, 2, &(OrthoPen){ WHITE, 2 });
  sink->pop_clip (sink);
  end (fixture);
  g_assert_cmpfloat_with_epsilon (ink_in (fixture, (OrthoBox){ 0, 0, SIZE, 400 }), 10000, 110);
  g_assert_cmpfloat_with_epsilon (ink_in (fixture, (OrthoBox){ 0, 410, SIZE, SIZE }), 200, 6);
}

static void
test_text_is_sharp_at_any_size_and_scale (Fixture *fixture, gconstpointer data)
{
  for (int scale = 1; scale <= 2; scale++)
    for (int size = 8; size <= 64; size *= 2)
      {
        OrthoTextLook look = { WHITE, 0, size };

        fixture->cell.device_scale = scale;
        fixture->cell.camera.viewport = ortho_point ((double) SIZE / scale, (double) SIZE / scale);
        ortho_overlay_pixel_text (begin (fixture, 0), ortho_point (50, 50), "HELL", &look);

        OrthoPoint extent = ortho_overlay_measure_text (fixture->overlay, "HELL", &look);
        double em = size * scale;

        end (fixture);

        double ink = ink_in (fixture, (OrthoBox){ 50 * scale, 50 * scale, (50 + extent.x) * scale,
                                                  (50 + extent.y) * scale });

        g_assert_cmpfloat (ink, ==, ink_in (fixture, EVERYWHERE));
        g_assert_cmpfloat_with_epsilon (ink / (em * em), 0.55, 0.25);

        /* The outlines are some 13 em long, and the blur along them a pixel wide. */
        g_assert_cmpuint (count_levels (fixture, 30, 225), <, 14 * em);
      }
}

static void
test_label_has_a_halo_and_follows_its_text (Fixture *fixture, gconstpointer data)
{
  OrthoLabel label = { .box = { 300, 300, 500, 400 },
                       .text = "<b>Pump</b> מים 水泵",
                       .color = WHITE };
  guint glyphs;

  ortho_overlay_label (begin (fixture, 0.5f), &label);
  end (fixture);
  glyphs = count_levels (fixture, 160, 255);
  g_assert_cmpuint (glyphs, >, 100);
  g_assert_cmpuint (count_levels (fixture, 0, 20), >, glyphs);

  label.text = "P";
  ortho_overlay_label (begin (fixture, 0), &label);
  end (fixture);
  g_assert_cmpuint (count_levels (fixture, 160, 255), <, glyphs / 5);
  g_assert_cmpfloat (ink_in (fixture, (OrthoBox){ 394, 378, 406, 396 }), >, 10);
}

static void
test_no_glyph_is_lost_when_the_atlas_fills (Fixture *fixture, gconstpointer data)
{
  /* Without a Chinese font each is a box with its number in it, which serves as well. */
  const int side = 50, pitch = SIZE / side;
  OrthoOverlay *overlay = begin (fixture, 0);

  for (int i = 0; i < side * side; i++)
    {
      char text[8] = { 0 };
      int row = i / side;

      g_unichar_to_utf8 (0x4e00 + i, text);
      ortho_overlay_pixel_text (overlay, ortho_point (i % side * pitch, row * pitch), text,
                                &(OrthoTextLook){ WHITE, 0, 10 });
    }
  end (fixture);

  double first = ink_in (fixture, (OrthoBox){ 0, 0, pitch, pitch });

  for (int y = 0; y < SIZE; y += pitch)
    for (int x = 0; x < SIZE; x += pitch)
      g_assert_cmpfloat (ink_in (fixture, (OrthoBox){ x, y, x + pitch, y + pitch }), >, 2);

  /* The first was not drawn from a place that a later one had taken over. */
  ortho_overlay_pixel_text (begin (fixture, 0), ortho_point (0, 0), "一",
                            &(OrthoTextLook){ WHITE, 0, 10 });
  end (fixture);
  g_assert_cmpfloat_with_epsilon (ink_in (fixture, EVERYWHERE), first, 0.5);
}

static void
test_new_labels_are_spread_over_frames (Fixture *fixture, gconstpointer data)
{
  guint frames = 0;

  do
    {
      OrthoOverlay *overlay = begin (fixture, 0);

      for (guint i = 0; i < 200; i++)
        {
          g_autofree char *text = g_strdup_printf ("%u", i);
          guint row = i / 10;
          OrthoPoint point = { 40 + i % 10 * 80, 10 + row * 38 };

          ortho_overlay_label (
              overlay,
              &(OrthoLabel){ .box = ortho_box_between (point, point), .text = text, .id = i });
        }
      end (fixture);
      g_assert_cmpuint (++frames, <, 10);
    }
  while (!ortho_overlay_is_complete (fixture->overlay));
  g_assert_cmpuint (frames, >, 1);
  g_assert_cmpfloat (ink_in (fixture, (OrthoBox){ 740, 40, 780, 68 }), >, 20);
}

static void
test_survives_the_loss_of_its_context (Fixture *fixture, gconstpointer use_gles)
{
  double ink[2];

  fixture->cell.annotate_grid = true;
  for (guint i = 0; i < G_N_ELEMENTS (ink); i++)
    {
      ortho_overlay_marker (begin (fixture, 0), ortho_point (400, 400), ORTHO_MARKER_CIRCLE, 20,
                            WHITE);
      end (fixture);
      ink[i] = ink_in (fixture, EVERYWHERE);
      ortho_overlay_release_gl (fixture->overlay);
      ortho_gl_offscreen_free (fixture->gl);
      fixture->gl = ortho_gl_offscreen_new (SIZE, SIZE, use_gles != NULL, NULL);
    }
  g_assert_cmpfloat (ink[0], >, 300);
  g_assert_cmpfloat (ink[1], ==, ink[0]);
}

static void
add (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *gl = g_strconcat ("/overlay/gl/", name, NULL);
  g_autofree char *gles = g_strconcat ("/overlay/gles/", name, NULL);

  g_test_add (gl, Fixture, NULL, set_up, test, tear_down);
  g_test_add (gles, Fixture, "GLES", set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("lines-are-smooth-and-of-their-width", test_lines_are_smooth_and_of_their_width);
  add ("lines-hold-at-survey-coordinates", test_lines_hold_at_survey_coordinates);
  add ("fills-cover-their-inside-once", test_fills_cover_their_inside_once);
  add ("sink-obeys-clips", test_sink_obeys_clips);
  add ("text-is-sharp-at-any-size-and-scale", test_text_is_sharp_at_any_size_and_scale);
  add ("label-has-a-halo-and-follows-its-text", test_label_has_a_halo_and_follows_its_text);
  add ("no-glyph-is-lost-when-the-atlas-fills", test_no_glyph_is_lost_when_the_atlas_fills);
  add ("new-labels-are-spread-over-frames", test_new_labels_are_spread_over_frames);
  add ("survives-the-loss-of-its-context", test_survives_the_loss_of_its_context);
  return g_test_run ();
}
