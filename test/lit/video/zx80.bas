# The display file is drawn black on white, and the ROM holds the glyphs that it is drawn with.
# RUN: typein run -O0 --dialect zx80 %s -- --screenshot %t.png | FileCheck --check-prefix=ROM %s
# RUN: %python %S/Inputs/dots.py zx80 %t.png 0,0,32 0,7,32 | FileCheck %s
10 PRINT CHR$(2);CHR$(132);CHR$(9);"T"
20 PRINT PEEK(3584+8*57)
# CHECK: 0,0: 00001111111100000101010110000011;
# CHECK: 0,7: 00001111000000001010101011111111;
# ROM: 124
