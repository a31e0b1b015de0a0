#include "ortho-draft.h"
#include "ortho-units.h"

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_each_notation (void)
{
  OrthoUnits mm = { ORTHO_UNIT_MILLIMETRE },
             feet = { ORTHO_UNIT_INCH, ORTHO_NOTATION_FEET_AND_INCHES };

  assert_text (ortho_units_format_length (&mm, 3600), "3600 mm");
  assert_text (ortho_units_format_length (&mm, 0.00125), "0.00125 mm");
  assert_text (ortho_units_format_length (&(OrthoUnits){ ORTHO_UNIT_METRE }, 5400000.1234),
               "5400000.123 m");
  assert_text (
      ortho_units_format_length (&(OrthoUnits){ ORTHO_UNIT_INCH, ORTHO_NOTATION_METRIC }, 100),
      "2.54 m");
  assert_text (ortho_units_format_length (
                   &(OrthoUnits){ ORTHO_UNIT_MILLIMETRE, ORTHO_NOTATION_INCHES }, 12.7),
               "0.5 in");
  assert_text (ortho_units_format_length (&(OrthoUnits){ 0, ORTHO_NOTATION_METRIC }, -2.5), "-2.5");
  assert_text (ortho_units_format_length (&feet, 37.5), "3'-1 1/2\"");
  assert_text (ortho_units_format_length (&feet, 191.99), "16'-0\"");
  assert_text (ortho_units_format_length (&feet, -0.375), "-3/8\"");
  assert_text (ortho_units_format_area (&mm, 4320000), "4.32 m²");
  assert_text (ortho_units_format_area (&mm, 50), "50 mm²");
  assert_text (ortho_units_format_area (&feet, 1440), "10 ft²");
}

static void
test_what_is_written_reads_back (void)
{
  for (int round = 0; round < 500; round++)
    {
      OrthoUnits units = { ORTHO_UNIT_INCH, round % ORTHO_N_NOTATIONS }, read;
      double inches = g_test_rand_int_range (-8000, 8000) / 16., value;
      g_autofree char *text = ortho_units_format_length (&units, inches);

      g_assert_true (ortho_length_parse (text, &value, &read));
      g_assert_cmpfloat_with_epsilon (value * ortho_units_get_metres (&read), inches * 0.0254,
                                      1e-3);
    }
}

static void
test_calibration (void)
{
  OrthoUnits units = { 0 };

  g_assert_false (ortho_units_calibrate (&units, 10, "wide"));
  g_assert_false (ortho_units_calibrate (&units, 10, "0 m"));
  g_assert_false (ortho_units_calibrate (&units, 0, "1 m"));
  g_assert_true (ortho_units_calibrate (&units, 10, "2,5 m"));
  assert_text (ortho_units_format_length (&units, 20), "5 m");
  assert_text (ortho_units_format_area (&units, 100), "6.25 m²");
}

static OrthoUnitsEvidence
detect (int stated, const char *label)
{
  g_autoptr (OrthoDraft) draft = ortho_draft_new ();

  g_string_printf (draft->text, "$INSUNITS 70=%d", stated);
  ortho_draft_entity (draft, "DIMENSION", "70=1 1=%s 10=0,30 13=0 23=0 14=150 24=0", label);
  ortho_draft_load (draft);
  return ortho_units_detect (draft->scene);
}

static void
test_labels_that_contradict_the_header_give_no_unit (void)
{
  OrthoUnitsEvidence evidence = detect (ORTHO_UNIT_MILLIMETRE, "12'-6\"");

  g_assert_true (evidence.in_doubt);
  g_assert_cmpint (evidence.units.unit, ==, ORTHO_UNIT_NONE);
  g_assert_cmpint (evidence.labelled.unit, ==, ORTHO_UNIT_INCH);
  g_assert_true (detect (ORTHO_UNIT_METRE, "'150 mm'").in_doubt);
}

static void
test_labels_that_agree_or_say_nothing (void)
{
  g_assert_cmpint (detect (ORTHO_UNIT_MILLIMETRE, "'15 cm'").units.unit, ==, ORTHO_UNIT_MILLIMETRE);
  g_assert_cmpint (detect (ORTHO_UNIT_MILLIMETRE, "150").units.unit, ==, ORTHO_UNIT_MILLIMETRE);
  g_assert_cmpint (detect (ORTHO_UNIT_NONE, "'1.5 m'").units.unit, ==, ORTHO_UNIT_CENTIMETRE);
  g_assert_cmpint (detect (ORTHO_UNIT_NONE, "150").units.unit, ==, ORTHO_UNIT_NONE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/units/each-notation", test_each_notation);
  g_test_add_func ("/units/what-is-written-reads-back", test_what_is_written_reads_back);
  g_test_add_func ("/units/calibration", test_calibration);
  g_test_add_func ("/units/labels-that-contradict-the-header-give-no-unit",
                   test_labels_that_contradict_the_header_give_no_unit);
  g_test_add_func ("/units/labels-that-agree-or-say-nothing",
                   test_labels_that_agree_or_say_nothing);
  return g_test_run ();
}
