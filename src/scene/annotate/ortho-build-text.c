/* ortho-build-text.c: TEXT, attributes and SHAPE. */
#include <glib/gi18n-lib.h>

#include "ortho-lettering.h"

/* How far a stand-in font is squeezed or stretched to the width that the author's text had.
 * Beyond this the stored points are taken to be stale. */
#define MIN_FIT 0.45
#define MAX_FIT 1.3

double
ortho_builder_text_height (const OrthoBuilder *builder, const OrthoTextStyle *style, double height)
{
  if (height != 0)
    return fabs (height);
  if (style->height > 0)
    return style->height;
  return builder->drawing->header.text_size > 0 ? builder->drawing->header.text_size : 1;
}

static int
write_plain (gunichar character, char *text)
{
  return character ? g_unichar_to_utf8 (character < ' ' ? ' ' : character, text) : 0;
}

const char *
ortho_plain_text (const char *text, OrthoArena *arena)
{
  const char *next = text;
  OrthoRules rules = 0;

  while ((guchar) *next >= ' ' && *next != '%')
    next++;
  if (!*next)
    return text;

  char *plain = ortho_arena_alloc (arena, strlen (text) + 1);

  for (char *end = plain; *text;)
    end += write_plain (ortho_text_read_character (&text, &rules), end);
  return plain;
}

/* Draws the underlines and the like that the codes in @text ask for. @plane is from glyph units. */
static void
add_rules (OrthoBuilder *builder, const OrthoTransform *plane, OrthoFont *font, const char *text,
           const char *plain, double width)
{
  OrthoRules rules = 0;
  double x = 0;

  while (*text)
    {
      OrthoRules shown = rules;
      gsize length = 0;
      char letter[8];

      while (*text && rules == shown)
        length += write_plain (ortho_text_read_character (&text, &rules), letter);

      double end = x + ortho_font_measure (font, plain, length);

      for (OrthoRules rule = ORTHO_RULE_UNDER; rule <= shown && length > 0; rule <<= 1)
        if (shown & rule)
          {
            double y = ortho_rule_level (rule);

            ortho_builder_add_rule (builder, plane, ortho_point (x, y),
                                    ortho_point (MIN (end, width), y));
          }
      plain += length;
      x = end;
    }
}

/* The point of the text, in glyph units, that lies on its anchor. */
static OrthoPoint
aligned_point (const OrthoText *text, const OrthoTextRun *run, const OrthoFont *font, double width)
{
  if (text->horizontal == ORTHO_ALIGN_MIDDLE)
    {
      OrthoBox ink = ortho_text_run_box (run);

      return ortho_point (width / 2, (ink.y0 + ink.y1) / 2);
    }
  return ortho_point (text->horizontal == ORTHO_ALIGN_CENTER  ? width / 2
                      : text->horizontal == ORTHO_ALIGN_RIGHT ? width
                                                              : 0,
                      text->vertical == ORTHO_VALIGN_BOTTOM   ? -ortho_font_get_descent (font)
                      : text->vertical == ORTHO_VALIGN_MIDDLE ? 0.5
                                                              : text->vertical == ORTHO_VALIGN_TOP);
}

/* The author's program stored where the text starts as well as its anchor, which tells how wide
 * it was in the author's font. Returns the factor that gives ours that width. */
static double
fit_to_stored_width (const OrthoText *text, const OrthoTransform *placed, OrthoPoint aligned)
{
  OrthoTransform inverse;

  if (!ortho_transform_invert (placed, &inverse))
    return 1;

  OrthoPoint stored =
      ortho_transform_vector (&inverse, ortho_point_sub (text->anchor, text->position));
  double factor = stored.x / aligned.x;

  return factor > MIN_FIT && factor < MAX_FIT && fabs (stored.y - aligned.y) < 0.25 ? factor : 1;
}

/* From glyph units to the text's own coordinates. */
static OrthoTransform
place_text (const OrthoText *text, const OrthoTextRun *run, const OrthoFont *font, double height,
            double width)
{
  OrthoPoint span = ortho_point_sub (text->anchor, text->position);
  bool is_spanned = text->horizontal == ORTHO_ALIGN_ALIGNED || text->horizontal == ORTHO_ALIGN_FIT;
  double x_scale = height * (text->width_factor != 0 ? text->width_factor : 1);
  OrthoPoint along =
      text->rotation != 0 ? ortho_point_polar (text->rotation, 1) : ortho_point (1, 0);

  if (is_spanned && width > 0 && ortho_point_length (span) > 0)
    {
      double fitted = ortho_point_length (span) / width;

      if (text->horizontal == ORTHO_ALIGN_ALIGNED)
        height *= fitted / fabs (x_scale);
      x_scale = fitted;
      along = ortho_point_scale (ortho_point_unit (span), text->backward ? -1 : 1);
    }

  OrthoPoint forward = ortho_point_scale (along, text->backward ? -1 : 1);
  OrthoTransform placed = { ortho_point_scale (forward, x_scale),
                            ortho_point_scale (ortho_point_perp (along),
                                               text->upside_down ? -height : height),
                            text->position };

  if (text->oblique != 0)
    placed.y_axis = ortho_point_step (placed.y_axis, forward, height * tan (text->oblique));
  if (is_spanned
      || (text->horizontal == ORTHO_ALIGN_LEFT && text->vertical == ORTHO_VALIGN_BASELINE))
    return placed;

  OrthoPoint aligned = aligned_point (text, run, font, width);

  if (ortho_font_is_stand_in (font) && aligned.x > 0)
    placed.x_axis = ortho_point_scale (placed.x_axis, fit_to_stored_width (text, &placed, aligned));
  placed.origin = ortho_point_sub (text->anchor, ortho_transform_vector (&placed, aligned));
  return placed;
}

