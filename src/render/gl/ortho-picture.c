#include "ortho-picture.h"

#include "ortho-tile-drawer.h"

/* Times are in microseconds. */

/* If the last picture took less, a draw waits until a new one is this old. So a quick one never
 * shows blurred, which on software GL would also take as long. */
#define GRACE 18000

/* A slow picture shows its progress this often. */
#define PROGRESS_INTERVAL 120000

/* The tiles around the view are painted this long after it has settled. */
#define MARGIN_DELAY 60000

/* While the camera keeps zooming, one picture is let finish this often. */
#define INTERIM_INTERVAL 100000

struct OrthoPicture
{
  void (*changed) (gpointer data);
  gpointer data;
  GSource *news;
  OrthoTileDrawer drawer;

  OrthoCamera camera;
  OrthoPoint shift; /* from the pixels of @current to the viewport's */
  OrthoTileRange shown;

  OrthoTiling *current;
  OrthoTiling *stand_in; /* the latest earlier one that was whole; or NULL */
  OrthoTiling *interim;  /* an earlier one that is let finish, to become the stand-in; or NULL */

  gint64 started_at;   /* of @current */
  gint64 moving_since; /* when the last whole picture was left, or the last interim begun */
  gint64 drawn_at;
  gint64 whole_at; /* when @current was first drawn whole; or 0 */
  bool settled;
  bool is_slow; /* the last whole picture took longer than GRACE */
};

typedef struct
{
  GSource source;
  OrthoPicture *picture;
} News;

static bool
wants_margin (const OrthoPicture *self)
{
  return self->whole_at && g_get_monotonic_time () >= self->whole_at + MARGIN_DELAY;
}

static void
replace_stand_in (OrthoPicture *self, OrthoTiling *tiling)
{
  g_clear_pointer (&self->stand_in, ortho_tiling_free);
  g_clear_pointer (&self->interim, ortho_tiling_free);
  self->stand_in = tiling;
  if (tiling)
    ortho_tiling_halt (tiling);
}

/* A tile is done, or a delay is over. */
static gboolean
dispatch_news (GSource *source, GSourceFunc callback, gpointer data)
{
  OrthoPicture *self = ((News *) source)->picture;
  gint64 now = g_get_monotonic_time ();
  bool has_more = false;

  g_source_set_ready_time (source, -1);
  if (self->interim && ortho_tiling_wait (self->interim, 0))
    {
      replace_stand_in (self, g_steal_pointer (&self->interim));
      has_more = true;
    }
  if (!self->current)
    return G_SOURCE_CONTINUE;
  if (wants_margin (self))
    ortho_tiling_want (self->current, self->shown, 1);
  if (!self->settled
      && (has_more || ortho_tiling_wait (self->current, 0)
          || now >= MAX (self->drawn_at, self->started_at) + PROGRESS_INTERVAL))
    self->changed (self->data);
  return G_SOURCE_CONTINUE;
}

OrthoPicture *
ortho_picture_new (void (*changed) (gpointer data), gpointer data)
{
  static GSourceFuncs news_funcs = { .dispatch = dispatch_news };
  OrthoPicture *self = g_new0 (OrthoPicture, 1);

  self->changed = changed;
  self->data = data;
  self->drawer.spare_textures = g_array_new (FALSE, FALSE, sizeof (GLuint));
  self->news = g_source_new (&news_funcs, sizeof (News));
  ((News *) self->news)->picture = self;
  if (changed)
    g_source_attach (self->news, NULL);
  return self;
}

void
ortho_picture_free (OrthoPicture *self)
{
  replace_stand_in (self, NULL);
  g_clear_pointer (&self->current, ortho_tiling_free);
  g_source_destroy (self->news);
  g_source_unref (self->news);
  g_array_unref (self->drawer.spare_textures);
  g_free (self);
}

static bool
same_look (const OrthoLook *a, const OrthoLook *b)
{
  return a->visibility == b->visibility && a->background == b->background && a->desk == b->desk
         && a->ink == b->ink && a->hairline == b->hairline && a->pixels_per_mm == b->pixels_per_mm
         && a->no_text == b->no_text && a->no_linetypes == b->no_linetypes && a->tint == b->tint
         && a->tint_data == b->tint_data && a->paint_over == b->paint_over;
}

static bool
same_key (const OrthoTilingKey *a, const OrthoTilingKey *b)
{
  return same_look (&a->content.look, &b->content.look) && a->content.sheet == b->content.sheet
         && a->content.grid == b->content.grid && a->view_height == b->view_height
         && ortho_point_equal (a->transform.x_axis, b->transform.x_axis)
         && ortho_point_equal (a->transform.y_axis, b->transform.y_axis);
}

/* Whether @a would not mislead as a stand-in for @b: the same sheet, if perhaps reloaded. */
static bool
same_subject (const OrthoPictureContent *a, const OrthoPictureContent *b)
{
  return a->sheet == b->sheet
         || (a->sheet && b->sheet && g_str_equal (a->sheet->layout->name, b->sheet->layout->name));
}

