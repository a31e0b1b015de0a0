/* ortho-cli-info.c: the `info` command, which says what a drawing holds. */
#include "ortho-cli.h"
#include "ortho-walk.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;

typedef struct
{
  const OrthoScene *scene;
  OrthoUnits units;
  OrthoBox extents;
  GTree *counts; /* type name to count */
} Facts;

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

static void
add_count (GTree *counts, const char *name, guint count)
{
  g_tree_insert (counts, (char *) name,
                 GUINT_TO_POINTER (GPOINTER_TO_UINT (g_tree_lookup (counts, name)) + count));
}

static GTree *
count_entities (const OrthoBlock *block)
{
  struct
  {
    const char *name;
    guint count;
  } recent[ORTHO_N_ENTITY_TYPES] = { 0 }; /* spares the tree a million visits */
  GTree *counts = g_tree_new (compare_names);

  for (guint i = 0; i < block->n_entities; i++)
    {
      const char *name = ortho_entity_type_name (block->entities[i]);
      guint type = block->entities[i]->type;

      if (!recent[type].name)
        recent[type].name = name;
      if (recent[type].name == name)
        recent[type].count++;
      else
        add_count (counts, name, 1);
    }
  for (guint type = 0; type < ORTHO_N_ENTITY_TYPES; type++)
    if (recent[type].name && type != ORTHO_ENTITY_ATTRIB)
      add_count (counts, recent[type].name, recent[type].count);
  return counts;
}

static void
add_string (JsonBuilder *builder, const char *name, const char *value)
{
  json_builder_add_string_value (json_builder_set_member_name (builder, name), value);
}

static void
add_flag (JsonBuilder *builder, const char *name, bool value)
{
  json_builder_add_boolean_value (json_builder_set_member_name (builder, name), value);
}

static void
add_layer (JsonBuilder *builder, const OrthoLayer *layer)
{
  g_autofree char *color = g_strdup_printf ("#%06x", ortho_color_to_rgb (layer->color));

  json_builder_begin_object (builder);
  add_string (builder, "name", layer->record.name);
  add_string (builder, "color", color);
  add_string (builder, "linetype", layer->linetype->record.name);
  add_flag (builder, "off", layer->off);
  add_flag (builder, "frozen", layer->frozen);
  add_flag (builder, "locked", layer->locked);
  add_flag (builder, "plotted", !layer->unplotted);
  json_builder_end_object (builder);
}

static void
print_json (const Facts *facts)
{
  const OrthoDrawing *drawing = facts->scene->drawing;
  const GPtrArray *layers = drawing->tables[ORTHO_TABLE_LAYERS];
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_object (builder);
  add_string (builder, "format", drawing->header.format);
  add_string (builder, "version", drawing->header.version);
  add_string (builder, "encoding", drawing->header.encoding);
  add_string (builder, "units", ortho_unit_get_symbol (facts->units.unit));
  ortho_cli_add_json_box (json_builder_set_member_name (builder, "extents"), facts->extents);

  json_builder_begin_object (json_builder_set_member_name (builder, "entities"));
  for (GTreeNode *node = g_tree_node_first (facts->counts); node; node = g_tree_node_next (node))
    json_builder_add_int_value (json_builder_set_member_name (builder, g_tree_node_key (node)),
                                GPOINTER_TO_UINT (g_tree_node_value (node)));
  json_builder_end_object (builder);

  json_builder_begin_array (json_builder_set_member_name (builder, "layers"));
  for (guint i = 0; i < layers->len; i++)
    add_layer (builder, layers->pdata[i]);
  json_builder_end_array (builder);

  json_builder_begin_array (json_builder_set_member_name (builder, "layouts"));
  for (guint i = 0; i < drawing->layouts->len; i++)
    {
      const OrthoLayout *layout = drawing->layouts->pdata[i];

      add_string (json_builder_begin_object (builder), "name", layout->name);
      json_builder_add_int_value (json_builder_set_member_name (builder, "entities"),
                                  layout->block->n_entities);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);

  ortho_cli_add_json_warnings (builder, facts->scene->report);
  ortho_cli_print_json (json_builder_end_object (builder));
}

