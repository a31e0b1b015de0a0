/* The dialogs that ask for a line of text or for a file. */
#include "ortho-choose.h"
#include "ortho-inspector.h"

#include <glib/gi18n-lib.h>

#define TEXT_KEY "ortho-text-to-save" /* on the page, while its dialog is open */

typedef struct
{
  OrthoPage *page;
  OrthoQuestion question;
  GtkEditable *entry;
} Asking;

static void
free_asking (gpointer data)
{
  Asking *asking = data;

  if (asking->question.free_data)
    asking->question.free_data (asking->question.data);
  g_object_unref (asking->page);
  g_free (asking);
}

static void
on_text_changed (AdwMessageDialog *dialog)
{
  Asking *asking = g_object_get_data (G_OBJECT (dialog), "asking");
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (asking->entry)));

  adw_message_dialog_set_response_enabled (
      dialog, "accept", asking->question.accepts ? asking->question.accepts (text) : *text != '\0');
}

static void
on_accepted (Asking *asking)
{
  OrthoInspector *self = ortho_inspector_of (asking->page);
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (asking->entry)));

  if (!self->closed)
    asking->question.answered (self, text, asking->question.data);
}

void
ortho_inspector_ask (OrthoInspector *self, const OrthoQuestion *question)
{
  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("question");
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (gtk_builder_get_object (builder, "dialog"));
  Asking *asking = g_new (Asking, 1);

  *asking = (Asking){ g_object_ref (self->page), *question,
                      GTK_EDITABLE (gtk_builder_get_object (builder, "entry")) };
  g_object_set_data_full (G_OBJECT (dialog), "asking", asking, free_asking);
  g_object_set (dialog, "heading", question->heading, "body", question->body ? question->body : "",
                "transient-for", gtk_widget_get_root (GTK_WIDGET (self->page)), NULL);
  adw_message_dialog_set_response_label (dialog, "accept", question->verb);
  gtk_accessible_update_property (GTK_ACCESSIBLE (asking->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  question->heading, -1);
  gtk_editable_set_text (asking->entry, question->text ? question->text : "");
  on_text_changed (dialog);
  g_signal_connect_object (asking->entry, "changed", G_CALLBACK (on_text_changed), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (dialog, "response::accept", G_CALLBACK (on_accepted), asking);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (asking->entry));
}

static bool
save_to (OrthoPage *page, GFile *file, const char *text, GError **error)
{
  g_autoptr (GFileInfo) target = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
  g_autoptr (GFileInfo) drawing =
      g_file_query_info (ortho_page_get_file (page), G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);

  if (target && drawing
      && g_strcmp0 (g_file_info_get_attribute_string (target, G_FILE_ATTRIBUTE_ID_FILE),
                    g_file_info_get_attribute_string (drawing, G_FILE_ATTRIBUTE_ID_FILE))
             == 0)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                           _ ("That file is the drawing itself"));
      return false;
    }
  return g_file_replace_contents (file, text, strlen (text), NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                  NULL, error);
}

static char *
get_display_name (GFile *file)
{
  g_autofree char *base = g_file_get_basename (file);

  return g_filename_display_name (base);
}

static void
on_save_chosen (GFile *file, GtkWidget *page)
{
  g_autofree char *text = g_object_steal_data (G_OBJECT (page), TEXT_KEY),
                  *name = get_display_name (file);
  g_autoptr (GError) error = NULL;
  g_autofree char *message =
      save_to (ORTHO_PAGE (page), file, text, &error)
          ? g_strdup_printf (_ ("Saved “%s”"), name)
          : g_strdup_printf (_ ("Could not save “%s”: %s"), name, error->message);

  if (error)
    ortho_page_show_notice (ORTHO_PAGE (page), "inspect-file", message, NULL, NULL);
  else
    ortho_page_toast (ORTHO_PAGE (page), message, NULL, NULL);
}

void
ortho_inspector_save_text (OrthoInspector *self, const char *title, const char *ending, char *text)
{
  const char *drawing = ortho_page_get_title (self->page), *dot = strrchr (drawing, '.');
  g_autofree char *stem = dot ? g_strndup (drawing, dot - drawing) : g_strdup (drawing);
  g_autofree char *name = g_strconcat (stem, ending, NULL);
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, NULL, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);

  g_object_set_data_full (G_OBJECT (self->page), TEXT_KEY, text, g_free);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  ortho_choose_with (dialog, GTK_WIDGET (self->page), NULL, on_save_chosen);
}

static void
on_notes_chosen (GFile *file, GtkWidget *page)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, &error);
  g_autofree char *buffer = g_malloc (ORTHO_STORE_MAX_BYTES + 1), *name = get_display_name (file);
  gsize size;

  /* Of a file that is too large, only so much that it is refused. */
  if (stream
      && g_input_stream_read_all (G_INPUT_STREAM (stream), buffer, ORTHO_STORE_MAX_BYTES + 1, &size,
                                  NULL, &error))
    {
      g_autoptr (GBytes) contents = g_bytes_new_static (buffer, size);

      ortho_inspector_import (ortho_inspector_of (ORTHO_PAGE (page)), contents, &error);
    }

  g_autofree char *message =
      error ? g_strdup_printf (_ ("Could not read “%s”: %s"), name, error->message) : NULL;

  if (message)
    ortho_page_show_notice (ORTHO_PAGE (page), "inspect-file", message, NULL, NULL);
}

void
ortho_inspector_choose_notes (OrthoInspector *self)
{
  ortho_choose_with (gtk_file_chooser_native_new (_ ("Import Notes"), NULL,
                                                  GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL),
                     GTK_WIDGET (self->page), NULL, on_notes_chosen);
}
