#include "ortho-grid.h"

#define MIN_SPACING 20 /* logical pixels */

/* Beyond this a number is written with an exponent. */
#define LARGEST_PLAIN_NUMBER 1e12

/* The exponent of the first digit. A hair is added, since 0.001 may be stored as 0.000999…. */
static int
decimal_exponent (double value)
{
  return (int) floor (log10 (value) + 1e-9);
}

OrthoGrid
ortho_grid_for_scale (double logical_pixels_per_unit)
{
  double least = MIN_SPACING / logical_pixels_per_unit;
  double power = pow (10, decimal_exponent (least));
  double digit = least / power - 1e-9;

  if (digit <= 1)
    return (OrthoGrid){ power, 5 };
  if (digit <= 2)
    return (OrthoGrid){ 2 * power, 5 };
  if (digit <= 5)
    return (OrthoGrid){ 5 * power, 4 };
  return (OrthoGrid){ pow (10, decimal_exponent (least) + 1), 5 };
}

double
ortho_round_down_125 (double value)
{
  double power = pow (10, decimal_exponent (value));
  double digit = value / power + 1e-9;

  return power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
}

char *
ortho_format_to_step (double value, double step)
{
  int last_digit = decimal_exponent (step);

  if (fabs (value) < pow (10, last_digit) / 2)
    return g_strdup_printf ("%.*f", MAX (-last_digit, 0), 0.0);
  if (fabs (value) >= LARGEST_PLAIN_NUMBER)
    return g_strdup_printf ("%.*e", CLAMP (decimal_exponent (fabs (value)) - last_digit, 0, 16),
                            value);
  return g_strdup_printf ("%.*f", MAX (-last_digit, 0), value);
}
