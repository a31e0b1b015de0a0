/* ortho-compass.h: the dial at a cell's top right, whose needle points along the drawing's y. */
#pragma once

#include "ortho-overlay.h"

void ortho_compass_draw (OrthoOverlay *overlay);
OrthoBox ortho_compass_box (const OrthoCamera *camera);
bool ortho_compass_contains (const OrthoCamera *camera, OrthoPoint pixel);

/* The plate that it and the banner stand on. Labels keep clear of it. */
void ortho_plate_draw (OrthoOverlay *overlay, OrthoBox box);
