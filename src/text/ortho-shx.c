/* ortho-shx.c: a file is an index of shapes, and a shape is a name and a program for a pen. */
#include "ortho-shx.h"

#define MAX_STEPS 8192 /* commands and vertices in one shape, with its subshapes */
#define MAX_DEPTH 8    /* of subshapes */
#define MAX_STACK 16   /* of saved positions */
#define MAX_REACH 1e6  /* from the origin, in units */

typedef enum
{
  KIND_SHAPES,
  KIND_UNIFONT,
  KIND_BIGFONT
} Kind;

/* Past its end it gives zeros, which end every list in the format. */
typedef struct
{
  const guint8 *next, *end;
} Reader;

struct OrthoShx
{
  GBytes *bytes;
  Kind kind;
  GHashTable *shapes;   /* number to Reader */
  GHashTable *names;    /* upper-case name to number */
  const char *encoding; /* of the numbers of a big font */
  double above, below;
  double cell_width; /* of an extended big font */
};

enum
{
  END,
  PEN_DOWN,
  PEN_UP,
  DIVIDE,
  MULTIPLY,
  PUSH,
  POP,
  SUBSHAPE,
  OFFSET,
  OFFSETS,
  OCTANT_ARC,
  FRACTIONAL_ARC,
  BULGE,
  BULGES,
  IF_VERTICAL,
};

typedef struct
{
  const OrthoShx *shx;
  OrthoSketch *sketch;
  OrthoPoint position, scale, stack[MAX_STACK];
  guint n_stacked, steps;
  bool down;
  bool skipping; /* the command at hand is for vertical text: read it, but do nothing */
} Pen;

static guint
read_byte (Reader *reader)
{
  return reader->next < reader->end ? *reader->next++ : 0;
}

static int
read_signed (Reader *reader)
{
  int value = (int) read_byte (reader);

  return value < 128 ? value : value - 256;
}

static guint
read_word (Reader *reader)
{
  guint low = read_byte (reader);

  return low | read_byte (reader) << 8;
}

static guint
read_word_high_first (Reader *reader)
{
  guint high = read_byte (reader);

  return high << 8 | read_byte (reader);
}

static Reader
read_part (Reader *reader, gsize size)
{
  const guint8 *start = reader->next;

  reader->next += MIN (size, (gsize) (reader->end - start));
  return (Reader){ start, reader->next };
}

static void
add_shape (OrthoShx *self, guint number, Reader record)
{
  const guint8 *name = record.next;

  if (record.next == record.end)
    return;
  for (int i = 0; i < 256 && read_byte (&record); i++)
    continue;
  if (self->kind == KIND_SHAPES && record.next - name > 1)
    g_hash_table_insert (self->names, g_ascii_strup ((const char *) name, record.next - name - 1),
                         GUINT_TO_POINTER (number));
  g_hash_table_insert (self->shapes, GUINT_TO_POINTER (number), g_memdup2 (&record, sizeof record));
}

static bool
has_shape (const OrthoShx *self, guint number)
{
  return g_hash_table_contains (self->shapes, GUINT_TO_POINTER (number));
}

static void
read_shapes (OrthoShx *self, Reader file)
{
  read_part (&file, 4); /* the first and last number */

  Reader index = read_part (&file, 4 * (gsize) read_word (&file));

  while (index.next < index.end)
    {
      guint number = read_word (&index);

      add_shape (self, number, read_part (&file, read_word (&index)));
    }
}

static void
read_unifont (OrthoShx *self, Reader file)
{
  read_word (&file); /* the count */
  while (file.next < file.end)
    {
      guint number = read_word (&file);

      add_shape (self, number, read_part (&file, read_word (&file)));
    }
}

/* A big font is numbered in an East Asian code page, which it does not name. But each uses
 * numbers that the others leave free. */
static const char *
big_font_encoding (const OrthoShx *self)
{
  if (has_shape (self, 0xA440) && !has_shape (self, 0x8140))
    return "BIG5";
  if (!has_shape (self, 0xB0A1) && (has_shape (self, 0x889F) || has_shape (self, 0x82A0)))
    return "CP932";
  return has_shape (self, 0xB0A1) && has_shape (self, 0xC8FE) && !has_shape (self, 0xC9A1) ? "CP949"
                                                                                           : "GBK";
}

static void
read_bigfont (OrthoShx *self, Reader file, Reader whole)
{
  read_word (&file); /* the size of an entry in the index */

  guint count = read_word (&file);

  read_part (&file, 4 * (gsize) read_word (&file)); /* the ranges of lead bytes */
  for (guint i = 0; i < count && file.next < file.end; i++)
    {
      guint number = read_word (&file), size = read_word (&file), low = read_word (&file);
      Reader data = whole;

      read_part (&data, low | (gsize) read_word (&file) << 16);
      add_shape (self, number, read_part (&data, size));
    }
  self->encoding = big_font_encoding (self);
}

