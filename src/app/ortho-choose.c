#include "ortho-choose.h"

#include <glib/gi18n-lib.h>

#define DIALOG_KEY "ortho-chooser"

static void
on_response (GtkFileChooser *dialog, int response, GtkWidget *owner)
{
  g_autoptr (GObject) held = g_object_steal_data (G_OBJECT (owner), DIALOG_KEY);
  OrthoChosenFunc chosen = (OrthoChosenFunc) g_object_get_data (held, "chosen");

  if (response != GTK_RESPONSE_ACCEPT || !gtk_widget_get_root (owner))
    return;

  g_autoptr (GListModel) files = gtk_file_chooser_get_files (dialog);

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      chosen (file, owner);
    }
}

/* @owner keeps the dialog until it is answered. */
void
ortho_choose_with (GtkFileChooserNative *dialog, GtkWidget *owner, GFile *start,
                   OrthoChosenFunc chosen)
{
  if (start && g_file_is_native (start))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), start, NULL);
  g_object_set (dialog, "modal", TRUE, "transient-for", gtk_widget_get_root (owner), NULL);
  g_object_set_data (G_OBJECT (dialog), "chosen", (gpointer) chosen);
  g_object_set_data_full (G_OBJECT (owner), DIALOG_KEY, dialog, g_object_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), owner, 0);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static GtkFileChooserNative *
create_for_drawings (const char *title)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, NULL, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GtkFileFilter) drawings = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (drawings, _ ("DXF and DWG Drawings"));
  gtk_file_filter_add_pattern (drawings, "*.[dD][xX][fF]");
  gtk_file_filter_add_pattern (drawings, "*.[dD][wW][gG]");
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), drawings);
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), all);
  return dialog;
}

void
ortho_choose_drawing (GtkWidget *owner, const char *title, GFile *start, OrthoChosenFunc chosen)
{
  ortho_choose_with (create_for_drawings (title), owner, start, chosen);
}

void
ortho_choose_drawings (GtkWidget *owner, GFile *start, OrthoChosenFunc chosen)
{
  GtkFileChooserNative *dialog = create_for_drawings (_ ("Open Drawing"));

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (dialog), TRUE);
  ortho_choose_with (dialog, owner, start, chosen);
}

void
ortho_choose_folder (GtkWidget *owner, const char *title, GFile *start, OrthoChosenFunc chosen)
{
  ortho_choose_with (gtk_file_chooser_native_new (
                         title, NULL, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Select"), NULL),
                     owner, start, chosen);
}
