/* What a page shows, and what features add to it. */
#include "ortho-application.h"
#include "ortho-page-private.h"
#include "ortho-recent.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (OrthoPage, ortho_page, ADW_TYPE_BIN)

enum
{
  PROP_TITLE = 1,
  PROP_LOADING,
};

GFile *
ortho_page_get_file (OrthoPage *self)
{
  return self->visibility ? self->file : NULL;
}

const char *
ortho_page_get_title (OrthoPage *self)
{
  return self->title;
}

OrthoScene *
ortho_page_get_scene (OrthoPage *self)
{
  return self->visibility ? ortho_visibility_get_scene (self->visibility) : NULL;
}

OrthoVisibility *
ortho_page_get_visibility (OrthoPage *self)
{
  return self->visibility;
}

/* In a comparison the active cell may show a sheet of another scene. */
const OrthoSheet *
ortho_page_get_sheet (OrthoPage *self)
{
  const OrthoSheet *shown = ortho_canvas_get_active_cell (self->canvas)->sheet;
  const OrthoScene *scene = ortho_page_get_scene (self);

  if (!scene || !shown)
    return NULL;
  for (guint i = 0; i < scene->n_sheets; i++)
    if (shown == &scene->sheets[i])
      return shown;

  const OrthoSheet *namesake = ortho_scene_find_sheet (scene, shown->layout->name);

  return namesake ? namesake : scene->sheets;
}

OrthoCanvas *
ortho_page_get_canvas (OrthoPage *self)
{
  return self->canvas;
}

GSettings *
ortho_page_get_settings (OrthoPage *self)
{
  return ortho_get_settings ();
}

void
ortho_page_set_visibility (OrthoPage *self, OrthoVisibility *visibility)
{
  g_return_if_fail (ortho_visibility_get_scene (visibility) == ortho_page_get_scene (self));

  g_autoptr (OrthoVisibility) old = self->visibility;

  self->visibility = ortho_visibility_ref (visibility);
  ortho_canvas_set_visibility (self->canvas, visibility);
  g_signal_emit_by_name (self, "visibility-changed");
}

void
ortho_page_set_sheet (OrthoPage *self, const OrthoSheet *sheet)
{
  ortho_canvas_set_sheet (self->canvas, sheet);
}

const OrthoUnits *
ortho_page_get_units (OrthoPage *self)
{
  return &self->units;
}

void
ortho_page_set_units (OrthoPage *self, const OrthoUnits *units)
{
  self->units = *units;
  ortho_canvas_set_units (
      self->canvas, units->unit == ORTHO_UNIT_NONE ? NULL : ortho_unit_get_symbol (units->unit),
      units->calibration > 0 ? units->calibration : 1);
  g_signal_emit_by_name (self, "units-changed");
}

static void
on_canvas_sheet_changed (OrthoPage *self)
{
  g_signal_emit_by_name (self, "sheet-changed");
}

static void
on_canvas_notice (OrthoPage *self, const char *text)
{
  ortho_page_toast (self, text, NULL, NULL);
}

static void
restore_view (OrthoPage *self)
{
  const OrthoScene *scene = ortho_page_get_scene (self);
  gboolean lineweights = scene->drawing->header.show_lineweights;
  const OrthoSheet *sheet = NULL;
  const char *name;
  OrthoCamera camera = { 0 };

  g_variant_dict_lookup (self->record, "lineweights", "b", &lineweights);
  g_object_set (self->canvas, "show-lineweights", lineweights, NULL);

  if (g_variant_dict_lookup (self->record, "sheet", "&s", &name))
    sheet = ortho_scene_find_sheet (scene, name);
  if (!sheet)
    return;
  ortho_canvas_set_sheet (self->canvas, sheet);

  /* The file may be another drawing by now, of which that view would show nothing. */
  if (g_variant_dict_lookup (self->record, "camera", "(dddd)", &camera.center.x, &camera.center.y,
                             &camera.half_extent, &camera.angle)
      && ortho_box_contains (
          ortho_box_grow (ortho_box_union (sheet->group->box, sheet->paper), camera.half_extent),
          camera.center))
    ortho_canvas_set_camera (self->canvas, &camera);
}

