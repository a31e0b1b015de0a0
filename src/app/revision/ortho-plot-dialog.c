#include "ortho-plot-dialog.h"

#include <glib/gi18n-lib.h>

#include "ortho-box-tool.h"
#include "ortho-choose.h"
#include "ortho-markup.h"
#include "ortho-output.h"
#include "ortho-paper-sizes.h"
#include "ortho-plot-work.h"
#include "ortho-revision-tools.h"

/* Logical pixels on the longer side: twice what it is shown at, so that fine lines stay fine. */
#define PREVIEW_SIZE 1150

/* The choices of a page's last print and export, by row. */
#define CHOICES_KEY(self) ((self)->printing ? "ortho-print-choices" : "ortho-export-choices")

/* In the order of the rows' items, like OrthoFormat, OrthoOrientation and OrthoInk. */
typedef enum
{
  EVERYTHING,
  CURRENT_VIEW,
  PICKED_BOX,
  ALL_SHEETS,
} Subject;

static const double dots_per_inch[] = { 96, 150, 300, 600 };

/* The list of scales starts with "fit", and ends with "custom". */
static const char *const metric_scales[] = { "10:1",   "5:1",    "2:1",   "1:1",   "1:2",
                                             "1:5",    "1:10",   "1:20",  "1:25",  "1:50",
                                             "1:100",  "1:200",  "1:250", "1:500", "1:1000",
                                             "1:2000", "1:5000", NULL };
static const char *const imperial_scales[] = { "2:1",
                                               "1:1",
                                               "1:2",
                                               "3\" = 1'-0\"",
                                               "1\" = 1'-0\"",
                                               "3/4\" = 1'-0\"",
                                               "1/2\" = 1'-0\"",
                                               "1/4\" = 1'-0\"",
                                               "3/16\" = 1'-0\"",
                                               "1/8\" = 1'-0\"",
                                               "1/16\" = 1'-0\"",
                                               "1\" = 10'",
                                               "1\" = 20'",
                                               "1\" = 50'",
                                               "1\" = 100'",
                                               NULL };
static const char *const sheet_scales[] = { "1:1", "1:2", NULL };

struct _OrthoPlotDialog
{
  AdwWindow parent;
  OrthoPage *page; /* NULL once either has been closed */
  OrthoComparer *comparer;
  bool printing;
  const char *const *scales;
  OrthoBox box; /* that was picked; else empty */
  double box_angle;
  GCancellable *laying_out, *previewing;
  OrthoPrintout *printout; /* NULL unless the choices have been laid out */
  guint shown_page;

  AdwComboRow *format, *resolution, *subject, *paper, *orientation, *scale, *ink;
  GtkWidget *custom_scale, *pick, *confirm, *pager, *next;
  GtkSwitch *lineweights, *markup;
  GtkAspectFrame *frame;
  GtkPicture *preview;
  GtkLabel *page_number, *summary, *problem;
};

G_DEFINE_FINAL_TYPE (OrthoPlotDialog, ortho_plot_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  guint format, resolution, paper, orientation, ink;
  gboolean lineweights, markup;
  const char *const *scales;
  guint scale;
  char custom_scale[64];
} Choices;

#define CHOSEN(row) adw_combo_row_get_selected (self->row)

static void
call_off (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
}

static double
chosen_pixels_per_mm (OrthoPlotDialog *self)
{
  return dots_per_inch[CHOSEN (resolution)] / 25.4;
}

static void
show_problem (OrthoPlotDialog *self, const char *text)
{
  gtk_label_set_text (self->problem, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), text != NULL);
}

static void
show_no_pages (OrthoPlotDialog *self, const char *reason)
{
  call_off (&self->previewing);
  gtk_picture_set_paintable (self->preview, NULL);
  gtk_label_set_text (self->summary, "");
  gtk_widget_set_visible (self->pager, FALSE);
  show_problem (self, reason);
}

