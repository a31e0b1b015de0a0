/* ortho-cli-diff.c: the `diff` command, which lists what changed between two drawings. */
#include "ortho-cli-plot.h"

static gboolean as_json;
static char *tolerance, *align;

/* The sheets that are asked for. */
typedef struct
{
  const OrthoSheetComparison *first;
  guint count;
} Sheets;

static bool
parse_options (OrthoCompareOptions *options, OrthoTransform *alignment)
{
  double n[8] = { 0 };
  guint count = align ? ortho_cli_parse_numbers (align, ",", n, 8) : 4;

  if (tolerance
      && (!ortho_cli_parse_numbers (tolerance, ",", &options->tolerance, 1)
          || options->tolerance < 1e-12))
    ortho_cli_complain ("%s", _ ("--tolerance takes a length of at least 1e-12 drawing units"));
  else if ((count != 4 && count != 8)
           || !ortho_alignment_from_points ((OrthoPoint[]){ { n[0], n[1] }, { n[4], n[5] } },
                                            (OrthoPoint[]){ { n[2], n[3] }, { n[6], n[7] } },
                                            count / 4, alignment))
    ortho_cli_complain ("%s", _ ("--align takes an old point and its new place as X,Y,X,Y, and "
                                 "optionally a second, different pair"));
  else
    return true;
  return false;
}

static void
add_string (JsonBuilder *builder, const char *name, const char *value)
{
  if (value)
    json_builder_add_string_value (json_builder_set_member_name (builder, name), value);
}