void
ortho_page_store_record (OrthoPage *self)
{
  const OrthoCamera *camera = &ortho_canvas_get_active_cell (self->canvas)->camera;
  gboolean lineweights;

  g_object_get (self->canvas, "show-lineweights", &lineweights, NULL);
  g_variant_dict_insert (self->record, "lineweights", "b", lineweights);
  g_variant_dict_insert (self->record, "sheet", "s", ortho_page_get_sheet (self)->layout->name);
  if (ortho_canvas_is_fitted (self->canvas) && camera->angle == 0)
    g_variant_dict_remove (self->record, "camera");
  else
    g_variant_dict_insert (self->record, "camera", "(dddd)", camera->center.x, camera->center.y,
                           camera->half_extent, camera->angle);
  ortho_recent_store (ortho_get_settings (), self->file, self->record);
  g_variant_dict_unref (self->record);
  self->record = ortho_recent_lookup (ortho_get_settings (), self->file);
}

static void
announce_problems (OrthoPage *self)
{
  OrthoReport *report = ortho_page_get_scene (self)->report;

  if (ortho_report_has (report, ORTHO_REMARK_DAMAGED))
    ortho_page_show_notice (self, "damaged", _ ("This file is damaged, and part of it is missing"),
                            _ ("_Details"), "page.show-remarks");
  else
    ortho_page_withdraw_notice (self, "damaged");

  /* A portal hands over the one file, without what lies beside it. */
  if (ortho_report_has (report, ORTHO_REMARK_MISSING)
      && !g_variant_dict_contains (self->record, "folders")
      && g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS))
    ortho_page_show_notice (self, "folder", _ ("This drawing needs other files from its folder"),
                            _ ("Open _Folder…"), "page.add-folder");
  else
    ortho_page_withdraw_notice (self, "folder");
}

/* Takes @visibility. Features hear nothing until the page and its canvas agree. */
static void
set_drawing (OrthoPage *self, OrthoVisibility *visibility)
{
  g_autoptr (OrthoVisibility) old = self->visibility;

  self->visibility = visibility;
  g_signal_handlers_block_by_func (self->canvas, on_canvas_sheet_changed, self);
  ortho_canvas_set_drawing (self->canvas, visibility, old != NULL);
  if (!old)
    restore_view (self);
  g_signal_handlers_unblock_by_func (self->canvas, on_canvas_sheet_changed, self);

  ortho_page_update_actions (self);
  announce_problems (self);
  g_signal_emit_by_name (self, "scene-changed");
  g_signal_emit_by_name (self, "visibility-changed");
  g_signal_emit_by_name (self, "sheet-changed");
}

void
ortho_page_show_scene (OrthoPage *self, OrthoScene *scene)
{
  g_object_set (self->canvas, "title", self->title, NULL);
  set_drawing (self, ortho_visibility_new (scene, NULL));
}

OrthoVisibility *
ortho_page_carry_layers (OrthoPage *self, OrthoScene *scene)
{
  OrthoScene *old = ortho_page_get_scene (self);
  g_autoptr (OrthoVisibility) old_file = ortho_visibility_new (old, NULL);
  g_autoptr (OrthoVisibility) new_file = ortho_visibility_new (scene, NULL);
  g_autoptr (GHashTable) switched = g_hash_table_new (g_str_hash, g_str_equal);
  const guint8 *chosen = ortho_visibility_get_states (self->visibility);
  g_autofree guint8 *states =
      g_memdup2 (ortho_visibility_get_states (new_file), scene->layers->len);

  for (guint i = 0; i < old->layers->len; i++)
    if (chosen[i] != ortho_visibility_get_states (old_file)[i])
      g_hash_table_insert (switched, (char *) ((OrthoLayer *) old->layers->pdata[i])->record.name,
                           (gpointer) &chosen[i]);
  for (guint i = 0; i < scene->layers->len; i++)
    {
      const guint8 *state =
          g_hash_table_lookup (switched, ((OrthoLayer *) scene->layers->pdata[i])->record.name);

      if (state)
        states[i] = *state;
    }
  return ortho_visibility_new (scene, states);
}

