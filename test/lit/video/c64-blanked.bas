1 REM With the display off there is only border.
2 REM RUN: typein run -O0 --dialect c64 %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py c64 %t.png 0,0,4 160,100,4 | FileCheck %s
10 POKE 1024,160:POKE 53280,4:POKE 53265,11
900 REM CHECK: 0,0: 4444;
901 REM CHECK: 160,100: 4444;
