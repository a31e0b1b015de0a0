#include "ortho-dxf-tag.h"

static DxfTag
make_tag (const char *text)
{
  static char line[400 + DXF_PADDING];

  g_snprintf (line, sizeof line, "%s\n123456789", text);
  return (DxfTag){ .value = line, .length = strlen (text) };
}

static double
parse (const char *text)
{
  DxfTag tag = make_tag (text);

  return dxf_tag_real (&tag);
}

static void
test_decimals_round_as_strtod_does (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 300000; i++)
    {
      char text[32] = "-", *digits = text + g_rand_boolean (random);
      int length = g_rand_int_range (random, 1, 23),
          point = g_rand_int_range (random, 0, length + 2);

      for (int k = 0; k < length; k++)
        digits[k] = k == point && length > 1 ? '.' : '0' + g_rand_int_range (random, 0, 10);
      g_assert_cmpfloat (parse (text), ==, g_ascii_strtod (text, NULL));
    }
}

static void
test_halfway_cases_round_to_even (void)
{
  g_assert_cmpfloat (parse ("9007199254740993"), ==, 9007199254740992.0);
  g_assert_cmpfloat (parse ("9007199254740995"), ==, 9007199254740996.0);
  g_assert_cmpfloat (parse ("9007199254740993.001"), ==, 9007199254740994.0);
  g_assert_cmpfloat (parse ("4503599627370496.5"), ==, 4503599627370496.0);
}

static void
test_other_spellings (void)
{
  DxfTag tag;

  g_assert_cmpfloat (parse ("  1,5 "), ==, 1.5);
  g_assert_cmpfloat (parse ("+.25"), ==, 0.25);
  g_assert_cmpfloat (parse ("1.000000000000000E+20"), ==, 1e20);
  g_assert_cmpfloat (parse (""), ==, 0);
  tag = make_tag ("3.0");
  g_assert_cmpint (dxf_tag_integer (&tag), ==, 3);
  tag = make_tag ("    -62");
  g_assert_cmpint (dxf_tag_integer (&tag), ==, -62);
}

static void
test_what_is_no_number_is_not_taken_for_one (void)
{
  g_assert_true (isnan (parse ("1.#INF")));
  g_assert_true (isnan (parse ("1,234.5")));
  g_assert_true (isnan (parse ("12abc")));
  g_assert_true (isnan (parse ("-")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/numbers/decimals-round-as-strtod-does", test_decimals_round_as_strtod_does);
  g_test_add_func ("/numbers/halfway-cases-round-to-even", test_halfway_cases_round_to_even);
  g_test_add_func ("/numbers/other-spellings", test_other_spellings);
  g_test_add_func ("/numbers/what-is-no-number-is-not-taken-for-one",
                   test_what_is_no_number_is_not_taken_for_one);
  return g_test_run ();
}
