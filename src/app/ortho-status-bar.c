/* What changes with every frame is a GtkInscription, whose text never causes a new layout. */
#include "ortho-status-bar.h"

#include "ortho-application.h"
#include "ortho-banner.h"
#include "ortho-grid.h"
#include "ortho-remarks.h"

#include <glib/gi18n-lib.h>

#define GAP "      "
#define DIM_READING "<span allow_breaks='false' alpha='65%%'>%s</span>"
#define WHEEL_STEP 60 /* pixels that a notch moves the row of sheets */

struct _OrthoStatusBar
{
  GtkBox parent_instance;
  GtkScrolledWindow *scroller;
  GtkWidget *sheets;
  GtkSingleSelection *selection;
  GtkStringList *names;
  GtkMenuButton *remarks;
  GtkImage *remarks_icon;
  GtkLabel *remarks_count;
  GtkInscription *readings;
  OrthoPage *page;
  bool following; /* the selection is being set, and not by the user */
};

G_DEFINE_FINAL_TYPE (OrthoStatusBar, ortho_status_bar, GTK_TYPE_BOX)

/* A sheet is measured on its paper. */
static OrthoUnits
get_units (OrthoStatusBar *self, const OrthoSheet *sheet)
{
  if (!sheet || sheet->mm_per_unit == 0)
    return *ortho_page_get_units (self->page);
  return ortho_units_of_paper (sheet);
}

static char *
format_pointer (OrthoStatusBar *self, const OrthoPointer *pointer)
{
  /* Digits finer than a pixel would mean nothing. */
  double step = pow (10, floor (-log10 (ortho_camera_scale (&pointer->cell->camera))));
  OrthoPoint steps = { round (pointer->point.x / step), round (pointer->point.y / step) };
  OrthoUnits units = get_units (self, pointer->cell->sheet);

  return ortho_units_format_point (&units, ortho_point_scale (steps, step));
}

/* A reading that has no room wraps, whole, to a second line that does not show. */
static void
update_readings (OrthoStatusBar *self)
{
  OrthoCanvas *canvas = ortho_page_get_canvas (self->page);
  const OrthoPointer *pointer = ortho_canvas_get_pointer (canvas);
  const OrthoCell *cell = ortho_canvas_get_active_cell (canvas);
  OrthoUnits units = get_units (self, cell->sheet);
  double scale = ortho_camera_scale (&cell->camera);

  if (!self->readings || !(scale > 0))
    return;

  g_autofree char *place = pointer ? format_pointer (self, pointer) : g_strdup ("");
  g_autofree char *spacing =
      ortho_units_format_length (&units, ortho_grid_for_scale (scale).spacing);
  /* Translators: the spacing of the grid's lines. Keep it short. */
  g_autofree char *grid = g_strdup_printf (_ ("Grid %s"), spacing);
  g_autofree char *angle = ortho_banner_format_angle (cell->camera.angle);
  g_autofree char *markup = g_markup_printf_escaped (
      "<span allow_breaks='false'>%s</span>" GAP DIM_READING GAP DIM_READING, place, grid, angle);

  gtk_inscription_set_markup (self->readings, markup);
}

static void
update_sheet (OrthoStatusBar *self)
{
  const OrthoSheet *sheet = ortho_page_get_sheet (self->page);

  if (!sheet)
    return;

  guint index = sheet - ortho_page_get_scene (self->page)->sheets;

  self->following = true;
  gtk_single_selection_set_selected (self->selection, index);
  self->following = false;
  gtk_widget_activate_action (self->sheets, "list.scroll-to-item", "u", index);
  update_readings (self);
}

static void
on_sheet_selected (OrthoStatusBar *self)
{
  guint index = gtk_single_selection_get_selected (self->selection);

  if (!self->following && index != GTK_INVALID_LIST_POSITION)
    ortho_page_set_sheet (self->page, &ortho_page_get_scene (self->page)->sheets[index]);
}

