/* Placed blocks: INSERT, tables, external references, and viewports onto model space. */
#include "ortho-annotate.h"
#include "ortho-build.h"

#include <glib/gi18n-lib.h>

#define MAX_ARRAY_ATTRIBUTE_BYTES 64e6

static bool
space_is_in_range (const OrthoSpace *space)
{
  OrthoTransform plane = ortho_space_plane (space, 0);

  return fabs (plane.x_axis.x) + fabs (plane.x_axis.y) + fabs (plane.y_axis.x)
             + fabs (plane.y_axis.y) + fabs (plane.origin.x) + fabs (plane.origin.y)
             + fabs (space->z_axis.x) + fabs (space->z_axis.y)
         < ORTHO_FAR;
}

static OrthoDraft *
get_upright_draft (OrthoBuilder *self, const OrthoSource *source, const OrthoBlock *block)
{
  struct OrthoBuilderState *state = self->state;
  OrthoDraft **recent =
      &state->recent_drafts[block->record.index % G_N_ELEMENTS (state->recent_drafts)];

  if (!*recent || (*recent)->group.block != block)
    *recent = ortho_assembly_request (state->assembly,
                                      &(OrthoSubject){ source, block, ORTHO_SPACE_IDENTITY });
  return *recent;
}

/* At a tilt the height of what a block holds shifts it sideways, which no flat transform can do.
 * Returns a group that has that shift built in, and changes @transform to suit it. */
static OrthoDraft *
get_tilted_draft (OrthoBuilder *self, OrthoSubject subject, const OrthoSpace *placement,
                  OrthoTransform *transform)
{
  double stretch = ortho_transform_stretch (transform);
  OrthoTransform inverse;
  OrthoDraft *draft;

  if (fabs (ortho_transform_determinant (transform)) > 1e-3 * stretch * stretch
      && ortho_transform_invert (transform, &inverse))
    {
      /* Rounded, so that copies which differ by a turn or a scale share their group. */
      OrthoPoint shift = ortho_transform_vector (&inverse, ortho_vector_xy (placement->z_axis));

      subject.space.z_axis =
          (OrthoVector){ round (shift.x * 1e12) / 1e12, round (shift.y * 1e12) / 1e12, 1 };
      return ortho_assembly_request (self->state->assembly, &subject);
    }

  /* Nearly edge-on: the group takes all but the size and the place. */
  double size = MAX (stretch, ortho_point_length (ortho_vector_xy (placement->z_axis)));
  OrthoSpace shrink = { { 1 / size, 0, 0 }, { 0, 1 / size, 0 }, { 0, 0, 0 }, { 0, 0, 0 } };

  subject.space = ortho_space_compose (&shrink, placement);
  subject.space.origin = (OrthoVector){ 0, 0, 0 };
  draft = space_is_in_range (&subject.space)
              ? ortho_assembly_request (self->state->assembly, &subject)
              : NULL;
  if (draft)
    *transform = ortho_transform_place (transform->origin, 0, size, size);
  return draft;
}

void
ortho_builder_add_instance (OrthoBuilder *self, const OrthoSource *source, const OrthoBlock *block,
                            const OrthoSpace *placement, const OrthoInstanceExtras *extras)
{
  OrthoInstance instance = { .extras = extras, .transform = ortho_space_plane (placement, 0) };
  OrthoPoint lean = ortho_vector_xy (placement->z_axis);
  OrthoDraft *draft = NULL;

  if (!ortho_builder_require_finite (self, space_is_in_range (placement)))
    return;
  if ((lean.x != 0 || lean.y != 0)
      && ortho_point_length (lean) > 1e-9 * ortho_transform_stretch (&instance.transform))
    {
      draft = get_tilted_draft (self, (OrthoSubject){ source, block, ORTHO_SPACE_IDENTITY },
                                placement, &instance.transform);
      if (!draft)
        ortho_report_add (
            self->report, ORTHO_REMARK_SIMPLIFIED, self->entity->handle,
            _ ("Too many blocks are tilted; the rest are drawn as if they were flat"));
    }
  instance.group = &(draft ? draft : get_upright_draft (self, source, block))->group;
  ortho_builder_emit (self,
                      &(OrthoPrimitive){
                          .kind = ORTHO_PRIMITIVE_INSTANCE,
                          .instance = ortho_arena_copy (self->arena, &instance, sizeof instance),
                      });
}

/* Moves @space so that @base comes to lie where its origin was. */
static OrthoSpace
with_base (OrthoSpace space, OrthoVector base)
{
  space.origin = ortho_vector_step (space.origin, ortho_space_vector (&space, base), -1);
  return space;
}

