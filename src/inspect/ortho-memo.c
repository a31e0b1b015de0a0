#include "ortho-memo.h"

#include "ortho-csv.h"

#include <glib/gi18n-lib.h>

static const char *const kind_ids[ORTHO_N_MEMO_KINDS] = { "note", "measurement", "view", "layers",
                                                          "units" };
static const char *const state_ids[] = { "shown", "off", "frozen" };

OrthoMemo *
ortho_memo_new (OrthoMemoKind kind, const char *id, const char *text, const OrthoSheet *sheet)
{
  OrthoMemo *self = g_new0 (OrthoMemo, 1);

  self->kind = kind;
  self->id = id ? g_strdup (id) : g_uuid_string_random ();
  self->text = g_utf8_make_valid (text, -1);
  self->sheet = g_strdup (sheet && sheet->layout->block != sheet->group->drawing->model_space
                              ? sheet->layout->name
                              : "");
  return self;
}

OrthoMemo *
ortho_memo_copy (const OrthoMemo *self)
{
  g_autoptr (JsonNode) node = ortho_memo_to_json (self);

  return ortho_memo_from_json (self->id, node);
}

void
ortho_memo_free (OrthoMemo *self)
{
  g_free (self->id);
  g_free (self->text);
  g_free (self->sheet);
  g_free (self->note.likeness);
  ortho_outline_clear (&self->measurement.shape);
  ortho_layer_changes_clear (&self->layers);
  g_free (self);
}

const OrthoSheet *
ortho_memo_get_sheet (const OrthoMemo *self, const OrthoScene *scene)
{
  return *self->sheet ? ortho_scene_find_sheet (scene, self->sheet) : &scene->sheets[0];
}

OrthoUnits
ortho_memo_get_units (const OrthoMemo *self, const OrthoScene *scene, const OrthoUnits *model)
{
  const OrthoSheet *sheet = self->measurement.on_paper ? ortho_memo_get_sheet (self, scene) : NULL;

  return !self->measurement.on_paper ? *model
         : sheet                     ? ortho_units_of_paper (sheet)
                                     : (OrthoUnits){ 0 };
}

/* JSON has no NaN or infinity. */
static double
finite_or_zero (double value)
{
  return isfinite (value) ? value : 0;
}

/* x, y, x, y and so on. */
static JsonArray *
write_points (const OrthoPoint *points, guint count)
{
  JsonArray *array = json_array_sized_new (2 * count);

  for (guint i = 0; i < count; i++)
    {
      json_array_add_double_element (array, finite_or_zero (points[i].x));
      json_array_add_double_element (array, finite_or_zero (points[i].y));
    }
  return array;
}

static void
write_handle (JsonObject *object, const char *name, OrthoHandle handle)
{
  g_autofree char *digits = ortho_format_handle (handle);

  if (handle)
    json_object_set_string_member (object, name, digits);
}

static void
write_note (JsonObject *object, const OrthoAnchor *anchor)
{
  json_object_set_array_member (object, "point", write_points (&anchor->point, 1));
  if (!anchor->entity)
    return;
  write_handle (object, "entity", anchor->entity);
  write_handle (object, "viewport", anchor->viewport);
  json_object_set_string_member (object, "likeness", anchor->likeness);
  json_object_set_array_member (object, "share", write_points (&anchor->share, 1));
}

static void
write_measurement (JsonObject *object, const OrthoMeasurement *measurement)
{
  const OrthoOutline *shape = &measurement->shape;
  JsonArray *rings = json_array_new ();

  for (guint i = 0, start = 0; i < shape->n_rings; start = shape->ends[i++])
    json_array_add_array_element (rings,
                                  write_points (shape->points + start, shape->ends[i] - start));
  json_object_set_string_member (object, "measure", ortho_measure_kind_get_id (measurement->kind));
  json_object_set_boolean_member (object, "on-paper", measurement->on_paper);
  json_object_set_double_member (object, "length", finite_or_zero (measurement->length));
  json_object_set_double_member (object, "area", finite_or_zero (measurement->area));
  json_object_set_double_member (object, "islands", finite_or_zero (measurement->islands));
  json_object_set_double_member (object, "angle", finite_or_zero (measurement->angle));
  json_object_set_array_member (object, "vector", write_points (&measurement->vector, 1));
  json_object_set_array_member (object, "shape", rings);
}

