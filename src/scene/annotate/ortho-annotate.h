/* ortho-annotate.h: the builders of entities that hold text. Each takes its entity apart from
 * the builder's, so that a reference can add its attributes and proxy graphics their text. */
#pragma once

#include "ortho-builder.h"

void ortho_build_text (OrthoBuilder *builder, const OrthoText *text);
void ortho_build_mtext (OrthoBuilder *builder, const OrthoMText *mtext);
void ortho_build_shape (OrthoBuilder *builder, const OrthoShape *shape);

/* An ATTRIB, or an ATTDEF. In a block (@in_block) only a constant ATTDEF shows, with its value;
 * elsewhere an ATTDEF shows its tag. */
void ortho_build_attribute (OrthoBuilder *builder, const OrthoAttribute *attribute, bool in_block);

/* From its stored block if it has one, else from its points and style. */
void ortho_build_dimension (OrthoBuilder *builder, const OrthoDimension *dimension);
void ortho_build_leader (OrthoBuilder *builder, const OrthoLeader *leader);
void ortho_build_multileader (OrthoBuilder *builder, const OrthoMultiLeader *leader);
void ortho_build_tolerance (OrthoBuilder *builder, const OrthoTolerance *tolerance);

/* @linetype with its texts and shapes laid out, allocated from @arena. */
OrthoDashes ortho_build_dashes (const OrthoLinetype *linetype, OrthoFonts *fonts,
                                OrthoReport *report, OrthoArena *arena);
