/* ortho-cli-text.c: the `text` command, which prints each string that a reader sees. */
#include "ortho-cli.h"
#include "ortho-find.h"

#include <glib/gi18n-lib.h>

static char *layout_name;

static bool
is_clipped_away (const OrthoPlacement *placement, const OrthoPrimitive *primitive)
{
  OrthoBox box;

  if (!placement->clipped)
    return false;
  box = ortho_primitive_box (primitive, &placement->transform);
  for (guint corner = 0; corner < 4; corner++)
    if (!ortho_placement_hides (placement, ortho_box_corner (box, corner)))
      return false;
  return ortho_placement_hides (placement, ortho_box_center (box));
}

static OrthoWalkStep
print_caption (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
               const OrthoResolved *resolved, gpointer data)
{
  const bool *has_text = data;

  if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE && !has_text[primitive->instance->group->number])
    return ORTHO_WALK_SKIP;
  if (primitive->kind == ORTHO_PRIMITIVE_TEXT && primitive->text->caption
      && !is_clipped_away (placement, primitive))
    ortho_cli_print ("%s", primitive->text->caption);
  return ORTHO_WALK_ON;
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  g_autofree char *name = g_steal_pointer (&layout_name);
  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, arguments[0]);
  g_autoptr (OrthoVisibility) visibility = NULL;
  g_autofree bool *has_text = NULL;
  const OrthoSheet *sheet;

  if (!scene)
    return ORTHO_CLI_FAILED;
  if (!(sheet = ortho_cli_find_sheet (scene, name)))
    return ORTHO_CLI_MISUSED;
  visibility = ortho_visibility_new (scene, NULL);
  has_text = ortho_flag_groups_with_text (scene);
  ortho_walk (&(OrthoWalk){ .visibility = visibility,
                            .transform = ORTHO_TRANSFORM_IDENTITY,
                            .window = ORTHO_BOX_ALL,
                            .data = has_text,
                            .primitive = print_caption },
              sheet->group);
  return ORTHO_CLI_DONE;
}

static const GOptionEntry options[] = {
  { "layout", 0, 0, G_OPTION_ARG_STRING, &layout_name,
    N_ ("Print this sheet’s text instead of model space’s"), N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_text = {
  "text", N_ ("FILE"), N_ ("Print each text that a reader sees, one to a line"), 1, run, options
};
