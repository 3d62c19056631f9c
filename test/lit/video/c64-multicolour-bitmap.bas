1 REM Pairs of bits choose the background, either half of the screen byte, or colour RAM.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png 0,0,8 | FileCheck %s
10 POKE 53272,24:POKE 53265,59:POKE 53270,24:POKE 53281,0
20 POKE 8192,27:POKE 1024,16*7+2:POKE 55296,13
900 REM CHECK: 0,0: 007722dd;
