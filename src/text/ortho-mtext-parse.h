/* ortho-mtext-parse.h: the formatting codes of MTEXT, as a stream of formatted pieces. */
#pragma once

#include "ortho-entity-text.h"
#include "ortho-font.h"
#include "ortho-text-codes.h"

/* Braces nest this deep. Deeper ones group nothing. AutoCAD allows 8. */
#define ORTHO_MTEXT_MAX_DEPTH 32
#define ORTHO_MTEXT_MAX_TABS 32

typedef struct
{
  OrthoFont *font;
  double height, width_factor, tracking;
  double slant;     /* x for each unit of y */
  double lift;      /* in a taller line, 0 stands it on the bottom and 1 hangs it from the top */
  OrthoColor color; /* NONE for the entity's */
  OrthoRules rules;
} OrthoCharacterFormat;

typedef enum
{
  ORTHO_JUSTIFY_AS_ATTACHED,
  ORTHO_JUSTIFY_LEFT,
  ORTHO_JUSTIFY_CENTER,
  ORTHO_JUSTIFY_RIGHT,
  ORTHO_JUSTIFY_BOTH,
  ORTHO_JUSTIFY_DISTRIBUTED, /* the last line too */
} OrthoJustification;

typedef struct
{
  double position;
  double share; /* of the text after the tab that lies before the stop: 0, 0.5 or 1 */
} OrthoTabStop;

/* In drawing units. */
typedef struct
{
  double indent; /* of the first line, from @left */
  double left, right, before, after;
  double spacing; /* a factor on the distance between lines; 0 for the entity's */
  OrthoJustification justification;
  guint n_tabs;
  OrthoTabStop tabs[ORTHO_MTEXT_MAX_TABS];
} OrthoParagraphFormat;

typedef enum
{
  ORTHO_PIECE_TEXT,
  ORTHO_PIECE_STACK,
  ORTHO_PIECE_TAB,
  ORTHO_PIECE_NEW_LINE, /* within a paragraph */
  ORTHO_PIECE_NEW_PARAGRAPH,
  ORTHO_PIECE_NEW_COLUMN,
} OrthoPieceKind;

/* Its strings are parts of the caption, and have no terminator. */
typedef struct
{
  OrthoPieceKind kind;
  OrthoCharacterFormat format;
  const char *text, *lower; /* the two halves of a stack */
  gsize length, lower_length;
  char divider; /* of a stack: '/' a bar, '#' a slash, '^' nothing */
} OrthoPiece;

typedef struct
{
  OrthoParagraphFormat paragraph; /* as the codes so far have set it */
  char *caption;                  /* the plain text so far, on one line */

  /* private */
  const OrthoMText *mtext;
  OrthoFonts *fonts;
  const char *next;
  char *written;
  OrthoCharacterFormat format, outer[ORTHO_MTEXT_MAX_DEPTH];
  gsize depth;
  double paragraph_unit;
} OrthoMTextParser;

/* The caption is allocated from @arena. */
void ortho_mtext_parser_init (OrthoMTextParser *self, const OrthoMText *mtext, OrthoFonts *fonts,
                              OrthoArena *arena);

/* False at the end. */
bool ortho_mtext_parser_next (OrthoMTextParser *self, OrthoPiece *piece);
