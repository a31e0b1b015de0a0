#include "ortho-coordinates.h"

#define NUMBER(POINT) "([-+−]?(?:[0-9]+(?:" POINT "[0-9]+|\\.)?|\\.[0-9]+)(?:e[-+]?[0-9]+)?)"
#define PAIR(POINT, SEPARATOR)                                                                     \
  "^[\\s(]*(?:x[\\s:=]*)?" NUMBER (POINT) SEPARATOR "(?:y[\\s:=]*)?" NUMBER (POINT) "[\\s)]*$"

static double
fetch_number (const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);
  g_autoptr (GString) number = g_string_new (digits);

  g_string_replace (number, "−", "-", 1);
  g_string_replace (number, ",", ".", 1);
  return g_ascii_strtod (number->str, NULL);
}

bool
ortho_parse_coordinates (const char *text, OrthoPoint *point)
{
  static const char *const patterns[] = {
    PAIR ("\\.", "\\s*,\\s*"),
    PAIR ("[.,]", "(?:\\s*;\\s*|,?\\s+)"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autofree char *plain = g_utf8_normalize (text, -1, G_NORMALIZE_ALL); /* full-width forms */
      g_autoptr (GRegex) regex = g_regex_new (patterns[i], G_REGEX_CASELESS, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;

      if (plain && g_regex_match (regex, plain, 0, &match))
        {
          *point = ortho_point (fetch_number (match, 1), fetch_number (match, 2));
          return ortho_point_is_finite (*point);
        }
    }
  return false;
}
