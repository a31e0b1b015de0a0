/* The bit codes, checksums and both decompressors. */
#include "dwg-writer.h"
#include "ortho-dwg-checksum.h"
#include "ortho-dwg-unpack.h"

/* A stream of the ones and zeros in @digits. */
static OrthoDwgBits
bits_from (const char *digits)
{
  static guint8 bytes[64 + ORTHO_DWG_SLACK];
  OrthoDwgBits bits = { memset (bytes, 0xff, sizeof bytes) };

  for (; *digits; digits++)
    if (*digits != ' ')
      {
        bytes[bits.end / 8] ^= (*digits == '0') << (7 - bits.end % 8);
        bits.end++;
      }
  return bits;
}

static void
test_integers_take_their_short_forms (void)
{
  OrthoDwgBits in = bits_from ("00 00000001 00000001  10  11  01 00001111 "
                               "00 00000001 00000001 00000000 10000000  10  01 11111111 "
                               "010 00110100 00010010  01 00000100");

  g_assert_cmpuint (ortho_dwg_bs (&in), ==, 257);
  g_assert_cmpuint (ortho_dwg_bs (&in), ==, 0);
  g_assert_cmpuint (ortho_dwg_bs (&in), ==, 256);
  g_assert_cmpuint (ortho_dwg_bs (&in), ==, 15);
  g_assert_cmpuint (ortho_dwg_bl (&in), ==, 0x80000101);
  g_assert_cmpuint (ortho_dwg_bl (&in), ==, 0);
  g_assert_cmpuint (ortho_dwg_bl (&in), ==, 255);
  g_assert_cmpuint (ortho_dwg_bll (&in), ==, 0x1234);
  g_assert_cmpuint (ortho_dwg_ot (&in), ==, 500);
  g_assert_cmpuint (in.at, ==, in.end);
}

static void
test_modular_numbers_run_over_bytes (void)
{
  OrthoDwgBits in = bits_from ("10000010 00100100  10000101 01001011  10000101 01001011 "
                               "00110001 11110100 10001101 00000000");

  g_assert_cmpint (ortho_dwg_mc (&in), ==, 4610);
  g_assert_cmpint (ortho_dwg_mc (&in), ==, -1413);
  g_assert_cmpuint (ortho_dwg_umc (&in), ==, 0x4b * 128 + 5);
  g_assert_cmpuint (ortho_dwg_ms (&in), ==, 4650033);
  g_assert_cmpuint (in.at, ==, in.end);
}

static void
test_handles_may_count_from_their_holder (void)
{
  OrthoDwgBits in = bits_from ("01010010 00000101 11100111  01100000  10000000 "
                               "10100001 00010000  11000001 00010000  01011001");

  g_assert_cmphex (ortho_dwg_h (&in, 0x100), ==, 0x5e7);
  g_assert_cmphex (ortho_dwg_h (&in, 0x100), ==, 0x101);
  g_assert_cmphex (ortho_dwg_h (&in, 0x100), ==, 0xff);
  g_assert_cmphex (ortho_dwg_h (&in, 0x100), ==, 0x110);
  g_assert_cmphex (ortho_dwg_h (&in, 0x100), ==, 0xf0);
  g_assert_cmphex (ortho_dwg_h (&in, 0x100), ==, 0); /* of nine bytes */
  g_assert_true (ortho_dwg_bits_failed (&in));
}

static void
test_doubles_patch_their_default (void)
{
  g_autoptr (GByteArray) bytes =
      dwg_encode (ORTHO_DWG_2000, "bb=0 bb=1 rl=3 bb=2 rs=0x8000 rl=1 dd=-7.5");
  OrthoDwgBits in = ortho_dwg_bits (bytes->data, bytes->len - ORTHO_DWG_SLACK);

  g_assert_cmpfloat (ortho_dwg_dd (&in, 0.1), ==, 0.1);
  g_assert_cmpfloat (ortho_dwg_dd (&in, 0x1.12345ffffffffp0), ==, 0x1.1234500000003p0);
  g_assert_cmpfloat (ortho_dwg_dd (&in, 0x1.12345ffffffffp0), ==, 0x1.1800000000001p0);
  g_assert_cmpfloat (ortho_dwg_dd (&in, 0.1), ==, -7.5);
}

