#include "ortho-dimension-label.h"

#define MAX_DECIMALS 8

enum
{
  SCIENTIFIC = 1,
  DECIMAL,
  ENGINEERING,
  ARCHITECTURAL,
  FRACTIONAL
};
enum
{
  STACKED_BAR,
  STACKED_SLASH,
  NOT_STACKED
};
enum
{
  DEGREES,
  DEGREES_MINUTES_SECONDS,
  GRADS,
  RADIANS
};

/* Bits of DIMZIN. Its two lowest are a number that says which of 0' and 0" show. */
enum
{
  NO_LEADING_ZERO = 4,
  NO_TRAILING_ZEROS = 8
};

typedef struct
{
  bool is_angle;
  int unit, decimals, zeros, fraction;
  char point;
  double fraction_height; /* a factor */
} Format;

static void
append_decimal (GString *text, double value, int decimals, int zeros, char point)
{
  char format[8], digits[G_ASCII_DTOSTR_BUF_SIZE + 320];

  /* A half rounds up, although in binary it often falls just short of being one. */
  g_snprintf (format, sizeof format, "%%.%df", decimals);
  g_ascii_formatd (digits, sizeof digits, format,
                   value + MIN (value * 1e-11, 1e-3 * pow (10, -decimals)));

  char *dot = strchr (digits, '.'), *end = digits + strlen (digits);

  if (dot && zeros & NO_TRAILING_ZEROS)
    {
      while (end[-1] == '0')
        end--;
      end -= end == dot + 1;
      *end = '\0';
    }
  if (dot && *dot)
    *dot = point;
  g_string_append (text, digits + (zeros & NO_LEADING_ZERO && digits[0] == '0' && digits[1]));
}

/* @value is a whole number of the smallest fraction. */
static void
append_fraction (GString *text, double value, const Format *format, bool show_zero)
{
  double whole = floor (value);
  guint denominator = 1u << format->decimals, numerator = (guint) ((value - whole) * denominator);

  while (numerator > 0 && numerator % 2 == 0)
    {
      numerator /= 2;
      denominator /= 2;
    }
  if (whole > 0 || numerator == 0 || show_zero)
    {
      append_decimal (text, whole, 0, 0, '.');
      if (numerator > 0 && format->fraction == NOT_STACKED)
        g_string_append_c (text, ' ');
    }
  if (numerator > 0 && format->fraction == NOT_STACKED)
    g_string_append_printf (text, "%u/%u", numerator, denominator);
  else if (numerator > 0)
    {
      g_string_append (text, "{\\H");
      append_decimal (text, format->fraction_height, 4, NO_TRAILING_ZEROS, '.');
      g_string_append_printf (text, "x;\\S%u%c%u;}", numerator,
                              format->fraction == STACKED_SLASH ? '#' : '/', denominator);
    }
}

static double
round_to (double value, double step)
{
  return step > 0 && value / step < 1e15 ? round (value / step + 1e-9) * step : value;
}

static void
append_feet_and_inches (GString *text, double value, const Format *format)
{
  double step = pow (format->unit == ARCHITECTURAL ? 2 : 10, -format->decimals);
  double rounded = round_to (value, step), feet = floor (rounded / 12 + 1e-12),
         inches = CLAMP (rounded - 12 * feet, 0, 12);
  int rule = format->zeros & 3;
  bool show_feet = feet > 0 || rule == 1 || rule == 2;
  bool show_inches = inches > step / 2 || rule == 1 || rule == 3 || !show_feet;

  if (show_feet)
    {
      append_decimal (text, feet, 0, 0, '.');
      g_string_append (text, show_inches ? "'-" : "'");
    }
  if (!show_inches)
    return;
  if (format->unit == ARCHITECTURAL)
    append_fraction (text, inches, format, show_feet);
  else
    append_decimal (text, inches, format->decimals, format->zeros, format->point);
  g_string_append_c (text, '"');
}

