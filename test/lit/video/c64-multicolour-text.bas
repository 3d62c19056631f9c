1 REM In multicolour text only cells of colour 8 and up take their bits in pairs.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png 0,0,16 | FileCheck %s
10 POKE 53272,28:POKE 12296,27:POKE 1024,1:POKE 1025,1:POKE 55296,15:POKE 55297,7
20 POKE 53270,24:POKE 53281,0:POKE 53282,2:POKE 53283,3
900 REM CHECK: 0,0: 0022337700077077;
