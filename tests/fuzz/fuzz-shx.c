/* fuzz-shx.c: the input is an SHX file, whose shapes are made into glyphs. */
#include "ortho-fuzz.h"
#include "ortho-shx.h"

static void
make_glyph (const OrthoShx *shx, guint number, OrthoArena *arena)
{
  g_auto (OrthoSketch) sketch = { 0 };

  if (!ortho_shx_sketch (shx, number, &sketch))
    return;

  const OrthoGlyph *glyph = ortho_sketch_to_glyph (&sketch, 1 / ortho_shx_get_above (shx), arena);

  g_assert_true (isfinite (glyph->advance));
  for (guint i = 0; i < glyph->n_curves; i++)
    g_assert_true (ortho_curve_is_finite (&glyph->curves[i]));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static const gunichar characters[] = { 'A', 'L', 0xB0, 0xD8, 0x416, 0x4E9C, 0x554A, 0xAC00 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (OrthoShx) shx = ortho_shx_new (bytes);
  g_auto (OrthoArena) arena = { 0 };

  if (!shx)
    return 0;
  for (guint i = 0; i < G_N_ELEMENTS (characters); i++)
    {
      make_glyph (shx, i, &arena);
      make_glyph (shx, ortho_shx_find_character (shx, characters[i]), &arena);
    }
  make_glyph (shx, ortho_shx_find_name (shx, "A"), &arena);
  return 0;
}
