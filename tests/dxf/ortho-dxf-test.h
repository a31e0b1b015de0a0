/* ortho-dxf-test.h: what the tests of the DXF reader share. */
#pragma once

#include "ortho-test.h"

static inline OrthoDrawing *
read_data (const void *data, gsize size, const char *encoding, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  return ortho_read_bytes (bytes, encoding, NULL, error);
}

static inline OrthoDrawing *
read_text (const char *text)
{
  g_autoptr (GError) error = NULL;
  OrthoDrawing *drawing = read_data (text, strlen (text), NULL, &error);

  g_assert_no_error (error);
  return drawing;
}

static inline gconstpointer
entity_at (const OrthoDrawing *drawing, guint index, OrthoEntityType type)
{
  g_assert_cmpuint (index, <, drawing->model_space->n_entities);
  g_assert_cmpint (drawing->model_space->entities[index]->type, ==, type);
  return drawing->model_space->entities[index];
}

/* All remarks of @kind, a line for each. */
static inline char *
list_remarks (const OrthoDrawing *drawing, OrthoRemarkKind kind)
{
  g_autoptr (GArray) remarks = ortho_report_list (drawing->report);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < remarks->len; i++)
    if (g_array_index (remarks, OrthoRemark, i).kind == kind)
      g_string_append_printf (text, "%s\n", g_array_index (remarks, OrthoRemark, i).message);
  return g_string_free (text, FALSE);
}
