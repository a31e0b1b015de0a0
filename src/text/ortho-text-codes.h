/* ortho-text-codes.h: the %% codes that TEXT and MTEXT share. */
#pragma once

#include "ortho-point.h"

typedef enum
{
  ORTHO_RULE_UNDER = 1 << 0,
  ORTHO_RULE_OVER = 1 << 1,
  ORTHO_RULE_THROUGH = 1 << 2,
} OrthoRules;

/* How far above the baseline @rule lies, in glyph units. */
static inline double
ortho_rule_level (OrthoRules rule)
{
  return rule == ORTHO_RULE_UNDER ? -0.2 : rule == ORTHO_RULE_OVER ? 1.2 : 0.5;
}

/* Reads one character or code, and moves *@text past it. Returns the character that it stands
 * for, which may be a control character, or 0 for a code that shows nothing, such as one that
 * toggles @rules. In UTF-8 that is never longer than what was read. */
gunichar ortho_text_read_character (const char **text, OrthoRules *rules);