/* Shape 0 makes the file a font. */
static void
read_metrics (OrthoShx *self)
{
  const Reader *found = g_hash_table_lookup (self->shapes, NULL);
  Reader record = found ? *found : (Reader){ 0 };
  guint above = read_byte (&record);

  self->above = MAX (above, 1);
  self->below = read_byte (&record);
  read_byte (&record); /* whether it can be vertical */

  guint width = read_byte (&record);

  self->cell_width = width ? width : self->above;
}

OrthoShx *
ortho_shx_new (GBytes *bytes)
{
  static const char *const signatures[] = { "AutoCAD-86 shapes 1.", "AutoCAD-86 unifont 1.",
                                            "AutoCAD-86 bigfont 1." };
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  const guint8 *header_end = size >= 32 ? memchr (data, 0x1A, 32) : NULL;

  for (Kind kind = KIND_SHAPES; header_end && kind <= KIND_BIGFONT; kind++)
    if (memcmp (data, signatures[kind], strlen (signatures[kind])) == 0)
      {
        OrthoShx *self = g_new0 (OrthoShx, 1);
        Reader file = { header_end + 1, data + size };

        self->bytes = g_bytes_ref (bytes);
        self->kind = kind;
        self->shapes = g_hash_table_new_full (NULL, NULL, NULL, g_free);
        self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
        if (kind == KIND_SHAPES)
          read_shapes (self, file);
        else if (kind == KIND_UNIFONT)
          read_unifont (self, file);
        else
          read_bigfont (self, file, (Reader){ data, data + size });
        read_metrics (self);
        return self;
      }
  return NULL;
}

void
ortho_shx_free (OrthoShx *self)
{
  if (!self)
    return;
  g_hash_table_unref (self->shapes);
  g_hash_table_unref (self->names);
  g_bytes_unref (self->bytes);
  g_free (self);
}

double
ortho_shx_get_above (const OrthoShx *self)
{
  return self->above;
}

double
ortho_shx_get_below (const OrthoShx *self)
{
  return self->below;
}

static guint
find_double_byte (const OrthoShx *self, gunichar character)
{
  char text[8];
  gsize size = 0;
  g_autofree char *code = g_convert (text, g_unichar_to_utf8 (character, text), self->encoding,
                                     "UTF-8", NULL, &size, NULL);
  guint number = code && size == 2 ? (guint8) code[0] << 8 | (guint8) code[1] : 0;

  return has_shape (self, number) ? number : 0;
}

guint
ortho_shx_find_character (const OrthoShx *self, gunichar character)
{
  /* Fonts older than Unicode have the signs of %%d, %%p and %%c at 256 on, or else at 127 on. */
  int sign = character == 0xB0 ? 0 : character == 0xB1 ? 1 : character == 0xD8 ? 2 : -1;

  if (self->kind == KIND_BIGFONT)
    return find_double_byte (self, character);
  if (self->kind == KIND_SHAPES && sign >= 0 && has_shape (self, 256 + sign))
    return 256 + sign;
  if (self->kind == KIND_SHAPES && sign >= 0 && has_shape (self, 127 + sign))
    return 127 + sign;
  if (has_shape (self, character) && (self->kind == KIND_UNIFONT || character < 256))
    return character;
  return sign == 2 && has_shape (self, 0x2205) ? 0x2205 : 0;
}

guint
ortho_shx_find_name (const OrthoShx *self, const char *name)
{
  g_autofree char *key = g_ascii_strup (name, -1);

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->names, key));
}

static void
move (Pen *pen, double x, double y, double bulge)
{
  OrthoPoint to =
      ortho_point (pen->position.x + x * pen->scale.x, pen->position.y + y * pen->scale.y);

  pen->steps++;
  if (pen->skipping)
    return;
  if (!(fabs (to.x) < MAX_REACH && fabs (to.y) < MAX_REACH))
    {
      pen->steps = MAX_STEPS;
      return;
    }
  if (pen->down)
    ortho_sketch_draw (pen->sketch, pen->position, to,
                       ortho_point_equal (pen->position, to) ? 0 : bulge);
  pen->position = to;
}

/* A length and one of 16 directions, which end on a square. */
static void
run_vector (Pen *pen, guint code)
{
  static const double along[] = { 1, 1, 1, 0.5, 0, -0.5, -1, -1, -1, -1, -1, -0.5, 0, 0.5, 1, 1 };
  guint length = code >> 4;

  move (pen, length * along[code & 15], length * along[(code + 12) & 15], 0);
}

/* False at the (0, 0) that ends a list. */
static bool
run_offset (Pen *pen, Reader *program, bool bulged, bool listed)
{
  int x = read_signed (program), y = read_signed (program);

  if (listed && x == 0 && y == 0)
    return false;
  move (pen, x, y, bulged ? read_signed (program) / 127.0 : 0);
  return pen->steps < MAX_STEPS;
}

/* @octants has the direction, the first octant and their number. The offsets are 256ths of an
 * octant into the first and the last. */
