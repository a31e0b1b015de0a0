/* ortho-details.h: what exactly changed between an old entity and a new one. */
#pragma once

#include "ortho-survey.h"

/* Whether @new is @old moved by *@shift, which is then set. */
bool ortho_parts_are_congruent (const OrthoSurvey surveys[ORTHO_N_SIDES], const OrthoPart *old,
                                const OrthoPart *new, OrthoPoint *shift);

/* Either part may be NULL. What the scenes do not already hold goes into @arena. */
OrthoChange ortho_change_between (const OrthoSurvey surveys[ORTHO_N_SIDES], const OrthoPart *old,
                                  const OrthoPart *new, OrthoArena *arena);
