/* ortho-build-dashes.c: a linetype with its texts and shapes. */
#include "ortho-lettering.h"

#include <glib/gi18n-lib.h>

/* False if its shape is not to be found, or it has nothing to show. */
static bool
lay_out_ornament (const OrthoLinetype *linetype, const OrthoLinetypeElement *element,
                  OrthoFonts *fonts, OrthoReport *report, OrthoArena *arena, OrthoTextRun *run)
{
  const OrthoTextStyle *style = element->style;
  double height = element->scale != 0 ? element->scale : 1, width_factor = 1, slant = 0;

  if (element->text)
    {
      const char *plain = ortho_plain_text (element->text, arena);

      *run = ortho_font_spell (ortho_fonts_get_for_style (fonts, style, linetype->record.handle),
                               plain, strlen (plain), arena);
      run->text = plain;
      height *= style->height > 0 ? style->height : 1;
      width_factor = style->width_factor > 0 ? style->width_factor : 1;
      slant = tan (style->oblique);
    }
  else
    {
      const OrthoGlyph *shape = ortho_fonts_get_shape (fonts, style, "", element->shape);

      if (!shape)
        {
          ortho_report_add (
              report, ORTHO_REMARK_MISSING, linetype->record.handle,
              _ ("The linetype “%s” is drawn without its shapes, because their file was not found"),
              linetype->record.name);
          return false;
        }
      *run = ortho_shape_run (shape, arena);
    }

  OrthoTransform placed =
      ortho_transform_place (element->offset, element->rotation, height, height);

  run->transform =
      ortho_transform_compose (&placed, &(OrthoTransform){ { width_factor, 0 }, { slant, 1 } });

  OrthoBox ink = ortho_text_run_box (run);

  return !ortho_box_is_empty (ink) && ortho_point_is_finite (run->transform.x_axis)
         && ortho_point_is_finite (run->transform.y_axis)
         && ortho_point_is_finite (run->transform.origin)
         && ortho_box_encloses (ORTHO_BOX_ALL, ortho_transform_box (&run->transform, ink));
}

OrthoDashes
ortho_build_dashes (const OrthoLinetype *linetype, OrthoFonts *fonts, OrthoReport *report,
                    OrthoArena *arena)
{
  double *lengths = ortho_arena_new (arena, double, linetype->n_elements);
  g_autoptr (GArray) ornaments = g_array_new (FALSE, FALSE, sizeof (OrthoOrnament));
  double at = 0;
  bool has_gap = false;

  for (guint i = 0; i < linetype->n_elements; i++)
    {
      const OrthoLinetypeElement *element = &linetype->elements[i];

      lengths[i] = element->length;
      at += fabs (element->length);
      has_gap = has_gap || element->length < 0;

      OrthoOrnament ornament = { .at = at, .upright = element->absolute_rotation };

      if (element->style
          && lay_out_ornament (linetype, element, fonts, report, arena, &ornament.run))
        g_array_append_val (ornaments, ornament);
    }
  if (!(at > 0 && at < ORTHO_FAR) || (!has_gap && ornaments->len == 0))
    return (OrthoDashes){ 0 };
  return (OrthoDashes){
    lengths, ortho_arena_copy (arena, ornaments->data, ornaments->len * sizeof (OrthoOrnament)),
    linetype->n_elements, ornaments->len
  };
}
