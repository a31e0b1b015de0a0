#include "ortho-changes-panel.h"

#include "ortho-blanks.h"

#include <glib/gi18n-lib.h>

#include "ortho-compare-view.h"
#include "ortho-revision-tools.h"

struct _OrthoChangesPanel
{
  AdwBin parent;
  OrthoComparer *comparer;
  OrthoComparison *comparison;       /* that the rows are of */
  const OrthoSheetComparison *sheet; /* likewise */
  bool updating;

  GtkStack *stack;
  GtkLabel *old_name, *counts, *remark, *position;
  GtkListView *list;
  GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE (OrthoChangesPanel, ortho_changes_panel, ADW_TYPE_BIN)

/* A sign as well as a colour, as Pango markup. */
static char *
mark_up_sign (OrthoChangeKind kind)
{
  static const char *const signs[ORTHO_N_CHANGE_KINDS] = { "+", "−", "≠" };
  bool dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  return g_strdup_printf ("<span weight='bold' color='#%06x'>%s</span>",
                          ortho_change_kind_color (kind, dark) & 0xffffff, signs[kind]);
}

static void
set_up_row (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (ORTHO_REVISION_RESOURCES "/change.ui");

  gtk_list_item_set_child (item, GTK_WIDGET (gtk_builder_get_object (builder, "root")));
}

static void
set_text (GtkWidget *row, int column, int line, const char *text)
{
  GtkWidget *label = gtk_grid_get_child_at (GTK_GRID (row), column, line);

  gtk_label_set_label (GTK_LABEL (label), text);
  gtk_widget_set_visible (label, *text);
}

static void
bind_row (OrthoChangesPanel *self, GtkListItem *item)
{
  static const char *const verbs[] = {
    [ORTHO_CHANGE_ADDED] = N_ ("added"), [ORTHO_CHANGE_REMOVED] = N_ ("removed")
  };
  guint position = gtk_list_item_get_position (item);
  guint region = ortho_sheet_comparison_find_region (self->sheet, position);
  const OrthoChange *change = &g_array_index (self->sheet->changes, OrthoChange, position);
  GtkWidget *row = gtk_list_item_get_child (item);
  g_autofree char *sign = mark_up_sign (change->kind);
  g_autofree char *subject = ortho_change_describe_subject (change);
  g_autofree char *details = change->kind == ORTHO_CHANGE_CHANGED
                                 ? ortho_change_describe_details (change, self->sheet->tolerance)
                                 : g_strdup (_ (verbs[change->kind]));
  g_autofree char *number = g_strdup_printf ("%u", region + 1);
  g_autofree char *both = g_strconcat (subject, "\n", details, NULL);

  set_text (row, 0, 0, sign);
  set_text (row, 1, 0, subject);
  set_text (row, 1, 1, details);
  set_text (row, 2, 0, number);
  gtk_widget_set_tooltip_text (row, both);
}

static void
on_activate (OrthoChangesPanel *self, guint position)
{
  ortho_comparer_show_change (self->comparer, position);
}

static void
on_selected (OrthoChangesPanel *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (!self->updating && position != GTK_INVALID_LIST_POSITION)
    on_activate (self, position);
}

static void
show_counts (OrthoChangesPanel *self)
{
  const guint *counts = self->sheet->counts;
  g_autofree char *added =
      g_markup_printf_escaped (ngettext ("%u added", "%u added", counts[0]), counts[0]);
  g_autofree char *removed =
      g_markup_printf_escaped (ngettext ("%u removed", "%u removed", counts[1]), counts[1]);
  g_autofree char *changed =
      g_markup_printf_escaped (ngettext ("%u changed", "%u changed", counts[2]), counts[2]);
  const char *const texts[ORTHO_N_CHANGE_KINDS] = { added, removed, changed };
  g_autoptr (GString) markup = g_string_new (NULL);

  for (OrthoChangeKind kind = 0; kind < ORTHO_N_CHANGE_KINDS; kind++)
    {
      g_autofree char *sign = mark_up_sign (kind);

      g_string_append_printf (markup, "%s%s %s", kind > 0 ? "   " : "", sign, texts[kind]);
    }
  if (self->sheet->changes->len > 0)
    gtk_label_set_markup (self->counts, markup->str);
  else
    gtk_label_set_text (self->counts, _ ("No differences here"));
}

/* What the list does not show. */
static void
show_remark (OrthoChangesPanel *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (self->sheet->coarse)
    g_string_append_printf (text, "%s\n",
                            _ ("So much differs that large blocks were compared as wholes."));
  for (guint i = 0; i < self->comparison->n_sheets; i++)
    {
      const OrthoSheetComparison *other = &self->comparison->sheets[i];
      const char *name = ortho_sheet_comparison_latest (other)->layout->name;
      guint count = other->changes->len;

      if (other == self->sheet || count == 0)
        continue;
      if (other->sheets[ORTHO_NEW])
        g_string_append_printf (
            text, ngettext ("%u difference in “%s”", "%u differences in “%s”", count), count, name);
      else
        g_string_append_printf (text, _ ("The sheet “%s” was removed"), name);
      g_string_append_c (text, '\n');
    }
  gtk_label_set_text (self->remark, g_strchomp (text->str));
  gtk_widget_set_visible (GTK_WIDGET (self->remark), text->len > 0);
}

static void
list_changes (OrthoChangesPanel *self, const OrthoCompareState *state)
{
  g_autoptr (OrthoBlanks) rows = g_object_new (ORTHO_TYPE_BLANKS, NULL);

  gtk_single_selection_set_model (self->selection, NULL);
  g_clear_pointer (&self->comparison, ortho_comparison_unref);
  self->sheet = state->sheet;
  if (!self->sheet)
    return;
  self->comparison = ortho_comparison_ref (state->comparison);
  rows->count = self->sheet->changes->len;
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (rows));
  show_counts (self);
  show_remark (self);
}

