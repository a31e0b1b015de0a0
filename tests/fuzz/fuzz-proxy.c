/* fuzz-proxy.c: proxy graphics. It needs no seeds: it inserts commands with plausible numbers. */
#include "ortho-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (OrthoDrawing) drawing = ortho_drawing_new ();
  OrthoTraits traits = ortho_drawing_default_traits (drawing);
  OrthoOther other = { { &traits, 1, ORTHO_ENTITY_OTHER }, "PROXY", data, size, ORTHO_BOX_EMPTY };

  drawing->model_space->entities = (const OrthoEntity *[]){ &other.entity };
  drawing->model_space->n_entities = 1;
  ortho_fuzz_show (drawing);
  return 0;
}

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  guint32 head[] = { 0, g_rand_int_range (random, 1, 46), g_rand_int_range (random, 0, 6) };
  double numbers[24];
  gsize head_size = g_rand_boolean (random) ? 12 : 8;

  head[0] = head_size + sizeof numbers;
  if (size < 8 || size + head[0] > max_size || g_rand_int_range (random, 0, 5) > 0)
    return LLVMFuzzerMutate (data, size, max_size);

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = g_rand_int_range (random, -2, 6);
  memmove (data + 8 + head[0], data + 8, size - 8);
  memcpy (data + 8, head, head_size);
  memcpy (data + 8 + head_size, numbers, sizeof numbers);
  return size + head[0];
}
