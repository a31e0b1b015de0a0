#define _GNU_SOURCE /* nftw() */

#include "ortho-finder.h"
#include "sketch.h"

#include <ftw.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char *scratch_folder;

/* Drawings lie in "job", within the scratch folder. */
static char *
get_path (const char *name)
{
  g_autofree char *job = g_build_filename (scratch_folder, "job", NULL);

  g_assert_no_errno (g_mkdir_with_parents (job, 0700));

  g_autofree char *real_job = realpath (job, NULL);

  return g_canonicalize_filename (name, real_job);
}

static char *
create_file (const char *name)
{
  char *path = get_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, "text", -1, NULL));
  return path;
}

static void
assert_found (const char *stored, const char *expected)
{
  g_autofree char *job = get_path (".");
  g_autoptr (OrthoFinder) finder = ortho_finder_new ((const char *[]){ job, NULL });
  g_autofree char *path = ortho_finder_find (finder, NULL, stored);

  g_assert_cmpstr (path, ==, expected);
}

static void
test_windows_path_in_another_case_is_found (void)
{
  g_autofree char *deep = create_file ("xref/Größe.dwg"), *beside = create_file ("Größe.dwg");

  assert_found ("C:\\Jobs\\42\\XREF\\GRÖßE.DWG", deep);
  assert_found (".\\Xref\\Größe.dwg", deep);
  assert_found ("\\\\server\\share\\größe.dwg", beside);
  assert_found ("xref", NULL);
  assert_found ("", NULL);
}

static void
test_nothing_outside_the_folder_is_found (void)
{
  g_autofree char *outside = create_file ("../job-2/plan.dxf"),
                  *folder = g_path_get_dirname (outside);
  g_autofree char *link = get_path ("link.dxf"), *door = get_path ("door"),
                  *pipe = get_path ("pipe.dxf");

  g_assert_no_errno (symlink (outside, link));
  g_assert_no_errno (symlink (folder, door));
  g_assert_no_errno (mkfifo (pipe, 0600));
  assert_found (outside, NULL);
  assert_found ("../job-2/plan.dxf", NULL);
  assert_found ("link.dxf", NULL);
  assert_found ("door/plan.dxf", NULL);
  assert_found ("pipe.dxf", NULL);
}

static const OrthoGroup *
build_in_job (Sketch *sketch, OrthoReadFunc read)
{
  g_autofree char *job = get_path ("."), *own = create_file ("own.dxf");

  return sketch_build (
      sketch,
      &(OrthoSceneOptions){ .folders = (const char *[]){ job, NULL }, .path = own, .read = read });
}

static void
add_image (Sketch *sketch, const char *path)
{
  sketch_add (sketch, IMAGE, OrthoImage, .path = path, .position = { 10, 10 }, .u = { 2, 0 },
              .v = { 0, 2 }, .size = { 3, 2 }, .brightness = 50, .contrast = 50, .fade = 25);
}

static void
test_image_is_placed_with_its_smaller_copies (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 3, 2);
  g_autofree char *path = get_path ("logo.png");

  gdk_pixbuf_fill (pixbuf, 0x204080ff);
  gdk_pixbuf_get_pixels (pixbuf)[0] = 0x60;
  g_assert_true (gdk_pixbuf_save (pixbuf, path, "png", NULL, NULL));
  add_image (&sketch, "D:\\LOGO.PNG");

  const OrthoPlacedImage *image = build_in_job (&sketch, NULL)->primitives->image;

  assert_extents (&sketch, 10, 10, 16, 14);
  g_assert_cmpfloat (image->transform.origin.y, ==, 14);
  g_assert_cmpfloat (image->opacity, ==, 0.75);
  g_assert_cmphex (image->bitmap->pixels[0], ==, 0xff604080);
  g_assert_cmphex (image->bitmap->halved->pixels[0], ==, 0xff304080);
  g_assert_null (image->bitmap->halved->halved->halved);
}

