1 REM Lo-res has two blocks to a cell, above four rows of text.
2 REM RUN: typein run -O0 --dialect applesoft %s -- --screenshot %t.png
3 REM RUN: %python %S/Inputs/dots.py applesoft %t.png \
4 REM RUN: 0,3,2 0,4,8 0,8,2 0,52,2 272,159,9 0,160,7 | FileCheck %s
10 HOME:GR:FOR C=0 TO 15:COLOR=C:PLOT 0,C:NEXT:COLOR=9:PLOT 39,39
20 VTAB 21:PRINT "T"
900 REM CHECK: 0,3: 00;
901 REM CHECK: 0,4: 11111110;
902 REM CHECK: 0,8: 22;
903 REM CHECK: 0,52: dd;
904 REM CHECK: 272,159: 099999990;
905 REM CHECK: 0,160: 0fffff0;
