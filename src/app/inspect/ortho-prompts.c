/* The dialogs that ask for a line of text or for a file. */
#include "ortho-inspector.h"

#include <glib/gi18n-lib.h>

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

typedef struct
{
  OrthoPage *page;
  char *text; /* to save */
  void (*opened) (OrthoInspector *self, GBytes *contents);
} Choosing;

static bool
save_to (OrthoInspector *self, GFile *file, const char *text, GError **error)
{
  g_autoptr (GFileInfo) target = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
  g_autoptr (GFileInfo) drawing =
      g_file_query_info (ortho_page_get_file (self->page), G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);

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

/* Of a file that is too large to be notes, only so much that it is refused. */
static GBytes *
read_from (GFile *file, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree char *buffer = g_malloc (ORTHO_STORE_MAX_BYTES + 1);
  gsize size;

  if (!stream
      || !g_input_stream_read_all (G_INPUT_STREAM (stream), buffer, ORTHO_STORE_MAX_BYTES + 1,
                                   &size, NULL, error))
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&buffer), size);
}

static void
use_file (OrthoInspector *self, const Choosing *choosing, GFile *file)
{
  g_autofree char *base = g_file_get_basename (file), *name = g_filename_display_name (base),
                  *message = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = choosing->text ? NULL : read_from (file, &error);

  if (contents)
    choosing->opened (self, contents);
  else if (!choosing->text)
    message = g_strdup_printf (_ ("Could not read “%s”: %s"), name, error->message);
  else if (save_to (self, file, choosing->text, &error))
    message = g_strdup_printf (_ ("Saved “%s”"), name);
  else
    message = g_strdup_printf (_ ("Could not save “%s”: %s"), name, error->message);
  if (error)
    ortho_page_show_notice (self->page, "inspect-file", message, NULL, NULL);
  else if (message)
    ortho_page_toast (self->page, message, NULL, NULL);
}

static void
on_file_chosen (GtkFileChooser *chooser, int response, Choosing *choosing)
{
  OrthoInspector *self = ortho_inspector_of (choosing->page);
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (file && !self->closed)
    use_file (self, choosing, file);
  g_object_unref (chooser);
  g_object_unref (choosing->page);
  g_free (choosing->text);
  g_free (choosing);
}

static void
choose_file (OrthoInspector *self, const char *title, const char *name, Choosing choosing)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->page))),
      name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  choosing.page = g_object_ref (self->page);
  if (name)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  g_signal_connect (chooser, "response", G_CALLBACK (on_file_chosen),
                    g_memdup2 (&choosing, sizeof choosing));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
ortho_inspector_save_text (OrthoInspector *self, const char *title, const char *ending, char *text)
{
  const char *drawing = ortho_page_get_title (self->page), *dot = strrchr (drawing, '.');
  g_autofree char *stem = dot ? g_strndup (drawing, dot - drawing) : g_strdup (drawing);
  g_autofree char *name = g_strconcat (stem, ending, NULL);

  choose_file (self, title, name, (Choosing){ .text = text });
}

void
ortho_inspector_open_file (OrthoInspector *self, const char *title,
                           void (*opened) (OrthoInspector *self, GBytes *contents))
{
  choose_file (self, title, NULL, (Choosing){ .opened = opened });
}
