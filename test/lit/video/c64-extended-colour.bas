1 REM In extended colour the top two bits of a code choose its background.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png 0,0,32 | FileCheck %s
10 POKE 53272,28:POKE 12296,240:POKE 53265,91
20 FOR I=0 TO 3:POKE 1024+I,1+64*I:POKE 55296+I,1:POKE 53281+I,2+I:NEXT
900 REM CHECK: 0,0: 11112222111133331111444411115555;
