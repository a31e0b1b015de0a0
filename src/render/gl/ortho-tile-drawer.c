#include "ortho-tile-drawer.h"

#include <cglm/cglm.h>

/* A tile enlarged more than this says nothing about the view. */
#define MAX_ENLARGEMENT 64

/* More than a large view's worth are given back to the driver. */
#define MAX_SPARE_TEXTURES 64

static const char vertex_shader[] = "layout(location = 0) in vec2 corner;\n"
                                    "uniform mat4 matrix;\n"
                                    "out vec2 texel;\n"
                                    "void main() {\n"
                                    "  texel = vec2(corner.x, 1.0 - corner.y);\n"
                                    "  gl_Position = matrix * vec4(corner, 0.0, 1.0);\n"
                                    "}\n";

static const char fragment_shader[] = "uniform sampler2D tile;\n"
                                      "in vec2 texel;\n"
                                      "out vec4 color;\n"
                                      "void main() { color = texture(tile, texel); }\n";

typedef struct
{
  GLint x, y, width, height;
} Rectangle;

static Rectangle
get_rectangle (GLenum name)
{
  GLint values[4] = { 0 };

  glGetIntegerv (name, values);
  return (Rectangle){ values[0], values[1], values[2], values[3] };
}

bool
ortho_tile_drawer_prepare (OrthoTileDrawer *self, GError **error)
{
  static const float corners[] = { 0, 0, 1, 0, 0, 1, 1, 1 };

  while (self->spare_textures->len > MAX_SPARE_TEXTURES)
    {
      glDeleteTextures (1, (GLuint *) self->spare_textures->data);
      g_array_remove_index_fast (self->spare_textures, 0);
    }
  if (self->program)
    return true;
  self->program = ortho_gl_program_new (vertex_shader, fragment_shader, error);
  if (!self->program)
    return false;
  self->matrix_location = glGetUniformLocation (self->program, "matrix");
  self->filter = ortho_gl_is_software () ? GL_NEAREST : GL_LINEAR; /* there at half the cost */
  glGenFramebuffers (1, &self->framebuffer);
  glGenVertexArrays (1, &self->vertex_array);
  glBindVertexArray (self->vertex_array);
  glGenBuffers (1, &self->corners);
  glBindBuffer (GL_ARRAY_BUFFER, self->corners);
  glBufferData (GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
  glEnableVertexAttribArray (0);
  glVertexAttribPointer (0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
  return true;
}

void
ortho_tile_drawer_release (OrthoTileDrawer *self)
{
  if (!self->program)
    return;
  glDeleteTextures ((GLsizei) self->spare_textures->len, (GLuint *) self->spare_textures->data);
  glDeleteFramebuffers (1, &self->framebuffer);
  glDeleteBuffers (1, &self->corners);
  glDeleteVertexArrays (1, &self->vertex_array);
  glDeleteProgram (self->program);
  *self = (OrthoTileDrawer){ .spare_textures = g_array_set_size (self->spare_textures, 0) };
}

void
ortho_tile_drawer_clear (OrthoTileDrawer *self, OrthoRgba color)
{
  Rectangle viewport = get_rectangle (GL_VIEWPORT);
  bool has_scissor = glIsEnabled (GL_SCISSOR_TEST);

  if (!has_scissor)
    {
      glEnable (GL_SCISSOR_TEST);
      glScissor (viewport.x, viewport.y, viewport.width, viewport.height);
    }
  glClearColor ((color >> 16 & 255) / 255.F, (color >> 8 & 255) / 255.F, (color & 255) / 255.F, 1);
  glClear (GL_COLOR_BUFFER_BIT);
  if (!has_scissor)
    glDisable (GL_SCISSOR_TEST);
}

/* Uploads the tile the first time that it shows. */
static GLuint
get_texture (OrthoTileDrawer *self, OrthoTile *tile)
{
  GArray *spares = self->spare_textures;

  if (tile->texture)
    return tile->texture;
  if (spares->len > 0)
    {
      tile->texture = g_array_index (spares, GLuint, 0);
      g_array_remove_index_fast (spares, 0);
      glBindTexture (GL_TEXTURE_2D, tile->texture);
      glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, ORTHO_TILE_SIZE, ORTHO_TILE_SIZE, GL_RGBA,
                       GL_UNSIGNED_BYTE, tile->pixels);
    }
  else
    {
      glGenTextures (1, &tile->texture);
      glBindTexture (GL_TEXTURE_2D, tile->texture);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, self->filter);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, self->filter);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
      glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, ORTHO_TILE_SIZE, ORTHO_TILE_SIZE, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, tile->pixels);
    }
  g_clear_pointer (&tile->pixels, g_free);
  return tile->texture;
}

