#include "ortho-traits.h"

#include "ortho-arena.h"

/* The fields have no padding between them, so these bytes are the whole value. */
#define TRAITS_BYTES (offsetof (OrthoTraits, invisible) + sizeof (bool))

#define MAX_LINEWEIGHT 211

struct OrthoTraitsTable
{
  GMutex lock;
  GHashTable *all;
  OrthoArena arena;
};

OrthoColor
ortho_color_from_index (int index)
{
  if (index == 0)
    return ORTHO_COLOR_BY_BLOCK;
  if (index < -255 || index > 255)
    return ORTHO_COLOR_BY_LAYER;
  return ORTHO_COLOR_INDEX | ABS (index);
}

OrthoColor
ortho_color_from_packed (guint32 packed)
{
  switch (packed >> 24)
    {
    case 0xc1:
      return ORTHO_COLOR_BY_BLOCK;
    case 0xc2:
      return ORTHO_COLOR_RGB | ORTHO_COLOR_VALUE (packed);
    case 0xc3:
      return ortho_color_from_index (packed & 0xffff);
    case 0xc5:
      return ORTHO_COLOR_FOREGROUND;
    case 0xc8:
      return ORTHO_COLOR_NONE;
    default:
      return ORTHO_COLOR_BY_LAYER;
    }
}

gint16
ortho_opacity_from_packed (guint32 packed)
{
  if (packed & 0x02000000)
    return packed & 0xff;
  return packed & 0x01000000 ? ORTHO_BY_BLOCK : ORTHO_BY_LAYER;
}

gint16
ortho_lineweight_from_value (gint64 value)
{
  return value >= ORTHO_LINEWEIGHT_DEFAULT && value <= MAX_LINEWEIGHT ? value
                                                                      : ORTHO_LINEWEIGHT_DEFAULT;
}

/* Colours 10 to 249 are 24 hues, each in five brightnesses, each of those full and pale. */
static guint32
wheel_color (guint index)
{
  static const guint brightness[] = { 255, 204, 153, 127, 76 };
  int hue = index / 10 - 1;
  guint32 rgb = 0;

  for (int primary = 0; primary < 24; primary += 8)
    {
      int away = MIN (ABS (hue - primary), 24 - ABS (hue - primary));
      int quarters = CLAMP (8 - away, 0, 4);
      int eighths = index % 2 ? 4 + quarters : 2 * quarters;

      rgb = rgb << 8 | brightness[index % 10 / 2] * eighths / 8;
    }
  return rgb;
}

guint32
ortho_color_to_rgb (OrthoColor color)
{
  static const guint32 basic[] = { 0x000000, 0xff0000, 0xffff00, 0x00ff00, 0x00ffff,
                                   0x0000ff, 0xff00ff, 0xffffff, 0x808080, 0xc0c0c0 };
  static const guint32 greys[] = { 0x333333, 0x5b5b5b, 0x848484, 0xadadad, 0xd6d6d6, 0xffffff };
  guint index = color & 0xff;

  if (ORTHO_COLOR_KIND (color) != ORTHO_COLOR_INDEX)
    return ORTHO_COLOR_VALUE (color);
  if (index < 10)
    return basic[index];
  return index >= 250 ? greys[index - 250] : wheel_color (index);
}

static guint
traits_hash (gconstpointer traits)
{
  guint64 hash = 0;

  for (gsize i = 0; i < TRAITS_BYTES / 8; i++)
    {
      guint64 word;

      memcpy (&word, (const char *) traits + 8 * i, 8);
      hash = (hash << 23 | hash >> 41) + word;
    }
  return ((hash ^ hash >> 29) * 0x9e3779b97f4a7c15u) >> 32;
}

static gboolean
traits_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, TRAITS_BYTES) == 0;
}

OrthoTraitsTable *
ortho_traits_table_new (void)
{
  OrthoTraitsTable *self = g_new0 (OrthoTraitsTable, 1);

  g_mutex_init (&self->lock);
  self->all = g_hash_table_new (traits_hash, traits_equal);
  return self;
}

void
ortho_traits_table_free (OrthoTraitsTable *self)
{
  g_hash_table_unref (self->all);
  ortho_arena_clear (&self->arena);
  g_mutex_clear (&self->lock);
  g_free (self);
}

const OrthoTraits *
ortho_traits_intern (OrthoTraitsCache *cache, const OrthoTraits *traits)
{
  /* Two places for each hash, so that two common values do not keep evicting each other. */
  guint slot = traits_hash (traits) % G_N_ELEMENTS (cache->recent);
  const OrthoTraits **first = &cache->recent[slot], **second = &cache->recent[slot ^ 1];
  OrthoTraitsTable *table = cache->table;
  OrthoTraits *found;

  if (*first && traits_equal (*first, traits))
    return *first;
  if (*second && traits_equal (*second, traits))
    return *second;

  g_mutex_lock (&table->lock);
  found = g_hash_table_lookup (table->all, traits);
  if (!found)
    {
      found = ortho_arena_copy (&table->arena, traits, sizeof *traits);
      g_hash_table_add (table->all, found);
    }
  g_mutex_unlock (&table->lock);

  if (*first)
    *second = *first;
  return *first = found;
}
