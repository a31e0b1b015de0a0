#include "ortho-revision.h"

/* How many blocks that look alike are tried for a match. Missing one only costs time. */
#define MAX_LOOKALIKES 8

/* Before R2000 a name had only capitals, digits and a few signs, and at most 31 of them. */
#define SHORT_NAME_LENGTH 31

static guint64
layer_key (const char *name, bool long_names)
{
  g_autofree char *folded = g_utf8_casefold (name, -1);

  for (guint i = 0; !long_names && folded[i]; i++)
    if (i == SHORT_NAME_LENGTH)
      folded[i--] = '\0';
    else if (g_ascii_ispunct (folded[i]) || folded[i] == ' ')
      folded[i] = '_';
  return ortho_hash_text (folded);
}

/* By what it draws, to a few percent. */
static guint64
linetype_key (const OrthoLinetype *linetype)
{
  guint64 key = linetype->record.index < ORTHO_LINETYPE_CONTINUOUS ? linetype->record.index + 1 : 0;

  for (guint i = 0; i < linetype->n_elements; i++)
    {
      const OrthoLinetypeElement *element = &linetype->elements[i];

      key = ortho_hash_whole (key, floor (16 * log2 (fabs (element->length)) + 0.37));
      key = ortho_hash_mix (key, element->length < 0);
    }
  return key;
}

static bool
both_are_at_least (OrthoVisibility *const *visibilities, const char *version)
{
  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    {
      const char *stated = ortho_visibility_get_scene (visibilities[side])->drawing->header.version;

      if (*stated && strcmp (stated, version) < 0)
        return false;
    }
  return true;
}

void
ortho_revisions_init (OrthoRevision revisions[ORTHO_N_SIDES],
                      OrthoVisibility *const visibilities[ORTHO_N_SIDES])
{
  bool since_2000 = both_are_at_least (visibilities, "AC1015");

  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    {
      const OrthoScene *scene = ortho_visibility_get_scene (visibilities[side]);
      const GPtrArray *linetypes = scene->drawing->tables[ORTHO_TABLE_LINETYPES];
      OrthoRevision *self = &revisions[side];

      *self = (OrthoRevision){
        .visibility = visibilities[side],
        .scene = scene,
        .layer_keys = g_new (guint64, scene->layers->len),
        .linetype_keys = g_new (guint64, linetypes->len),
        .definitions = g_new (OrthoDefinition, scene->groups->len),
        .has_lineweights = since_2000,
        .has_true_colors =
            both_are_at_least (visibilities, "AC1018")
            || g_str_equal (
                scene->drawing->header.version,
                ortho_visibility_get_scene (visibilities[!side])->drawing->header.version),
      };
      for (guint i = 0; i < scene->layers->len; i++)
        self->layer_keys[i] =
            layer_key (((const OrthoLayer *) scene->layers->pdata[i])->record.name, since_2000);
      for (guint i = 0; i < linetypes->len; i++)
        self->linetype_keys[i] = linetype_key (linetypes->pdata[i]);
      for (guint i = 0; i < scene->groups->len; i++)
        self->definitions[i] = (OrthoDefinition){ .tolerance = INFINITY };
    }
}

void
ortho_revision_clear (OrthoRevision *self)
{
  g_free (self->layer_keys);
  g_free (self->linetype_keys);
  g_free (self->definitions);
}

/* What a program writes for a true colour in a format that has none. */
static guint32
nearest_in_palette (guint32 rgb)
{
  guint32 nearest = 0;
  int least = G_MAXINT;

  for (int index = 1; index < 256; index++)
    {
      guint32 other = ortho_color_to_rgb (ORTHO_COLOR_INDEX | index);
      int distance = 0;

      for (int shift = 0; shift < 24; shift += 8)
        {
          int difference = (int) (rgb >> shift & 0xff) - (int) (other >> shift & 0xff);

          distance += difference * difference;
        }
      if (distance < least)
        {
          least = distance;
          nearest = other;
        }
    }
  return nearest;
}

guint32
ortho_revision_color_key (const OrthoRevision *self, OrthoColor color)
{
  if (ORTHO_COLOR_KIND (color) == ORTHO_COLOR_RGB && !self->has_true_colors)
    color = ORTHO_COLOR_RGB | nearest_in_palette (ORTHO_COLOR_VALUE (color));
  return ORTHO_COLOR_KIND (color) == ORTHO_COLOR_INDEX
             ? ORTHO_COLOR_RGB | ortho_color_to_rgb (color)
             : color;
}

