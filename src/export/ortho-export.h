/* ortho-export.h: a printout as PDF, SVG or PNG. */
#pragma once

#include <cairo.h>

#include "ortho-printout.h"

/* A side is as long as cairo takes, and the whole is a gigabyte in memory. */
#define ORTHO_MAX_PICTURE_SIDE 32767
#define ORTHO_MAX_PICTURE_PIXELS 268435456

typedef enum
{
  ORTHO_FORMAT_PDF,
  ORTHO_FORMAT_SVG,
  ORTHO_FORMAT_PNG,
  ORTHO_N_FORMATS,
} OrthoFormat;

typedef struct
{
  OrthoFormat format;
  double pixels_per_mm; /* of a PNG */
  bool use_gl;          /* for a PNG of a picture: the window's renderer in place of cairo */
  GPtrArray *inputs;    /* GFiles that must not be replaced; or NULL */
  OrthoJob *job;
} OrthoExportOptions;

/* A file's @name with @suffix and the format's ending in place of its own. */
char *ortho_format_rename (OrthoFormat format, const char *name, const char *suffix);

/* From an ending in any letter case, or a file name that has one. */
bool ortho_format_from_name (const char *name, OrthoFormat *format);

/* Replaces @target at one stroke, or leaves it as it was. SVG and PNG hold one page, so several
 * go into files with -1, -2 and so on before the ending. Messages name the file. */
bool ortho_export (const OrthoPrintout *printout, GFile *target, const OrthoExportOptions *options,
                   GError **error);

/* Whether a PNG of @paper, in millimetres, is within the limits. */
bool ortho_export_check_pixels (OrthoPoint paper, double pixels_per_mm, GError **error);

/* A new image surface. */
cairo_surface_t *ortho_export_rasterize (const OrthoPrintout *printout, guint page,
                                         double pixels_per_mm, OrthoJob *job, GError **error);

/* As vectors, onto a context whose units are millimetres. */
void ortho_export_draw (const OrthoPrintout *printout, guint page, cairo_t *cr, OrthoJob *job);
