/* ortho-cli-export.c: the `export` command, which writes drawings as PNG, PDF or SVG. */
#include "ortho-cli-plot.h"

#include <errno.h>

static char *folder, *format;

static OrthoCliResult
export_drawing (OrthoCli *cli, const OrthoCliPlot *plot, const char *source, const char *target,
                char **inputs)
{
  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, source);
  const char *layout = ortho_cli_plot_words.layout;

  if (!scene)
    return ORTHO_CLI_FAILED;

  /* A window is in the coordinates of model space, even of an empty one. */
  const OrthoSheet *sheet = layout || ortho_cli_plot_words.window
                                ? ortho_cli_find_sheet (scene, layout)
                                : ortho_scene_first_sheet (scene);

  if (!sheet)
    return ORTHO_CLI_MISUSED;

  g_autoptr (OrthoVisibility) visibility = ortho_cli_plot_choose_layers (scene);

  return ortho_cli_plot_write (plot, cli, (OrthoPrintSubject){ visibility, sheet }, source, target,
                               inputs)
             ? ORTHO_CLI_DONE
             : ORTHO_CLI_FAILED;
}

/* Drawings of one name, such as plan.dxf and plan.dwg, get a number in brackets after the first. */
static const char *
choose_name (GHashTable *taken, OrthoFormat as, const char *source)
{
  g_autofree char *base = g_path_get_basename (source);
  char *name = ortho_format_rename (as, base, "");

  for (guint number = 2; g_hash_table_contains (taken, name); number++)
    {
      g_autofree char *suffix = g_strdup_printf ("(%u)", number);

      g_free (name);
      name = ortho_format_rename (as, base, suffix);
    }
  g_hash_table_add (taken, name);
  return name;
}

static OrthoCliResult
export_to_folder (OrthoCli *cli, char **sources)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint n_failed = 0, count = g_strv_length (sources);
  OrthoCliPlot plot;

  if (!ortho_cli_plot_init (&plot, format ? format : "pdf"))
    return ORTHO_CLI_MISUSED;
  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      ortho_cli_complain ("%s: %s", folder, g_strerror (errno));
      return ORTHO_CLI_FAILED;
    }
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *target =
          g_build_filename (folder, choose_name (taken, plot.export.format, sources[i]), NULL);

      if (export_drawing (cli, &plot, sources[i], target, sources) == ORTHO_CLI_DONE)
        ortho_cli_print ("%s → %s", sources[i], target);
      else
        n_failed++;
    }
  if (n_failed == 0)
    return ORTHO_CLI_DONE;
  ortho_cli_complain (
      ngettext ("%u of %u drawing was not exported", "%u of %u drawings were not exported", count),
      n_failed, count);
  return ORTHO_CLI_FAILED;
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  char *output = ortho_cli_plot_words.output;
  OrthoCliPlot plot;

  if (output && !folder
      && (g_str_has_suffix (output, G_DIR_SEPARATOR_S) || g_file_test (output, G_FILE_TEST_IS_DIR)))
    folder = g_steal_pointer (&output);
  if (folder && !output)
    return export_to_folder (cli, arguments);
  if (folder || !output || arguments[1])
    {
      ortho_cli_complain (
          "%s", _ ("Give either -o FILE for one drawing, or --output-dir FOLDER for any number"));
      return ORTHO_CLI_MISUSED;
    }
  if (!ortho_cli_plot_init (&plot, format ? format : output))
    return ORTHO_CLI_MISUSED;
  return export_drawing (cli, &plot, arguments[0], output, arguments);
}

static const GOptionEntry options[] = {
  ORTHO_CLI_PLOT_OPTIONS,
  ORTHO_CLI_PLOT_OPTION ("monochrome", NONE, monochrome, N_ ("Draw in black or white only"), NULL),
  ORTHO_CLI_PLOT_OPTION ("grey", NONE, grey, N_ ("Draw in shades of grey"), NULL),
  { "output-dir", 0, 0, G_OPTION_ARG_FILENAME, &folder,
    N_ ("Write each drawing into this folder, under its own name"), N_ ("FOLDER") },
  { "format", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("The format for a folder; PDF by default"),
    "pdf|svg|png" },
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_export = {
  .name = "export",
  .takes_more = true,
  .parameters = N_ ("FILE…"),
  .summary = N_ ("Write a PNG, PDF or SVG"),
  .n_arguments = 1,
  .run = run,
  .options = options,
};
