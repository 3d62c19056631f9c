1 REM In a terminal, collisions are kept until they are read, and ask for an interrupt.
2 REM RUN: rm -rf %t && mkdir %t && typein build -O0 --dialect c64 %s -o %t/program
3 REM RUN: %python %S/../c64/Inputs/live.py '' %t/program --speed 20 --save-dir %t && cat %t/*.txt | FileCheck %s
10 OPEN 4,4:V=53248:POKE 832,255:POKE 2040,13:POKE 2042,13
20 POKE V,24:POKE V+1,50:POKE V+4,32:POKE V+5,50:POKE V+21,5:GOSUB 100:GOSUB 200
21 REM CHECK: 0 0 0
30 POKE V+4,31:GOSUB 100:POKE V+4,32:GOSUB 100:GOSUB 200
31 REM CHECK-NEXT: 5 0 4
40 POKE 1025,160:GOSUB 100:POKE 1025,32:GOSUB 100:GOSUB 200
41 REM CHECK-NEXT: 0 4 2
50 GOSUB 100:GOSUB 200:END
51 REM CHECK-NEXT: 0 0 0
100 FOR I=1 TO 50:NEXT:RETURN
200 PRINT#4,PEEK(V+30);PEEK(V+31);PEEK(V+25) AND 6:POKE V+25,6:RETURN