/* Makes way for a tiling with @key. */
static void
retire_current (OrthoPicture *self, const OrthoTilingKey *key)
{
  OrthoTiling *old = g_steal_pointer (&self->current);
  gint64 now = g_get_monotonic_time ();

  if (!same_subject (&ortho_tiling_get_key (old)->content, &key->content))
    {
      replace_stand_in (self, NULL);
      ortho_tiling_free (old);
    }
  else if (self->whole_at || ortho_tiling_wait (old, 0))
    {
      replace_stand_in (self, old);
      self->moving_since = now;
    }
  else if (!self->interim && now >= self->moving_since + INTERIM_INTERVAL)
    {
      self->interim = old;
      self->moving_since = now;
    }
  else
    ortho_tiling_free (old);
}

static gint64
tile_at (double pixel)
{
  return (gint64) floor (CLAMP (pixel, -1e17, 1e17) / ORTHO_TILE_SIZE);
}

void
ortho_picture_request (OrthoPicture *self, const OrthoPictureContent *content,
                       const OrthoCamera *camera, double device_scale)
{
  OrthoTransform logical = ortho_camera_transform (camera);
  OrthoTransform device = ortho_transform_compose (
      &(OrthoTransform){ { device_scale, 0 }, { 0, device_scale } }, &logical);
  OrthoPoint size = ortho_point_scale (camera->viewport, device_scale);
  OrthoTilingKey key = { *content, { device.x_axis, device.y_axis }, size.y };

  /* Off the half, where centred views fall and rounding errors would decide. */
  OrthoPoint shift = { floor (device.origin.x + 0.49), floor (device.origin.y + 0.49) };

  if (self->current && !same_key (ortho_tiling_get_key (self->current), &key))
    retire_current (self, &key);
  if (!self->current)
    {
      self->current = ortho_tiling_new (&key, self->news, self->drawer.spare_textures);
      self->started_at = g_get_monotonic_time ();
      self->whole_at = 0;
      self->settled = false;
    }
  self->settled &= ortho_point_equal (shift, self->shift);
  self->shift = shift;
  self->camera = *camera;
  ortho_camera_drag (&self->camera,
                     ortho_point_scale (ortho_point_sub (shift, device.origin), 1 / device_scale));
  self->shown =
      (OrthoTileRange){ tile_at (-shift.x), tile_at (-shift.y), tile_at (size.x - 0.5 - shift.x),
                        tile_at (size.y - 0.5 - shift.y) };
  ortho_tiling_want (self->current, self->shown, wants_margin (self));
}

const OrthoCamera *
ortho_picture_get_camera (const OrthoPicture *self)
{
  return &self->camera;
}

bool
ortho_picture_draw (OrthoPicture *self, GError **error)
{
  g_return_val_if_fail (self->current != NULL, false);

  if (!ortho_tile_drawer_prepare (&self->drawer, error))
    return false;
  glDisable (GL_BLEND);
  glActiveTexture (GL_TEXTURE0);
  self->settled = ortho_tiling_wait (self->current, self->is_slow ? 0 : self->started_at + GRACE);
  self->drawn_at = g_get_monotonic_time ();

  if (!self->settled)
    {
      const OrthoTilingKey *key = ortho_tiling_get_key (self->current);

      ortho_tile_drawer_clear (&self->drawer, key->content.look.background);
      if (self->stand_in)
        ortho_tile_drawer_project (
            &self->drawer, self->stand_in,
            &(OrthoTransform){ key->transform.x_axis, key->transform.y_axis, self->shift });
    }
  else if (!self->whole_at)
    {
      self->whole_at = self->drawn_at;
      self->is_slow = ortho_tiling_get_painted_at (self->current) > self->started_at + GRACE;
      replace_stand_in (self, NULL);
      g_source_set_ready_time (self->news, self->whole_at + MARGIN_DELAY);
    }
  ortho_tile_drawer_copy (&self->drawer, self->current, self->shift);
  return true;
}

bool
ortho_picture_is_settled (const OrthoPicture *self)
{
  return self->settled;
}

void
ortho_picture_wait (OrthoPicture *self)
{
  if (self->current)
    ortho_tiling_wait (self->current, g_get_monotonic_time () + G_TIME_SPAN_DAY);
}

void
ortho_picture_release_gl (OrthoPicture *self)
{
  /* Tiles keep their pixels only as textures, so they are painted anew. */
  OrthoTiling *old = self->current;

  replace_stand_in (self, NULL);
  if (old)
    {
      self->current =
          ortho_tiling_new (ortho_tiling_get_key (old), self->news, self->drawer.spare_textures);
      self->whole_at = 0;
      self->settled = false;
      ortho_tiling_free (old);
      ortho_tiling_want (self->current, self->shown, 0);
    }
  ortho_tile_drawer_release (&self->drawer);
}
