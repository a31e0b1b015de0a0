#include "ortho-dim-variables.h"

#include "ortho-links-private.h"

typedef enum
{
  REAL,
  INTEGER,
  COLOR,
  STRING,
  STYLE,
  LINETYPE,
  BLOCK
} Kind;

#define VARIABLE(field, kind)                                                                      \
  {                                                                                                \
#field, offsetof(OrthoDimStyle, field), kind                                                   \
  }

/* R13 and R14 keep the unit format and the style of fractions in one variable. */
#define DIMUNIT 270

/* By group code. */
static const struct
{
  const char *name;
  guint16 offset;
  Kind kind;
} variables[] = {
  [3] = VARIABLE (post, STRING),      [4] = VARIABLE (apost, STRING),
  [5] = VARIABLE (blk, BLOCK),        [6] = VARIABLE (blk1, BLOCK),
  [7] = VARIABLE (blk2, BLOCK),       [40] = VARIABLE (scale, REAL),
  [41] = VARIABLE (asz, REAL),        [42] = VARIABLE (exo, REAL),
  [43] = VARIABLE (dli, REAL),        [44] = VARIABLE (exe, REAL),
  [45] = VARIABLE (rnd, REAL),        [46] = VARIABLE (dle, REAL),
  [47] = VARIABLE (tp, REAL),         [48] = VARIABLE (tm, REAL),
  [49] = VARIABLE (fxl, REAL),        [50] = VARIABLE (jogang, REAL),
  [69] = VARIABLE (tfill, INTEGER),   [70] = VARIABLE (tfillclr, COLOR),
  [71] = VARIABLE (tol, INTEGER),     [72] = VARIABLE (lim, INTEGER),
  [73] = VARIABLE (tih, INTEGER),     [74] = VARIABLE (toh, INTEGER),
  [75] = VARIABLE (se1, INTEGER),     [76] = VARIABLE (se2, INTEGER),
  [77] = VARIABLE (tad, INTEGER),     [78] = VARIABLE (zin, INTEGER),
  [79] = VARIABLE (azin, INTEGER),    [90] = VARIABLE (arcsym, INTEGER),
  [140] = VARIABLE (txt, REAL),       [141] = VARIABLE (cen, REAL),
  [142] = VARIABLE (tsz, REAL),       [143] = VARIABLE (altf, REAL),
  [144] = VARIABLE (lfac, REAL),      [145] = VARIABLE (tvp, REAL),
  [146] = VARIABLE (tfac, REAL),      [147] = VARIABLE (gap, REAL),
  [148] = VARIABLE (altrnd, REAL),    [170] = VARIABLE (alt, INTEGER),
  [171] = VARIABLE (altd, INTEGER),   [172] = VARIABLE (tofl, INTEGER),
  [173] = VARIABLE (sah, INTEGER),    [174] = VARIABLE (tix, INTEGER),
  [175] = VARIABLE (soxd, INTEGER),   [176] = VARIABLE (clrd, COLOR),
  [177] = VARIABLE (clre, COLOR),     [178] = VARIABLE (clrt, COLOR),
  [179] = VARIABLE (adec, INTEGER),   [271] = VARIABLE (dec, INTEGER),
  [272] = VARIABLE (tdec, INTEGER),   [273] = VARIABLE (altu, INTEGER),
  [274] = VARIABLE (alttd, INTEGER),  [275] = VARIABLE (aunit, INTEGER),
  [276] = VARIABLE (frac, INTEGER),   [277] = VARIABLE (lunit, INTEGER),
  [278] = VARIABLE (dsep, INTEGER),   [279] = VARIABLE (tmove, INTEGER),
  [280] = VARIABLE (just, INTEGER),   [281] = VARIABLE (sd1, INTEGER),
  [282] = VARIABLE (sd2, INTEGER),    [283] = VARIABLE (tolj, INTEGER),
  [284] = VARIABLE (tzin, INTEGER),   [285] = VARIABLE (altz, INTEGER),
  [286] = VARIABLE (alttz, INTEGER),  [289] = VARIABLE (atfit, INTEGER),
  [290] = VARIABLE (fxlon, INTEGER),  [340] = VARIABLE (txsty, STYLE),
  [341] = VARIABLE (ldrblk, BLOCK),   [342] = VARIABLE (blk, BLOCK),
  [343] = VARIABLE (blk1, BLOCK),     [344] = VARIABLE (blk2, BLOCK),
  [345] = VARIABLE (ltype, LINETYPE), [346] = VARIABLE (ltex1, LINETYPE),
  [347] = VARIABLE (ltex2, LINETYPE), [371] = VARIABLE (lwd, INTEGER),
  [372] = VARIABLE (lwe, INTEGER),
};

int
ortho_dim_variable_code (const char *name)
{
  if (g_ascii_strncasecmp (name, "$DIM", 4) != 0)
    return 0;
  if (g_ascii_strcasecmp (name + 4, "unit") == 0)
    return DIMUNIT;
  for (guint code = 0; code < G_N_ELEMENTS (variables); code++)
    if (variables[code].name && g_ascii_strcasecmp (name + 4, variables[code].name) == 0)
      return code;
  return 0;
}

static void
set_record (OrthoLinks *self, OrthoTable table, const OrthoTag *tag, gconstpointer *field)
{
  if (tag->text && *tag->text)
    {
      *field = ortho_drawing_ensure (self->drawing, table, tag->text);
      return;
    }
  if (table != ORTHO_TABLE_TEXT_STYLES)
    *field = NULL;
  ortho_links_refer (self, table, tag->handle, field);
}

void
ortho_links_set_dim_variable (OrthoLinks *self, OrthoDimStyle *style, const OrthoTag *tag)
{
  int integer = ortho_tag_integer (tag);
  gpointer field;

  if (tag->code == DIMUNIT && integer >= 1 && integer <= 8)
    {
      style->lunit = integer > 5 ? integer - 2 : integer;
      if (integer == 6 || integer == 7)
        style->frac = 2;
    }
  if ((guint) tag->code >= G_N_ELEMENTS (variables) || !variables[tag->code].name)
    return;

  field = G_STRUCT_MEMBER_P (style, variables[tag->code].offset);
  switch (variables[tag->code].kind)
    {
    case REAL:
      if (isfinite (tag->number))
        *(double *) field = tag->number;
      break;
    case INTEGER:
      *(int *) field = integer;
      break;
    case COLOR:
      *(OrthoColor *) field = ortho_color_from_index (integer);
      break;
    case STRING:
      *(const char **) field = ortho_links_keep_string (self, tag->text ? tag->text : "");
      break;
    case STYLE:
      set_record (self, ORTHO_TABLE_TEXT_STYLES, tag, field);
      break;
    case LINETYPE:
      set_record (self, ORTHO_TABLE_LINETYPES, tag, field);
      break;
    case BLOCK:
      set_record (self, ORTHO_TABLE_BLOCKS, tag, field);
      break;
    }
}
