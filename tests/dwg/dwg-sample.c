/* A drawing with one entity of most types, spelled out field by field. */
#include "dwg-writer.h"

#include "ortho-dwg-index.h"

#define RECORD "b=0@-2004 bs=0 b=0@-2004 h=0 "
#define THICKNESS "bd=0@-14 b=1@2000- "
#define EXTRUSION "bd=0,0,1@-14 b=1@2000- "
#define BLOCK(count)                                                                               \
  RECORD "b*4=0 b=0@2000- bl=" #count                                                              \
         "@2004- bd=0,0,0 tv= rc=0@2000- tv=@2000- bl=0@2000- bs=4@2007- b=1@2007- rc=0@2007- "
#define LAYER(flags, color, linetype)                                                              \
  RECORD "b*4=0@-14 bs=" #flags "@2000- cmc=" #color " h=0@2000- h=0@2007- h=" #linetype
#define TEXT(string)                                                                               \
  "bd=0@-14 rc=0xf7@2000- rd=3,4 rd=0,0@-14 " EXTRUSION THICKNESS                                  \
  "bd=0,0.5,2.5,1@-14 rd=0.5,2.5@2000- tv=" string " bs*3=0@-14 h=0x11 "
#define VIEWPORT(center)                                                                           \
  "bd=200,150,0,300,200 bd=0,0,0,0,0,1,0,50,50,0,0,0@2000- rd=" center                             \
  "@2000- rd*6=0@2000- bs=100@2000- bs=5@2007- bl=1,0@2000- h=0x14,0@2000-"

/* Class numbers, as the writer lists them. */
enum
{
  WIPEOUT = 500,
  MULTILEADER,
  WALL,
  DRAW_ORDER,
  CLIP,
  MESH,
};

static void
add_tables (DwgWriter *self)
{
  dwg_writer_object (self, ORTHO_DWG_LAYER, DWG_LAYER_0, 0, "tv=0 " LAYER (0x3f0, 7, 0));
  dwg_writer_object (self, ORTHO_DWG_STYLE, 0x11, 0,
                     "tv=Notes " RECORD "b=0,0 bd=0,0.8,0 rc=0 bd=1 tv=romans.shx tv=");
  dwg_writer_object (self, ORTHO_DWG_APPID, 0x12, 0, "tv=SURVEY " RECORD "rc=0");
  dwg_writer_object (self, ORTHO_DWG_LINETYPE, 0x13, 0,
                     "tv=Gas " RECORD "tv=Gas~line bd=3 rc=65,2 bd=2 bs=0 rd=0,0 bd=1,0 bs=0 h=0 "
                     "bd=-1 bs=0 rd=0.1,0.2 bd=0.5,0 bs=2 h=0x11 "
                     "rc=71@-2004 rc*255=0@-2004 rs=71@2007- rs*255=0@2007-");
  dwg_writer_object (self, ORTHO_DWG_LAYER, 0x14, 0, "tv=Wände " LAYER (0x170, 3, 0x13));
  dwg_writer_object (self, ORTHO_DWG_BLOCK_RECORD, DWG_MODEL_SPACE, 0,
                     "tv=*Model_Space " BLOCK (16) "h=0 h=0x40,0x4f@-2000 "
                                                   "h=0x40,0x41,0x42,0x43,0x44,0x45,0x46,0x47,0x48,"
                                                   "0x49,0x4a,0x4b,0x4c,0x4d,0x4e,0x4f@2004-");
  dwg_writer_object (self, ORTHO_DWG_BLOCK_RECORD, 0x20, 0,
                     "tv=*Paper_Space " BLOCK (2) "h=0,0x30,0x31");
  dwg_writer_object (self, ORTHO_DWG_BLOCK_RECORD, 0x21, 0, "tv=*U " BLOCK (2) "h=0x22,0x23,0x24");
  dwg_writer_entity (self, ORTHO_DWG_BLOCK, 0x22, 0x21, "tv=*U7");
  dwg_writer_entity (self, ORTHO_DWG_CIRCLE, 0x23, 0x21, "bd=0,0,0,5 " THICKNESS EXTRUSION);
  dwg_writer_entity (self, ORTHO_DWG_SOLID, 0x24, 0x21,
                     THICKNESS "bd=0 rd=0,0,1,0,0,1,1,1 " EXTRUSION);
  dwg_writer_object (self, DRAW_ORDER, 0x25, 0, "bl=1 inline-h=0x99 h=0x21,0x23");
}

