/* ortho-sources.h: the drawings that make up a scene: its own, and its external references. */
#pragma once

#include "ortho-finder.h"
#include "ortho-scene.h"

typedef struct OrthoSource
{
  OrthoDrawing *drawing;
  char *folder; /* a real path, or NULL */

  /* The scene's counterparts of its records, by index. NULL in the scene's own drawing. */
  const OrthoLayer **layers;
  const OrthoLinetype **linetypes;

  GHashTable *references; /* from an OrthoBlock to the source that it shows, where that was read */
  GHashTable *failures;   /* from an OrthoBlock to why the file that was found could not be read */
} OrthoSource;

typedef struct
{
  GPtrArray *all;                /* OrthoSource, the scene's own drawing first */
  GPtrArray *layers, *linetypes; /* the scene's */
  OrthoFinder *finder;
  OrthoArena arena;
} OrthoSources;

/* Reads every reference that can be found, nested ones too. */
OrthoSources *ortho_sources_new (OrthoDrawing *drawing, const OrthoSceneOptions *options,
                                 OrthoReport *report);
void ortho_sources_free (OrthoSources *self);
