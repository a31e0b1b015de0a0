/* The header's variables, and the DIM variables that it shares with dimension styles. They have no
 * names or marks, so each that comes before one of interest has to be stepped over. */
#include "ortho-dwg-decode.h"

#define LINEWEIGHTS_HIDDEN 0x200
#define PLOT_STYLE_BY_HANDLE 3

/* Lists of DIM variables. Each is a letter for its form and its DXF group code, which is left out
 * if it is not needed: b B, c RC, s BS, d BD, t text, k colour, h handle. */
static const char dim_r13[] =
    "b71 b72 b73 b74 b75 b76 b170 b172 b173 b174 b175 c171 c78 b281 b282 c283 c280 c287 b288 "
    "c284 c285 c286 c77 s270 s275 s271 s272 s273 s274 h340 "
    "d40 d41 d42 d43 d44 d45 d46 d47 d48 d140 d141 d142 d143 d144 d145 d146 d147 "
    "t3 t4 t5 t6 t7 k176 k177 k178";

static const struct
{
  OrthoDwgVersion since;
  const char *list;
} dim_2000[] = {
  { ORTHO_DWG_2000, "t3 t4 d40 d41 d42 d43 d44 d45 d46 d47 d48" },
  { ORTHO_DWG_2007, "d49 d50 s69 k70" },
  { ORTHO_DWG_2000, "b71 b72 b73 b74 b75 b76 s77 s78 s79" },
  { ORTHO_DWG_2007, "s90" },
  { ORTHO_DWG_2000, "d140 d141 d142 d143 d144 d145 d146 d147 d148 b170 s171 b172 b173 b174 b175 "
                    "k176 k177 k178 s179 s271 s272 s273 s274 s275 s276 s277 s278 s279 s280 b281 "
                    "b282 s283 s284 s285 s286 b288 s289" },
  { ORTHO_DWG_2007, "b290" },
  { ORTHO_DWG_2010, "b d t d t" },
  { ORTHO_DWG_2000, "h340 h341 h342 h343 h344" },
  { ORTHO_DWG_2007, "h345 h346 h347" },
  { ORTHO_DWG_2000, "s371 s372" },
};

/* A tag cannot hold a true colour. */
static OrthoColor *
color_field (OrthoDimStyle *style, int code)
{
  switch (code)
    {
    case 176:
      return &style->clrd;
    case 177:
      return &style->clre;
    case 178:
      return &style->clrt;
    default:
      return &style->tfillclr;
    }
}

static void
read_dim_list (OrthoDwgObject *object, OrthoDimStyle *style, const char *list)
{
  OrthoDwgBits *in = &object->data;

  while (*list)
    {
      char form = *list++;
      OrthoTag tag = { 0 };

      for (; g_ascii_isdigit (*list); list++)
        tag.code = 10 * tag.code + *list - '0';
      list += *list == ' ';

      switch (form)
        {
        case 'b':
          tag.number = ortho_dwg_b (in);
          break;
        case 'c':
          tag.number = ortho_dwg_rc (in);
          break;
        case 's':
          tag.number = (gint16) ortho_dwg_bs (in);
          break;
        case 'd':
          tag.number = ortho_dwg_bd (in);
          break;
        case 't':
          tag.text = ortho_dwg_text (object);
          break;
        case 'h':
          tag.handle = ortho_dwg_handle (object);
          break;
        default:
          *color_field (style, tag.code) = ortho_dwg_color (object);
          continue;
        }
      ortho_links_set_dim_variable (object->worker->reader->links, style, &tag);
    }
}

void
ortho_dwg_read_dim_variables (OrthoDwgObject *object, OrthoDimStyle *style)
{
  if (object->version < ORTHO_DWG_2000)
    read_dim_list (object, style, dim_r13);
  for (guint i = 0; i < G_N_ELEMENTS (dim_2000); i++)
    if (object->version >= dim_2000[i].since)
      read_dim_list (object, style, dim_2000[i].list);
}

static void
skip_texts (OrthoDwgObject *object, guint count)
{
  for (guint i = 0; i < count; i++)
    ortho_dwg_skip_text (object);
}