/* A click on a sheet leaves the keys to the drawing. */
static void
on_sheets_released (OrthoStatusBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->page));
}

static gboolean
on_sheets_scrolled (OrthoStatusBar *self, double dx, double dy)
{
  GtkAdjustment *position = gtk_scrolled_window_get_hadjustment (self->scroller);

  gtk_adjustment_set_value (position, gtk_adjustment_get_value (position) + dy * WHEEL_STEP);
  return dy != 0;
}

static void
update_scene (OrthoStatusBar *self)
{
  const OrthoScene *scene = ortho_page_get_scene (self->page);
  g_autofree const char **names = g_new0 (const char *, scene->n_sheets + 1);
  g_autoptr (GArray) remarks = ortho_report_list (scene->report);
  g_autofree char *count = g_strdup_printf ("%u", remarks->len);
  g_autofree char *summary = g_strdup_printf (
      ngettext ("%u remark on this drawing", "%u remarks on this drawing", remarks->len),
      remarks->len);
  bool incomplete =
      remarks->len && g_array_index (remarks, OrthoRemark, 0).kind <= ORTHO_REMARK_MISSING;

  for (guint i = 0; i < scene->n_sheets; i++)
    names[i] = i == 0 ? _ ("Model") : scene->sheets[i].layout->name;
  self->following = true;
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          names);
  self->following = false;
  gtk_widget_set_visible (GTK_WIDGET (self->scroller), scene->n_sheets > 1);

  gtk_menu_button_set_popover (self->remarks, NULL);
  gtk_image_set_from_icon_name (self->remarks_icon,
                                incomplete ? "dialog-warning-symbolic" : "ortho-remarks-symbolic");
  gtk_label_set_text (self->remarks_count, count);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->remarks), summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->remarks), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  summary, -1);
  gtk_widget_set_visible (GTK_WIDGET (self->remarks), remarks->len > 0);
}

static void
create_remarks (GtkMenuButton *button, gpointer page)
{
  if (!gtk_menu_button_get_popover (button))
    gtk_menu_button_set_popover (button, ortho_remarks_new (page));
}

void
ortho_status_bar_show_remarks (OrthoStatusBar *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self->remarks)))
    gtk_menu_button_popup (self->remarks);
  else
    ortho_page_toast (self->page, _ ("Nothing in this drawing is skipped, missing or substituted"),
                      NULL, NULL);
}

void
ortho_status_bar_follow (OrthoStatusBar *self, OrthoPage *page)
{
  OrthoCanvas *canvas = ortho_page_get_canvas (page);

  self->page = page;
  g_signal_connect_object (canvas, "pointer-changed", G_CALLBACK (update_readings), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "view-changed", G_CALLBACK (update_readings), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "units-changed", G_CALLBACK (update_readings), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "scene-changed", G_CALLBACK (update_scene), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "sheet-changed", G_CALLBACK (update_sheet), self,
                           G_CONNECT_SWAPPED);
  gtk_menu_button_set_create_popup_func (self->remarks, create_remarks, page, NULL);
}

static void
ortho_status_bar_dispose (GObject *object)
{
  OrthoStatusBar *self = ORTHO_STATUS_BAR (object);

  /* GTK 4.8 does not free them with the inscription. */
  if (self->readings)
    gtk_inscription_set_attributes (g_steal_pointer (&self->readings), NULL);
  G_OBJECT_CLASS (ortho_status_bar_parent_class)->dispose (object);
}

static void
ortho_status_bar_class_init (OrthoStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ortho_status_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, ORTHO_RESOURCES "/status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, scroller);
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, sheets);
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, selection);
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, names);
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, remarks);
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, remarks_icon);
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, remarks_count);
  gtk_widget_class_bind_template_child (widget_class, OrthoStatusBar, readings);
  gtk_widget_class_bind_template_callback (widget_class, on_sheet_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_sheets_released);
  gtk_widget_class_bind_template_callback (widget_class, on_sheets_scrolled);
}

static void
ortho_status_bar_init (OrthoStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
