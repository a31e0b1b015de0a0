/* ortho-report.h: everything that is skipped, missing, simplified or substituted, so that
 * nothing is lost in silence. Any thread may add to a report. */
#pragma once

#include "ortho-traits.h"

typedef enum
{
  ORTHO_REMARK_DAMAGED,     /* part of the file cannot be read */
  ORTHO_REMARK_SKIPPED,     /* read, but not drawn */
  ORTHO_REMARK_MISSING,     /* a block, image or reference is not to be found */
  ORTHO_REMARK_SIMPLIFIED,  /* drawn, but not in full */
  ORTHO_REMARK_SUBSTITUTED, /* a font or character stands in for another */
} OrthoRemarkKind;

typedef struct
{
  OrthoRemarkKind kind;
  const char *message; /* translated; plain text, which may quote the drawing */
  guint64 count;
  OrthoHandle handle; /* the lowest among those affected, or 0 */
} OrthoRemark;

typedef struct OrthoReport OrthoReport;

OrthoReport *ortho_report_new (void);
void ortho_report_free (OrthoReport *self);

/* Equal messages become one remark with a count. */
void ortho_report_add (OrthoReport *self, OrthoRemarkKind kind, OrthoHandle handle,
                       const char *format, ...) G_GNUC_PRINTF (4, 5);
void ortho_report_merge (OrthoReport *self, OrthoReport *other);
bool ortho_report_has (OrthoReport *self, OrthoRemarkKind kind);

/* The OrthoRemarks by kind and message. The caller frees the array; the report keeps the messages.
 */
GArray *ortho_report_list (OrthoReport *self);

/* One line with the message, the count and the handle. */
char *ortho_remark_describe (const OrthoRemark *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoReport, ortho_report_free)