guint32
ortho_revision_lineweight_key (const OrthoRevision *self, int lineweight)
{
  return self->has_lineweights ? (guint32) lineweight : 0;
}

guint64
ortho_revision_linetype_key (const OrthoRevision *self, const OrthoLinetype *linetype)
{
  const GPtrArray *own = self->scene->drawing->tables[ORTHO_TABLE_LINETYPES];

  /* Those of external references come after the drawing's own. */
  return linetype->record.index < own->len ? self->linetype_keys[linetype->record.index]
                                           : linetype_key (linetype);
}

guint32
ortho_revision_style_key (const OrthoRevision *self, const OrthoResolved *resolved,
                          OrthoPrimitiveKind kind)
{
  guint64 key = ortho_hash_mix (self->layer_keys[resolved->layer->record.index],
                                ortho_revision_color_key (self, resolved->color));

  if (kind == ORTHO_PRIMITIVE_STROKE || kind == ORTHO_PRIMITIVE_BAND
      || kind == ORTHO_PRIMITIVE_ENDLESS || kind == ORTHO_PRIMITIVE_INSTANCE)
    key = ortho_hash_mix (key + ortho_revision_lineweight_key (self, resolved->lineweight),
                          ortho_revision_linetype_key (self, resolved->linetype));
  return (guint32) key;
}

/* All that an entity on @layer can take from it. */
static guint64
layer_look_key (const OrthoRevision *self, const OrthoLayer *layer)
{
  OrthoResolved look = { layer, layer->linetype, layer->color, layer->lineweight, 0 };

  return ortho_hash_mix (ortho_revision_style_key (self, &look, ORTHO_PRIMITIVE_STROKE),
                         ortho_visibility_get_states (self->visibility)[layer->record.index]);
}

