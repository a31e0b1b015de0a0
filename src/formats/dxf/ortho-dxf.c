#include "ortho-dxf.h"

#include "ortho-dxf-private.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  SECTION_NONE,
  SECTION_TABLES,
  SECTION_OBJECTS,
  SECTION_OTHER,
  SECTION_UNSEEN, /* holds nothing that shows, such as the preview picture */
} Section;

bool
ortho_dxf_recognise (const guint8 *head, gsize size)
{
  DxfInput input;

  return dxf_input_detect (&input, head, size);
}

static bool
starts_entities (DxfReader *reader, Section section)
{
  const DxfType *type = dxf_record_type (reader);

  if (type->role == DXF_ROLE_SECTION)
    {
      dxf_focus_record (reader);
      return dxf_tag_is (dxf_find (reader, 2), "ENTITIES")
             || dxf_tag_is (dxf_find (reader, 2), "BLOCKS");
    }

  /* Some programs leave the sections, or their names, out. */
  return (section == SECTION_NONE || section == SECTION_OTHER)
         && (type->type != ORTHO_ENTITY_OTHER || type->role == DXF_ROLE_BLOCK);
}

static Section
start_section (DxfReader *reader)
{
  const DxfTag *name = dxf_find (reader, 2);

  if (dxf_tag_is (name, "HEADER"))
    dxf_read_header (reader);
  if (dxf_tag_is (name, "TABLES"))
    return SECTION_TABLES;
  if (dxf_tag_is (name, "OBJECTS"))
    return SECTION_OBJECTS;
  return dxf_tag_is (name, "THUMBNAILIMAGE") || dxf_tag_is (name, "ACDSDATA") ? SECTION_UNSEEN
                                                                              : SECTION_OTHER;
}

/* False if the file is cut short. */
static bool
read_sections (DxfReader *reader)
{
  Section section = SECTION_NONE;

  dxf_next (reader);
  while (reader->has_record)
    {
      DxfRole role = dxf_record_type (reader)->role;

      if (starts_entities (reader, section))
        {
          section = dxf_read_entity_sections (reader) ? SECTION_NONE : SECTION_OTHER;
          continue;
        }
      if (role == DXF_ROLE_END_OF_FILE)
        return true;
      if (role == DXF_ROLE_SECTION)
        section = start_section (reader);
      else if (role == DXF_ROLE_END_OF_SECTION)
        section = SECTION_NONE;
      else if (section == SECTION_OBJECTS)
        dxf_read_object (reader);
      else if (section != SECTION_UNSEEN)
        dxf_read_table_record (reader);
      dxf_next (reader);
    }
  return reader->file->has_entities_section
         && (section == SECTION_NONE || section == SECTION_UNSEEN);
}

static void
keep_one_paper_viewport (const OrthoBlock *block)
{
  bool found = false;

  for (guint i = 0; i < block->n_entities; i++)
    if (block->entities[i]->type == ORTHO_ENTITY_VIEWPORT)
      {
        OrthoViewport *viewport = (OrthoViewport *) block->entities[i];

        viewport->is_paper &= !found;
        found |= viewport->is_paper;
      }
}

static char *
describe_cut (DxfFile *file)
{
  if (file->input.form != DXF_FORM_TEXT)
    return g_strdup (
        _ ("The file is cut short or damaged, and the rest of the drawing is missing"));
  return g_strdup_printf (
      _ ("The file is cut short at line %llu, and the rest of the drawing is missing"),
      (unsigned long long) dxf_input_line_at (&file->input, file->input.source->size - 1));
}

static char *
describe_damage (DxfFile *file)
{
  unsigned long long offset = file->damage.first_offset;

  if (file->input.form != DXF_FORM_TEXT)
    return g_strdup_printf (
        _ ("The file is damaged, first at byte %llu; what cannot be read is left out"), offset);
  return g_strdup_printf (
      _ ("The file is damaged, first at line %llu; what cannot be read is left out"),
      (unsigned long long) dxf_input_line_at (&file->input, offset));
}

