/* The list of layers, and the actions that show and hide them. */
#include "ortho-find.h"
#include "ortho-inspector.h"
#include "ortho-list.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const OrthoLayer *layer;
  char *folded, *sort_key;
  guint entities;
} Entry;

typedef struct
{
  OrthoInspector *inspector;
  OrthoList *list;
  GtkEditable *filter;
  GArray *entries;  /* Entry, by name; NULL until the panel needs them */
  GPtrArray *shown; /* those that pass the filter */
  GCancellable *listing;
  OrthoVisibility *before_isolating;
  bool opened; /* the stored state has been put in place */
} OrthoLayerPanel;

static OrthoVisibility *
get_visibility (OrthoLayerPanel *self)
{
  return ortho_page_get_visibility (self->inspector->page);
}

void
ortho_inspector_show_layers (OrthoInspector *inspector, OrthoVisibility *visibility)
{
  g_autoptr (OrthoMemo) memo = ortho_memo_new (ORTHO_MEMO_LAYERS, ORTHO_MEMO_ID_LAYERS, "", NULL);

  memo->layers = ortho_layer_changes_from_visibility (visibility);
  ortho_page_withdraw_notice (inspector->page, "layers");
  ortho_inspector_light (inspector, (OrthoSpot){ 0 });
  ortho_page_set_visibility (inspector->page, visibility);
  ortho_visibility_unref (visibility);
  if (ortho_layer_changes_count (&memo->layers))
    ortho_inspector_keep (inspector, g_steal_pointer (&memo));
  else
    ortho_inspector_forget (inspector, ORTHO_MEMO_ID_LAYERS);
}

static void
isolate (OrthoLayerPanel *self, const bool *chosen)
{
  if (!self->before_isolating)
    self->before_isolating = ortho_visibility_ref (get_visibility (self));
  ortho_inspector_show_layers (self->inspector,
                               ortho_layers_isolate (get_visibility (self), chosen));
}

/* Flags the layers of @count rows from @first. */
static bool *
flag_rows (OrthoLayerPanel *self, guint first, guint count)
{
  bool *flags = g_new0 (bool, ortho_page_get_scene (self->inspector->page)->layers->len);

  for (guint i = first; i < first + count; i++)
    flags[((const Entry *) self->shown->pdata[i])->layer->record.index] = true;
  return flags;
}

static bool
is_shown (OrthoLayerPanel *self, guint row)
{
  return ortho_visibility_get_states (
             get_visibility (self))[((const Entry *) self->shown->pdata[row])->layer->record.index]
         == ORTHO_LAYER_SHOWN;
}

static void
fill_row (guint index, OrthoRow *row, gpointer data)
{
  const Entry *entry = ((OrthoLayerPanel *) data)->shown->pdata[index];
  guint32 rgb = ortho_color_to_rgb (entry->layer->color);

  *row = (OrthoRow){ g_strdup (entry->layer->record.name),
                     .value = g_strdup_printf ("%u", entry->entities),
                     .swatch = rgb == 0 || rgb == 0xffffff ? ORTHO_SWATCH_TEXT : 0xff000000 | rgb,
                     .has_check = true, .checked = is_shown (data, index) };
}

static void
toggle_row (guint index, gpointer data)
{
  OrthoLayerPanel *self = data;
  g_autofree bool *chosen = flag_rows (self, index, 1);

  ortho_inspector_show_layers (
      self->inspector, ortho_layers_show (get_visibility (self), chosen, !is_shown (self, index)));
}

static void
isolate_row (guint index, gpointer data)
{
  g_autofree bool *chosen = flag_rows (data, index, 1);

  isolate (data, chosen);
}

static void
point_at_row (int index, gpointer data)
{
  OrthoLayerPanel *self = data;
  bool lit = index >= 0 && (guint) index < self->shown->len && is_shown (self, index);

  ortho_inspector_light (
      self->inspector,
      (OrthoSpot){ lit ? ((const Entry *) self->shown->pdata[index])->layer : NULL });
}

static void
filter_rows (OrthoLayerPanel *self)
{
  g_autofree char *wanted = ortho_fold (gtk_editable_get_text (self->filter));

  g_ptr_array_set_size (self->shown, 0);
  for (guint i = 0; self->entries && i < self->entries->len; i++)
    if (strstr (g_array_index (self->entries, Entry, i).folded, wanted))
      g_ptr_array_add (self->shown, &g_array_index (self->entries, Entry, i));
  ortho_list_update (self->list, self->shown->len,
                     self->entries ? _ ("No layer has such a name") : "");
  ortho_inspector_enable (self->inspector, "listed-layers", self->shown->len > 0);
}

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->folded);
  g_free (((Entry *) data)->sort_key);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Entry *) a)->sort_key, ((const Entry *) b)->sort_key);
}

static gpointer
list_layers (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  const OrthoScene *scene = ortho_visibility_get_scene (order->visibility);
  g_autofree guint *counts = ortho_count_layer_entities (scene);
  GArray *entries = g_array_sized_new (FALSE, FALSE, sizeof (Entry), scene->layers->len);

  g_array_set_clear_func (entries, clear_entry);
  for (guint i = 0; i < scene->layers->len; i++)
    {
      Entry entry = { scene->layers->pdata[i], .entities = counts[i] };

      entry.folded = ortho_fold (entry.layer->record.name);
      entry.sort_key = g_utf8_collate_key_for_filename (entry.folded, -1);
      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_entries);
  return entries;
}

static void
on_listed (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  ((OrthoLayerPanel *) part)->entries = result;
  filter_rows (part);
}

