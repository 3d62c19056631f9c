1 REM Sprite 0 is behind the text and in front of sprite 1, so the text shows through both.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png 0,0,16 | FileCheck %s
10 V=53248:POKE 832,255:POKE 2040,13:POKE 2041,13:POKE V+39,1:POKE V+40,2
20 POKE V,24:POKE V+1,50:POKE V+2,30:POKE V+3,50:POKE V+27,1:POKE V+21,3
30 POKE 1024,225:POKE 1025,97:POKE 55296,7:POKE 55297,7
900 REM CHECK: 0,0: 1111777722222266;
