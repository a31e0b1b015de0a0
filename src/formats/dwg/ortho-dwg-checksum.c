#include "ortho-dwg-checksum.h"

#define CRC_POLYNOMIAL 0xa001
#define CRC_SEED 0xc0c1

/* Adler's modulus. Bytes are summed in rows, as many at a time as 16 bits allow. */
#define SUM_MODULUS 0xfff1
#define COLUMNS 16
#define MAX_ROWS 256

/* Row n holds the CRC of each byte followed by n zeros, so that a step takes eight bytes. */
static guint16 crc_table[8][256];

static void
fill_crc_table (void)
{
  for (guint byte = 0; byte < 256; byte++)
    {
      guint crc = byte;

      for (guint row = 0; row < 8; row++)
        {
          for (guint bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
          crc_table[row][byte] = crc;
        }
    }
}

guint16
ortho_dwg_crc (const guint8 *bytes, gsize size)
{
  static gsize filled;
  guint crc = CRC_SEED;

  if (g_once_init_enter (&filled))
    {
      fill_crc_table ();
      g_once_init_leave (&filled, 1);
    }

  for (; size >= 8; size -= 8, bytes += 8)
    crc = crc_table[7][bytes[0] ^ (crc & 0xff)] ^ crc_table[6][bytes[1] ^ crc >> 8]
          ^ crc_table[5][bytes[2]] ^ crc_table[4][bytes[3]] ^ crc_table[3][bytes[4]]
          ^ crc_table[2][bytes[5]] ^ crc_table[1][bytes[6]] ^ crc_table[0][bytes[7]];
  for (; size > 0; size--)
    crc = crc >> 8 ^ crc_table[0][(crc ^ *bytes++) & 0xff];
  return crc;
}

/* Adler's sum, of the bytes in the order that their positions take when XORed with @shuffle.
 * Its high half weighs each byte by its distance from the end. Summing each column by itself lets
 * the compiler use vectors. */
static guint32
add_bytes (guint32 seed, const guint8 *bytes, gsize size, guint shuffle)
{
  guint64 low = seed & 0xffff, high = seed >> 16;

  while (size >= COLUMNS)
    {
      gsize rows = MIN (size / COLUMNS, MAX_ROWS);
      guint16 sums[COLUMNS] = { 0 };
      guint32 sums_of_sums[COLUMNS] = { 0 };

      for (gsize row = 0; row < rows; row++, bytes += COLUMNS)
        {
#pragma GCC unroll 1
          for (guint i = 0; i < COLUMNS; i++)
            sums_of_sums[i] += sums[i] += bytes[i];
        }

      high += low * rows * COLUMNS;
      for (guint i = 0; i < COLUMNS; i++)
        {
          low += sums[i];
          high += COLUMNS * sums_of_sums[i] - (i ^ shuffle) * sums[i];
        }
      low %= SUM_MODULUS;
      high %= SUM_MODULUS;
      size -= rows * COLUMNS;
    }

  for (gsize i = 0; i < size; i++)
    {
      low += bytes[i ^ shuffle];
      high += low;
    }
  return high % SUM_MODULUS << 16 | low % SUM_MODULUS;
}

guint32
ortho_dwg_page_sum (guint32 seed, const guint8 *bytes, gsize size)
{
  return add_bytes (seed, bytes, size, 0);
}

/* Pairs of bytes count backwards within each group of eight, then within one of four. */
guint32
ortho_dwg_page_sum_2007 (const guint8 *bytes, gsize size)
{
  gsize eights = size & ~(gsize) 7, four = size & 4;
  guint32 sum = (guint32) size * 0x343fd + 0x269ec3;

  sum = add_bytes (sum, bytes, eights, 6);
  sum = add_bytes (sum, bytes + eights, four, 2);
  return add_bytes (sum, bytes + eights + four, size & 3, 0);
}
