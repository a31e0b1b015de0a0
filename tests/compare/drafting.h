/* drafting.h: small drawings written as DXF, for the tests of comparing and exporting. */
#pragma once

#include "ortho-load.h"
#include "ortho-walk.h"

/* Group codes and values are divided by "|". */
G_GNUC_PRINTF (1, 2)
static inline OrthoVisibility *
draft (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  char *text = g_strdelimit (g_strdup_vprintf (format, arguments), "|", '\n');
  va_end (arguments);

  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoDrawing) drawing = ortho_read_bytes (bytes, NULL, NULL, &error);

  g_assert_no_error (error);

  g_autoptr (OrthoScene) scene = ortho_scene_new (drawing, NULL, NULL);

  return ortho_visibility_new (scene, NULL);
}

#define VERSION_IS(version) "0|SECTION|2|HEADER|9|$ACADVER|1|" version "|0|ENDSEC|"
#define BLOCKS(blocks) "0|SECTION|2|BLOCKS|" blocks "0|ENDSEC|"
#define BLOCK(name, entities) "0|BLOCK|2|" name "|" entities "0|ENDBLK|"
#define ENTITIES(entities) "0|SECTION|2|ENTITIES|" entities "0|ENDSEC|0|EOF|"
#define LINE(x0, y0, x1, y1) "0|LINE|10|" #x0 "|20|" #y0 "|11|" #x1 "|21|" #y1 "|"
#define CIRCLE(x, y, radius) "0|CIRCLE|10|" #x "|20|" #y "|40|" #radius "|"
#define TEXT(x, y, text) "0|TEXT|10|" #x "|20|" #y "|40|2.5|1|" text "|"
#define INSERT(name, x, y) "0|INSERT|2|" name "|10|" #x "|20|" #y "|"

static inline OrthoVisibility *
load_example (void)
{
  g_autoptr (GFile) file = g_file_new_for_path (
      g_test_get_filename (G_TEST_DIST, "..", "data", "examples", "garden-house.dxf", NULL));
  g_autoptr (OrthoScene) scene = ortho_load (file, &(OrthoLoadOptions){ 0 }, NULL);

  g_assert_nonnull (scene);
  return ortho_visibility_new (scene, NULL);
}
