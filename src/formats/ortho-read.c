#include "ortho-read.h"

#include "ortho-dwg.h"
#include "ortho-dxf.h"

#include <glib/gi18n-lib.h>

/* A DWG has to be in memory whole. */
#define MAX_DWG_SIZE ((guint64) 2 << 30)

G_DEFINE_QUARK (ortho - read - error - quark, ortho_read_error)

static bool
check_head (const guint8 *head, gsize size, GError **error)
{
  g_autofree char *type = NULL, *description = NULL;

  if (size == 0)
    {
      g_set_error_literal (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_NOT_A_DRAWING,
                           _ ("The file is empty"));
      return false;
    }
  if (ortho_dxf_recognise (head, size) || ortho_dwg_recognise (head, size))
    return true;

  type = g_content_type_guess (NULL, head, size, NULL);
  description = g_content_type_get_description (type);
  if (g_content_type_is_unknown (type))
    g_set_error_literal (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_NOT_A_DRAWING,
                         _ ("This is not a DXF or DWG drawing"));
  else
    g_set_error (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_NOT_A_DRAWING,
                 _ ("This is not a DXF or DWG drawing; its content is of the kind “%s”"),
                 description);
  return false;
}

static OrthoDrawing *
read_source (const OrthoSource *source, const char *encoding, OrthoJob *job, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  guint8 head[256];
  gssize size = ortho_source_read (source, 0, head, sizeof head);

  if (!ortho_dwg_recognise (head, MAX (size, 0)))
    return ortho_dxf_read (source, encoding, job, error);
  bytes = ortho_source_read_all (source, MAX_DWG_SIZE, error);
  return bytes ? ortho_dwg_read (bytes, encoding, job, error) : NULL;
}

OrthoDrawing *
ortho_read_file (GFile *file, const char *encoding, OrthoJob *job, GError **error)
{
  g_auto (OrthoSource) source = ORTHO_SOURCE_NONE;

  if (!ortho_source_open_file (&source, file, check_head, job, error))
    return NULL;
  return read_source (&source, encoding, job, error);
}

OrthoDrawing *
ortho_read_bytes (GBytes *bytes, const char *encoding, OrthoJob *job, GError **error)
{
  g_auto (OrthoSource) source = ORTHO_SOURCE_NONE;

  if (!ortho_source_open_bytes (&source, bytes, check_head, error))
    return NULL;
  return read_source (&source, encoding, job, error);
}
