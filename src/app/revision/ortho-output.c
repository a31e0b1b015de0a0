#include "ortho-output.h"

#include <glib/gi18n-lib.h>

#include "ortho-recent.h"

#define NOTICE "output"

/* Millimetres. A paper this close to one that GTK knows is asked for by that name. */
#define PAPER_SLACK 1.5

typedef struct
{
  OrthoPrintout *printout;
  GFile *target;
  OrthoExportOptions options;
} Export;

typedef struct
{
  OrthoPrintout *printout;
  guint page;
  cairo_t *cr;
} PrintedPage;

static void
show_failure (OrthoPage *page, const GError *error)
{
  g_autofree char *text = g_utf8_make_valid (error->message, -1);

  ortho_page_show_notice (page, NOTICE, text, NULL, NULL);
}

static gpointer
write_file (gpointer data, OrthoJob *job, GError **error)
{
  Export *self = data;

  self->options.job = job;
  return ortho_export (self->printout, self->target, &self->options, error)
             ? ortho_file_get_title (self->target)
             : NULL;
}

static void
free_export (gpointer data)
{
  g_autofree Export *self = data;

  ortho_printout_unref (self->printout);
  g_object_unref (self->target);
  g_ptr_array_unref (self->options.inputs);
}

static void
on_written (GObject *page, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = ortho_page_work_finish (ORTHO_PAGE (page), result, &error);

  if (name)
    {
      g_autofree char *text = g_strdup_printf (_ ("Exported “%s”"), name);

      ortho_page_toast (ORTHO_PAGE (page), text, NULL, NULL);
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_failure (ORTHO_PAGE (page), error);
}

void
ortho_output_export (OrthoPage *page, OrthoPrintout *printout, GFile *target,
                     const OrthoExportOptions *options)
{
  Export export = { ortho_printout_ref (printout), g_object_ref (target), *options };

  g_ptr_array_ref (options->inputs);
  ortho_page_withdraw_notice (page, NOTICE);
  ortho_page_work_async (page, _ ("Exporting"), write_file, g_memdup2 (&export, sizeof export),
                         free_export, g_free, on_written, NULL);
}

static GtkPaperSize *
name_paper (OrthoPoint upright)
{
  GList *known = gtk_paper_size_get_paper_sizes (FALSE);
  GtkPaperSize *nearest = NULL;
  double least = PAPER_SLACK;

  for (GList *each = known; each; each = each->next)
    {
      double distance = ortho_point_distance (
          upright, ortho_point (gtk_paper_size_get_width (each->data, GTK_UNIT_MM),
                                gtk_paper_size_get_height (each->data, GTK_UNIT_MM)));

      if (distance < least - 0.01)
        {
          least = distance;
          nearest = each->data;
        }
    }
  nearest = nearest ? gtk_paper_size_copy (nearest)
                    : gtk_paper_size_new_custom ("custom", _ ("Custom"), upright.x, upright.y,
                                                 GTK_UNIT_MM);
  g_list_free_full (known, (GDestroyNotify) gtk_paper_size_free);
  return nearest;
}

static void
set_up_page (GtkPrintOperation *operation, GtkPrintContext *context, int page, GtkPageSetup *setup,
             OrthoPrintout *printout)
{
  OrthoPoint size = ortho_printout_get_plot (printout, page)->paper;
  GtkPaperSize *paper = name_paper (ortho_point (MIN (size.x, size.y), MAX (size.x, size.y)));

  gtk_page_setup_set_paper_size (setup, paper);
  gtk_page_setup_set_orientation (setup, size.x > size.y ? GTK_PAGE_ORIENTATION_LANDSCAPE
                                                         : GTK_PAGE_ORIENTATION_PORTRAIT);
  gtk_paper_size_free (paper);
}

static void
draw_on_worker (GTask *task, gpointer operation, gpointer data, GCancellable *cancellable)
{
  const PrintedPage *self = data;

  ortho_export_draw (self->printout, self->page, self->cr, NULL);
  g_task_return_boolean (task, TRUE);
}

static void
on_page_drawn (GObject *operation, GAsyncResult *result, gpointer data)
{
  gtk_print_operation_draw_page_finish (GTK_PRINT_OPERATION (operation));
}

static void
draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int page,
           OrthoPrintout *printout)
{
  g_autoptr (GTask) task = g_task_new (operation, NULL, on_page_drawn, NULL);
  PrintedPage printed = { printout, page, gtk_print_context_get_cairo_context (context) };

  gtk_print_operation_set_defer_drawing (operation);
  g_task_set_task_data (task, g_memdup2 (&printed, sizeof printed), g_free);
  g_task_run_in_thread (task, draw_on_worker);
}

/* The printer and its options, for the next time. */
static GtkPrintSettings *
get_print_settings (void)
{
  static GtkPrintSettings *settings;

  return settings ? settings : (settings = gtk_print_settings_new ());
}

static void
remember_setting (const char *key, const char *value, gpointer data)
{
  if (g_str_equal (key, GTK_PRINT_SETTINGS_PRINTER) || g_str_has_prefix (key, "cups-"))
    gtk_print_settings_set (get_print_settings (), key, value);
}

static void
on_printed (GtkPrintOperation *operation, GtkPrintOperationResult result, OrthoPage *page)
{
  g_autoptr (GError) error = NULL;

  if (result == GTK_PRINT_OPERATION_RESULT_APPLY)
    gtk_print_settings_foreach (gtk_print_operation_get_print_settings (operation),
                                remember_setting, NULL);
  if (result == GTK_PRINT_OPERATION_RESULT_ERROR)
    gtk_print_operation_get_error (operation, &error);
  if (error && gtk_widget_get_root (GTK_WIDGET (page)))
    show_failure (page, error);
}

void
ortho_output_print (OrthoPage *page, OrthoPrintout *printout)
{
  g_autoptr (GtkPrintOperation) operation = gtk_print_operation_new ();
  g_autoptr (GtkPrintSettings) settings = gtk_print_settings_copy (get_print_settings ());
  g_autoptr (GtkPageSetup) setup = gtk_page_setup_new ();

  set_up_page (operation, NULL, 0, setup, printout);
  gtk_print_settings_set_paper_size (settings, gtk_page_setup_get_paper_size (setup));
  gtk_print_settings_set_orientation (settings, gtk_page_setup_get_orientation (setup));

  gtk_print_settings_set (settings, GTK_PRINT_SETTINGS_OUTPUT_BASENAME,
                          ortho_page_get_title (page));

  /* CUPS would otherwise shrink a page to the printable area, and spoil its scale. */
  gtk_print_settings_set (settings, "cups-print-scaling", "none");
  g_object_set (operation, "job-name", ortho_printout_get_title (printout), "n-pages",
                (int) ortho_printout_count_pages (printout), "unit", GTK_UNIT_MM, "use-full-page",
                TRUE, "default-page-setup", setup, "print-settings", settings, "allow-async", TRUE,
                "show-progress", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (operation), "printout", ortho_printout_ref (printout),
                          (GDestroyNotify) ortho_printout_unref);
  g_signal_connect (operation, "request-page-setup", G_CALLBACK (set_up_page), printout);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page), printout);
  g_signal_connect_object (operation, "done", G_CALLBACK (on_printed), page, 0);
  ortho_page_withdraw_notice (page, NOTICE);
  gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG,
                           GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (page))), NULL);
}
