/* ortho-fuzz.h: what the libFuzzer targets share. */
#pragma once

#include "ortho-test.h"

/* libFuzzer's interface. A target defines the first, and may define the second. */
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t max_size);

/* Reads a file of either format, and if that gives a drawing, shows it. */
void ortho_fuzz_read (const guint8 *data, gsize size);

/* Builds the scene, and paints each sheet fitted and zoomed in. */
void ortho_fuzz_show (OrthoDrawing *drawing);
