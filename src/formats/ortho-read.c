#include "ortho-read.h"

#include "ortho-dwg.h"
#include "ortho-dxf.h"

#include <glib/gi18n-lib.h>

/* A DWG has to be in memory whole. */
#define MAX_DWG_SIZE ((guint64) 2 << 30)

G_DEFINE_QUARK (ortho - read - error - quark, ortho_read_error)

/* Names what people most often get in place of a drawing. */
static const char *
describe_other_file (const guint8 *head, gsize size)
{
  static const char *const kinds[][2] = {
    { "%PDF", N_ ("This is a PDF document, not a DXF or DWG drawing") },
    { "PK\3\4", N_ ("This is a ZIP archive, not a DXF or DWG drawing; unpack it first") },
    { "\x1f\x8b", N_ ("This is a gzip archive, not a DXF or DWG drawing; unpack it first") },
    { "<", N_ ("This is a web page or other markup, not a DXF or DWG drawing") },
    { "version https:", N_ ("This is a Git LFS pointer, not a DXF or DWG drawing") },
  };

  for (; size > 0 && g_ascii_isspace (*head); size--)
    head++;
  if (size == 0)
    return _ ("The file is empty");
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (size >= strlen (kinds[i][0]) && memcmp (head, kinds[i][0], strlen (kinds[i][0])) == 0)
      return _ (kinds[i][1]);
  return _ ("This is not a DXF or DWG drawing");
}

static bool
check_head (const guint8 *head, gsize size, GError **error)
{
  if (size > 0 && (ortho_dxf_recognise (head, size) || ortho_dwg_recognise (head, size)))
    return true;
  g_set_error_literal (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_NOT_A_DRAWING,
                       describe_other_file (head, size));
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