static void
update (OrthoLayerPanel *self)
{
  static const OrthoErrand errand = { N_ ("Listing the layers"), list_layers,
                                      (GDestroyNotify) g_array_unref, on_listed };

  if (self->list)
    filter_rows (self);
  if (!self->entries && !self->listing && ortho_inspector_shows (self->inspector, self->list))
    ortho_inspector_run (self->inspector, &self->listing, &errand, (OrthoOrder){ 0 }, self);
}

static void
switch_listed (GSimpleAction *action, GVariant *how, gpointer data)
{
  OrthoLayerPanel *self = data;
  g_autofree bool *chosen = flag_rows (self, 0, self->shown->len);

  if (g_str_equal (g_variant_get_string (how, NULL), "isolate"))
    isolate (self, chosen);
  else
    ortho_inspector_show_layers (
        self->inspector,
        ortho_layers_show (get_visibility (self), chosen,
                           g_str_equal (g_variant_get_string (how, NULL), "show")));
}

static void
isolate_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoLayerPanel *self = data;
  g_autofree bool *chosen = ortho_items_flag_layers (self->inspector->selection);

  isolate (self, chosen);
  ortho_page_toast (self->inspector->page, _ ("The other layers are hidden"), _ ("_Restore"),
                    "inspect.restore-layers");
}

static void
hide_selection (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoLayerPanel *self = data;
  const OrthoItems *selection = self->inspector->selection;
  g_autofree bool *chosen =
      g_new0 (bool, ortho_page_get_scene (self->inspector->page)->layers->len);

  for (guint i = 0; i < selection->list->len; i++)
    chosen[ortho_item_get_layer (ortho_items_get (selection, i))->record.index] = true;
  if (!self->before_isolating)
    self->before_isolating = ortho_visibility_ref (get_visibility (self));
  ortho_inspector_select (self->inspector, NULL);
  ortho_inspector_show_layers (self->inspector,
                               ortho_layers_show (get_visibility (self), chosen, false));
}

/* To how they were before isolating, and from there to how the file has them. */
static void
restore (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoLayerPanel *self = data;
  OrthoVisibility *before = g_steal_pointer (&self->before_isolating);

  ortho_inspector_show_layers (
      self->inspector,
      before ? before : ortho_visibility_new (ortho_page_get_scene (self->inspector->page), NULL));
}

static void
on_visibility_changed (OrthoLayerPanel *self)
{
  OrthoLayerChanges changes = ortho_layer_changes_from_visibility (get_visibility (self));

  ortho_inspector_enable (self->inspector, "restore-layers",
                          self->before_isolating || ortho_layer_changes_count (&changes));
  ortho_layer_changes_clear (&changes);
  update (self);
}

static void
on_scene_changed (OrthoLayerPanel *self)
{
  OrthoInspector *inspector = self->inspector;
  const OrthoMemo *stored =
      self->opened ? NULL : ortho_store_lookup (inspector->store, ORTHO_MEMO_ID_LAYERS);

  ortho_errand_call_off (&self->listing);
  g_ptr_array_set_size (self->shown, 0);
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_pointer (&self->before_isolating, ortho_visibility_unref);
  self->opened = true;
  if (stored)
    {
      g_autoptr (OrthoVisibility) visibility =
          ortho_layer_changes_apply (&stored->layers, ortho_page_get_scene (inspector->page));

      ortho_page_set_visibility (inspector->page, visibility);
      ortho_page_show_notice (inspector->page, "layers",
                              _ ("Layers are shown as you left them, not as the file has them"),
                              _ ("_Restore"), "inspect.restore-layers");
    }
}

static GtkWidget *
build_panel (gpointer data)
{
  static const OrthoListFuncs funcs = { fill_row,
                                        toggle_row,
                                        point_at_row,
                                        { { "ortho-isolate-symbolic", N_ ("Isolate (I)"), GDK_KEY_i,
                                            isolate_row } } };
  OrthoLayerPanel *self = data;
  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("layers");

  self->list = ORTHO_LIST (gtk_builder_get_object (builder, "list"));
  self->filter = GTK_EDITABLE (gtk_builder_get_object (builder, "entry"));
  ortho_list_set_funcs (self->list, &funcs, self);
  ortho_list_follow_entry (self->list, GTK_WIDGET (self->filter));
  g_signal_connect_swapped (self->filter, "changed", G_CALLBACK (filter_rows), self);
  g_signal_connect_swapped (self->filter, "stop-search", G_CALLBACK (gtk_widget_grab_focus),
                            self->inspector->canvas);
  g_signal_connect_swapped (self->list, "map", G_CALLBACK (update), self);
  return ortho_inspector_adopt_panel (self->inspector, builder);
}

static void
clear_panel (gpointer data)
{
  OrthoLayerPanel *self = data;

  g_ptr_array_unref (self->shown);
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_pointer (&self->before_isolating, ortho_visibility_unref);
}

void
ortho_layer_panel_attach (OrthoInspector *inspector)
{
  static const GActionEntry entries[] = {
    { "isolate", isolate_selection },
    { "hide", hide_selection },
    { "restore-layers", restore },
    { "listed-layers", switch_listed, "s" },
  };
  OrthoLayerPanel *self = ortho_inspector_add_part (inspector, sizeof *self, clear_panel);

  self->inspector = inspector;
  self->shown = g_ptr_array_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), self);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    ortho_inspector_enable (inspector, entries[i].name, false);
  ortho_page_add_panel (inspector->page, "layers", _ ("Layers"), "ortho-layers-symbolic",
                        build_panel, self);
  g_signal_connect_swapped (inspector->page, "scene-changed", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_swapped (inspector->page, "visibility-changed",
                            G_CALLBACK (on_visibility_changed), self);
}
