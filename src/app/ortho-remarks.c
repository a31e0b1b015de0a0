#include "ortho-remarks.h"

#include "ortho-application.h"
#include "ortho-places.h"

#include <glib/gi18n-lib.h>

#define VIEW_SHARE 0.4 /* of the view, that the subject of a remark takes up */

/* Shared between the popover and the search for places. */
typedef struct
{
  OrthoScene *scene;
  GArray *list;
  OrthoPlace *places; /* NULL until they are found */
} Remarks;

static const char *const kinds[] = {
  [ORTHO_REMARK_DAMAGED] = N_ ("Damaged"),         [ORTHO_REMARK_SKIPPED] = N_ ("Not drawn"),
  [ORTHO_REMARK_MISSING] = N_ ("Missing"),         [ORTHO_REMARK_SIMPLIFIED] = N_ ("Simplified"),
  [ORTHO_REMARK_SUBSTITUTED] = N_ ("Substituted"),
};

static void
remarks_clear (gpointer data)
{
  Remarks *self = data;

  g_free (self->places);
  g_array_unref (self->list);
  ortho_scene_unref (self->scene);
}

static void
remarks_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, remarks_clear);
}

static Remarks *
get_remarks (gpointer view)
{
  return g_object_get_data (view, "remarks");
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item, GtkListView *view)
{
  const Remarks *self = get_remarks (view);
  guint index = gtk_list_item_get_position (item);
  const OrthoRemark *remark = &g_array_index (self->list, OrthoRemark, index);
  g_autoptr (GtkBuilder) row = gtk_builder_new_from_resource (ORTHO_RESOURCES "/remark.ui");
  g_autofree char *message = g_utf8_make_valid (remark->message, -1);
  g_autoptr (GString) details = g_string_new (_ (kinds[remark->kind]));
  bool has_place = self->places[index].sheet != NULL;

  if (remark->count > 1)
    g_string_append_printf (details, " · %" G_GUINT64_FORMAT " ×", remark->count);
  if (remark->handle)
    {
      g_autofree char *handle = g_strdup_printf ("%" G_GINT64_MODIFIER "X", remark->handle);

      g_string_append (details, " · ");
      g_string_append_printf (details, _ ("handle %s"), handle);
    }
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (row, "message")), message);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (row, "details")), details->str);
  gtk_widget_set_visible (GTK_WIDGET (gtk_builder_get_object (row, "arrow")), has_place);
  gtk_list_item_set_activatable (item, has_place);
  gtk_list_item_set_child (item, GTK_WIDGET (gtk_builder_get_object (row, "root")));
}

static void
on_activate (GtkWidget *view, guint index, OrthoPage *page)
{
  const OrthoPlace *place = &get_remarks (view)->places[index];

  if (!place->sheet)
    return;
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (view, GTK_TYPE_POPOVER)));
  ortho_page_set_sheet (page, place->sheet);
  ortho_canvas_fly_to_box (ortho_page_get_canvas (page), place->box, VIEW_SHARE);
}

static gpointer
find_places (gpointer input, OrthoJob *job, GError **error)
{
  const Remarks *self = input;

  return ortho_places_find (self->scene, self->list);
}

static void
on_places_found (GObject *page, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkListView) view = data;
  Remarks *self = get_remarks (view);

  self->places = ortho_page_work_finish (ORTHO_PAGE (page), result, NULL);
  if (!self->places)
    self->places = g_new0 (OrthoPlace, self->list->len);

  GtkStringList *rows = gtk_string_list_new (NULL);

  for (guint i = 0; i < self->list->len; i++)
    gtk_string_list_append (rows, "");

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (rows));

  gtk_list_view_set_model (view, GTK_SELECTION_MODEL (model));
  if (gtk_widget_get_mapped (GTK_WIDGET (view)))
    {
      gtk_popover_present (
          GTK_POPOVER (gtk_widget_get_ancestor (GTK_WIDGET (view), GTK_TYPE_POPOVER)));
      gtk_widget_child_focus (GTK_WIDGET (view), GTK_DIR_TAB_FORWARD);
    }
}

GtkWidget *
ortho_remarks_new (OrthoPage *page)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ORTHO_RESOURCES "/remarks.ui");
  GObject *popover = g_object_ref (gtk_builder_get_object (builder, "root"));
  GObject *view = gtk_builder_get_object (builder, "list");
  Remarks *self = g_atomic_rc_box_new0 (Remarks);

  self->scene = ortho_scene_ref (ortho_page_get_scene (page));
  self->list = ortho_report_list (self->scene->report);
  g_object_set_data_full (view, "remarks", self, remarks_unref);
  g_object_set (gtk_builder_get_object (builder, "folder"), "visible",
                ortho_report_has (self->scene->report, ORTHO_REMARK_MISSING)
                    || ortho_report_has (self->scene->report, ORTHO_REMARK_SUBSTITUTED),
                NULL);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "folder"), "clicked",
                            G_CALLBACK (gtk_popover_popdown), popover);
  g_signal_connect (gtk_builder_get_object (builder, "factory"), "bind", G_CALLBACK (bind_row),
                    view);
  g_signal_connect_object (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), page,
                           G_CONNECT_SWAPPED);
  g_signal_connect (view, "activate", G_CALLBACK (on_activate), page);
  ortho_page_work_async (page, _ ("Looking for the remarks’ places"), find_places,
                         g_atomic_rc_box_acquire (self), remarks_unref, g_free, on_places_found,
                         g_object_ref (view));
  g_object_force_floating (popover);
  return GTK_WIDGET (popover);
}
