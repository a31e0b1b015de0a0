#include "ortho-batches.h"

#include "ortho-gl-program.h"

#include <cglm/cam.h>
#include <string.h>

/* Keeps indices below 65535, which GLES takes for a restart. */
#define QUADS_PER_CALL 4096

typedef struct
{
  float position[2], inner[2], parameters[4];
  guint8 color[4], border[4];
} Vertex;

typedef enum
{
  PROGRAM_FILL,
  PROGRAM_SHAPE,
  PROGRAM_GLYPH,
  N_PROGRAMS,
} Program;

struct OrthoBatches
{
  GArray *vertices[ORTHO_N_BATCHES];
  GLuint programs[N_PROGRAMS]; /* each compiled when first needed */
  GLuint vertex_array, vertex_buffer, index_buffer;
};

static const char vertex_source[] = "layout (location = 0) in vec4 a_place;\n"
                                    "layout (location = 1) in vec4 a_parameters;\n"
                                    "layout (location = 2) in vec4 a_color;\n"
                                    "layout (location = 3) in vec4 a_border;\n"
                                    "uniform mat4 projection;\n"
                                    "out vec2 inner;\n"
                                    "flat out vec4 parameters, color, border;\n"
                                    "void main () {\n"
                                    "  gl_Position = projection * vec4 (a_place.xy, 0.0, 1.0);\n"
                                    "  inner = a_place.zw;\n"
                                    "  parameters = a_parameters;\n"
                                    "  color = vec4 (a_color.rgb * a_color.a, a_color.a);\n"
                                    "  border = vec4 (a_border.rgb * a_border.a, a_border.a);\n"
                                    "}\n";

#define FRAGMENT(BODY)                                                                             \
  "in vec2 inner;\n"                                                                               \
  "flat in vec4 parameters, color, border;\n"                                                      \
  "out vec4 result;\n" BODY

static const char *const fragment_sources[N_PROGRAMS] = {
  [PROGRAM_FILL] = FRAGMENT ("void main () { result = color; }\n"),
  [PROGRAM_SHAPE] =
      FRAGMENT ("void main () {\n"
                "  vec2 q = abs (inner) - parameters.xy + parameters.z;\n"
                "  float outside = length (max (q, 0.0)) + min (max (q.x, q.y), 0.0);\n"
                "  float depth = parameters.z - outside + 0.5;\n"
                "  float within = clamp (depth - parameters.w, 0.0, 1.0);\n"
                "  result = color * within + border * (clamp (depth, 0.0, 1.0) - within);\n"
                "}\n"),
  [PROGRAM_GLYPH] =
      FRAGMENT ("uniform sampler2D atlas;\n"
                "void main () {\n"
                "  float field = textureLod (atlas, inner, 0.0).r;\n"
                "  result = color * clamp (field * parameters.x + parameters.y, 0.0, 1.0);\n"
                "}\n"),
};

OrthoBatches *
ortho_batches_new (void)
{
  OrthoBatches *self = g_new0 (OrthoBatches, 1);

  for (guint i = 0; i < ORTHO_N_BATCHES; i++)
    self->vertices[i] = g_array_new (false, false, sizeof (Vertex));
  return self;
}

void
ortho_batches_free (OrthoBatches *self)
{
  for (guint i = 0; i < ORTHO_N_BATCHES; i++)
    g_array_unref (self->vertices[i]);
  g_free (self);
}

