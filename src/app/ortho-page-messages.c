/* Toasts and notices. */
#include "ortho-application.h"
#include "ortho-page-private.h"

static void
forget_toast (OrthoPage *self)
{
  self->toast = NULL;
}

void
ortho_page_toast (OrthoPage *self, const char *text, const char *button, const char *action)
{
  if (self->closed)
    return;

  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *markup = g_markup_escape_text (valid, -1);
  AdwToast *toast = adw_toast_new (markup);

  /* The latest is the one that matters, so it does not wait its turn. */
  if (self->toast)
    adw_toast_dismiss (self->toast);
  self->toast = toast;
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), self, G_CONNECT_SWAPPED);
  if (button)
    {
      adw_toast_set_button_label (toast, button);
      adw_toast_set_detailed_action_name (toast, action);
    }
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
ortho_page_withdraw_notice (OrthoPage *self, const char *id)
{
  GtkWidget *notice = gtk_widget_get_first_child (GTK_WIDGET (self->notices));

  while (notice && !g_str_equal (gtk_widget_get_name (notice), id))
    notice = gtk_widget_get_next_sibling (notice);
  if (!notice)
    return;
  if (gtk_widget_get_focus_child (notice))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_box_remove (self->notices, notice);
}

void
ortho_page_show_notice (OrthoPage *self, const char *id, const char *text, const char *button,
                        const char *action)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ORTHO_RESOURCES "/notice.ui");
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkWidget *notice = GTK_WIDGET (gtk_builder_get_object (builder, "root"));

  gtk_widget_set_name (notice, id);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "text")), valid);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (gtk_builder_get_object (builder, "close")), "s",
                                    id);
  if (button)
    {
      GObject *widget = gtk_builder_get_object (builder, "button");

      g_object_set (widget, "label", button, "visible", TRUE, NULL);
      gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (widget), action);
    }
  ortho_page_withdraw_notice (self, id);
  gtk_box_append (self->notices, notice);
}
