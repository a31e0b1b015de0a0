#include <glib/gstdio.h>
#include <unistd.h>

#include "ortho-font.h"
#include "ortho-shx.h"

typedef struct
{
  char *folder;
  OrthoReport *report;
  OrthoFonts *fonts;
  OrthoArena arena;
} Fixture;

typedef struct
{
  guint number;
  const char *record; /* the name, a zero and the program */
  gsize size;
} Shape;

#define SHAPE(number, record)                                                                      \
  {                                                                                                \
    number, record, sizeof (record)                                                                \
  }

/* 10 high. An L, 4 wide, that advances by 6. */
#define METRICS SHAPE (0, "Test\0\x0a\x02\x00")
#define LETTER_L "\0\x02\xa4\x01\xac\x40\x02\x20"

static void
set_up (Fixture *self, gconstpointer data)
{
  self->folder = g_dir_make_tmp ("orthoscope-XXXXXX", NULL);
  self->report = ortho_report_new ();
  self->fonts = ortho_fonts_new ((const char *[]){ self->folder, NULL }, self->report);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_autoptr (GDir) dir = g_dir_open (self->folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (self->folder, name, NULL);

      g_assert_no_errno (g_unlink (path));
    }
  g_assert_no_errno (g_rmdir (self->folder));
  ortho_fonts_free (self->fonts);
  ortho_report_free (self->report);
  ortho_arena_clear (&self->arena);
  g_free (self->folder);
}

static void
add_words (GString *file, guint first, gsize second)
{
  const char bytes[] = { (char) first, (char) (first >> 8), (char) second, (char) (second >> 8) };

  g_string_append_len (file, bytes, 4);
}

/* @kind is "shapes", "unifont" or "bigfont". */
static GBytes *
compile (const char *kind, const Shape *shapes, guint count)
{
  GString *file = g_string_new (NULL);

  g_string_printf (file, "AutoCAD-86 %s 1.0\r\n\x1a", kind);
  if (*kind == 'b')
    g_string_append_len (file, "\x08\0", 2);
  if (*kind == 's')
    add_words (file, shapes[0].number, shapes[count - 1].number);
  g_string_append_len (file, ((char[]){ (char) count, 0, 0, 0 }), *kind == 'b' ? 4 : 2);
  for (gsize i = 0, offset = file->len + 8 * count; i < count && *kind != 'u';
       offset += shapes[i++].size)
    {
      add_words (file, shapes[i].number, shapes[i].size);
      if (*kind == 'b')
        add_words (file, offset, 0);
    }
  for (guint i = 0; i < count; i++)
    {
      if (*kind == 'u')
        add_words (file, shapes[i].number, shapes[i].size);
      g_string_append_len (file, shapes[i].record, (gssize) shapes[i].size);
    }
  return g_string_free_to_bytes (file);
}

static void
install (Fixture *self, const char *name, const char *kind, const Shape *shapes, guint count)
{
  g_autoptr (GBytes) bytes = compile (kind, shapes, count);
  g_autofree char *path = g_build_filename (self->folder, name, NULL);

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
}

static OrthoTextRun
spell (Fixture *self, const char *file, const char *big_file, const char *text)
{
  OrthoFont *font = ortho_fonts_get (self->fonts, &(OrthoFontName){ file, big_file, "" }, 0);

  return ortho_font_spell (font, text, strlen (text), &self->arena);
}

static void
assert_box (OrthoBox box, double x0, double y0, double x1, double y1)
{
  g_assert_cmpfloat_with_epsilon (box.x0, x0, 1e-6);
  g_assert_cmpfloat_with_epsilon (box.y0, y0, 1e-6);
  g_assert_cmpfloat_with_epsilon (box.x1, x1, 1e-6);
  g_assert_cmpfloat_with_epsilon (box.y1, y1, 1e-6);
}