void
ortho_page_replace_scene (OrthoPage *self, OrthoScene *scene)
{
  set_drawing (self, ortho_page_carry_layers (self, scene));
}

void
ortho_page_close (OrthoPage *self)
{
  if (self->closed)
    return;
  self->closed = true;
  if (self->visibility)
    ortho_page_store_record (self);
  g_signal_emit_by_name (self, "closing");
  for (guint i = 0; i < self->works->len; i++)
    g_cancellable_cancel (((OrthoWork *) self->works->pdata[i])->job.cancellable);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
}

void
ortho_page_add_panel (OrthoPage *self, const char *id, const char *title, const char *icon_name,
                      OrthoPanelFunc build, gpointer data)
{
  ortho_sidebar_add (self->sidebar, id, title, icon_name, build, data);
}

GtkWidget *
ortho_page_show_panel (OrthoPage *self, const char *id)
{
  return ortho_sidebar_show (self->sidebar, id);
}

void
ortho_page_add_status_item (OrthoPage *self, GtkWidget *widget)
{
  gtk_box_append (GTK_BOX (self->status_bar), widget);
}

void
ortho_page_add_header_button (OrthoPage *self, GtkPackType side, GtkWidget *button)
{
  gtk_box_append (GTK_BOX (self->header_boxes[side]), button);
}

void
ortho_page_add_menu_section (OrthoPage *self, OrthoMenu menu, GMenuModel *section)
{
  g_menu_append_section (self->menus[menu], NULL, section);
}

void
ortho_page_add_actions (OrthoPage *self, const char *prefix, GActionGroup *actions)
{
  gtk_widget_insert_action_group (GTK_WIDGET (self), prefix, actions);
  g_hash_table_insert (self->action_groups, g_strdup (prefix), g_object_ref (actions));
}

bool
ortho_shortcut_is_global (const OrthoShortcut *shortcut)
{
  GdkModifierType modifiers = 0;
  guint key = 0;

  gtk_accelerator_parse (shortcut->trigger, &key, &modifiers);
  return modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) || (key >= GDK_KEY_F1 && key <= GDK_KEY_F12);
}

void
ortho_page_add_shortcuts (OrthoPage *self, const char *heading, const OrthoShortcut *shortcuts,
                          guint n_shortcuts)
{
  OrthoShortcutGroup group = { heading, shortcuts, n_shortcuts };

  g_array_append_val (self->shortcut_groups, group);
  for (guint i = 0; i < n_shortcuts; i++)
    if (!ortho_shortcut_is_global (&shortcuts[i]))
      ortho_canvas_add_key (self->canvas, shortcuts[i].trigger, shortcuts[i].action);
}

static void
update_background (OrthoPage *self)
{
  g_autofree char *choice = g_settings_get_string (ortho_get_settings (), "background");
  gboolean dark = g_str_equal (choice, "style")
                      ? adw_style_manager_get_dark (adw_style_manager_get_default ())
                      : g_str_equal (choice, "dark");

  g_object_set (self->canvas, "dark", dark, NULL);
}

static void
follow_preferences (OrthoPage *self)
{
  static const char *const keys[] = { "zoom-factor", "invert-zoom", "scroll-mode", "show-grid" };
  GSettings *settings = ortho_get_settings ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    g_settings_bind (settings, keys[i], self->canvas, keys[i], G_SETTINGS_BIND_NO_SENSITIVITY);
  g_signal_connect_object (settings, "changed::font-folder", G_CALLBACK (ortho_page_reload), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::background", G_CALLBACK (update_background), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_background), self, G_CONNECT_SWAPPED);
  update_background (self);
}

static gboolean
ortho_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (ORTHO_PAGE (widget)->canvas));
}

