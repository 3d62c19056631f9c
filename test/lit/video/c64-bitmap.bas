1 REM A bitmap is laid out by cells, which take both colours from the screen. This one is in bank 1.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png 8,10,8 8,11,8 | FileCheck %s
10 POKE 56576,2:POKE 53272,24:POKE 53265,59
20 POKE 24576+320+8+3,27:POKE 17408+41,16*7+2
900 REM CHECK: 8,10: 22222222;
901 REM CHECK: 8,11: 22277277;
