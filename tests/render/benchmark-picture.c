/* Times reading, scene building and frames, on a generated plan or on the file that is named. */
#include "ortho-gl-offscreen.h"
#include "ortho-load.h"
#include "ortho-picture.h"
#include "ortho-test.h"

#include <epoxy/gl.h>
#include <locale.h>

#define ROOMS_ON_A_SIDE 200 /* of 12 entities each */
#define PAN_FRAMES 60

static const char *
generate_plan (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) plan = g_string_new ("LTYPE 2=Dashed 73=2 49=300 49=-150\n"
                                           "LAYER 2=Walls 62=1\nLAYER 2=Beams 62=4 6=Dashed\n"
                                           "BLOCK 2=Door\nARC 10=0,0 40=900 50=0 51=90\n"
                                           "LINE 10=0,0 11=0,900\nENDBLK\n");

  for (int room = 0; room < ROOMS_ON_A_SIDE * ROOMS_ON_A_SIDE; room++)
    {
      int x = room % ROOMS_ON_A_SIDE * 6000, y = room / ROOMS_ON_A_SIDE * 4000;
      int u = x + g_rand_int_range (rand, 1000, 4000), v = y + g_rand_int_range (rand, 1000, 2500);

      for (int t = 0; t <= 120; t += 120)
        g_string_append_printf (plan,
                                "LINE 8=Walls 10=%d,%d 11=%d,%d\nLINE 8=Walls 10=%d,%d 11=%d,%d\n",
                                x + t, y, x + t, y + 3500, x, y + t, x + 5500, y + t);
      g_string_append_printf (plan, "LINE 8=Beams 10=%d,%d 11=%d,%d\n", x, v, x + 5500, v);
      g_string_append_printf (plan, "INSERT 2=Door 62=3 10=%d,%d\n", u, y);
      g_string_append_printf (plan, "CIRCLE 62=2 10=%d,%d 40=200\n", u, v);
      g_string_append_printf (plan, "ELLIPSE 62=6 10=%d,%d 11=500,100 40=0.5\n", u + 900, v);
      g_string_append_printf (plan, "SPLINE 71=3 74=3 11=%d,%d 11=%d,%d 11=%d,%d\n", x, y, u, v,
                              x + 5500, y + 3500);
      g_string_append_printf (plan, "LWPOLYLINE 70=1 10=%d,%d 42=1 10=%d,%d 10=%d,%d\n", u, v,
                              u + 600, v, u, v + 600);
      g_string_append_printf (plan, "SOLID 62=5 10=%d,%d 11=%d,%d 12=%d,%d\n", x, y, x + 400, y, x,
                              y + 400);
      g_string_append_printf (plan, "TEXT 10=%d,%d 40=200 1='Room %d'\n", x + 500, y + 2900, room);
    }
  return ortho_test_write ("plan.dxf", plan->str);
}

static void
report (GTimer *timer, const char *what, int repeats)
{
  g_print ("%-44s %8.2f ms\n", what, 1000 * g_timer_elapsed (timer, NULL) / repeats);
  g_timer_start (timer);
}

static void
show (OrthoPicture *picture, const OrthoPictureContent *content, const OrthoCamera *camera)
{
  ortho_picture_request (picture, content, camera, content->look.hairline);
  ortho_picture_wait (picture);
  g_assert_true (ortho_picture_draw (picture, NULL));
  glFinish ();
}

static void
time_frames (const char *title, const OrthoPictureContent *content, double angle)
{
  OrthoCamera camera = ortho_camera_initial (ortho_point (1600, 1000));
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoGlOffscreen) gl = ortho_gl_offscreen_new (
      (int) (1600 * content->look.hairline), (int) (1000 * content->look.hairline), false, &error);
  OrthoPicture *picture = ortho_picture_new (NULL, NULL);
  g_autoptr (GTimer) timer = g_timer_new ();

  g_assert_no_error (error);
  g_print ("%s, on %s\n", title, (const char *) glGetString (GL_RENDERER));
  show (picture, &(OrthoPictureContent){ .look = content->look }, &camera);
  camera.angle = angle;

  OrthoTransform rotation = ortho_camera_rotation (&camera);

  g_timer_start (timer);
  ortho_camera_fit_turned (
      &camera, ortho_fitting_box (content->look.visibility, content->sheet, &rotation), 0.04);
  report (timer, "  fit", 1);
  for (int zoom = 1; zoom <= 64; zoom *= 4)
    {
      g_autofree char *settled = g_strdup_printf ("  settled picture at %d×", zoom);

      show (picture, content, &camera);
      report (timer, settled, 1);
      for (int frame = 0; frame < PAN_FRAMES; frame++)
        {
          ortho_camera_drag (&camera, ortho_point (frame < PAN_FRAMES / 2 ? 10 : -10, 0));
          show (picture, content, &camera);
        }
      report (timer, "    each exact frame of a pan", PAN_FRAMES);
      ortho_camera_zoom_at (&camera, ortho_point (800, 500), 4);
    }
  ortho_picture_release_gl (picture);
  ortho_picture_free (picture);
}

int
main (int argc, char **argv)
{
  (void) setlocale (LC_CTYPE, "");

  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argc > 1 ? argv[1] : generate_plan ());
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoDrawing) drawing = ortho_read_file (file, NULL, NULL, &error);

  g_assert_no_error (error);
  report (timer, "read", 1);

  g_autoptr (OrthoScene) scene = ortho_scene_new (drawing, NULL, NULL);

  report (timer, "build the scene", 1);

  g_autoptr (OrthoVisibility) visibility = ortho_visibility_new (scene, NULL);
  OrthoPictureContent content = {
    .look = { .visibility = visibility, .background = 0xff1e2026, .hairline = 1 },
    .sheet = ortho_scene_first_sheet (scene),
    .grid = true,
  };

  report (timer, "toggle a layer", 1);
  time_frames ("upright", &content, 0);
  time_frames ("turned by 30°", &content, 30 * ORTHO_DEGREE);
  content.look.hairline = 2;
  content.look.pixels_per_mm = 2 * 96 / 25.4;
  time_frames ("scale 2 with lineweights", &content, 0);
  return 0;
}