static const char *
release_of (const char *version)
{
  static const char *const releases[][2] = {
    { "AC1002", "R2.5" }, { "AC1003", "R2.6" }, { "AC1004", "R9" },   { "AC1006", "R10" },
    { "AC1009", "R12" },  { "AC1012", "R13" },  { "AC1014", "R14" },  { "AC1015", "2000" },
    { "AC1018", "2004" }, { "AC1021", "2007" }, { "AC1024", "2010" }, { "AC1027", "2013" },
    { "AC1032", "2018" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (releases); i++)
    if (g_str_equal (version, releases[i][0]))
      return releases[i][1];
  return version;
}

static void
print_plain (const Facts *facts)
{
  const OrthoDrawing *drawing = facts->scene->drawing;
  const GPtrArray *layers = drawing->tables[ORTHO_TABLE_LAYERS];
  OrthoBox box = facts->extents;

  ortho_cli_print (_ ("Format: %s %s"), drawing->header.format,
                   release_of (drawing->header.version));
  ortho_cli_print (_ ("Encoding: %s"), drawing->header.encoding);
  ortho_cli_print (_ ("Units: %s"), ortho_unit_get_name (facts->units.unit));
  if (ortho_box_is_empty (box))
    ortho_cli_print ("%s", _ ("Extents: nothing shows in model space"));
  else
    ortho_cli_print (_ ("Extents: (%.12g, %.12g) to (%.12g, %.12g)"), box.x0, box.y0, box.x1,
                     box.y1);

  ortho_cli_print (_ ("Entities in model space: %u"), drawing->model_space->n_entities);
  for (GTreeNode *node = g_tree_node_first (facts->counts); node; node = g_tree_node_next (node))
    ortho_cli_print ("  %-14s %9u", (char *) g_tree_node_key (node),
                     GPOINTER_TO_UINT (g_tree_node_value (node)));

  ortho_cli_print (_ ("Layers: %u"), layers->len);
  for (guint i = 0; i < layers->len; i++)
    {
      const OrthoLayer *layer = layers->pdata[i];

      if (layer->frozen)
        ortho_cli_print (_ ("  %s (frozen)"), layer->record.name);
      else if (layer->off)
        ortho_cli_print (_ ("  %s (off)"), layer->record.name);
      else
        ortho_cli_print ("  %s", layer->record.name);
    }

  ortho_cli_print (_ ("Layouts: %u"), drawing->layouts->len);
  for (guint i = 0; i < drawing->layouts->len; i++)
    ortho_cli_print ("  %s", ((OrthoLayout *) drawing->layouts->pdata[i])->name);
}

static OrthoCliResult
run (OrthoCli *cli, char **arguments)
{
  g_autoptr (OrthoScene) scene = ortho_cli_load (cli, arguments[0]);
  g_autoptr (OrthoVisibility) visibility = NULL;
  g_autoptr (GTree) counts = NULL;
  Facts facts;

  if (!scene)
    return ORTHO_CLI_FAILED;
  visibility = ortho_visibility_new (scene, NULL);
  counts = count_entities (scene->drawing->model_space);
  facts = (Facts){ scene, ortho_cli_get_units (cli, scene),
                   ortho_visible_extents (visibility, scene->sheets[0].group, NULL), counts };
  if (as_json)
    print_json (&facts);
  else
    print_plain (&facts);
  return ORTHO_CLI_DONE;
}

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
  G_OPTION_ENTRY_NULL,
};

const OrthoCliCommand ortho_cli_info = {
  "info", N_ ("FILE"), N_ ("List the extents, entities, layers and layouts"), 1, run, options
};
