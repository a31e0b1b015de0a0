/* ortho-list.h: the list of a panel. It holds only a count, and asks for the rows in sight, so a
 * million cost no more than a hundred. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define ORTHO_INSPECT_RESOURCES "/io/github/orthoscope/Orthoscope/inspect"

#define ORTHO_TYPE_LIST (ortho_list_get_type ())
G_DECLARE_FINAL_TYPE (OrthoList, ortho_list, ORTHO, LIST, AdwBin)

/* Plain text, which the list frees. All but the title may be left unset. */
typedef struct
{
  char *title, *subtitle, *value;
  guint32 swatch; /* 0xAARRGGBB; ORTHO_SWATCH_TEXT for the colour of text */
  bool is_heading, has_check, checked;
} OrthoRow;

#define ORTHO_SWATCH_TEXT 1

typedef void (*OrthoRowFunc) (guint index, gpointer data);

/* On each row that is no heading. */
typedef struct
{
  const char *icon_name;
  const char *tooltip; /* marked with N_() */
  guint keyval;        /* which does the same for the selected row */
  OrthoRowFunc func;
} OrthoRowButton;

/* All but @fill may be unset. */
typedef struct
{
  void (*fill) (guint index, OrthoRow *row, gpointer data);
  OrthoRowFunc activate; /* by a click, Enter or Space */

  /* The pointer or the focus is on another row; on none if @index is -1. */
  void (*point) (int index, gpointer data);
  OrthoRowButton buttons[2];
} OrthoListFuncs;

/* @funcs is borrowed. */
void ortho_list_set_funcs (OrthoList *self, const OrthoListFuncs *funcs, gpointer data);

/* Asks for all rows anew. Without any, it shows @placeholder. */
void ortho_list_update (OrthoList *self, guint count, const char *placeholder);

/* Down in @entry moves on to the first row. */
void ortho_list_follow_entry (OrthoList *self, GtkWidget *entry);

/* Selects a row and scrolls to it; -1 for none. */
void ortho_list_select (OrthoList *self, int index);