static void
report_missing_reference (OrthoBuilder *self, const OrthoBlock *block)
{
  const char *failure = g_hash_table_lookup (self->state->draft->subject.source->failures, block);

  if (failure)
    ortho_report_add (self->report, ORTHO_REMARK_SKIPPED, self->entity->handle,
                      _ ("The reference “%s” cannot be read: %s"), block->xref_path, failure);
  else
    ortho_report_add (self->report, ORTHO_REMARK_MISSING, self->entity->handle,
                      _ ("The reference “%s” was not found"), block->xref_path);
}

/* A reference has no frame, so its name stands at its insertion point, as in CAD programs. */
static void
add_reference_label (OrthoBuilder *self, const OrthoBlock *block, const OrthoSpace *placement)
{
  double height = self->drawing->header.text_size > 0 ? self->drawing->header.text_size : 1;
  OrthoTransform size = ortho_transform_place (ortho_point (0, 0), 0, height, height);
  OrthoSpace sized = ortho_space_from_transform (&size, 0);

  sized = ortho_space_compose (placement, &sized);
  ortho_builder_add_label (self, ortho_stored_path_name (block->xref_path), &sized);
}

/* What @block shows, and in @base its base point. The block is NULL if nothing is to be placed. */
static OrthoSubject
resolve_block (OrthoBuilder *self, const OrthoBlock *block, const OrthoSpace *placement,
               OrthoVector *base)
{
  const OrthoSource *source = self->state->draft->subject.source;

  *base = block->base;
  if (block->xref_path)
    {
      const OrthoSource *referenced = g_hash_table_lookup (source->references, block);

      if (referenced)
        {
          *base = referenced->drawing->header.base;
          return (OrthoSubject){ referenced, referenced->drawing->model_space };
        }
      if (block->is_overlay && source->layers)
        return (OrthoSubject){ 0 };
      report_missing_reference (self, block);
      if (block->n_entities == 0)
        add_reference_label (self, block, placement);
    }
  else if (!block->record.declared && block->n_entities == 0)
    ortho_report_add (self->report, ORTHO_REMARK_MISSING, self->entity->handle,
                      _ ("The block “%s” is placed, but the file does not define it"),
                      block->record.name);
  return (OrthoSubject){ source, block };
}

void
ortho_builder_add_block (OrthoBuilder *self, const OrthoBlock *block, const OrthoSpace *placement)
{
  OrthoSpace space = ortho_space_compose (&self->space, placement);
  OrthoVector base;
  OrthoSubject subject = resolve_block (self, block, &space, &base);

  space = with_base (space, base);
  if (subject.block)
    ortho_builder_add_instance (self, subject.source, subject.block, &space, NULL);
}

/* NULL if @boundary is of no use. */
static const OrthoClip *
create_clip (OrthoBuilder *builder, const OrthoCurve *boundary, bool inverted)
{
  if (!ortho_curve_is_finite (boundary)
      || !ortho_box_encloses (ORTHO_BOX_ALL, ortho_curve_box (boundary, NULL)))
    {
      ortho_report_add (builder->report, ORTHO_REMARK_SIMPLIFIED, builder->entity->handle,
                        _ ("A clipping boundary that is not valid is ignored"));
      return NULL;
    }

  OrthoClip clip = { ortho_builder_enclose (builder, boundary), inverted };

  return ortho_arena_copy (builder->arena, &clip, sizeof clip);
}

/* @own maps the insert's own coordinates to the group's, and @placed those of its block. */
static const OrthoInstanceExtras *
create_extras (OrthoBuilder *builder, const OrthoInsert *insert, const OrthoSpace *own,
               const OrthoSpace *placed)
{
  const OrthoInsertExtras *stated = insert->extras;
  OrthoInstanceExtras extras = { .columns = 1, .rows = 1 };
  OrthoTransform plane = ortho_space_plane (own, 0);
  OrthoPoint along = ortho_point_polar (insert->rotation, 1);

  /* An array turns with the block but is not scaled. Copies that coincide are one. */
  if (stated->columns > 1 && stated->spacing.x != 0)
    {
      extras.columns = stated->columns;
      extras.column_step =
          ortho_transform_vector (&plane, ortho_point_scale (along, stated->spacing.x));
    }
  if (stated->rows > 1 && stated->spacing.y != 0)
    {
      extras.rows = stated->rows;
      extras.row_step = ortho_transform_vector (
          &plane, ortho_point_scale (ortho_point_perp (along), stated->spacing.y));
    }
  if (!ortho_builder_require_finite (builder,
                                     ortho_box_contains (ORTHO_BOX_ALL, extras.column_step)
                                         && ortho_box_contains (ORTHO_BOX_ALL, extras.row_step)))
    extras = (OrthoInstanceExtras){ .columns = 1, .rows = 1 };

  if (stated->clip && stated->clip->count >= 2)
    {
      OrthoSpace space = ortho_space_compose (placed, &stated->clip->to_block);
      OrthoTransform to_group = ortho_space_plane (&space, 0);
      OrthoCurve boundary = ortho_builder_copy_boundary (builder, &to_group, stated->clip->points,
                                                         stated->clip->count);

      extras.clip = create_clip (builder, &boundary, stated->clip->inverted);
    }
  if (extras.columns == 1 && extras.rows == 1 && !extras.clip)
    return NULL;
  return ortho_arena_copy (builder->arena, &extras, sizeof extras);
}