void
ortho_batches_release_gl (OrthoBatches *self)
{
  for (guint i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram (self->programs[i]);
  glDeleteVertexArrays (1, &self->vertex_array);
  glDeleteBuffers (1, &self->vertex_buffer);
  glDeleteBuffers (1, &self->index_buffer);
  memset (self->programs, 0, sizeof self->programs);
  self->vertex_array = self->vertex_buffer = self->index_buffer = 0;
}

void
ortho_batches_add (OrthoBatches *self, OrthoBatch batch, const OrthoQuadSpec *quad)
{
  Vertex vertices[4];

  for (guint i = 0; i < 4; i++)
    {
      OrthoPoint inner = ortho_box_corner (quad->inner, i);

      vertices[i] = (Vertex){
        .position = { quad->corners[i].x, quad->corners[i].y },
        .inner = { inner.x, inner.y },
        .color = { quad->color >> 16, quad->color >> 8, quad->color, quad->color >> 24 },
        .border = { quad->border >> 16, quad->border >> 8, quad->border, quad->border >> 24 },
      };
      memcpy (vertices[i].parameters, quad->parameters, sizeof quad->parameters);
    }
  g_array_append_vals (self->vertices[batch], vertices, 4);
}

static void
create_buffers (OrthoBatches *self)
{
  static const guint16 triangles[] = { 0, 1, 2, 0, 2, 3 };
  static const struct
  {
    GLenum type;
    gsize offset;
  } attributes[] = {
    { GL_FLOAT, offsetof (Vertex, position) },
    { GL_FLOAT, offsetof (Vertex, parameters) },
    { GL_UNSIGNED_BYTE, offsetof (Vertex, color) },
    { GL_UNSIGNED_BYTE, offsetof (Vertex, border) },
  };
  g_autofree guint16 *indices = g_new (guint16, 6 * QUADS_PER_CALL);

  for (guint i = 0; i < 6 * QUADS_PER_CALL; i++)
    indices[i] = i / 6 * 4 + triangles[i % 6];

  glGenVertexArrays (1, &self->vertex_array);
  glGenBuffers (1, &self->vertex_buffer);
  glGenBuffers (1, &self->index_buffer);
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->vertex_buffer);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, self->index_buffer);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, sizeof (guint16[6 * QUADS_PER_CALL]), indices,
                GL_STATIC_DRAW);
  for (guint i = 0; i < G_N_ELEMENTS (attributes); i++)
    {
      glEnableVertexAttribArray (i);
      glVertexAttribPointer (i, 4, attributes[i].type, attributes[i].type != GL_FLOAT,
                             sizeof (Vertex), GSIZE_TO_POINTER (attributes[i].offset));
    }
}

static bool
draw_batch (OrthoBatches *self, OrthoBatch batch, mat4 projection, GError **error)
{
  Program kind = batch == ORTHO_BATCH_FILLS    ? PROGRAM_FILL
                 : batch <= ORTHO_BATCH_SHAPES ? PROGRAM_SHAPE
                                               : PROGRAM_GLYPH;
  GLuint *program = &self->programs[kind];
  GArray *vertices = self->vertices[batch];

  if (!*program
      && !(*program = ortho_gl_program_new (vertex_source, fragment_sources[kind], error)))
    return false;
  glUseProgram (*program);
  glUniformMatrix4fv (glGetUniformLocation (*program, "projection"), 1, GL_FALSE, projection[0]);
  for (guint first = 0; first < vertices->len; first += 4 * QUADS_PER_CALL)
    {
      guint count = MIN (vertices->len - first, 4 * QUADS_PER_CALL);

      glBufferData (GL_ARRAY_BUFFER, count * sizeof (Vertex),
                    &g_array_index (vertices, Vertex, first), GL_STREAM_DRAW);
      glDrawElements (GL_TRIANGLES, count / 4 * 6, GL_UNSIGNED_SHORT, NULL);
    }
  return true;
}

bool
ortho_batches_draw (OrthoBatches *self, OrthoPoint size, GLuint texture, GError **error)
{
  mat4 projection;
  bool ok = true;

  glm_ortho (0, size.x, size.y, 0, -1, 1, projection);
  if (!self->vertex_array)
    create_buffers (self);
  glBindVertexArray (self->vertex_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->vertex_buffer);
  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, texture);
  glEnable (GL_BLEND);
  glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  for (OrthoBatch batch = 0; batch < ORTHO_N_BATCHES; batch++)
    if (self->vertices[batch]->len > 0)
      {
        ok = ok && draw_batch (self, batch, projection, error);
        g_array_set_size (self->vertices[batch], 0);
      }
  glDisable (GL_BLEND);
  glBindVertexArray (0);
  return ok;
}
