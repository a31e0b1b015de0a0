#include "ortho-sidebar.h"

#include "ortho-application.h"

typedef struct
{
  char *id, *title;
  GtkWidget *button;
  OrthoPanelFunc build;
  gpointer data;
} Panel;

struct _OrthoSidebar
{
  GtkBox parent_instance;
  GtkBox *switcher;
  GtkLabel *heading;
  GtkStack *stack;
  GArray *panels;
  guint current;
};

G_DEFINE_FINAL_TYPE (OrthoSidebar, ortho_sidebar, GTK_TYPE_BOX)

static GtkWidget *
show_panel (OrthoSidebar *self, guint index)
{
  const Panel *panel = &g_array_index (self->panels, Panel, index);
  GtkWidget *widget = gtk_stack_get_child_by_name (self->stack, panel->id);

  if (!widget)
    {
      widget = panel->build (panel->data);
      gtk_stack_add_named (self->stack, widget, panel->id);
    }
  self->current = index;
  gtk_stack_set_visible_child (self->stack, widget);
  gtk_label_set_text (self->heading, panel->title);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (panel->button), TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  return widget;
}

static void
on_toggled (GtkToggleButton *button, OrthoSidebar *self)
{
  for (guint i = 0; i < self->panels->len && gtk_toggle_button_get_active (button); i++)
    if (g_array_index (self->panels, Panel, i).button == GTK_WIDGET (button) && i != self->current)
      show_panel (self, i);
}

void
ortho_sidebar_add (OrthoSidebar *self, const char *id, const char *title, const char *icon_name,
                   OrthoPanelFunc build, gpointer data)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon_name, "tooltip-text", title,
                    "has-frame", FALSE, "focus-on-click", FALSE, "hexpand", TRUE, "group",
                    gtk_widget_get_first_child (GTK_WIDGET (self->switcher)), NULL);
  Panel panel = { g_strdup (id), g_strdup (title), button, build, data };

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), self);
  gtk_box_append (self->switcher, button);
  g_array_append_val (self->panels, panel);
}

GtkWidget *
ortho_sidebar_show (OrthoSidebar *self, const char *id)
{
  for (guint i = 0; i < self->panels->len; i++)
    if (g_str_equal (g_array_index (self->panels, Panel, i).id, id))
      return show_panel (self, i);
  g_return_val_if_reached (NULL);
}

void
ortho_sidebar_open (OrthoSidebar *self)
{
  if (self->panels->len == 0)
    return;
  show_panel (self, self->current);
  gtk_widget_grab_focus (g_array_index (self->panels, Panel, self->current).button);
}

static void
panel_clear (gpointer data)
{
  Panel *panel = data;

  g_free (panel->id);
  g_free (panel->title);
}

static void
ortho_sidebar_finalize (GObject *object)
{
  g_array_unref (ORTHO_SIDEBAR (object)->panels);
  G_OBJECT_CLASS (ortho_sidebar_parent_class)->finalize (object);
}

static void
ortho_sidebar_class_init (OrthoSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ortho_sidebar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ORTHO_RESOURCES "/sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, OrthoSidebar, switcher);
  gtk_widget_class_bind_template_child (widget_class, OrthoSidebar, heading);
  gtk_widget_class_bind_template_child (widget_class, OrthoSidebar, stack);
}

static void
ortho_sidebar_init (OrthoSidebar *self)
{
  self->panels = g_array_new (FALSE, FALSE, sizeof (Panel));
  g_array_set_clear_func (self->panels, panel_clear);
  gtk_widget_init_template (GTK_WIDGET (self));
}
