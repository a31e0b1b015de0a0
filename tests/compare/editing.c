#include "editing.h"

typedef struct
{
  OrthoDrawing *drawing;
  OrthoTraitsCache traits;
  OrthoArena arena;
  GRand *random;
} Editor;

static OrthoWalkStep
add_to_box (const OrthoPlacement *placement, const OrthoPrimitive *primitive,
            const OrthoResolved *resolved, gpointer box)
{
  if (primitive->kind != ORTHO_PRIMITIVE_INSTANCE)
    *(OrthoBox *) box =
        ortho_box_union (*(OrthoBox *) box, ortho_primitive_box (primitive, &placement->transform));
  return ORTHO_WALK_ON;
}

static OrthoBox
visible_box (const OrthoVisibility *visibility, guint entity)
{
  OrthoBox box = ORTHO_BOX_EMPTY;

  ortho_walk_entity (
      &(OrthoWalk){ visibility, ORTHO_TRANSFORM_IDENTITY, ORTHO_BOX_ALL, &box, add_to_box },
      ortho_visibility_get_scene (visibility)->sheets->group, entity);
  return box;
}

static void
shift_text (OrthoText *text, OrthoPoint by)
{
  text->position = ortho_point_add (text->position, by);
  text->anchor = ortho_point_add (text->anchor, by);
}

static bool
move (OrthoEntity *entity, OrthoPoint by)
{
  OrthoVector *position = NULL;

  if (entity->type == ORTHO_ENTITY_LINE)
    for (guint i = 0; i < 2; i++)
      ((OrthoLine *) entity)->ends[i] = ortho_point_add (((OrthoLine *) entity)->ends[i], by);
  else if (entity->type == ORTHO_ENTITY_TEXT)
    shift_text ((OrthoText *) entity, by);
  else if (entity->type == ORTHO_ENTITY_CIRCLE || entity->type == ORTHO_ENTITY_ARC)
    position = &((OrthoCircle *) entity)->center;
  else if (entity->type == ORTHO_ENTITY_MTEXT)
    position = &((OrthoMText *) entity)->position;
  else if (entity->type == ORTHO_ENTITY_INSERT && !((OrthoInsert *) entity)->extras)
    position = &((OrthoInsert *) entity)->position;
  else
    return false;
  if (position)
    *position = ortho_vector_step (*position, ortho_vector_at (by, 0), 1);
  return true;
}

/* Only types whose own traits are sure to show. */
static bool
restyle (Editor *self, OrthoEntity *entity, OrthoAspect aspect)
{
  OrthoTraits traits = *entity->traits;

  if ((entity->type < ORTHO_ENTITY_LINE || entity->type > ORTHO_ENTITY_POLYLINE)
      && entity->type != ORTHO_ENTITY_TEXT)
    return false;
  if (aspect == ORTHO_ASPECT_LAYER)
    traits.layer = ortho_drawing_ensure (self->drawing, ORTHO_TABLE_LAYERS, "EDITED");
  else
    traits.color = ORTHO_COLOR_INDEX | 213;
  entity->traits = ortho_traits_intern (&self->traits, &traits);
  return true;
}

static bool
change (Editor *self, OrthoEntity *entity, const Edit *edit)
{
  if (edit->aspect == ORTHO_ASPECT_POSITION)
    return move (entity, ortho_point_polar (g_rand_double_range (self->random, 0, ORTHO_TAU),
                                            ortho_box_span (edit->box) / 3));
  if (edit->aspect != ORTHO_ASPECT_TEXT)
    return restyle (self, entity, edit->aspect);
  if (entity->type == ORTHO_ENTITY_TEXT)
    ((OrthoText *) entity)->text = "Edited";
  return entity->type == ORTHO_ENTITY_TEXT;
}

/* An ellipse, which no edit takes away, so that it cannot be mistaken for something that moved. */
static const OrthoEntity *
make_ellipse (Editor *self, OrthoBox *box)
{
  OrthoEllipse *ellipse = ortho_arena_new (&self->arena, OrthoEllipse, 1);
  OrthoTraits traits = ortho_drawing_default_traits (self->drawing);
  OrthoPoint center = ortho_box_center (*box);

  traits.layer = ortho_drawing_ensure (self->drawing, ORTHO_TABLE_LAYERS, "ADDED");
  *ellipse =
      (OrthoEllipse){ { ortho_traits_intern (&self->traits, &traits), 0, ORTHO_ENTITY_ELLIPSE },
                      ortho_vector_at (center, 0),
                      { ortho_box_span (*box) / 2, 0, 0 },
                      0.377,
                      0,
                      ORTHO_TAU };
  *box = ortho_box_between (center, center);
  return &ellipse->entity;
}

