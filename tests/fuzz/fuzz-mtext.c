/* fuzz-mtext.c: the input is a byte of settings and then a text, which is laid out. If it needs
 * no outline font, it is also built into a scene as MTEXT, as TEXT, as a dimension's label and as a
 * tolerance frame. */
#include "ortho-fuzz.h"
#include "ortho-mtext-layout.h"

static void
check_strings (const OrthoGroup *group)
{
  for (guint i = 0; i < group->count; i++)
    if (group->primitives[i].kind == ORTHO_PRIMITIVE_TEXT)
      {
        const OrthoTextRun *run = group->primitives[i].text;

        g_assert_true (g_utf8_validate (run->text, -1, NULL));
        g_assert_true (
            !run->caption
            || (g_utf8_validate (run->caption, -1, NULL) && !strchr (run->caption, '\n')));
      }
}

/* With fonts that last a while, since starting Pango takes as long as a thousand inputs. */
static void
lay_out (const OrthoMText *mtext)
{
  static OrthoReport *report;
  static OrthoFonts *fonts;
  static guint uses;
  g_auto (OrthoArena) arena = { 0 };
  g_auto (OrthoMTextLayout) layout = { 0 };

  if (uses++ % 2000 == 0)
    {
      g_clear_pointer (&fonts, ortho_fonts_free);
      g_clear_pointer (&report, ortho_report_free);
      report = ortho_report_new ();
      fonts = ortho_fonts_new (NULL, report);
    }
  ortho_mtext_layout_init (&layout, mtext, fonts, &arena);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  if (size == 0)
    return 0;

  guint settings = data[0];
  g_autofree char *text = g_utf8_make_valid ((const char *) data + 1, (gssize) size - 1);
  g_autoptr (OrthoDrawing) drawing = ortho_drawing_new ();
  const OrthoTraits traits = ortho_drawing_default_traits (drawing);
  const OrthoTextStyle style = {
    .font_file = "txt", .big_font_file = "", .family = "", .vertical = settings & 1
  };
  const OrthoMTextColumns columns = { .count = 3, .width = 8, .gutter = 1, .height = 5 };
  const OrthoMText mtext = { { &traits, .type = ORTHO_ENTITY_MTEXT },
                             text,
                             &style,
                             settings & 2 ? &columns : NULL,
                             .height = 1,
                             .width = settings & 12,
                             .line_spacing = 1,
                             .attachment = settings >> 4,
                             .stored_size = { settings & 48, 3 },
                             .vertical = style.vertical };
  const OrthoText line = { { &traits, .type = ORTHO_ENTITY_TEXT },
                           text,
                           &style,
                           .anchor = { 9, 1 },
                           .horizontal = settings >> 5 };
  const OrthoDimension dimension = { { &traits, .type = ORTHO_ENTITY_DIMENSION },
                                     (settings >> 4) % 9,
                                     NULL,
                                     &drawing->header.dimensions,
                                     text,
                                     .second = { 9, 1 },
                                     .vertex = { 2, 5 } };
  const OrthoTolerance tolerance = { { &traits, .type = ORTHO_ENTITY_TOLERANCE },
                                     &drawing->header.dimensions,
                                     text };
  const OrthoEntity *entities[] = { &mtext.entity, &line.entity, &dimension.entity,
                                    &tolerance.entity };

  lay_out (&mtext);
  if (!g_str_is_ascii (text) || strstr (text, "\\f") || strstr (text, "|b"))
    return 0;
  drawing->model_space->entities = entities;
  drawing->model_space->n_entities = G_N_ELEMENTS (entities);

  g_autoptr (OrthoScene) scene = ortho_scene_new (drawing, NULL, NULL);

  check_strings (scene->sheets[0].group);
  return 0;
}