static void
add_details (JsonBuilder *builder, const OrthoChange *change)
{
  static const char *const aspects[] = {
    [ORTHO_ASPECT_POSITION] = "position",
    [ORTHO_ASPECT_SHAPE] = "shape",
    [ORTHO_ASPECT_TEXT] = "text",
    [ORTHO_ASPECT_ATTRIBUTE] = "attribute",
    [ORTHO_ASPECT_BLOCK] = "block",
    [ORTHO_ASPECT_LAYER] = "layer",
    [ORTHO_ASPECT_COLOR] = "color",
    [ORTHO_ASPECT_LINETYPE] = "linetype",
    [ORTHO_ASPECT_LINEWEIGHT] = "lineweight",
  };

  json_builder_begin_array (json_builder_set_member_name (builder, "details"));
  for (guint i = 0; i < change->n_details; i++)
    {
      add_string (json_builder_begin_object (builder), "aspect",
                  aspects[change->details[i].aspect]);
      add_string (builder, "tag", change->details[i].tag);
      add_string (builder, "old", change->details[i].values[ORTHO_OLD]);
      add_string (builder, "new", change->details[i].values[ORTHO_NEW]);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  if (ortho_point_equal (change->shift, ortho_point (0, 0)))
    return;
  json_builder_begin_array (json_builder_set_member_name (builder, "shift"));
  json_builder_add_double_value (builder, change->shift.x);
  json_builder_add_double_value (builder, change->shift.y);
  json_builder_end_array (builder);
}

static const char *
name_of (const OrthoSheetComparison *sheet)
{
  return ortho_sheet_comparison_latest (sheet)->layout->name;
}

static void
add_changes (JsonBuilder *builder, const OrthoSheetComparison *sheet, OrthoChangeKind kind)
{
  for (guint i = 0; i < sheet->changes->len; i++)
    {
      const OrthoChange *change = &g_array_index (sheet->changes, OrthoChange, i);
      char handle[20];

      if (change->kind != kind)
        continue;
      g_snprintf (handle, sizeof handle, "%" G_GINT64_MODIFIER "X", change->handle);
      add_string (json_builder_begin_object (builder), "type", change->type);
      add_string (builder, "layer", change->layer);
      ortho_cli_add_json_box (json_builder_set_member_name (builder, "box"), change->box);
      add_string (builder, "handle", handle);
      add_string (builder, "layout", name_of (sheet));
      json_builder_add_int_value (json_builder_set_member_name (builder, "region"),
                                  ortho_sheet_comparison_find_region (sheet, i) + 1);
      add_string (builder, "label", change->label);
      add_string (builder, "block", change->block);
      if (kind == ORTHO_CHANGE_CHANGED)
        add_details (builder, change);
      json_builder_end_object (builder);
    }
}

static void
add_sheet (JsonBuilder *builder, const OrthoSheetComparison *sheet)
{
  add_string (json_builder_begin_object (builder), "name", name_of (sheet));
  json_builder_add_double_value (json_builder_set_member_name (builder, "tolerance"),
                                 sheet->tolerance);
  json_builder_add_boolean_value (json_builder_set_member_name (builder, "coarse"), sheet->coarse);
  json_builder_begin_array (json_builder_set_member_name (builder, "regions"));
  for (guint i = 0; i < sheet->regions->len; i++)
    ortho_cli_add_json_box (builder, g_array_index (sheet->regions, OrthoChangeRegion, i).box);
  json_builder_end_object (json_builder_end_array (builder));
}

static void
print_json (Sheets sheets)
{
  static const char *const lists[ORTHO_N_CHANGE_KINDS] = { "added", "removed", "changed" };
  g_autoptr (JsonBuilder) builder = json_builder_begin_object (json_builder_new ());

  for (OrthoChangeKind kind = 0; kind < ORTHO_N_CHANGE_KINDS; kind++)
    {
      json_builder_begin_array (json_builder_set_member_name (builder, lists[kind]));
      for (guint i = 0; i < sheets.count; i++)
        add_changes (builder, &sheets.first[i], kind);
      json_builder_end_array (builder);
    }
  json_builder_begin_array (json_builder_set_member_name (builder, "layouts"));
  for (guint i = 0; i < sheets.count; i++)
    add_sheet (builder, &sheets.first[i]);
  ortho_cli_print_json (json_builder_end_object (json_builder_end_array (builder)));
}

static void
print_region (const OrthoSheetComparison *sheet, guint index)
{
  const OrthoChangeRegion *region = &g_array_index (sheet->regions, OrthoChangeRegion, index);
  g_autofree char *x =
      ortho_format_within (ortho_box_center (region->box).x, 10 * sheet->tolerance);
  g_autofree char *y =
      ortho_format_within (ortho_box_center (region->box).y, 10 * sheet->tolerance);

  ortho_cli_print (_ ("%s, region %u, around %s, %s"), name_of (sheet), index + 1, x, y);
  for (guint i = region->first; i < region->first + region->count; i++)
    {
      const OrthoChange *change = &g_array_index (sheet->changes, OrthoChange, i);
      g_autofree char *subject = ortho_change_describe_subject (change);
      g_autofree char *details = ortho_change_describe_details (change, sheet->tolerance);

      ortho_cli_print ("  %c %s%s%s", "+-~"[change->kind], subject, *details ? ": " : "", details);
    }
}

/* Returns the first sheet that differs, or NULL. */
static const OrthoSheetComparison *
report (Sheets sheets)
{
  const OrthoSheetComparison *differing = NULL;
  guint counts[ORTHO_N_CHANGE_KINDS] = { 0 };

  for (const OrthoSheetComparison *sheet = sheets.first; sheet < sheets.first + sheets.count;
       sheet++)
    {
      if (!differing && sheet->changes->len > 0)
        differing = sheet;
      if (sheet->coarse)
        ortho_cli_complain (_ ("So much differs in “%s” that large blocks were compared as wholes"),
                            name_of (sheet));
      for (guint i = 0; !as_json && i < sheet->regions->len; i++)
        print_region (sheet, i);
      for (guint kind = 0; kind < ORTHO_N_CHANGE_KINDS; kind++)
        counts[kind] += sheet->counts[kind];
    }
  if (as_json)
    print_json (sheets);
  else if (differing)
    ortho_cli_print (_ ("Added: %u, removed: %u, changed: %u"), counts[0], counts[1], counts[2]);
  return differing;
}

static OrthoComparison *
compare (OrthoVisibility *old, OrthoVisibility *new, const OrthoCompareOptions *options)
{
  g_autoptr (GError) error = NULL;
  OrthoComparison *comparison = ortho_comparison_new (old, new, options, &error);

  if (!comparison)
    ortho_cli_complain ("%s", error->message);
  return comparison;
}

static bool
write_picture (OrthoCli *cli, const OrthoCliPlot *plot, OrthoComparison *listed,
               const OrthoSheetComparison *sheet, OrthoCompareOptions options, char **paths)
{
  const OrthoSheet *shown =
      sheet->sheets[ORTHO_NEW] ? sheet->sheets[ORTHO_NEW] : listed->sheets->sheets[ORTHO_NEW];
  OrthoVisibility *new = listed->visibilities[ORTHO_NEW];

  options.through_viewports = sheet != listed->sheets || ortho_cli_plot_words.all_layouts;

  g_autoptr (OrthoComparison) comparison =
      options.through_viewports ? compare (listed->visibilities[ORTHO_OLD], new, &options)
                                : ortho_comparison_ref (listed);

  return comparison
         && ortho_cli_plot_write (plot, cli, (OrthoPrintSubject){ new, shown, comparison, true },
                                  paths[ORTHO_NEW], ortho_cli_plot_words.output, paths);
}

static OrthoVisibility *
load (OrthoCli *cli, const char *path)
{
  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, path);

  return scene ? ortho_cli_plot_choose_layers (scene) : NULL;
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  const OrthoCliPlotWords *words = &ortho_cli_plot_words;
  OrthoTransform alignment;
  OrthoCompareOptions options = { .alignment = &alignment };
  OrthoCliPlot plot;

  if (!parse_options (&options, &alignment)
      || !ortho_cli_plot_init (&plot, words->output ? words->output : "png"))
    return ORTHO_CLI_MISUSED;

  g_autoptr (OrthoVisibility) old = load (cli, arguments[ORTHO_OLD]);
  g_autoptr (OrthoVisibility) new = old ? load (cli, arguments[ORTHO_NEW]) : NULL;
  const OrthoSheet *named =
      new ? ortho_cli_find_sheet (ortho_visibility_get_scene (new), words->layout) : NULL;

  if (!named)
    return ORTHO_CLI_FAILED;

  g_autoptr (OrthoComparison) comparison = compare (old, new, &options);

  if (!comparison)
    return ORTHO_CLI_FAILED;

  Sheets sheets = { ortho_comparison_find_sheet (comparison, named),
                    words->layout ? 1 : comparison->n_sheets };
  const OrthoSheetComparison *differing = report (sheets);

  if (words->output
      && !write_picture (cli, &plot, comparison, differing ? differing : sheets.first, options,
                         arguments))
    return ORTHO_CLI_FAILED;
  return differing ? ORTHO_CLI_ANSWER_1 : ORTHO_CLI_DONE;
}

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  { "tolerance", 0, 0, G_OPTION_ARG_STRING, &tolerance,
    N_ ("Take points this close for equal, in drawing units"), N_ ("LENGTH") },
  { "align", 0, 0, G_OPTION_ARG_STRING, &align,
    N_ ("Move this point of the old drawing onto that of the new"), "X,Y,X,Y" },
  ORTHO_CLI_PLOT_OPTIONS,
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_diff = {
  .name = "diff",
  .parameters = N_ ("OLD NEW"),
  .summary = N_ ("List or draw what changed between two revisions"),
  .n_arguments = 2,
  .run = run,
  .options = options,
  .answers = true,
};
