#include "ortho-index.h"

static bool
collect (guint item, gpointer data)
{
  g_array_append_val ((GArray *) data, item);
  return true;
}

static OrthoBox
random_box (GRand *rand, OrthoPoint *at)
{
  double jump = g_rand_int_range (rand, 0, 10) ? 5 : 1000;
  double size = exp (g_rand_double_range (rand, -5, 5));

  at->x = fmod (at->x + g_rand_double (rand) * jump, 1000);
  at->y = fmod (at->y + g_rand_double (rand) * jump, 1000);
  return (OrthoBox){ 5400000 + at->x, at->y, 5400000 + at->x + size, at->y + size };
}

static void
test_search_finds_what_a_scan_finds_in_order (void)
{
  static const guint counts[] = { 0, 1, 17, 300, 20000 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  OrthoPoint at = { 0, 0 };

  for (guint c = 0; c < G_N_ELEMENTS (counts); c++)
    {
      g_autofree OrthoBounds *bounds = g_new (OrthoBounds, counts[c]);

      for (guint i = 0; i < counts[c]; i++)
        {
          OrthoBox box = i == 100 ? ORTHO_BOX_ALL : random_box (rand, &at);

          bounds[i] = ortho_bounds_from_box (box);
          g_assert_true (ortho_box_encloses (ortho_bounds_to_box (bounds[i]), box));
        }

      g_autoptr (OrthoIndex) index = ortho_index_new (bounds, counts[c]);

      for (int round = 0; round < 50; round++)
        {
          OrthoBox window = ortho_bounds_to_box (ortho_bounds_from_box (random_box (rand, &at)));
          g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint));
          g_autoptr (GArray) scanned = g_array_new (FALSE, FALSE, sizeof (guint));

          g_assert_true (ortho_index_search (index, window, collect, found));
          for (guint i = 0; i < counts[c]; i++)
            if (ortho_box_overlaps (ortho_bounds_to_box (bounds[i]), window))
              collect (i, scanned);
          g_assert_cmpmem (found->data, found->len * sizeof (guint), scanned->data,
                           scanned->len * sizeof (guint));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/index/search-finds-what-a-scan-finds-in-order",
                   test_search_finds_what_a_scan_finds_in_order);
  return g_test_run ();
}