/* A precision of 1 or 2 adds minutes, 3 or 4 seconds, and more their decimals. */
static void
append_degrees_minutes_seconds (GString *text, double degrees, const Format *format)
{
  int decimals = MAX (format->decimals - 4, 0);
  double seconds = round_to (degrees * 3600, format->decimals == 0   ? 3600
                                             : format->decimals <= 2 ? 60
                                                                     : pow (10, -decimals));
  double minutes = floor (seconds / 60 + 1e-12);

  append_decimal (text, floor (minutes / 60), 0, 0, '.');
  g_string_append (text, "°");
  if (format->decimals > 0)
    g_string_append_printf (text, "%.0f'", fmod (minutes, 60));
  if (format->decimals > 2)
    {
      append_decimal (text, MAX (seconds - 60 * minutes, 0), decimals, 0, format->point);
      g_string_append_c (text, '"');
    }
}

static void
append_angle (GString *text, double degrees, const Format *format)
{
  double factor = format->unit == GRADS ? 10 / 9.0 : format->unit == RADIANS ? ORTHO_DEGREE : 1;

  if (format->unit == DEGREES_MINUTES_SECONDS)
    append_degrees_minutes_seconds (text, degrees, format);
  else
    {
      append_decimal (text, degrees * factor, format->decimals, format->zeros, format->point);
      g_string_append (text, format->unit == GRADS ? "g" : format->unit == RADIANS ? "r" : "°");
    }
}

static void
append_number (GString *text, double value, const Format *format)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE], scientific[8];

  if (value < 0)
    g_string_append_c (text, '-');
  value = fabs (value);
  if (!(value < ORTHO_FAR))
    g_string_append_c (text, '?');
  else if (format->is_angle)
    append_angle (text, value, format);
  else if (format->unit == SCIENTIFIC)
    {
      g_snprintf (scientific, sizeof scientific, "%%.%dE", format->decimals);
      g_string_append (text, g_ascii_formatd (digits, sizeof digits, scientific, value));
    }
  else if (format->unit == ENGINEERING || format->unit == ARCHITECTURAL)
    append_feet_and_inches (text, value, format);
  else if (format->unit == FRACTIONAL)
    append_fraction (text, round_to (value, pow (2, -format->decimals)), format, false);
  else
    append_decimal (text, value, format->decimals, format->zeros, format->point);
}

static Format
length_format (const OrthoDimStyle *style, int unit, int decimals, int zeros)
{
  return (Format){ .unit = unit,
                   .decimals = CLAMP (decimals, 0, MAX_DECIMALS),
                   .zeros = zeros,
                   .fraction = style->frac,
                   .point = style->dsep == ',' || style->dsep == ' ' ? (char) style->dsep : '.',
                   .fraction_height = style->tfac > 0.01 && style->tfac < 100 ? style->tfac : 1 };
}

static Format
angle_format (const OrthoDimStyle *style, int decimals)
{
  Format format = length_format (style, style->aunit, decimals, (style->azin & 3) << 2);

  format.is_angle = true;
  return format;
}

/* DIMALTU has codes of its own for what DIMFRAC says of the main units. */
static Format
alternate_format (const OrthoDimStyle *style, int decimals, int zeros)
{
  bool flat = style->altu == 6 || style->altu == 7;
  Format format = length_format (style, flat ? style->altu - 2 : style->altu, decimals, zeros);

  if (flat)
    format.fraction = NOT_STACKED;
  return format;
}

/* One system of units in a label. */
typedef struct
{
  Format format, tolerance_format;
  const char *pattern; /* a suffix, or the text around "<>" */
  const char *symbol;  /* before the number, unless @pattern has a prefix or is just "<>" */
  double factor;       /* from the main units */
  double step;         /* to round to; 0 for none */
} Wording;

/* Two numbers, one above the other. */
static void
append_pair (GString *text, double upper, double lower, bool is_signed, const Wording *wording)
{
  Format format = wording->tolerance_format;

  format.fraction = NOT_STACKED;
  g_string_append (text, "{\\H");
  append_decimal (text, format.fraction_height, 4, NO_TRAILING_ZEROS, '.');
  g_string_append (text, "x;\\S");
  for (int row = 0; row < 2; row++)
    {
      g_autoptr (GString) number = g_string_new (NULL);
      double value = row == 0 ? upper : lower;

      if (is_signed && value >= 0)
        g_string_append_c (number, value > 0 ? '+' : ' ');
      append_number (number, value, &format);
      g_string_replace (number, "/", "\\/", 0);
      g_string_append_printf (text, "%s%s", number->str, row == 0 ? "^" : ";}");
    }
}

