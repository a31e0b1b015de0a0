/* The two questions that the canvas asks: where to go, and what to label blocks with. */
#include "ortho-canvas-private.h"
#include "ortho-coordinates.h"
#include "ortho-grid.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* @on_accept is given the dialog, the response and the canvas. */
static AdwMessageDialog *
ask (OrthoCanvas *self, const char *heading, const char *body, GtkWidget *field, const char *accept,
     GCallback on_accept)
{
  GtkWidget *widget =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), heading, body);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (widget);

  adw_message_dialog_set_extra_child (dialog, field);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "accept", accept, NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  adw_message_dialog_set_close_response (dialog, "cancel");
  gtk_accessible_update_property (GTK_ACCESSIBLE (field), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  -1);
  g_signal_connect_object (dialog, "response::accept", on_accept, self, G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (field);
  return dialog;
}

static bool
read_coordinates (AdwMessageDialog *dialog, OrthoPoint *point)
{
  return ortho_parse_coordinates (
      gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog))), point);
}

static void
on_coordinates_changed (AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (dialog, "accept",
                                           read_coordinates (dialog, &(OrthoPoint){ 0 }));
}

/* The keyboard's pointer marks the place, and can click on it. */
static void
on_go (AdwMessageDialog *dialog, const char *response, OrthoCanvas *self)
{
  OrthoPoint point, middle = ortho_point_scale (self->active->public.camera.viewport, 0.5);

  if (!read_coordinates (dialog, &point))
    return;
  ortho_canvas_fly_to_box (self, ortho_box_between (point, point), 1);
  ortho_canvas_place_pointer (self, &middle);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
ortho_canvas_ask_for_coordinates (OrthoCanvas *self)
{
  const OrthoCamera *camera = &self->active->public.camera;
  g_autofree char *x = ortho_format_to_step (camera->center.x, 1 / ortho_camera_scale (camera));
  g_autofree char *y = ortho_format_to_step (camera->center.y, 1 / ortho_camera_scale (camera));
  g_autofree char *text = g_strdup_printf ("%s; %s", x, y);
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "text", text, "activates-default", true, "xalign", 0.5, NULL);
  AdwMessageDialog *dialog =
      ask (self, _ ("Go to Coordinates"), _ ("Enter x and y, in drawing units."), entry, _ ("_Go"),
           G_CALLBACK (on_go));

  g_signal_connect_object (entry, "changed", G_CALLBACK (on_coordinates_changed), dialog,
                           G_CONNECT_SWAPPED);
}

/* The first choice is the block's name. */
static void
on_tag_chosen (AdwMessageDialog *dialog, const char *response, OrthoCanvas *self)
{
  GtkDropDown *choices = GTK_DROP_DOWN (adw_message_dialog_get_extra_child (dialog));
  const char *tag = gtk_string_object_get_string (gtk_drop_down_get_selected_item (choices));

  g_object_set (self, "label-tag", gtk_drop_down_get_selected (choices) > 0 ? tag : "",
                "show-labels", true, NULL);
}

void
ortho_canvas_ask_for_label_tag (OrthoCanvas *self)
{
  g_autoptr (GPtrArray) tags = ortho_block_labels_list_tags (self->active->public.scene);
  GtkStringList *names = gtk_string_list_new ((const char *const[]){ _ ("Block name"), NULL });
  GtkWidget *choices = gtk_drop_down_new (G_LIST_MODEL (names), NULL);

  for (guint i = 0; i < tags->len; i++)
    {
      gtk_string_list_append (names, tags->pdata[i]);
      if (g_ascii_strcasecmp (tags->pdata[i], self->label_tag) == 0)
        gtk_drop_down_set_selected (GTK_DROP_DOWN (choices), i + 1);
    }
  ask (self, _ ("Label Blocks"),
       tags->len
           ? _ ("Show each block’s name, or one of its attributes, such as a room number.")
           : _ ("The blocks of this drawing have no attributes, so only their names can be shown."),
       choices, _ ("_Show Labels"), G_CALLBACK (on_tag_chosen));
}