/* A vertical style sets its characters as MTEXT does, and runs downwards at a rotation of 270°. */
static void
build_vertical (OrthoBuilder *builder, const OrthoText *text, const char *plain, double height)
{
  g_autoptr (GString) escaped = g_string_new (NULL);
  g_auto (OrthoMTextLayout) layout = { 0 };
  OrthoTransform own = ortho_builder_own_plane (builder, text->elevation);
  OrthoTransform placed = ortho_transform_place (text->position, text->rotation + G_PI_2, 1, 1);
  OrthoTransform plane = ortho_transform_compose (&own, &placed);

  for (; *plain; plain++)
    g_string_append_printf (escaped, strchr ("\\{}", *plain) ? "\\%c" : "%c", *plain);
  ortho_mtext_layout_init (&layout,
                           &(OrthoMText){ .entity = text->entity,
                                          .text = escaped->str,
                                          .style = text->style,
                                          .height = height,
                                          .attachment = 2,
                                          .vertical = true },
                           builder->fonts, builder->arena);
  ortho_builder_add_layout (builder, &plane, &layout);
}

void
ortho_build_text (OrthoBuilder *builder, const OrthoText *text)
{
  const char *plain = ortho_plain_text (text->text, builder->arena);

  if (!plain[strspn (plain, " ")])
    return;

  OrthoFont *font = ortho_fonts_get_for_style (builder->fonts, text->style, text->entity.handle);
  double height = ortho_builder_text_height (builder, text->style, text->height);

  if (text->style->vertical && ortho_font_is_stroked (font))
    {
      build_vertical (builder, text, plain, height);
      return;
    }

  OrthoTextRun run = ortho_font_spell (font, plain, strlen (plain), builder->arena);
  double width = run.width - ortho_text_run_trailing_gap (&run);
  OrthoTransform own = ortho_builder_own_plane (builder, text->elevation);

  run.transform = place_text (text, &run, font, height, width);
  run.text = run.caption = plain;
  ortho_builder_add_text (builder, &own, &run);
  if (plain != text->text)
    {
      OrthoTransform plane = ortho_transform_compose (&own, &run.transform);

      add_rules (builder, &plane, font, text->text, plain, width);
    }
}

void
ortho_build_attribute (OrthoBuilder *builder, const OrthoAttribute *attribute, bool in_block)
{
  bool is_definition = attribute->text.entity.type == ORTHO_ENTITY_ATTDEF;
  int mode = builder->drawing->header.attribute_mode;

  if (is_definition && !in_block)
    {
      OrthoText tag = attribute->text;

      tag.text = attribute->tag;
      ortho_build_text (builder, &tag);
    }
  else if ((is_definition && !attribute->constant) || mode == 0
           || (mode == 1 && attribute->invisible))
    return;
  else if (attribute->mtext)
    ortho_build_mtext (builder, attribute->mtext);
  else
    ortho_build_text (builder, &attribute->text);
}

OrthoTextRun
ortho_shape_run (const OrthoGlyph *shape, OrthoArena *arena)
{
  return (OrthoTextRun){ .transform = ORTHO_TRANSFORM_IDENTITY,
                         .glyphs = ortho_arena_copy (arena, &shape, sizeof shape),
                         .text = "",
                         .width = (float) shape->advance,
                         .tracking = 1,
                         .n_glyphs = 1 };
}

static const OrthoGlyph *
find_shape (const OrthoBuilder *builder, const OrthoShape *shape)
{
  const GPtrArray *styles = builder->drawing->tables[ORTHO_TABLE_TEXT_STYLES];
  const OrthoGlyph *glyph = NULL;

  if (shape->style)
    return ortho_fonts_get_shape (builder->fonts, shape->style, shape->name, shape->number);
  for (guint i = 0; i < MIN (styles->len, 4 * ORTHO_MAX_FONTS) && !glyph; i++)
    {
      const OrthoTextStyle *style = styles->pdata[i];

      if (style->is_shape_file)
        glyph = ortho_fonts_get_shape (builder->fonts, style, shape->name, shape->number);
    }
  return glyph;
}

void
ortho_build_shape (OrthoBuilder *builder, const OrthoShape *shape)
{
  const OrthoGlyph *glyph = find_shape (builder, shape);
  OrthoTransform own = ortho_builder_own_plane (builder, shape->position.z);
  OrthoTransform placed = ortho_transform_place (ortho_vector_xy (shape->position), shape->rotation,
                                                 shape->size, shape->size);

  if (!glyph)
    {
      ortho_report_add (builder->report, ORTHO_REMARK_MISSING, shape->entity.handle,
                        _ ("SHAPE is left out, because its shape file was not found"));
      return;
    }
  placed.y_axis = ortho_point_step (placed.y_axis, placed.x_axis, tan (shape->oblique));
  placed.x_axis =
      ortho_point_scale (placed.x_axis, shape->width_factor != 0 ? shape->width_factor : 1);

  OrthoTransform plane = ortho_transform_compose (&own, &placed);

  for (guint i = 0; i < glyph->n_curves; i++)
    ortho_builder_add_curve (builder, &plane, &glyph->curves[i]);
}