static void
show_position (OrthoChangesPanel *self, guint current)
{
  guint count = self->sheet->regions->len;
  g_autofree char *text =
      current == GTK_INVALID_LIST_POSITION
          ? g_strdup_printf (ngettext ("%u region", "%u regions", count), count)
          : g_strdup_printf (_ ("Region %u of %u"),
                             ortho_sheet_comparison_find_region (self->sheet, current) + 1, count);

  gtk_label_set_text (self->position, text);
  if (current == gtk_single_selection_get_selected (self->selection))
    return;
  gtk_single_selection_set_selected (self->selection, current);
  if (current != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", current);
}

static void
update (OrthoChangesPanel *self)
{
  const OrthoCompareState *state = ortho_comparer_get_state (self->comparer);

  self->updating = true;
  if (state->sheet != self->sheet)
    list_changes (self, state);
  if (self->sheet)
    {
      g_autofree char *since = g_strdup_printf (_ ("Since: %s"), state->old_title);

      gtk_label_set_text (self->old_name, since);
      show_position (self, state->current);
    }
  gtk_stack_set_visible_child_name (self->stack, self->sheet        ? "changes"
                                                 : state->old_title ? "waiting"
                                                                    : "empty");
  self->updating = false;
}

static void
on_style_changed (OrthoChangesPanel *self)
{
  self->sheet = NULL;
  update (self);
}

static void
ortho_changes_panel_dispose (GObject *object)
{
  OrthoChangesPanel *self = ORTHO_CHANGES_PANEL (object);

  self->updating = true;
  G_OBJECT_CLASS (ortho_changes_panel_parent_class)->dispose (object);
  g_clear_pointer (&self->comparison, ortho_comparison_unref);
  g_clear_object (&self->comparer);
}

static void
ortho_changes_panel_class_init (OrthoChangesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ortho_changes_panel_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               ORTHO_REVISION_RESOURCES "/changes-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, OrthoChangesPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, OrthoChangesPanel, old_name);
  gtk_widget_class_bind_template_child (widget_class, OrthoChangesPanel, counts);
  gtk_widget_class_bind_template_child (widget_class, OrthoChangesPanel, remark);
  gtk_widget_class_bind_template_child (widget_class, OrthoChangesPanel, position);
  gtk_widget_class_bind_template_child (widget_class, OrthoChangesPanel, list);
  gtk_widget_class_bind_template_child (widget_class, OrthoChangesPanel, selection);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
ortho_changes_panel_init (OrthoChangesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ortho_changes_panel_new (OrthoComparer *comparer)
{
  OrthoChangesPanel *self = g_object_new (ORTHO_TYPE_CHANGES_PANEL, NULL);

  self->comparer = g_object_ref (comparer);
  g_signal_connect_object (comparer, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (on_style_changed), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
