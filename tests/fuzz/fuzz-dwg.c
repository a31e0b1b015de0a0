/* fuzz-dwg.c: DWG of every version. Builds for fuzzing accept any checksum, so that changes reach
 * the decoders. It needs no seeds: now and then it starts again from the tests' sample. */
#include "dwg-writer.h"
#include "ortho-fuzz.h"

#define N_SAMPLES (2 * (ORTHO_DWG_2018 + 1))

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  ortho_fuzz_read (data, size);
  return 0;
}

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned seed)
{
  g_autoptr (DwgWriter) writer = NULL;
  g_autoptr (GBytes) sample = NULL;
  guint choice = seed % (100 * N_SAMPLES);

  /* Whatever makes a file longer moves all that follows away from where its maps point. */
  if (choice >= N_SAMPLES && size > 0x100)
    return LLVMFuzzerMutate (data, size, choice % 8 == 0 ? max_size : size);

  writer = dwg_writer_new (choice % N_SAMPLES / 2);
  writer->packed = choice % 2;
  dwg_writer_add_sample (writer);
  sample = dwg_writer_finish (writer);
  size = MIN (g_bytes_get_size (sample), max_size);
  memcpy (data, g_bytes_get_data (sample, NULL), size);
  return size;
}