static void
write_layers (JsonObject *object, const OrthoLayerChanges *layers)
{
  for (guint state = 0; state < G_N_ELEMENTS (state_ids); state++)
    {
      JsonArray *names = json_array_new ();

      for (GStrv name = layers->names[state]; name && *name; name++)
        json_array_add_string_element (names, *name);
      json_object_set_array_member (object, state_ids[state], names);
    }
}

JsonNode *
ortho_memo_to_json (const OrthoMemo *self)
{
  g_autoptr (JsonObject) object = json_object_new ();

  json_object_set_string_member (object, "kind", kind_ids[self->kind]);
  json_object_set_string_member (object, "text", self->text);
  json_object_set_string_member (object, "sheet", self->sheet);
  switch (self->kind)
    {
    case ORTHO_MEMO_NOTE:
      write_note (object, &self->note);
      break;
    case ORTHO_MEMO_MEASUREMENT:
      write_measurement (object, &self->measurement);
      break;
    case ORTHO_MEMO_VIEW:
      json_object_set_array_member (object, "center", write_points (&self->view.center, 1));
      json_object_set_double_member (object, "angle", self->view.angle);
      json_object_set_double_member (object, "half-extent", self->view.half_extent);
      break;
    case ORTHO_MEMO_LAYERS:
      write_layers (object, &self->layers);
      break;
    default:
      json_object_set_string_member (object, "unit", ortho_unit_get_symbol (self->units.unit));
      json_object_set_string_member (object, "notation",
                                     ortho_notation_get_id (self->units.notation));
      json_object_set_double_member (object, "calibration", self->units.calibration);
    }
  return json_node_init_object (json_node_alloc (), object);
}

/* Each of these readers gives a harmless value for whatever is missing or of another type. */

static const char *
as_string (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_VALUE (node) && json_node_get_value_type (node) == G_TYPE_STRING
                 && g_utf8_validate (json_node_get_string (node), -1, NULL)
             ? json_node_get_string (node)
             : "";
}

static double
as_number (JsonNode *node)
{
  double value = node && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_double (node) : 0;

  return fabs (value) < ORTHO_FAR * ORTHO_FAR ? value : 0;
}

static guint
count_elements (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_ARRAY (node) ? json_array_get_length (json_node_get_array (node))
                                              : 0;
}

static JsonNode *
get_element (JsonNode *node, guint index)
{
  return index < count_elements (node) ? json_array_get_element (json_node_get_array (node), index)
                                       : NULL;
}

static OrthoPoint
as_point (JsonNode *node, guint index)
{
  return ortho_point (as_number (get_element (node, 2 * index)),
                      as_number (get_element (node, 2 * index + 1)));
}

#define MEMBER(name) json_object_get_member (object, (name))

static bool
read_measurement (JsonObject *object, OrthoMeasurement *measurement)
{
  while (measurement->kind < ORTHO_N_MEASURE_KINDS
         && !g_str_equal (as_string (MEMBER ("measure")),
                          ortho_measure_kind_get_id (measurement->kind)))
    measurement->kind++;
  measurement->on_paper = as_number (MEMBER ("on-paper")) != 0;
  measurement->length = as_number (MEMBER ("length"));
  measurement->area = as_number (MEMBER ("area"));
  measurement->islands = as_number (MEMBER ("islands"));
  measurement->angle = as_number (MEMBER ("angle"));
  measurement->vector = as_point (MEMBER ("vector"), 0);
  for (guint i = 0; i < count_elements (MEMBER ("shape")); i++)
    {
      JsonNode *ring = get_element (MEMBER ("shape"), i);

      for (guint j = 0; j < count_elements (ring) / 2; j++)
        ortho_outline_add (&measurement->shape, as_point (ring, j));
      ortho_outline_end_ring (&measurement->shape);
    }
  return measurement->kind < ORTHO_N_MEASURE_KINDS
         && measurement->shape.n_points >= ortho_measure_kind_count_points (measurement->kind);
}

static void
read_layers (JsonObject *object, OrthoLayerChanges *layers)
{
  for (guint state = 0; state < G_N_ELEMENTS (state_ids); state++)
    {
      JsonNode *names = MEMBER (state_ids[state]);

      layers->names[state] = g_new0 (char *, count_elements (names) + 1);
      for (guint i = 0; i < count_elements (names); i++)
        layers->names[state][i] = g_strdup (as_string (get_element (names, i)));
    }
}

