#include "ortho-mtext-layout.h"

/* Every character advances by its height, and a capital has ink over the first 2/3 of that. */
static const OrthoTextStyle mono = {
  .font_file = "monotxt", .big_font_file = "", .family = "", .width_factor = 1
};

static OrthoFonts *fonts;
static OrthoArena arena;

/* At a height of 3, so that lines are 5 apart. */
static OrthoMTextLayout
lay_out (OrthoMText mtext)
{
  OrthoMTextLayout layout;

  mtext.style = &mono;
  mtext.height = 3;
  mtext.line_spacing = mtext.line_spacing > 0 ? mtext.line_spacing : 1;
  ortho_mtext_layout_init (&layout, &mtext, fonts, &arena);
  return layout;
}

static const OrthoMTextMark *
mark_at (const OrthoMTextLayout *layout, guint index)
{
  g_assert_cmpuint (index, <, layout->marks->len);
  return &g_array_index (layout->marks, OrthoMTextMark, index);
}

/* @expected lists each run as "text@x,y", and each rule as "_@x,y". */
static void
assert_marks (OrthoMText mtext, const char *expected)
{
  g_auto (OrthoMTextLayout) layout = lay_out (mtext);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < layout.marks->len; i++)
    {
      const OrthoTextRun *run = &mark_at (&layout, i)->run;

      g_string_append_printf (found, "%s%s@%g,%g", i ? " " : "", run->n_glyphs ? run->text : "_",
                              round (run->transform.origin.x * 10) / 10 + 0.0,
                              round (run->transform.origin.y * 10) / 10 + 0.0);
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_caption_is_the_plain_text (void)
{
  static const char *const cases[][2] = {
    { "{\\fromans|b1|i0;Plant} room\\PLevel\\~2", "Plant room Level\u00a02" },
    { "\\A1;\\H2.5x;\\W0.8;\\Q15;\\T1.1;\\C3;\\c255;\\pxqc;A", "A" },
    { "\\H2xA\\C1B", "AB" },
    { "set \\{A\\} in B\\\\C", "set {A} in B\\C" },
    { "45%%d %%P0.5 %%c8 100%%% 5% %%065", "45° ±0.5 Ø8 100% 5% A" },
    { "\\Lunder\\l \\Oover\\o \\Kout\\k", "under over out" },
    { "1\\S1/2; m\\S2^; \\Sa\\/b#c;", "1 1/2 m2 a/b/c" },
    { "C:\\dir}}\\", "C:\\dir\\" },
    { "a\tb\nc\\Nd", "a b c d" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (OrthoMTextLayout) layout = lay_out ((OrthoMText){ .text = cases[i][0] });

      g_assert_cmpstr (mark_at (&layout, 0)->run.caption, ==, cases[i][1]);
      for (guint j = 1; j < layout.marks->len; j++)
        g_assert_null (mark_at (&layout, j)->run.caption);
    }
}

static void
test_lines_wrap_between_words (void)
{
  assert_marks ((OrthoMText){ .text = "AA BB CC", .width = 14 }, "AA BB@0,-3 CC@0,-8");
  assert_marks ((OrthoMText){ .text = "AA BB CC", .width = 13 }, "AA@0,-3 BB@0,-8 CC@0,-13");
  assert_marks ((OrthoMText){ .text = "AAAAAA B", .width = 5 }, "AAAAAA@0,-3 B@0,-8");
  assert_marks ((OrthoMText){ .text = "A B\\~C", .width = 10 }, "A@0,-3 B\u00a0C@0,-8");
  assert_marks ((OrthoMText){ .text = "A B{\\C1;BB}", .width = 10 }, "A@0,-3 B@0,-8 BB@3,-8");
}

static void
test_stand_in_is_narrowed_to_the_stored_size (void)
{
  assert_marks ((OrthoMText){ .text = "AA BB", .width = 12, .stored_size = { 11, 3 } },
                "AA BB@0,-3");
  assert_marks ((OrthoMText){ .text = "AA BB", .width = 12, .stored_size = { 5, 8 } },
                "AA@0,-3 BB@0,-8");
  assert_marks ((OrthoMText){ .text = "A{\\C1;B}", .stored_size = { 4, 3 } }, "A@0,-3 B@2.4,-3");
  assert_marks ((OrthoMText){ .text = "A{\\C1;B}", .stored_size = { 1, 3 } }, "A@0,-3 B@3,-3");
}

static void
test_attachment_places_the_block (void)
{
  assert_marks ((OrthoMText){ .text = "AAA\\PB", .attachment = 5 }, "AAA@-4,1 B@-1,-4");
  assert_marks ((OrthoMText){ .text = "AAA\\PB", .attachment = 9, .width = 30 }, "AAA@-8,5 B@-2,0");
}

static void
test_line_spacing_follows_the_tallest_text (void)
{
  assert_marks ((OrthoMText){ .text = "A\\P\\PB", .line_spacing = 2 }, "A@0,-3 B@0,-23");
  assert_marks ((OrthoMText){ .text = "A\\P\\H2x;B" }, "A@0,-3 B@0,-12");
  assert_marks ((OrthoMText){ .text = "A\\P\\H2x;B", .exact_spacing = true }, "A@0,-3 B@0,-8");
}

static void
test_paragraphs_have_indents_tabs_and_justification (void)
{
  assert_marks ((OrthoMText){ .text = "\\pxi-2,l2;1\tAA BB", .width = 15 },
                "1@0,-3 AA@6,-3 BB@6,-8");
  assert_marks ((OrthoMText){ .text = "A\tB\t\tC" }, "A@0,-3 B@12,-3 C@36,-3");
  assert_marks ((OrthoMText){ .text = "\\pt10,r30;\tA\tBB" }, "A@10,-3 BB@24,-3");
  assert_marks ((OrthoMText){ .text = "\\pqr;A\\P\\pqc;B\\P\\pq*;C", .width = 20 },
                "A@18,-3 B@9,-8 C@0,-13");
  assert_marks ((OrthoMText){ .text = "\\pqj;A B CCCCC", .width = 20 },
                "A @0,-3 B@17,-3 CCCCC@0,-8");
}

static void
test_columns_fill_in_turn (void)
{
  OrthoMTextColumns columns = { .count = 2, .width = 10, .gutter = 2, .height = 9 };

  assert_marks ((OrthoMText){ .text = "A\\PB\\PC\\PD\\PE", .columns = &columns },
                "A@0,-3 B@0,-8 C@12,-3 D@12,-8 E@12,-13");
  assert_marks ((OrthoMText){ .text = "A\\NB", .columns = &columns }, "A@0,-3 B@12,-3");
}

static void
test_vertical_outline_text_is_level_and_side_by_side (void)
{
  const OrthoTextStyle arial = { .font_file = "arial.ttf", .big_font_file = "", .family = "" };
  g_auto (OrthoMTextLayout) layout = { 0 };

  ortho_mtext_layout_init (
      &layout,
      &(OrthoMText){ .text = "AB\\PC", .style = &arial, .height = 3, .width = 4, .vertical = true },
      fonts, &arena);
  g_assert_cmpfloat (layout.box.y0, ==, -3);
  g_assert_cmpfloat (layout.box.x1, >, 8);
}

static void
test_stacks_and_rules (void)
{
  assert_marks ((OrthoMText){ .text = "\\A1;A\\SB/CCC;", .attachment = 7 },
                "A@0,2.1 B@6,4.2 CCC@3,0 _@2.8,3.6");
  assert_marks ((OrthoMText){ .text = "M{\\H0.7x;\\S2^;}", .attachment = 7 }, "M@0,0 2@3,1.9");
  assert_marks ((OrthoMText){ .text = "A\\LB\\lC" }, "A@0,-3 B@3,-3 _@3,-3.6 C@6,-3");
}

static void
test_braces_end_a_format (void)
{
  g_auto (OrthoMTextLayout) layout =
      lay_out ((OrthoMText){ .text = "{\\C1;\\H6;A{\\c255;\\W2;B}}C" });

  g_assert_cmphex (mark_at (&layout, 0)->color, ==, ORTHO_COLOR_INDEX | 1);
  g_assert_cmphex (mark_at (&layout, 1)->color, ==, ORTHO_COLOR_RGB | 0xff0000);
  g_assert_cmpfloat (mark_at (&layout, 1)->run.transform.x_axis.x, ==, 12);
  g_assert_cmphex (mark_at (&layout, 2)->color, ==, ORTHO_COLOR_NONE);
  g_assert_cmpfloat (mark_at (&layout, 2)->run.transform.y_axis.y, ==, 3);
}

static void
test_a_megabyte_of_braces_keeps_the_text (void)
{
  g_autofree char *open = g_strnfill (1 << 20, '{'), *close = g_strnfill (1 << 20, '}');
  g_autofree char *text = g_strconcat (open, "A", close, "B", NULL);

  assert_marks ((OrthoMText){ .text = text }, "AB@0,-3");
}

static void
test_wrapping_loses_nothing_and_stays_in_the_width (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int round = 0; round < 300; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      double width = g_rand_double_range (random, 12, 80);
      int letters = 0;

      for (int i = g_rand_int_range (random, 1, 40); i > 0; i--)
        {
          int length = g_rand_int_range (random, 1, 5);

          g_string_append_printf (text, g_rand_boolean (random) ? "%.*s " : "{\\C2;%.*s }", length,
                                  "HHHH");
          letters += length;
        }

      g_auto (OrthoMTextLayout) layout =
          lay_out ((OrthoMText){ .text = text->str, .width = width });

      for (guint i = 0; i < layout.marks->len; i++)
        for (const char *letter = mark_at (&layout, i)->run.text; *letter; letter++)
          letters -= *letter == 'H';
      g_assert_cmpint (letters, ==, 0);
      g_assert_cmpfloat (layout.box.x1, <=, 1.02 * width);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (OrthoReport) report = ortho_report_new ();
  int status;

  g_test_init (&argc, &argv, NULL);
  fonts = ortho_fonts_new (NULL, report);
  g_test_add_func ("/mtext/caption-is-the-plain-text", test_caption_is_the_plain_text);
  g_test_add_func ("/mtext/lines-wrap-between-words", test_lines_wrap_between_words);
  g_test_add_func ("/mtext/stand-in-is-narrowed-to-the-stored-size",
                   test_stand_in_is_narrowed_to_the_stored_size);
  g_test_add_func ("/mtext/attachment-places-the-block", test_attachment_places_the_block);
  g_test_add_func ("/mtext/line-spacing-follows-the-tallest-text",
                   test_line_spacing_follows_the_tallest_text);
  g_test_add_func ("/mtext/paragraphs-have-indents-tabs-and-justification",
                   test_paragraphs_have_indents_tabs_and_justification);
  g_test_add_func ("/mtext/columns-fill-in-turn", test_columns_fill_in_turn);
  g_test_add_func ("/mtext/vertical-outline-text-is-level-and-side-by-side",
                   test_vertical_outline_text_is_level_and_side_by_side);
  g_test_add_func ("/mtext/stacks-and-rules", test_stacks_and_rules);
  g_test_add_func ("/mtext/braces-end-a-format", test_braces_end_a_format);
  g_test_add_func ("/mtext/a-megabyte-of-braces-keeps-the-text",
                   test_a_megabyte_of_braces_keeps_the_text);
  g_test_add_func ("/mtext/wrapping-loses-nothing-and-stays-in-the-width",
                   test_wrapping_loses_nothing_and_stays_in_the_width);
  status = g_test_run ();
  ortho_fonts_free (fonts);
  ortho_arena_clear (&arena);
  return status;
}
