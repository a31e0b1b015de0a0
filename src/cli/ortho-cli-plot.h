/* ortho-cli-plot.h: the options for pictures and paper, which `export` and `diff` share. */
#pragma once

#include "ortho-cli.h"
#include "ortho-export.h"

#include <glib/gi18n-lib.h>

/* As they were typed. */
typedef struct
{
  char *output, *layout, *size, *window, *rotate, *background, *paper, *scale, *orientation, *dpi,
      *renderer;
  char **layers, **hidden_layers;
  gboolean monochrome, grey, grid, no_text, no_lineweights, no_linetypes, all_layouts;
} OrthoCliPlotWords;

extern OrthoCliPlotWords ortho_cli_plot_words;

#define ORTHO_CLI_PLOT_OPTION(name, kind, field, help, value)                                      \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_##kind, &ortho_cli_plot_words.field, help, value                      \
  }

/* clang-format off */
#define ORTHO_CLI_PLOT_OPTIONS                                                                     \
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &ortho_cli_plot_words.output,                         \
    N_ ("Write this PNG, PDF or SVG file"), N_ ("FILE") },                                         \
  ORTHO_CLI_PLOT_OPTION ("layout", STRING, layout, N_ ("Only this sheet"), N_ ("NAME")),           \
  ORTHO_CLI_PLOT_OPTION ("all-layouts", NONE, all_layouts,                                         \
                         N_ ("Write every sheet that is not blank"), NULL),                        \
  ORTHO_CLI_PLOT_OPTION ("layer", STRING_ARRAY, layers, N_ ("Only these layers"), N_ ("GLOB")),    \
  ORTHO_CLI_PLOT_OPTION ("hide-layer", STRING_ARRAY, hidden_layers,                                \
                         N_ ("Leave these layers out"), N_ ("GLOB")),                              \
  ORTHO_CLI_PLOT_OPTION ("window", STRING, window,                                                 \
                         N_ ("Show this part of the drawing"), "X0,Y0,X1,Y1"),                     \
  ORTHO_CLI_PLOT_OPTION ("rotate", STRING, rotate,                                                 \
                         N_ ("Turn the picture counter-clockwise"), N_ ("DEGREES")),               \
  ORTHO_CLI_PLOT_OPTION ("size", STRING, size, N_ ("A picture of so many pixels"), N_ ("WxH")),    \
  ORTHO_CLI_PLOT_OPTION ("paper", STRING, paper,                                                   \
                         N_ ("On this paper, such as A3, Letter or 600x900"), N_ ("PAPER")),       \
  ORTHO_CLI_PLOT_OPTION ("scale", STRING, scale,                                                   \
                         N_ ("At this scale, such as 1:100, or “fit”"), N_ ("SCALE")),             \
  ORTHO_CLI_PLOT_OPTION ("orientation", STRING, orientation,                                       \
                         N_ ("Which way up the paper is"), "portrait|landscape"),                  \
  ORTHO_CLI_PLOT_OPTION ("dpi", STRING, dpi,                                                       \
                         N_ ("The resolution of a PNG on paper"), N_ ("NUMBER")),                  \
  ORTHO_CLI_PLOT_OPTION ("background", STRING, background,                                         \
                         N_ ("The colour of the background"), "white|black"),                      \
  ORTHO_CLI_PLOT_OPTION ("grid", NONE, grid, N_ ("Draw the grid"), NULL),                          \
  ORTHO_CLI_PLOT_OPTION ("no-text", NONE, no_text, N_ ("Draw no text"), NULL),                     \
  ORTHO_CLI_PLOT_OPTION ("no-lineweights", NONE, no_lineweights,                                   \
                         N_ ("Draw every line thin"), NULL),                                       \
  ORTHO_CLI_PLOT_OPTION ("no-linetypes", NONE, no_linetypes, N_ ("Draw every line solid"), NULL),  \
  ORTHO_CLI_PLOT_OPTION ("renderer", STRING, renderer,                                             \
                         N_ ("Draw a PNG with cairo, or as the window does"), "cairo|gl")
/* clang-format on */

/* What they mean. */
typedef struct
{
  OrthoPrintStyle style;
  OrthoPlotSetup setup; /* its window is unset */
  OrthoBox window;      /* or empty */
  OrthoPoint size;
  bool on_paper;
  OrthoExportOptions export;
} OrthoCliPlot;

/* @format is a format's name, or a file name that ends in one. Prints the error if it fails. */
bool ortho_cli_plot_init (OrthoCliPlot *self, const char *format);

/* The file's layers, narrowed by --layer and --hide-layer. */
OrthoVisibility *ortho_cli_plot_choose_layers (OrthoScene *scene);

/* @inputs are the NULL-terminated paths of all drawings, and @source that of @subject's. Prints
 * the error if it fails. */
bool ortho_cli_plot_write (const OrthoCliPlot *self, const OrthoCli *cli, OrthoPrintSubject subject,
                           const char *source, const char *target, char *const *inputs);

/* Reads finite numbers with one of @dividers between them. Returns how many, or 0 if there is
 * anything else or more than @room. */
guint ortho_cli_parse_numbers (const char *text, const char *dividers, double *numbers, guint room);
