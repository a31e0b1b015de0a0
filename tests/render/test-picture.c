/* What drawings look like, by both renderers. */
#include "ortho-cairo-sink.h"
#include "ortho-gl-offscreen.h"
#include "ortho-picture.h"
#include "ortho-render.h"
#include "ortho-test.h"

#include <epoxy/gl.h>

/* Several tiles across, with the drawing's origin, where four meet, in the middle. */
#define SIDE 600

#define DASHED "LTYPE 2=Dashed 73=2 49=20 49=-10\n"
#define SQUARE_LOOP(a, b)                                                                          \
  " 92=2 72=0 73=1 93=4 10=" a "," a " 10=" b "," a " 10=" b "," b " 10=" a "," b " 97=0"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)

typedef struct
{
  OrthoPictureContent content;
  OrthoCamera camera;
  cairo_surface_t *by_gl, *by_cairo;
} View;

static void
view_clear (View *self)
{
  ortho_visibility_unref ((OrthoVisibility *) self->content.look.visibility);
  cairo_surface_destroy (self->by_gl);
  cairo_surface_destroy (self->by_cairo);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (View, view_clear)

/* On black, with a pixel for each unit. */
static View
view_of_scene (OrthoScene *scene)
{
  return (View){
    .content = { .look = { ortho_visibility_new (scene, NULL), 0xff000000, .hairline = 1 },
                 .sheet = &scene->sheets[0] },
    .camera = { .half_extent = SIDE / 2., .viewport = { SIDE, SIDE } },
  };
}

static View
view_of (const char *compact)
{
  g_autoptr (OrthoScene) scene = ortho_test_scene (compact);

  return view_of_scene (scene);
}

static cairo_surface_t *
draw (OrthoPicture *picture, const View *view)
{
  g_autoptr (GError) error = NULL;

  ortho_picture_request (picture, &view->content, &view->camera, 1);
  ortho_picture_wait (picture);
  ortho_picture_draw (picture, &error);
  g_assert_no_error (error);
  g_assert_true (ortho_picture_is_settled (picture));
  g_assert_cmpuint (glGetError (), ==, GL_NO_ERROR);
  return ortho_gl_read_pixels (SIDE, SIDE);
}

static void
render (View *self)
{
  OrthoPicture *picture = ortho_picture_new (NULL, NULL);

  cairo_surface_destroy (self->by_gl);
  cairo_surface_destroy (self->by_cairo);
  self->by_gl = draw (picture, self);
  self->by_cairo = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIDE, SIDE);
  self->camera = *ortho_picture_get_camera (picture);
  ortho_picture_release_gl (picture);
  ortho_picture_free (picture);

  g_autoptr (cairo_t) cr = cairo_create (self->by_cairo);
  OrthoCairoSink sink = ortho_cairo_sink_new (cr, false);
  OrthoFrame frame = { ortho_camera_transform (&self->camera), { 0, 0, SIDE, SIDE }, SIDE };

  ortho_render_frame (&self->content.look, self->content.sheet, self->content.grid, &frame,
                      &sink.sink);
  ortho_cairo_sink_finish (&sink);
  cairo_surface_flush (self->by_cairo);
}

static int
channel_at (cairo_surface_t *surface, int x, int y, int shift)
{
  const guchar *row =
      cairo_image_surface_get_data (surface) + (gsize) y * cairo_image_surface_get_stride (surface);

  return (int) (((const guint32 *) row)[x] >> shift & 255);
}

/* The mean of one channel over a square of pixels. */
static int
mean_at (cairo_surface_t *surface, int x, int y, int side, int shift)
{
  int sum = 0;

  for (int i = 0; i < side * side; i++)
    sum += channel_at (surface, x + i % side, y + i / side, shift);
  return sum / (side * side);
}

/* The most red within a pixel of a point of the drawing. */
static int
red_near (const View *self, cairo_surface_t *surface, double x, double y)
{
  OrthoPoint pixel = ortho_camera_to_pixel (&self->camera, ortho_point (x, y));
  int most = 0;

  for (int i = 0; i < 9; i++)
    {
      int red = channel_at (surface, (int) pixel.x + i % 3 - 1, (int) pixel.y + i / 3 - 1, 16);

      most = MAX (most, red);
    }
  return most;
}