/* From the start to PDSIZE. */
static void
read_modes (OrthoDwgObject *object, OrthoHeader *header)
{
  OrthoDwgBits *in = &object->data;
  bool old = object->version < ORTHO_DWG_2000;

  if (object->version >= ORTHO_DWG_2013)
    ortho_dwg_bll (in);
  ortho_dwg_bits_skip (in, "dddd");
  skip_texts (object, 4);
  ortho_dwg_bits_skip (in, old ? "lls" : "ll");
  ortho_dwg_skip_handles (object, object->version < ORTHO_DWG_2004);

  in->at += old ? 6 : 5; /* DIMASO to REGENMODE */
  header->fill = ortho_dwg_b (in);
  in->at += old ? 19 : 14 + (object->version >= ORTHO_DWG_2004); /* QTEXTMODE to PELLIPSE */

  ortho_dwg_bits_skip (in, old ? "sss" : "ss"); /* PROXYGRAPHICS to TREEDEPTH */
  header->length_format = ortho_dwg_bs (in);
  header->length_precision = ortho_dwg_bs (in);
  ortho_dwg_bits_skip (in, old ? "sss" : "ss"); /* AUNITS to OSMODE */
  header->attribute_mode = ortho_dwg_bs (in);
  ortho_dwg_bits_skip (in, old ? "s" : "");
  header->point_mode = ortho_dwg_bs (in);
  ortho_dwg_bits_skip (in, old ? "s" : object->version >= ORTHO_DWG_2004 ? "lll" : "");
  for (guint i = 0; i < 19; i++) /* USERI1 to TEXTQLTY */
    ortho_dwg_bs (in);

  header->linetype_scale = ortho_dwg_bd (in);
  header->text_size = ortho_dwg_bd (in);
  ortho_dwg_bits_skip (in, "ddddd"); /* TRACEWID to ANGBASE */
  header->point_size = ortho_dwg_bd (in);
}

/* From PLINEWID to PSVPSCALE. */
static void
skip_current_settings (OrthoDwgObject *object)
{
  OrthoDwgBits *in = &object->data;

  for (guint i = 0; i < 13; i++)
    ortho_dwg_bd (in);
  ortho_dwg_skip_text (object);                                            /* MENUNAME */
  for (guint i = 0; i < (object->version >= ORTHO_DWG_2004 ? 11 : 8); i++) /* dates and timers */
    ortho_dwg_bl (in);
  ortho_dwg_color (object);
  ortho_dwg_h (in, 0); /* HANDSEED, which lies among the data in every version */
  ortho_dwg_skip_handles (object, object->version >= ORTHO_DWG_2007 ? 6 : 5);
  if (object->version >= ORTHO_DWG_2000)
    ortho_dwg_bd (in);
}

/* The extents, limits and coordinate systems of paper or model space. Returns INSBASE. */
static OrthoVector
read_space (OrthoDwgObject *object)
{
  OrthoDwgBits *in = &object->data;
  OrthoVector base = ortho_dwg_3bd (in);

  ortho_dwg_bits_skip (in, "3322d333");
  ortho_dwg_handle (object);
  if (object->version >= ORTHO_DWG_2000)
    {
      ortho_dwg_handle (object);
      ortho_dwg_bs (in);
      ortho_dwg_handle (object);
      ortho_dwg_bits_skip (in, "333333");
    }
  return base;
}

/* What follows the DIM variables, from 2000 on. */
static void
read_units (OrthoDwgObject *object, OrthoHeader *header)
{
  OrthoDwgBits *in = &object->data;
  OrthoDwgVersion version = object->version;

  ortho_dwg_skip_handles (object, version < ORTHO_DWG_2004 ? 13 : 12); /* tables and dictionaries */
  ortho_dwg_bits_skip (in, "ss");
  skip_texts (object, 2);
  ortho_dwg_skip_handles (object, version < ORTHO_DWG_2004 ? 3 : 5);
  header->show_lineweights = !(ortho_dwg_bl (in) & LINEWEIGHTS_HIDDEN);
  header->units = ortho_dwg_bs (in);
  if (version < ORTHO_DWG_2004)
    return;

  ortho_dwg_skip_handles (object, ortho_dwg_bs (in) == PLOT_STYLE_BY_HANDLE);
  skip_texts (object, 2);
  ortho_dwg_bits_skip (in, "ccc");
  header->clip_frames = ortho_dwg_rc (in);
}

bool
ortho_dwg_read_header_variables (OrthoDwgWorker *worker)
{
  const OrthoDwgFile *file = &worker->reader->file;
  const OrthoDwgSection *template = &file->sections[ORTHO_DWG_SECTION_TEMPLATE];
  OrthoHeader *header = &worker->reader->drawing->header;
  OrthoDwgObject object = { .worker = worker,
                            .arena = &worker->arena,
                            .version = file->version,
                            .has_inline_handles = file->version < ORTHO_DWG_2007 };
  OrthoDwgFrame frame;

  /* MEASUREMENT follows a description. */
  if (template->size >= 4)
    header->metric = template->bytes[template->size - 2];

  if (!ortho_dwg_frame_open_section (&frame, file, ORTHO_DWG_SECTION_VARIABLES))
    return false;
  object.data = frame.data;
  object.handles = frame.handles;
  if (file->version >= ORTHO_DWG_2007)
    object.strings = ortho_dwg_bits_split_strings (&object.data);

  read_modes (&object, header);
  skip_current_settings (&object);
  read_space (&object);
  header->base = read_space (&object);
  ortho_dwg_read_dim_variables (&object, &header->dimensions);
  if (file->version >= ORTHO_DWG_2000)
    read_units (&object, header);
  return !ortho_dwg_failed (&object);
}