static void
test_missing_or_unreadable_image_shows_its_frame_and_name (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  g_free (create_file ("broken.png"));
  sketch.drawing->header.image_frames = false;
  add_image (&sketch, "D:\\scans\\lost.png");
  add_image (&sketch, "broken.png");
  g_assert_cmpstr (build_in_job (&sketch, NULL)->primitives->text->caption, ==, "lost.png");
  g_assert_true (sketch_has_ink (&sketch, 0, 16, 12));
  assert_extents (&sketch, 10, 10, 16, 14);
  g_assert_cmpint (sketch_find_remark (&sketch, "lost.png").kind, ==, ORTHO_REMARK_MISSING);
  g_assert_cmpint (sketch_find_remark (&sketch, "broken.png").kind, ==, ORTHO_REMARK_SKIPPED);
}

static void
add_reference (Sketch *sketch, const char *name, const char *path, double x)
{
  OrthoBlock *block = sketch_open_block (sketch, name);

  block->xref_path = path;
  sketch_close_block (sketch);
  sketch_insert (sketch, block, x, 0);
}

/* A line on the layer "Axes", and a reference back to the drawing that asked for it. */
static OrthoDrawing *
read_grid (GFile *file, const char *encoding, OrthoJob *job, GError **error)
{
  g_auto (Sketch) sketch = sketch_begin ();

  add_reference (&sketch, "Back", "own.dxf", 1000);
  sketch.traits.layer = ortho_drawing_ensure (sketch.drawing, ORTHO_TABLE_LAYERS, "Axes");
  sketch.drawing->header.base = (OrthoVector){ 1, 0, 0 };
  sketch_line (&sketch, 0, 0, 5, 5);
  ortho_drawing_adopt (sketch.drawing, &sketch.arena);
  return ortho_drawing_ref (sketch.drawing);
}

static void
test_reference_brings_its_layers_and_cannot_lead_back (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  g_free (create_file ("grid.dxf"));
  add_reference (&sketch, "Grid", "..\\Grid.dwg", 10);
  build_in_job (&sketch, read_grid);
  assert_extents (&sketch, 9, 0, 14, 5);
  g_assert_cmpuint (sketch.scene->layers->len, ==, 2);
  g_assert_cmpstr (((OrthoLayer *) sketch.scene->layers->pdata[1])->record.name, ==, "Grid|Axes");
  g_assert_cmpuint (sketch_find_remark (&sketch, "contains itself").count, ==, 1);
}

static void
test_own_settings_for_a_references_layer_count (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  OrthoLayer *layer = ortho_drawing_ensure (sketch.drawing, ORTHO_TABLE_LAYERS, "grid|AXES");

  g_free (create_file ("grid.dxf"));
  add_reference (&sketch, "Grid", "grid.dxf", 1);
  layer->record.declared = true;
  for (int off = 0; off < 2; off++)
    {
      layer->off = off;
      build_in_job (&sketch, read_grid);
      g_assert_cmpint (sketch_has_ink (&sketch, 0, 2, 2), !=, off);
    }
}

static void
test_missing_reference_shows_its_name (void)
{
  g_auto (Sketch) sketch = sketch_begin ();

  add_reference (&sketch, "Site", "X:\\site.dwg", 0);
  g_assert_cmpstr (build_in_job (&sketch, read_grid)->primitives->text->caption, ==, "site.dwg");
  g_assert_cmpint (sketch_find_remark (&sketch, "site.dwg").kind, ==, ORTHO_REMARK_MISSING);
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/files/windows-path-in-another-case-is-found",
                   test_windows_path_in_another_case_is_found);
  g_test_add_func ("/files/nothing-outside-the-folder-is-found",
                   test_nothing_outside_the_folder_is_found);
  g_test_add_func ("/files/image-is-placed-with-its-smaller-copies",
                   test_image_is_placed_with_its_smaller_copies);
  g_test_add_func ("/files/missing-or-unreadable-image-shows-its-frame-and-name",
                   test_missing_or_unreadable_image_shows_its_frame_and_name);
  g_test_add_func ("/files/reference-brings-its-layers-and-cannot-lead-back",
                   test_reference_brings_its_layers_and_cannot_lead_back);
  g_test_add_func ("/files/own-settings-for-a-references-layer-count",
                   test_own_settings_for_a_references_layer_count);
  g_test_add_func ("/files/missing-reference-shows-its-name",
                   test_missing_reference_shows_its_name);

  scratch_folder = g_dir_make_tmp ("orthoscope-XXXXXX", NULL);

  int result = g_test_run ();

  g_assert_no_errno (nftw (scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS));
  return result;
}