/* The widths are those that AutoCAD stored for such texts, in the units of each font. */
static void
test_stand_ins_have_the_widths_of_their_fonts (Fixture *self, gconstpointer data)
{
  static const struct
  {
    const char *file, *text;
    double width;
  } cases[] = {
    { "txt", "SCALE 2:1", 46 / 6.0 },
    { "TXT.SHX", "abc def ghi klm", 81 / 6.0 },
    { "c:\\fonts\\txt.shx", "DETAIL \"A\"", 52 / 6.0 },
    { "romans.shx", "CORRIDOR", 154 / 21.0 },
    { "romans", "2 HR", 81 / 21.0 },
    { "simplex.shx", "0.30", 64 / 21.0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      OrthoTextRun run = spell (self, cases[i].file, "", cases[i].text);

      g_assert_cmpfloat_with_epsilon (run.width - ortho_text_run_trailing_gap (&run),
                                      cases[i].width, 0.01 * cases[i].width);
    }
  g_assert_true (ortho_report_has (self->report, ORTHO_REMARK_SUBSTITUTED));
}

static void
test_european_text_and_signs_are_stroked (Fixture *self, gconstpointer data)
{
  static const char *const files[] = { "txt",     "monotxt", "romand",  "romant",
                                       "complex", "italic",  "scripts", "gothice" };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      OrthoTextRun run = spell (self, files[i], "", "!#@[~Ø°±²½€ßÅçñőŁžệαΩςЖйёЇ№⌖Ⓜ");

      for (guint j = 0; j < run.n_glyphs; j++)
        {
          g_assert_false (run.glyphs[j]->filled);
          g_assert_cmpuint (run.glyphs[j]->n_curves, >, 0);
          g_assert_true (ortho_box_encloses ((OrthoBox){ -0.5, -0.6, 2, 1.7 }, run.glyphs[j]->box));
        }
    }
}

static void
test_accent_combines_with_its_letter (Fixture *self, gconstpointer data)
{
  OrthoTextRun run = spell (self, "txt", "", "Ee\u0301é");

  g_assert_cmpuint (run.n_glyphs, ==, 3);
  g_assert_true (run.glyphs[1] == run.glyphs[2]);
  g_assert_cmpfloat (run.glyphs[1]->box.y1, >, 0.9);
}

static void
test_height_of_outline_font_is_cap_height (Fixture *self, gconstpointer data)
{
  OrthoTextRun run = spell (self, "arial.ttf", "", "HO");

  g_assert_true (run.glyphs[0]->filled);
  g_assert_cmpfloat_with_epsilon (run.glyphs[0]->box.y0, 0, 0.002);
  g_assert_cmpfloat_with_epsilon (run.glyphs[0]->box.y1, 1, 0.002);
  g_assert_cmpuint (run.glyphs[1]->n_curves, ==, 2);
  g_assert_cmpint (run.glyphs[1]->curves[0].kind, ==, ORTHO_CURVE_BEZIERS);
}

static void
test_outline_stand_in_has_the_width_of_its_font (Fixture *self, gconstpointer data)
{
  /* As AutoCAD stored it. */
  g_assert_cmpfloat_with_epsilon (spell (self, "arial.ttf", "", "GREAT ROOM").width, 9.546, 0.25);
  g_assert_cmpfloat_with_epsilon (spell (self, "arial.ttf", "", "HEnos 0").width, 5.356, 0.02);
}

static void
test_right_to_left_words_are_reordered (Fixture *self, gconstpointer data)
{
  OrthoTextRun letters[] = { spell (self, "txt", "", "א"), spell (self, "txt", "", "ד") };
  OrthoTextRun run = spell (self, "txt", "", "A אב גד B");

  if (!letters[0].glyphs[0]->filled)
    {
      g_test_skip ("No installed font has Hebrew");
      return;
    }
  g_assert_cmpuint (run.n_glyphs, ==, 9);
  g_assert_cmpmem (&run.glyphs[2]->box, sizeof (OrthoBox), &letters[1].glyphs[0]->box,
                   sizeof (OrthoBox));
  g_assert_cmpmem (&run.glyphs[6]->box, sizeof (OrthoBox), &letters[0].glyphs[0]->box,
                   sizeof (OrthoBox));
  g_assert_false (run.glyphs[8]->filled);
}

