/* one-entity.h: the scene of a drawing that holds a single entity, and what is drawn in it. */
#pragma once

#include "ortho-scene.h"

typedef struct
{
  OrthoDrawing *drawing;
  OrthoTraits traits;
  OrthoTextStyle *font; /* every character advances by its height, with ink over 2/3 of that */
  OrthoDimStyle style;  /* text 3 high, arrows 2 long, and the other sizes 1 */
  const OrthoEntity *entity;
  OrthoScene *scene;
  const OrthoGroup *group;
} Sample;

static inline void
sample_set_up (Sample *self, gconstpointer data)
{
  self->drawing = ortho_drawing_new ();
  self->traits = ortho_drawing_default_traits (self->drawing);
  self->font = ortho_drawing_ensure (self->drawing, ORTHO_TABLE_TEXT_STYLES, "Mono");
  self->font->font_file = "monotxt";
  self->style = self->drawing->header.dimensions;
  self->style.txsty = self->font;
  self->style.txt = 3;
  self->style.asz = 2;
  self->style.exo = self->style.exe = self->style.gap = self->style.cen = 1;
  self->style.dec = 0;
}

static inline void
sample_tear_down (Sample *self, gconstpointer data)
{
  g_clear_pointer (&self->scene, ortho_scene_unref);
  ortho_drawing_unref (self->drawing);
}

static inline void
sample_build (Sample *self, OrthoEntity *entity, OrthoEntityType type)
{
  entity->type = type;
  entity->traits = &self->traits;
  self->entity = entity;
  self->drawing->model_space->entities = &self->entity;
  self->drawing->model_space->n_entities = 1;
  g_clear_pointer (&self->scene, ortho_scene_unref);
  self->scene = ortho_scene_new (self->drawing, NULL, NULL);
  self->group = self->scene->sheets[0].group;
}

/* @expected has the box of each primitive of @kind, as "x0,y0,x1,y1" to one decimal. */
static inline void
sample_assert_boxes (const Sample *self, OrthoPrimitiveKind kind, const char *expected)
{
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < self->group->count; i++)
    if (self->group->primitives[i].kind == kind)
      {
        OrthoBox box = ortho_primitive_box (&self->group->primitives[i], NULL);
        const double edges[] = { box.x0, box.y0, box.x1, box.y1 };

        for (int j = 0; j < 4; j++)
          g_string_append_printf (found, "%s%g",
                                  j            ? ","
                                  : found->len ? " "
                                               : "",
                                  round (edges[j] * 10) / 10 + 0.0);
      }
  g_assert_cmpstr (found->str, ==, expected);
}

/* NULL if nothing is written. */
static inline const char *
sample_caption (const Sample *self)
{
  for (guint i = 0; i < self->group->count; i++)
    if (self->group->primitives[i].kind == ORTHO_PRIMITIVE_TEXT
        && self->group->primitives[i].text->caption)
      return self->group->primitives[i].text->caption;
  return NULL;
}

static inline void
sample_add_test (const char *path, void (*test) (Sample *, gconstpointer))
{
  g_test_add (path, Sample, NULL, sample_set_up, test, sample_tear_down);
}
