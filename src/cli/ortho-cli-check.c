/* ortho-cli-check.c: the `check` command, for drawings that are about to be cut. */
#include "ortho-check.h"
#include "ortho-cli.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;
static char *layout_name;
static double tolerance;

static const char *const kind_ids[ORTHO_N_FINDING_KINDS] = { "open_end", "duplicate", "overlap",
                                                             "zero_length", "stray" };

static void
add_point (JsonBuilder *json, OrthoPoint point)
{
  json_builder_begin_array (json);
  json_builder_add_double_value (json, point.x);
  json_builder_add_double_value (json, point.y);
  json_builder_end_array (json);
}

static void
add_handle (JsonBuilder *json, const char *member, const OrthoEntity *entity)
{
  g_autofree char *handle = ortho_format_handle (entity->handle);

  json_builder_add_string_value (json_builder_set_member_name (json, member), handle);
}

static void
add_finding (JsonBuilder *json, const OrthoFinding *finding)
{
  json_builder_begin_object (json);
  json_builder_add_string_value (json_builder_set_member_name (json, "kind"),
                                 kind_ids[finding->kind]);
  json_builder_add_string_value (json_builder_set_member_name (json, "type"),
                                 ortho_entity_type_name (finding->entity));
  json_builder_add_string_value (json_builder_set_member_name (json, "layer"),
                                 finding->layer->record.name);
  add_handle (json, "handle", finding->entity);
  if (finding->other)
    add_handle (json, "other", finding->other);
  add_point (json_builder_set_member_name (json, "point"), finding->point);
  ortho_cli_add_json_box (json_builder_set_member_name (json, "box"), finding->box);
  json_builder_end_object (json);
}

static void
add_findings (JsonBuilder *json, const char *member, const GArray *findings, OrthoFindingKind first,
              OrthoFindingKind last)
{
  json_builder_begin_array (json_builder_set_member_name (json, member));
  for (guint i = 0; i < findings->len; i++)
    {
      const OrthoFinding *finding = &g_array_index (findings, OrthoFinding, i);

      if (finding->kind < first || finding->kind > last)
        continue;
      if (finding->kind == ORTHO_FINDING_OPEN_END)
        add_point (json, finding->point);
      else
        add_finding (json, finding);
    }
  json_builder_end_array (json);
}

static void
print_json (const OrthoCheck *check)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  json_builder_begin_object (json);
  add_findings (json, "open_ends", check->findings, ORTHO_FINDING_OPEN_END, ORTHO_FINDING_OPEN_END);
  add_findings (json, "duplicates", check->findings, ORTHO_FINDING_DUPLICATE,
                ORTHO_FINDING_OVERLAP);
  add_findings (json, "zero_length", check->findings, ORTHO_FINDING_ZERO_LENGTH,
                ORTHO_FINDING_ZERO_LENGTH);
  add_findings (json, "strays", check->findings, ORTHO_FINDING_STRAY, ORTHO_FINDING_STRAY);
  json_builder_begin_object (json_builder_set_member_name (json, "totals"));
  for (guint kind = 0; kind < ORTHO_N_FINDING_KINDS; kind++)
    json_builder_add_int_value (json_builder_set_member_name (json, kind_ids[kind]),
                                check->totals[kind]);
  json_builder_end_object (json);
  json_builder_add_double_value (json_builder_set_member_name (json, "tolerance"),
                                 check->tolerance);
  json_builder_add_boolean_value (json_builder_set_member_name (json, "complete"), !check->partial);
  ortho_cli_print_json (json_builder_end_object (json));
}

static void
print_lines (const OrthoCheck *check)
{
  g_autofree char *summary = ortho_check_summarize (check);
  g_auto (GStrv) lines = g_strsplit (summary, "\n", -1);

  for (guint i = 0; i < check->findings->len; i++)
    {
      const OrthoFinding *finding = &g_array_index (check->findings, OrthoFinding, i);
      g_autofree char *place = ortho_units_format_point (&(OrthoUnits){ 0 }, finding->point);
      g_autofree char *handle = ortho_format_handle (finding->entity->handle);

      ortho_cli_print ("%s (%s): %s %s [%s]", ortho_finding_kind_get_name (finding->kind), place,
                       ortho_entity_type_name (finding->entity), handle,
                       finding->layer->record.name);
    }
  for (GStrv line = lines; *line; line++)
    ortho_cli_print ("%s", *line);
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  g_autofree char *name = g_steal_pointer (&layout_name);
  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, arguments[0]);
  const OrthoSheet *sheet = scene ? ortho_cli_find_sheet (scene, name) : NULL;

  if (!sheet)
    return ORTHO_CLI_FAILED;

  g_autoptr (OrthoVisibility) visibility = ortho_visibility_new (scene, NULL);
  OrthoUnits units =
      sheet == scene->sheets ? ortho_cli_get_units (cli, scene) : ortho_units_of_paper (sheet);
  g_autoptr (OrthoCheck) check =
      ortho_check_new (visibility, sheet, &units, MIN (tolerance, ORTHO_FAR), NULL);

  (as_json ? print_json : print_lines) (check);
  if (check->findings->len)
    return ORTHO_CLI_ANSWER_1;

  /* What was not looked at must not pass for clean. */
  return check->partial ? ORTHO_CLI_FAILED : ORTHO_CLI_DONE;
}

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  { "tolerance", 0, 0, G_OPTION_ARG_DOUBLE, &tolerance,
    N_ ("Take points within so many drawing units for one"), N_ ("LENGTH") },
  { "layout", 0, 0, G_OPTION_ARG_STRING, &layout_name, N_ ("Use this sheet instead of model space"),
    N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_check = {
  "check", N_ ("FILE"),     N_ ("List open ends, duplicates, zero lengths and strays"), 1, run,
  options, .answers = true,
};
