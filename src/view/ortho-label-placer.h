/* ortho-label-placer.h: finds each label a place in one cell, clear of all others.
 * It remembers the last frame, so that labels hold still while the view pans. */
#pragma once

#include "ortho-camera.h"
#include "ortho-label.h"
#include "ortho-occupancy.h"

/* Pixels between an object's top edge and its label. */
#define ORTHO_LABEL_LIFT 5

typedef struct OrthoLabelPlacer OrthoLabelPlacer;

typedef struct
{
  const OrthoLabel *labels;
  guint count;
} OrthoLabelList;

typedef struct
{
  const OrthoLabel *label;
  OrthoBox box;      /* pixels */
  OrthoPoint anchor; /* the pixel of the object that a leader points at */
  bool has_leader;   /* it had to give way */
} OrthoPlacedLabel;

/* Gives the label's size in pixels; asked only of those that stand a chance. It may return false
 * to put off the work: no further label then appears in this frame. */
typedef bool (*OrthoLabelMeasureFunc) (const OrthoLabel *label, OrthoPoint *size, gpointer data);

OrthoLabelPlacer *ortho_label_placer_new (void);
void ortho_label_placer_free (OrthoLabelPlacer *self);

/* Returns an array of OrthoPlacedLabel, which lasts until the next call. Each is in a free box of
 * @taken, which it then takes. */
const GArray *ortho_label_placer_place (OrthoLabelPlacer *self, const OrthoCamera *camera,
                                        const OrthoLabelList *lists, guint n_lists,
                                        OrthoOccupancy *taken, OrthoLabelMeasureFunc measure,
                                        gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoLabelPlacer, ortho_label_placer_free)