/* Whether the attributes may be laid out anew for each of @copies. */
static bool
may_repeat (OrthoBuilder *builder, const OrthoInsertExtras *stated, double copies)
{
  double size = 0;

  for (guint i = 0; i < stated->n_attributes; i++)
    {
      const OrthoAttribute *attribute = stated->attributes[i];

      /* Roughly its bytes if each letter were a run of its own. */
      size +=
          200.0 * (1 + strlen (attribute->mtext ? attribute->mtext->text : attribute->text.text));
    }
  return size * copies <= MAX_ARRAY_ATTRIBUTE_BYTES
         && ortho_assembly_spend (builder->state->assembly, (gsize) (size * copies));
}

static void
add_attributes (OrthoBuilder *builder, const OrthoInsertExtras *stated,
                const OrthoInstanceExtras *array)
{
  guint columns = array ? array->columns : 1, rows = array ? array->rows : 1;
  OrthoSpace space = builder->space;

  if ((columns > 1 || rows > 1) && !may_repeat (builder, stated, (double) columns * rows))
    {
      ortho_report_add (builder->report, ORTHO_REMARK_SIMPLIFIED, builder->entity->handle,
                        _ ("A large array shows its attributes on the first copy only"));
      columns = rows = 1;
    }
  for (guint copy = 0; copy < columns * rows; copy++)
    for (guint i = 0; i < stated->n_attributes; i++)
      {
        guint column = copy % columns, row = copy / columns;

        builder->space = space;
        if (copy > 0)
          builder->space.origin =
              ortho_vector_at (ortho_point_step (ortho_point_step (ortho_vector_xy (space.origin),
                                                                   array->column_step, column),
                                                 array->row_step, row),
                               space.origin.z);
        builder->traits = stated->attributes[i]->text.entity.traits;
        builder->flags = ORTHO_PRIMITIVE_ATTACHED;
        if (!builder->traits->invisible)
          ortho_build_attribute (builder, stated->attributes[i], false);
      }
}

void
ortho_build_insert (OrthoBuilder *builder, const OrthoInsert *insert)
{
  OrthoTransform flat = ortho_transform_place (ortho_vector_xy (insert->position), insert->rotation,
                                               insert->scale.x, insert->scale.y);
  OrthoSpace placed = ortho_space_from_transform (&flat, insert->position.z), own = builder->space;
  const OrthoInstanceExtras *extras = NULL;
  OrthoVector base;

  placed.z_axis.z = insert->scale.z;
  if (!ortho_builder_is_upright (builder))
    {
      own = ortho_builder_own_space (builder);
      placed = ortho_space_compose (&own, &placed);
    }

  OrthoSubject subject = resolve_block (builder, insert->block, &placed, &base);

  if (!subject.block)
    return;
  placed = with_base (placed, base);
  if (insert->extras)
    extras = create_extras (builder, insert, &own, &placed);
  ortho_builder_add_instance (builder, subject.source, subject.block, &placed, extras);

  if (extras && extras->clip && builder->state->scene->drawing->header.clip_frames)
    ortho_builder_add_stroke (builder, extras->clip->region.loops[0].curves);
  if (insert->extras && insert->extras->n_attributes > 0)
    add_attributes (builder, insert->extras, extras);
}

