/* The page's units: the user's choice for this drawing, or else what the file says. */
#include "ortho-inspector.h"

#include <glib/gi18n-lib.h>

typedef struct OrthoUnitsChoice
{
  OrthoInspector *inspector;
  GtkMenuButton *button;
  OrthoUnitsEvidence evidence;
  GCancellable *detecting;
  bool asked;
} OrthoUnitsChoice;

static void
ask_which (OrthoUnitsChoice *self)
{
  const char *labelled = ortho_unit_get_name (self->evidence.labelled.unit);
  /* Translators: both are names of units, such as "Inches". */
  g_autofree char *text =
      g_strdup_printf (_ ("Which unit is right? The file says “%s”, but its dimensions say “%s”."),
                       ortho_unit_get_name (self->evidence.stated.unit), labelled);
  /* Translators: the name of a unit, such as "Inches". */
  g_autofree char *button = g_strdup_printf (_ ("_Use %s"), labelled);

  ortho_page_show_notice (self->inspector->page, "units", text, button, "inspect.unit::labelled");
}

static void
update_button (OrthoUnitsChoice *self, const OrthoUnits *units, bool in_doubt)
{
  const char *symbol = units->unit == ORTHO_UNIT_NONE ? ortho_unit_get_name (units->unit)
                                                      : ortho_unit_get_symbol (units->unit);
  g_autofree char *factor = ortho_format_number (ortho_units_get_factor (units), 0);
  g_autofree char *calibrated = g_strdup_printf ("× %s %s", factor, units->unit ? symbol : "");

  gtk_menu_button_set_label (self->button, in_doubt                 ? _ ("Unit?")
                                           : units->calibration > 0 ? calibrated
                                                                    : symbol);
  gtk_widget_set_visible (GTK_WIDGET (self->button), TRUE);
}

void
ortho_inspector_update_units (OrthoInspector *inspector)
{
  OrthoUnitsChoice *self = inspector->units;

  if (!inspector->store || inspector->closed)
    return;

  const OrthoMemo *chosen = ortho_store_lookup (inspector->store, ORTHO_MEMO_ID_UNITS);
  const OrthoUnits *before = ortho_page_get_units (inspector->page);
  g_autofree char *preference =
      g_settings_get_string (ortho_page_get_settings (inspector->page), "units");
  OrthoUnits units = chosen ? chosen->units : self->evidence.units;
  bool in_doubt = !chosen && self->evidence.in_doubt;

  if (!chosen && ortho_notation_from_id (preference) != ORTHO_NOTATION_AS_DRAWN)
    units.notation = ortho_notation_from_id (preference);
  if (in_doubt && !self->asked)
    ask_which (self);
  else if (!in_doubt)
    ortho_page_withdraw_notice (inspector->page, "units");
  self->asked = in_doubt;
  update_button (self, &units, in_doubt);
  ortho_inspector_enable (inspector, "notation", units.unit != ORTHO_UNIT_NONE);
  ortho_inspector_set_state (inspector, "notation",
                             g_variant_new_string (ortho_notation_get_id (units.notation)));
  ortho_inspector_set_state (inspector, "unit",
                             g_variant_new_string (!chosen ? "file"
                                                   : units.calibration > 0
                                                       ? "calibrated"
                                                       : ortho_unit_get_symbol (units.unit)));
  if (units.unit != before->unit || units.notation != before->notation
      || units.calibration != before->calibration)
    ortho_page_set_units (inspector->page, &units);
}

static void
choose (OrthoInspector *inspector, OrthoUnits units)
{
  OrthoMemo *memo = ortho_memo_new (ORTHO_MEMO_UNITS, ORTHO_MEMO_ID_UNITS, "", NULL);

  memo->units = units;
  ortho_inspector_keep (inspector, memo);
}

