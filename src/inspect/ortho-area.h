/* ortho-area.h: the region that the shown lines enclose around a point. */
#pragma once

#include "ortho-flatten.h"
#include "ortho-walk.h"

#define ORTHO_AREA_ERROR (ortho_area_error_quark ())

typedef enum
{
  ORTHO_AREA_ERROR_OPEN,
  ORTHO_AREA_ERROR_TOO_COMPLEX,
} OrthoAreaError;

/* Seen through a viewport, the numbers are in model units. */
typedef struct
{
  double area;      /* with the islands taken off */
  double perimeter; /* of the outer boundary */
  double islands;   /* their area */
  guint n_islands;
  double widest_gap;    /* that was bridged; 0 if there was none */
  OrthoOutline outline; /* to show, in the sheet's coordinates: the boundary, then the islands */
  const OrthoPrimitive *viewport; /* or NULL */
} OrthoArea;

GQuark ortho_area_error_quark (void);

/* Gaps up to @gap are bridged. If it is negative, that is a hundredth of the side of a square as
 * large as the region. */
OrthoArea *ortho_area_find (const OrthoVisibility *visibility, const OrthoSheet *sheet,
                            OrthoPoint point, double gap, OrthoJob *job, GError **error);
void ortho_area_free (OrthoArea *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoArea, ortho_area_free)
