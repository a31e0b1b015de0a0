/* The widget itself: its properties and signals, and the life of its GtkGLArea. */
#include "ortho-canvas-private.h"
#include "ortho-compass.h"
#include "ortho-gl-area.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define MIN_SIZE 170 /* pixels: room for two cells */

G_DEFINE_FINAL_TYPE (OrthoCanvas, ortho_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_ZOOM_FACTOR = 1,
  PROP_INVERT_ZOOM,
  PROP_SCROLL_MODE,
  PROP_SHOW_GRID,
  PROP_SHOW_LINEWEIGHTS,
  PROP_DARK,
  PROP_SHOW_LABELS,
  PROP_LABEL_TAG,
  PROP_LINKED,
  PROP_TITLE,
  PROP_GL_ERROR,
  N_PROPS,
};

static const char *const scroll_modes[] = {
  [ORTHO_SCROLL_AUTO] = "auto", [ORTHO_SCROLL_ZOOM] = "zoom", [ORTHO_SCROLL_PAN] = "pan"
};

static void
show_error_page (gpointer data)
{
  OrthoCanvas *self = data;
  g_autofree char *description =
      g_markup_printf_escaped ("%s\n\n%s",
                               _ ("Orthoscope needs OpenGL 3.3 or OpenGL ES 3.0. Check that a "
                                  "graphics driver, or Mesa’s software renderer, is installed."),
                               self->gl_error);

  self->error_idle = 0;
  self->error_page =
      g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", "dialog-error-symbolic", "title",
                    _ ("Drawings Cannot Be Shown"), "description", description, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->area), false);
  gtk_widget_set_parent (self->error_page, GTK_WIDGET (self));
  g_object_notify (G_OBJECT (self), "gl-error");
}

void
ortho_canvas_fail (OrthoCanvas *self, const GError *error)
{
  if (self->gl_error)
    return;
  self->gl_error = g_strdup (error->message);

  /* Widgets must not come and go in the middle of a frame. */
  self->error_idle = g_idle_add_once (show_error_page, self);
}

static void
on_realize (OrthoCanvas *self)
{
  if (gtk_gl_area_get_error (self->area))
    ortho_canvas_fail (self, gtk_gl_area_get_error (self->area));
}

static void
on_unrealize (OrthoCanvas *self)
{
  gtk_gl_area_make_current (self->area);
  if (!gtk_gl_area_get_error (self->area))
    ortho_canvas_release_gl (self);
}

static void
on_resize (OrthoCanvas *self, int width, int height)
{
  self->device_scale = width / self->split.size.x;
}

static gboolean
on_render (OrthoCanvas *self)
{
  g_autoptr (GError) error = NULL;

  if (!self->gl_error && !ortho_canvas_render (self, false, &error))
    ortho_canvas_fail (self, error);
  return true;
}

static void
ortho_canvas_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  OrthoCanvas *self = ORTHO_CANVAS (widget);

  gtk_widget_measure (self->error_page ? self->error_page : GTK_WIDGET (self->area), orientation,
                      -1, minimum, natural, NULL, NULL);
}

static void
ortho_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  OrthoCanvas *self = ORTHO_CANVAS (widget);

  gtk_widget_allocate (self->error_page ? self->error_page : GTK_WIDGET (self->area), width, height,
                       baseline, NULL);
  if (self->context_menu)
    gtk_popover_present (GTK_POPOVER (self->context_menu));
  if (self->has_size && ortho_point_equal (self->split.size, ortho_point (width, height)))
    return;

  /* Known before the first frame, so that painting can start. */
  self->device_scale = gtk_widget_get_scale_factor (widget);
  self->has_size = true;
  ortho_canvas_resize_cells (self, ortho_point (MAX (width, 1), MAX (height, 1)));
}

static gboolean
ortho_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                            GtkTooltip *tooltip)
{
  OrthoCanvas *self = ORTHO_CANVAS (widget);
  const OrthoCell *cell =
      &self->cells[ortho_split_cell_at (&self->split, ortho_point (x, y))].public;

  if (by_keyboard
      || !ortho_compass_contains (&cell->camera, ortho_cell_from_widget (cell, ortho_point (x, y))))
    return false;
  gtk_tooltip_set_text (tooltip, _ ("Turn Upright (R)"));
  return true;
}

static bool *
find_switch (OrthoCanvas *self, guint id)
{
  bool *const switches[N_PROPS] = {
    [PROP_INVERT_ZOOM] = &self->invert_zoom,           [PROP_SHOW_GRID] = &self->show_grid,
    [PROP_SHOW_LINEWEIGHTS] = &self->show_lineweights, [PROP_DARK] = &self->dark,
    [PROP_SHOW_LABELS] = &self->show_labels,           [PROP_LINKED] = &self->linked,
  };

  return switches[id];
}

static char **
find_string (OrthoCanvas *self, guint id)
{
  return id == PROP_LABEL_TAG ? &self->label_tag
         : id == PROP_TITLE   ? &self->title
                              : &self->gl_error;
}

static void
ortho_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  OrthoCanvas *self = ORTHO_CANVAS (object);

  if (id == PROP_ZOOM_FACTOR)
    g_value_set_double (value, self->zoom_factor);
  else if (id == PROP_SCROLL_MODE)
    g_value_set_string (value, scroll_modes[self->scroll_mode]);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, *find_switch (self, id));
  else
    g_value_set_string (value, *find_string (self, id));
}

