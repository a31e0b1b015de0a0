#include "ortho-draft.h"

#include "ortho-layers.h"
#include "ortho-test.h"

OrthoDraft *
ortho_draft_new (void)
{
  OrthoDraft *self = g_new (OrthoDraft, 1);

  *self = (OrthoDraft){ g_string_new (NULL), .layer = "0", .handle = 0x100 };
  return self;
}

void
ortho_draft_free (OrthoDraft *self)
{
  g_string_free (self->text, TRUE);
  g_clear_pointer (&self->visibility, ortho_visibility_unref);
  g_clear_pointer (&self->scene, ortho_scene_unref);
  g_free (self);
}

OrthoHandle
ortho_draft_entity (OrthoDraft *self, const char *type, const char *format, ...)
{
  va_list arguments;

  g_string_append_printf (self->text, "\n%s 5=%X 8=%s ", type, ++self->handle, self->layer);
  va_start (arguments, format);
  g_string_append_vprintf (self->text, format, arguments);
  va_end (arguments);
  return self->handle;
}

OrthoHandle
ortho_draft_line (OrthoDraft *self, double x0, double y0, double x1, double y1)
{
  return ortho_draft_entity (self, "LINE", "10=%.17g,%.17g 11=%.17g,%.17g", x0, y0, x1, y1);
}

OrthoHandle
ortho_draft_circle (OrthoDraft *self, double x, double y, double radius)
{
  return ortho_draft_entity (self, "CIRCLE", "10=%.17g,%.17g 40=%.17g", x, y, radius);
}

OrthoHandle
ortho_draft_arc (OrthoDraft *self, double x, double y, double radius, double from, double to)
{
  return ortho_draft_entity (self, "ARC", "10=%.17g,%.17g 40=%.17g 50=%.17g 51=%.17g", x, y, radius,
                             from, to);
}

OrthoHandle
ortho_draft_box (OrthoDraft *self, double x, double y, double width, double height)
{
  OrthoHandle handle = ortho_draft_entity (self, "LWPOLYLINE", "90=4 70=1");

  for (guint i = 0; i < 4; i++)
    {
      OrthoPoint corner = ortho_box_corner ((OrthoBox){ x, y, x + width, y + height }, i);

      g_string_append_printf (self->text, " 10=%.17g,%.17g", corner.x, corner.y);
    }
  return handle;
}

OrthoHandle
ortho_draft_text (OrthoDraft *self, double x, double y, const char *text)
{
  return ortho_draft_entity (self, "TEXT", "10=%.17g,%.17g 40=1 1='%s'", x, y, text);
}

OrthoHandle
ortho_draft_insert (OrthoDraft *self, const char *block, double x, double y, double x_scale,
                    double y_scale, double angle)
{
  return ortho_draft_entity (self, "INSERT", "2=%s 10=%.17g,%.17g 41=%.17g 42=%.17g 50=%.17g",
                             block, x, y, x_scale, y_scale, angle);
}

void
ortho_draft_block (OrthoDraft *self, const char *name)
{
  if (self->in_block)
    g_string_append (self->text, "\nENDBLK");
  self->in_block = name != NULL;
  if (name)
    g_string_append_printf (self->text, "\nBLOCK 2=%s 10=0,0", name);
}

void
ortho_draft_viewport (OrthoDraft *self)
{
  ortho_draft_entity (self, "VIEWPORT",
                      "67=1 10=150,100 40=400 41=300 68=1 69=1 12=150 22=100 45=300");
  ortho_draft_entity (self, "VIEWPORT",
                      "67=1 10=150,100 40=200 41=100 68=2 69=2 12=0 22=0 45=1000");
}

void
ortho_draft_load (OrthoDraft *self)
{
  self->scene = ortho_test_scene (self->text->str);
  self->visibility = ortho_visibility_new (self->scene, NULL);
  self->model = self->scene->sheets;
}

void
ortho_draft_hide (OrthoDraft *self, const char *layer)
{
  g_autoptr (OrthoVisibility) before = self->visibility;
  g_autofree bool *chosen = g_new0 (bool, self->scene->layers->len);

  chosen[((const OrthoRecord *) ortho_drawing_find (self->scene->drawing, ORTHO_TABLE_LAYERS,
                                                    layer))
             ->index] = true;
  self->visibility = ortho_layers_show (before, chosen, false);
}