static char *
word_measurement (const OrthoDimStyle *style, double value, const Wording *wording)
{
  GString *text = g_string_new (NULL);
  const char *mark = strstr (wording->pattern, "<>");
  double plus = style->tp * wording->factor, minus = style->tm * wording->factor;

  value = round_to (value * wording->factor, wording->step);
  if (mark && (mark > wording->pattern || !mark[2]))
    g_string_append_len (text, wording->pattern, mark - wording->pattern);
  else
    g_string_append (text, wording->symbol);
  if (style->lim)
    append_pair (text, value + plus, value - minus, false, wording);
  else
    append_number (text, value, &wording->format);
  g_string_append (text, mark ? mark + 2 : wording->pattern);
  if (style->tol && !style->lim && plus == minus)
    {
      g_string_append (text, "±");
      append_number (text, fabs (plus), &wording->tolerance_format);
    }
  else if (style->tol && !style->lim)
    append_pair (text, plus, -minus, true, wording);
  return g_string_free (text, FALSE);
}

/* Some programs write the symbol into the override, and do not add it to the number. */
static const char *
choose_symbol (const OrthoDimension *dimension)
{
  static const char *const diameters[] = { "%%c<>", "%%C<>", "Ø<>", "ø<>", "⌀<>", "∅<>" };

  switch (dimension->kind)
    {
    case ORTHO_DIMENSION_DIAMETER:
      for (gsize i = 0; i < G_N_ELEMENTS (diameters); i++)
        if (strstr (dimension->text, diameters[i]))
          return "";
      return "Ø";
    case ORTHO_DIMENSION_RADIUS:
    case ORTHO_DIMENSION_JOGGED_RADIUS:
      return strstr (dimension->text, "R<>") ? "" : "R";
    case ORTHO_DIMENSION_ARC_LENGTH:
      return dimension->style->arcsym == 2 ? "" : "⌒";
    default:
      return "";
    }
}

char *
ortho_dimension_label (const OrthoDimension *dimension, double measurement)
{
  const OrthoDimStyle *style = dimension->style;
  OrthoDimensionKind kind = dimension->kind;
  bool is_angle = kind == ORTHO_DIMENSION_ANGULAR || kind == ORTHO_DIMENSION_ANGULAR_3_POINT;
  const char *symbol = choose_symbol (dimension);
  Wording wording = { length_format (style, style->lunit, style->dec, style->zin),
                      length_format (style, style->lunit, style->tdec, style->tzin),
                      style->post,
                      symbol,
                      1,
                      style->rnd };

  if (g_str_equal (dimension->text, " "))
    return g_strdup ("");
  if (is_angle)
    {
      wording = (Wording){ angle_format (style, style->adec < 0 ? style->dec : style->adec),
                           angle_format (style, style->tdec),
                           "",
                           "",
                           1,
                           0 };
      measurement /= ORTHO_DEGREE;
    }

  g_autofree char *primary = word_measurement (style, measurement, &wording);
  g_autoptr (GString) whole = g_string_new (primary);
  GString *label = g_string_new (*dimension->text ? dimension->text : "<>");

  if (style->alt && !is_angle)
    {
      wording = (Wording){ alternate_format (style, style->altd, style->altz),
                           alternate_format (style, style->alttd, style->alttz),
                           style->apost,
                           symbol,
                           style->altf,
                           style->altrnd };
      g_string_replace (whole, "\\X", "\\P", 1);

      g_autofree char *alternate = word_measurement (style, measurement, &wording);
      g_autofree char *bracketed = g_strdup_printf ("[%s]", alternate);

      if (!g_string_replace (label, "[]", bracketed, 1))
        g_string_append_printf (whole, "%s%s", g_str_has_suffix (whole->str, "\\P") ? "" : " ",
                                bracketed);
    }
  g_string_replace (label, "<>", whole->str, 1);
  g_string_prepend (label, style->tol && style->tolj == 0   ? "\\A0;"
                           : style->tol && style->tolj == 2 ? "\\A2;"
                                                            : "\\A1;");
  return g_string_free (label, FALSE);
}