/* From model space to the paper. */
static OrthoSpace
get_view (const OrthoViewport *viewport)
{
  double scale = viewport->size.y / viewport->view_height;
  OrthoSpace eye = ortho_space_from_extrusion (viewport->view_direction);
  OrthoSpace to_eye = { { eye.x_axis.x, eye.y_axis.x, eye.z_axis.x },
                        { eye.x_axis.y, eye.y_axis.y, eye.z_axis.y },
                        { eye.x_axis.z, eye.y_axis.z, eye.z_axis.z },
                        { 0, 0, 0 } };
  OrthoTransform flat =
      ortho_transform_place (ortho_point_step (viewport->center, viewport->view_center, -scale),
                             viewport->twist, scale, scale);
  OrthoSpace to_paper = ortho_space_from_transform (&flat, 0);

  return with_base (ortho_space_compose (&to_paper, &to_eye), viewport->view_target);
}

/* Builds @entity only to take its curve. */
static bool
get_outline (OrthoBuilder *builder, const OrthoEntity *entity, OrthoCurve *outline)
{
  OrthoBatch *batch = &builder->state->batch, before = *batch;

  if (entity->type != ORTHO_ENTITY_LWPOLYLINE && entity->type != ORTHO_ENTITY_POLYLINE
      && entity->type != ORTHO_ENTITY_POLYLINE_3D && entity->type != ORTHO_ENTITY_CIRCLE
      && entity->type != ORTHO_ENTITY_ELLIPSE && entity->type != ORTHO_ENTITY_SPLINE)
    return false;
  builder->traits = entity->traits;
  ortho_build_entity (builder, entity);
  builder->traits = builder->entity->traits;
  builder->flags = 0;
  if (batch->count == before.count)
    return false;

  const OrthoPrimitive *built = &batch->primitives[before.count];

  *outline = built->kind == ORTHO_PRIMITIVE_BAND
                 ? ortho_builder_map_curve (builder, &built->band->plane, &built->band->spine)
                 : built->stroke;
  batch->count = before.count;
  batch->box = before.box;
  return true;
}

static const OrthoLayerOverride *const *
index_overrides (OrthoBuilder *builder, const OrthoViewport *viewport)
{
  const OrthoLayerOverride **overrides;

  if (viewport->n_overrides == 0)
    return NULL;
  overrides = ortho_arena_new (builder->arena, const OrthoLayerOverride *,
                               builder->state->scene->layers->len);
  for (guint i = 0; i < viewport->n_overrides; i++)
    {
      const OrthoLayerOverride *override = &viewport->overrides[i];

      overrides[override->layer->record.index] = override;
      if (override->linetype)
        builder->state->used_linetypes[override->linetype->record.index] = true;
    }
  return overrides;
}

void
ortho_build_viewport (OrthoBuilder *builder, const OrthoViewport *viewport)
{
  const OrthoDraft *draft = builder->state->draft;
  const OrthoBlock *model_space = builder->drawing->model_space;
  OrthoPoint corners[] = { ortho_point_step (viewport->center, viewport->size, -0.5),
                           ortho_point_step (viewport->center, viewport->size, 0.5) };
  OrthoCurve outline;

  if (viewport->is_paper)
    return;
  if (!draft->layout || draft->group.block == model_space)
    {
      ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, viewport->entity.handle,
                        _ ("A viewport that is not on a sheet is left out"));
      return;
    }

  /* An outline of its own is an entity on the sheet, which draws itself. */
  bool has_outline = viewport->clip && get_outline (builder, viewport->clip, &outline);

  if (!has_outline)
    outline = ortho_builder_copy_boundary (builder, &ORTHO_TRANSFORM_IDENTITY, corners, 2);
  if (!has_outline && viewport->clip)
    ortho_report_add (builder->report, ORTHO_REMARK_SIMPLIFIED, viewport->entity.handle,
                      _ ("A viewport whose outline cannot be used is shown as a rectangle"));
  if (viewport->perspective && !viewport->off)
    ortho_report_add (builder->report, ORTHO_REMARK_SIMPLIFIED, viewport->entity.handle,
                      _ ("A perspective viewport is shown in parallel projection"));

  if (!viewport->off && viewport->size.x > 0 && viewport->size.y > 0)
    {
      OrthoSpace view = get_view (viewport);
      OrthoInstanceExtras extras = {
        .columns = 1,
        .rows = 1,
        .clip = create_clip (builder, &outline, false),
        .viewport = viewport,
        .overrides = index_overrides (builder, viewport),
        .scale_linetypes_on_paper = draft->layout->scale_linetypes_on_paper,
      };

      if (extras.clip)
        ortho_builder_add_instance (builder, draft->subject.source, model_space, &view,
                                    ortho_arena_copy (builder->arena, &extras, sizeof extras));
    }
  if (!has_outline)
    ortho_builder_add_stroke (builder, &outline);
}
