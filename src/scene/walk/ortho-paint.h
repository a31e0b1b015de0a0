/* ortho-paint.h: turns what a walk finds into calls to a sink. Colours, dashes, hatch lines,
 * glyphs and level of detail are decided here, once for every renderer. */
#pragma once

#include "ortho-sink.h"
#include "ortho-walk.h"

typedef enum
{
  ORTHO_INK_COLOR,
  ORTHO_INK_GREY,
  ORTHO_INK_MONOCHROME, /* black on a light background and white on a dark one */
} OrthoInk;

/* May give a primitive another colour, or hide it by returning 0. Called from any thread. */
typedef OrthoRgba (*OrthoTintFunc) (const OrthoPlacement *placement,
                                    const OrthoPrimitive *primitive, OrthoRgba color,
                                    gpointer data);

typedef struct OrthoFrame OrthoFrame;

/* How a drawing is shown. A plain value that borrows what it points to. */
typedef struct OrthoLook
{
  const OrthoVisibility *visibility;
  OrthoRgba background; /* of model space, or of a sheet's paper */
  OrthoRgba desk;       /* around a sheet's paper; 0 to show no paper, only the background */
  OrthoInk ink;
  double hairline;      /* pixels: the thinnest line, and the measure of what is too small to see */
  double pixels_per_mm; /* of lineweights; 0 draws every line as a hairline */
  bool no_text, no_linetypes;
  OrthoTintFunc tint; /* or NULL */
  gpointer tint_data;

  /* Called after a sheet is painted, from any thread. Or NULL. */
  void (*paint_over) (const struct OrthoLook *look, const OrthoFrame *frame, OrthoSink *sink);
} OrthoLook;

struct OrthoFrame
{
  OrthoTransform transform; /* from the sheet's coordinates to pixels */
  OrthoBox window;          /* the pixels to paint */
  double view_height;       /* pixels, of the whole view: point symbols may be a share of it */
  const gint *cancelled;    /* atomic; painting ends soon after it is set. Or NULL */
};

/* The background, and a sheet's paper. @sheet may be NULL. */
void ortho_paint_backdrop (const OrthoLook *look, const OrthoSheet *sheet, const OrthoFrame *frame,
                           OrthoSink *sink);
void ortho_paint_sheet (const OrthoLook *look, const OrthoSheet *sheet, const OrthoFrame *frame,
                        OrthoSink *sink);

/* One entity of @group, by its index in the block. The frame's transform starts from the
 * coordinates of @group. */
void ortho_paint_entity (const OrthoLook *look, const OrthoGroup *group, guint entity,
                         const OrthoFrame *frame, OrthoSink *sink);

/* Text that is no part of a drawing. */
void ortho_paint_run (const OrthoLook *look, const OrthoTextRun *run, const OrthoPen *pen,
                      const OrthoFrame *frame, OrthoSink *sink);

/* The colour of a fill with @look: @color in its ink. */
OrthoRgba ortho_look_fill_color (const OrthoLook *look, OrthoColor color);

/* The same for lines and text, which must also be legible on the background. */
OrthoRgba ortho_look_color (const OrthoLook *look, OrthoColor color);
bool ortho_look_is_dark (const OrthoLook *look);
