/* ortho-extended-data.c: the meaning of the data that applications attach to objects. */
#include "ortho-links-private.h"

#define FONT_ITALIC 0x01000000
#define FONT_BOLD 0x02000000

typedef struct
{
  const OrthoTag *next, *end;
} Span;

static bool
has_text (const OrthoTag *tag, int code, const char *text)
{
  return tag->code == code && tag->text && g_ascii_strcasecmp (tag->text, text) == 0;
}

/* What follows the tag with @code and @text, up to the next application. Empty if there is none. */
static Span
span_after (Span all, int code, const char *text)
{
  const OrthoTag *end;

  while (all.next < all.end && !has_text (all.next++, code, text))
    continue;
  for (end = all.next; end < all.end && end->code != 1001; end++)
    continue;
  return (Span){ all.next, end };
}

static const OrthoTag *
find_tag (Span span, int code)
{
  for (; span.next < span.end; span.next++)
    if (span.next->code == code)
      return span.next;
  return NULL;
}

static void
append_number (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE], *end = digits + sizeof digits, *first = end;

  /* Nearly all are small counts and codes, for which printf would take most of the reading time. */
  if (number >= 0 && number <= G_MAXUINT32 && number == floor (number))
    {
      for (guint32 rest = number; first == end || rest; rest /= 10)
        *--first = '0' + rest % 10;
      g_string_append_len (text, first, end - first);
    }
  else
    g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.12g", number));
}

static guint32
describe (OrthoDrawing *drawing, Span all)
{
  g_autoptr (GString) text = g_string_sized_new (256);

  for (const OrthoTag *tag = all.next; tag < all.end; tag++)
    {
      if (tag->code == 1002 || tag->code == 1004)
        continue;
      if (tag->code >= 1020 && tag->code < 1040)
        g_string_append (text, ", ");
      else if (text->len > 0)
        g_string_append (text, tag->code == 1001 ? "\n" : "\n  ");

      if (tag->text)
        g_string_append (text, tag->text);
      else if (tag->code == 1005)
        g_string_append_printf (text, "%" G_GINT64_MODIFIER "X", tag->handle);
      else
        append_number (text, tag->number);
    }
  return text->len ? ortho_drawing_add_extended_data (drawing, text->str) : 0;
}

/* Between braces, each variable's group code and then its value. */
static void
read_dim_overrides (OrthoLinks *self, const OrthoDimStyle **style, Span acad)
{
  Span list = span_after (span_after (acad, 1000, "DSTYLE"), 1002, "{");
  g_autoptr (GArray) overrides = NULL;

  if (list.next == list.end)
    return;
  overrides = g_array_new (FALSE, FALSE, sizeof (OrthoTag));
  for (; list.end - list.next >= 2 && list.next->code == 1070; list.next += 2)
    {
      OrthoTag value = list.next[1];

      value.code = ortho_tag_integer (list.next);
      g_array_append_val (overrides, value);
    }
  ortho_links_add_dim_overrides (self, style, (OrthoTag *) overrides->data, overrides->len);
}

/* Before 2018 each column is an entity of its own, so only their width matters. */
static void
read_columns (OrthoMText *mtext, Span acad)
{
  Span list = span_after (acad, 1000, "ACAD_MTEXT_COLUMN_INFO_BEGIN");

  for (; list.end - list.next >= 2 && list.next->code == 1070 && list.next->number != 50;
       list.next += 2)
    if (list.next->number == 48 && list.next[1].number > 0 && !mtext->columns)
      mtext->width = list.next[1].number;
}

static void
read_r12_view (OrthoLinks *self, OrthoViewport *viewport, Span acad)
{
  Span list = span_after (acad, 1000, "MVIEW");
  double values[18] = { 0 }; /* the version, then the view's numbers in a fixed order */
  guint count = 0;

  for (; list.next < list.end; list.next++)
    if (list.next->code == 1003 && list.next->text)
      {
        OrthoLayerChange change = { .viewport = viewport, .override = ORTHO_LAYER_UNCHANGED };

        change.override.layer =
            ortho_drawing_ensure (self->drawing, ORTHO_TABLE_LAYERS, list.next->text);
        change.override.frozen = true;
        ortho_links_add_layer_change (self, &change);
      }
    else if (list.next->code >= 1010 && count < G_N_ELEMENTS (values))
      values[count++] = list.next->number;

  if (count < G_N_ELEMENTS (values))
    return;
  viewport->view_target = (OrthoVector){ values[1], values[2], values[3] };
  viewport->view_direction = (OrthoVector){ values[4], values[5], values[6] };
  viewport->twist = values[7] * ORTHO_DEGREE;
  viewport->view_height = values[8];
  viewport->view_center = ortho_point (values[9], values[10]);
  viewport->perspective = fmod (values[14], 2) == 1;
}