static void
test_numbers_read_back_at_any_bit (void)
{
  for (guint shift = 0; shift < 64; shift++)
    {
      guint32 whole = g_test_rand_int ();
      double real = g_test_rand_double_range (-1e9, 1e9);
      g_autofree char *fields =
          g_strdup_printf ("b*%u=1 bl=%u bd=%.17g,1,0 rd=%.17g", shift, whole, real, real);
      g_autoptr (GByteArray) bytes = dwg_encode (ORTHO_DWG_2000, fields);
      OrthoDwgBits in = ortho_dwg_bits (bytes->data, bytes->len - ORTHO_DWG_SLACK);

      in.at = shift;
      g_assert_cmpuint (ortho_dwg_bl (&in), ==, whole);
      g_assert_cmpfloat (ortho_dwg_bd (&in), ==, real);
      g_assert_cmpfloat (ortho_dwg_bd (&in), ==, 1);
      g_assert_cmpfloat (ortho_dwg_bd (&in), ==, 0);
      g_assert_cmpfloat (ortho_dwg_rd (&in), ==, real);
      g_assert_false (ortho_dwg_bits_failed (&in));
    }
}

static void
test_reading_past_the_end_fails (void)
{
  OrthoDwgBits in = bits_from ("01 0000"), counted = in;

  ortho_dwg_bs (&in);
  g_assert_true (ortho_dwg_bits_failed (&in));
  g_assert_cmpuint (ortho_dwg_rl (&in), ==, 0);
  g_assert_cmpuint (ortho_dwg_bits_left (&in), ==, 0);

  g_assert_cmpuint (ortho_dwg_bits_expect (&counted, 3, 2), ==, 3);
  g_assert_cmpuint (ortho_dwg_bits_expect (&counted, G_MAXUINT64 / 2 + 1, 2), ==, 0);
  g_assert_true (ortho_dwg_bits_failed (&counted));
}

static void
test_checksums_match_known_values (void)
{
  /* CRC-16/ARC of these digits is BB3D, and the seed equals that CRC of the byte 1. */
  const guint8 digits[] = "\xc1\xc0"
                          "123456789";
  const guint8 shuffled[] = { 7, 8, 5, 6, 3, 4, 1, 2, 11, 12, 9, 10, 13 };
  const guint8 plain[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 };

  g_assert_cmphex (ortho_dwg_crc (digits, 11), ==, 0xbb3d);
  g_assert_cmphex (ortho_dwg_page_sum (1, digits + 2, 9), ==, 0x091e01de); /* Adler-32 */
  g_assert_cmphex (ortho_dwg_page_sum_2007 (plain, 13), ==,
                   ortho_dwg_page_sum (13 * 0x343fd + 0x269ec3, shuffled, 13));
}

static void
test_page_sum_is_adlers_at_any_length (void)
{
  static guint8 bytes[20000];
  guint32 low = 1, high = 0;

  for (guint size = 1; size <= sizeof bytes; size++)
    {
      bytes[size - 1] = size < 9000 ? 255 : g_test_rand_int ();
      low = (low + bytes[size - 1]) % 65521;
      high = (high + low) % 65521;
      if (size < 50 || size % 97 == 0)
        g_assert_cmphex (ortho_dwg_page_sum (1, bytes, size), ==, high << 16 | low);
    }
}

typedef struct
{
  GByteArray *(*pack) (const guint8 *bytes, gsize size);
  bool (*unpack) (const guint8 *source, gsize size, guint8 *target, gsize room);
} Codec;

static const Codec codecs[] = {
  { dwg_pack_2004, ortho_dwg_unpack_2004 },
  { dwg_pack_2007, ortho_dwg_unpack_2007 },
};

/* Noise, with copies of earlier stretches of it. */
static guint8 *
make_data (gsize size)
{
  guint8 *data = g_malloc0 (size);

  for (gsize at = 0; at < size;)
    {
      gsize run = g_test_rand_int_range (1, g_test_rand_bit () ? 12 : 400);
      gsize back = at > 0 && g_test_rand_bit () ? g_test_rand_int_range (1, MIN (at, 1000) + 1) : 0;

      for (; run > 0 && at < size; run--, at++)
        data[at] = back ? data[at - back] : g_test_rand_int ();
    }
  return data;
}