static void
ortho_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  OrthoCanvas *self = ORTHO_CANVAS (object);

  if (id == PROP_ZOOM_FACTOR)
    self->zoom_factor = g_value_get_double (value);
  else if (id == PROP_SCROLL_MODE)
    {
      for (guint i = 0; i < G_N_ELEMENTS (scroll_modes); i++)
        if (g_strcmp0 (scroll_modes[i], g_value_get_string (value)) == 0)
          self->scroll_mode = i;
    }
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    *find_switch (self, id) = g_value_get_boolean (value);
  else
    {
      g_free (*find_string (self, id));
      *find_string (self, id) =
          g_strdup (g_value_get_string (value) ? g_value_get_string (value) : "");
    }

  ortho_canvas_update_looks (self);
  ortho_canvas_view_changed (self);
}

static void
ortho_canvas_dispose (GObject *object)
{
  OrthoCanvas *self = ORTHO_CANVAS (object);

  self->has_size = false;
  self->hand = (OrthoHand){ 0 };
  g_clear_handle_id (&self->error_idle, g_source_remove);
  g_clear_handle_id (&self->describe_timeout, g_source_remove);
  g_clear_handle_id (&self->next_frame_idle, g_source_remove);
  g_clear_pointer (&self->context_menu, gtk_widget_unparent);
  g_clear_pointer (&self->error_page, gtk_widget_unparent);
  if (self->area)
    gtk_widget_unparent (GTK_WIDGET (self->area));
  self->area = NULL;
  G_OBJECT_CLASS (ortho_canvas_parent_class)->dispose (object);
}

static void
ortho_canvas_finalize (GObject *object)
{
  OrthoCanvas *self = ORTHO_CANVAS (object);

  ortho_canvas_clear_actions (self);
  ortho_canvas_clear_rendering (self);
  ortho_canvas_clear_cells (self);
  g_array_unref (self->keys);
  g_free (self->gl_error);
  g_free (self->title);
  g_free (self->label_tag);
  g_free (self->selection);
  G_OBJECT_CLASS (ortho_canvas_parent_class)->finalize (object);
}

static void
ortho_canvas_class_init (OrthoCanvasClass *klass)
{
  static const char *const plain_signals[] = { "view-changed", "sheet-changed", "pointer-changed",
                                               "tool-changed" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
    [PROP_ZOOM_FACTOR] = g_param_spec_double ("zoom-factor", NULL, NULL, 1.01, 4, 1.1, flags),
    [PROP_INVERT_ZOOM] = g_param_spec_boolean ("invert-zoom", NULL, NULL, false, flags),
    [PROP_SCROLL_MODE] = g_param_spec_string ("scroll-mode", NULL, NULL, "auto", flags),
    [PROP_SHOW_GRID] = g_param_spec_boolean ("show-grid", NULL, NULL, true, flags),
    [PROP_SHOW_LINEWEIGHTS] = g_param_spec_boolean ("show-lineweights", NULL, NULL, false, flags),
    [PROP_DARK] = g_param_spec_boolean ("dark", NULL, NULL, true, flags),
    [PROP_SHOW_LABELS] = g_param_spec_boolean ("show-labels", NULL, NULL, false, flags),
    [PROP_LABEL_TAG] = g_param_spec_string ("label-tag", NULL, NULL, "", flags),
    [PROP_LINKED] = g_param_spec_boolean ("linked", NULL, NULL, false, flags),
    [PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, "", flags),
    [PROP_GL_ERROR] = g_param_spec_string ("gl-error", NULL, NULL, NULL, flags & ~G_PARAM_WRITABLE),
  };

  object_class->get_property = ortho_canvas_get_property;
  object_class->set_property = ortho_canvas_set_property;
  object_class->dispose = ortho_canvas_dispose;
  object_class->finalize = ortho_canvas_finalize;
  g_object_class_install_properties (object_class, N_PROPS, properties);
  for (guint i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], ORTHO_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  g_signal_new ("notice", ORTHO_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);

  widget_class->measure = ortho_canvas_measure;
  widget_class->size_allocate = ortho_canvas_size_allocate;
  widget_class->query_tooltip = ortho_canvas_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
ortho_canvas_init (OrthoCanvas *self)
{
  self->zoom_factor = 1.1;
  self->device_scale = 1;
  self->show_grid = self->dark = true;
  self->title = g_strdup ("");
  self->label_tag = g_strdup ("");

  self->area =
      g_object_new (ORTHO_TYPE_GL_AREA, "width-request", MIN_SIZE, "height-request", MIN_SIZE,
                    "can-target", false, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  g_signal_connect_swapped (self->area, "realize", G_CALLBACK (on_realize), self);
  g_signal_connect_swapped (self->area, "unrealize", G_CALLBACK (on_unrealize), self);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (on_resize), self);
  g_signal_connect_swapped (self->area, "render", G_CALLBACK (on_render), self);
  gtk_widget_set_parent (GTK_WIDGET (self->area), GTK_WIDGET (self));
  g_object_set (self, "focusable", true, "has-tooltip", true, "hexpand", true, "vexpand", true,
                NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Drawing"), -1);

  ortho_canvas_init_cells (self);
  ortho_canvas_init_rendering (self);
  ortho_canvas_init_gestures (self);
  ortho_canvas_init_keys (self);
  ortho_canvas_init_actions (self);
}

GtkWidget *
ortho_canvas_new (void)
{
  return g_object_new (ORTHO_TYPE_CANVAS, NULL);
}
