#include "ortho-build.h"

#include <glib/gi18n-lib.h>

void
ortho_build_other (OrthoBuilder *builder, const OrthoOther *other)
{
  ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, other->entity.handle,
                    _("%s is not drawn"), other->type_name);
}
