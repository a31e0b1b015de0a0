/* ortho-test-sample.c: a drawing with some of everything, and a writer of binary DXF. */
#include "ortho-test.h"

#include "ortho-dxf-tag.h"

const char *
ortho_test_sample (void)
{
  return "$ACADVER 1=AC1015\n"
         "$DWGCODEPAGE 3=ANSI_1252\n"
         "$INSUNITS 70=4\n"
         "$LTSCALE 40=0.5\n"
         "$PDMODE 70=34\n"
         "$PDSIZE 40=1.5\n"
         "$DIMTXT 40=2.5\n"
         "$DIMBLK 1=Dot\n"
         "LTYPE 5=10 2=Dashed 3=Dashes 49=3 74=0 49=-1.5 74=0 49=0 74=0 49=-1.5 74=0\n"
         "LTYPE 5=11 2=Gas 49=8 74=0 49=-2 74=2 75=0 340=13 46=1 50=0 44=-1 45=-0.5 9=GAS 49=-3 "
         "74=0\n"
         "LAYER 5=12 2=Walls 70=0 62=1 6=Dashed 370=50 1001=AcCmTransparency 1071=33554559\n"
         "LAYER 5=15 2=Hidden 70=1 62=-3\n"
         "STYLE 5=13 2=Notes 70=0 40=0 41=0.8 50=15 3=romans.shx\n"
         "DIMSTYLE 105=14 2=Metric 70=0 40=1 41=2.5 140=2.5 147=0.6 77=1 271=1 340=13 3='<> mm'\n"
         "BLOCK_RECORD 5=1F 2=*Model_Space\n"
         "BLOCK_RECORD 5=1E 2=*Paper_Space\n"
         "BLOCK_RECORD 5=20 2=Door\n"
         "BLOCK 2=Door 70=0 10=1,1\n"
         "ARC 5=21 10=1,1 40=9 50=0 51=90 62=0\n"
         "ATTDEF 5=22 10=2,2 40=1.5 1=? 2=MARK 70=0\n"
         "ENDBLK\n"
         "BLOCK 2=Pair\n"
         "INSERT 2=Door 10=0,0\n"
         "INSERT 2=Door 10=20,0 41=-1\n"
         "ENDBLK\n"
         "LINE 5=30 8=Walls 10=0,0,0 11=100.25,0,0 1001=SURVEY 1000=north 1010=1,2,3 1070=7 "
         "1005=30\n"
         "LINE 5=31 8=Hidden 10=0,1 11=100,1\n"
         "RAY 10=0,-5 11=1,0\n"
         "XLINE 10=-5,0 11=0,1 6=Dashed 48=2\n"
         "POINT 10=5.5,5.5 420=16744448\n"
         "CIRCLE 10=-15,10,2 40=4.5 39=3 210=0,0,-1 6=Gas\n"
         "ELLIPSE 10=30,10 11=6,2 40=0.5 41=0.5 42=5 440=33554532\n"
         "LWPOLYLINE 90=3 70=1 10=40,5 40=1 41=0 42=0.5 10=50,5 10=50,15 42=-1\n"
         "POLYLINE 66=1 70=0 40=0.5 41=0.5\n"
         "VERTEX 10=55,5 42=0.25\n"
         "VERTEX 10=60,15\n"
         "VERTEX 10=65,5\n"
         "SEQEND\n"
         "POLYLINE 70=17 71=2 72=2\n"
         "VERTEX 10=70,5,0 70=64\n"
         "VERTEX 10=75,5,1 70=64\n"
         "VERTEX 10=70,9,1 70=64\n"
         "VERTEX 10=75,9,0 70=64\n"
         "SEQEND\n"
         "POLYLINE 70=64 71=3 72=1\n"
         "VERTEX 10=80,5 70=192\n"
         "VERTEX 10=85,5 70=192\n"
         "VERTEX 10=85,9 70=192\n"
         "VERTEX 70=128 71=1 72=-2 73=3\n"
         "SEQEND\n"
         "MESH 92=3 10=90,5 10=95,5 10=95,9 93=4 90=3 90=0 90=1 90=2 94=0\n"
         "SPLINE 70=4 71=2 40=0 40=0 40=0 40=1 40=1 40=1 41=1 41=0.7 41=1 10=0,20 10=5,30 "
         "10=10,20\n"
         "SPLINE 70=1064 71=3 12=1,0 13=0,1 11=15,20 11=20,28 11=25,20 11=30,25\n"
         "SOLID 10=35,20 11=40,20 12=35,25 13=40,25\n"
         "3DFACE 10=45,20,0 11=50,20,1 12=50,25,2 13=45,25,1 70=2\n"
         "MLINE 2=Double 40=2 70=1 71=1 72=2 73=2 11=55,20 12=1,0 13=0,1 74=2 41=1 41=0 75=0 74=2 "
         "41=-1 "
         "41=0 75=0 11=70,20 12=1,0 13=0,1 74=2 41=1 41=0 75=0 74=2 41=-1 41=0 75=0\n"
         "HATCH 2=USER 70=0 91=2 92=1 93=4 72=1 10=0,35 11=20,35 72=2 10=20,40 40=5 50=270 51=450 "
         "73=1 "
         "72=4 94=1 40=0 40=0 40=1 40=1 10=20,45 10=0,45 72=3 10=0,40 11=0,5 40=0.5 50=0 51=180 "
         "73=1 97=0 "
         "92=2 72=1 93=2 10=8,40 42=1 10=12,40 42=1 75=0 76=0 78=1 53=45 43=0 44=0 45=-1 46=1 79=2 "
         "49=2 "
         "49=-1 98=1 10=1,36\n"
         "HATCH 2=SOLID 70=1 91=1 92=3 93=3 10=30,35 10=40,35 10=35,45 75=0 450=1 460=0.5 461=0 "
         "452=0 "
         "463=0 63=1 463=1 63=5 421=255 470=SPHERICAL\n"
         "MPOLYGON 70=1 2=SOLID 71=1 91=1 92=2 93=3 10=0,0 10=8,0 10=4,8 76=1 63=3 11=45,35\n"
         "INSERT 5=40 8=Walls 66=1 2=Door 10=60,35 50=30 62=4\n"
         "ATTRIB 10=61,36 40=1.5 1=D12 2=MARK 70=0\n"
         "SEQEND\n"
         "INSERT 2=Pair 10=0,50 41=0.5 42=0.25 70=2 71=2 44=15 45=4\n"
         "ACAD_TABLE 2=Door 10=80,35 11=1,0\n"
         "TEXT 7=Notes 10=40,50 11=60,50 40=2 72=5 1='Caf\\U+00E9 %%c12 %%ux^ 2'\n"
         "MTEXT 10=70,60 40=2 41=25 71=1 3='{\\C1;\\H1.5x;Plant} room\\P' 1='\\S1^ 2; "
         "\\Llevel\\l^Itwo' "
         "90=1 63=8 45=1.2\n"
         "MTEXT 10=0,75 40=1 1='a b c d e f g h i j k l' 101='Embedded Object' 41=3 42=11 71=2 "
         "72=0 44=5 "
         "45=1\n"
         "DIMENSION 3=Metric 70=0 10=30,65 13=0,60 14=30,60 1001=ACAD 1000=DSTYLE 1002={ 1070=271 "
         "1070=2 "
         "1002=}\n"
         "DIMENSION 3=Metric 70=5 10=45,68 13=50,60 14=40,70 15=40,60\n"
         "DIMENSION 3=Metric 70=4 10=55,65 15=60,68\n"
         "LEADER 3=Metric 71=1 72=0 10=20,75 10=25,80 10=30,80\n"
         "TOLERANCE 3=Metric 10=32,80 1={\\Fgdt;j}%%v0.1%%vA\n"
         "MULTILEADER 100=AcDbMLeader 300=CONTEXT_DATA{ 40=1 41=2 140=2 145=1 290=1 304=Valve "
         "340=13 "
         "12=70,80 13=1,0 302=LEADER{ 290=1 10=65,79 11=1,0 40=3 304=LEADER_LINE{ 10=58,73 305=} "
         "303=} "
         "301=} 170=1 291=1\n"
         "IMAGE 10=85,70 11=0.1,0 12=0,0.1 13=100,80 340=55 70=7 280=1 14=-0.5,-0.5 14=50,50\n"
         "WIPEOUT 10=2,33 11=4,0 12=0,4 13=1,1 14=-0.5,-0.5 14=0.5,-0.5 14=0,0.5\n"
         "SHAPE 2=BOX 10=90,50 40=2\n"
         "ACME_WALL 100=AcDbEntity 92=44 310=2C00000001000000240000000200000000000000 "
         "310=000000000000000000000000000000000000000000001440\n"
         "VIEWPORT 5=41 67=1 10=100,70 40=200 41=140 68=1 69=1\n"
         "VIEWPORT 5=42 67=1 10=100,70 40=120 41=90 68=2 69=2 12=50,40 45=100 51=10 90=65536 "
         "340=43 "
         "331=15\n"
         "CIRCLE 5=43 67=1 10=100,70 40=45\n"
         "DICTIONARY 5=50 330=40\n"
         "DICTIONARY 5=51 330=50\n"
         "SPATIAL_FILTER 5=53 330=51 70=2 10=0,0 10=8,8 71=1 40=1 40=0 40=0 40=0 40=0 40=1 40=0 "
         "40=0 40=0 "
         "40=0 "
         "40=1 40=0 40=1 40=0 40=0 40=0 40=0 40=1 40=0 40=0 40=0 40=0 40=1 40=0\n"
         "DICTIONARY 5=52 330=12\n"
         "XRECORD 330=52 100=AcDbXrecord 102={ADSK_LYR_COLOR_OVERRIDE 335=42 420=-1023410171 "
         "102=}\n"
         "SORTENTSTABLE 100=AcDbSortentsTable 330=20 331=21 5=23\n"
         "IMAGEDEF 5=55 1=C:\\Scans\\site.png\n"
         "MLINESTYLE 2=Double 70=1089 62=2 71=2 49=0.5 62=1 6=Dashed 49=-0.5 62=256 6=BYLAYER\n"
         "LAYOUT 100=AcDbPlotSettings 40=5 41=5 42=5 43=5 44=210 45=148 72=1 73=0 100=AcDbLayout "
         "1=Sheet "
         "70=1 71=1 330=1E\n";
}

