/* ortho-tint.h: a function that recolours the picture, on workers, with the data that it needs. */
#pragma once

#include "ortho-paint.h"

/* @ref and @unref, if set, keep @data alive. New @data repaints the picture. */
typedef struct
{
  OrthoTintFunc func;
  gpointer data;
  GBoxedCopyFunc ref;
  GDestroyNotify unref;

  /* As in OrthoLook; or NULL. */
  void (*paint_over) (const OrthoLook *look, const OrthoFrame *frame, OrthoSink *sink);
} OrthoTint;

/* Makes @self, which owns its data, a copy of @other, or for NULL all zeros. */
static inline void
ortho_tint_assign (OrthoTint *self, const OrthoTint *other)
{
  OrthoTint before = *self;

  *self = other ? *other : (OrthoTint){ 0 };
  if (self->ref)
    self->data = self->ref (self->data);
  if (before.unref)
    before.unref (before.data);
}