/* A blit, since software GL makes that a memory copy where a quad would run a shader. */
void
ortho_tile_drawer_copy (OrthoTileDrawer *self, OrthoTiling *tiling, OrthoPoint shift)
{
  g_autoptr (GPtrArray) tiles = ortho_tiling_list_painted (tiling);
  Rectangle viewport = get_rectangle (GL_VIEWPORT);
  GLint reading = 0;

  glGetIntegerv (GL_READ_FRAMEBUFFER_BINDING, &reading);
  glBindFramebuffer (GL_READ_FRAMEBUFFER, self->framebuffer);
  for (guint i = 0; i < tiles->len; i++)
    {
      OrthoTile *tile = tiles->pdata[i];

      /* From the viewport's lower left corner, y up. */
      double left = shift.x + (double) tile->x * ORTHO_TILE_SIZE;
      double bottom = viewport.height - (shift.y + (double) (tile->y + 1) * ORTHO_TILE_SIZE);
      OrthoBox box = ortho_box_intersection (
          (OrthoBox){ left, bottom, left + ORTHO_TILE_SIZE, bottom + ORTHO_TILE_SIZE },
          (OrthoBox){ 0, 0, viewport.width, viewport.height });

      if (box.x0 >= box.x1 || box.y0 >= box.y1)
        continue;
      glFramebufferTexture2D (GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                              get_texture (self, tile), 0);
      glBlitFramebuffer (box.x0 - left, box.y0 - bottom, box.x1 - left, box.y1 - bottom,
                         viewport.x + box.x0, viewport.y + box.y0, viewport.x + box.x1,
                         viewport.y + box.y1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
  glBindFramebuffer (GL_READ_FRAMEBUFFER, reading);
}

void
ortho_tile_drawer_project (OrthoTileDrawer *self, OrthoTiling *tiling,
                           const OrthoTransform *to_viewport)
{
  g_autoptr (GPtrArray) tiles = ortho_tiling_list_painted (tiling);
  Rectangle viewport = get_rectangle (GL_VIEWPORT);
  OrthoTransform to_drawing;
  mat4 projection;

  if (!ortho_transform_invert (&ortho_tiling_get_key (tiling)->transform, &to_drawing))
    return;

  OrthoTransform from_tiling = ortho_transform_compose (to_viewport, &to_drawing);

  if (ortho_transform_stretch (&from_tiling) > MAX_ENLARGEMENT)
    return;
  glm_ortho (0, viewport.width, viewport.height, 0, -1, 1, projection);
  glUseProgram (self->program);
  glBindVertexArray (self->vertex_array);
  for (guint i = 0; i < tiles->len; i++)
    {
      OrthoTile *tile = tiles->pdata[i];
      OrthoTransform in_tiling = ortho_transform_place (
          ortho_point_scale (ortho_point (tile->x, tile->y), ORTHO_TILE_SIZE), 0, ORTHO_TILE_SIZE,
          ORTHO_TILE_SIZE);

      /* Composed in doubles: what is left is small enough for floats. */
      OrthoTransform t = ortho_transform_compose (&from_tiling, &in_tiling);
      mat4 matrix = { { t.x_axis.x, t.x_axis.y },
                      { t.y_axis.x, t.y_axis.y },
                      { 0, 0, 1 },
                      { t.origin.x, t.origin.y, 0, 1 } };

      if (!ortho_box_overlaps (ortho_transform_box (&t, (OrthoBox){ 0, 0, 1, 1 }),
                               (OrthoBox){ 0, 0, viewport.width, viewport.height }))
        continue;
      glm_mat4_mul (projection, matrix, matrix);
      glUniformMatrix4fv (self->matrix_location, 1, GL_FALSE, matrix[0]);
      glBindTexture (GL_TEXTURE_2D, get_texture (self, tile));
      glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
    }
}
