/* Each cell is followed by a comma, and the end of a row takes the last one back. */
#include "ortho-csv.h"

#include <math.h>
#include <string.h>

GString *
ortho_csv_new (const char *first_heading, ...)
{
  GString *csv = g_string_new ("\xef\xbb\xbf");
  va_list headings;

  va_start (headings, first_heading);
  for (const char *heading = first_heading; heading; heading = va_arg (headings, const char *))
    ortho_csv_add_text (csv, heading);
  va_end (headings);
  ortho_csv_end_row (csv);
  return csv;
}

void
ortho_csv_add_text (GString *csv, const char *text)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  for (const char *at = text; *at; at = g_utf8_next_char (at))
    {
      gunichar character = g_unichar_iscntrl (g_utf8_get_char (at)) ? ' ' : g_utf8_get_char (at);

      g_string_append_unichar (cell, character);
      if (character == '"')
        g_string_append_c (cell, '"');
    }

  char first = cell->str[strspn (cell->str, " ")];

  if (first && strchr ("=+-@", first))
    g_string_prepend_c (cell, '\'');
  g_string_append_printf (csv, strpbrk (cell->str, ",;\"") ? "\"%s\"," : "%s,", cell->str);
}

void
ortho_csv_add_number (GString *csv, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    g_string_append (csv, g_ascii_formatd (digits, sizeof digits, "%.15g", value));
  g_string_append_c (csv, ',');
}

void
ortho_csv_end_row (GString *csv)
{
  g_string_truncate (csv, csv->len - 1);
  g_string_append (csv, "\r\n");
}