#define assert_red(view, x, y, comparison, level)                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpint (red_near (view, (view)->by_gl, x, y), comparison, level);                     \
    g_assert_cmpint (red_near (view, (view)->by_cairo, x, y), comparison, level);                  \
  }                                                                                                \
  G_STMT_END
#define assert_ink(view, x, y) assert_red (view, x, y, >, 100)
#define assert_blank(view, x, y) assert_red (view, x, y, ==, 0)

static void
assert_renderers_agree (const View *self)
{
  int inked = 0, different = 0;

  for (int y = 0; y < SIDE; y += 4)
    for (int x = 0; x < SIDE; x += 4)
      for (int shift = 0; shift < 24; shift += 8)
        {
          int gl = mean_at (self->by_gl, x, y, 4, shift),
              cairo = mean_at (self->by_cairo, x, y, 4, shift);

          inked += MAX (gl, cairo) > 24;
          different += ABS (gl - cairo) > 24 + cairo / 4;
        }
  g_assert_cmpint (inked, >, 100);
  g_assert_cmpint (different, <=, inked / 200);
}

static void
test_renderers_agree_on_the_example (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "../data/examples/garden-house.dxf", NULL));
  g_autoptr (OrthoScene) scene = ortho_load (file, &(OrthoLoadOptions){ 0 }, NULL);
  g_auto (View) view = view_of_scene (scene);

  g_assert_cmpuint (scene->n_sheets, >, 1);
  for (guint i = 0; i < 2 * scene->n_sheets; i++)
    {
      view.content.sheet = &scene->sheets[i / 2];
      view.content.grid = i % 2;
      view.content.look.pixels_per_mm = i % 2 * 8;
      view.camera.angle = i % 2 * 0.5;
      ortho_camera_fit (&view.camera,
                        ortho_fitting_box (view.content.look.visibility, view.content.sheet, NULL),
                        0);
      view.camera.half_extent /= 1 + i % 2 * 2;
      render (&view);
      assert_renderers_agree (&view);
    }
}

static void
test_settled_picture_depends_on_the_camera_alone (void)
{
  g_auto (View) view =
      view_of (DASHED "CIRCLE 6=Dashed 10=3,7 40=280\nTEXT 10=-200,-20 40=50 1=Seamless\n");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  OrthoPicture *picture = ortho_picture_new (NULL, NULL);

  for (int i = 0; i < 12; i++)
    {
      if (i % 4 == 0)
        ortho_camera_zoom_at (&view.camera, ortho_point (100, 200), 1.1);
      ortho_camera_drag (&view.camera, ortho_point_polar (g_rand_double_range (rand, 0, 7), 90));
      if (i == 6)
        ortho_picture_release_gl (picture);

      g_autoptr (cairo_surface_t) travelled = draw (picture, &view);

      render (&view);
      g_assert_cmpmem (cairo_image_surface_get_data (travelled), 4 * SIDE * SIDE,
                       cairo_image_surface_get_data (view.by_gl), 4 * SIDE * SIDE);
    }
  ortho_picture_release_gl (picture);
  ortho_picture_free (picture);
}

static void
test_dashes_and_hatches_run_on_across_tiles (void)
{
  g_auto (View) view = view_of (
      DASHED "CIRCLE 6=Dashed 10=0,-90000 40=90100\n"
             "ELLIPSE 6=Dashed 10=9000,0 11=-9100,300 40=0.3\n"
             "LWPOLYLINE 6=Dashed 43=9 10=-5000,-300 42=0.05 10=5000,300\n"
             "HATCH 2=P 70=0 91=1" SQUARE_LOOP (
                 "-9000", "9000") " 75=0 78=1 53=30 43=0 44=0 45=-20 46=60 79=2 49=25 49=-15\n");

  render (&view);
  assert_renderers_agree (&view);
}

