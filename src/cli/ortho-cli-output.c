/* ortho-cli-output.c: output in which a drawing's text stays text. */
#include "ortho-cli.h"

#include <stdio.h>

/* Controls, and the marks that reorder the text around them or break its line. */
static bool
acts_on_terminal (gunichar c)
{
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e)
         || (c >= 0x2066 && c <= 0x2069);
}

/* In JSON such characters are escaped; only its own layout has raw line breaks. */
static void
write_line (FILE *stream, const char *text, bool json)
{
  g_autofree char *repaired =
      g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  const char *done = repaired ? repaired : text;

  for (const char *p = done; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (!acts_on_terminal (c) || (json && c == '\n'))
        continue;
      (void) fwrite (done, 1, p - done, stream);
      if (json)
        (void) fprintf (stream, "\\u%04x", c);
      else
        (void) fputs (g_unichar_isspace (c) ? " " : "\xef\xbf\xbd", stream);
      done = g_utf8_next_char (p);
    }
  (void) fputs (done, stream);
  (void) fputc ('\n', stream);
}

void
ortho_cli_print (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  write_line (stdout, line, false);
}

void
ortho_cli_complain (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  (void) fputs ("orthoscope-cli: ", stderr);
  write_line (stderr, line, false);
}

void
ortho_cli_print_json (JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autofree char *text = json_to_string (root, TRUE);

  write_line (stdout, text, true);
}

void
ortho_cli_add_json_box (JsonBuilder *builder, OrthoBox box)
{
  if (ortho_box_is_empty (box))
    {
      json_builder_add_null_value (builder);
      return;
    }
  json_builder_begin_array (builder);
  json_builder_add_double_value (builder, box.x0);
  json_builder_add_double_value (builder, box.y0);
  json_builder_add_double_value (builder, box.x1);
  json_builder_add_double_value (builder, box.y1);
  json_builder_end_array (builder);
}

void
ortho_cli_add_json_warnings (JsonBuilder *builder, OrthoReport *report)
{
  g_autoptr (GArray) remarks = ortho_report_list (report);

  json_builder_begin_array (json_builder_set_member_name (builder, "warnings"));
  for (guint i = 0; i < remarks->len; i++)
    {
      g_autofree char *line = ortho_remark_describe (&g_array_index (remarks, OrthoRemark, i));

      json_builder_add_string_value (builder, line);
    }
  json_builder_end_array (builder);
}
