#include "ortho-report.h"

#include <glib/gi18n-lib.h>

#define N_KINDS (ORTHO_REMARK_SUBSTITUTED + 1)

/* Of one kind. Further ones are only counted. */
#define MAX_REMARKS 1000
#define MAX_MESSAGE_CHARACTERS 400

struct OrthoReport
{
  GMutex lock;
  GHashTable *remarks[N_KINDS]; /* message to OrthoRemark */
};

OrthoReport *
ortho_report_new (void)
{
  OrthoReport *self = g_new0 (OrthoReport, 1);

  g_mutex_init (&self->lock);
  for (int kind = 0; kind < N_KINDS; kind++)
    self->remarks[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
ortho_report_free (OrthoReport *self)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    g_hash_table_unref (self->remarks[kind]);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static void
count_remark (OrthoReport *self, OrthoRemark added)
{
  GHashTable *remarks = self->remarks[added.kind];
  OrthoRemark *remark = g_hash_table_lookup (remarks, added.message);

  if (!remark && g_hash_table_size (remarks) >= MAX_REMARKS)
    {
      added.message = _ ("There are further problems of this kind, too many to list");
      remark = g_hash_table_lookup (remarks, added.message);
    }
  if (!remark)
    {
      added.message = g_strdup (added.message);
      g_hash_table_insert (remarks, (char *) added.message, g_memdup2 (&added, sizeof added));
      return;
    }
  remark->count += added.count;
  if (added.handle && (!remark->handle || added.handle < remark->handle))
    remark->handle = added.handle;
}

void
ortho_report_add (OrthoReport *self, OrthoRemarkKind kind, OrthoHandle handle, const char *format,
                  ...)
{
  g_autofree char *raw = NULL, *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  raw = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  message = g_utf8_make_valid (raw, -1);
  if (g_utf8_strlen (message, -1) > MAX_MESSAGE_CHARACTERS + (glong) sizeof "…")
    memcpy (g_utf8_offset_to_pointer (message, MAX_MESSAGE_CHARACTERS), "…", sizeof "…");
  g_mutex_lock (&self->lock);
  count_remark (self, (OrthoRemark){ kind, message, 1, handle });
  g_mutex_unlock (&self->lock);
}

void
ortho_report_merge (OrthoReport *self, OrthoReport *other)
{
  g_autoptr (GArray) remarks = ortho_report_list (other);

  g_mutex_lock (&self->lock);
  for (guint i = 0; i < remarks->len; i++)
    count_remark (self, g_array_index (remarks, OrthoRemark, i));
  g_mutex_unlock (&self->lock);
}

bool
ortho_report_has (OrthoReport *self, OrthoRemarkKind kind)
{
  bool has;

  g_mutex_lock (&self->lock);
  has = g_hash_table_size (self->remarks[kind]) > 0;
  g_mutex_unlock (&self->lock);
  return has;
}

static int
compare_remarks (gconstpointer a, gconstpointer b)
{
  const OrthoRemark *first = a, *second = b;

  if (first->kind != second->kind)
    return (int) first->kind - (int) second->kind;
  return strcmp (first->message, second->message);
}

GArray *
ortho_report_list (OrthoReport *self)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (OrthoRemark));

  g_mutex_lock (&self->lock);
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      GHashTableIter iter;
      gpointer remark;

      g_hash_table_iter_init (&iter, self->remarks[kind]);
      while (g_hash_table_iter_next (&iter, NULL, &remark))
        g_array_append_vals (list, remark, 1);
    }
  g_mutex_unlock (&self->lock);
  g_array_sort (list, compare_remarks);
  return list;
}

char *
ortho_remark_describe (const OrthoRemark *self)
{
  unsigned long long count = self->count, handle = self->handle;

  if (count > 1 && handle)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s (%llu time, first at handle %llX)",
                                         "%s (%llu times, first at handle %llX)", count),
                            self->message, count, handle);
  if (count > 1)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s (%llu time)", "%s (%llu times)", count), self->message,
        count);
  if (handle)
    return g_strdup_printf (_ ("%s (handle %llX)"), self->message, handle);
  return g_strdup (self->message);
}
