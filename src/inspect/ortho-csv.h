/* ortho-csv.h: tables that a spreadsheet opens rightly: RFC 4180, in UTF-8 with a byte order
 * mark, and with decimal points in every locale. */
#pragma once

#include <glib.h>

/* Starts with a row of the NULL-terminated headings. */
GString *ortho_csv_new (const char *first_heading, ...) G_GNUC_NULL_TERMINATED;

/* Stays text: what a spreadsheet would take for a formula gets an apostrophe in front. */
void ortho_csv_add_text (GString *csv, const char *text);

/* An empty cell unless @value is finite. */
void ortho_csv_add_number (GString *csv, double value);
void ortho_csv_end_row (GString *csv);