static void
test_shx_beside_the_drawing_is_used (Fixture *self, gconstpointer data)
{
  const Shape shapes[] = { METRICS, SHAPE ('L', LETTER_L) };

  install (self, "Own.SHX", data, shapes, 2);

  OrthoTextRun run = spell (self, "D:\\Fonts\\OWN.shx", "", "LLX");

  assert_box (run.glyphs[0]->box, 0, 0, 0.4, 1);
  g_assert_cmpfloat_with_epsilon (run.glyphs[1]->advance, 0.6, 1e-9);
  g_assert_cmpuint (run.glyphs[2]->n_curves, ==, 2); /* from the stand-in */
  g_assert_false (ortho_report_has (self->report, ORTHO_REMARK_SUBSTITUTED));
}

static void
test_big_font_is_read_in_its_code_page (Fixture *self, gconstpointer data)
{
  const Shape chinese[] = { METRICS, SHAPE (0xB0A1, LETTER_L) };
  const Shape japanese[] = { METRICS, SHAPE (0x8141, LETTER_L),
                             SHAPE (0x889F, "\0\x07\x00\x81\x41\x01\x02\x05\x05") };

  install (self, "hz.shx", "bigfont", chinese, 2);
  install (self, "jis.shx", "bigfont", japanese, 3);
  assert_box (spell (self, "txt", "hz.shx", "啊").glyphs[0]->box, 0, 0, 0.4, 1);
  assert_box (spell (self, "txt", "jis.shx", "亜").glyphs[0]->box, 0.1, 0.2, 0.3, 0.7);
}

static void
test_link_out_of_the_folder_is_not_followed (Fixture *self, gconstpointer data)
{
  const Shape shapes[] = { METRICS, SHAPE ('L', LETTER_L) };
  g_autofree char *link = g_build_filename (self->folder, "own.shx", NULL);

  install (self, "target", "shapes", shapes, 2);
  g_assert_no_errno (symlink ("target", link));
  g_assert_cmpfloat (spell (self, "own.shx", "", "L").width, >, 0.7);
  g_assert_true (ortho_report_has (self->report, ORTHO_REMARK_SUBSTITUTED));
}

static void
test_shape_commands (Fixture *self, gconstpointer data)
{
  const Shape shapes[] = {
    SHAPE (1, "RING\0\x0a\x02\x00"),
    SHAPE (2, "ARCH\0\x0c\x04\x00\x81"),
    SHAPE (3, "SCALED\0\x04\x06\x03\x02\x05\x10\x06\x14"),
    SHAPE (4, "LIST\0\x09\x03\x01\xfe\x02\x00\x00\x07\x03"),
    SHAPE (5, "LEVEL\0\x0e\x08\x00\x9c\x0e\x02\x10"),
    SHAPE (6, "PART\0\x0b\x80\x80\x00\x02\x12"),
    SHAPE (7, "ENDLESS\0\x10\x07\x07\x07\x07"),
  };
  const OrthoTextStyle style = { .font_file = "signs.shx" };
  const double side = 2 * cos (3 * G_PI / 8), rise = 2 - 2 * sin (3 * G_PI / 8);

  install (self, "signs.shx", "shapes", shapes, G_N_ELEMENTS (shapes));
  assert_box (ortho_fonts_get_shape (self->fonts, &style, "ring", 0)->box, -4, -2, 0, 2);
  assert_box (ortho_fonts_get_shape (self->fonts, &style, "", 2)->box, 0, 0, 4, 2);
  assert_box (ortho_fonts_get_shape (self->fonts, &style, "", 3)->box, 0, 0, 3, 3);
  assert_box (ortho_fonts_get_shape (self->fonts, &style, "", 4)->box, 0, 0, 4, 6);
  assert_box (ortho_fonts_get_shape (self->fonts, &style, "", 5)->box, 0, 0, 1, 0);
  assert_box (ortho_fonts_get_shape (self->fonts, &style, "", 6)->box, -2 * side, 0, 0, rise);
  g_assert_null (ortho_fonts_get_shape (self->fonts, &style, "", 7));
  g_assert_null (ortho_fonts_get_shape (self->fonts, &style, "absent", 0));
}

