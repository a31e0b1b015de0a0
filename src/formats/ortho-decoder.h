/* ortho-decoder.h: the bytes of a drawing's strings to UTF-8, with \U+ and \M+ escapes resolved.
 * What does not convert becomes U+FFFD. A decoder belongs to one thread at a time. */
#pragma once

#include "ortho-report.h"

typedef struct OrthoDecoder OrthoDecoder;

/* iconv's name for a code page as DXF names it, such as "ANSI_1252", or as DWG numbers it.
 * One that is not known is taken for Windows-1252. */
const char *ortho_code_page_from_name (const char *name);
const char *ortho_code_page_from_number (guint number);
bool ortho_code_page_is_double_byte (const char *encoding);

/* Fails with ORTHO_READ_ERROR_ENCODING if iconv does not know @encoding. */
bool ortho_encoding_check (const char *encoding, GError **error);

/* Fails likewise. Each string that does not
 * convert is counted in @report. */
OrthoDecoder *ortho_decoder_new (const char *encoding, OrthoReport *report, GError **error);
void ortho_decoder_free (OrthoDecoder *self);

/* The result is valid until the next call. The input ends at @length or at a zero. */
const GString *ortho_decoder_convert (OrthoDecoder *self, const char *bytes, gsize length);

/* The same for @count little-endian UTF-16 units, which need not be aligned. */
const GString *ortho_decoder_convert_utf16 (OrthoDecoder *self, const void *units, gsize count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrthoDecoder, ortho_decoder_free)
