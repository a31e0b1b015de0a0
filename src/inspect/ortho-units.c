#include "ortho-units.h"

#include <glib/gi18n-lib.h>

#define INCH 0.0254
#define FOOT 0.3048
#define SIXTEENTHS 16 /* the finest fraction of an inch that is written */

static const struct
{
  const char *symbol, *name, *singular;
  double metres;
  bool imperial;
} known[ORTHO_N_UNITS] = {
  { "none", N_ ("No Unit"), "unitless", 0, false },
  { "in", N_ ("Inches"), "inch", INCH, true },
  { "ft", N_ ("Feet"), "foot", FOOT, true },
  { "mi", N_ ("Miles"), "mile", 1609.344, true },
  { "mm", N_ ("Millimetres"), "millimeter", 1e-3, false },
  { "cm", N_ ("Centimetres"), "centimeter", 1e-2, false },
  { "m", N_ ("Metres"), "meter", 1, false },
  { "km", N_ ("Kilometres"), "kilometer", 1e3, false },
  { "µin", N_ ("Microinches"), "microinch", INCH * 1e-6, true },
  { "mil", N_ ("Mils"), "thou", INCH * 1e-3, true },
  { "yd", N_ ("Yards"), "yard", 0.9144, true },
  { "Å", N_ ("Angstroms"), "angstrom", 1e-10, false },
  { "nm", N_ ("Nanometres"), "nanometer", 1e-9, false },
  { "µm", N_ ("Micrometres"), "um", 1e-6, false },
  { "dm", N_ ("Decimetres"), "decimeter", 0.1, false },
  { "dam", N_ ("Decametres"), "decameter", 10, false },
  { "hm", N_ ("Hectometres"), "hectometer", 100, false },
  { "Gm", N_ ("Gigametres"), "gigameter", 1e9, false },
  { "au", N_ ("Astronomical Units"), "au", 149597870700.0, false },
  { "ly", N_ ("Light Years"), "ly", 9460730472580800.0, false },
  { "pc", N_ ("Parsecs"), "parsec", 3.0856775814913673e16, false },
  { "ftUS", N_ ("US Survey Feet"), "us-ft", 1200.0 / 3937, true },
};

static const char *const notation_ids[ORTHO_N_NOTATIONS] = { "as-drawn", "metric", "inches",
                                                             "feet-and-inches" };

const char *
ortho_unit_get_symbol (OrthoUnit unit)
{
  return known[unit].symbol;
}

const char *
ortho_unit_get_name (OrthoUnit unit)
{
  return _ (known[unit].name);
}

const char *
ortho_notation_get_id (OrthoNotation notation)
{
  return notation_ids[notation];
}

OrthoNotation
ortho_notation_from_id (const char *id)
{
  for (guint i = 0; i < ORTHO_N_NOTATIONS; i++)
    if (g_strcmp0 (id, notation_ids[i]) == 0)
      return i;
  return ORTHO_NOTATION_AS_DRAWN;
}

/* Equal but for letter case and a plural s on either. */
static bool
same_word (const char *a, const char *b)
{
  gsize a_length = strlen (a), b_length = strlen (b);

  a_length -= a_length > 3 && g_ascii_tolower (a[a_length - 1]) == 's';
  b_length -= b_length > 3 && g_ascii_tolower (b[b_length - 1]) == 's';
  return a_length == b_length && g_ascii_strncasecmp (a, b, a_length) == 0;
}

bool
ortho_units_from_name (const char *name, OrthoUnits *units, GError **error)
{
  if (g_ascii_strcasecmp (name, "ft-in") == 0)
    {
      *units = (OrthoUnits){ ORTHO_UNIT_INCH, ORTHO_NOTATION_FEET_AND_INCHES };
      return true;
    }
  for (guint i = 0; i < ORTHO_N_UNITS; i++)
    if (g_ascii_strcasecmp (name, known[i].symbol) == 0 || same_word (name, known[i].name)
        || same_word (name, known[i].singular))
      {
        *units = (OrthoUnits){ i };
        return true;
      }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("“%s” is not a unit. Use mm, cm, m, km, in, ft, ft-in, yd, mi or none."), name);
  return false;
}

double
ortho_units_get_factor (const OrthoUnits *self)
{
  return self->calibration > 0 ? self->calibration : 1;
}

double
ortho_units_get_metres (const OrthoUnits *self)
{
  return known[self->unit].metres * ortho_units_get_factor (self);
}

