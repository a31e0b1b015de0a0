#include "ortho-cli-plot.h"

#include "ortho-paper-sizes.h"

#define DEFAULT_DPI 150

OrthoCliPlotWords ortho_cli_plot_words;

static const OrthoCliPlotWords *const words = &ortho_cli_plot_words;

guint
ortho_cli_parse_numbers (const char *text, const char *dividers, double *numbers, guint room)
{
  g_auto (GStrv) parts = g_strsplit_set (text, dividers, 0);
  guint count = g_strv_length (parts);

  for (guint i = 0; i < count; i++)
    {
      char *end;
      double value = g_ascii_strtod (g_strstrip (parts[i]), &end);

      if (i >= room || end == parts[i] || *end || !(fabs (value) < ORTHO_FAR))
        return 0;
      numbers[i] = value;
    }
  return count;
}

static bool
refuse (GError **error, const char *option, const char *value, const char *wanted)
{
  /* Translators: an option, a phrase such as "a number of degrees", and what was typed. */
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s takes %s, not “%s”"), option,
               wanted, value);
  return false;
}

/* Sets *@is_second, unless @value is NULL. */
static bool
parse_either (const char *option, const char *value, const char *first, const char *second,
              bool *is_second, GError **error)
{
  g_autofree char *both = g_strdup_printf (_ ("%s or %s"), first, second);

  if (!value)
    return true;
  *is_second = g_ascii_strcasecmp (value, second) == 0;
  return *is_second || g_ascii_strcasecmp (value, first) == 0
         || refuse (error, option, value, both);
}

static bool
parse_view (OrthoCliPlot *self, GError **error)
{
  double numbers[4];

  if (words->size)
    {
      if (ortho_cli_parse_numbers (words->size, "xX", numbers, 2) != 2
          || MIN (numbers[0], numbers[1]) < 1)
        return refuse (error, "--size", words->size,
                       _ ("a width and a height in pixels, such as 1920x1080"));
      self->size = ortho_point (round (numbers[0]), round (numbers[1]));
      if (!ortho_export_check_pixels (self->size, 1, error))
        return false;
    }
  if (words->window)
    {
      if (ortho_cli_parse_numbers (words->window, ",", numbers, 4) != 4
          || !(MIN (fabs (numbers[2] - numbers[0]), fabs (numbers[3] - numbers[1]))
               > 1 / ORTHO_FAR))
        return refuse (error, "--window", words->window,
                       _ ("two opposite corners, such as 0,0,420,297"));
      self->window = ortho_box_between (ortho_point (numbers[0], numbers[1]),
                                        ortho_point (numbers[2], numbers[3]));
    }
  if (words->rotate && !ortho_cli_parse_numbers (words->rotate, ",", &self->setup.angle, 1))
    return refuse (error, "--rotate", words->rotate, _ ("a number of degrees"));
  self->setup.angle = fmod (self->setup.angle, 360) * ORTHO_DEGREE;
  return true;
}

static bool
parse_paper (OrthoCliPlot *self, GError **error)
{
  bool wants_paper =
      words->paper || words->scale || words->orientation || words->dpi || words->all_layouts;
  bool landscape = false;
  double dpi = DEFAULT_DPI;

  if (words->size && wants_paper)
    {
      g_set_error_literal (
          error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
          _ ("--size cannot go with --paper, --scale, --orientation, --dpi or --all-layouts"));
      return false;
    }
  if (words->dpi && (!ortho_cli_parse_numbers (words->dpi, ",", &dpi, 1) || dpi < 1))
    return refuse (error, "--dpi", words->dpi, _ ("a number of dots per inch"));
  if (!parse_either ("--orientation", words->orientation, "portrait", "landscape", &landscape,
                     error)
      || (words->paper && !ortho_paper_parse (words->paper, &self->setup.paper, error)))
    return false;
  if (words->orientation)
    self->setup.orientation = landscape ? ORTHO_ORIENTATION_LANDSCAPE : ORTHO_ORIENTATION_PORTRAIT;
  self->on_paper = wants_paper || (!words->size && self->export.format != ORTHO_FORMAT_PNG);
  self->export.pixels_per_mm = self->on_paper ? dpi / 25.4 : ORTHO_PIXELS_PER_MM;
  if (words->scale && g_ascii_strcasecmp (words->scale, "fit") == 0)
    self->setup.scale = ORTHO_SCALE_FIT;
  else if (words->scale)
    return ortho_scale_parse (words->scale, &self->setup.scale, error);
  return true;
}

