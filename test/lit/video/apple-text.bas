1 REM Text is white on black, seven dots to a cell, and inverse text the reverse.
2 REM RUN: typein run -O0 --dialect applesoft %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py applesoft %t.png 0,0,15 0,1,15 | FileCheck %s
10 HOME:PRINT "T";:INVERSE:PRINT "T":NORMAL
900 REM CHECK: 0,0: 0fffff0f00000f0;
901 REM CHECK: 0,1: 000f000fff0fff0;
