#include "ortho-inspector.h"

#include "ortho-list.h"

#include <glib/gi18n-lib.h>

#define KEY "ortho-inspector"

typedef struct
{
  gpointer state;
  GDestroyNotify clear;
} Part;

static const OrthoShortcut shortcuts[] = {
  { "<Control>f", "inspect.find", N_ ("Find") },
  { "F3", "inspect.find-next", N_ ("Next match") },
  { "<Shift>F3", "inspect.find-previous", N_ ("Previous match") },
  { "<Control>l", "inspect.show-panel::layers", N_ ("Layers") },
  { "<Alt>Return", "inspect.show-panel::properties", N_ ("Properties") },
  { "z", "inspect.zoom-to-selection", N_ ("Zoom to the selection") },
  { "<Shift>x", "inspect.select-similar", N_ ("Select similar") },
  { "i", "inspect.isolate", N_ ("Isolate the selection’s layer") },
  { "h", "inspect.hide", N_ ("Hide the selection’s layer") },
  { "<Shift>i", "inspect.restore-layers", N_ ("Restore the layers") },
  { "m", "inspect.measure", N_ ("Measure; again for the next kind") },
  { "<Shift>m", "inspect.tool::area", N_ ("Area and quick measure") },
  { "<Shift>r", "inspect.tool::level", N_ ("Level the view with a line") },
  { "n", "inspect.tool::note", N_ ("Pin a note") },
  { "<Control>u", "inspect.show-units", N_ ("Units") },
  { "<Control>b", "inspect.save-view", N_ ("Save the view") },
  { "<Control>z", "inspect.undo", N_ ("Undo a deletion") },
};

/* The rest are enabled by their parts. */
static const char *const drawing_actions[] = {
  "show-panel",  "find",         "measure",      "tool", "save-view",
  "save-layers", "export-notes", "import-notes", "unit", "show-units",
};

OrthoInspector *
ortho_inspector_of (OrthoPage *page)
{
  return g_object_get_data (G_OBJECT (page), KEY);
}

gpointer
ortho_inspector_add_part (OrthoInspector *self, gsize size, GDestroyNotify clear)
{
  Part *part = g_new (Part, 1);

  *part = (Part){ g_malloc0 (size), clear };
  g_ptr_array_add (self->parts, part);
  return part->state;
}

static void
free_part (gpointer data)
{
  Part *part = data;

  if (part->clear)
    part->clear (part->state);
  g_free (part->state);
  g_free (part);
}

