1 REM HGR2 shows the second page, down to the bottom.
2 REM RUN: typein run -O0 --dialect applesoft %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py applesoft %t.png 0,0,4 276,191,5 | FileCheck %s
10 HGR:HCOLOR=3:HPLOT 0,0 TO 9,0
20 HGR2:HPLOT 277,191 TO 279,191
900 REM CHECK: 0,0: 0000;
901 REM CHECK: 276,191: 0fff0;