static void
on_previewed (GObject *source, GAsyncResult *result, gpointer data)
{
  OrthoPlotDialog *self = ORTHO_PLOT_DIALOG (source);
  g_autoptr (GdkPaintable) picture = g_task_propagate_pointer (G_TASK (result), NULL);

  if (!picture)
    return;
  gtk_aspect_frame_set_ratio (self->frame,
                              (float) gdk_paintable_get_intrinsic_aspect_ratio (picture));
  gtk_picture_set_paintable (self->preview, picture);
}

static void
show_page (OrthoPlotDialog *self, guint page)
{
  guint count = ortho_printout_count_pages (self->printout);

  self->shown_page = MIN (page, count - 1);

  g_autofree char *number = g_strdup_printf (_ ("Page %u of %u"), self->shown_page + 1, count);
  g_autofree char *summary =
      ortho_plot_describe (ortho_printout_get_plot (self->printout, self->shown_page));

  gtk_label_set_text (self->page_number, number);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->pager, count > 1);
  call_off (&self->previewing);
  self->previewing = g_cancellable_new ();
  ortho_preview_async (self, self->printout, self->shown_page,
                       PREVIEW_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (self)),
                       self->previewing, on_previewed);
}

static void
on_turn_page (OrthoPlotDialog *self, GtkWidget *button)
{
  guint count = self->printout ? ortho_printout_count_pages (self->printout) : 0;

  if (count > 0)
    show_page (self, (self->shown_page + (button == self->next ? 1 : count - 1)) % count);
}

static bool
check_format (OrthoPlotDialog *self, GError **error)
{
  if (self->printing || CHOSEN (format) == ORTHO_FORMAT_PDF)
    return true;
  if (ortho_printout_count_pages (self->printout) > 1)
    {
      g_set_error_literal (
          error, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_LIMIT,
          _ ("SVG and PNG hold one page. Choose PDF, or a paper that holds it all."));
      return false;
    }
  return CHOSEN (format) != ORTHO_FORMAT_PNG
         || ortho_export_check_pixels (ortho_printout_get_plot (self->printout, 0)->paper,
                                       chosen_pixels_per_mm (self), error);
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer data)
{
  OrthoPlotDialog *self = ORTHO_PLOT_DIALOG (source);
  g_autoptr (GError) error = NULL;
  OrthoPrintout *printout = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_error_matches (error, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_NO_UNITS))
    show_no_pages (self, _ ("A true scale needs the drawing’s units. Set them in the status bar."));
  else if (error && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_no_pages (self, error->message);
  if (!printout)
    return;
  self->printout = printout;

  g_autofree char *loss = ortho_printout_describe_loss (printout);

  gtk_widget_set_sensitive (self->confirm, check_format (self, &error));
  show_problem (self, error ? error->message : loss);
  show_page (self, self->shown_page);
}

static bool
has_custom_scale (OrthoPlotDialog *self)
{
  return CHOSEN (scale) == g_strv_length ((char **) self->scales) + 1;
}

static bool
read_setup (OrthoPlotDialog *self, OrthoPlotSetup *setup, OrthoBox *window, GError **error)
{
  const OrthoCamera *camera =
      &ortho_canvas_get_active_cell (ortho_page_get_canvas (self->page))->camera;

  *setup = (OrthoPlotSetup){
    .orientation = CHOSEN (orientation),
    .scale = ORTHO_SCALE_FIT,
    .metres_per_unit = ortho_units_get_metres (ortho_page_get_units (self->page)),
  };
  if (CHOSEN (paper) > 0)
    setup->paper = ortho_papers[CHOSEN (paper) - 1].size;
  if (CHOSEN (subject) == CURRENT_VIEW)
    {
      OrthoTransform turn = ortho_camera_rotation (camera);
      OrthoTransform shift =
          ortho_transform_place (ortho_transform_point (&turn, camera->center), 0, 1, 1);

      *window = ortho_transform_box (&shift, ortho_camera_bounds (camera));
      setup->window = window;
      setup->angle = camera->angle;
    }
  else if (CHOSEN (subject) == PICKED_BOX && !ortho_box_is_empty (self->box))
    {
      setup->window = &self->box;
      setup->angle = self->box_angle;
    }
  return CHOSEN (scale) == 0
         || ortho_scale_parse (has_custom_scale (self)
                                   ? gtk_editable_get_text (GTK_EDITABLE (self->custom_scale))
                                   : self->scales[CHOSEN (scale) - 1],
                               &setup->scale, error);
}

