/* Text in the overlay: strings as quads of the atlas, the grid's annotations, and labels. */
#include "ortho-grid-annotations.h"
#include "ortho-overlay-private.h"

/* Pixels. */
#define ANNOTATION_SIZE 11
#define LABEL_SIZE 12
#define PLATE_PADDING ((OrthoPoint){ 6, 3 })
#define PLATE_RADIUS 5

/* Shaping takes some 50 µs a string, so a screenful of new labels appears over a few frames. */
#define MAX_SHAPED_IN_A_FRAME 64

/* Pixels for each texel. Digits are made a whole number of device pixels high, which keeps
 * their tops and feet crisp without hinting. */
static double
text_scale (OrthoOverlay *self, const OrthoTextLook *look)
{
  double digit =
      ortho_captions_get_digit_height (self->captions[look->bold]) * self->cell.device_scale;

  return MAX (round (digit * look->size / ORTHO_ATLAS_EM), 1) / digit;
}

OrthoPoint
ortho_overlay_measure_text (OrthoOverlay *self, const char *text, const OrthoTextLook *look)
{
  OrthoPoint size = ortho_point_scale (ortho_captions_get (self->captions[look->bold], text)->size,
                                       text_scale (self, look));

  return ortho_point (ceil (size.x), ceil (size.y));
}

static const OrthoAtlasGlyph *
get_glyph (OrthoOverlay *self, const OrthoCaptionGlyph *wanted)
{
  const OrthoAtlasGlyph *glyph = ortho_atlas_get (self->atlas, wanted->font, wanted->index);

  if (glyph)
    return glyph;
  ortho_overlay_flush (self);
  ortho_atlas_clear (self->atlas);
  return ortho_atlas_get (self->atlas, wanted->font, wanted->index);
}

/* @origin is in device pixels, and @scale gives those for each texel. The quad is made smaller
 * by @trim texels on each side. */
static OrthoQuadSpec
glyph_quad (const OrthoAtlasGlyph *glyph, OrthoPoint origin, double scale, double trim)
{
  OrthoBox box = ortho_box_grow (glyph->box, -trim);
  OrthoQuadSpec quad = { .inner =
                             ortho_box_grow (glyph->texture, -trim * ortho_box_span (glyph->texture)
                                                                 / ortho_box_span (glyph->box)) };

  for (guint i = 0; i < 4; i++)
    quad.corners[i] = ortho_point_step (origin, ortho_box_corner (box, i), scale);
  return quad;
}

static void
add_glyph (OrthoOverlay *self, const OrthoAtlasGlyph *glyph, OrthoPoint origin, double scale,
           const OrthoTextLook *look)
{
  /* The field runs from 0 to 1 over this many device pixels. */
  double range = 2 * ORTHO_ATLAS_SPREAD * scale;
  OrthoQuadSpec quad =
      glyph_quad (glyph, origin, scale, MAX (ORTHO_ATLAS_SPREAD - 2 - 0.5 / scale, 0));

  /* A little over half covered on the outline: filtering thins small text. */
  quad.color = look->color;
  quad.parameters[0] = range;
  quad.parameters[1] = 0.58 - range / 2;
  ortho_batches_add (self->batches, ORTHO_BATCH_GLYPHS, &quad);
  if (!look->halo)
    return;

  /* It fades over its last logical pixel, and ends where the quad does. */
  quad = glyph_quad (glyph, origin, scale, 0);
  quad.color = look->halo;
  quad.parameters[0] = range / self->cell.device_scale;
  quad.parameters[1] = -quad.parameters[0] / (2 * ORTHO_ATLAS_SPREAD);
  ortho_batches_add (self->batches, ORTHO_BATCH_HALOS, &quad);
}

void
ortho_overlay_pixel_text (OrthoOverlay *self, OrthoPoint top_left, const char *text,
                          const OrthoTextLook *look)
{
  double scale = text_scale (self, look) * self->cell.device_scale;
  const GArray *glyphs = ortho_captions_get (self->captions[look->bold], text)->glyphs;
  OrthoPoint corner =
      ortho_point_scale (ortho_overlay_snap (self, top_left), self->cell.device_scale);

  for (guint i = 0; i < glyphs->len; i++)
    {
      const OrthoCaptionGlyph *placed = &g_array_index (glyphs, OrthoCaptionGlyph, i);
      const OrthoAtlasGlyph *glyph = get_glyph (self, placed);
      OrthoPoint origin = { corner.x + placed->x * scale,
                            corner.y + round (placed->baseline * scale) - placed->rise * scale };

      if (!ortho_box_is_empty (glyph->box))
        add_glyph (self, glyph, origin, scale, look);
    }
}