OrthoUnits
ortho_units_of_paper (const OrthoSheet *sheet)
{
  OrthoUnit unit = sheet->layout->in_inches ? ORTHO_UNIT_INCH : ORTHO_UNIT_MILLIMETRE;

  return (OrthoUnits){ unit, .calibration = sheet->mm_per_unit / 1000 / known[unit].metres };
}

char *
ortho_format_number (double value, int decimals)
{
  double size = fabs (value);

  if (!(size < 1e15))
    return g_strdup_printf ("%.6g", value);
  if (size < 1e-9)
    return g_strdup ("0");

  char *text =
      g_strdup_printf ("%.*f", MAX (MAX (decimals, 1), 4 - (int) floor (log10 (size))), value);
  gsize end = strlen (text);

  while (text[end - 1] == '0')
    end--;
  while (!g_ascii_isdigit (text[end - 1]))
    end--;
  text[end] = '\0';
  return text;
}

static char *
format_in (double value, OrthoUnit unit, const char *power)
{
  g_autofree char *number =
      ortho_format_number (value, unit == ORTHO_UNIT_MILLIMETRE || *power ? 2 : 3);

  if (unit == ORTHO_UNIT_NONE)
    return g_steal_pointer (&number);
  return g_strconcat (number, " ", known[unit].symbol, power, NULL);
}

static char *
format_feet_and_inches (double inches)
{
  if (!(fabs (inches) < 1e12) || (fabs (inches) < 1.0 / SIXTEENTHS && fabs (inches) > 1e-6))
    return format_in (inches, ORTHO_UNIT_INCH, "");

  gint64 parts = llround (fabs (inches) * SIXTEENTHS), feet = parts / SIXTEENTHS / 12;
  int whole = (int) (parts / SIXTEENTHS % 12), top = (int) (parts % SIXTEENTHS),
      bottom = SIXTEENTHS;
  GString *text = g_string_new (inches < 0 && parts ? "-" : "");

  for (; top && top % 2 == 0; top /= 2)
    bottom /= 2;
  if (feet)
    g_string_append_printf (text, "%" G_GINT64_FORMAT "'-", feet);
  if (feet || whole || !top)
    g_string_append_printf (text, top ? "%d " : "%d", whole);
  if (top)
    g_string_append_printf (text, "%d/%d", top, bottom);
  g_string_append_c (text, '"');
  return g_string_free (text, FALSE);
}

/* The unit in which a length of @metres is written. */
static OrthoUnit
get_written_unit (const OrthoUnits *self, double metres)
{
  if (self->unit == ORTHO_UNIT_NONE || self->notation == ORTHO_NOTATION_AS_DRAWN)
    return self->unit;
  if (self->notation == ORTHO_NOTATION_METRIC)
    return fabs (metres) >= 1 - 1e-9 ? ORTHO_UNIT_METRE : ORTHO_UNIT_MILLIMETRE;
  return ORTHO_UNIT_INCH;
}

/* So many @unit in one drawing unit. */
static double
get_factor_to (const OrthoUnits *self, OrthoUnit unit)
{
  return unit == self->unit ? ortho_units_get_factor (self)
                            : ortho_units_get_metres (self) / known[unit].metres;
}

static bool
writes_feet (const OrthoUnits *self)
{
  return self->unit != ORTHO_UNIT_NONE && self->notation == ORTHO_NOTATION_FEET_AND_INCHES;
}

char *
ortho_units_format_length (const OrthoUnits *self, double length)
{
  OrthoUnit unit = get_written_unit (self, length * ortho_units_get_metres (self));
  double value = length * get_factor_to (self, unit);

  return writes_feet (self) ? format_feet_and_inches (value) : format_in (value, unit, "");
}

char *
ortho_units_format_area (const OrthoUnits *self, double area)
{
  double side = sqrt (fabs (area)) * ortho_units_get_metres (self);
  OrthoUnit unit = get_written_unit (self, side);

  /* Nobody gives a room in square millimetres or square inches. */
  if (known[unit].metres < FOOT && side >= (writes_feet (self) ? FOOT : 1))
    unit = known[unit].imperial ? ORTHO_UNIT_FOOT : ORTHO_UNIT_METRE;

  double factor = get_factor_to (self, unit);

  return format_in (area * factor * factor, unit, "²");
}

