/* ortho-cli-find.c: the `find` command, which answers as grep does. */
#include "ortho-cli.h"
#include "ortho-find.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;

static void
print_json (const OrthoScene *scene, const GPtrArray *matches, bool partial)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  json_builder_begin_object (json);
  json_builder_begin_array (json_builder_set_member_name (json, "matches"));
  for (guint i = 0; i < matches->len; i++)
    {
      const OrthoMatch *match = matches->pdata[i];
      g_autofree char *handle = ortho_format_handle (match->handle);

      json_builder_begin_object (json);
      json_builder_add_string_value (json_builder_set_member_name (json, "text"), match->text);
      json_builder_add_string_value (json_builder_set_member_name (json, "kind"),
                                     ortho_match_kind_get_id (match->kind));
      json_builder_add_string_value (json_builder_set_member_name (json, "layer"),
                                     match->layer->record.name);
      json_builder_add_string_value (json_builder_set_member_name (json, "layout"),
                                     scene->sheets[match->sheet].layout->name);
      json_builder_add_string_value (json_builder_set_member_name (json, "handle"), handle);
      ortho_cli_add_json_box (json_builder_set_member_name (json, "box"), match->box);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  json_builder_add_boolean_value (json_builder_set_member_name (json, "complete"), !partial);
  ortho_cli_print_json (json_builder_end_object (json));
}

static void
print_match (const OrthoScene *scene, const OrthoMatch *match)
{
  g_autofree char *place =
      ortho_units_format_point (&(OrthoUnits){ 0 }, ortho_box_center (match->box));

  ortho_cli_print ("%s (%s) %s [%s]: %s", scene->sheets[match->sheet].layout->name, place,
                   ortho_match_kind_get_id (match->kind), match->layer->record.name, match->text);
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, arguments[0]);

  if (!scene)
    return ORTHO_CLI_FAILED;

  g_autoptr (OrthoVisibility) visibility = ortho_visibility_new (scene, NULL);
  g_autoptr (OrthoSearchIndex) index = ortho_search_index_new (visibility, NULL);
  g_autoptr (GPtrArray) matches = ortho_search_index_find (index, arguments[1]);

  if (ortho_search_index_is_partial (index))
    ortho_cli_complain ("%s", _ ("Some blocks repeat too often to search in full"));
  if (as_json)
    print_json (scene, matches, ortho_search_index_is_partial (index));
  for (guint i = 0; !as_json && i < matches->len; i++)
    print_match (scene, matches->pdata[i]);
  return matches->len ? ORTHO_CLI_DONE : ORTHO_CLI_ANSWER_1;
}

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_find = {
  "find",  N_ ("FILE TEXT"), N_ ("Search the text and the names of blocks and layers"), 2, run,
  options, .answers = true,
};
