#include "ortho-dasher.h"

/* No visible stretch of line holds more. It stops a run whose numbers have lost their digits. */
#define MAX_ELEMENTS 200000

OrthoDasher
ortho_dasher_new (const OrthoDashes *pattern, double scale)
{
  OrthoDasher self = { pattern, scale, 0, 0, -INFINITY, INFINITY };

  for (guint i = 0; i < pattern->n_lengths; i++)
    self.period += fabs (pattern->lengths[i]) * scale;
  return self;
}

OrthoDasher
ortho_dasher_fit (OrthoDasher self, double length, bool closed)
{
  double repeats = floor (length / self.period + (closed ? 0.5 : 1e-9));

  if (!(repeats >= (closed ? 2 : 1)))
    {
      self.solid_before = INFINITY;
      return self;
    }
  if (closed)
    {
      self.scale *= length / (repeats * self.period);
      self.period = length / repeats;
    }
  else
    {
      self.solid_before = MAX (length - repeats * self.period, 0) / 2;
      self.solid_after = length - self.solid_before;
    }
  self.start =
      (closed ? 0 : self.solid_before) - MAX (self.pattern->lengths[0], 0) * self.scale / 2;
  return self;
}

double
ortho_dasher_duty (const OrthoDasher *self, double dot_size)
{
  double inked = 0;

  for (guint i = 0; i < self->pattern->n_lengths; i++)
    if (self->pattern->lengths[i] >= 0)
      inked += MAX (self->pattern->lengths[i] * self->scale, dot_size);
  return inked < self->period || self->pattern->n_lengths == 0
             ? (self->period > 0 ? inked / self->period : 1)
             : 1;
}

void
ortho_dasher_run (const OrthoDasher *self, double from, double to, OrthoDashFunc func,
                  gpointer data)
{
  double first = MAX (from, self->solid_before), last = MIN (to, self->solid_after);

  if (from < self->solid_before)
    func (from, MIN (to, self->solid_before), data);
  if (first <= last)
    {
      double at = self->start + floor ((first - self->start) / self->period) * self->period;

      for (guint i = 0, element = 0; at <= last && i < MAX_ELEMENTS; i++)
        {
          double length = self->pattern->lengths[element] * self->scale, end = at + fabs (length);

          if (length > 0 ? end > first && at < last : length == 0 && at >= first)
            func (MAX (at, first), MIN (end, last), data);
          at = end;
          element = element + 1 < self->pattern->n_lengths ? element + 1 : 0;
        }
    }
  if (to > self->solid_after)
    func (MAX (from, self->solid_after), to, data);
}
