/* The page's side of the store: saving at once, undoing, importing, and following entities. */
#include "ortho-inspector.h"

#include <glib/gi18n-lib.h>

typedef struct OrthoKeeping
{
  OrthoInspector *inspector;
  GPtrArray *deletions; /* each an array of the OrthoMemos that went together */
  GPtrArray *known;     /* the store's memos, as the other parts last heard of them */
  GHashTable *placed;   /* by id, copies of the notes with their anchors followed; or NULL */
  GCancellable *following;
} OrthoKeeping;

static gpointer
follow_notes (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  const OrthoScene *scene = ortho_visibility_get_scene (order->visibility);
  GHashTable *placed =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) ortho_memo_free);

  for (const OrthoSheet *sheet = scene->sheets; sheet < scene->sheets + scene->n_sheets; sheet++)
    {
      g_autoptr (GPtrArray) anchors = g_ptr_array_new ();

      for (guint i = 0; i < order->memos->len; i++)
        {
          const OrthoMemo *memo = order->memos->pdata[i];

          if (memo->kind != ORTHO_MEMO_NOTE || ortho_memo_get_sheet (memo, scene) != sheet)
            continue;

          OrthoMemo *copy = ortho_memo_copy (memo);

          g_hash_table_insert (placed, copy->id, copy);
          g_ptr_array_add (anchors, &copy->note);
        }
      ortho_anchors_follow (anchors, scene, sheet);
    }
  return placed;
}

static void
on_notes_followed (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  OrthoKeeping *self = part;

  g_clear_pointer (&self->placed, g_hash_table_unref);
  self->placed = result;
  ortho_inspector_update_memos (self->inspector);
}

const OrthoAnchor *
ortho_inspector_locate (OrthoInspector *inspector, const OrthoMemo *note)
{
  const OrthoMemo *placed = inspector->keeping->placed
                                ? g_hash_table_lookup (inspector->keeping->placed, note->id)
                                : NULL;

  return placed ? &placed->note : &note->note;
}

static void
announce (OrthoKeeping *self)
{
  static const OrthoErrand errand = { N_ ("Placing the notes"), follow_notes,
                                      (GDestroyNotify) g_hash_table_unref, on_notes_followed };
  GPtrArray *memos = ortho_store_get_memos (self->inspector->store);
  bool anchored = false;

  if (memos == self->known)
    return;
  g_clear_pointer (&self->known, g_ptr_array_unref);
  self->known = g_ptr_array_ref (memos);
  for (guint i = 0; i < memos->len; i++)
    anchored |= ((const OrthoMemo *) memos->pdata[i])->note.entity != 0;
  if (anchored)
    ortho_inspector_run (self->inspector, &self->following, &errand,
                         (OrthoOrder){ .memos = g_ptr_array_ref (memos) }, self);
  ortho_inspector_update_units (self->inspector);
  ortho_inspector_update_memos (self->inspector);
}

/* Also picks up what other windows have saved. */
static void
sync_store (OrthoKeeping *self)
{
  OrthoInspector *inspector = self->inspector;
  g_autoptr (GError) error = NULL;

  if (!inspector->store || inspector->closed)
    return;
  if (ortho_store_sync (inspector->store, &error))
    ortho_page_withdraw_notice (inspector->page, "store");
  else
    {
      g_autofree char *message =
          g_strdup_printf (ortho_store_has_changes (inspector->store)
                               ? _ ("Your notes and measurements are not saved yet: %s")
                               : _ ("The notes on this drawing cannot be read: %s"),
                           error->message);

      ortho_page_show_notice (inspector->page, "store", message, _ ("_Export…"),
                              "inspect.export-notes");
    }

  g_autofree char *warning = ortho_store_take_warning (inspector->store);

  if (warning)
    ortho_page_show_notice (inspector->page, "store-warning", warning, NULL, NULL);
  announce (self);
}