static OrthoPrintSubject
read_subject (OrthoPlotDialog *self)
{
  const OrthoCompareState *state = ortho_comparer_get_state (self->comparer);
  OrthoPrintSubject subject = { ortho_page_get_visibility (self->page),
                                ortho_page_get_sheet (self->page) };

  if (state->sheet)
    subject =
        (OrthoPrintSubject){ state->comparison->visibilities[ORTHO_NEW],
                             state->sheet->sheets[ORTHO_NEW], state->comparison, state->clouds };
  if (CHOSEN (subject) == ALL_SHEETS)
    subject.sheet = NULL;
  return subject;
}

static void
add_markup (const OrthoSheet *sheet, const OrthoPoint *points, guint n_points, OrthoPoint anchor,
            const char *text, gpointer printout)
{
  ortho_printout_add_markup (printout, &(OrthoMarkup){ sheet, points, n_points, anchor, text });
}

static void
on_choice (OrthoPlotDialog *self)
{
  if (!self->page || !self->scales)
    return;

  OrthoPrintStyle style = { .background = 0xffffffff,
                            .ink = CHOSEN (ink),
                            .no_lineweights = !gtk_switch_get_active (self->lineweights) };
  g_autoptr (OrthoPrintout) printout =
      ortho_printout_new (ortho_page_get_title (self->page), &style);
  OrthoPrintSubject subject = read_subject (self);
  g_autoptr (GError) error = NULL;
  OrthoPlotSetup setup;
  OrthoBox window;

  gtk_widget_set_visible (GTK_WIDGET (self->resolution), CHOSEN (format) == ORTHO_FORMAT_PNG);
  gtk_widget_set_visible (GTK_WIDGET (self->ink), !subject.comparison);
  gtk_widget_set_visible (self->pick, CHOSEN (subject) == PICKED_BOX);
  gtk_widget_set_visible (self->custom_scale, has_custom_scale (self));
  gtk_widget_set_sensitive (self->confirm, FALSE);
  g_clear_pointer (&self->printout, ortho_printout_unref);
  call_off (&self->laying_out);
  if (!read_setup (self, &setup, &window, &error))
    {
      show_no_pages (self, error->message);
      return;
    }
  if (gtk_switch_get_active (self->markup))
    ortho_inspect_foreach_markup (self->page, add_markup, printout);
  self->laying_out = g_cancellable_new ();
  ortho_lay_out_async (self, printout, &subject, &setup, self->laying_out, on_laid_out);
}

static bool
has_sheets (const OrthoScene *scene)
{
  for (guint i = 1; i < scene->n_sheets; i++)
    if (scene->sheets[i].group->count > 0)
      return true;
  return false;
}

/* Sheets start at their true size, and model space fitted. */
static void
offer_scales (OrthoPlotDialog *self)
{
  OrthoUnit unit = ortho_page_get_units (self->page)->unit;
  bool on_sheets =
      CHOSEN (subject) == ALL_SHEETS || ortho_page_get_sheet (self->page)->mm_per_unit > 0;
  const char *const *scales = on_sheets                                            ? sheet_scales
                              : unit == ORTHO_UNIT_INCH || unit == ORTHO_UNIT_FOOT ? imperial_scales
                                                                                   : metric_scales;

  if (scales == self->scales)
    return;

  g_autoptr (GtkStringList) list =
      gtk_string_list_new ((const char *[]){ _ ("Fit to Paper"), _ ("Custom"), NULL });

  gtk_string_list_splice (list, 1, 0, scales);
  self->scales = NULL;
  adw_combo_row_set_model (self->scale, G_LIST_MODEL (list));
  adw_combo_row_set_selected (self->scale, on_sheets);
  self->scales = scales;
}