static void
choose_unit (GSimpleAction *action, GVariant *value, gpointer data)
{
  OrthoUnitsChoice *self = data;
  const char *name = g_variant_get_string (value, NULL);
  g_autofree char *preference =
      g_settings_get_string (ortho_page_get_settings (self->inspector->page), "units");
  OrthoUnits units = self->evidence.labelled;

  if (g_str_equal (name, "calibrated"))
    {
      ortho_inspector_use_tool (self->inspector, ORTHO_TOOL_CALIBRATE);
      return;
    }
  if (!g_str_equal (name, "labelled") && !ortho_units_from_name (name, &units, NULL))
    {
      ortho_inspector_forget (self->inspector, ORTHO_MEMO_ID_UNITS);
      return;
    }
  if (units.unit == self->evidence.labelled.unit)
    units = self->evidence.labelled;
  if (ortho_notation_from_id (preference) != ORTHO_NOTATION_AS_DRAWN)
    units.notation = ortho_notation_from_id (preference);
  choose (self->inspector, units);
}

static void
choose_notation (GSimpleAction *action, GVariant *value, gpointer data)
{
  OrthoInspector *inspector = ((OrthoUnitsChoice *) data)->inspector;
  OrthoUnits units = *ortho_page_get_units (inspector->page);

  units.notation = ortho_notation_from_id (g_variant_get_string (value, NULL));
  choose (inspector, units);
}

static bool
is_length (const char *text)
{
  return ortho_units_calibrate (&(OrthoUnits){ 0 }, 1, text);
}

static void
on_length_given (OrthoInspector *inspector, const char *text, gpointer length)
{
  OrthoUnits units = *ortho_page_get_units (inspector->page);

  if (ortho_units_calibrate (&units, *(double *) length, text))
    choose (inspector, units);
}

void
ortho_inspector_calibrate (OrthoInspector *inspector, double length)
{
  ortho_inspector_ask (
      inspector,
      &(OrthoQuestion){ _ ("Calibrate"),
                        _ ("How long is that distance really? For example, 2.5 m or 8'-3\"."),
                        _ ("C_alibrate"), NULL, is_length, on_length_given,
                        g_memdup2 (&length, sizeof length), g_free });
}

static gpointer
detect (const OrthoOrder *order, OrthoJob *job, GError **error)
{
  OrthoUnitsEvidence evidence = ortho_units_detect (ortho_visibility_get_scene (order->visibility));

  return g_memdup2 (&evidence, sizeof evidence);
}

static void
on_detected (gpointer part, const OrthoOrder *order, gpointer result, const GError *error)
{
  OrthoUnitsChoice *self = part;
  g_autofree OrthoUnitsEvidence *evidence = result;

  if (evidence)
    self->evidence = *evidence;
  ortho_inspector_update_units (self->inspector);
}

static void
on_scene_changed (OrthoUnitsChoice *self)
{
  static const OrthoErrand errand = { N_ ("Reading the units"), detect, g_free, on_detected };

  ortho_inspector_run (self->inspector, &self->detecting, &errand, (OrthoOrder){ 0 }, self);
}

static void
on_preference_changed (OrthoPage *page)
{
  ortho_inspector_update_units (ortho_inspector_of (page));
}

static void
create_menu (GtkMenuButton *button, gpointer data)
{
  if (gtk_menu_button_get_menu_model (button))
    return;

  g_autoptr (GtkBuilder) builder = ortho_inspect_build ("units");

  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
}

static void
show_units (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_menu_button_popup (((OrthoUnitsChoice *) data)->button);
}

void
ortho_units_choice_attach (OrthoInspector *inspector)
{
  static const GActionEntry entries[] = {
    { "unit", choose_unit, "s", "'file'" },
    { "notation", choose_notation, "s", "'as-drawn'" },
    { "show-units", show_units },
  };
  OrthoUnitsChoice *self = inspector->units =
      ortho_inspector_add_part (inspector, sizeof *self, NULL);

  self->inspector = inspector;
  self->button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "direction", GTK_ARROW_UP,
                    "tooltip-text", _ ("Units"), "visible", FALSE, "focus-on-click", FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _ ("Units"), -1);
  gtk_menu_button_set_create_popup_func (self->button, create_menu, NULL, NULL);
  ortho_page_add_status_item (inspector->page, GTK_WIDGET (self->button));
  g_action_map_add_action_entries (G_ACTION_MAP (inspector->actions), entries,
                                   G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (inspector->page, "scene-changed", G_CALLBACK (on_scene_changed), self);
  g_signal_connect_object (ortho_page_get_settings (inspector->page), "changed::units",
                           G_CALLBACK (on_preference_changed), inspector->page, G_CONNECT_SWAPPED);
}