static bool
read_fields (JsonObject *object, OrthoMemo *memo)
{
  switch (memo->kind)
    {
    case ORTHO_MEMO_NOTE:
      memo->note = (OrthoAnchor){ as_point (MEMBER ("point"), 0),
                                  g_ascii_strtoull (as_string (MEMBER ("entity")), NULL, 16),
                                  g_ascii_strtoull (as_string (MEMBER ("viewport")), NULL, 16),
                                  g_strdup (as_string (MEMBER ("likeness"))),
                                  as_point (MEMBER ("share"), 0) };
      return true;
    case ORTHO_MEMO_MEASUREMENT:
      return read_measurement (object, &memo->measurement);
    case ORTHO_MEMO_VIEW:
      memo->view.center = as_point (MEMBER ("center"), 0);
      memo->view.angle = as_number (MEMBER ("angle"));
      memo->view.half_extent = as_number (MEMBER ("half-extent"));
      return memo->view.half_extent > 0;
    case ORTHO_MEMO_LAYERS:
      read_layers (object, &memo->layers);
      return true;
    case ORTHO_MEMO_UNITS:
      if (!ortho_units_from_name (as_string (MEMBER ("unit")), &memo->units, NULL))
        return false;
      memo->units.notation = ortho_notation_from_id (as_string (MEMBER ("notation")));
      memo->units.calibration = as_number (MEMBER ("calibration"));
      return true;
    default:
      return false;
    }
}

OrthoMemo *
ortho_memo_from_json (const char *id, JsonNode *node)
{
  JsonObject *object = JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;

  if (!object)
    return NULL;

  g_autoptr (OrthoMemo) memo = ortho_memo_new (0, id, as_string (MEMBER ("text")), NULL);

  while (memo->kind < ORTHO_N_MEMO_KINDS
         && !g_str_equal (as_string (MEMBER ("kind")), kind_ids[memo->kind]))
    memo->kind++;
  g_free (memo->sheet);
  memo->sheet = g_strdup (as_string (MEMBER ("sheet")));
  return read_fields (object, memo) ? g_steal_pointer (&memo) : NULL;
}

static void
add_csv_row (GString *csv, const OrthoMemo *memo, const char *sheet, const OrthoUnits *units)
{
  const OrthoMeasurement *measurement = &memo->measurement;
  OrthoMeasureKind kind = measurement->kind;
  g_autofree char *value = ortho_measurement_format (measurement, units);
  double factor = ortho_units_get_factor (units);
  bool has_vector = kind == ORTHO_MEASURE_DISTANCE || kind == ORTHO_MEASURE_POINT;
  bool has_angle = kind == ORTHO_MEASURE_DISTANCE || kind == ORTHO_MEASURE_ANGLE;

  ortho_csv_add_text (csv, memo->text);
  ortho_csv_add_text (csv, ortho_measure_kind_get_name (kind));
  ortho_csv_add_text (csv, sheet);
  ortho_csv_add_text (csv, value);
  ortho_csv_add_number (csv, measurement->length > 0 ? measurement->length * factor : NAN);
  ortho_csv_add_number (csv, measurement->area > 0 ? measurement->area * factor * factor : NAN);
  ortho_csv_add_number (csv, has_angle ? measurement->angle / ORTHO_DEGREE : NAN);
  ortho_csv_add_number (csv, has_vector ? measurement->vector.x * factor : NAN);
  ortho_csv_add_number (csv, has_vector ? measurement->vector.y * factor : NAN);
  ortho_csv_add_text (csv, units->unit ? ortho_unit_get_symbol (units->unit) : "");
  ortho_csv_end_row (csv);
}

char *
ortho_memos_to_csv (const GPtrArray *memos, const OrthoScene *scene, const OrthoUnits *units)
{
  GString *csv = ortho_csv_new (_ ("Name"), _ ("Kind"), _ ("Sheet"), _ ("Value"), _ ("Length"),
                                _ ("Area"), _ ("Angle"), "x", "y", _ ("Unit"), NULL);

  for (guint i = 0; i < memos->len; i++)
    {
      const OrthoMemo *memo = memos->pdata[i];
      OrthoUnits own = ortho_memo_get_units (memo, scene, units);

      if (memo->kind == ORTHO_MEMO_MEASUREMENT)
        add_csv_row (csv, memo, *memo->sheet ? memo->sheet : scene->sheets[0].layout->name, &own);
    }
  return g_string_free (csv, FALSE);
}
