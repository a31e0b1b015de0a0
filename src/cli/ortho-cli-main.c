/* ortho-cli-main.c: picks the command, reads its options and works out the exit status. */
#include "config.h"

#include "ortho-cli.h"
#include "ortho-decoder.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <stdio.h>

#define PARAMETERS_WIDTH 10 /* characters, in the list of commands */

enum
{
  STATUS_DONE,
  STATUS_REFUSED,
  STATUS_USAGE,
  STATUS_INCOMPLETE,
};

static const OrthoCliCommand *const commands[] = {
  &ortho_cli_info,  &ortho_cli_text, &ortho_cli_export, &ortho_cli_find,
  &ortho_cli_count, &ortho_cli_area, &ortho_cli_check,  &ortho_cli_diff,
};

static void
print_help (void)
{
  ortho_cli_print ("%s", _ ("Usage: orthoscope-cli COMMAND [OPTION…] FILE…"));
  ortho_cli_print ("%s", _ ("Inspects DXF and DWG drawings, and never changes them."));
  ortho_cli_print ("%s", "");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      const char *parameters = _ (commands[i]->parameters);
      int padding = PARAMETERS_WIDTH - (int) g_utf8_strlen (parameters, -1);

      ortho_cli_print ("  %-7s %s%*s %s", commands[i]->name, parameters, MAX (padding, 0), "",
                       _ (commands[i]->summary));
    }
  ortho_cli_print ("%s", "");
  ortho_cli_print ("%s", _ ("“orthoscope-cli COMMAND --help” lists a command’s options."));
}

static bool
check_shared_options (OrthoCli *cli, const char *units, GError **error)
{
  cli->has_units = units != NULL;
  if (units && !ortho_units_from_name (units, &cli->units, error))
    return false;
  return !cli->encoding || ortho_encoding_check (cli->encoding, error);
}

static OrthoCliResult
run_command (const OrthoCliCommand *command, OrthoCli *cli, int argc, char **argv)
{
  g_autoptr (GOptionContext) context = g_option_context_new (command->parameters);
  g_autofree char *encoding = NULL, *units = NULL,
                  *program = g_strconcat ("orthoscope-cli ", command->name, NULL);
  g_auto (GStrv) arguments = NULL;
  g_autoptr (GError) error = NULL;
  const GOptionEntry shared[] = {
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &encoding,
      N_ ("Read text in this encoding, such as CP1251, whatever the file says"), N_ ("NAME") },
    { "units", 0, 0, G_OPTION_ARG_STRING, &units,
      N_ ("Take one drawing unit for this, such as mm, m or in"), N_ ("NAME") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments },
    G_OPTION_ENTRY_NULL,
  };

  g_set_prgname (program);
  g_option_context_set_translation_domain (context, GETTEXT_PACKAGE);
  g_option_context_set_summary (context, command->summary);
  if (command->options)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, shared, GETTEXT_PACKAGE);
  if (g_option_context_parse (context, &argc, &argv, &error))
    {
      int count = arguments ? (int) g_strv_length (arguments) : 0;

      cli->encoding = encoding;
      if (count < command->n_arguments || (count > command->n_arguments && !command->takes_more))
        g_set_error (&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Usage: %s [OPTION…] %s"),
                     program, _ (command->parameters));
      else if (check_shared_options (cli, units, &error))
        return command->run (cli, arguments);
    }
  ortho_cli_complain ("%s", error->message);
  return ORTHO_CLI_MISUSED;
}

static int
run (const OrthoCliCommand *command, int argc, char **argv)
{
  OrthoCli cli = { 0 };
  OrthoCliResult result = run_command (command, &cli, argc, argv);

  if (fflush (stdout) != 0 || ferror (stdout))
    {
      ortho_cli_complain (_ ("The output cannot be written: %s"), g_strerror (errno));
      result = ORTHO_CLI_FAILED;
    }
  if (result == ORTHO_CLI_MISUSED
      || (command->answers && (result == ORTHO_CLI_FAILED || cli.damaged)))
    return STATUS_USAGE;
  if (result != ORTHO_CLI_DONE)
    return STATUS_REFUSED;
  return cli.damaged ? STATUS_INCOMPLETE : STATUS_DONE;
}

int
main (int argc, char **argv)
{
  const char *first = argc > 1 ? argv[1] : "";

  (void) setlocale (LC_ALL, "");
  (void) setlocale (LC_NUMERIC, "C");
  (void) setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* Arguments are plain paths, so GIO need not load its modules. */
  g_setenv ("GIO_USE_VFS", "local", TRUE);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (first, commands[i]->name))
      return run (commands[i], argc - 1, argv + 1);

  if (g_str_equal (first, "--version"))
    ortho_cli_print ("orthoscope-cli %s", VERSION);
  else if (g_str_equal (first, "--help") || g_str_equal (first, "-h")
           || g_str_equal (first, "help"))
    print_help ();
  else
    {
      if (argc > 1)
        ortho_cli_complain (_ ("“%s” is not a command; “orthoscope-cli --help” lists them"), first);
      else
        ortho_cli_complain ("%s", _ ("A command is needed; “orthoscope-cli --help” lists them"));
      return STATUS_USAGE;
    }
  return STATUS_DONE;
}
