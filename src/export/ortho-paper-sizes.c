#include "ortho-paper-sizes.h"

#include <glib/gi18n-lib.h>

#include "ortho-units.h"

#define INCH 25.4

const OrthoPaper ortho_papers[] = {
  { "A5", { 148, 210 } },
  { "A4", { 210, 297 } },
  { "A3", { 297, 420 } },
  { "A2", { 420, 594 } },
  { "A1", { 594, 841 } },
  { "A0", { 841, 1189 } },
  { "Letter", { 8.5 * INCH, 11 * INCH } },
  { "Legal", { 8.5 * INCH, 14 * INCH } },
  { "Tabloid", { 11 * INCH, 17 * INCH } },
  { "ANSI C", { 17 * INCH, 22 * INCH } },
  { "ANSI D", { 22 * INCH, 34 * INCH } },
  { "ANSI E", { 34 * INCH, 44 * INCH } },
  { "ARCH A", { 9 * INCH, 12 * INCH } },
  { "ARCH B", { 12 * INCH, 18 * INCH } },
  { "ARCH C", { 18 * INCH, 24 * INCH } },
  { "ARCH D", { 24 * INCH, 36 * INCH } },
  { "ARCH E1", { 30 * INCH, 42 * INCH } },
  { "ARCH E", { 36 * INCH, 48 * INCH } },
};
const guint ortho_n_papers = G_N_ELEMENTS (ortho_papers);

/* Two positive numbers with one of @dividers between them. */
static bool
parse_pair (const char *text, const char *dividers, OrthoPoint *pair)
{
  g_auto (GStrv) parts = g_strsplit_set (text, dividers, 0);
  double values[2];

  if (g_strv_length (parts) != 2)
    return false;
  for (guint i = 0; i < 2; i++)
    {
      char *end;

      values[i] = g_ascii_strtod (g_strstrip (parts[i]), &end);
      if (*end || !isnormal (values[i]) || values[i] < 0)
        return false;
    }
  *pair = ortho_point (values[0], values[1]);
  return true;
}

bool
ortho_paper_parse (const char *text, OrthoPoint *size, GError **error)
{
  g_autofree char *spaced = g_strdelimit (g_strdup (text), "-_", ' ');
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < ortho_n_papers; i++)
    {
      if (g_ascii_strcasecmp (spaced, ortho_papers[i].name) == 0)
        {
          *size = ortho_papers[i].size;
          return true;
        }
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", ortho_papers[i].name);
    }
  if (parse_pair (text, "xX", size) && MIN (size->x, size->y) >= ORTHO_MIN_PAPER
      && MAX (size->x, size->y) <= ORTHO_MAX_PAPER)
    return true;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is no paper. Give its sides, from %d to %d mm, such as 600x900, or one "
                  "of %s"),
               text, ORTHO_MIN_PAPER, ORTHO_MAX_PAPER, names->str);
  return false;
}

char *
ortho_paper_describe (OrthoPoint size)
{
  OrthoPoint upright = ortho_point (MIN (size.x, size.y), MAX (size.x, size.y));

  for (guint i = 0; i < ortho_n_papers; i++)
    if (ortho_point_distance (upright, ortho_papers[i].size) < 1.5)
      return g_strdup (ortho_papers[i].name);
  return g_strdup_printf (_ ("%.0f × %.0f mm"), size.x, size.y);
}

static bool
parse_metres (char *text, double *metres)
{
  OrthoUnits units;

  if (!ortho_length_parse (g_strstrip (text), metres, &units))
    return false;
  *metres *= ortho_units_get_metres (&units);
  return *metres > 0;
}

bool
ortho_scale_parse (const char *text, double *ratio, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "=", 0);
  g_autofree char *pointed = g_strdelimit (g_strdup (text), ",", '.');
  const char *comma = strchr (text, ',');
  OrthoPoint pair;

  /* 1:2,5 has a decimal comma, but nobody can tell what 1:1,000 is. */
  bool in_doubt = comma && strspn (comma + 1, "0123456789") == 3;

  if (!in_doubt
      && (parse_pair (pointed, ":/", &pair)
          || (g_strv_length (sides) == 2 && parse_metres (sides[0], &pair.x)
              && parse_metres (sides[1], &pair.y)))
      && pair.x / pair.y > 1e-12 && pair.x / pair.y < 1e12)
    {
      *ratio = pair.x / pair.y;
      return true;
    }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is no scale. Write one such as 1:1000, 2:1 or 1/4\" = 1'-0\""), text);
  return false;
}

char *
ortho_scale_describe (double ratio)
{
  double larger = MAX (ratio, 1 / ratio);
  g_autofree char *number = g_strdup_printf (larger < 1000 ? "%.4g" : "%.0f", larger);

  return g_strdup_printf (ratio <= 1 ? "1:%s" : "%s:1", number);
}
