/* ortho-measurement.h: one result of the measuring tools, and how it reads. */
#pragma once

#include "ortho-flatten.h"
#include "ortho-units.h"

/* kind      shape                              length     angle           vector
 * distance  from, to                           between    of the line     Δx, Δy
 * path      its corners                        along it
 * angle     on one leg, vertex, on the other              between them
 * radius    centre, on the arc                 radius
 * area      rings: boundary, then islands      perimeter                  the click, on the sheet
 * point     the point                                                     coordinates */
typedef enum
{
  ORTHO_MEASURE_DISTANCE,
  ORTHO_MEASURE_PATH,
  ORTHO_MEASURE_ANGLE,
  ORTHO_MEASURE_RADIUS,
  ORTHO_MEASURE_AREA,
  ORTHO_MEASURE_POINT,
  ORTHO_N_MEASURE_KINDS,
} OrthoMeasureKind;

typedef struct
{
  OrthoMeasureKind kind;
  OrthoOutline shape; /* in the sheet's coordinates */
  bool on_paper;      /* the numbers are in the sheet's units, not in the model's */
  double length, angle;
  double area; /* also of a path that ends where it began and does not cross itself; else 0 */
  OrthoPoint vector;
  double islands; /* what was taken off an area */
} OrthoMeasurement;

/* The points that its shape has; for a path or an area, the least. */
guint ortho_measure_kind_count_points (OrthoMeasureKind kind);
const char *ortho_measure_kind_get_id (OrthoMeasureKind kind);
const char *ortho_measure_kind_get_name (OrthoMeasureKind kind);

/* Works out the numbers of any kind but an area, from its shape after @to_model. */
void ortho_measurement_evaluate (OrthoMeasurement *self, const OrthoTransform *to_model);

/* Its main value. */
char *ortho_measurement_format (const OrthoMeasurement *self, const OrthoUnits *units);

/* Its other values; empty if it has none. */
char *ortho_measurement_format_details (const OrthoMeasurement *self, const OrthoUnits *units);
