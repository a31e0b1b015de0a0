#include "ortho-annotate.h"
#include "ortho-assembly.h"
#include "ortho-paper.h"
#include "ortho-walk.h"

#include <glib/gi18n-lib.h>

struct OrthoSceneStore
{
  OrthoArena arena;
  OrthoSources *sources;
  OrthoBitmaps *bitmaps;
  OrthoFonts *fonts;
  OrthoAssembly *assembly;
};

static OrthoFonts *
create_fonts (const OrthoSceneOptions *options, OrthoReport *report)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();

  for (guint i = 0; options->folders && options->folders[i]; i++)
    g_ptr_array_add (folders, (gpointer) options->folders[i]);
  if (options->font_folder)
    g_ptr_array_add (folders, (gpointer) options->font_folder);
  g_ptr_array_add (folders, NULL);
  return ortho_fonts_new ((const char *const *) folders->pdata, report);
}

/* Only for linetypes in use: the texts in the others would load fonts for nothing. */
static const OrthoDashes *
create_dashes (struct OrthoSceneStore *store, OrthoReport *report)
{
  const GPtrArray *linetypes = store->sources->linetypes;
  OrthoDashes *dashes = ortho_arena_new (&store->arena, OrthoDashes, linetypes->len);

  for (guint i = 0; i < linetypes->len; i++)
    if (ortho_assembly_uses_linetype (store->assembly, i))
      dashes[i] = ortho_build_dashes (linetypes->pdata[i], store->fonts, report, &store->arena);
  return dashes;
}

static void
report_strays (OrthoReport *report, const OrthoGroup *group)
{
  OrthoBox neighborhood = ortho_group_neighborhood (group);
  const OrthoEntity *last = NULL;

  if (ortho_box_encloses (neighborhood, group->box))
    return;
  for (guint i = 0; i < group->count; i++)
    {
      OrthoBox box = ortho_bounds_to_box (group->bounds[i]);

      if (ortho_box_encloses (neighborhood, box) || ortho_box_span (box) >= ORTHO_FAR)
        continue;

      const OrthoPrimitive *primitive = &group->primitives[i];
      const OrthoEntity *entity = ortho_group_get_entity (group, primitive);

      if (entity != last && !ortho_box_is_empty (ortho_primitive_box (primitive, NULL)))
        ortho_report_add (report, ORTHO_REMARK_SIMPLIFIED, entity->handle,
                          _ ("%s lies far from the rest of the drawing, and fitting leaves it out"),
                          ortho_entity_type_name (entity));
      last = entity;
    }
}

OrthoScene *
ortho_scene_new (OrthoDrawing *drawing, const OrthoSceneOptions *options, GError **error)
{
  static const OrthoSceneOptions defaults;
  g_autoptr (OrthoScene) self = g_atomic_rc_box_new0 (OrthoScene);
  struct OrthoSceneStore *store = self->store = g_new0 (struct OrthoSceneStore, 1);
  OrthoSheet *sheets = ortho_arena_new (&store->arena, OrthoSheet, drawing->layouts->len);

  if (!options)
    options = &defaults;
  self->drawing = ortho_drawing_ref (drawing);
  self->report = ortho_report_new ();
  self->groups = g_ptr_array_new ();
  self->sheets = sheets;
  self->n_sheets = drawing->layouts->len;
  ortho_report_merge (self->report, drawing->report);

  store->sources = ortho_sources_new (drawing, options, self->report);
  store->bitmaps = ortho_bitmaps_new ();
  store->fonts = create_fonts (options, self->report);
  self->layers = store->sources->layers;
  store->assembly = ortho_assembly_new (self, store->sources, store->fonts, store->bitmaps);
  for (guint i = 0; i < self->n_sheets; i++)
    {
      sheets[i].layout = drawing->layouts->pdata[i];
      sheets[i].group = ortho_assembly_add_layout (store->assembly, sheets[i].layout);
      ortho_sheet_init_paper (&sheets[i], i == 0);
    }
  if (!ortho_assembly_run (store->assembly, options->job, error))
    return NULL;
  self->dashes = create_dashes (store, self->report);
  for (guint i = 0; i < self->n_sheets; i++)
    report_strays (self->report, sheets[i].group);
  return g_steal_pointer (&self);
}

OrthoScene *
ortho_scene_ref (OrthoScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
scene_clear (gpointer data)
{
  OrthoScene *self = data;

  ortho_assembly_free (self->store->assembly);
  ortho_fonts_free (self->store->fonts);
  ortho_bitmaps_free (self->store->bitmaps);
  ortho_sources_free (self->store->sources);
  ortho_arena_clear (&self->store->arena);
  g_free (self->store);
  g_ptr_array_unref (self->groups);
  ortho_report_free (self->report);
  ortho_drawing_unref (self->drawing);
}

void
ortho_scene_unref (OrthoScene *self)
{
  g_atomic_rc_box_release_full (self, scene_clear);
}

const OrthoSheet *
ortho_scene_find_sheet (const OrthoScene *self, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *wanted = g_utf8_casefold (valid, -1);

  for (guint i = 0; i < self->n_sheets; i++)
    {
      g_autofree char *folded = g_utf8_casefold (self->sheets[i].layout->name, -1);

      if (g_str_equal (folded, wanted))
        return &self->sheets[i];
    }
  return NULL;
}

/* The frame of a viewport onto nothing is no content. */
static bool
has_content (const OrthoGroup *group)
{
  for (guint i = 0; i < group->count; i++)
    if (ortho_group_get_entity (group, &group->primitives[i])->type != ORTHO_ENTITY_VIEWPORT)
      return true;
  return false;
}

const OrthoSheet *
ortho_scene_first_sheet (const OrthoScene *self)
{
  for (guint i = 0; i < self->n_sheets; i++)
    if (has_content (self->sheets[i].group))
      return &self->sheets[i];
  return &self->sheets[0];
}
