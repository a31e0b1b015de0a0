/* What someone without a mouse or without sight depends on. */
#include "ortho-desktop.h"
#include "ortho-page-private.h"

static bool
holds_text (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return gtk_widget_get_visible (widget) && *gtk_label_get_text (GTK_LABEL (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (holds_text (child))
      return true;
  return false;
}

static bool
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)
         || GTK_IS_SWITCH (widget) || GTK_IS_DROP_DOWN (widget) || GTK_IS_EDITABLE (widget)
         || GTK_IS_TEXT_VIEW (widget) || ORTHO_IS_CANVAS (widget);
}

static bool
has_name (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);

  return gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)
         || gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY)
         || (!GTK_IS_EDITABLE (widget) && holds_text (widget));
}

/* Returns the number of controls. Their parts, and the window's own buttons, are GTK's affair. */
static guint
check_names (GtkWidget *widget)
{
  guint count = 0;

  if (!gtk_widget_get_mapped (widget) || GTK_IS_WINDOW_CONTROLS (widget))
    return 0;
  if (is_control (widget))
    {
      if (!has_name (widget))
        g_test_fail_printf ("A %s in a %s, with the tooltip “%s”, has no accessible name",
                            G_OBJECT_TYPE_NAME (widget),
                            G_OBJECT_TYPE_NAME (gtk_widget_get_parent (widget)),
                            gtk_widget_get_tooltip_text (widget));
      return 1;
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    count += check_names (child);
  return count;
}

static void
test_controls_have_names (void)
{
  OrthoPage *page = ortho_desktop_open (ortho_desktop_example ());
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (page)));

  ortho_page_show_notice (page, "test", "A notice", NULL, NULL);
  ortho_desktop_send ("key F9");
  for (GtkWidget *button = gtk_window_get_focus (GTK_WINDOW (window)); button;
       button = gtk_widget_get_next_sibling (button))
    {
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
      ortho_desktop_pause (200);
      g_assert_cmpuint (check_names (window), >, 10);
    }

  ortho_desktop_send ("key ctrl+comma");
  ortho_desktop_await (ortho_desktop_find ("Zoom Factor"));
  g_assert_cmpuint (
      check_names (GTK_WIDGET (gtk_widget_get_root (ortho_desktop_find ("Zoom Factor")))), >, 3);
  ortho_desktop_reset ();
}

static void
test_tab_key_reaches_every_part (void)
{
  static const char *const parts[] = { "Main Menu", "Recent Drawings", "Lineweights", "Model" };
  OrthoPage *page = ortho_desktop_open (ortho_desktop_example ());
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (page));
  g_autoptr (GPtrArray) stops = g_ptr_array_new ();

  do
    {
      ortho_desktop_send ("key Tab");
      g_ptr_array_add (stops, gtk_root_get_focus (window));
      g_assert_cmpuint (stops->len, <, 40);
    }
  while (gtk_root_get_focus (window) != GTK_WIDGET (page->canvas));

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      GtkWidget *part = ortho_desktop_find (parts[i]);
      bool reached = false;

      for (guint j = 0; j < stops->len; j++)
        reached |= stops->pdata[j] == part || gtk_widget_is_ancestor (stops->pdata[j], part)
                   || gtk_widget_get_parent (part) == stops->pdata[j];
      if (!reached)
        g_test_fail_printf ("Tab does not reach “%s”", parts[i]);
    }
  ortho_desktop_reset ();
}

static void
test_shortcuts_are_listed (void)
{
  ortho_desktop_open (NULL);
  ortho_desktop_send ("key ctrl+question");
  ortho_desktop_await (ortho_desktop_find ("Go to coordinates"));
  ortho_desktop_reset ();
}

int
main (int argc, char **argv)
{
  ortho_desktop_init (&argc, &argv);
  g_test_add_func ("/access/controls-have-names", test_controls_have_names);
  g_test_add_func ("/access/tab-key-reaches-every-part", test_tab_key_reaches_every_part);
  g_test_add_func ("/access/shortcuts-are-listed", test_shortcuts_are_listed);
  return ortho_desktop_run ();
}