void
ortho_inspector_keep (OrthoInspector *inspector, OrthoMemo *memo)
{
  ortho_store_put (inspector->store, memo);
  ortho_memo_free (memo);
  sync_store (inspector->keeping);
}

void
ortho_inspector_forget (OrthoInspector *inspector, const char *id)
{
  ortho_store_remove (inspector->store, id);
  sync_store (inspector->keeping);
}

void
ortho_inspector_delete (OrthoInspector *inspector, OrthoMemo *const *memos, guint count)
{
  GPtrArray *deleted = g_ptr_array_new_with_free_func ((GDestroyNotify) ortho_memo_free);
  g_autofree char *message =
      g_strdup_printf (ngettext ("Deleted %u item", "Deleted %u items", count), count);

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (deleted, ortho_memo_copy (memos[i]));
  for (guint i = 0; i < count; i++)
    ortho_store_remove (inspector->store, ((const OrthoMemo *) deleted->pdata[i])->id);
  g_ptr_array_add (inspector->keeping->deletions, deleted);
  ortho_inspector_enable (inspector, "undo", true);
  ortho_page_toast (inspector->page, message, _ ("_Undo"), "inspect.undo");
  sync_store (inspector->keeping);
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoKeeping *self = data;
  g_autoptr (GPtrArray) deleted =
      g_ptr_array_steal_index (self->deletions, self->deletions->len - 1);

  for (guint i = 0; i < deleted->len; i++)
    ortho_store_put (self->inspector->store, deleted->pdata[i]);
  g_simple_action_set_enabled (action, self->deletions->len > 0);
  sync_store (self);
}

static void
export_notes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OrthoInspector *inspector = ((OrthoKeeping *) data)->inspector;

  ortho_inspector_save_text (inspector, _ ("Export Notes"), ".notes.json",
                             ortho_store_export (inspector->store));
}

void
ortho_inspector_import (OrthoInspector *inspector, GBytes *contents, GError **error)
{
  int count = ortho_store_import (inspector->store, contents, error);
  g_autofree char *message = g_strdup_printf (
      ngettext ("Imported %d new item", "Imported %d new items", MAX (count, 0)), count);

  if (count >= 0)
    ortho_page_toast (inspector->page, message, NULL, NULL);
  sync_store (inspector->keeping);
}

static void
import_notes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ortho_inspector_choose_notes (((OrthoKeeping *) data)->inspector);
}

static void
on_scene_changed (OrthoKeeping *self)
{
  OrthoInspector *inspector = self->inspector;
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "orthoscope", "notes", NULL);

  if (!inspector->store)
    inspector->store = ortho_store_new (folder, ortho_page_get_file (inspector->page));
  g_clear_pointer (&self->known, g_ptr_array_unref);
  sync_store (self);
}

/* A last try at what a full disk refused. */
static void
on_closing (OrthoKeeping *self)
{
  if (self->inspector->store && ortho_store_has_changes (self->inspector->store))
    ortho_store_sync (self->inspector->store, NULL);
}

static void
clear_keeping (gpointer data)
{
  OrthoKeeping *self = data;

  g_ptr_array_unref (self->deletions);
  g_clear_pointer (&self->known, g_ptr_array_unref);
  g_clear_pointer (&self->placed, g_hash_table_unref);
}

void
ortho_keeping_attach (OrthoInspector *inspector)
{
  static const GActionEntry entries[] = { { "undo", undo },
                                          { "export-notes", export_notes },
                                          { "import-notes", import_notes } };
  OrthoKeeping *self = inspector->keeping =
      ortho_inspector_add_part (inspector, sizeof *self, clear_keeping);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->inspector = inspector;
  self->deletions = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), self);
  ortho_inspector_enable (inspector, "undo", false);
  g_signal_connect_swapped (inspector->page, "scene-changed", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_swapped (inspector->page, "closing", G_CALLBACK (on_closing), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (sync_store), self);
  gtk_widget_add_controller (GTK_WIDGET (inspector->page), focus);
}
