/* ortho-dwg-pages.h: from 2004 on, sections are cut into pages that are packed one by one.
 * Each of the two containers lists the pages, and they are unpacked in parallel. */
#pragma once

#include "ortho-dwg-file.h"

typedef struct
{
  OrthoDwgSectionId section;
  guint64 address, stored_size; /* in the file */
  guint64 offset, size;         /* in the section */
  guint32 checksum;
  bool compressed, interleaved;
} OrthoDwgPage;

typedef struct
{
  GArray *pages; /* OrthoDwgPage, in order within each section */
  guint64 sizes[ORTHO_DWG_N_SECTIONS];
  bool encrypted;
} OrthoDwgPageList;

/* A map takes fewer bytes for each page than the page does in the file. */
static inline guint64
ortho_dwg_max_map_size (const OrthoDwgFile *file)
{
  return MIN (file->size, G_MAXINT32) + 0x10000;
}

/* ORTHO_DWG_N_SECTIONS for one that a viewer does not need. */
OrthoDwgSectionId ortho_dwg_section_named (const char *name);

/* False if the container is too damaged to tell. */
bool ortho_dwg_list_pages_2004 (OrthoDwgFile *file, OrthoDwgPageList *list);
bool ortho_dwg_list_pages_2007 (OrthoDwgFile *file, OrthoDwgPageList *list);

/* False if the page is damaged, in which case @target holds what could be saved. */
bool ortho_dwg_read_page_2004 (const OrthoDwgFile *file, const OrthoDwgPage *page, guint8 *target);
bool ortho_dwg_read_page_2007 (const OrthoDwgFile *file, const OrthoDwgPage *page, guint8 *target);

static inline bool
ortho_dwg_file_holds (const OrthoDwgFile *file, guint64 address, guint64 size)
{
  return address <= file->size && size <= file->size - address;
}

/* The little-endian number in @size bytes, at most 8. */
static inline guint64
ortho_dwg_number (const guint8 *bytes, gsize size)
{
  guint64 value = 0;

  memcpy (&value, bytes, size);
  return GUINT64_FROM_LE (value);
}
