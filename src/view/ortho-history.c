#include "ortho-history.h"

#include <string.h>

void
ortho_history_record (OrthoHistory *self, const OrthoView *current)
{
  const OrthoView *last = self->n_before ? &self->views[self->n_before - 1] : NULL;

  self->n_after = 0;
  if (last && last->sheet == current->sheet
      && ortho_camera_same_view (&last->camera, &current->camera))
    return;
  if (self->n_before == ORTHO_HISTORY_LENGTH - 1)
    memmove (self->views, self->views + 1, --self->n_before * sizeof (OrthoView));
  self->views[self->n_before++] = *current;
}

bool
ortho_history_step (OrthoHistory *self, OrthoView *current, bool forward)
{
  guint *ahead = forward ? &self->n_after : &self->n_before;
  guint *behind = forward ? &self->n_before : &self->n_after;

  if (*ahead == 0)
    return false;
  self->views[self->n_before] = *current;
  --*ahead;
  ++*behind;
  *current = self->views[self->n_before];
  return true;
}
