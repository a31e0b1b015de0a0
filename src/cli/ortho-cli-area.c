/* ortho-cli-area.c: the `area` command, for the region that encloses a point. */
#include "ortho-area.h"
#include "ortho-cli.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;
static char *layout_name, *place;
static double gap = -1;

static bool
parse_point (const char *text, OrthoPoint *point)
{
  char *comma, *end;

  point->x = g_ascii_strtod (text, &comma);
  if (comma == text || *comma != ',')
    return false;
  point->y = g_ascii_strtod (comma + 1, &end);
  return end != comma + 1 && *end == '\0' && ortho_point_is_finite (*point);
}

static void
print_json (const OrthoArea *area, const OrthoUnits *units)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  json_builder_begin_object (json);
  json_builder_add_double_value (json_builder_set_member_name (json, "area"), area->area);
  json_builder_add_double_value (json_builder_set_member_name (json, "perimeter"), area->perimeter);
  json_builder_add_int_value (json_builder_set_member_name (json, "islands"), area->n_islands);
  json_builder_add_double_value (json_builder_set_member_name (json, "widest_gap"),
                                 area->widest_gap);
  ortho_cli_add_json_box (json_builder_set_member_name (json, "box"),
                          ortho_box_of_points (area->outline.points, area->outline.n_points));
  json_builder_add_string_value (json_builder_set_member_name (json, "units"),
                                 ortho_unit_get_symbol (units->unit));
  ortho_cli_print_json (json_builder_end_object (json));
}

static void
print_lines (const OrthoArea *area, const OrthoUnits *units)
{
  g_autofree char *inside = ortho_units_format_area (units, area->area);
  g_autofree char *around = ortho_units_format_length (units, area->perimeter);
  g_autofree char *widest = ortho_units_format_length (units, area->widest_gap);

  ortho_cli_print (_ ("Area %s"), inside);
  ortho_cli_print (_ ("Perimeter %s"), around);
  if (area->n_islands)
    ortho_cli_print (
        ngettext ("%u island is taken off", "%u islands are taken off", area->n_islands),
        area->n_islands);
  if (area->widest_gap > 0)
    ortho_cli_print (_ ("The outline has gaps of up to %s, which were bridged"), widest);
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  g_autofree char *name = g_steal_pointer (&layout_name), *at = g_steal_pointer (&place);
  g_autoptr (GError) error = NULL;
  OrthoPoint point;

  if (!at || !parse_point (at, &point))
    {
      ortho_cli_complain ("%s", _ ("A point inside the region is needed, as in --at=12.5,-3"));
      return ORTHO_CLI_MISUSED;
    }

  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, arguments[0]);
  const OrthoSheet *sheet = scene ? ortho_cli_find_sheet (scene, name) : NULL;

  if (!sheet)
    return scene ? ORTHO_CLI_MISUSED : ORTHO_CLI_FAILED;

  g_autoptr (OrthoVisibility) visibility = ortho_visibility_new (scene, NULL);
  g_autoptr (OrthoArea) area = ortho_area_find (visibility, sheet, point, gap, NULL, &error);

  if (!area)
    {
      ortho_cli_complain ("%s", error->message);
      return ORTHO_CLI_FAILED;
    }

  OrthoUnits units = sheet == scene->sheets || area->viewport ? ortho_cli_get_units (cli, scene)
                                                              : ortho_units_of_paper (sheet);

  (as_json ? print_json : print_lines) (area, &units);
  return ORTHO_CLI_DONE;
}

static const GOptionEntry options[] = {
  { "at", 0, 0, G_OPTION_ARG_STRING, &place, N_ ("A point inside the region, in drawing units"),
    "X,Y" },
  { "gap", 0, 0, G_OPTION_ARG_DOUBLE, &gap, N_ ("Bridge gaps up to so many drawing units"),
    N_ ("LENGTH") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  { "layout", 0, 0, G_OPTION_ARG_STRING, &layout_name, N_ ("Use this sheet instead of model space"),
    N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_area = {
  "area", N_ ("FILE"), N_ ("Measure the region that the lines enclose around a point"),
  1,      run,         options,
};