static void
add_sheet (DwgWriter *self)
{
  dwg_writer_object (
      self, ORTHO_DWG_LAYOUT, 0x2f, 0,
      "tv=, bs=0 bd=5,5,5,5,420,297 tv=A3 bd=0,0 bs=1,0,5 bd*4=0 tv=@-2000 bd=1,1 tv= "
      "bs=16 bd=1,0,0 bs*3=0@2004- h=0@2004- h=0@2007- tv=Plan bs=1,1 bd*3=0 "
      "rd=0,0,420,297 bd*10=0 bs=0 bd*6=0 bl=2@2004- h=0x20,0,0,0 h=0x31,0x30@2004-");

  /* The view of the sheet itself comes second, as Revit writes it. */
  dwg_writer_entity (self, ORTHO_DWG_VIEWPORT, 0x30, 0x20, VIEWPORT ("10,20"));
  dwg_writer_entity (self, ORTHO_DWG_VIEWPORT, 0x31, 0x20,
                     self->version < ORTHO_DWG_2004 ? VIEWPORT ("200,150") : VIEWPORT ("0,0"));
}

/* On a layer, with a colour, a lineweight and extended data of its own. */
static void
add_line (DwgWriter *self)
{
  dwg_writer_raw (self, ORTHO_DWG_LINE, 0x40,
                  "bs=12@-2004 bs=14@2007- inline-h=0x12 rc=0 text=Peg rc=71 rl=42 bs=0 "
                  "b=0 size@-14 bb=2 bl=0 h=0@-2000 b=1@2004- b=0@2013- b=1@-14 b=1@-2000 "
                  "bs=1@-2000 bs=0xa001@2004- bl=0xc2102030,0x02000080@2004- bd=1 h=0x14 "
                  "bb=0,0@2000- bb=0@2007- rc=0@2007- b*3=0@2010- bs=0 rc=11@2000- "
                  "bd=1,2,0,5400000.125,4,0@-14 b=1@2000- rd=1@2000- dd=5400000.125@2000- "
                  "rd=2@2000- dd=4@2000- " THICKNESS EXTRUSION);
}