static bool
parse_words (OrthoCliPlot *self, const char *format, GError **error)
{
  bool black = false;
  const char *conflict = NULL;

  if (!ortho_format_from_name (format, &self->export.format))
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("“%s” names no format; there are png, pdf and svg"), format);
      return false;
    }
  if (!parse_view (self, error) || !parse_paper (self, error)
      || !parse_either ("--background", words->background, "white", "black", &black, error)
      || !parse_either ("--renderer", words->renderer, "cairo", "gl", &self->export.use_gl, error))
    return false;
  self->style = (OrthoPrintStyle){
    .background = black ? 0xff000000 : 0xffffffff,
    .ink = words->monochrome ? ORTHO_INK_MONOCHROME
           : words->grey     ? ORTHO_INK_GREY
                             : ORTHO_INK_COLOR,
    .no_lineweights = words->no_lineweights,
    .no_linetypes = words->no_linetypes,
    .no_text = words->no_text,
    .grid = words->grid,
  };
  if (self->export.use_gl && (self->on_paper || self->export.format != ORTHO_FORMAT_PNG))
    conflict = _ ("--renderer gl draws only a PNG, and not on paper");
  else if (words->all_layouts && (words->layout || words->window))
    conflict = _ ("--all-layouts cannot go with --layout or --window");
  if (conflict)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, conflict);
  return !conflict;
}

bool
ortho_cli_plot_init (OrthoCliPlot *self, const char *format)
{
  g_autoptr (GError) error = NULL;

  *self = (OrthoCliPlot){ .window = ORTHO_BOX_EMPTY };
  if (!parse_words (self, format, &error))
    ortho_cli_complain ("%s", error->message);
  return !error;
}

static bool
matches_any (char *const *globs, const char *name)
{
  g_autofree char *folded = g_utf8_casefold (name, -1);
  bool matches = false;

  for (guint i = 0; globs && globs[i] && !matches; i++)
    {
      g_autofree char *glob = g_utf8_casefold (globs[i], -1);

      matches = g_pattern_match_simple (glob, folded);
    }
  return matches;
}

OrthoVisibility *
ortho_cli_plot_choose_layers (OrthoScene *scene)
{
  g_autoptr (OrthoVisibility) stated = ortho_visibility_new (scene, NULL);

  if (!words->layers && !words->hidden_layers)
    return g_steal_pointer (&stated);

  g_autofree guint8 *states = g_memdup2 (ortho_visibility_get_states (stated), scene->layers->len);

  for (guint i = 0; i < scene->layers->len; i++)
    {
      const char *name = ((const OrthoLayer *) scene->layers->pdata[i])->record.name;

      if (matches_any (words->hidden_layers, name)
          || (words->layers && !matches_any (words->layers, name)))
        states[i] = MAX (states[i], ORTHO_LAYER_OFF);
      else if (words->layers)
        states[i] = ORTHO_LAYER_SHOWN;
    }
  return ortho_visibility_new (scene, states);
}

static bool
add_pages (const OrthoCliPlot *self, const OrthoCli *cli, const OrthoPrintSubject *subject,
           OrthoPrintout *printout, GError **error)
{
  bool has_window = !ortho_box_is_empty (self->window);
  OrthoPlotSetup setup = self->setup;
  OrthoBox turned;

  if (!self->on_paper)
    {
      ortho_printout_add_picture (printout, subject, self->size, has_window ? &self->window : NULL,
                                  setup.angle);
      return true;
    }
  if (has_window)
    {
      OrthoPoint center = ortho_box_center (self->window);
      OrthoTransform turn = ortho_transform_place (ortho_point (0, 0), setup.angle, 1, 1);
      OrthoTransform shift = ortho_transform_place (
          ortho_point_sub (ortho_transform_point (&turn, center), center), 0, 1, 1);

      turned = ortho_transform_box (&shift, self->window);
      setup.window = &turned;
    }

  OrthoUnits units = ortho_cli_get_units (cli, ortho_visibility_get_scene (subject->visibility));

  setup.metres_per_unit = ortho_units_get_metres (&units);
  return ortho_printout_add_plots (printout, subject, &setup, error);
}

/* What somebody who asked for one page would want to know. */
static void
remark_on_pages (const OrthoPrintout *printout, const char *source)
{
  g_autofree char *loss = ortho_printout_describe_loss (printout);
  const OrthoPlot *first = ortho_printout_get_plot (printout, 0);
  g_autofree char *layout = ortho_plot_describe (first);

  if (loss)
    ortho_cli_complain (_ ("%s: warning: %s"), source, loss);
  if (first->columns * first->rows > 1)
    ortho_cli_complain ("%s: %s", source, layout);
}

bool
ortho_cli_plot_write (const OrthoCliPlot *self, const OrthoCli *cli, OrthoPrintSubject subject,
                      const char *source, const char *target, char *const *inputs)
{
  g_autofree char *title = g_filename_display_basename (source);
  g_autoptr (OrthoPrintout) printout = ortho_printout_new (title, &self->style);
  g_autoptr (GFile) file = g_file_new_for_path (target);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;
  OrthoExportOptions options = self->export;

  for (guint i = 0; inputs[i]; i++)
    g_ptr_array_add (files, g_file_new_for_path (inputs[i]));
  options.inputs = files;
  if (words->all_layouts)
    subject.sheet = NULL;
  if (add_pages (self, cli, &subject, printout, &error)
      && ortho_export (printout, file, &options, &error))
    remark_on_pages (printout, source);
  else if (g_error_matches (error, ORTHO_PLOT_ERROR, ORTHO_PLOT_ERROR_NO_UNITS))
    ortho_cli_complain (_ ("%s: %s. Give them with --units"), source, error->message);
  else
    ortho_cli_complain ("%s: %s", source, error->message);
  return !error;
}