void
ortho_links_add_entity_data (OrthoLinks *self, OrthoEntity *entity, const OrthoTag *tags,
                             guint count)
{
  Span all, acad;
  const OrthoTag *tag;

  if (count == 0)
    return;
  all = (Span){ tags, tags + count };
  acad = span_after (all, 1001, "ACAD");
  entity->extended_data = describe (self->drawing, all);

  switch (entity->type)
    {
    case ORTHO_ENTITY_DIMENSION:
      read_dim_overrides (self, &((OrthoDimension *) entity)->style, acad);
      break;
    case ORTHO_ENTITY_LEADER:
      read_dim_overrides (self, &((OrthoLeader *) entity)->style, acad);
      break;
    case ORTHO_ENTITY_TOLERANCE:
      read_dim_overrides (self, &((OrthoTolerance *) entity)->style, acad);
      break;
    case ORTHO_ENTITY_MTEXT:
      read_columns ((OrthoMText *) entity, acad);
      break;
    case ORTHO_ENTITY_VIEWPORT:
      read_r12_view (self, (OrthoViewport *) entity, acad);
      break;
    case ORTHO_ENTITY_HATCH:
      if ((tag = find_tag (span_after (all, 1001, "HATCHBACKGROUNDCOLOR"), 1071)))
        ((OrthoHatch *) entity)->fill_color = ortho_color_from_packed (ortho_tag_integer (tag));
      break;
    default:
      break;
    }
}

static void
read_block_data (OrthoLinks *self, OrthoBlock *block, Span all)
{
  const OrthoTag *origin = find_tag (span_after (all, 1001, "AcDbBlockRepBTag"), 1005);
  const OrthoTag *name = find_tag (span_after (all, 1001, "AcDbDynamicBlockTrueName2"), 1000);

  if (origin)
    ortho_links_refer (self, ORTHO_TABLE_BLOCKS, origin->handle, &block->dynamic);

  /* Saved for a version without dynamic blocks, such a block is made anonymous. */
  if (!name)
    name = find_tag (span_after (all, 1001, "AcDbDynamicBlockTrueName"), 1000);
  if (!origin && block->record.name[0] == '*' && name && name->text && name->text[0]
      && name->text[0] != '*')
    block->record.name = ortho_links_keep_string (self, name->text);
}

void
ortho_links_add_record_data (OrthoLinks *self, OrthoTable table, gpointer record,
                             const OrthoTag *tags, guint count)
{
  Span all;
  const OrthoTag *tag;

  if (count == 0)
    return;
  all = (Span){ tags, tags + count };

  if (table == ORTHO_TABLE_TEXT_STYLES)
    {
      OrthoTextStyle *style = record;
      Span acad = span_after (all, 1001, "ACAD");

      if ((tag = find_tag (acad, 1000)) && tag->text)
        style->family = ortho_links_keep_string (self, tag->text);
      if ((tag = find_tag (acad, 1071)))
        {
          style->italic = ortho_tag_integer (tag) & FONT_ITALIC;
          style->bold = ortho_tag_integer (tag) & FONT_BOLD;
        }
    }
  else if (table == ORTHO_TABLE_LAYERS
           && (tag = find_tag (span_after (all, 1001, "AcCmTransparency"), 1071)))
    {
      gint16 opacity = ortho_opacity_from_packed (ortho_tag_integer (tag));

      ((OrthoLayer *) record)->opacity = opacity < 0 ? 255 : opacity;
    }
  else if (table == ORTHO_TABLE_BLOCKS)
    read_block_data (self, record, all);
}
