#include "ortho-paint.h"
#include "ortho-test.h"

#define LAYERS "LAYER 2=Red 62=1\nLAYER 2=Green 62=3\nLAYER 2=Off 62=-5\nLAYER 2=Frozen 62=6 70=1\n"

static OrthoVisibility *
visibility_of (const char *compact)
{
  g_autoptr (OrthoScene) scene = ortho_test_scene (compact);

  return ortho_visibility_new (scene, NULL);
}

static const OrthoSheet *
model_of (const OrthoVisibility *visibility)
{
  return &ortho_visibility_get_scene (visibility)->sheets[0];
}

static OrthoWalkStep
describe (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
          const OrthoResolved *resolved, gpointer data)
{
  if (primitive->kind != ORTHO_PRIMITIVE_INSTANCE)
    g_string_append_printf (data, "%s:%u ", resolved->layer->record.name,
                            ORTHO_COLOR_VALUE (resolved->color));
  return ORTHO_WALK_ON;
}

/* @expected has the layer and colour of each primitive that shows. */
static void
assert_shows (const char *compact, const char *expected)
{
  g_autoptr (OrthoVisibility) visibility = visibility_of (compact);
  g_autoptr (GString) seen = g_string_new (NULL);

  ortho_walk (&(OrthoWalk){ visibility, ORTHO_TRANSFORM_IDENTITY, ORTHO_BOX_ALL, seen, describe },
              model_of (visibility)->group);
  g_assert_cmpstr (seen->str, ==, expected);
}

static void
test_blocks_pass_on_layer_0_and_byblock (void)
{
  assert_shows (LAYERS "BLOCK 2=Inner\nLINE 11=1,1\nLINE 62=0 11=1,1\nLINE 8=Green 11=1,1\nENDBLK\n"
                       "BLOCK 2=Outer\nINSERT 2=Inner 62=0\nENDBLK\n"
                       "INSERT 2=Outer 8=Red 62=4\nLINE 62=0 11=1,1\n",
                "Red:1 Red:4 Green:3 0:7 ");
}

static void
test_frozen_hides_a_block_whole_and_off_only_its_own (void)
{
  assert_shows (LAYERS "BLOCK 2=B\nLINE 11=1,1\nLINE 8=Green 11=1,1\nENDBLK\n"
                       "INSERT 2=B 8=Off\nINSERT 2=B 8=Frozen\nLINE 8=Off 11=1,1\n",
                "Green:3 ");
}

typedef struct
{
  OrthoBox window;
  guint count;
} Tally;

static OrthoWalkStep
count_points (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
              const OrthoResolved *resolved, gpointer data)
{
  Tally *tally = data;

  tally->count +=
      primitive->kind == ORTHO_PRIMITIVE_POINT
      && ortho_box_contains (tally->window,
                             ortho_transform_point (&placement->transform, primitive->point));
  return ORTHO_WALK_ON;
}

static void
test_culling_loses_no_copy_of_an_array (void)
{
  g_autoptr (OrthoVisibility) visibility =
      visibility_of ("BLOCK 2=B\nPOINT 10=1,2\nPOINT 10=9,-4\nENDBLK\n"
                     "INSERT 2=B 10=-90,-70 41=-2 50=25 70=30 71=20 44=7 45=9\n"
                     "INSERT 2=B 10=-90,10 70=50 44=4\nINSERT 2=B 10=5,-80 71=50 45=3\n");
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint total = 0;

  for (int round = 0; round < 200; round++)
    {
      OrthoPoint center = ortho_point_polar (round, g_rand_double_range (rand, 0, 100));
      Tally culled = { ortho_box_grow (ortho_box_between (center, center),
                                       g_rand_double_range (rand, 1, 40)) },
            all = culled;
      OrthoWalk walk = { visibility, ortho_transform_place (ortho_point (3, 4), round, 1.5, -1.5),
                         culled.window, &culled, count_points };

      ortho_walk (&walk, model_of (visibility)->group);
      walk.window = ORTHO_BOX_ALL;
      walk.data = &all;
      ortho_walk (&walk, model_of (visibility)->group);
      g_assert_cmpuint (culled.count, ==, all.count);
      total += all.count;
    }
  g_assert_cmpuint (total, >, 1000);
}

