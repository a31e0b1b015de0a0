/* ortho-test.h: drawings for tests, written as compact DXF, and runs of orthoscope-cli.
 *
 * Compact DXF has a record on each line: its name, then CODE=VALUE words. A value with spaces is
 * in single quotes, and 10=1,2 is short for 10=1 20=2 (with a third number, 30 too).
 *
 *   "$INSUNITS 70=4\n"
 *   "LAYER 2=Walls 62=1\n"
 *   "BLOCK 2=Door\n" "ARC 10=0,0 40=900 50=0 51=90\n" "ENDBLK\n"
 *   "INSERT 8=Walls 2=Door 10=100,200\n"
 *   "TEXT 10=0,0 40=2.5 1='Plant room'\n"
 *
 * Each record goes to the section that its name implies. */
#pragma once

#include "ortho-load.h"

#include <json-glib/json-glib.h>

/* The text of the DXF file. */
char *ortho_test_dxf (const char *compact);

/* Compact DXF with every kind of record that the reader knows. */
const char *ortho_test_sample (void);

/* The same tags as binary DXF, from the text of a DXF file; @old has R12's short group codes. */
GBytes *ortho_test_binary_dxf (const char *text, bool old);

/* These fail the test if the drawing is refused. */
OrthoDrawing *ortho_test_drawing (const char *compact);
OrthoScene *ortho_test_scene (const char *compact);

/* The path of @name in a temporary folder, which is emptied and removed when the program ends. */
const char *ortho_test_path (const char *name);

/* Writes the DXF file there and returns its path. */
const char *ortho_test_write (const char *name, const char *compact);

typedef struct
{
  int status;
  char *output, *errors;
} OrthoTestRun;

/* Runs orthoscope-cli with these arguments, and fails the test if a signal ends it. */
OrthoTestRun ortho_test_run (const char *first, ...) G_GNUC_NULL_TERMINATED;
void ortho_test_run_clear (OrthoTestRun *self);

/* The output, which has to be a JSON object. */
JsonObject *ortho_test_run_parse (const OrthoTestRun *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrthoTestRun, ortho_test_run_clear)