static void
append_integer (GString *out, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_string_append_c (out, value >> 8 * i);
}

static void
append_value (GString *out, guint code, const char *value)
{
  union
  {
    double real;
    guint64 bits;
  } number = { g_ascii_strtod (value, NULL) };
  g_autoptr (GByteArray) bytes = NULL;
  DxfStorage storage = dxf_code_storage (code);

  if (storage == DXF_TEXT)
    g_string_append_len (out, value, strlen (value) + 1);
  else if (storage == DXF_REAL)
    append_integer (out, number.bits, 8);
  else if (storage != DXF_BYTES)
    append_integer (out, g_ascii_strtoll (value, NULL, 10), 1 << (storage - DXF_INT8));
  else
    {
      bytes = g_byte_array_new ();
      dxf_tag_append_bytes (&(DxfTag){ .value = value, .length = strlen (value) }, bytes);
      append_integer (out, bytes->len, 1);
      g_string_append_len (out, (char *) bytes->data, bytes->len);
    }
}

GBytes *
ortho_test_binary_dxf (const char *text, bool old)
{
  GString *out = g_string_append_c (g_string_new ("AutoCAD Binary DXF\r\n\x1a"), '\0');
  g_auto (GStrv) lines = g_strsplit_set (text, "\n", -1);

  for (char **line = lines; line[0] && line[1]; line += 2)
    {
      guint code = g_ascii_strtoull (line[0], NULL, 10);

      if (old && code >= 0xff)
        append_integer (out, 0xff, 1);
      append_integer (out, code, old && code < 0xff ? 1 : 2);
      append_value (out, code, line[1]);
    }
  return g_string_free_to_bytes (out);
}