static void
test_billions_of_nested_copies_are_sampled (void)
{
  g_autoptr (GString) compact = g_string_new ("BLOCK 2=N0\nPOINT 10=0,0\nENDBLK\n");

  for (int level = 1; level <= 12; level++)
    {
      g_string_append_printf (compact, "BLOCK 2=N%d\n", level);
      for (int copy = 0; copy < 10; copy++)
        g_string_append_printf (compact, "INSERT 2=N%d 10=%d,%d\n", level - 1, copy, level);
      g_string_append (compact, "ENDBLK\n");
    }

  g_autoptr (OrthoVisibility) visibility =
      visibility_of (g_string_append (compact, "INSERT 2=N12\n")->str);
  Tally tally = { ORTHO_BOX_ALL };

  ortho_walk (&(OrthoWalk){ visibility, ORTHO_TRANSFORM_IDENTITY, ORTHO_BOX_ALL, &tally,
                            count_points, .budget = 10000 },
              model_of (visibility)->group);
  g_assert_cmpuint (tally.count, >, 1000);
  g_assert_cmpuint (tally.count, <, 20000);
}

static void
test_extents_are_tight_and_fit_leaves_out_strays (void)
{
  g_autoptr (GString) compact =
      g_string_new (LAYERS "BLOCK 2=B\nCIRCLE 10=0,0 40=10\nENDBLK\nINSERT 2=B 50=45\n"
                           "LINE 8=Off 10=-500,0 11=0,0\nLINE 10=1e20,0 11=1e20,1\n");

  for (int i = 0; i < 20000; i++)
    g_string_append_printf (compact, "POINT 10=%d,%d\n", i % 100, i == 12345 ? 300 : i / 100);

  g_autoptr (OrthoVisibility) visibility = visibility_of (compact->str);
  OrthoBox fitted = ortho_fitting_box (visibility, model_of (visibility), NULL);

  g_assert_cmpfloat_with_epsilon (fitted.x0, -10, 1e-9);
  g_assert_cmpfloat_with_epsilon (fitted.y0, -10, 1e-9);
  g_assert_cmpfloat (fitted.x1, ==, 99);
  g_assert_cmpfloat (fitted.y1, ==, 300);
  g_assert_cmpfloat (ortho_visible_extents (visibility, model_of (visibility)->group, NULL).x1, ==,
                     1e20);
}

static void
test_every_colour_is_legible_on_dark_and_light (void)
{
  for (guint i = 2; i < 2 * 256; i++)
    {
      OrthoLook look = { .background = i % 2 ? 0xffffffff : 0xff000000 };
      OrthoRgba difference = ortho_look_color (&look, ORTHO_COLOR_INDEX | i / 2) ^ look.background;

      g_assert_cmpfloat (0.3 * (difference >> 16 & 255) + 0.59 * (difference >> 8 & 255)
                             + 0.11 * (difference & 255),
                         >, 50);
      g_assert_cmphex (ortho_look_color (&look, ORTHO_COLOR_INDEX | 1), ==, 0xffff0000);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/walk/blocks-pass-on-layer-0-and-byblock",
                   test_blocks_pass_on_layer_0_and_byblock);
  g_test_add_func ("/walk/frozen-hides-a-block-whole-and-off-only-its-own",
                   test_frozen_hides_a_block_whole_and_off_only_its_own);
  g_test_add_func ("/walk/culling-loses-no-copy-of-an-array",
                   test_culling_loses_no_copy_of_an_array);
  g_test_add_func ("/walk/billions-of-nested-copies-are-sampled",
                   test_billions_of_nested_copies_are_sampled);
  g_test_add_func ("/walk/extents-are-tight-and-fit-leaves-out-strays",
                   test_extents_are_tight_and_fit_leaves_out_strays);
  g_test_add_func ("/walk/every-colour-is-legible-on-dark-and-light",
                   test_every_colour_is_legible_on_dark_and_light);
  return g_test_run ();
}