static void
test_cut_short_shx_gives_whole_shapes_or_less (void)
{
  const Shape shapes[] = { METRICS, SHAPE ('L', LETTER_L) };
  g_autoptr (GBytes) whole = compile ("unifont", shapes, 2);
  guint last_count = 0;

  for (gsize size = 0; size <= g_bytes_get_size (whole); size++)
    {
      g_autoptr (GBytes) part = g_bytes_new (g_bytes_get_data (whole, NULL), size);
      g_autoptr (OrthoShx) shx = ortho_shx_new (part);
      g_auto (OrthoSketch) sketch = { 0 };

      if (shx)
        ortho_shx_sketch (shx, 'L', &sketch);
      g_assert_cmpuint (sketch.count, >=, last_count);
      last_count = sketch.count;
    }
  g_assert_cmpuint (last_count, ==, 3);
}

static void
test_fonts_past_the_limit_share_one (Fixture *self, gconstpointer data)
{
  g_autoptr (GHashTable) distinct = g_hash_table_new (NULL, NULL);

  for (int i = 0; i < 3 * ORTHO_MAX_FONTS; i++)
    {
      g_autofree char *file = g_strdup_printf ("%d.shx", i);

      g_hash_table_add (distinct,
                        ortho_fonts_get (self->fonts, &(OrthoFontName){ file, "", "" }, 0));
    }
  g_assert_cmpuint (g_hash_table_size (distinct), ==, ORTHO_MAX_FONTS + 1);
}

#define ALPHABET "The quick brown fox, Ærø, Жук, 123"

static gpointer
spell_alphabet (gpointer fonts)
{
  g_auto (OrthoArena) arena = { 0 };
  OrthoTextRun run =
      ortho_font_spell (ortho_fonts_get (fonts, &(OrthoFontName){ "txt", "", "" }, 0), ALPHABET,
                        strlen (ALPHABET), &arena);

  return g_bytes_new (run.glyphs, run.n_glyphs * sizeof *run.glyphs);
}

static void
test_threads_get_the_same_glyphs (Fixture *self, gconstpointer data)
{
  GThread *thread = g_thread_new ("speller", spell_alphabet, self->fonts);
  g_autoptr (GBytes) ours = spell_alphabet (self->fonts);
  g_autoptr (GBytes) theirs = g_thread_join (thread);

  g_assert_true (g_bytes_equal (ours, theirs));
}

static void
add (const char *name, void (*test) (Fixture *, gconstpointer), gconstpointer data)
{
  g_autofree char *path = g_strconcat ("/fonts/", name, NULL);

  g_test_add (path, Fixture, data, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("stand-ins-have-the-widths-of-their-fonts", test_stand_ins_have_the_widths_of_their_fonts,
       NULL);
  add ("european-text-and-signs-are-stroked", test_european_text_and_signs_are_stroked, NULL);
  add ("accent-combines-with-its-letter", test_accent_combines_with_its_letter, NULL);
  add ("height-of-outline-font-is-cap-height", test_height_of_outline_font_is_cap_height, NULL);
  add ("outline-stand-in-has-the-width-of-its-font",
       test_outline_stand_in_has_the_width_of_its_font, NULL);
  add ("right-to-left-words-are-reordered", test_right_to_left_words_are_reordered, NULL);
  add ("shx-beside-the-drawing-is-used/shapes", test_shx_beside_the_drawing_is_used, "shapes");
  add ("shx-beside-the-drawing-is-used/unifont", test_shx_beside_the_drawing_is_used, "unifont");
  add ("big-font-is-read-in-its-code-page", test_big_font_is_read_in_its_code_page, NULL);
  add ("link-out-of-the-folder-is-not-followed", test_link_out_of_the_folder_is_not_followed, NULL);
  add ("shape-commands", test_shape_commands, NULL);
  add ("fonts-past-the-limit-share-one", test_fonts_past_the_limit_share_one, NULL);
  add ("threads-get-the-same-glyphs", test_threads_get_the_same_glyphs, NULL);
  g_test_add_func ("/fonts/cut-short-shx-gives-whole-shapes-or-less",
                   test_cut_short_shx_gives_whole_shapes_or_less);
  return g_test_run ();
}
