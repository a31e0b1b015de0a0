/* The two lists of what the user keeps: measurements, and notes with views and layer states. */
#include "ortho-inspector.h"
#include "ortho-list.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  OrthoInspector *inspector;
  bool of_measurements;
  OrthoList *list;
  GPtrArray *source; /* the store's memos, kept alive for the rows */
  GPtrArray *rows;
} MemoList;

typedef struct OrthoMemoPanels
{
  MemoList measurements, notes;
} OrthoMemoPanels;

static void
fill_measurement (OrthoInspector *inspector, const OrthoMemo *memo, OrthoRow *row)
{
  OrthoUnits units = ortho_memo_get_units (memo, ortho_page_get_scene (inspector->page),
                                           ortho_page_get_units (inspector->page));
  g_autofree char *value = ortho_measurement_format (&memo->measurement, &units);
  g_autofree char *details = ortho_measurement_format_details (&memo->measurement, &units);

  row->title = g_strconcat (memo->text, *memo->text ? ": " : "", value, NULL);
  row->subtitle =
      g_strconcat (*details ? details : ortho_measure_kind_get_name (memo->measurement.kind),
                   *memo->sheet ? " · " : "", memo->sheet, NULL);
}

static void
fill_row (guint index, OrthoRow *row, gpointer data)
{
  MemoList *self = data;
  const OrthoMemo *memo = self->rows->pdata[index];
  const char *kind = memo->kind == ORTHO_MEMO_VIEW     ? _ ("View")
                     : memo->kind == ORTHO_MEMO_LAYERS ? _ ("Layer state")
                     : ortho_inspector_locate (self->inspector, memo)->lost
                         ? _ ("Note, whose entity is gone")
                         : _ ("Note");

  if (self->of_measurements)
    fill_measurement (self->inspector, memo, row);
  else
    *row = (OrthoRow){ g_strdup (memo->text),
                       g_strconcat (kind, *memo->sheet ? " · " : "", memo->sheet, NULL) };
}

static void
go_to_row (guint index, gpointer data)
{
  OrthoInspector *inspector = ((MemoList *) data)->inspector;
  const OrthoMemo *memo = ((MemoList *) data)->rows->pdata[index];
  OrthoScene *scene = ortho_page_get_scene (inspector->page);
  const OrthoSheet *sheet = ortho_memo_get_sheet (memo, scene);
  OrthoCamera camera = { memo->view.center, memo->view.angle, memo->view.half_extent };

  if (memo->kind == ORTHO_MEMO_LAYERS)
    ortho_inspector_show_layers (inspector, ortho_layer_changes_apply (&memo->layers, scene));
  else if (!sheet)
    ortho_page_toast (inspector->page, _ ("The drawing no longer has that sheet"), NULL, NULL);
  else if (memo->kind == ORTHO_MEMO_NOTE)
    ortho_inspector_go_to (
        inspector, sheet, ortho_box_around (ortho_inspector_locate (inspector, memo)->point, 0), 1);
  else if (memo->kind == ORTHO_MEMO_MEASUREMENT)
    ortho_inspector_go_to (
        inspector, sheet,
        ortho_box_of_points (memo->measurement.shape.points, memo->measurement.shape.n_points),
        0.6);
  else
    {
      ortho_inspector_go_to (inspector, sheet, ORTHO_BOX_EMPTY, 1);
      ortho_canvas_fly_to (inspector->canvas, &camera);
    }
}

static void
on_named (OrthoInspector *inspector, const char *text, gpointer draft)
{
  OrthoMemo *memo = ortho_memo_copy (draft);

  g_free (memo->text);
  memo->text = g_strdup (text);
  ortho_inspector_keep (inspector, memo);
}

/* Takes @draft, and keeps it if the user gives it a text. */
static void
ask_text (OrthoInspector *inspector, OrthoMemo *draft, const char *heading, const char *verb)
{
  ortho_inspector_ask (inspector,
                       &(OrthoQuestion){ heading, NULL, verb, draft->text, NULL, on_named, draft,
                                         (GDestroyNotify) ortho_memo_free });
}

static void
edit_row (guint index, gpointer data)
{
  MemoList *self = data;
  const OrthoMemo *memo = self->rows->pdata[index];

  ask_text (self->inspector, ortho_memo_copy (memo),
            memo->kind == ORTHO_MEMO_NOTE ? _ ("Edit Note") : _ ("Rename"), _ ("_Save"));
}

static void
delete_row (guint index, gpointer data)
{
  MemoList *self = data;

  ortho_inspector_delete (self->inspector, (OrthoMemo **) &self->rows->pdata[index], 1);
}

void
ortho_inspector_ask_note (OrthoInspector *inspector, const OrthoSheet *sheet, OrthoAnchor anchor)
{
  OrthoMemo *draft = ortho_memo_new (ORTHO_MEMO_NOTE, NULL, "", sheet);

  draft->note = anchor;
  ask_text (inspector, draft, _ ("Pin a Note"), _ ("_Pin"));
}