static void
shuffle (Editor *self, GPtrArray *entities)
{
  OrthoBlock *model = self->drawing->model_space;

  model->entities = ortho_arena_new (&self->arena, const OrthoEntity *, entities->len);
  model->n_entities = 0;
  while (entities->len > 0)
    {
      OrthoEntity *entity = g_ptr_array_steal_index_fast (
          entities, g_rand_int_range (self->random, 0, (int) entities->len));

      if (entity)
        {
          model->entities[model->n_entities++] = entity;
          entity->handle = 0x10000000 + model->n_entities;
        }
    }
}

GArray *
edit_drawing (OrthoDrawing *drawing, const OrthoVisibility *original, guint count, GRand *random)
{
  static const OrthoAspect aspects[] = { ORTHO_ASPECT_POSITION, ORTHO_ASPECT_TEXT,
                                         ORTHO_ASPECT_LAYER, ORTHO_ASPECT_COLOR };
  Editor self = { drawing, { drawing->traits }, .random = random };
  guint n_entities = drawing->model_space->n_entities;
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (Edit));
  g_autoptr (GPtrArray) entities = g_ptr_array_new ();
  g_autofree bool *touched = g_new0 (bool, n_entities);

  for (guint i = 0; i < n_entities; i++)
    g_ptr_array_add (entities, (gpointer) drawing->model_space->entities[i]);
  for (guint tries = 0; n_entities > 0 && edits->len < count && tries < 50 * count; tries++)
    {
      guint index = g_rand_int_range (random, 0, (int) n_entities),
            choice = g_rand_int_range (random, 0, 6);
      OrthoEntity *entity = entities->pdata[index];

      if (touched[index])
        continue;

      Edit edit = { MIN (choice, ORTHO_CHANGE_CHANGED), aspects[choice % 4],
                    ortho_entity_type_name (entity), visible_box (original, index) };

      if (!(ortho_box_span (edit.box) > 0 && ortho_box_span (edit.box) < ORTHO_FAR / 2)
          || (edit.kind == ORTHO_CHANGE_CHANGED && !change (&self, entity, &edit)))
        continue;
      if (edit.kind == ORTHO_CHANGE_REMOVED)
        entities->pdata[index] = NULL;
      if (edit.kind == ORTHO_CHANGE_ADDED)
        {
          g_ptr_array_add (entities, (gpointer) make_ellipse (&self, &edit.box));
          edit.type = "ELLIPSE";
        }
      touched[index] = true;
      g_array_append_val (edits, edit);
    }
  shuffle (&self, entities);
  ortho_drawing_adopt (drawing, &self.arena);
  return edits;
}

static bool
is_found_by (const Edit *edit, const OrthoChange *found, double tolerance)
{
  return found->kind == edit->kind && g_str_equal (found->type, edit->type)
         && ortho_box_overlaps (ortho_box_grow (found->box, tolerance), edit->box)
         && (edit->kind != ORTHO_CHANGE_CHANGED || found->details[0].aspect == edit->aspect);
}

bool
check_edits (const GArray *edits, const OrthoSheetComparison *model)
{
  bool right = edits->len == model->changes->len;

  for (guint i = 0; i < edits->len; i++)
    {
      const Edit *edit = &g_array_index (edits, Edit, i);
      bool found = false;

      for (guint j = 0; j < model->changes->len; j++)
        found |=
            is_found_by (edit, &g_array_index (model->changes, OrthoChange, j), model->tolerance);
      if (!found)
        g_print ("# not found: kind %d, aspect %d, %s at %g, %g\n", edit->kind, edit->aspect,
                 edit->type, edit->box.x0, edit->box.y0);
      right &= found;
    }
  for (guint i = 0; !right && i < model->changes->len; i++)
    {
      const OrthoChange *found = &g_array_index (model->changes, OrthoChange, i);
      g_autofree char *details = ortho_change_describe_details (found, model->tolerance);

      g_print ("# found: kind %d, %s at %g, %g %s\n", found->kind, found->type, found->box.x0,
               found->box.y0, details);
    }
  return right;
}