void
ortho_overlay_reserve (OrthoOverlay *self, OrthoBox box)
{
  ortho_occupancy_take (self->taken, box);
}

void
ortho_overlay_label (OrthoOverlay *self, const OrthoLabel *label)
{
  OrthoLabel copy = *label;

  copy.text = g_string_chunk_insert (self->texts, label->text);
  g_array_append_val (self->labels, copy);
}

void
ortho_overlay_labels (OrthoOverlay *self, const OrthoLabel *labels, guint count)
{
  OrthoLabelList list = { labels, count };

  if (count > 0)
    g_array_append_val (self->label_lists, list);
}

static OrthoTextLook
annotation_look (const OrthoOverlay *self)
{
  return (OrthoTextLook){ self->palette.dim_text, self->palette.background, ANNOTATION_SIZE };
}

static OrthoPoint
measure_annotation (const char *text, gpointer data)
{
  OrthoTextLook look = annotation_look (data);

  return ortho_overlay_measure_text (data, text, &look);
}

static void
draw_annotations (OrthoOverlay *self)
{
  g_autoptr (GArray) annotations =
      ortho_grid_annotate (&self->cell.camera, self->taken, measure_annotation, self);
  OrthoTextLook look = annotation_look (self);

  for (guint i = 0; i < annotations->len; i++)
    {
      const OrthoGridAnnotation *annotation = &g_array_index (annotations, OrthoGridAnnotation, i);

      ortho_overlay_pixel_text (self, ortho_box_corner (annotation->box, 0), annotation->text,
                                &look);
    }
}

static bool
measure_label (const OrthoLabel *label, OrthoPoint *size, gpointer data)
{
  OrthoOverlay *self = data;

  if (!self->cell.at_once && !ortho_captions_find (self->captions[false], label->text)
      && self->n_shaped++ >= MAX_SHAPED_IN_A_FRAME)
    {
      self->complete = false;
      return false;
    }
  *size = ortho_overlay_measure_text (self, label->text, &(OrthoTextLook){ .size = LABEL_SIZE });
  if (label->filled)
    *size = ortho_point_step (*size, PLATE_PADDING, 2);
  return true;
}

static void
draw_leader (OrthoOverlay *self, const OrthoPlacedLabel *placed, OrthoRgba color)
{
  OrthoBox box = ortho_box_grow (placed->box, placed->label->filled ? -2 : 1);
  OrthoPoint nearest = { CLAMP (placed->anchor.x, box.x0, box.x1),
                         CLAMP (placed->anchor.y, box.y0, box.y1) };

  self->shape_batch = ORTHO_BATCH_LEADERS;
  ortho_overlay_pixel_line (self, placed->anchor, nearest,
                            (OrthoPen){ ortho_rgba_with_alpha (color, 0.8), 1 });
  ortho_overlay_pixel_marker (self, placed->anchor, ORTHO_MARKER_DOT, 4, color);
  self->shape_batch = ORTHO_BATCH_SHAPES;
}

static void
draw_label (OrthoOverlay *self, const OrthoPlacedLabel *placed)
{
  OrthoTextLook look = { placed->label->color ? placed->label->color : self->palette.text,
                         self->palette.background, LABEL_SIZE };
  OrthoPoint corner = ortho_box_corner (placed->box, 0);

  if (placed->has_leader)
    draw_leader (self, placed, look.color);
  if (placed->label->filled)
    {
      ortho_overlay_pixel_box (self, placed->box, PLATE_RADIUS, look.color, (OrthoPen){ 0 });
      look = (OrthoTextLook){ ortho_rgba_is_dark (look.color) ? 0xffffffff : 0xff101318, 0,
                              LABEL_SIZE };
      corner = ortho_point_add (corner, PLATE_PADDING);
    }
  ortho_overlay_pixel_text (self, corner, placed->label->text, &look);
}

void
ortho_overlay_draw_labels (OrthoOverlay *self)
{
  if (self->cell.annotate_grid)
    draw_annotations (self);
  ortho_overlay_labels (self, (const OrthoLabel *) self->labels->data, self->labels->len);

  const GArray *array = ortho_label_placer_place (
      self->cell.placer, &self->cell.camera, (const OrthoLabelList *) self->label_lists->data,
      self->label_lists->len, self->taken, measure_label, self);
  const OrthoPlacedLabel *placed = (const OrthoPlacedLabel *) array->data;

  for (guint i = 0; i < array->len; i++)
    draw_label (self, &placed[i]);

  g_array_set_size (self->label_lists, 0);
  g_array_set_size (self->labels, 0);
  g_string_chunk_clear (self->texts);
}
