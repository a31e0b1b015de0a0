#include "sketch.h"

/* Appends a command with @n_longs whole numbers, and after them @n_doubles others. */
static void
add_command (GByteArray *data, guint32 command, const guint32 *longs, guint n_longs,
             const double *doubles, guint n_doubles)
{
  guint32 head[] = { 8 + 4 * n_longs + 8 * n_doubles, command };

  if (data->len == 0)
    g_byte_array_append (data, (guint8[8]){ 0 }, 8);
  g_byte_array_append (data, (const guint8 *) head, sizeof head);
  if (longs)
    g_byte_array_append (data, (const guint8 *) longs, 4 * n_longs);
  if (doubles)
    g_byte_array_append (data, (const guint8 *) doubles, 8 * n_doubles);
}

static const OrthoGroup *
build (Sketch *sketch, const GByteArray *data)
{
  sketch_add (sketch, OTHER, OrthoOther, .type_name = "WALL", .proxy_graphics = data->data,
              .proxy_size = data->len, .frame = ORTHO_BOX_EMPTY);
  return sketch_build (sketch, NULL);
}

static void
test_commands_draw_in_their_colour_and_transform (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  g_autoptr (GByteArray) data = g_byte_array_new ();

  add_command (data, 14, (guint32[]){ 3 }, 1, NULL, 0);
  add_command (data, 29, NULL, 0, (double[]){ 2, 0, 0, 10, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1 },
               16);
  add_command (data, 2, NULL, 0, (double[]){ 0, 0, 0, 1, 0, 0, 1 }, 7);
  add_command (data, 31, NULL, 0, NULL, 0);
  add_command (data, 6, (guint32[]){ 2 }, 1, (double[]){ 0, 0, 0, 1, 0, 0 }, 6);
  g_assert_cmphex (build (&sketch, data)->primitives->traits->color, ==, ORTHO_COLOR_INDEX | 3);
  assert_extents (&sketch, 0, -2, 12, 2);
  g_assert_cmpint (sketch_find_remark (&sketch, "WALL").kind, ==, ORTHO_REMARK_SUBSTITUTED);
}

static void
test_arc_passes_through_its_three_points (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  g_autoptr (GByteArray) data = g_byte_array_new ();

  add_command (data, 5, NULL, 0, (double[]){ 15, 0, 0, 7, -4, 0, 10, 5, 0 }, 9);
  build (&sketch, data);
  assert_extents (&sketch, 5, -5, 15, 5);
  g_assert_false (sketch_has_ink (&sketch, 0, 13, 4));
}

static void
test_polygon_is_filled_only_when_asked (void)
{
  for (guint32 fill = 1; fill <= 2; fill++)
    {
      g_auto (Sketch) sketch = sketch_begin ();
      g_autoptr (GByteArray) data = g_byte_array_new ();

      add_command (data, 20, &fill, 1, NULL, 0);
      add_command (data, 7, (guint32[]){ 3 }, 1, (double[]){ 0, 0, 0, 4, 0, 0, 0, 4, 0 }, 9);
      build (&sketch, data);
      g_assert_cmpint (sketch_has_ink (&sketch, 0, 1, 1), ==, fill == 1);
    }
}

static void
test_damage_is_reported_and_keeps_what_came_before (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  g_autoptr (GByteArray) data = g_byte_array_new ();

  add_command (data, 2, NULL, 0, (double[]){ 0, 0, 0, 1, 0, 0, 1 }, 7);
  add_command (data, 6, (guint32[]){ G_MAXUINT32 }, 1, (double[]){ 0, 0, 0 }, 3);
  g_assert_cmpuint (build (&sketch, data)->count, ==, 1);
  g_assert_cmpuint (sketch_find_remark (&sketch, "damaged").count, ==, 1);
}

static void
test_packed_polyline_has_its_bulges (void)
{
  g_auto (Sketch) sketch = sketch_begin ();
  g_autoptr (GByteArray) data = g_byte_array_new ();
  guint32 words[9] = { 0 };
  guint8 *packed = (guint8 *) words;
  guint bit = 32;

  /* Flags 16, two points, two bulges; x and y of the first point in full; x = 2 in full and y
   * unchanged; bulges 1 and 0. */
  g_autofree char *bits = g_strdup_printf ("0100010000"
                                           "0100000010"
                                           "0100000010"
                                           "%0128d"
                                           "11%056d01000000"
                                           "00"
                                           "0110",
                                           0, 0);

  for (const char *digit = bits; *digit; digit++, bit++)
    packed[bit / 8] |= (*digit - '0') << (7 - bit % 8);
  add_command (data, 33, words, 9, NULL, 0);
  build (&sketch, data);
  assert_extents (&sketch, 0, -1, 2, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/proxy/commands-draw-in-their-colour-and-transform",
                   test_commands_draw_in_their_colour_and_transform);
  g_test_add_func ("/proxy/arc-passes-through-its-three-points",
                   test_arc_passes_through_its_three_points);
  g_test_add_func ("/proxy/polygon-is-filled-only-when-asked",
                   test_polygon_is_filled_only_when_asked);
  g_test_add_func ("/proxy/damage-is-reported-and-keeps-what-came-before",
                   test_damage_is_reported_and_keeps_what_came_before);
  g_test_add_func ("/proxy/packed-polyline-has-its-bulges", test_packed_polyline_has_its_bulges);
  return g_test_run ();
}