static void
test_long_curves_and_many_islands_run_on_across_tiles (void)
{
  static const char *const starts[] = { "LWPOLYLINE", "LWPOLYLINE 70=128 6=Dashed",
                                        "LWPOLYLINE 70=128 6=Dashed 43=5" };
  g_autoptr (GString) compact = g_string_new (DASHED);

  for (guint kind = 0; kind < G_N_ELEMENTS (starts); kind++)
    {
      g_string_append (compact, starts[kind]);
      for (int i = 0; i < 3000; i++)
        {
          OrthoPoint at = ortho_point_polar (i / 200. + kind * 2, 20 + i / 8.);

          g_string_append_printf (compact, " 10=%f,%f", at.x, at.y);
        }
      g_string_append_c (compact, '\n');
    }
  g_string_append (compact, "HATCH 2=SOLID 62=1 70=1 91=100");
  for (int i = -50; i < 50; i++)
    g_string_append_printf (compact, SQUARE_LOOP ("%d", "%d"), 8 * i, 8 * i, 8 * i + 5, 8 * i,
                            8 * i + 5, 8 * i + 5, 8 * i, 8 * i + 5);

  g_auto (View) view = view_of (g_string_append (compact, " 75=0\n")->str);

  render (&view);
  assert_renderers_agree (&view);
  assert_ink (&view, -278, -278);
  assert_ink (&view, 270 * cos (10), 270 * sin (10));
}

static void
test_dashes_are_centred_with_a_dash_at_each_end (void)
{
  g_auto (View) view =
      view_of (DASHED "LINE 6=Dashed 10=0,0 11=100,0\nLINE 6=Dashed 10=0,50 11=25,50\n");

  /* Three periods and 5 to spare at each end: the gaps start at 15, 45 and 75. */
  render (&view);
  for (int period = 0; period < 3; period++)
    {
      assert_ink (&view, 12 + 30 * period, 0);
      assert_blank (&view, 20 + 30 * period, 0);
    }
  assert_ink (&view, 99, 0);
  assert_ink (&view, 21, 50);
}

static void
test_hatch_leaves_its_island_free (void)
{
  g_auto (View) view = view_of ("HATCH 2=P 70=0 91=2" SQUARE_LOOP ("-200", "200") SQUARE_LOOP (
      "-50", "50") " 75=0 78=1 53=0 43=0 44=10 45=0 46=20 79=0\n");

  render (&view);
  assert_ink (&view, -100, 30);
  assert_ink (&view, 100, -30);
  assert_blank (&view, 100, 20);
  assert_blank (&view, 0, 30);
  assert_blank (&view, 220, 30);
}

static void
test_wide_polyline_has_pointed_corners (void)
{
  g_auto (View) view =
      view_of ("LWPOLYLINE 70=1 43=40 10=-100,-100 10=100,-100 10=100,100 10=-100,100\n");

  render (&view);
  for (guint corner = 0; corner < 4; corner++)
    {
      OrthoPoint tip = ortho_box_corner ((OrthoBox){ -117, -117, 117, 117 }, corner);

      assert_ink (&view, tip.x, tip.y);
    }
  assert_blank (&view, 76, 76);
  assert_blank (&view, 124, 0);
}

static void
test_later_fill_covers_and_later_line_shows (void)
{
  g_auto (View) view = view_of ("LINE 10=-200,0 11=200,0\nTEXT 10=-90,-60 40=30 1=HIDE\n"
                                "SOLID 62=3 10=-100,-100 11=100,-100 12=-100,100 13=100,100\n"
                                "LINE 10=-200,50 11=200,50\n");

  render (&view);
  assert_ink (&view, -150, 0);
  assert_ink (&view, 0, 50);
  for (int x = -95; x < 95; x++)
    {
      assert_blank (&view, x, 0);
      assert_blank (&view, x, -45);
    }
}

static void
test_fine_detail_is_sharp_at_survey_coordinates (void)
{
  g_auto (View) view =
      view_of ("CIRCLE 10=500000,5400000 40=0.001\nLINE 10=0,5400000.0005 11=9e6,5400000.0005\n");

  view.camera.center = ortho_point (500000, 5400000);
  view.camera.half_extent = 0.0012;
  render (&view);
  for (int degrees = 0; degrees < 360; degrees += 7)
    {
      OrthoPoint on = ortho_point_step (view.camera.center,
                                        ortho_point_polar (degrees * ORTHO_DEGREE, 1), 0.001);

      assert_ink (&view, on.x, on.y);
    }
  assert_red (&view, 500000, 5400000.0005, ==, 255);
  assert_blank (&view, 500000, 5400000.00049);
}

