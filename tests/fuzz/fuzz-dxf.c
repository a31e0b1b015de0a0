/* fuzz-dxf.c: text and binary DXF. It needs no seeds: it splices records of the tests' sample into
 * its inputs, gives tags extreme values, and now and then turns a text file into a binary one. */
#include "ortho-fuzz.h"

static const char *const extremes[] = {
  "0",
  "-1",
  "1",
  "2",
  "3",
  "64",
  "256",
  "32767",
  "-32768",
  "2147483647",
  "-2147483648",
  "1e-300",
  "1e-9",
  "1e9",
  "1e20",
  "-1e29",
  "1e308",
  "nan",
  "inf",
  "360",
  "0.001",
  "",
  "Door",
  "Pair",
  "*Model_Space",
  "*Paper_Space",
  "1F",
  "42",
};

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  ortho_fuzz_read (data, size);
  return 0;
}

/* Where the line after the next @marker starts, from a random place on; or the end. */
static gsize
find_after (GRand *random, const GString *text, const char *marker)
{
  const char *found = strstr (text->str + g_rand_int_range (random, 0, text->len + 1), marker);

  return found ? (gsize) (found + 1 - text->str) : text->len;
}

static void
splice_records (GRand *random, GString *text, const GString *sample)
{
  gsize from = find_after (random, sample, "\n  0\n"), to = from;

  for (int count = g_rand_int_range (random, 1, 5); count > 0 && to < sample->len; count--)
    {
      const char *next = strstr (sample->str + to, "\n  0\n");

      to = next ? (gsize) (next + 1 - sample->str) : sample->len;
    }
  g_string_insert_len (text, find_after (random, text, "\n  0\n"), sample->str + from, to - from);
}

/* Every group code below 100 starts with a space. */
static void
change_tag (GRand *random, GString *text)
{
  gsize code = find_after (random, text, "\n ");
  gsize value = MIN (code + strcspn (text->str + code, "\n") + 1, text->len);
  gsize end = value + strcspn (text->str + value, "\n");
  const char *extreme = extremes[g_rand_int_range (random, 0, G_N_ELEMENTS (extremes))];
  g_autofree char *added =
      g_strdup_printf ("%3d\n%s\n", g_rand_int_range (random, 1, 100), extreme);

  switch (g_rand_int_range (random, 0, 5))
    {
    case 0:
      g_string_insert (text, code, added);
      break;
    case 1:
      g_string_erase (text, code, MIN (end + 1, text->len) - code);
      break;
    default:
      g_string_insert (g_string_erase (text, value, end - value), value, extreme);
      break;
    }
}

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, unsigned seed)
{
  static GString *sample;
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new_len ((char *) data, size);
  g_autoptr (GBytes) result = NULL;
  int choice = g_rand_int_range (random, 0, 100);

  if (!sample)
    {
      g_autofree char *file = ortho_test_dxf (ortho_test_sample ());

      sample = g_string_new (file);
    }
  if (choice == 0)
    g_string_assign (text, sample->str);
  else if (choice == 1 || size < 8)
    g_string_assign (text, "  0\nSECTION\n  2\nENTITIES\n  0\nPOINT\n  0\nENDSEC\n  0\nEOF\n");
  else if (choice < 30 || memchr (data, '\0', size))
    return LLVMFuzzerMutate (data, size, max_size);
  else if (choice < 45)
    splice_records (random, text, sample);
  else
    change_tag (random, text);

  result = choice >= 97 ? ortho_test_binary_dxf (text->str, choice == 99)
                        : g_bytes_new (text->str, text->len);
  size = MIN (g_bytes_get_size (result), max_size);
  if (size > 0)
    memcpy (data, g_bytes_get_data (result, NULL), size);
  return size;
}
