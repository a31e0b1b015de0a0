#include "ortho-application.h"

#include "config.h"
#include "ortho-preferences.h"
#include "ortho-reading.h"
#include "ortho-recent.h"
#include "ortho-revision-tools.h"
#include "ortho-window.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>

#define EXIT_USAGE 2

struct _OrthoApplication
{
  AdwApplication parent_instance;
  char *schema_folder;
  GSettings *settings;
  GFile *first_file; /* of the command line */
};

G_DEFINE_FINAL_TYPE (OrthoApplication, ortho_application, ADW_TYPE_APPLICATION)

GSettings *
ortho_get_settings (void)
{
  return ORTHO_APPLICATION (g_application_get_default ())->settings;
}

static GtkWindow *
get_window (OrthoApplication *self)
{
  return gtk_application_get_active_window (GTK_APPLICATION (self));
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  OrthoWindow *window = ortho_window_new (self);

  ortho_window_add_empty_page (window);
  gtk_window_present (GTK_WINDOW (window));
}

/* Window by window, so that each tab stores its view and its notes. */
static gboolean
close_windows (gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *window = windows; window; window = window->next)
    gtk_window_close (window->data);
  return G_SOURCE_REMOVE;
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  close_windows (self);
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ortho_preferences_show (get_window (self));
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (ORTHO_RESOURCES "/about.ui");
  GObject *about = gtk_builder_get_object (builder, "about");

  g_object_set (about, "version", VERSION, "transient-for", get_window (self), NULL);
  gtk_window_present (GTK_WINDOW (about));
}

static void
on_clear_recent (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ortho_recent_clear (ortho_get_settings ());
}

static void
apply_style (GSettings *settings)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_settings_get_enum (settings, "style"));
}

/* Straight from the schema's folder, so that any prefix works without XDG_DATA_DIRS. */
static GSettings *
open_settings (const char *folder)
{
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, system, TRUE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup (source, APP_ID, TRUE) : NULL;

  return schema ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (APP_ID);
}

static void
ortho_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", on_new_window },     { "quit", on_quit },   { "preferences", on_preferences },
    { "clear-recent", on_clear_recent }, { "about", on_about },
  };
  OrthoApplication *self = ORTHO_APPLICATION (application);

  /* The drawing is read while GTK starts and the window is built. */
  self->settings = open_settings (self->schema_folder);
  if (self->first_file)
    ortho_reading_start_ahead (self->first_file, self->settings);

  G_APPLICATION_CLASS (ortho_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect (self->settings, "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (self->settings);
  g_unix_signal_add (SIGINT, close_windows, self);
  g_unix_signal_add (SIGTERM, close_windows, self);
}

static void
ortho_application_activate (GApplication *application)
{
  GtkWindow *window = get_window (ORTHO_APPLICATION (application));

  if (window)
    gtk_window_present (window);
  else
    on_new_window (NULL, NULL, application);
}

/* The @hint "new-window" comes from the option of that name. */
static void
ortho_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  GtkWindow *window = get_window (ORTHO_APPLICATION (application));

  if (!window || g_str_equal (hint, "new-window"))
    window = GTK_WINDOW (ortho_window_new (GTK_APPLICATION (application)));
  for (int i = 0; i < n_files; i++)
    ortho_window_open (ORTHO_WINDOW (window), files[i]);
  gtk_window_present (window);
}

/* In a process of its own, which lasts as long as its window: git difftool waits for that. */
static int
compare (OrthoApplication *self, const GPtrArray *files)
{
  if (files->len != 2)
    {
      g_printerr ("orthoscope: %s\n", _ ("--compare takes two files: the old and the new"));
      return EXIT_USAGE;
    }
  self->first_file = g_object_ref (files->pdata[1]);
  g_application_set_flags (G_APPLICATION (self),
                           G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (self), NULL, NULL);
  ortho_revision_compare_with (
      ortho_window_open (ortho_window_new (GTK_APPLICATION (self)), self->first_file),
      files->pdata[0]);
  return -1;
}

/* Returns the exit status, or -1 to go on and run. */
static int
ortho_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  OrthoApplication *self = ORTHO_APPLICATION (application);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree const char **names = NULL;
  g_autoptr (GError) error = NULL;
  bool new_window = g_variant_dict_contains (options, "new-window");

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("orthoscope %s\n", VERSION);
      return EXIT_SUCCESS;
    }

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &names);
  for (guint i = 0; names && names[i]; i++)
    g_ptr_array_add (files, g_file_new_for_commandline_arg (names[i]));
  if (g_variant_dict_contains (options, "compare"))
    return compare (self, files);
  if (files->len == 0 && !new_window)
    return -1;

  self->first_file = files->len ? g_object_ref (files->pdata[0]) : NULL;
  if (!g_application_register (application, NULL, &error))
    {
      g_printerr ("orthoscope: %s\n", error->message);
      return EXIT_FAILURE;
    }

  if (files->len)
    g_application_open (application, (GFile **) files->pdata, files->len,
                        new_window ? "new-window" : "");
  else
    g_action_group_activate_action (G_ACTION_GROUP (self), "new-window", NULL);
  return g_application_get_is_remote (application) ? EXIT_SUCCESS : -1;
}

static void
ortho_application_finalize (GObject *object)
{
  OrthoApplication *self = ORTHO_APPLICATION (object);

  g_clear_object (&self->settings);
  g_clear_object (&self->first_file);
  g_free (self->schema_folder);
  G_OBJECT_CLASS (ortho_application_parent_class)->finalize (object);
}

static void
ortho_application_class_init (OrthoApplicationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ortho_application_finalize;
  G_APPLICATION_CLASS (klass)->handle_local_options = ortho_application_handle_local_options;
  G_APPLICATION_CLASS (klass)->startup = ortho_application_startup;
  G_APPLICATION_CLASS (klass)->activate = ortho_application_activate;
  G_APPLICATION_CLASS (klass)->open = ortho_application_open;
}

/* In a build folder the compiled schema lies beside the program, and the catalogues in po/. */
static void
find_data (OrthoApplication *self)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : "/");
  g_autofree char *schema = g_build_filename (folder, "gschemas.compiled", NULL);
  g_autofree char *catalogues = g_build_filename (folder, "..", "..", "po", NULL);
  bool uninstalled = g_file_test (schema, G_FILE_TEST_EXISTS);

  self->schema_folder = g_strdup (uninstalled ? folder : SCHEMADIR);
  bindtextdomain (GETTEXT_PACKAGE, uninstalled ? catalogues : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

static void
ortho_application_init (OrthoApplication *self)
{
  find_data (self);

  const GOptionEntry options[] = {
    { "compare", 0, 0, G_OPTION_ARG_NONE, NULL,
      _ ("Show what changed from the first file to the second") },
    { "new-window", 'n', 0, G_OPTION_ARG_NONE, NULL, _ ("Open a new window") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, _ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, _ ("[FILE…]") },
    { NULL },
  };

  g_set_application_name ("Orthoscope");
  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (G_APPLICATION (self), _ ("View DXF and DWG drawings"));
}

GApplication *
ortho_application_new (void)
{
  return g_object_new (ORTHO_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