static void
on_picked (const OrthoBox *box, double angle, gpointer data)
{
  g_autoptr (OrthoPlotDialog) self = data;

  if (!self->page)
    return;
  if (box)
    {
      self->box = *box;
      self->box_angle = angle;
    }
  if (ortho_box_is_empty (self->box))
    adw_combo_row_set_selected (self->subject, EVERYTHING);
  offer_scales (self);
  on_choice (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
on_pick (OrthoPlotDialog *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  ortho_pick_box (self->page, on_picked, g_object_ref (self));
}

static void
on_subject (OrthoPlotDialog *self)
{
  if (!self->page)
    return;
  offer_scales (self);
  on_choice (self);
  if (CHOSEN (subject) == PICKED_BOX && ortho_box_is_empty (self->box))
    on_pick (self);
}

static void
remember_choices (OrthoPlotDialog *self)
{
  Choices choices = { CHOSEN (format),
                      CHOSEN (resolution),
                      CHOSEN (paper),
                      CHOSEN (orientation),
                      CHOSEN (ink),
                      gtk_switch_get_active (self->lineweights),
                      gtk_switch_get_active (self->markup),
                      self->scales,
                      CHOSEN (scale) };

  g_utf8_strncpy (choices.custom_scale, gtk_editable_get_text (GTK_EDITABLE (self->custom_scale)),
                  sizeof choices.custom_scale / 4 - 1);
  g_object_set_data_full (G_OBJECT (self->page), CHOICES_KEY (self),
                          g_memdup2 (&choices, sizeof choices), g_free);
}

static void
recall_choices (OrthoPlotDialog *self)
{
  const Choices *choices = g_object_get_data (G_OBJECT (self->page), CHOICES_KEY (self));

  if (!choices)
    return;
  adw_combo_row_set_selected (self->format, choices->format);
  adw_combo_row_set_selected (self->resolution, choices->resolution);
  adw_combo_row_set_selected (self->ink, choices->ink);
  gtk_switch_set_active (self->lineweights, choices->lineweights);
  gtk_switch_set_active (self->markup, choices->markup);
  if (choices->scales != self->scales)
    return;
  adw_combo_row_set_selected (self->paper, choices->paper);
  adw_combo_row_set_selected (self->orientation, choices->orientation);
  adw_combo_row_set_selected (self->scale, choices->scale);
  gtk_editable_set_text (GTK_EDITABLE (self->custom_scale), choices->custom_scale);
}

static void
on_target_chosen (GFile *file, GtkWidget *widget)
{
  OrthoPlotDialog *self = ORTHO_PLOT_DIALOG (widget);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);

  if (!self->page || !self->printout)
    return;
  g_ptr_array_add (inputs, g_object_ref (ortho_page_get_file (self->page)));
  if (ortho_comparer_get_state (self->comparer)->old_file)
    g_ptr_array_add (inputs, g_object_ref (ortho_comparer_get_state (self->comparer)->old_file));
  ortho_output_export (self->page, self->printout, file,
                       &(OrthoExportOptions){ .format = CHOSEN (format),
                                              .pixels_per_mm = chosen_pixels_per_mm (self),
                                              .inputs = inputs });
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
choose_target (OrthoPlotDialog *self)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _ ("Export"), NULL, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Export"), NULL);
  g_autoptr (GFile) folder = g_file_get_parent (ortho_page_get_file (self->page));
  g_autofree char *name =
      ortho_format_rename (CHOSEN (format), ortho_page_get_title (self->page), "");

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  ortho_choose_with (chooser, GTK_WIDGET (self), folder, on_target_chosen);
}

static void
on_confirm (OrthoPlotDialog *self)
{
  OrthoPage *page = self->page;
  g_autoptr (OrthoPrintout) printout = ortho_printout_ref (self->printout);

  remember_choices (self);
  if (!self->printing)
    {
      choose_target (self);
      return;
    }
  gtk_window_destroy (GTK_WINDOW (self));
  ortho_output_print (page, printout);
}

static void
let_go (OrthoPlotDialog *self)
{
  self->page = NULL;
  call_off (&self->laying_out);
  call_off (&self->previewing);
}

static void
on_page_closing (OrthoPlotDialog *self)
{
  let_go (self);
  gtk_window_destroy (GTK_WINDOW (self));
}

/* Workers may keep the dialog alive after it has gone. */
static void
ortho_plot_dialog_unrealize (GtkWidget *widget)
{
  let_go (ORTHO_PLOT_DIALOG (widget));
  GTK_WIDGET_CLASS (ortho_plot_dialog_parent_class)->unrealize (widget);
}

static void
ortho_plot_dialog_dispose (GObject *object)
{
  OrthoPlotDialog *self = ORTHO_PLOT_DIALOG (object);

  let_go (self);
  g_clear_pointer (&self->printout, ortho_printout_unref);
  g_clear_object (&self->comparer);
  G_OBJECT_CLASS (ortho_plot_dialog_parent_class)->dispose (object);
}

static void
ortho_plot_dialog_class_init (OrthoPlotDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ortho_plot_dialog_dispose;
  widget_class->unrealize = ortho_plot_dialog_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ORTHO_REVISION_RESOURCES "/plot-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, format);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, resolution);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, subject);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, paper);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, orientation);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, scale);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, ink);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, custom_scale);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, pick);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, confirm);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, pager);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, next);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, lineweights);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, markup);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, frame);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, page_number);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, OrthoPlotDialog, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_choice);
  gtk_widget_class_bind_template_callback (widget_class, on_subject);
  gtk_widget_class_bind_template_callback (widget_class, on_pick);
  gtk_widget_class_bind_template_callback (widget_class, on_turn_page);
  gtk_widget_class_bind_template_callback (widget_class, on_confirm);
}

static void
ortho_plot_dialog_init (OrthoPlotDialog *self)
{
  g_autoptr (GtkStringList) papers =
      gtk_string_list_new ((const char *[]){ _ ("Automatic"), NULL });

  self->box = ORTHO_BOX_EMPTY;
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < ortho_n_papers; i++)
    gtk_string_list_append (papers, ortho_papers[i].name);
  adw_combo_row_set_model (self->paper, G_LIST_MODEL (papers));
}