static void
save_view (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoInspector *inspector = data;
  const OrthoCamera *camera = &ortho_canvas_get_active_cell (inspector->canvas)->camera;
  OrthoMemo *draft =
      ortho_memo_new (ORTHO_MEMO_VIEW, NULL, "", ortho_page_get_sheet (inspector->page));

  draft->view.center = camera->center;
  draft->view.angle = camera->angle;
  draft->view.half_extent = camera->half_extent;
  ask_text (inspector, draft, _ ("Name This View"), _ ("_Save"));
}

static void
save_layers (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoInspector *inspector = data;
  OrthoMemo *draft = ortho_memo_new (ORTHO_MEMO_LAYERS, NULL, "", NULL);

  draft->layers = ortho_layer_changes_from_visibility (ortho_page_get_visibility (inspector->page));
  ask_text (inspector, draft, _ ("Name This Layer State"), _ ("_Save"));
}

static void
export_measurements (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoInspector *inspector = data;

  /* Translators: the end of a file's name. */
  ortho_inspector_save_text (inspector, _ ("Export Measurements"), _ (" measurements.csv"),
                             ortho_memos_to_csv (ortho_store_get_memos (inspector->store),
                                                 ortho_page_get_scene (inspector->page),
                                                 ortho_page_get_units (inspector->page)));
}

static void
clear_measurements (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const GPtrArray *rows = ((OrthoInspector *) data)->memo_panels->measurements.rows;

  ortho_inspector_delete (data, (OrthoMemo **) rows->pdata, rows->len);
}

static void
update_list (MemoList *self)
{
  OrthoStore *store = self->inspector->store;
  g_autoptr (GPtrArray) before = g_steal_pointer (&self->source);

  self->source = store ? g_ptr_array_ref (ortho_store_get_memos (store)) : NULL;
  g_ptr_array_set_size (self->rows, 0);
  for (guint i = store ? self->source->len : 0; i-- > 0;)
    {
      OrthoMemo *memo = self->source->pdata[i];

      if ((memo->kind == ORTHO_MEMO_MEASUREMENT) == self->of_measurements
          && memo->kind != ORTHO_MEMO_UNITS && !g_str_equal (memo->id, ORTHO_MEMO_ID_LAYERS))
        g_ptr_array_add (self->rows, memo);
    }
  if (self->list)
    ortho_list_update (
        self->list, self->rows->len,
        self->of_measurements
            ? _ ("Measurements stay here and on the drawing. Shift keeps a line straight, and Ctrl "
                 "turns snapping off.")
            : _ ("Notes and named views are kept on this computer, never in the drawing"));
}

void
ortho_inspector_update_memos (OrthoInspector *inspector)
{
  OrthoMemoPanels *self = inspector->memo_panels;

  update_list (&self->measurements);
  update_list (&self->notes);
  ortho_inspector_enable (inspector, "export-measurements", self->measurements.rows->len > 0);
  ortho_inspector_enable (inspector, "clear-measurements", self->measurements.rows->len > 0);
  ortho_canvas_redraw (inspector->canvas);
}

static GtkWidget *
build_panel (gpointer data)
{
  static const OrthoListFuncs funcs = {
    fill_row,
    go_to_row,
    NULL,
    { { "document-edit-symbolic", N_ ("Edit (F2)"), GDK_KEY_F2, edit_row },
      { "user-trash-symbolic", N_ ("Delete"), GDK_KEY_Delete, delete_row } }
  };
  MemoList *self = data;
  g_autoptr (GtkBuilder) builder =
      ortho_inspect_build (self->of_measurements ? "measurements" : "notes");

  self->list = ORTHO_LIST (gtk_builder_get_object (builder, "list"));
  ortho_list_set_funcs (self->list, &funcs, self);
  update_list (self);
  return ortho_inspector_adopt_panel (self->inspector, builder);
}

static void
clear_panels (gpointer data)
{
  OrthoMemoPanels *self = data;

  g_ptr_array_unref (self->measurements.rows);
  g_ptr_array_unref (self->notes.rows);
  g_clear_pointer (&self->measurements.source, g_ptr_array_unref);
  g_clear_pointer (&self->notes.source, g_ptr_array_unref);
}

void
ortho_memo_panels_attach (OrthoInspector *inspector)
{
  static const GActionEntry entries[] = {
    { "save-view", save_view },
    { "save-layers", save_layers },
    { "export-measurements", export_measurements },
    { "clear-measurements", clear_measurements },
  };
  OrthoMemoPanels *self = inspector->memo_panels =
      ortho_inspector_add_part (inspector, sizeof *self, clear_panels);

  self->measurements = (MemoList){ inspector, true, .rows = g_ptr_array_new () };
  self->notes = (MemoList){ inspector, false, .rows = g_ptr_array_new () };
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), inspector);
  ortho_inspector_update_memos (inspector);
  ortho_page_add_panel (inspector->page, "measurements", _ ("Measure"), "ortho-measure-symbolic",
                        build_panel, &self->measurements);
  ortho_page_add_panel (inspector->page, "notes", _ ("Notes and Views"), "ortho-note-symbolic",
                        build_panel, &self->notes);
  g_signal_connect_swapped (inspector->page, "units-changed",
                            G_CALLBACK (ortho_inspector_update_memos), inspector);
}
