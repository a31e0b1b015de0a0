#include <glib/gi18n-lib.h>

#include "ortho-lettering.h"

static void
skip (OrthoBuilder *builder)
{
  ortho_report_add (builder->report, ORTHO_REMARK_SKIPPED, builder->entity->handle,
                    _("%s is not drawn"), ortho_entity_type_name (builder->entity));
}

void
ortho_build_dimension (OrthoBuilder *builder, const OrthoDimension *dimension)
{
  OrthoSpace own = ortho_space_from_extrusion (builder->traits->extrusion);
  OrthoSpace placement = ORTHO_SPACE_IDENTITY;

  placement.origin = ortho_space_vector (&own, dimension->block_offset);
  if (dimension->block && dimension->block->n_entities > 0)
    ortho_builder_add_block (builder, dimension->block, &placement);
  else
    skip (builder);
}

void
ortho_build_leader (OrthoBuilder *builder, const OrthoLeader *leader)
{
  skip (builder);
}
void
ortho_build_multileader (OrthoBuilder *builder, const OrthoMultiLeader *leader)
{
  skip (builder);
}
void
ortho_build_tolerance (OrthoBuilder *builder, const OrthoTolerance *tolerance)
{
  skip (builder);
}
