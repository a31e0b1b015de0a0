#include "ortho-visibility-private.h"

/* @inner, from a block, as it is once the block is placed with @outer. Only what colours a speck.
 */
static OrthoTraits
lift_traits (OrthoTraits inner, const OrthoTraits *outer)
{
  if (inner.color == ORTHO_COLOR_BY_BLOCK)
    {
      inner.color = outer->color;
      inner.layer = outer->layer;
    }
  if (inner.layer->record.index == 0)
    inner.layer = outer->layer;
  return inner;
}

static void
summarise (OrthoVisibility *self, const OrthoGroup *group)
{
  OrthoGroupSummary *summary = &self->summaries[group->number];
  float largest = 0;

  for (guint i = 0; i < group->count; i++)
    {
      const OrthoPrimitive *primitive = &group->primitives[i];
      const OrthoGroupSummary *inner = NULL;
      guint layer = primitive->traits->layer->record.index;
      OrthoLayerState state = layer ? self->states[layer] : ORTHO_LAYER_SHOWN;
      OrthoInkAmount ink;

      if (state != ORTHO_LAYER_SHOWN || primitive->traits->invisible
          || primitive->traits->color == ORTHO_COLOR_BACKGROUND)
        continue;
      if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
        {
          const OrthoInstance *instance = primitive->instance;

          inner = &self->summaries[instance->group->number];
          ink = ortho_ink_amount_scale (inner->ink, ortho_transform_stretch (&instance->transform),
                                        ortho_instance_count_copies (instance));
        }
      else
        ink = ortho_primitive_estimate_ink (primitive, group->bounds[i]);

      summary->ink.length += ink.length;
      summary->ink.text_length += ink.text_length;
      summary->ink.area += ink.area;
      if (ink.length + ink.text_length > largest && (!inner || inner->traits.layer))
        {
          largest = ink.length + ink.text_length;
          summary->traits =
              inner ? lift_traits (inner->traits, primitive->traits) : *primitive->traits;
        }
    }
}

static bool
is_of_sheet (const OrthoScene *scene, const OrthoGroup *group)
{
  /* Only large groups are worth the search. */
  for (guint i = 0; group->count > 1000 && i < scene->n_sheets; i++)
    if (scene->sheets[i].group == group)
      return true;
  return false;
}

OrthoVisibility *
ortho_visibility_new (OrthoScene *scene, const guint8 *states)
{
  OrthoVisibility *self = g_atomic_rc_box_new0 (OrthoVisibility);

  self->scene = ortho_scene_ref (scene);
  self->stretches = ortho_stretches_new ();
  self->states = g_new0 (guint8, scene->layers->len);
  for (guint i = 0; i < scene->layers->len; i++)
    {
      const OrthoLayer *layer = scene->layers->pdata[i];

      if (states)
        self->states[i] = states[i];
      else if (layer->frozen || layer->off)
        self->states[i] = layer->frozen ? ORTHO_LAYER_FROZEN : ORTHO_LAYER_OFF;
    }
  self->summaries = g_new0 (OrthoGroupSummary, scene->groups->len);
  for (guint i = 0; i < scene->groups->len; i++)
    if (!is_of_sheet (scene, scene->groups->pdata[i]))
      summarise (self, scene->groups->pdata[i]);
  return self;
}

OrthoVisibility *
ortho_visibility_ref (OrthoVisibility *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  OrthoVisibility *self = data;

  ortho_scene_unref (self->scene);
  ortho_stretches_free (self->stretches);
  g_free (self->states);
  g_free (self->summaries);
}

void
ortho_visibility_unref (OrthoVisibility *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

OrthoScene *
ortho_visibility_get_scene (const OrthoVisibility *self)
{
  return self->scene;
}

const guint8 *
ortho_visibility_get_states (const OrthoVisibility *self)
{
  return self->states;
}
