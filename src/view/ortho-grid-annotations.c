/* The steeper family of lines is annotated along the bottom, and the flatter one along the left.
 * In a turned view, a line that misses its edge or finds it taken uses its other end. */
#include "ortho-grid-annotations.h"

#define EDGE_MARGIN 4 /* pixels */
#define CLEARANCE 4
#define MAX_LINES 1000 /* of one family; a very large screen has some tens */

typedef struct
{
  const OrthoCamera *camera;
  OrthoOccupancy *taken;
  OrthoMeasureFunc measure;
  gpointer data;
  GArray *annotations;
  double spacing; /* of the major lines */
  bool is_y, is_steep;
  OrthoPoint direction; /* of the lines, in pixels: down if steep, else to the left */
} Family;

static OrthoPoint
describe (const Family *family, double line, OrthoGridAnnotation *annotation)
{
  double value = line * family->spacing;
  g_autofree char *number = ortho_format_to_step (value, family->spacing);

  /* Once the view is turned, the edge no longer says which coordinate it is. */
  const char *axis = family->camera->angle == 0 ? "" : family->is_y ? "y " : "x ";
  bool negative = number[0] == '-';

  *annotation = (OrthoGridAnnotation){ .value = value, .is_y = family->is_y };
  g_snprintf (annotation->text, sizeof annotation->text, "%s%s%s", axis, negative ? "−" : "",
              number + negative);
  return family->measure (annotation->text, family->data);
}

static bool
lies_on_own_edges (const Family *family, OrthoBox room, OrthoPoint end)
{
  double gap = family->is_steep ? MIN (end.y - room.y0, room.y1 - end.y)
                                : MIN (end.x - room.x0, room.x1 - end.x);

  return gap < 0.01;
}

static void
annotate_line (const Family *family, double line)
{
  const OrthoCamera *camera = family->camera;
  OrthoGridAnnotation annotation;
  OrthoPoint half = ortho_point_scale (describe (family, line, &annotation), 0.5);
  OrthoPoint inset = { half.x + EDGE_MARGIN, half.y + EDGE_MARGIN };
  OrthoBox room = { inset.x, inset.y, camera->viewport.x - inset.x, camera->viewport.y - inset.y };
  OrthoPoint through = ortho_camera_to_pixel (
      camera, family->is_y ? ortho_point (camera->center.x, annotation.value)
                           : ortho_point (annotation.value, camera->center.y));
  double from = -INFINITY, to = INFINITY;

  if (ortho_box_is_empty (room)
      || !ortho_box_clip_line (room, through, family->direction, &from, &to))
    return;

  OrthoPoint ends[] = { ortho_point_step (through, family->direction, to),
                        ortho_point_step (through, family->direction, from) };
  guint first =
      !lies_on_own_edges (family, room, ends[0]) && lies_on_own_edges (family, room, ends[1]);
  bool slanted = family->direction.x != 0 && family->direction.y != 0;

  for (guint i = 0; i < (slanted ? 2 : 1); i++)
    {
      OrthoPoint center = ends[first ^ i];

      annotation.box =
          ortho_box_between (ortho_point_sub (center, half), ortho_point_add (center, half));
      if (ortho_occupancy_is_free (family->taken, ortho_box_grow (annotation.box, CLEARANCE)))
        {
          ortho_occupancy_take (family->taken, annotation.box);
          g_array_append_val (family->annotations, annotation);
          return;
        }
    }
}

/* Numbers too long to stand side by side go on every second line, always the same ones, so that
 * they do not take turns in a pan. */
static double
choose_stride (const Family *family, double first, double last)
{
  OrthoGridAnnotation annotation;

  if (!family->is_steep)
    return 1;

  double width = describe (family, first, &annotation).x;
  double pitch = family->spacing * ortho_camera_scale (family->camera) / family->direction.y;

  width = fmax (width, describe (family, last, &annotation).x);
  return ceil ((width + 2 * CLEARANCE) / pitch);
}

static void
annotate_family (Family *family)
{
  OrthoTransform rotation = ortho_camera_rotation (family->camera);
  OrthoPoint along = family->is_y ? rotation.x_axis : rotation.y_axis;
  OrthoBox visible = ortho_camera_visible_box (family->camera);
  double first = ceil ((family->is_y ? visible.y0 : visible.x0) / family->spacing);
  double last = floor ((family->is_y ? visible.y1 : visible.x1) / family->spacing);

  family->direction = ortho_point (along.x, -along.y);
  if (family->is_steep ? family->direction.y < 0 : family->direction.x > 0)
    family->direction = ortho_point_scale (family->direction, -1);

  double stride = choose_stride (family, first, last);

  for (int i = 0; i < MAX_LINES && i <= last - first; i++)
    if (fmod (first + i, stride) == 0)
      annotate_line (family, first + i);
}

GArray *
ortho_grid_annotate (const OrthoCamera *camera, OrthoOccupancy *taken, OrthoMeasureFunc measure,
                     gpointer data)
{
  OrthoGrid grid = ortho_grid_for_scale (ortho_camera_scale (camera));
  OrthoPoint up = ortho_camera_up (camera);
  Family family = {
    .camera = camera,
    .taken = taken,
    .measure = measure,
    .data = data,
    .annotations = g_array_new (false, false, sizeof (OrthoGridAnnotation)),
    .spacing = grid.spacing * grid.major_every,
    .is_y = fabs (up.x) > fabs (up.y),
    .is_steep = true,
  };

  annotate_family (&family);
  family.is_y = !family.is_y;
  family.is_steep = false;
  annotate_family (&family);
  return family.annotations;
}
