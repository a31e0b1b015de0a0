/* ortho-units.h: what one drawing unit stands for, and how lengths are written and read. */
#pragma once

#include "ortho-scene.h"

/* The values are those of INSUNITS. The rarer ones, up to 21, have no name here. */
typedef enum
{
  ORTHO_UNIT_NONE = 0,
  ORTHO_UNIT_INCH = 1,
  ORTHO_UNIT_FOOT = 2,
  ORTHO_UNIT_MILLIMETRE = 4,
  ORTHO_UNIT_CENTIMETRE = 5,
  ORTHO_UNIT_METRE = 6,
  ORTHO_N_UNITS = 22,
} OrthoUnit;

typedef enum
{
  ORTHO_NOTATION_AS_DRAWN, /* decimals of the drawing's own unit */
  ORTHO_NOTATION_METRIC,
  ORTHO_NOTATION_INCHES,
  ORTHO_NOTATION_FEET_AND_INCHES,
  ORTHO_N_NOTATIONS,
} OrthoNotation;

/* A plain value. All zeros is "no unit": bare numbers. */
typedef struct
{
  OrthoUnit unit;
  OrthoNotation notation;
  double calibration; /* so many @unit in one drawing unit; 0 if that is exactly one */
} OrthoUnits;

/* What a file says of its units. */
typedef struct
{
  OrthoUnits stated;   /* by its header */
  OrthoUnits labelled; /* by most of its dimension labels */
  bool in_doubt;       /* the two contradict each other */
  OrthoUnits units;    /* the ones to use: none while in doubt */
} OrthoUnitsEvidence;

/* Passes over model space once: some milliseconds for a million entities. */
OrthoUnitsEvidence ortho_units_detect (const OrthoScene *scene);

/* Short and untranslated, such as "mm"; "none" for no unit. */
const char *ortho_unit_get_symbol (OrthoUnit unit);

/* Translated, such as "Millimetres". */
const char *ortho_unit_get_name (OrthoUnit unit);

/* "as-drawn", "metric", "inches" or "feet-and-inches", and back; as drawn for any other @id. */
const char *ortho_notation_get_id (OrthoNotation notation);
OrthoNotation ortho_notation_from_id (const char *id);

/* From a symbol or an English name, or "ft-in" for inches that are written as feet and inches. */
bool ortho_units_from_name (const char *name, OrthoUnits *units, GError **error);

/* Those of what lies on a sheet of paper itself. */
OrthoUnits ortho_units_of_paper (const OrthoSheet *sheet);

/* So many of its unit in one drawing unit. */
double ortho_units_get_factor (const OrthoUnits *self);

/* The length of one drawing unit; 0 if there is no unit. */
double ortho_units_get_metres (const OrthoUnits *self);

/* These take drawing units, and write the decimal mark of LC_NUMERIC. */
char *ortho_units_format_length (const OrthoUnits *self, double length);
char *ortho_units_format_area (const OrthoUnits *self, double area);
char *ortho_units_format_point (const OrthoUnits *self, OrthoPoint point);
char *ortho_format_angle (double radians);

/* In hexadecimal, as DXF writes it; empty for none. */
char *ortho_format_handle (OrthoHandle handle);

/* With at least five digits and at least @decimals, but no zeros at the end. */
char *ortho_format_number (double value, int decimals);

/* The longest length up to @limit that reads as a round number, for a scale bar. */
double ortho_units_round_down (const OrthoUnits *self, double limit);

/* Reads what people type and dimensions show: 2.5 m, 2,5m, 12", 3'-1 1/2" or a bare number.
 * Gives a *@value in *@units, which are none for a bare number. */
bool ortho_length_parse (const char *text, double *value, OrthoUnits *units);

/* The units in which @length drawing units are what @text says. A bare number is in the unit of
 * @self. False unless both are positive lengths. */
bool ortho_units_calibrate (OrthoUnits *self, double length, const char *text);
