/* ortho-reading.h: reading a drawing on a worker, with the choices that the user made for it. */
#pragma once

#include "ortho-work.h"

/* Its result is an OrthoScene. @record, as in ortho-recent.h, gives the encoding and folders. */
OrthoWork *ortho_reading_start (GFile *file, GVariantDict *record, GSettings *settings);

/* Starts before there is a window. The next ortho_reading_start() of @file returns this work. */
void ortho_reading_start_ahead (GFile *file, GSettings *settings);