char *
ortho_units_format_point (const OrthoUnits *self, OrthoPoint point)
{
  g_autofree char *x = ortho_units_format_length (self, point.x);
  g_autofree char *y = ortho_units_format_length (self, point.y);

  /* Translators: x and y. Use a semicolon if your language writes decimal commas. */
  return g_strdup_printf (C_ ("point", "%s, %s"), x, y);
}

char *
ortho_format_angle (double radians)
{
  g_autofree char *number =
      ortho_format_number (fmod (round (radians / ORTHO_DEGREE * 1e3), 360e3) / 1e3, 3);

  return g_strconcat (number, "°", NULL);
}

char *
ortho_format_handle (OrthoHandle handle)
{
  return handle ? g_strdup_printf ("%" G_GINT64_MODIFIER "X", handle) : g_strdup ("");
}

/* The largest of 1, 2 and 5 times a power of ten up to @limit. */
static double
round_down (double limit)
{
  double power = pow (10, floor (log10 (limit)));

  return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

double
ortho_units_round_down (const OrthoUnits *self, double limit)
{
  double factor =
      get_factor_to (self, get_written_unit (self, limit * ortho_units_get_metres (self)));
  double value = limit * factor;

  if (!writes_feet (self) || value < 1.0 / SIXTEENTHS)
    return round_down (value) / factor;
  if (value >= 12)
    return 12 * round_down (value / 12) / factor;
  return (value >= 6 ? 6 : value >= 3 ? 3 : exp2 (floor (log2 (value)))) / factor;
}

/* Digits with a decimal point or comma. */
static bool
read_decimal (const char **text, double *value)
{
  char digits[32] = "";
  gsize length = strspn (*text, "0123456789.,");
  char *end;

  if (length == 0 || length >= sizeof digits)
    return false;
  memcpy (digits, *text, length);
  *value = g_ascii_strtod (g_strdelimit (digits, ",", '.'), &end);
  *text += length;
  return *end == '\0';
}

/* 3, 3.5, 1/2, 3 1/2 or 3-1/2, and the spaces after it. */
static bool
read_number (const char **text, double *value)
{
  double top, bottom;

  if (!read_decimal (text, value))
    return false;

  const char *rest = *text + strspn (*text, " -");

  if (**text == '/')
    {
      ++*text;
      if (!read_decimal (text, &bottom) || bottom == 0)
        return false;
      *value /= bottom;
    }
  else if (read_decimal (&rest, &top) && *rest++ == '/' && read_decimal (&rest, &bottom)
           && bottom > 0)
    {
      *value += top / bottom;
      *text = rest;
    }
  *text += strspn (*text, " ");
  return true;
}

static bool
skip_any (const char **text, const char *const *marks)
{
  for (; *marks; marks++)
    if (g_str_has_prefix (*text, *marks))
      {
        *text += strlen (*marks);
        return true;
      }
  return false;
}

bool
ortho_length_parse (const char *text, double *value, OrthoUnits *units)
{
  static const char *const foot_marks[] = { "'", "′", "’", NULL };
  static const char *const inch_marks[] = { "\"", "″", "”", "''", NULL };
  g_autofree char *stripped = g_strstrip (g_strdup (text));
  const char *rest = stripped + (*stripped == '-');
  double inches = 0;

  *units = (OrthoUnits){ 0 };
  if (!read_number (&rest, value))
    return false;
  if (skip_any (&rest, inch_marks))
    units->unit = ORTHO_UNIT_INCH;
  else if (skip_any (&rest, foot_marks))
    {
      rest += strspn (rest, " -");
      if (*rest && !read_number (&rest, &inches))
        return false;
      skip_any (&rest, inch_marks);
      *value = *value * 12 + inches;
      *units = (OrthoUnits){ ORTHO_UNIT_INCH, ORTHO_NOTATION_FEET_AND_INCHES };
    }
  else if (*rest && ortho_units_from_name (rest, units, NULL))
    rest = "";
  if (*stripped == '-')
    *value = -*value;
  return *rest == '\0';
}

bool
ortho_units_calibrate (OrthoUnits *self, double length, const char *text)
{
  OrthoUnits typed;
  double value;

  if (!ortho_length_parse (text, &value, &typed) || !(value > 0) || !(length > 0)
      || !isnormal (value / length))
    return false;
  if (typed.unit != ORTHO_UNIT_NONE)
    *self = typed;
  self->calibration = fabs (value / length - 1) < 1e-12 ? 0 : value / length;
  return true;
}
