/* ortho-painter.h: what the painting of each kind of primitive shares. Lengths are pixels. */
#pragma once

#include "ortho-dasher.h"
#include "ortho-paint.h"

/* How far a chord may stray from its curve, in hairlines. */
#define ORTHO_PAINT_TOLERANCE 0.1

typedef struct
{
  const OrthoLook *look;
  const OrthoFrame *frame;
  const OrthoScene *scene;
  OrthoStretches *stretches;
  OrthoSink *sink;
  OrthoBox window; /* the frame's, with room for the widest pen */
  OrthoBox guard;  /* what reaches outside this is cut down to the window */
  double stretch;  /* of the frame's transform */

  OrthoOutline outline, spare, chords; /* for the code of one primitive */
  OrthoOutline cut[2];                 /* for the functions below */
  GArray *crossings, *line_starts;

  struct
  {
    OrthoColor color;
    OrthoRgba rgba; /* 0 while unused */
  } colors[256];
} OrthoPainter;

static inline OrthoFlattener
ortho_painter_flattener (const OrthoPainter *self, const OrthoTransform *transform)
{
  return (OrthoFlattener){ *transform, ORTHO_PAINT_TOLERANCE * self->look->hairline, self->window,
                           self->stretches };
}

/* @color with its alpha multiplied by @factor, from 0 to 1. */
static inline OrthoRgba
ortho_rgba_fade (OrthoRgba color, double factor)
{
  return (color & 0xffffff) | (guint32) ((color >> 24) * factor + 0.5) << 24;
}

/* ortho-painter.c: hands geometry of any size to the sink. */
void ortho_painter_stroke (OrthoPainter *self, const OrthoPoint *points, guint count,
                           const OrthoPen *pen);
void ortho_painter_stroke_curve (OrthoPainter *self, const OrthoCurve *curve,
                                 const OrthoTransform *transform, const OrthoPen *pen);
void ortho_painter_stroke_rings (OrthoPainter *self, const OrthoOutline *outline,
                                 const OrthoPen *pen);
void ortho_painter_fill (OrthoPainter *self, const OrthoOutline *outline, const OrthoBrush *brush);
void ortho_painter_push_clip (OrthoPainter *self, const OrthoClip *clip,
                              const OrthoTransform *transform);

/* @outline cut down to the window. Valid until the next call of these functions. */
const OrthoOutline *ortho_painter_cut (OrthoPainter *self, const OrthoOutline *outline);

/* Moves level and upright lines onto whole pixels, where they are sharp. */
void ortho_sink_sharpen (const OrthoSink *sink, OrthoPoint *points, guint count,
                         const OrthoPen *pen);

/* One file for each. @dasher is in pixels, or NULL for a continuous line. */
void ortho_paint_dashed (OrthoPainter *self, const OrthoCurve *curve,
                         const OrthoTransform *transform, const OrthoDasher *dasher, bool restart,
                         const OrthoPen *pen);
void ortho_paint_band (OrthoPainter *self, const OrthoBand *band, const OrthoTransform *transform,
                       const OrthoDasher *dasher, bool restart, OrthoRgba color);
void ortho_paint_hatchings (OrthoPainter *self, const OrthoFill *fill,
                            const OrthoTransform *transform, const OrthoPen *pen);
void ortho_paint_text (OrthoPainter *self, const OrthoTextRun *run, const OrthoTransform *transform,
                       const OrthoPen *pen);
