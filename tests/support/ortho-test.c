#include "ortho-test.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum
{
  HEADER,
  TABLES,
  BLOCKS,
  ENTITIES,
  OBJECTS,
  N_SECTIONS
};

static GPtrArray *paths; /* the temporary folder, then what may be in it */

static int
section_of (const char *name)
{
  static const char *const tables[] = {
    "LAYER", "LTYPE", "STYLE", "DIMSTYLE", "BLOCK_RECORD", NULL
  };
  static const char *const objects[] = {
    "DICTIONARY",      "XRECORD",       "IMAGEDEF",       "LAYOUT",           "MLINESTYLE",
    "RASTERVARIABLES", "SORTENTSTABLE", "SPATIAL_FILTER", "WIPEOUTVARIABLES", NULL
  };

  if (name[0] == '$')
    return HEADER;
  if (g_strv_contains (tables, name))
    return TABLES;
  return g_strv_contains (objects, name) ? OBJECTS : ENTITIES;
}

/* Returns where the word ends. */
static const char *
append_word (GString *out, const char *word)
{
  char *value;
  long code = strtol (word, &value, 10);
  bool is_point =
      (code >= 10 && code <= 18) || (code >= 210 && code <= 213) || (code >= 1010 && code <= 1013);
  bool quoted = value[0] == '=' && value[1] == '\'';

  g_assert_true (value[0] == '=');
  for (value += 1 + quoted;; code += 10, value++)
    {
      int length = strcspn (value, quoted ? "'" : is_point ? " ," : " ");

      g_string_append_printf (out, "%3ld\n%.*s\n", code, length, value);
      value += length;
      if (*value != ',')
        return value + (*value == '\'');
    }
}

char *
ortho_test_dxf (const char *compact)
{
  static const char *const names[] = { "HEADER", "TABLES", "BLOCKS", "ENTITIES", "OBJECTS" };
  GString *sections[N_SECTIONS], *file = g_string_new (NULL);
  bool in_block = false;

  for (int i = 0; i < N_SECTIONS; i++)
    sections[i] = g_string_new (NULL);
  while (*(compact += strspn (compact, " \n")))
    {
      g_autofree char *line = g_strndup (compact, strcspn (compact, "\n"));
      g_autofree char *name = g_strndup (line, strcspn (line, " "));
      int section;

      in_block |= g_str_equal (name, "BLOCK");
      section = in_block ? BLOCKS : section_of (name);
      in_block &= !g_str_equal (name, "ENDBLK");
      g_string_append_printf (sections[section], "%3d\n%s\n", section == HEADER ? 9 : 0, name);
      for (const char *word = line + strlen (name); *(word += strspn (word, " "));)
        word = append_word (sections[section], word);
      compact += strlen (line);
    }
  for (int i = 0; i < N_SECTIONS; i++)
    {
      g_string_append_printf (file, "  0\nSECTION\n  2\n%s\n%s  0\nENDSEC\n", names[i],
                              sections[i]->str);
      g_string_free (sections[i], TRUE);
    }
  return g_string_free (g_string_append (file, "  0\nEOF\n"), FALSE);
}

OrthoDrawing *
ortho_test_drawing (const char *compact)
{
  char *text = ortho_test_dxf (compact);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autoptr (GError) error = NULL;
  OrthoDrawing *drawing = ortho_read_bytes (bytes, NULL, NULL, &error);

  g_assert_no_error (error);
  return drawing;
}

OrthoScene *
ortho_test_scene (const char *compact)
{
  g_autoptr (OrthoDrawing) drawing = ortho_test_drawing (compact);

  return ortho_scene_new (drawing, NULL, NULL);
}

static void
remove_paths (void)
{
  for (guint i = paths->len; i-- > 0;)
    (void) g_remove (paths->pdata[i]);
  g_ptr_array_unref (paths);
}

const char *
ortho_test_path (const char *name)
{
  if (!paths)
    {
      paths = g_ptr_array_new_with_free_func (g_free);
      g_ptr_array_add (paths, g_dir_make_tmp ("orthoscope-test-XXXXXX", NULL));
      g_assert_nonnull (paths->pdata[0]);
      (void) atexit (remove_paths);
    }
  g_ptr_array_add (paths, g_build_filename (paths->pdata[0], name, NULL));
  return paths->pdata[paths->len - 1];
}

const char *
ortho_test_write (const char *name, const char *compact)
{
  const char *path = ortho_test_path (name);
  g_autofree char *text = ortho_test_dxf (compact);

  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

OrthoTestRun
ortho_test_run (const char *first, ...)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  g_autoptr (GError) error = NULL;
  OrthoTestRun run = { 0 };
  va_list arguments;

  g_assert_nonnull (g_getenv ("ORTHO_TEST_CLI"));
  g_ptr_array_add (argv, (char *) g_getenv ("ORTHO_TEST_CLI"));
  va_start (arguments, first);
  for (const char *argument = first; argument; argument = va_arg (arguments, const char *))
    g_ptr_array_add (argv, (char *) argument);
  va_end (arguments);

  g_spawn_sync (NULL, (char **) argv->pdata, NULL, G_SPAWN_DEFAULT, NULL, NULL, &run.output,
                &run.errors, &run.status, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (run.status))
    g_error ("orthoscope-cli was killed: %s", run.errors);
  run.status = WEXITSTATUS (run.status);
  return run;
}

void
ortho_test_run_clear (OrthoTestRun *self)
{
  g_clear_pointer (&self->output, g_free);
  g_clear_pointer (&self->errors, g_free);
}

JsonObject *
ortho_test_run_parse (const OrthoTestRun *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = json_from_string (self->output, &error);

  g_assert_no_error (error);
  g_assert_true (root && JSON_NODE_HOLDS_OBJECT (root));
  return json_node_dup_object (root);
}