static void
run_arc (Pen *pen, double radius, guint octants, guint start_offset, guint end_offset)
{
  double turn = octants & 0x80 ? -G_PI_4 : G_PI_4;
  double first = (octants >> 4 & 7) * G_PI_4;
  guint count = octants & 7 ? octants & 7 : 8;
  double start = first + turn * start_offset / 256;
  double end = first + turn * (end_offset ? count - 1 + end_offset / 256.0 : count);
  int pieces = fabs (end - start) > G_PI + 1e-9 ? 2 : 1;
  double sweep = (end - start) / pieces;

  for (int i = 0; i < pieces; i++)
    {
      OrthoPoint chord = ortho_point_sub (ortho_point_polar (start + (i + 1) * sweep, radius),
                                          ortho_point_polar (start + i * sweep, radius));

      move (pen, chord.x, chord.y, tan (sweep / 4));
    }
}

static void run_shape (Pen *pen, guint number, guint depth);

/* An extended big font builds its characters from parts, each fitted into a box. */
static void
run_fitted_subshape (Pen *pen, Reader *program, guint depth)
{
  guint number = read_word_high_first (program);
  double x = read_byte (program), y = read_byte (program);
  double width = read_byte (program), height = read_byte (program);
  OrthoPoint position = pen->position, scale = pen->scale;
  bool down = pen->down;

  if (pen->skipping)
    return;
  pen->down = false;
  move (pen, x, y, 0);
  pen->scale =
      ortho_point (scale.x * width / pen->shx->cell_width, scale.y * height / pen->shx->above);
  pen->down = true;
  run_shape (pen, number, depth + 1);
  pen->position = position;
  pen->scale = scale;
  pen->down = down;
}

static void
run_subshape (Pen *pen, Reader *program, guint depth)
{
  guint number = read_byte (program);

  if (pen->shx->kind == KIND_BIGFONT && number == 0)
    {
      run_fitted_subshape (pen, program, depth);
      return;
    }
  if (pen->shx->kind == KIND_UNIFONT)
    {
      /* Compilers differ in the order of the two bytes. */
      number = number << 8 | read_byte (program);
      if (!has_shape (pen->shx, number))
        number = GUINT16_SWAP_LE_BE (number);
    }
  if (!pen->skipping)
    run_shape (pen, number, depth + 1);
}

static void
run_command (Pen *pen, guint command, Reader *program, guint depth)
{
  switch (command)
    {
    case PEN_DOWN:
    case PEN_UP:
      if (!pen->skipping)
        pen->down = command == PEN_DOWN;
      break;
    case DIVIDE:
    case MULTIPLY:
      {
        double factor = read_byte (program);

        if (!pen->skipping && factor > 0)
          pen->scale = ortho_point_scale (pen->scale, command == DIVIDE ? 1 / factor : factor);
        break;
      }
    case PUSH:
      if (!pen->skipping && pen->n_stacked < MAX_STACK)
        pen->stack[pen->n_stacked++] = pen->position;
      break;
    case POP:
      if (!pen->skipping && pen->n_stacked > 0)
        pen->position = pen->stack[--pen->n_stacked];
      break;
    case SUBSHAPE:
      run_subshape (pen, program, depth);
      break;
    case OFFSET:
    case BULGE:
      run_offset (pen, program, command == BULGE, false);
      break;
    case OFFSETS:
    case BULGES:
      while (run_offset (pen, program, command == BULGES, true))
        continue;
      break;
    case OCTANT_ARC:
      {
        guint radius = read_byte (program);

        run_arc (pen, radius, read_byte (program), 0, 0);
        break;
      }
    case FRACTIONAL_ARC:
      {
        guint start = read_byte (program), end = read_byte (program);
        guint radius = read_word_high_first (program);

        run_arc (pen, radius, read_byte (program), start, end);
        break;
      }
    default:
      if (command >= 16)
        run_vector (pen, command);
    }
}

static void
run_shape (Pen *pen, guint number, guint depth)
{
  const Reader *found = g_hash_table_lookup (pen->shx->shapes, GUINT_TO_POINTER (number));

  if (!found || number == 0)
    return;
  if (depth > MAX_DEPTH)
    pen->steps = MAX_STEPS;

  Reader program = *found;

  for (guint command; pen->steps++ < MAX_STEPS && (command = read_byte (&program)) != END;)
    {
      run_command (pen, command, &program, depth);
      pen->skipping = command == IF_VERTICAL;
    }
  pen->skipping = false;
}

bool
ortho_shx_sketch (const OrthoShx *self, guint number, OrthoSketch *sketch)
{
  Pen pen = { .shx = self, .sketch = sketch, .scale = { 1, 1 }, .down = true };

  if (number == 0 || !has_shape (self, number))
    return false;
  run_shape (&pen, number, 0);
  sketch->advance = pen.position.x;
  return pen.steps < MAX_STEPS;
}
