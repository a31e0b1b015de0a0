/* The objects that are neither entities nor records of a table. */
#include "ortho-dwg-decode.h"

#define PAPER_IN_INCHES 0
#define LAYOUT_SCALES_LINETYPES 1

static void
read_plot_settings (OrthoDwgObject *object, OrthoLayout *layout)
{
  OrthoDwgBits *in = &object->data;

  ortho_dwg_skip_text (object); /* the names of the page setup and the printer */
  ortho_dwg_skip_text (object);
  ortho_dwg_bs (in);
  layout->margin_left = ortho_dwg_bd (in);
  layout->margin_bottom = ortho_dwg_bd (in);
  layout->margin_right = ortho_dwg_bd (in);
  layout->margin_top = ortho_dwg_bd (in);
  layout->paper_size = ortho_dwg_2bd (in);
  ortho_dwg_skip_text (object); /* the name of the paper */
  layout->plot_origin = ortho_dwg_2bd (in);
  layout->in_inches = ortho_dwg_bs (in) == PAPER_IN_INCHES;
  layout->quarter_turns = ortho_dwg_bs (in) & 3;
  ortho_dwg_bits_skip (in, "sdddd"); /* the area to plot */
  if (object->version < ORTHO_DWG_2004)
    ortho_dwg_skip_text (object); /* the name of a view */
  layout->paper_units = ortho_dwg_bd (in);
  layout->drawing_units = ortho_dwg_bd (in);
  ortho_dwg_skip_text (object); /* the name of the plot styles */
  ortho_dwg_bits_skip (in, "sddd");

  if (object->version >= ORTHO_DWG_2004) /* shading, the view, and from 2007 on a visual style */
    {
      ortho_dwg_bits_skip (in, "sss");
      ortho_dwg_skip_handles (object, object->version >= ORTHO_DWG_2007 ? 2 : 1);
    }
}

/* From 2004 on a layout lists its viewports, and the first is the view of the sheet itself. */
static void
claim_paper_view (OrthoDwgObject *object)
{
  OrthoDwgBits ahead = object->data;

  ortho_dwg_bits_skip (&ahead, "333ds33"); /* its coordinate system and extents */
  ortho_dwg_skip_handles (object, 3);
  if (ortho_dwg_bl (&ahead) > 0)
    ortho_dwg_slot_claim (ortho_dwg_find (object->worker, ortho_dwg_handle (object)),
                          ORTHO_DWG_CLAIM_PAPER_VIEW);
}

gpointer
ortho_dwg_decode_layout (OrthoDwgObject *object)
{
  OrthoDrawing *drawing = object->worker->reader->drawing;
  OrthoDwgBits *in = &object->data;
  OrthoLayout layout = { 0 }, *added;
  OrthoPoint corner;

  read_plot_settings (object, &layout);
  layout.name = ortho_dwg_text (object);
  layout.tab_order = ortho_dwg_bs (in);
  layout.scale_linetypes_on_paper = ortho_dwg_bs (in) & LAYOUT_SCALES_LINETYPES;
  ortho_dwg_3bd (in); /* its base point */
  corner = ortho_dwg_2rd (in);
  layout.limits = ortho_box_between (corner, ortho_dwg_2rd (in));
  layout.block = ortho_dwg_reference (object, ORTHO_DWG_BLOCK_RECORD);
  if (!layout.block || ortho_dwg_failed (object))
    return NULL;

  if (object->version >= ORTHO_DWG_2004)
    claim_paper_view (object);
  added = ortho_drawing_add_layout (drawing, layout.name, layout.block);
  layout.name = added->name;
  *added = layout;
  return added;
}

gpointer
ortho_dwg_decode_book_color (OrthoDwgObject *object)
{
  OrthoColor color;

  if (object->version < ORTHO_DWG_2004) /* when entities could not refer to one */
    return NULL;
  color = ORTHO_COLOR_RGB | ortho_color_to_rgb (ortho_dwg_color (object));
  return ortho_arena_copy (object->arena, &color, sizeof color);
}

gpointer
ortho_dwg_decode_dictionary (OrthoDwgObject *object)
{
  ortho_links_add_dictionary (object->worker->reader->links, object->handle, object->owner);
  return NULL;
}

gpointer
ortho_dwg_decode_xrecord (OrthoDwgObject *object)
{
  OrthoDwgBits data = ortho_dwg_bits_split (&object->data, ortho_dwg_bl (&object->data));
  guint count = ortho_dwg_read_xrecord_tags (object, data);

  if (count > 0)
    ortho_links_add_xrecord (object->worker->reader->links, object->owner,
                             (OrthoTag *) object->worker->tags->data, count);
  return NULL;
}

gpointer
ortho_dwg_decode_clip (OrthoDwgObject *object)
{
  OrthoDwgBits *in = &object->data;
  guint count = ortho_dwg_bs (in);
  const OrthoPoint *points = ortho_dwg_raw_points (object, count);
  const double *matrices;
  bool enabled;

  ortho_dwg_bits_skip (in, "33"); /* its plane */
  enabled = ortho_dwg_bs (in);
  for (guint i = 0; i < 2; i++) /* the planes in front and behind */
    if (ortho_dwg_bs (in))
      ortho_dwg_bd (in);
  matrices = ortho_dwg_doubles (object, 24);
  if (enabled && !ortho_dwg_failed (object))
    ortho_links_add_clip (object->worker->reader->links, object->handle, object->owner, points,
                          count, matrices, matrices + 12);
  return NULL;
}

gpointer
ortho_dwg_decode_draw_order (OrthoDwgObject *object)
{
  guint count = ortho_dwg_count (object, 8);
  g_autofree OrthoSortEntry *entries = g_new (OrthoSortEntry, count);
  OrthoHandle block = ortho_dwg_handle (object);

  for (guint i = 0; i < count; i++)
    {
      entries[i].sort_key = ortho_dwg_h (&object->data, 0);
      entries[i].entity = ortho_dwg_handle (object);
    }
  if (!ortho_dwg_failed (object))
    ortho_links_add_draw_order (object->worker->reader->links, block, entries, count);
  return NULL;
}

gpointer
ortho_dwg_decode_image_definition (OrthoDwgObject *object)
{
  ortho_dwg_bits_skip (&object->data, "l2"); /* version and size */
  ortho_links_add_image_definition (object->worker->reader->links, object->handle,
                                    ortho_dwg_text (object));
  return NULL;
}

gpointer
ortho_dwg_decode_frame_settings (OrthoDwgObject *object)
{
  OrthoHeader *header = &object->worker->reader->drawing->header;

  if (object->kind == ORTHO_DWG_WIPEOUT_SETTINGS)
    header->wipeout_frames = ortho_dwg_bs (&object->data);
  else
    {
      ortho_dwg_bl (&object->data); /* version */
      header->image_frames = ortho_dwg_bs (&object->data);
    }
  return NULL;
}
