/* The count of blocks and lengths. Its rows are a heading, the blocks, a heading and the layers. */
#include "ortho-count.h"
#include "ortho-inspector.h"
#include "ortho-list.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrthoInspector *inspector;
  OrthoList *list;
  GtkDropDown *split;
  GtkStringList *tags; /* after the entry for no split */
  OrthoCount *count;
  GCancellable *counting;
  char *tag;
  int chosen; /* the row that stays lit, or -1 */
  bool listing_tags;
} CountPanel;

static const OrthoBlockCount *
get_block (const CountPanel *self, int row)
{
  return self->count && row >= 1 && (guint) row <= self->count->blocks->len
             ? &g_array_index (self->count->blocks, OrthoBlockCount, row - 1)
             : NULL;
}

static const OrthoLayerLength *
get_layer (const CountPanel *self, int row)
{
  int index = self->count ? row - (int) self->count->blocks->len - 2 : -1;

  return index >= 0 && (guint) index < self->count->layers->len
             ? &g_array_index (self->count->layers, OrthoLayerLength, index)
             : NULL;
}

static void
fill_row (guint index, OrthoRow *row, gpointer data)
{
  CountPanel *self = data;
  const OrthoBlockCount *block = get_block (self, (int) index);
  const OrthoLayerLength *layer = get_layer (self, (int) index);
  OrthoUnits units =
      ortho_inspector_get_units (self->inspector, ortho_page_get_sheet (self->inspector->page));

  if (block)
    *row = (OrthoRow){ g_strdup (block->name), g_strdup (block->value),
                       ortho_format_number (block->copies, 0) };
  else if (layer)
    *row = (OrthoRow){ g_strdup (layer->layer->record.name), NULL,
                       ortho_units_format_length (&units, layer->length) };
  else if (index == 0)
    *row = (OrthoRow){ g_strdup (_ ("Blocks")),
                       g_strdup (self->count->blocks->len ? NULL : _ ("None on this sheet")),
                       .is_heading = true };
  else
    *row = (OrthoRow){
      g_strdup (_ ("Length by Layer")),
      g_strdup (self->count->approximate ? _ ("Estimated for stretched and clipped blocks") : NULL),
      .is_heading = true
    };
}

static void
point_at_row (int index, gpointer data)
{
  CountPanel *self = data;
  int row = index < 0 && ortho_inspector_shows (self->inspector, self->list) ? self->chosen : index;
  const OrthoBlockCount *block = get_block (self, row);
  const OrthoLayerLength *layer = get_layer (self, row);

  ortho_inspector_light (self->inspector,
                         block ? (OrthoSpot){ NULL, block->name, self->count->tag, block->value }
                               : (OrthoSpot){ layer ? layer->layer : NULL });
}

static void
choose_row (guint index, gpointer data)
{
  CountPanel *self = data;

  self->chosen = self->chosen == (int) index ? -1 : (int) index;
  point_at_row (-1, self);
}

static void
show_count (CountPanel *self)
{
  if (self->list)
    ortho_list_update (
        self->list, self->count ? self->count->blocks->len + self->count->layers->len + 2 : 0, "");
  ortho_inspector_enable (self->inspector, "export-count", self->count != NULL);
}

static void
list_tags (CountPanel *self)
{
  GPtrArray *tags = self->count->tags;
  guint selected = 0;

  self->listing_tags = true;
  gtk_string_list_splice (self->tags, 1, g_list_model_get_n_items (G_LIST_MODEL (self->tags)) - 1,
                          NULL);
  for (guint i = 0; i < tags->len; i++)
    {
      gtk_string_list_append (self->tags, tags->pdata[i]);
      selected = g_strcmp0 (tags->pdata[i], self->tag) == 0 ? i + 1 : selected;
    }
  gtk_drop_down_set_selected (self->split, selected);
  gtk_widget_set_sensitive (GTK_WIDGET (self->split), tags->len > 0);
  self->listing_tags = false;
}

static gpointer
count (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  return ortho_count_new (order->visibility, order->sheet, order->text, job);
}

static void
on_counted (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  CountPanel *self = part;

  self->count = result;
  if (result)
    list_tags (self);
  show_count (self);
}

static void
update (CountPanel *self)
{
  static const OrthoErrand errand = { N_ ("Counting"), count, (GDestroyNotify) ortho_count_free,
                                      on_counted };

  if (!self->count && !self->counting && ortho_inspector_shows (self->inspector, self->list))
    ortho_inspector_run (self->inspector, &self->counting, &errand,
                         (OrthoOrder){ .text = g_strdup (self->tag) }, self);
}

static void
count_again (CountPanel *self)
{
  if (self->chosen >= 0)
    ortho_inspector_light (self->inspector, (OrthoSpot){ 0 });
  self->chosen = -1;
  ortho_errand_call_off (&self->counting);
  g_clear_pointer (&self->count, ortho_count_free);
  show_count (self);
  update (self);
}

static void
on_split_chosen (CountPanel *self)
{
  guint selected = gtk_drop_down_get_selected (self->split);

  if (self->listing_tags || self->inspector->closed)
    return;
  g_free (self->tag);
  self->tag = selected ? g_strdup (gtk_string_list_get_string (self->tags, selected)) : NULL;
  count_again (self);
}

static void
export_count (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CountPanel *self = data;
  OrthoUnits units =
      ortho_inspector_get_units (self->inspector, ortho_page_get_sheet (self->inspector->page));

  /* Translators: the end of a file's name. */
  ortho_inspector_save_text (self->inspector, _ ("Export Count"), _ (" count.csv"),
                             ortho_count_to_csv (self->count, &units));
}

static GtkWidget *
build_panel (gpointer data)
{
  static const OrthoListFuncs funcs = { fill_row, choose_row, point_at_row };
  CountPanel *self = data;
  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("count");

  self->list = ORTHO_LIST (gtk_builder_get_object (builder, "list"));
  self->split = GTK_DROP_DOWN (gtk_builder_get_object (builder, "split"));
  self->tags = GTK_STRING_LIST (gtk_drop_down_get_model (self->split));
  ortho_list_set_funcs (self->list, &funcs, self);
  g_signal_connect_swapped (self->split, "notify::selected", G_CALLBACK (on_split_chosen), self);
  g_signal_connect_swapped (self->list, "map", G_CALLBACK (update), self);
  return ortho_inspector_adopt_panel (self->inspector, builder);
}

static void
clear_panel (gpointer data)
{
  CountPanel *self = data;

  g_clear_pointer (&self->count, ortho_count_free);
  g_free (self->tag);
}

void
ortho_count_panel_attach (OrthoInspector *inspector)
{
  static const GActionEntry entries[] = { { "export-count", export_count } };
  CountPanel *self = ortho_inspector_add_part (inspector, sizeof *self, clear_panel);

  self->inspector = inspector;
  self->chosen = -1;
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), self);
  show_count (self);
  ortho_page_add_panel (inspector->page, "count", _ ("Count"), "ortho-count-symbolic", build_panel,
                        self);
  g_signal_connect_swapped (inspector->page, "visibility-changed", G_CALLBACK (count_again), self);
  g_signal_connect_swapped (inspector->page, "sheet-changed", G_CALLBACK (count_again), self);
  g_signal_connect_swapped (inspector->page, "units-changed", G_CALLBACK (show_count), self);
}
