#include "ortho-text-codes.h"

/* @code follows the two percent signs. Returns its length, or 0 if it is no code. */
static int
read_percent_code (const char *code, gunichar *character, OrthoRules *rules)
{
  *character = 0;
  switch (g_ascii_tolower (*code))
    {
    case 'c':
      *character = 0xD8;
      return 1;
    case 'd':
      *character = 0xB0;
      return 1;
    case 'p':
      *character = 0xB1;
      return 1;
    case '%':
      *character = '%';
      return 1;
    case 'u':
      *rules ^= ORTHO_RULE_UNDER;
      return 1;
    case 'o':
      *rules ^= ORTHO_RULE_OVER;
      return 1;
    case 'k':
      *rules ^= ORTHO_RULE_THROUGH;
      return 1;
    default:
      break;
    }

  int length = 0;

  for (; length < 3 && g_ascii_isdigit (code[length]); length++)
    *character = *character * 10 + g_ascii_digit_value (code[length]);
  return length >= 2 ? length : 0;
}

gunichar
ortho_text_read_character (const char **text, OrthoRules *rules)
{
  const char *start = *text;
  gunichar character;
  int length;

  if (start[0] == '%' && start[1] == '%'
      && (length = read_percent_code (start + 2, &character, rules)))
    {
      *text += 2 + length;
      return character;
    }
  *text = g_utf8_next_char (start);
  return g_utf8_get_char (start);
}
