#include "ortho-hershey.h"

#include "ortho-font-resources.h"

#define BEARING 3.0       /* the usual gap on each side of a Hershey glyph */
#define SMALL_HEIGHT 14.0 /* of a letter such as x */
#define TXT_UNIT 3.5      /* txt.shx is drawn on a grid 6 high */

/* In the units of txt.shx, the width of the ink of each ASCII character from the space on.
 * Two more units follow each. */
static const char txt_widths[] = "4024444122441404"
                                 "3244444444013434"
                                 "4444444442444444"
                                 "4444446644424244"
                                 "1444444440341444"
                                 "444444444442024";

static const char *
font_file (const char *name, const char *ending)
{
  g_autofree char *path =
      g_strconcat ("/io/github/orthoscope/Orthoscope/fonts/", name, ending, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (ortho_font_get_resource (), path, 0, NULL);

  /* An uncompressed resource is part of the program, and ends with a zero. */
  return g_bytes_get_data (bytes, NULL);
}

/* A line of a Hershey file has 8 columns of numbers, the left and right edge, and the points.
 * Each coordinate is a letter, counted from R, with y down. " R" lifts the pen. */
static void
draw_hershey (const char *face, guint index, OrthoSketch *sketch)
{
  const char *line = font_file (face, ".jhf");
  OrthoPoint last = { 0 };
  bool down = false;

  for (; index > 0; index--)
    line = strchr (line, '\n') + 1;
  sketch->advance = line[9] - line[8];
  for (const char *pair = line + 10; *pair != '\n'; pair += 2)
    {
      OrthoPoint point = ortho_point (pair[0] - line[8], '[' - pair[1]);

      if (down && *pair != ' ')
        ortho_sketch_draw (sketch, last, point, 0);
      down = *pair != ' ';
      last = point;
    }
}

/* What follows @character on its line of the extras, or NULL. */
static char *
find_extra (gunichar character)
{
  const char *extras = font_file ("extras", ".txt");
  char letter[8] = { 0 }, key[16];

  g_unichar_to_utf8 (character, letter);
  g_snprintf (key, sizeof key, "\n%s ", letter);

  const char *line = character == '#' ? NULL : strstr (extras, key);

  if (!line)
    {
      g_snprintf (key, sizeof key, "\nU+%04X ", character);
      line = strstr (extras, key);
    }
  if (!line)
    return NULL;
  line += strlen (key);
  return g_strndup (line, strcspn (line, "\n"));
}

/* Reads x,y or x,y,third, and returns what follows. */
static const char *
read_numbers (const char *text, OrthoPoint *point, double *third)
{
  char *end;

  point->x = g_ascii_strtod (text, &end);
  point->y = g_ascii_strtod (end + 1, &end);
  *third = *end == ',' ? g_ascii_strtod (end + 1, &end) : 0;
  return end;
}

static bool draw_character (const char *face, gunichar character, OrthoSketch *sketch);

static void
draw_moved (const char *face, gunichar character, const OrthoTransform *transform,
            OrthoSketch *sketch)
{
  g_auto (OrthoSketch) part = { 0 };

  draw_character (face, character, &part);
  ortho_sketch_transform (&part, 0, transform);
  for (guint i = 1; i < part.count; i++)
    if (!part.vertices[i].starts)
      ortho_sketch_draw (sketch, part.vertices[i - 1].point, part.vertices[i].point,
                         part.vertices[i - 1].bulge);
}

static void
draw_part (const char *face, const char *part, OrthoSketch *sketch)
{
  const char *second = g_utf8_next_char (part);
  OrthoPoint point;
  double third;

  if (*second == '@')
    {
      read_numbers (second + 1, &point, &third);

      OrthoTransform transform = ortho_transform_place (point, 0, third, third);

      draw_moved (face, g_utf8_get_char (part), &transform, sketch);
      return;
    }
  for (part = read_numbers (part, &point, &third); *part;)
    {
      OrthoPoint from = point;
      double bulge = third;

      part = read_numbers (part, &point, &third);
      ortho_sketch_draw (sketch, from, point, bulge);
    }
}

static void
draw_extra (const char *face, const char *definition, OrthoSketch *sketch)
{
  if (*definition == '=' || *definition == '<')
    {
      draw_character (face, g_utf8_get_char (definition + 1), sketch);
      if (*definition == '<')
        {
          const OrthoTransform small = { { 0.82, 0 }, { 0, SMALL_HEIGHT / ORTHO_HERSHEY_HEIGHT } };

          ortho_sketch_transform (sketch, 0, &small);
          sketch->advance *= small.x_axis.x;
        }
      return;
    }

  char *rest;

  sketch->advance = g_ascii_strtod (definition, &rest);

  g_auto (GStrv) parts = g_strsplit (rest + 1, " | ", -1);

  for (char **part = parts; *part; part++)
    draw_part (face, *part, sketch);
}

static bool
draw_character (const char *face, gunichar character, OrthoSketch *sketch)
{
  g_autofree char *extra = find_extra (character);
  gunichar small = g_unichar_tolower (character);

  if (extra)
    draw_extra (face, extra, sketch);
  else if (character >= ' ' && character <= '~')
    draw_hershey (face, character - ' ', sketch);
  else if (character >= 0x391 && small >= 0x3B1 && small <= 0x3C9)
    /* Greek is in its own alphabet's order, where Unicode has a final sigma too. */
    draw_hershey ("greeks",
                  (small == character ? 'a' : 'A') - ' ' + small - 0x3B1 - (small > 0x3C2), sketch);
  else
    return false;
  return true;
}

static void
fit_to_txt (gunichar character, bool monospaced, OrthoSketch *sketch)
{
  OrthoBox box = ortho_sketch_box (sketch);
  double natural = sketch->count ? box.x1 - box.x0 : 0, width;

  if (character >= ' ' && character <= '~')
    width = (txt_widths[character - ' '] - '0') * TXT_UNIT;
  else if (g_unichar_isalpha (character) && natural > 9 && natural < 18)
    width = 4 * TXT_UNIT;
  else
    {
      /* Signs have arcs, which reach further than their vertices. */
      box.x0 = BEARING;
      width = natural = sketch->advance - 2 * BEARING;
    }

  if (monospaced)
    width = MIN (width, 4 * TXT_UNIT);

  double factor = natural > 0 ? MIN (width / natural, 1.4) : 1;

  if (monospaced)
    width = 4 * TXT_UNIT;

  OrthoTransform fit = { { factor, 0 },
                         { 0, 1 },
                         { (width - natural * factor) / 2 - box.x0 * factor, 0 } };

  ortho_sketch_transform (sketch, 0, &fit);
  sketch->advance = monospaced ? 6 * TXT_UNIT : width + 2 * TXT_UNIT;
}

static void
apply_spacing (OrthoSpacing spacing, gunichar character, OrthoSketch *sketch)
{
  if (spacing == ORTHO_SPACING_TXT || spacing == ORTHO_SPACING_MONO)
    fit_to_txt (character, spacing == ORTHO_SPACING_MONO, sketch);
  else if (character == ' ')
    sketch->advance = spacing == ORTHO_SPACING_SIMPLEX ? 19 : 21;
  else if (spacing == ORTHO_SPACING_SIMPLEX)
    {
      double left = MIN (ortho_sketch_box (sketch).x0, BEARING);

      ortho_sketch_transform (sketch, 0, &(OrthoTransform){ { 1, 0 }, { 0, 1 }, { -left, 0 } });
      sketch->advance += MAX (0, BEARING - left) / 2;
    }
}

/* Takes the dot off an i or j. */
static void
drop_high_strokes (OrthoSketch *sketch)
{
  guint kept = 0;
  bool high = false;

  for (guint i = 0; i < sketch->count; i++)
    {
      if (sketch->vertices[i].starts)
        high = sketch->vertices[i].point.y > SMALL_HEIGHT + 2;
      if (!high)
        sketch->vertices[kept++] = sketch->vertices[i];
    }
  sketch->count = kept;
}

static bool
add_accent (const char *face, gunichar accent, OrthoSketch *sketch)
{
  g_autofree char *definition = find_extra (accent);
  OrthoBox box = ortho_sketch_box (sketch);
  OrthoTransform place = ORTHO_TRANSFORM_IDENTITY;
  bool below = accent >= 0x323;

  if (!definition || sketch->count == 0)
    return false;
  place.origin = ortho_point ((box.x0 + box.x1) / 2, below ? 0 : box.y1);
  draw_moved (face, accent, &place, sketch);
  return true;
}

bool
ortho_hershey_sketch (const OrthoStrokeStyle *style, gunichar character, OrthoSketch *sketch)
{
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = { character };
  gsize n_parts = g_unichar_isalpha (character)
                      ? g_unichar_fully_decompose (character, FALSE, parts, G_N_ELEMENTS (parts))
                      : 1;

  if (!draw_character (style->face, parts[0], sketch))
    return false;
  apply_spacing (style->spacing, parts[0], sketch);
  if (n_parts > 1 && parts[1] < 0x323 && (parts[0] == 'i' || parts[0] == 'j' || parts[0] == 0x456))
    drop_high_strokes (sketch);
  for (gsize i = 1; i < n_parts; i++)
    if (!g_unichar_ismark (parts[i]) || !add_accent (style->face, parts[i], sketch))
      return false;
  ortho_sketch_transform (sketch, 0, &(OrthoTransform){ { style->width, 0 }, { style->slant, 1 } });
  sketch->advance *= style->width;
  return true;
}
