/* Changes in words. */
#include "ortho-compare.h"

#include <glib/gi18n-lib.h>

/* Characters of a text that are quoted. */
#define MAX_QUOTED 120

char *
ortho_format_within (double value, double tolerance)
{
  char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];
  int decimals = (int) CLAMP (ceil (-log10 (tolerance) - 1e-9), 0, 12);

  if (fabs (value) >= 1e15)
    return g_strdup (g_ascii_formatd (text, sizeof text, "%g", value));
  g_snprintf (format, sizeof format, "%%.%df", decimals);

  gsize length = strlen (g_ascii_formatd (text, sizeof text, format, value));

  while (decimals > 0 && text[length - 1] == '0')
    length--;
  text[length - (text[length - 1] == '.')] = '\0';
  return g_strdup (g_str_equal (text, "-0") ? "0" : text);
}

static char *
shorten (const char *text)
{
  const char *end = text;

  for (guint i = 0; i < MAX_QUOTED && *end; i++)
    end = g_utf8_next_char (end);
  return g_strdup_printf ("%.*s%s", (int) (end - text), text, *end ? "…" : "");
}

char *
ortho_change_describe_subject (const OrthoChange *self)
{
  g_autofree char *label = self->label ? shorten (self->label) : NULL;
  g_autofree char *name =
      label ? g_strdup_printf (_ ("%s “%s”"), self->type, label) : g_strdup (self->type);

  if (self->block)
    return g_strdup_printf (_ ("%s in block %s, on layer %s"), name, self->block, self->layer);
  return g_strdup_printf (_ ("%s on layer %s"), name, self->layer);
}

static char *
describe_detail (const OrthoChange *change, const OrthoDetail *detail, double tolerance)
{
  if (!detail->values[ORTHO_OLD])
    return g_strdup (_ ("drawn differently"));

  g_autofree char *old = shorten (detail->values[ORTHO_OLD]);
  g_autofree char *new = shorten (detail->values[ORTHO_NEW]);

  switch (detail->aspect)
    {
    case ORTHO_ASPECT_POSITION:
      {
        g_autofree char *x = ortho_format_within (change->shift.x, tolerance);
        g_autofree char *y = ortho_format_within (change->shift.y, tolerance);

        return g_strdup_printf (_ ("moved by %s, %s"), x, y);
      }
    case ORTHO_ASPECT_TEXT:
      return g_strdup_printf (_ ("text “%s” → “%s”"), old, new);
    case ORTHO_ASPECT_ATTRIBUTE:
      return g_strdup_printf (_ ("attribute %s “%s” → “%s”"), detail->tag, old, new);
    case ORTHO_ASPECT_BLOCK:
      return g_str_equal (old, new) ? g_strdup (_ ("its block was redrawn"))
                                    : g_strdup_printf (_ ("block %s → %s"), old, new);
    case ORTHO_ASPECT_LAYER:
      return g_strdup_printf (_ ("layer %s → %s"), old, new);
    case ORTHO_ASPECT_COLOR:
      return g_strdup_printf (_ ("colour %s → %s"), old, new);
    case ORTHO_ASPECT_LINETYPE:
      return g_strdup_printf (_ ("linetype %s → %s"), old, new);
    case ORTHO_ASPECT_LINEWEIGHT:
      return g_strdup_printf (_ ("lineweight %s → %s"), old, new);
    case ORTHO_ASPECT_SHAPE:
      break;
    }
  return g_strdup_printf ("%s → %s", old, new);
}

char *
ortho_change_describe_details (const OrthoChange *self, double tolerance)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_details; i++)
    {
      g_autofree char *detail = describe_detail (self, &self->details[i], tolerance);

      g_string_append_printf (text, "%s%s", i > 0 ? "; " : "", detail);
    }
  return g_string_free (text, FALSE);
}
