/* ortho-cli.h: what the commands of orthoscope-cli share. Each command is a file of its own and a
 * line in the table in ortho-cli-main.c. All text is UTF-8, and numbers have a decimal point. */
#pragma once

#include "ortho-load.h"
#include "ortho-units.h"

#include <json-glib/json-glib.h>

/* How a command ended. The exit status follows from it, and from whether a file was damaged. */
typedef enum
{
  ORTHO_CLI_DONE,
  ORTHO_CLI_ANSWER_1, /* no match, differences or findings */
  ORTHO_CLI_FAILED,
  ORTHO_CLI_MISUSED,
} OrthoCliResult;

typedef struct
{
  const char *encoding; /* or NULL */
  OrthoUnits units;
  bool has_units;
  bool damaged; /* one of the files that were loaded */
} OrthoCli;

typedef struct
{
  const char *name;
  const char *parameters; /* such as "FILE TEXT"; marked for translation, like @summary */
  const char *summary;
  int n_arguments;
  OrthoCliResult (*run) (OrthoCli *cli, char **arguments);
  const GOptionEntry *options; /* or NULL */
  bool answers;                /* status 1 is an answer, so any trouble is 2 */
  bool takes_more;             /* than @n_arguments */
} OrthoCliCommand;

extern const OrthoCliCommand ortho_cli_info, ortho_cli_text, ortho_cli_export, ortho_cli_diff;
extern const OrthoCliCommand ortho_cli_find, ortho_cli_count, ortho_cli_area, ortho_cli_check;

/* Shows progress on a terminal, and then prints the warnings, or the error if it returns NULL. */
OrthoScene *ortho_cli_load (OrthoCli *self, const char *path);

/* Those of --units, or else the drawing's own. */
OrthoUnits ortho_cli_get_units (const OrthoCli *self, const OrthoScene *scene);

/* The sheet for --layout, or model space if @name is NULL. Prints the error if it returns NULL. */
const OrthoSheet *ortho_cli_find_sheet (const OrthoScene *scene, const char *name);

/* These write one line and add its end. Whatever a terminal would act on, line breaks included,
 * is made harmless, so the arguments may come from a drawing. */
void ortho_cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* To standard error, after the program's name. */
void ortho_cli_complain (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Prints what @builder holds, with the same care. */
void ortho_cli_print_json (JsonBuilder *builder);

/* [x0, y0, x1, y1], or null if it is empty. */
void ortho_cli_add_json_box (JsonBuilder *builder, OrthoBox box);

/* The member "warnings", with a line for each remark. */
void ortho_cli_add_json_warnings (JsonBuilder *builder, OrthoReport *report);