static void
test_nothing_vanishes_when_zoomed_out (void)
{
  g_auto (View) view =
      view_of ("BLOCK 2=Tiny\nCIRCLE 10=0,0 40=1e-4\nENDBLK\nINSERT 2=Tiny 10=50,50\n"
               "LINE 10=-50,50 11=-50,50.0001\n"
               "SOLID 10=0,-50 11=100,-50 12=0,-50.0001 13=100,-50.0001\n"
               "LWPOLYLINE 43=0.0001 10=0,-90 10=100,-90\n");

  render (&view);
  assert_ink (&view, 50, 50);
  assert_ink (&view, -50, 50);
  assert_ink (&view, 50, -50);
  assert_ink (&view, 50, -90);
}

static void
test_what_is_too_fine_to_draw_shows_as_a_tone (void)
{
  g_auto (View) view =
      view_of ("LTYPE 2=Fine 73=2 49=1e-7 49=-1e-7\nLINE 6=Fine 10=-250,250 11=250,250\n"
               "BLOCK 2=Dot\nLINE 10=0,0 11=0.002,0.002\nENDBLK\n"
               "INSERT 2=Dot 10=0,0 70=32767 71=32767 44=0.003 45=0.003\n"
               "HATCH 2=P 70=0 91=1" SQUARE_LOOP (
                   "-200", "-100") " 75=0 78=1 53=0 43=0 44=0 45=0 46=1e-8 79=0\n");

  render (&view);
  assert_ink (&view, 0, 250);
  assert_ink (&view, 90, 90);
  assert_ink (&view, -150, -150);
  assert_blank (&view, 110, 110);
}

/* The whole suite runs on the API that is named after the options. */
int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  g_test_init (&argc, &argv, NULL);

  g_autoptr (OrthoGlOffscreen) gl =
      ortho_gl_offscreen_new (SIDE, SIDE, g_strcmp0 (argv[1], "gles") == 0, &error);

  g_assert_no_error (error);
  g_test_message ("%s, %s", (const char *) glGetString (GL_RENDERER),
                  (const char *) glGetString (GL_VERSION));
  g_test_add_func ("/picture/renderers-agree-on-the-example", test_renderers_agree_on_the_example);
  g_test_add_func ("/picture/settled-picture-depends-on-the-camera-alone",
                   test_settled_picture_depends_on_the_camera_alone);
  g_test_add_func ("/picture/dashes-and-hatches-run-on-across-tiles",
                   test_dashes_and_hatches_run_on_across_tiles);
  g_test_add_func ("/picture/long-curves-and-many-islands-run-on-across-tiles",
                   test_long_curves_and_many_islands_run_on_across_tiles);
  g_test_add_func ("/picture/dashes-are-centred-with-a-dash-at-each-end",
                   test_dashes_are_centred_with_a_dash_at_each_end);
  g_test_add_func ("/picture/hatch-leaves-its-island-free", test_hatch_leaves_its_island_free);
  g_test_add_func ("/picture/wide-polyline-has-pointed-corners",
                   test_wide_polyline_has_pointed_corners);
  g_test_add_func ("/picture/later-fill-covers-and-later-line-shows",
                   test_later_fill_covers_and_later_line_shows);
  g_test_add_func ("/picture/fine-detail-is-sharp-at-survey-coordinates",
                   test_fine_detail_is_sharp_at_survey_coordinates);
  g_test_add_func ("/picture/nothing-vanishes-when-zoomed-out",
                   test_nothing_vanishes_when_zoomed_out);
  g_test_add_func ("/picture/what-is-too-fine-to-draw-shows-as-a-tone",
                   test_what_is_too_fine_to_draw_shows_as_a_tone);
  return g_test_run ();
}
