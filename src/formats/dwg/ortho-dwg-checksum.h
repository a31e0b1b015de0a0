/* ortho-dwg-checksum.h: the sums that guard the parts of a DWG file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Follows each object, each block of the object map, the variables and the classes. */
guint16 ortho_dwg_crc (const guint8 *bytes, gsize size);

/* Of a page in the container of 2004, 2010 and later. */
guint32 ortho_dwg_page_sum (guint32 seed, const guint8 *bytes, gsize size);

/* Of an unpacked page in the container of 2007. */
guint32 ortho_dwg_page_sum_2007 (const guint8 *bytes, gsize size);

/* A fuzzer cannot mend the sums of what it changes, so its builds take any. */
static inline bool
ortho_dwg_sums_agree (guint32 stored, guint32 computed)
{
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  return true;
#else
  return stored == computed;
#endif
}