static void
test_unpacking_undoes_packing (gconstpointer codec)
{
  const Codec *with = codec;

  for (gsize size = 4; size < 8000; size += size < 70 ? 1 : size / 3)
    {
      g_autofree guint8 *data = make_data (size);
      g_autofree guint8 *target = g_malloc (size);
      g_autoptr (GByteArray) packed = with->pack (data, size);

      g_assert_true (with->unpack (packed->data, packed->len, target, size));
      g_assert_cmpmem (target, size, data, size);
    }
}

static void
test_unpacking_stays_in_bounds (gconstpointer codec)
{
  const Codec *with = codec;
  guint refused = 0;

  for (guint round = 0; round < 2000; round++)
    {
      gsize size = g_test_rand_int_range (1, 200), room = g_test_rand_int_range (1, 500);
      g_autofree guint8 *noise = make_data (size);
      g_autofree guint8 *target = g_malloc0 (room + 1);

      noise[0] &= 0x0f;
      refused += !with->unpack (noise, size, target, room);
      g_assert_cmpuint (target[room], ==, 0);
    }
  g_assert_cmpuint (refused, >, 1000);
}

/* The forms that the tests' own compressors do not use. */
static void
test_2004_repeats_from_far_back (void)
{
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  g_autofree guint8 *target = g_malloc0 (0x9000);

  g_byte_array_append (packed,
                       (const guint8 *) "\x02"
                                        "abcd.\x20",
                       7);
  dwg_append_number (packed, 0, 128); /* 0x8001 more dots in all */
  g_byte_array_append (packed,
                       (const guint8 *) "\x60\x00\x00"
                                        "\x1a\x19\x00!\x11",
                       8);

  g_assert_true (ortho_dwg_unpack_2004 (packed->data, packed->len, target, 0x9000));
  g_assert_cmpstr ((char *) target + 0x8004, ==, "..abcd!");
}

static void
test_2007_repeats_in_every_form (void)
{
  const guint8 packed[] = {
    0x20, 0,    0,    3,    'c', 'b', 'a', /* three literals, backwards */
    0x02, 0x02, 0x00,                      /* 21 bytes from 3 back */
    0xf2, 0x02, 0x00,                      /* the same, as it is written after a repeat */
    0x28, 0x02, 0x00, 0x01, 0,             /* 264 from 3 back */
    0x41, 0x01, '!',                       /* 4 from 2 back, and a literal */
  };
  guint8 target[400] = "";

  g_assert_true (ortho_dwg_unpack_2007 (packed, sizeof packed, target, sizeof target));
  for (guint i = 0; i < 309; i++)
    g_assert_cmpint (target[i], ==, 'a' + i % 3);
  g_assert_cmpstr ((char *) target + 309, ==, "bcbc!");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dwg/bits/integers-take-their-short-forms",
                   test_integers_take_their_short_forms);
  g_test_add_func ("/dwg/bits/modular-numbers-run-over-bytes", test_modular_numbers_run_over_bytes);
  g_test_add_func ("/dwg/bits/handles-may-count-from-their-holder",
                   test_handles_may_count_from_their_holder);
  g_test_add_func ("/dwg/bits/doubles-patch-their-default", test_doubles_patch_their_default);
  g_test_add_func ("/dwg/bits/numbers-read-back-at-any-bit", test_numbers_read_back_at_any_bit);
  g_test_add_func ("/dwg/bits/reading-past-the-end-fails", test_reading_past_the_end_fails);
  g_test_add_func ("/dwg/checksums/page-sum-is-adlers-at-any-length",
                   test_page_sum_is_adlers_at_any_length);
  g_test_add_func ("/dwg/checksums/match-known-values", test_checksums_match_known_values);
  g_test_add_data_func ("/dwg/2004/unpacking-undoes-packing", &codecs[0],
                        test_unpacking_undoes_packing);
  g_test_add_data_func ("/dwg/2007/unpacking-undoes-packing", &codecs[1],
                        test_unpacking_undoes_packing);
  g_test_add_data_func ("/dwg/2004/unpacking-stays-in-bounds", &codecs[0],
                        test_unpacking_stays_in_bounds);
  g_test_add_data_func ("/dwg/2007/unpacking-stays-in-bounds", &codecs[1],
                        test_unpacking_stays_in_bounds);
  g_test_add_func ("/dwg/2004/repeats-from-far-back", test_2004_repeats_from_far_back);
  g_test_add_func ("/dwg/2007/repeats-in-every-form", test_2007_repeats_in_every_form);
  return g_test_run ();
}
