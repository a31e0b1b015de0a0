/* Completes the groups once all are built: only then is it known what an instance covers. */
#include "ortho-assembly.h"
#include "ortho-visibility-private.h"

#include <glib/gi18n-lib.h>

/* Sizes multiply with each level, and must not overflow. */
#define WEIGHT_CEILING 1e100

/* Sets @box, or returns false if @primitive must go. */
static bool
link_instance (OrthoDraft *self, const OrthoPrimitive *primitive, guint depth, OrthoScene *scene,
               OrthoBox *box)
{
  OrthoDraft *inner = (OrthoDraft *) primitive->instance->group;
  const char *name = inner->group.block->record.name;

#define HANDLE (ortho_group_get_entity (&self->group, primitive)->handle)
  if (inner->linking)
    {
      ortho_report_add (scene->report, ORTHO_REMARK_SKIPPED, HANDLE,
                        _ ("The block “%s” contains itself; the inner copy is left out"), name);
      return false;
    }
  if (depth + 1 + inner->height >= ORTHO_MAX_NESTING)
    {
      ortho_report_add (scene->report, ORTHO_REMARK_SKIPPED, HANDLE,
                        _ ("Blocks nested about %d deep or more are left out"), ORTHO_MAX_NESTING);
      return false;
    }
  ortho_draft_link (inner, depth + 1, scene);
  self->height = MAX (self->height, inner->height + 1);

  *box = ortho_primitive_box (primitive, NULL);
  /* One that shows nothing stays as a point, to be counted and to own its attributes. */
  if (ortho_box_is_empty (*box))
    *box = ortho_box_include (ORTHO_BOX_EMPTY, primitive->instance->transform.origin);
  else if (ortho_box_span (inner->group.box) >= ORTHO_FAR)
    *box = ortho_box_intersection (*box, ORTHO_BOX_ALL);
  if (!ortho_box_encloses (ORTHO_BOX_ALL, *box))
    {
      ortho_report_add (scene->report, ORTHO_REMARK_SKIPPED, HANDLE,
                        _ ("The block “%s” is placed too far out or too large to be drawn"), name);
      return false;
    }

  double weight = ortho_instance_weight (primitive->instance);

  self->group.weight = MIN (self->group.weight + weight, WEIGHT_CEILING);
  if (self->layout && !inner->layout && weight > ORTHO_MAX_WEIGHT)
    ortho_report_add (scene->report, ORTHO_REMARK_SIMPLIFIED, HANDLE,
                      _ ("The block “%s” expands to more than %.0f million parts, and is drawn and "
                         "searched only in part"),
                      name, ORTHO_MAX_WEIGHT / 1e6);
  return true;
#undef HANDLE
}

static void
link_instances (OrthoDraft *self, guint depth, OrthoScene *scene)
{
  OrthoBatch *batch = &self->batch;
  guint kept = 0;

  for (guint i = 0; i < batch->count; i++)
    {
      OrthoBox box;

      if (batch->primitives[i].kind == ORTHO_PRIMITIVE_INSTANCE)
        {
          if (!link_instance (self, &batch->primitives[i], depth, scene, &box))
            continue;
          batch->bounds[i] = ortho_bounds_from_box (box);
          batch->box = ortho_box_union (batch->box, box);
        }
      if (kept != i)
        {
          batch->primitives[kept] = batch->primitives[i];
          batch->bounds[kept] = batch->bounds[i];
        }
      kept++;
    }
  batch->count = kept;
}

void
ortho_draft_link (OrthoDraft *root, guint depth, OrthoScene *scene)
{
  OrthoGroup *group = &root->group;

  if (root->linked)
    return;
  root->linking = true;
  group->weight = root->batch.count - root->batch.n_instances;
  if (root->batch.n_instances > 0)
    link_instances (root, depth, scene);
  root->linking = false;
  root->linked = true;

  group->primitives = root->batch.primitives;
  group->bounds = root->batch.bounds;
  group->count = root->batch.count;
  group->box = root->batch.box;
  group->number = scene->groups->len;
  g_ptr_array_add (scene->groups, group);
}