static GSimpleAction *
get_action (OrthoInspector *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

void
ortho_inspector_enable (OrthoInspector *self, const char *action, bool enabled)
{
  g_simple_action_set_enabled (get_action (self, action), enabled);
}

void
ortho_inspector_set_state (OrthoInspector *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (get_action (self, action), state);
}

GtkBuilder *
ortho_inspect_build (const char *name)
{
  g_autofree char *path = g_strconcat (ORTHO_INSPECT_RESOURCES "/", name, ".ui", NULL);

  g_type_ensure (ORTHO_TYPE_LIST);
  return gtk_builder_new_from_resource (path);
}

GtkWidget *
ortho_inspector_adopt_panel (OrthoInspector *self, GtkBuilder *builder)
{
  GtkWidget *panel = GTK_WIDGET (gtk_builder_get_object (builder, "panel"));

  g_ptr_array_add (self->panels, panel);
  g_object_force_floating (g_object_ref (G_OBJECT (panel)));
  return panel;
}

bool
ortho_inspector_shows (OrthoInspector *self, gpointer panel)
{
  return !self->closed && panel && gtk_widget_get_mapped (panel)
         && ortho_page_get_scene (self->page);
}

bool
ortho_inspector_owns (OrthoInspector *self, const OrthoCell *cell, const OrthoSheet *sheet)
{
  return !self->closed && sheet && cell->sheet == sheet
         && cell->scene == ortho_page_get_scene (self->page);
}

OrthoUnits
ortho_inspector_get_units (OrthoInspector *self, const OrthoSheet *sheet)
{
  return sheet == ortho_page_get_scene (self->page)->sheets ? *ortho_page_get_units (self->page)
                                                            : ortho_units_of_paper (sheet);
}

void
ortho_inspector_go_to (OrthoInspector *self, const OrthoSheet *sheet, OrthoBox box, double share)
{
  if (sheet != ortho_page_get_sheet (self->page))
    ortho_page_set_sheet (self->page, sheet);
  if (!ortho_box_is_empty (box))
    ortho_canvas_fly_to_box (self->canvas, box, share);
}

typedef struct
{
  const OrthoErrand *errand;
  OrthoOrder order;
  OrthoInspector *inspector;
  gpointer part;
  GCancellable **running;
  GCancellable *called_off;
} Run;

static void
cancel_job (GCancellable *called_off, gpointer job)
{
  g_cancellable_cancel (((OrthoJob *) job)->cancellable);
}

static gpointer
work (gpointer input, OrthoJob *job, GError **error)
{
  Run *run = input;
  gulong handler = g_cancellable_connect (run->called_off, G_CALLBACK (cancel_job), job, NULL);
  gpointer result = run->errand->work (&run->order, job, error);

  g_cancellable_disconnect (run->called_off, handler);
  if (!result && !*error)
    ortho_job_is_cancelled (job, error);
  return result;
}

static void
on_work_done (GObject *page, GAsyncResult *outcome, gpointer data)
{
  g_autofree Run *run = data;
  g_autoptr (GError) error = NULL;
  gpointer result = ortho_page_work_finish (ORTHO_PAGE (page), outcome, &error);

  if (!run->inspector->closed && !g_cancellable_is_cancelled (run->called_off))
    {
      g_clear_object (run->running);
      run->errand->done (run->part, &run->order, result, error);
    }
  else if (result)
    run->errand->free_result (result);
  if (*run->running == run->called_off)
    g_clear_object (run->running);
  g_object_unref (run->called_off);
  g_clear_pointer (&run->order.items, ortho_items_unref);
  g_clear_pointer (&run->order.memos, g_ptr_array_unref);
  ortho_visibility_unref (run->order.visibility);
  g_free (run->order.text);
}

void
ortho_inspector_run (OrthoInspector *self, GCancellable **running, const OrthoErrand *errand,
                     OrthoOrder order, gpointer part)
{
  Run *run = g_new (Run, 1);

  ortho_errand_call_off (running);
  *running = g_cancellable_new ();
  order.visibility = ortho_visibility_ref (ortho_page_get_visibility (self->page));
  order.sheet = order.sheet ? order.sheet : ortho_page_get_sheet (self->page);
  order.units = *ortho_page_get_units (self->page);
  *run = (Run){ errand, order, self, part, running, g_object_ref (*running) };
  ortho_page_work_async (self->page, _ (errand->title), work, run, NULL, errand->free_result,
                         on_work_done, run);
}

void
ortho_errand_call_off (GCancellable **running)
{
  g_cancellable_cancel (*running);
  g_clear_object (running);
}

static void
show_panel (GSimpleAction *action, GVariant *id, gpointer data)
{
  OrthoInspector *self = data;

  gtk_widget_child_focus (ortho_page_show_panel (self->page, g_variant_get_string (id, NULL)),
                          GTK_DIR_TAB_FORWARD);
}

static void
update_actions (OrthoInspector *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (drawing_actions); i++)
    ortho_inspector_enable (self, drawing_actions[i], ortho_page_get_scene (self->page) != NULL);
}

static void
on_closing (OrthoInspector *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self->actions));

  self->closed = true;
  for (GStrv name = names; *name; name++)
    ortho_inspector_enable (self, *name, false);
}

static void
free_inspector (gpointer data)
{
  OrthoInspector *self = data;

  g_ptr_array_unref (self->parts);
  g_ptr_array_unref (self->panels);
  g_object_unref (self->actions);
  g_clear_pointer (&self->selection, ortho_items_unref);
  g_clear_pointer (&self->store, ortho_store_free);
  g_free (self);
}

static void
add_furniture (OrthoInspector *self)
{
  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("tools");
  GMenuModel *menu = G_MENU_MODEL (gtk_builder_get_object (builder, "menu"));

  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);

      ortho_page_add_menu_section (self->page, ORTHO_MENU_TOOLS, section);
    }
  ortho_page_add_header_button (self->page, GTK_PACK_START,
                                GTK_WIDGET (gtk_builder_get_object (builder, "buttons")));
  ortho_page_add_actions (self->page, "inspect", G_ACTION_GROUP (self->actions));
  ortho_page_add_shortcuts (self->page, N_ ("Inspecting"), shortcuts, G_N_ELEMENTS (shortcuts));
}

void
ortho_inspect_attach (OrthoPage *page)
{
  static const GActionEntry entries[] = { { "show-panel", show_panel, "s" } };
  OrthoInspector *self = g_new0 (OrthoInspector, 1);

  self->page = page;
  self->canvas = ortho_page_get_canvas (page);
  self->actions = g_simple_action_group_new ();
  self->panels = g_ptr_array_new ();
  self->parts = g_ptr_array_new_with_free_func (free_part);
  g_object_set_data_full (G_OBJECT (page), KEY, self, free_inspector);
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);

  /* The store comes before those that read it, and the panels in the order of the sidebar. */
  ortho_highlight_attach (self);
  ortho_keeping_attach (self);
  ortho_units_choice_attach (self);
  ortho_layer_panel_attach (self);
  ortho_selecting_attach (self);
  ortho_find_panel_attach (self);
  ortho_markup_attach (self);
  ortho_measuring_attach (self);
  ortho_memo_panels_attach (self);
  ortho_count_panel_attach (self);
  ortho_check_panel_attach (self);

  add_furniture (self);
  update_actions (self);
  g_signal_connect_swapped (page, "scene-changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (page, "closing", G_CALLBACK (on_closing), self);
}
