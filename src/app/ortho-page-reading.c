/* How a page gets its drawing, and what it shows in the meantime or instead. */
#include "ortho-application.h"
#include "ortho-page-private.h"
#include "ortho-reading.h"
#include "ortho-recent.h"

#include <glib/gi18n-lib.h>

/* Quick work shows nothing. Each update costs a frame, which software GL takes from the work. */
#define PROGRESS_PERIOD_MS 350

typedef struct
{
  GAsyncReadyCallback callback;
  gpointer data;
} Continuation;

/* Shows the object "root" of a UI file in @place, which stays hidden while it is empty. */
static GtkBuilder *
fill (AdwBin *place, const char *resource)
{
  GtkBuilder *builder = gtk_builder_new_from_resource (resource);

  adw_bin_set_child (place, GTK_WIDGET (gtk_builder_get_object (builder, "root")));
  gtk_widget_set_visible (GTK_WIDGET (place), TRUE);
  return builder;
}

static void
empty (OrthoPage *self, AdwBin *place)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (place)))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_widget_set_visible (GTK_WIDGET (place), FALSE);
  adw_bin_set_child (place, NULL);
}

static gboolean
show_progress (gpointer data)
{
  OrthoPage *self = data;
  OrthoWork *work = self->works->pdata[self->works->len - 1];

  if (!adw_bin_get_child (self->progress))
    {
      g_autoptr (GtkBuilder) builder = fill (self->progress, ORTHO_RESOURCES "/progress.ui");

      self->progress_title = GTK_LABEL (gtk_builder_get_object (builder, "title"));
      self->progress_bar = GTK_PROGRESS_BAR (gtk_builder_get_object (builder, "bar"));
    }
  gtk_label_set_label (self->progress_title, work->title);
  gtk_progress_bar_set_fraction (self->progress_bar,
                                 g_atomic_int_get (&work->job.permille) / 1000.0);
  return G_SOURCE_CONTINUE;
}

static void
on_work_done (GObject *source, GAsyncResult *result, gpointer data)
{
  OrthoPage *self = ORTHO_PAGE (source);
  g_autofree Continuation *next = data;

  g_ptr_array_remove (self->works, g_task_get_task_data (G_TASK (result)));
  if (!self->closed && self->works->len == 0)
    {
      g_clear_handle_id (&self->progress_timer, g_source_remove);
      empty (self, self->progress);
    }
  if (next->callback)
    next->callback (source, result, next->data);
}

void
ortho_page_await (OrthoPage *self, OrthoWork *work, GAsyncReadyCallback callback, gpointer data)
{
  Continuation next = { callback, data };

  g_ptr_array_add (self->works, work);
  if (self->closed)
    g_cancellable_cancel (work->job.cancellable);
  else if (!self->progress_timer)
    self->progress_timer = g_timeout_add (PROGRESS_PERIOD_MS, show_progress, self);
  ortho_work_await (work, self, on_work_done, g_memdup2 (&next, sizeof next));
}

void
ortho_page_work_async (OrthoPage *self, const char *title, OrthoWorkFunc work, gpointer input,
                       GDestroyNotify free_input, GDestroyNotify free_result,
                       GAsyncReadyCallback callback, gpointer data)
{
  ortho_page_await (self, ortho_work_start (title, work, input, free_input, free_result), callback,
                    data);
}

gpointer
ortho_page_work_finish (OrthoPage *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
ortho_page_read_async (OrthoPage *self, GFile *file, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GVariantDict) record =
      self->record ? g_variant_dict_ref (self->record) : g_variant_dict_new (NULL);

  ortho_page_await (self, ortho_reading_start (file, record, ortho_get_settings ()), callback,
                    data);
}

OrthoScene *
ortho_page_read_finish (OrthoPage *self, GAsyncResult *result, GError **error)
{
  return ortho_page_work_finish (self, result, error);
}

void
ortho_page_show_welcome (OrthoPage *self)
{
  gtk_widget_set_halign (GTK_WIDGET (self->placard), GTK_ALIGN_CENTER);
  gtk_widget_set_valign (GTK_WIDGET (self->placard), GTK_ALIGN_END);
  g_object_unref (fill (self->placard, ORTHO_RESOURCES "/welcome.ui"));
}

static void
show_failure (OrthoPage *self, const GError *error)
{
  g_autoptr (GtkBuilder) builder = fill (self->placard, ORTHO_RESOURCES "/failure.ui");
  g_autofree char *title = g_strdup_printf (_ ("Cannot Open “%s”"), self->title);
  g_autofree char *message = g_utf8_make_valid (error->message, -1);
  g_autofree char *cause = g_markup_escape_text (message, -1);

  gtk_widget_set_halign (GTK_WIDGET (self->placard), GTK_ALIGN_FILL);
  gtk_widget_set_valign (GTK_WIDGET (self->placard), GTK_ALIGN_FILL);
  g_object_set (gtk_builder_get_object (builder, "root"), "title", title, "description", cause,
                NULL);
  if (g_error_matches (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_ENCODING))
    {
      g_autoptr (GMenuModel) menu = ortho_encoding_menu_new ();

      g_object_set (gtk_builder_get_object (builder, "encoding"), "menu-model", menu, "visible",
                    TRUE, NULL);
    }
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  OrthoPage *self = ORTHO_PAGE (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (OrthoScene) scene = ortho_page_work_finish (self, result, &error);
  bool cancelled = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  if (self->closed || self->reading != g_task_get_task_data (G_TASK (result)))
    return;
  self->reading = NULL;
  g_object_notify (source, "loading");

  if (scene)
    {
      ortho_page_withdraw_notice (self, "unread");
      (self->visibility ? ortho_page_replace_scene : ortho_page_show_scene) (self, scene);
      ortho_page_store_record (self);
    }
  else if (!self->visibility && cancelled)
    g_signal_emit_by_name (self, "abandoned");
  else if (!self->visibility)
    show_failure (self, error);
  else if (!cancelled)
    {
      /* Translators: a file's name, and the cause. */
      g_autofree char *text =
          g_strdup_printf (_ ("Cannot read “%s” again: %s"), self->title, error->message);

      ortho_page_show_notice (self, "unread", text, NULL, NULL);
    }
}

void
ortho_page_reload (OrthoPage *self)
{
  if (!self->file || self->closed)
    return;
  if (self->reading)
    g_cancellable_cancel (self->reading->job.cancellable);
  empty (self, self->placard);
  self->reading = ortho_reading_start (self->file, self->record, ortho_get_settings ());
  g_object_notify (G_OBJECT (self), "loading");
  ortho_page_update_actions (self);
  ortho_page_await (self, self->reading, on_read, NULL);
}

bool
ortho_page_is_vacant (OrthoPage *self)
{
  return !self->visibility && !self->reading;
}

void
ortho_page_open (OrthoPage *self, GFile *file)
{
  g_return_if_fail (ortho_page_is_vacant (self));

  g_set_object (&self->file, file);
  g_free (self->title);
  self->title = ortho_file_get_title (file);
  g_clear_pointer (&self->record, g_variant_dict_unref);
  self->record = ortho_recent_lookup (ortho_get_settings (), file);
  g_object_notify (G_OBJECT (self), "title");
  ortho_page_reload (self);
}