void
ortho_revision_add_marks (const OrthoRevision *self, GArray *marks, const OrthoPrimitive *primitive,
                          const OrthoTransform *transform, guint32 style, bool whole,
                          double tolerance)
{
  guint first = marks->len;

  ortho_marks_add (marks, primitive, transform, tolerance);
  if (whole && primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
    {
      ortho_marks_add_whole (marks, primitive->instance,
                             self->definitions[primitive->instance->group->number].key, transform);
      style = (guint32) ortho_hash_mix (style, layer_look_key (self, primitive->traits->layer));
    }
  for (guint i = first; i < marks->len; i++)
    g_array_index (marks, OrthoMark, i).style = style;
}

double
ortho_revision_weigh (const OrthoRevision *self, const OrthoInstance *instance)
{
  double copies =
      instance->extras ? (double) instance->extras->columns * instance->extras->rows : 1;

  return MIN (copies * MAX (self->definitions[instance->group->number].n_marks, 1), ORTHO_FAR);
}

/* Groups follow those that they hold, so going backwards reaches each after all its users. */
static void
hand_down_tolerances (OrthoRevision *self)
{
  for (guint number = self->scene->groups->len; number-- > 0;)
    {
      const OrthoGroup *group = self->scene->groups->pdata[number];
      double tolerance = self->definitions[number].tolerance;

      for (guint i = 0; isfinite (tolerance) && i < group->count; i++)
        if (group->primitives[i].kind == ORTHO_PRIMITIVE_INSTANCE
            && !ortho_primitive_is_viewport (&group->primitives[i]))
          {
            const OrthoInstance *instance = group->primitives[i].instance;
            double *inner = &self->definitions[instance->group->number].tolerance;
            double stretch = CLAMP (ortho_transform_stretch (&instance->transform), 1e-9, 1e9);

            *inner = MIN (*inner, MAX (tolerance / stretch, 1e-100));
          }
    }
}

/* Replaces @marks by those of @group, with nothing inherited and instances as wholes. Returns
 * how many there would be with the instances expanded. */
static double
mark_block (const OrthoRevision *self, const OrthoGroup *group, double tolerance, GArray *marks)
{
  double nested = 0;

  g_array_set_size (marks, 0);
  for (guint i = 0; i < group->count; i++)
    {
      const OrthoPrimitive *primitive = &group->primitives[i];
      const OrthoTraits *traits = primitive->traits;
      OrthoResolved own = { traits->layer, traits->linetype, traits->color, traits->lineweight, 0 };
      guint64 style = ortho_revision_style_key (self, &own, primitive->kind);

      if (traits->layer->record.index != 0)
        style = ortho_hash_mix (style, layer_look_key (self, traits->layer));
      if (primitive->flags & ORTHO_PRIMITIVE_ATTACHED)
        style = ortho_hash_mix (
            style, layer_look_key (self, ortho_group_get_entity (group, primitive)->traits->layer));
      ortho_revision_add_marks (self, marks, primitive, &ORTHO_TRANSFORM_IDENTITY, (guint32) style,
                                true, tolerance);
      if (primitive->kind == ORTHO_PRIMITIVE_INSTANCE)
        nested += ortho_revision_weigh (self, primitive->instance);
    }
  return marks->len + nested;
}

/* Equal for nearly all blocks that match, and for few others. */
static guint64
outline_block (const OrthoGroup *group, const GArray *marks)
{
  guint64 sum = 0;
  OrthoPoint center = ortho_box_center (group->box);
  double cell = exp2 (floor (log2 (ortho_box_span (group->box)) - 3.37));

  for (guint i = 0; i < marks->len; i++)
    sum += ortho_hash_mix (g_array_index (marks, OrthoMark, i).content,
                           (guint64) g_array_index (marks, OrthoMark, i).style << 32);
  if (isnormal (cell))
    {
      sum = ortho_hash_whole (sum, log2 (cell));
      sum = ortho_hash_whole (sum, floor (center.x / cell + 0.37));
      sum = ortho_hash_whole (sum, floor (center.y / cell + 0.37));
    }
  return sum;
}

/* The first block that was seen to draw something. */
typedef struct Original
{
  guint64 outline;
  const OrthoRevision *revision;
  const OrthoGroup *group;
  const struct Original *lookalike;
} Original;

typedef struct
{
  GHashTable *originals; /* the latest Original for each outline */
  OrthoArena arena;
  GArray *marks, *other_marks;
  guint64 last_key;
} Catalogue;

static void
identify_block (Catalogue *self, OrthoRevision *revision, const OrthoGroup *group)
{
  OrthoDefinition *definition = &revision->definitions[group->number];

  definition->n_marks = mark_block (revision, group, definition->tolerance, self->marks);

  guint64 outline = outline_block (group, self->marks);
  const Original *latest = g_hash_table_lookup (self->originals, &outline), *other = latest;

  for (guint tries = 0; other && tries < MAX_LOOKALIKES; tries++, other = other->lookalike)
    {
      const OrthoDefinition *known = &other->revision->definitions[other->group->number];
      guint count = self->marks->len;

      mark_block (other->revision, other->group, known->tolerance, self->other_marks);
      if (self->other_marks->len == count
          && ortho_marks_match (self->other_marks, self->marks,
                                MIN (known->tolerance, definition->tolerance), true)
                 == count)
        {
          definition->key = known->key;
          return;
        }
      for (guint i = 0; i < count; i++)
        g_array_index (self->marks, OrthoMark, i).twin = ORTHO_NONE;
    }

  Original *original = ortho_arena_new (&self->arena, Original, 1);

  *original = (Original){ outline, revision, group, latest };
  g_hash_table_replace (self->originals, &original->outline, original);
  definition->key = ++self->last_key;
}

static bool
is_sheet (const OrthoScene *scene, const OrthoGroup *group)
{
  for (guint i = 0; i < scene->n_sheets; i++)
    if (scene->sheets[i].group == group)
      return true;
  return false;
}

void
ortho_revisions_match_blocks (OrthoRevision revisions[ORTHO_N_SIDES], OrthoJob *job)
{
  g_autoptr (GHashTable) originals = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (OrthoMark));
  g_autoptr (GArray) other_marks = g_array_new (FALSE, FALSE, sizeof (OrthoMark));
  Catalogue catalogue = { .originals = originals, .marks = marks, .other_marks = other_marks };

  for (guint side = 0; side < ORTHO_N_SIDES; side++)
    {
      OrthoRevision *self = &revisions[side];

      hand_down_tolerances (self);
      for (guint i = 0; i < self->scene->groups->len && !ortho_job_is_cancelled (job, NULL); i++)
        {
          const OrthoGroup *group = self->scene->groups->pdata[i];

          if (isfinite (self->definitions[i].tolerance) && !is_sheet (self->scene, group))
            identify_block (&catalogue, self, group);
          else
            self->definitions[i] = (OrthoDefinition){ ++catalogue.last_key, group->weight, 1 };
        }
    }
  ortho_arena_clear (&catalogue.arena);
}