/* What printers have in this part of the world. */
static void
choose_local_paper (OrthoPlotDialog *self)
{
  const char *name =
      g_str_equal (gtk_paper_size_get_default (), GTK_PAPER_NAME_LETTER) ? "Letter" : "A4";

  for (guint i = 0; i < ortho_n_papers; i++)
    if (g_str_equal (ortho_papers[i].name, name))
      adw_combo_row_set_selected (self->paper, i + 1);
}

void
ortho_plot_dialog_present (OrthoPage *page, OrthoComparer *comparer, bool printing)
{
  OrthoPlotDialog *self =
      g_object_new (ORTHO_TYPE_PLOT_DIALOG, "title", printing ? _ ("Print") : _ ("Export"),
                    "transient-for", gtk_widget_get_root (GTK_WIDGET (page)), NULL);

  gtk_button_set_label (GTK_BUTTON (self->confirm), printing ? _ ("_Print…") : _ ("_Export…"));
  gtk_widget_set_visible (GTK_WIDGET (self->format), !printing);
  if (!has_sheets (ortho_page_get_scene (page)))
    gtk_string_list_remove (GTK_STRING_LIST (adw_combo_row_get_model (self->subject)), ALL_SHEETS);
  if (printing && ortho_page_get_sheet (page)->mm_per_unit == 0)
    choose_local_paper (self);

  self->page = page;
  self->comparer = g_object_ref (comparer);
  self->printing = printing;
  offer_scales (self);
  recall_choices (self);
  on_choice (self);
  g_signal_connect_object (page, "closing", G_CALLBACK (on_page_closing), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "scene-changed", G_CALLBACK (on_choice), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (printing ? self->subject : self->format));
}