static void
ortho_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  OrthoPage *self = ORTHO_PAGE (object);

  if (id == PROP_TITLE)
    g_value_set_string (value, self->title ? self->title : "Orthoscope");
  else
    g_value_set_boolean (value, self->reading != NULL);
}

static void
ortho_page_dispose (GObject *object)
{
  OrthoPage *self = ORTHO_PAGE (object);

  ortho_page_close (self);
  g_clear_object (&self->header_boxes[GTK_PACK_START]);
  g_clear_object (&self->header_boxes[GTK_PACK_END]);
  g_hash_table_remove_all (self->action_groups);
  G_OBJECT_CLASS (ortho_page_parent_class)->dispose (object);
}

static void
ortho_page_finalize (GObject *object)
{
  OrthoPage *self = ORTHO_PAGE (object);

  g_clear_object (&self->file);
  g_clear_pointer (&self->record, g_variant_dict_unref);
  g_clear_pointer (&self->visibility, ortho_visibility_unref);
  g_free (self->title);
  g_ptr_array_unref (self->works);
  for (guint i = 0; i < ORTHO_N_MENUS; i++)
    g_object_unref (self->menus[i]);
  g_hash_table_unref (self->action_groups);
  g_array_unref (self->shortcut_groups);
  G_OBJECT_CLASS (ortho_page_parent_class)->finalize (object);
}

static void
ortho_page_class_init (OrthoPageClass *klass)
{
  static const char *const signals[] = {
    "scene-changed", "visibility-changed", "sheet-changed", "units-changed", "closing", "abandoned",
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = ortho_page_get_property;
  object_class->dispose = ortho_page_dispose;
  object_class->finalize = ortho_page_finalize;
  widget_class->grab_focus = ortho_page_grab_focus;

  g_object_class_install_property (object_class, PROP_TITLE,
                                   g_param_spec_string ("title", NULL, NULL, NULL, flags));
  g_object_class_install_property (object_class, PROP_LOADING,
                                   g_param_spec_boolean ("loading", NULL, NULL, FALSE, flags));
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], ORTHO_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);

  g_type_ensure (ORTHO_TYPE_CANVAS);
  g_type_ensure (ORTHO_TYPE_SIDEBAR);
  g_type_ensure (ORTHO_TYPE_STATUS_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, ORTHO_RESOURCES "/page.ui");
  gtk_widget_class_bind_template_child (widget_class, OrthoPage, toasts);
  gtk_widget_class_bind_template_child (widget_class, OrthoPage, notices);
  gtk_widget_class_bind_template_child (widget_class, OrthoPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, OrthoPage, canvas);
  gtk_widget_class_bind_template_child (widget_class, OrthoPage, placard);
  gtk_widget_class_bind_template_child (widget_class, OrthoPage, progress);
  gtk_widget_class_bind_template_child (widget_class, OrthoPage, status_bar);
}

static void
ortho_page_init (OrthoPage *self)
{
  self->works = g_ptr_array_new ();
  self->action_groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->shortcut_groups = g_array_new (FALSE, FALSE, sizeof (OrthoShortcutGroup));
  for (guint i = 0; i < ORTHO_N_MENUS; i++)
    self->menus[i] = g_menu_new ();
  for (guint i = 0; i < G_N_ELEMENTS (self->header_boxes); i++)
    self->header_boxes[i] = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->canvas, "sheet-changed", G_CALLBACK (on_canvas_sheet_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->canvas, "notice", G_CALLBACK (on_canvas_notice), self,
                           G_CONNECT_SWAPPED);
  follow_preferences (self);
  ortho_page_add_actions (self, "canvas", ortho_canvas_get_actions (self->canvas));
  ortho_page_init_actions (self);
  ortho_status_bar_follow (self->status_bar, self);
}

OrthoPage *
ortho_page_new (void)
{
  OrthoPage *self = g_object_new (ORTHO_TYPE_PAGE, NULL);

  ortho_inspect_attach (self);
  ortho_revision_attach (self);
  return self;
}