static const struct
{
  guint type;
  const char *fields;
} entities[] = {
  { ORTHO_DWG_ARC, "bd=1,1,0,2 " THICKNESS EXTRUSION "bd=0,1.5" },
  { ORTHO_DWG_TEXT, TEXT ("Größe~\\U+2300") },
  { ORTHO_DWG_MTEXT, "bd=1,2,0,0,0,1,1,0,0,40 bd=0@2007- bd=2.5 bs=5,1 bd=6,12 tv=One\\PTwo h=0x11 "
                     "bs=1@2000- bd=1.5@2000- b=0@2000- bl=0@2004- b=0@2018-" },
  { ORTHO_DWG_LWPOLYLINE, "bs=528 bl=3,3 rd=0,0 rd=10,0,10,5@-14 dd=10,0,10,5@2000- bd=0,1,0" },
  { ORTHO_DWG_POLYLINE_2D,
    "bs=1,0 bd=0,0 " THICKNESS "bd=0 " EXTRUSION "bl=2@2004- h=0x60,0x61,0" },
  { ORTHO_DWG_INSERT, "bd=5,6,0 bd=2,2,2@-14 bb=2@2000- rd=2@2000- bd=0,0,0,1 b=1 bl=1@2004- "
                      "h=0x21,0x62 h=0x62@-2000 h=0" },
  { ORTHO_DWG_HATCH,
    "bl=0,0@2004- bd=0,0@2004- bl=0@2004- bd=0@2004- bl=0@2004- tv=@2004- "
    "bd=0,0,0,1 tv=LINE b=0,0 bl=1,1,2 rc=1 rd=0,0,4,0 rc=2 rd=2,0 bd=2,0,3.125 b=1 "
    "bl=0 bs=0,1 bd=0,1 b=0 bs=1 bd=0,0,0,0,0.25 bs=2 bd=0.5,-0.25 bl=0" },
  { ORTHO_DWG_SPLINE, "bl=1 bl=0,15@2013- bl=2 b=1,0,0 bd=0,0 bl=6,3 b=1 bd=0,0,0,1,1,1 "
                      "bd=0,0,0,1,1,1,0,0.5,2,0,0,1" },
  { ORTHO_DWG_DIMENSION_LINEAR,
    "rc=0@2010- bd=0,0,1 rd=5,3 bd=0 rc=1 tv= bd=0,0,1,1,1,0 bs=5,1@2000- "
    "bd=1,10@2000- b*3=0@2007- rd=0,0 bd=0,0,0,10,0,0,10,3,0,0,0.25 h=0,0" },
  { ORTHO_DWG_ELLIPSE, "bd=0,0,0,4,0,0,0,0,1,0.5,0,3" },
  { ORTHO_DWG_LEADER,
    "b=0 bs=0,0 bl=2 bd=0,0,0,3,3,0 bd*3=0 bd=0,0,1,1,0,0 bd*3=0 bd*3=0@14- bd=0@-14 "
    "bd=6,12@-2007 b=0,1 h=0x43,0" },
  { WIPEOUT, "bl=0 bd=0,0,0,5,0,0,0,5,0 rd=1,1 bs=7 b=1 rc=50,50,0 b=0@2010- bs=2 bl=3 "
             "rd=-0.5,-0.5,0.5,-0.5,0,0.5" },
  { MULTILEADER,
    "bs=2@2010- bl=1 b=1,1 bd=5,5,0,1,0,0 bl=0,0 bd=2 bl=1,1 bd=1,2,0 bl=0,0 bs=1@2010- "
    "cmc=0@2010- h=0@2010- bl=0@2010- bd=0@2010- h=0@2010- bl=0@2010- bs=0@2010- "
    "bd=1,7,5,0,2.5,3,1 bs=1,1,0,0 b=1 tv=Valve bd=0,0,1 h=0x11 bd=8,6,0,1,0,0,0,0,0,1 "
    "bs=1 cmc=0 bs=1,5 cmc=0 bd=1.5 bl=0 b=0,0 bs=0 b=0 bd=0,0 b=0 bl=0 b=0,0 bd*9=0 b=0 "
    "bs=9,9@2010- h=0 bl=0 bs=1 cmc=2 h=0 bl=-2 b=1,1 bd=2 h=0 bd=3 bs=2 h=0x11 "
    "bs=1,1,1,0 cmc=0 b=1 h=0 cmc=0 bd=1,1,1,0 bs=0 b=0 bl=0@-2007 bl=0 b=0 bs=0,1 bd=1" },
  { MESH, "bs=2 b=0 bl=0,3 bd=0,0,0,1,0,0,0,1,0 bl=4,3,0,1,2 bl=0,0" },
  { WALL, "bl=7" },
};

void
dwg_writer_add_sample (DwgWriter *self)
{
  add_tables (self);
  add_sheet (self);
  add_line (self);
  for (guint i = 0; i < G_N_ELEMENTS (entities); i++)
    dwg_writer_entity (self, entities[i].type, 0x41 + i, DWG_MODEL_SPACE, entities[i].fields);

  dwg_writer_entity (self, ORTHO_DWG_VERTEX_2D, 0x60, 0x45, "rc=0 bd=0,0,0,-2,0.5 bl=0@2010- bd=0");
  dwg_writer_entity (self, ORTHO_DWG_VERTEX_2D, 0x61, 0x45, "rc=0 bd=9,0,0,1,3,0 bl=0@2010- bd=0");
  dwg_writer_entity (self, ORTHO_DWG_ATTRIB, 0x62, 0x46,
                     TEXT ("D-12") "rc=0@2010- rc=1@2018- tv=DOOR bs=0 rc=0 b=0@2007-");

  /* The insert's dictionary of extensions, that of its filters, and its clip. */
  dwg_writer_object (self, ORTHO_DWG_DICTIONARY, 0x70, 0x46, "bl=0");
  dwg_writer_object (self, ORTHO_DWG_DICTIONARY, 0x71, 0x70, "bl=0");
  dwg_writer_object (self, CLIP, 0x72, 0x71,
                     "bs=2 rd=0,0,3,4 bd=0,0,1,0,0,0 bs=1,0,0 bd*2=1,0,0,0,0,1,0,0,0,0,1,0");
}
