/* ortho-cli-count.c: the `count` command: blocks by name, and length by layer. */
#include "ortho-cli.h"
#include "ortho-count.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>

static gboolean as_json, as_csv;
static char *layout_name, *split_tag;

static void
add_copies (JsonBuilder *json, const char *name, double copies)
{
  json_builder_set_member_name (json, name);
  if (copies < 0x1p63)
    json_builder_add_int_value (json, (gint64) copies);
  else
    json_builder_add_double_value (json, copies);
}

/* For each name, its total or else an object with the copies for each value. */
static void
add_blocks (JsonBuilder *json, const char *member, const GArray *blocks, bool by_value)
{
  json_builder_begin_object (json_builder_set_member_name (json, member));
  for (guint i = 0; i < blocks->len;)
    {
      const char *name = g_array_index (blocks, OrthoBlockCount, i).name;
      double total = 0;

      if (by_value)
        json_builder_begin_object (json_builder_set_member_name (json, name));
      for (; i < blocks->len && g_str_equal (g_array_index (blocks, OrthoBlockCount, i).name, name);
           i++)
        {
          const OrthoBlockCount *row = &g_array_index (blocks, OrthoBlockCount, i);

          total = fmin (total + row->copies, DBL_MAX);
          if (by_value)
            add_copies (json, row->value, row->copies);
        }
      if (by_value)
        json_builder_end_object (json);
      else
        add_copies (json, name, total);
    }
  json_builder_end_object (json);
}

static void
print_json (const OrthoCount *count, const OrthoUnits *units)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  json_builder_begin_object (json);
  add_blocks (json, "blocks", count->blocks, false);
  if (count->tag)
    add_blocks (json, "by_attribute", count->blocks, true);
  json_builder_begin_object (json_builder_set_member_name (json, "layers"));
  for (guint i = 0; i < count->layers->len; i++)
    {
      const OrthoLayerLength *row = &g_array_index (count->layers, OrthoLayerLength, i);

      json_builder_begin_object (json_builder_set_member_name (json, row->layer->record.name));
      json_builder_add_double_value (json_builder_set_member_name (json, "length"), row->length);
      json_builder_end_object (json);
    }
  json_builder_end_object (json);
  json_builder_add_string_value (json_builder_set_member_name (json, "units"),
                                 ortho_unit_get_symbol (units->unit));
  json_builder_add_boolean_value (json_builder_set_member_name (json, "exact"),
                                  !count->approximate);
  ortho_cli_print_json (json_builder_end_object (json));
}

static void
print_table (const OrthoCount *count, const OrthoUnits *units)
{
  ortho_cli_print ("%s", _ ("Blocks"));
  for (guint i = 0; i < count->blocks->len; i++)
    {
      const OrthoBlockCount *row = &g_array_index (count->blocks, OrthoBlockCount, i);

      ortho_cli_print ("%18.15g  %s%s%s", row->copies, row->name, *row->value ? ": " : "",
                       row->value);
    }
  ortho_cli_print ("%s", _ ("Length by Layer"));
  for (guint i = 0; i < count->layers->len; i++)
    {
      const OrthoLayerLength *row = &g_array_index (count->layers, OrthoLayerLength, i);
      g_autofree char *length = ortho_units_format_length (units, row->length);

      ortho_cli_print ("%18s  %s", length, row->layer->record.name);
    }
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  g_autofree char *name = g_steal_pointer (&layout_name), *tag = g_steal_pointer (&split_tag);

  if (as_json && as_csv)
    {
      ortho_cli_complain ("%s", _ ("Choose either --json or --csv"));
      return ORTHO_CLI_MISUSED;
    }

  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, arguments[0]);
  const OrthoSheet *sheet = scene ? ortho_cli_find_sheet (scene, name) : NULL;

  if (!sheet)
    return scene ? ORTHO_CLI_MISUSED : ORTHO_CLI_FAILED;

  g_autoptr (OrthoVisibility) visibility = ortho_visibility_new (scene, NULL);
  g_autoptr (OrthoCount) count = ortho_count_new (visibility, sheet, tag, NULL);
  OrthoUnits units =
      sheet == scene->sheets ? ortho_cli_get_units (cli, scene) : ortho_units_of_paper (sheet);
  g_autofree char *csv = as_csv ? ortho_count_to_csv (count, &units) : NULL;

  if (count->approximate)
    ortho_cli_complain ("%s", _ ("Lengths are estimated for stretched and clipped blocks"));
  if (as_json)
    print_json (count, &units);
  else if (csv)
    (void) fputs (csv, stdout);
  else
    print_table (count, &units);
  return ORTHO_CLI_DONE;
}

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV, for a spreadsheet") },
  { "by", 0, 0, G_OPTION_ARG_STRING, &split_tag,
    N_ ("Split the blocks by the value of this attribute"), N_ ("TAG") },
  { "layout", 0, 0, G_OPTION_ARG_STRING, &layout_name, N_ ("Use this sheet instead of model space"),
    N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_count = {
  "count", N_ ("FILE"), N_ ("Count the blocks, and add up the length on each layer"),
  1,       run,         options,
};