static bool
read_file (DxfFile *file, GError **error)
{
  DxfReader *reader = dxf_file_get_reader (file, 0);
  OrthoDrawing *drawing = file->drawing;
  GPtrArray *blocks = drawing->tables[ORTHO_TABLE_BLOCKS];
  bool whole = read_sections (reader);
  g_autofree char *cut = NULL, *damage = NULL;
  const char *encoding = file->encoding ? file->encoding : file->code_page;

  if (dxf_input_failed (&file->input, error))
    return false;
  dxf_damage_add (&file->damage, reader->scanner.damage);
  cut = whole ? NULL : describe_cut (file);
  damage = file->damage.count > 0 ? describe_damage (file) : NULL;
  if ((cut || damage) && file->runs->len == 0)
    {
      g_set_error_literal (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_DAMAGED, cut ? cut : damage);
      return false;
    }
  if (cut)
    ortho_report_add (drawing->report, ORTHO_REMARK_DAMAGED, 0, "%s", cut);
  if (damage)
    ortho_report_add (drawing->report, ORTHO_REMARK_DAMAGED, 0, "%s", damage);

  drawing->header.format = file->input.form == DXF_FORM_TEXT ? "DXF" : "binary DXF";
  drawing->header.encoding = ortho_arena_string (&reader->arena, encoding, strlen (encoding));
  dxf_fill_blocks (reader);
  for (guint i = 0; i < blocks->len; i++)
    if (blocks->pdata[i] != drawing->model_space)
      keep_one_paper_viewport (blocks->pdata[i]);
  ortho_links_finish (file->links);
  return true;
}

OrthoDrawing *
ortho_dxf_read (const OrthoSource *source, const char *encoding, OrthoJob *job, GError **error)
{
  g_autoptr (OrthoDrawing) drawing = ortho_drawing_new ();
  g_autoptr (OrthoLinks) links = ortho_links_new (drawing);
  g_autoptr (GHashTable) blocks_by_handle = g_hash_table_new (ortho_handle_hash, g_int64_equal);
  g_autoptr (GHashTable) defined_blocks = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) sheet_blocks = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (DxfRun));
  g_autofree guint8 *head = g_malloc (ORTHO_SOURCE_HEAD);
  gssize head_size = ortho_source_read (source, 0, head, ORTHO_SOURCE_HEAD);
  DxfFile file = {
    .input = { .source = source, .job = job },
    .drawing = drawing,
    .links = links,
    .default_traits = ortho_drawing_default_traits (drawing),
    .standard_style = ortho_drawing_find (drawing, ORTHO_TABLE_TEXT_STYLES, "Standard"),
    .code_page = ortho_code_page_from_name (""),
    .encoding = encoding,
    .encoding_is_given = encoding != NULL,
    .blocks_by_handle = blocks_by_handle,
    .defined_blocks = defined_blocks,
    .sheet_blocks = sheet_blocks,
    .runs = runs,
  };
  bool done;

  if (encoding && !ortho_encoding_check (encoding, error))
    return NULL;
  if (!dxf_input_detect (&file.input, head, MAX (head_size, 0)))
    {
      g_set_error_literal (error, ORTHO_READ_ERROR, ORTHO_READ_ERROR_DAMAGED,
                           _ ("The file changed while it was being read"));
      return NULL;
    }
  if (!encoding && file.input.marked_utf8)
    file.encoding = "UTF-8";

  g_mutex_init (&file.encoding_lock);
  done = read_file (&file, error);
  g_mutex_clear (&file.encoding_lock);
  for (guint i = 0; i < G_N_ELEMENTS (file.readers); i++)
    g_clear_pointer (&file.readers[i], dxf_reader_free);
  return done ? g_steal_pointer (&drawing) : NULL;
}
